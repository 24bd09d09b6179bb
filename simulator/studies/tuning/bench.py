"""Where edits are tried: the players that judge them, a budget, and fresh deals."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Row
from simulator.runs.job import Job
from simulator.runs.networks import strong_player
from simulator.runs.plan import Plan
from simulator.runs.players import is_simple
from simulator.runs.runner import Runner
from simulator.runs.shards import Tallies, Work
from simulator.runs.trials import Trial
from simulator.stats.intervals import Floats
from simulator.stats.tables import Batch
from simulator.studies.answers import Players, label_of, standings_of, trial_of
from simulator.studies.budget import BLOCK, deal_cost, deals_for
from simulator.studies.tuning.draft import Draft
from simulator.studies.tuning.edits import Editor

SECONDS = 18  # Of one core, for one measurement by all of the judges.
_ENOUGH = 2000  # Deals for each card of the pool.
_FIRST_BLOCK = 16  # Those before it are left to the study that the search is a part of.


def judges_of(job: Job) -> list[Players]:
    """The job's players and then, unless they were chosen for strength, stronger ones."""
    is_weak = all(is_simple(spec, job.game) for spec in job.players)
    return [job.players, *[(strong_player(job.game),) * 2] * is_weak]


class Reading:
    """One player's verdicts on one version of the set. A card without one has NaN."""

    def __init__(self, batch: Batch) -> None:
        self.batch, self.tally = batch, batch.tally
        self.tolerances: Floats = np.array([each.tolerance for each in batch.standings])

    @cached_property
    def rows(self) -> list[Row]:
        return self.batch.rows()["cards"]

    def _column(self, name: str) -> Floats:
        return np.array([row[name] if row.get("verdict") else np.nan for row in self.rows])

    @cached_property
    def gaps(self) -> Floats:
        return self._column("tier_delta")

    def gap(self, card: int) -> Estimate:
        return Estimate(*(self.rows[card][f"tier_delta{end}"] for end in ("", "_low", "_high")))

    @property
    def reaches(self) -> Floats:
        low, high = self._column("tier_delta_low"), self._column("tier_delta_high")
        reaches: Floats = np.maximum(high - self.gaps, self.gaps - low)
        return reaches

    @property
    def excess(self) -> float:
        """How far the cards lie beyond their tolerances, in all."""
        return float(np.nansum(np.maximum(np.abs(self.gaps) - self.tolerances, 0)))


Readings = Sequence[Reading]  # Of one version of the set, by each judge.


def is_gain(faults: Callable[[Reading], float], before: Readings, after: Readings) -> bool:
    """Better for the strongest judge, and worse for none."""
    gains = [faults(old) - faults(new) for old, new in zip(before, after, strict=True)]
    return gains[-1] > 0 and min(gains) >= 0


class Bench:
    """`deals` has each judge's for one measurement, the strongest judge last."""

    def __init__(self, plan: Plan, runner: Runner, deals: dict[Players, int]) -> None:
        self.plan, self.runner, self.deals = plan, runner, deals
        self.game, self.rules = plan.job.game, plan.job.rule_sets[0]
        self.standings, self.judges = standings_of(plan), list(deals)
        self._blocks = _FIRST_BLOCK

    @classmethod
    def of(cls, plan: Plan, runner: Runner, is_sized: bool) -> "Bench":
        """With -n, a stronger judge gets as many games, unless those would take far longer."""
        job, judges = plan.job, judges_of(plan.job)
        costs = [deal_cost(job.game, job.rule_sets[0], players) for players in judges]
        own = job.deals if is_sized else deals_for(SECONDS, sum(costs), _ENOUGH * len(job.pool))
        most = deals_for(max(SECONDS, own * costs[0]), costs[-1], own)
        return cls(plan, runner, dict(zip(judges, (own, most), strict=False)))

    def draft(self, locked: Iterable[str] = (), most: int | None = None) -> Draft:
        """With no edit yet. The tier column is locked too, and so is any card out of focus."""
        job, focus = self.plan.job, self.plan.settings.get("focus")
        others = {card.name for card in job.pool}.difference(focus) if focus else ()
        tiers = (each.column for each in self.standings if each.column)
        return Draft(job, Editor(self.game, job.pool, {*locked, *others, *tiers}), most)

    def cost(self, players: Players) -> float:
        return deal_cost(self.game, self.rules, players)

    @property
    def seconds(self) -> float:
        """Of one measurement."""
        return sum(deals * self.cost(players) for players, deals in self.deals.items())

    def trial(self, job: Job, players: Players) -> Trial:
        trial = trial_of(self.plan, replace(job, players=players), self.rules)
        return replace(trial, tracked=() if self.game.shared_deck else None)

    def play(
        self, trials: Sequence[Trial], deals: float, paired: bool = False, rate: float = 1
    ) -> Tallies:
        """So many fresh deals. `rate` is the part of all deals that the trials' focus lets in."""
        self._blocks += 1
        work = Work.of_trials(self.game, self.plan.job.seed, trials, paired)
        start, count = self._blocks * BLOCK, max(round(deals / rate), 1)
        cost = rate * len(trials) * self.cost(trials[0].players)
        return self.runner.play(work, range(start, start + count), cost)

    def reading(self, job: Job, players: Players, tally: Tally) -> Reading:
        conditions = job.conditions(self.rules)
        return Reading(Batch(self.game, conditions, label_of(players), self.standings, tally))
