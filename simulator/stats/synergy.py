"""Pairs of cards that do better together than apart."""

from collections.abc import Hashable, Sequence

import numpy as np

from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Row
from simulator.inputs.cards.pool import Pool
from simulator.stats.intervals import SIDE_SCORE, critical_value

_FEWEST_TOGETHER = 30
_FIT_ROUNDS = 40
_MOST_SYNERGIES = 50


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
