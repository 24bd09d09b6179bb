"""`evenhand cards`."""

from typing import Any

import click

import simulator
from simulator.api.options import PoolOptions
from simulator.cli import options
from simulator.cli.output import show


@click.command()
@click.argument("game")
@options.shared(PoolOptions)
@options.output
def cards(game: str, form: str, table: str | None, **given: Any) -> None:
    """Read, validate and print a card pool.

    \b
    Examples:
      evenhand cards triad --where "level >= 9"
      evenhand cards triad --cards my-cards.xlsx --format csv
    """
    from simulator.render.screens import terminal

    show(simulator.cards(game, **given), form, table, terminal.pool)
