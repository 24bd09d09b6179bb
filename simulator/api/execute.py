"""Carrying a plan out: playing it, saving it, and finishing it after an interruption."""

import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from simulator.api.gates import Gate
from simulator.api.loading import Texts, listed
from simulator.api.results import frames
from simulator.errors import InputError, Interrupted, RunError
from simulator.games import find_game
from simulator.inputs.files import Source, as_path
from simulator.inputs.problems import notice
from simulator.result import Result
from simulator.runs.checkpoint import Checkpoint
from simulator.runs.executor import Executor, Processes, count_workers
from simulator.runs.folder import (
    UNFINISHED,
    check_target,
    is_unfinished,
    load_job,
    read_record,
    reading,
    resuming,
    save_run,
)
from simulator.runs.plan import Plan
from simulator.runs.players import is_python, players_again
from simulator.runs.runner import Runner
from simulator.runs.saved import SavedRun
from simulator.studies.answers import Answers, standings_of
from simulator.studies.catalogue import find_study
from simulator.version import __version__


@dataclass(frozen=True)
class Means:
    """How a plan is carried out, which changes none of its results."""

    folder: Path | None
    workers: int | None
    scheduler: str | None
    progress: bool

    def check(self, plan: Plan) -> None:
        """Refuse before the first game, and before an earlier run makes way."""
        count_workers(self.workers)
        if self.scheduler is None:
            return
        if not self.scheduler.strip():
            raise InputError("--scheduler is empty. Give an address, as in tcp://host:8786.")
        if any(map(is_python, [*plan.job.players, *_skills(plan)])):
            raise InputError(
                "A player written in Python runs on this machine only. Drop --scheduler."
            )

    def executor(self) -> Executor:
        if self.scheduler is None:
            return Processes(count_workers(self.workers))
        from simulator.runs.cluster import Cluster

        return Cluster(self.scheduler)


def carry_out(
    plan: Plan, facts: Mapping[str, Any], gate: Gate, means: Means, force: bool
) -> Result:
    """`facts` are those of `Result.run` that the plan does not hold."""
    means.check(plan)
    if means.folder is None:
        return _finish(plan, facts, gate, means, None)
    names = table_names(plan.command, plan.job.game.name)
    check_target(means.folder, force, [f"{name}.csv" for name in names])
    record = {
        "version": __version__,
        "facts": facts,
        "gate": [sorted(gate.verdicts), sorted(gate.allowed)],
        "job": plan.job.to_json(),
        "plan": plan.to_json(),
    }
    with Checkpoint.begin(means.folder, record) as checkpoint:
        return _finish(plan, facts, gate, means, checkpoint)


def resume(
    run_dir: Source,
    *,
    players: Texts = (),
    workers: int | None = None,
    scheduler: str | None = None,
    progress: bool = False,
) -> Result:
    """Finish an interrupted run. Its tables are those that it would have had unbroken.

    `players` must name the run's Python players again: a run folder alone never runs code.
    """
    folder = as_path(run_dir)
    if not is_unfinished(folder):
        saved = SavedRun.open(folder)
        notice(f"{folder} is finished already.")
        result = saved.result(table_names(saved.command, saved.game))
        return Result({"failed": [], **result.run}, result.tables)
    with Checkpoint.reopen(folder) as checkpoint:
        record, job = read_record(folder / UNFINISHED), load_job(folder / UNFINISHED)
        with reading(folder / UNFINISHED):
            plan, facts = Plan.from_json(record["plan"], job), dict(record["facts"])
            gate = Gate(*map(frozenset, record["gate"]))
            find_study(plan.command)
        means = Means(folder, workers, scheduler, progress)
        means.check(plan)
        return _finish(_with_players(plan, listed(players)), facts, gate, means, checkpoint)


def _skills(plan: Plan) -> list[str]:
    return list(map(str, plan.settings.get("skills", ())))


def _with_players(plan: Plan, given: list[str]) -> Plan:
    skills = _skills(plan)
    specs = players_again([*plan.job.players, *skills], given)
    players = specs[:2]
    return replace(
        plan,
        job=replace(plan.job, players=players),
        variants={label: replace(job, players=players) for label, job in plan.variants.items()},
        settings={**plan.settings, **({"skills": list(specs[2:])} if skills else {})},
    )


def _finish(
    plan: Plan, facts: Mapping[str, Any], gate: Gate, means: Means, checkpoint: Checkpoint | None
) -> Result:
    study, job, started = find_study(plan.command), plan.job, time.perf_counter()
    answers = Answers()
    with closing(Runner(means.executor(), means.progress, checkpoint)) as runner:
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
        "failed": [] if runner.stopped else gate.failures(tables, plan),
        **answers.facts,
    }
    if runner.stopped:
        raise Interrupted(Result(run | {"out": None}, tables), run["out"])
    result = with_findings(Result(run, tables))
    if means.folder and checkpoint:
        played = replace(job, deals=answers.facts["games"] // 2)
        draw = partial(_draw, result, answers.files)
        try:
            save_run(means.folder, run | {"plan": plan.to_json()}, played, answers.tallies, draw)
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
        "shared_deck": job.game.shared_deck,
        "workers": count_workers(means.workers),
        "tier": " or ".join(tiers) or None,
        "out": means.folder and str(means.folder),
    }


def with_findings(result: Result) -> Result:
    """A report's tables begin with what they show, in words."""
    if result.run["command"] != "report":
        return result
    from simulator.render.findings import findings

    return Result(result.run, {"findings": findings(result), **result.tables})


def _draw(result: Result, files: Mapping[str, str], folder: Path) -> None:
    from simulator.render.export import write_tables
    from simulator.render.plots import write_plots

    write_tables(result, folder)
    if result.run["command"] == "report":
        from simulator.render.report import write_report

        write_report(result, folder)
    else:
        write_plots(result, folder)
    for name, text in files.items():
        (folder / name).write_bytes(text.encode())


def table_names(command: str, game: str) -> list[str]:
    """The names of the tables that a command will give."""
    return ["findings"] * (command == "report") + list(find_study(command).columns(find_game(game)))
