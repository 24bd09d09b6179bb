"""Triple Triad's records.

Cells count from 0 in reading order, and sides from north, clockwise:

    0 1 2        0
    3 4 5      3   1
    6 7 8        2

A *face* packs a card's four sides into one word, a byte each, so that one subtraction compares all
four. A *slot* is one physical card of the game: slots 0 to 4 are dealt to side A, 5 to 9 to side B,
and the rest hold what a script puts on the board.
"""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import inline
from simulator.engine.language.records import I8, I16, I32, I64, Array, lookup, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import MAX_CARDS

HAND = 5
CELLS = 9
SLOTS = 2 * HAND + CELLS
WALL = CELLS
FACES = 16  # Room on both ends of the board, so that reading past a wall needs no test.
ACE = 10
STRENGTHS = ACE + 2  # Elements stretch a side to 0 and 11.
FULL_BOARD = (1 << CELLS) - 1
FULL_HAND = (1 << HAND) - 1
EACH_SIDE = 0x01010101
PER_MILLE = 1000
MAX_SPINS = 66  # Pairs of the switches that Roulette draws from.
MAX_DRAWN_DECK = 60
OUTLOOKS = 4  # The ways that Reverse and Fallen Ace may be set.

# By side and strength, the chance per mille that the opponent can capture it. 16 fill a vector.
Threats = Annotated[Array[Array[I16]], 4, 16]


def _neighbours(cell: int) -> tuple[int, ...]:
    row, column = divmod(cell, 3)
    return (
        cell - 3 if row > 0 else WALL,
        cell + 1 if column < 2 else WALL,
        cell + 3 if row < 2 else WALL,
        cell - 1 if column > 0 else WALL,
    )


_NEIGHBOURS = lookup(other for cell in range(CELLS) for other in _neighbours(cell))


class Draws(IntEnum):
    STAND = 0
    SUDDEN_DEATH = 1
    DEATHMATCH = 2
    FIRST_CAPTURE = 3


class Trade(IntEnum):
    NONE = 0
    ONE = 1
    DIFF = 2
    DIRECT = 3
    ALL = 4


class Happening(IntEnum):
    """What the kernels announce. A capture comes with its cells, as a mask."""

    SAME = 1
    PLUS = 2
    BASIC = 3
    COMBO = 4
    NEW_ROUND = 5


@record
class Options:
    same: bool
    same_wall: bool
    plus: bool
    combo: bool
    friends_count: bool  # Toward Same and Plus.
    console: bool
    reverse: bool
    fallen_ace: bool
    type_step: I8  # 1 for Ascension, -1 for Descension.
    elemental: bool
    element_chance: I32  # In 2**30ths; 0 unless they are drawn.
    order: bool
    chaos: bool
    swap: bool
    random: bool
    shown: I8  # The cards of each hand that are face up.
    draws: I8
    max_rounds: I16
    trade: I8
    draft: bool
    spins: I8  # How many sets of options Roulette draws from, or 0.
    outlook: I8  # Which `Odds` hold.


@record
class Odds:
    """What players reckon with, against one side's hand."""

    victims: Annotated[Array[I16], STRENGTHS]  # The strengths that each one captures, as a mask.
    hidden_threats: Annotated[Array[Threats], HAND + 1]  # From so many hidden cards.


@record
class DrawnDeck:
    """A hand holds the first `fixed` cards, and any of the others. Both sides know the list."""

    size: I32
    fixed: I32
    cards: Annotated[Array[I16], MAX_DRAWN_DECK]


@record
class Limits:
    """What makes five cards a legal hand."""

    one_copy: bool
    stars: bool
    total_level: I32  # 0 for no limit.


@record
class Supply:
    """Cards that a hand can be drawn from."""

    size: I32
    cards: Annotated[Array[I16], MAX_CARDS]
    copies: Annotated[Array[I16], MAX_CARDS]  # How often each entry's card is in the supply.
    example: Annotated[Array[I16], HAND]  # The entries of one legal hand.


@record
class Card:
    face: I64
    element: I16  # 0 for none.
    type: I16
    level: I16
    stars: I8
    in_supply: bool


@record
class Setup:
    options: Options
    limits: Limits
    twins: bool  # Whether a hand could ever hold two copies of a card.
    known_decks: bool
    from_script: bool  # A script fixes the hands and the elements, and leaves nothing to chance.
    elements: I16
    pool_size: I32
    cards: Annotated[Array[Card], MAX_CARDS]
    supply: Supply  # For random decks.
    collections: Annotated[Array[Supply], 2]  # The sides' fixed decks, under Random.
    drawn_decks: Annotated[Array[DrawnDeck], 2]
    by_stars: Annotated[Array[I16], MAX_CARDS]  # The supply, for Draft.
    star_starts: Annotated[Array[I16], HAND + 1]
    spins: Annotated[Array[Options], MAX_SPINS]
    odds: Annotated[Array[Array[Odds]], OUTLOOKS, 2]


@record
class State:
    cards: Annotated[Array[I16], SLOTS]
    hands: Annotated[Array[Array[I8]], 2, HAND]  # Slots, in playing order.
    held: Annotated[Array[I32], 2]  # A bit for each place in the hand that is still to be played.
    seen: Annotated[Array[I32], 2]  # A bit for each slot whose card the side knows.
    owned: Annotated[Array[I32], 2]  # A bit for each cell.
    filled: I32  # Both sides' cells. Kept apart, so that a move need not wait for captures.
    board: Annotated[Array[I8], CELLS]  # Slots.
    elements: Annotated[Array[I16], CELLS]
    ranks: Annotated[Array[I32], FACES]  # By cell, as Same and Plus see them.
    strengths: Annotated[Array[I32], FACES]  # The same after elements, for basic captures.
    to_move: I32
    playable: I32  # The places in that side's hand that it may play.
    first: I8
    starter: I8  # Of this round.
    outcome: I8
    spin: I8
    round: I16
    turns: I32
    shuffles: Annotated[Array[Stream], 2]
    table: Stream


@inline
def options_of(state: State, setup: Setup) -> Options:
    """The rules of this game, with whatever Roulette added."""
    return setup.spins[state.spin] if setup.options.spins else setup.options


@inline
def odds_of(state: State, setup: Setup) -> Odds:
    """For the side to move."""
    return setup.odds[options_of(state, setup).outlook][1 - state.to_move]


@inline
def neighbour(cell: int, side: int) -> int:
    return _NEIGHBOURS[4 * cell + side]


@inline
def side_of(face: int, side: int) -> int:
    return (face >> (8 * side)) & 0xFF


@inline
def occupied(state: State) -> int:
    return state.filled


@inline
def free_cells(state: State) -> int:
    return FULL_BOARD & ~occupied(state)


@inline
def card_in_hand(state: State, side: int, place: int) -> int:
    return state.cards[state.hands[side][place]]


@inline
def make_move(card: int, place: int, cell: int) -> int:
    """Naming the card keeps a move's meaning when hidden hands are redealt."""
    return card << 8 | place << 4 | cell


@inline
def parts_of(move: int) -> tuple[int, int, int]:
    return move >> 8, move >> 4 & 0xF, move & 0xF
