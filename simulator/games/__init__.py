"""Finds the games: a folder here for each, and the `evenhand.games` entry points of others."""

from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from typing import cast

from simulator.errors import InputError
from simulator.games.game import Game
from simulator.inputs.names import suggest

_ENTRY_POINTS = "evenhand.games"


def _built_in() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))


def game_names() -> list[str]:
    return list(dict.fromkeys([*_built_in(), *sorted(entry_points(group=_ENTRY_POINTS).names)]))


def find_game(name: str) -> Game:
    if name in _built_in():
        return cast(Game, import_module(f"{__name__}.{name}").GAME)
    names = game_names()
    if name in names:
        return cast(Game, entry_points(group=_ENTRY_POINTS)[name].load())
    raise InputError(
        f'There is no game "{name}".{suggest(name, names)} The games are {", ".join(names)}.'
    )
