"""Drawing hands, and guessing at hidden ones."""

from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I16, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, open_stream, shuffle
from simulator.engine.protocol import Deck
from simulator.games.triad.state import FULL_HAND, HAND, Setup, State, Supply

MAX_FOUR_STARS = 2
MAX_FIVE_STARS = 1

_TRIES = 100
_WALK_STEPS = 2000
_GUESSES = 24
_UNKNOWN = -1


@record
class Hand:
    cards: Annotated[Array[I16], HAND]
    entries: Annotated[Array[I16], HAND]  # Where in a supply they came from.


@inline
def _copies(cards: Array[int], start: int, stop: int, card: int) -> int:
    found = 0
    for place in range(start, stop):
        found += cards[place] == card
    return found


@kernel
def is_legal(setup: Setup, cards: Array[int], start: int) -> bool:
    """Whether the five cards from `start` on are within the limits on a hand."""
    limits = setup.limits
    four_stars = five_stars = levels = 0
    for place in range(start, start + HAND):
        if limits.one_copy and _copies(cards, start, place, cards[place]):
            return False
        card = setup.cards[cards[place]]
        four_stars += card.stars >= 4
        five_stars += card.stars >= 5
        levels += card.level
    if limits.stars and (four_stars > MAX_FOUR_STARS or five_stars > MAX_FIVE_STARS):
        return False
    return limits.total_level == 0 or levels <= limits.total_level


@inline
def draw_deck(setup: Setup, deck: Deck, key: int, side: int) -> None:
    """Five different cards. Each legal hand is as likely as any other."""
    draws, redraws = Stream(), Stream()
    open_stream(draws, key, Purpose.DECK + side)
    open_stream(redraws, key, Purpose.REDRAW + side)
    supply, hand = setup.supply, Hand()
    is_clean = True
    for place in range(HAND):
        card = hand.cards[place] = below(draws, setup.pool_size)
        is_clean &= _fits(setup, hand, place, card)
    if not is_clean:
        _redraw(setup, hand, redraws)
    if (setup.limits.stars or setup.limits.total_level > 0) and not is_legal(setup, hand.cards, 0):
        draw_hand(setup, supply, hand, redraws)
    deck.size = HAND
    for place in range(HAND):
        deck.cards[place] = hand.cards[place]


@inline
def _fits(setup: Setup, hand: Hand, place: int, card: int) -> bool:
    return setup.cards[card].in_supply & (_copies(hand.cards, 0, place, card) == 0)


@inline
def _redraw(setup: Setup, hand: Hand, stream: Stream) -> None:
    for place in range(HAND):
        while not _fits(setup, hand, place, hand.cards[place]):
            hand.cards[place] = setup.supply.cards[below(stream, setup.supply.size)]


@kernel
def draw_hand(setup: Setup, supply: Supply, hand: Hand, stream: Stream) -> None:
    """A random legal hand from a supply."""
    for _ in range(_TRIES):
        for place in range(HAND):
            entry = below(stream, supply.size)
            while _copies(hand.entries, 0, place, entry):
                entry = below(stream, supply.size)
            _take(supply, hand, place, entry)
        if is_legal(setup, hand.cards, 0):
            return
    _wander(setup, supply, hand, stream)


@kernel
def _wander(setup: Setup, supply: Supply, hand: Hand, stream: Stream) -> None:
    """For limits so tight that few hands pass: exchange cards at random, staying legal.

    Each step is as likely as its reverse, so the walk tends to an even spread over legal hands.
    """
    for place in range(HAND):
        hand.entries[place] = supply.example[place]
    shuffle(hand.entries, 0, HAND, stream)
    for place in range(HAND):
        _take(supply, hand, place, hand.entries[place])
    for _ in range(_WALK_STEPS):
        place, entry = below(stream, HAND), below(stream, supply.size)
        if not _copies(hand.entries, 0, HAND, entry):
            before = hand.entries[place]
            _take(supply, hand, place, entry)
            if not is_legal(setup, hand.cards, 0):
                _take(supply, hand, place, before)


@inline
def _take(supply: Supply, hand: Hand, place: int, entry: int) -> None:
    hand.entries[place] = entry
    hand.cards[place] = supply.cards[entry]


@kernel
def guess_hand(state: State, setup: Setup, side: int, stream: Stream) -> None:
    """Replace the cards dealt to a side's opponent that it has not seen."""
    start, seen = HAND * (1 - side), state.seen[side]
    collection = setup.collections[1 - side]
    if seen >> start & FULL_HAND == FULL_HAND:
        return
    if not setup.known_decks:
        _guess_from(state, setup, setup.supply, start, seen, stream)
    elif collection.size > 0:
        _guess_from(state, setup, collection, start, seen, stream)
    else:
        _guess_order(state, start, seen, stream)


@kernel
def _guess_from(
    state: State, setup: Setup, supply: Supply, start: int, seen: int, stream: Stream
) -> None:
    """The real hand may be illegal, so after some tries any guess will do."""
    for _ in range(_GUESSES):
        for slot in range(start, start + HAND):
            if not seen >> slot & 1:
                state.cards[slot] = _UNKNOWN
        for slot in range(start, start + HAND):
            if not seen >> slot & 1:
                state.cards[slot] = _guess_card(state, supply, start, stream)
        if is_legal(setup, state.cards, start):
            return


@kernel
def _guess_card(state: State, supply: Supply, start: int, stream: Stream) -> int:
    entry = 0
    for _ in range(_GUESSES):
        entry = below(stream, supply.size)
        if _copies(state.cards, start, start + HAND, supply.cards[entry]) < supply.copies[entry]:
            break
    return supply.cards[entry]


@kernel
def _guess_order(state: State, start: int, seen: int, stream: Stream) -> None:
    """The five cards are known, but not which is where. Sorting first forgets the real order."""
    hidden, count = Hand(), 0
    for slot in range(start, start + HAND):
        if not seen >> slot & 1:
            place = count
            while place > 0 and hidden.cards[place - 1] > state.cards[slot]:
                hidden.cards[place] = hidden.cards[place - 1]
                place -= 1
            hidden.cards[place] = state.cards[slot]
            count += 1
    shuffle(hidden.cards, 0, count, stream)
    for slot in range(start, start + HAND):
        if not seen >> slot & 1:
            count -= 1
            state.cards[slot] = hidden.cards[count]


@kernel
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    """Under Random a fixed deck's hand is drawn afresh, so changing it would change nothing."""
    if setup.collections[0].size or setup.collections[1].size:
        return False
    return _copies(deck.cards, 0, HAND, deck.cards[place]) == 1 and is_legal(setup, deck.cards, 0)
