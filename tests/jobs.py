"""Short cuts from options to the engine, for tests and benchmarks."""

from simulator.api.options import DeckOptions, defaults_of
from simulator.api.planning import plan_job
from simulator.api.sources.loading import Cards
from simulator.engine.batch import Counts, Scratch, play_deals, take_seats
from simulator.engine.program import load_program
from simulator.engine.stepper import Stepper
from simulator.engine.tally import Tally


def make_job(game, *, seed=1, **given):
    options = defaults_of(DeckOptions) | given | {"seed": seed}
    loaded = Cards.load(game, options)
    return plan_job(loaded, loaded.rule_sets(options["rules"], options["ban"]), options)


def make_stepper(job, program=None):
    program = program or load_program(job.game.kernels)
    return Stepper(program, *job.seat(job.rule_sets[0]), networks=_networks(job))


def _networks(job):
    return job.trial(job.rule_sets[0]).network_records(job.game)


def play_batch(program, job, deals, seated=None, state=None):
    """`seated` is the setup and the match, if they are not the job's own."""
    setup, match = seated or job.seat(job.rule_sets[0])
    scratch, counts = Scratch(), Counts()
    take_seats(match, scratch, networks=_networks(job))
    state = state or job.game.kernels.state()
    program[play_deals](state, setup, match, scratch, counts, deals.start, deals.stop)
    return Tally.of(counts, len(job.pool))
