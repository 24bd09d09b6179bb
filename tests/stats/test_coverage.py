import numpy as np
import pytest

from simulator.stats.differences import STEPS, mean_difference
from simulator.stats.intervals import critical_value
from tests.stats import rates


def test_95_percent_of_scores_of_real_games_hold_the_truth(tmp_path):
    for name, rate in rates.score_coverage(tmp_path, 2_000, 500).items():
        assert 0.93 <= rate <= 0.97, name


def test_95_percent_of_adjusted_gaps_hold_the_truth(tmp_path):
    two, every = rates.gap_coverage(tmp_path, 400, 1_000).values()
    assert 0.93 <= two <= 0.99
    assert every >= 0.93


@pytest.mark.parametrize("deals", [20, 43, 150])
def test_adjusted_gaps_of_few_games_are_never_too_narrow(tmp_path, deals):
    assert min(rates.gap_coverage(tmp_path, 150, deals).values()) >= 0.93


@pytest.mark.parametrize("measure", [rates.difference_coverage, rates.impact_coverage])
def test_paired_intervals_of_real_games_are_never_too_narrow(tmp_path, measure):
    for name, rate in measure(tmp_path, 1_000, 500).items():
        assert 0.93 <= rate <= 0.99, name


@pytest.mark.parametrize("deals", [10, 100, 10_000])
@pytest.mark.parametrize(
    "chances",
    [
        [2, 4, 8, 12, 30, 18, 14, 8, 4],  # Most deals change.
        [0, 0, 0, 0, 98, 1, 1, 0, 0],  # Few do, and all one way.
        [0, 0, 0, 0, 99, 0, 0, 0, 1],  # Hardly any do, and those by both games.
    ],
)
def test_a_rare_difference_is_not_taken_for_none(chances, deals):
    chances = np.array(chances) / 100
    runs = np.random.RandomState(1).multinomial(deals, chances, 2_000)
    estimates = [mean_difference(run, STEPS, critical_value()) for run in runs]
    assert np.mean([low <= chances @ STEPS <= high for _, low, high in estimates]) >= 0.93
