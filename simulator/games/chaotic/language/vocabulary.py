"""The words of Chaotic's effects."""

from enum import Enum, auto
from typing import NamedTuple

from simulator.effects.grammar import forms
from simulator.effects.language import Language
from simulator.effects.wordings import COMMON
from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from simulator.games.chaotic.state.enums import (
    Actor,
    Feature,
    Flag,
    Gauge,
    Harm,
    Kind,
    Link,
    Manner,
    Pick,
    Picking,
    Relation,
    Span,
    Timing,
    Value,
    Where,
    Whose,
)
from simulator.games.chaotic.state.setup import PICKED
from simulator.games.chaotic.state.verbs import Verb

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
    COSTS = auto()
    WHILE = auto()
    COUNTERS = auto()
    ELSEWHERE = auto()
    AS_PLAYED = auto()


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
    ANOTHER = auto()
    OPTIONAL = auto()
    HELD = auto()
    DISCARDED = auto()
    STACKED = auto()
    PLACED = auto()
    EITHER = auto()
    WHO = auto()
    ELEMENT_ATTACKS = auto()
    STAT_ATTACKS = auto()
    ANY = auto()
    NO = auto()
    NOT = auto()
    ODD = auto()
    GROUP = auto()
    ELSE = auto()
    PLUS = auto()
    BEYOND = auto()
    AT_MOST = auto()
    MEASURE = auto()


class Non(NamedTuple):
    """The opposite of a relation."""

    relation: Relation


class Of(NamedTuple):
    """A feature, with its `Value` where the phrase does not name one."""

    feature: Feature
    value: int = 0


class Doing(NamedTuple):
    """An action: its verb, the sign of its number, and what its step starts with."""

    verb: Verb
    sign: int = 1
    mask: int = 0
    amount: int = 0
    bars: bool = False
    kinds: int = 0  # Where they are not the verb's.


class Gain(NamedTuple):
    """Values that a phrase raises: from `first` on, those of its stat or element."""

    first: int
    unseen: bool = False


def _flag(flag: Flag) -> Doing:
    return Doing(Verb.FLAG, amount=flag)


def _bar(event: Timing) -> Doing:
    is_gear = Timing.GEAR_UP <= event <= Timing.GEAR_DISCARDED
    return Doing(Verb.BAR, amount=event, kinds=Kind.GEAR if is_gear else 0)


def _pick(picking: Picking, kinds: int = 0) -> Doing:
    return Doing(Verb.PICK, amount=picking, kinds=kinds)


_ANY_HARM = Harm.ATTACK | Harm.MUGIC | Harm.ABILITY
# A sheet's own word wins over any other of the language's, so that new ones change no sheet.
_CORE_WORDS = """
    a abilities ability activate add adjacent aimed air airproof allied an and another any
    anywhere arrange at attack attacks battlegear bearer brainwashed can cannot caster casts
    challenge change check chosen combat counters courage creature current damage deal deals
    deck defender destroy disarm discard discarded disciplines drop each earth earthproof
    element elementproof end ends enemy energy engaged every exhaust expend faceup fail fire
    fireproof first fluidmorph foe foes for from gear get have heal held hive if infect
    infected intimidate invisibility it its less location lose may more move mugic named negate
    no non nothing number of on once one or other outperform own pay per play player power put
    range recall recklessness recycle redirect remove reveal revive sacrifice scry self shuffle
    side so speed start starts stat strike support surprise swift take target them then this to
    tribe turn uninfect uninfected untargetable until water waterproof when wisdom with without
"""

_RESERVED = frozenset(_CORE_WORDS.split())

LANGUAGE = Language(
    {
        "head": {
            "at combat start": Timing.COMBAT_START,
            "at combat end": Timing.COMBAT_END,
            "on reveal": Timing.REVEALED,
            "at turn start": Timing.TURN_START,
            "at turn end": Timing.TURN_END,
            "as soon as {_test}": Timing.ANY_MOMENT,
            "when {event}": Manner.ON_THE_BURST,
            "as {event}": Manner.AT_ONCE,
            "instead when {event}": Manner.INSTEAD,
            "while {_test}": Head.WHILE,
            "by {granted}": Head.COSTS,
            "as played": Head.AS_PLAYED,
            "pay {number} counters": Head.PAY,
            "sacrifice {cards}": Head.SACRIFICE,
            "take {number} damage": Head.TAKE,
            "expend {element}": Head.EXPEND,
            "discard {number} mugic": Head.DISCARD,
            "once a turn": Head.ONCE,
            "challenge {stat} [against {stat}] {number}": Head.CHALLENGE,
            "challenge counters {number}": Head.COUNTERS,
            "[stat] check {stat} {number}": Head.CHECK,
            "[stat] fail {stat} {number}": Head.FAIL,
            "{element}": Head.ELEMENT,
            "hive": Head.HIVE,
            "brainwashed": Head.BRAINWASHED,
            "from the discards": Head.ELSEWHERE,
            "on the board": Head.ELSEWHERE,
            "for each player": Head.EACH_PLAYER,
            "for the opponent": Actor.OPPONENT,
            "for the active player": Actor.ACTIVE,
            "for that player": Actor.SUBJECT,
            "for the controller of {cards}": Actor.NAMED,
        },
        "event": {
            "{cards} deals [{blow}] damage": Timing.DEALS_DAMAGE,
            "{cards} takes [{blow}] damage": Timing.TAKES_DAMAGE,
            "{cards} heals": Timing.HEALS,
            "{cards} gains energy": Timing.GAINS_ENERGY,
            "{cards} loses energy": Timing.LOSES_ENERGY,
            "{cards} gains disciplines": Timing.GAINS_DISCIPLINES,
            "{cards} loses disciplines": Timing.LOSES_DISCIPLINES,
            "{cards} gains an element": Timing.GAINS_ELEMENT,
            "{cards} loses an element": Timing.LOSES_ELEMENT,
            "{cards} gains a counter": Timing.GAINS_COUNTER,
            "{cards} loses a counter": Timing.LOSES_COUNTER,
            "{cards} is destroyed": Timing.DESTROYED,
            "{cards} is discarded": Timing.DISCARDED,
            "{cards} is revived": Timing.REVIVED,
            "{cards} is infected": Timing.INFECTED,
            "{cards} is relocated": Timing.RELOCATED,
            "{cards} is turned up": Timing.GEAR_UP,
            "{cards} is turned down": Timing.GEAR_DOWN,
            "{cards} plays {cards}": Timing.PLAYS,
            "{cards} is targeted by {cards}": Timing.TARGETED,
            "{cards} leaves a space": Timing.LEAVES,
            "{cards} moves": Timing.MOVES,
            "{cards} starts combat": Timing.STARTS_COMBAT,
            "{cards} engages": Timing.ENGAGES,
            "{cards} wins initiative": Timing.WINS_INITIATIVE,
            "{cards} loses initiative": Timing.LOSES_INITIATIVE,
            "{cards} wins combat": Timing.WINS_COMBAT,
            "{cards} wins a [{stat}] challenge": Timing.WINS_CHALLENGE,
            "{cards} fails a check": Timing.FAILS_CHECK,
            "{cards} is shuffled": Timing.SHUFFLED,
            "{cards} gives a location": Timing.GIVES_LOCATION,
            "{cards} gives an attack": Timing.GIVES_ATTACK,
            "hive is activated": Timing.HIVE_ON,
            "a mugic is discarded": Timing.MUGIC_SPENT,
        },
        "blow": {"attack": Harm.ATTACK, "mugic": Harm.MUGIC, "{element}": Word.ELEMENT_ATTACKS},
        "past": {
            "moved": Timing.MOVES,
            "fought": Timing.ENGAGES,
            "won initiative": Timing.WINS_INITIATIVE,
            "lost initiative": Timing.LOSES_INITIATIVE,
            "won combat": Timing.WINS_COMBAT,
            "won a [{stat}] challenge": Timing.WINS_CHALLENGE,
        },
        "action": {
            "{keyword}": Word.KEYWORD,
            "starts face-up": Word.FACE_UP,
            "{granted} [{number} times]": Word.GROUP,
            "else {granted}": Word.ELSE,
            "{cards} get {bonus+}": Doing(Verb.GET),
            "{cards} lose {having+}": Doing(Verb.LOSE),
            "{cards} cannot have {having+}": Doing(Verb.LOSE, bars=True),
            "{cards} cannot move": Doing(Verb.GET, mask=1 << Value.IMMOBILE, amount=1),
            "{cards} can move anywhere": Doing(Verb.GET, mask=1 << Value.MOVES_ANYWHERE, amount=1),
            "{cards} deal {number} more with {harm}": Doing(Verb.DEALS),
            "{cards} deal {number} less with {harm}": Doing(Verb.DEALS, -1),
            "{cards} deal nothing with {harm}": Doing(Verb.DEALS_EXACTLY),
            "{cards} deal exactly {number} with {harm}": Doing(Verb.DEALS_EXACTLY),
            "{cards} take {number} more [from {harm}]": Doing(Verb.TAKES, mask=_ANY_HARM),
            "{cards} take {number} less [from {harm}]": Doing(Verb.TAKES, -1, _ANY_HARM),
            "{cards} take nothing [from {harm}]": Doing(Verb.TAKES_EXACTLY, mask=_ANY_HARM),
            "{cards} take exactly {number} [from {harm}]": Doing(Verb.TAKES_EXACTLY, 1, _ANY_HARM),
            "{cards} pay {number} more for {cards}": Doing(Verb.PAYS),
            "{cards} pay {number} less for {cards}": Doing(Verb.PAYS, -1),
            "{cards} cannot play {cards}": Doing(Verb.FORBID),
            "{cards} cannot be targeted by {cards}": Doing(Verb.WARD),
            "{cards} add {granted} to attacks": Doing(Verb.RIDER),
            "{cards} add {element} to attacks": Doing(Verb.TINT),
            "watch {cards} for {granted}": Doing(Verb.WATCH),
            "{cards} count as {name}": Doing(Verb.RETYPE),
            "{cards} count as picked tribe": Doing(Verb.RETYPE, mask=PICKED),
            "{cards} have no tribe": Doing(Verb.UNTRIBE),
            "{cards} count as brainwashed": Doing(Verb.WASH, amount=1),
            "{cards} count as unbrainwashed": Doing(Verb.WASH),
            "count {number} more {name}": Doing(Verb.MUSTER),
            "{cards} cannot heal": _bar(Timing.HEALS),
            "{cards} cannot gain energy": _bar(Timing.GAINS_ENERGY),
            "{cards} cannot gain disciplines": _bar(Timing.GAINS_DISCIPLINES),
            "{cards} cannot lose disciplines": _bar(Timing.LOSES_DISCIPLINES),
            "{cards} cannot gain elements": _bar(Timing.GAINS_ELEMENT),
            "{cards} cannot lose elements": _bar(Timing.LOSES_ELEMENT),
            "{cards} cannot lose invisibility": _bar(Timing.LOSES_INVISIBILITY),
            "{cards} cannot gain counters": _bar(Timing.GAINS_COUNTER),
            "{cards} cannot be infected": _bar(Timing.INFECTED),
            "{cards} cannot be relocated": _bar(Timing.RELOCATED),
            "{cards} cannot be destroyed": _bar(Timing.GEAR_DESTROYED),
            "{cards} cannot be turned down": _bar(Timing.GEAR_DOWN),
            "{cards} stay hidden in combat": _bar(Timing.GEAR_REVEALED),
            "hive cannot be activated": _bar(Timing.HIVE_ON),
            "hive cannot be deactivated": _bar(Timing.HIVE_OFF),
            "{cards} cannot spend counters": _flag(Flag.CANNOT_SPEND),
            "{cards} stay invisible to all": _flag(Flag.SEES_INVISIBLE),
            "{cards} play attacks at random": _flag(Flag.RANDOM_ATTACKS),
            "{cards} play attacks from the deck": _flag(Flag.TOP_ATTACKS),
            "{cards} play attacks as first": _flag(Flag.OPENS_AGAIN),
            "{cards} play first attacks untargetable": _flag(Flag.SURE_OPENING),
            "{cards} fail challenges": _flag(Flag.FAILS_CHALLENGES),
            "{cards} fail stat checks": _flag(Flag.FAILS_CHECKS),
            "{cards} pass stat checks": _flag(Flag.PASSES_CHECKS),
            "{cards} deal nothing by checks": _flag(Flag.IDLE_CHECKS),
            "{cards} attract attacks": _flag(Flag.ATTRACTS),
            "{cards} can move to any empty space": _flag(Flag.ROAMS),
            "{cards} lure neighbours": _flag(Flag.LURES),
            "{cards} must enter mirage": _flag(Flag.SEEKS_MIRAGE),
            "{cards} must attack": _flag(Flag.MUST_ATTACK),
            "{cards} block their space": _flag(Flag.BLOCKS),
            "{cards} cannot enter empty spaces": _flag(Flag.ROOTED),
            "{cards} pull defenders": _flag(Flag.PULLS),
            "{cards} repel mirage": _flag(Flag.REPELS_MIRAGE),
            "{cards} intercept range": _flag(Flag.INTERCEPTS_RANGE),
            "{cards} can play from the discards": _flag(Flag.RECASTS),
            "{cards} can play {name} mugic": _flag(Flag.CASTS_FOR),
            "{cards} deals {number}": Doing(Verb.SET_DAMAGE),
            "{cards} deals {number} more": Doing(Verb.BOOST),
            "{cards} deals {number} less": Doing(Verb.BOOST, -1),
            "{cards} deals double": Doing(Verb.DOUBLE),
            "{cards} deals at most {number}": Doing(Verb.CAP),
            "{cards} becomes {element}": Doing(Verb.COLOUR),
            "{cards} becomes first": Doing(Verb.FIRST, amount=1),
            "{cards} becomes later": Doing(Verb.FIRST),
            "silence {cards}": Doing(Verb.SILENCE),
            "steady {cards}": Doing(Verb.STEADY),
            "negate {cards}": Doing(Verb.NEGATE),
            "redirect {cards}": Doing(Verb.REDIRECT),
            "copy {cards}": Doing(Verb.COPY),
            "deal {number} [damage]": Doing(Verb.ATTACK_DAMAGE),
            "deal {number} [damage] to {cards}": Doing(Verb.DAMAGE),
            "deal [{number}] as proposed": Doing(Verb.PROCEED, amount=-1),
            "heal {number} [damage] [to {cards}]": Doing(Verb.HEAL),
            "set {stat} of {cards} to {number}": Doing(Verb.SET),
            "set {stat} of {cards} to scanned [of {cards}]": Doing(Verb.SET, amount=-1),
            "put {number} counters on {cards}": Doing(Verb.COUNTERS),
            "remove {number} counters from {cards}": Doing(Verb.COUNTERS, -1),
            "put {number} tokens on {cards}": Doing(Verb.TOKENS),
            "remove {number} tokens from {cards}": Doing(Verb.TOKENS, -1),
            "activate hive": Doing(Verb.HIVE),
            "deactivate hive": Doing(Verb.END_HIVE),
            "infect {cards}": Doing(Verb.INFECT),
            "uninfect {cards}": Doing(Verb.UNINFECT),
            "destroy {cards}": Doing(Verb.DESTROY),
            "sacrifice {cards}": Doing(Verb.SACRIFICE),
            "revive {cards} [to {where}]": Doing(Verb.REVIVE),
            "relocate {cards} [to {where}]": Doing(Verb.RELOCATE),
            "swap {cards} and {cards}": Doing(Verb.SWAP),
            "send {cards} against {cards}": Doing(Verb.SEND),
            "ready {cards}": Doing(Verb.READY),
            "reveal {cards}": Doing(Verb.REVEAL),
            "conceal {cards}": Doing(Verb.CONCEAL),
            "equip {cards} to {cards}": Doing(Verb.EQUIP),
            "trade {cards} and {cards}": Doing(Verb.TRADE),
            "recall {cards}": Doing(Verb.RECALL),
            "drop {cards}": Doing(Verb.DISCARD),
            "banish {cards}": Doing(Verb.BANISH),
            "bury {cards}": Doing(Verb.BURY),
            "expose {cards}": Doing(Verb.EXPOSE),
            "play {cards}": Doing(Verb.PLAY),
            "draw {number} attacks": Doing(Verb.DRAW),
            "scry {number} of {cards}": Doing(Verb.SCRY),
            "arrange {number} of {cards}": Doing(Verb.ARRANGE),
            "sink {number} of {cards}": Doing(Verb.SINK),
            "shuffle {cards}": Doing(Verb.SHUFFLE),
            "recycle {cards}": Doing(Verb.RECYCLE),
            "exchange {cards}": Doing(Verb.EXCHANGE),
            "change location": Doing(Verb.NEW_LOCATION),
            "dismiss {cards}": Doing(Verb.DISMISS),
            "mark {cards}": Doing(Verb.MARK),
            "note {number}": Doing(Verb.NOTE),
            "pick a discipline": _pick(Picking.DISCIPLINE),
            "pick another discipline": _pick(Picking.ANOTHER_DISCIPLINE),
            "pick an element": _pick(Picking.ELEMENT),
            "pick a tribe": _pick(Picking.TRIBE),
            "pick an element of {cards}": _pick(Picking.ONE_HELD),
            "pick worst discipline of {cards}": _pick(Picking.WORST, Kind.CREATURE | Kind.FALLEN),
            "pick elements of {cards}": _pick(Picking.ELEMENTS),
            "pick scanned elements of {cards}": _pick(Picking.SCANNED_ELEMENTS),
            "pick initiative discipline": _pick(Picking.INITIATIVE_DISCIPLINE),
            "pick initiative element": _pick(Picking.INITIATIVE_ELEMENT),
            "flip a coin": Doing(Verb.COIN),
            "trigger {granted}": Doing(Verb.QUEUE),
            "costs {number} less": Doing(Verb.DISCOUNT),
            "stop": Doing(Verb.STOP),
            "nothing": Doing(Verb.NOTHING),
        },
        "where": {
            "own side": Where.OWN_SIDE,
            "an adjacent space": Where.ADJACENT,
            "a space beside {cards}": Where.BESIDE,
            "the space of {cards}": Where.SPACE_OF,
            "mirage": Where.MIRAGE,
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
            "picked discipline": PICKED,
        },
        "element": {
            **{name: 1 << element for element, name in enumerate(ELEMENTS)},
            "picked element": PICKED,
        },
        "proof": {
            **{f"{name}proof": 1 << element for element, name in enumerate(ELEMENTS)},
            "elementproof": 0xF,
            "picked elementproof": PICKED,
        },
        "having": {
            **{name: 1 << (Value.ELEMENT + element) for element, name in enumerate(ELEMENTS)},
            "elements": 0xF << Value.ELEMENT,
            "picked element": PICKED,
            "defender": 1 << Value.DEFENDER,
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
            "activated abilities": Harm.ACTIVATED,
            "recklessness": Harm.RECKLESSNESS,
            "elemental attacks": 0xF,
            "plain attacks": Harm.PLAIN_ATTACK,
            "{stat} attacks": Word.STAT_ATTACKS,
            "non attacks": Harm.MUGIC | Harm.ABILITY,
        },
        "quality": {
            "self|this|bearer|caster": Relation.SELF,
            "foe": Relation.FOE,
            "other": Non(Relation.SELF),
            "allied|own": Relation.ALLIED,
            "enemy": Relation.ENEMY,
            "engaged": Relation.ENGAGED,
            "adjacent": Relation.ADJACENT,
            "infected": Relation.INFECTED,
            "uninfected": Non(Relation.INFECTED),
            "on own side": Relation.ON_OWN_SIDE,
            "it|them": Relation.IT,
            "aimed at self": Relation.AIMED_AT_SELF,
            "with one target": Relation.ONE_TARGET,
            "first": Relation.FIRST,
            "unengaged": Non(Relation.ENGAGED),
            "equipped": Relation.EQUIPPED,
            "unequipped": Non(Relation.EQUIPPED),
            "face-up": Relation.FACE_UP,
            "face-down": Non(Relation.FACE_UP),
            "in mirage": Relation.IN_MIRAGE,
            "that": Relation.THAT,
            "dealer": Relation.DEALER,
            "victim": Relation.VICTIM,
            "targeted": Relation.TARGETED,
            "marked": Relation.MARKED,
            "activated": Relation.ACTIVATED,
            "natural": Relation.NATURAL,
            "in picked tribe": Relation.PICKED_TRIBE,
            "alike": Relation.ALIKE,
            "exposed": Relation.EXPOSED,
            "castable": Relation.CASTABLE,
            "who {past}": Word.WHO,
            "of {others}": Link.OF,
            "beside {others}": Link.BESIDE,
            "fighting {others}": Link.FIGHTING,
            "matching {others}": Link.NAME,
            "teammate of {others}": Link.TEAMMATE,
            "aimed at {others}": Link.AIMED_AT,
            "sharing a tribe with {others}": Link.TRIBE,
            "sharing an element with {others}": Link.ELEMENT,
            "with {having} [or {having}]": Word.HAVING,
            "without {having}": Word.LACKING,
            "named {name}": Word.NAMED,
            "target": Pick.TARGET,
            "chosen": Pick.CHOSEN,
            "random": Pick.RANDOM,
            "another": Word.ANOTHER,
            "optional": Word.OPTIONAL,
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
            "stacked": Word.STACKED,
            "placed": Word.PLACED,
            "either": Word.EITHER,
        },
        "measure": {
            "{whose} {feature}": Gauge.FEATURE,
            "number of {cards}": Gauge.COUNT,
            "total {feature} of {cards}": Gauge.TOTAL,
            "lowest {feature} of {cards}": Gauge.LOWEST,
            "highest {feature} of {cards}": Gauge.HIGHEST,
            "shared {feature} of {cards}": Gauge.SHARED,
            "points in top {number} of {cards}": Gauge.TOP_POINTS,
            "amount": Gauge.AMOUNT,
            "noted": Gauge.NOTED,
            "counters spent": Gauge.SPENT,
            "card points": Gauge.CARD_POINTS,
            "last damage": Gauge.LAST_DAMAGE,
        },
        "feature": {
            "{stat}": Of(Feature.VALUE),
            "recklessness": Of(Feature.VALUE, Value.RECKLESSNESS),
            "scanned {stat}": Of(Feature.SCANNED),
            "worst discipline": Of(Feature.WORST),
            "best discipline": Of(Feature.BEST),
            "current energy": Of(Feature.CURRENT_ENERGY),
            "damage": Of(Feature.DAMAGE),
            "damage dealt": Of(Feature.DEALT),
            "damage taken": Of(Feature.TAKEN),
            "counters": Of(Feature.COUNTERS),
            "scanned counters": Of(Feature.SCANNED_COUNTERS),
            "tokens": Of(Feature.TOKENS),
            "points": Of(Feature.POINTS),
            "cost": Of(Feature.COST),
            "elements": Of(Feature.ELEMENTS),
            "tribes": Of(Feature.TRIBES),
        },
        "tally": {
            "{measure}": Word.MEASURE,
            "{measure} plus {measure}": Word.PLUS,
            "{measure} plus {number}": Word.PLUS,
            "{measure} beyond {number}": Word.BEYOND,
            "{measure} up to {number}": Word.AT_MOST,
        },
        "whose": {
            "own": Whose.OWN,
            "foe's": Whose.FOE,
            "its": Whose.ITS,
            "its foe's": Whose.ITS_FOE,
        },
        "test": {
            "any {cards}": Word.ANY,
            "no {cards}": Word.NO,
            "not {_test}": Word.NOT,
            "{measure} is odd": Word.ODD,
            "so": Gauge.DONE,
            "hive is active": Gauge.HIVE,
            "own turn": Gauge.OWN_TURN,
        },
        "duration": {
            "until combat ends": Span.COMBAT,
            "during this attack": Span.THIS_ATTACK,
            "during next attack": Span.NEXT_ATTACK,
            "once": Span.ONCE,
            "while face-up": Span.FACE_UP,
        },
    },
    yields=lambda word: _RESERVED.isdisjoint(forms(word)),
    wordings=COMMON,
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
    ("Mirage", "relocate placed location"),
)
