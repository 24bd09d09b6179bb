"""The network that judges described moves. It is all integers, and so the same on every machine.

Each feature adds its row to the first layer. A second, smaller layer then gives a move's *score*:
the log-odds that the decider wins after it.
"""

from decimal import Decimal
from typing import Annotated

from simulator.engine.features import GROUP, MAX_FEATURES, MAX_OFFERS, ONE, POSITION, Description
from simulator.engine.language.kernels import (
    add_products,
    add_scaled,
    clamp_all,
    clone,
    copy_into,
    dot,
    inline,
    kernel,
)
from simulator.engine.language.records import I16, I32, Array, lookup, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves, Setup, State, describe_moves

WIDTH, NARROW = 64, 16  # Of the two layers.

UNIT = 1 << 10  # 1.0 in the first layer, and in the weights after it.
ROW_UNIT = 4 * UNIT
SCORE_UNIT = 1 << 16
CERTAIN = 1 << 16  # A chance of 1.
CEILING = 4  # Where both layers' values stop.
MAX_WEIGHT = 4  # Of the second layer, whose sums must fit 32 bits.

_SCORE_SHIFT = (UNIT**3 // SCORE_UNIT).bit_length() - 1
_DOUBT = SCORE_UNIT // ONE  # From a game's `doubt` to a score.
_STEP, _MARKS = SCORE_UNIT // 8, 128
# Decimal's `exp` is exactly rounded, and the maths library's is not.
_CHANCES = lookup(
    round(CERTAIN / (1 + (Decimal((_MARKS // 2 - mark) * _STEP) / SCORE_UNIT).exp()))
    for mark in range(_MARKS + 1)
)


@record
class Layer:
    values: Annotated[Array[I16], WIDTH]


@record
class Network:
    rows: Annotated[Array[Array[I16]], MAX_FEATURES, WIDTH]
    first: Layer  # Before any feature.
    weights: Annotated[Array[Array[I16]], WIDTH // 2, 2 * NARROW]  # As `add_products` takes them.
    second: Annotated[Array[I32], NARROW]
    last: Annotated[Array[I32], NARROW]


@record
class Mind:
    """A network, and what it made of the last decision: an entry for each move on offer."""

    network: Network
    layers: Annotated[Array[Layer], MAX_OFFERS]
    moves: Annotated[Array[I32], MAX_OFFERS]
    scores: Annotated[Array[I32], MAX_OFFERS]
    description: Description
    listed: Moves
    padding: Annotated[Array[I32], 10]  # To whole cache lines.


@inline
def chance_of(score: int) -> int:
    within = min(max(score + _MARKS // 2 * _STEP, 0), _MARKS * _STEP - 1)
    low, high = _CHANCES[within // _STEP], _CHANCES[within // _STEP + 1]
    return low + (high - low) * (within % _STEP) // _STEP


@inline
def chance_after(mind: Mind, place: int) -> int:
    """By the network alone, with no doubt taken off."""
    return chance_of(mind.scores[place] + _DOUBT * mind.description.doubts[place])


@kernel
def weigh_moves(state: State, setup: Setup, mind: Mind, stream: Stream) -> int:
    """Fill in the mind's moves and scores, and count them. A lone move gets no score."""
    description = mind.description
    description.size = description.parts = description.offers = 0
    describe_moves(state, setup, mind.listed, description, stream)
    if description.offers == 1:
        mind.moves[0] = description.moves[description.parts - 1]
    else:
        _score_parts(mind)
    return description.offers


@kernel
def _score_parts(mind: Mind) -> None:
    network, description = mind.network, mind.description
    position, group, start, offers = clone(network.first), clone(network.first), 0, 0
    for part in range(description.parts):
        layer, move = clone(group), description.moves[part]
        if move == GROUP:
            copy_into(layer, position)
        for place in range(start, description.stops[part]):
            entry = description.entries[place]
            add_scaled(layer.values, network.rows[entry & 0xFFFF], entry >> 16)
        start = description.stops[part]
        if move >= 0:
            clamp_all(layer.values, 0, CEILING * UNIT)
            copy_into(mind.layers[offers], layer)
            mind.moves[offers] = move
            offers += 1
        else:
            copy_into(group, layer)
        if move == POSITION:
            copy_into(position, layer)
    for offer in range(offers):  # Apart, since inputs are quicker to spread from memory.
        mind.scores[offer] = _score(network, mind.layers[offer])
        mind.scores[offer] -= _DOUBT * description.doubts[offer]


@inline
def _score(network: Network, layer: Layer) -> int:
    second = clone(network.second)
    add_products(second, network.weights, layer.values)
    clamp_all(second, 0, CEILING * UNIT * UNIT)
    return dot(second, network.last) >> _SCORE_SHIFT
