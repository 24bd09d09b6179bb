"""A small sheet, and fixtures that put it through the public commands."""

import json

import pytest

import simulator

SHEET = {
    "kick-off": {"attack": "run", "defence": "catch"},
    "run": {"copies": 6, "attack": "pass; goal; try", "defence": "tackle; charge then catch"},
    "pass": {"copies": 4, "attack": "run, goal", "defence": "charge then charge"},
    "tackle": {"copies": 3, "attack": "pass"},
    "charge": {"copies": 2, "attack": "try"},
    "catch": {"copies": 2, "attack": "goal"},
    "goal": {"copies": 2, "attack": "run", "defence": "tackle", "points": 3, "scores": "at once"},
    "try": {"copies": 2, "defence": "tackle", "points": 5, "scores": "attempt"},
    "dud": {"copies": 0},
}


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        return path

    return write


@pytest.fixture
def sheet(write):
    return write("sheet.json", [{"name": name, **row} for name, row in SHEET.items()])


@pytest.fixture
def play(write, sheet):
    """Hands are words, filled up with duds. Moves are split on commas."""

    def play(first, second, moves, deck="dud " * 30, rules="standard"):
        script = {
            "rules": rules,
            "first": (first.split() + ["dud"] * 8)[:8],
            "second": (second.split() + ["dud"] * 8)[:8],
            "deck": deck.split(),
            "moves": moves.split(", ") if moves else [],
        }
        return simulator.play("rugby", write("script.json", script), cards=sheet)

    return play
