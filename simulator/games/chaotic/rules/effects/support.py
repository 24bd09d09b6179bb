"""Support: what a creature gains from the allies of its tribe that stand beside it."""

from simulator.engine.language.kernels import inline, kernel, lowest_bit
from simulator.games.chaotic.rules.effects.readiness import GENERIC
from simulator.games.chaotic.state.enums import Value
from simulator.games.chaotic.state.game import State, army_of, side_of
from simulator.games.chaotic.state.setup import STATS, Setup

MAX_SUPPORT = 1_000


@inline
def add_support(state: State, setup: Setup) -> None:
    creatures, state.supporters = state.alive & state.notable, 0
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        support = state.kin[creature] = 0
        for stat in range(STATS):
            support |= state.values[creature][Value.SUPPORT + stat]
        state.supporters |= (support != 0) << creature
    state.altered |= state.supporters
    state.positional |= (state.supporters != 0) & (state.waiting_count > 0)
    _update_support(state, setup, state.supporters)


@kernel
def _update_support(state: State, setup: Setup, creatures: int) -> None:
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        own, values = state.creatures[creature], state.values[creature]
        tribe, kin = setup.cards[own.card].tribe, 0
        others = state.tribes[tribe] & state.alive & army_of(side_of(creature)) * (tribe != GENERIC)
        while others:
            kin += setup.neighbours[own.space] >> state.creatures[lowest_bit(others)].space & 1
            others &= others - 1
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
