"""What each verb takes, and what players should make of it."""

from collections.abc import Mapping
from typing import NamedTuple

from simulator.games.lanes.state import Timing, Verb


class Row(NamedTuple):
    like: Verb | None  # The nearest that the learned player's features know.
    worth: int = 40  # For mulligans, in hundredths of an attack point.
    on_cards: bool = False  # It acts on cards of the board.
    lasts: Timing | None = None  # Where it holds with no trigger. None if it needs one.
    scales: bool = False  # `per` can multiply it.
    may_fail: bool = False  # It cannot be done to every card, or at every time.
    helps: bool = False


VERBS: Mapping[int, Row] = {
    Verb.GET: Row(Verb.GET, on_cards=True, lasts=Timing.AURA, scales=True),
    Verb.DESTROY: Row(Verb.DESTROY, 250, on_cards=True, may_fail=True),
    Verb.MOVE: Row(Verb.MOVE, on_cards=True, may_fail=True),
    Verb.SILENCE: Row(Verb.SILENCE, 80, on_cards=True),
    Verb.BLOCK: Row(Verb.BLOCK, 100, on_cards=True, lasts=Timing.BLOCK),
    Verb.DRAW: Row(Verb.DRAW, scales=True, helps=True),
    Verb.GAIN: Row(Verb.GAIN, scales=True, helps=True),
    Verb.STEAL: Row(Verb.GAIN, 80, scales=True, helps=True),
    Verb.SET: Row(Verb.GET, 300, on_cards=True, lasts=Timing.AURA, helps=True),
    Verb.PROTECT: Row(Verb.BLOCK, on_cards=True, lasts=Timing.BLOCK, helps=True),
    Verb.SACRIFICE: Row(None, -200, on_cards=True, may_fail=True),
    Verb.SWAP: Row(Verb.MOVE, 80, on_cards=True, may_fail=True),
    Verb.SUMMON: Row(Verb.GET, 80, scales=True, may_fail=True, helps=True),
    Verb.DISCARD: Row(Verb.DRAW, scales=True, may_fail=True),
    Verb.RECALL: Row(Verb.DRAW, 60, scales=True, may_fail=True, helps=True),
    Verb.GROUP: Row(None, 0, helps=True),
    Verb.CHOOSE: Row(None, 0, helps=True),
    Verb.HEAR: Row(None, 0),
    Verb.END: Row(None, 0),
}

# For the learned player, as `Row.like`.
TIMINGS_LIKE: Mapping[Timing, Timing] = {
    Timing.WITNESS: Timing.DESTROYED,
    Timing.ROUND_END: Timing.COMBAT,
}
