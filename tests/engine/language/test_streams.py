"""The seeds are fixed, and a sound generator would fail each check once in thousands of seeds."""

import random
from collections import Counter
from itertools import combinations, permutations

import pytest

from simulator.engine.language.kernels import bits
from simulator.engine.language.records import fill, record
from simulator.engine.language.streams import (
    Purpose,
    Stream,
    below,
    branch,
    next_word,
    open_stream,
    shuffle,
)
from simulator.engine.players.strategy import (
    Best,
    Ranking,
    Scores,
    consider,
    open_ranking,
    rank,
    winner,
)


def opened(seed=1, deal=0, purpose=Purpose.TABLE):
    stream = Stream()
    open_stream(stream, branch(branch(seed, 0), deal), purpose)
    return stream


def assert_uniform(draws, kinds):
    """Chi-squared, near normal by its cube root: neither too uneven nor too even."""
    counts = Counter(draws)
    assert set(counts) == set(kinds)
    expected, freedom = counts.total() / len(counts), len(counts) - 1
    squared = sum((count - expected) ** 2 / expected for count in counts.values())
    variance = 2 / (9 * freedom)
    assert abs((squared / freedom) ** (1 / 3) - 1 + variance) < 4 * variance**0.5


@pytest.mark.parametrize("limit", [5, 9, 110])
def test_numbers_are_uniform(limit):
    stream = opened()
    assert_uniform((below(stream, limit) for _ in range(10_000)), range(limit))


def test_every_bit_is_fair():
    stream = opened()
    words = [next_word(stream) for _ in range(2_500)]
    for bit in range(64):
        assert sum(word >> bit & 1 for word in words) == pytest.approx(1_250, abs=4.5 * 25)


def test_a_number_says_nothing_of_the_next():
    stream = opened()
    assert_uniform((6 * below(stream, 6) + below(stream, 6) for _ in range(5_000)), range(36))


def test_purposes_are_independent():
    purposes = range(Purpose.CHOICES + 4)
    draws = [[below(opened(1, deal, each), 4) for deal in range(1_000)] for each in purposes]
    for left, right in combinations(draws, 2):
        assert_uniform((4 * a + b for a, b in zip(left, right, strict=True)), range(16))


@pytest.mark.parametrize("varied", ["seed", "deal"])
def test_neighbours_are_independent(varied):
    draws = [below(opened(**{varied: number}), 5) for number in range(5_000)]
    assert_uniform((5 * a + b for a, b in zip(draws[::2], draws[1::2], strict=True)), range(25))


def test_no_two_streams_start_alike():
    starts = {opened(s, d, p).counter for s in range(20) for d in range(20) for p in range(11)}
    assert len(starts) == 20 * 20 * 11


def test_a_shuffle_is_fair_and_keeps_to_its_slice():
    stream = opened()

    def shuffled():
        items = list("<abcd>")
        shuffle(items, 1, 5, stream)
        return "".join(items)

    orders = [f"<{''.join(order)}>" for order in permutations("abcd")]
    assert_uniform((shuffled() for _ in range(6_000)), orders)


def test_ties_between_the_best_moves_are_broken_fairly():
    stream = opened()

    def chosen():
        best = Best()
        for move, score in enumerate([-9, -9, -2, -2, -5, -2, -2, -2]):
            consider(best, move, score, stream)
        return best.move

    assert_uniform((chosen() for _ in range(2_000)), [2, 3, 5, 6, 7])


@record
class Batch:
    scores: Scores


def test_a_ranking_picks_what_considering_each_move_would():
    rng, considering, ranked = random.Random(1), opened(), opened()
    for _ in range(500):
        best, ranking = Best(), Ranking()
        open_ranking(ranking)
        for first in range(0, 60, 15):
            scores, moves = Batch().scores, rng.getrandbits(15) | (first == 30)
            fill(scores, (rng.choice([-(1 << 31) + 1, -4, -1, 0, 2]) for _ in scores))
            for place in bits(moves):
                consider(best, first + place, scores[place], considering)
            rank(ranking, first, scores, moves)
        assert winner(ranking, ranked) == best.move
        assert ranked.counter == considering.counter
