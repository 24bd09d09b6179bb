"""`evenhand init`."""

import click

import simulator
from simulator.cli import options
from simulator.cli.output import show
from simulator.render.text import printable
from simulator.result import Result
from simulator.shell import for_shell


@click.command(short_help="Copy a card sheet, decks and a study file to edit.")
@click.argument("game")
@click.argument("folder", metavar="DIR")
@options.output
def init(game: str, folder: str, form: str, table: str | None) -> None:
    """Copy GAME's card sheet and decks into DIR, with a study file. Overwrites nothing.

    \b
    Example:
      evenhand init lanes my-game
      evenhand report my-game/study.toml
    """

    show(simulator.init(game, folder), form, table, _next_steps)


def _next_steps(result: Result) -> str:
    sheet, study = (for_shell(result.run[name]) for name in ("sheet", "study"))
    lines = [
        *(f"Wrote {path}" for path in result["files"]["path"]),
        "",
        f"Edit {sheet}, then check it and study it:",
        f"  evenhand cards {result.run['game']} --cards {sheet}",
        f"  evenhand report {study}",
    ]
    return "".join(printable(line) + "\n" for line in lines)
