"""Batches in a row, as a search plays them. An executor keeps what it can from one to the next."""

from contextlib import closing
from unittest.mock import Mock

import numpy as np
import pytest

from simulator.runs.arena import Arena, pairs_of
from simulator.runs.executors import executor, sharing, worker
from simulator.runs.executors.executor import Processes
from simulator.runs.runner import Runner
from simulator.runs.shards import Schedule, Work
from tests.jobs import make_job
from tests.studies.sheets import twins, write_sheet

DEALS = 30
WON, LOST = (2, 2), (0, 0)  # Side A's half points in a deal's two games.


@pytest.mark.parametrize("workers", [1, 2])
def test_each_batch_has_its_own_decks_and_rules(tmp_path, monkeypatch, workers):
    """Giants take all that they touch, and under Reverse nothing."""
    sent, send = [], worker._send

    def noting(stream, message):
        sent.append(type(message[0]))
        send(stream, message)

    monkeypatch.setattr(worker, "_send", noting)
    monkeypatch.setattr(executor, "ShardPlayer", players := Mock(wraps=executor.ShardPlayer))
    monkeypatch.setattr(executor, "Cutter", cutters := Mock(wraps=executor.Cutter))
    monkeypatch.setattr(sharing, "_ALONE_SECONDS", -1)
    sheet = write_sheet(tmp_path / "cards.csv", [*twins(5), *twins(5, (10, 10, 10, 10), "Giant")])
    with closing(Runner(Processes(workers))) as runner:
        for rules, ends in (("ff8", (WON, LOST)), ("ff8,reverse", (LOST, WON))):
            job = make_job("triad", cards=sheet, rules=rules)
            decks = [
                [job.pool.index(f"{name} {n}") for n in range(5)] for name in ("Giant", "Twin")
            ]
            arena = Arena(job, runner)
            for own in (0, 1, 1, 0):
                (pairs,) = pairs_of(arena.play(decks, np.array([own, 1 - own]), 0, DEALS))
                assert pairs[ends[own]] == DEALS
    assert [call.args for call in cutters.call_args_list].count((range(DEALS),)) == 2
    if workers == 1:
        assert players.call_count == 2
    else:
        assert sent.count(Work) <= 4
        assert sent.count(Schedule) >= 6
