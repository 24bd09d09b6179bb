"""`evenhand new-game`."""

import click

import simulator
from simulator.cli import options
from simulator.cli.output import show
from simulator.render.text import printable
from simulator.result import Result
from simulator.shell import for_shell


@click.command("new-game", short_help="Write a small working game to edit.")
@click.argument("name")
@click.argument("folder", metavar="DIR")
@options.output
def new_game(name: str, folder: str, form: str, table: str | None) -> None:
    """Write a small card game, DIR/NAME.py, and its cards. Overwrites nothing.

    \b
    Example:
      evenhand new-game duel my-game
      evenhand verify my-game/duel.py
    """

    show(simulator.new_game(name, folder), form, table, _next_steps)


def _next_steps(result: Result) -> str:
    game = for_shell(result.run["file"])
    lines = [
        *(f"Wrote {path}" for path in result["files"]["path"]),
        "",
        "Edit them, then check the game and study it:",
        f"  evenhand verify {game}",
        f"  evenhand report {game} --effort quick",
    ]
    return "".join(printable(line) + "\n" for line in lines)
