"""The options that all commands that play games share, from a call to its result."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, cast

from simulator.api.execute import Means, carry_out
from simulator.api.gates import Gate
from simulator.api.options import BatchOptions, RuleOptions, SavingOptions, Texts, defaults_of
from simulator.api.planning import plan_job
from simulator.api.results import Call
from simulator.api.sources.loading import Cards, listed
from simulator.api.sources.opponents import against
from simulator.errors import InputError
from simulator.games.game import Game
from simulator.inputs.files import as_path
from simulator.inputs.numbers import parse_points
from simulator.inputs.specs.rules import Rules
from simulator.result import Result
from simulator.runs.job import MAX_GAMES, Job
from simulator.runs.networks import BUNDLED, strong_player
from simulator.runs.plan import Plan
from simulator.runs.players import read_player
from simulator.studies.answers import standings_of
from simulator.studies.budget import EFFORTS

_NOT_INPUTS = ("seed", "players", *defaults_of(SavingOptions))


class Request:
    """`own` are the command's other arguments. An option that it lacks counts as not given."""

    def __init__(self, command: str, game: str | Game, options: RuleOptions, /, **own: Any) -> None:
        inputs = {name: value for name, value in options.items() if name not in _NOT_INPUTS}
        self.command, self._call = command, Call(**own, **inputs)
        self.options = cast(BatchOptions, defaults_of(BatchOptions) | dict(options))
        if (opponent := self.options["opponent"]) is not None:
            cards, rules = against(game, opponent, self.options["cards"], self.options["rules"])
            self.options["cards"], self.options["rules"] = cards, rules
        self.loaded = Cards.load(game, self.options, self.options["rules"])
        self.game = self.loaded.game
        self.gate = Gate.read(self.options["fail_on"], self.options["allow"], self.loaded.whole)

    @property
    def is_sized(self) -> bool:
        """Whether -n sets the size of a study. With --precision it is only a cap."""
        return self.options["games"] is not None and self.options["precision"] is None

    @staticmethod
    def effort(given: str | None) -> str:
        if given not in (None, *EFFORTS):
            raise InputError(f'--effort is {", ".join(EFFORTS)}, not "{given}".')
        return given or "standard"

    def rule_sets(self) -> list[Rules]:
        return self.loaded.rule_sets(self.options["rules"], self.options["ban"])

    def one_rule_set(self) -> Rules:
        if len(listed(self.options["rules"])) > 1:
            raise InputError(f"{self.command} takes one --rules.")
        return self.rule_sets()[0]

    def job(self, rule_sets: Sequence[Rules], loaded: Cards | None = None) -> Job:
        options = self.options.copy()
        if options["seed"] is None and self.gate.verdicts:
            options["seed"] = 0
        job = plan_job(loaded or self.loaded, rule_sets, options)
        is_open_ended = options["games"] is None and options["precision"] is not None
        return replace(job, deals=self._enough_deals()) if is_open_ended else job

    @staticmethod
    def with_levels(job: Job, skills: Texts) -> tuple[Job, list[str]]:
        """The levels of play to judge cards at, and the job with the networks that they need."""
        guided = f"search:{job.game.guided_iterations},guide={BUNDLED}"
        strong = strong_player(job.game)
        given = listed(skills) or ["random", "scripted", strong, *[guided] * (strong == BUNDLED)]
        levels = list(dict.fromkeys(spec.strip() for spec in (*given, *job.players)))
        for spec in levels:
            read_player(spec, job.game)
        return job.with_networks(strong, *levels), levels

    def _enough_deals(self) -> int:
        """No pair's score, or difference of scores, varies so much as to need more."""
        return min(MAX_GAMES // 2, 1000 + round((200 / (self._points("precision") or 1)) ** 2))

    def _points(self, name: Literal["precision", "tolerance"]) -> float | None:
        given = self.options[name]
        points = None if given is None else parse_points(given, f"--{name}")
        if name == "precision" and points == 0:
            raise InputError("--precision must be above 0.")
        return points

    def plan(self, job: Job, **parts: Any) -> Plan:
        plan = Plan(
            self.command,
            job,
            self._points("tolerance"),
            self.options["tier"],
            self._points("precision"),
            **parts,
        )
        standings_of(plan)  # Refuses an unknown --tier.
        return plan

    def carry_out(self, plan: Plan) -> Result:
        out = self.options["out"]
        means = Means(None if out is None else as_path(out), self.options)
        facts = self._call.result(self.game, {}, pool=self.loaded.name).run
        return carry_out(plan, facts, self.gate, means, self.options["force"])
