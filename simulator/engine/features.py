"""How a game describes a decision to the learned player: as lists of numbered features.

A description is a row of parts. First come the position's features, then each move's. Moves with
much in common may follow a group. A move is judged by the position, its group and its own features
added up, so a feature that a move ends is taken away with an amount of `-ONE`. A move may be
offered more than once, for each thing that it could lead to.

No feature may stand for one particular card.
"""

from enum import IntEnum
from math import prod
from typing import Annotated, Self

from simulator.engine.language.kernels import inline
from simulator.engine.language.records import I32, Array, record

MAX_FEATURES = 4096  # Of a game.
MAX_OFFERS = 1024
MAX_NOTED = 256  # For one move, with its position's and its group's.

ONE = 1 << 14  # The amount of a feature that simply holds.
POSITION, GROUP = -1, -2  # In place of a part's move.

_MOST = 2 * ONE - 1
_MAX_PARTS = 2 * MAX_OFFERS + 1


class Features(IntEnum):
    """Blocks of features. Each is declared with its dimensions, and equals its first number."""

    size: int

    def __new__(cls, *dimensions: int) -> Self:
        first = cls.total()
        block = int.__new__(cls, first)
        block._value_, block.size = first, prod(dimensions)
        return block

    @classmethod
    def total(cls) -> int:
        return sum(block.size for block in cls.__members__.values())


@record
class Description:
    size: I32
    parts: I32
    offers: I32
    stops: Annotated[Array[I32], _MAX_PARTS]  # Where each part's entries end.
    moves: Annotated[Array[I32], _MAX_PARTS]
    doubts: Annotated[Array[I32], MAX_OFFERS]  # See `doubt`.
    entries: Annotated[Array[I32], MAX_OFFERS * MAX_NOTED]  # An amount and a feature, 16 bits each.


@inline
def note(description: Description, feature: int) -> None:
    note_part(description, feature, ONE)


@inline
def note_part(description: Description, feature: int, amount: int) -> None:
    """The amount must be from -2 to just under 2, times `ONE`."""
    description.entries[description.size] = amount << 16 | feature
    description.size += 1


@inline
def note_ratio(description: Description, feature: int, number: int, unit: int) -> None:
    """A number in proportion, as far as two units either way."""
    note_part(description, feature, min(max(number * ONE // unit, -_MOST), _MOST))


@inline
def note_scale(description: Description, first: int, marks: int, number: int, step: int) -> None:
    """A number on a scale with a mark at each step from 0, shared by the two marks around it."""
    within = min(max(number, 0) * ONE // step, (marks - 1) * ONE - 1)
    note_part(description, first + within // ONE, ONE - within % ONE)
    note_part(description, first + within // ONE + 1, within % ONE)


@inline
def doubt(description: Description, offer: int, amount: int) -> None:
    """Take `ONE`ths off an offer's log-odds, where a heuristic tells near moves apart better."""
    description.doubts[offer] = amount


@inline
def level(number: int, levels: int) -> int:
    """A number, kept from 0 to `levels - 1`."""
    return min(max(number, 0), levels - 1)


@inline
def _end_part(description: Description, move: int) -> None:
    description.stops[description.parts] = description.size
    description.moves[description.parts] = move
    description.parts += 1


@inline
def end_position(description: Description) -> None:
    _end_part(description, POSITION)


@inline
def end_group(description: Description) -> None:
    _end_part(description, GROUP)


@inline
def offer(description: Description, move: int) -> None:
    """End a move's features."""
    _end_part(description, move)
    description.doubts[description.offers] = 0
    description.offers += 1
