"""`evenhand verify`."""

from typing import Any

import click

import simulator
from simulator.api.options import RuleOptions
from simulator.cli import options
from simulator.cli.output import show


@click.command(short_help="Check that a game's code keeps to the engine's rules.")
@click.argument("game")
@options.shared(RuleOptions)
@options.single("--seed", type=int, metavar="N", help="Of the games that are checked. Default: 0.")
@options.output
def verify(game: str, form: str, table: str | None, **given: Any) -> None:
    """Check that games end, moves are legal, nothing peeks, replays match and no index is out.

    Exits with 1 if a check fails.

    \b
    Example:
      evenhand verify my-game/duel.py
    """
    from simulator.render.screens import terminal

    result = simulator.verify(game, **given)
    show(result, form, table, terminal.checks)
    if not result["checks"]["passed"].all():
        raise click.exceptions.Exit(1)
