"""Counts, for each two cards, how often they were dealt as allies less how often as enemies.

The counts are a lower triangle. A card's *surplus* in a deal is side A's copies less side B's, and
two cards meet as often as the product of their surpluses. So a card's row grows by a multiple of
all the surpluses, which is quick in vectors of narrow numbers. A large pool's rows do not stay in
the processor's cache, so deals wait, and are then counted card by card.
"""

from itertools import accumulate
from typing import Annotated

from simulator.engine.language.kernels import (
    add_times,
    bits,
    clear,
    clone,
    copy_into,
    fetch_ahead,
    inline,
    kernel,
    unfilled,
)
from simulator.engine.language.records import I8, I16, I64, Array, lookup, record
from simulator.engine.protocol import Deck

MAX_ADJUSTED = 2000  # Cards in a pool. The meetings of so many take 16 MB.

_FEW_CARDS = 16  # In both decks. So few are quicker to count two by two.
_BLOCK_BITS = 6
_BLOCK = 1 << _BLOCK_BITS  # Cards to a vector.
_WORD, _WORDS = 63, 3  # Of bits for the waiting deals.
_MOST_WAITING = _WORD * _WORDS
_AHEAD = 32  # Blocks, which reach into the next rows.
_MOST_SURPLUS, _MOST_NARROW = (1 << 7) - 1, (1 << 15) - 1


@inline
def triangle(cards: int) -> int:
    """How many cells a lower triangle of so many rows has, and so where the next row starts."""
    return (cards * (cards + 1)) >> 1


@inline
def _blocks_to(card: int) -> int:
    return (card >> _BLOCK_BITS) + 1


_ROWS = lookup(map(triangle, range(MAX_ADJUSTED)))
_BLOCKS = _blocks_to(MAX_ADJUSTED) | 1  # Odd, or all deals would want the same places in the cache.
_NARROW_ROWS = lookup(accumulate(map(_blocks_to, range(MAX_ADJUSTED)), initial=0))

Meetings = Annotated[Array[I64], triangle(MAX_ADJUSTED)]


@record
class Showing:
    """One card's."""

    deals: Annotated[Array[I64], _WORDS]  # A bit for each waiting deal that has it.
    copies: I64  # In all the deals of the backlog.


@record
class Deals:
    """Those that have one card, with its own surplus in each."""

    numbers: Annotated[Array[I16], _MOST_WAITING]
    own: Annotated[Array[I16], _MOST_WAITING]


@record
class Backlog:
    """What is not yet in the `Meetings`."""

    narrow: Annotated[Array[Array[I16]], _NARROW_ROWS[MAX_ADJUSTED], _BLOCK]  # Rows of blocks.
    surpluses: Annotated[Array[Array[Array[I8]]], _MOST_WAITING, _BLOCKS, _BLOCK]
    showings: Annotated[Array[Showing], MAX_ADJUSTED]
    waiting: I64
    rows: I64  # How many are in use.
    most: I64  # No narrow count is further from 0, with the waiting deals too.


@inline
def count_meetings(
    backlog: Backlog, meetings: Meetings, held: Array[Deck], size_a: int, size_b: int
) -> None:
    if size_a + size_b > _FEW_CARDS and _put_off(backlog, meetings, held):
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
def _put_off(backlog: Backlog, meetings: Meetings, held: Array[Deck]) -> bool:
    """False for a deal whose own counts are too large for the backlog."""
    if backlog.most > _MOST_NARROW - _MOST_SURPLUS * _MOST_SURPLUS:
        clear_backlog(backlog, meetings)
    surpluses, most, last = backlog.surpluses[backlog.waiting], 0, 0
    for side in range(2):
        for place in range(held[side].size):
            card = held[side].cards[place]
            block, lane = card >> _BLOCK_BITS, card & (_BLOCK - 1)
            surplus = surpluses[block][lane] + 1 - 2 * side
            most, last = max(most, abs(surplus)), max(last, card)
            if most > _MOST_SURPLUS:
                clear(surpluses)
                return False
            surpluses[block][lane] = surplus
    word, bit = backlog.waiting // _WORD, backlog.waiting % _WORD
    for side in range(2):
        for place in range(held[side].size):
            showing = backlog.showings[held[side].cards[place]]
            showing.deals[word] |= 1 << bit
            showing.copies += 1
    backlog.waiting += 1
    backlog.rows, backlog.most = max(backlog.rows, last + 1), backlog.most + most * most
    if backlog.waiting == _MOST_WAITING:
        _count_waiting(backlog)
    for block in range(_blocks_to(backlog.rows)):  # The next deal's.
        fetch_ahead(backlog.surpluses[backlog.waiting], block)
    return True


@kernel
def _count_waiting(backlog: Backlog) -> None:
    deals = unfilled(Deals)
    for card in range(backlog.rows):
        row, count = _NARROW_ROWS[card], _take_deals(backlog, card, deals)
        for block in range(_blocks_to(card) if count else 0):
            fetch_ahead(backlog.narrow, row + block + _AHEAD)
            sums = clone(backlog.narrow[row + block])
            for place in range(count):
                add_times(sums, backlog.surpluses[deals.numbers[place]][block], deals.own[place])
            copy_into(backlog.narrow[row + block], sums)
    for deal in range(backlog.waiting):
        for block in range(_blocks_to(backlog.rows)):
            clear(backlog.surpluses[deal][block])
    backlog.waiting = 0


@inline
def _take_deals(backlog: Backlog, card: int, deals: Deals) -> int:
    """Returns how many of the waiting deals have a card."""
    showing, count = backlog.showings[card], 0
    for word in range(_WORDS):
        for bit in bits(showing.deals[word]):
            deal = deals.numbers[count] = _WORD * word + bit
            deals.own[count] = backlog.surpluses[deal][card >> _BLOCK_BITS][card & (_BLOCK - 1)]
            count += 1
    clear(showing.deals)
    return count


@kernel
def clear_backlog(backlog: Backlog, meetings: Meetings) -> None:
    """Call after the last deal."""
    _count_waiting(backlog)
    for card in range(backlog.rows):
        showing, row = backlog.showings[card], _NARROW_ROWS[card]
        if not showing.copies:
            continue
        whole, last = card >> _BLOCK_BITS, card & (_BLOCK - 1)
        for block in range(whole):
            _widen(meetings, _ROWS[card] + _BLOCK * block, backlog.narrow[row + block], _BLOCK)
        _widen(meetings, _ROWS[card] + _BLOCK * whole, backlog.narrow[row + whole], last)
        # The square of a surplus pairs each copy with itself, and each two copies twice.
        squares = backlog.narrow[row + whole][last]
        meetings[_ROWS[card] + card] += (squares - showing.copies) >> 1
        showing.copies = 0
        for block in range(_blocks_to(card)):
            clear(backlog.narrow[row + block])
    backlog.rows = backlog.most = 0


@inline
def _widen(meetings: Meetings, start: int, counts: Array[int], size: int) -> None:
    for lane in range(size):
        meetings[start + lane] += counts[lane]
