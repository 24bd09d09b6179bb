"""`evenhand play`."""

from typing import Any

import click

import simulator
from simulator.api.options import ScriptOptions
from simulator.cli import options
from simulator.cli.output import show


@click.command(short_help="Play a game yourself, or narrate written-out moves.")
@click.argument("game")
@click.argument("scripts", metavar="[SCRIPT...]", nargs=-1)
@options.script_rules
@options.repeated(
    "--player",
    "players",
    metavar="SPEC",
    help="human, and the player to meet (default: learned). The one named first goes first.",
)
@options.repeated("--deck", "decks", metavar="DECK", help="Once: yours. Twice: then the other's.")
@options.single("--seed", type=int, metavar="N", help="The same seed deals the same game.")
@options.single("--save", metavar="FILE", help="For your game's script. Default: GAME-game-N.toml.")
@options.shared(ScriptOptions)
@options.output
def play(game: str, scripts: tuple[str, ...], form: str, table: str | None, **given: Any) -> None:
    """Play a game at the terminal, or play written-out moves and narrate what happens.

    A SCRIPT is a TOML or JSON file of one game, or a JSON Lines file of one game per line.

    \b
    Examples:
      evenhand play lanes --player human --player learned
      evenhand play triad opening.toml

    \b
    where opening.toml holds:
      rules = "ff8,same"
      first = ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"]
      second = ["Gayla", "Gesper", "Blood Soul", "Grat", "Buel"]
      moves = ["Geezard 1", "Gayla 5"]
    """
    from simulator.render.screens import terminal

    view = terminal.ending if given["players"] else terminal.story
    show(simulator.play(game, scripts, **given), form, table, view)
