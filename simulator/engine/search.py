"""Information-set Monte Carlo tree search.

Each iteration redeals what the searcher cannot see, walks one shared tree and plays the game out.
Three things make a small budget go far:

- The root is a knock-out (sequential halving): each round drops the worse half of the moves.
- Every root move meets the same redeals and the same luck, so their differences are less noisy.
- The scripted move is the incumbent. It is never dropped, and must be beaten by a margin.

Decisions use only exactly rounded arithmetic, so they are the same on every machine.
"""

from math import sqrt
from typing import Annotated

from simulator.engine.kernels import bit_length, clone, folded_product, inline, kernel
from simulator.engine.protocol import (
    CERTAIN_WIN,
    MAX_MOVES,
    NOBODY,
    Moves,
    Outcome,
    Setup,
    State,
    decider,
    list_moves,
    outcome,
    play,
    redeal,
    scripted_move,
    value,
)
from simulator.engine.records import I32, I64, Array, record
from simulator.engine.strategy import Strategy, quick_choice
from simulator.engine.streams import Stream, below, next_word, open_stream, shuffle

MAX_ITERATIONS = 100_000

_MAX_NODES = 1 << (2 * MAX_ITERATIONS).bit_length()
_MAX_DEPTH = 64
_ROOT = _MAX_NODES
_EXPLORATION = 0.35
_MARGIN = 0.15 * CERTAIN_WIN  # Times the square root of the visits: a fraction of a standard error.


@record
class Node:
    key: I64  # Its parent, move and side; 0 while the slot is free.
    total: I32  # The playouts' values, for the side that made the move.
    visits: I32
    offers: I32  # The visits to its parent at which the move was legal.


@record
class Tree:
    """An open-addressing hash table of nodes, and the search's scratch space."""

    mask: I32
    nodes: Annotated[Array[Node], _MAX_NODES]
    path: Annotated[Array[I32], _MAX_DEPTH]
    candidates: Moves
    totals: Annotated[Array[I32], MAX_MOVES]
    moves: Moves


@kernel
def search_move(state: State, setup: Setup, strategy: Strategy, tree: Tree, stream: Stream) -> int:
    candidates = tree.candidates
    list_moves(state, setup, candidates)
    if candidates.size == 1:
        return candidates.items[0]
    _line_up(tree, scripted_move(state, setup, candidates, strategy.weights, stream), stream)
    _clear_nodes(tree, strategy.iterations)

    key = next_word(stream)
    budget, visits = strategy.iterations, 0
    alive = min(candidates.size, max(2, budget // 3))
    while 1 < alive <= budget:
        each = max(1, budget // (bit_length(alive - 1) * alive))
        for visit in range(visits, visits + each):
            for place in range(alive):
                move = candidates.items[place]
                tree.totals[place] += _iterate(state, setup, strategy, tree, move, key, visit)
        budget -= each * alive
        visits += each
        _rank_challengers(tree, alive)
        alive = (alive + 1) // 2

    beaten = tree.totals[1] > tree.totals[0] + _MARGIN * sqrt(visits)
    return candidates.items[1 if beaten else 0]


@kernel
def _line_up(tree: Tree, incumbent: int, stream: Stream) -> None:
    """Put the incumbent first and its challengers after it, in a random order."""
    items = tree.candidates.items
    for place in range(tree.candidates.size):
        tree.totals[place] = 0
        if items[place] == incumbent:
            items[place], items[0] = items[0], incumbent
    shuffle(items, 1, tree.candidates.size, stream)


@kernel
def _rank_challengers(tree: Tree, alive: int) -> None:
    items, totals = tree.candidates.items, tree.totals
    for unsorted in range(2, alive):
        place = unsorted
        while place > 1 and totals[place] > totals[place - 1]:
            items[place], items[place - 1] = items[place - 1], items[place]
            totals[place], totals[place - 1] = totals[place - 1], totals[place]
            place -= 1


@kernel
def _iterate(
    root: State, setup: Setup, strategy: Strategy, tree: Tree, move: int, key: int, visit: int
) -> int:
    """Try a root move in the visit-th redeal, and return how well it did for the searcher."""
    state, stream = clone(root), Stream()
    searcher = decider(state)
    open_stream(stream, key, visit)
    redeal(state, setup, searcher, stream)

    node = tree.path[0] = _grow(tree, _ROOT, move, searcher)
    depth, played = 1, 0
    while True:
        play(state, setup, move)
        played += 1
        side = decider(state)
        if side == NOBODY or played >= strategy.horizon:
            break
        move = quick_choice(state, setup, strategy.playouts, strategy.weights, tree.moves, stream)
        if tree.nodes[node].visits > 0 and depth < _MAX_DEPTH:
            list_moves(state, setup, tree.moves)
            if tree.moves.size > 1:
                move = _select(tree, node, side, move, stream)
                node = tree.path[depth] = _grow(tree, node, move, side)
                depth += 1

    for_a = _judge(state, setup)
    for step in range(depth):
        visited = tree.nodes[tree.path[step]]
        visited.visits += 1
        visited.total += CERTAIN_WIN - for_a if visited.key & 1 else for_a
    return CERTAIN_WIN - for_a if searcher else for_a


@kernel
def _judge(state: State, setup: Setup) -> int:
    if decider(state) != NOBODY:
        return value(state, setup)
    result = outcome(state)
    return CERTAIN_WIN // 2 * (Outcome.DRAW if result == Outcome.CUT_OFF else result)


@kernel
def _select(tree: Tree, parent: int, side: int, suggested: int, stream: Stream) -> int:
    """Pick among `tree.moves`: the playout's own move first, and others as visits grow."""
    best, best_bound = suggested, -1.0
    tried, untried, newcomer = 0, 0, suggested
    suggestion_is_new = False
    for place in range(tree.moves.size):
        move = tree.moves.items[place]
        node = tree.nodes[_find(tree, _key(parent, move, side))]
        if node.key == 0:
            suggestion_is_new |= move == suggested
            untried += 1
            if below(stream, untried) == 0:
                newcomer = move
            continue
        tried += 1
        node.offers += 1
        # The bit length stands in for UCB's logarithm, which differs between maths libraries.
        doubt = _EXPLORATION * sqrt(bit_length(node.offers) / node.visits)
        bound = node.total / (CERTAIN_WIN * node.visits) + doubt
        if bound > best_bound:
            best, best_bound = move, bound
    if suggestion_is_new:
        return suggested
    if untried > 0 and 4 * tried * tried < tree.nodes[parent].visits:
        return newcomer
    return best


@kernel
def _clear_nodes(tree: Tree, iterations: int) -> None:
    """An iteration adds one node at most, so the table stays under half full."""
    tree.mask = (1 << bit_length(2 * iterations)) - 1
    for slot in range(tree.mask + 1):
        tree.nodes[slot].key = 0


@inline
def _key(parent: int, move: int, side: int) -> int:
    return (parent + 1) << 32 | move << 1 | side


@inline
def _find(tree: Tree, key: int) -> int:
    """The slot that holds a key, or the free one where it belongs."""
    slot = folded_product(key, 0x2545F4914F6CDD1D) & tree.mask
    while tree.nodes[slot].key != 0 and tree.nodes[slot].key != key:
        slot = (slot + 1) & tree.mask
    return slot


@kernel
def _grow(tree: Tree, parent: int, move: int, side: int) -> int:
    key = _key(parent, move, side)
    slot = _find(tree, key)
    node = tree.nodes[slot]
    if node.key == 0:
        node.key, node.total, node.visits, node.offers = key, 0, 0, 0
    return slot
