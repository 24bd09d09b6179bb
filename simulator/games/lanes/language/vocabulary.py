"""The words of Lanes' effects."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from simulator.effects.comparisons import EQUAL, LESS, MORE
from simulator.effects.grammar import forms
from simulator.effects.language import Language
from simulator.effects.syntax import Phrase
from simulator.games.lanes.language.wordings import WORDINGS
from simulator.games.lanes.state import AREA, LANES, ROWS, SLOTS, Gauge, Timing, Type, Verb, side_of

ROW_NAMES = ("front", "middle", "back")
TOKEN = "token"  # The tag that every token has.


class Spot(NamedTuple):
    side: int
    row: int
    lane: int


class Place(NamedTuple):
    """Whether a slot is in some relation to an effect's source."""

    holds: Callable[[Spot, Spot], bool]
    needs_lane: bool = False  # An item has a row, but no lane.


class Pointer(Enum):
    TARGET = auto()
    IT = auto()
    STRONGEST = auto()
    WEAKEST = auto()


class Zone(Enum):
    DISCARDS = auto()
    HAND = auto()


class Variant(Enum):
    """An action that is another form of some verb."""

    ELSE = Verb.GROUP
    ENEMY_DISCARDS = Verb.DISCARD


class Duration(Enum):
    """A head that makes its steps part of the trigger before it."""

    ROUND = auto()


class Stat(Enum):
    ATTACK = auto()
    GOLD = auto()


def verb_of(action: Phrase) -> Verb:
    return Verb(action.meaning.value)


def spot_of(source: int) -> Spot:
    if source >= SLOTS:
        return Spot(side_of(source), (source - SLOTS) % ROWS, -LANES)
    return Spot(side_of(source), *divmod(source % AREA, LANES))


def _adjacent(own: Spot, other: Spot) -> bool:
    return own.side == other.side and abs(own.row - other.row) + abs(own.lane - other.lane) == 1


def _in_row(row: int) -> Place:
    return Place(lambda own, other: other.row == row)


ALLIED = Place(lambda own, other: own.side == other.side)
ENEMY = Place(lambda own, other: own.side != other.side)
ANYWHERE = Place(lambda own, other: True)

# Where a sheet has a faction or a tag spelt like one of these, that is meant.
_YIELDING = frozenset(("chosen", "discarded", "held", "round", "strongest", "weakest"))

LANGUAGE = Language(
    {
        "head": {
            "on play": Timing.PLAY,
            "on destroyed": Timing.DESTROYED,
            "in combat": Timing.COMBAT,
            "when {cards} is destroyed": Timing.WITNESS,
            "at round end": Timing.ROUND_END,
            "until round end": Duration.ROUND,
        },
        "action": {
            "{cards} get {bonus+}": Verb.GET,
            "destroy {cards}": Verb.DESTROY,
            "move {cards}": Verb.MOVE,
            "silence {cards}": Verb.SILENCE,
            "block {cards}": Verb.BLOCK,
            "draw {number} [cards]": Verb.DRAW,
            "gain {number} gold": Verb.GAIN,
            "steal {number} gold": Verb.STEAL,
            "set attack of {cards} to {_value}": Verb.SET,
            "{cards} cannot be destroyed": Verb.PROTECT,
            "sacrifice {cards}": Verb.SACRIFICE,
            "swap {cards} and {cards}": Verb.SWAP,
            "summon {number} [{name}] token with {bonus+} [{cards}]": Verb.SUMMON,
            "discard {number} [cards]": Verb.DISCARD,
            "opponent discards {number} [cards]": Variant.ENEMY_DISCARDS,
            "recall [{number}] {cards}": Verb.RECALL,
            "{granted}": Verb.GROUP,
            "else {granted}": Variant.ELSE,
            "choose one {granted} or {granted} [or {granted} [or {granted}]]": Verb.CHOOSE,
        },
        "bonus": {"{number} attack": Stat.ATTACK, "{number} gold": Stat.GOLD},
        "quality": {
            "self": Place(lambda own, other: own == other, True),
            "other": Place(lambda own, other: own != other),
            "allied|ally": ALLIED,
            "enemy": ENEMY,
            "adjacent": Place(_adjacent, True),
            "opposite": Place(
                lambda own, other: own.side != other.side and own[1:] == other[1:], True
            ),
            "in this lane": Place(lambda own, other: own.lane == other.lane, True),
            "in this row": Place(lambda own, other: own.row == other.row),
            **{f"in [the] {name} row": _in_row(row) for row, name in enumerate(ROW_NAMES)},
            "card|all": ANYWHERE,
            "champion": Type.CHAMPION,
            "creature": Type.CREATURE,
            "land": Type.LAND,
            "token": TOKEN,
            "target|chosen": Pointer.TARGET,
            "it|them": Pointer.IT,
            "strongest": Pointer.STRONGEST,
            "weakest": Pointer.WEAKEST,
            "discarded": Zone.DISCARDS,
            "held": Zone.HAND,
        },
        "measure": {
            "its attack": Gauge.ITS_ATTACK,
            "its gold": Gauge.ITS_GOLD,
            "own attack": Gauge.OWN_ATTACK,
            "own gold": Gauge.OWN_GOLD,
            "own crystals": Gauge.OWN_CRYSTALS,
            "enemy crystals": Gauge.ENEMY_CRYSTALS,
            "round": Gauge.ROUND,
            "number of {cards}": Gauge.COUNT,
            "[total] attack of {cards}": Gauge.TOTAL_ATTACK,
            "[total] gold of {cards}": Gauge.TOTAL_GOLD,
            "highest attack of {cards}": Gauge.HIGHEST_ATTACK,
            "lowest attack of {cards}": Gauge.LOWEST_ATTACK,
        },
        "tally": {"{number} {cards}": None, "[{number}] {measure}": None},
        "test": {  # What each reads, and how that compares with 0.
            "any {cards}": (Gauge.COUNT, MORE),
            "no {cards}": (Gauge.COUNT, EQUAL),
            "so": (Gauge.SO, MORE),
            "not so": (Gauge.SO, EQUAL),
            "won this lane": (Gauge.LANE, MORE),
            "lost this lane": (Gauge.LANE, LESS),
            "tied this lane": (Gauge.LANE, EQUAL),
        },
    },
    yields=lambda word: not _YIELDING.isdisjoint(forms(word)),
    wordings=WORDINGS,
)
