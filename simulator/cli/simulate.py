"""`evenhand simulate`."""

import sys
from typing import Any

import click

from simulator.cli import options
from simulator.cli.output import require_table, show


@click.command(short_help="Play many games, and measure the first player and each card.")
@click.argument("game")
@options.single(
    "-n",
    "--games",
    metavar="N",
    help="Games per rule set, as in 5000, 250k or 1e6. Default: the game's, fewer with search.",
)
@options.rule_sets
@click.option(
    "--player",
    "players",
    multiple=True,
    metavar="SPEC",
    help="Who plays, as in random, scripted (the default) or search:200. Once: both sides. "
    "Twice: sides A and B.",
)
@click.option(
    "--deck",
    "decks",
    multiple=True,
    metavar="DECK",
    help="A bundled name or a file. Once: side A's. Twice: A's and B's. A side without one gets "
    "a random legal deck each deal. Where both sides share a deck: once, in place of the card "
    "sheet's copies.",
)
@click.option("--known-decks", is_flag=True, help="Players know the opposing deck's list.")
@click.option("--allow-illegal", is_flag=True, help="Play a deck that breaks the deck rules.")
@options.ban
@options.pool
@options.single(
    "--tolerance",
    metavar="POINTS",
    help="A card within this many percentage points of its tier is fair. Default: the game's.",
)
@options.single("--tier", metavar="COLUMN", help="The column that makes cards peers.")
@options.single(
    "--seed", type=int, metavar="N", help="The same seed plays the same games. Default: random."
)
@options.single(
    "-j", "--workers", type=int, metavar="N", help="Processes to use. Default: one per core."
)
@options.single("--out", metavar="DIR", help="Save the run, its tables and its plots here.")
@click.option("--force", is_flag=True, help="Let --out overwrite an earlier run.")
@options.output
def simulate(game: str, form: str, table: str | None, **given: Any) -> None:
    """Play many games, and measure the first player's advantage and each card's strength.

    Every deal is played twice, once with each side first. `evenhand games GAME` lists the rule
    sets, decks and players to choose from.

    \b
    Examples:
      evenhand simulate triad
      evenhand simulate triad --rules ff8 --rules ff8,same,plus --out runs/same
      evenhand simulate triad --player search:200 --player scripted -n 2k
    """
    from simulator import api
    from simulator.render.summary import summary

    if table is not None:
        require_table(table, api.table_names("simulate", game))
    show(api.simulate(game, progress=sys.stderr.isatty(), **given), form, table, summary)
