"""Plays shards on a Dask cluster.

Workers need only Evenhand itself: the work holds all cards and rules. Each compiles the game for
its own processor.
"""

import asyncio
import logging
import pickle
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any
from uuid import uuid4

from simulator.engine.program import load_program, source_digest
from simulator.errors import EvenhandError, InputError, RunError
from simulator.games import find_game
from simulator.inputs.problems import notice
from simulator.runs.executors.executor import ExecutorError
from simulator.runs.executors.sharing import Attempt, Cutter, Played, Sharer
from simulator.runs.executors.worker import WorkerLostError
from simulator.runs.shards import ShardPlayer, Tallies, Work
from simulator.version import __version__

_CONNECT_SECONDS = 5
_SILENT_SECONDS = 60  # A scheduler that answers nothing for so long is lost.
_SHARD_SECONDS = 0.5

_held = threading.local()


@cache
def _edition(game: str) -> str:
    return f"{__version__} ({game} engine {source_digest(find_game(game).kernels)})"


def _play(name: str, game: str, edition: str, work: bytes, shard: range) -> tuple[Tallies, float]:
    """Runs on a worker. Returns the seconds that the games took, too."""
    if getattr(_held, "name", None) != name:
        if (own := _edition(game)) != edition:
            raise RunError(
                f"A Dask worker has Evenhand {own}, and this is {edition}. They must match."
            )
        code = load_program(find_game(game).kernels).code
        _held.player, _held.name = ShardPlayer(replace(pickle.loads(work), code=code)), name
    started = time.perf_counter()
    return _held.player(shard), time.perf_counter() - started


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self._client: Any = None
        self._sharer = Sharer()
        self._late: dict[Attempt, list[str]] = {}

    def _connect(self) -> Any:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('--scheduler needs Dask: pip install "evenhand[cluster]"') from None
        for name in ("distributed", "distributed.client"):  # Failures are told below.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            return Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise RunError(f"No Dask scheduler answers at {self._address}.") from None
        except (ValueError, TypeError) as error:
            raise InputError(f'--scheduler "{self._address}" is no address: {error}') from None

    def play(self, work: Work, deals: range) -> Iterator[Played]:
        self._client = self._client or self._connect()
        try:
            crew = _Crew(self._client, self._address, replace(work, code=None), self._late)
            yield from self._sharer.play(crew, Cutter(deals, _SHARD_SECONDS))
        except EvenhandError:
            raise
        except (Exception, asyncio.CancelledError) as error:  # A worker's may be anything.
            raise ExecutorError(
                f"The cluster at {self._address} failed: {self._cause(error)}."
            ) from None

    def _cause(self, error: BaseException) -> str:
        """Dask has many errors for a lost scheduler, so this asks whether it is still there."""
        try:
            self._client.nthreads(callback_timeout=_CONNECT_SECONDS)
        except (Exception, asyncio.CancelledError):
            return "its scheduler has stopped, or can no longer be reached"
        if isinstance(error, CancelledError | asyncio.CancelledError | TimeoutError):
            return "its scheduler dropped the games, as it does in a restart"
        return f"{type(error).__name__}: {error}. Each worker needs Evenhand {__version__}"

    def close(self) -> None:
        if self._client is not None:
            with suppress(OSError, asyncio.CancelledError):
                self._client.close(timeout=1)


class _Crew:
    """Dask cannot stop a task, so a worker with a late one is passed over until that ends.

    `late` holds such attempts, each with its workers' addresses, and outlasts the batch.
    """

    backlog = 2  # So that no thread waits for the network.

    def __init__(
        self, client: Any, address: str, work: Work, late: dict[Attempt, list[str]]
    ) -> None:
        self._client, self._address, self._late = client, address, late
        self._about = uuid4().hex, work.game, _edition(work.game)
        self._work = pickle.dumps(work)
        self._shared: Any = None
        self._tasks: dict[Attempt, Any] = {}
        self._chosen: list[str] | None = None  # None leaves the choice of worker to Dask.
        self._has_waited = False

    def _ask(self, question: str, **given: object) -> Any:
        ask = getattr(self._client.scheduler, question)
        return self._client.sync(ask, callback_timeout=_SILENT_SECONDS, **given)

    def count(self) -> int:
        threads = self._ask("ncores")
        if not threads and not self._has_waited:
            notice(f"The scheduler at {self._address} has no workers. Waiting for one.")
            self._has_waited = True
        for attempt in [each for each in self._late if each.done()]:
            del self._late[attempt]
        marks = Counter(worker for workers in self._late.values() for worker in workers)
        fewest = min((marks[worker] for worker in threads), default=0)
        best = sorted(worker for worker in threads if marks[worker] == fewest)
        chosen = best if len(best) < len(threads) else None
        if chosen != self._chosen:  # A hung worker may hold the only copy of the work.
            self._chosen, self._shared = chosen, None
        return sum(threads[worker] for worker in best)

    def note_late(self, attempt: Attempt) -> None:
        key = self._tasks[attempt].key
        playing = [worker for worker, keys in self._ask("processing").items() if key in keys]
        self._late[attempt] = [*playing, *self._ask("who_has", keys=[key]).get(key, ())]
        self.count()

    def _submit(self, *call: object) -> Any:
        return self._client.submit(*call, pure=False, workers=self._chosen)

    def start(self, shard: range, is_spare: bool = False) -> Attempt:
        """A spare brings its own copy of the work, so that it waits for no other worker."""
        if self._shared is None:  # A task, unlike scattered data, is made again if it is lost.
            self._shared = self._submit(bytes, self._work)
        task = self._submit(_play, *self._about, self._work if is_spare else self._shared, shard)
        # Fetching a result can hang as well, so it is part of the attempt.
        attempt = asyncio.run_coroutine_threadsafe(
            self._fetch(task), self._client.loop.asyncio_loop
        )
        self._tasks[attempt] = task
        return attempt

    async def _fetch(self, task: Any) -> tuple[Tallies, float]:
        from distributed import KilledWorker

        try:
            tallies, seconds = await self._client.gather(task, asynchronous=True)
        except KilledWorker:
            raise WorkerLostError("died") from None
        return tallies, seconds

    def release(self, attempt: Attempt) -> None:
        del self._tasks[attempt]
        if attempt not in self._late:
            attempt.cancel()
