"""Guessing at the cards that a side cannot see."""

from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import Array, record
from simulator.engine.language.streams import Stream, below, next_word
from simulator.games.lanes.rules.piles import push, take
from simulator.games.lanes.rules.random_decks import Contents, any_card, count_card, has_room
from simulator.games.lanes.state import (
    KNOWN,
    MAX_PILE,
    RECALLED,
    Faction,
    Pile,
    Player,
    Setup,
    State,
)

_GUESSES = 24


@record
class Pieces:
    holds: Annotated[Array[bool], MAX_PILE]


@kernel
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    own, other, unseen = state.players[side], state.players[1 - side], Pieces()
    _gather(own.deck, unseen)
    _restock(own.deck, unseen)

    unseen, held, aside = Pieces(), other.hand.size, other.aside.size
    for pile in (other.deck, other.hand, other.aside):
        _gather(pile, unseen)
    if setup.heap_count:
        _keep_recalled(other, unseen)
    _restock(other.deck, unseen)
    for dealt in range(other.hand.size, held + aside):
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
def _keep_recalled(player: Player, unseen: Pieces) -> None:
    for piece in range(player.size):
        if player.marks[piece] & RECALLED:
            unseen.holds[piece] = False
            push(player.hand, piece)


@kernel
def _restock(pile: Pile, pieces: Pieces) -> None:
    """In list order, which forgets where each piece was."""
    for piece in range(MAX_PILE):
        if pieces.holds[piece]:
            push(pile, piece)


@kernel
def _guess_cards(player: Player, setup: Setup, stream: Stream) -> None:
    """Replace the cards never seen. The real deck may be illegal, so in the end any will do."""
    contents, shown = Contents(), 0
    for entry in range(player.shop_size):
        shown = max(shown, setup.cards[player.shop[entry]].faction)
    for piece in range(player.size):
        if player.marks[piece] & KNOWN:
            count_card(setup, contents, player.cards[piece])
            shown = max(shown, setup.cards[player.cards[piece]].faction)
    shelf = _faction_like(setup, shown, stream).cards
    for piece in range(player.size):
        if not player.marks[piece] & KNOWN:
            for _ in range(_GUESSES):
                player.cards[piece] = any_card(shelf, stream)
                if has_room(setup, contents, player.cards[piece]):
                    break
            count_card(setup, contents, player.cards[piece])


@inline
def _faction_like(setup: Setup, number: int, stream: Stream) -> Faction:
    found = below(stream, setup.faction_count)
    for index in range(setup.faction_count):
        if setup.factions[index].number == number:
            found = index
    return setup.factions[found]
