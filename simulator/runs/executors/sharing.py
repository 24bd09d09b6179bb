"""Shares deals out among workers that may die or hang, so that each deal counts once."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import Protocol

from simulator.errors import RunError
from simulator.inputs.problems import notice
from simulator.runs.executors.worker import WorkerLostError
from simulator.runs.shards import Tallies

_MOST_FAILURES = 3
_SHARD_SECONDS = 0.2  # Short enough for a smooth bar and a prompt Ctrl-C.
_LEAST_SECONDS = 0.004  # The last shards get ever smaller, but each has a cost to send and add up.
_ALONE_SECONDS = 0.3  # A job that takes less than this is over before a worker could start.
_LOOK_SECONDS = 0.2
_PATIENCE_SECONDS = 30.0  # A shard is late after this,
_PATIENCE_FACTOR = 20  # and after this many times what its pace predicts.

Played = tuple[range, Tallies]
Attempt = Future[tuple[Tallies, float]]  # With the seconds that it took.


class Crew(Protocol):
    """The workers of one batch."""

    backlog: int  # The shards that each worker is given at a time.

    def count(self) -> int: ...

    def start(self, shard: range, is_spare: bool = False) -> Attempt:
        """The attempt fails with `WorkerLostError` if its worker dies."""

    def note_late(self, attempt: Attempt) -> None:
        """Its worker is to get no more shards while it lasts."""

    def release(self, attempt: Attempt) -> None:
        """It has ended, or is no longer wanted."""


class Cutter:
    """Cuts shards to size as it learns the pace. The sum of the tallies is the same for any cut."""

    def __init__(self, deals: range, seconds: float = _SHARD_SECONDS) -> None:
        self.left = deals
        self._size, self._pace, self._seconds = 1, 0.0, seconds

    def cut(self, sharers: int) -> range:
        least = int(_LEAST_SECONDS / self._pace) if self._pace else 0
        size = max(1, min(self._size, max(least, -(-len(self.left) // sharers))))
        shard, self.left = self.left[:size], self.left[size:]
        return shard

    def learn(self, shard: range, seconds: float) -> None:
        self._pace = max(seconds, 1e-6) / len(shard)
        fitting = int(self._seconds / self._pace)
        most = max(16 * len(shard), self._size)  # A batch's small last shards do not undo growth.
        # Much of a tiny shard's time is overhead, so growth goes on unless the shard was slow.
        self._size = min(most, max(fitting, 2 * len(shard) * (seconds < 1 and fitting < 8)))

    def predict(self, shard: range) -> float:
        """In seconds, and 0 until a shard is played."""
        return len(shard) * self._pace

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


@dataclass
class _Race:
    """The attempts at one shard: the oldest, and at most one spare."""

    attempts: list[Attempt]
    since: float
    patience: float


class Sharer:
    """A hung worker looks just like a slow deal. So a late shard is also given to a spare worker,
    and the first answer counts. Lateness is never a failure, and never ends the oldest attempt.
    """

    def __init__(self) -> None:
        self._patience = _PATIENCE_SECONDS

    def play(self, crew: Crew, cutter: Cutter) -> Iterator[Played]:
        retries, races = Retries(), dict[range, _Race]()
        while cutter.left or retries.waiting or races:
            count = crew.count()
            sharers = max(count, 1)
            while (cutter.left or retries.waiting) and len(races) < crew.backlog * sharers:
                shard = retries.waiting.pop() if retries.waiting else cutter.cut(sharers)
                patience = max(self._patience, _PATIENCE_FACTOR * cutter.predict(shard))
                races[shard] = _Race([crew.start(shard)], time.monotonic(), patience)
            attempts = [attempt for race in races.values() for attempt in race.attempts]
            done = wait(attempts, _LOOK_SECONDS, FIRST_COMPLETED).done
            for shard, race in list(races.items()):
                if ended := next((each for each in race.attempts if each in done), None):
                    yield from self._settle(crew, cutter, retries, shard, race, ended)
                    if not race.attempts:
                        del races[shard]
                elif not count:
                    race.since = time.monotonic()
                elif time.monotonic() - race.since > race.patience:
                    _add_spare(crew, shard, race)

    def _settle(
        self,
        crew: Crew,
        cutter: Cutter,
        retries: Retries,
        shard: range,
        race: _Race,
        ended: Attempt,
    ) -> Iterator[Played]:
        try:
            tallies, seconds = ended.result()
        except WorkerLostError as error:
            race.attempts.remove(ended)
            crew.release(ended)
            if not race.attempts:
                retries.add(shard, str(error))
            return
        if ended is not race.attempts[-1]:  # It was only slow, as other shards may be.
            self._patience = max(self._patience, race.patience)
        while race.attempts:
            crew.release(race.attempts.pop())
        cutter.learn(shard, seconds)
        yield shard, tallies


def _add_spare(crew: Crew, shard: range, race: _Race) -> None:
    notice(
        f"A worker has not finished games {2 * shard.start} to {2 * shard.stop - 1} after "
        f"{race.patience:.0f} s. Another plays them too, and the first answer counts."
    )
    crew.note_late(race.attempts[-1])
    if len(race.attempts) > 1:
        crew.release(race.attempts.pop())
    race.attempts.append(crew.start(shard, is_spare=True))
    race.since, race.patience = time.monotonic(), 2 * race.patience
