"""The learned player: the move that its network likes best, or one that it likes nearly as much."""

from simulator.engine.language.kernels import either, inline, kernel
from simulator.engine.language.streams import Stream, below
from simulator.engine.players.network import SCORE_UNIT, Mind, weigh_moves
from simulator.engine.protocol import (
    ANY_MOVE,
    Memo,
    Setup,
    State,
    decider,
    exact_result,
    fixed_choices,
    win_for,
)

VARIETY = SCORE_UNIT // 64  # Moves this close may change places: 0.4 points in an even game.
RULED_OUT = -1 << 30

# With nothing hidden, an exact search from here on is quick. In Triple Triad this leaves two moves
# of each seat to the network. An odd number of them tilts the seats by about 5 points.
_FEW_CHOICES = 15


@kernel
def learned_move(state: State, setup: Setup, mind: Mind, memo: Memo, stream: Stream) -> int:
    count = weigh_moves(state, setup, mind, stream)
    if count > 1 and is_endgame(state, setup):
        return exact_move(state, setup, mind, count, memo, stream)
    return mind.moves[near_best(mind, count, stream)]


@inline
def is_endgame(state: State, setup: Setup) -> bool:
    return 0 < fixed_choices(state, setup) <= _FEW_CHOICES


@inline
def near_best(mind: Mind, count: int, stream: Stream) -> int:
    """The place of a move in the mind's list."""
    best, top = 0, 2 * RULED_OUT
    for place in range(count):
        score = mind.scores[place] + below(stream, VARIETY)
        best, top = either(score > top, place, best), max(score, top)
    return best


@kernel
def exact_move(
    state: State, setup: Setup, mind: Mind, count: int, memo: Memo, stream: Stream
) -> int:
    """The best liked of the moves that keep the exact result."""
    place = near_best(mind, count, stream)
    result = exact_result(state, setup, memo, mind.moves[place])
    best = result
    if result != win_for(decider(state)):
        best = exact_result(state, setup, memo, ANY_MOVE)
    while result != best:
        mind.scores[place] = RULED_OUT
        place = near_best(mind, count, stream)
        result = exact_result(state, setup, memo, mind.moves[place])
    return mind.moves[place]
