"""What a batch says of cards beyond their scores: their use, their impact and their partners."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from simulator.engine.probes import Use
from simulator.engine.tally import Integers, Tally
from simulator.games.game import Estimate, Game, Row
from simulator.inputs.pool import Pool
from simulator.inputs.rules import Rules
from simulator.stats.differences import STEPS, mean_difference
from simulator.stats.intervals import SIDE_SCORE, critical_value, score_estimate
from simulator.stats.tiers import Standing
from simulator.stats.verdicts import Judgement, error_of_median

_FEWEST_FOR_MEDIAN = 3
_FEWEST_TOGETHER = 30
_FIT_ROUNDS = 40
_MOST_SYNERGIES = 50

USE_COLUMNS = {
    column: kind
    for use in Use
    for column, kind in {
        f"{use.name.lower()}_games": int,
        **Estimate.types(f"{use.name.lower()}_score"),
    }.items()
}


def use_rows(pool: Pool, tally: Tally) -> Iterator[Row]:
    """The two games of a deal are taken to end alike, which makes the intervals wide enough."""
    for card, uses in zip(pool, tally.details["uses"], strict=True):
        row: Row = {"card": card.name}
        for use, results in zip(Use, uses, strict=True):
            row[f"{use.name.lower()}_games"] = int(results.sum())
            if results.any():
                estimate = score_estimate(np.diag(results / 2), SIDE_SCORE)
                row |= estimate.columns(f"{use.name.lower()}_score")
        if uses.any():
            yield row


def judge_impact(
    counts: Integers, standings: Sequence[Standing], looks: int
) -> dict[int, tuple[Judgement, str]]:
    """Each tried card's impact and verdict.

    A replacement is an average peer, so one broken card lowers the impact of all the others. Where
    most of a tier was tried, a card is therefore flagged only if it stands out from the median too.
    """
    tried = np.flatnonzero(counts.any(axis=1)).tolist()
    critical = critical_value(max(len(tried), 1) * looks)
    impacts = {card: Judgement(*mean_difference(counts[card], STEPS, critical)) for card in tried}
    verdicts = {card: each.verdict(standings[card].tolerance) for card, each in impacts.items()}
    tiers: dict[Hashable, list[int]] = {}
    for card, standing in enumerate(standings):
        tiers.setdefault((standing.kind, standing.tier, standing.faction), []).append(card)
    for tier in tiers.values():
        cards = [card for card in tier if card in impacts]
        if len(cards) < _FEWEST_FOR_MEDIAN or 2 * len(cards) <= len(tier):
            continue
        gaps = _from_median([impacts[card] for card in cards], critical)
        for card, gap in zip(cards, gaps, strict=True):
            second = gap.verdict(standings[card].tolerance)
            if verdicts[card] in ("strong", "weak") and second != verdicts[card]:
                verdicts[card] = "fair" if second == "fair" else "unclear"
    return {card: (impacts[card], verdicts[card]) for card in tried}


def _from_median(impacts: Sequence[Judgement], critical: float) -> Iterator[Judgement]:
    values, lows, highs = np.array(impacts).T
    errors = np.maximum(highs - values, values - lows) / critical
    margins = critical * np.hypot(errors, error_of_median(values, errors))
    for gap, margin in zip(values - np.median(values), margins, strict=True):
        yield Judgement(gap, gap - margin, gap + margin)


def impact_rows(
    pool: Pool, standings: Sequence[Standing], counts: Integers, looks: int
) -> Iterator[Row]:
    for card, (judgement, verdict) in judge_impact(counts, standings, looks).items():
        standing = standings[card]
        yield {
            "card": pool[card].name,
            "kind": standing.kind,
            "tier": standing.tier,
            "games": 2 * int(counts[card].sum()),
            **Estimate(*judgement).columns("impact"),
            "verdict": verdict,
        }


def synergy_rows(
    pool: Pool, tracked: Sequence[int], groups: Sequence[Hashable], tally: Tally
) -> list[Row]:
    """Pairs that clearly score more than a model with a term for each card and each two groups."""
    together = tally.details["together"][: len(tracked), : len(tracked)]
    one, other = np.nonzero(together[:, :, 0] >= _FEWEST_TOGETHER)
    if not len(one):
        return []
    decks = together[one, other, 0]
    scores = together[one, other, 1] / 4 / decks
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    group = np.array([numbers[groups[card]] for card in tracked])
    low, high = np.sort([group[one], group[other]], axis=0)
    cell = np.unique(low * len(numbers) + high, return_inverse=True)[1]

    left = scores - 0.5
    ends, twice = np.concatenate([one, other]), np.tile(decks, 2)
    for _ in range(_FIT_ROUNDS):
        left -= (np.bincount(cell, left * decks) / np.bincount(cell, decks))[cell]
        own = np.bincount(ends, np.tile(left, 2) * twice) / np.maximum(np.bincount(ends, twice), 1)
        left -= (own[one] + own[other]) / 2

    spread = np.sqrt((tally.pairs * (SIDE_SCORE - 0.5) ** 2).sum() / tally.deals)
    margins = critical_value(len(one)) * spread / np.sqrt(decks)
    clear = sorted(np.flatnonzero(left > margins), key=lambda pair: margins[pair] - left[pair])
    return [
        {
            "card": pool[tracked[one[pair]]].name,
            "partner": pool[tracked[other[pair]]].name,
            "games": 2 * int(decks[pair]),
            "score": scores[pair],
            "expected": scores[pair] - left[pair],
            **Estimate(*(left[pair] + s * margins[pair] for s in (0, -1, 1))).columns("synergy"),
        }
        for pair in clear[:_MOST_SYNERGIES]
    ]


def dominated_rows(game: Game, pool: Pool, rules: Rules) -> Iterator[Row]:
    """Each with the nearest of the cards that are nowhere worse and somewhere better."""
    comparable: dict[Hashable, dict[str, Sequence[int]]] = {}
    for card in pool:
        if (merits := game.merits(card, rules)) is not None:
            comparable.setdefault(merits.sort, {})[card.name] = merits.numbers
    for cards in comparable.values():
        names, numbers = list(cards), np.array(list(cards.values()))
        for name, own in zip(names, numbers, strict=True):
            ahead = numbers - own
            better = np.flatnonzero((ahead >= 0).all(axis=1) & ahead.any(axis=1))
            if len(better):
                nearest = better[ahead[better].sum(axis=1).argmin()]
                yield {"card": name, "dominated_by": names[nearest], "others": len(better) - 1}
