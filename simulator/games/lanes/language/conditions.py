"""Compiles a step's conditions and amounts."""

from typing import NamedTuple

from simulator.effects.syntax import Cards, Comparison, EffectError, Number, Phrase
from simulator.games.lanes.language.selections import Selections, pointers_in, zones_in
from simulator.games.lanes.language.vocabulary import Pointer
from simulator.games.lanes.state import (
    MAX_NUMBER,
    NOWHERE,
    Gauge,
    Reading,
    Step,
    Test,
    Timing,
    Verb,
)

_LAST = {Gauge.ITS_ATTACK: Gauge.LAST_ATTACK, Gauge.ITS_GOLD: Gauge.LAST_GOLD}
_RANKED = {Pointer.STRONGEST: Gauge.HIGHEST_ATTACK, Pointer.WEAKEST: Gauge.LOWEST_ATTACK}


class Context(NamedTuple):
    """Where in its ability a step stands."""

    timings: frozenset[Timing]  # Empty with no trigger.
    before: Step | None = None
    has_cards: bool = False  # Whether the steps before leave some for "it".
    has_one: bool = False  # And one at most.


class Conditions:
    def __init__(self, selections: Selections, step: Step, context: Context) -> None:
        self._selections, self._step, self._context = selections, step, context

    def test(self, written: Comparison | Phrase) -> Test:
        test = Test()
        if isinstance(written, Comparison):
            test.signs = written.signs
            test.left, test.right = self._value(written.left), self._value(written.right)
            return test
        gauge, test.signs = written.meaning
        test.left = self._count(written.parts[0]) if gauge == Gauge.COUNT else _reading(gauge)
        before = self._context.before
        if gauge == Gauge.SO and (before is None or before.verb == Verb.HEAR):
            raise EffectError(written.position, "this needs a step just before it.")
        if gauge == Gauge.LANE and self._selections.is_item:
            raise EffectError(written.position, "an item has no lane.")
        if gauge == Gauge.LANE and self._context.timings != {Timing.ROUND_END}:
            raise EffectError(written.position, 'a lane is won or lost only "at round end:".')
        return test

    def set_amount(self, written: Cards | Number | Phrase) -> None:
        """What follows `per`, or what attack is set to."""
        if isinstance(written, Phrase) and written.meaning is None:
            *every, written = written.parts
            self._step.every = every[0].within(1, MAX_NUMBER) if every else 1
        if isinstance(written, Cards):
            self._step.per = self._count(written)
        elif isinstance(written, Number):
            self._step.per = _reading(Gauge.CONSTANT, written.within(0, MAX_NUMBER))
        elif written.meaning in _LAST:
            self._step.per = self._last(written)
        else:
            self._step.per = self._value(written)

    def _value(self, value: Number | Phrase) -> Reading:
        if isinstance(value, Number):
            return _reading(Gauge.CONSTANT, value.within(-9999, 9999))
        gauge = value.meaning
        if gauge == Gauge.COUNT:
            return self._count(value.parts[0])
        if gauge >= Gauge.TOTAL_ATTACK:
            return self._of_cards(gauge, value.parts[0])
        if gauge in _LAST:
            if self._step.selector == NOWHERE:
                return self._last(value)
            self._step.by_card = True
        elif gauge in (Gauge.OWN_ATTACK, Gauge.OWN_GOLD) and self._selections.is_item:
            raise EffectError(value.position, "an item has no attack or gold on the board.")
        return _reading(gauge)

    def _last(self, value: Phrase) -> Reading:
        if not self._context.has_cards:
            raise EffectError(value.position, 'this step has no card for "its". Try "own".')
        return _reading(_LAST[value.meaning])

    def _count(self, cards: Cards) -> Reading:
        if not zones_in(cards) or pointers_in(cards):
            return _reading(Gauge.COUNT, self._selections.plain(cards))
        heap, is_enemy = self._selections.heap(cards)
        return _reading(Gauge.ENEMY_HEAP if is_enemy else Gauge.OWN_HEAP, heap)

    def _of_cards(self, gauge: Gauge, cards: Cards) -> Reading:
        for pointer, ranked in _RANKED.items():
            if gauge == Gauge.TOTAL_ATTACK and pointers_in(cards) == {pointer}:
                return _reading(ranked, self._selections.selector(cards))
        return _reading(gauge, self._selections.plain(cards))


def _reading(gauge: Gauge, number: int = 0) -> Reading:
    reading = Reading()
    reading.gauge, reading.number = gauge, number
    return reading
