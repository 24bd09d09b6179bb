"""Search that a network guides.

The network picks the moves worth trying, plays both sides of each playout, and judges the position
after a few decisions. So the search expects a good opponent, and not the scripted one. As in plain
search the root is a knock-out, and its moves meet the same redeals and the same luck. Playouts
replace the network's opinion of a move, but not the game's doubt of it.
"""

from typing import Annotated

from simulator.engine.features import MAX_OFFERS
from simulator.engine.language.kernels import bit_length, clone, inline, kernel, unfilled
from simulator.engine.language.records import I32, Array, record
from simulator.engine.language.streams import Stream, next_word, open_stream
from simulator.engine.players.learned import RULED_OUT, exact_move, is_endgame, near_best
from simulator.engine.players.network import CERTAIN, Mind, chance_after, chance_of, weigh_moves
from simulator.engine.players.strategy import Strategy
from simulator.engine.players.tree import Tree, rank_moves
from simulator.engine.protocol import (
    NOBODY,
    Memo,
    Outcome,
    Setup,
    State,
    decider,
    outcome,
    play,
    redeal,
)

_COARSE = 4  # Bits that a chance loses, so that the most iterations fit a total.
_TRUST = 4  # A move's own score, with its doubt, counts as so many playouts.
_VISITS_A_MOVE = 16
_HOPELESS = CERTAIN // 4  # A move so far behind the best is not tried.
_DOUBTFUL = CERTAIN // 16  # The list ends at a move that the game doubts so much more.
_MOST_MOVES = 200  # In a playout, beyond its horizon.


@record
class Doubts:
    """What each candidate's chance loses in every playout."""

    moves: Annotated[Array[I32], MAX_OFFERS]
    chances: Annotated[Array[I32], MAX_OFFERS]


@kernel
def guided_move(
    state: State,
    setup: Setup,
    strategy: Strategy,
    mind: Mind,
    tree: Tree,
    memo: Memo,
    stream: Stream,
) -> int:
    count = weigh_moves(state, setup, mind, stream)
    if count == 1:
        return mind.moves[0]
    if is_endgame(state, setup):
        return exact_move(state, setup, mind, count, memo, stream)
    key, budget, visits = next_word(stream), strategy.iterations, 0
    doubts = unfilled(Doubts)
    alive = _shortlist(mind, count, tree, doubts, max(2, budget // _VISITS_A_MOVE), stream)
    while 1 < alive <= budget:
        each = max(1, budget // (bit_length(alive - 1) * alive))
        for visit in range(visits, visits + each):
            for place in range(alive):
                move = tree.candidates.items[place]
                chance = play_out(state, setup, strategy, mind, move, key, visit)
                tree.totals[place] += (chance - _doubt_of(doubts, move)) >> _COARSE
        budget -= each * alive
        visits += each
        rank_moves(tree, 0, alive)
        alive = (alive + 1) // 2
    return tree.candidates.items[0]


@inline
def _doubt_of(doubts: Doubts, move: int) -> int:
    place = 0
    while doubts.moves[place] != move:
        place += 1
    return doubts.chances[place]


@inline
def _shortlist(
    mind: Mind, count: int, tree: Tree, doubts: Doubts, most: int, stream: Stream
) -> int:
    """List the best liked moves as the tree's candidates, and count them."""
    size = best = 0
    while size < most:
        place = near_best(mind, count, stream)
        move, chance = mind.moves[place], chance_of(mind.scores[place])
        best = max(best, chance)
        if mind.scores[place] <= RULED_OUT or chance < best - _HOPELESS:
            break
        doubts.moves[size], doubts.chances[size] = move, chance_after(mind, place) - chance
        if doubts.chances[size] > doubts.chances[0] + _DOUBTFUL:
            break
        tree.candidates.items[size], tree.totals[size] = move, _TRUST * chance >> _COARSE
        size += 1
        for other in range(count):
            mind.scores[other] = RULED_OUT if mind.moves[other] == move else mind.scores[other]
    return size


@kernel
def play_out(
    root: State, setup: Setup, strategy: Strategy, mind: Mind, move: int, key: int, visit: int
) -> int:
    """The searcher's chance after a move, in the visit-th redeal."""
    state, stream, searcher, left = clone(root), Stream(), decider(root), strategy.horizon
    open_stream(stream, key, visit)
    redeal(state, setup, searcher, stream)
    luck = next_word(stream)
    play(state, setup, move)
    while decider(state) != NOBODY:
        open_stream(stream, luck, left)
        count = weigh_moves(state, setup, mind, stream)
        place = near_best(mind, count, stream)
        left -= count > 1
        if count > 1 and left <= 0 and (decider(state) == searcher or left < -_MOST_MOVES):
            chance = chance_after(mind, place)
            return chance if decider(state) == searcher else CERTAIN - chance
        play(state, setup, mind.moves[place])
    result = Outcome.DRAW if outcome(state) == Outcome.CUT_OFF else outcome(state)
    return CERTAIN // 2 * (Outcome.A_WINS - result if searcher else result)
