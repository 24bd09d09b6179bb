"""Fixtures that play tiny made-up sheets through the public commands."""

import re

import pytest

import simulator
from tests.games.lanes.sheets import card, write


class Told:
    """What a script's story says."""

    def __init__(self, result):
        self.game = result["games"].row(0, named=True)
        self.seats = result["moves"]["seat"].to_list()
        self.text = "\n".join(result["story"]["line"])
        self.lanes = [
            (int(a), int(b)) for a, b in re.findall(r"Lane \d: (\d+) to (\d+)", self.text)
        ]
        self.gold = [int(gold) for gold in re.findall(r"has (\d+) gold to spend", self.text)]

    def draws(self, seat):
        return re.findall(rf"The {seat} player draws (.*)\.", self.text)


@pytest.fixture
def play(tmp_path):
    """Decks list cards, or attacks for plain ones: 3 is the creature "N3"."""

    def play(first, second, moves, rules="core,mulligan=none"):
        decks = [
            [card(f"N{c}", c) if isinstance(c, int) else c for c in d] for d in (first, second)
        ]
        sheet = {row["name"]: row for deck in decks for row in deck}
        first, second = ([row["name"] for row in deck] for deck in decks)
        moves = moves.split("; ") if isinstance(moves, str) else moves
        script = {"rules": rules, "first": first, "second": second, "moves": moves}
        cards = write(tmp_path / "cards.json", list(sheet.values()))
        return Told(simulator.play("lanes", write(tmp_path / "script.json", script), cards=cards))

    return play
