"""The records of a game of Chaotic in progress.

Creatures 0 to 27 are side A's and 28 to 55 side B's, in list order; gear and mugic are numbered the
same way. Deck 2s is side s's attacks, and 2s + 1 its locations. A *piece* is one card of a deck.
Sets of any of these, of spaces and of places on the burst are bit masks.
"""

from typing import Annotated

from simulator.engine.language.kernels import inline, where_at_least
from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.games.chaotic.state.enums import Value
from simulator.games.chaotic.state.setup import (
    CREATURES,
    ELEMENT_VALUES,
    MAX_ARMY,
    MAX_PIECES,
    MAX_TARGETS,
    NONE,
    STATS,
    TRAITS,
    TRIBES,
    Profile,
    Values,
)

MAX_BURST = 62
MAX_RESPONSES = 40  # Players add nothing to a burst this deep, which leaves room for triggers.
MAX_LASTING = 250
MAX_RULES = 250
MAX_OFFERS = 200
MAX_RIDERS = 4
MAX_WAITING = 120

Cards = Annotated[Array[I16], 64]  # Room for any pieces, in whole vectors.


@record
class Creature:
    card: I16
    gear: I16
    space: I8
    counters: I16
    damage: I16
    scan: Annotated[Array[I16], STATS]


@record
class Stack:
    """A deck of attacks or locations, with its hand and discards."""

    total: I32
    cards: Cards  # By piece.
    size: I32
    order: Annotated[Array[I8], MAX_PIECES]  # The top one last.
    hand: I64
    discards: I64
    opening: I64
    drawn: I64
    shown: I64  # Played or revealed at some time.
    seen: I64  # The pieces whose card the opponent knows.
    placed: Annotated[Array[I64], 2]  # For each side, those that it could point to.


@record
class Effect:
    """A continuous step in force, on a set of creatures."""

    step: I16
    amount: I16
    verb: I8  # The step's, for a rule.
    cards: I64
    values: I64  # The step's mask, or the element that was chosen for it.


@record
class Offer:
    """An activated or triggered ability in play."""

    ability: I16
    source: I8
    side: I8
    own: bool  # It is the creature's, and not its gear's.


@record
class Entry:
    """Something on the burst."""

    ability: I16
    side: I8
    source: I8
    piece: I8
    negated: bool
    times: I16
    damage: I16  # What an attack was set to deal, or NONE.
    subject: I8  # The creature that set a trigger off.
    aimed: I8  # How many of its targets are named.
    targets: Annotated[Array[I8], MAX_TARGETS]


@record
class Run:
    """The steps being carried out: an entry's costs, or its effects."""

    active: bool
    paying: bool
    entry: Entry
    step: I32
    stop: I32
    it: I64  # What the step before acted on.
    matched: I32  # The elements that both the attack and its creature have.
    text_damage: I32
    successes: I32  # The disciplines whose checks were won.
    rider_count: I32
    riders: Annotated[Array[I16], MAX_RIDERS]
    looked_at: I32  # Cards of a deck that are still to be put in order, and those above them.
    settled: I32


@record
class Waiting:
    """A step that applies after the others: an innate one, or with `cards` a lasting one."""

    step: I16
    side: I8
    source: I8
    cards: I64


@record
class Looks:
    """Sets of creatures, by what their own texts hold, or by what their gear's do."""

    muting: I64
    wordy: Annotated[Array[I64], 2]  # Without Hive, and with it.
    mute: I64  # The texts that are off.
    summed: I64  # Those whose plain part is in the values from the start of a refresh.


@record
class State:
    asking: I32
    to_move: I32
    choices: I64
    outcome: I32
    is_cut_off: bool
    turns: I32
    active: I32
    phase: I32
    actions: I32  # This turn's, to cut off an endless one.
    last_combat: I32
    must_move: bool
    done_moving: bool

    priority: I32
    passes: I32
    depth: I32
    announced: I32  # The entries below this have their targets, and are paid for.
    run: Run

    in_combat: bool
    fighters: Annotated[Array[I32], 2]
    foes: Annotated[Array[I8], 1 + CREATURES]  # Counted from 1 both ways, so that NONE is 0.
    striker: I32
    strikes: Annotated[Array[I32], 2]
    harmless: I32  # Attacks in a row that dealt no damage.

    army: I64
    alive: I64
    engaged: I64
    fought: I64  # At any time.
    moved: I64
    infected: I64
    minions: I64
    chieftains: I64
    tribes: Annotated[Array[I64], TRIBES]
    having: Annotated[Array[I64], TRAITS]
    has_cast: I64
    hurt: I64  # Those that may have to be defeated.
    arrived: I64  # Returned to play this turn.
    silenced: I64
    occupied: Annotated[Array[I64], 2]

    gear: I64
    equipped: I64
    face_up: I64  # Destroyed gear is face up too.
    just_revealed: I64
    silenced_gear: I64

    mugic: I64
    held_mugic: I64
    spent_mugic: I64
    shown_mugic: I64
    mugic_cards: Cards

    location: I32  # A piece of the active side's deck, or NONE.
    location_side: I32
    silenced_location: bool
    hive: bool

    creatures: Annotated[Array[Creature], CREATURES]
    decks: Annotated[Array[Stack], 4]
    profiles: Annotated[Array[Profile], 2]
    shuffles: Annotated[Array[Stream], 2]
    table: Stream
    burst: Annotated[Array[Entry], MAX_BURST]
    lasting_count: I32
    lasting: Annotated[Array[Effect], MAX_LASTING]

    # What spares `refresh` a look at every creature.
    notable: I64  # Those that have ever had one of the `NOTABLE_VALUES`.
    altered: I64  # Those whose values are not just what is printed and summed.
    own_texts: Looks
    gear_texts: Looks  # Of face-up gear.

    # The rest follows from the above, and `refresh` works it out again when it is stale.
    stale: bool
    positional: bool  # Whether it depends on where creatures stand, beyond plain Support.
    martial: bool  # Whether it depends on who is fighting.
    entangled: I64  # The values that the waiting steps read or change.
    supporters: I64
    untargetable: I64
    fluid: I64
    universal_casters: I64
    kin: Annotated[Array[I8], CREATURES]  # How many creatures support each supporter.
    able: I32  # A bit for each side that may have something to play.
    may_activate: I32  # Likewise, for abilities alone.
    discount: I32  # The most that rules could take off a mugic's cost.
    castable: I64  # The mugic in hand with any of the following.
    casters: Annotated[Array[I64], CREATURES]  # For each, those with its tribe and the counters.
    any_casters: I64
    brainwashed: I64
    timings: I32  # A bit for the `Timing` of each offer.
    verbs: I32  # A bit for the `Verb` of each rule.
    waiting_count: I32
    waiting: Annotated[Array[Waiting], MAX_WAITING]
    rule_count: I32
    rules: Annotated[Array[Effect], MAX_RULES]
    offer_count: I32
    offers: Annotated[Array[Offer], MAX_OFFERS]
    values: Annotated[Array[Values], CREATURES]  # A fallen creature keeps its last.


@inline
def side_of(creature: int) -> int:
    return 1 if creature >= MAX_ARMY else 0


@inline
def army_of(side: int) -> int:
    return ((1 << MAX_ARMY) - 1) << (MAX_ARMY * side)


@inline
def bit(number: int) -> int:
    """The set of just that one, or the empty set for NONE."""
    return (1 << (number + 1)) >> 1


@inline
def foe_of(state: State, creature: int) -> int:
    """The creature that one is fighting, even if either has just fallen, or NONE."""
    return state.foes[creature + 1] - 1


@inline
def energy_left(state: State, creature: int) -> int:
    return state.values[creature][Value.ENERGY] - state.creatures[creature].damage


@inline
def elements_of(values: Values) -> int:
    return (where_at_least(values, 1) & ELEMENT_VALUES) >> Value.ELEMENT


@inline
def active_location(state: State) -> int:
    """The card, or NONE."""
    if state.location == NONE:
        return NONE
    return state.decks[2 * state.location_side + 1].cards[state.location]


@inline
def rules_with(state: State, verb: int) -> int:
    """How many rules to look through for those with a verb."""
    return state.rule_count if state.verbs >> verb & 1 else 0


@inline
def ask(state: State, side: int, act: int, choices: int) -> None:
    state.to_move, state.asking, state.choices = side, act, choices


@inline
def make_move(act: int, what: int, creature: int) -> int:
    """`what` is a card, an ability, a space or another thing's number."""
    return what << 11 | creature << 5 | act


@inline
def parts_of(move: int) -> tuple[int, int, int]:
    return move & 0x1F, move >> 11, move >> 5 & 0x3F
