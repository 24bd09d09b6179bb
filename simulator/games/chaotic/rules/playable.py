"""What a player with priority can play: costs, bans and targets."""

from simulator.engine.language.kernels import bits, copy_into, count_bits, either, inline, kernel
from simulator.games.chaotic.rules.effects.events import is_used_up
from simulator.games.chaotic.rules.effects.measures import subjects, tests_hold, times_applied
from simulator.games.chaotic.rules.effects.selection import (
    ON_THE_BURST,
    has_traits,
    kind_of,
    select,
)
from simulator.games.chaotic.rules.piles import pick_copy
from simulator.games.chaotic.state.enums import Flag, Kind, Relation, Timing
from simulator.games.chaotic.state.game import (
    Effect,
    Offer,
    State,
    army_of,
    elements_of,
    entry_at,
    flagged,
    rules_with,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    EVERYONE,
    GENERIC,
    NONE,
    Ability,
    Entry,
    Scene,
    Setup,
    Step,
)
from simulator.games.chaotic.state.verbs import Verb


@kernel
def targets_for(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """The legal targets of a step. Only a condition on the target itself limits them."""
    if step.by_card:
        things = subjects(state, setup, step, side, source)
    else:
        things = select(state, setup, step.selector, side, source)
    kind = setup.selectors[step.selector].kind
    if kind == Kind.CREATURE:
        things &= ~state.untargetable
        if state.verbs >> Verb.WARD & 1:
            things &= ~_warded(state, setup, step, side, source, things)
    elif kind == Kind.GEAR:
        things &= ~state.flags[Flag.GEAR_UNTARGETABLE]
    elif kind & ON_THE_BURST:
        for thing in bits(things):
            things ^= _is_shrouded(state, setup, entry_at(state, thing)) << thing
    return things


@kernel
def _warded(state: State, setup: Setup, step: Step, side: int, source: int, things: int) -> int:
    found, scene = 0, Scene()
    copy_into(scene, setup.blank.scene)
    for index in range(state.rule_count):
        rule = state.rules[index]
        ward = setup.steps[rule.step]
        if rule.verb == Verb.WARD and setup.selectors[ward.other].kind & step.via:
            for creature in bits(rule.cards & things):
                scene.dealer, scene.victim, scene.subject = source, creature, creature
                is_meant = setup.selectors[ward.other].sides[side_of(creature)] & army_of(side)
                if is_meant and times_applied(state, setup, rule, scene):
                    found |= 1 << creature
    return found


@kernel
def _is_shrouded(state: State, setup: Setup, entry: Entry) -> bool:
    if kind_of(setup, entry) == Kind.MUGIC:
        traits = setup.cards[setup.abilities[entry.ability].card].traits
        for index in range(rules_with(state, Verb.SHROUD)):
            step = setup.steps[state.rules[index].step]
            if step.verb == Verb.SHROUD and has_traits(setup.selectors[step.other], traits):
                return True
    is_sure = entry.is_first and flagged(state, Flag.SURE_OPENING, entry.source)
    return is_sure or setup.abilities[entry.ability].untargetable


@kernel
def next_targets(
    state: State, setup: Setup, ability: Ability, side: int, source: int, aimed: int, earlier: int
) -> int:
    """The choices for an ability's next target that leave one for the target after it."""
    step = setup.steps[ability.targets[aimed]]
    things = targets_for(state, setup, step, side, source) & ~(earlier if step.another else 0)
    if aimed + 1 == ability.target_count:
        return things
    following, targeted = setup.steps[ability.targets[aimed + 1]], state.scene.targeted
    is_fixed, later = setup.selectors[following.selector].is_simple and not following.by_card, NONE
    for thing in bits(0 if following.may_miss else things):
        if later == NONE or not is_fixed:
            state.scene.targeted = (targeted if aimed else 0) | 1 << thing & EVERYONE
            later = targets_for(state, setup, following, side, source)
        if not later & ~(earlier | 1 << thing if following.another else 0):
            things ^= 1 << thing
    state.scene.targeted = targeted
    return things


@inline
def has_targets(state: State, setup: Setup, ability: Ability, side: int, source: int) -> bool:
    if ability.target_count == 0 or setup.steps[ability.targets[0]].may_miss:
        return True
    return next_targets(state, setup, ability, side, source, 0, 0) != 0


@inline
def _covers(setup: Setup, rule: Effect, ability: Ability) -> bool:
    """Whether a rule on playing is about a mugic's spell, or an activated ability."""
    what, printed = setup.selectors[setup.steps[rule.step].other], setup.cards[ability.card]
    kind = Kind.MUGIC if ability.timing == Timing.MUGIC else Kind.ABILITY
    is_meant = not what.relations & Relation.ALIKE or rule.values == printed.family + 1
    is_meant &= not what.relations & Relation.NATURAL or ability.natural
    return what.kind & kind != 0 and is_meant and has_traits(what, printed.traits)


@inline
def forbidden(state: State, setup: Setup, ability: Ability) -> int:
    """The creatures that may not play it."""
    creatures = 0
    for index in range(rules_with(state, Verb.FORBID)):
        rule = state.rules[index]
        if rule.verb == Verb.FORBID and _covers(setup, rule, ability):
            creatures |= rule.cards
    return creatures


@inline
def purse_of(state: State, creature: int) -> int:
    return 0 if flagged(state, Flag.CANNOT_SPEND, creature) else state.creatures[creature].counters


@kernel
def cost_of(state: State, setup: Setup, ability: Ability, cost: int, payer: int) -> int:
    """What rules make of a cost in counters."""
    scene = Scene()
    for index in range(rules_with(state, Verb.PAYS)):
        rule = state.rules[index]
        step = setup.steps[rule.step]
        if rule.verb == Verb.PAYS and rule.cards >> payer & 1 and _covers(setup, rule, ability):
            if (
                setup.selectors[step.other].relations & Relation.FIRST
                and state.has_cast >> payer & 1
            ):
                continue
            copy_into(scene, setup.blank.scene)
            scene.subject, scene.dealer, scene.card, scene.amount = payer, payer, ability.card, cost
            cost += rule.amount * (times_applied(state, setup, rule, scene) if step.late else 1)
    return max(cost, 0)


@kernel
def mugic_cost(state: State, setup: Setup, card: int, caster: int) -> int:
    printed = setup.cards[card]
    cost, spell = printed.counters, setup.abilities[printed.spell]
    for index in range(spell.effects, spell.stop if printed.discount else 0):
        step = setup.steps[index]
        if step.verb == Verb.DISCOUNT and subjects(state, setup, step, side_of(caster), caster):
            cost -= step.amount
    return cost_of(state, setup, spell, cost, caster)


@kernel
def can_pay(state: State, setup: Setup, ability: Ability, side: int, source: int) -> bool:
    cost = ability.counters
    if state.verbs >> Verb.PAYS & 1:
        cost = cost_of(state, setup, ability, cost, source)
    if cost > purse_of(state, source) or (
        ability.once != NONE and is_used_up(state, ability, source)
    ):
        return False
    for index in range(ability.first, ability.effects):
        step = setup.steps[index]
        if step.needed:
            things = subjects(state, setup, step, side, source) & ~state.barred[step.event]
            if count_bits(things) < step.needed:
                return False
    first, stop = ability.first_test, ability.stop_test
    return first == stop or tests_hold(state, setup, first, stop, False, side, source, source)


@inline
def lacks_element(state: State, ability: Ability, source: int) -> bool:
    return ability.expends != 0 and ability.expends & ~elements_of(state.values[source]) != 0


@kernel
def can_activate(state: State, setup: Setup, ability: Ability, offer: Offer) -> bool:
    return (
        not ability.needs_burst & (state.depth == 0)
        and not forbidden(state, setup, ability) >> offer.source & 1
        and can_pay(state, setup, ability, offer.side, offer.source)
        and has_targets(state, setup, ability, offer.side, offer.source)
    )


@inline
def casters_of(state: State, setup: Setup, piece: int, side: int) -> int:
    """Those who can cast a mugic that is `state.castable`."""
    card = state.mugic_cards[piece]
    spell = setup.abilities[setup.cards[card].spell]
    if spell.needs_burst and state.depth == 0:
        return 0
    found = state.casters[piece] & state.alive & ~forbidden(state, setup, spell)
    found &= ~either(setup.cards[card].tribe == GENERIC, 0, state.brainwashed)
    return _able_to_cast(state, setup, card, side, found) if found else 0


@kernel
def _able_to_cast(state: State, setup: Setup, card: int, side: int, found: int) -> int:
    """Those of some creatures who can pay for a mugic and aim it."""
    spell = setup.abilities[setup.cards[card].spell]
    if state.verbs & (1 << Verb.PAYS | 1 << Verb.FLAG) or setup.cards[card].discount:
        for caster in bits(found):
            if mugic_cost(state, setup, card, caster) > purse_of(state, caster):
                found ^= 1 << caster
    for caster in bits(found):
        can_aim = has_targets(state, setup, spell, side, caster)
        if spell.aims_alike and not state.verbs >> Verb.WARD & 1:
            return found if can_aim else 0
        if not can_aim:
            found ^= 1 << caster
    return found


@inline
def pick_mugic(state: State, pieces: int, card: int) -> int:
    return pick_copy(state.mugic_cards, pieces, card, state.shown_mugic)
