"""What a study asks a batch to count beyond its results, and the counts."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.protocol import MAX_CARDS, MAX_DECK, StandIns

MAX_FACTIONS = 64
MAX_TRACKED = 256
MAX_LENGTH = 256  # Longer games and wider margins share the last bin of their histogram.
MAX_LEADS = 4096
LOG_SIZE = 1 << 20
LOG_ENTRY = 2 + 2 * MAX_DECK
UNTRACKED = -1


class Role(IntEnum):
    ALONE = 0
    BASELINE = 1  # Logs each deal, for the variants that follow it.
    VARIANT = 2


class Use(IntEnum):
    OPENING = 0
    DRAWN = 1
    UNDRAWN = 2
    PLAYED = 3


class Course(IntEnum):
    TURNS = 0
    MARGIN = 1
    LEAD_CHANGES = 2
    COMEBACKS = 3
    DECISIONS = 4
    CHOICES = 5


@record
class Probes:
    role: I8
    solved: bool  # Count the exact results of the deals, and play nothing.
    course: bool  # How games go.
    company: bool  # What cards did, their factions, and which are held together.
    # One replay a deal. A second could take out the same card, and would be no fresh sample.
    impact: bool
    focused: bool  # Skip the deals in which no deck has a card in focus.
    # New shuffles for a deal's second game, which then tells more about the cards of the decks.
    reshuffled: bool
    focus: Annotated[Array[bool], MAX_CARDS]
    faction: Annotated[Array[I8], MAX_CARDS]  # 0 for none.
    tracked: Annotated[Array[I16], MAX_CARDS]  # A card's place in `together`, or UNTRACKED.
    stand_ins: StandIns


@record
class Details:
    """Scores of a pair are in quarter points, from 0 to 4."""

    joint: Annotated[Array[Array[I64]], 9, 9]  # The baseline's pair, and the variant's.
    course: Annotated[Array[Array[I64]], len(Course), 2]  # Sums and squares of pairs' totals.
    lengths: Annotated[Array[I64], MAX_LENGTH]
    margins: Annotated[Array[I64], MAX_LENGTH]
    factions: Annotated[Array[Array[I64]], MAX_FACTIONS, 9]  # Against any other.
    shifts: Annotated[Array[Array[Array[I64]]], MAX_CARDS, 5, 5]  # In the baseline, the variant.
    impact: Annotated[Array[Array[I64]], MAX_CARDS, 9]  # The score with it less that without, + 4.
    uses: Annotated[Array[Array[Array[I64]]], MAX_CARDS, len(Use), 3]  # Games, by half points.
    # Decks and the row's score: above the diagonal for two allies, and below it for two enemies.
    together: Annotated[Array[Array[Array[I64]]], MAX_TRACKED, MAX_TRACKED, 2]


@record
class Log:
    """For each deal: side A's pair, a count, and so many of `2 * card + side` held by one side."""

    place: I32
    items: Annotated[Array[I16], LOG_SIZE]
