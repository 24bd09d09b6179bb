"""What a card causes: the same deals with it, and with a peer in its place."""

from collections.abc import Hashable, Iterator, Sequence, Set

import numpy as np

from simulator.engine.tally import Integers
from simulator.games.game import Estimate, Row
from simulator.inputs.cards.pool import Pool
from simulator.stats.differences import STEPS, mean_difference
from simulator.stats.intervals import critical_value
from simulator.stats.tiers import Standing
from simulator.stats.verdicts import Judgement, error_of_median

_FEWEST_FOR_MEDIAN = 3


def judge_impact(
    counts: Integers, standings: Sequence[Standing], risk: float, unused: Set[int]
) -> dict[int, tuple[Judgement, str | None]]:
    """Each tried card's impact and, unless it is unused, its verdict.

    A replacement is an average peer, so one broken card lowers the impact of all the others. Where
    most of a tier was tried, a card is therefore flagged only if it stands out from the median too.
    """
    tried = np.flatnonzero(counts.any(axis=1)).tolist()
    critical = critical_value(len(tried), risk)
    impacts = {card: Judgement(*mean_difference(counts[card], STEPS, critical)) for card in tried}
    verdicts = {card: each.verdict(standings[card].tolerance) for card, each in impacts.items()}
    tiers: dict[Hashable, list[int]] = {}
    for card, standing in enumerate(standings):
        tiers.setdefault(standing.group, []).append(card)
    for tier in tiers.values():
        cards = [card for card in tier if card in impacts]
        if len(cards) < _FEWEST_FOR_MEDIAN or 2 * len(cards) <= len(tier):
            continue
        gaps = _from_median([impacts[card] for card in cards], critical)
        for card, gap in zip(cards, gaps, strict=True):
            second = gap.verdict(standings[card].tolerance)
            if verdicts[card] in ("strong", "weak") and second != verdicts[card]:
                verdicts[card] = "fair" if second == "fair" else "unclear"
    return {card: (impacts[card], None if card in unused else verdicts[card]) for card in tried}


def _from_median(impacts: Sequence[Judgement], critical: float) -> Iterator[Judgement]:
    values, lows, highs = np.array(impacts).T
    errors = np.maximum(highs - values, values - lows) / critical
    margins = critical * np.hypot(errors, error_of_median(values, errors))
    for gap, margin in zip(values - np.median(values), margins, strict=True):
        yield Judgement(gap, gap - margin, gap + margin)


def impact_rows(
    pool: Pool, standings: Sequence[Standing], counts: Integers, risk: float, unused: Set[int]
) -> Iterator[Row]:
    for card, (judgement, verdict) in judge_impact(counts, standings, risk, unused).items():
        standing = standings[card]
        yield {
            "card": pool[card].name,
            "kind": standing.kind,
            "tier": standing.tier,
            "games": 2 * int(counts[card].sum()),
            **Estimate(*judgement).columns("impact"),
            "verdict": verdict,
        }
