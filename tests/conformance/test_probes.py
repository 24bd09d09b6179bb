"""Studies count more than a plain batch, and must play the same games."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from simulator.engine import protocol
from simulator.engine.counting.probes import Course
from simulator.engine.program import compiled_program
from simulator.engine.protocol import NOBODY, Outcome, decider
from simulator.runs.shards import ShardPlayer, Work
from tests.conformance.cases import adapter, case_job, every_game
from tests.jobs import make_stepper


def first_case(game):
    return case_job(game, next(iter(adapter(game).CASES)), players=("random", "scripted"))


@every_game
def test_probes_change_no_result_and_stay_in_bounds(game):
    job = first_case(game)
    plain, size = job.trial(job.rule_sets[0]), len(job.pool)
    groups = [peers.kind for peers in job.game.peers(job.pool)]
    probed = replace(plain, course=True, tracked=range(size), impact=True, groups=groups)
    work = Work.of_trials(job.game, job.seed, [probed, probed], paired=True)
    checked = replace(work, code=compiled_program(job.game.kernels, True).code)
    (expected,) = ShardPlayer(Work.of(job))(range(100))
    base, variant = ShardPlayer(checked)(range(100))
    for name, counts in expected.arrays().items():
        np.testing.assert_equal(base.arrays()[name], counts)
    assert np.trace(variant.details["joint"]) == 100
    assert 0 < base.details["impact"].sum() <= 100
    assert base.details["lengths"].sum() == 200


@every_game
def test_the_course_of_games_is_that_of_their_replays(game):
    job, changes, comebacks = first_case(game), 0, 0
    stepper = make_stepper(job)
    for number in range(60):
        state, leads = stepper.start(number), []
        while decider(state) != NOBODY:
            stepper.program[protocol.play](state, stepper.setup, stepper.choose(state))
            leads.append(protocol.lead(state))
        changes += sum(a * b < 0 for a, b in pairwise(filter(None, leads)))
        winner = {Outcome.A_WINS: 1, Outcome.B_WINS: -1}.get(protocol.outcome(state), 0)
        comebacks += winner * leads[len(leads) // 2] < 0
    trial = replace(job.trial(job.rule_sets[0]), course=True)
    (tally,) = ShardPlayer(Work.of_trials(job.game, job.seed, [trial]))(range(30))
    sums = tally.details["course"][:, 0]
    assert (sums[Course.LEAD_CHANGES], sums[Course.COMEBACKS]) == (changes, comebacks)
