"""A worker process, and its handle in the parent.

Workers start as fresh interpreters and talk over their standard streams. Unlike
`multiprocessing`, this never imports the caller's script again, so that needs no `__main__` guard.
"""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO, Any, cast

from simulator.errors import EvenhandError, RunError
from simulator.runs.shards import Schedule, ShardPlayer, Tallies, Work

_START = (
    "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN)\n"  # The parent handles Ctrl-C.
    "from simulator.runs.executors.worker import serve; serve()"
)


def _send(stream: IO[bytes], message: object) -> None:
    pickle.dump(message, stream)
    stream.flush()


def _take_streams() -> tuple[IO[bytes], IO[bytes]]:
    """Put the pipes out of reach of whatever a Python player prints or reads."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return requests, replies


def serve() -> None:
    """Take work, and play its shards, until the parent goes away."""
    requests, replies = _take_streams()
    play = None
    with suppress(EOFError, BrokenPipeError, pickle.UnpicklingError):
        while True:
            news, shard = pickle.load(requests)
            try:
                if isinstance(news, Work):
                    play = ShardPlayer(news)
                elif play and news:
                    play.schedule = news
                _send(replies, play and play(shard))
            except (ArithmeticError, IndexError, EvenhandError) as error:  # Not the worker's fault.
                _send(replies, error)
    os._exit(0)  # Skips flushing replies that nobody reads.


class WorkerLostError(RunError):
    """Its text says how the process ended."""


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A new process inherits this, so Ctrl-C cannot reach it while its interpreter starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


class Worker:
    def __init__(self) -> None:
        self._work: Work | None = None
        with _ctrl_c_held():
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", _START],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ
                | {
                    "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
                    "OPENBLAS_NUM_THREADS": "1",
                },
            )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)

    def __call__(self, work: Work, shard: range) -> Tallies:
        try:
            _send(self._requests, (self._news_in(work), shard))
            self._work = work
            reply: Any = pickle.load(self._replies)
        except (EOFError, OSError, pickle.UnpicklingError):
            raise WorkerLostError(_ending(self._process.wait())) from None
        if isinstance(reply, Exception):
            raise reply
        return cast(Tallies, reply)

    def _news_in(self, work: Work) -> Work | Schedule | None:
        """What the worker does not hold yet. A whole work takes megabytes."""
        if work is self._work:
            return None
        return work.schedule if work.follows(self._work) else work

    def stop(self) -> None:
        self._process.kill()
        self._process.wait()

    def close(self) -> None:
        """Call after `stop`, once no thread is waiting for a reply."""
        for stream in (self._requests, self._replies):
            with suppress(OSError):
                stream.close()


def _ending(code: int) -> str:
    return f"was stopped ({signal.strsignal(-code)})" if code < 0 else f"ended with code {code}"
