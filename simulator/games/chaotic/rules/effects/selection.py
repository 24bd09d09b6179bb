"""What a step selects, and whether its conditions hold.

Both are reckoned for a `side` and a `source`: the creature with the text, the gear's bearer, the
caster or the striker. A location has no source.
"""

from simulator.effects.comparisons import holds
from simulator.engine.language.kernels import bits, count_bits, either, inline, kernel, union_where
from simulator.games.chaotic.rules.board import adjacent_to, standing_on
from simulator.games.chaotic.state.enums import Gauge, Kind, Relation, Timing, Whose
from simulator.games.chaotic.state.game import Entry, State, bit, energy_left, foe_of
from simulator.games.chaotic.state.setup import (
    MAX_CLAUSES,
    NONE,
    VALUES,
    Bond,
    Reading,
    Selector,
    Setup,
    Step,
    Test,
)

ON_THE_BURST = Kind.MUGIC | Kind.ABILITY | Kind.ATTACK
PLACES = Relation.ADJACENT | Relation.ON_OWN_SIDE
DECKS = Kind.ATTACK_DECK | Kind.LOCATION_DECK
MUGIC_CARDS = Kind.HELD_MUGIC | Kind.SPENT_MUGIC

_COMMON_GAUGES = 1 << Gauge.CONSTANT | 1 << Gauge.VALUE


@inline
def has_traits(selector: Selector, traits: int) -> bool:
    passed = traits & selector.none_of == 0
    for clause in range(MAX_CLAUSES):
        passed &= traits & selector.any_of[clause] != 0
    return passed


@inline
def _with_any_value(state: State, setup: Setup, kind: int, creatures: int, wanted: int) -> int:
    """A fallen creature has what is printed."""
    found = 0
    for value in bits(wanted):
        for creature in bits(creatures):
            if kind == Kind.FALLEN:
                printed = setup.cards[state.creatures[creature].card].printed
                found |= (printed[value] > 0) << creature
            else:
                found |= (state.values[creature][value] > 0) << creature
    return found


@inline
def kept(bond: Bond, related: int) -> int:
    return related ^ bond.flip | bond.waive


@inline
def select(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    selector = setup.selectors[number]
    related = (
        selector.sides[side]
        & kept(selector.itself, bit(source))
        & kept(selector.foe, bit(foe_of(state, source)) & state.engaged)
        & kept(selector.engaged, state.engaged)
        & kept(selector.infected, state.infected)
        & kept(selector.it, state.run.it)
    )
    if selector.is_simple:
        traits = state.having[selector.trait] & ~state.having[selector.barred]
        return related & either(selector.kind == Kind.GEAR, state.equipped, state.alive) & traits
    return _select(state, setup, selector, side, source, related)


@inline
def _placed(selector: Selector, relation: int, related: int) -> int:
    return related if selector.relations & relation else ~related


@kernel
def _select(
    state: State, setup: Setup, selector: Selector, side: int, source: int, found: int
) -> int:
    kind = selector.kind
    if kind & ON_THE_BURST:
        return _on_the_burst(state, setup, selector, side, source)
    if kind & (DECKS | Kind.LOCATION):
        return _decks(selector, side) if kind & DECKS else state.location != NONE
    if kind & MUGIC_CARDS:
        return _mugic_cards(state, setup, selector, found)
    if kind == Kind.FALLEN:
        found &= state.army & ~state.alive
    else:
        found &= state.equipped if kind == Kind.GEAR else state.alive
    if (selector.relations | selector.unrelated) & Relation.ADJACENT:
        found &= _placed(selector, Relation.ADJACENT, adjacent_to(state, setup, source))
    if (selector.relations | selector.unrelated) & Relation.ON_OWN_SIDE:
        found &= _placed(selector, Relation.ON_OWN_SIDE, standing_on(state, setup.halves[side]))
    found &= ~union_where(state.having, selector.none_of)
    for clause in range(selector.trait_clauses):
        found &= union_where(state.having, selector.any_of[clause])
    for clause in range(selector.value_clauses):
        found = _with_any_value(state, setup, kind, found, selector.having[clause])
    return found & ~_with_any_value(state, setup, kind, found, selector.lacking)


@inline
def _mugic_cards(state: State, setup: Setup, selector: Selector, found: int) -> int:
    found &= state.held_mugic if selector.kind == Kind.HELD_MUGIC else state.spent_mugic
    if selector.filtered:
        for piece in bits(found):
            if not has_traits(selector, setup.cards[state.mugic_cards[piece]].traits):
                found ^= 1 << piece
    return found


@inline
def _decks(selector: Selector, side: int) -> int:
    own = selector.kind // Kind.ATTACK_DECK
    allied, enemy = own << (2 * side), own << (2 - 2 * side)
    if selector.relations & Relation.ALLIED:
        return allied
    return enemy if selector.relations & Relation.ENEMY else allied | enemy


@inline
def kind_of(setup: Setup, entry: Entry) -> int:
    timing = setup.abilities[entry.ability].timing
    if timing == Timing.MUGIC:
        return Kind.MUGIC
    return Kind.ATTACK if timing == Timing.ATTACK else Kind.ABILITY


@kernel
def _on_the_burst(state: State, setup: Setup, selector: Selector, side: int, source: int) -> int:
    """An ability has the tribe of the card that it is on."""
    found = 0
    for place in range(state.announced):
        entry = state.burst[place]
        ability, kind = setup.abilities[entry.ability], kind_of(setup, entry)
        if entry.negated or not kind & selector.kind:
            continue
        relations = Relation.IT if state.run.it >> place & 1 else 0
        relations |= Relation.ALLIED if entry.side == side else Relation.ENEMY
        for target in range(ability.target_count):
            step = setup.steps[ability.targets[target]]
            is_creature = setup.selectors[step.selector].kind == Kind.CREATURE
            if is_creature and entry.targets[target] == source:
                relations |= Relation.AIMED_AT_SELF
        relations |= Relation.ONE_TARGET if ability.target_count == 1 else 0
        card = state.creatures[entry.source].card if ability.card == NONE else ability.card
        if selector.relations & ~relations == 0 and selector.unrelated & relations == 0:
            found |= has_traits(selector, setup.cards[card].traits) << place
    return found


@kernel
def _count(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    return count_bits(select(state, setup, number, side, source))


@inline
def _creature_meant(state: State, reading: Reading, source: int, it: int) -> int:
    creature = either(reading.whose >= Whose.ITS, it, source)
    return either(reading.whose & Whose.FOE, foe_of(state, creature), creature)


@inline
def _read(state: State, setup: Setup, reading: Reading, side: int, source: int, it: int) -> int:
    """NONE where the creature meant does not exist. The two common gauges share one path."""
    gauge, creature = reading.gauge, _creature_meant(state, reading, source, it)
    if not _COMMON_GAUGES >> gauge & 1:
        return _read_rare(state, setup, reading, side, source, creature)
    value = state.values[max(creature, 0)][reading.number & (VALUES - 1)]
    return either(gauge == Gauge.CONSTANT, reading.number, either(creature == NONE, NONE, value))


@kernel
def _read_rare(
    state: State, setup: Setup, reading: Reading, side: int, source: int, creature: int
) -> int:
    gauge = reading.gauge
    if gauge == Gauge.COUNT:
        return _count(state, setup, reading.number, side, source)
    if gauge < Gauge.COUNTERS:
        return state.hive if gauge == Gauge.HIVE else state.run.it != 0
    if creature == NONE:
        return NONE
    if gauge == Gauge.COUNTERS:
        return state.creatures[creature].counters
    return max(0, energy_left(state, creature))


@inline
def passes(state: State, setup: Setup, test: Test, side: int, source: int, it: int) -> bool:
    left = _read(state, setup, test.left, side, source, it)
    right = _read(state, setup, test.right, side, source, it)
    return (left != NONE) & (right != NONE) & holds(left, test.signs, right + test.margin)


@kernel
def tests_hold(state: State, setup: Setup, step: Step, side: int, source: int, it: int) -> bool:
    for test in range(step.first_test, step.stop_test):
        if not passes(state, setup, setup.tests[test], side, source, it):
            return False
    return True


@inline
def subjects(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """All that a step could act on now. For a step that acts on nothing, 1 says that it happens."""
    found = 1 if step.selector == NONE else select(state, setup, step.selector, side, source)
    if step.first_test == step.stop_test or not found:
        return found
    return _passing(state, setup, step, side, source, found)


@kernel
def _passing(state: State, setup: Setup, step: Step, side: int, source: int, found: int) -> int:
    if not step.by_card:
        return found if tests_hold(state, setup, step, side, source, NONE) else 0
    for thing in bits(found):
        found ^= (not tests_hold(state, setup, step, side, source, thing)) << thing
    return found


@inline
def amount_of(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    if step.per == NONE:
        return step.amount
    return step.amount * _count(state, setup, step.per, side, source)
