"""The community's card database and real deck lists, against a plain reading of their JSON."""

import csv
import json
import re
from collections import Counter

import pytest

import simulator
from simulator.api.sources.loading import Cards
from simulator.games.chaotic.cards.schema import SCHEMA
from simulator.games.game import bundled_folder
from simulator.inputs.cards.reading import read_pool
from simulator.inputs.decks.lists import read_decks
from simulator.inputs.specs.formats import flagged
from tests.shared_data import DATA, needs_shared_data

pytestmark = needs_shared_data

CARDS, DECKS = DATA / "chaotic" / "cards", DATA / "chaotic" / "decks"
BUNDLED = bundled_folder("chaotic")
DOP = BUNDLED / "sets" / "dop.csv"
# In order of release, with the cards that each was the first to print.
COUNTS = {
    "dop": 232,
    "zoth": 100,
    "ss": 100,
    "mi": 204,
    "roto": 101,
    "tott": 102,
    "fun": 102,
    "au": 226,
    "fas": 17,
    "op1": 12,
    "lr": 20,
    "pe1": 0,
    "promo": 11,
    "br": 11,
    "data": 5,
}
SETS = [name for name, count in COUNTS.items() if count]
STARTERS = ("overworld-starter", "underworld-starter")
NUMBERS = ("courage", "power", "wisdom", "speed", "energy", "bp", "cost")
DAMAGE = ("base", "fire", "air", "earth", "water")


@pytest.fixture(scope="module")
def rows():
    return [row for path in sorted(CARDS.iterdir()) for row in json.loads(path.read_bytes())]


@pytest.fixture(scope="module")
def database():
    return read_pool([CARDS], SCHEMA)


def facts(row, counters, subtypes):
    loyal = row.get("loyal", "")
    return {
        **{key: row.get(key, "") for key in (*NUMBERS, *DAMAGE, "tribe", "initiative", "rarity")},
        **{key: bool(row.get(key)) for key in ("unique", "legendary")},
        "loyal": bool(loyal) if row.get("tribe") else loyal.split(" or ")[0].removesuffix("s"),
        "type": row["type"].lower().removesuffix("s"),
        "counters": row.get(counters, ""),
        "subtypes": set(row[subtypes].split()) - {row.get("tribe")},
        "elements": set(
            row.get("elements", "").lower().replace(",", " ").replace(";", " ").split()
        ),
    }


@pytest.fixture(scope="module")
def prints(rows):
    """Each card's prints, the first one first. A note of tribes marks a card of its own."""
    made = [row for row in rows if row["set"].lower() in COUNTS and "(Unused)" not in row["name"]]
    made.sort(key=lambda row: (list(COUNTS).index(row["set"].lower()), "(" in row["name"]))
    found = {}
    for row in made:
        name = re.sub(r",? \((?!OverWorld|UnderWorld)[^()]*\)$", "", row["name"])
        found.setdefault((name, row["type"]), []).append(row)
    return list(found.values())


@pytest.mark.parametrize("name", [*SETS, "sampler"])
def test_bundled_facts_equal_the_databases(rows, name):
    printed = {(row["name"], row["set"]): row for row in rows}
    with (BUNDLED / "sets" / f"{name}.csv").open(encoding="utf-8") as file:
        ours = {(row["name"], row["set"]): row for row in csv.DictReader(file)}
    assert ours
    for key, row in ours.items():
        assert facts(row, "counters", "subtypes") == facts(printed[key], "mugicability", "types")


@pytest.mark.parametrize("name", SETS)
def test_a_set_holds_the_cards_that_it_printed_first(prints, name):
    pool, code = simulator.cards("chaotic", cards=name)["pool"], name.upper()
    assert pool.height == COUNTS[name]
    assert {
        card: set(re.findall(r"\w+", reprints or ""))
        for card, reprints in pool.select("name", "reprints").rows()
    } == {
        first["name"]: {row["set"] for row in later} - {code}
        for first, *later in prints
        if first["set"] == code
    }


def test_every_print_finds_its_card_in_all(prints, tmp_path):
    pool = Cards.load("chaotic", {"cards": "all"}).pool
    assert len(pool) == len(prints) == 1_243
    typed = [
        (name, same[0]["name"])
        for same in prints
        for row in same
        for name in (row["name"], f"{row['name']} ({row['set']})")
    ]
    (tmp_path / "deck.txt").write_text("".join(f"1 {name}\n" for name, _ in typed), "utf-8")
    (deck,) = read_decks(tmp_path / "deck.txt", pool)
    assert not deck.unknown
    assert [pool[card].name for card in deck.cards] == [name for _, name in typed]


def test_unfinished_rows_are_skipped_with_one_notice(rows, caplog):
    made = [
        row
        for row in rows
        if "(Unused)" not in row["name"] and row.get("energy") != "" and row.get("tribe") != "?"
    ]
    assert len(read_pool([CARDS], SCHEMA)) == len(made)
    (message,) = caplog.messages
    assert f"({len(rows) - len(made)})" in message


def test_every_printed_name_finds_its_card(rows, database):
    for row in rows:
        if row["set"] not in ("", "PROTO"):
            assert database[database.index(row["name"])].base_name == row["name"]


@pytest.mark.parametrize(
    ("typed", "name", "code"),
    [
        ("Chaor", "Chaor", "DOP"),
        ("chaor (pe1)", "Chaor (PE1)", "PE1"),
        ("Ario", "Ario", "DOP"),
        ("Torwegg (Promo)", "Torwegg, (Promo)", "PROMO"),
        ("Song of Revival", "Song of Revival, (UnderWorld)", "DOP"),
        ("MACA", "M.A.C.A., (Melee Artists Collaborative Attack)", "LR"),
    ],
)
def test_prints_and_suffixes(database, typed, name, code):
    card = database[database.index(typed)]
    assert (card.name, card["set"]) == (name, code)


def test_zero_is_not_blank_and_x_is_no_number(database):
    attack = database[database.index("Degenervate")]
    assert (attack["water"], attack["fire"]) == (0, None)
    assert database[database.index("Tonal Destruction")]["cost"] is None


def test_dop_takes_its_place_in_the_database(database):
    merged = read_pool([CARDS, DOP], SCHEMA)
    assert [card.name for card in merged] == [card.name for card in database]
    for card in read_pool([DOP], SCHEMA):
        assert merged[merged.index(card.name)]["effect"] == card["effect"]


def test_the_workbook_is_of_attacks():
    pool = read_pool([DATA / "chaotic" / "workbooks" / "attacks.xlsx"], SCHEMA)
    assert Counter(card["type"] for card in pool) == {"attack": 267}
    card = pool[pool.index("Ash Torrent")]
    assert [card[key] for key in ("bp", *DAMAGE)] == [1, 0, 5, None, 5, None]


@pytest.mark.parametrize("cards", ["dop", CARDS, ["dop", "sampler"], [CARDS, "dop"]])
def test_the_starters_are_legal_as_typed(cards):
    result = simulator.check("chaotic", [DECKS / f"{name}.txt" for name in STARTERS], cards=cards)
    assert result.tables["decks"]["legal"].to_list() == [True, True]


@pytest.mark.parametrize("name", STARTERS)
def test_bundled_starters_are_the_real_ones(database, name):
    (real,) = read_decks(DECKS / f"{name}.txt", database)
    (ours,) = read_decks(BUNDLED / "decks" / f"{name}.txt", database)
    assert ours.cards == real.cards


def broken_rules(deck, rows):
    """The codes of a saved deck, from its own types and names and the database's flags."""
    printed = {row["name"]: row for row in reversed(rows)}
    entries = [entry for entry in deck["cards"] for _ in range(entry["quantity"])]
    names = (", ".join(filter(None, (e["name"], e.get("subname", "").strip()))) for e in entries)
    cards = [printed[name] for name in names]
    copies = Counter(entry["name"] for entry in entries)
    army = [card for card in cards if card["type"] == "Creatures"]
    loyalties = {c["tribe"] if c["loyal"] == "1" else c["loyal"] for c in cards if c.get("loyal")}
    broken = {
        "size": Counter(entry["type"] for entry in entries)
        != {"creature": 6, "battlegear": 6, "mugic": 6, "attack": 20, "location": 10},
        "copies": max(copies.values()) > 2,
        "unique": any(card["unique"] and copies[card["name"].split(",")[0]] > 1 for card in cards),
        "legendary": sum(bool(card.get("legendary")) for card in cards) > 1,
        "loyal": any(
            card["tribe"] not in to and not ("M'arrillian" in to and "Minion" in card["types"])
            for to in loyalties
            for card in army
        ),
        "build-points": sum(int(card.get("bp", 0)) for card in cards) > 20,
    }
    return {code for code, is_broken in broken.items() if is_broken}


@pytest.mark.parametrize("cards", [CARDS, "all"])
def test_the_saved_decks(rows, cards):
    path = DECKS / "savedDecks.json"
    tables = simulator.check("chaotic", path, cards=cards).tables
    expected = {deck["name"]: broken_rules(deck, rows) for deck in json.loads(path.read_bytes())}
    found = tables["violations"]
    assert (len(expected), tables["decks"]["legal"].sum()) == (10, 9)
    assert {name: set(found.filter(deck=name)["code"]) for name in tables["decks"]["deck"]} == (
        expected
    )
    (message,) = found.filter(deck="Danian Starter")["message"]
    assert "5 mugic" in message


@pytest.mark.parametrize("cards", [(), CARDS], ids=["own", "database"])
@pytest.mark.parametrize("name", ["standard", "modern", "pauper", "noble", "highlander"])
def test_a_format_changes_exactly_what_the_community_lists(prints, name, cards):
    with (DATA / "chaotic" / "format_facts.csv").open(encoding="utf-8") as file:
        listed = {
            (r["change"], r["card"].lower()) for r in csv.DictReader(file) if r["format"] == name
        }
    loaded = Cards.load("chaotic", {"cards": cards}, name)
    (rules,) = loaded.rule_sets(name, None)
    pool, banned = (
        flagged(loaded.pool, rules.flags),
        loaded.game.banned_cards(loaded.pool, rules.banned),
    )
    for first, *later in prints:
        index, key = pool.index(first["name"]), first["name"].lower()
        assert (index in banned) == (("ban", key) in listed), key
        for flag in ("unique", "loyal", "legendary"):
            is_on = (bool(first.get(flag)) or (flag, key) in listed) and (
                f"un{flag}",
                key,
            ) not in listed
            if (name, flag) == ("highlander", "unique"):
                is_on |= first["type"] in ("Creatures", "Battlegear", "Mugic")
            assert bool(pool[index][flag]) == is_on, (key, flag)
        sets = {row["set"] for row in (first, *later)}
        rarities = {row["rarity"] for row in (first, *(later if cards else ()))}
        is_taken = {
            "modern": sets & {"MI", "ROTO", "TOTT", "FUN", "AU", "FAS", "OP1", "LR"},
            "pauper": rarities & {"Common", "Uncommon"},
            "noble": rarities & {"Common", "Uncommon", "Rare"},
        }.get(name, True)
        assert (pool[index].name not in rules.outside) == bool(is_taken), key


def test_the_legal_saved_decks_play_a_round_robin(tmp_path):
    saved = json.loads((DECKS / "savedDecks.json").read_bytes())
    path = tmp_path / "legal.json"
    path.write_text(json.dumps([deck for deck in saved if deck["name"] != "Danian Starter"]))
    table = simulator.matchups("chaotic", path, cards="all", games=4, seed=1, workers=1)["matchups"]
    pairs = {frozenset(pair) for pair in table.select("deck", "opponent").rows()}
    assert sum(len(pair) == 2 for pair in pairs) == 9 * 8 // 2
