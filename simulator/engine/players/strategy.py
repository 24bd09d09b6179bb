"""How a side plays, as kernels see it."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import (
    add_where,
    bit_length,
    bits,
    clear_where,
    clone,
    count_bits,
    either,
    inline,
    keep_highest_before,
    kernel,
    where_at_least,
    where_equal,
)
from simulator.engine.language.records import I32, I64, Array, record
from simulator.engine.language.streams import Stream, below, skip
from simulator.engine.protocol import (
    ANY_MOVE,
    Memo,
    Moves,
    Setup,
    State,
    Weights,
    decider,
    exact_result,
    list_moves,
    random_move,
    scripted_move,
    win_for,
)

_WORST, _AT_ONCE = -1 << 31, 16

Scores = Annotated[Array[I32], _AT_ONCE]  # For a `Ranking`.


class Method(IntEnum):
    RANDOM = 0
    SCRIPTED = 1
    SEARCH = 2
    PYTHON = 3
    PERFECT = 4
    LEARNED = 5


@record
class Strategy:
    method: I32
    weights: Weights
    iterations: I32
    playouts: I32  # The `Method` that a search plays games out with. `LEARNED` also guides it.
    horizon: I32  # The moves after which a playout stops and is judged by the game's `value`.
    callback: I64  # For a Python player, the address of a C function that returns its move.


@kernel
def perfect_choice(
    state: State, setup: Setup, weights: Weights, moves: Moves, memo: Memo, stream: Stream
) -> int:
    """The scripted move if it is perfect, and otherwise the next one listed that is."""
    move = scripted_move(state, setup, moves, weights, stream)
    result = exact_result(state, setup, memo, move)
    if result == win_for(decider(state)):
        return move
    list_moves(state, setup, moves)
    best, start = exact_result(state, setup, memo, ANY_MOVE), below(stream, moves.size)
    if result == best:
        return move
    for step in range(moves.size):
        move = moves.items[(start + step) % moves.size]
        if exact_result(state, setup, memo, move) == best:
            break
    return move


@inline
def quick_choice(
    state: State, setup: Setup, method: int, weights: Weights, moves: Moves, stream: Stream
) -> int:
    """A random or a scripted move. `moves` is scratch space."""
    if method == Method.RANDOM:
        return random_move(state, setup, moves, stream)
    return scripted_move(state, setup, moves, weights, stream)


@record
class Best:
    """The best move so far, for scripted players. Start from `Best()`, then `consider` each."""

    move: I32
    score: I64
    ties: I32


@inline
def consider(best: Best, move: int, score: int, stream: Stream) -> None:
    """Keep the move with the highest score, and of several equal ones any with equal chance."""
    if best.ties == 0 or score > best.score:
        best.move, best.score, best.ties = move, score, 1
    elif score == best.score:
        best.ties += 1
        if below(stream, best.ties) == 0:
            best.move = move


@record
class Ranking:
    """As `Best`, with the same result, for moves that are scored many at once.

    After `open_ranking`, `rank` the moves under rising numbers below 63, and take the `winner`.
    """

    score: I64
    unbeaten: I64  # A bit for each move that was no worse than the best before it.
    level: I64  # And for each that equalled it.


@inline
def open_ranking(ranking: Ranking) -> None:
    ranking.score, ranking.unbeaten, ranking.level = _WORST, 0, 0


@inline
def rank(ranking: Ranking, first: int, scores: Scores, moves: int) -> None:
    """Item n is for the move numbered `first` + n, if `moves` has that bit. The last is spare."""
    clear_where(scores, ~moves)
    add_where(scores, ~moves, _WORST)
    before = clone(scores)
    keep_highest_before(before, ranking.score)
    ranking.unbeaten |= (where_at_least(scores, before) & moves) << first
    ranking.level |= (where_equal(scores, before) & moves) << first
    ranking.score = before[_AT_ONCE - 1]


@inline
def winner(ranking: Ranking, stream: Stream) -> int:
    number, ties = bit_length(ranking.unbeaten ^ ranking.level) - 1, 1
    rivals = ranking.level & (-1 << number)
    skip(stream, count_bits(ranking.level ^ rivals))  # What `consider` spends on earlier ties.
    for rival in bits(rivals):
        ties += 1
        number = either(below(stream, ties), number, rival)
    return number
