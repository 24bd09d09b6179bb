"""A shard is a range of deals. Its tallies depend on nothing but the work and the range."""

from dataclasses import dataclass

from simulator.engine.batch import Counts, Match, Table, play_deals, take_seats
from simulator.engine.program import Program, load_program
from simulator.engine.records import from_bytes, to_bytes
from simulator.engine.tally import Tally
from simulator.games import find_game
from simulator.runs.job import Job

Tallies = tuple[Tally, ...]  # One for each rule set.


@dataclass(frozen=True)
class Work:
    """All that a worker needs. It reads no file and compiles nothing."""

    game: str
    code: bytes | None
    pool_size: int
    seatings: tuple[tuple[bytes, bytes], ...]  # A setup and a match for each rule set.

    @classmethod
    def of(cls, job: Job) -> "Work":
        seatings = [job.seat(rules) for rules in job.rule_sets]  # Refuse bad input, then compile.
        return cls(
            job.game.name,
            load_program(job.game.kernels).code,
            len(job.pool),
            tuple((to_bytes(setup), to_bytes(match)) for setup, match in seatings),
        )


class ShardPlayer:
    def __init__(self, work: Work) -> None:
        kernels = find_game(work.game).kernels
        self._program = Program(kernels, work.code)
        self._state, self._table, self._pool_size = kernels.state(), Table(), work.pool_size
        self._seatings: list[tuple[object, Match]] = [
            (from_bytes(kernels.setup, setup), from_bytes(Match, match))
            for setup, match in work.seatings
        ]

    def __call__(self, shard: range) -> Tallies:
        tallies = []
        for setup, match in self._seatings:
            counts = Counts()
            take_seats(match, self._table)
            self._program[play_deals](
                self._state, setup, match, self._table, counts, shard.start, shard.stop
            )
            tallies.append(Tally.of(counts, self._pool_size))
        return tuple(tallies)
