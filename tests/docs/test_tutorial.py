"""The tutorial from top to bottom, at a small size."""

import re
import shutil

import polars as pl

import simulator
from tests.docs.pages import ROOT, fenced_commands, read

PAGE = read("docs/tutorial.md")
WORKBOOK = ROOT / "docs" / "hollow.xlsx"


def cards_in(path):
    return {row["name"]: row for row in simulator.cards("lanes", cards=path)["pool"].to_dicts()}


def test_the_pages_tables_quote_the_workbook():
    cards = cards_in(WORKBOOK)
    rows = [line.strip("| ").split(" | ") for line in re.findall(r"^\| .*", PAGE, re.MULTILINE)]
    rows = [row for row in rows if row[0] != "Card"]
    assert len(rows) == 9
    for name, *cells in rows:
        column, quoted = ("effect", cells[0]) if len(cells) == 1 else cells[:2]
        assert quoted in str(cards[name][column])


def test_the_tutorial_goes_from_workbook_to_metagame_to_fix_to_proof(follow):
    """So few games show only a large fault, so one card is made far too strong."""
    shutil.copy(WORKBOOK, ".")
    for words in fenced_commands(PAGE):
        is_batch = words[0] != "cards"
        planted = ["--patch", "Barrow Wight:attack=16"] * is_batch
        follow([*words, *planted], games="500" if words[0] in ("tune", "report") else "3k")

    assert pl.read_csv("field/health.csv")["top_faction"].to_list() == ["Hollow"]
    edited, tuned = set(pl.read_csv("tuned/edits.csv")["card"]), cards_in("tuned/hollow.xlsx")
    assert "Barrow Wight" in edited
    assert edited <= cards_in(WORKBOOK).keys() == tuned.keys()
    assert tuned["Barrow Wight"]["attack"] < 16
    assert pl.read_csv("proof/health.csv")["variant"].to_list() == ["baseline", "tuned/cards.csv"]
    assert pl.read_csv("v1/changes.csv")["cards"][0] == "Barrow Wight"
