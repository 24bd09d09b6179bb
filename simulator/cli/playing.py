"""What the commands that play games share: a check before, and the printing after."""

import sys
from collections.abc import Callable
from typing import Any

import click

from simulator.cli.failures import tell
from simulator.cli.output import require_table, show
from simulator.result import Result

FOUND_UNBALANCED = 4


def run(command: str, game: str, form: str, table: str | None, **given: Any) -> None:
    """Call the function of the command's name. A bad --table is refused before any game."""
    from simulator import api

    if table is not None:
        require_table(table, api.table_names(command, game))
    finish(getattr(api, command)(game, progress=sys.stderr.isatty(), **given), form, table)


def finish(result: Result, form: str, table: str | None) -> None:
    """Print the result in full, and only then fail for the cards that --fail-on found."""
    show(result, form, table, _view)
    failed = result.run["failed"]
    for row in failed:
        tell(f"--fail-on: {row['card']} is {row['verdict']} under {row['rules']}.")
    if failed:
        tell("Change these cards, or exempt one with --allow CARD.")
        raise click.exceptions.Exit(FOUND_UNBALANCED)


def _view(result: Result) -> str:
    from simulator.render import searches, studies
    from simulator.render.summary import summary

    views: dict[str, Callable[[Result], str]] = {
        "simulate": summary,
        "compare": studies.comparison,
        "matchups": studies.tournament,
        "report": studies.report_summary,
        "tune": searches.tuning,
        "build": searches.built_deck,
    }
    return views[result.run["command"]](result)
