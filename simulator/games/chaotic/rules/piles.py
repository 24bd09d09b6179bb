"""The attack and location decks, and what each player knows of their order."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
    where_equal,
)
from simulator.engine.language.records import Array
from simulator.engine.language.streams import shuffle
from simulator.games.chaotic.rules.effects.events import happen
from simulator.games.chaotic.state.enums import Happening, Timing
from simulator.games.chaotic.state.game import Stack, State, top_of
from simulator.games.chaotic.state.setup import Setup


@kernel
def shuffle_deck(state: State, setup: Setup, number: int) -> None:
    deck = state.decks[number]
    if not setup.from_script:
        shuffle(deck.order, 0, deck.size, state.shuffles[number // 2])
    for side in range(2):
        deck.placed[side] &= deck.hand
    happen(state, setup, Timing.SHUFFLED, 1 << number, 0, 0)


@inline
def _make_room_under(deck: Stack, count: int) -> None:
    for place in range(deck.size - 1, -1, -1):
        deck.order[place + count] = deck.order[place]
    deck.size += count


@kernel
def recycle(state: State, setup: Setup, number: int) -> None:
    """Shuffle the discards into the deck. In a script they go under it, in list order."""
    deck = state.decks[number]
    place = count_bits(deck.discards)
    _make_room_under(deck, place)
    for piece in bits(deck.discards):
        place -= 1
        deck.order[place] = piece
    deck.discards = 0
    shuffle_deck(state, setup, number)


@inline
def draw_attack(state: State, setup: Setup, side: int) -> None:
    deck = state.decks[2 * side]
    if deck.size == 0 and deck.discards:
        announce(Happening.RESHUFFLED, side)
        recycle(state, setup, 2 * side)
    if deck.size:
        deck.size -= 1
        piece = deck.last_drawn = deck.order[deck.size]
        deck.hand |= 1 << piece
        deck.drawn |= 1 << piece
        announce(Happening.DREW, side, deck.cards[piece])


@inline
def show(deck: Stack, piece: int) -> None:
    deck.shown |= 1 << piece
    deck.seen |= 1 << piece


@inline
def first_copies(cards: Array[int], pieces: int) -> int:
    """Of some pieces, the first with each card."""
    found = later = pieces
    for piece in bits(pieces):
        later ^= 1 << piece
        found &= ~(where_equal(cards, cards[piece]) & later)
    return found


@inline
def pick_copy(cards: Array[int], pieces: int, card: int, known: int) -> int:
    """Of two copies of a card, one that the opponent knows: it could not tell them apart."""
    copies = where_equal(cards, card) & pieces
    return lowest_bit(either(copies & known, copies & known, copies))


@inline
def take_from_hand(deck: Stack, side: int, card: int) -> int:
    piece = pick_copy(deck.cards, deck.hand, card, deck.placed[1 - side])
    deck.hand ^= 1 << piece
    show(deck, piece)
    return piece


@kernel
def put_under(deck: Stack, piece: int) -> None:
    _make_room_under(deck, 1)
    deck.order[0] = piece


@kernel
def take_from_deck(deck: Stack, pieces: int) -> None:
    size = 0
    for place in range(deck.size):
        deck.order[size] = deck.order[place]
        size += not pieces >> deck.order[place] & 1
    deck.size = size


@kernel
def look(state: State, number: int, side: int, count: int) -> None:
    """Show a side the top of a deck, which it is about to reorder out of the other's sight."""
    deck = state.decks[number]
    state.run.looked_at, state.run.settled = min(count, deck.size), 0
    pieces = top_of(deck, count)
    deck.placed[side] |= pieces
    deck.placed[1 - side] &= ~pieces
    if side != number // 2:
        deck.seen |= pieces


@kernel
def reorder(state: State, number: int, card: int, to_bottom: bool) -> None:
    """Put one of the cards looked at under those already settled on top, or under the deck."""
    deck, run = state.decks[number], state.run
    top = place = deck.size - 1 - run.settled
    while deck.cards[deck.order[place]] != card:
        place -= 1
    piece, end = deck.order[place], 0 if to_bottom else top
    direction = -1 if to_bottom else 1
    while place != end:
        deck.order[place] = deck.order[place + direction]
        place += direction
    deck.order[end] = piece
    run.looked_at -= 1
    run.settled += not to_bottom
