"""Continuous effects: from the texts in play and the lasting effects, each creature's values, the
rules in force and the abilities on offer.

Effects apply in the order in which they came into force. Those that read values wait for the rest,
and "cannot have" overrules everything.

A refresh starts from what is printed plus the plain parts of the texts in play. Few creatures ever
differ from that, so it sets back only those.
"""

from simulator.engine.language.kernels import add_into, bits, copy_into, inline, kernel
from simulator.games.chaotic.rules.effects.continuous import (
    add_offer,
    apply_step,
    cut_off,
    reach_of,
)
from simulator.games.chaotic.rules.effects.readiness import review_casters
from simulator.games.chaotic.rules.effects.selection import amount_of, subjects
from simulator.games.chaotic.rules.effects.support import add_support
from simulator.games.chaotic.state.enums import Arrival, Kind, Scans, Stage, Value, Verb
from simulator.games.chaotic.state.game import (
    MAX_WAITING,
    Looks,
    State,
    active_location,
    army_of,
    side_of,
)
from simulator.games.chaotic.state.setup import KEYWORD_VALUES, NONE, STATS, Setup, Step, Text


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
        elif effect.step == Arrival.CREATURE:
            _apply_texts(state, setup, texts & effect.cards, 0)
        elif effect.step == Arrival.GEAR:
            _apply_texts(state, setup, 0, gear & effect.cards)
        elif setup.steps[effect.step].stage == Stage.BAR:
            if effect.cards:
                _wait(state, setup, effect.step, 0, NONE, effect.cards)
        else:
            apply_step(state, setup, effect.step, effect.amount, effect.cards, effect.values)

    if state.waiting_count:
        _apply_stage(state, setup, Stage.BAR)
    if state.notable & state.alive | state.supporters:
        add_support(state, setup)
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
    """Set values back to what is printed and summed."""
    for creature in bits(creatures & state.alive):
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
    for bearer in bits(state.equipped & gear.muting & ~gear.mute):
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
    for bearer in bits(bearers & (gear.wordy[state.hive] | ~gear.summed)):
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
        add_offer(state, setup, ability, side, source, own)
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
    state.entangled |= later.reads | later.mask
    if later.verb == Verb.LOSE_ABILITIES:
        state.entangled |= KEYWORD_VALUES


@kernel
def _apply_stage(state: State, setup: Setup, stage: int) -> None:
    for index in range(state.waiting_count):
        waiting = state.waiting[index]
        step = setup.steps[waiting.step]
        if step.stage == stage and waiting.cards:
            apply_step(state, setup, waiting.step, 0, waiting.cards, step.mask)
        elif step.stage == stage:
            _apply_innate(state, setup, waiting.step, waiting.side, waiting.source)


@kernel
def _apply_innate(state: State, setup: Setup, index: int, side: int, source: int) -> None:
    step = setup.steps[index]
    cards = _innate_subjects(state, setup, step, side, source)
    if cards:
        amount = amount_of(state, setup, step, side, source)
        apply_step(state, setup, index, amount, reach_of(step, cards), step.mask)


@inline
def _note_values(state: State, setup: Setup) -> None:
    untargetable = fluid = universal = 0
    for creature in bits(state.alive & state.notable):
        values = state.values[creature]
        untargetable |= (values[Value.UNTARGETABLE] > 0) << creature
        fluid |= (values[Value.FLUIDMORPH] > 0) << creature
        universal |= (values[Value.ANY_TRIBE] > 0) << creature
    state.untargetable, state.fluid = untargetable, fluid
    review_casters(state, setup, universal)


@inline
def _innate_subjects(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """Notes what else would change them."""
    state.positional |= step.positional
    state.martial |= step.martial
    return subjects(state, setup, step, side, source)
