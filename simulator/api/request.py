"""The options that all commands that play games share, from a call to its result."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from simulator.api.execute import Means, carry_out
from simulator.api.gates import Gate
from simulator.api.loading import Cards, listed
from simulator.api.planning import plan_job
from simulator.api.results import Call
from simulator.errors import InputError
from simulator.games import find_game
from simulator.inputs.files import as_path
from simulator.inputs.numbers import parse_points
from simulator.inputs.specs.rules import Rules
from simulator.result import Result
from simulator.runs.job import MAX_GAMES, Job
from simulator.runs.plan import Plan
from simulator.studies.answers import standings_of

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

    @property
    def is_sized(self) -> bool:
        """Whether -n sets the size of a study. With --precision it is only a cap."""
        return self["games"] is not None and self["precision"] is None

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
        folder = None if self["out"] is None else as_path(self["out"])
        means = Means(folder, self["workers"], self["scheduler"], self["progress"])
        facts = self._call.result(self.game, {}, pool=self.loaded.name).run
        return carry_out(plan, facts, self.gate, means, self["force"])
