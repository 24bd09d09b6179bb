"""Piles of cards, for games made with the kit, and reading a record's parts by their offsets."""

import ctypes
from typing import Annotated, Any, cast

from simulator.engine.language.kernels import guarded, inline
from simulator.engine.language.records import I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream, below

MAX_PILE = 128
MAX_KINDS = 512  # Different cards.
NO_CARD = -1


@record
class Pile:
    """Cards by their place in the pool, the top one last. A counter belongs to each."""

    size: I32
    cards: Annotated[Array[I16], MAX_PILE]
    counters: Annotated[Array[I16], MAX_PILE]
    left: Annotated[Array[I64], MAX_KINDS // 64]  # A bit for each card that was ever taken.


@guarded
@inline
def put(pile: Pile, card: int) -> None:
    """Put a card on top, with its counter at 0."""
    if pile.size >= MAX_PILE:
        raise IndexError("put: the pile is full, with 128 cards")
    if not 0 <= card < MAX_KINDS:
        raise IndexError("put: that is no card")
    pile.cards[pile.size], pile.counters[pile.size] = card, 0
    pile.size += 1


@guarded
@inline
def take(pile: Pile, place: int) -> int:
    """Take out the card at a place, and return it. Those above it move down."""
    if not 0 <= place < pile.size:
        raise IndexError("take: the pile has no card at that place")
    card = pile.cards[place]
    pile.size -= 1
    for later in range(place, pile.size):
        pile.cards[later], pile.counters[later] = pile.cards[later + 1], pile.counters[later + 1]
    pile.left[card >> 6] |= 1 << (card & 63)
    return card


@guarded
@inline
def find(pile: Pile, card: int) -> int:
    """The place of a card's topmost copy, or -1."""
    found = -1
    for place in range(pile.size):
        found = place if pile.cards[place] == card else found
    return found


@guarded
@inline
def draw(source: Pile, target: Pile) -> None:
    """Move the top card, if there is one."""
    if source.size > 0:
        put(target, take(source, source.size - 1))


@guarded
@inline
def shuffle(pile: Pile, stream: Stream) -> None:
    cards, counters = pile.cards, pile.counters
    for place in range(pile.size - 1):
        other = place + below(stream, pile.size - place)
        cards[place], cards[other] = cards[other], cards[place]
        counters[place], counters[other] = counters[other], counters[place]


def pile_at(whole: object, offset: int) -> Pile:
    return cast(Pile, cast(Any, Pile).from_buffer(whole, offset))


def stream_at(whole: object, offset: int) -> Stream:
    return cast(Stream, cast(Any, Stream).from_buffer(whole, offset))


def number_at(whole: Any, offset: int) -> int:
    """An `I32`."""
    return ctypes.c_int32.from_buffer(whole, offset).value
