"""Kernels for a game in which both sides draw from one deck.

Its setup has the `deck`, its `deck_size`, and `opening`: the size of a side's first hand. Side A's
is the deck's first cards, and side B's the next.
"""

from simulator.engine.language.kernels import kernel
from simulator.engine.language.streams import Purpose, Stream, below, open_stream, shuffle
from simulator.engine.protocol import Deal, Deck, Setup, StandIns


@kernel
def draw_deck(setup: Setup, deck: Deck, key: int, side: int) -> None:
    """The shared deck, shuffled, takes the place of side A's. Side B has none."""
    deck.size = 0
    if side == 0:
        deck.size = setup.deck_size
        for place in range(deck.size):
            deck.cards[place] = setup.deck[place]
        stream = Stream()
        open_stream(stream, key, Purpose.TABLE)
        shuffle(deck.cards, 0, deck.size, stream)


@kernel
def take_out(
    setup: Setup, deal: Deal, side: int, card: int, stand_ins: StandIns, stream: Stream
) -> bool:
    """Each copy in the side's opening hand changes places with another card of the deck."""
    deck, others, dealt = deal.decks[0], 0, 2 * setup.opening
    for place in range(dealt, deck.size):
        others += deck.cards[place] != card
    for place in range(setup.opening * side, setup.opening * (side + 1)):
        others -= deck.cards[place] == card
        while deck.cards[place] == card and others >= 0:
            later = dealt + below(stream, deck.size - dealt)
            deck.cards[place], deck.cards[later] = deck.cards[later], card
    return others >= 0
