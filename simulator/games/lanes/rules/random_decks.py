"""Drawing random legal decks."""

from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I8, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, open_stream
from simulator.engine.protocol import MAX_CARDS, Deck, add_card
from simulator.games.lanes.state import Setup, Shelf, Type


@record
class Contents:
    """What a deck holds so far."""

    champions: I8
    copies: Annotated[Array[I8], MAX_CARDS]


@inline
def has_room(setup: Setup, contents: Contents, card: int) -> bool:
    printed = setup.cards[card]
    too_many = (printed.type == Type.CHAMPION) & (contents.champions >= setup.options.champions)
    return (contents.copies[card] < printed.limit) & (not too_many)


@inline
def count_card(setup: Setup, contents: Contents, card: int) -> None:
    contents.copies[card] += 1
    contents.champions += setup.cards[card].type == Type.CHAMPION


@kernel
def draw_deck(setup: Setup, deck: Deck, key: int, side: int) -> None:
    """Any faction that can make a deck, and then its cards and the neutral ones, all as likely."""
    draws, redraws, contents = Stream(), Stream(), Contents()
    open_stream(draws, key, Purpose.DECK + side)
    open_stream(redraws, key, Purpose.REDRAW + side)
    faction, options = setup.factions[below(draws, setup.faction_count)], setup.options
    deck.size = 0
    for entry in range(options.deck_size + options.shop_size * options.items):
        shelf = faction.cards if entry < options.deck_size else faction.items
        card = any_card(shelf, draws)
        while not has_room(setup, contents, card):
            card = any_card(shelf, redraws)
        count_card(setup, contents, card)
        add_card(deck, card)


@inline
def any_card(shelf: Shelf, stream: Stream) -> int:
    return shelf.cards[below(stream, shelf.size)]


@kernel
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    contents, card = Contents(), deck.cards[place]
    faction = setup.cards[card].faction
    for other in range(deck.size):
        if other != place:
            count_card(setup, contents, deck.cards[other])
            theirs = setup.cards[deck.cards[other]].faction
            if faction and theirs and faction != theirs:
                return False
    return has_room(setup, contents, card)
