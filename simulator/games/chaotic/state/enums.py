"""The enumerations that Chaotic's records hold."""

from enum import IntEnum


class Type(IntEnum):
    CREATURE = 0
    BATTLEGEAR = 1
    MUGIC = 2
    ATTACK = 3
    LOCATION = 4


class Value(IntEnum):
    """A creature's characteristics. One with a gap after it has a value per stat or element.

    Those from `SWIFT` on are abilities, and go when the creature loses its abilities.
    """

    COURAGE = 0
    POWER = 1
    WISDOM = 2
    SPEED = 3
    ENERGY = 4
    ELEMENT = 5
    IMMOBILE = 9
    MOVES_ANYWHERE = 10
    SWIFT = 11
    RANGE = 12
    STRIKE = 13
    SURPRISE = 14
    DISARM = 15
    INVISIBILITY = 16
    UNSEEN_STRIKE = 17  # These three hold only against a foe without Invisibility.
    UNSEEN_SURPRISE = 18
    UNSEEN_DISARM = 19
    RECKLESSNESS = 20
    FLUIDMORPH = 21
    UNTARGETABLE = 22
    ANY_TRIBE = 23
    INTIMIDATE = 24
    SUPPORT = 29
    ELEMENT_BONUS = 34
    PROOF = 38
    OUTPERFORM = 42
    EXHAUST = 46
    DEFENDER = 50


class Kind(IntEnum):
    """What a selector selects, as bits. Only the decks, and the three on the burst, combine."""

    CREATURE = 1 << 0
    GEAR = 1 << 1  # Named by its bearer.
    FALLEN = 1 << 2
    SPENT_GEAR = 1 << 3
    HELD_MUGIC = 1 << 4
    SPENT_MUGIC = 1 << 5
    HELD_ATTACK = 1 << 6  # These three are pieces of one side's deck.
    SPENT_ATTACK = 1 << 7
    STACKED_ATTACK = 1 << 8
    ATTACK_DECK = 1 << 9
    LOCATION_DECK = 1 << 10
    MUGIC = 1 << 11
    ABILITY = 1 << 12
    ATTACK = 1 << 13
    LOCATION = 1 << 14
    MIRAGE = 1 << 15


class Relation(IntEnum):
    """Bits for how a selected thing must stand to the effect's source, or to its scene."""

    SELF = 1 << 0
    FOE = 1 << 1
    ALLIED = 1 << 2
    ENEMY = 1 << 3
    ENGAGED = 1 << 4
    INFECTED = 1 << 5
    IT = 1 << 6
    ADJACENT = 1 << 7
    ON_OWN_SIDE = 1 << 8
    IN_MIRAGE = 1 << 9
    EQUIPPED = 1 << 10
    FACE_UP = 1 << 11
    THAT = 1 << 12
    DEALER = 1 << 13
    VICTIM = 1 << 14
    TARGETED = 1 << 15
    MARKED = 1 << 16
    AIMED_AT_SELF = 1 << 17
    ONE_TARGET = 1 << 18
    FIRST = 1 << 19
    ACTIVATED = 1 << 20
    ALIKE = 1 << 21
    EXPOSED = 1 << 22
    CASTABLE = 1 << 23
    NATURAL = 1 << 24
    PICKED_TRIBE = 1 << 25


class Link(IntEnum):
    """How a selected thing must stand to those of a second selector."""

    NONE = 0
    OF = 1
    BESIDE = 2
    FIGHTING = 3
    TEAMMATE = 4
    AIMED_AT = 5
    TRIBE = 6
    ELEMENT = 7
    NAME = 8


class Pick(IntEnum):
    ALL = 0
    TARGET = 1  # Named when the ability is announced, and checked again when it resolves.
    CHOSEN = 2  # Named when the step happens.
    RANDOM = 3


class Actor(IntEnum):
    CONTROLLER = 0
    ACTIVE = 1
    WAITING = 2
    OPPONENT = 3
    NAMED = 4  # By a gate's selector.
    SUBJECT = 5  # The side of what an event happened to.


class Span(IntEnum):
    """How long a continuous step lasts, from when it resolves."""

    TURN = 0
    COMBAT = 1
    THIS_ATTACK = 2
    NEXT_ATTACK = 3
    ONCE = 4  # Until the ability that it gives has triggered.
    FACE_UP = 5  # Beyond this turn, while the creature's gear stays face up.


class Stage(IntEnum):
    """When a continuous step applies. Kernels compare the first four, which are in order."""

    IN_ORDER = 0
    # An innate loss follows the gains that came into force with it. Otherwise the side that is
    # listed later would get back what it lost.
    LOSS = 1
    READER = 2  # It reads characteristics, so it waits for all of those above.
    BAR = 3  # "Cannot have" overrules them all.
    EARLY = 4  # It changes types, which all the others read.


class Harm(IntEnum):
    """Bits for what is dealing damage. The lowest four are an attack's elements."""

    ATTACK = 1 << 4
    FIRST_ATTACK = 1 << 5
    MUGIC = 1 << 6
    ABILITY = 1 << 7
    ACTIVATED = 1 << 8
    RECKLESSNESS = 1 << 9
    PLAIN_ATTACK = 1 << 10  # With no element, and no check on a discipline.
    CHECKED = 1 << 11  # Four bits: the disciplines that an attack checks.
    MATCHED = 1 << 15  # Four bits: the elements that both the attack and its creature have.


class Gauge(IntEnum):
    CONSTANT = 0
    VALUE = 1  # Of one creature.
    FEATURE = 2  # Likewise.
    COUNT = 3  # From here to `TOP_POINTS`, of a selector's things.
    TOTAL = 4
    LOWEST = 5
    HIGHEST = 6
    SHARED = 7
    TOP_POINTS = 8
    HIVE = 9
    OWN_TURN = 10
    DONE = 11
    AMOUNT = 12
    NOTED = 13
    SPENT = 14
    CARD_POINTS = 15
    LAST_DAMAGE = 16


class Feature(IntEnum):
    """A number that one thing has. `ELEMENTS` and `TRIBES` are sets, which are counted."""

    VALUE = 0
    SCANNED = 1
    PICKED = 2
    WORST = 3
    BEST = 4
    CURRENT_ENERGY = 5
    DAMAGE = 6
    DEALT = 7
    TAKEN = 8
    COUNTERS = 9
    SCANNED_COUNTERS = 10
    TOKENS = 11
    POINTS = 12
    COST = 13
    ELEMENTS = 14
    TRIBES = 15


class Check(IntEnum):
    NONE = 0
    CHALLENGE = 1
    STAT_CHECK = 2
    STAT_FAIL = 3
    OTHER = 4  # An element, or Hive.


class Whose(IntEnum):
    OWN = 0
    FOE = 1
    ITS = 2
    ITS_FOE = 3


class Timing(IntEnum):
    """When an ability goes on the burst. All from `COMBAT_START` on are events."""

    MUGIC = 0
    ATTACK = 1
    ACTIVATED = 2
    KEYWORD = 3
    COMBAT_START = 4
    COMBAT_END = 5
    TURN_START = 6
    TURN_END = 7
    REVEALED = 8
    ANY_MOMENT = 9
    HIVE_ON = 10
    HIVE_OFF = 11
    MUGIC_SPENT = 12
    SHUFFLED = 13  # These three happen to decks.
    GIVES_LOCATION = 14
    GIVES_ATTACK = 15
    GEAR_UP = 16  # These five happen to gear.
    GEAR_DOWN = 17
    GEAR_REVEALED = 18  # By combat. It can only be barred.
    GEAR_DESTROYED = 19
    GEAR_DISCARDED = 20
    DEALS_DAMAGE = 21  # The rest happen to creatures.
    TAKES_DAMAGE = 22
    HEALS = 23
    GAINS_ENERGY = 24
    LOSES_ENERGY = 25
    GAINS_DISCIPLINES = 26
    LOSES_DISCIPLINES = 27
    GAINS_ELEMENT = 28
    LOSES_ELEMENT = 29
    LOSES_INVISIBILITY = 30
    GAINS_COUNTER = 31
    LOSES_COUNTER = 32
    DESTROYED = 33
    DISCARDED = 34
    REVIVED = 35
    INFECTED = 36
    UNINFECTED = 37
    PLAYS = 38
    TARGETED = 39
    LEAVES = 40
    MOVES = 41
    RELOCATED = 42
    STARTS_COMBAT = 43
    ENGAGES = 44
    WINS_INITIATIVE = 45
    LOSES_INITIATIVE = 46
    WINS_COMBAT = 47
    FAILS_CHECK = 48
    WINS_CHALLENGE = 49  # Then one more for each discipline.


class Manner(IntEnum):
    """How an ability answers its event."""

    ON_THE_BURST = 0
    AT_ONCE = 1
    INSTEAD = 2  # At once, and the event does not happen.


class Flag(IntEnum):
    """Exceptions to the rules. The state has the set of creatures for each."""

    CANNOT_SPEND = 0
    GEAR_UNTARGETABLE = 1
    SEES_INVISIBLE = 2
    RANDOM_ATTACKS = 3
    TOP_ATTACKS = 4
    OPENS_AGAIN = 5
    SURE_OPENING = 6
    FAILS_CHALLENGES = 7
    FAILS_CHECKS = 8
    PASSES_CHECKS = 9
    IDLE_CHECKS = 10
    LURES = 11
    SEEKS_MIRAGE = 12
    MUST_ATTACK = 13
    BLOCKS = 14
    ROOTED = 15
    PULLS = 16
    REPELS_MIRAGE = 17
    INTERCEPTS_RANGE = 18
    RECASTS = 19
    ATTRACTS = 20
    ROAMS = 21
    CASTS_FOR = 22  # Then one more for each tribe.


class Where(IntEnum):
    """The empty spaces that a creature may be put in."""

    ANYWHERE = 0
    OWN_SIDE = 1
    ADJACENT = 2
    BESIDE = 3
    SPACE_OF = 4
    MIRAGE = 5


class Picking(IntEnum):
    """What a step picks: a set of disciplines, elements or tribes."""

    DISCIPLINE = 0
    ANOTHER_DISCIPLINE = 1
    ELEMENT = 2
    TRIBE = 3
    ONE_HELD = 4
    WORST = 5
    ELEMENTS = 6  # From here on, no player chooses.
    SCANNED_ELEMENTS = 7
    INITIATIVE_DISCIPLINE = 8
    INITIATIVE_ELEMENT = 9


class Fate(IntEnum):
    """Where a card goes from the burst."""

    DISCARDS = 0
    HAND = 1
    BANISHED = 2
    BOTTOM = 3


class Keyword(IntEnum):
    """The first abilities of a setup are those that keywords trigger."""

    INTIMIDATE = 0
    EXHAUST = 5
    PROOF = 9
    RECKLESSNESS = 10
    DISARM = 11
    UNSEEN_DISARM = 12
    FLUIDMORPH = 13
    MIRAGE = 14


class Initiative(IntEnum):
    NONE = 0
    STAT = 1
    HAS = 2
    TRAIT = 3
    COUNTERS = 4
    SCANNED_ENERGY = 5
    SCANNED_COUNTERS = 6
    ELEMENTS = 7


class Scans(IntEnum):
    MID = 0
    MIN = 1
    MAX = 2
    RANDOM = 3


class Arrival(IntEnum):
    """What stands in the list of lasting effects for a card whose text came into force then."""

    CREATURE = -1
    GEAR = -2
    LOCATION = -3


class Phase(IntEnum):
    """What comes next, once both players pass on an empty burst."""

    ACTION = 0
    INITIATIVE = 1
    STRIKE = 2
    RECOVERY = 3
    TURN_END = 4
    PLAY = 5  # These four follow with no priority.
    CHALLENGE = 6
    ENGAGE = 7
    NEW_TURN = 8


class Act(IntEnum):
    """The kinds of move. The state names the decision that it waits for by one of them."""

    PASS = 0
    CAST = 1
    USE = 2
    MOVE = 3
    END = 4
    STRIKE = 5
    TARGET = 6
    CHOOSE = 7
    YES = 8
    SKIP = 9
    RETARGET = 10
    SPACE = 11
    ELEMENT = 12
    TOP = 13
    BOTTOM = 14
    INTERCEPT = 15
    SHOWDOWN = 16
    DISCIPLINE = 17
    TRIBE = 18
    SPEND = 19
    NEXT = 20


class Happening(IntEnum):
    """What the kernels announce, with these details."""

    TURN = 1  # Turn, side.
    LOCATION = 2  # Card.
    COMBAT = 3  # Attacker, defender, space.
    GEAR_REVEALED = 4  # Creature.
    FIGHTER = 5  # Creature, its five stats, damage, elements.
    INITIATIVE = 6  # Creature.
    DREW = 7  # Side, card.
    TRIGGERED = 8  # Ability, source, times.
    RESOLVES = 9  # Ability, source, times.
    FIZZLES = 10  # Ability, source.
    STEP = 11  # Step, side, the things that it acted on, amount, values.
    CHECK = 12  # Step, passed.
    DAMAGE_SUM = 13  # Base, elements, text, keywords, other effects.
    DAMAGED = 14  # Creature, amount, damage, energy.
    HEALED = 15  # Creature, amount, damage, energy.
    DEFEATED = 16  # Creature.
    STALEMATE = 17
    SHOWDOWN = 18
    RESHUFFLED = 19  # Side.
    DISCIPLINE = 20  # Discipline.
    POWER_CARD = 21  # Side, power, the foe's value after it.
    COIN = 22  # Heads.
    PLACED = 23  # Creature or NONE for the Mirage, space.
    GEAR_HIDDEN = 24  # Creature.
    PREVENTED = 25  # Event.
    FORCED = 26  # Side, the attack that it had to play.
