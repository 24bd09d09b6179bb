"""What a game says of its cards."""

from simulator.engine.language.kernels import count_bits, inline, kernel
from simulator.engine.protocol import Deck, Mark, Marked, Measures, add_card, add_marked
from simulator.games.chaotic.state.game import State, army_of
from simulator.games.chaotic.state.setup import MAX_ARMY, Setup

_AT_HAND = Mark.OPENING | Mark.DRAWN


@kernel
def held_cards(state: State, setup: Setup, side: int, deck: Deck) -> None:
    deck.size = 0
    for number in range(MAX_ARMY * side, MAX_ARMY * side + setup.options.army):
        if state.army >> number & 1:
            add_card(deck, state.creatures[number].card)
        if state.gear >> number & 1:
            add_card(deck, state.gear_cards[number])
        if state.mugic >> number & 1:
            add_card(deck, state.mugic_cards[number])
    for number in range(2 * side, 2 * side + 2):
        for piece in range(state.decks[number].total):
            add_card(deck, state.decks[number].cards[piece])


@inline
def measure(state: State, setup: Setup, measures: Measures) -> None:
    """Chaotic has no figures of its own."""


@inline
def lead(state: State) -> int:
    return count_bits(state.alive & army_of(0)) - count_bits(state.alive & army_of(1))


@inline
def _mark(mark: int, pieces: int, piece: int) -> int:
    return mark if pieces >> piece & 1 else 0


@kernel
def mark_cards(state: State, setup: Setup, side: int, marked: Marked) -> None:
    """A creature is played when it fights or plays something, and gear when it is face up."""
    marked.size = 0
    for number in range(MAX_ARMY * side, MAX_ARMY * side + setup.options.army):
        own = state.creatures[number]
        if state.army >> number & 1:
            add_marked(marked, own.card, _AT_HAND | _mark(Mark.PLAYED, state.used, number))
        if state.gear >> number & 1:
            used = _mark(Mark.PLAYED, state.used_gear, number)
            add_marked(marked, state.gear_cards[number], _AT_HAND | used)
        if state.mugic >> number & 1:
            used = _mark(Mark.PLAYED, state.used_mugic, number)
            add_marked(marked, state.mugic_cards[number], _AT_HAND | used)
    for number in range(2 * side, 2 * side + 2):
        deck = state.decks[number]
        for piece in range(deck.total):
            marks = _mark(Mark.OPENING, deck.opening, piece) | _mark(Mark.DRAWN, deck.drawn, piece)
            add_marked(marked, deck.cards[piece], marks | _mark(Mark.PLAYED, deck.shown, piece))
