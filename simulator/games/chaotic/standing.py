"""Continuous effects: from the texts in play and the lasting effects, each creature's values, the
rules in force and the abilities on offer.

Effects apply in the order in which they came into force. Those that read values wait for the rest,
and "cannot have" overrules everything.
"""

from typing import Annotated

from simulator.engine.kernels import add_into, copy_into, inline, kernel, lowest_bit
from simulator.engine.records import I8, I16, I64, Array, record
from simulator.games.chaotic.records import (
    MAX_LASTING,
    MAX_OFFERS,
    MAX_RULES,
    State,
    active_location,
    army_of,
    side_of,
)
from simulator.games.chaotic.selection import amount_of, subjects
from simulator.games.chaotic.setup_records import (
    EVERYONE,
    KEYWORD_VALUES,
    MAX_VALUE,
    NONE,
    STATS,
    Setup,
    Step,
    Text,
)
from simulator.games.chaotic.terms import (
    Arrival,
    Kind,
    Scans,
    Stage,
    Timing,
    Value,
    Verb,
)

GENERIC = 0  # The tribe of generic mugic and of tribeless creatures.

MAX_SUPPORT = 1_000

_MAX_WAITING = 120


@record
class Waiting:
    """A step that applies after the others: an innate one, or with `cards` a lasting one."""

    step: I16
    side: I8
    source: I8
    cards: I64


@record
class Pass:
    """What one refresh keeps track of."""

    mute: I64
    mute_gear: I64
    mute_location: bool
    count: I16
    waiting: Annotated[Array[Waiting], _MAX_WAITING]


@inline
def cut_off(state: State) -> None:
    """End a game that has outgrown a limit."""
    state.is_cut_off = True


@kernel
def add_lasting(state: State, step: int, amount: int, cards: int, values: int) -> None:
    if state.lasting_count == MAX_LASTING:
        cut_off(state)
        return
    effect = state.lasting[state.lasting_count]
    effect.step, effect.amount, effect.cards, effect.values = step, amount, cards, values
    state.lasting_count += 1
    state.stale = True


@inline
def text_of(state: State, setup: Setup, creature: int) -> Text:
    return setup.cards[state.creatures[creature].card].texts[state.brainwashed >> creature & 1]


@inline
def gear_text(state: State, setup: Setup, creature: int) -> Text:
    return setup.cards[state.creatures[creature].gear].texts[0]


@kernel
def refresh(state: State, setup: Setup) -> None:
    state.stale = state.positional = False
    state.rule_count = state.offer_count = state.timings = state.brainwashed = 0
    state.hurt = state.alive
    for side in range(2):
        if state.chieftains & state.alive & army_of(side):
            state.brainwashed |= state.minions & army_of(side)
    now = Pass()
    _reset_values(state, setup)
    _find_muted(state, setup, now)

    texts = state.alive & ~now.mute
    gear = state.equipped & state.face_up & ~now.mute_gear
    _apply_texts(state, setup, now, texts & ~state.arrived, gear & ~state.just_revealed)
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        if effect.step == Arrival.LOCATION:
            if effect.cards and not now.mute_location:
                text = setup.cards[active_location(state)].texts[0]
                _apply_text(state, setup, now, text, state.location_side, NONE, False)
        elif effect.step == Arrival.CREATURE:
            _apply_texts(state, setup, now, texts & effect.cards, 0)
        elif effect.step == Arrival.GEAR:
            _apply_texts(state, setup, now, 0, gear & effect.cards)
        elif setup.steps[effect.step].stage == Stage.BAR:
            if effect.cards:
                _wait(state, now, effect.step, 0, NONE, effect.cards)
        else:
            _apply(state, setup, effect.step, effect.amount, effect.cards, effect.values)

    _apply_stage(state, setup, now, Stage.BAR)
    _find_supporters(state)
    _update_support(state, setup, state.supporters)
    state.positional |= (state.supporters != 0) & (now.count > 0)
    _apply_stage(state, setup, now, Stage.READER)
    _apply_stage(state, setup, now, Stage.BAR)
    find_able(state, setup)


@inline
def _reset_values(state: State, setup: Setup) -> None:
    creatures = state.alive
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        own = state.creatures[creature]
        copy_into(state.values[creature], setup.cards[own.card].printed)
        if setup.options.scans != Scans.MID:
            for stat in range(STATS):
                state.values[creature][stat] = own.scan[stat]


@inline
def _find_muted(state: State, setup: Setup, now: Pass) -> None:
    """Whose text is off. The location's word comes first, then gear's, then creatures'."""
    now.mute, now.mute_gear = state.silenced, state.silenced_gear
    now.mute_location = state.silenced_location
    if state.location != NONE and not now.mute_location:
        text = setup.cards[active_location(state)].texts[0]
        if text.mutes:
            _mute(state, setup, now, text, state.location_side, NONE)
    bearers = state.equipped & state.face_up & ~now.mute_gear
    while bearers:
        bearer = lowest_bit(bearers)
        bearers &= bearers - 1
        if gear_text(state, setup, bearer).mutes:
            _mute(state, setup, now, gear_text(state, setup, bearer), side_of(bearer), bearer)
    creatures = state.alive & ~now.mute if setup.creatures_mute else 0
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        if text_of(state, setup, creature).mutes:
            _mute(state, setup, now, text_of(state, setup, creature), side_of(creature), creature)


@kernel
def _mute(state: State, setup: Setup, now: Pass, text: Text, side: int, source: int) -> None:
    for index in range(text.first_step, text.stop_step):
        step = setup.steps[index]
        if step.verb == Verb.LOSE_ABILITIES and step.needs_hive <= state.hive:
            things = subjects(state, setup, step, side, source)
            kind = setup.selectors[step.selector].kind
            now.mute |= things * (kind == Kind.CREATURE)
            now.mute_gear |= things * (kind == Kind.GEAR)
            now.mute_location |= (things != 0) & (kind == Kind.LOCATION)


@kernel
def _apply_texts(state: State, setup: Setup, now: Pass, creatures: int, bearers: int) -> None:
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        _apply_own_text(state, setup, now, text_of(state, setup, creature), creature, True)
    while bearers:
        bearer = lowest_bit(bearers)
        bearers &= bearers - 1
        _apply_own_text(state, setup, now, gear_text(state, setup, bearer), bearer, False)


@inline
def _apply_own_text(
    state: State, setup: Setup, now: Pass, text: Text, source: int, own: bool
) -> None:
    add_into(state.values[source], text.plain)
    if (text.first_step != text.stop_step) | (text.first_ability != text.stop_ability):
        _apply_text(state, setup, now, text, side_of(source), source, own)


@kernel
def _apply_text(
    state: State, setup: Setup, now: Pass, text: Text, side: int, source: int, own: bool
) -> None:
    for ability in range(text.first_ability, text.stop_ability):
        _offer(state, setup, ability, side, source, own)
    for index in range(text.first_step, text.stop_step):
        step = setup.steps[index]
        if step.needs_hive > state.hive:
            continue
        if step.stage == Stage.IN_ORDER:
            _apply_innate(state, setup, index, side, source)
        else:
            _wait(state, now, index, side, source, 0)


@inline
def _wait(state: State, now: Pass, step: int, side: int, source: int, cards: int) -> None:
    if now.count == _MAX_WAITING:
        cut_off(state)
        return
    waiting = now.waiting[now.count]
    waiting.step, waiting.side, waiting.source, waiting.cards = step, side, source, cards
    now.count += 1


@kernel
def _apply_stage(state: State, setup: Setup, now: Pass, stage: int) -> None:
    for index in range(now.count):
        waiting = now.waiting[index]
        step = setup.steps[waiting.step]
        if step.stage == stage and waiting.cards:
            _apply(state, setup, waiting.step, 0, waiting.cards, step.mask)
        elif step.stage == stage:
            _apply_innate(state, setup, waiting.step, waiting.side, waiting.source)


@kernel
def _apply_innate(state: State, setup: Setup, index: int, side: int, source: int) -> None:
    step = setup.steps[index]
    state.positional |= step.positional
    cards = subjects(state, setup, step, side, source)
    if cards:
        amount = amount_of(state, setup, step, side, source)
        _apply(state, setup, index, amount, reach_of(step, cards), step.mask)


@inline
def reach_of(step: Step, cards: int) -> int:
    """A rule for all creatures also covers one that has just fallen, or that arrives later."""
    return EVERYONE if step.universal else cards


@kernel
def _apply(state: State, setup: Setup, index: int, amount: int, cards: int, values: int) -> None:
    step = setup.steps[index]
    if Verb.GRANT < step.verb < Verb.GATE:
        _add_rule(state, index, amount, cards, values)
        return
    if step.verb == Verb.LOSE_ABILITIES:
        if setup.selectors[step.selector].kind != Kind.CREATURE:
            return
        values = KEYWORD_VALUES
        _withdraw(state, setup, cards)
    gains = (step.verb == Verb.GET) | (step.verb == Verb.ANY_ELEMENT)
    cards &= state.alive
    while cards:
        creature = lowest_bit(cards)
        cards &= cards - 1
        if step.verb == Verb.GRANT:
            _offer(state, setup, step.other, side_of(creature), creature, True)
        own, changed = state.values[creature], values
        while changed:
            value = lowest_bit(changed)
            changed &= changed - 1
            own[value] = min(max(own[value] + amount, 0), MAX_VALUE) * gains


@inline
def _add_rule(state: State, step: int, amount: int, cards: int, values: int) -> None:
    if state.rule_count == MAX_RULES:
        cut_off(state)
        return
    rule = state.rules[state.rule_count]
    rule.step, rule.amount, rule.cards, rule.values = step, amount, cards, values
    state.rule_count += 1


@kernel
def _offer(state: State, setup: Setup, ability: int, side: int, source: int, own: bool) -> None:
    timing = setup.abilities[ability].timing
    if timing == Timing.ACTIVATED:
        if not setup.options.activated:
            return
        for index in range(state.offer_count):  # Having one twice is no different from once.
            if (state.offers[index].ability == ability) & (state.offers[index].source == source):
                return
    if state.offer_count == MAX_OFFERS:
        cut_off(state)
        return
    offer = state.offers[state.offer_count]
    offer.ability, offer.side, offer.source, offer.own = ability, side, source, own
    state.offer_count += 1
    state.timings |= 1 << timing


@kernel
def _withdraw(state: State, setup: Setup, creatures: int) -> None:
    """Take away the abilities that creatures have been given so far."""
    kept = 0
    for index in range(state.offer_count):
        offer = state.offers[index]
        if not (offer.own and creatures >> offer.source & 1):
            copy_into(state.offers[kept], offer)
            kept += 1
    state.offer_count = kept
    for index in range(state.rule_count):
        if setup.steps[state.rules[index].step].verb == Verb.DEFEND:
            state.rules[index].cards &= ~creatures


@inline
def _find_supporters(state: State) -> None:
    creatures, state.supporters = state.alive, 0
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        support = state.kin[creature] = 0
        for stat in range(STATS):
            support |= state.values[creature][Value.SUPPORT + stat]
        state.supporters |= (support != 0) << creature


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


@kernel
def find_able(state: State, setup: Setup) -> None:
    """A quick test that spares most priorities a full search for something to play."""
    able = 0
    for index in range(state.offer_count):
        offer = state.offers[index]
        ability = setup.abilities[offer.ability]
        if ability.timing == Timing.ACTIVATED:
            able |= (state.creatures[offer.source].counters >= ability.counters) << offer.side
    discount = 0
    for index in range(state.rule_count):
        if setup.steps[state.rules[index].step].verb == Verb.PAYS:
            discount -= min(state.rules[index].amount, 0)
    state.casters = 0
    for side in range(2):
        cheapest, held = MAX_VALUE, state.held_mugic & army_of(side)
        while held:
            cheapest = min(cheapest, setup.cards[state.mugic_cards[lowest_bit(held)]].counters)
            held &= held - 1
        creatures = state.alive & army_of(side)
        while creatures:
            creature = lowest_bit(creatures)
            creatures &= creatures - 1
            state.casters |= (state.creatures[creature].counters >= cheapest - discount) << creature
        able |= (state.casters & army_of(side) != 0) << side
    state.able = able
