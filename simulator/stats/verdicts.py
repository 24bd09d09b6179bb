"""How far each card is from the median of its tier, and what may be said about that."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence, Set
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers
from simulator.stats.company import Fit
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
    pairs: Integers,
    tiers: Sequence[Hashable | None],
    looks: int = 1,
    fit: Fit | None = None,
    unused: Set[int] = frozenset(),
) -> dict[int, Judgement]:
    """Judge each card that has a tier and was played, in a tier of at least `MIN_TIER` such.

    Unused cards are no part of that number, or of the median.
    Without a fit, a card is judged by its plain score, and so credited with its company.
    """
    members = defaultdict(list)
    for card, tier in enumerate(tiers):
        if tier is not None and pairs[card].any():
            members[tier].append(card)
    groups = [cards for cards in members.values() if len(set(cards) - unused) >= MIN_TIER]
    critical = critical_value(max(sum(map(len, groups)), 1) * looks)

    judgements = {}
    for cards in groups:
        if fit is None:
            mean, centre, error = score_pairs(pairs[cards], SIDE_SCORE, critical)
        else:
            mean, centre, error = fit.scores(cards, critical)
        peers = [place for place, card in enumerate(cards) if card not in unused]
        delta, middle = mean - np.median(mean[peers]), centre - np.median(centre[peers])
        margin = critical * np.hypot(error, error_of_median(centre[peers], error[peers]))
        gaps = np.array(
            [delta, np.minimum(delta, middle - margin), np.maximum(delta, middle + margin)]
        )
        if fit is not None:
            gaps = np.clip(gaps * fit.copies[cards], -1, 1)
        for card, figures in zip(cards, gaps.T, strict=True):
            judgements[card] = Judgement(*map(float, figures))
    return judgements


def error_of_median(scores: Floats, errors: Floats) -> float:
    """By resampling, from a fixed seed so that the same tallies give the same table."""
    noise = np.random.RandomState(0).standard_normal((_RESAMPLES, len(scores)))
    return float(np.median(scores + errors * noise, axis=1).std())
