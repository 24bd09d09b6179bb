"""Decks, hands and discards.

A deck is never shuffled ahead: each draw takes a random card of it, which comes to the same.
"""

from simulator.engine.kernels import announce, either, inline, kernel
from simulator.engine.protocol import Mark
from simulator.engine.streams import below
from simulator.games.lanes.records import Happening, Pile, Player, Setup, State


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
    for place in range(player.hand.size):
        piece = player.hand.pieces[place]
        rank = (player.marks[piece] & Mark.PLAYED) << 8 | place
        best = max(best, either(player.cards[piece] == card, rank, 0))
    return take(player.hand, best & 0xFF)


@inline
def is_first_copy(player: Player, place: int) -> bool:
    card, first = card_in_hand(player, place), place
    for other in range(player.hand.size - 1, -1, -1):  # A steady length is easier to predict.
        first = either(card_in_hand(player, other) == card, other, first)
    return first == place


@kernel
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
        piece = take(player.deck, top if setup.scripted else below(player.shuffles, top + 1))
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
