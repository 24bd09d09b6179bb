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

from simulator.engine.kernels import (
    bit_length,
    clear,
    clone,
    either,
    inline,
    kernel,
    specialised,
    wrapping_product,
)
from simulator.engine.protocol import (
    CERTAIN_WIN,
    MAX_MOVES,
    NOBODY,
    Moves,
    Outcome,
    Setup,
    State,
    decider,
    fixed_choices,
    is_forced,
    list_moves,
    outcome,
    play,
    redeal,
    scripted_move,
    value,
)
from simulator.engine.records import I32, I64, Array, lookup_of_floats, record
from simulator.engine.strategy import Strategy, quick_choice
from simulator.engine.streams import Stream, below, next_word, open_stream, shuffle, skip

MAX_ITERATIONS = 100_000

_MAX_SLOTS = 1 << 20
_SLOTS_PER_NODE = 32
_MAX_DEPTH = 64
_FEW_VISITS = 128
_ROOT = 0
_ANY_MOVE = (1 << 31) - 1
_EXPLORATION = 0.35
_MARGIN = 0.15 * CERTAIN_WIN  # Times the square root of the visits: a fraction of a standard error.


@record
class Node:
    key: I64  # Its parent, move and side.
    total: I32  # The playouts' values, for the side that made the move.
    visits: I32
    children: I32
    # The visits to its parent at which the move was legal are `offers` plus the parent's `waves`:
    # those at which all its children were sure to be, and so were not looked at.
    offers: I32
    waves: I32


@record
class Tree:
    """Nodes, a hash table that finds them by key, and the search's scratch space.

    The table is nearly empty, so most untried moves are known for such at the first look.
    """

    size: I32
    nodes: Annotated[Array[Node], 1 + MAX_ITERATIONS]  # An iteration adds one at most.
    mask: I32
    slots: Annotated[Array[I32], _MAX_SLOTS]  # A node, or 0.
    path: Annotated[Array[I32], _MAX_DEPTH]
    candidates: Moves
    totals: Annotated[Array[I32], MAX_MOVES]
    moves: Moves
    tried: Moves  # The nodes of those that have one.


@inline
def _doubt(bits: int, visits: int) -> float:
    """The bit length of the offers stands in for UCB's logarithm, which maths libraries round."""
    return _EXPLORATION * sqrt(bits / visits)


_DOUBTS = lookup_of_floats(
    _doubt(bits, max(visits, 1))
    for bits in range(MAX_ITERATIONS.bit_length() + 1)
    for visits in range(_FEW_VISITS)
)


@kernel
def search_move(state: State, setup: Setup, strategy: Strategy, tree: Tree, stream: Stream) -> int:
    candidates = tree.candidates
    if is_forced(state, setup, candidates):
        return candidates.items[0]
    _line_up(tree, scripted_move(state, setup, tree.moves, strategy.weights, stream), stream)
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

    depth = _descend(state, setup, strategy, tree, move, stream)

    for_a = _judge(state, setup)
    for step in range(depth):
        visited = tree.nodes[tree.path[step]]
        visited.visits += 1
        visited.total += CERTAIN_WIN - for_a if visited.key & 1 else for_a
    return CERTAIN_WIN - for_a if searcher else for_a


@specialised
def _descend(
    state: State, setup: Setup, strategy: Strategy, tree: Tree, move: int, stream: Stream
) -> int:
    """Walk down the tree, add a node and play on. Returns the length of `tree.path`."""
    node = tree.path[0] = _grow(tree, _ROOT, move, decider(state))
    depth, in_tree = 1, tree.nodes[node].visits > 0
    for left in range(strategy.horizon - 1, -1, -1):
        play(state, setup, move)
        side = decider(state)
        if side == NOBODY or left == 0:
            break
        move = quick_choice(state, setup, strategy.playouts, strategy.weights, tree.moves, stream)
        if in_tree and _is_a_choice(state, setup, tree):
            move = _select(state, setup, tree, node, move, stream)
            node = tree.path[depth] = _grow(tree, node, move, side)
            depth += 1
            in_tree = tree.nodes[node].visits > 0 and depth < _MAX_DEPTH
    return depth


@kernel
def _judge(state: State, setup: Setup) -> int:
    if decider(state) != NOBODY:
        return value(state, setup)
    result = outcome(state)
    return CERTAIN_WIN // 2 * (Outcome.DRAW if result == Outcome.CUT_OFF else result)


@inline
def _is_a_choice(state: State, setup: Setup, tree: Tree) -> bool:
    """Lists the moves, unless they are fixed."""
    if fixed_choices(state, setup):
        return fixed_choices(state, setup) > 1
    return not is_forced(state, setup, tree.moves)


@inline
def _select(
    state: State, setup: Setup, tree: Tree, parent: int, suggested: int, stream: Stream
) -> int:
    """The playout's own move first, and others as visits grow."""
    side, choices = decider(state), fixed_choices(state, setup)
    is_new = _child(tree, parent, suggested, side) == _ROOT
    if choices and is_new:
        tree.nodes[parent].waves += 1
        skip(stream, choices - tree.nodes[parent].children)
        return suggested
    if choices:
        list_moves(state, setup, tree.moves)
    tried = _offer_moves(tree, parent, side)
    untried = tree.moves.size - tried
    if not is_new and untried > 0 and 4 * tried * tried < tree.nodes[parent].visits:
        return _any_untried(tree, parent, side, stream)
    skip(stream, untried)  # As many as picking one would take.
    return suggested if is_new else _most_promising(tree, parent)


@inline
def _offer_moves(tree: Tree, parent: int, side: int) -> int:
    """List the nodes of the legal moves in `tree.tried`, and count an offer for each."""
    count = 0
    for place in range(tree.moves.size):
        node = tree.tried.items[count] = _child(tree, parent, tree.moves.items[place], side)
        count += node != _ROOT
    for place in range(count):
        tree.nodes[tree.tried.items[place]].offers += 1
    tree.tried.size = count
    return count


@inline
def _most_promising(tree: Tree, parent: int) -> int:
    best, best_bound = 0, -1.0
    for place in range(tree.tried.size):
        node = tree.nodes[tree.tried.items[place]]
        bits = bit_length(node.offers + tree.nodes[parent].waves)
        if node.visits < _FEW_VISITS:
            doubt = _DOUBTS[_FEW_VISITS * bits + node.visits]
        else:
            doubt = _doubt(bits, node.visits)
        bound = node.total / (CERTAIN_WIN * node.visits) + doubt
        best = either(bound > best_bound, node.key, best)
        best_bound = either(bound > best_bound, bound, best_bound)
    return best >> 1 & _ANY_MOVE


@kernel
def _any_untried(tree: Tree, parent: int, side: int, stream: Stream) -> int:
    untried = found = 0
    for place in range(tree.moves.size):
        if _child(tree, parent, tree.moves.items[place], side) == _ROOT:
            untried += 1
            found = tree.moves.items[place] if below(stream, untried) == 0 else found
    return found


@kernel
def _clear_nodes(tree: Tree, iterations: int) -> None:
    tree.size = 1
    clear(tree.nodes[_ROOT])
    tree.mask = min(1 << bit_length(_SLOTS_PER_NODE * iterations), _MAX_SLOTS) - 1
    for slot in range(tree.mask + 1):
        tree.slots[slot] = _ROOT


@inline
def _key(parent: int, move: int, side: int) -> int:
    return parent << 32 | move << 1 | side


@inline
def _home(tree: Tree, key: int) -> int:
    return wrapping_product(key, 0x2545F4914F6CDD1D) >> 40 & tree.mask


@inline
def _find(tree: Tree, key: int) -> int:
    """The slot of a key's node, or the free one where it belongs."""
    slot = _home(tree, key)
    # One test for both ends of the search, since which of them it is cannot be foreseen.
    while min(tree.slots[slot], tree.nodes[tree.slots[slot]].key ^ key) != 0:
        slot = (slot + 1) & tree.mask
    return slot


@inline
def _child(tree: Tree, parent: int, move: int, side: int) -> int:
    """`_ROOT` for a move that has no node."""
    return tree.slots[_find(tree, _key(parent, move, side))]


@inline
def _grow(tree: Tree, parent: int, move: int, side: int) -> int:
    key = _key(parent, move, side)
    slot = _find(tree, key)
    if tree.slots[slot] == _ROOT:
        node, tree.slots[slot] = tree.nodes[tree.size], tree.size
        clear(node)
        node.key, node.offers = key, -tree.nodes[parent].waves
        tree.nodes[parent].children += 1
        tree.size += 1
    return tree.slots[slot]
