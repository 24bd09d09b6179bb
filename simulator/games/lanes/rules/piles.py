"""Decks, hands and discards.

A deck is never shuffled ahead: each draw takes a random card of it, which comes to the same.
"""

from simulator.engine.language.kernels import announce, either, inline, kernel
from simulator.engine.language.streams import below
from simulator.engine.protocol import Mark
from simulator.games.lanes.state import KNOWN, Happening, Pile, Player, Setup, State

_USUAL_HAND = 4  # So many places are always looked at, which needs no branch.


@inline
def push(pile: Pile, piece: int) -> None:
    pile.pieces[pile.size] = piece
    pile.size += 1


@inline
def take(pile: Pile, place: int) -> int:
    """The top piece fills the gap."""
    piece = pile.pieces[place]
    pile.size -= 1
    pile.pieces[place] = pile.pieces[pile.size]
    return piece


@inline
def card_in_hand(player: Player, place: int) -> int:
    return player.cards[player.hand.pieces[place]]


@inline
def take_from_hand(player: Player, card: int) -> int:
    """Of several copies, one that the opponent has seen: it could not tell them apart."""
    best = 0
    for place in range(_USUAL_HAND):
        best = max(best, _rank_as_copy(player, place, card))
    for place in range(_USUAL_HAND, player.hand.size):
        best = max(best, _rank_as_copy(player, place, card))
    return take(player.hand, best & 0xFF)


@inline
def _rank_as_copy(player: Player, place: int, card: int) -> int:
    rank = (player.marks[player.hand.pieces[place]] & KNOWN) << 8 | place
    return either((card_in_hand(player, place) == card) & (place < player.hand.size), rank, 0)


@inline
def is_first_copy(player: Player, place: int) -> bool:
    card, is_later = card_in_hand(player, place), False
    for other in range(_USUAL_HAND - 1):
        is_later |= (card_in_hand(player, other) == card) & (other < place)
    for other in range(_USUAL_HAND - 1, place):
        is_later |= card_in_hand(player, other) == card
    return not is_later


@inline
def draw(state: State, setup: Setup, side: int, count: int) -> None:
    player = state.players[side]
    for _ in range(count):
        if player.deck.size == 0:
            if player.discards.size == 0:
                return
            announce(Happening.RESHUFFLED, side)
            while player.discards.size:
                push(player.deck, take(player.discards, player.discards.size - 1))
        top = player.deck.size - 1
        piece = take(player.deck, top if setup.from_script else below(player.shuffles, top + 1))
        push(player.hand, piece)
        player.marks[piece] |= Mark.DRAWN
        announce(Happening.DREW, side, player.cards[piece])


@kernel
def put_back(player: Player) -> None:
    """Return the cards set aside to the deck. In a script they go under it, in that order."""
    deck, count = player.deck, player.aside.size
    for place in range(deck.size - 1, -1, -1):
        deck.pieces[place + count] = deck.pieces[place]
    for place in range(count):
        deck.pieces[place] = take(player.aside, player.aside.size - 1)
    deck.size += count
