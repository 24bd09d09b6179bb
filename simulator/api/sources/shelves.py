"""A game's bundled card sets and decks, and the paths that may stand in their place."""

import os
from collections.abc import Iterable
from pathlib import Path

from simulator.errors import InputError
from simulator.games.game import Game
from simulator.inputs.files import Source, as_path
from simulator.inputs.formats.text import read_toml
from simulator.inputs.names import suggest


def existing(game: Game, shelf: str, source: Source) -> Path:
    """A bundled name wins over a path, which `./` selects."""
    names = game.shelf(shelf)
    path = (names.get(source) if isinstance(source, str) else None) or as_path(source)
    if not os.path.exists(path):  # noqa: PTH110  (never raises)
        raise InputError(
            f'"{os.fspath(source)}" is not a file, a folder or one of the bundled {game.name} '
            f"{shelf} ({', '.join(names)}).{suggest(os.fspath(source), names)}"
        )
    return path


def card_paths(game: Game, sources: Iterable[Source]) -> list[Path]:
    """A bundled set that is a TOML file stands for the sets that it lists."""
    sets, paths = game.shelf("sets"), list[Path]()
    for path in (existing(game, "sets", source) for source in sources):
        is_list = path.suffix == ".toml" and path in sets.values()
        paths += [sets[name] for name in read_toml(path)["sets"]] if is_list else [path]
    return paths
