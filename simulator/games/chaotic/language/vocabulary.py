"""The words of Chaotic's effects."""

from enum import Enum, auto
from typing import NamedTuple

from simulator.effects.language import Language
from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from simulator.games.chaotic.state.enums import (
    Gauge,
    Harm,
    Kind,
    Pick,
    Relation,
    Timing,
    Value,
    Verb,
    Whose,
)

INVISIBLE_VALUES = 0xF << Value.INVISIBILITY


class Head(Enum):
    PAY = auto()
    SACRIFICE = auto()
    TAKE = auto()
    EXPEND = auto()
    DISCARD = auto()
    ONCE = auto()
    CHALLENGE = auto()
    CHECK = auto()
    FAIL = auto()
    ELEMENT = auto()
    HIVE = auto()
    BRAINWASHED = auto()
    EACH_PLAYER = auto()


class Word(Enum):
    """Phrases that need more than a table to explain."""

    KEYWORD = auto()
    FACE_UP = auto()
    GRANTED = auto()
    DEFENDER = auto()
    ANY_ELEMENT = auto()
    ABILITIES = auto()
    HAVING = auto()
    LACKING = auto()
    NAMED = auto()
    OTHER = auto()
    ANOTHER = auto()
    UNINFECTED = auto()
    HELD = auto()
    DISCARDED = auto()
    ELEMENT_ATTACKS = auto()
    ANY = auto()
    NO = auto()
    SO = auto()
    BRIEF = auto()


class Doing(NamedTuple):
    """An action: its verb, the kinds of thing that it takes, and the sign of its number."""

    verb: Verb
    kinds: int = Kind.CREATURE
    sign: int = 1
    mask: int = 0
    bars: bool = False


class Gain(NamedTuple):
    """Values that a phrase raises: from `first` on, those of its stat or element."""

    first: int
    unseen: bool = False


_STACKS = Kind.ATTACK_DECK | Kind.LOCATION_DECK
_SPELLS = Kind.MUGIC | Kind.ABILITY
_ANY_HARM = Harm.ATTACK | Harm.MUGIC | Harm.ABILITY
_WITH_ABILITIES = Kind.CREATURE | Kind.GEAR | Kind.LOCATION

LANGUAGE = Language(
    {
        "head": {
            "at combat start": Timing.COMBAT_START,
            "at combat end": Timing.COMBAT_END,
            "on reveal": Timing.REVEALED,
            "when {cards} deals {element} damage": Timing.DEALS_DAMAGE,
            "when {cards} deals attack damage": Timing.DEALS_DAMAGE,
            "pay {number} counters": Head.PAY,
            "sacrifice {cards}": Head.SACRIFICE,
            "take {number} damage": Head.TAKE,
            "expend {element}": Head.EXPEND,
            "discard {number} mugic": Head.DISCARD,
            "once a turn": Head.ONCE,
            "challenge {stat} {number}": Head.CHALLENGE,
            "[stat] check {stat} {number}": Head.CHECK,
            "[stat] fail {stat} {number}": Head.FAIL,
            "{element}": Head.ELEMENT,
            "hive": Head.HIVE,
            "brainwashed": Head.BRAINWASHED,
            "for each player": Head.EACH_PLAYER,
        },
        "action": {
            "{keyword}": Word.KEYWORD,
            "starts face-up": Word.FACE_UP,
            "{cards} get {bonus+}": Doing(Verb.GET, Kind.CREATURE | Kind.MUGIC),
            "{cards} lose {having+}": Doing(Verb.LOSE, _WITH_ABILITIES),
            "{cards} cannot have {having+}": Doing(Verb.LOSE, _WITH_ABILITIES, bars=True),
            "{cards} cannot move": Doing(Verb.GET, mask=1 << Value.IMMOBILE),
            "{cards} can move anywhere": Doing(Verb.GET, mask=1 << Value.MOVES_ANYWHERE),
            "{cards} deal {number} more with {harm}": Doing(Verb.DEALS),
            "{cards} deal {number} less with {harm}": Doing(Verb.DEALS, sign=-1),
            "{cards} deal nothing with {harm}": Doing(Verb.HARMLESS),
            "{cards} take {number} more [from {harm}]": Doing(Verb.TAKES, mask=_ANY_HARM),
            "{cards} take {number} less [from {harm}]": Doing(Verb.TAKES, sign=-1, mask=_ANY_HARM),
            "{cards} pay {number} more for {cards}": Doing(Verb.PAYS),
            "{cards} pay {number} less for {cards}": Doing(Verb.PAYS, sign=-1),
            "{cards} cannot play {cards}": Doing(Verb.FORBID),
            "{cards} add {granted} to attacks": Doing(Verb.RIDER),
            "{cards} deals {number}": Doing(Verb.SET_DAMAGE, Kind.ATTACK),
            "deal {number} [damage]": Doing(Verb.ATTACK_DAMAGE),
            "deal {number} [damage] to {cards}": Doing(Verb.DAMAGE),
            "heal {number} [damage] [to {cards}]": Doing(Verb.HEAL),
            "put {number} counters on {cards}": Doing(Verb.COUNTERS),
            "remove {number} counters from {cards}": Doing(Verb.COUNTERS, sign=-1),
            "activate hive": Doing(Verb.HIVE),
            "destroy {cards}": Doing(Verb.DESTROY, Kind.CREATURE | Kind.GEAR),
            "negate {cards}": Doing(Verb.NEGATE, _SPELLS | Kind.ATTACK),
            "redirect {cards}": Doing(Verb.REDIRECT, _SPELLS),
            "revive {cards}": Doing(Verb.REVIVE, Kind.FALLEN),
            "recall {cards}": Doing(Verb.RECALL, Kind.SPENT_MUGIC),
            "drop {cards}": Doing(Verb.DISCARD, Kind.HELD_MUGIC),
            "scry {number} of {cards}": Doing(Verb.SCRY, _STACKS),
            "arrange {number} of {cards}": Doing(Verb.ARRANGE, _STACKS),
            "shuffle {cards}": Doing(Verb.SHUFFLE, _STACKS),
            "recycle {cards}": Doing(Verb.RECYCLE, Kind.ATTACK_DECK),
            "change location": Doing(Verb.NEW_LOCATION),
            "reveal {cards}": Doing(Verb.REVEAL, Kind.GEAR),
            "infect {cards}": Doing(Verb.INFECT),
            "uninfect {cards}": Doing(Verb.UNINFECT),
        },
        "bonus": {
            "{number} {stat}": Gain(Value.COURAGE),
            "{element}": Gain(Value.ELEMENT),
            "{keyword}": Word.KEYWORD,
            "{granted}": Word.GRANTED,
            "an element": Word.ANY_ELEMENT,
        },
        "keyword": {
            "swift {number}": Gain(Value.SWIFT),
            "range": Gain(Value.RANGE),
            "strike {number}": Gain(Value.STRIKE),
            "surprise": Gain(Value.SURPRISE),
            "disarm": Gain(Value.DISARM),
            "invisibility strike {number}": Gain(Value.UNSEEN_STRIKE, True),
            "invisibility surprise": Gain(Value.UNSEEN_SURPRISE, True),
            "invisibility disarm": Gain(Value.UNSEEN_DISARM, True),
            "recklessness {number}": Gain(Value.RECKLESSNESS),
            "fluidmorph": Gain(Value.FLUIDMORPH),
            "untargetable": Gain(Value.UNTARGETABLE),
            "casts for every tribe": Gain(Value.ANY_TRIBE),
            "intimidate {stat} {number}": Gain(Value.INTIMIDATE),
            "support {stat} {number}": Gain(Value.SUPPORT),
            "outperform {stat} {number}": Gain(Value.OUTPERFORM),
            "exhaust {stat} {number}": Gain(Value.EXHAUST),
            "{element} {number}": Gain(Value.ELEMENT_BONUS),
            "{proof} {number}": Gain(Value.PROOF),
            "defender [for {cards}]": Word.DEFENDER,
        },
        "stat": {
            **{name: 1 << stat for stat, name in enumerate((*DISCIPLINES, "energy"))},
            "disciplines": 0xF,
        },
        "element": {name: 1 << element for element, name in enumerate(ELEMENTS)},
        "proof": {
            **{f"{name}proof": 1 << element for element, name in enumerate(ELEMENTS)},
            "elementproof": 0xF,
        },
        "having": {
            **{name: 1 << (Value.ELEMENT + element) for element, name in enumerate(ELEMENTS)},
            "invisibility": INVISIBLE_VALUES,
            "swift": 1 << Value.SWIFT,
            "range": 1 << Value.RANGE,
            "recklessness": 1 << Value.RECKLESSNESS,
            "abilities": Word.ABILITIES,
        },
        "harm": {
            "attacks": Harm.ATTACK,
            "{element} [or {element}] attacks": Word.ELEMENT_ATTACKS,
            "first attack": Harm.FIRST_ATTACK,
            "mugic": Harm.MUGIC,
            "abilities": Harm.ABILITY,
        },
        "quality": {
            "self|this|bearer|caster": Relation.SELF,
            "foe": Relation.FOE,
            "other": Word.OTHER,
            "allied|own": Relation.ALLIED,
            "enemy": Relation.ENEMY,
            "engaged": Relation.ENGAGED,
            "adjacent": Relation.ADJACENT,
            "infected": Relation.INFECTED,
            "uninfected": Word.UNINFECTED,
            "on own side": Relation.ON_OWN_SIDE,
            "it|them": Relation.IT,
            "aimed at self": Relation.AIMED_AT_SELF,
            "with one target": Relation.ONE_TARGET,
            "first": Relation.FIRST,
            "with {having} [or {having}]": Word.HAVING,
            "without {having}": Word.LACKING,
            "named {name}": Word.NAMED,
            "target": Pick.TARGET,
            "chosen": Pick.CHOSEN,
            "another": Word.ANOTHER,
            "creature": Kind.CREATURE,
            "gear|battlegear": Kind.GEAR,
            "mugic": Kind.MUGIC,
            "ability": Kind.ABILITY,
            "attack": Kind.ATTACK,
            "location": Kind.LOCATION,
            "attack deck": Kind.ATTACK_DECK,
            "location deck": Kind.LOCATION_DECK,
            "discarded": Word.DISCARDED,
            "held": Word.HELD,
        },
        "measure": {
            "{whose} {stat}": Gauge.VALUE,
            "{whose} current energy": Gauge.CURRENT_ENERGY,
            "{whose} counters": Gauge.COUNTERS,
            "number of {cards}": Gauge.COUNT,
        },
        "whose": {
            "own": Whose.OWN,
            "foe's": Whose.FOE,
            "its": Whose.ITS,
            "its foe's": Whose.ITS_FOE,
        },
        "test": {"any {cards}": Word.ANY, "no {cards}": Word.NO, "so": Word.SO},
        "duration": {"until combat ends": Word.BRIEF},
    }
)

# In the order of `Keyword`. Their numbers are multiplied by the keyword's own.
KEYWORD_EFFECTS = (
    *(("Intimidate", f"foe gets -1 {stat}") for stat in (*DISCIPLINES, "energy")),
    *(("Exhaust", f"self gets -1 {stat}") for stat in DISCIPLINES),
    ("Elementproof", "self gets +1 energy"),
    ("Recklessness", "deal 1 to self"),
    ("Disarm", "foe's gear loses abilities"),
    ("Disarm", "foe's gear loses abilities if no foe with invisibility"),
    ("Fluidmorph", "put 1 counter on self"),
)
