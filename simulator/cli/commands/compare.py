"""`evenhand compare`."""

from typing import Any

import click

from simulator.api.options import RULES, CompareOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.studies:comparison"


@click.command(short_help="Measure what a change to a card, a rule or the sheet does.")
@click.argument("game")
@options.shared(
    CompareOptions,
    games=options.size(
        "Games for the baseline and for each variant", "the game's, fewer with search"
    ),
    rules=RULES,
)
@options.output
def compare(**given: Any) -> None:
    """Play a baseline and its variants on the same deals, and measure the differences.

    Each --vs- option is one variant, and may be repeated. Join several changes into one variant
    with " && ". --fail-on judges the variants.

    \b
    Examples:
      evenhand compare triad --vs-rules same --vs-rules same,plus
      evenhand compare triad --vs-patch "Geezard:north=5 && Geezard:south=3"
      evenhand compare lanes --cards old.csv --vs-cards new.csv
    """
    playing.run("compare", **given)
