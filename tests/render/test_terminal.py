import re

import polars as pl
import pytest

from simulator.render.screens import terminal
from simulator.render.text import natural_order, wrap
from simulator.result import Result

WIDE = pl.DataFrame(
    {"rules": ["basic"] * 2, "card": ["Imp", "Ogre"]}
    | {f"measure_{number}": [1000 + number, 2000 + number] for number in range(20)}
)


def test_a_wide_table_fits_a_terminal_and_loses_nothing(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    text = re.sub(r"\x1b\[[\d;]*m", "", terminal.tables(Result({}, {"cards": WIDE})))
    lines = text.splitlines()
    assert max(map(len, lines)) <= 80
    assert lines[0] == "rules: basic"
    ogre = [word for line in lines if line.startswith("Ogre") for word in line.split()[1:]]
    assert ogre == [str(2000 + number) for number in range(20)]


@pytest.mark.parametrize("old", [False, True])
def test_only_an_old_windows_console_gets_no_escape_codes(monkeypatch, old):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: old)
    text = terminal.tables(Result({}, {"cards": WIDE}))
    assert "Ogre" in text
    assert ("\x1b" not in text) == old


def test_in_a_pipe_a_row_is_one_line():
    assert len(terminal.tables(Result({}, {"cards": WIDE})).splitlines()) == 3


def test_a_pool_hides_its_empty_columns():
    pool = pl.DataFrame({"name": ["Imp"], "cost": [0], "element": [None]})
    assert terminal.pool(Result({}, {"pool": pool})).split() == [
        "name",
        "cost",
        "Imp",
        "0",
        "1",
        "card",
    ]


def test_a_story_is_printed_as_written():
    lines = ["  +--[red]--+ :smile: " + "x" * 200, "", "end"]
    story = pl.DataFrame({"script": [0] * 3, "line": lines})
    assert terminal.story(Result({}, {"story": story})).splitlines() == lines


def test_tiers_sort_naturally():
    tiers = ["-1", "1.5", "2", "10", "T2", "t10", None]
    assert sorted(tiers[3:] + tiers[:3], key=natural_order) == tiers


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("ff8,same,plus", ["ff8,same,", "plus"]),
        ("about 250,000", ["about", "250,000"]),
        ("abcdefghijklm", ["abcdefghij", "klm"]),
    ],
)
def test_text_wraps_between_words_and_rules_but_not_inside_numbers(text, lines):
    assert wrap(text, 10) == lines
