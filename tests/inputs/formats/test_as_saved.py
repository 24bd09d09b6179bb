"""Forms that spreadsheets and pasting give a file, under the games' own columns."""

import pytest

from simulator.games import find_game
from simulator.inputs.decks.lists import read_decks
from simulator.inputs.formats.text import read_toml
from simulator.inputs.specs.rules import read_rules
from tests.inputs.samples import load, pool_of, refusal, write

RUGBY = find_game("rugby").schema
SHEET = "name;copies\nruck;5\nmaul;4\n"


def copies(folder, content, name="cards.csv"):
    return {card.name: card["copies"] for card in load(folder, content, name, RUGBY)}


@pytest.mark.parametrize(
    ("typed", "number"),
    [("6E+00", 6), ("5.5E+01", 55), ("1,20E+02", 120), ("1.000e+000", 1), ("0.00E+00", 0)],
)
def test_scientific_notation(tmp_path, typed, number):
    assert copies(tmp_path, f"name;copies\nruck;{typed}") == {"ruck": number}


@pytest.mark.parametrize("typed", ["5.5E+00", "1E-01", "1E+999", "-1E+00", "1E2"])
def test_scientific_notation_is_never_rounded(tmp_path, typed):
    assert "not a whole number" in refusal(copies, tmp_path, f"name;copies\nruck;{typed}")


def test_a_code_fence_is_no_card(tmp_path):
    assert copies(tmp_path, f"```csv\r\n{SHEET}```\r\n") == {"ruck": 5, "maul": 4}
    assert copies(tmp_path, '```json\n[{"name": "ruck", "qty": 5}]\n```', "a.json") == {"ruck": 5}
    assert "row 5" in refusal(copies, tmp_path, f"```\n{SHEET}try;x\n```")
    assert read_toml(write(tmp_path, "```toml\nseed = 1\n```\n")) == {"seed": 1}


def test_a_row_of_totals_is_no_card(tmp_path, caplog):
    assert copies(tmp_path, f"{SHEET}TOTAL:;9") == {"ruck": 5, "maul": 4}
    assert "row 4 (the totals)" in caplog.text
    (deck,) = read_decks(write(tmp_path, f"{SHEET}Total;9"), pool_of("ruck", "maul"))
    assert (deck.cards, deck.unknown) == ((1,) * 5 + (0,) * 4, ())


def test_a_card_may_be_named_total(tmp_path):
    assert copies(tmp_path, f"{SHEET}Total;2") == {"ruck": 5, "maul": 4, "Total": 2}


def test_a_control_character_is_located(tmp_path):
    assert "line 4 holds the control" in refusal(copies, tmp_path, f"{SHEET}\x1b[1mtry;1")


def test_no_break_spaces_are_spaces_in_toml_but_not_in_its_texts(tmp_path):
    path = write(tmp_path, "# it's\nout\xa0=\xa0\"a\xa0b\"\n\xa0ban =\xa0'c\xa0d'\n")
    assert read_toml(path) == {"out": "a\xa0b", "ban": "c\xa0d"}


def test_an_empty_rule_file_gets_a_notice(tmp_path, caplog):
    read_rules(str(write(tmp_path, "", "house.toml")), find_game("triad").rule_book)
    assert 'is empty, so the rules are "ff8"' in caplog.text
