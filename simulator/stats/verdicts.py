"""How far each card is from the median of its tier, and what may be said about that."""

import math
from collections.abc import Sequence, Set
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers
from simulator.stats.company import Fit
from simulator.stats.intervals import SIDE_SCORE, Floats, critical_value, score_pairs
from simulator.stats.tiers import Comparison

FLAGS = ("strong", "weak")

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
    comparisons: Sequence[Comparison],
    looks: int = 1,
    fit: Fit | None = None,
    unused: Set[int] = frozenset(),
) -> dict[int, Judgement]:
    """Unused cards are no part of a median.

    Without a fit, a card is judged by its plain score, and so credited with its company.
    """
    critical = critical_value(max(sum(len(each.cards) for each in comparisons), 1) * looks)
    judgements: dict[int, Judgement] = {}
    for judged, cards in comparisons:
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
        by_card = dict(zip(cards, gaps.T, strict=True))
        judgements |= {card: Judgement(*map(float, by_card[card])) for card in judged}
    return judgements


def error_of_median(scores: Floats, errors: Floats) -> float:
    """By resampling, from a fixed seed so that the same tallies give the same table."""
    noise = np.random.RandomState(0).standard_normal((_RESAMPLES, len(scores)))
    return float(np.median(scores + errors * noise, axis=1).std())
