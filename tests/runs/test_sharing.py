"""Late shards, with a crew whose answers and clock are scripted."""

from concurrent.futures import Future
from itertools import count, pairwise
from types import SimpleNamespace

import pytest

from simulator.runs.executors import sharing
from simulator.runs.executors.sharing import Cutter, Sharer
from simulator.runs.executors.worker import WorkerLostError


class Crew:
    """One worker. `act` is given all attempts so far, whenever another starts."""

    backlog = 1

    def __init__(self, act):
        self.act, self.attempts, self.live, self.times, self.most = act, [], set(), [], 0

    def count(self):
        return 1

    def start(self, shard, is_spare=False):
        self.attempts.append(Future())
        self.live.add(self.attempts[-1])
        self.times.append(sharing.time.monotonic())
        self.most = max(self.most, len(self.live))
        self.act(self.attempts)
        return self.attempts[-1]

    def note_late(self, attempt):
        assert attempt in self.live

    def release(self, attempt):
        self.live.remove(attempt)


@pytest.fixture(autouse=True)
def a_second_for_each_look_at_the_clock(monkeypatch):
    monkeypatch.setattr(sharing, "time", SimpleNamespace(monotonic=count().__next__))
    monkeypatch.setattr(sharing, "_LOOK_SECONDS", 0)


def play_one_deal(crew):
    played = list(Sharer().play(crew, Cutter(range(1))))
    assert not crew.live
    return played


def test_a_slow_deal_outlasts_any_number_of_spares_which_come_ever_later():
    crew = Crew(lambda attempts: len(attempts) == 7 and attempts[0].set_result(("slow", 1)))
    assert play_one_deal(crew) == [(range(1), "slow")]
    assert crew.most == 2
    waits = [later - earlier for earlier, later in pairwise(crew.times)]
    assert all(later > 1.5 * earlier for earlier, later in pairwise(waits))


def test_two_answers_at_once_count_once():
    def both_answer(attempts):
        for attempt in attempts if len(attempts) == 2 else ():
            attempt.set_result(("tallies", 1))

    assert play_one_deal(Crew(both_answer)) == [(range(1), "tallies")]


def test_spares_that_die_do_not_accuse_a_slow_deal():
    def act(attempts):
        if len(attempts) == 6:
            attempts[0].set_result(("slow", 1))
        elif len(attempts) > 1:
            attempts[-1].set_exception(WorkerLostError("died"))

    assert play_one_deal(Crew(act)) == [(range(1), "slow")]


def test_the_last_shards_are_not_cut_smaller_than_is_worth_sending():
    cutter, sizes = Cutter(range(100_000)), []
    while cutter.left:
        sizes.append(len(shard := cutter.cut(2)))
        cutter.learn(shard, len(shard) * sharing._LEAST_SECONDS / 1000.5)
    assert sum(sizes) == 100_000
    assert min(sizes[3:-1]) == 1000
