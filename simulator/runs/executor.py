"""Plays a job's deals, in this process or in several."""

import os
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

import numpy as np
from tqdm import tqdm

from simulator.errors import InputError
from simulator.runs.job import Job
from simulator.runs.shards import ShardPlayer, Tallies, Work
from simulator.runs.worker import Worker

MAX_WORKERS = 1024

_SHARD_SECONDS = 0.2  # Short enough for a smooth bar and a prompt Ctrl-C.
_ALONE_SECONDS = 0.3  # A job that takes less than this is over before a worker could start.


def count_workers(requested: int | None) -> int:
    if requested is None:
        usable = getattr(os, "sched_getaffinity", None)
        return len(usable(0)) if usable else os.cpu_count() or 1
    if not isinstance(requested, int | np.integer) or not 1 <= requested <= MAX_WORKERS:
        raise InputError(
            f"--workers must be an integer from 1 to {MAX_WORKERS}, not {requested!r}."
        )
    return int(requested)


class _Cutter:
    """Cuts shards to size as it learns the pace. The sum of the tallies is the same for any cut."""

    def __init__(self, deals: range) -> None:
        self.left = deals
        self._size, self._pace = 1, 0.0

    def cut(self, sharers: int) -> range:
        size = max(1, min(self._size, -(-len(self.left) // sharers)))
        shard, self.left = self.left[:size], self.left[size:]
        return shard

    def timed(self, play: Callable[[range], Tallies], shard: range) -> Tallies:
        started = time.perf_counter()
        tallies = play(shard)
        self._pace = max(time.perf_counter() - started, 1e-6) / len(shard)
        self._size = min(16 * len(shard), int(_SHARD_SECONDS / self._pace))
        return tallies

    def is_worth_sharing(self, spent: float) -> bool:
        return spent > _ALONE_SECONDS / 10 and len(self.left) * self._pace > _ALONE_SECONDS


def play_shards(work: Work, deals: range, workers: int) -> Generator[Tallies, None, None]:
    """The tallies of every deal, a shard at a time, in any order."""
    cutter, play = _Cutter(deals), ShardPlayer(work)
    started = time.perf_counter()
    while cutter.left:
        if workers > 1 and cutter.is_worth_sharing(time.perf_counter() - started):
            yield from _share(work, cutter, min(workers, len(cutter.left)))
        else:
            yield cutter.timed(play, cutter.cut(1))


def _share(work: Work, cutter: _Cutter, workers: int) -> Iterator[Tallies]:
    with ExitStack() as closers, ThreadPoolExecutor(workers) as threads, ExitStack() as stoppers:
        idle: list[Worker] = []
        for _ in range(workers):
            idle.append(closers.enter_context(closing(Worker(work))))
            stoppers.callback(idle[-1].stop)
        busy: dict[Future[Tallies], Worker] = {}
        while cutter.left or busy:
            while cutter.left and idle:
                worker = idle.pop()
                busy[threads.submit(cutter.timed, worker, cutter.cut(workers))] = worker
            for finished in wait(busy, timeout=1, return_when=FIRST_COMPLETED).done:
                idle.append(busy.pop(finished))
                yield finished.result()


def play_job(job: Job, work: Work, workers: int, progress: bool = False) -> Tallies:
    games_a_deal = 2 * len(job.rule_sets)
    total: Tallies = ()
    bar = tqdm(
        total=job.deals * games_a_deal,
        unit=" games",
        unit_scale=True,
        leave=False,
        disable=not progress,
    )
    with bar, closing(play_shards(work, range(job.deals), workers)) as shards:
        for tallies in shards:
            total = tuple(a + b for a, b in zip(total, tallies, strict=True)) if total else tallies
            bar.update(tallies[0].deals * games_a_deal)
    return total
