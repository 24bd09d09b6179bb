"""`evenhand matchups`."""

from typing import Any

import click

from simulator.api.options import PLAYER, RULES, PlayOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.studies:tournament"


@click.command(short_help="Play decks against each other, and rate them.")
@click.argument("game")
@click.argument("decks", metavar="DECK...", nargs=-1, required=True)
@options.single("--focus", metavar="DECK", help="Play only this deck against the others.")
@options.shared(
    PlayOptions,
    games=options.size("Games per pairing", "a tenth of what simulate plays"),
    rules=RULES,
    players=PLAYER,
)
@options.output
def matchups(**given: Any) -> None:
    """Play every deck against every other, and rate them.

    A DECK is a bundled name, a file of one or more decks, or a folder of files.

    \b
    Examples:
      evenhand matchups lanes ember grove guild tide
      evenhand matchups chaotic decks/ --focus my-deck.txt
    """
    playing.run("matchups", **given)
