"""`evenhand simulate`."""

from typing import Any

import click

from simulator.api.options import BatchOptions
from simulator.cli import options, playing

VIEW = "simulator.render.screens.summary:summary"


@click.command(short_help="Play many games, and measure the first player and each card.")
@click.argument("game")
@options.shared(
    BatchOptions, games=options.size("Games per rule set", "the game's, fewer with search")
)
@options.output
def simulate(**given: Any) -> None:
    """Play many games, and measure the first player's advantage and each card's strength.

    Every deal is played twice, once with each side first. `evenhand games GAME` lists the rule
    sets, decks and players to choose from.

    \b
    Examples:
      evenhand simulate triad
      evenhand simulate triad --rules ff8 --rules ff8,same,plus --out runs/same
      evenhand simulate triad --player search:200 --player scripted -n 2k
    """
    playing.run("simulate", **given)
