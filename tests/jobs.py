"""Short cuts from options to the engine, for tests and benchmarks."""

from simulator.api.loading import Cards
from simulator.api.planning import plan_job
from simulator.engine.program import load_program
from simulator.engine.stepper import Stepper
from simulator.games import find_game


def make_job(game, *, rules=(), cards=(), where=None, patch=(), ban=None, seed=1, **options):
    loaded = Cards.load(find_game(game), cards, None, where, patch)
    return plan_job(loaded, loaded.rule_sets(rules, ban), seed=seed, **options)


def make_stepper(job, program=None):
    return Stepper(program or load_program(job.game.kernels), *job.seat(job.rule_sets[0]))
