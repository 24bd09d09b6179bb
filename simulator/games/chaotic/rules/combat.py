"""A combat, from engagement to its end."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
    nth_of_many,
    union_where,
)
from simulator.engine.language.streams import below
from simulator.games.chaotic.rules.board import adjacent_to, relocate, standing_on, swap_places
from simulator.games.chaotic.rules.burst import count_strike, strike
from simulator.games.chaotic.rules.damage import defeat, settle
from simulator.games.chaotic.rules.effects.continuous import wake_effects
from simulator.games.chaotic.rules.effects.events import alert, happen, note, propose, stir_among
from simulator.games.chaotic.rules.effects.refresh import update
from simulator.games.chaotic.rules.effects.selection import select_rare
from simulator.games.chaotic.rules.effects.triggers import give_priority, trigger_opening
from simulator.games.chaotic.rules.gear import reveal_gear
from simulator.games.chaotic.rules.piles import draw_attack
from simulator.games.chaotic.state.enums import (
    Act,
    Flag,
    Happening,
    Initiative,
    Phase,
    Span,
    Timing,
    Value,
)
from simulator.games.chaotic.state.game import (
    State,
    active_location,
    army_of,
    ask,
    elements_of,
    flagged,
    is_unseen,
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
from simulator.games.chaotic.state.verbs import Verb

_HARMLESS_ATTACKS = 2 * 20
_GUARDING = 1 << Verb.DEFEND | 1 << Verb.FLAG
_OPENINGS = 1 << Timing.GEAR_UP | 1 << Timing.ENGAGES | 1 << Timing.COMBAT_START


@kernel
def contest(state: State, setup: Setup, may_intercept: bool) -> None:
    """Start a combat between those who stand in the contested space, if both still do."""
    there, side = standing_on(state, 1 << state.contested), 1 - state.active
    state.phase = Phase.ACTION
    if not (there & army_of(0) and there & army_of(1)):
        return
    for each in range(2):
        state.fighters[each] = lowest_bit(there & army_of(each))
    guards = _guards(state, setup, side) if may_intercept and state.verbs & _GUARDING else 0
    if guards:
        ask(state, side, Act.INTERCEPT, guards)
    else:
        engage(state, setup)


@inline
def _guards(state: State, setup: Setup, side: int) -> int:
    defender, guards = state.fighters[side], 0
    if state.values[state.fighters[1 - side]][Value.RANGE]:
        guards = state.flags[Flag.INTERCEPTS_RANGE] & army_of(side) & state.alive & ~(1 << defender)
    for index in range(rules_with(state, Verb.DEFEND)):
        rule = state.rules[index]
        if rule.verb == Verb.DEFEND:
            wards = setup.steps[rule.step].other
            for guard in bits(rule.cards & army_of(side) & adjacent_to(state, setup, defender)):
                can_defend = state.values[guard][Value.DEFENDER] > 0
                if can_defend and select_rare(state, setup, wards, side, guard) >> defender & 1:
                    guards |= 1 << guard
    return guards


@inline
def intercept(state: State, setup: Setup, guard: int) -> None:
    ward, state.fighters[side_of(guard)] = state.fighters[side_of(guard)], guard
    swap_places(state, guard, ward)
    happen(state, setup, Timing.RELOCATED, 1 << guard | 1 << ward, 0, 0)


@kernel
def engage(state: State, setup: Setup) -> None:
    attacker, defender = state.fighters[state.active], state.fighters[1 - state.active]
    announce(Happening.COMBAT, attacker, defender, state.creatures[defender].space)
    state.engaged = 1 << attacker | 1 << defender
    state.used |= state.engaged
    state.foes[attacker + 1], state.foes[defender + 1] = defender + 1, attacker + 1
    state.in_combat = True
    note(state, Timing.ENGAGES, state.engaged)
    state.last_combat, state.phase = state.turns, Phase.INITIATIVE
    state.strikes[0] = state.strikes[1] = state.harmless = state.last_damage = 0
    if state.hindered >> Timing.GEAR_REVEALED & 1:
        update(state, setup)
    revealed = reveal_gear(state, setup, state.engaged & ~state.barred[Timing.GEAR_REVEALED])
    settle(state, setup)
    give_priority(state, state.active)
    if count_bits(state.engaged) < 2:
        return
    for turn in range(2):
        side = state.active ^ turn
        if state.timings & _OPENINGS:
            _alert_opening(state, setup, side, revealed)
        trigger_opening(state, setup, side)


@kernel
def _alert_opening(state: State, setup: Setup, side: int, revealed: int) -> None:
    news = setup.blank.scene
    for bearer in bits(revealed if state.timings >> Timing.GEAR_UP & 1 else 0):
        alert(state, setup, Timing.GEAR_UP, side, bearer, news, False)
    for creature in bits(state.engaged if state.timings >> Timing.ENGAGES & 1 else 0):
        alert(state, setup, Timing.ENGAGES, side, creature, news, False)
    alert(state, setup, Timing.COMBAT_START, side, 0, news, False)


@inline
def begin_showdown(state: State, setup: Setup, attacker: int) -> None:
    state.fighters[state.active] = attacker
    relocate(state, attacker, state.creatures[state.fighters[1 - state.active]].space)
    happen(state, setup, Timing.RELOCATED, 1 << attacker, 0, 0)
    engage(state, setup)


@kernel
def _rating(state: State, setup: Setup, location: Card, creature: int) -> int:
    by, own, values = location.initiative, state.creatures[creature], state.values[creature]
    if by == Initiative.STAT:
        return values[location.initiative_by]
    if by == Initiative.HAS:
        return values[location.initiative_by] > 0
    if by == Initiative.TRAIT:
        return union_where(state.having, location.initiative_by) >> creature & 1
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
    unseen = (own[Value.UNSEEN_SURPRISE] > 0) & is_unseen(state, creature, foe)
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
    happen(state, setup, Timing.WINS_INITIATIVE, 1 << first, 0, 0)
    happen(state, setup, Timing.LOSES_INITIATIVE, state.engaged ^ 1 << first, 0, 0)


@inline
def next_strike(state: State, setup: Setup) -> None:
    if state.harmless >= _HARMLESS_ATTACKS:
        announce(Happening.STALEMATE)
        defeat(state, setup, state.engaged)
        return
    side = state.striker = 1 - state.striker
    if state.fleeting:
        wake_effects(state, setup, state.fighters[side], state.fighters[1 - side])
        update(state, setup)
    if propose(state, setup, Timing.GIVES_ATTACK, 1 << 2 * side, 0, 0):
        draw_attack(state, setup, side)
        happen(state, setup, Timing.GIVES_ATTACK, 1 << 2 * side, 0, 0)
    if state.depth:
        state.phase = Phase.PLAY
    else:
        offer_strike(state, setup)


@inline
def offer_strike(state: State, setup: Setup) -> None:
    side, state.phase = state.striker, Phase.STRIKE
    forced = state.flags[Flag.RANDOM_ATTACKS] | state.flags[Flag.TOP_ATTACKS]
    if not state.decks[2 * side].hand:
        count_strike(state, setup, side, 0)
    elif forced >> state.fighters[side] & 1:
        _strike_blindly(state, setup, side)
    else:
        ask(state, side, Act.STRIKE, 0)


@kernel
def _strike_blindly(state: State, setup: Setup, side: int) -> None:
    deck = state.decks[2 * side]
    piece = deck.last_drawn
    if not (flagged(state, Flag.TOP_ATTACKS, state.fighters[side]) and deck.hand >> piece & 1):
        piece = nth_of_many(deck.hand, below(state.table, count_bits(deck.hand)))
    announce(Happening.FORCED, side, deck.cards[piece])
    strike(state, setup, side, deck.cards[piece])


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
        is_element &= step.span != Span.FACE_UP
        ended = effect.cards & either(
            step.span == Span.COMBAT, EVERYONE, state.engaged if is_element else 0
        )
        effect.cards ^= ended
        state.stale |= ended != 0
    state.phase = Phase.RECOVERY if state.done_moving else Phase.ACTION
    winners = state.engaged
    for side in range(2):
        state.foes[state.fighters[side] + 1] = 0
    state.in_combat, state.engaged, state.striker = False, 0, NONE
    give_priority(state, state.active)
    stir_among(state, Timing.ENGAGES, 1 << state.fighters[0] | 1 << state.fighters[1])
    note(state, Timing.WINS_COMBAT, winners)
    update(state, setup)
    if state.timings & (1 << Timing.WINS_COMBAT | 1 << Timing.COMBAT_END):
        happen(state, setup, Timing.WINS_COMBAT, winners, 0, 0)
        happen(state, setup, Timing.COMBAT_END, 1, 0, 0)
