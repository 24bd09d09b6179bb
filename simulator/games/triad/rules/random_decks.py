"""Drawing random legal hands."""

from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I16, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, open_stream, shuffle
from simulator.engine.protocol import Deck
from simulator.games.triad.rules.hands import pick
from simulator.games.triad.state import HAND, Setup, Supply

MAX_FOUR_STARS = 2
MAX_FIVE_STARS = 1

_TRIES = 100
_WALK_STEPS = 2000


@record
class Hand:
    cards: Annotated[Array[I16], HAND]
    entries: Annotated[Array[I16], HAND]  # Where in a supply they came from.


@inline
def copies_in(cards: Array[int], start: int, stop: int, card: int) -> int:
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
        if limits.one_copy and copies_in(cards, start, place, cards[place]):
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
    if setup.options.draft:
        _draft(setup, hand, redraws)
    elif not is_clean:
        _redraw(setup, hand, redraws)
    if (setup.limits.stars or setup.limits.total_level > 0) and not is_legal(setup, hand.cards, 0):
        draw_hand(setup, supply, hand, redraws)
    deck.size = HAND
    for place in range(HAND):
        deck.cards[place] = hand.cards[place]


@kernel
def _draft(setup: Setup, hand: Hand, stream: Stream) -> None:
    for rank in range(HAND):
        hand.cards[rank] = pick(setup, rank, stream)
    shuffle(hand.cards, 0, HAND, stream)


@inline
def _fits(setup: Setup, hand: Hand, place: int, card: int) -> bool:
    return setup.cards[card].in_supply & (copies_in(hand.cards, 0, place, card) == 0)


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
            while copies_in(hand.entries, 0, place, entry):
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
        if not copies_in(hand.entries, 0, HAND, entry):
            before = hand.entries[place]
            _take(supply, hand, place, entry)
            if not is_legal(setup, hand.cards, 0):
                _take(supply, hand, place, before)


@inline
def _take(supply: Supply, hand: Hand, place: int, entry: int) -> None:
    hand.entries[place] = entry
    hand.cards[place] = supply.cards[entry]


@kernel
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    """A hand that is drawn afresh from its deck would undo the change."""
    drawn = setup.drawn_decks[0].size | setup.drawn_decks[1].size
    if setup.collections[0].size | setup.collections[1].size | drawn:
        return False
    return copies_in(deck.cards, 0, HAND, deck.cards[place]) == 1 and is_legal(setup, deck.cards, 0)


@kernel
def stays_legal(setup: Setup, deck: Deck, place: int) -> bool:
    return setup.cards[deck.cards[place]].in_supply and is_legal(setup, deck.cards, 0)
