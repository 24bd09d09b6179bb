"""What every search for decks works with: an arena, a breeder, chance, and unused deals."""

from collections.abc import Sequence
from copy import copy, deepcopy
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState

from simulator.engine.fixtures import LEAD
from simulator.engine.tally import Integers
from simulator.runs.arena import Arena, Entrant, pairs_of
from simulator.runs.job import Job
from simulator.runs.runner import Runner
from simulator.stats.intervals import SIDE_SCORE, Floats
from simulator.studies.budget import BLOCK, deal_cost
from simulator.studies.decks.breeding import Breeder

_SEARCHES = 1 << 62  # The deals below this are left for what is reported, and `replay` can tell.


class Mix(NamedTuple):
    """Opponents, and how often each is met."""

    decks: Sequence[Entrant]
    shares: Floats

    @classmethod
    def even(cls, decks: Sequence[Entrant]) -> "Mix":
        return cls(decks, np.full(len(decks), 1 / len(decks)))

    def blended(self, other: "Mix", part: float) -> "Mix":
        shares = np.concatenate([(1 - part) * self.shares, part * other.shares])
        return Mix([*self.decks, *other.decks], shares)


def scores_of(results: Integers) -> Floats:
    """Side A's score in each fixture, and a half in one that was not played."""
    pairs = pairs_of(results)
    deals = pairs.sum(axis=(-2, -1))
    points = (pairs * SIDE_SCORE).sum(axis=(-2, -1))
    return np.where(deals, points / np.maximum(deals, 1), 0.5)


def leads_of(results: Integers) -> Floats:
    """Side A's mean lead at the end of a game."""
    leads: Floats = results[..., LEAD] / np.maximum(2 * results[..., :LEAD].sum(axis=-1), 1)
    return leads


class Workshop:
    def __init__(self, job: Job, runner: Runner, breeder: Breeder | None = None) -> None:
        self.runner = runner
        self.random = RandomState(divmod(job.seed, 1 << 32))
        self._unused, self._field = _SEARCHES, {share.deck for share in job.field}
        self._seat(job, breeder or Breeder(job))

    def _seat(self, job: Job, breeder: Breeder) -> None:
        self.job, self.breeder = replace(job, decks=(None, None), field=()), breeder
        self.cost = deal_cost(job.game, job.rule_sets[0], job.players)
        self.arena = Arena(self.job, self.runner, self.cost, self._field)

    def fork(self, job: Job, breeder: Breeder) -> "Workshop":
        """For other rules or players. Forks made together meet the same luck."""
        other = copy(self)
        other.random, other._unused = deepcopy(self.random), self._unused + BLOCK
        other._seat(job, breeder)
        return other

    def move_on(self) -> None:
        """Give the next forks other deals and luck than the earlier ones had."""
        self._unused += 2 * BLOCK
        self.random.seed(self.random.randint(1 << 31))

    def fresh(self, deals: int) -> int:
        """The first of so many deals that nothing has played."""
        self._unused += int(deals)
        return self._unused - int(deals)

    def allot(self, shares: Floats, deals: int) -> Integers:
        """How many of some deals go to each share. Chance rounds them, so none is favoured."""
        bounds = np.cumsum(shares) * (deals / shares.sum())
        ends = np.minimum(bounds + self.random.random_sample(), deals).astype(np.int64)
        ends[-1] = deals
        counts: Integers = np.diff(ends, prepend=0)
        return counts

    def meet(self, decks: Sequence[Entrant], foes: Mix, deals: int) -> Integers:
        """Each deck's results against a mix, all on the same fresh deals."""
        counts = self.allot(foes.shares, max(deals, 1))
        met = np.flatnonzero(counts)
        firsts = self.fresh(counts.sum()) + (np.cumsum(counts) - counts)[met]
        own = len(foes.decks) + np.arange(len(decks)).repeat(len(met))
        sides = np.column_stack([own, np.tile(met, len(decks))])
        each = np.tile(firsts, len(decks)), np.tile(counts[met], len(decks))
        results = self.arena.play([*foes.decks, *decks], sides, *each)
        summed: Integers = results.reshape(len(decks), len(met), -1).sum(axis=1)
        return summed

    def pair_off(self, decks: Sequence[Entrant], sides: Integers, deals: Integers) -> Integers:
        """Each pairing's results, on fresh deals of its own."""
        firsts = self.fresh(deals.sum()) + np.cumsum(deals) - deals
        return self.arena.play(decks, sides, firsts, deals)
