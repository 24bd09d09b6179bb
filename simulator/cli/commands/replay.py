"""`evenhand replay`."""

from typing import Any

import click

import simulator
from simulator.cli import options
from simulator.cli.output import show


@click.command()
@click.argument("run_dir")
@click.argument("number", metavar="N", type=int)
@options.single("--rules", metavar="SPEC", help="One of the run's rule sets. Default: its first.")
@options.players_again
@options.game_again
@options.output
def replay(run_dir: str, number: int, form: str, table: str | None, **given: Any) -> None:
    """Narrate one game of a saved run, move by move.

    RUN_DIR is a folder that `simulate --out` wrote. N counts games from 0.

    \b
    Example:
      evenhand simulate triad --out runs/first
      evenhand replay runs/first 17
    """
    from simulator.render.screens import terminal

    show(simulator.replay(run_dir, number, **given), form, table, terminal.story)
