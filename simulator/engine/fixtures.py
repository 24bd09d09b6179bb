"""The batch loop for many decks. A fixture is two decks, and some deals for them to play."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.batch import Counts, Match, Scratch, count_game, open_deal, play_game
from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I16, I64, Array, record
from simulator.engine.protocol import Deck, Setup, State, draw_deck, lead

MAX_FIXTURES = 1 << 15
MAX_LISTED = 1 << 21  # Cards, in all of a batch's decks.
RANDOM_DECK = -1
LEAD = 9  # A fixture's results are its nine counts of pairs, and then side A's leads added up.


class Entry(IntEnum):
    """What a fixture holds. `START` and `STOP` are followed by side B's."""

    LAST = 0  # It has the batch's deals up to this one, after those of the fixture before it.
    SHIFT = 1  # What is added to their numbers. Fixtures can so meet the same deals.
    START = 2  # Of side A's deck in `cards`, or `RANDOM_DECK`.
    STOP = 4


ENTRIES = Entry.STOP + 2


@record
class Fixtures:
    entries: Annotated[Array[Array[I64]], MAX_FIXTURES, ENTRIES]
    cards: Annotated[Array[I16], MAX_LISTED]
    results: Annotated[Array[Array[I64]], MAX_FIXTURES, LEAD + 1]


@kernel
def play_fixtures(
    state: State,
    setup: Setup,
    match: Match,
    scratch: Scratch,
    counts: Counts,
    fixtures: Fixtures,
    begin: int,
    end: int,
) -> None:
    place, deal = 0, scratch.deal
    for number in range(begin, end):
        while fixtures.entries[place][Entry.LAST] < number:
            place += 1
        entry, results = fixtures.entries[place], fixtures.results[place]
        open_deal(match, scratch, number + entry[Entry.SHIFT])
        for side in range(2):
            start = entry[Entry.START + side]
            if start == RANDOM_DECK:
                draw_deck(setup, deal.decks[side], deal.key, side)
            else:
                _take_deck(deal.decks[side], fixtures.cards, start, entry[Entry.STOP + side])
        pair = 0
        for first in range(2):
            play_game(state, setup, match, scratch, first)
            pair = 3 * pair + count_game(state, setup, counts)
            results[LEAD] += lead(state)
        results[pair] += 1
        counts.pairs[pair] += 1


@inline
def _take_deck(deck: Deck, cards: Array[int], start: int, stop: int) -> None:
    deck.size = stop - start
    for place in range(deck.size):
        deck.cards[place] = cards[start + place]
