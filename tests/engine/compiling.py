"""Compiles kernels that belong to no game."""

from functools import cache

import pytest

from simulator.engine import program
from simulator.engine.compiler.build import build
from simulator.games import find_game


@cache
def _program(function, checked):
    """Cached, as the code lives only as long as its program."""
    game = find_game("triad").kernels
    code = build(game, {function: program._parameters(game, function)}, checked)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(program, "EXPORTS", (function,))
        return program.Program(game, code)


def compiled(function, checked=False):
    return _program(function, checked)[function]
