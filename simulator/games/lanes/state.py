"""Lanes' records.

Slots 0 to 8 are side A's and 9 to 17 side B's, row by row from the front:

    lane    1 2 3
    front   0 1 2
    middle  3 4 5
    back    6 7 8

A *source* is where an effect comes from: a slot, or one of the six item places that follow them.
Sets of either are bit masks. A *piece* is one physical card: its place in its owner's deck list.

Counts that moves keep changing are 32 bits wide, which is quicker than narrow ones.
"""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import inline
from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import MAX_CARDS, Mark

LANES = ROWS = 3
AREA = LANES * ROWS
SLOTS = 2 * AREA
SOURCES = SLOTS + 2 * ROWS
FULL_AREA = (1 << AREA) - 1
FULL_BOARD = (1 << SLOTS) - 1
FIRST_LANE = 0b001_001_001
NOWHERE = -1

MAX_NUMBER = 99
MAX_PILE = 100
MAX_SHOP = 20
MAX_FACTIONS = 64
MAX_STEPS = 20_000
MAX_SELECTORS = 4_000
MAX_CLAUSES = 4
MAX_TESTS = 3
MAX_TOKENS = 200
MAX_HEAPS = 32
HAND = 0  # The first heap. The others are selections of the discards.
TRAITS = 64
NO_TRAIT = TRAITS - 1  # No card has it.

# A piece's marks, beside the engine's own.
SHOWN = 16  # Discarded from the hand.
RECALLED = 32  # Back in the hand, as both players know.
KNOWN = Mark.PLAYED | SHOWN | RECALLED

_PADDED_SHOP, _PADDED_TIMINGS = 32, 8  # To fill whole vectors.


class Type(IntEnum):
    CHAMPION = 0
    CREATURE = 1
    LAND = 2
    ITEM = 3


class Timing(IntEnum):
    AURA = 0
    BLOCK = 1  # And what cannot be destroyed.
    PLAY = 2
    DESTROYED = 3
    COMBAT = 4
    WITNESS = 5  # When another card is destroyed.
    ROUND_END = 6


TO_HEAR = len(Timing)  # In `Board.timed`: the witnesses that have yet to hear of a destroyed card.


class Verb(IntEnum):
    """Each has a row in `language/verbs.py`."""

    GET = 0
    DESTROY = 1
    MOVE = 2
    SILENCE = 3
    BLOCK = 4
    DRAW = 5
    GAIN = 6
    STEAL = 7
    SET = 8
    PROTECT = 9
    SACRIFICE = 10
    SWAP = 11
    # From here, those that take one card at a time.
    SUMMON = 12
    DISCARD = 13
    RECALL = 14
    # From here, those that decide which steps come next.
    GROUP = 15
    CHOOSE = 16
    HEAR = 17
    END = 18


class Gauge(IntEnum):
    """What a condition or an amount reads. `ITS_*` differ from card to card."""

    CONSTANT = 0
    NONE = 1  # For a step with no `per`.
    COUNT = 2
    ROUND = 3
    OWN_CRYSTALS = 4
    ENEMY_CRYSTALS = 5
    OWN_HEAP = 6
    ENEMY_HEAP = 7
    SO = 8
    LANE = 9  # 1 if it was won, and -1 if lost.
    # From here, those that read attack or gold.
    OWN_ATTACK = 10
    OWN_GOLD = 11
    ITS_ATTACK = 12
    ITS_GOLD = 13
    # From here, those of several cards. `LAST_*` are of those that the last step acted on.
    LAST_ATTACK = 14
    LAST_GOLD = 15
    TOTAL_ATTACK = 16
    TOTAL_GOLD = 17
    HIGHEST_ATTACK = 18
    LOWEST_ATTACK = 19


class Phase(IntEnum):
    MULLIGAN = 0
    PLACEMENT = 1
    COMBAT = 2
    SHOP = 3


class Act(IntEnum):
    """The kinds of move."""

    KEEP = 0
    SET_ASIDE = 1
    PLACE = 2
    TARGET = 3
    MOVE_TO = 4
    USE = 5
    SKIP = 6
    BUY = 7
    DONE = 8
    SWAP_WITH = 9
    SUMMON = 10
    CHOOSE = 11
    DISCARD = 12
    RECALL = 13


class Mulligan(IntEnum):
    NONE = 0
    ONCE = 1
    ROUND = 2


class Happening(IntEnum):
    """What the kernels announce, with these details."""

    DREW = 1  # Side, card.
    RESHUFFLED = 2  # Side.
    BLOCKED = 3  # Card, the blocker's card.
    TRIGGERED = 4  # Card, source, timing.
    CHANGED = 5  # Card, slot, attack, gold.
    DESTROYED = 6  # Card, slot.
    SILENCED = 7  # Card, slot.
    MOVED = 8  # Card, slot, new slot.
    GAINED = 9  # Side, gold.
    FIGHTER = 10  # Card, slot, attack, gold.
    LANE = 11  # Lane, A's attack, B's attack.
    SHOPPING = 12  # Side, gold.
    NEW_ROUND = 13  # Round, starter, A's crystals, B's crystals.
    STOLE = 14  # Side, gold.
    PROTECTED = 15  # Card, slot.
    SWAPPED = 16  # Card, slot, the other card, its slot.
    SUMMONED = 17  # Token, slot.


@record
class Selector:
    """A card is selected if its slot is in `places[source]` and its traits pass."""

    places: Annotated[Array[I32], SOURCES]
    clauses: I8
    any_of: Annotated[Array[I64], MAX_CLAUSES]  # All bits, where there is no clause.
    none_of: I64
    # The same again, to be read with no loop, if it needs one trait at most and bars one at most.
    is_simple: bool
    trait: I8
    waive: I8  # All bits if it needs none.
    barred: I8


@record
class Reading:
    gauge: I8
    number: I16  # The constant, or a selector or a heap.


@record
class Test:
    left: Reading
    signs: I8
    right: Reading


@record
class Step:
    verb: I8
    optional: bool
    targeted: bool
    follows: bool  # It acts on "it": the cards of the step before.
    selector: I16
    per: Reading  # What multiplies its numbers, or what attack is set to.
    every: I8  # What that is divided by.
    attack: I8
    amount: I8  # Gold, cards or options.
    rank: I8  # 1 if only the strongest will do, and -1 if only the weakest.
    may_fail: bool  # Whether the verb cannot always be done.
    helps: bool  # For players: whether one would wish it on one's own side.
    on_enemy: bool  # It is the opponent who discards.
    heap: I8  # To discard or recall from.
    second: I16  # A selector: the cards to swap with or to hear of, or the slots for a token.
    token: I16
    skip: I16  # The steps that it holds, or that an option's end leaps over.
    by_card: bool  # Whether a test reads each card.
    test_count: I8
    tests: Annotated[Array[Test], MAX_TESTS]


@record
class Card:
    traits: I64  # A bit for its type, and for each faction or tag that an effect names.
    type: I8
    faction: I8  # 0 for neutral.
    attack: I8
    gold: I8
    price: I8
    limit: I8  # Its most copies in a random deck: 0 if it is left out.
    timings: I8  # A bit for each `Timing` that it has steps for.
    steps: Annotated[Array[I16], len(Timing) + 1]  # Where each timing's steps start, and the end.
    # For the learned player: its timings and verbs, each as the nearest that networks know.
    timings_like: I8
    verbs_like: I8
    worth: I16  # The scripted player's rough guess, in hundredths of an attack point.


@record
class Options:
    crystals: I8
    draw_every: I8
    items: bool
    hand_size: I8
    mulligan: I8
    full_refill: bool
    dearest: bool
    max_rounds: I16
    deck_size: I8
    champions: I8
    shop_size: I8


@record
class Shelf:
    size: I16
    cards: Annotated[Array[I16], MAX_CARDS]


@record
class Faction:
    """What a faction's random decks are drawn from, neutral cards included."""

    number: I8
    cards: Shelf
    items: Shelf


@record
class Setup:
    options: Options
    known_decks: bool
    from_script: bool  # A script's decks are never shuffled.
    pool_size: I32
    typical_attack: I32  # In hundredths.
    sets_attack: bool  # Whether any effect does.
    heap_count: I32  # 0 if no effect looks at a hand or the discards.
    heaps: Annotated[Array[I16], MAX_HEAPS]  # Each one's selector.
    cards: Annotated[Array[Card], MAX_CARDS + MAX_TOKENS]  # The pool's, then tokens.
    steps: Annotated[Array[Step], MAX_STEPS]
    selectors: Annotated[Array[Selector], MAX_SELECTORS]
    faction_count: I8
    factions: Annotated[Array[Faction], MAX_FACTIONS]


@record
class Trigger:
    """Steps that wait to be resolved."""

    source: I16
    timing: I16
    step: I16
    stop: I16


@record
class Totals:
    """Each slot's attack and gold."""

    attack: Annotated[Array[I32], SOURCES]
    gold: Annotated[Array[I32], SOURCES]


@record
class Board:
    """All that effects read and write. Both players see all of it."""

    # First, where their vectors are aligned.
    plain: Totals  # Printed, with one-off changes and without auras.
    having: Annotated[Array[I32], TRAITS]  # The slots whose card has each trait, or fell with it.
    timed: Annotated[Array[I32], _PADDED_TIMINGS]  # Unsilenced sources with steps, by `Timing`.
    round: I32
    crystals: Annotated[Array[I16], 2]
    starter: I32
    cards: Annotated[Array[I16], SOURCES]
    pieces: Annotated[Array[I8], SLOTS]
    present: I32  # The sources that hold a card.
    closed: I32
    order: Annotated[Array[I8], SOURCES]  # Combat effects resolve from the lowest.
    placed: I32
    purse: Annotated[Array[I32], 2]  # Gold gained from effects; after combat, all gold to spend.
    draws: Annotated[Array[I16], 2]  # Owed by effects.
    fallen: I32  # Destroyed, and not yet in the discards.
    # A card is destroyed once at most, so this many triggers can wait at once.
    triggers: Annotated[Array[Trigger], SLOTS + 1]
    next_trigger: I32
    last_trigger: I32
    fighting: bool
    judged: bool  # The lanes have been compared, and the round's last effects resolve.
    acted: bool  # Whether the last step happened.
    results: Annotated[Array[I8], LANES]  # 1 if side A took the lane, and -1 if side B did.
    asking: I32  # The `Act` that the step in hand waits for, or NOWHERE.
    choices: I32  # The slots on offer for it.
    chosen: I32  # The cards that the last step acted on.
    repeats: I32  # The cards that the step in hand has yet to take.
    unheard: I32  # Destroyed, and not yet told to the witnesses.
    heard: I32  # The slot that they are hearing of.
    tokens: I32
    protected: I32  # Indestructible for the rest of the round.
    thefts: Annotated[Array[I32], 2]  # What each side will take of the other's gold.
    heaps: Annotated[Array[Array[I8]], 2, MAX_HEAPS]  # Their sizes.


@record
class Pile:
    """Pieces, the top one last."""

    size: I32
    pieces: Annotated[Array[I32], MAX_PILE]


@record
class Player:
    size: I32
    cards: Annotated[Array[I16], MAX_PILE]  # By piece.
    marks: Annotated[Array[I8], MAX_PILE]  # Both players have seen a `KNOWN` one.
    deck: Pile
    hand: Pile
    aside: Pile
    discards: Pile
    shuffles: Stream
    turns_taken: I32
    shop_size: I32
    shop: Annotated[Array[I16], _PADDED_SHOP]
    prices: Annotated[Array[I8], _PADDED_SHOP]
    unsold: I32  # A bit for each entry of the shop.
    bought_in: Annotated[Array[I16], MAX_SHOP]  # The round, or 0.
    spent: I32
    dearest: I32
    earned: I64
    rounds_won: I32


@record
class State:
    board: Board
    players: Annotated[Array[Player], 2]
    phase: I32
    active: I32  # Whose mulligan, turn or shopping it is.
    to_move: I32
    first: I32
    first_buyer: I32
    outcome: I32
    turns: I32
    tied_lanes: I32


@inline
def side_of(source: int) -> int:
    return 1 if AREA <= source < SLOTS or source >= SLOTS + ROWS else 0


@inline
def area_of(side: int) -> int:
    return FULL_AREA << (AREA * side)


@inline
def item_place(side: int, row: int) -> int:
    return SLOTS + ROWS * side + row


@inline
def free_slots(board: Board, side: int) -> int:
    return area_of(side) & ~(board.present | board.closed)


@inline
def make_move(act: int, card: int, place: int) -> int:
    """`place` is a slot, an item's row, or an option."""
    return card << 9 | place << 4 | act


@inline
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 0xF, move >> 9, move >> 4 & 0x1F
