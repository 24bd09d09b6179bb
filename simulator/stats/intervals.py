"""Intervals from pairs of games.

The two games of a deal are not independent, so the pair is the unit of sampling.
"""

from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.games.game import Estimate

Floats = NDArray[np.float64]

_HALF_POINTS = np.arange(3)
# A pair's score, by a side's half points when it went first and when it went second.
SIDE_SCORE: Floats = np.add.outer(_HALF_POINTS, _HALF_POINTS) / 4
FIRST_SEAT_SCORE: Floats = np.add.outer(_HALF_POINTS, 2 - _HALF_POINTS) / 4


def critical_value(intervals: float = 1, risk: float = 1) -> float:
    """How many standard errors make that many intervals all hold with 95% confidence.

    `risk` is their part of the 5%, where several looks share it.
    """
    return NormalDist().inv_cdf(1 - 0.025 / (max(intervals, 1) / risk))


class Scores(NamedTuple):
    """`mean` is NaN with no pairs. Intervals are built around `centre`."""

    mean: Floats
    centre: Floats
    error: Floats


def score_pairs(pairs: NDArray[Any], values: Floats, critical: float) -> Scores:
    """Scores for any number of 3x3 tallies.

    As in the Agresti-Coull interval, a few imaginary pairs are added, half won and half lost. That
    keeps a sensible width at 0%, at 100%, when every game is drawn, and in tiny samples.
    """
    count, total, squares = ((pairs * values**power).sum(axis=(-2, -1)) for power in range(3))
    extra = critical**2
    centre = (total + extra / 2) / (count + extra)
    variance = (squares + extra / 2) / (count + extra) - centre**2
    with np.errstate(invalid="ignore"):
        return Scores(total / count, centre, np.sqrt(variance / (count + extra)))


def score_bounds(pairs: NDArray[Any], values: Floats) -> tuple[Floats, Floats, Floats]:
    """The score, and the ends of its 95% interval."""
    critical = critical_value()
    mean, centre, error = score_pairs(pairs, values, critical)
    low = np.minimum(mean, np.maximum(centre - critical * error, 0))
    high = np.maximum(mean, np.minimum(centre + critical * error, 1))
    return mean, low, high


def score_estimate(pairs: NDArray[Any], values: Floats) -> Estimate:
    return Estimate(*map(float, score_bounds(pairs, values)))


def mean_per_game(total: int, squares: int, pairs: int) -> Estimate:
    """For a count that cannot be negative, from the sum and the sum of squares of pairs' totals.

    Imaginary pairs at 0 and at twice the mean keep a tiny sample from looking exact.
    """
    critical, mean = critical_value(), total / pairs
    extra = critical**2
    variance = (squares - total**2 / pairs + extra * max(mean, 1) ** 2) / (pairs + extra)
    margin = critical * (variance / pairs) ** 0.5
    return Estimate(mean / 2, max(mean - margin, 0) / 2, (mean + margin) / 2)


def results_of(pairs: NDArray[Any]) -> NDArray[Any]:
    """A side's losses, draws and wins, along the last axis."""
    results: NDArray[Any] = pairs.sum(axis=-1) + pairs.sum(axis=-2)
    return results
