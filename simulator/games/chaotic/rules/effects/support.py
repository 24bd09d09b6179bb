"""Support: what a creature gains from the allies of its tribe that stand beside it."""

from simulator.engine.language.kernels import bits, inline, kernel
from simulator.games.chaotic.rules.effects.readiness import GENERIC
from simulator.games.chaotic.state.enums import Value
from simulator.games.chaotic.state.game import State, army_of, side_of
from simulator.games.chaotic.state.setup import STATS, Setup

MAX_SUPPORT = 1_000


@inline
def add_support(state: State, setup: Setup) -> None:
    state.supporters = 0
    for creature in bits(state.alive & state.notable):
        support = state.kin[creature] = 0
        for stat in range(STATS):
            support |= state.values[creature][Value.SUPPORT + stat]
        state.supporters |= (support != 0) << creature
    state.altered |= state.supporters
    state.positional |= (state.supporters != 0) & (state.waiting_count > 0)
    _update_support(state, setup, state.supporters)


@kernel
def _update_support(state: State, setup: Setup, creatures: int) -> None:
    for creature in bits(creatures):
        own, values = state.creatures[creature], state.values[creature]
        tribe, kin = setup.cards[own.card].tribe, 0
        if tribe != GENERIC:
            for other in bits(state.tribes[tribe] & state.alive & army_of(side_of(creature))):
                kin += setup.neighbours[own.space] >> state.creatures[other].space & 1
        for stat in range(STATS):
            each = min(values[Value.SUPPORT + stat], MAX_SUPPORT)
            values[stat] += (kin - state.kin[creature]) * each
        state.kin[creature] = kin


@inline
def after_moving(state: State, setup: Setup, side: int) -> None:
    """Most moves change only Support, which is quicker to mend than to work out afresh."""
    if state.positional:
        state.stale = True
    elif state.supporters & army_of(side):
        _update_support(state, setup, state.supporters & army_of(side))
        state.hurt |= state.supporters
