"""How far each card is from the median of its tier, and what may be said about that."""

import math
from collections.abc import Callable, Mapping, Sequence, Set
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers
from simulator.stats.company import Fit
from simulator.stats.intervals import SIDE_SCORE, Floats, critical_value, score_pairs
from simulator.stats.tiers import Comparison

FLAGS = ("strong", "weak")
# Parts of the 5% risk of a wrong verdict, for a study that first sees where games are needed.
FIRST_LOOK, LAST_LOOK = 0.1, 0.9

_RESAMPLES = 500
_MOST_GAMES = 10**12


class Judgement(NamedTuple):
    """The interval is corrected for the number of cards."""

    delta: float
    low: float
    high: float

    @property
    def reach(self) -> float:
        """Of its longer side: `step_down` may have drawn the other in."""
        return max(self.high - self.delta, self.delta - self.low)

    def verdict(self, tolerance: float) -> str:
        if self.low > tolerance:
            return "strong"
        if self.high < -tolerance:
            return "weak"
        return "fair" if -tolerance <= self.low and self.high <= tolerance else "unclear"

    def games_needed(self, tolerance: float, games: int) -> int:
        """Roughly how long a run would settle an unclear verdict, if the difference holds."""
        gap = max(abs(abs(self.delta) - tolerance), 1e-9)
        needed = min(games * max(self.reach / gap, 1) ** 2, _MOST_GAMES)
        step: int = 10 ** max(int(math.log10(needed)) - 1, 0)
        return math.ceil(needed / step) * step


def judge_cards(
    pairs: Integers,
    comparisons: Sequence[Comparison],
    critical: float,
    fit: Fit | None = None,
    unused: Set[int] = frozenset(),
) -> dict[int, Judgement]:
    """Unused cards are no part of a median.

    Without a fit, a card is judged by its plain score, and so credited with its company.
    """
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


def step_down(
    judge: Callable[[float], Mapping[int, Judgement]], tolerances: Mapping[int, float], risk: float
) -> dict[int, Judgement]:
    """Holm's method: a settled card no longer counts, so the rest are tested again among fewer.

    `judge` takes a critical value. Only an end that stands in the way of a verdict is drawn in,
    because the cards that are left are the likeliest to have had odd luck.
    """
    critical = critical_value(len(tolerances), risk)
    found, left, before = dict(judge(critical)), list(tolerances), 0
    # A card can be wrongly put across the nearer edge of a wide tolerance, but hardly the other.
    counts = {card: 0.5 if tolerances[card] > found[card].reach / critical else 1 for card in left}
    while 0 < len(left) != before:
        judged = judge(critical_value(sum(counts[card] for card in left), risk))
        for card in left:
            found[card] = _drawn_in(found[card], judged[card], tolerances[card])
        before = len(left)
        left = [card for card in left if found[card].verdict(tolerances[card]) == "unclear"]
    return found


def _drawn_in(wide: Judgement, narrow: Judgement, tolerance: float) -> Judgement:
    verdict = narrow.verdict(tolerance)
    tries = wide, wide._replace(low=narrow.low), wide._replace(high=narrow.high), narrow
    return next(each for each in tries if each.verdict(tolerance) == verdict)


def error_of_median(scores: Floats, errors: Floats) -> float:
    """By resampling, from a fixed seed so that the same tallies give the same table."""
    noise = np.random.RandomState(0).standard_normal((_RESAMPLES, len(scores)))
    return float(np.median(scores + errors * noise, axis=1).std())
