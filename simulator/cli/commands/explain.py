"""`evenhand explain`."""

from typing import Any

import click

from simulator.api.options import PLAYER, RULES, ExplainOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.portraits:explanation"


@click.command(short_help="Say how strong one card is, and why.")
@click.argument("game")
@click.argument("card")
@options.shared(
    ExplainOptions,
    games=options.size("Games with the card, for the strongest player", "by --effort"),
    rules=RULES,
    players=PLAYER,
    precision="Refused here: give -n or --effort.",
)
@options.output
def explain(**given: Any) -> None:
    """Study one card: its gap at each level of play, its effect's worth, its partners and enemies,
    the decks that play it, and a game that it decided.

    \b
    Examples:
      evenhand explain triad Jelleye
      evenhand explain lanes "Cinder Queen" --effort quick
    """
    playing.run("explain", **given)
