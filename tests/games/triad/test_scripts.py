"""Scripts, and the bundled cards that they name."""

import csv
import re

import pytest

import simulator
from simulator.errors import InputError
from tests.shared_data import DATA, needs_shared_data

FIRST = ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"]
SECOND = ["Gayla", "Gesper", "Blood Soul", "Grat", "Buel"]
GRAT = ["Grat", "second"]


@pytest.fixture
def run(write):
    def run(**script):
        path = write("script.json", {"first": FIRST, "second": SECOND, "moves": [], **script})
        return simulator.play("triad", path)

    return run


def test_moves_alternate_and_list_their_captures(run):
    result = run(moves=["Geezard 1", "gayla 4"])  # Gayla's north 2 meets Geezard's south 1.
    assert result["moves"].select("turn", "seat", "move", "captured").rows() == [
        (1, "first", "Geezard 1", []),
        (2, "second", "Gayla 4", [1]),
    ]
    columns = "finished", "first_points", "second_points", "winner"
    assert result["games"].select(columns).row(0) == (False, 4, 6, None)


def test_the_turn_follows_the_board_unless_it_is_given(run):
    assert run(board={5: GRAT}, moves=["Gayla 1"])["moves"]["seat"][0] == "second"
    assert run(board={5: GRAT}, turn="first", moves=["Geezard 1"])["moves"]["seat"][0] == "first"


def test_a_position_that_runs_out_of_cards_has_no_winner(run):
    result = run(first=["Geezard"], second=[], board={9: GRAT}, turn="first", moves=["Geezard 1"])
    assert result["games"].select("finished", "winner").row(0) == (False, None)
    assert 'list 3 more in "first" and 4 more in "second"' in result["story"]["line"][-1]


@pytest.mark.parametrize("second", [[], ["Gayla"], SECOND[:3]])
def test_solve_says_that_cards_are_missing(write, second):
    script = {"first": FIRST[:4], "second": second, "board": {5: ["Grat", "first"]}}
    with pytest.raises(InputError, match=f'missing.*list {4 - len(second)} more in "second"'):
        simulator.solve("triad", write("script.json", script), rules="ff8,open")


def test_a_script_leaves_nothing_to_chance(run):
    moves = ["Blobra 1", "Buel 9", "Funguar 2", "Gayla 8"]
    chancy = run(rules="ff8,random,swap,chaos,elemental,element-chance=1", moves=moves)
    assert chancy["story"]["line"][1:].to_list() == run(moves=moves)["story"]["line"][1:].to_list()


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ({"moves": ["Geezard"]}, "Write a card and a cell"),
        ({"moves": ["Geezard 0"]}, '"0" is not a cell'),
        ({"moves": ["Geezard 10"]}, '"10" is not a cell'),
        ({"moves": ["Geezerd 1"]}, "Geezard"),
        ({"moves": ["Geezard 1", "Gayla 1"]}, 'move 2, "Gayla 1", is illegal. Cell 1 is taken'),
        ({"moves": ["Gayla 1"]}, "the first player's turn, who holds Geezard"),
        ({"moves": ["Geezard 1", "Gayla 2", "Geezard 3"]}, "who holds Funguar"),
        ({"moves": ["Funguar 1"], "rules": "ff8,order"}, "Geezard is next"),
        ({"moves": "Geezard 1"}, '"moves"'),
        ({"moves": ["Geezard 1"], "board": dict.fromkeys(range(1, 10), GRAT)}, "already over"),
        ({"first": FIRST[:4]}, "must each list 5 cards"),
        ({"second": [*SECOND, "Squall"]}, '"second" lists 6 cards'),
        ({"first": ["Nobody", *FIRST[1:]]}, "Nobody"),
        ({"turn": "third"}, "third"),
        ({"board": [GRAT]}, '"board"'),
        ({"board": {0: GRAT}}, '"0" is not a cell'),
        ({"board": {5: "Grat"}}, "cell 5 must be"),
        ({"board": {5: ["Grat", "blue"]}}, "blue"),
        ({"board": {"5": GRAT, " 5": GRAT}}, "cell 5 is given twice"),
        ({"elements": {5: "fire"}}, "lack elemental"),
        ({"elements": {5: "plasma"}, "rules": "ff8,elemental"}, 'the element "plasma"'),
        ({"elements": {12: "fire"}, "rules": "ff8,elemental"}, '"12" is not a cell'),
        ({"rules": "ff8,sane"}, "sane"),
        ({"bord": {}}, 'no key "bord"'),
    ],
)
def test_a_bad_script_names_its_file_and_the_cause(run, script, cause):
    with pytest.raises(InputError, match=rf"script\.json.*{re.escape(cause)}"):
        run(**script)


def test_the_bundled_set_has_eleven_cards_of_each_level():
    levels = simulator.cards("triad")["pool"]["level"]
    assert sorted(levels) == [level for level in range(1, 11) for _ in range(11)]


@needs_shared_data
def test_the_bundled_set_equals_the_published_facts():
    with (DATA / "triad" / "ff8_facts.csv").open(encoding="utf-8", newline="") as file:
        columns, *facts = csv.reader(file)
    pool = simulator.cards("triad", cards="ff8")["pool"].select(columns)
    assert sorted([str(value or "") for value in row] for row in pool.rows()) == sorted(facts)
