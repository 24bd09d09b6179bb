"""`evenhand games`."""

import click

import simulator
from simulator.cli import options
from simulator.cli.output import show


@click.command(short_help="List the games, or one game's rules, cards and players.")
@click.argument("game", required=False)
@options.output
def games(game: str | None, form: str, table: str | None) -> None:
    """List the games, or GAME's rule sets, options, card sets, decks and players.

    \b
    Examples:
      evenhand games
      evenhand games triad
    """
    from simulator.render.screens import terminal

    show(simulator.list_games(game), form, table, terminal.games)
