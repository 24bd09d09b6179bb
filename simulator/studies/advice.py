"""A position's moves, ranked by what the seat to move may expect from each."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from simulator.engine.advising import Tries, try_moves
from simulator.engine.language.kernels import clone, copy_into
from simulator.engine.language.records import fill
from simulator.engine.players.network import CERTAIN, Mind
from simulator.engine.players.strategy import Strategy
from simulator.engine.program import load_program
from simulator.engine.protocol import (
    NOBODY,
    Memo,
    Moves,
    Outcome,
    Setup,
    State,
    decider,
    exact_result,
    list_moves,
    play,
)
from simulator.games.game import Conditions, Estimate, Game, Row
from simulator.runs.networks import BUNDLED, read_network, record_of
from simulator.stats.intervals import critical_value

ADVICE = {"move": str, **Estimate.types("score"), "exact": bool, "traps": float}
EFFORTS = {"quick": 0.25, "standard": 0.8, "deep": 20}  # Seconds of one core.

_HORIZON = 12  # Decisions in a playout, after which the network judges the position.
_FEWEST_VISITS, _MOST_VISITS = 8, 100_000
_SOLVES = 12  # How many positions two moves in can be solved in the time of the opening.
_EASIER = 5  # How many times quicker each card on the board makes that.


@dataclass(frozen=True)
class Adviser:
    game: Game
    conditions: Conditions
    seconds: float

    def rows(self, positions: Sequence[tuple[Setup, State]]) -> list[Row]:
        """Best first. The positions are guesses at one, and have the same moves."""
        setup, state = positions[0]
        narrator = self.game.narrator(self.conditions.pool, setup, state, 0)
        moves: dict[str, int] = {}
        for move in self._legal(setup, state):
            moves.setdefault(narrator.write_move(move), move)
        if self.game.why_unsolvable(self.conditions.rules):
            found = self._sampled(positions, list(moves.values()))
        else:
            found = self._solved(setup, state, list(moves.values()))
        rows = [{"move": text, **row} for text, row in zip(moves, found, strict=True)]
        return sorted(rows, key=lambda row: (-row["score"], -(row.get("traps") or 0), row["move"]))

    def _legal(self, setup: Setup, state: State) -> list[int]:
        moves = Moves()
        load_program(self.game.kernels)[list_moves](state, setup, moves)
        return [moves.items[place] for place in range(moves.size)]

    def _sampled(self, positions: Sequence[tuple[Setup, State]], moves: list[int]) -> list[Row]:
        game, tries, mind, strategy = self.game, Tries(), Mind(), Strategy()
        copy_into(mind.network, record_of(read_network(BUNDLED, game), game))
        strategy.horizon, tries.moves.size = _HORIZON, len(moves)
        fill(tries.moves.items, moves)
        pace = game.paces(self.conditions.rules).learned * max(game.decisions / _HORIZON, 1)
        visits = min(max(self.seconds * pace / len(moves), _FEWEST_VISITS), _MOST_VISITS)
        each, expected = round(visits / len(positions)), None
        for number, (setup, state) in enumerate(positions):
            state = clone(state)
            for cards, pieces in game.undrawn(state):
                for piece, card in zip(
                    sorted(pieces), sorted(cards[n] for n in pieces), strict=True
                ):
                    cards[piece] = card
            expected = game.expecting(setup, state, self.conditions) if not number else expected
            records = state, expected, strategy, mind, tries
            load_program(game.kernels)[try_moves](*records, number * each, (number + 1) * each)
        sums = zip(tries.sums, tries.squares, moves, strict=False)
        count = each * len(positions)
        return [
            _mean(total / CERTAIN, squares / CERTAIN**2, count).columns("score") | {"exact": False}
            for total, squares, _ in sums
        ]

    def _solved(self, setup: Setup, state: State, moves: list[int]) -> list[Row]:
        """Short of a win, the best moves are told apart by the replies that would go wrong."""
        exact, memo = load_program(self.game.kernels)[exact_result], Memo()
        side, results = decider(state), [exact(state, setup, memo, move) for move in moves]
        scores = [(Outcome.A_WINS - each if side else each) / 2 for each in results]
        best = [n for n, score in enumerate(scores) if score == max(scores) < 1]
        pace = self.game.paces(self.conditions.rules).solves * _SOLVES
        seen = self.game.viewer(self.conditions.pool, setup, state, side).cards()
        made = sum(card.zone == "board" for card in seen)
        most = self.seconds * pace * _EASIER**made / max(len(best), 1)
        traps = {n: self._traps(setup, state, moves[n], results[n], most) for n in best}
        is_replayed = self.game.replays_draws(self.conditions.rules)
        return [
            Estimate(score, score, score).columns("score")
            | {"exact": score != 0.5 or not is_replayed, "traps": traps.get(n)}
            for n, score in enumerate(scores)
        ]

    def _traps(
        self, setup: Setup, state: State, move: int, result: int, most: float
    ) -> float | None:
        """The share of the opponent's replies that lose some of its result. `most` are tried."""
        program, after, memo = load_program(self.game.kernels), clone(state), Memo()
        program[play](after, setup, move)
        if decider(after) == NOBODY:
            return None
        replies = self._legal(setup, after)
        count = min(len(replies), max(round(most), 1))
        tried = [replies[n * len(replies) // count] for n in range(count)]
        return (
            sum(program[exact_result](after, setup, memo, each) != result for each in tried) / count
        )


def _mean(total: float, squares: float, count: int) -> Estimate:
    """With a few imaginary playouts, half won and half lost, as all our intervals have."""
    critical = critical_value()
    extra = critical**2
    centre = (total + extra / 2) / (count + extra)
    margin = critical * sqrt(
        max((squares + extra / 2) / (count + extra) - centre**2, 0) / (count + extra)
    )
    mean = total / count
    return Estimate(mean, max(min(centre - margin, mean), 0), min(max(centre + margin, mean), 1))
