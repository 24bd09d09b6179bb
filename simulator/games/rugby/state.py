"""Rugby's records, moves and events. A card is its place in the pool.

The counts that every move touches are 64 bits wide, which is quicker than narrow ones.
"""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import inline
from simulator.engine.language.records import I8, I16, I32, I64, Array, record

HAND = 8
FEWEST_DEALT = 2 * HAND + 1  # Both hands, and the first player's ninth card.
MAX_DEALT = 500
MAX_NAMES = 256
MAX_PAIRS = 60  # Two-card answers to one card: a bit for each must fit a mask.
MAX_POINTS = 1000
PER_MILLE = 1000
COUNTED = 63  # The cards of a sheet that the learned player's sets hold.

# A set of cards is a bit mask, split into words. A small pool uses only the first.
WORD_SHIFT = 5
WORD_BITS = 1 << WORD_SHIFT
WORDS = MAX_NAMES // WORD_BITS

# Every reject goes with a draw, so neither deck gives more rejects than it had cards.
_PILE = 3 * MAX_DEALT


class Action(IntEnum):
    LAY = 0
    LAY_PAIR = 1
    STOP = 2
    REJECT = 3


class Stance(IntEnum):
    ATTACK = 0
    DEFENCE = 1


class Happening(IntEnum):
    """Events for the narrator, with their details."""

    DRAW = 0  # side, card
    NO_MATCH = 1  # side
    ATTEMPT = 2  # side, points
    SCORE = 3  # side, points
    KICK_OFF = 4  # side
    SECOND_DECK = 5  # its size
    DECKS_OUT = 6


@record
class Options:
    may_pass: bool
    carry_on: bool
    open_kick_off: bool
    answer_attempts: bool
    attempt_reject: bool
    conceder_restarts: bool
    restart_draw: bool
    first_reject_on_top: bool
    last_answer: bool


@record
class Pair:
    """An answer of two cards."""

    first: I16
    second: I16


@record
class Card:
    copies: I16  # Among the cards dealt.
    points: I16
    is_attempt: bool
    safety: I16  # The chance, per mille, that a random hand holds no answer to it.
    use: I16  # The share, per mille, of the deck's cards that it can follow or answer.
    matches: Annotated[Array[Array[I64]], 2, WORDS]  # The single cards, by `Stance`.
    pair_firsts: Annotated[Array[I64], WORDS]  # Most hands are seen from these to hold no pair.
    pair_seconds: Annotated[Array[I64], WORDS]
    # For the learned player, among the first `COUNTED`: those that it may follow, and answers.
    before: I64
    answers: I64
    pair_count: I16
    pairs: Annotated[Array[Pair], MAX_PAIRS]


@record
class Setup:
    options: Options
    pool_size: I16
    words: I16  # How many words a set of this pool's cards takes.
    kick_off: I16
    opening: I16
    deck_size: I16
    deck: Annotated[Array[I16], MAX_DEALT]  # Without the kick-off.
    cards: Annotated[Array[Card], MAX_NAMES]
    # For the learned player, of the first `COUNTED` cards.
    copies: Annotated[Array[I16], COUNTED + 1]
    scoring: I64
    threatening: I64  # The others that a scoring card may follow.


@record
class Trace:
    """A card drawn from the other player's rejects, who so knows of it until it is laid."""

    card: I16
    since: I16  # The pile's size when it was drawn: it may be among the rejects from there on.
    laid_before: I16  # How many cards had been laid by then.


@record
class Player:
    points: I32
    hand_size: I64
    trace_count: I64
    held: Annotated[Array[I64], WORDS]
    copies: Annotated[Array[I8], MAX_NAMES]  # In hand.
    flags: Annotated[Array[I8], MAX_NAMES]  # The `Mark`s of any copy of each card.
    traces: Annotated[Array[Trace], MAX_DEALT]  # Oldest first.


@record
class Pile:
    """Both decks and the rejects in one row, so that the second deck is just the next stretch.

    | already drawn | the deck | rejects |
    0               next       end       size
    """

    next: I64
    end: I64
    size: I64
    is_second_deck: bool
    rejected_by: Annotated[Array[I8], _PILE]  # A bit for the side; 0 in the first deck.
    cards: Annotated[Array[I16], _PILE]


@record
class Offer:
    """What the player to move can lay."""

    count: I64
    cards: Annotated[Array[I64], WORDS]
    pairs: I64  # A bit for each of the top card's two-card answers.


@record
class Laid:
    """Every card laid in the game. A chain is one player's cards in a row since a kick-off."""

    size: I64
    since_kick_off: I16  # The place of the first card on the table.
    chain_points: Annotated[Array[I16], MAX_DEALT]  # What each card's chain scored.
    cards: Annotated[Array[I16], MAX_DEALT]
    sides: Annotated[Array[I8], MAX_DEALT]


@record
class State:
    to_move: I64
    has_laid: bool  # In this turn.
    top: I64
    owner: I64  # Of the top card. `NOBODY` owns an open kick-off.
    turns: I64
    scores: I16  # How many there have been.
    offer: Offer
    players: Annotated[Array[Player], 2]
    pile: Pile
    laid: Laid


@inline
def make_move(action: int, card: int, second: int) -> int:
    return second << 16 | action << 8 | card


@inline
def parts_of(move: int) -> tuple[int, int, int]:
    """The action, its card, and the second card of a pair."""
    return move >> 8 & 0xFF, move & 0xFF, move >> 16
