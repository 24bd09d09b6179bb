"""Pairs of cards that do better together than apart, and cards that do badly against another."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers, Tally
from simulator.games.game import Estimate, Row
from simulator.inputs.cards.pool import Pool
from simulator.stats.intervals import SIDE_SCORE, Floats, critical_value

PARTNERS = {"card": str, "other": str, "relation": str, "games": int, **Estimate.types("shift")}

_FEWEST_TOGETHER = 30
_FIT_ROUNDS = 40
_MOST_SYNERGIES = 50
_MOST_PARTNERS = 3


class _Pairs(NamedTuple):
    """By card and other card. `left` is the score less what the model expects."""

    decks: Integers
    scores: Floats
    left: Floats
    errors: Floats

    def estimate(self, one: int, other: int, critical: float) -> Estimate:
        left, margin = self.left[one, other], critical * self.errors[one, other]
        return Estimate(left, left - margin, left + margin)


def _fitted(
    tracked: Sequence[int], groups: Sequence[Hashable], tally: Tally, as_allies: bool
) -> _Pairs:
    """The model has a term for each card and for each two groups."""
    counts = tally.details["together"][: len(tracked), : len(tracked)]
    half = np.triu if as_allies else np.tril
    decks, points = (half(counts[:, :, n], 1 if as_allies else -1) for n in (0, 1))
    points = points + (points.T if as_allies else 4 * decks.T - points.T)
    decks = np.where(decks + decks.T >= _FEWEST_TOGETHER, decks + decks.T, 0)
    scores = points / 4 / np.maximum(decks, 1)
    numbers = {group: number for number, group in enumerate(dict.fromkeys(groups))}
    group = np.array([numbers[groups[card]] for card in tracked])
    cell = np.add.outer(group * len(numbers), group)
    in_cell = np.maximum(np.bincount(cell.ravel(), decks.ravel()), 1)

    left = scores - 0.5
    for _ in range(_FIT_ROUNDS):
        left -= (np.bincount(cell.ravel(), (left * decks).ravel()) / in_cell)[cell]
        own = (left * decks).sum(axis=1) / np.maximum(decks.sum(axis=1), 1) / 2
        left -= np.add.outer(own, own if as_allies else -own)
    spread = np.sqrt((tally.pairs * (SIDE_SCORE - 0.5) ** 2).sum() / tally.deals)
    return _Pairs(decks, scores, left * (decks > 0), spread / np.sqrt(np.maximum(decks, 1)))


def synergy_rows(
    pool: Pool, tracked: Sequence[int], groups: Sequence[Hashable], tally: Tally
) -> list[Row]:
    """Pairs that clearly score more than their parts predict, allowing for the number of pairs."""
    pairs = _fitted(tracked, groups, tally, as_allies=True)
    critical = critical_value(int(np.count_nonzero(pairs.decks)) // 2)
    surely = np.triu(pairs.left - critical * pairs.errors, 1)
    clear = sorted(np.argwhere(surely > 0).tolist(), key=lambda pair: -surely[*pair])
    return [
        {
            "card": pool[tracked[one]].name,
            "partner": pool[tracked[other]].name,
            "games": 2 * int(pairs.decks[one, other]),
            "score": pairs.scores[one, other],
            "expected": pairs.scores[one, other] - pairs.left[one, other],
            **pairs.estimate(one, other, critical).columns("synergy"),
        }
        for one, other in clear[:_MOST_SYNERGIES]
    ]


def partner_rows(
    pool: Pool, tracked: Sequence[int], groups: Sequence[Hashable], tally: Tally
) -> Iterator[Row]:
    """Each card's clearest partners and enemies. Intervals allow for the cards that it met."""
    for relation, way in (("partner", 1), ("enemy", -1)):
        pairs = _fitted(tracked, groups, tally, as_allies=way > 0)
        for one, card in enumerate(tracked):
            critical = critical_value(int(np.count_nonzero(pairs.decks[one])))
            surely = way * pairs.left[one] - critical * pairs.errors[one]
            for other in np.argsort(-surely, kind="stable")[:_MOST_PARTNERS].tolist():
                if surely[other] > 0:
                    yield {
                        "card": pool[card].name,
                        "other": pool[tracked[other]].name,
                        "relation": relation,
                        "games": 2 * int(pairs.decks[one, other]),
                        **pairs.estimate(one, other, critical).columns("shift"),
                    }
