"""Tribes, subtypes and Brainwashing, which effects may change."""

from simulator.engine.language.kernels import add_where, bits, clear, inline, kernel
from simulator.games.chaotic.rules.effects.continuous import apply_effect
from simulator.games.chaotic.state.game import Effect, State, army_of
from simulator.games.chaotic.state.setup import GENERIC, NONE, TRIBES, Card, Setup
from simulator.games.chaotic.state.verbs import Verb


@inline
def enrol(state: State, card: Card, creature: int) -> None:
    """Give a creature that has no types yet those of its card."""
    state.tribes[card.tribe] |= 1 << creature
    state.minions |= card.minion << creature
    state.chieftains |= card.chieftain << creature
    add_where(state.having, card.traits, 1 << creature)


@kernel
def reset_types(state: State, setup: Setup) -> None:
    state.retyped = False
    clear(state.tribes)
    clear(state.having)
    state.minions = state.chieftains = state.washed[0] = state.washed[1] = 0
    for creature in bits(state.army):
        enrol(state, setup.cards[state.creatures[creature].card], creature)


@inline
def brainwash(state: State) -> None:
    brainwashed = state.washed[1] & state.minions
    for side in range(2):
        if state.chieftains & state.alive & army_of(side):
            brainwashed |= state.minions & army_of(side)
    brainwashed &= ~state.washed[0]
    state.altered |= brainwashed ^ state.brainwashed
    state.brainwashed = brainwashed


@inline
def _set_tribe(state: State, setup: Setup, tribe: int, creatures: int, belong: bool) -> None:
    joining = creatures if belong else 0
    state.tribes[tribe] = state.tribes[tribe] & ~creatures | joining
    for trait in bits(setup.tribe_traits[tribe]):
        state.having[trait] = state.having[trait] & ~creatures | joining


@kernel
def apply_early(state: State, setup: Setup, effect: Effect) -> None:
    creatures, traits = effect.cards & state.alive, effect.values
    state.retyped |= effect.verb != Verb.MUSTER
    if effect.verb == Verb.MUSTER:
        apply_effect(state, setup, effect, NONE)
    elif effect.verb == Verb.WASH:
        state.washed[effect.amount] |= creatures
    elif effect.verb == Verb.UNTRIBE:
        for tribe in range(TRIBES):
            _set_tribe(state, setup, tribe, creatures, tribe == GENERIC)
    else:
        for trait in bits(traits):
            state.having[trait] |= creatures
        state.minions |= creatures if traits & setup.minion_trait else 0
        state.chieftains |= creatures if traits & setup.chieftain_trait else 0
        for tribe in range(1, TRIBES):
            if traits & setup.tribe_traits[tribe]:
                state.tribes[tribe] |= creatures
                _set_tribe(state, setup, GENERIC, creatures, False)
