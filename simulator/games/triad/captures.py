"""What a placed card captures. Sets of cells and sets of sides are bit masks."""

from simulator.engine.kernels import announce, count_bits, inline, kernel, lowest_bit
from simulator.engine.records import Array, lookup
from simulator.games.triad.records import (
    ACE,
    CELLS,
    EACH_SIDE,
    FULL_BOARD,
    WALL,
    Happening,
    Options,
    Setup,
    State,
    neighbour,
    occupied,
    side_of,
)

_TOP_BITS = 0x80 * EACH_SIDE
_CONSOLE_ORDER = lookup((0, 2, 3, 1))  # North, south, west, east.
_CELLS_BESIDE = lookup(
    sum({1 << neighbour(cell, side) for side in range(4) if sides >> side & 1}) & FULL_BOARD
    for cell in range(CELLS)
    for sides in range(16)
)


@inline
def cells_beside(cell: int, sides: int) -> int:
    return _CELLS_BESIDE[16 * cell + sides]


@inline
def facing(faces: Array[int], cell: int) -> int:
    """The sides that a cell's neighbours turn toward it, as one face."""
    north, east = faces[neighbour(cell, 0)], faces[neighbour(cell, 1)]
    south, west = faces[neighbour(cell, 2)], faces[neighbour(cell, 3)]
    return north >> 16 & 0xFF | east >> 16 & 0xFF00 | (south & 0xFF) << 16 | (west & 0xFF00) << 16


@inline
def sides_at_least(face: int, other: int) -> int:
    """A byte keeps the top bit lent to it unless it is lower; the product gathers those bits."""
    return (((face | _TOP_BITS) - other) & _TOP_BITS) * 0x00204081 >> 28 & 0xF


@inline
def sides_equal(face: int, other: int) -> int:
    return sides_at_least(0, face ^ other)


@inline
def sides_that_beat(options: Options, face: int, other: int) -> int:
    if options.reverse:
        sides = sides_at_least(other, face + EACH_SIDE)
    else:
        sides = sides_at_least(face, other + EACH_SIDE)
    if options.fallen_ace:
        weakest, strongest = (ACE, 1) if options.reverse else (1, ACE)
        sides |= sides_equal(face, weakest * EACH_SIDE) & sides_equal(other, strongest * EACH_SIDE)
    return sides


@inline
def rank_of(state: State, setup: Setup, card: int) -> int:
    """A card's face after Ascension or Descension, given the cards now on the board."""
    if setup.options.type_step == 0 or setup.cards[card].type == 0:
        return setup.cards[card].face
    return _rank_by_type(state, setup, card)


@kernel
def _rank_by_type(state: State, setup: Setup, card: int) -> int:
    change = 0
    for cell in range(CELLS):
        if occupied(state) >> cell & 1:
            other = setup.cards[state.cards[state.board[cell]]]
            change += setup.options.type_step * (other.type == setup.cards[card].type)
    face = 0
    for side in range(4):
        face |= min(max(side_of(setup.cards[card].face, side) + change, 1), ACE) << 8 * side
    return face


@inline
def strength_on(state: State, setup: Setup, card: int, rank: int, cell: int) -> int:
    element = state.elements[cell]
    if element == 0:
        return rank
    return rank + EACH_SIDE if element == setup.cards[card].element else rank - EACH_SIDE


@inline
def basic_captures(state: State, options: Options, strength: int, cell: int) -> int:
    """The neighbouring cells that a card beats, whoever owns them."""
    return cells_beside(cell, sides_that_beat(options, strength, facing(state.strengths, cell)))


@inline
def captures(state: State, setup: Setup, card: int, rank: int, cell: int) -> int:
    """The cells that the side to move would capture by placing a card."""
    options = setup.options
    enemies = state.owned[1 - state.to_move]
    basic = basic_captures(state, options, strength_on(state, setup, card, rank, cell), cell)
    if options.same | options.plus:
        return _with_same_and_plus(state, setup, card, rank, cell, basic & enemies)
    announce(Happening.BASIC, basic & enemies)
    return basic & enemies


@inline
def _with_same_and_plus(
    state: State, setup: Setup, card: int, rank: int, cell: int, basic: int
) -> int:
    options = setup.options
    enemies = state.owned[1 - state.to_move]
    counted = occupied(state) if options.friends_count else enemies
    around = facing(state.ranks, cell)
    same = plus = 0
    if options.same:
        printed = setup.cards[card].face
        same = captures_by_same(options, printed, rank, around, cell, counted) & enemies
    if options.plus:
        plus = captures_by_plus(options, rank + around, cell, counted) & enemies
    announce(Happening.SAME, same)
    announce(Happening.PLUS, plus & ~same)
    announce(Happening.BASIC, basic & ~(same | plus))

    captured = same | plus | basic
    if options.combo and same | plus:
        sources = captured if options.console else same | plus
        chained = captures_by_combo(state, options, sources, enemies & ~captured)
        announce(Happening.COMBO, chained)
        captured |= chained
    return captured


@inline
def captures_by_same(
    options: Options, printed: int, rank: int, around: int, cell: int, counted: int
) -> int:
    matched = cells_beside(cell, sides_equal(rank, around)) & counted
    matches = count_bits(matched)
    if options.same_wall:
        for side in range(4):
            matches += (neighbour(cell, side) == WALL) & (side_of(printed, side) == ACE)
    if matches < 2:
        return 0
    if options.console and not options.reverse:
        return cells_beside(cell, sides_at_least(rank, around))
    return matched


@inline
def captures_by_plus(options: Options, sums: int, cell: int, counted: int) -> int:
    # Turning the word by one byte, then two, lines each sum up with each of the others.
    twice = sums << 16 | sums >> 16
    with_next = sides_equal(sums, (sums >> 8 | sums << 24) & 0xFFFFFFFF)
    with_opposite = sides_equal(sums, twice & 0xFFFFFFFF)
    touching = 0
    for side in range(4):
        touching |= (counted >> neighbour(cell, side) & 1) << side
    with_next &= touching & (touching >> 1 | touching << 3)
    with_opposite &= touching & (touching >> 2 | touching << 2)
    paired = (with_next | with_next << 1 | with_next >> 3 | with_opposite) & 0xF
    if options.console and paired == 0xF:
        paired = _first_pair(sums)
    return cells_beside(cell, paired)


@kernel
def _first_pair(sums: int) -> int:
    """The sides with the sum that is first seen twice, when all four are paired."""
    visited = equal = 0
    for turn in range(4):
        side = _CONSOLE_ORDER[turn]
        equal = sides_equal(sums, side_of(sums, side) * EACH_SIDE)
        if equal & visited:
            break
        visited |= 1 << side
    return equal


@kernel
def captures_by_combo(state: State, options: Options, sources: int, enemies: int) -> int:
    """Each captured card makes basic captures as if just placed, and so do those that it takes."""
    chained = 0
    while sources:
        cell = lowest_bit(sources)
        taken = basic_captures(state, options, state.strengths[cell], cell) & enemies & ~chained
        chained |= taken
        sources = sources & ~(1 << cell) | taken
    return chained
