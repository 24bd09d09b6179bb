"""Picking disciplines, elements and tribes, for later steps to use."""

from simulator.engine.language.kernels import inline, kernel, lowest_bit, where_at_least
from simulator.games.chaotic.rules.effects.selection import elements_among, owner_of
from simulator.games.chaotic.state.enums import Initiative, Kind, Picking, Value
from simulator.games.chaotic.state.game import State, active_location
from simulator.games.chaotic.state.setup import NONE, TRIBES, Setup, Step


@kernel
def on_offer(state: State, setup: Setup, step: Step, side: int, things: int) -> int:
    """What a step picks, or what its player may pick one of."""
    picking = step.amount
    if picking == Picking.ANOTHER_DISCIPLINE:
        return 0xF & ~state.scene.picked
    if picking <= Picking.TRIBE:
        return (1 << TRIBES) - 2 if picking == Picking.TRIBE else 0xF
    if picking >= Picking.INITIATIVE_DISCIPLINE:
        return _initiative_by(state, setup, picking == Picking.INITIATIVE_ELEMENT)
    selector = setup.selectors[step.selector]
    if picking == Picking.WORST:
        values = state.values[lowest_bit(things)]
        worst = min(values[0], values[1], values[2], values[3])
        return ~where_at_least(values, worst + 1) & 0xF
    kind = int(Kind.FALLEN) if picking == Picking.SCANNED_ELEMENTS else selector.kind
    return elements_among(state, setup, kind, owner_of(selector, side), things)


@inline
def _initiative_by(state: State, setup: Setup, is_element: bool) -> int:
    if state.location == NONE:
        return 0
    location = setup.cards[active_location(state)]
    if location.initiative != (Initiative.HAS if is_element else Initiative.STAT):
        return 0
    return 1 << location.initiative_by >> (Value.ELEMENT if is_element else 0) & 0xF
