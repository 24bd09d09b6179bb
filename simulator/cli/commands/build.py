"""`evenhand build`."""

from typing import Any

import click

from simulator.api.options import RULES, DeckOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.searches:built_deck"


@click.command(short_help="Search for the strongest legal deck against a field.")
@click.argument("game")
@options.repeated(
    "--against",
    metavar="DECK",
    help="An opponent's deck, legal or not, or a folder of them. Repeatable. Default: random "
    "legal decks.",
)
@options.single("--collection", metavar="LIST", help="A list of the cards you own, to build from.")
@options.repeated("--include", metavar="CARD", help="A card the deck must have. Repeatable.")
@options.shared(
    DeckOptions,
    decks="A deck to start from. It is kept unless one beats it.",
    games=options.size("Games in the whole search", "up to about 200 seconds of one core"),
    rules=RULES,
    out="Save the run, its tables and the list, deck.txt, here.",
)
@options.output
def build(**given: Any) -> None:
    """Search for the strongest legal deck against a field, and measure it on fresh deals.

    The deck being built is side A's.

    \b
    Examples:
      evenhand build triad --against bosses --collection my-cards.txt
      evenhand build lanes --deck ember --against grove --against tide --out built
    """
    playing.run("build", **given)
