"""`evenhand meta`."""

from typing import Any

import click

from simulator.api.options import EFFORT, PLAYER, RULES, MetaOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.metagame:metagame"


@click.command(short_help="Find the decks that players would settle on, and what to ban.")
@click.argument("game")
@options.single("--effort", metavar="LEVEL", help=EFFORT)
@options.repeated(
    "--deck",
    "decks",
    metavar="DECK",
    help="A deck, or a folder of decks, to start from. Repeatable.",
)
@options.single("--suggest-bans", type=int, metavar="N", help="Try bans, and propose at most N.")
@options.shared(
    MetaOptions,
    games=options.size("Games for the baseline and for each variant", "by --effort"),
    rules=RULES,
    players=PLAYER,
    precision="Measure the exploitability and the first seat to within so many points.",
    out="Save the run, its tables, its plots and each archetype's list here.",
)
@options.output
def meta(**given: Any) -> None:
    """Find the decks that good builders would settle on, and how healthy that field is.

    Each --vs- option is one variant, in which decks adapt to the change. Other commands play on the
    saved decks with --field.

    \b
    Examples:
      evenhand meta lanes --effort quick --out field
      evenhand meta lanes --vs-patch "Brass Colossus:attack=6" --suggest-bans 2
      evenhand meta triad --rules ff8,max-total-level=20
    """
    playing.run("meta", **given)
