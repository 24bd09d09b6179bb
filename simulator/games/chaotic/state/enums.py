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


class Kind(IntEnum):
    """What a selector selects, as bits. Only the three on the burst can be combined."""

    CREATURE = 1
    GEAR = 2
    FALLEN = 4
    HELD_MUGIC = 8
    SPENT_MUGIC = 16
    ATTACK_DECK = 32
    LOCATION_DECK = 64
    LOCATION = 128
    MUGIC = 256
    ABILITY = 512
    ATTACK = 1024


class Relation(IntEnum):
    """Bits for how a selected thing must stand to the effect's source."""

    SELF = 1
    FOE = 2
    ALLIED = 4
    ENEMY = 8
    ENGAGED = 16
    ADJACENT = 32
    INFECTED = 64
    ON_OWN_SIDE = 128
    IT = 256
    AIMED_AT_SELF = 512
    ONE_TARGET = 1024
    FIRST = 2048


class Pick(IntEnum):
    ALL = 0
    TARGET = 1  # Named when the ability is announced, and checked again when it resolves.
    CHOSEN = 2  # Named when the step happens.


class Actor(IntEnum):
    CONTROLLER = 0
    ACTIVE = 1
    WAITING = 2


class Verb(IntEnum):
    """Those before `GATE` are continuous: innate, or lasting from when they resolve."""

    GET = 0
    LOSE = 1
    LOSE_ABILITIES = 2
    GRANT = 3
    DEALS = 4
    TAKES = 5
    HARMLESS = 6
    PAYS = 7
    FORBID = 8
    SHROUD = 9
    RIDER = 10
    DEFEND = 11
    ONCE = 12
    GATE = 13
    DAMAGE = 14
    ATTACK_DAMAGE = 15
    HEAL = 16
    COUNTERS = 17
    HIVE = 18
    DESTROY = 19
    NEGATE = 20
    REDIRECT = 21
    SET_DAMAGE = 22
    REVIVE = 23
    RECALL = 24
    DISCARD = 25
    SCRY = 26
    ARRANGE = 27
    SHUFFLE = 28
    RECYCLE = 29
    NEW_LOCATION = 30
    REVEAL = 31
    ANY_ELEMENT = 32
    INFECT = 33
    UNINFECT = 34


class Stage(IntEnum):
    """When a continuous step applies."""

    IN_ORDER = 0
    READER = 1  # It reads characteristics, so it waits for all of those in order.
    BAR = 2  # "Cannot have" overrules both.


class Harm(IntEnum):
    """Bits for what is dealing damage. The lowest four are an attack's elements."""

    ATTACK = 16
    FIRST_ATTACK = 32
    MUGIC = 64
    ABILITY = 128


class Gauge(IntEnum):
    CONSTANT = 0
    COUNT = 1
    HIVE = 2
    DONE = 3
    COUNTERS = 4
    CURRENT_ENERGY = 5
    VALUE = 6


class Whose(IntEnum):
    OWN = 0
    FOE = 1
    ITS = 2
    ITS_FOE = 3


class Timing(IntEnum):
    MUGIC = 0
    ATTACK = 1
    ACTIVATED = 2
    COMBAT_START = 3
    COMBAT_END = 4
    REVEALED = 5
    DEALS_DAMAGE = 6
    KEYWORD = 7


class Keyword(IntEnum):
    """The first abilities of a setup are those that keywords trigger."""

    INTIMIDATE = 0
    EXHAUST = 5
    PROOF = 9
    RECKLESSNESS = 10
    DISARM = 11
    UNSEEN_DISARM = 12
    FLUIDMORPH = 13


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
    STEP = 11  # Step, side, the things that it acted on, amount.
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
