"""The records of a game of Chaotic in progress.

Creatures 0 to 27 are side A's and 28 to 55 side B's, in list order; gear and mugic are numbered the
same way. Deck 2s is side s's attacks, and 2s + 1 its locations. A *piece* is one card of a deck.
Sets of any of these, of spaces and of places on the burst are bit masks.
"""

from typing import Annotated

from simulator.engine.language.kernels import (
    bits,
    copy_before,
    copy_into,
    either,
    inline,
    kernel,
    where_at_least,
)
from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves
from simulator.games.chaotic.state.enums import Act, Flag, Value
from simulator.games.chaotic.state.setup import (
    CREATURES,
    ELEMENT_VALUES,
    EVENTS,
    FLAGS,
    MAX_ARMY,
    MAX_LOOPS,
    MAX_PIECES,
    NONE,
    STATS,
    TRAITS,
    TRIBES,
    Entry,
    Profile,
    Scene,
    Values,
)

MAX_BURST = 62
RUNNING = MAX_BURST  # The place of the entry that is resolving.
MAX_RESPONSES = 40  # Players add nothing to a burst this deep, which leaves room for triggers.
MAX_LASTING = 250
MAX_RULES = 250
MAX_OFFERS = 200
MAX_RIDERS = 8
MAX_ACTIONS = 5_000  # Resolutions and repeats in one turn.
MAX_WAITING = 120

Cards = Annotated[Array[I16], 64]  # Room for any pieces, in whole vectors.


@record
class Creature:
    card: I16
    gear: I8  # The piece that it bears, or last bore.
    space: I8
    counters: I16
    tokens: I16
    damage: I16
    dealt: I16  # Attack damage this turn.
    taken: I16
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
    last_drawn: I32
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
    verb: I8  # The step's.
    side: I8
    source: I8
    dormant: bool  # It waits for the next attack.
    cards: I64
    values: I64  # The step's mask, or what was picked for it.


@record
class Offer:
    """An activated or triggered ability in play."""

    ability: I16
    timing: I8
    source: I8
    side: I8
    own: bool  # It is the creature's, and not its gear's.
    given_by: I16  # The lasting effect that gave it, or NONE.
    following: I16  # The next offer of its side and timing, or NONE.


@record
class Run:
    """The steps being carried out: an entry's costs, or its effects."""

    active: bool
    paying: bool
    paid_for: I32  # The place of the entry whose costs they are.
    entry: Entry
    step: I32
    stop: I32
    it: I64  # What the step before acted on.
    held: I64  # The first of a step's two things.
    exposed: I64
    player: I32  # The one whom a gate named.
    loops: Annotated[Array[I8], MAX_LOOPS]
    judged: I32  # The Challenges whose events have happened.
    matched: I32  # The elements that both the attack and its creature have.
    added_checks: I32  # The disciplines that its riders check.
    text_damage: I32
    successes: I32  # The disciplines whose checks were won.
    rider_count: I32
    riders: Annotated[Array[I16], MAX_RIDERS]
    looked_at: I32  # Cards of a deck that are still to be put in order, and those above them.
    settled: I32


@record
class Waiting:
    """A step that applies after the others: an innate one, or a lasting effect's."""

    step: I16
    side: I8
    source: I8
    lasting: I16  # Or NONE.
    since: I16  # How many lasting effects came into force before it.


@record
class Looks:
    """Sets of creatures, by what their own texts hold, or by what their gear's do."""

    muting: I64
    retyping: I64
    minding_order: I64
    wordy: Annotated[Array[I64], 2]  # Without Hive, and with it.
    mute: I64  # The texts that are off.
    summed: I64  # Those whose plain part is in the values from the start of a refresh.


@record
class State:
    asking: I32
    to_move: I32
    choices: I64
    owner: I32  # Whose attacks those are, if they are attacks.
    outcome: I32
    is_cut_off: bool
    is_trial: bool  # A player's own copy, in which nobody responds and play stops with the burst.
    turns: I32
    active: I32
    phase: I32
    actions: I32  # This turn's, to cut off an endless one.
    last_combat: I32
    contested: I32  # The space where a combat is about to start.
    spoiling: I64  # Those that may start a combat, though this turn has had one.
    compelled: I64  # Those that must move before any other.
    must_move: bool
    done_moving: bool

    priority: I32
    passes: I32
    depth: I32
    announced: I32  # The entries below this have their targets, and are paid for.
    run: Run
    scene: Scene

    in_combat: bool
    fighters: Annotated[Array[I32], 2]
    foes: Annotated[Array[I8], 1 + CREATURES]  # Counted from 1 both ways, so that NONE is 0.
    striker: I32
    strikes: Annotated[Array[I32], 2]
    last_damage: I32
    harmless: I32  # Attacks in a row that dealt no damage.

    army: I64
    alive: I64
    engaged: I64
    fading: I64  # Fallen since the burst was last empty: rules still reach what they played.
    ghosts: I64  # Fallen creatures that selectors find for the moment.
    banished: I64
    buried: I64  # Those with a text for the discards.
    used: I64  # Those that have fought or played something.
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

    gear: I64  # These five are sets of pieces, and the rest sets of bearers.
    spent_gear: I64
    buried_gear: I64
    used_gear: I64
    shown_gear: I64
    gear_cards: Cards
    equipped: I64
    face_up: I64
    just_revealed: I64
    silenced_gear: I64

    mugic: I64
    held_mugic: I64
    spent_mugic: I64
    shown_mugic: I64
    used_mugic: I64
    mugic_cards: Cards

    location: I32  # A piece of its side's deck, or NONE.
    location_side: I32
    location_tokens: I32
    mirage: I32  # Likewise.
    mirage_side: I32
    mirage_space: I32  # NONE until it is placed.
    silenced_location: bool
    hive: bool

    creatures: Annotated[Array[Creature], CREATURES]
    decks: Annotated[Array[Stack], 4]
    profiles: Annotated[Array[Profile], 2]
    shuffles: Annotated[Array[Stream], 2]
    table: Stream
    happened: Annotated[Array[I64], EVENTS]  # This turn, and to whom.
    fleeting: bool  # Whether a lasting effect may be for one attack.
    enduring: bool  # Whether one may outlast the turn.
    lasting_count: I32

    # What spares `refresh` a look at every creature.
    notable: I64  # Those that have ever had one of the `NOTABLE_VALUES`.
    altered: I64  # Those whose values are not just what is printed and summed.
    retyping: bool  # Whether a location or a lasting effect may change types this turn.
    retyping_elsewhere: bool  # Likewise, at any time, a card's third text.
    retyped: bool  # Whether any creature's types differ from its card's.
    own_texts: Looks
    gear_texts: Looks  # Of face-up gear.

    # The rest follows from the above, and `refresh` works it out again when it is stale.
    stale: bool
    watchful: bool  # Whether it is stale after every step.
    depends: I64  # The events that make it stale.
    entangled: I64  # The values that the waiting steps read or change.
    concerned: I64  # The creatures that local steps look at.
    depends_widely: I64  # The parts of `depends` and `entangled` that hold for any creature.
    entangled_widely: I64
    supporters: I64
    untargetable: I64
    fluid: I64
    universal_casters: I64
    kin: Annotated[Array[I8], CREATURES]  # How many creatures support each supporter.
    able: I32  # A bit for each side that may have something to play.
    may_activate: I32  # Likewise, for abilities alone.
    idle: I32  # Those that were found to have nothing, until what they await comes about.
    awaited_kinds: I32  # Of entries on the burst.
    awaited_events: I64
    awaited_values: I64
    discount: I32  # The most that rules could take off a mugic's cost.
    castable: I64  # The mugic in hand with any of the following.
    casters: Annotated[Array[I64], CREATURES]  # For each, those with its tribe and the counters.
    any_casters: I64
    casting: Annotated[Array[I64], TRIBES]  # Each tribe's casters then. For generic, who recasts.
    brainwashed: I64
    washed: Annotated[Array[I64], 2]  # Those that effects keep from Brainwashing, and force to it.
    timings: I64  # A bit for the `Timing` of each offer.
    heeded: Annotated[Array[I64], 2]  # Those whose dealing, and taking, damage may trigger one.
    hindered: I64  # A bit for each event that may be barred or replaced.
    barred: Annotated[Array[I64], EVENTS]
    flags: Annotated[Array[I64], FLAGS]
    verbs: I32  # A bit for the `Verb` of each rule.
    has_bars: bool  # Whether a waiting step is a "cannot have".
    has_readers: bool  # Whether a waiting step reads values.
    applied: I32  # How many lasting effects a refresh has been through.
    waiting_count: I32
    rule_count: I32
    offer_count: I32
    offered: Annotated[Array[I64], 2]  # For each side, a bit for the `Timing` of each offer.
    first_offers: Annotated[Array[Array[I16]], EVENTS, 2]  # By those timings, and side.
    last_offers: Annotated[Array[Array[I16]], EVENTS, 2]
    padding: Annotated[Array[I64], 6]  # To whole cache lines.

    # Most of the record's size, of which a game uses little. It starts on a cache line, and holds
    # what the last game left.
    values: Annotated[Array[Values], CREATURES]  # A fallen creature keeps its last.
    plays: Moves  # Those of the side that is asked whether it passes.
    burst: Annotated[Array[Entry], MAX_BURST]
    lasting: Annotated[Array[Effect], MAX_LASTING]
    waiting: Annotated[Array[Waiting], MAX_WAITING]
    rules: Annotated[Array[Effect], MAX_RULES]
    offers: Annotated[Array[Offer], MAX_OFFERS]


@kernel
def copy_game(target: State, source: State) -> None:
    """Several times quicker than `copy_into`, as it leaves out the room that is not in use."""
    copy_before(target, source, source.values)
    for creature in bits(source.army):
        copy_into(target.values[creature], source.values[creature])
    target.plays.size = source.plays.size if source.asking == Act.PASS else 0
    for index in range(target.plays.size):
        target.plays.items[index] = source.plays.items[index]
    for index in range(source.depth):
        copy_into(target.burst[index], source.burst[index])
    for index in range(source.lasting_count):
        copy_into(target.lasting[index], source.lasting[index])
    for index in range(source.rule_count):
        copy_into(target.rules[index], source.rules[index])
    for index in range(source.offer_count):
        copy_into(target.offers[index], source.offers[index])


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
def placed_location(state: State) -> int:
    """The Mirage's card, or NONE."""
    if state.mirage == NONE:
        return NONE
    return state.decks[2 * state.mirage_side + 1].cards[state.mirage]


@inline
def top_of(deck: Stack, count: int) -> int:
    pieces = 0
    for place in range(max(deck.size - count, 0), deck.size):
        pieces |= 1 << deck.order[place]
    return pieces


@inline
def gear_of(state: State, creature: int) -> int:
    return state.gear_cards[state.creatures[creature].gear]


@inline
def entry_at(state: State, place: int) -> Entry:
    return state.run.entry if place == RUNNING else state.burst[place]


@inline
def flagged(state: State, flag: int, creature: int) -> bool:
    return state.flags[flag] & bit(creature) != 0


@inline
def is_unseen(state: State, creature: int, foe: int) -> bool:
    """Whether a creature's Invisibility works against a foe."""
    is_blind = state.values[foe][Value.INVISIBILITY] == 0
    return is_blind | flagged(state, Flag.SEES_INVISIBLE, creature)


@inline
def cut_off(state: State) -> None:
    """End a game that has outgrown a limit."""
    state.is_cut_off = True


@inline
def rules_with(state: State, verb: int) -> int:
    """How many rules to look through for those with a verb."""
    return state.rule_count if state.verbs >> verb & 1 else 0


@inline
def file_offer(state: State, index: int) -> None:
    """Put it last among those of its side and timing."""
    offer = state.offers[index]
    timing, side = offer.timing, offer.side
    has_others = state.offered[side] >> timing & 1
    state.offers[either(has_others, state.last_offers[timing][side], index)].following = index
    state.first_offers[timing][side] = either(has_others, state.first_offers[timing][side], index)
    state.last_offers[timing][side], offer.following = index, NONE
    state.offered[side] |= 1 << timing


@inline
def first_offer(state: State, timing: int, side: int) -> int:
    return state.first_offers[timing][side] if state.offered[side] >> timing & 1 else NONE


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
