"""`evenhand play`."""

from typing import Any

import click

import simulator
from simulator.api.options import PoolOptions
from simulator.cli import options
from simulator.cli.output import show


@click.command()
@click.argument("game")
@click.argument("scripts", metavar="SCRIPT...", nargs=-1, required=True)
@options.script_rules
@options.shared(PoolOptions)
@options.output
def play(game: str, scripts: tuple[str, ...], form: str, table: str | None, **given: Any) -> None:
    """Play written-out moves, and narrate what happens.

    A SCRIPT is a TOML or JSON file of one game, or a JSON Lines file of one game per line.

    \b
    Example:
      evenhand play triad opening.toml

    \b
    where opening.toml holds:
      rules = "ff8,same"
      first = ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"]
      second = ["Gayla", "Gesper", "Blood Soul", "Grat", "Buel"]
      moves = ["Geezard 1", "Gayla 5"]
    """
    from simulator.render import terminal

    show(simulator.play(game, scripts, **given), form, table, terminal.story)
