"""`evenhand tune`."""

from typing import Any

import click

from simulator.api.options import PLAYER, RULES, TierOptions
from simulator.cli import options, playing

VIEW = "simulator.render.searches:tuning"


@click.command(short_help="Propose small card edits that balance a set.")
@click.argument("game")
@options.repeated("--lock", metavar="COLUMN|CARD", help="Never edit this. Repeatable.")
@options.single(
    "--max-edits",
    type=int,
    metavar="N",
    help="The most steps to edit in all. A step is one point, or five in Chaotic.",
)
@options.shared(
    TierOptions,
    games=options.size("Games in each measurement", "about 20 seconds of one core"),
    rules=RULES,
    players=PLAYER,
    out="Save the run, its tables and the tuned sheet, cards.csv, here.",
)
@options.output
def tune(**given: Any) -> None:
    """Propose few and small edits that bring cards inside the tolerance.

    The edits are then measured on fresh deals, with a second player too. Your own card sheet is
    never changed.

    \b
    Examples:
      evenhand tune triad --where "level = 1" --out tuned
      evenhand tune lanes --cards my-cards.csv --lock effect --max-edits 10
    """
    playing.run("tune", **given)
