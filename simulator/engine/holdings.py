"""Credits a deal to the cards that the two sides held."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import bits, count_bits, either, inline, kernel
from simulator.engine.language.records import I8, I16, I32, I64, Array, lookup, record
from simulator.engine.protocol import (
    MAX_CARDS,
    MAX_DECK,
    Deck,
    Mark,
    Marked,
    Setup,
    State,
    held_cards,
    mark_cards,
)

MAX_ADJUSTED = 2000  # Cards in a pool. The meetings of so many take 16 MB.

# Use is counted in the first deals of each stretch. Counting it in all would slow a fast game.
WATCHED, STRETCH = 1 << 17, 1 << 21

_LATER = 8
_FEW_CARDS = 16  # In both decks. More are worth sorting before their meetings are counted.
# The meetings of later cards do not stay in the processor's cache, so they wait in a backlog of
# many deals, and are then counted card by card.
_CACHED_CARDS, _BACKLOG = 256, 30_000


class Held(IntEnum):
    """What is added up for a card, over the watched games in which a side held it."""

    GAMES = 0
    COPIES = 1
    DRAWN = 2
    PLAYED = 3


@inline
def triangle(cards: int) -> int:
    """How many cells a lower triangle of so many rows has, and so where the next row starts."""
    return (cards * (cards + 1)) >> 1


_ROWS = lookup(map(triangle, range(MAX_ADJUSTED)))
_MOST_MEETINGS = triangle(MAX_ADJUSTED)
_WORDS = MAX_ADJUSTED // 64 + 1


@record
class Guest:
    """A card of a deal, which meets those listed before it. A deal lists each once, in order."""

    card: I16
    surplus: I16
    first: I16  # The place of its deal's first.
    earlier: I16  # As `Backlog.latest`, for the deal before this one that has the card.


@record
class Backlog:
    size: I32
    latest: Annotated[Array[I16], MAX_ADJUSTED]  # By card: 1 more than its last place, or 0.
    guests: Annotated[Array[Guest], _BACKLOG]


@record
class Holdings:
    """Scratch space. `holders`, `surplus` and `dealt` are all 0 between deals."""

    held: Annotated[Array[Deck], 2]
    holders: Annotated[Array[I8], MAX_CARDS]  # A bit for each side.
    marked: Annotated[Array[Array[Marked]], 2, 2]  # By game of the pair, and side.
    marks: Annotated[Array[I16], MAX_CARDS]  # Those of the second game are `_LATER` bits up.
    surplus: Annotated[Array[I16], MAX_ADJUSTED]  # Side A's copies, less side B's.
    dealt: Annotated[Array[I64], _WORDS]  # A bit for each card.
    backlog: Backlog


@record
class Credits:
    pairs: Annotated[Array[Array[I64]], MAX_CARDS, 9]  # For the one side that held the card.
    held: Annotated[Array[Array[I64]], MAX_CARDS, len(Held)]
    # The rest is for a regression on the cards of both decks, and counts every copy.
    regresses: bool  # Set by the caller, and only for a pool of at most `MAX_ADJUSTED`.
    scores: Annotated[Array[I64], 5]  # Deals, by side A's quarters.
    dealt: Annotated[Array[Array[Array[I64]]], MAX_ADJUSTED, 2, 5]  # By side, and the same.
    # For each two cards, in a lower triangle: how often they were allies, less how often enemies.
    meetings: Annotated[Array[I64], _MOST_MEETINGS]


@inline
def mirrored(pair: int) -> int:
    """A pair as the other side counts it."""
    return 8 - (pair % 3 * 3 + pair // 3)


@inline
def quarters(pair: int, side: int) -> int:
    """A side's score in a pair, from 0 to 4."""
    score = pair // 3 + pair % 3
    return 4 - score if side else score


@inline
def is_watched(deal: int) -> bool:
    return deal & (STRETCH - 1) < WATCHED


@kernel
def note_marks(state: State, setup: Setup, holdings: Holdings, game: int) -> None:
    """Call after each game of a watched deal."""
    for side in range(2):
        mark_cards(state, setup, side, holdings.marked[game][side])


@inline
def credit_cards(
    state: State, setup: Setup, holdings: Holdings, credits: Credits, deal: int, pair: int
) -> None:
    """Credit a pair once to each card that one side alone held, however many copies it had."""
    of_a, of_b = holdings.held[0], holdings.held[1]
    held_cards(state, setup, 0, of_a)
    held_cards(state, setup, 1, of_b)
    # Read before anything is written, so that the compiler can unroll the loops for a fixed size.
    size_a, size_b = of_a.size, of_b.size
    _note_holder(holdings, 0, size_a)
    _note_holder(holdings, 1, size_b)
    if is_watched(deal):
        for side in range(2):
            _count_use(holdings, credits, side)
    _credit_side(holdings, credits, 0, size_a, pair)
    _credit_side(holdings, credits, 1, size_b, mirrored(pair))
    if credits.regresses:
        score = quarters(pair, 0)
        credits.scores[score] += 1
        _count_dealt(credits, of_a, size_a, 0, score)
        _count_dealt(credits, of_b, size_b, 1, score)
        if size_a + size_b > _FEW_CARDS:
            _meet_in_order(holdings, credits)
            return
        for place in range(size_a):
            _meet(credits, of_a.cards[place], of_a, place, 1)
            _meet(credits, of_a.cards[place], of_b, size_b, -1)
        for place in range(size_b):
            _meet(credits, of_b.cards[place], of_b, place, 1)


@inline
def _note_holder(holdings: Holdings, side: int, size: int) -> None:
    for place in range(size):
        holdings.holders[holdings.held[side].cards[place]] |= 1 << side


@inline
def _credit_side(holdings: Holdings, credits: Credits, side: int, size: int, pair: int) -> None:
    for place in range(size):
        card = holdings.held[side].cards[place]
        credits.pairs[card][pair] += holdings.holders[card] == 1 << side
        holdings.holders[card] = 0


@kernel
def _count_use(holdings: Holdings, credits: Credits, side: int) -> None:
    """A game counts once for a card, by the most that happened to any copy."""
    held = holdings.held[side]
    for place in range(held.size):
        holdings.marks[held.cards[place]] = Mark.LISTED | (Mark.LISTED << _LATER)
    for game in range(2):
        marked = holdings.marked[game][side]
        for place in range(marked.size):
            holdings.marks[marked.cards[place]] |= marked.marks[place] << (_LATER * game)
    for place in range(held.size):
        card = held.cards[place]
        marks, sums = holdings.marks[card], credits.held[card]
        holdings.marks[card] = 0
        sums[Held.GAMES] += _games_with(marks, Mark.LISTED)
        sums[Held.COPIES] += 2
        sums[Held.DRAWN] += _games_with(marks, Mark.DRAWN)
        sums[Held.PLAYED] += _games_with(marks, Mark.PLAYED)


@inline
def _games_with(marks: int, mark: int) -> int:
    return count_bits(marks & (mark | (mark << _LATER)))


@inline
def _count_dealt(credits: Credits, held: Deck, size: int, side: int, score: int) -> None:
    for place in range(size):
        credits.dealt[held.cards[place]][side][score] += 1


@kernel
def _meet_in_order(holdings: Holdings, credits: Credits) -> None:
    """Two cards meet as often as the product of their surpluses."""
    words = 0
    for side in range(2):
        held, sign = holdings.held[side], 1 - 2 * side
        for place in range(held.size):
            card = held.cards[place]
            copies = holdings.surplus[card]  # A first copy adds 0, to a cell that is in the cache.
            credits.meetings[either(copies, _ROWS[card] + card, 0)] += sign * copies
            holdings.surplus[card] += sign
            holdings.dealt[card >> 6] |= 1 << (card & 63)
            words |= 1 << (card >> 6)
    backlog = holdings.backlog
    first = size = backlog.size
    for word in bits(words):
        for bit in bits(holdings.dealt[word]):
            guest, card = backlog.guests[size], 64 * word + bit
            guest.card, guest.surplus, guest.first = card, holdings.surplus[card], first
            holdings.surplus[card] = 0
            if card < _CACHED_CARDS:
                _meet_earlier(backlog, credits, size)
            elif guest.surplus:
                guest.earlier, backlog.latest[card] = backlog.latest[card], size + 1
                backlog.size = size + 1
            size += guest.surplus != 0
        holdings.dealt[word] = 0
    if backlog.size > _BACKLOG - 2 * MAX_DECK:
        clear_backlog(backlog, credits)


@kernel
def clear_backlog(backlog: Backlog, credits: Credits) -> None:
    """Call after the last deal."""
    for card in range(_CACHED_CARDS, MAX_ADJUSTED if backlog.size else 0):
        while backlog.latest[card]:
            place = backlog.latest[card] - 1
            _meet_earlier(backlog, credits, place)
            backlog.latest[card] = backlog.guests[place].earlier
    backlog.size = 0


@inline
def _meet_earlier(backlog: Backlog, credits: Credits, place: int) -> None:
    guest = backlog.guests[place]
    row, surplus = _ROWS[guest.card], guest.surplus
    for earlier in range(guest.first, place):
        other = backlog.guests[earlier]
        credits.meetings[row + other.card] += surplus * other.surplus


@inline
def _meet(credits: Credits, card: int, others: Deck, size: int, amount: int) -> None:
    row = triangle(card)
    for place in range(size):
        other = others.cards[place]
        credits.meetings[max(row + other, _ROWS[other] + card)] += amount  # In the later one's row.
