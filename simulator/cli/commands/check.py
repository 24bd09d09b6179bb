"""`evenhand check`."""

from typing import Any

import click

import simulator
from simulator.api.options import RuleOptions
from simulator.cli import options
from simulator.cli.output import show
from simulator.errors import IllegalDeckError


@click.command()
@click.argument("game")
@click.argument("decks", metavar="[DECK]...", nargs=-1)
@options.shared(RuleOptions)
@options.output
def check(game: str, decks: tuple[str, ...], form: str, table: str | None, **given: Any) -> None:
    """Check that decks are legal, and list every violation.

    A DECK is a bundled name, a file or a folder of files. Exits with 1 if any deck is illegal or
    cannot be read. Where both sides share a deck, no DECK means the card sheet's own copies.

    \b
    Examples:
      evenhand check triad my-deck.txt
      evenhand check triad decks/ --rules ff8,max-level=5 --ban banned.txt
      evenhand check rugby --cards my-cards.csv
    """
    from simulator.render.screens import terminal

    result = simulator.check(game, decks, **given)
    show(result, form, table, terminal.legality)
    if not result["decks"]["legal"].all():
        raise click.exceptions.Exit(IllegalDeckError.exit_code)
