"""A shard is a range of deals. Its tallies depend on nothing but the work and the range."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np

from simulator.engine.batch import Counts, Field, Match, Scratch, play_deals, take_seats
from simulator.engine.counting.meetings import MAX_ADJUSTED
from simulator.engine.counting.probes import Probes, Role
from simulator.engine.fixtures import ENTRIES, Fixtures, play_fixtures
from simulator.engine.language.kernels import clear, copy_into
from simulator.engine.language.records import (
    as_numbers,
    from_bytes,
    lazily_zeroed,
    on_a_page,
    to_bytes,
)
from simulator.engine.players.network import Network
from simulator.engine.players.strategy import Method
from simulator.engine.probing import Lab, probe_deals
from simulator.engine.program import Program, load_program
from simulator.engine.selfplay import Habits, Journal, study_deals
from simulator.engine.tally import Lessons, Tally, details_of
from simulator.games import files, find_game
from simulator.games.game import Game
from simulator.runs.agents import Host, Lineup
from simulator.runs.job import Job
from simulator.runs.players import kind_of
from simulator.runs.trials import Trial

Tallies = tuple[Tally, ...]  # One for each trial.


class Schedule(NamedTuple):
    """The parts of `Fixtures` that are in use."""

    entries: bytes
    cards: bytes


class Seating(NamedTuple):
    """A trial's records."""

    setup: bytes
    match: bytes
    probes: bytes | None
    lineup: Lineup | None
    field: bytes | None = None
    networks: tuple[bytes | None, ...] = ()
    habits: bytes | None = None  # For self-play, whose tallies hold lessons.

    def records(self) -> list[bytes]:
        """With its Python players and the work's schedule, these decide its counts."""
        return list(filter(None, (self.setup, self.match, self.probes, self.field, *self.networks)))


@dataclass(frozen=True)
class Work:
    """All that a worker needs. It reads no file and compiles nothing."""

    game: str
    code: bytes | None
    pool_size: int
    seatings: tuple[Seating, ...]
    file: files.GameFile | None = None
    schedule: Schedule | None = None

    def follows(self, last: "Work | None") -> bool:
        """Whether only its schedule is new, as in the thousands of small batches of a search."""
        if not (last and last.schedule and self.schedule):
            return False
        return replace(last, schedule=self.schedule) == self

    def without_cards(self) -> "Work":
        """Its tallies then lack the counts by card, which are most of their size."""
        return replace(self, pool_size=0)

    @property
    def searches(self) -> bool:
        """Whether a single deal may take long."""
        strategies = (each for s in self.seatings for each in from_bytes(Match, s.match).strategies)
        return any(kind_of(each).is_slow for each in strategies if each.method != Method.PYTHON)

    @property
    def has_lessons(self) -> bool:
        return any(seating.habits for seating in self.seatings)

    @classmethod
    def of(cls, job: Job) -> "Work":
        return cls.of_trials(job.game, job.seed, [job.trial(rules) for rules in job.rule_sets])

    @classmethod
    def of_trials(
        cls, game: Game, seed: int, trials: Sequence[Trial], paired: bool = False
    ) -> "Work":
        """With `paired`, each trial after the first is compared with it, deal by deal."""
        known: dict[bytes, bytes] = {}  # Equal ones are kept, and sent, once.
        seatings = []
        for place, trial in enumerate(trials):  # Refuse bad input first, and then compile.
            role = Role.ALONE if not paired else Role.VARIANT if place else Role.BASELINE
            setup, match = map(to_bytes, trial.seat(game, seed))
            extras = trial.probes(game, role), trial.field_record(game)
            probes, field = (None if each is None else to_bytes(each) for each in extras)
            saved = (each and to_bytes(each) for each in trial.network_records(game))
            networks = tuple(known.setdefault(each, each) if each else None for each in saved)
            setup = known.setdefault(setup, setup)
            seatings.append(Seating(setup, match, probes, Lineup.of(trial), field, networks))
        code = load_program(game.kernels).code
        return cls(
            game.name, code, len(trials[0].conditions.pool), tuple(seatings), files.file_of(game)
        )


def add_up(parts: Iterable[Tallies]) -> Tallies:
    total: Tallies = ()
    for part in parts:
        total = tuple(a + b for a, b in zip(total, part, strict=True)) if total else part
    return total


@lru_cache(maxsize=8)
def _program(game: Game, code: bytes | None) -> Program:
    return Program(game.kernels, code)


class _Seated(NamedTuple):
    """A seating, as records again."""

    setup: object
    match: Match
    probes: Probes | None
    host: Host | None
    field: Field | None
    networks: list[Network | None]
    habits: Habits | None


class ShardPlayer:
    def __init__(self, work: Work) -> None:
        game = files.load(work.file) if work.file else find_game(work.game)
        self._program, self.schedule = _program(game, work.code), work.schedule
        kernels = self._program.game
        self._state: object = lazily_zeroed(kernels.state)  # On a page, so its vectors are aligned.
        self._scratch, self._pool_size = lazily_zeroed(Scratch), work.pool_size
        self._lab, self._fixtures = cache(Lab), cache(Fixtures)
        self._journal = cache(partial(lazily_zeroed, Journal))
        read_network = cache(partial(from_bytes, Network))
        setups: dict[bytes, object] = {
            stored: on_a_page(kernels.setup, stored) for stored in {s.setup for s in work.seatings}
        }
        state: object = self._state
        scratch = self._scratch
        self._seatings = [
            _Seated(
                setups[setup],
                from_bytes(Match, match),
                None if probes is None else from_bytes(Probes, probes),
                lineup and Host(game, self._program, lineup, state, setups[setup], scratch),
                None if field is None else from_bytes(Field, field),
                [None if each is None else read_network(each) for each in networks],
                None if habits is None else from_bytes(Habits, habits),
            )
            for setup, match, probes, lineup, field, networks, habits in work.seatings
        ]

    def __call__(self, shard: range) -> Tallies:
        parts: list[Tallies] = []
        while shard or not parts:
            tallies, stop = [], shard.stop
            for seated in self._seatings:
                with seated.host.serving(seated.match) if seated.host else nullcontext():
                    tally, stop = self._play(seated, shard.start, stop)
                tallies.append(tally)
            parts, shard = [add_up([*parts, tuple(tallies)])], range(stop, shard.stop)
        return parts[0]

    def _play(self, seated: _Seated, start: int, stop: int) -> tuple[Tally, int]:
        counts, details = lazily_zeroed(Counts), {}
        has_random_deck = seated.field is None and not all(seated.match.has_deck)
        counts.credits.regresses = has_random_deck and 0 < self._pool_size <= MAX_ADJUSTED
        records = self._state, seated.setup, seated.match, self._scratch, counts
        take_seats(seated.match, self._scratch, seated.field, seated.networks)
        if seated.habits is not None:
            journal, lessons = self._journal(), []
            journal.habits = seated.habits
            while start < stop:
                first, start = start, self._program[study_deals](*records, journal, start, stop)
                lessons.append(Lessons.of(journal, first))
            return replace(Tally.of(counts, 0), lessons=tuple(lessons)), stop
        if self.schedule is not None:
            fixtures, entries = self._fixtures(), np.frombuffer(self.schedule.entries, np.int64)
            cards, count = np.frombuffer(self.schedule.cards, np.int16), len(entries) // ENTRIES
            as_numbers(fixtures.entries)[:count] = entries.reshape(count, ENTRIES)
            as_numbers(fixtures.cards)[: len(cards)] = cards
            results = as_numbers(fixtures.results)[:count]
            results.fill(0)
            self._program[play_fixtures](*records, fixtures, start, stop)
            details = {"fixtures": results.copy()}
        elif seated.probes is not None:
            lab = self._lab()
            copy_into(lab.probes, seated.probes)
            clear(lab.details)
            stop = self._program[probe_deals](*records, lab, start, stop)
            details = details_of(lab.details, seated.probes, self._pool_size)
        else:
            self._program[play_deals](*records, start, stop)
        return Tally.of(counts, self._pool_size, details), stop
