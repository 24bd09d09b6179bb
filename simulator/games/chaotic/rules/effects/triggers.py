"""Putting things on the burst, and the events that trigger abilities.

Triggers of one event go on the active player's first. A player's own go on in a fixed order:
creatures', gear's, the location's, then keywords.
"""

from simulator.engine.language.kernels import announce, bits, clear, inline, kernel
from simulator.games.chaotic.rules.effects.continuous import cut_off
from simulator.games.chaotic.rules.effects.selection import select, subjects
from simulator.games.chaotic.state.enums import Actor, Happening, Keyword, Timing, Value, Verb
from simulator.games.chaotic.state.game import (
    MAX_BURST,
    Offer,
    State,
    army_of,
    bit,
    elements_of,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENTS,
    MAX_TARGETS,
    NONE,
    STATS,
    Ability,
    Setup,
)

WATER = 8


@inline
def push(state: State, ability: int, side: int, source: int, piece: int) -> None:
    entry = state.burst[state.depth]
    clear(entry)
    entry.ability, entry.side, entry.source, entry.piece = ability, side, source, piece
    entry.times, entry.damage, entry.subject = 1, NONE, NONE
    for target in range(MAX_TARGETS):
        entry.targets[target] = NONE
    state.depth += 1


@inline
def give_priority(state: State, side: int) -> None:
    state.priority, state.passes = side, 0


@inline
def actor_of(state: State, actor: int, controller: int) -> int:
    return controller if actor == Actor.CONTROLLER else state.active ^ (actor == Actor.WAITING)


@kernel
def _trigger(state: State, ability: int, side: int, source: int, times: int, subject: int) -> None:
    if state.depth == MAX_BURST:
        cut_off(state)
        return
    announce(Happening.TRIGGERED, ability, source, times)
    push(state, ability, side, source, NONE)
    state.burst[state.depth - 1].times, state.burst[state.depth - 1].subject = times, subject
    if state.passes == 2:  # The burst was resolving, and opens again.
        give_priority(state, state.active)


@kernel
def _is_due(state: State, setup: Setup, ability: Ability, offer: Offer, subject: int) -> bool:
    """An ability whose every step is held back by a condition does not trigger at all."""
    state.run.it = bit(subject)
    index = ability.effects
    while index < ability.stop:
        step = setup.steps[index]
        side = actor_of(state, step.actor, offer.side)
        passed = step.first_test == step.stop_test or (
            subjects(state, setup, step, side, offer.source) != 0
        )
        if step.verb == Verb.GATE:
            index += 0 if passed else step.amount
        elif passed:
            return True
        index += 1
    return False


@inline
def trigger_offers(
    state: State, setup: Setup, side: int, timing: int, subject: int, harm: int
) -> None:
    """`subject` and `harm` are who dealt what damage."""
    if state.timings >> timing & 1:
        _trigger_due(state, setup, side, timing, subject, harm)


@kernel
def _trigger_due(
    state: State, setup: Setup, side: int, timing: int, subject: int, harm: int
) -> None:
    it = state.run.it
    for index in range(state.offer_count):
        offer = state.offers[index]
        ability = setup.abilities[offer.ability]
        if ability.timing != timing or offer.side != side:
            continue
        if timing == Timing.DEALS_DAMAGE and not (
            ability.harm & harm
            and select(state, setup, ability.dealer, side, offer.source) >> subject & 1
        ):
            continue
        if _is_due(state, setup, ability, offer, subject):
            _trigger(state, offer.ability, side, offer.source, 1, subject)
    state.run.it = it


@kernel
def trigger_all(state: State, setup: Setup, timing: int) -> None:
    for turn in range(2):
        trigger_offers(state, setup, state.active ^ turn, timing, NONE, 0)


@inline
def _trigger_keyword(state: State, keyword: int, creature: int, times: int) -> None:
    if times:
        _trigger(state, keyword, side_of(creature), creature, times, NONE)


@kernel
def trigger_combat_start(state: State, setup: Setup) -> None:
    for turn in range(2):
        side = state.active ^ turn
        trigger_offers(state, setup, side, Timing.COMBAT_START, NONE, 0)
        creature = state.fighters[side]
        own, foe = state.values[creature], state.values[state.fighters[1 - side]]
        for stat in range(STATS):
            _trigger_keyword(
                state, Keyword.INTIMIDATE + stat, creature, own[Value.INTIMIDATE + stat]
            )
        for element in range(ELEMENTS):
            proof = own[Value.PROOF + element] if elements_of(foe) >> element & 1 else 0
            _trigger_keyword(state, Keyword.PROOF, creature, proof)
        _trigger_keyword(state, Keyword.DISARM, creature, own[Value.DISARM] > 0)
        unseen = (own[Value.UNSEEN_DISARM] > 0) & (foe[Value.INVISIBILITY] == 0)
        _trigger_keyword(state, Keyword.UNSEEN_DISARM, creature, unseen)


@inline
def trigger_attack_played(state: State, creature: int) -> None:
    own = state.values[creature]
    _trigger_keyword(state, Keyword.RECKLESSNESS, creature, own[Value.RECKLESSNESS])
    for stat in range(DISCIPLINES):
        _trigger_keyword(state, Keyword.EXHAUST + stat, creature, own[Value.EXHAUST + stat])


@kernel
def trigger_attack_damage(state: State, setup: Setup, dealer: int, harm: int) -> None:
    """`harm` has the elements that both the attack and its creature had."""
    for turn in range(2):
        side = state.active ^ turn
        trigger_offers(state, setup, side, Timing.DEALS_DAMAGE, dealer, harm)
        if harm & WATER and side == side_of(dealer):
            for ally in bits(state.fluid & state.alive & army_of(side)):
                times = state.values[ally][Value.FLUIDMORPH]
                _trigger_keyword(state, Keyword.FLUIDMORPH, ally, times)
