"""Near copies of a deck, many at a time, that keep to the deck rules."""

from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I16, Array, record
from simulator.engine.protocol import MAX_CARDS, Deck, Setup, stays_legal

MAX_VARIED = 1 << 20  # Cards, in all of the copies together.


@record
class Variants:
    """A change puts a card at a place. A "card" of -1 - n exchanges that place with place n."""

    base: Deck
    deck: Deck
    fewest: Annotated[Array[I16], MAX_CARDS]  # Copies that a deck must keep, and may hold.
    most: Annotated[Array[I16], MAX_CARDS]
    changes: Annotated[Array[Array[I16]], MAX_VARIED, 2]  # Places and cards.
    made: Annotated[Array[I16], MAX_VARIED]


@kernel
def vary_deck(setup: Setup, variants: Variants, count: int, changes: int) -> None:
    """Make `count` decks, each by trying the next few `changes` and keeping the legal ones."""
    deck, base = variants.deck, variants.base
    deck.size = base.size
    for number in range(count):
        for place in range(base.size):
            deck.cards[place] = base.cards[place]
        for change in range(number * changes, (number + 1) * changes):
            _try_change(setup, variants, variants.changes[change][0], variants.changes[change][1])
        for place in range(base.size):
            variants.made[number * base.size + place] = deck.cards[place]


@inline
def _try_change(setup: Setup, variants: Variants, place: int, new: int) -> None:
    deck = variants.deck
    old = deck.cards[place]
    if new < 0:
        deck.cards[place], deck.cards[-1 - new] = deck.cards[-1 - new], old
    elif _copies(deck, old) > variants.fewest[old] and _copies(deck, new) < variants.most[new]:
        deck.cards[place] = new
        if not stays_legal(setup, deck, place):
            deck.cards[place] = old


@inline
def _copies(deck: Deck, card: int) -> int:
    found = 0
    for place in range(deck.size):
        found += deck.cards[place] == card
    return found
