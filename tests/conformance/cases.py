"""Every game joins the conformance suite through `tests/games/NAME/conformance.py`, which has:

CASES                               Options for `make_job`, by name.
GOLDEN                              The cases that have a golden playthrough.
BRIEF                               If any, by case: options that cut its long games short.
SLOW                                If any, by case: how many times fewer moves and deals it gets.
MAX_MOVES                           More moves than any game can take.
census(state, setup)                Every card of the game, wherever it is, as a `Counter`.
view(state, setup, side)            All that a side can see, written from the rules.
scramble(state, setup, side, rng)   Changes all that it cannot see, chance to come included.
"""

from importlib import import_module

import pytest

from simulator.games import game_names
from tests.jobs import make_job


def adapter(game):
    return import_module(f"tests.games.{game}.conformance")


def case_job(game, case, **options):
    return make_job(game, **adapter(game).CASES[case] | options)


def brief(game, case):
    return getattr(adapter(game), "BRIEF", {}).get(case, {})


def fewer(game, case, count):
    return max(count // getattr(adapter(game), "SLOW", {}).get(case, 1), 1)


every_game = pytest.mark.parametrize("game", game_names())
every_case = pytest.mark.parametrize(
    ("game", "case"),
    [(game, case) for game in game_names() for case in adapter(game).CASES],
    scope="module",  # A case's tests then run together, and share a setup that is slow to make.
)
