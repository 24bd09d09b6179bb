"""What a step selects, and whether its conditions hold.

Both are reckoned for a `side` and a `source`: the creature with the text, the gear's bearer, the
caster or the striker. A location has no source.
"""

from simulator.effects.comparisons import holds
from simulator.engine.kernels import count_bits, either, inline, kernel, lowest_bit
from simulator.games.chaotic.board import adjacent_to, standing_on
from simulator.games.chaotic.records import Entry, State, army_of, bit, energy_left, foe_of, side_of
from simulator.games.chaotic.setup_records import (
    MAX_CLAUSES,
    NONE,
    Bond,
    Reading,
    Selector,
    Setup,
    Step,
    Test,
    Values,
)
from simulator.games.chaotic.terms import Gauge, Kind, Relation, Timing, Whose

ON_THE_BURST = Kind.MUGIC | Kind.ABILITY | Kind.ATTACK
PLACES = Relation.ADJACENT | Relation.ON_OWN_SIDE
DECKS = Kind.ATTACK_DECK | Kind.LOCATION_DECK
MUGIC_CARDS = Kind.HELD_MUGIC | Kind.SPENT_MUGIC


@inline
def has_traits(selector: Selector, traits: int) -> bool:
    passed = traits & selector.none_of == 0
    for clause in range(MAX_CLAUSES):
        passed &= traits & selector.any_of[clause] != 0
    return passed


@kernel
def _has_any(values: Values, wanted: int) -> bool:
    while wanted:
        if values[lowest_bit(wanted)]:
            return True
        wanted &= wanted - 1
    return False


@inline
def _has_values(selector: Selector, values: Values) -> bool:
    for clause in range(MAX_CLAUSES):
        if selector.having[clause] and not _has_any(values, selector.having[clause]):
            return False
    return not _has_any(values, selector.lacking)


@inline
def kept(bond: Bond, related: int) -> int:
    return related ^ bond.flip | bond.waive


@inline
def select(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    selector, own = setup.selectors[number], side_of(source)
    foe = either(state.fighters[own] == source, state.engaged & ~army_of(own), 0)
    related = (
        selector.sides[side]
        & kept(selector.itself, bit(source))
        & kept(selector.foe, foe)
        & kept(selector.engaged, state.engaged)
        & kept(selector.infected, state.infected)
        & kept(selector.it, state.run.it)
    )
    if selector.is_simple:
        return related & state.alive & state.having[selector.trait]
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
        found &= state.held_mugic if kind == Kind.HELD_MUGIC else state.spent_mugic
    elif kind == Kind.FALLEN:
        found &= state.army & ~state.alive
    else:
        found &= state.equipped if kind == Kind.GEAR else state.alive
    if (selector.relations | selector.unrelated) & Relation.ADJACENT:
        found &= _placed(selector, Relation.ADJACENT, adjacent_to(state, setup, source))
    if (selector.relations | selector.unrelated) & Relation.ON_OWN_SIDE:
        found &= _placed(selector, Relation.ON_OWN_SIDE, standing_on(state, setup.halves[side]))
    things = found * selector.filtered
    while things:
        thing = lowest_bit(things)
        things &= things - 1
        card = state.mugic_cards[thing] if kind & MUGIC_CARDS else state.creatures[thing].card
        if not has_traits(selector, setup.cards[card].traits):
            found ^= 1 << thing
        elif kind == Kind.FALLEN:
            found ^= (not _has_values(selector, setup.cards[card].printed)) << thing
        else:
            found ^= (not _has_values(selector, state.values[thing])) << thing
    return found


@inline
def _decks(selector: Selector, side: int) -> int:
    own = selector.kind // Kind.ATTACK_DECK
    allied, enemy = own << 2 * side, own << 2 - 2 * side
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
        relations = Relation.IT * (state.run.it >> place & 1)
        relations |= Relation.ALLIED if entry.side == side else Relation.ENEMY
        targets = 0
        for target in range(ability.target_count):
            step = setup.steps[ability.targets[target]]
            targets += 1
            if setup.selectors[step.selector].kind == Kind.CREATURE:
                relations |= Relation.AIMED_AT_SELF * (entry.targets[target] == source)
        relations |= Relation.ONE_TARGET * (targets == 1)
        card = state.creatures[entry.source].card if ability.card == NONE else ability.card
        if selector.relations & ~relations == 0 and selector.unrelated & relations == 0:
            found |= has_traits(selector, setup.cards[card].traits) << place
    return found


@kernel
def _count(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    return count_bits(select(state, setup, number, side, source))


@inline
def _creature_meant(state: State, reading: Reading, source: int, it: int) -> int:
    creature = it if reading.whose >= Whose.ITS else source
    return foe_of(state, creature) if reading.whose & Whose.FOE else creature


@inline
def _read(state: State, setup: Setup, reading: Reading, side: int, source: int, it: int) -> int:
    """NONE where the creature meant does not exist."""
    gauge = reading.gauge
    if gauge == Gauge.CONSTANT:
        return reading.number
    if gauge < Gauge.COUNTERS:
        if gauge == Gauge.COUNT:
            return _count(state, setup, reading.number, side, source)
        return state.hive if gauge == Gauge.HIVE else state.run.it != 0
    creature = _creature_meant(state, reading, source, it)
    if creature == NONE:
        return NONE
    if gauge == Gauge.VALUE:
        return state.values[creature][reading.number]
    if gauge == Gauge.COUNTERS:
        return state.creatures[creature].counters
    return max(0, energy_left(state, creature))


@kernel
def passes(state: State, setup: Setup, test: Test, side: int, source: int, it: int) -> bool:
    left = _read(state, setup, test.left, side, source, it)
    right = _read(state, setup, test.right, side, source, it)
    return (left != NONE) & (right != NONE) & holds(left, test.signs, right + test.margin)


@inline
def tests_hold(state: State, setup: Setup, step: Step, side: int, source: int, it: int) -> bool:
    for test in range(step.first_test, step.stop_test):
        if not passes(state, setup, setup.tests[test], side, source, it):
            return False
    return True


@kernel
def subjects(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """All that a step could act on now. For a step that acts on nothing, 1 says that it happens."""
    found = 1 if step.selector == NONE else select(state, setup, step.selector, side, source)
    if step.first_test == step.stop_test or not found:
        return found
    if not step.by_card:
        return found * tests_hold(state, setup, step, side, source, NONE)
    things = found
    while things:
        thing = lowest_bit(things)
        things &= things - 1
        found ^= (not tests_hold(state, setup, step, side, source, thing)) << thing
    return found


@inline
def amount_of(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    if step.per == NONE:
        return step.amount
    return step.amount * _count(state, setup, step.per, side, source)
