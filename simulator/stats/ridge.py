"""Ridge regression for several related samples at once.

Each of a sample's terms is the sum of a part that is common to all the samples, and a part of its
own. So a sample with little evidence on a term leans on the others'.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from threadpoolctl import ThreadpoolController

from simulator.stats.intervals import Floats

_threads = cache(ThreadpoolController)


class Sample(NamedTuple):
    """A row for each result. Rows come in groups, and are compared only within their own."""

    rows: sparse.csr_array
    results: Floats
    weights: Floats
    group: int

    def pull(self, results: Floats) -> Floats:
        pull: Floats = self.rows.T @ (self.weights * within_groups(results, self.group))
        return pull

    def evidence(self) -> Floats:
        """By term."""
        rows, weights = self.rows, self.weights
        evidence: Floats = rows.power(2).T @ weights - (rows.T @ weights) ** 2 / weights.sum()
        return evidence


def within_groups(numbers: Floats, size: int) -> Floats:
    groups = numbers.reshape(-1, size)
    centred: Floats = (groups - groups.mean(axis=1, keepdims=True)).ravel()
    return centred


def fit_together(
    samples: Sequence[Sample], priors: Floats, alike: Floats, guesses: Floats
) -> tuple[Floats, Floats]:
    """The terms and their rough variances, by sample and term like `priors` and `guesses`.

    `priors` are variances, and `alike` is the share of each term's that the common part has.
    """
    variances = np.array([priors.mean(axis=0) * alike, *(priors * (1 - alike))])

    def by_part(by_sample: Sequence[Floats] | Floats) -> Floats:
        return np.concatenate([np.sum(by_sample, axis=0), *by_sample])

    def normal(parts: Floats) -> Floats:
        common, *own = parts.reshape(variances.shape)
        pulls = [s.pull(s.rows @ (common + part)) for s, part in zip(samples, own, strict=True)]
        product: Floats = by_part(pulls) + parts / variances.ravel()
        return product

    evidence, shared = np.array([s.evidence() for s in samples]), guesses.mean(axis=0) * alike
    with _threads().limit(limits=1):  # Sums are then the same on any number of cores.
        parts, _ = cg(
            LinearOperator((variances.size,) * 2, normal, dtype=float),
            by_part([sample.pull(sample.results) for sample in samples]),
            np.concatenate([shared, *(guesses - shared)]),
            rtol=1e-3,
            maxiter=40,
            M=sparse.diags_array(1 / (1 / variances.ravel() + by_part(evidence))),
        )
    common, *own = parts.reshape(variances.shape)
    leaning = 1 / (1 + evidence * variances[1:])
    of_common = 1 / (1 / variances[0] + (evidence * leaning).sum(axis=0))
    return common + np.array(own), variances[1:] * leaning + of_common * leaning**2
