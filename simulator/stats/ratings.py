"""From a matrix of matchups to ratings, and to the mix of decks that nothing beats."""

import math

import numpy as np

from simulator.stats.intervals import Floats

SMOOTHING = 0.025

_SMOOTHING_STEPS = 500
_ELO = 400 / math.log(10)
_RESAMPLES = 400
_ROUNDS = 25
_WIDEST = 1.5  # In log odds: the error of a count of about a half.


def _strengths(scores: Floats, games: Floats) -> Floats:
    """Bradley-Terry, by Newton's method."""
    wins, strengths = scores * games, np.zeros(len(scores))
    for _ in range(_ROUNDS):
        chance = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * chance * (1 - chance)
        curvature = np.diag(weights.sum(axis=1)) - weights + 1
        step = np.linalg.solve(curvature, (wins - games * chance).sum(axis=1))
        strengths += np.clip(step, -2, 2)
        if np.abs(step).max() < 1e-9:
            break
    centred: Floats = strengths - strengths.mean()
    return centred * _ELO


def ratings(scores: Floats, errors: Floats, games: Floats) -> tuple[Floats, Floats, Floats]:
    """In Elo points around 0, with 95% intervals from resampling at a fixed seed.

    An imaginary draw in each pairing keeps a clean sweep's rating finite.
    """
    scores = (scores * games + 0.5) / (games + 1)
    odds = np.log(scores / (1 - scores))
    spread = np.minimum(errors / (scores * (1 - scores)), _WIDEST)
    random, resampled = np.random.RandomState(0), []
    for _ in range(_RESAMPLES):
        noise = np.triu(spread * random.standard_normal(scores.shape), 1)
        resampled.append(_strengths(1 / (1 + np.exp(noise.T - noise - odds)), games))
    rating = _strengths(scores, games)
    low, high = np.quantile(resampled, (0.025, 0.975), axis=0)
    return rating, np.minimum(low, rating), np.maximum(high, rating)


def equilibrium(scores: Floats) -> Floats:
    """Shares of decks against which no deck scores over a half."""
    from scipy.optimize import linprog

    size = len(scores)
    found = linprog(np.ones(size), A_ub=-(scores.T + 1), b_ub=-np.ones(size))
    shares: Floats = np.maximum(found.x, 0) / found.x.sum()
    return shares


def smoothed_equilibrium(scores: Floats, liking: Floats, smoothing: float = SMOOTHING) -> Floats:
    """Shares at which a deck that scores `smoothing` less is played e times less often.

    Decks that score alike are played in the proportions of `liking`.

    The exact equilibrium jumps between single decks with the noise in their scores. This one (the
    logit equilibrium, found by extragradient steps) is unique, and moves as little as they do.
    """
    edges, logs, ones = scores - 0.5, np.log(liking), np.ones(len(liking))
    pull = smoothing * logs

    def shares(logs: Floats) -> Floats:
        weights = np.exp(logs)  # No step moves a log by over a half, so none can overflow.
        normal: Floats = weights / weights.dot(ones)
        return normal

    for _ in range(_SMOOTHING_STEPS):
        kept = (1 - smoothing) * logs + pull
        logs = kept + edges.dot(shares(kept + edges.dot(shares(logs))))
    rounded = shares(logs).round(4)  # The last digits differ between machines.
    whole: Floats = rounded / rounded.sum()
    return whole
