"""Who may have something to play: a quick test that spares most priorities a full search.

It errs only on the side of hope. Call `find_able` when counters or the mugic in hand change.
"""

from typing import Annotated

from simulator.engine.language.kernels import bits, either, inline, kernel, where_at_least
from simulator.engine.language.records import I16, Array, record
from simulator.games.chaotic.rules.effects.selection import casters_for
from simulator.games.chaotic.state.enums import Flag, Timing
from simulator.games.chaotic.state.game import State, army_of, first_offer, rules_with, side_of
from simulator.games.chaotic.state.setup import EVERYONE, GENERIC, NONE, TRIBES, Setup
from simulator.games.chaotic.state.verbs import Verb


@record
class Purses:
    counters: Annotated[Array[I16], 64]  # By creature.


@inline
def can_afford(state: State, setup: Setup, ability: int, source: int) -> bool:
    return state.creatures[source].counters + state.discount >= setup.abilities[ability].counters


@inline
def find_able(state: State, setup: Setup) -> None:
    find_able_among(state, setup, EVERYONE)


@kernel
def find_able_among(state: State, setup: Setup, armies: int) -> None:
    state.idle = 0
    _find_activators(state, setup)
    _find_casters(state, setup, armies)
    _sum_up(state)


@inline
def review_casters(state: State, setup: Setup) -> None:
    """After a refresh, which has taken no discount into account."""
    discount = changes = 0
    for index in range(rules_with(state, Verb.PAYS)):
        if state.rules[index].verb == Verb.PAYS:
            discount -= min(state.rules[index].amount, 0)
    for tribe in range(TRIBES):
        casting = state.flags[Flag.RECASTS] if tribe == GENERIC else casters_for(state, tribe)
        changes |= casting ^ state.casting[tribe]
        state.casting[tribe] = casting
    changes |= discount ^ state.discount
    state.discount = discount
    if changes | state.watchful:
        _find_casters(state, setup, EVERYONE)
    if discount:
        _find_activators(state, setup)
    _sum_up(state)


@kernel
def _find_activators(state: State, setup: Setup) -> None:
    state.may_activate = 0
    for side in range(2):
        index = first_offer(state, Timing.ACTIVATED, side)
        while index != NONE:
            offer = state.offers[index]
            state.may_activate |= can_afford(state, setup, offer.ability, offer.source) << side
            index = offer.following


@kernel
def _find_casters(state: State, setup: Setup, armies: int) -> None:
    purses = Purses()
    for creature in bits(state.alive & armies):
        purses.counters[creature] = state.creatures[creature].counters
    state.castable &= ~armies
    state.any_casters &= ~armies
    recasters = state.flags[Flag.RECASTS]
    for piece in bits(armies & (state.held_mugic | (state.spent_mugic if recasters else 0))):
        card = setup.cards[state.mugic_cards[piece]]
        least = max(0, card.counters - card.discount - state.discount)
        casters = where_at_least(purses.counters, least) & casters_for(state, card.tribe)
        casters &= state.alive & army_of(side_of(piece))
        casters &= either(state.held_mugic >> piece & 1, EVERYONE, recasters)
        state.casters[piece] = casters
        state.castable |= (casters != 0) << piece
        state.any_casters |= casters


@inline
def _sum_up(state: State) -> None:
    casters = state.any_casters & state.alive
    state.able = state.may_activate | (casters & army_of(0) != 0) | (casters & army_of(1) != 0) << 1
