"""The options that all commands that play games share, from a call to its result."""

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from simulator.api.gates import Gate
from simulator.api.loading import Cards, listed
from simulator.api.planning import plan_job
from simulator.api.results import Call, frames
from simulator.errors import InputError
from simulator.games import find_game
from simulator.inputs.files import as_path
from simulator.inputs.numbers import parse_points
from simulator.inputs.rules import Rules
from simulator.result import Result
from simulator.runs.executor import Processes, count_workers
from simulator.runs.folder import check_target, save_run
from simulator.runs.job import MAX_GAMES, Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.studies.catalogue import find_study
from simulator.studies.outcome import standings_of

_NOT_INPUTS = ("game", "seed", "players", "workers", "out", "force", "progress", "scheduler")


class Request:
    """`given` has a function's arguments, by name. One that it lacks counts as not given."""

    def __init__(self, command: str, given: Mapping[str, Any]) -> None:
        self.command, self._given = command, dict(given)
        self._call = Call(**{key: value for key, value in given.items() if key not in _NOT_INPUTS})
        self.game = find_game(given["game"])
        self.loaded = self.load()
        self.gate = Gate.read(self["fail_on"], self["allow"], self.loaded.whole)

    def __getitem__(self, name: str) -> Any:
        return self._given.get(name)

    def load(self, **changed: Any) -> Cards:
        given = self._given | changed
        return Cards.load(
            self.game, given["cards"], given["columns"], given["where"], given["patch"]
        )

    def rule_sets(self) -> list[Rules]:
        return self.loaded.rule_sets(self["rules"], self["ban"])

    def one_rule_set(self) -> Rules:
        if len(listed(self["rules"])) > 1:
            raise InputError(f"{self.command} takes one --rules.")
        return self.rule_sets()[0]

    def job(self, rule_sets: Sequence[Rules], loaded: Cards | None = None, **changed: Any) -> Job:
        given = self._given | changed
        job = plan_job(
            loaded or self.loaded,
            rule_sets,
            decks=given.get("decks", ()),
            known_decks=given["known_decks"],
            allow_illegal=given["allow_illegal"],
            players=given["players"],
            games=given["games"],
            seed=0 if given["seed"] is None and self.gate.verdicts else given["seed"],
        )
        is_open_ended = given["games"] is None and self["precision"] is not None
        return replace(job, deals=self._enough_deals()) if is_open_ended else job

    def _enough_deals(self) -> int:
        """No pair's score, or difference of scores, varies so much as to need more."""
        return min(MAX_GAMES // 2, 1000 + round((200 / (self._points("precision") or 1)) ** 2))

    def _points(self, name: str) -> float | None:
        points = None if self[name] is None else parse_points(self[name], f"--{name}")
        if name == "precision" and points == 0:
            raise InputError("--precision must be above 0.")
        return points

    def plan(self, job: Job, **parts: Any) -> Plan:
        plan = Plan(
            self.command,
            job,
            self._points("tolerance"),
            self["tier"],
            self._points("precision"),
            **parts,
        )
        standings_of(plan)  # Refuses an unknown --tier.
        return plan

    def carry_out(self, plan: Plan) -> Result:
        study, job = find_study(plan.command), plan.job
        columns, workers = study.columns(job.game), count_workers(self["workers"])
        folder = None if self["out"] is None else as_path(self["out"])
        if folder is not None:
            check_target(folder, self["force"], [f"{name}.csv" for name in columns])
        with closing(Runner(Processes(workers), self["progress"])) as runner:
            outcome = study.run(plan, runner)

        tiers = dict.fromkeys(each.column for each in standings_of(plan) if each.column)
        tables = frames(columns, outcome.rows)
        result = self._call.result(
            job.game,
            tables,
            command=plan.command,
            seed=job.seed,
            players=list(job.players),
            decks=[deck and deck.name for deck in job.decks],
            shared_deck=job.game.shared_deck,
            workers=workers,
            pool=self.loaded.name,
            tier=" or ".join(tiers) or None,
            out=folder and str(folder),
            notes=list(dict.fromkeys(outcome.notes)),
            failed=self.gate.failures(tables, plan),
            **outcome.facts,
        )
        result = with_findings(result)
        if folder is not None:
            played = replace(job, deals=outcome.facts["games"] // 2)
            draw = partial(_draw, result, outcome.files)
            save_run(folder, result.run | {"plan": plan.to_json()}, played, outcome.tallies, draw)
        return result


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
