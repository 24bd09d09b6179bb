"""The active location, and the Mirage on the board."""

from simulator.engine.language.kernels import announce, inline, kernel
from simulator.games.chaotic.rules.effects.continuous import add_lasting
from simulator.games.chaotic.rules.effects.events import happen, propose, stir
from simulator.games.chaotic.rules.effects.refresh import refresh, update
from simulator.games.chaotic.rules.effects.texts import ELSEWHERE
from simulator.games.chaotic.rules.effects.triggers import trigger
from simulator.games.chaotic.rules.piles import put_under, show, shuffle_deck
from simulator.games.chaotic.state.enums import Arrival, Happening, Keyword, Kind, Timing
from simulator.games.chaotic.state.game import State, active_location
from simulator.games.chaotic.state.setup import EVERYONE, NONE, UPHEAVAL, Setup


@inline
def _return_to_deck(state: State, side: int, piece: int) -> None:
    deck = state.decks[2 * side + 1]
    put_under(deck, piece)
    for player in range(2):
        deck.placed[player] |= 1 << piece


@inline
def _clear_location(state: State) -> None:
    state.location, state.silenced_location, state.location_tokens = NONE, False, 0
    stir(state, UPHEAVAL)
    for index in range(state.lasting_count):
        if state.lasting[index].step == Arrival.LOCATION:
            state.lasting[index].cards = 0


@kernel
def _lift_mirage(state: State) -> None:
    if state.mirage != NONE:
        _return_to_deck(state, state.mirage_side, state.mirage)
        state.mirage = state.mirage_space = NONE
        stir(state, UPHEAVAL)


@kernel
def put_location_away(state: State, setup: Setup) -> None:
    """Under its deck, or for a Mirage onto the board."""
    if state.location == NONE:
        return
    side, card = state.location_side, setup.cards[active_location(state)]
    if card.acts_elsewhere:
        _lift_mirage(state)
        state.mirage, state.mirage_side = state.location, side
        state.retyping_elsewhere |= card.texts[ELSEWHERE].retypes
        trigger(state, setup, Keyword.MIRAGE, side, NONE, 1, setup.blank.scene)
    else:
        _return_to_deck(state, side, state.location)
    _clear_location(state)


@kernel
def dismiss(state: State, setup: Setup, kind: int) -> None:
    side = state.mirage_side if kind == Kind.MIRAGE else state.location_side
    if kind == Kind.MIRAGE:
        _lift_mirage(state)
    else:
        _return_to_deck(state, side, state.location)
        _clear_location(state)
    shuffle_deck(state, setup, 2 * side + 1)


@kernel
def reveal_location(state: State, setup: Setup, side: int) -> None:
    deck = state.decks[2 * side + 1]
    if deck.total == 0:
        return
    if state.hindered >> Timing.GIVES_LOCATION & 1:
        update(state, setup)
        if not propose(state, setup, Timing.GIVES_LOCATION, 2 << 2 * side, 0, 0):
            return
    put_location_away(state, setup)
    if deck.size == 0:
        return
    deck.size -= 1
    state.location, state.location_side = deck.order[deck.size], side
    deck.drawn |= 1 << state.location
    show(deck, state.location)
    announce(Happening.LOCATION, deck.cards[state.location])
    state.retyping |= setup.cards[active_location(state)].texts[0].retypes
    add_lasting(state, Arrival.LOCATION, 0, EVERYONE, 0)
    refresh(state, setup)
    if state.timings & (1 << Timing.REVEALED | 1 << Timing.GIVES_LOCATION):
        happen(state, setup, Timing.REVEALED, 1, 0, 0)
        happen(state, setup, Timing.GIVES_LOCATION, 2 << 2 * side, 0, 0)
