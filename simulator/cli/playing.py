"""What the commands that play games share: a check before, and the printing after."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

import click

import simulator
from simulator.cli.failures import if_writable, tell
from simulator.cli.output import require_table, show
from simulator.errors import Interrupted
from simulator.result import Result

FOUND_UNBALANCED = 4


def run(command: str, game: str, form: str, table: str | None, **given: Any) -> None:
    """Call the function of the command's name. A bad --table is refused before any game."""
    from simulator.api.execute import table_names

    if table is not None:
        require_table(table, table_names(command, game))
    with telling_partial(form, table):
        result = getattr(simulator, command)(game, progress=sys.stderr.isatty(), **given)
    finish(result, form, table)


@contextmanager
def telling_partial(form: str, table: str | None) -> Iterator[None]:
    """After Ctrl-C, print what there is, and how to get the rest."""
    try:
        yield
    except Interrupted as stop:
        from simulator.runs.folder.record import resuming

        result: Result = stop.result
        if any(frame.height for frame in result.values()):
            with if_writable(sys.stdout):
                show(result, form, table if table in result else None, _partial_view)
            tell("The results are partial: the run was stopped before its end.")
        else:
            tell("The run was stopped before it had any results.")
        if stop.folder:
            tell(f"To finish it, run: {resuming(stop.folder)}")
        raise


def _partial_view(result: Result) -> str:
    from simulator.render.screens import terminal

    if result.run["command"] in ("simulate", "compare"):
        return f"PARTIAL RESULTS\n{_view(result)}"
    filled = [name for name, table in result.items() if table.height]
    brief = {name: result[name] for name in filled if name in (filled[0], "matchups")}
    return f"PARTIAL RESULTS\n{terminal.tables(Result(result.run, brief))}"


def finish(result: Result, form: str, table: str | None) -> None:
    """Print the result in full, and only then fail for the cards that --fail-on found."""
    show(result, form, table, _view)
    failed = result.run["failed"]
    for row in failed:
        tell(f"--fail-on: {row['card']} is {row['verdict']} under {row['rules']}.")
    if failed:
        tell("Change these cards, or exempt one with --allow CARD.")
        raise click.exceptions.Exit(FOUND_UNBALANCED)
    if unproven := result.run.get("unproven"):
        tell(
            f"WARNING: --fail-on is no proof: {unproven:,} of {result.run['gated']:,} verdicts are "
            "unclear, so those cards may still be broken. Play more games, or add unclear to "
            "--fail-on."
        )


def _view(result: Result) -> str:
    """Each command's file names its `VIEW`, which is imported only when there is a result."""
    view = resolve_name(f"simulator.cli.commands.{result.run['command']}:VIEW")
    return str(resolve_name(view)(result))
