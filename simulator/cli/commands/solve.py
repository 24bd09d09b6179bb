"""`evenhand solve`."""

from typing import Any

import click

import simulator
from simulator.api.options import PoolOptions
from simulator.cli import options
from simulator.cli.output import show


@click.command(short_help="Find the exact result and best moves of a position.")
@click.argument("game")
@click.argument("scripts", metavar="SCRIPT...", nargs=-1, required=True)
@options.script_rules
@options.shared(PoolOptions)
@options.output
def solve(game: str, scripts: tuple[str, ...], form: str, table: str | None, **given: Any) -> None:
    """Find who wins with perfect play from where each script ends, and every best move.

    A SCRIPT is a file as for play. The game must be triad, with open hands and without chaos.

    \b
    Example:
      evenhand solve triad opening.toml --rules ff8,open
    """
    from simulator.render.screens import searches

    show(simulator.solve(game, scripts, **given), form, table, searches.solutions)
