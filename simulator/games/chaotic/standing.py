"""Continuous effects: from the texts in play and the lasting effects, each creature's values, the
rules in force and the abilities on offer.

Effects apply in the order in which they came into force. Those that read values wait for the rest,
and "cannot have" overrules everything.
"""

from simulator.engine.kernels import (
    add_into,
    clear_where,
    copy_into,
    either,
    inline,
    kernel,
    lowest_bit,
)
from simulator.games.chaotic.readiness import GENERIC, can_afford, review_casters
from simulator.games.chaotic.records import (
    MAX_LASTING,
    MAX_OFFERS,
    MAX_RULES,
    MAX_WAITING,
    Looks,
    State,
    active_location,
    army_of,
    rules_with,
    side_of,
)
from simulator.games.chaotic.selection import amount_of, subjects
from simulator.games.chaotic.setup_records import (
    EVERYONE,
    KEYWORD_VALUES,
    MAX_VALUE,
    NONE,
    NOTABLE_VALUES,
    STAT_VALUES,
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

MAX_SUPPORT = 1_000

_CHANGES = 1 << Verb.GET | 1 << Verb.LOSE
_LONE_RULES = sum(1 << verb for verb in (Verb.DEALS, Verb.TAKES, Verb.FORBID, Verb.ONCE))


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
def make_last(state: State, setup: Setup, index: int, amount: int, cards: int, values: int) -> None:
    """As `add_lasting`, but an effect that no other could notice needs no refresh."""
    step, was_stale = setup.steps[index], state.stale
    add_lasting(state, index, amount, cards, values)
    noticed = state.entangled | NOTABLE_VALUES | STAT_VALUES * (cards & state.supporters != 0)
    is_alone = _CHANGES >> step.verb & (values & noticed == 0) | _LONE_RULES >> step.verb & 1
    if is_alone and not (was_stale | state.is_cut_off | (step.stage == Stage.BAR)):
        _apply(state, setup, index, amount, cards, values)
        state.stale = False


@inline
def text_of(state: State, setup: Setup, creature: int) -> Text:
    return setup.cards[state.creatures[creature].card].texts[state.brainwashed >> creature & 1]


@inline
def gear_text(state: State, setup: Setup, creature: int) -> Text:
    return setup.cards[state.creatures[creature].gear].texts[0]


@inline
def note_text(state: State, looks: Looks, text: Text, creature: int) -> None:
    """Call for each text that a creature or its gear has, before it can come into force."""
    state.notable |= text.is_notable << creature
    looks.muting |= text.mutes << creature
    for hive in range(2):
        looks.wordy[hive] |= text.is_wordy[hive] << creature


@kernel
def refresh(state: State, setup: Setup) -> None:
    state.stale = state.positional = state.martial = False
    state.rule_count = state.offer_count = state.waiting_count = 0
    state.timings = state.verbs = state.may_activate = state.entangled = 0
    _brainwash(state)
    _restore(state, setup, state.altered)
    state.altered = 0
    is_location_mute = _find_muted(state, setup)

    texts = state.alive & ~state.own_texts.mute
    gear = state.equipped & state.face_up & ~state.gear_texts.mute
    if not setup.in_strict_order:
        _sum_ahead(state, setup, texts & ~state.arrived, gear & ~state.just_revealed)
    _apply_texts(state, setup, texts & ~state.arrived, gear & ~state.just_revealed)
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        if effect.step == Arrival.LOCATION:
            if effect.cards and not is_location_mute:
                text = setup.cards[active_location(state)].texts[0]
                _apply_text(state, setup, text, state.location_side, NONE, False)
        elif effect.step < 0:
            is_gear = effect.step == Arrival.GEAR
            _apply_texts(
                state, setup, texts & effect.cards * (not is_gear), gear & effect.cards * is_gear
            )
        elif setup.steps[effect.step].stage == Stage.BAR:
            if effect.cards:
                _wait(state, setup, effect.step, 0, NONE, effect.cards)
        else:
            _apply(state, setup, effect.step, effect.amount, effect.cards, effect.values)

    if state.waiting_count:
        _apply_stage(state, setup, Stage.BAR)
    if state.notable & state.alive | state.supporters:
        _add_support(state, setup)
    if state.waiting_count:
        _apply_stage(state, setup, Stage.READER)
        _apply_stage(state, setup, Stage.BAR)
    _note_values(state, setup)


@inline
def _brainwash(state: State) -> None:
    brainwashed = 0
    for side in range(2):
        if state.chieftains & state.alive & army_of(side):
            brainwashed |= state.minions & army_of(side)
    state.altered |= brainwashed ^ state.brainwashed
    state.brainwashed = brainwashed


@inline
def _restore(state: State, setup: Setup, creatures: int) -> None:
    """Set values back to what is printed and summed. Most creatures' never change from that."""
    creatures &= state.alive
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        own, values = state.creatures[creature], state.values[creature]
        copy_into(values, setup.cards[own.card].printed)
        if setup.options.scans != Scans.MID:
            for stat in range(STATS):
                values[stat] = own.scan[stat]
        if state.own_texts.summed >> creature & 1:
            add_into(values, text_of(state, setup, creature).plain)
        if state.gear_texts.summed >> creature & 1:
            add_into(values, gear_text(state, setup, creature).plain)
        state.hurt |= (own.scan[Value.ENERGY] <= own.damage) << creature


@inline
def _sum_ahead(state: State, setup: Setup, texts: int, gear: int) -> None:
    changed = state.own_texts.summed ^ texts | state.gear_texts.summed ^ gear
    state.own_texts.summed, state.gear_texts.summed = texts, gear
    _restore(state, setup, changed)


@inline
def _find_muted(state: State, setup: Setup) -> bool:
    """Whose text is off, and whether the location's is.

    The location's word comes first, then gear's, then creatures'.
    """
    own, gear = state.own_texts, state.gear_texts
    own.mute, gear.mute, is_location_mute = (
        state.silenced,
        state.silenced_gear,
        state.silenced_location,
    )
    if state.location != NONE and not is_location_mute:
        text = setup.cards[active_location(state)].texts[0]
        if text.mutes:
            is_location_mute |= _mute(state, setup, text, state.location_side, NONE)
    bearers = state.equipped & gear.muting & ~gear.mute
    while bearers:
        bearer = lowest_bit(bearers)
        bearers &= bearers - 1
        is_location_mute |= _mute(
            state, setup, gear_text(state, setup, bearer), side_of(bearer), bearer
        )
    creatures = state.alive & own.muting & ~own.mute
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        text = text_of(state, setup, creature)
        is_location_mute |= _mute(state, setup, text, side_of(creature), creature)
    return is_location_mute


@kernel
def _mute(state: State, setup: Setup, text: Text, side: int, source: int) -> bool:
    """True if it mutes the location."""
    mutes_location = False
    for index in range(text.first_step, text.stop_step):
        step = setup.steps[index]
        if step.verb == Verb.LOSE_ABILITIES and step.needs_hive <= state.hive:
            state.martial |= step.martial
            things = subjects(state, setup, step, side, source)
            kind = setup.selectors[step.selector].kind
            state.own_texts.mute |= things * (kind == Kind.CREATURE)
            state.gear_texts.mute |= things * (kind == Kind.GEAR)
            mutes_location |= (things != 0) & (kind == Kind.LOCATION)
    return mutes_location


@kernel
def _apply_texts(state: State, setup: Setup, creatures: int, bearers: int) -> None:
    own, gear = state.own_texts, state.gear_texts
    creatures &= own.wordy[state.hive] | ~own.summed
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        _apply_own_text(state, setup, own, text_of(state, setup, creature), creature, True)
    bearers &= gear.wordy[state.hive] | ~gear.summed
    while bearers:
        bearer = lowest_bit(bearers)
        bearers &= bearers - 1
        _apply_own_text(state, setup, gear, gear_text(state, setup, bearer), bearer, False)


@inline
def _apply_own_text(
    state: State, setup: Setup, looks: Looks, text: Text, source: int, own: bool
) -> None:
    if not looks.summed >> source & 1:
        add_into(state.values[source], text.plain)
        state.altered |= 1 << source
    _apply_text(state, setup, text, side_of(source), source, own)


@inline
def _apply_text(state: State, setup: Setup, text: Text, side: int, source: int, own: bool) -> None:
    for ability in range(text.first_ability, text.stop_ability):
        _offer(state, setup, ability, side, source, own)
    for index in range(text.first_step, text.stop_step):
        step = setup.steps[index]
        if step.needs_hive > state.hive:
            continue
        if step.stage == Stage.IN_ORDER:
            _apply_innate(state, setup, index, side, source)
        else:
            _wait(state, setup, index, side, source, 0)


@inline
def _wait(state: State, setup: Setup, step: int, side: int, source: int, cards: int) -> None:
    if state.waiting_count == MAX_WAITING:
        cut_off(state)
        return
    waiting = state.waiting[state.waiting_count]
    waiting.step, waiting.side, waiting.source, waiting.cards = step, side, source, cards
    state.waiting_count += 1
    later = setup.steps[step]
    state.entangled |= (
        later.reads | later.mask | KEYWORD_VALUES * (later.verb == Verb.LOSE_ABILITIES)
    )


@kernel
def _apply_stage(state: State, setup: Setup, stage: int) -> None:
    for index in range(state.waiting_count):
        waiting = state.waiting[index]
        step = setup.steps[waiting.step]
        if step.stage == stage and waiting.cards:
            _apply(state, setup, waiting.step, 0, waiting.cards, step.mask)
        elif step.stage == stage:
            _apply_innate(state, setup, waiting.step, waiting.side, waiting.source)


@kernel
def _apply_innate(state: State, setup: Setup, index: int, side: int, source: int) -> None:
    step = setup.steps[index]
    state.positional |= step.positional
    state.martial |= step.martial
    cards = subjects(state, setup, step, side, source)
    if cards:
        amount = amount_of(state, setup, step, side, source)
        _apply(state, setup, index, amount, reach_of(step, cards), step.mask)


@inline
def reach_of(step: Step, cards: int) -> int:
    """A rule for all creatures also covers one that has just fallen, or that arrives later."""
    return EVERYONE if step.universal else cards


@inline
def _apply(state: State, setup: Setup, index: int, amount: int, cards: int, values: int) -> None:
    verb = setup.steps[index].verb
    if verb == Verb.GET or verb == Verb.ANY_ELEMENT:
        _change_values(state, cards & state.alive, values, amount)
    elif verb > Verb.GRANT:
        _add_rule(state, index, verb, amount, cards, values)
    elif verb == Verb.GRANT:
        _grant(state, setup, setup.steps[index].other, cards & state.alive)
    else:
        _take_away(state, setup, setup.steps[index], cards, values)


@inline
def _mark_altered(state: State, creatures: int, values: int) -> None:
    state.altered |= creatures
    state.hurt |= either(values >> Value.ENERGY & 1, creatures, 0)


@inline
def _change_values(state: State, creatures: int, values: int, amount: int) -> None:
    _mark_altered(state, creatures, values)
    state.notable |= either(values & NOTABLE_VALUES, creatures, 0)
    while values:
        value, rest = lowest_bit(values), creatures
        values &= values - 1
        while rest:
            own = state.values[lowest_bit(rest)]
            rest &= rest - 1
            own[value] = min(max(own[value] + amount, 0), MAX_VALUE)


@kernel
def _take_away(state: State, setup: Setup, step: Step, creatures: int, values: int) -> None:
    if step.verb == Verb.LOSE_ABILITIES:
        if setup.selectors[step.selector].kind != Kind.CREATURE:
            return
        values = KEYWORD_VALUES
        _withdraw(state, setup, creatures)
    creatures &= state.alive
    _mark_altered(state, creatures, values)
    while creatures:
        clear_where(state.values[lowest_bit(creatures)], values)
        creatures &= creatures - 1


@kernel
def _grant(state: State, setup: Setup, ability: int, creatures: int) -> None:
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        _offer(state, setup, ability, side_of(creature), creature, True)


@inline
def _add_rule(state: State, step: int, verb: int, amount: int, cards: int, values: int) -> None:
    if state.rule_count == MAX_RULES:
        cut_off(state)
        return
    rule = state.rules[state.rule_count]
    rule.step, rule.amount, rule.cards, rule.values = step, amount, cards, values
    rule.verb = verb
    state.rule_count += 1
    state.verbs |= 1 << verb


@kernel
def _offer(state: State, setup: Setup, ability: int, side: int, source: int, own: bool) -> None:
    timing = setup.abilities[ability].timing
    if timing == Timing.ACTIVATED:
        if not setup.options.activated:
            return
        state.may_activate |= can_afford(state, setup, ability, source) << side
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
    for index in range(rules_with(state, Verb.DEFEND)):
        if state.rules[index].verb == Verb.DEFEND:
            state.rules[index].cards &= ~creatures


@inline
def _add_support(state: State, setup: Setup) -> None:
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


@inline
def _note_values(state: State, setup: Setup) -> None:
    creatures = state.alive & state.notable
    untargetable = fluid = universal = 0
    while creatures:
        creature = lowest_bit(creatures)
        creatures &= creatures - 1
        values = state.values[creature]
        untargetable |= (values[Value.UNTARGETABLE] > 0) << creature
        fluid |= (values[Value.FLUIDMORPH] > 0) << creature
        universal |= (values[Value.ANY_TRIBE] > 0) << creature
    state.untargetable, state.fluid = untargetable, fluid
    review_casters(state, setup, universal)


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
