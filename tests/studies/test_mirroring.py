"""A field's line-ups are played either way round, and a user's own deck only as it is listed."""

from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from simulator.games.chaotic.rules.board import mirrored_places, neighbours_of, starting_spaces
from simulator.runs.arena import Arena
from simulator.runs.executors.executor import Processes
from simulator.runs.runner import Runner
from simulator.runs.trials import FixedDeck, Share
from simulator.studies.decks.breeding import Breeder
from simulator.studies.decks.workshop import Workshop
from tests.jobs import make_job


@pytest.fixture(scope="module")
def job():
    return make_job("chaotic", players="random")


@pytest.fixture(scope="module")
def deck(job):
    starters = Breeder(job).starters(np.random.RandomState(1), 3)
    return next(each for each in starters if len(set(each[:12])) == 12)


def image_of(deck):
    """Rows of three, two and one, first of creatures and then of their gear."""
    return (*(deck[place] for place in (2, 1, 0, 4, 3, 5, 8, 7, 6, 10, 9, 11)), *deck[12:])


@pytest.mark.parametrize("army", [3, 6, 10, 15, 21, 28])
def test_mirroring_both_armies_keeps_who_stands_beside_whom(army):
    spaces = [space for side in range(2) for space in starting_spaces(army, side)]
    places = [side * army + place for side in range(2) for place in mirrored_places(army)]
    touching = np.array([[neighbours_of(army)[a] >> b & 1 for b in spaces] for a in spaces])
    assert sorted(places) == list(range(2 * army)) != places
    assert (touching[np.ix_(places, places)] == touching).all()


def test_gear_goes_with_its_bearer_and_a_short_army_stays(job, deck):
    conditions = job.conditions(job.rule_sets[0])
    assert job.game.mirrored(conditions, deck) == image_of(deck)
    assert job.game.mirrored(conditions, deck[1:]) == deck[1:]


def test_a_field_deals_each_image_as_often_as_its_list(job, deck):
    other = (deck[1], deck[0], *deck[2:])
    job = replace(job, field=(Share(FixedDeck("a", deck), 3), Share(FixedDeck("b", other), 1)))
    field = job.trial(job.rule_sets[0]).field_record(job.game)
    weights = np.diff([0, *field.bounds[: field.size]])
    dealt = [tuple(each.cards[: each.size]) for each in field.decks[: field.size]]
    assert dict(zip(dealt, 8 * weights / weights.sum(), strict=True)) == {
        deck: 3,
        image_of(deck): 3,
        other: 1,
        image_of(other): 1,
    }


def test_a_search_meets_a_field_both_ways_round_and_a_named_foe_as_listed(job, deck):
    listed, turned = FixedDeck("listed", deck), FixedDeck("turned", image_of(deck))
    with closing(Runner(Processes(1))) as runner:
        plain, fielded = (
            Arena(job, runner),
            Workshop(replace(job, field=(Share(listed, 1),)), runner).arena,
        )

        def against(arena, foe, first, deals):
            return arena.play([deck, foe], [[0, 1]], first, deals)[0]

        halves = against(plain, listed, 0, 200) + against(plain, turned, 200, 200)
        assert (against(plain, deck, 0, 400) == halves).all()
        assert (against(fielded, listed, 0, 400) == halves).all()
        assert (against(plain, listed, 0, 400) != halves).any()
        singly = fielded.play([deck, listed], [[0, 1]] * 40, np.arange(40), 1)
        for first, results in enumerate(singly):
            assert (results == against(plain, (listed, turned)[first % 2], first, 1)).all()
