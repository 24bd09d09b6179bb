"""How far decks beat each other in rings, like rock, paper and scissors."""

import math
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers
from simulator.stats.intervals import SIDE_SCORE

_WELL_MEASURED = 50  # Deals, beyond which a matchup counts for little more.
_FADING = 0.8  # What earlier readings count for, beside a new one.
_DOUBT = 1.5  # Imaginary matchups with no rings, which keep a thin reading from deciding.


class Rings(NamedTuple):
    """The part of each matchup that neither the two decks' strengths nor luck explains."""

    squares: float = 0  # Weighted, and summed. Luck can make it negative.
    matchups: float = 0  # Their weights, less those that fitting the strengths uses up.

    @property
    def deviation(self) -> float:
        return round(math.sqrt(max(self.squares, 0) / (self.matchups + _DOUBT)), 4)

    def seeing(self, pairs: Integers) -> "Rings":
        """With a reading of these tallies, which are by deck and opponent."""
        one, other = np.nonzero(np.triu(pairs.sum(axis=(2, 3)), 1) > 1)
        counts, played = pairs[one, other], pairs[one, other].sum(axis=(1, 2))
        edges = (counts * (SIDE_SCORE - 0.5)).sum(axis=(1, 2)) / played
        spreads = (counts * (SIDE_SCORE - 0.5) ** 2).sum(axis=(1, 2)) / played - edges**2
        signs = np.eye(len(pairs))[one] - np.eye(len(pairs))[other]
        roots = played / (played + _WELL_MEASURED)
        weighted = signs * roots[:, None]
        to_strengths = np.linalg.pinv(weighted)
        left = edges * roots - weighted @ (to_strengths @ (edges * roots))
        weights = roots**2 * (1 - (weighted * to_strengths.T).sum(axis=1))
        squares = (left**2).sum() - weights @ (spreads / (played - 1))
        return Rings(
            round(_FADING * self.squares + squares, 8),
            round(_FADING * self.matchups + weights.sum(), 8),
        )
