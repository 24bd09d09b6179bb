"""Carrying a plan out: playing it, and saving it."""

import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from simulator.api.gates import OPEN, Gate
from simulator.api.options import WorkerOptions
from simulator.api.results import frames
from simulator.api.unfinished import record_of
from simulator.errors import InputError, Interrupted, RunError
from simulator.games import find_game
from simulator.games.files import file_of
from simulator.inputs.problems import notice
from simulator.result import Result
from simulator.runs.executors.executor import Executor, Processes, count_workers
from simulator.runs.folder.checkpoint import Checkpoint
from simulator.runs.folder.record import resuming
from simulator.runs.folder.saving import TALLIES, check_target, save_run
from simulator.runs.plan import Plan
from simulator.runs.players import is_python
from simulator.runs.runner import Runner
from simulator.studies.answers import Answers, standings_of
from simulator.studies.catalogue import find_study


@dataclass(frozen=True)
class Means:
    """How a plan is carried out, which changes none of its results."""

    folder: Path | None
    options: WorkerOptions

    @property
    def workers(self) -> int:
        return count_workers(self.options["workers"])

    def check(self, plan: Plan) -> None:
        """Refuse before the first game, and before an earlier run makes way."""
        count_workers(self.options["workers"])
        if (scheduler := self.options["scheduler"]) is None:
            return
        if not scheduler.strip():
            raise InputError("--scheduler is empty. Give an address, as in tcp://host:8786.")
        if file_of(plan.job.game):
            raise InputError(
                "A game in a file runs on this machine only, as Dask's workers lack the file. Drop "
                "--scheduler, or install the game as a package on each of them."
            )
        if any(map(is_python, [*plan.job.players, *skills_of(plan)])):
            raise InputError(
                "A player written in Python runs on this machine only. Drop --scheduler."
            )

    def executor(self) -> Executor:
        if (scheduler := self.options["scheduler"]) is None:
            return Processes(self.workers)
        from simulator.runs.executors.cluster import Cluster

        return Cluster(scheduler)


def carry_out(
    plan: Plan, facts: Mapping[str, Any], gate: Gate, means: Means, force: bool
) -> Result:
    """`facts` are those of `Result.run` that the plan does not hold."""
    means.check(plan)
    if means.folder is None:
        return finish(plan, facts, gate, means, None)
    names = table_names(plan.command, plan.job.game.name)
    files = [*(f"{name}.{kind}" for name in names for kind in ("csv", "parquet")), TALLIES]
    files += (*find_study(plan.command).FILES, *drawings(plan.command, plan.command == "report"))
    check_target(means.folder, force, files)
    with Checkpoint.begin(means.folder, record_of(plan, facts, gate)) as checkpoint:
        return finish(plan, facts, gate, means, checkpoint)


def skills_of(plan: Plan) -> list[str]:
    return list(map(str, plan.settings.get("skills", ())))


def finish(
    plan: Plan, facts: Mapping[str, Any], gate: Gate, means: Means, checkpoint: Checkpoint | None
) -> Result:
    study, job, started = find_study(plan.command), plan.job, time.perf_counter()
    answers = Answers()
    with closing(Runner(means.executor(), means.options["progress"], checkpoint)) as runner:
        try:
            with runner.until_stopped():
                answers = study.run(plan, runner)
        finally:
            if checkpoint is not None:
                with suppress(RunError):  # The cause that stopped the run matters more.
                    checkpoint.flush()

    tables = frames(study.columns(job.game), answers.rows)
    run = {
        **facts,
        **_facts_of(plan, means),
        "seconds": round(facts["seconds"] + time.perf_counter() - started, 3),
        "notes": list(dict.fromkeys(answers.notes)),
        "partial": runner.stopped,
        **(OPEN if runner.stopped else gate).facts(tables, plan, answers.facts.get("judge")),
        **answers.facts,
    }
    if runner.stopped:
        raise Interrupted(Result(run | {"out": None}, tables), run["out"])
    result = with_findings(Result(run, tables))
    if means.folder and checkpoint:
        played = replace(job, deals=answers.facts["games"] // 2)
        draw = partial(_draw, result, answers.files)
        record = run | {"plan": plan.finished().to_json()}
        try:
            save_run(means.folder, record, played, answers.tallies, draw)
        except KeyboardInterrupt:
            notice(f"The games are played, but not yet saved. Run: {resuming(means.folder)}")
            raise
        checkpoint.remove()
    return result


def _facts_of(plan: Plan, means: Means) -> dict[str, Any]:
    job = plan.job
    tiers = dict.fromkeys(each.column for each in standings_of(plan) if each.column)
    return {
        "command": plan.command,
        "seed": job.seed,
        "players": list(job.players),
        "decks": [deck and deck.name for deck in job.decks],
        "field": len(job.field),
        "shared_deck": job.game.shared_deck,
        "workers": means.workers,
        "tier": " or ".join(tiers) or None,
        "out": means.folder and str(means.folder),
    }


def with_findings(result: Result) -> Result:
    """A report's tables begin with what they show, in words."""
    if result.run["command"] != "report":
        return result
    from simulator.render.sections import findings

    return Result(result.run, {"findings": findings(result), **result.tables})


def drawings(command: str, with_report: bool) -> list[str]:
    """The names of the files that may be drawn from a command's tables."""
    from simulator.render.sections import plots_of

    pages = ["report.html", "report.md", "tables.xlsx"] * with_report
    return [*(f"{plot.name}.png" for plot in plots_of(command)), *pages]


def _draw(result: Result, files: Mapping[str, str | bytes], folder: Path) -> None:
    from simulator.render.export import write_tables
    from simulator.render.sections import write_plots

    write_tables(result, folder)
    if result.run["command"] == "report":
        from simulator.render.report import write_report

        write_report(result, folder)
    else:
        write_plots(result, folder)
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)


def table_names(command: str, game: str) -> list[str]:
    """The names of the tables that a command will give."""
    return ["findings"] * (command == "report") + list(find_study(command).columns(find_game(game)))
