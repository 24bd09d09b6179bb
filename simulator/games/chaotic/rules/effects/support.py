"""Support: what a creature gains from the allies of its tribe that stand beside it."""

from simulator.engine.language.kernels import bits, inline, kernel, union_where
from simulator.games.chaotic.rules.effects.selection import tribes_among
from simulator.games.chaotic.state.enums import Timing, Value
from simulator.games.chaotic.state.game import State, army_of, side_of
from simulator.games.chaotic.state.setup import MAX_VALUE, SHIFTS, STATS, Setup

MAX_SUPPORT = 1_000


@inline
def _depend_on(state: State, events: int) -> None:
    state.depends |= events
    state.depends_widely |= events


@inline
def add_support(state: State, setup: Setup) -> None:
    for creature in bits(state.alive & state.notable):
        support = state.kin[creature] = 0
        for stat in range(STATS):
            support |= state.values[creature][Value.SUPPORT + stat]
        state.supporters |= (support != 0) << creature
    state.altered |= state.supporters
    _depend_on(state, (state.supporters != 0) << Timing.RELOCATED)
    _update_support(state, setup, state.supporters)


@kernel
def _kin_beside(state: State, setup: Setup, creature: int) -> int:
    kin, space = 0, state.creatures[creature].space
    tribe = union_where(state.tribes, tribes_among(state, 1 << creature))
    for other in bits(tribe & state.alive & army_of(side_of(creature))):
        kin += setup.neighbours[space] >> state.creatures[other].space & 1
    return kin


@kernel
def floor_of(state: State, setup: Setup, creature: int, value: int) -> int:
    """Support is added last but counts as first, so until then a stat may be that far below 0.

    Nor does energy stop at 0 before the waiting steps, or no loss could use up what they add.
    """
    if value == Value.ENERGY and state.entangled >> Value.ENERGY & 1:
        return -MAX_VALUE
    if value >= STATS or state.supporters >> creature & 1:
        return 0
    each = min(state.values[creature][Value.SUPPORT + value], MAX_SUPPORT)
    if each == 0:
        return 0
    _depend_on(state, SHIFTS)
    return -each * _kin_beside(state, setup, creature)


@kernel
def _update_support(state: State, setup: Setup, creatures: int) -> bool:
    """True if any has more or fewer supporters than it had."""
    has_changed = False
    for creature in bits(creatures):
        values, kin = state.values[creature], _kin_beside(state, setup, creature)
        for stat in range(STATS):
            each = min(values[Value.SUPPORT + stat], MAX_SUPPORT)
            values[stat] += (kin - state.kin[creature]) * each
        has_changed |= kin != state.kin[creature]
        state.kin[creature] = kin
    return has_changed


@inline
def after_moving(state: State, setup: Setup, side: int) -> None:
    """Most moves change only Support, which is quicker to mend than to work out afresh."""
    if state.supporters & army_of(side) and not state.stale:
        has_changed = _update_support(state, setup, state.supporters & army_of(side))
        state.stale = has_changed & state.has_readers
        state.hurt |= state.supporters
