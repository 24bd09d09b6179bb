"""A combat, from engagement to its end."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
)
from simulator.engine.language.streams import below
from simulator.games.chaotic.rules.board import adjacent_to, relocate, standing_on
from simulator.games.chaotic.rules.burst import count_strike
from simulator.games.chaotic.rules.damage import defeat, settle
from simulator.games.chaotic.rules.effects.refresh import refresh
from simulator.games.chaotic.rules.effects.resolve import reveal_gear
from simulator.games.chaotic.rules.effects.selection import select
from simulator.games.chaotic.rules.effects.triggers import (
    give_priority,
    trigger_all,
    trigger_combat_start,
)
from simulator.games.chaotic.rules.piles import draw_attack
from simulator.games.chaotic.state.enums import (
    Act,
    Happening,
    Initiative,
    Phase,
    Timing,
    Value,
    Verb,
)
from simulator.games.chaotic.state.game import (
    State,
    active_location,
    army_of,
    ask,
    elements_of,
    rules_with,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENT_VALUES,
    EVERYONE,
    NONE,
    Card,
    Setup,
)

_HARMLESS_ATTACKS = 2 * 20


@kernel
def challenge(state: State, setup: Setup, attacker: int, space: int) -> None:
    """A creature has moved onto an enemy, whose side may intercept."""
    side = side_of(attacker)
    defender = lowest_bit(standing_on(state, 1 << space) & army_of(1 - side))
    state.fighters[side], state.fighters[1 - side] = attacker, defender
    guards = 0
    for index in range(rules_with(state, Verb.DEFEND)):
        rule = state.rules[index]
        step = setup.steps[rule.step]
        if step.verb == Verb.DEFEND:
            for guard in bits(rule.cards & army_of(1 - side) & adjacent_to(state, setup, defender)):
                if select(state, setup, step.other, 1 - side, guard) >> defender & 1:
                    guards |= 1 << guard
    if guards:
        ask(state, 1 - side, Act.INTERCEPT, guards)
    else:
        engage(state, setup)


@inline
def intercept(state: State, guard: int) -> None:
    side = side_of(guard)
    own, other = state.creatures[guard], state.creatures[state.fighters[side]]
    own.space, other.space = other.space, own.space
    state.fighters[side], state.stale = guard, True


@kernel
def engage(state: State, setup: Setup) -> None:
    attacker, defender = state.fighters[state.active], state.fighters[1 - state.active]
    announce(Happening.COMBAT, attacker, defender, state.creatures[defender].space)
    state.engaged = 1 << attacker | 1 << defender
    state.fought |= state.engaged
    state.foes[attacker + 1], state.foes[defender + 1] = defender + 1, attacker + 1
    state.in_combat = True
    state.stale |= state.martial
    state.last_combat, state.phase = state.turns, Phase.INITIATIVE
    state.strikes[0] = state.strikes[1] = state.harmless = 0
    reveal_gear(state, setup, state.engaged)
    settle(state, setup)
    give_priority(state, state.active)
    if count_bits(state.engaged) == 2:
        trigger_combat_start(state, setup)


@inline
def begin_showdown(state: State, setup: Setup, attacker: int) -> None:
    state.fighters[state.active] = attacker
    relocate(state, attacker, state.creatures[state.fighters[1 - state.active]].space)
    state.stale = True
    engage(state, setup)


@kernel
def _rating(state: State, setup: Setup, location: Card, creature: int) -> int:
    by, own, values = location.initiative, state.creatures[creature], state.values[creature]
    if by == Initiative.STAT:
        return values[location.initiative_by]
    if by == Initiative.HAS:
        return values[location.initiative_by] > 0
    if by == Initiative.TRAIT:
        return setup.cards[own.card].traits & location.initiative_by != 0
    if by == Initiative.ELEMENTS:
        return location.initiative_by * count_bits(elements_of(values))
    if by == Initiative.COUNTERS:
        return own.counters
    if by == Initiative.SCANNED_COUNTERS:
        return setup.cards[own.card].counters
    return own.scan[Value.ENERGY] if by == Initiative.SCANNED_ENERGY else 0


@inline
def _surprises(state: State, creature: int, foe: int) -> bool:
    own = state.values[creature]
    unseen = (own[Value.UNSEEN_SURPRISE] > 0) & (state.values[foe][Value.INVISIBILITY] == 0)
    return (own[Value.SURPRISE] > 0) | unseen


@kernel
def initiative(state: State, setup: Setup, attacker: int, defender: int) -> int:
    """The creature that strikes first."""
    lead = _surprises(state, attacker, defender) - _surprises(state, defender, attacker)
    if lead == 0 and state.location != NONE:
        location = setup.cards[active_location(state)]
        lead = _rating(state, setup, location, attacker) - _rating(state, setup, location, defender)
    return attacker if lead >= 0 else defender


@kernel
def begin_strikes(state: State, setup: Setup) -> None:
    for turn in range(2):
        creature = state.fighters[state.active ^ turn]
        own = state.values[creature]
        damage, elements = state.creatures[creature].damage, elements_of(own)
        announce(
            Happening.FIGHTER, creature, own[0], own[1], own[2], own[3], own[4], damage, elements
        )
    if setup.options.ocg:
        _draw_power_cards(state, setup)
        return
    first = initiative(state, setup, state.fighters[state.active], state.fighters[1 - state.active])
    announce(Happening.INITIATIVE, first)
    state.phase, state.striker = Phase.STRIKE, 1 - side_of(first)


@inline
def next_strike(state: State, setup: Setup) -> None:
    if state.harmless >= _HARMLESS_ATTACKS:
        announce(Happening.STALEMATE)
        defeat(state, setup, state.engaged)
        return
    side = state.striker = 1 - state.striker
    draw_attack(state, setup, side)
    if state.decks[2 * side].hand:
        ask(state, side, Act.STRIKE, 0)
    else:
        count_strike(state, side, 0)


@inline
def _draw_power_cards(state: State, setup: Setup) -> None:
    """The online variant's battle."""
    options, total, discipline = setup.options, 0, 0
    for each in range(DISCIPLINES):
        total += options.discipline_cards[each]
    card = below(state.table, total)
    while card >= options.discipline_cards[discipline]:
        card -= options.discipline_cards[discipline]
        discipline += 1
    side = state.active ^ options.defender_draws
    own = state.values[state.fighters[side]][discipline]
    foes = state.values[state.fighters[1 - side]][discipline]
    announce(Happening.DISCIPLINE, discipline)
    while True:
        power = options.power_min + 5 * below(
            state.table, (options.power_max - options.power_min) // 5 + 1
        )
        announce(Happening.POWER_CARD, side, power, max(0, foes - power))
        if foes <= power:
            break
        side, own, foes = 1 - side, foes - power, own
    defeat(state, setup, 1 << state.fighters[1 - side])


@kernel
def end_combat(state: State, setup: Setup) -> None:
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        if effect.step < 0:
            continue
        step = setup.steps[effect.step]
        gains = (step.verb == Verb.GET) | (step.verb == Verb.ANY_ELEMENT)
        is_element = setup.options.brief_elements & gains & (effect.values & ELEMENT_VALUES != 0)
        ended = effect.cards & either(step.brief, EVERYONE, state.engaged if is_element else 0)
        effect.cards ^= ended
        state.stale |= ended != 0
    state.phase = Phase.RECOVERY if state.done_moving else Phase.ACTION
    for side in range(2):
        state.foes[state.fighters[side] + 1] = 0
    state.in_combat, state.engaged, state.striker = False, 0, NONE
    give_priority(state, state.active)
    if state.stale | state.martial:
        refresh(state, setup)
    trigger_all(state, setup, Timing.COMBAT_END)
