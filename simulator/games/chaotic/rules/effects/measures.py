"""Numbers and conditions: what a step multiplies by, and whether its tests hold."""

from simulator.effects.comparisons import holds
from simulator.engine.language.kernels import bits, copy_into, count_bits, either, inline, kernel
from simulator.games.chaotic.rules.effects.selection import (
    BY_CREATURE,
    LOCATIONS,
    card_of,
    elements_among,
    owner_of,
    select,
    select_rare,
    tribes_among,
)
from simulator.games.chaotic.state.enums import Feature, Gauge, Kind, Relation, Whose
from simulator.games.chaotic.state.game import (
    RUNNING,
    Effect,
    State,
    army_of,
    energy_left,
    foe_of,
    top_of,
)
from simulator.games.chaotic.state.setup import (
    CREATURES,
    MAX_VALUE,
    NONE,
    STATS,
    Reading,
    Scene,
    Selector,
    Setup,
    Step,
    Tally,
    Test,
)
from simulator.games.chaotic.state.verbs import Verb

_SIDES = Relation.ALLIED | Relation.ENEMY


@inline
def _feature(
    state: State, setup: Setup, reading: Reading, kind: int, owner: int, thing: int
) -> int:
    """Elements and tribes come as sets."""
    feature = reading.feature
    if feature == Feature.ELEMENTS:
        return elements_among(state, setup, kind, owner, 1 << thing)
    if kind & LOCATIONS:
        return state.location_tokens
    if not kind & BY_CREATURE:
        card = setup.cards[card_of(state, setup, kind, owner, thing)]
        return card.points if feature == Feature.POINTS else card.counters
    own = state.creatures[thing]
    if feature <= Feature.BEST:
        return _stat(state, reading, thing, kind == Kind.FALLEN or feature == Feature.SCANNED)
    if feature == Feature.CURRENT_ENERGY:
        return max(0, energy_left(state, thing))
    if feature == Feature.DAMAGE:
        return own.damage
    if feature == Feature.DEALT:
        return own.dealt
    if feature == Feature.TAKEN:
        return own.taken
    if feature == Feature.COUNTERS:
        return own.counters
    if feature == Feature.TOKENS:
        return own.tokens
    if feature == Feature.TRIBES:
        return tribes_among(state, 1 << thing)
    return setup.cards[own.card].counters


@inline
def _stat(state: State, reading: Reading, creature: int, is_scanned: bool) -> int:
    values, feature = state.values[creature], reading.feature
    if feature == Feature.VALUE and not is_scanned:
        return values[reading.value]
    if feature == Feature.BEST and not is_scanned:
        return max(values[0], values[1], values[2], values[3])
    if feature == Feature.SCANNED and reading.value < STATS:
        return state.creatures[creature].scan[reading.value]
    which = 1 << reading.value
    if feature >= Feature.PICKED:
        which = state.scene.picked & 0xF if feature == Feature.PICKED else 0xF
    lowest, highest = MAX_VALUE, NONE
    for value in bits(which):
        number = values[value]
        if is_scanned and value < STATS:
            number = state.creatures[creature].scan[value]
        lowest, highest = min(lowest, number), max(highest, number)
    return lowest if feature == Feature.WORST else highest


@inline
def _read(state: State, setup: Setup, reading: Reading, side: int, source: int, it: int) -> int:
    """NONE where what is meant does not exist."""
    gauge = reading.gauge
    if gauge == Gauge.CONSTANT:
        return reading.number
    if gauge == Gauge.COUNT:
        return _count(state, setup, reading.number, side, source)
    if gauge > Gauge.COUNT:
        return _read_rare(state, setup, reading, side, source)
    thing = either(reading.whose >= Whose.ITS, it, source)
    thing = either(reading.whose & Whose.FOE, foe_of(state, min(thing, CREATURES - 1)), thing)
    if thing == NONE:
        return NONE
    if gauge == Gauge.VALUE:
        return state.values[thing][reading.number]
    return _read_feature(state, setup, reading, side, thing)


@kernel
def _read_feature(state: State, setup: Setup, reading: Reading, side: int, thing: int) -> int:
    kind, owner = int(Kind.CREATURE), side
    if reading.about != NONE:
        about = setup.selectors[reading.about]
        kind, owner = about.kind, owner_of(about, side)
    number = _feature(state, setup, reading, kind, owner, thing)
    return count_bits(number) if reading.feature >= Feature.ELEMENTS else number


@kernel
def _read_rare(state: State, setup: Setup, reading: Reading, side: int, source: int) -> int:
    gauge, scene = reading.gauge, state.scene
    if gauge <= Gauge.TOP_POINTS:
        return _sum_up(state, setup, reading, side, source)
    if gauge == Gauge.HIVE:
        return state.hive
    if gauge == Gauge.OWN_TURN:
        return state.active == side
    if gauge == Gauge.DONE:
        return state.run.it != 0
    if gauge == Gauge.AMOUNT:
        return scene.amount
    if gauge == Gauge.NOTED:
        return scene.noted
    if gauge == Gauge.SPENT:
        return scene.spent
    if gauge == Gauge.CARD_POINTS:
        return NONE if scene.card == NONE else setup.cards[scene.card].points
    return state.last_damage


@inline
def _count(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    count = count_bits(select(state, setup, number, side, source))
    if state.verbs >> Verb.MUSTER & 1:
        count += _mustered(state, setup.selectors[number], side)
    return count


@kernel
def _mustered(state: State, selector: Selector, side: int) -> int:
    count = 0
    for index in range(state.rule_count):
        rule = state.rules[index]
        is_plain = selector.kind == Kind.CREATURE and selector.trait_clauses == 1
        is_plain &= not (selector.relations & ~_SIDES or selector.value_clauses or selector.link)
        if rule.verb == Verb.MUSTER and is_plain and rule.values & selector.any_of[0]:
            count += rule.amount if selector.sides[side] & army_of(rule.side) else 0
    return count


@inline
def _sum_up(state: State, setup: Setup, reading: Reading, side: int, source: int) -> int:
    selector, gauge = setup.selectors[reading.number], reading.gauge
    things = select_rare(state, setup, reading.number, side, source)
    total, every, some, lowest, highest = 0, -1 if things else 0, 0, MAX_VALUE, NONE
    for thing in bits(things):
        if gauge == Gauge.TOP_POINTS:
            for piece in bits(top_of(state.decks[thing], reading.value)):
                total += setup.cards[state.decks[thing].cards[piece]].points
            continue
        number = _feature(state, setup, reading, selector.kind, owner_of(selector, side), thing)
        if reading.feature >= Feature.ELEMENTS:
            every, some, number = every & number, some | number, count_bits(number)
        total, lowest, highest = total + max(number, 0), min(lowest, number), max(highest, number)
    if gauge == Gauge.LOWEST or gauge == Gauge.HIGHEST:
        return min(lowest, highest) if gauge == Gauge.LOWEST else highest
    if reading.feature >= Feature.ELEMENTS:
        return count_bits(every if gauge == Gauge.SHARED else some)
    return total


@inline
def passes(state: State, setup: Setup, test: Test, side: int, source: int, it: int) -> bool:
    left = _read(state, setup, test.left, side, source, it)
    right = _read(state, setup, test.right, side, source, it)
    left = either(test.parity, left & 1, left)
    return (left != NONE) & (right != NONE) & holds(left, test.signs, right + test.margin)


@kernel
def tests_hold(
    state: State, setup: Setup, first: int, stop: int, late: bool, side: int, source: int, it: int
) -> bool:
    for index in range(first, stop):
        test = setup.tests[index]
        if test.late == late and not passes(state, setup, test, side, source, it):
            return False
    return True


@inline
def subjects(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """All that a step could act on now. For a step that acts on nothing, 1 says that it happens."""
    return passing(state, setup, step, side, source, candidates(state, setup, step, side, source))


@inline
def candidates(state: State, setup: Setup, step: Step, side: int, source: int) -> int:
    """Its subjects, before its tests."""
    return 1 if step.selector == NONE else select(state, setup, step.selector, side, source)


@inline
def passing(state: State, setup: Setup, step: Step, side: int, source: int, found: int) -> int:
    if step.first_test == step.stop_test or not found:
        return found
    return _passing(state, setup, step, side, source, found)


@kernel
def _passing(state: State, setup: Setup, step: Step, side: int, source: int, found: int) -> int:
    things = found if step.by_card else 1  # Otherwise no test reads "its", and one try will do.
    for index in range(step.first_test, step.stop_test):
        test = setup.tests[index]
        if test.is_on_stat:
            things = _with_stat(state, test, things)
            continue
        for thing in bits(0 if test.late else things):
            things ^= (not passes(state, setup, test, side, source, thing)) << thing
    return things if step.by_card else found * things


@inline
def _with_stat(state: State, test: Test, creatures: int) -> int:
    for creature in bits(creatures):
        stat = _stat(state, test.left, creature, test.left.feature == Feature.SCANNED)
        fails = (stat == NONE) | (not holds(stat, test.signs, test.right.number))
        creatures ^= fails << creature
    return creatures


@kernel
def _tally(state: State, setup: Setup, tally: Tally, side: int, source: int, it: int) -> int:
    first = max(_read(state, setup, tally.first, side, source, it), 0)
    second = _read(state, setup, tally.second, side, source, it)
    second = second if tally.second.gauge == Gauge.CONSTANT else max(second, 0)
    return min(max(first + second, 0), tally.most)


@inline
def amount_of(state: State, setup: Setup, step: Step, side: int, source: int, it: int) -> int:
    if step.per == NONE or setup.tallies[step.per].late:
        return step.amount
    amount = step.amount * _tally(state, setup, setup.tallies[step.per], side, source, it)
    return min(max(amount, -MAX_VALUE), MAX_VALUE)


@inline
def describe(state: State, setup: Setup, scene: Scene) -> None:
    """The start of an event's scene: its cause is whatever is running."""
    copy_into(scene, setup.blank.scene)
    if state.run.active:
        ability = setup.abilities[state.run.entry.ability]
        scene.dealer, scene.place = state.run.entry.source, RUNNING
        scene.card, scene.harm = ability.card, ability.deals


@kernel
def times_applied(state: State, setup: Setup, rule: Effect, scene: Scene) -> int:
    """For a rule with late tests or a late amount: 0 if it does not apply in a scene."""
    step, saved, times = setup.steps[rule.step], Scene(), 0
    copy_into(saved, state.scene)
    copy_into(state.scene, scene)
    side, source, it = rule.side, rule.source, scene.subject
    if tests_hold(state, setup, step.first_test, step.stop_test, True, side, source, it):
        times = 1
        if step.per != NONE and setup.tallies[step.per].late:
            times = _tally(state, setup, setup.tallies[step.per], side, source, it)
    copy_into(state.scene, saved)
    return times
