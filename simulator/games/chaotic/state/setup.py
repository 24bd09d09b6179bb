"""The records of Chaotic's cards and options, which no kernel writes to.

A large pool outgrows the processor's nearer caches. So the records of which there are many fill
whole cache lines of 64 bytes, with the fields that are read together in one line.
"""

from typing import Annotated

from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.protocol import MAX_CARDS
from simulator.games.chaotic.state.enums import Flag, Timing, Type, Value

MAX_ARMY = 28
CREATURES = 2 * MAX_ARMY
MAX_PIECES = 60
NONE = -1
EVERYONE = (1 << CREATURES) - 1

DISCIPLINES = ELEMENTS = 4
STATS = 5
TRIBES = 6  # With the tribeless.
VALUES = 64
MAX_VALUE = 9_999
STAT_VALUES = (1 << STATS) - 1
ELEMENT_VALUES = 0xF << Value.ELEMENT
# The values that few creatures have, and that the rules look for among all.
NOTABLE_VALUES = (
    STAT_VALUES << Value.SUPPORT
    | 1 << Value.UNTARGETABLE
    | 1 << Value.ANY_TRIBE
    | 1 << Value.FLUIDMORPH
)
KEYWORD_VALUES = (2 << Value.DEFENDER) - (1 << Value.SWIFT)

MAX_STEPS = 20_000
MAX_ABILITIES = 10_000
MAX_SELECTORS = 4_000
MAX_TESTS = 10_000
MAX_CLAUSES = 3
TRAITS = 64
ANY_CARD, NO_CARD = 0, TRAITS - 1  # The traits that every card has, and that none has.
MAX_TARGETS = 3
MAX_REPEATS = 60
MAX_LOOPS = 8
EVENTS = Timing.WINS_CHALLENGE + 1 + DISCIPLINES
# More events, which make things stale but which no ability hears.
CROSSES_MIRAGE = EVENTS  # A move into it or out of it.
BANISHMENT = EVENTS + 1  # Of a discarded creature or gear.
UPHEAVAL = EVENTS + 2  # A change in the texts in play that has no event of its own.
SHIFTS = 1 << Timing.MOVES | 1 << Timing.RELOCATED  # The events that change who stands where.
FLAGS = Flag.CASTS_FOR + TRIBES
PICKED = 1 << 62  # In a mask, stands for what an earlier step picked.
NO_PLAIN = 0  # The plain part that adds nothing.
ANYTHING = -1  # As awaited events, for what can change with no event.
GENERIC = 0  # The tribe of generic mugic and of tribeless creatures.

Values = Annotated[Array[I16], VALUES]
Profile = Annotated[Array[I16], 16]


@record
class Bond:
    """What a selector asks of one relation. It keeps `(related ^ flip) | waive`."""

    flip: I8  # Each is 0 or -1.
    waive: I8


@record
class Selector:
    # As much of the rest as can be applied with no branch.
    sides: Annotated[Array[I64], 2]
    itself: Bond
    foe: Bond
    engaged: Bond
    infected: Bond
    it: Bond
    trait: I8
    barred: I8
    is_simple: bool  # That is all of it.

    kind: I32
    relations: I32
    unrelated: I32
    link: I8
    unlinked: bool
    linked: I16  # A selector with no link of its own.
    remembers: bool  # Whether it finds creatures that have fallen, as they last were.
    filtered: bool  # Whether it asks for traits or values.
    trait_clauses: I8
    value_clauses: I8
    did: I64  # Events of this turn.
    did_not: I64
    none_of: I64  # Traits.
    any_of: Annotated[Array[I64], MAX_CLAUSES]
    lacking: I64  # Values.
    having: Annotated[Array[I64], MAX_CLAUSES]  # One of each must be above 0.
    padding: Annotated[Array[I64], 7]


@record
class Reading:
    gauge: I8
    whose: I8
    number: I16  # The constant, the selector, or the `Value`.
    feature: I8
    value: I8  # The feature's stat, or how many cards from the top.
    about: I16  # For "its", the selector that gives the kind of thing, or NONE for a creature.


@record
class Test:
    left: Reading
    signs: I8
    is_on_stat: bool  # Whether it just sets a stat of "its" against a number.
    right: Reading
    margin: I16  # Added to the right.
    parity: bool  # Only the left's lowest bit counts.
    late: bool  # It is judged each time that its rule could apply.
    check: I8
    discipline: I8  # A bit, for a check.


@record
class Tally:
    """What "per" multiplies by."""

    first: Reading
    second: Reading
    most: I16
    late: bool


@record
class Step:
    verb: I8
    actor: I8
    pick: I8
    target: I8  # Which of its ability's targets it acts on.
    another: bool
    may_miss: bool  # Its target is optional.
    paired: bool  # It needs what the step before has held.
    optional: bool
    span: I8
    stage: I8
    needs_hive: bool
    universal: bool  # A rule for all creatures.
    guards_damage: bool  # A gate before one step that adds a fixed amount to the attack.
    checked: bool  # It stands behind a check on a discipline.
    is_group: bool  # A gate that leaves no "it" if it is shut.
    by_card: bool  # Whether a test reads each thing.
    each: bool  # Whether its amount does.
    late: bool  # Whether a test or its amount is late.
    is_local: bool  # Whether it looks at no creature but its source and that one's foe.
    needed: I8  # For a cost, how many things it must find.
    event: I8  # For a cost, the event that must not be barred.
    loop: I8  # Which of a run's counts it uses.
    picks_from: I8  # The `Value` that the picked set is counted from, or NONE.
    selector: I16
    other: I16  # A second selector, or an ability.
    per: I16  # A tally.
    amount: I16  # Or which flag, event, picking or spaces.
    skip: I16  # How many steps a gate or a jump passes over.
    first_test: I16
    stop_test: I16
    via: I16  # The `Kind` of entry that it is on.
    mask: I64  # Values, traits, or kinds of harm.
    reads: I64  # The values that it depends on.
    depends: I64  # The events that it depends on.


@record
class Ability:
    """Its costs are the steps from `first` to `effects`."""

    timing: I8
    manner: I8
    card: I16
    first: I16
    effects: I16
    stop: I16
    first_test: I16  # What must hold for it to be activated or to trigger.
    stop_test: I16
    once: I16  # The step that records its one use in a turn, or NONE.
    counters: I8  # Its cost in counters.
    expends: I8  # The elements that it costs.
    needs_burst: bool  # Whether it targets something there, for a quick refusal.
    personal: bool  # Whether what it acts on depends on whose it is.
    aims_alike: bool  # Whether its targets are the same, whichever creature of a side has it.
    natural: bool  # Whether it is a creature's, and not its gear's.
    untargetable: bool
    for_fights: bool  # Whether all that it does is help or hinder in a fight.
    swing: I8  # Roughly, the energy that it gives or takes. These three are for the players.
    is_selfish: bool  # Whether that is only its own creature's.
    sacrifices_creature: bool
    is_secretive: bool  # Whether it reads a hand or a deck.
    target_count: I8
    targets: Annotated[Array[I16], MAX_TARGETS]  # Steps.
    deals: I16  # The `Harm` of its damage.
    awaited_kinds: I16  # Of entries on the burst, if it is playable only with one of those.
    subject: I16  # What its event must happen to, and be caused by: selectors, and a `Harm`.
    cause: I16
    harm: I32
    # What can make it playable, beside a refresh and a change in counters or in the mugic in hand.
    awaited_events: I64
    awaited_values: I64


@record
class Scene:
    """What an ability knows of the event that set it off, and what it has noted since."""

    marked: I64
    targeted: I64
    harm: I32
    amount: I16
    noted: I16
    card: I16
    picked: I8
    spent: I8
    side: I8
    subject: I8
    dealer: I8
    victim: I8
    place: I8  # Of the cause, on the burst.


@record
class Entry:
    """Something on the burst."""

    ability: I16
    times: I16
    side: I8
    source: I8
    piece: I8
    manner: I8
    fate: I8
    negated: bool
    silenced: bool
    steady: bool
    is_free: bool
    is_copy: bool
    is_ordered: bool  # Its player has put it ahead of their other triggers.
    aimed: I8  # How many of its targets are named.
    targets: Annotated[Array[I8], MAX_TARGETS]
    is_first: bool  # The rest is for an attack.
    elements: I8
    doublings: I8
    more: I16
    less: I16
    cap: I16  # Or NONE.
    damage: I16  # What it was set to deal, or NONE.
    scene: Scene


@record
class Text:
    """A text box. Its innate abilities that only add to its own creature are summed in `plain`."""

    plain: I16  # Which of `Setup.plains`.
    first_step: I16
    stop_step: I16
    first_ability: I16
    stop_ability: I16
    mutes: bool  # Whether an innate step takes abilities away.
    retypes: bool  # Whether one is `Stage.EARLY`.
    watchful: bool  # Whether one reads something that changes with no event.
    minds_order: bool  # Whether one `takes`, so that plain parts must wait for their turn.
    is_notable: bool  # Whether `plain` has any of the `NOTABLE_VALUES`.
    is_wordy: Annotated[Array[bool], 2]  # Whether there is more than `plain`: without, with Hive.


@record
class Card:
    traits: I64  # Its tribe, and each subtype or name that an effect uses.
    type: I8
    tribe: I8
    minion: bool
    chieftain: bool
    face_up: bool
    acts_elsewhere: bool  # Whether it has a third text.
    counters: I8  # A creature's to start with, or a mugic's cost.
    discount: I8  # The most that a mugic's own text could take off that.
    points: I8
    elements: I8
    base: I16
    harm: I32
    bonuses: Annotated[Array[I16], ELEMENTS]
    spell: I16  # A mugic's or an attack's ability.
    family: I16  # Versions of a name share it.
    share: I8  # How much of its family's two places it takes: 3 if it is left out.
    legendary: bool
    admits: I16  # A bit for each `2 * tribe + minion` of creature that its loyalty allows.
    # For random decks.
    hits: I32  # The parts of a profile that a creature meets or gear asks for, then easy checks.
    best_hits: Annotated[Array[I8], 3]  # Those of an attack's that most creatures meet.
    reach: I8  # A mugic's cost, or the most that any of the pool's casters starts with.
    wants: I64  # The traits that gear asks of its bearer.
    rank: I16  # How far forward a creature stands.
    first_ability: I16  # Where its own start in the pool's tables.
    first_step: I16
    first_test: I16

    texts: Annotated[Array[Text], 3]  # Normal, brainwashed, and in the discards or on the board.
    minds_locations: bool  # Whether it can keep a location from being revealed.
    initiative: I8
    initiative_by: I64
    printed: Values
    profile: Profile  # For the scripted player: what an attack's damage depends on.
    padding: Annotated[Array[I64], 4]


@record
class Options:
    army: I8
    sizes: Annotated[Array[I8], len(Type)]
    build_points: I32
    scans: I8
    brief_elements: bool
    must_move: bool
    activated: bool
    striker_priority: bool
    order_triggers: bool
    max_turns: I16
    ocg: bool
    discipline_cards: Annotated[Array[I16], DISCIPLINES]
    power_min: I16
    power_max: I16
    defender_draws: bool


@record
class Shelf:
    size: I16
    cards: Annotated[Array[I16], MAX_CARDS]


@record
class Theme:
    """What one tribe's random decks are drawn from."""

    shelves: Annotated[Array[Shelf], len(Type)]
    staples: Shelf  # The attacks of no more than average cost that always deal damage.
    cheapest: Annotated[Array[I16], MAX_PIECES + 1]  # The fewest build points of so many attacks.
    example: Annotated[Array[I16], 3 * MAX_ARMY + 2 * MAX_PIECES]  # One legal deck.


@record
class Setup:
    cards: Annotated[Array[Card], MAX_CARDS]
    abilities: Annotated[Array[Ability], MAX_ABILITIES]
    steps: Annotated[Array[Step], MAX_STEPS]
    selectors: Annotated[Array[Selector], MAX_SELECTORS]
    plains: Annotated[Array[Values], 1 + 2 * MAX_CARDS]  # No two alike.
    options: Options
    known_decks: bool
    from_script: bool  # A script's decks are never shuffled.
    checks_matter: bool  # Whether any card cares who wins a check, beyond the check's own steps.
    pool_size: I32
    neighbours: Annotated[Array[I64], CREATURES]
    halves: Annotated[Array[I64], 2]
    starts: Annotated[Array[I8], CREATURES]  # Each creature's first space.
    tribe_traits: Annotated[Array[I64], TRIBES]
    minion_trait: I64
    chieftain_trait: I64
    blank: Entry
    typical: Profile  # Of twenty attacks.
    tests: Annotated[Array[Test], MAX_TESTS]
    tallies: Annotated[Array[Tally], MAX_TESTS]
    appeals: Annotated[Array[I8], MAX_ARMY + 1]  # Of an attack, by how many creatures it works for.
    theme_count: I8
    themes: Annotated[Array[Theme], TRIBES]
    everything: Annotated[Array[Shelf], len(Type)]  # For guesses at hidden cards.
