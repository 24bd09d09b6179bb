import numpy as np
import pytest
from scipy import sparse

from simulator.stats.ridge import Sample, fit_together

VARIANCE, ALIKE = 0.5, 0.8


def sample(rows, results):
    return Sample(sparse.csr_array(np.array(rows, float)), np.array(results), np.ones(len(rows)), 2)


def fit(*samples):
    shape = len(samples), 2
    return fit_together(samples, np.full(shape, VARIANCE), np.full(2, ALIKE), np.zeros(shape))


def only(term, worth, groups):
    """Each group of two has its own luck, and one row with the term."""
    results = [luck + extra for luck in range(groups) for extra in (worth, 0.0)]
    return sample([np.eye(2)[term], np.zeros(2)] * groups, results)


def test_a_lone_sample_is_shrunk_as_by_plain_ridge_regression():
    """A group gives half a row's evidence, so four give as much as the prior."""
    terms, variances = fit(only(0, 3, groups=4))
    assert terms[0] == pytest.approx([1.5, 0], abs=0.01)
    assert variances[0] == pytest.approx([VARIANCE / 2, VARIANCE])


def test_a_sample_with_no_evidence_on_a_term_takes_the_common_part_of_the_others():
    terms, variances = fit(only(0, 1, groups=2_000), only(1, -2, groups=2_000))
    np.testing.assert_allclose(terms, [[1, -2 * ALIKE], [ALIKE, -2]], atol=0.01)
    assert variances[1, 0] == pytest.approx(VARIANCE * (1 - ALIKE**2), abs=0.01)


def test_samples_that_clearly_differ_keep_their_own_terms():
    terms, _ = fit(only(0, 1, groups=4_000), only(0, -1, groups=4_000))
    assert terms[:, 0] == pytest.approx([1, -1], abs=0.01)
