"""Results depend on the job alone: not on workers, shards or the order of a sheet."""

import sys
from functools import reduce
from itertools import pairwise
from operator import add
from pathlib import Path

import numpy as np
import pytest
from polars.testing import assert_frame_equal

import simulator
from simulator.runs.executors import executor
from simulator.runs.executors.worker import Worker
from simulator.runs.shards import ShardPlayer, Work
from tests.jobs import make_job

TEN = Path(__file__).with_name("ten.csv")
RULES = ["ff8", "lunar,trade=diff"]


def simulate(**options):
    return simulator.simulate("triad", **{"games": 600, "seed": 5, "workers": 1, **options})


def assert_same_tables(left, right):
    assert list(left) == list(right)
    for name in left:
        assert_frame_equal(left[name], right[name], check_exact=True)


def test_two_worker_processes_give_the_tables_of_one(monkeypatch):
    shards = {}

    class Watched(Worker):
        def __call__(self, work, shard):
            shards.setdefault(self._process, []).extend(shard)
            return super().__call__(work, shard)

    alone = simulate(rules=RULES)
    monkeypatch.setattr(executor, "Worker", Watched)
    monkeypatch.setattr(executor.Cutter, "is_worth_sharing", lambda *_: True)
    assert_same_tables(simulate(rules=RULES, workers=2), alone)
    assert len(shards) == 2
    assert sorted(deal for deals in shards.values() for deal in deals) == list(range(300))
    assert all(process.poll() is not None for process in shards)


@pytest.mark.parametrize("players", [["random", "scripted"], ["search:20"]])
def test_any_cut_in_any_order_gives_the_same_tallies(players):
    work = Work.of(make_job("triad", rules=RULES, players=players))
    whole, play = ShardPlayer(work)(range(24)), ShardPlayer(work)
    for cuts in (range(25), (0, 1, 24), (0, 7, 7, 20, 24)):
        shards = [play(range(*ends)) for ends in reversed(list(pairwise(cuts)))]
        for expected, *parts in zip(whole, *shards, strict=True):
            assert expected.deals == 24
            np.testing.assert_equal(reduce(add, parts).arrays(), expected.arrays())


def test_a_lost_worker_is_a_run_error():
    worker = Worker()
    worker.stop()
    cause = "ended with code 1" if sys.platform == "win32" else "stopped"  # Windows has no signals.
    with pytest.raises(simulator.RunError, match=cause):
        worker(Work.of(make_job("triad")), range(5, 10))
    worker.close()


def test_a_sheet_in_another_order_gives_the_same_tables(tmp_path):
    header, *rows = TEN.read_text("utf-8").splitlines()
    (tmp_path / "ten.csv").write_text("\n".join([header, *reversed(rows)]), "utf-8")
    assert_same_tables(simulate(cards=tmp_path / "ten.csv"), simulate(cards=TEN))


def test_a_rule_set_plays_the_same_alone_as_beside_another():
    assert simulate(rules=RULES)["rules"].row(1) == simulate(rules=RULES[1])["rules"].row(0)


def test_a_drawn_seed_repeats_its_run_and_another_does_not():
    drawn = simulate(seed=None)
    assert_same_tables(simulate(seed=drawn.run["seed"]), drawn)
    assert not simulate(seed=drawn.run["seed"] + 1)["cards"].equals(drawn["cards"])
