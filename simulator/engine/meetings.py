"""Counts, for each two cards, how often they were dealt as allies less how often as enemies.

The counts are a lower triangle of 64-bit numbers, which for a large pool is far from the processor.
So a deal of many cards is first noted in a `Backlog`: the pool's first cards in narrow counts that
stay in the cache, and the rest in a list that is later counted card by card.
"""

from itertools import accumulate
from typing import Annotated

from simulator.engine.language.kernels import (
    add_times,
    bit_length,
    bits,
    clear,
    either,
    fetch_ahead,
    inline,
    kernel,
)
from simulator.engine.language.records import I16, I32, I64, Array, lookup, record
from simulator.engine.protocol import MAX_DECK, Deck

MAX_ADJUSTED = 2000  # Cards in a pool. The meetings of so many take 16 MB.

_FEW_CARDS = 16  # In both decks. So few are counted at once.
_BLOCK_BITS = 5
_BLOCK = 1 << _BLOCK_BITS  # Cards to a vector.
_BLOCKS, _NEAR_BLOCKS = MAX_ADJUSTED // _BLOCK + 1, 9
_NEAR_CARDS = _NEAR_BLOCKS * _BLOCK
_MOST_NARROW = (1 << 15) - 1
_GUESTS = 30_000
_CELLS_TO_A_LINE, _LINES_AHEAD = 8, 8


@inline
def triangle(cards: int) -> int:
    """How many cells a lower triangle of so many rows has, and so where the next row starts."""
    return (cards * (cards + 1)) >> 1


_ROWS = lookup(map(triangle, range(MAX_ADJUSTED)))
_NEAR_ROWS = lookup(accumulate((card // _BLOCK + 1 for card in range(_NEAR_CARDS)), initial=0))

Meetings = Annotated[Array[I64], triangle(MAX_ADJUSTED)]


@record
class Guest:
    """A card of a deal, which meets those listed before it. A deal lists each once, in order."""

    card: I16
    surplus: I16
    first: I16  # The place of its deal's first.
    earlier: I16  # As `Backlog.latest`, for the deal before this one that has the card.


@record
class Backlog:
    """`surplus` and `dealt` are all 0 between deals."""

    near: Annotated[Array[Array[I16]], _NEAR_ROWS[_NEAR_CARDS], _BLOCK]  # In rows of whole blocks.
    surplus: Annotated[Array[Array[I16]], _BLOCKS, _BLOCK]  # Side A's copies, less side B's.
    dealt: Annotated[Array[I64], _BLOCKS]  # A bit for each card.
    near_rows: I32  # How many may be in use.
    most: I32  # No count in them is further from 0.
    size: I32
    latest: Annotated[Array[I16], MAX_ADJUSTED]  # By card: 1 more than its last place, or 0.
    guests: Annotated[Array[Guest], _GUESTS]


@inline
def count_meetings(
    backlog: Backlog, meetings: Meetings, held: Array[Deck], size_a: int, size_b: int
) -> None:
    if size_a + size_b > _FEW_CARDS:
        _note_deal(backlog, meetings, held)
        return
    of_a, of_b = held[0], held[1]
    for place in range(size_a):
        _meet(meetings, of_a.cards[place], of_a, place, 1)
        _meet(meetings, of_a.cards[place], of_b, size_b, -1)
    for place in range(size_b):
        _meet(meetings, of_b.cards[place], of_b, place, 1)


@inline
def _meet(meetings: Meetings, card: int, others: Deck, size: int, amount: int) -> None:
    row = triangle(card)
    for place in range(size):
        other = others.cards[place]
        meetings[max(row + other, _ROWS[other] + card)] += amount  # In the later one's row.


@kernel
def _note_deal(backlog: Backlog, meetings: Meetings, held: Array[Deck]) -> None:
    """Two cards meet as often as the product of their surpluses."""
    blocks = most = 0
    for side in range(2):
        deck, sign = held[side], 1 - 2 * side
        for place in range(deck.size):
            card = deck.cards[place]
            block, lane = card >> _BLOCK_BITS, card & (_BLOCK - 1)
            copies = backlog.surplus[block][lane]
            meetings[either(copies, _ROWS[card] + card, 0)] += sign * copies  # Cell 0 is at hand.
            backlog.surplus[block][lane] = copies + sign
            backlog.dealt[block] |= 1 << lane
            blocks |= 1 << block
            most = max(most, abs(copies + sign))
    if backlog.most + most * most > _MOST_NARROW:
        _clear_near(backlog, meetings)
    listed = 0 if most * most > _MOST_NARROW else _NEAR_CARDS  # The first that must be listed.
    if listed:
        backlog.most += most * most
        _count_near(backlog, blocks & ((1 << _NEAR_BLOCKS) - 1))
    if _BLOCK * bit_length(blocks) > listed:
        _list_guests(backlog, meetings, blocks, listed)
    for block in bits(blocks):
        backlog.dealt[block] = 0
        clear(backlog.surplus[block])


@inline
def _count_near(backlog: Backlog, blocks: int) -> None:
    backlog.near_rows = max(backlog.near_rows, _BLOCK * bit_length(blocks))
    for block in bits(blocks):
        for lane in bits(backlog.dealt[block]):
            row, surplus = _NEAR_ROWS[_BLOCK * block + lane], backlog.surplus[block][lane]
            for earlier in range(block + 1):
                add_times(backlog.near[row + earlier], backlog.surplus[earlier], surplus)


@inline
def _list_guests(backlog: Backlog, meetings: Meetings, blocks: int, listed: int) -> None:
    first = size = backlog.size
    for block in bits(blocks):
        for lane in bits(backlog.dealt[block]):
            guest, card = backlog.guests[size], _BLOCK * block + lane
            guest.card, guest.surplus, guest.first = card, backlog.surplus[block][lane], first
            size += 1
            if card >= listed:
                guest.earlier, backlog.latest[card] = backlog.latest[card], size
    backlog.size = size
    if size > _GUESTS - 2 * MAX_DECK:
        _clear_guests(backlog, meetings)


@inline
def clear_backlog(backlog: Backlog, meetings: Meetings) -> None:
    """Call after the last deal."""
    _clear_near(backlog, meetings)
    _clear_guests(backlog, meetings)


@kernel
def _clear_near(backlog: Backlog, meetings: Meetings) -> None:
    for card in range(backlog.near_rows):
        row = _NEAR_ROWS[card]
        for other in range(card):
            count = backlog.near[row + (other >> _BLOCK_BITS)][other & (_BLOCK - 1)]
            meetings[_ROWS[card] + other] += count
        for block in range(row, _NEAR_ROWS[card + 1]):
            clear(backlog.near[block])
    backlog.near_rows = backlog.most = 0


@kernel
def _clear_guests(backlog: Backlog, meetings: Meetings) -> None:
    for card in range(MAX_ADJUSTED if backlog.size else 0):
        row = _ROWS[card]
        ahead = row + card  # The next row is fetched while this one is counted.
        while backlog.latest[card]:
            place = backlog.latest[card] - 1
            guest = backlog.guests[place]
            fetch_ahead(backlog.guests, guest.earlier)
            for _ in range(_LINES_AHEAD):
                ahead = min(ahead + _CELLS_TO_A_LINE, row + 2 * card)
                fetch_ahead(meetings, ahead)
            surplus = guest.surplus
            for earlier in range(guest.first, place):
                other = backlog.guests[earlier]
                meetings[row + other.card] += surplus * other.surplus
            backlog.latest[card] = guest.earlier
    backlog.size = 0
