"""Finds the games: a folder here for each, and the `evenhand.games` entry points of others."""

from importlib import import_module
from importlib.metadata import entry_points
from os import PathLike
from pathlib import Path
from typing import cast

from simulator.errors import InputError
from simulator.games import files
from simulator.games.game import Game
from simulator.inputs.files import as_path, read_bytes
from simulator.inputs.names import suggest

_ENTRY_POINTS = "evenhand.games"


def _built_in() -> list[str]:
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/__init__.py"))


def game_names() -> list[str]:
    return list(dict.fromkeys([*_built_in(), *sorted(entry_points(group=_ENTRY_POINTS).names)]))


def open_game(given: "str | PathLike[str] | Game") -> Game:
    """As `find_game`, and it runs a game's file. Only for what the call itself names."""
    if isinstance(given, Game):
        return given
    if not files.is_game_file(str(given)):
        return find_game(str(given))
    path = as_path(given)
    return files.load(files.GameFile(path.absolute(), read_bytes(path)))


def find_game(name: str) -> Game:
    if name in _built_in():
        return cast(Game, import_module(f"{__name__}.{name}").GAME)
    if name in files.opened:
        return files.opened[name][1]
    if files.is_game_file(name):
        raise InputError(
            f"The game {name} is a file of code, which only you can have run. Name it with --game."
        )
    names = game_names()
    if name in names:
        game: Game = entry_points(group=_ENTRY_POINTS)[name].load()
        if game.name != name:
            raise InputError(f'The entry point "{name}" must have its game\'s name, {game.name}.')
        return game
    raise InputError(
        f'There is no game "{name}".{suggest(name, names)} The games are {", ".join(names)}.'
    )
