"""What each card adds to a score, with the rest of both decks held equal.

This is a least-squares fit of side A's score in a deal to a constant and, for each card, side A's
copies less side B's.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulator.engine.counting.holdings import Held
from simulator.engine.tally import Integers, Tally
from simulator.stats.intervals import SIDE_SCORE, Floats, Scores, critical_value, score_pairs

_FROM_EVEN: Floats = np.arange(-2, 3) / 4  # Side A's score less a half, by its quarters.
_WIDEST = 0.25  # The variance of a score can be no more.
_DIGITS = 10  # The rest differ between machines.


@dataclass(frozen=True)
class Fit:
    """Only differences between cards of a kind mean anything, since deck sizes are fixed."""

    places: Integers  # Of each card that was dealt, in `worths` and `covariance`.
    worths: Floats  # Of one copy.
    covariance: Floats
    noise: float  # The variance of a deal's score about the fit.
    spread: float  # And about its mean.
    pairs: Integers
    copies: Floats  # How many a side that holds the card has, on average.

    def scores(self, tier: Sequence[int], critical: float) -> Scores:
        """The worths of a tier's cards, with the errors that independent ones would have.

        The difference of two independent estimates has the sum of their variances. So a card's own
        is that of its typical difference from a peer, less the typical peer's share.
        """
        places, size = self.places[tier], len(tier)
        covariance = self.covariance[np.ix_(places, places)]
        apart = np.add.outer(covariance.diagonal(), covariance.diagonal()) - 2 * covariance
        typical = np.median(apart[~np.eye(size, dtype=bool)].reshape(size, -1), axis=1)
        variance = np.maximum(typical - np.median(typical) / 2, typical / 4)
        errors = np.sqrt(variance * (1 + self._excess(tier, critical) / self.noise))
        worths = self.worths[places].round(_DIGITS)
        return Scores(worths, worths, errors.round(_DIGITS))

    def _excess(self, tier: Sequence[int], critical: float) -> Floats:
        """How much more than others a card's deals vary, or might, if it had few."""
        pairs = self.pairs[tier]
        errors = score_pairs(pairs, SIDE_SCORE, critical).error
        variance = errors**2 * (pairs.sum(axis=(1, 2)) + critical**2)
        excess: Floats = np.maximum(variance - self.spread, 0)
        return excess


def fit_cards(tally: Tally) -> Fit | None:
    """None for a tally without the counts.

    One imaginary deal for each card, in which it added nothing, makes the equations solvable when
    cards always go together or games are few. All that this could hide is added to the covariance,
    so a difference that the deals do not show gets an interval too wide for any verdict.
    """
    if "meetings" not in tally.details:
        return None
    dealt = np.asarray(tally.details["dealt"].any(axis=(1, 2)))
    products, totals = _normal_equations(tally, dealt)
    inverse = np.linalg.inv(products + np.eye(len(products)))
    worths = inverse @ totals

    deals, squares = products[0, 0], float(tally.details["scores"] @ _FROM_EVEN**2)
    freedom = deals - len(inverse) + inverse.trace()
    extra = critical_value() ** 2  # Imaginary pairs, as in `score_pairs`.
    noise = min((squares - worths @ totals + extra * _WIDEST) / (freedom + extra), _WIDEST)
    held = tally.details["held"]
    return Fit(
        places=np.cumsum(dealt),
        worths=worths,
        covariance=noise * inverse + (_WIDEST - noise) * (inverse @ inverse.T),
        noise=noise,
        spread=squares / deals - (totals[0] / deals) ** 2,
        pairs=tally.cards,
        copies=np.maximum(held[:, Held.COPIES] / np.maximum(held[:, Held.GAMES], 1), 1),
    )


def _normal_equations(tally: Tally, chosen: NDArray[np.bool]) -> tuple[Floats, Floats]:
    """The sums of products of each two terms, and of each with the score. The constant is first."""
    meetings = np.zeros((len(chosen), len(chosen)))
    meetings[np.tri(len(chosen), dtype=bool)] = tally.details["meetings"]
    meetings, dealt = meetings[np.ix_(chosen, chosen)], tally.details["dealt"][chosen]
    surplus, scores = dealt[:, 0] - dealt[:, 1], tally.details["scores"]
    products = np.zeros((1 + len(dealt), 1 + len(dealt)))
    products[0] = products[:, 0] = [scores.sum(), *surplus.sum(axis=1)]
    products[1:, 1:] = meetings + meetings.T + np.diag(dealt.sum(axis=(1, 2)))
    return products, np.array([scores, *surplus]) @ _FROM_EVEN
