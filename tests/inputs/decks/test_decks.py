import json

import pytest

from simulator.inputs.decks.lists import read_decks, read_names
from tests.inputs.samples import HEADER, load, pool_of, write, write_workbook
from tests.shared_data import DATA, needs_shared_data

POOL = pool_of("Imp", "Ogre, the Big", "1000 Needles", "Mech X2", "Mech", "Hat (Red)", "#1 Fan")
OGRE = "Ogre, the Big"


def contents(path, pool=POOL):
    decks = read_decks(path, pool)
    assert [deck.error for deck in decks] == [None] * len(decks)
    return {deck.name: [pool[index].name for index in deck.cards] for deck in decks}


@pytest.mark.parametrize(
    "content",
    [
        f"Imp\nImp\n{OGRE}",
        f"2 Imp\n1 {OGRE}\n0 Mech",
        "2x imp  # cheap\n// Mech\n# Mech\nogre the big // big",
        f"Creatures (3 cards)\nImp x2\n\nGear:\n- {OGRE} (DOP)\nSideboard\n3 Mech",
        f"Creatures (3)\nImp (2)\n1. {OGRE}",
        f"2 Imp\n{OGRE}\nSideboard:\n// Cards\nMech",
        f"2 Imp\n# maybe\n{OGRE}",
        f'name,side\nImp,1\nImp,1\n"{OGRE}",1',
        json.dumps({"name": "mine", "tokens": ["2 Imp", OGRE]}),
        f"Imp\t2\n{OGRE}\t1",
        f'My deck\nQty;Card Name\n2;Imp\n;"{OGRE}"',
        f"name\nImp\nImp\n{OGRE}",
        json.dumps(["Imp", "Imp", OGRE]),
        json.dumps({"Imp": 2, OGRE: 1}),
        json.dumps([["Imp", 2], [OGRE, 1]]),
        json.dumps([{"name": "Imp", "count": 2, "tags": ["a"]}, {"name": OGRE}]),
        json.dumps({"creatures": ["2 Imp"], "gear": [OGRE], "sideboard": ["Mech"]}),
        json.dumps({"tags": ["fast"], "cards": {"Imp": 2, OGRE: 1}}),
        json.dumps({"cards": ["Imp x2", {"name": "Ogre", "subname": "the Big", "quantity": 1}]}),
    ],
)
def test_forms_of_one_deck(tmp_path, content):
    assert contents(write(tmp_path, content, "mine.txt")) == {"mine": ["Imp", "Imp", OGRE]}


def test_the_whole_line_is_tried_as_a_name_first(tmp_path):
    path = write(tmp_path, "1000 Needles\n2 1000 Needles\nMech X2\nHat (Red)\n#1 Fan", "a.txt")
    assert contents(path) == {"a": ["1000 Needles"] * 3 + ["Mech X2", "Hat (Red)", "#1 Fan"]}


@pytest.mark.parametrize(
    "content",
    [
        "Deck: Red\n2 Imp\n\nDeck: Blue\nMech",
        "deck,name,count\nRed,Imp,1\n,Imp,1\nBlue,Mech,1",
        '{"Red": ["Imp", "Imp"], "Blue": ["Mech"]}',
        '{"decks": [{"name": "Red", "cards": ["2 Imp"]}, {"name": "Blue", "cards": ["Mech"]}]}',
    ],
)
def test_several_decks_in_a_file(tmp_path, content):
    assert contents(write(tmp_path, content, "a.txt")) == {"Red": ["Imp", "Imp"], "Blue": ["Mech"]}


def test_a_workbook_has_a_deck_on_each_sheet(tmp_path):
    path = write_workbook(tmp_path, {"Red": [["Card", "Qty"], ["Imp", 2]], "Blue": [[1, "Mech"]]})
    assert contents(path) == {"Red": ["Imp", "Imp"], "Blue": ["Mech"]}


def test_unknown_names_are_kept_once_a_copy(tmp_path):
    text = "2 Impp\nImps (2)\nImp (Large)\n-1 Imp\n1x Elf\nMech"
    (deck,) = read_decks(write(tmp_path, text, "a.txt"), POOL)
    assert deck.unknown == ("Impp", "Impp", "Imps", "Imps", "Imp (Large)", "-1 Imp", "Elf")
    assert deck.cards == (POOL.index("Mech"),)


def test_a_set_picks_the_variant(tmp_path):
    pool = load(tmp_path, f"{HEADER},set\nImp,1,1,1,1,A\nImp,2,2,2,2,B")
    assert contents(write(tmp_path, "2 Imp [b]", "a.txt"), pool) == {"a": ["Imp (B)"] * 2}
    assert contents(write(tmp_path, "name,set\nImp,A", "a.csv"), pool) == {"a": ["Imp (A)"]}
    assert read_decks(write(tmp_path, "Imp", "a.txt"), pool)[0].unknown == ("Imp",)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("# nothing yet", "lists no cards"),
        ("999999999999 Imp", "over the limit"),
        ("name,count\nImp,-2", "row 2, column copies"),
        ('{"cards": ["Imp"', "not valid JSON"),
        ("[[1, 2]]", "not a card's name"),
        (b"\x00\x01\x02\x00", "is not text"),
    ],
)
def test_a_broken_file_does_not_stop_its_folder(tmp_path, content, cause):
    write(tmp_path, content, "bad.txt")
    write(tmp_path, "Imp", "good.txt")
    bad, good = read_decks(tmp_path, POOL)
    assert cause in bad.error
    assert (good.name, good.cards, good.error) == ("good", (POOL.index("Imp"),), None)


def test_a_missing_file_is_a_deck_with_an_error(tmp_path):
    assert "no such file" in read_decks(tmp_path / "gone.txt", POOL)[0].error


@pytest.mark.parametrize(
    "content",
    [
        f"# too strong\nBanned:\n1000 Needles\n\n{OGRE}  # for now",
        f'Name,Reason\n1000 Needles,fast\n"{OGRE}",big',
        json.dumps({"banned": ["1000 Needles", OGRE]}),
    ],
)
def test_ban_lists(tmp_path, content):
    assert read_names(write(tmp_path, content, "bans.txt")) == ["1000 Needles", OGRE]


@needs_shared_data
def test_a_fans_saved_decks():
    path = DATA / "chaotic" / "decks" / "savedDecks.json"
    pool = pool_of("Najarin, High Muge of the Lake")
    decks = read_decks(path, pool)
    sizes = [
        sum(card["quantity"] for card in deck["cards"]) for deck in json.loads(path.read_bytes())
    ]
    assert [len(deck.cards) + len(deck.unknown) for deck in decks] == sizes
    assert (decks[0].name, decks[0].cards) == ("OverWorld Starter", (0,))


def test_a_set_may_be_named_by_its_file_in_any_case(tmp_path):
    pool = load(tmp_path, f"{HEADER}\nImp,1,1,1,1\n", "core.csv")
    assert contents(write(tmp_path, "Imp (core)\n2 Imp [Core]", "a.txt"), pool) == {
        "a": ["Imp"] * 3
    }
    (deck,) = read_decks(write(tmp_path, "Imp (ore)", "b.txt"), pool)
    assert not deck.cards


def test_a_deck_may_be_called_fixed(tmp_path):
    path = write(tmp_path, json.dumps({"fixed": ["Imp"], "aggro": ["Mech"]}), "mine.json")
    assert contents(path) == {"fixed": ["Imp"], "aggro": ["Mech"]}
