"""What must hold for any game, checked on seeded deals."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from simulator.engine import protocol
from simulator.engine.batch import Counts, play_deals
from simulator.engine.language.kernels import clone
from simulator.engine.language.records import to_bytes
from simulator.engine.language.streams import Stream
from simulator.engine.program import Program, compiled_program, load_program
from simulator.engine.protocol import NOBODY, Outcome, State, decider
from simulator.engine.stepper import Stepper, legal_moves
from simulator.errors import EvenhandError
from simulator.games.files import blame, file_of
from simulator.games.game import Row
from simulator.runs.job import Job

_PLAYERS = ("random", "scripted", "search:4")
_GAMES = 200
_POSITIONS = 400  # For the checks that try every move, uncompiled.
_MOST_MOVES = 100_000
_CUT_OFF = 0.05  # The share of games that may run into a game's limit.
_CHECKED_SECONDS = 1  # Of one core, for each player.
_SHOWN = 200  # Moves.


class _Failed(Exception):
    pass


def verify(job: Job) -> Iterator[Row]:
    checker = _Checker(job)
    for name, check in {
        "games end": checker.games_end,
        "moves are legal": checker.moves_are_legal,
        "nothing peeks": checker.nothing_peeks,
        "replays match": checker.replays_match,
        "no index is out of bounds": checker.stays_in_bounds,
    }.items():
        try:
            yield {"check": name, "passed": True, "message": check()}
        except (_Failed, EvenhandError, IndexError, ArithmeticError) as error:
            yield {"check": name, "passed": False, "message": checker.explain(error)}


class _Checker:
    def __init__(self, job: Job) -> None:
        self.job, self.game = job, job.game
        self.stepper, self.number, self.moves = self._stepper("random"), 0, list[int]()

    def _stepper(self, player: str, program: Program | None = None) -> Stepper:
        job = replace(self.job, players=(player, player))
        records = job.seat(job.rule_sets[0])
        return Stepper(program or load_program(self.game.kernels), *records)

    def _game(self, stepper: Stepper, number: int) -> Iterator[State]:
        """Its position before each move, and then the last one."""
        self.stepper, self.number, self.moves = stepper, number, []
        state = stepper.start(number)
        while decider(state) != NOBODY:
            if len(self.moves) == _MOST_MOVES:
                raise _Failed(f"A game is still going after {_MOST_MOVES:,} moves.")
            yield state
            self.moves.append(stepper.choose(state))
            stepper.program[protocol.play](state, stepper.setup, self.moves[-1])
        yield state

    def _positions(self, stepper: Stepper, count: int) -> Iterator[State]:
        for number in range(_GAMES):
            for state in self._game(stepper, number):
                if decider(state) != NOBODY:
                    yield state
                    count -= 1
            if count <= 0:
                return

    def explain(self, error: Exception) -> str:
        """Plays the game again uncompiled, for the moves' names and the line of the error."""
        stepper, written = self.stepper, list[str]()
        try:
            state = stepper.start(self.number)
            narrator = self.game.narrator(self.job.pool, stepper.setup, state, self.number % 2)
            for move in self.moves:
                written.append(narrator.write_move(move))
                protocol.play(state, stepper.setup, move)
            legal_moves(state, stepper.setup)
        except Exception as again:
            file = file_of(self.game)
            error = blame(again, file.path) if file else again
        moves = "; ".join(written[-_SHOWN:]) or "none"
        some = f"the last {_SHOWN} " * (len(written) > _SHOWN)
        return f"{error} Seed {self.job.seed}, game {self.number}, after {some}moves: {moves}."

    def games_end(self) -> str:
        stepper, cut_off = self._stepper("random"), 0
        for number in range(_GAMES):
            *_, state = self._game(stepper, number)
            cut_off += protocol.outcome(state) == Outcome.CUT_OFF
            if cut_off > _CUT_OFF * _GAMES:
                raise _Failed(f"{cut_off} of {number + 1} games were cut off at the game's limit.")
        return f"{_GAMES - cut_off} of {_GAMES} random games ended by the rules."

    def moves_are_legal(self) -> str:
        stepper, tried = self._stepper("random"), 0
        for state in self._positions(stepper, _POSITIONS):
            moves = legal_moves(state, stepper.setup)
            narrator = self.game.narrator(self.job.pool, stepper.setup, state, 0)
            if not 0 < len(moves) == len(set(moves)):
                raise _Failed("A decision has no move, or has one twice.")
            for move in moves:
                if narrator.read_move(text := narrator.write_move(move), moves) != move:
                    raise _Failed(f'Two different moves have the name "{text}".')
                self.moves.append(move)
                stepper.program[protocol.play](clone(state), stepper.setup, move)
                self.moves.pop()
            tried += len(moves)
        return f"{tried:,} listed moves were played, and read back from their names."

    def nothing_peeks(self) -> str:
        stream, tried = Stream(), 0
        for player in _PLAYERS:
            stepper = self._stepper(player)
            for state in self._positions(stepper, _POSITIONS // len(_PLAYERS)):
                guess, tried = clone(state), tried + 1
                stepper.program[protocol.redeal](guess, stepper.setup, decider(state), stream)
                for what, read in self._readings(stepper, player).items():
                    if read(state) != read(guess):
                        raise _Failed(f"{what} on cards that the side to move cannot see.")
        return f"In {tried:,} positions, other unseen cards changed no move, view or choice."

    def _readings(self, stepper: Stepper, player: str) -> dict[str, Callable[[State], Any]]:
        def view(state: State) -> object:
            viewer = self.game.viewer(self.job.pool, stepper.setup, state, decider(state))
            return list(viewer.cards()), viewer.facts()

        def points(state: State) -> object:
            narrator = self.game.narrator(self.job.pool, stepper.setup, state, 0)
            return narrator.points(0), narrator.points(1)

        def choice(state: State) -> int:
            luck = stepper.scratch.choices[decider(state)]
            counter, move = luck.counter, stepper.choose(state)
            luck.counter = counter
            return move

        return {
            "The legal moves depend": lambda state: sorted(legal_moves(state, stepper.setup)),
            "The view depends": view,
            "The points depend": points,
            f"The choice of {player} depends": choice,
        }

    def replays_match(self) -> str:
        stepper, compared = self._stepper("random"), 0
        for state in self._positions(stepper, _POSITIONS):
            if not self.moves:
                twin = clone(state)
            else:
                protocol.play(twin, stepper.setup, self.moves[-1])
            if to_bytes(twin) != to_bytes(state):
                raise _Failed("The game differs when it is played uncompiled.")
            compared += 1
        for deal in range(10):
            counts = self._batch(stepper, range(deal, deal + 1))
            ends = [list(self._game(stepper, 2 * deal + first))[-1] for first in range(2)]
            if counts.turns != sum(state.turns for state in ends):
                raise _Failed("A game's replay differs from the one that was counted.")
        return f"{compared:,} positions were the same uncompiled, and 20 games in a batch."

    def _batch(self, stepper: Stepper, deals: range) -> Counts:
        counts, records = Counts(), (stepper.setup, stepper.match, stepper.scratch)
        state = self.game.kernels.state()
        stepper.program[play_deals](state, *records, counts, deals.start, deals.stop)
        return counts

    def stays_in_bounds(self) -> str:
        kernels, paces, games = self.game.kernels, self.game.paces(self.job.rule_sets[0]), 0
        # An author's kernels are always checked.
        program = load_program(kernels) if kernels.is_authored else compiled_program(kernels, True)
        for player, pace in (("random", paces.random), ("scripted", paces.scripted)):
            stepper, deals = self._stepper(player, program), round(_CHECKED_SECONDS * pace / 8) + 1
            try:
                self._batch(stepper, range(deals))
            except (EvenhandError, IndexError, ArithmeticError):
                for first in range(2):  # The same again, a move at a time.
                    list(self._game(stepper, 2 * stepper.scratch.number + first))
                raise
            games += 2 * deals
        return f"{games:,} games were played with every index checked."
