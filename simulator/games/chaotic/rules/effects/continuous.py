"""Putting one continuous effect in force: on values, as a rule, or as an ability on offer."""

from simulator.engine.language.kernels import bits, clear_where, copy_into, either, inline, kernel
from simulator.games.chaotic.rules.effects.readiness import can_afford
from simulator.games.chaotic.state.enums import Kind, Stage, Timing, Value, Verb
from simulator.games.chaotic.state.game import (
    MAX_LASTING,
    MAX_OFFERS,
    MAX_RULES,
    State,
    rules_with,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    EVERYONE,
    KEYWORD_VALUES,
    MAX_VALUE,
    NOTABLE_VALUES,
    STAT_VALUES,
    Setup,
    Step,
)

# The rules whose order does not matter, and that nothing else is worked out from.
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
    noticed = state.entangled | NOTABLE_VALUES | (STAT_VALUES if cards & state.supporters else 0)
    is_unnoticed = step.verb <= Verb.LOSE and values & noticed == 0
    is_alone = is_unnoticed or _LONE_RULES >> step.verb & 1 != 0
    if is_alone and not (was_stale | state.is_cut_off | (step.stage == Stage.BAR)):
        apply_step(state, setup, index, amount, cards, values)
        state.stale = False


@inline
def reach_of(step: Step, cards: int) -> int:
    """A rule for all creatures also covers one that has just fallen, or that arrives later."""
    return EVERYONE if step.universal else cards


@inline
def apply_step(
    state: State, setup: Setup, index: int, amount: int, cards: int, values: int
) -> None:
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
    for value in bits(values):
        for creature in bits(creatures):
            own = state.values[creature]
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
    for creature in bits(creatures):
        clear_where(state.values[creature], values)


@kernel
def _grant(state: State, setup: Setup, ability: int, creatures: int) -> None:
    for creature in bits(creatures):
        add_offer(state, setup, ability, side_of(creature), creature, True)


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
def add_offer(state: State, setup: Setup, ability: int, side: int, source: int, own: bool) -> None:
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
