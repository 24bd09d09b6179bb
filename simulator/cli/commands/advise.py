"""`evenhand advise`."""

from typing import Any

import click

import simulator
from simulator.api.options import EFFORT, ScriptOptions
from simulator.cli import options
from simulator.cli.output import show


@click.command(short_help="Rank the moves of a position, from what its seat knows.")
@click.argument("game")
@click.argument("scripts", metavar="SCRIPT...", nargs=-1, required=True)
@options.script_rules
@options.single("--effort", metavar="LEVEL", help=EFFORT)
@options.shared(ScriptOptions)
@options.output
def advise(game: str, scripts: tuple[str, ...], form: str, table: str | None, **given: Any) -> None:
    """Rank the moves from where each script ends, each with its expected score.

    A SCRIPT is a file as for play. Write "?" for each card that the seat to move cannot see.

    \b
    Example:
      evenhand advise triad now.toml --opponent Buscarron

    \b
    where now.toml holds:
      first = ["?", "?", "?", "?", "?"]
      second = ["Dodo", "Sabotender", "Bomb", "Mandragora", "Coeurl"]
      moves = ["Odin 1"]
    """
    from simulator.render.screens import moves

    show(simulator.advise(game, scripts, **given), form, table, moves.advice)
