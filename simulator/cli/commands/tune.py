"""`evenhand tune`."""

from typing import Any

import click

from simulator.api.options import PLAYER, RULES, TierOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.tuning:tuning"


@click.command(short_help="Propose small card edits that balance a set.")
@click.argument("game")
@options.repeated(
    "--focus", metavar="SET|PATH", help="Edit only these cards, such as an expansion. Repeatable."
)
@options.repeated(
    "--lock", metavar="WHAT", help="Never edit this column, card, set or file. Repeatable."
)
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
    out="Save the run, its tables and the tuned cards here.",
)
@options.output
def tune(**given: Any) -> None:
    """Propose few and small edits that bring cards inside the tolerance.

    A card is edited only if a stronger player shares the verdict, and edits are kept only if fresh
    deals show a gain. With --field the goal is a level metagame. Your own files are never changed.

    \b
    Examples:
      evenhand tune triad --where "level = 1" --out tuned
      evenhand tune lanes --cards my-cards.csv --lock effect --max-edits 10
      evenhand tune lanes --cards core --cards new.xlsx --focus new.xlsx --field field
    """
    playing.run("tune", **given)
