"""The search's tree: its nodes, how they are found, and which of them deserves a visit."""

from math import sqrt
from typing import Annotated

from simulator.engine.language.kernels import (
    bit_length,
    clear,
    either,
    inline,
    kernel,
    wrapping_product,
)
from simulator.engine.language.records import I32, I64, Array, lookup_of_floats, record
from simulator.engine.language.streams import Stream, below
from simulator.engine.protocol import CERTAIN_WIN, MAX_MOVES, Moves

MAX_ITERATIONS = 100_000
MAX_DEPTH = 64
ROOT = 0

_MAX_SLOTS = 1 << 20
_SLOTS_PER_NODE = 32
_FEW_VISITS = 128
_MOVE_BITS = (1 << 31) - 1
_EXPLORATION = 0.35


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
    path: Annotated[Array[I32], MAX_DEPTH]
    candidates: Moves
    totals: Annotated[Array[I32], MAX_MOVES]
    moves: Moves
    tried: Moves  # The nodes of those that have one.


@inline
def _doubt(bits: int, visits: int) -> float:
    """The bit length of the offers stands in for UCB's logarithm, which maths libraries round."""
    return _EXPLORATION * sqrt(bits / visits)


# Division and square roots would take a sixth of a search with short playouts.
_DOUBTS = lookup_of_floats(
    _doubt(bits, max(visits, 1))
    for bits in range(MAX_ITERATIONS.bit_length() + 1)
    for visits in range(_FEW_VISITS)
)


@inline
def offer_moves(tree: Tree, parent: int, side: int) -> int:
    """List the nodes of the legal moves in `tree.tried`, and count an offer for each."""
    count = 0
    for place in range(tree.moves.size):
        node = tree.tried.items[count] = child(tree, parent, tree.moves.items[place], side)
        count += node != ROOT
    for place in range(count):
        tree.nodes[tree.tried.items[place]].offers += 1
    tree.tried.size = count
    return count


@inline
def most_promising(tree: Tree, parent: int) -> int:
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
    return best >> 1 & _MOVE_BITS


@kernel
def any_untried(tree: Tree, parent: int, side: int, stream: Stream) -> int:
    untried = found = 0
    for place in range(tree.moves.size):
        if child(tree, parent, tree.moves.items[place], side) == ROOT:
            untried += 1
            found = tree.moves.items[place] if below(stream, untried) == 0 else found
    return found


@kernel
def rank_moves(tree: Tree, start: int, stop: int) -> None:
    """Sort some of the candidates by their totals, the best first."""
    items, totals = tree.candidates.items, tree.totals
    for unsorted in range(start + 1, stop):
        place = unsorted
        while place > start and totals[place] > totals[place - 1]:
            items[place], items[place - 1] = items[place - 1], items[place]
            totals[place], totals[place - 1] = totals[place - 1], totals[place]
            place -= 1


@kernel
def clear_nodes(tree: Tree, iterations: int) -> None:
    tree.size = 1
    clear(tree.nodes[ROOT])
    tree.mask = min(1 << bit_length(_SLOTS_PER_NODE * iterations), _MAX_SLOTS) - 1
    for slot in range(tree.mask + 1):
        tree.slots[slot] = ROOT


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
def child(tree: Tree, parent: int, move: int, side: int) -> int:
    """`ROOT` for a move that has no node."""
    return tree.slots[_find(tree, _key(parent, move, side))]


@inline
def grow(tree: Tree, parent: int, move: int, side: int) -> int:
    key = _key(parent, move, side)
    slot = _find(tree, key)
    if tree.slots[slot] == ROOT:
        node, tree.slots[slot] = tree.nodes[tree.size], tree.size
        clear(node)
        node.key, node.offers = key, -tree.nodes[parent].waves
        tree.nodes[parent].children += 1
        tree.size += 1
    return tree.slots[slot]
