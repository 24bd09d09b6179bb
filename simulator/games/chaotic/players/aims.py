"""What a user can tune in the scripted player."""

from enum import IntEnum

from simulator.games.game import Weight

WEIGHTS = (
    Weight("boldness", 0.15, "how much worse than even a fight may look, and still be started"),
    Weight("caution", 0.5, "standing beside enemies that would win"),
    Weight("thrift", 2.0, "keeping mugic and counters for later"),
    Weight("tricks", 1.0, "effects that do not change a fight's odds"),
)


class Aim(IntEnum):
    BOLDNESS = 0
    CAUTION = 1
    THRIFT = 2
    TRICKS = 3
