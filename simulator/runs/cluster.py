"""Plays shards on a Dask cluster.

Workers need only Evenhand itself: the work holds all cards and rules. Each compiles the game for
its own processor.
"""

import logging
import pickle
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any
from uuid import uuid4

from simulator.engine.program import load_program, source_digest
from simulator.errors import EvenhandError, InputError, RunError
from simulator.games import find_game
from simulator.inputs.problems import notice
from simulator.runs.executor import Cutter, Played, Retries
from simulator.runs.shards import ShardPlayer, Tallies, Work
from simulator.version import __version__

_CONNECT_SECONDS = 5
_SHARD_SECONDS = 0.5
_QUEUED = 2  # Shards for each thread, so that none waits for the network.
_LOOK_SECONDS = 0.2

_held = threading.local()


def _edition(game: str) -> str:
    return f"{__version__} ({game} engine {source_digest(find_game(game).kernels)})"


def _play(name: str, edition: str, work: Work, shard: range) -> tuple[Tallies, float]:
    """Runs on a worker. Returns the seconds that the games took, too."""
    if getattr(_held, "name", None) != name:
        if (own := _edition(work.game)) != edition:
            raise RunError(
                f"A Dask worker has Evenhand {own}, and this is {edition}. They must match."
            )
        code = load_program(find_game(work.game).kernels).code
        _held.player, _held.name = ShardPlayer(replace(work, code=code)), name
    started = time.perf_counter()
    return _held.player(shard), time.perf_counter() - started


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = address
        self._client: Any = None

    def _connect(self) -> Any:
        try:
            from distributed import Client
        except ImportError:
            raise InputError('--scheduler needs Dask: pip install "evenhand[cluster]"') from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Failures are told below.
        try:
            return Client(self._address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except OSError:
            raise RunError(f"No Dask scheduler answers at {self._address}.") from None
        except (ValueError, TypeError) as error:
            raise InputError(f'--scheduler "{self._address}" is no address: {error}') from None

    def play(self, work: Work, deals: range) -> Iterator[Played]:
        self._client = self._client or self._connect()
        try:
            yield from self._play(replace(work, code=None), deals)
        except EvenhandError:
            raise
        except Exception as error:  # Dask's own are many, and a worker's may be anything.
            raise RunError(
                f"The cluster at {self._address} failed: {type(error).__name__}: {error}. Its "
                f"scheduler and workers must be running, each with Evenhand {__version__}."
            ) from None

    def _play(self, work: Work, deals: range) -> Iterator[Played]:
        from distributed import KilledWorker, wait

        client, name, edition = self._client, uuid4().hex, _edition(work.game)
        # A task, unlike scattered data, is made again if the workers that hold it are lost.
        shared = client.submit(pickle.loads, pickle.dumps(work), key=f"work-{name}")
        cutter, retries = Cutter(deals, _SHARD_SECONDS), Retries()
        busy: dict[Any, range] = {}
        has_waited = False
        while cutter.left or retries.waiting or busy:
            threads = sum(client.nthreads().values())
            if not threads and not has_waited:
                notice(f"The scheduler at {self._address} has no workers. Waiting for one.")
            has_waited |= not threads
            while (cutter.left or retries.waiting) and len(busy) < _QUEUED * max(threads, 1):
                shard = retries.waiting.pop() if retries.waiting else cutter.cut(max(threads, 1))
                busy[client.submit(_play, name, edition, shared, shard, pure=False)] = shard
            with client.as_current(), suppress(TimeoutError):
                wait(list(busy), _LOOK_SECONDS, "FIRST_COMPLETED")
            for future in [future for future in busy if future.done()]:
                shard = busy.pop(future)
                try:
                    tallies, seconds = future.result()
                except KilledWorker:
                    retries.add(shard, "died")
                else:
                    cutter.learn(shard, seconds)
                    yield shard, tallies

    def close(self) -> None:
        if self._client is not None:
            with suppress(OSError):
                self._client.close(timeout=1)
