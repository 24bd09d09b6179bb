"""How far each card is from the median of its tier, and what may be said about that."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers
from simulator.stats.intervals import SIDE_SCORE, Floats, critical_value, score_pairs

MIN_TIER = 5

_RESAMPLES = 500
_MOST_GAMES = 10**12


class Judgement(NamedTuple):
    """The interval is corrected for the number of cards: all hold together with 95% confidence."""

    delta: float
    low: float
    high: float

    def verdict(self, tolerance: float) -> str:
        if self.low > tolerance:
            return "strong"
        if self.high < -tolerance:
            return "weak"
        return "fair" if -tolerance <= self.low and self.high <= tolerance else "unclear"

    def games_needed(self, tolerance: float, games: int) -> int:
        """Roughly how long a run would settle an unclear verdict, if the difference holds."""
        gap = max(abs(abs(self.delta) - tolerance), 1e-9)
        reach = max(self.high - self.delta, self.delta - self.low)
        needed = min(games * max(reach / gap, 1) ** 2, _MOST_GAMES)
        step: int = 10 ** max(int(math.log10(needed)) - 1, 0)
        return math.ceil(needed / step) * step


def judge_cards(
    pairs: Integers, tiers: Sequence[Hashable | None], looks: int = 1
) -> dict[int, Judgement]:
    """Judge each card that has a tier and was played, in a tier of at least `MIN_TIER` such."""
    members = defaultdict(list)
    for card, tier in enumerate(tiers):
        if tier is not None and pairs[card].any():
            members[tier].append(card)
    groups = [cards for cards in members.values() if len(cards) >= MIN_TIER]
    critical = critical_value(max(sum(map(len, groups)), 1) * looks)

    judgements = {}
    for cards in groups:
        mean, centre, error = score_pairs(pairs[cards], SIDE_SCORE, critical)
        delta, middle = mean - np.median(mean), centre - np.median(centre)
        margin = critical * np.hypot(error, error_of_median(centre, error))
        low, high = np.minimum(delta, middle - margin), np.maximum(delta, middle + margin)
        for card, *figures in zip(cards, delta, low, high, strict=True):
            judgements[card] = Judgement(*map(float, figures))
    return judgements


def error_of_median(scores: Floats, errors: Floats) -> float:
    """By resampling, from a fixed seed so that the same tallies give the same table."""
    noise = np.random.RandomState(0).standard_normal((_RESAMPLES, len(scores)))
    return float(np.median(scores + errors * noise, axis=1).std())
