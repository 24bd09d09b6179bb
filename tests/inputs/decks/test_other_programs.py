"""Decks as other programs save them."""

import json
from contextlib import suppress
from xml.sax.saxutils import escape, quoteattr

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.errors import InputError
from simulator.inputs.decks.lists import read_decks, read_names
from tests.inputs.samples import HEADER, load, pool_of, write, write_workbook

seeded = settings(derandomize=True, max_examples=40, deadline=None, database=None)

NAMES = ("Imp", "Ogre, the Big", "1000 Needles", "Mech X2", "Mech", "Hat (Red)", "Señor <B> & Co")
POOL = pool_of(*NAMES)
ENTRIES = st.lists(st.tuples(st.sampled_from(NAMES), st.integers(1, 4)), min_size=1, max_size=4)


def each(entries, form):
    return "".join(
        form.format(n=count, name=name, xml=escape(name), attribute=quoteattr(name))
        for name, count in entries
    )


def copies(entries):
    return [(name, 1) for name, count in entries for _ in range(count)]


def lines(form, above="", between="Sideboard\n"):
    return lambda main, side: above + each(main, form) + between + each(side, form)


def cockatrice(main, side):
    card = '<card number="{n}" price="0" name={attribute}/>'
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n<cockatrice_deck version="1"><comments/>'
        f'<zone name="tokens">{each(side, card)}</zone><zone name="main">{each(main, card)}</zone>'
        f'<zone name="side">{each(side, card)}</zone></cockatrice_deck>'
    )


def octgn(main, side):
    card = '<card qty="{n}" id="0-0">{xml}</card>'
    return (
        f'<deck game="0"><section name="Main" shared="False">{each(main, card)}</section>'
        f'<section name="Sideboard">{each(side, card)}</section><notes>Fast</notes></deck>'
    )


def lackey(main, side):
    card = '<card><name id="a1">{xml}</name><set>one</set></card>\n'
    return (
        '<deck version="0.8"><meta><game>ours</game></meta>'
        f'<superzone name="Deck">{each(copies(main), card)}</superzone>'
        f'<superzone name="Sideboard">{each(copies(side), card)}</superzone></deck>'
    )


def pile(title, entries):
    cards = [{"Name": "Card", "Nickname": f"{name}\n[b]Unit[/b]"} for name, _ in copies(entries)]
    return {"Name": "Deck", "Nickname": title, "ContainedObjects": cards}


def saved(*objects):
    return json.dumps({"SaveName": "", "ObjectStates": objects})


def records(main, side):
    boards = {"main": main, "side": side}
    return json.dumps(
        [
            {"name": name, "count": n, "board": board}
            for board in boards
            for name, n in boards[board]
        ]
    )


WRITERS = {
    "cockatrice.cod": cockatrice,
    "cockatrice.txt": lambda main, side: (
        each(main, "{n} {name}\n") + each(side, "SB: {n} {name}\n")
    ),
    "octgn.o8d": octgn,
    "lackey.dek": lackey,
    "lackey.txt": lines("{n}\t{name}\n", between="Sideboard:\n"),
    "quoted.txt": lines('"{n}"\t"{name}"\n'),
    "forge.dck": lines(
        "{n} {name}|ONE|2\n", "[metadata]\nName=A\nDeck Type=x\n[Avatar]\n[Main]\n", "[Sideboard]\n"
    ),
    "xmage.dck": lines("{n} [ONE:12] {name}\n", "NAME:A\nLAYOUT MAIN:(1,1)\n"),
    "untap.txt": lines("{n} {name} (one)\n", "//deck-1\n", "\n//sideboard-1\n"),
    "numbered.txt": lines("{n} {name} (ONE) (ONE-001)\n", between="// 2 Tokens\n"),
    "foils.txt": lines("{n}x {name} (one) 12a *F*\n"),
    "bare.txt": lines("{n} {name} ONE 12\n"),
    "tagged.txt": lambda main, side: (
        each(side, "{n} {name} [Sideboard]\n") + each(main, "{n} {name}\n")
    ),
    "board.csv": lambda main, side: (
        "Qty,Name,Board\n"
        + each(main, '{n},"{name}",main\n')
        + each(side, '{n},"{name}",sideboard\n')
    ),
    "records.json": records,
    "keys.json": lambda main, side: json.dumps({"main": main, "tokens": side}),
    "tabletop.json": lambda main, side: saved(
        pile("A – Tokens", side), pile("A", main), {"Name": "Die_6"}
    ),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("decks")


def names(deck, pool=POOL):
    assert (deck.error, deck.unknown) == (None, ())
    return [pool[card].name for card in deck.cards]


@pytest.mark.parametrize("file", WRITERS)
@seeded
@given(ENTRIES, ENTRIES)
def test_a_saved_deck_reads_back_without_its_sideboard(folder, file, main, side):
    (deck,) = read_decks(write(folder, WRITERS[file](main, side), file), POOL)
    assert names(deck) == [name for name, _ in copies(main)]


@pytest.mark.parametrize("file", WRITERS)
@seeded
@given(st.integers(0, 400), st.integers(0, 30), st.text('<>/"[]{}|=&:1x \n', max_size=4))
def test_a_damaged_file_gives_cards_or_an_error(folder, file, start, length, noise):
    text = WRITERS[file]([("Imp", 2)], [("Mech", 1)])
    start %= len(text)
    path = write(folder, text[:start] + noise + text[start + length :], file)
    for deck in read_decks(path, POOL):
        assert bool(deck.cards or deck.unknown) == (deck.error is None)
        assert not any("</" in name or "{" in name for name in deck.unknown)
    with suppress(InputError):
        assert all(read_names(path))


def test_a_folder_holds_every_format_and_each_sideboard_gets_a_notice(tmp_path, caplog):
    for file, writer in WRITERS.items():
        write(tmp_path, writer([("Imp", 2)], [("Mech", 1)]), file)
    assert [names(deck) for deck in read_decks(tmp_path, POOL)] == [["Imp"] * 2] * len(WRITERS)
    assert sum('left out: 1 "Mech"' in message for message in caplog.messages) == len(WRITERS)


@pytest.mark.parametrize(
    "line", ["Imp B2 7", "Imp B2-007", "Imp (b2) (B2-7)", "[B2#7] Imp", "Imp|B2"]
)
def test_a_code_beside_a_number_picks_the_set(tmp_path, line):
    pool = load(tmp_path, f"{HEADER},set\nImp,1,1,1,1,A1\nImp,2,2,2,2,B2")
    (deck,) = read_decks(write(tmp_path, f"2 {line}", "a.txt"), pool)
    assert names(deck, pool) == ["Imp (B2)"] * 2


def test_a_bare_code_of_no_known_set_gets_a_notice(tmp_path, caplog):
    read_decks(write(tmp_path, "Mech MK 3", "a.txt"), POOL)
    assert '"Mech MK 3" is read as "Mech"' in caplog.text


@pytest.mark.parametrize("file", ["cockatrice.cod", "forge.dck", "numbered.txt", "tabletop.json"])
def test_an_unknown_card_is_named_without_its_trimmings(tmp_path, file):
    (deck,) = read_decks(write(tmp_path, WRITERS[file]([("Elf", 2)], [("Imp", 1)]), file), POOL)
    assert deck.unknown == ("Elf", "Elf")


def test_named_piles_are_decks_and_unnamed_ones_are_parts_of_one(tmp_path):
    imp, mech = [("Imp", 1)], [("Mech", 1)]
    decks = read_decks(write(tmp_path, saved(pile("Red", imp), pile("Blue", mech)), "a.json"), POOL)
    assert {deck.name: names(deck) for deck in decks} == {"Red": ["Imp"], "Blue": ["Mech"]}
    (deck,) = read_decks(write(tmp_path, saved(pile("", imp), pile("", mech)), "a.json"), POOL)
    assert names(deck) == ["Imp", "Mech"]


def test_a_deck_may_be_named_tokens(tmp_path):
    assert names(read_decks(write(tmp_path, "# Tokens\nImp", "a.txt"), POOL)[0]) == ["Imp"]
    path = write(tmp_path, '{"Tokens": ["Imp"], "Red": ["Mech"]}', "a.json")
    assert [names(deck) for deck in read_decks(path, POOL)] == [["Imp"], ["Mech"]]


def test_a_sheet_of_tokens_is_left_out(tmp_path, caplog):
    (deck,) = read_decks(write_workbook(tmp_path, {"Main": [["Imp"]], "Tokens": [["Mech"]]}), POOL)
    assert names(deck) == ["Imp"]
    assert 'left out: 1 "Mech"' in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("<cards><card>Imp</card></cards>", "holds no Cockatrice"),
        ('<deck><section name="Main">', "not valid XML"),
        ('<!DOCTYPE deck [<!ENTITY a "Imp">]><deck>&a;</deck>', "entities are not read"),
        (octgn([("Imp", "many")], []), "card 1, column copies"),
        (saved({"Name": "Die_6"}), "holds no cards"),
        (saved({"Name": "Deck", "DeckIDs": [100, 101]}), "no name"),
        ("Dear all,\nwe meet on Friday.", "not understood as a deck"),
        ('{"width": 80, "height": 24}', "not understood as a deck"),
        ("Imp\ncolour=red", "not understood as a card's name"),
    ],
)
def test_a_file_that_is_not_understood_has_no_cards(tmp_path, content, cause):
    (deck,) = read_decks(write(tmp_path, content, "a.txt"), POOL)
    assert cause in deck.error
    assert (deck.cards, deck.unknown) == ((), ())


def test_a_ban_list_may_ban_tokens_and_odd_names(tmp_path):
    path = write(tmp_path, "Imp\nTokens:\nE=MC2", "bans.txt")
    assert read_names(path, pool_of("Imp", "E=MC2")) == ["Imp", "E=MC2"]


def test_a_ban_file_of_several_lists_gets_a_notice(tmp_path, caplog):
    path = write(tmp_path, '{"house": {"ban": ["Imp"], "unique": ["Mech"]}}', "bans.json")
    assert read_names(path) == ["Imp", "Mech"]
    assert '"ban", "unique" are merged' in caplog.text
