import json
import logging
from pathlib import Path

import pytest

import simulator.api.commands.games
from simulator.errors import RunError

FILES = {
    "bad.csv": "name,north,east,south,west\nImp,1,lots,1,1\n",
    "typo.txt": "Geezzard\n",
    "broken.toml": "moves = [",
    "twice.json": json.dumps(
        {"first": ["Geezard"] * 5, "second": ["Gayla"] * 5, "moves": ["Geezard 1", "Gayla 1"]}
    ),
}
SIMULATE = "simulate triad --out run"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("games chess", "chess"),
        ("games triad --table nothing", "rule_sets"),
        ("cards triad --cards bad.csv", "lots"),
        ("cards triad --where level>1 --where level<5", "give it once"),
        ("check triad", "DECK"),
        ("play triad broken.toml", "broken.toml"),
        ("play triad twice.json", "Gayla 1"),
        ("replay nowhere 0", "nowhere"),
        (f"{SIMULATE} --table nothing", "nothing"),
        (f"{SIMULATE} --format xml", "xml"),
        (f"{SIMULATE} -n many", "many"),
        (f"{SIMULATE} -n 0", "0"),
        (f"{SIMULATE} -j 0", "0"),
        (f"{SIMULATE} --rules ff8,smae", "smae"),
        (f"{SIMULATE} --rules order,chaos", "chaos"),
        (f"{SIMULATE} --player genius", "genius"),
        (f"{SIMULATE} --tolerance wide", "wide"),
        (f"{SIMULATE} --tier colour", "colour"),
        (f"{SIMULATE} --where colour>1", "colour"),
        (f"{SIMULATE} --patch Nobody:north=1", "Nobody"),
        (f"{SIMULATE} --cards bad.csv", "lots"),
        (f"{SIMULATE} --cards absent.csv", "absent.csv"),
        (f"{SIMULATE} --deck absent.txt", "absent.txt"),
        (f"{SIMULATE} --ban typo.txt", "Geezzard"),
    ],
)
def test_bad_input_exits_with_2_names_the_cause_and_writes_nothing(evenhand, command, cause):
    for name, text in FILES.items():
        Path(name).write_text(text)
    outcome = evenhand(*command.split())
    assert outcome.exit_code == 2
    assert cause in outcome.stderr
    assert outcome.stdout == ""
    assert {path.name for path in Path().iterdir()} == set(FILES)


def fail_with(monkeypatch, error):
    def list_games(game):
        logging.getLogger("simulator.part").info("Getting ready.")
        raise error

    monkeypatch.setattr(simulator.api.commands.games, "list_games", list_games)


@pytest.mark.parametrize(
    ("error", "exit_code", "message"),
    [
        (RunError("The disk \x1b[2J is full."), 3, r"Error: The disk \x1b[2J is full."),
        (KeyboardInterrupt(), 130, "Interrupted."),
        (ValueError("odd\nand long"), 3, "Error: unexpected ValueError: odd (set EVENHAND_DEBUG"),
    ],
)
def test_a_failure_is_one_line_after_the_notices(evenhand, monkeypatch, error, exit_code, message):
    fail_with(monkeypatch, error)
    outcome = evenhand("games")
    notice, last = outcome.stderr.splitlines()
    assert (outcome.exit_code, notice) == (exit_code, "Getting ready.")
    assert last.startswith(message)


def test_the_traceback_can_be_asked_for(evenhand, monkeypatch):
    fail_with(monkeypatch, ValueError("odd"))
    monkeypatch.setenv("EVENHAND_DEBUG", "1")
    assert "Traceback" in evenhand("games").stderr
