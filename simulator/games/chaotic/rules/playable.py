"""What a player with priority can play: costs, bans and targets."""

from simulator.engine.language.kernels import bits, count_bits, either, inline, kernel
from simulator.games.chaotic.rules.effects.readiness import GENERIC, can_afford
from simulator.games.chaotic.rules.effects.selection import has_traits, kind_of, select, subjects
from simulator.games.chaotic.rules.piles import pick_copy
from simulator.games.chaotic.state.enums import Kind, Relation, Timing, Verb
from simulator.games.chaotic.state.game import (
    MAX_RESPONSES,
    Entry,
    Offer,
    State,
    army_of,
    bit,
    rules_with,
)
from simulator.games.chaotic.state.setup import NONE, Ability, Setup, Step


@kernel
def targets_for(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """The legal targets of a step. Only a condition on the target itself limits them."""
    if step.by_card:
        things = subjects(state, setup, step, side, source)
    else:
        things = select(state, setup, step.selector, side, source)
    kind = setup.selectors[step.selector].kind
    if kind == Kind.CREATURE:
        return things & ~state.untargetable
    if kind & Kind.MUGIC:
        for thing in bits(things):
            things ^= _is_shrouded(state, setup, state.burst[thing]) << thing
    return things


@kernel
def _is_shrouded(state: State, setup: Setup, entry: Entry) -> bool:
    if kind_of(setup, entry) == Kind.MUGIC:
        traits = setup.cards[setup.abilities[entry.ability].card].traits
        for index in range(rules_with(state, Verb.SHROUD)):
            step = setup.steps[state.rules[index].step]
            if step.verb == Verb.SHROUD and has_traits(setup.selectors[step.other], traits):
                return True
    return False


@kernel
def next_targets(
    state: State, setup: Setup, ability: Ability, side: int, source: int, aimed: int, earlier: int
) -> int:
    """The choices for an ability's next target that leave one for the target after it."""
    step = setup.steps[ability.targets[aimed]]
    things = targets_for(state, setup, step, side, source)
    if aimed > 0:
        return things & ~bit(earlier) if step.another else things
    if ability.target_count > 1:
        following = setup.steps[ability.targets[1]]
        later = targets_for(state, setup, following, side, source)
        if not later:
            return 0
        if following.another and count_bits(later) == 1:
            return things & ~later
    return things


@inline
def _has_targets(state: State, setup: Setup, ability: Ability, side: int, source: int) -> bool:
    return (
        ability.target_count == 0 or next_targets(state, setup, ability, side, source, 0, NONE) != 0
    )


@inline
def _forbidden(state: State, setup: Setup, kind: int, card: int) -> int:
    """The creatures that may not play a mugic, or an ability on a card."""
    creatures = 0
    for index in range(rules_with(state, Verb.FORBID)):
        rule = state.rules[index]
        step = setup.steps[rule.step]
        if step.verb == Verb.FORBID:
            what = setup.selectors[step.other]
            if what.kind & kind and has_traits(what, setup.cards[card].traits):
                creatures |= rule.cards
    return creatures


@kernel
def mugic_cost(state: State, setup: Setup, card: int, caster: int) -> int:
    cost = setup.cards[card].counters
    for index in range(rules_with(state, Verb.PAYS)):
        rule = state.rules[index]
        step = setup.steps[rule.step]
        if step.verb == Verb.PAYS and rule.cards >> caster & 1:
            what = setup.selectors[step.other]
            too_late = what.relations & Relation.FIRST and state.has_cast >> caster & 1
            if not too_late and has_traits(what, setup.cards[card].traits):
                cost += rule.amount
    return max(cost, 0)


@kernel
def _can_pay(state: State, setup: Setup, ability: Ability, side: int, source: int) -> bool:
    discards = 0
    for index in range(ability.first, ability.effects):
        step = setup.steps[index]
        discards += step.verb == Verb.DISCARD
        needed = discards if step.verb == Verb.DISCARD else 1
        if count_bits(subjects(state, setup, step, side, source)) < needed:
            return False
        if step.verb == Verb.ONCE:
            for rule in range(state.rule_count):
                if state.rules[rule].step == index and state.rules[rule].cards >> source & 1:
                    return False
    return True


@inline
def can_activate(state: State, setup: Setup, offer: Offer, side: int) -> bool:
    ability = setup.abilities[offer.ability]
    is_own = (ability.timing == Timing.ACTIVATED) & (offer.side == side)
    if not is_own & can_afford(state, setup, offer.ability, max(offer.source, 0)):
        return False
    return _is_allowed(state, setup, ability, side, offer.source)


@kernel
def _is_allowed(state: State, setup: Setup, ability: Ability, side: int, source: int) -> bool:
    return (
        not _forbidden(state, setup, Kind.ABILITY, ability.card) >> source & 1
        and _can_pay(state, setup, ability, side, source)
        and _has_targets(state, setup, ability, side, source)
    )


@inline
def casters_of(state: State, setup: Setup, piece: int, side: int) -> int:
    """Those who can cast a mugic that is `state.castable`."""
    card = state.mugic_cards[piece]
    spell = setup.abilities[setup.cards[card].spell]
    if spell.needs_burst and state.depth == 0:
        return 0
    found = state.casters[piece] & state.alive & ~_forbidden(state, setup, Kind.MUGIC, card)
    found &= ~either(setup.cards[card].tribe == GENERIC, 0, state.brainwashed)
    return _able_to_cast(state, setup, card, side, found) if found else 0


@kernel
def _able_to_cast(state: State, setup: Setup, card: int, side: int, found: int) -> int:
    """Those of some creatures who can pay for a mugic and aim it."""
    spell = setup.abilities[setup.cards[card].spell]
    if state.verbs >> Verb.PAYS & 1:
        for caster in bits(found):
            if mugic_cost(state, setup, card, caster) > state.creatures[caster].counters:
                found ^= 1 << caster
    for caster in bits(found):
        can_aim = _has_targets(state, setup, spell, side, caster)
        if spell.aims_alike:
            return found if can_aim else 0
        if not can_aim:
            found ^= 1 << caster
    return found


@kernel
def has_play(state: State, setup: Setup, side: int) -> bool:
    if state.depth >= MAX_RESPONSES:
        return False
    if state.may_activate >> side & 1:
        for index in range(state.offer_count):
            if can_activate(state, setup, state.offers[index], side):
                return True
    for piece in bits(state.castable & army_of(side)):
        if casters_of(state, setup, piece, side):
            return True
    return False


@inline
def pick_mugic(state: State, pieces: int, card: int) -> int:
    return pick_copy(state.mugic_cards, pieces, card, state.shown_mugic)
