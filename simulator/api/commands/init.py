"""`init`: a card sheet, decks and a study file for a designer to edit."""

from pathlib import Path

from simulator.api.results import Call
from simulator.api.starters import File, write_all
from simulator.errors import InputError
from simulator.games import open_game
from simulator.games.files import file_of
from simulator.games.game import Game
from simulator.inputs.files import Source, as_path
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


def init(game: str, folder: Source) -> Result:
    """Copy a game's card sheet and decks into `folder`, with a study file. Overwrites nothing.

    The table is `files`.
    """
    call, found = Call(folder=folder), open_game(game)
    if file_of(found):
        raise InputError(f"{found.name} has its own cards beside it. Edit those.")
    files = _files(found, as_path(folder))
    tables = write_all("init", files)
    return call.result(found, tables, sheet=str(files[0].path), study=str(files[-1].path))


def _files(game: Game, folder: Path) -> list[File]:
    """The sheet comes first and the study last."""
    sheet = game.shelf("sets")[game.default_cards]
    name, decks = f"cards{sheet.suffix}", game.shelf("decks").values()
    study = _STUDY.format(
        title=game.title,
        game=game.name,
        sheet=name,
        rules=game.rule_book.default,
        decks=_DECKS if decks and not game.shared_deck else "",
    )
    return [
        File(folder / name, "cards", sheet.read_bytes()),
        *(File(folder / "decks" / deck.name, "deck", deck.read_bytes()) for deck in decks),
        File(folder / "study.toml", "study", study.encode()),
    ]
