"""Putting one continuous effect in force: on values, as a rule, or as an ability on offer."""

from simulator.engine.language.kernels import (
    bits,
    clear_where,
    copy_into,
    either,
    inline,
    kernel,
    raise_where,
    union_where,
)
from simulator.games.chaotic.rules.effects.selection import within_earshot
from simulator.games.chaotic.rules.effects.support import floor_of
from simulator.games.chaotic.state.enums import Kind, Manner, Span, Stage, Timing, Value
from simulator.games.chaotic.state.game import (
    MAX_LASTING,
    MAX_OFFERS,
    MAX_RULES,
    Effect,
    State,
    cut_off,
    file_offer,
    first_offer,
    rules_with,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    EVERYONE,
    KEYWORD_VALUES,
    MAX_VALUE,
    NONE,
    NOTABLE_VALUES,
    STAT_VALUES,
    Setup,
    Step,
)
from simulator.games.chaotic.state.verbs import Verb

# The rules whose order does not matter, and that nothing else is worked out from.
_LONE_RULES = sum(
    1 << verb
    for verb in (
        *range(Verb.DEALS, Verb.PAYS),
        Verb.FORBID,
        Verb.WARD,
        Verb.TINT,
        Verb.BAR,
        Verb.ONCE,
    )
)
_ONE_ATTACK = 1 << Span.THIS_ATTACK | 1 << Span.NEXT_ATTACK


@kernel
def add_lasting(state: State, step: int, amount: int, cards: int, values: int) -> None:
    if state.lasting_count == MAX_LASTING:
        cut_off(state)
        return
    effect = state.lasting[state.lasting_count]
    effect.step, effect.amount, effect.cards, effect.values = step, amount, cards, values
    effect.verb, effect.dormant = Verb.NOTHING, False
    state.lasting_count += 1
    state.stale = True


@kernel
def make_last(state: State, setup: Setup, side: int, amount: int, cards: int, values: int) -> None:
    """Put the step in hand in force. An effect that no other could notice needs no refresh."""
    step, was_stale = setup.steps[state.run.step], state.stale
    add_lasting(state, state.run.step, amount, cards, values)
    effect = state.lasting[state.lasting_count - 1]
    effect.verb, effect.side, effect.source = step.verb, side, state.run.entry.source
    effect.dormant = step.span == Span.NEXT_ATTACK
    state.fleeting |= _ONE_ATTACK >> step.span & 1 != 0
    state.enduring |= step.span == Span.FACE_UP
    state.retyping |= step.stage == Stage.EARLY
    is_fresh = not (was_stale | state.is_cut_off | effect.dormant | (step.stage == Stage.BAR))
    if is_fresh and _stands_alone(state, effect):
        apply_effect(state, setup, effect, state.lasting_count - 1)
        state.stale = False


@inline
def _stands_alone(state: State, effect: Effect) -> bool:
    verb, cards = effect.verb, effect.cards
    if verb == Verb.WATCH:  # An ability that a waiting step gives would have to come after it.
        return not state.verbs >> Verb.GRANT & 1
    if Verb.LOSE < verb < Verb.GATE:
        return _LONE_RULES >> verb & 1 != 0
    noticed = either(cards & state.concerned, state.entangled, state.entangled_widely)
    noticed |= NOTABLE_VALUES | either(cards & state.supporters, STAT_VALUES, 0)
    if effect.amount < 0 or cards & state.hurt:  # Entangled energy has no floor until the end.
        noticed |= state.entangled & 1 << Value.ENERGY
    return effect.values & noticed == 0


@kernel
def wake_effects(state: State, setup: Setup, striker: int, victim: int) -> None:
    """An attack is about to be played."""
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        is_taken = effect.verb == Verb.TAKES or effect.verb == Verb.TAKES_EXACTLY
        if effect.dormant and effect.cards >> (victim if is_taken else striker) & 1:
            effect.dormant, state.stale = False, True


@kernel
def end_fleeting(state: State, setup: Setup) -> None:
    """An attack has resolved."""
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        is_awake = effect.step >= 0 and effect.cards and not effect.dormant
        if is_awake and _ONE_ATTACK >> setup.steps[effect.step].span & 1:
            effect.cards, state.stale = 0, True


@inline
def end_lasting(state: State, setup: Setup) -> None:
    """The turn is over."""
    count = 0
    for index in range(state.lasting_count if state.enduring else 0):
        effect = state.lasting[index]
        if effect.step >= 0 and effect.cards and setup.steps[effect.step].span == Span.FACE_UP:
            copy_into(state.lasting[count], effect)
            count += 1
    state.lasting_count, state.enduring, state.fleeting = count, count > 0, False
    state.retyping = state.enduring


@inline
def reach_of(step: Step, cards: int) -> int:
    """A rule for all creatures also covers one that has just fallen, or that arrives later."""
    return EVERYONE if step.universal else cards


@inline
def values_of(state: State, setup: Setup, step: Step) -> int:
    """A step's mask, with what was picked."""
    if step.picks_from == NONE:
        return step.mask
    if step.verb == Verb.RETYPE:
        return union_where(setup.tribe_traits, state.scene.picked)
    return (state.scene.picked & 0xF) << step.picks_from


@inline
def apply_effect(state: State, setup: Setup, effect: Effect, number: int) -> None:
    """`number` is its place among the lasting effects, or NONE."""
    verb = effect.verb
    if verb == Verb.GET or verb > Verb.GATE:
        _change_values(state, setup, effect.cards & state.alive, effect.values, effect.amount)
    elif verb <= Verb.LOSE_ABILITIES:
        _take_away(state, setup, setup.steps[effect.step], effect.cards, effect.values)
    elif effect.cards:
        _apply_rule(state, setup, effect, number)


@kernel
def _apply_rule(state: State, setup: Setup, effect: Effect, number: int) -> None:
    verb, ability = effect.verb, setup.steps[effect.step].other
    state.verbs |= 1 << verb
    if verb == Verb.GRANT:
        for creature in bits(effect.cards & state.alive):
            if not _can_activate(state, ability, creature):  # Twice is no different from once.
                add_offer(state, setup, ability, side_of(creature), creature, True, number)
    elif verb == Verb.WATCH:
        add_offer(state, setup, ability, effect.side, effect.source, False, number)
    elif verb == Verb.FLAG:
        state.flags[effect.amount] |= effect.cards
    elif verb == Verb.BAR:
        state.barred[effect.amount] |= effect.cards
        state.hindered |= 1 << effect.amount
    elif state.rule_count == MAX_RULES:
        cut_off(state)
    else:
        # Field by field: reading a whole record is slow just after its fields were set.
        rule = state.rules[state.rule_count]
        rule.step, rule.amount, rule.verb = effect.step, effect.amount, verb
        rule.side, rule.source = effect.side, effect.source
        rule.cards, rule.values = effect.cards, effect.values
        state.rule_count += 1
        if verb == Verb.DEFEND:
            _change_values(state, setup, effect.cards & state.alive, 1 << Value.DEFENDER, 1)


@inline
def _can_activate(state: State, ability: int, creature: int) -> bool:
    index = first_offer(state, Timing.ACTIVATED, side_of(creature))
    while index != NONE:
        offer = state.offers[index]
        if (offer.ability == ability) & (offer.source == creature):
            return True
        index = offer.following
    return False


@inline
def _mark_altered(state: State, creatures: int, values: int) -> None:
    state.altered |= creatures
    state.idle = either(values & state.awaited_values, 0, state.idle)
    state.hurt |= either(values >> Value.ENERGY & 1, creatures, 0)


@inline
def _change_values(state: State, setup: Setup, creatures: int, values: int, amount: int) -> None:
    _mark_altered(state, creatures, values)
    state.notable |= either(values & NOTABLE_VALUES, creatures, 0)
    for value in bits(values):
        for creature in bits(creatures):
            own = state.values[creature]
            total = own[value] + amount
            if total < 0:
                total = max(total, floor_of(state, setup, creature, value))
            own[value] = min(total, MAX_VALUE)


@kernel
def _take_away(state: State, setup: Setup, step: Step, creatures: int, values: int) -> None:
    if step.verb == Verb.LOSE_ABILITIES:
        if setup.selectors[step.selector].kind != Kind.CREATURE:
            return
        values = KEYWORD_VALUES
        _withdraw(state, creatures)
    creatures &= state.alive
    _mark_altered(state, creatures, values)
    for creature in bits(creatures):
        clear_where(state.values[creature], values)
        if step.verb == Verb.LOSE_ABILITIES:  # Support no longer makes up for anything.
            raise_where(state.values[creature], STAT_VALUES, 0)


@inline
def add_offer(
    state: State, setup: Setup, number: int, side: int, source: int, own: bool, given_by: int
) -> None:
    ability = setup.abilities[number]
    if ability.timing == Timing.ACTIVATED:
        if not setup.options.activated:
            return
        state.may_activate |= (state.creatures[source].counters >= ability.counters) << side
    if state.offer_count == MAX_OFFERS:
        cut_off(state)
        return
    offer = state.offers[state.offer_count]
    offer.ability, offer.side, offer.source = number, side, source
    offer.timing, offer.own, offer.given_by = ability.timing, own, given_by
    file_offer(state, state.offer_count)
    state.offer_count += 1
    if ability.manner == Manner.INSTEAD:
        state.hindered |= 1 << ability.timing
    else:
        state.timings |= 1 << ability.timing
        if Timing.DEALS_DAMAGE <= ability.timing <= Timing.TAKES_DAMAGE:
            heeded = within_earshot(setup, ability, side, source)
            state.heeded[ability.timing - Timing.DEALS_DAMAGE] |= heeded


@kernel
def _withdraw(state: State, creatures: int) -> None:
    """Take away the abilities that creatures have been given so far."""
    count = state.offered[0] = state.offered[1] = 0
    for index in range(state.offer_count):
        offer = state.offers[index]
        if not (offer.own and creatures >> offer.source & 1):
            copy_into(state.offers[count], offer)
            file_offer(state, count)
            count += 1
    state.offer_count = count
    for index in range(rules_with(state, Verb.DEFEND)):
        if state.rules[index].verb == Verb.DEFEND:
            state.rules[index].cards &= ~creatures
