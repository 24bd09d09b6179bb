"""`evenhand train`."""

from typing import Any

import click

from simulator.api.options import EFFORT, RULES, TrainOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.searches:training"


@click.command(short_help="Teach the learned player your cards and rules.")
@click.argument("game")
@options.single("--effort", metavar="LEVEL", help=EFFORT)
@options.single(
    "--start",
    metavar="NETWORK",
    help="Begin from learned (the bundled network, and the default), nothing, or an earlier --out.",
)
@click.option(
    "--vary", is_flag=True, help="Edit the cards at random in half of the games, to suit new ones."
)
@options.shared(
    TrainOptions,
    rules=f"{RULES} Repeat to learn several: the first gets half of the games.",
    out="Save the network, its tables and its plot here. Required.",
)
@options.output
def train(**given: Any) -> None:
    """Train a network by self-play, and measure it on fresh deals.

    Other commands then take --player learned:DIR, or --player search:200,guide=DIR.

    \b
    Examples:
      evenhand train lanes --cards my-set.csv --out my-player
      evenhand train triad --rules ff8,same,plus --start nothing --effort quick --out new
    """
    playing.run("train", **given)
