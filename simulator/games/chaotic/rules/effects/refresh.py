"""Continuous effects: from the texts in play and the lasting effects, each creature's values, the
rules in force and the abilities on offer.

Effects apply in the order in which they came into force. Those that read values wait for the rest,
and "cannot have" overrules everything.
"""

from simulator.engine.language.kernels import (
    add_into,
    bits,
    clear,
    either,
    inline,
    kernel,
    lowest_bit,
)
from simulator.games.chaotic.rules.effects.continuous import (
    add_offer,
    apply_effect,
    reach_of,
    values_of,
)
from simulator.games.chaotic.rules.effects.measures import amount_of, candidates, passing
from simulator.games.chaotic.rules.effects.picking import on_offer
from simulator.games.chaotic.rules.effects.readiness import review_casters
from simulator.games.chaotic.rules.effects.support import add_support
from simulator.games.chaotic.rules.effects.texts import (
    ELSEWHERE,
    gear_text,
    is_order_minded,
    restore,
    restore_printed,
    sum_ahead,
    text_of,
)
from simulator.games.chaotic.rules.effects.types import apply_early, brainwash, reset_types
from simulator.games.chaotic.state.enums import Arrival, Kind, Stage, Timing, Value
from simulator.games.chaotic.state.game import (
    MAX_WAITING,
    Effect,
    Looks,
    State,
    active_location,
    bit,
    cut_off,
    foe_of,
    placed_location,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    ELEMENT_VALUES,
    EVERYONE,
    KEYWORD_VALUES,
    NONE,
    UPHEAVAL,
    Setup,
    Step,
    Text,
)
from simulator.games.chaotic.state.verbs import Verb

# The events that any refresh depends on.
_UPHEAVALS = sum(
    1 << event
    for event in (
        UPHEAVAL, Timing.HIVE_ON, Timing.HIVE_OFF, Timing.GEAR_DOWN, Timing.DESTROYED,
    )
)  # fmt: skip


@kernel
def refresh(state: State, setup: Setup) -> None:
    had_support, picked = state.supporters, state.scene.picked
    _start_afresh(state)
    if state.retyped:
        reset_types(state, setup)
    retyping = state.own_texts.retyping & state.alive | state.gear_texts.retyping & state.face_up
    if retyping or state.retyping or state.retyping_elsewhere:
        _retype(state, setup)
    brainwash(state)
    restore(state, setup, state.altered)
    state.altered = 0
    is_location_mute = _find_muted(state, setup)
    texts = state.alive & ~state.own_texts.mute
    gear = state.equipped & state.face_up & ~state.gear_texts.mute
    older, older_gear = texts & ~state.arrived, gear & ~state.just_revealed
    summed = 0 if is_order_minded(state) else EVERYONE
    sum_ahead(state, setup, older & summed, older_gear & summed)
    _apply_texts(state, setup, older, older_gear)
    if state.buried & ~state.alive | state.buried_gear | (state.mirage_space != NONE):
        _apply_elsewhere(state, setup, Stage.IN_ORDER)
    if state.buried & ~state.alive | state.buried_gear & state.spent_gear:
        _apply_elsewhere(state, setup, Stage.LOSS)
    for index in range(state.lasting_count):
        effect, state.applied = state.lasting[index], index
        if effect.step == Arrival.LOCATION:
            if effect.cards and not is_location_mute:
                text = setup.cards[active_location(state)].texts[0]
                _apply_text(state, setup, text, state.location_side, NONE, False)
        elif effect.step == Arrival.CREATURE:
            _apply_texts(state, setup, texts & effect.cards, 0)
        elif effect.step == Arrival.GEAR:
            _apply_texts(state, setup, 0, gear & effect.cards)
        elif effect.cards and not effect.dormant:
            stage = setup.steps[effect.step].stage
            if stage < Stage.BAR:
                apply_effect(state, setup, effect, index)
            elif stage == Stage.BAR:
                _wait(state, setup, effect.step, 0, NONE, index)
    if state.has_bars:
        _apply_stage(state, setup, Stage.BAR)
    if state.notable & state.alive | had_support:
        add_support(state, setup)
    if state.has_readers:
        _apply_stage(state, setup, Stage.READER)
        if state.has_bars:
            _apply_stage(state, setup, Stage.BAR)
    for creature in bits(state.altered if state.entangled >> Value.ENERGY & 1 else 0):
        state.values[creature][Value.ENERGY] = max(state.values[creature][Value.ENERGY], 0)
    _note_values(state, setup)
    state.scene.picked = picked


@inline
def update(state: State, setup: Setup) -> None:
    if state.stale | state.watchful:
        refresh(state, setup)


@inline
def _start_afresh(state: State) -> None:
    if state.verbs & (1 << Verb.FLAG | 1 << Verb.BAR):
        clear(state.flags)
        clear(state.barred)
    state.stale = state.watchful = state.has_bars = state.has_readers = False
    state.rule_count = state.offer_count = state.waiting_count = state.supporters = 0
    state.timings = state.hindered = state.verbs = state.may_activate = state.entangled = 0
    state.heeded[0] = state.heeded[1] = 0
    state.idle = state.offered[0] = state.offered[1] = 0
    state.concerned = state.entangled_widely = state.applied = 0
    state.depends = state.depends_widely = _UPHEAVALS


@kernel
def _retype(state: State, setup: Setup) -> None:
    """Apply the early steps, of the texts that printed types would put in force."""
    brainwash(state)
    is_location_mute = _find_muted(state, setup)
    for creature in bits(state.alive & state.own_texts.retyping & ~state.own_texts.mute):
        text = text_of(state, setup, creature)
        _apply_part(state, setup, text, side_of(creature), creature, Stage.EARLY)
    for bearer in bits(state.face_up & state.gear_texts.retyping & ~state.gear_texts.mute):
        text = gear_text(state, setup, bearer)
        _apply_part(state, setup, text, side_of(bearer), bearer, Stage.EARLY)
    if state.location != NONE and not is_location_mute:
        text = setup.cards[active_location(state)].texts[0]
        _apply_part(state, setup, text, state.location_side, NONE, Stage.EARLY)
    if state.retyping_elsewhere:
        _apply_elsewhere(state, setup, Stage.EARLY)
    for index in range(state.lasting_count if state.retyping else 0):
        effect = state.lasting[index]
        is_in_force = effect.step >= 0 and effect.cards and not effect.dormant
        if is_in_force and setup.steps[effect.step].stage == Stage.EARLY:
            apply_early(state, setup, effect)


@kernel
def _apply_part(state: State, setup: Setup, text: Text, side: int, source: int, stage: int) -> None:
    """The steps of a text that apply apart from the rest: its early ones, or its losses."""
    for index in range(text.first_step, text.stop_step):
        step = setup.steps[index]
        if step.stage == stage and step.needs_hive <= state.hive:
            if step.reads:
                restore_printed(state, setup)
            _apply_innate(state, setup, index, side, source)


@kernel
def _apply_elsewhere(state: State, setup: Setup, stage: int) -> None:
    for creature in bits(state.buried & ~state.alive & ~state.banished):
        card = state.creatures[creature].card
        _apply_third(state, setup, card, side_of(creature), creature, stage)
    for piece in bits(state.buried_gear & state.spent_gear):
        _apply_third(state, setup, state.gear_cards[piece], side_of(piece), NONE, stage)
    if state.mirage_space != NONE:
        _apply_third(state, setup, placed_location(state), state.mirage_side, NONE, stage)


@kernel
def _apply_third(state: State, setup: Setup, card: int, side: int, source: int, stage: int) -> None:
    text = setup.cards[card].texts[ELSEWHERE]
    if stage == Stage.IN_ORDER:
        _apply_text(state, setup, text, side, source, False)
    else:
        _apply_part(state, setup, text, side, source, stage)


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
    for bearer in bits(state.equipped & state.face_up & gear.muting & ~gear.mute):
        is_location_mute |= _mute(
            state, setup, gear_text(state, setup, bearer), side_of(bearer), bearer
        )
    for creature in bits(state.alive & own.muting & ~own.mute):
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
            if step.reads:
                restore_printed(state, setup)
            things = _innate_subjects(state, setup, step, side, source)
            kind = setup.selectors[step.selector].kind
            if kind == Kind.CREATURE:
                state.own_texts.mute |= things
            elif kind == Kind.GEAR:
                state.gear_texts.mute |= things
            elif kind == Kind.LOCATION and things:
                mutes_location = True
    return mutes_location


@kernel
def _apply_texts(state: State, setup: Setup, creatures: int, bearers: int) -> None:
    own, gear = state.own_texts, state.gear_texts
    for creature in bits(creatures & (own.wordy[state.hive] | ~own.summed)):
        _apply_own_text(state, setup, own, text_of(state, setup, creature), creature, True)
    for creature in bits(creatures & own.minding_order):
        text = text_of(state, setup, creature)
        _apply_part(state, setup, text, side_of(creature), creature, Stage.LOSS)
    for bearer in bits(bearers & (gear.wordy[state.hive] | ~gear.summed)):
        _apply_own_text(state, setup, gear, gear_text(state, setup, bearer), bearer, False)
    for bearer in bits(bearers & gear.minding_order):
        text = gear_text(state, setup, bearer)
        _apply_part(state, setup, text, side_of(bearer), bearer, Stage.LOSS)


@inline
def _apply_own_text(
    state: State, setup: Setup, looks: Looks, text: Text, source: int, own: bool
) -> None:
    if not looks.summed >> source & 1:
        add_into(state.values[source], setup.plains[text.plain])
        state.altered |= 1 << source
    _apply_text(state, setup, text, side_of(source), source, own)


@inline
def _apply_text(state: State, setup: Setup, text: Text, side: int, source: int, own: bool) -> None:
    for ability in range(text.first_ability, text.stop_ability):
        add_offer(state, setup, ability, side, source, own, NONE)
    state.watchful |= text.watchful
    for index in range(text.first_step, text.stop_step):
        step = setup.steps[index]
        if step.needs_hive > state.hive:
            continue
        if step.stage == Stage.IN_ORDER:
            _apply_innate(state, setup, index, side, source)
        elif step.stage == Stage.READER or step.stage == Stage.BAR:
            _wait(state, setup, index, side, source, NONE)


@inline
def _wait(state: State, setup: Setup, step: int, side: int, source: int, lasting: int) -> None:
    if state.waiting_count == MAX_WAITING:
        cut_off(state)
        return
    waiting = state.waiting[state.waiting_count]
    waiting.step, waiting.side, waiting.source, waiting.lasting = step, side, source, lasting
    waiting.since = state.applied
    state.waiting_count += 1
    later = setup.steps[step]
    state.has_bars |= later.stage == Stage.BAR
    state.has_readers |= later.stage == Stage.READER or later.reads != 0
    values = later.reads | later.mask | (KEYWORD_VALUES if later.verb == Verb.LOSE_ABILITIES else 0)
    state.entangled |= values
    state.entangled_widely |= either(later.is_local & (lasting == NONE), 0, values)


@kernel
def _apply_stage(state: State, setup: Setup, stage: int) -> None:
    for index in range(state.waiting_count):
        waiting = state.waiting[index]
        step = setup.steps[waiting.step]
        if step.stage == stage and waiting.lasting != NONE:
            apply_effect(state, setup, state.lasting[waiting.lasting], waiting.lasting)
        elif step.stage == stage:
            _apply_innate(state, setup, waiting.step, waiting.side, waiting.source)
            if stage == Stage.READER and step.verb == Verb.GET and step.mask & ELEMENT_VALUES:
                _change_elements_again(state, setup, waiting.since)


@kernel
def _change_elements_again(state: State, setup: Setup, since: int) -> None:
    """An innate ability that had to wait does not give back an element that was lost after it."""
    for index in range(since, state.lasting_count):
        effect = state.lasting[index]
        is_change = effect.verb <= Verb.LOSE or effect.verb == Verb.ANY_ELEMENT
        if is_change and effect.values & ELEMENT_VALUES and not effect.dormant:
            apply_effect(state, setup, effect, index)


@kernel
def _apply_innate(state: State, setup: Setup, index: int, side: int, source: int) -> None:
    step, effect = setup.steps[index], Effect()
    cards = _innate_subjects(state, setup, step, side, source)
    if step.verb == Verb.PICK:
        state.scene.picked = on_offer(state, setup, step, side, cards) if cards else 0
        return
    effect.step, effect.verb, effect.side, effect.source = index, step.verb, side, source
    effect.values = values_of(state, setup, step)
    while cards:
        some = cards & -cards if step.each else cards
        cards ^= some
        effect.amount = amount_of(state, setup, step, side, source, lowest_bit(some))
        effect.cards = reach_of(step, some)
        if step.stage == Stage.EARLY:
            apply_early(state, setup, effect)
        else:
            apply_effect(state, setup, effect, NONE)


@inline
def _note_values(state: State, setup: Setup) -> None:
    untargetable = fluid = universal = 0
    for creature in bits(state.alive & state.notable):
        values = state.values[creature]
        untargetable |= (values[Value.UNTARGETABLE] > 0) << creature
        fluid |= (values[Value.FLUIDMORPH] > 0) << creature
        universal |= (values[Value.ANY_TRIBE] > 0) << creature
    state.untargetable, state.fluid, state.universal_casters = untargetable, fluid, universal
    review_casters(state, setup)


@inline
def _innate_subjects(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """Notes what else would change them. A rule reaches the fading, but no test counts them."""
    if step.depends | (step.stage > Stage.LOSS):
        state.depends |= step.depends
        state.depends_widely |= either(step.is_local, 0, step.depends)
        state.concerned |= either(step.is_local, bit(source) | bit(foe_of(state, source)), 0)
    state.ghosts = state.fading if step.verb >= Verb.DEALS else 0
    found = candidates(state, setup, step, side, source)
    state.ghosts = 0
    return passing(state, setup, step, side, source, found)
