"""The records of Chaotic's cards and options, which no kernel writes to."""

from typing import Annotated

from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.protocol import MAX_CARDS
from simulator.games.chaotic.state.enums import Type, Value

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
KEYWORD_VALUES = (1 << (Value.EXHAUST + DISCIPLINES)) - (1 << Value.SWIFT)

MAX_STEPS = 20_000
MAX_ABILITIES = 10_000
MAX_SELECTORS = 4_000
MAX_TESTS = 10_000
MAX_CLAUSES = 3
TRAITS = 64
ANY_CARD, NO_CARD = 0, TRAITS - 1  # The traits that every card has, and that none has.
MAX_TARGETS = 2

Values = Annotated[Array[I16], VALUES]
Profile = Annotated[Array[I16], 16]


@record
class Bond:
    """What a selector asks of one relation. It keeps `(related ^ flip) | waive`."""

    flip: I64
    waive: I64


@record
class Selector:
    kind: I16
    relations: I16
    unrelated: I16
    filtered: bool  # Whether it asks for traits or values.
    trait_clauses: I8
    value_clauses: I8
    any_of: Annotated[Array[I64], MAX_CLAUSES]  # Traits.
    none_of: I64
    having: Annotated[Array[I64], MAX_CLAUSES]  # Values, one of which must be above 0.
    lacking: I64

    # The same again, as far as it can be applied with no branch.
    is_simple: bool  # That is all of it.
    trait: I8
    barred: I8
    sides: Annotated[Array[I64], 2]
    itself: Bond
    foe: Bond
    engaged: Bond
    infected: Bond
    it: Bond


@record
class Reading:
    gauge: I8
    whose: I8
    number: I16  # The constant, the selector to count, or the `Value`.


@record
class Test:
    left: Reading
    signs: I8
    right: Reading
    margin: I16  # Added to the right.
    discipline: I8  # A bit, for a Challenge, a Stat Check or a Stat Fail.


@record
class Step:
    verb: I8
    actor: I8
    pick: I8
    target: I8  # Which of its ability's targets it acts on.
    another: bool
    follows: bool  # It acts on "it".
    optional: bool
    brief: bool  # Until the combat ends.
    stage: I8
    needs_hive: bool
    positional: bool  # Whether it depends on where creatures stand.
    universal: bool  # A rule for all creatures.
    martial: bool  # Whether it depends on who is fighting.
    guards_damage: bool  # A gate before one step that adds a fixed amount to the attack.
    by_card: bool  # Whether a test reads each creature.
    selector: I16
    other: I16  # A second selector, or an ability.
    per: I16
    amount: I16  # For a gate, how many steps it guards.
    mask: I64  # Values, or kinds of harm.
    reads: I64  # The values that it depends on.
    first_test: I16
    stop_test: I16


@record
class Ability:
    """Its costs are the steps from `first` to `effects`."""

    timing: I8
    card: I16
    first: I16
    effects: I16
    stop: I16
    counters: I8  # Its cost in counters, for a quick refusal.
    needs_burst: bool  # Whether it targets something there, likewise.
    personal: bool  # Whether what it acts on depends on whose it is.
    aims_alike: bool  # Whether its targets are the same, whichever creature of a side has it.
    target_count: I8
    targets: Annotated[Array[I16], MAX_TARGETS]  # Steps.
    dealer: I16  # For `DEALS_DAMAGE`, a selector and the harm.
    harm: I16


@record
class Text:
    """A text box. Its innate abilities that only add to its own creature are summed in `plain`."""

    plain: Values
    first_step: I16
    stop_step: I16
    first_ability: I16
    stop_ability: I16
    mutes: bool  # Whether an innate step takes abilities away.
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
    family: I16  # Versions of a name share it.
    share: I8  # How much of its family's two places it takes: 3 if it is left out.
    legendary: bool
    admits: I16  # A bit for each `2 * tribe + minion` of creature that its loyalty allows.
    counters: I8  # A creature's to start with, or a mugic's cost.
    points: I8
    base: I16
    elements: I8
    bonuses: Annotated[Array[I16], ELEMENTS]
    initiative: I8
    initiative_by: I64
    spell: I16  # A mugic's or an attack's ability.
    profile: Profile  # For the scripted player: what an attack's damage depends on.
    printed: Values
    texts: Annotated[Array[Text], 2]  # Normal, and brainwashed.


@record
class Options:
    army: I8
    sizes: Annotated[Array[I8], len(Type)]
    build_points: I32
    scans: I8
    brief_elements: bool
    must_move: bool
    activated: bool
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
    cheapest: Annotated[Array[I16], MAX_PIECES + 1]  # The fewest build points of so many attacks.
    example: Annotated[Array[I16], 3 * MAX_ARMY + 2 * MAX_PIECES]  # One legal deck.


@record
class Setup:
    options: Options
    known_decks: bool
    from_script: bool  # A script's decks are never shuffled.
    # Whether an innate ability reads something that changes all the time, such as counters.
    watchful: bool
    # Whether an innate ability could tell if texts' plain parts were added ahead of their turn.
    in_strict_order: bool
    pool_size: I32
    neighbours: Annotated[Array[I64], CREATURES]
    halves: Annotated[Array[I64], 2]
    starts: Annotated[Array[I8], CREATURES]  # Each creature's first space.
    typical: Profile  # Of twenty attacks.
    cards: Annotated[Array[Card], MAX_CARDS]
    abilities: Annotated[Array[Ability], MAX_ABILITIES]
    steps: Annotated[Array[Step], MAX_STEPS]
    selectors: Annotated[Array[Selector], MAX_SELECTORS]
    tests: Annotated[Array[Test], MAX_TESTS]
    theme_count: I8
    themes: Annotated[Array[Theme], TRIBES]
    everything: Annotated[Array[Shelf], len(Type)]  # For guesses at hidden cards.
