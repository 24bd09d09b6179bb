from types import SimpleNamespace

import numpy as np
import pytest

from simulator.stats.rings import Rings
from simulator.studies.decks.field import Field


def tallies(scores, deals, random=None):
    """Each deal is won twice or lost twice, which is the most luck that a game can have."""
    wins = np.triu(random.binomial(deals, scores) if random else np.rint(deals * scores), 1)
    wins += np.tril(deals - wins.T, -1)
    pairs = np.zeros((*scores.shape, 3, 3), np.int64)
    pairs[..., 2, 2], pairs[..., 0, 0] = wins, wins.T
    return pairs


def ladder(*strengths):
    return 0.5 + np.subtract.outer(strengths, strengths)


def ring(size, edge):
    """Each deck beats the half of the others that come after it."""
    ahead = np.subtract.outer(range(size), range(size)) % size
    return edge * np.where(ahead > size // 2, 1, -1) * (ahead > 0)


def test_rings_are_what_strengths_leave_unexplained():
    strengths = ladder(*np.linspace(0, 0.2, 21))
    assert Rings().seeing(tallies(strengths, 10**6)).deviation == 0
    found = Rings().seeing(tallies(strengths + ring(21, 0.1), 10**6))
    assert found.deviation == pytest.approx(0.1, abs=0.006)


@pytest.mark.parametrize(("decks", "deals"), [(1, 30), (2, 30), (3, 30), (12, 2), (12, 30)])
def test_luck_alone_seldom_shows_rings(decks, deals):
    random, even = np.random.RandomState(1), ladder(*[0] * decks)
    found = [Rings().seeing(tallies(even, deals, random)).deviation for _ in range(200)]
    assert np.mean(np.array(found) >= 0.05) < 0.15


def test_rings_spread_a_factions_share_among_its_lists_and_do_not_change_it():
    factions = "AAAB"
    field = Field(
        SimpleNamespace(faction_of=lambda deck: factions[deck[0]]), [(0,), (1,), (2,), (3,)]
    )
    field.pairs = tallies(ladder(0.1, 0, 0, 0.1), 10**6)
    field.keep(range(4))
    narrow, field.rings = field.shares, Rings(squares=1000 * 0.1**2, matchups=1000)
    field.keep(range(4))
    assert narrow[0] / narrow[1] == pytest.approx(np.e**4, rel=0.05)
    assert field.shares[0] / field.shares[1] == pytest.approx(np.e, rel=0.01)
    assert field.shares[3] == pytest.approx(narrow[3], abs=0.001)
