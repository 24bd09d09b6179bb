"""What a choice is among, and how a move names one of those things."""

from simulator.engine.language.kernels import kernel, lowest_bit
from simulator.games.chaotic.rules.effects.selection import ATTACK_CARDS, MUGIC_CARDS
from simulator.games.chaotic.rules.piles import pick_copy
from simulator.games.chaotic.rules.playable import pick_mugic
from simulator.games.chaotic.state.enums import Act, Kind
from simulator.games.chaotic.state.game import State, entry_at
from simulator.games.chaotic.state.setup import Setup


@kernel
def step_asking(state: State, setup: Setup, asked: int) -> int:
    """The step that a target or a choice is for."""
    if asked == Act.TARGET:
        entry = state.burst[state.announced]
        return setup.abilities[entry.ability].targets[entry.aimed]
    if asked == Act.RETARGET:
        return setup.abilities[entry_at(state, lowest_bit(state.run.it)).ability].targets[0]
    return state.run.step


@kernel
def kind_asked(state: State, setup: Setup, asked: int) -> int:
    """The `Kind` of thing to name, or 0."""
    if (asked != Act.TARGET) & (asked != Act.CHOOSE) & (asked != Act.RETARGET):
        return 0
    return setup.selectors[setup.steps[step_asking(state, setup, asked)].selector].kind


@kernel
def thing_named(state: State, setup: Setup, asked: int, what: int) -> int:
    """A move names a card out of play by the card, which means the same in every redeal."""
    kind = kind_asked(state, setup, asked)
    if kind & MUGIC_CARDS:
        return pick_mugic(state, state.choices, what)
    if kind == Kind.SPENT_GEAR:
        return pick_copy(state.gear_cards, state.choices, what, 0)
    if kind & ATTACK_CARDS:
        deck = state.decks[2 * state.owner]
        return pick_copy(deck.cards, state.choices, what, deck.placed[1 - state.owner])
    return what
