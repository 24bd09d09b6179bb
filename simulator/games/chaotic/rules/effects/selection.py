"""What a selector selects.

It is reckoned for a `side` and a `source`: the creature with the text, the gear's bearer, the
caster or the striker. A location has no source.
"That", "marked" and the like read `state.scene`.
"""

from simulator.engine.language.kernels import bits, either, inline, kernel, union_where
from simulator.games.chaotic.rules.board import adjacent_to, spaces_under, standing_on
from simulator.games.chaotic.state.enums import Flag, Kind, Link, Relation, Timing, Value
from simulator.games.chaotic.state.game import (
    RUNNING,
    State,
    active_location,
    army_of,
    bit,
    elements_of,
    entry_at,
    foe_of,
    gear_of,
    placed_location,
    top_of,
)
from simulator.games.chaotic.state.setup import (
    ANY_CARD,
    EVERYONE,
    GENERIC,
    MAX_CLAUSES,
    NONE,
    PICKED,
    TRIBES,
    Ability,
    Bond,
    Entry,
    Selector,
    Setup,
)

ON_THE_BURST = Kind.MUGIC | Kind.ABILITY | Kind.ATTACK
DECKS = Kind.ATTACK_DECK | Kind.LOCATION_DECK
LOCATIONS = Kind.LOCATION | Kind.MIRAGE
MUGIC_CARDS = Kind.HELD_MUGIC | Kind.SPENT_MUGIC
ATTACK_CARDS = Kind.HELD_ATTACK | Kind.SPENT_ATTACK | Kind.STACKED_ATTACK
LOOSE_CARDS = MUGIC_CARDS | ATTACK_CARDS | Kind.SPENT_GEAR
BY_CREATURE = Kind.CREATURE | Kind.GEAR | Kind.FALLEN
ANCHORS = Relation.THAT | Relation.DEALER | Relation.VICTIM | Relation.TARGETED | Relation.MARKED
PLACES = Relation.ADJACENT | Relation.ON_OWN_SIDE | Relation.IN_MIRAGE
RARE_RELATIONS = ANCHORS | PLACES | Relation.PICKED_TRIBE | Relation.EQUIPPED | Relation.FACE_UP
_BEARERS = ANCHORS | Relation.SELF | Relation.FOE
_SIDES = Relation.ALLIED | Relation.ENEMY


@inline
def has_traits(selector: Selector, traits: int) -> bool:
    passed = traits & selector.none_of == 0
    for clause in range(MAX_CLAUSES):
        passed &= traits & selector.any_of[clause] != 0
    return passed


@inline
def kept(bond: Bond, related: int) -> int:
    return related ^ bond.flip | bond.waive


@inline
def _bonded(state: State, selector: Selector, side: int, source: int) -> int:
    return (
        selector.sides[side]
        & kept(selector.itself, bit(source))
        & kept(selector.foe, bit(foe_of(state, source)) & state.engaged)
        & kept(selector.engaged, state.engaged)
        & kept(selector.infected, state.infected)
        & kept(selector.it, state.run.it)
    )


@inline
def select(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    selector = setup.selectors[number]
    if selector.is_simple:
        return _select_simply(state, selector, side, source)
    if selector.link:
        return select_rare(state, setup, number, side, source)
    return _select(state, setup, selector, side, source)


@inline
def _select_simply(state: State, selector: Selector, side: int, source: int) -> int:
    traits = state.having[selector.trait] & ~state.having[selector.barred]
    present = either(selector.kind == Kind.GEAR, state.equipped, state.alive | state.ghosts)
    return _bonded(state, selector, side, source) & present & traits


@kernel
def select_rare(state: State, setup: Setup, number: int, side: int, source: int) -> int:
    """As `select`, for where speed matters less than the size of the code."""
    selector = setup.selectors[number]
    if selector.is_simple:
        return _select_simply(state, selector, side, source)
    found = _select(state, setup, selector, side, source)
    if selector.link and found:
        inner = setup.selectors[selector.linked]
        others = _select(state, setup, inner, side, source)
        linked = _linked(state, setup, selector, found, inner, others, side)
        found &= ~linked if selector.unlinked else linked
    return found


@inline
def within_earshot(setup: Setup, ability: Ability, side: int, source: int) -> int:
    """No fewer than the things whose event could trigger an ability, wherever they stand."""
    if ability.subject == NONE:
        return -1
    selector = setup.selectors[ability.subject]
    near = selector.sides[side] & kept(selector.itself, bit(source))
    return either(selector.kind & BY_CREATURE, near, -1)


@inline
def owner_of(selector: Selector, side: int) -> int:
    """Whose attacks a selector's pieces are."""
    return side ^ (selector.relations & Relation.ENEMY != 0)


@kernel
def _select(state: State, setup: Setup, selector: Selector, side: int, source: int) -> int:
    kind = selector.kind
    if kind & BY_CREATURE:
        return _creatures(state, setup, selector, side, source)
    if kind & ON_THE_BURST:
        return _on_the_burst(state, setup, selector, side, source)
    if kind & DECKS:
        own = kind // Kind.ATTACK_DECK
        allied, enemy = own << (2 * side), own << (2 - 2 * side)
        found = allied if selector.relations & Relation.ALLIED else allied | enemy
        if selector.relations & Relation.TARGETED:
            found &= targets_among(setup, state.run.entry, DECKS)
        return (enemy if selector.relations & Relation.ENEMY else found) & kept(
            selector.it, state.run.it
        )
    if kind & LOCATIONS:
        card = card_of(state, setup, kind, side, 0)
        owner = state.mirage_side if kind == Kind.MIRAGE else state.location_side
        is_owned = selector.sides[side] & army_of(owner) != 0
        return int(card != NONE and is_owned and has_traits(selector, setup.cards[card].traits))
    return _loose_cards(state, setup, selector, side, source)


@kernel
def _related(state: State, setup: Setup, relation: int, side: int, source: int) -> int:
    """The creatures in a relation that has no bond."""
    scene = state.scene
    if relation == Relation.ADJACENT:
        return adjacent_to(state, setup, source)
    if relation == Relation.ON_OWN_SIDE:
        return standing_on(state, setup.halves[side])
    if relation == Relation.IN_MIRAGE:
        return standing_on(state, bit(state.mirage_space))
    if relation == Relation.EQUIPPED:
        return state.equipped
    if relation == Relation.FACE_UP:
        return state.face_up
    if relation == Relation.PICKED_TRIBE:
        return union_where(state.tribes, scene.picked)
    if relation == Relation.TARGETED:
        return scene.targeted
    if relation == Relation.MARKED:
        return scene.marked
    if relation == Relation.THAT:
        return bit(scene.subject)
    if relation == Relation.DEALER:
        return bit(scene.dealer)
    if relation == Relation.VICTIM:
        return bit(scene.victim)
    return bit(source if relation == Relation.SELF else foe_of(state, source))


@inline
def _creatures(state: State, setup: Setup, selector: Selector, side: int, source: int) -> int:
    kind, found = selector.kind, _bonded(state, selector, side, source)
    if kind == Kind.FALLEN:
        found &= state.army & ~state.alive & ~state.banished
    elif kind == Kind.GEAR:
        found &= state.equipped
    else:
        found &= state.army if selector.remembers else state.alive | state.ghosts
    for relation in bits((selector.relations | selector.unrelated) & RARE_RELATIONS):
        related = _related(state, setup, 1 << relation, side, source)
        found &= related if selector.relations >> relation & 1 else ~related
    if not (found and selector.filtered | selector.did | selector.did_not):
        return found
    for event in bits(selector.did | selector.did_not):
        found &= state.happened[event] if selector.did >> event & 1 else ~state.happened[event]
    if kind == Kind.GEAR:
        for bearer in bits(found if selector.filtered else 0):
            traits = setup.cards[gear_of(state, bearer)].traits
            if not has_traits(selector, traits if state.face_up >> bearer & 1 else 1 << ANY_CARD):
                found ^= 1 << bearer
        return found
    found &= ~union_where(state.having, selector.none_of)
    for clause in range(selector.trait_clauses):
        found &= union_where(state.having, selector.any_of[clause])
    for clause in range(selector.value_clauses):
        found = _with_any_value(state, setup, kind, found, selector.having[clause])
    return found & ~_with_any_value(state, setup, kind, found, selector.lacking)


@inline
def _with_picks(state: State, wanted: int) -> int:
    return wanted & ~PICKED | (state.scene.picked << Value.ELEMENT if wanted & PICKED else 0)


@inline
def _with_any_value(state: State, setup: Setup, kind: int, creatures: int, wanted: int) -> int:
    """A fallen creature has what is printed."""
    found = 0
    for value in bits(_with_picks(state, wanted)):
        for creature in bits(creatures):
            if kind == Kind.FALLEN:
                printed = setup.cards[state.creatures[creature].card].printed
                found |= (printed[value] > 0) << creature
            else:
                found |= (state.values[creature][value] > 0) << creature
    return found


@inline
def casters_for(state: State, tribe: int) -> int:
    """The creatures that could cast a tribe's mugic, Brainwashing aside."""
    kin = state.tribes[tribe] | state.universal_casters | state.flags[Flag.CASTS_FOR + tribe]
    return either(tribe == GENERIC, EVERYONE, kin)


@kernel
def _fits(
    state: State, setup: Setup, selector: Selector, card: int, relations: int, elements: int
) -> bool:
    """For a card that is no creature, given its relations other than `ALIKE`."""
    remembered = state.scene.card
    if remembered != NONE and setup.cards[remembered].family == setup.cards[card].family:
        relations |= Relation.ALIKE
    passed = selector.relations & ~relations == 0 and selector.unrelated & relations == 0
    passed &= _with_picks(state, selector.lacking) & elements << Value.ELEMENT == 0
    for clause in range(selector.value_clauses):
        passed &= _with_picks(state, selector.having[clause]) & elements << Value.ELEMENT != 0
    return passed and has_traits(selector, setup.cards[card].traits)


@inline
def _pile(state: State, kind: int, owner: int) -> int:
    deck = state.decks[2 * owner]
    if kind & MUGIC_CARDS:
        return state.held_mugic if kind == Kind.HELD_MUGIC else state.spent_mugic
    if kind == Kind.STACKED_ATTACK:
        return top_of(deck, deck.size)
    if kind == Kind.SPENT_GEAR:
        return state.spent_gear
    return deck.hand if kind == Kind.HELD_ATTACK else deck.discards


@inline
def _loose_cards(state: State, setup: Setup, selector: Selector, side: int, source: int) -> int:
    kind, owner = selector.kind, owner_of(selector, side)
    found = _pile(state, kind, owner) & (-1 if kind & ATTACK_CARDS else selector.sides[side])
    asked = selector.relations | selector.unrelated
    if not (selector.filtered or asked & ~_SIDES):
        return found
    for piece in bits(found):
        card, relations = card_of(state, setup, kind, owner, piece), selector.relations & _SIDES
        relations |= Relation.IT if state.run.it >> piece & 1 else 0
        relations |= Relation.EXPOSED if state.run.exposed >> piece & 1 else 0
        tribe = setup.cards[card].tribe
        if casters_for(state, tribe) & bit(source) & ~(state.brainwashed if tribe else 0):
            relations |= Relation.CASTABLE
        for relation in bits(asked & _BEARERS):
            for bearer in bits(_related(state, setup, 1 << relation, side, source)):
                relations |= (state.creatures[bearer].gear == piece) << relation
        if not _fits(state, setup, selector, card, relations, setup.cards[card].elements):
            found ^= 1 << piece
    return found


@inline
def kind_of(setup: Setup, entry: Entry) -> int:
    timing = setup.abilities[entry.ability].timing
    if timing == Timing.MUGIC:
        return Kind.MUGIC
    return Kind.ATTACK if timing == Timing.ATTACK else Kind.ABILITY


@kernel
def card_of(state: State, setup: Setup, kind: int, owner: int, thing: int) -> int:
    """A keyword's ability is on its creature's card. NONE for a deck, and where there is none."""
    if kind & MUGIC_CARDS:
        return state.mugic_cards[thing]
    if kind & ATTACK_CARDS:
        return state.decks[2 * owner].cards[thing]
    if kind == Kind.SPENT_GEAR:
        return state.gear_cards[thing]
    if kind & LOCATIONS:
        return active_location(state) if kind == Kind.LOCATION else placed_location(state)
    if kind & ON_THE_BURST:
        entry = entry_at(state, thing)
        card = setup.abilities[entry.ability].card
        return state.creatures[max(entry.source, 0)].card if card == NONE else card
    if kind == Kind.GEAR:
        return gear_of(state, thing) if state.face_up >> thing & 1 else NONE
    return NONE if kind & DECKS else state.creatures[thing].card


@kernel
def targets_among(setup: Setup, entry: Entry, kinds: int) -> int:
    """An entry's targets of some kinds."""
    ability, found = setup.abilities[entry.ability], 0
    for target in range(ability.target_count):
        if setup.selectors[setup.steps[ability.targets[target]].selector].kind & kinds:
            found |= bit(entry.targets[target])
    return found


@inline
def _on_the_burst(state: State, setup: Setup, selector: Selector, side: int, source: int) -> int:
    """Only "this", "that" and "it" find the entry that is resolving."""
    if selector.relations == Relation.SELF and not (selector.unrelated or selector.filtered):
        entry = state.run.entry  # "This attack" is most of these.
        is_found = (
            state.run.active & (not entry.negated) & (kind_of(setup, entry) & selector.kind != 0)
        )
        return is_found << RUNNING
    found, places = 0, (1 << state.announced) - 1
    if selector.relations & (Relation.SELF | Relation.THAT | Relation.IT) and state.run.active:
        places |= 1 << RUNNING
    for place in bits(places):
        entry = entry_at(state, place)
        ability = setup.abilities[entry.ability]
        is_gone = entry.negated and not selector.relations & (Relation.IT | ANCHORS)
        if is_gone or not kind_of(setup, entry) & selector.kind:
            continue
        relations = Relation.IT if state.run.it >> place & 1 else 0
        relations |= Relation.ALLIED if entry.side == side else Relation.ENEMY
        relations |= Relation.SELF if place == RUNNING else 0
        relations |= Relation.THAT if place == state.scene.place else 0
        relations |= Relation.NATURAL if ability.natural else 0
        if selector.relations & Relation.TARGETED:
            is_targeted = targets_among(setup, state.run.entry, ON_THE_BURST) >> place & 1
            relations |= Relation.TARGETED if is_targeted else 0
        relations |= Relation.FIRST if entry.is_first else 0
        relations |= Relation.ACTIVATED if ability.timing == Timing.ACTIVATED else 0
        relations |= Relation.ONE_TARGET if ability.target_count == 1 else 0
        if selector.relations & Relation.AIMED_AT_SELF or selector.unrelated:
            is_aimed = targets_among(setup, entry, Kind.CREATURE) & bit(source)
            relations |= Relation.AIMED_AT_SELF if is_aimed else 0
        card = card_of(state, setup, Kind.ABILITY, side, place)
        found |= _fits(state, setup, selector, card, relations, entry.elements) << place
    return found


@kernel
def elements_among(state: State, setup: Setup, kind: int, owner: int, things: int) -> int:
    found = 0
    for thing in bits(things & EVERYONE if kind & BY_CREATURE else things):
        if kind & ON_THE_BURST:
            found |= entry_at(state, thing).elements
        elif kind & ATTACK_CARDS:
            found |= setup.cards[state.decks[2 * owner].cards[thing]].elements
        elif kind == Kind.FALLEN:
            found |= elements_of(setup.cards[state.creatures[thing].card].printed)
        elif kind == Kind.CREATURE:
            found |= elements_of(state.values[thing])
    return found


@inline
def tribes_among(state: State, creatures: int) -> int:
    found = 0
    for tribe in range(1, TRIBES):
        found |= (state.tribes[tribe] & creatures != 0) << tribe
    return found


@kernel
def creatures_behind(state: State, kind: int, things: int) -> int:
    """Creatures themselves, gear's bearers, those who played entries, or those in the Mirage."""
    if kind == Kind.MIRAGE and things:
        return standing_on(state, bit(state.mirage_space))
    found = things if kind & BY_CREATURE else 0
    for place in bits(things if kind & ON_THE_BURST else 0):
        found |= bit(entry_at(state, place).source)
    return found


@kernel
def spaces_of(state: State, kind: int, things: int) -> int:
    if kind == Kind.MIRAGE and things:
        return bit(state.mirage_space)
    return spaces_under(state, creatures_behind(state, kind, things))


@inline
def _linked(
    state: State,
    setup: Setup,
    selector: Selector,
    found: int,
    inner: Selector,
    others: int,
    side: int,
) -> int:
    """Those of the found things that stand in the selector's link to the others."""
    link, kind, linked = selector.link, selector.kind, 0
    creatures = creatures_behind(state, inner.kind, others)
    if link == Link.ELEMENT:
        elements = elements_among(state, setup, inner.kind, owner_of(inner, side), others)
        for thing in bits(found):
            own = elements_among(state, setup, kind, owner_of(selector, side), 1 << thing)
            linked |= (own & elements != 0) << thing
        return linked
    if link == Link.NAME:
        for other in bits(others):
            model = card_of(state, setup, inner.kind, owner_of(inner, side), other)
            for thing in bits(found if model != NONE else 0):
                card = card_of(state, setup, kind, owner_of(selector, side), thing)
                linked |= (
                    card != NONE and setup.cards[card].family == setup.cards[model].family
                ) << thing
        return linked
    if link == Link.BESIDE:
        spaces = spaces_of(state, inner.kind, others)
        creatures = standing_on(state, union_where(setup.neighbours, spaces))
    elif link == Link.FIGHTING:
        foes = 0
        for creature in bits(creatures):
            foes |= bit(foe_of(state, creature))
        creatures = foes
    elif link == Link.TRIBE:
        creatures = union_where(state.tribes, tribes_among(state, creatures))
    elif link == Link.TEAMMATE or not kind & (BY_CREATURE | ON_THE_BURST):
        for_a = army_of(0) if creatures & army_of(0) else 0
        creatures = for_a | (army_of(1) if creatures & army_of(1) else 0)
    if kind & (BY_CREATURE | MUGIC_CARDS | Kind.SPENT_GEAR):
        return creatures
    for thing in bits(found):
        if link == Link.AIMED_AT:
            own = targets_among(setup, entry_at(state, thing), Kind.CREATURE)
        elif kind & DECKS:
            own = army_of(thing // 2)
        else:
            own = creatures_behind(state, kind, 1 << thing)
        linked |= (own & creatures != 0) << thing
    return linked
