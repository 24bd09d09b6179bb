"""All that a game of your own imports. docs/kit.md is its manual.

`__all__` is a public interface, and keeps working from release to release.
"""

from simulator.engine.language.piles import NO_CARD, Pile, draw, find, put, shuffle, take
from simulator.engine.language.records import Array
from simulator.engine.language.streams import Stream, below
from simulator.engine.protocol import NOBODY, Moves, Setup
from simulator.kit.declaring import (
    Both,
    Deck,
    Effect,
    Hand,
    column,
    kernel,
    option,
    phrases,
    record,
)
from simulator.kit.game import make_game
from simulator.kit.turns import offer

__all__ = [
    "NOBODY",
    "NO_CARD",
    "Array",
    "Both",
    "Deck",
    "Effect",
    "Hand",
    "Moves",
    "Pile",
    "Setup",
    "Stream",
    "below",
    "column",
    "draw",
    "find",
    "kernel",
    "make_game",
    "offer",
    "option",
    "phrases",
    "put",
    "record",
    "shuffle",
    "take",
]
