"""`evenhand resume`."""

import sys
from typing import Any

import click

import simulator
from simulator.api.options import WorkerOptions
from simulator.cli import options, playing


@click.command()
@click.argument("run_dir")
@options.players_again
@options.game_again
@options.shared(WorkerOptions)
@options.output
def resume(run_dir: str, form: str, table: str | None, **given: Any) -> None:
    """Finish an interrupted run, with the tables that it would have had.

    \b
    Example:
      evenhand simulate chaotic -n 10M --out runs/long
      evenhand resume runs/long
    """

    with playing.telling_partial(form, table):
        result = simulator.resume(run_dir, progress=sys.stderr.isatty(), **given)
    playing.finish(result, form, table)
