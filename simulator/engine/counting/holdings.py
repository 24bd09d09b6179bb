"""Credits a deal to the cards that the two sides held."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.counting.meetings import MAX_ADJUSTED, Backlog, Meetings, count_meetings
from simulator.engine.language.kernels import count_bits, inline, kernel
from simulator.engine.language.records import I8, I16, I64, Array, record
from simulator.engine.protocol import (
    MAX_CARDS,
    Deck,
    Mark,
    Marked,
    Setup,
    State,
    held_cards,
    mark_cards,
)

# Use is counted in the first deals of each stretch. Counting it in all would slow a fast game.
WATCHED, STRETCH = 1 << 17, 1 << 21

_LATER = 8


class Held(IntEnum):
    """What is added up for a card, over the watched games in which a side held it."""

    GAMES = 0
    COPIES = 1
    DRAWN = 2
    PLAYED = 3


@record
class Holdings:
    """Scratch space. `holders` is all 0 between deals."""

    backlog: Backlog
    held: Annotated[Array[Deck], 2]
    holders: Annotated[Array[I8], MAX_CARDS]  # A bit for each side.
    marked: Annotated[Array[Array[Marked]], 2, 2]  # By game of the pair, and side.
    marks: Annotated[Array[I16], MAX_CARDS]  # Those of the second game are `_LATER` bits up.


@record
class Credits:
    pairs: Annotated[Array[Array[I64]], MAX_CARDS, 9]  # For the one side that held the card.
    held: Annotated[Array[Array[I64]], MAX_CARDS, len(Held)]
    # The rest is for a regression on the cards of both decks, and counts every copy.
    regresses: bool  # Set by the caller, and only for a pool of at most `MAX_ADJUSTED`.
    scores: Annotated[Array[I64], 5]  # Deals, by side A's quarters.
    dealt: Annotated[Array[Array[Array[I64]]], MAX_ADJUSTED, 2, 5]  # By side, and the same.
    meetings: Meetings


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
        count_meetings(holdings.backlog, credits.meetings, holdings.held, size_a, size_b)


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
