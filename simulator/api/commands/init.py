"""`init`: a card sheet, decks and a study file for a designer to edit."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simulator.api.results import Call, frames
from simulator.api.shelves import bundled
from simulator.errors import InputError
from simulator.games import find_game
from simulator.games.game import Game
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import listing
from simulator.result import Result

_STUDY = """\
# A balance study of {title}. Run it with: evenhand report study.toml
# Keys are the options of `evenhand report --help`. Paths start from this file's folder.

game = "{game}"

# Your cards: CSV, XLSX or JSON. A list of files is merged.
cards = "{sheet}"

# A result for each entry. `evenhand games {game}` lists the rule sets and switches.
rules = ["{rules}"]
{decks}
# quick, standard or deep. More effort leaves fewer cards unclear.
effort = "quick"

# The same seed plays the same games. Without this line, one is drawn.
seed = 1

# A card within this many percentage points of its peers is fair.
# tolerance = 2

# For automatic checks: exit with code 4 on these verdicts, except for the cards in `allow`.
# Unclear cards pass, unless "unclear" is listed too.
# fail-on = ["strong", "weak"]
# allow = []
"""
_DECKS = """
# Decks to play against each other: files or folders. Remove this line if you have none.
matchup = ["decks"]
"""


class _File(NamedTuple):
    path: Path
    holds: str
    content: bytes


def init(game: str, folder: Source) -> Result:
    """Copy a game's card sheet and decks into `folder`, with a study file. Overwrites nothing.

    The table is `files`.
    """
    call, found = Call(folder=folder), find_game(game)
    files = _files(found, as_path(folder))
    if taken := [str(file.path) for file in files if os.path.lexists(file.path)]:
        raise InputError(f"init overwrites nothing, and found {listing(taken)}. Name a new folder.")
    _write(files)
    rows = [{"path": str(file.path), "holds": file.holds} for file in files]
    tables = frames({"files": {"path": str, "holds": str}}, {"files": rows})
    return call.result(found, tables, sheet=str(files[0].path), study=str(files[-1].path))


def _files(game: Game, folder: Path) -> list[_File]:
    """The sheet comes first and the study last."""
    sheet = bundled(game, "sets")[game.default_cards]
    name, decks = f"cards{sheet.suffix}", bundled(game, "decks").values()
    study = _STUDY.format(
        title=game.title,
        game=game.name,
        sheet=name,
        rules=game.rule_book.default,
        decks=_DECKS if decks and not game.shared_deck else "",
    )
    return [
        _File(folder / name, "cards", sheet.read_bytes()),
        *(_File(folder / "decks" / deck.name, "deck", deck.read_bytes()) for deck in decks),
        _File(folder / "study.toml", "study", study.encode()),
    ]


def _write(files: list[_File]) -> None:
    """All or none, so that a second try is not refused for what the first one left."""
    written: list[Path] = []
    for path, _, content in files:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
        except OSError as error:
            for each in written:
                with suppress(OSError):
                    each.unlink()
            raise InputError(
                f"{path} cannot be written: {error.strerror}. Name another folder."
            ) from None
