import numpy as np
import pytest

from simulator.stats.intervals import (
    FIRST_SEAT_SCORE,
    SIDE_SCORE,
    mean_per_game,
    results_of,
    score_bounds,
    score_estimate,
)

RUNS = 4_000

# The chances of a side's loss, draw and win: rows when it goes first, columns when second.
DECKS_DECIDE = np.array([[30, 5, 2], [4, 8, 4], [3, 6, 38]]) / 100
SEATS_DECIDE = np.array([[5, 4, 15], [5, 10, 4], [45, 6, 6]]) / 100
MOSTLY_DRAWN = np.array([[1, 3, 1], [4, 80, 3], [2, 5, 1]]) / 100


@pytest.mark.parametrize("chances", [DECKS_DECIDE, SEATS_DECIDE, MOSTLY_DRAWN])
@pytest.mark.parametrize("deals", [500, 50_000])
def test_95_percent_of_intervals_hold_the_truth(chances, deals):
    when_first, when_second = (chances.sum(axis=axis) @ [0, 0.5, 1] for axis in (1, 0))
    pairs = np.random.RandomState(1).multinomial(deals, chances.ravel(), RUNS).reshape(-1, 3, 3)
    for values, truth in (
        (SIDE_SCORE, (when_first + when_second) / 2),
        (FIRST_SEAT_SCORE, (when_first + 1 - when_second) / 2),
    ):
        _, low, high = score_bounds(pairs, values)
        assert 0.93 <= np.mean((low <= truth) & (truth <= high)) <= 0.97


def test_95_percent_of_intervals_hold_a_true_mean():
    deals = 400
    totals = 2 * np.random.RandomState(2).poisson(1.5, (RUNS, deals))  # Both games count alike.
    estimates = [mean_per_game(run.sum(), (run**2).sum(), deals) for run in totals]
    assert 0.93 <= np.mean([low <= 1.5 <= high for _, low, high in estimates]) <= 0.97


@pytest.mark.parametrize("half_points", [0, 1, 2])
@pytest.mark.parametrize(("deals", "least", "most"), [(1, 0.7, 1), (1_000, 0.002, 0.01)])
def test_games_that_all_end_alike_still_leave_doubt(half_points, deals, least, most):
    pairs = np.zeros((3, 3), int)
    pairs[half_points, half_points] = deals
    score, low, high = score_estimate(pairs, SIDE_SCORE)
    assert 0 <= low <= score == half_points / 2 <= high <= 1
    assert least < high - low <= most


@pytest.mark.parametrize("total", [0, 6])
def test_one_pair_gives_no_exact_mean(total):
    mean, low, high = mean_per_game(total, total**2, 1)
    assert 0 <= low <= mean == total / 2 < high - 0.5


def test_a_pair_counts_as_two_results():
    pairs = np.array([[0, 0, 0], [0, 0, 3], [1, 0, 2]])
    assert results_of(pairs).tolist() == [1, 3, 8]
