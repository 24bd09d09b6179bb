from contextlib import closing
from dataclasses import replace

from simulator.runs.executors.executor import Processes
from simulator.runs.folder.checkpoint import Checkpoint
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from tests.jobs import make_job


def test_a_batch_that_skips_deals_is_not_taken_for_damaged(tmp_path):
    job = make_job("triad")
    trial = replace(job.trial(job.rule_sets[0]), focus=frozenset({0}))
    work, deals = Work.of_trials(job.game, job.seed, [trial]), range(200)
    with (
        Checkpoint.begin(tmp_path, {}) as saved,
        closing(Runner(Processes(1), False, saved)) as runner,
    ):
        (tally,) = runner.play(work, deals)
        saved.flush()
        assert 0 < tally.deals < 200
        assert saved.progress(work, deals).left == []
