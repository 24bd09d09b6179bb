"""A shard is a range of deals. Its tallies depend on nothing but the work and the range."""

from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from simulator.engine.batch import Counts, Match, Scratch, play_deals, take_seats
from simulator.engine.language.kernels import clear, copy_into
from simulator.engine.language.records import from_bytes, to_bytes
from simulator.engine.players.strategy import Method
from simulator.engine.probes import Probes, Role
from simulator.engine.probing import Lab, probe_deals
from simulator.engine.program import Program, load_program
from simulator.engine.tally import Tally, details_of
from simulator.games import find_game
from simulator.games.game import Game
from simulator.runs.agents import Host, Lineup
from simulator.runs.job import Job
from simulator.runs.players import kind_of
from simulator.runs.trials import Trial

Tallies = tuple[Tally, ...]  # One for each trial.


class Seating(NamedTuple):
    """A trial's records."""

    setup: bytes
    match: bytes
    probes: bytes | None
    lineup: Lineup | None


@dataclass(frozen=True)
class Work:
    """All that a worker needs. It reads no file and compiles nothing."""

    game: str
    code: bytes | None
    pool_size: int
    seatings: tuple[Seating, ...]

    def without_cards(self) -> "Work":
        """Its tallies then lack the counts by card, which are most of their size."""
        return replace(self, pool_size=0)

    @property
    def searches(self) -> bool:
        """Whether a single deal may take long."""
        strategies = (each for s in self.seatings for each in from_bytes(Match, s.match).strategies)
        return any(kind_of(each).is_slow for each in strategies if each.method != Method.PYTHON)

    @classmethod
    def of(cls, job: Job) -> "Work":
        return cls.of_trials(job.game, job.seed, [job.trial(rules) for rules in job.rule_sets])

    @classmethod
    def of_trials(
        cls, game: Game, seed: int, trials: Sequence[Trial], paired: bool = False
    ) -> "Work":
        """With `paired`, each trial after the first is compared with it, deal by deal."""
        setups: dict[bytes, bytes] = {}  # Equal ones are kept, and sent, once.
        seatings = []
        for place, trial in enumerate(trials):  # Refuse bad input first, and then compile.
            role = Role.ALONE if not paired else Role.VARIANT if place else Role.BASELINE
            setup, match = map(to_bytes, trial.seat(game, seed))
            probes = trial.probes(game, role)
            stored = None if probes is None else to_bytes(probes)
            lineup = Lineup.of(trial)
            seatings.append(Seating(setups.setdefault(setup, setup), match, stored, lineup))
        code = load_program(game.kernels).code
        return cls(game.name, code, len(trials[0].conditions.pool), tuple(seatings))


def add_up(parts: Iterable[Tallies]) -> Tallies:
    total: Tallies = ()
    for part in parts:
        total = tuple(a + b for a, b in zip(total, part, strict=True)) if total else part
    return total


@lru_cache(maxsize=8)
def _program(game: str, code: bytes | None) -> Program:
    return Program(find_game(game).kernels, code)


class ShardPlayer:
    def __init__(self, work: Work) -> None:
        self._program = _program(work.game, work.code)
        kernels = self._program.game
        self._state, self._scratch, self._pool_size = kernels.state(), Scratch(), work.pool_size
        self._lab = cache(Lab)
        setups: dict[bytes, object] = {
            stored: from_bytes(kernels.setup, stored) for stored in {s.setup for s in work.seatings}
        }
        game, state, scratch = find_game(work.game), self._state, self._scratch
        self._seatings = [
            (
                setups[seating.setup],
                from_bytes(Match, seating.match),
                None if seating.probes is None else from_bytes(Probes, seating.probes),
                seating.lineup
                and Host(
                    game, self._program, seating.lineup, state, setups[seating.setup], scratch
                ),
            )
            for seating in work.seatings
        ]

    def __call__(self, shard: range) -> Tallies:
        parts: list[Tallies] = []
        while shard or not parts:
            tallies, stop = [], shard.stop
            for setup, match, probes, host in self._seatings:
                with host.serving(match) if host else nullcontext():
                    tally, stop = self._play(setup, match, probes, shard.start, stop)
                tallies.append(tally)
            parts, shard = [add_up([*parts, tuple(tallies)])], range(stop, shard.stop)
        return parts[0]

    def _play(
        self, setup: object, match: Match, probes: Probes | None, start: int, stop: int
    ) -> tuple[Tally, int]:
        counts, state, scratch = Counts(), self._state, self._scratch
        take_seats(match, scratch)
        if probes is None:
            self._program[play_deals](state, setup, match, scratch, counts, start, stop)
            return Tally.of(counts, self._pool_size), stop
        lab = self._lab()
        copy_into(lab.probes, probes)
        clear(lab.details)
        stop = self._program[probe_deals](state, setup, match, scratch, counts, lab, start, stop)
        details = details_of(lab.details, probes, self._pool_size)
        return Tally.of(counts, self._pool_size, details), stop
