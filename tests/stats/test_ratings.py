import numpy as np
import pytest

from simulator.stats.ratings import SMOOTHING, equilibrium, ratings, smoothed_equilibrium

ELO = np.array([150, 50, -20, -180])
CHANCES = 1 / (1 + 10 ** ((ELO - ELO[:, None]) / 400))
OTHERS = 1 - np.eye(4)


def test_ratings_recover_the_strengths_behind_the_scores():
    rating, _, _ = ratings(CHANCES, 0 * OTHERS, 10**6 * OTHERS)
    assert rating == pytest.approx(ELO, abs=0.01)


def test_rating_intervals_hold_the_truth():
    random, games, held = np.random.RandomState(1), 400, []
    for _ in range(25):
        edge = np.triu(random.binomial(games, CHANCES) / games - 0.5, 1)
        scores = 0.5 + edge - edge.T
        _, low, high = ratings(scores, np.sqrt(scores * (1 - scores) / games), games * OTHERS)
        held += list((low <= ELO) & (high >= ELO))
    assert 0.9 <= np.mean(held) < 1


def test_a_deck_that_never_loses_has_a_finite_rating():
    scores, others = np.array([[0.5, 1], [0, 0.5]]), 1 - np.eye(2)
    rating, _, _ = ratings(scores, 0 * others, 100 * others)
    gap = 400 * np.log10(100.5 / 0.5)  # With the one imaginary draw.
    assert rating == pytest.approx([gap / 2, -gap / 2])


@pytest.mark.parametrize(
    ("edges", "shares"),
    [
        ((0.3, 0.3, 0.3), [1 / 3] * 3),
        ((0.1, 0.2, 0.3), [2 / 6, 3 / 6, 1 / 6]),  # Each by the edge between the other two.
        ((0.01, 0.4, -0.01), [1, 0, 0]),  # The first beats both, however narrowly.
    ],
)
def test_the_equilibrium_of_three_decks(edges, shares):
    ahead = np.zeros((3, 3))
    ahead[0, 1], ahead[1, 2], ahead[2, 0] = edges
    assert equilibrium(0.5 + ahead - ahead.T) == pytest.approx(shares, abs=1e-6)


def test_the_smoothed_equilibrium_shares_out_what_the_exact_one_gives_to_one_deck():
    """With two decks, the better one's lead against any mix is its edge in their matchup."""
    shares = smoothed_equilibrium(
        np.array([[0.5, 0.5 + SMOOTHING], [0.5 - SMOOTHING, 0.5]]), np.ones(2)
    )
    assert shares[0] / shares[1] == pytest.approx(np.e, rel=0.01)
    ring = np.array([[0.5, 1, 0, 1], [0, 0.5, 1, 1], [1, 0, 0.5, 1], [0, 0, 0, 0.5]])
    assert smoothed_equilibrium(ring, np.ones(4)) == pytest.approx(
        [1 / 3, 1 / 3, 1 / 3, 0], abs=1e-3
    )
    even = smoothed_equilibrium(np.full((3, 3), 0.5), np.array([2, 1, 1]))
    assert even == pytest.approx([0.5, 0.25, 0.25])
