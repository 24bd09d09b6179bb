"""Plays deals, in this process or in several."""

import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from numbers import Integral
from typing import Protocol

from simulator.errors import InputError, RunError
from simulator.runs.executors.sharing import Attempt, Cutter, Played, Sharer
from simulator.runs.executors.worker import Worker
from simulator.runs.shards import ShardPlayer, Tallies, Work

MAX_WORKERS = 1024


class ExecutorError(RunError):
    """The means of playing failed, and other means could finish the run."""


class Executor(Protocol):
    def play(self, work: Work, deals: range) -> Iterator[Played]:
        """Every deal's tallies, a shard at a time, in any order."""

    def close(self) -> None: ...


def count_workers(requested: int | None) -> int:
    if requested is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not isinstance(requested, Integral) or not 1 <= requested <= MAX_WORKERS:
        raise InputError(f"--workers must be from 1 to {MAX_WORKERS}, not {requested!r}.")
    return int(requested)


def _timed(play: Callable[[range], Tallies], shard: range) -> tuple[Tallies, float]:
    started = time.perf_counter()
    return play(shard), time.perf_counter() - started


class Processes:
    """Plays in this process until that proves slow, and from then on in workers."""

    def __init__(self, workers: int) -> None:
        self._count, self._spent, self._sharer = workers, 0.0, Sharer()
        self._crew, self._cutter = _Crew(workers), Cutter(range(0))
        self._work: Work | None = None
        self._player: ShardPlayer | None = None

    def play(self, work: Work, deals: range) -> Iterator[Played]:
        self._take_on(work, deals)
        cutter, play = self._cutter, self._player
        # Only a worker can be stopped at once, or replaced when the user's code hangs or crashes.
        needs_worker = work.searches or any(seating.lineup for seating in work.seatings)
        while cutter.left:
            is_worth_it = self._count > 1 and cutter.is_worth_sharing(self._spent)
            if self._crew.workers or is_worth_it or needs_worker:
                self._crew.take_on(work, min(self._count, len(cutter.left)))
                yield from self._sharer.play(self._crew, cutter)
            else:
                play, shard = play or ShardPlayer(work), cutter.cut(1)
                self._player = play if work.schedule else None  # Or no next work could use it.
                tallies, seconds = _timed(play, shard)
                cutter.learn(shard, seconds)
                self._spent += seconds
                yield shard, tallies

    def _take_on(self, work: Work, deals: range) -> None:
        """A work that follows the last keeps its records, and goes at the same pace."""
        if not work.follows(self._work):
            self._cutter, self._player = Cutter(deals), None
        elif self._player:
            self._player.schedule = work.schedule
        self._work, self._cutter.left = work, deals

    def close(self) -> None:
        self._crew.close()


class _Crew:
    """Worker processes: as many as were asked for, and at most one spare for each."""

    backlog = 1
    _work: Work

    def __init__(self, count: int) -> None:
        self._count = count
        self.workers: list[Worker] = []
        self._busy: dict[Attempt, Worker] = {}
        self._threads = ThreadPoolExecutor(2 * count)

    def take_on(self, work: Work, workers: int) -> None:
        self._work = work
        while len(self.workers) < workers:
            self._hire()

    def _hire(self) -> Worker:
        self.workers.append(Worker())
        return self.workers[-1]

    def count(self) -> int:
        return self._count

    def start(self, shard: range, is_spare: bool = False) -> Attempt:
        busy = set(self._busy.values())
        worker = next((each for each in self.workers if each not in busy), None) or self._hire()
        attempt = self._threads.submit(_timed, partial(worker, self._work), shard)
        self._busy[attempt] = worker
        return attempt

    def note_late(self, attempt: Attempt) -> None:
        """A busy worker gets no shard in any case."""

    def release(self, attempt: Attempt) -> None:
        worker = self._busy.pop(attempt)
        if not attempt.done() or attempt.exception():
            worker.stop()
            self.workers.remove(worker)
            attempt.add_done_callback(lambda _: worker.close())

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()
        self._threads.shutdown()
        for worker in self.workers:
            worker.close()
