"""What a placed card captures. Sets of cells and of sides are bit masks.

A side's bit is the top one of its byte in a face, which is where a subtraction leaves its answer.
"""

from simulator.engine.language.kernels import (
    announce,
    bits,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
)
from simulator.engine.language.records import Array, lookup
from simulator.games.triad.state import (
    ACE,
    CELLS,
    EACH_SIDE,
    FACES,
    FULL_BOARD,
    WALL,
    Happening,
    Options,
    Setup,
    State,
    neighbour,
    occupied,
    options_of,
    side_of,
)

_ALL_SIDES = 0x80 * EACH_SIDE
_WHOLE_FACE = 0xFF * EACH_SIDE
_UNEQUAL_SUMS = 0x7C7D7E7F  # Stand in for the sides that do not count: they equal no other.
_AROUND = 0b101_0101  # The cells that can be beside one, counting from three before it.
_CONSOLE_ORDER = lookup((0, 2, 3, 1))  # North, south, west, east.
_WALLS = lookup(
    sum(0x80 << (8 * side) for side in range(4) if neighbour(cell, side) == WALL)
    for cell in range(CELLS)
)
_CELLS_BESIDE = lookup(
    sum({1 << neighbour(cell, side) for side in bits(sides)}) & FULL_BOARD
    for cell in range(CELLS)
    for sides in range(16)
)
_SIDES_TOWARD = lookup(
    sum(0x80 << (8 * side) for side, bit in enumerate((0, 4, 6, 2)) if around >> bit & 1)
    for around in range(_AROUND + 1)
)


@inline
def gathered(sides: int) -> int:
    """A set of sides in four bits, north lowest. The product shifts each to its place."""
    return ((sides * 0x00204081) >> 28) & 0xF


@inline
def cells_beside(cell: int, sides: int) -> int:
    return _CELLS_BESIDE[16 * cell + gathered(sides)]


@inline
def sides_toward(cell: int, cells: int) -> int:
    return _SIDES_TOWARD[cells << 3 >> cell & _AROUND] & ~_WALLS[cell]


@inline
def facing(faces: Array[int], cell: int) -> int:
    """The sides that a cell's neighbours turn toward it, as one face. A wall's means nothing."""
    north, east = faces[(cell - 3) & (FACES - 1)], faces[cell + 1]
    south, west = faces[cell + 3], faces[(cell - 1) & (FACES - 1)]
    return _turned(north & 0xFF0000 | east & 0xFF000000 | south & 0xFF | west & 0xFF00, 2)


@inline
def _turned(face: int, quarters: int) -> int:
    return (face << (8 * quarters) | face >> (32 - 8 * quarters)) & _WHOLE_FACE


@inline
def sides_at_least(face: int, other: int) -> int:
    """A byte keeps the top bit lent to it unless it is lower."""
    return (face + _ALL_SIDES - other) & _ALL_SIDES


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
def beats(options: Options, strength: int, other: int) -> int:
    """1 if one side captures another, and otherwise 0."""
    return sides_that_beat(options, strength, other) >> 7 & 1


@inline
def rank_of(state: State, setup: Setup, card: int) -> int:
    """A card's face after Ascension or Descension, given the cards now on the board."""
    if options_of(state, setup).type_step == 0 or setup.cards[card].type == 0:
        return setup.cards[card].face
    return _rank_by_type(state, setup, card)


@kernel
def _rank_by_type(state: State, setup: Setup, card: int) -> int:
    change = 0
    for cell in bits(occupied(state)):
        if setup.cards[state.cards[state.board[cell]]].type == setup.cards[card].type:
            change += options_of(state, setup).type_step
    face = 0
    for side in range(4):
        face |= min(max(side_of(setup.cards[card].face, side) + change, 1), ACE) << (8 * side)
    return face


@inline
def strength_on(state: State, setup: Setup, card: int, rank: int, cell: int) -> int:
    if not setup.options.elemental:
        return rank
    element = state.elements[cell]
    step = EACH_SIDE if element == setup.cards[card].element else -EACH_SIDE
    return rank + either(element, step, 0)


@inline
def basic_captures(state: State, options: Options, strength: int, cell: int) -> int:
    """The neighbouring cells that a card beats, whoever owns them."""
    return cells_beside(cell, sides_that_beat(options, strength, facing(state.strengths, cell)))


@inline
def captures(state: State, setup: Setup, card: int, rank: int, cell: int) -> int:
    """The cells that the side to move would capture by placing a card."""
    options = options_of(state, setup)
    enemies = state.owned[1 - state.to_move]
    basic = basic_captures(state, options, strength_on(state, setup, card, rank, cell), cell)
    if options.same | options.plus:
        counted = sides_toward(cell, occupied(state) if options.friends_count else enemies)
        around, printed = facing(state.ranks, cell), setup.cards[card].face
        same = sides_by_same(options, printed, rank, around, cell, counted) if options.same else 0
        plus = sides_by_plus(options, rank + around, counted) if options.plus else 0
        if same | plus:
            return _with_same_and_plus(state, options, cell, same, plus, basic & enemies)
    announce(Happening.BASIC, basic & enemies)
    return basic & enemies


@inline
def _with_same_and_plus(
    state: State, options: Options, cell: int, same_sides: int, plus_sides: int, basic: int
) -> int:
    enemies = state.owned[1 - state.to_move]
    same, plus = cells_beside(cell, same_sides) & enemies, cells_beside(cell, plus_sides) & enemies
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
def sides_by_same(
    options: Options, printed: int, rank: int, around: int, cell: int, counted: int
) -> int:
    matched = sides_equal(rank, around) & counted
    walls = _WALLS[cell] & sides_equal(printed, ACE * EACH_SIDE) if options.same_wall else 0
    taken = sides_at_least(rank, around) if options.console and not options.reverse else matched
    return either(count_bits(matched | walls) >= 2, taken, 0)


@inline
def sides_by_plus(options: Options, sums: int, counted: int) -> int:
    kept = counted - (counted >> 7)  # All the lower bits of each counted side's byte.
    sums = sums & kept | _UNEQUAL_SUMS & ~kept
    # Turning the word by one byte, then two, lines each sum up with each of the others.
    with_last = sides_equal(sums, _turned(sums, 1))
    paired = with_last | _turned(with_last, 3) | sides_equal(sums, _turned(sums, 2))
    return _first_pair(sums) if options.console and paired == _ALL_SIDES else paired


@kernel
def _first_pair(sums: int) -> int:
    """The sides with the sum that is first seen twice, when all four are paired."""
    visited = equal = 0
    for turn in range(4):
        side = _CONSOLE_ORDER[turn]
        equal = sides_equal(sums, side_of(sums, side) * EACH_SIDE)
        if equal & visited:
            break
        visited |= 0x80 << (8 * side)
    return equal


@kernel
def captures_by_combo(state: State, options: Options, sources: int, enemies: int) -> int:
    """Each captured card makes basic captures as if just placed, and so do those that it takes."""
    chained = 0
    while sources:  # It grows with each capture.
        cell = lowest_bit(sources)
        taken = basic_captures(state, options, state.strengths[cell], cell) & enemies & ~chained
        chained |= taken
        sources = sources & ~(1 << cell) | taken
    return chained
