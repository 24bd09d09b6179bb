"""Games that are a user's own Python file. Loading one runs its code."""

import sys
import traceback
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from simulator.errors import InputError
from simulator.games.game import Game


class GameFile(NamedTuple):
    """It keeps the source, so that all workers run the same code."""

    path: Path
    source: bytes


opened: dict[str, tuple[GameFile, Game]] = {}  # By the game's name, which is the file's.


def is_game_file(name: str) -> bool:
    return name.lower().endswith(".py")


def file_of(game: Game) -> GameFile | None:
    return opened[game.name][0] if game.name in opened else None


def load(file: GameFile) -> Game:
    """Runs it, unless this very source is the one that was last opened."""
    name = file.path.name
    if name not in opened or opened[name][0] != file:
        module = ModuleType(f"evenhand_game_{file.path.stem}")
        module.__file__, sys.modules[module.__name__] = str(file.path), module
        try:
            exec(compile(file.source, file.path, "exec", dont_inherit=True), vars(module))
        except Exception as error:
            raise blame(error, file.path) from None
        if not isinstance(game := getattr(module, "GAME", None), Game):
            raise InputError(f"{name} makes no game. End it with: GAME = make_game(globals())")
        opened[name] = file, game
    return opened[name][1]


def blame(error: BaseException, path: Path, more: str = "") -> InputError:
    """The error, at the last line of the user's file that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if frame.filename == str(path)]
    if isinstance(error, InputError) and str(error).startswith(path.name):
        return error
    cause = (
        str(error)
        if isinstance(error, InputError | IndexError)
        else f"{type(error).__name__}: {error}"
    )
    if isinstance(error, SyntaxError):
        lines, cause = [error.lineno], error.msg
    place = f", line {lines[-1]}" if lines else ""
    return InputError(f"{path.name}{place}: {cause.rstrip('.')}.{more}")
