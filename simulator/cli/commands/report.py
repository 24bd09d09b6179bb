"""`evenhand report`."""

import sys
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

import simulator
from simulator.api.options import ReportOptions
from simulator.cli import options, playing
from simulator.cli.failures import tell
from simulator.cli.output import require_table

VIEW = "simulator.render.screens.studies:report_summary"


@click.command(short_help="Study a game's balance, and write it up as HTML and Markdown.")
@click.argument("target", metavar="GAME|STUDY.toml|RUN_DIR")
@options.shared(
    ReportOptions,
    games=options.size(
        "Games per rule set in the main batch, which the rest scales with", "by --effort"
    ),
    out="Save the run and its report here. Default: GAME-report, STUDY-report or RUN_DIR itself.",
)
@options.game_again
@options.output
@click.pass_context
def report(context: click.Context, /, target: str, **values: Any) -> None:
    """Study a game's balance, and write report.html and report.md.

    A study file holds a game and any of these options; the command line overrides it. `evenhand
    init` writes one to start from. A saved run of any command is drawn without playing.

    \b
    Examples:
      evenhand report triad --effort quick
      evenhand report my-game/study.toml --fail-on strong,weak
      evenhand report runs/first
    """
    from simulator.api.subjects import find_subject

    subject = find_subject(target, values["game"])
    given = {
        name: value
        for name, value in values.items()
        if context.get_parameter_source(name) is not ParameterSource.DEFAULT
    }
    form = given.pop("form", subject.options.get("format", values["form"]))
    table = given.pop("table", subject.options.get("table"))
    if table is not None:
        require_table(table, subject.table_names())
    with playing.telling_partial(form, table):
        usual: dict[str, Any] = {"out": subject.usual_out, "progress": sys.stderr.isatty()}
        result = simulator.report(target, **usual | given)
    if result.run["command"] != "report" or form != "table" or table is not None:
        tell(f"Report: {Path(result.run['out']) / 'report.html'}")  # A report's own view says so.
    playing.finish(result, form, table)
