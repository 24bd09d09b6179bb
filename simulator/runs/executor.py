"""Plays deals, in this process or in several."""

import os
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial
from numbers import Integral
from typing import Protocol

from simulator.errors import InputError, RunError
from simulator.inputs.problems import notice
from simulator.runs.shards import ShardPlayer, Tallies, Work
from simulator.runs.worker import Worker, WorkerLostError

MAX_WORKERS = 1024

_MOST_FAILURES = 3
_SHARD_SECONDS = 0.2  # Short enough for a smooth bar and a prompt Ctrl-C.
_ALONE_SECONDS = 0.3  # A job that takes less than this is over before a worker could start.

Played = tuple[range, Tallies]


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


class Cutter:
    """Cuts shards to size as it learns the pace. The sum of the tallies is the same for any cut."""

    def __init__(self, deals: range, seconds: float = _SHARD_SECONDS) -> None:
        self.left = deals
        self._size, self._pace, self._seconds = 1, 0.0, seconds

    def cut(self, sharers: int) -> range:
        size = max(1, min(self._size, -(-len(self.left) // sharers)))
        shard, self.left = self.left[:size], self.left[size:]
        return shard

    def learn(self, shard: range, seconds: float) -> None:
        self._pace = max(seconds, 1e-6) / len(shard)
        fitting = int(self._seconds / self._pace)
        # Much of a tiny shard's time is overhead, so growth goes on unless the shard was slow.
        self._size = min(
            16 * len(shard), max(fitting, 2 * len(shard) * (seconds < 1 and fitting < 8))
        )

    def timed(self, play: Callable[[range], Tallies], shard: range) -> Played:
        started = time.perf_counter()
        tallies = play(shard)
        self.learn(shard, time.perf_counter() - started)
        return shard, tallies

    def is_worth_sharing(self, spent: float) -> bool:
        has_much_left = spent > _ALONE_SECONDS / 10 and len(self.left) * self._pace > _ALONE_SECONDS
        return has_much_left or spent > 4 * _ALONE_SECONDS


class Retries:
    """Shards whose worker died. One that fails again is halved, until a deal stands accused."""

    def __init__(self) -> None:
        self.waiting: list[range] = []
        self._failures: Counter[range] = Counter()

    def add(self, shard: range, cause: str) -> None:
        self._failures[shard] += 1
        if self._failures[shard] == 1:
            notice(f"A worker {cause}. Its games are played again.")
        if len(shard) == 1 and self._failures[shard] >= _MOST_FAILURES:
            raise RunError(
                f"Deal {shard.start} (games {2 * shard.start} and {2 * shard.start + 1}) keeps "
                f"failing: its worker {cause}."
            )
        if len(shard) == 1 or self._failures[shard] == 1:
            self.waiting.append(shard)
        else:
            halves = shard[len(shard) // 2 :], shard[: len(shard) // 2]
            self._failures.update(halves)
            self.waiting += halves


class Processes:
    """Plays in this process until that proves slow, and from then on in workers."""

    def __init__(self, workers: int) -> None:
        self._count, self._spent = workers, 0.0
        self._workers: list[Worker] = []
        self._threads = ThreadPoolExecutor(workers)

    def play(self, work: Work, deals: range) -> Iterator[Played]:
        cutter, play, searches = Cutter(deals), None, work.searches
        may_crash = any(seating.lineup for seating in work.seatings)  # It runs the user's code.
        while cutter.left:
            is_worth_it = self._count > 1 and (may_crash or cutter.is_worth_sharing(self._spent))
            if self._workers or is_worth_it or searches:  # Only a worker can be stopped at once.
                yield from self._share(work, cutter)
            else:
                play, started = play or ShardPlayer(work), time.perf_counter()
                yield cutter.timed(play, cutter.cut(1))
                self._spent += time.perf_counter() - started

    def _share(self, work: Work, cutter: Cutter) -> Iterator[Played]:
        while len(self._workers) < min(self._count, len(cutter.left)):
            self._workers.append(Worker())
        idle, retries = list(self._workers), Retries()
        busy: dict[Future[Played], tuple[Worker, range]] = {}
        while cutter.left or retries.waiting or busy:
            while (cutter.left or retries.waiting) and idle:
                worker = idle.pop()
                shard = retries.waiting.pop() if retries.waiting else cutter.cut(self._count)
                busy[self._threads.submit(cutter.timed, partial(worker, work), shard)] = (
                    worker,
                    shard,
                )
            for finished in wait(busy, timeout=1, return_when=FIRST_COMPLETED).done:
                worker, shard = busy.pop(finished)
                try:
                    played = finished.result()
                except WorkerLostError as error:
                    idle.append(self._replace(worker))
                    retries.add(shard, str(error))
                else:
                    idle.append(worker)
                    yield played

    def _replace(self, lost: Worker) -> Worker:
        lost.stop()
        lost.close()
        self._workers.remove(lost)
        self._workers.append(Worker())
        return self._workers[-1]

    def close(self) -> None:
        for worker in self._workers:
            worker.stop()
        self._threads.shutdown()
        for worker in self._workers:
            worker.close()
