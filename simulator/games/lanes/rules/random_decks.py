"""Random decks, and guesses at hidden ones."""

from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I8, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, next_word, open_stream
from simulator.engine.protocol import MAX_CARDS, Deck, Mark, add_card
from simulator.games.lanes.rules.piles import push, take
from simulator.games.lanes.state import MAX_PILE, Faction, Pile, Player, Setup, Shelf, State, Type

_GUESSES = 24


@record
class Contents:
    """What a deck holds so far."""

    champions: I8
    copies: Annotated[Array[I8], MAX_CARDS]


@record
class Pieces:
    holds: Annotated[Array[bool], MAX_PILE]


@inline
def _has_room(setup: Setup, contents: Contents, card: int) -> bool:
    printed = setup.cards[card]
    too_many = (printed.type == Type.CHAMPION) & (contents.champions >= setup.options.champions)
    return (contents.copies[card] < printed.limit) & (not too_many)


@inline
def _count(setup: Setup, contents: Contents, card: int) -> None:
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
        card = _any_card(shelf, draws)
        while not _has_room(setup, contents, card):
            card = _any_card(shelf, redraws)
        _count(setup, contents, card)
        add_card(deck, card)


@inline
def _any_card(shelf: Shelf, stream: Stream) -> int:
    return shelf.cards[below(stream, shelf.size)]


@kernel
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    own, other, unseen = state.players[side], state.players[1 - side], Pieces()
    _gather(own.deck, unseen)
    _restock(own.deck, unseen)

    unseen, held, aside = Pieces(), other.hand.size, other.aside.size
    for pile in (other.deck, other.hand, other.aside):
        _gather(pile, unseen)
    _restock(other.deck, unseen)
    for dealt in range(held + aside):
        piece = take(other.deck, below(stream, other.deck.size))
        push(other.hand if dealt < held else other.aside, piece)
    if setup.faction_count and not setup.known_decks:
        _guess_cards(other, setup, stream)
    own.shuffles.counter, other.shuffles.counter = next_word(stream), next_word(stream)


@kernel
def _gather(pile: Pile, pieces: Pieces) -> None:
    while pile.size:
        pieces.holds[take(pile, pile.size - 1)] = True


@kernel
def _restock(pile: Pile, pieces: Pieces) -> None:
    """In list order, which forgets where each piece was."""
    for piece in range(MAX_PILE):
        if pieces.holds[piece]:
            push(pile, piece)


@kernel
def _guess_cards(player: Player, setup: Setup, stream: Stream) -> None:
    """Replace the cards never played. The real deck may be illegal, so in the end any will do."""
    contents, shown = Contents(), 0
    for entry in range(player.shop_size):
        shown = max(shown, setup.cards[player.shop[entry]].faction)
    for piece in range(player.size):
        if player.marks[piece] & Mark.PLAYED:
            _count(setup, contents, player.cards[piece])
            shown = max(shown, setup.cards[player.cards[piece]].faction)
    shelf = _faction_like(setup, shown, stream).cards
    for piece in range(player.size):
        if not player.marks[piece] & Mark.PLAYED:
            for _ in range(_GUESSES):
                player.cards[piece] = _any_card(shelf, stream)
                if _has_room(setup, contents, player.cards[piece]):
                    break
            _count(setup, contents, player.cards[piece])


@inline
def _faction_like(setup: Setup, number: int, stream: Stream) -> Faction:
    found = below(stream, setup.faction_count)
    for index in range(setup.faction_count):
        if setup.factions[index].number == number:
            found = index
    return setup.factions[found]


@kernel
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    contents, card = Contents(), deck.cards[place]
    faction = setup.cards[card].faction
    for other in range(deck.size):
        if other != place:
            _count(setup, contents, deck.cards[other])
            theirs = setup.cards[deck.cards[other]].faction
            if faction and theirs and faction != theirs:
                return False
    return _has_room(setup, contents, card)
