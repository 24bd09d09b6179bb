"""The words of Lanes' effects."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from simulator.effects.comparisons import EQUAL, MORE
from simulator.effects.language import Language
from simulator.games.lanes.state import AREA, LANES, ROWS, SLOTS, Gauge, Timing, Type, Verb, side_of

ROW_NAMES = ("front", "middle", "back")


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


class Stat(Enum):
    ATTACK = auto()
    GOLD = auto()


def spot_of(source: int) -> Spot:
    if source >= SLOTS:
        return Spot(side_of(source), (source - SLOTS) % ROWS, -LANES)
    return Spot(side_of(source), *divmod(source % AREA, LANES))


def _adjacent(own: Spot, other: Spot) -> bool:
    return own.side == other.side and abs(own.row - other.row) + abs(own.lane - other.lane) == 1


def _in_row(row: int) -> Place:
    return Place(lambda own, other: other.row == row)


LANGUAGE = Language(
    {
        "head": {
            "on play": Timing.PLAY,
            "on destroyed": Timing.DESTROYED,
            "in combat": Timing.COMBAT,
        },
        "action": {
            "{cards} get {bonus+}": Verb.GET,
            "destroy {cards}": Verb.DESTROY,
            "move {cards}": Verb.MOVE,
            "silence {cards}": Verb.SILENCE,
            "block {cards}": Verb.BLOCK,
            "draw {number} [cards]": Verb.DRAW,
            "gain {number} gold": Verb.GAIN,
        },
        "bonus": {"{number} attack": Stat.ATTACK, "{number} gold": Stat.GOLD},
        "quality": {
            "self": Place(lambda own, other: own == other, True),
            "other": Place(lambda own, other: own != other),
            "allied|ally": Place(lambda own, other: own.side == other.side),
            "enemy": Place(lambda own, other: own.side != other.side),
            "adjacent": Place(_adjacent, True),
            "opposite": Place(
                lambda own, other: own.side != other.side and own[1:] == other[1:], True
            ),
            "in this lane": Place(lambda own, other: own.lane == other.lane, True),
            "in this row": Place(lambda own, other: own.row == other.row),
            **{f"in [the] {name} row": _in_row(row) for row, name in enumerate(ROW_NAMES)},
            "card|all": Place(lambda own, other: True),
            "champion": Type.CHAMPION,
            "creature": Type.CREATURE,
            "land": Type.LAND,
            "target": Pointer.TARGET,
            "it|them": Pointer.IT,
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
        },
        "test": {"any {cards}": MORE, "no {cards}": EQUAL},  # How their number compares with 0.
    }
)
