"""Differences measured on the same deals, which cancels most of the luck."""

import numpy as np

from simulator.engine.tally import Integers, Tally
from simulator.games.game import Estimate
from simulator.stats.intervals import FIRST_SEAT_SCORE, SIDE_SCORE, Floats, critical_value

_IS_DRAW = np.arange(3) == 1
METRICS: dict[str, Floats] = {
    "first_score": FIRST_SEAT_SCORE,
    "a_score": SIDE_SCORE,
    "draw_rate": np.add.outer(_IS_DRAW / 2, _IS_DRAW / 2),
}
QUARTERS: Floats = np.arange(5) / 4
STEPS: Floats = np.arange(-4, 5) / 4


def mean_difference(counts: Integers, differences: Floats, critical: float) -> Estimate:
    """Imaginary pairs that differ by one game keep a small sample from looking exact."""
    count = counts.sum()
    mean = float((counts * differences).sum() / count)
    squares = (counts * (differences - mean) ** 2).sum() + critical**2 / 4
    margin = critical * float(np.sqrt(squares)) / count
    return Estimate(mean, max(mean - margin, -1), min(mean + margin, 1))


def metric_difference(variant: Tally, values: Floats) -> Estimate:
    flat = values.ravel()
    return mean_difference(variant.details["joint"], flat - flat[:, None], critical_value())


def mean_of(pairs: Integers, values: Floats) -> float:
    return float((pairs * values).sum() / pairs.sum())


def card_shifts(base: Tally, variant: Tally) -> tuple[Floats, Floats]:
    """The change in each card's score, and its standard error; NaN where either lacks the card.

    A card may be in a deal of one and not of the other, so only the shared deals are paired.
    """
    if "impact" in base.details:
        return _impact_shifts(base.details["impact"], variant.details["impact"])
    both = variant.details["shifts"]
    with np.errstate(invalid="ignore", divide="ignore"):
        counts = [tally.cards.sum(axis=(1, 2)) for tally in (base, variant)]
        means = [
            (tally.cards * SIDE_SCORE).sum(axis=(1, 2)) / count
            for tally, count in zip((base, variant), counts, strict=True)
        ]
        variance = 1 / np.minimum(*counts) ** 2
        for tally, count, mean in zip((base, variant), counts, means, strict=True):
            spread = (SIDE_SCORE - mean[:, None, None]) ** 2
            variance += (tally.cards * spread).sum(axis=(1, 2)) / count**2
        before, after = (QUARTERS - mean[:, None] for mean in means)
        shared = (both * before[:, :, None] * after[:, None, :]).sum(axis=(1, 2))
        variance -= 2 * shared / counts[0] / counts[1]
        return means[1] - means[0], np.sqrt(variance)


def _impact_shifts(*both: Integers) -> tuple[Floats, Floats]:
    """Where cards are judged by swapping them. With no credit for the shared deals."""
    means, variance = [], np.zeros(len(both[0]))
    with np.errstate(invalid="ignore", divide="ignore"):
        for counts in both:
            tries = counts.sum(axis=1)
            means.append((counts * STEPS).sum(axis=1) / tries)
            variance += ((counts * (STEPS - means[-1][:, None]) ** 2).sum(axis=1) + 1) / tries**2
    return means[1] - means[0], np.sqrt(variance)


def apart(value: Estimate, base: Estimate) -> Estimate:
    """A difference with no credit for the shared deals, so its interval is on the wide side."""
    margin = float(np.hypot(value.high - value.value, base.high - base.value))
    return Estimate(
        value.value - base.value, *(value.value - base.value + s * margin for s in (-1, 1))
    )
