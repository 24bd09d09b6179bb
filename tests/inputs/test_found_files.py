"""Every card of the fans' files, against a plain reading of each file."""

import csv
import json
import re
import zipfile
from collections import Counter
from xml.etree import ElementTree

import pytest

from simulator.games import find_game
from simulator.inputs.cards.reading import read_pool
from simulator.inputs.decks.lists import read_decks
from tests.inputs.samples import refusal
from tests.shared_data import DATA, needs_shared_data

pytestmark = needs_shared_data

TRIAD, CHAOTIC = find_game("triad").schema, find_game("chaotic").schema
FOUND, DATABASE = DATA / "triad" / "found", DATA / "chaotic" / "cards"
FACTS = ("name", "north", "east", "south", "west", "element", "type", "stars")
DAMAGE = ("bp", "base", "fire", "air", "earth", "water")
NUMBERS = ("courage", "power", "wisdom", "speed", "energy", "cost", *DAMAGE)


def codeoverseer(text):
    for name, north, south, east, west, element in csv.reader(text.splitlines()):
        sides = (10 if side == "A" else int(side) for side in (north, east, south, west))
        yield name, *sides, None if element == "N" else element, None, None


def crystalbit(text):
    for row in json.loads(text):
        sides = (10 if side in ("A", "❤") else side for side in row["attributes"])
        yield row["name"], *sides, None if row["element"] == "N/A" else row["element"], None, None


def seankao(text):
    for row in json.loads(text):
        sides = (row[side] for side in ("top", "right", "bottom", "left"))
        yield (
            row["name"],
            *sides,
            None,
            None if row["type"] == "none" else row["type"],
            row["stars"],
        )


def sylvartore(text):
    for row in csv.DictReader(text.splitlines()):
        sides = (int(row[side]) for side in ("up", "right", "down", "left"))
        yield row["name"], *sides, None, row["type"].strip("0") or None, int(row["rarity"])


READINGS = {
    "ff8_codeoverseer_Cards.csv": (codeoverseer, "name,north,south,east,west,element"),
    "ff8_crystalbit_cards.json": (crystalbit, "north+east+south+west=attributes"),
    "ffxiv_seankao31_cards.json": (seankao, None),
    "ffxiv_sylvartore_cardInfo.csv": (sylvartore, None),
}


def spaced(text):
    return " ".join(text.split())


def test_every_triad_file_has_a_reading():
    assert {path.name for path in FOUND.iterdir()} == set(READINGS)


@pytest.mark.parametrize("file", READINGS)
def test_every_triad_card(file):
    reading, columns = READINGS[file]
    if columns:
        assert "--columns" in refusal(read_pool, [FOUND / file], TRIAD)
    pool = read_pool([FOUND / file], TRIAD, columns=columns)
    expected = [(spaced(name), *rest) for name, *rest in reading((FOUND / file).read_text("utf-8"))]
    assert Counter(tuple(card[key] for key in FACTS) for card in pool) == Counter(expected)


def number(text):
    return None if text in ("", "X", "x", None) else int(text)


@pytest.mark.parametrize("kind", ["attacks", "battlegear", "creatures", "locations", "mugic"])
def test_every_card_of_the_chaotic_database(kind):
    path = DATABASE / f"chaotic_{kind}.json"
    rows = [
        row
        for row in json.loads(path.read_bytes())
        if "(Unused)" not in row["name"] and row.get("energy") != "" and row.get("tribe") != "?"
    ]
    cards = {(card.base_name, card["set"] or ""): card for card in read_pool([path], CHAOTIC)}
    assert len(cards) == len(rows) > 0
    for row in rows:
        card = cards[spaced(row["name"]), row["set"]]
        expected = {
            **{key: number(row.get(key)) for key in NUMBERS},
            **{key: bool(row.get(key)) for key in ("unique", "legendary")},
            **{key: row.get(key, "").strip() or None for key in ("set", "tribe", "initiative")},
            "type": kind.removesuffix("s"),
            "counters": number(row.get("mugicability")),
            "elements": tuple(re.findall(r"\w+", row.get("elements", ""))),
            "subtypes": row.get("types", "").strip() or None,
            "loyal": row.get("loyal") or None,
            "text": row.get("ability", "").strip() or None,
            "effect": None,
        }
        assert {key: card[key] for key in expected} == expected


def workbook_rows(path):
    """The first sheet's rows by header, straight from its XML."""
    with zipfile.ZipFile(path) as book:
        strings, sheet = (
            ElementTree.fromstring(book.read(f"xl/{part}.xml"))
            for part in ("sharedStrings", "worksheets/sheet1")
        )
    texts = ["".join(item.itertext()) for item in strings]
    header, *rows = (
        {
            cell.get("r").rstrip("0123456789"): texts[int(value)] if cell.get("t") == "s" else value
            for cell in row
            if (value := cell.findtext("{*}v"))
        }
        for row in sheet.iterfind(".//{*}row")
    )
    return [{name.lower(): row.get(key) for key, name in header.items()} for row in rows if row]


def test_every_attack_of_the_workbook():
    path = DATA / "chaotic" / "workbooks" / "attacks.xlsx"
    expected = [
        (spaced(row["name"]), *(row[key] and float(row[key]) for key in DAMAGE))
        for row in workbook_rows(path)
    ]
    pool = read_pool([path], CHAOTIC)
    assert Counter((card.base_name, *(card[key] for key in DAMAGE)) for card in pool) == Counter(
        expected
    )


def letters(name):
    return re.sub("^the |[^a-z0-9]", "", name.lower())


def test_every_card_of_the_chaotic_decks():
    folder, pool = DATA / "chaotic" / "decks", read_pool([DATABASE], CHAOTIC)
    expected = {
        path.stem: Counter(map(letters, filter(None, path.read_text("utf-8").splitlines())))
        for path in folder.glob("*.txt")
    }
    for deck in json.loads((folder / "savedDecks.json").read_bytes()):
        expected[deck["name"]] = Counter(
            letters(entry["name"] + entry.get("subname", ""))
            for entry in deck["cards"]
            for _ in range(entry["quantity"])
        )
    assert {
        deck.name: Counter(letters(pool[card].base_name) for card in deck.cards)
        for deck in read_decks(folder, pool)
    } == expected
