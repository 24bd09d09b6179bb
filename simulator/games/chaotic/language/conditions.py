"""Compiles conditions and numbers, and says what they depend on."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simulator.effects.comparisons import EQUAL, LESS, MORE
from simulator.effects.syntax import Cards, Comparison, EffectError, Number, Phrase
from simulator.games.chaotic.language.selectors import Selectors, one_bit, union
from simulator.games.chaotic.language.vocabulary import Head, Word
from simulator.games.chaotic.rules.effects.selection import (
    ATTACK_CARDS,
    BY_CREATURE,
    DECKS,
    LOCATIONS,
    MUGIC_CARDS,
    PLACES,
)
from simulator.games.chaotic.state.enums import (
    Check,
    Feature,
    Gauge,
    Kind,
    Link,
    Relation,
    Timing,
    Value,
    Whose,
)
from simulator.games.chaotic.state.setup import (
    BANISHMENT,
    CROSSES_MIRAGE,
    ELEMENT_VALUES,
    MAX_PIECES,
    MAX_VALUE,
    NONE,
    PICKED,
    SHIFTS,
    Reading,
    Tally,
    Test,
)

_SCENE = Relation.THAT | Relation.DEALER | Relation.VICTIM | Relation.ALIKE
_FIGHT = Relation.FOE | Relation.ENGAGED
_COUNTER_EVENTS = 1 << Timing.GAINS_COUNTER | 1 << Timing.LOSES_COUNTER
_INFECTION_EVENTS = 1 << Timing.INFECTED | 1 << Timing.UNINFECTED
_MIRAGE_EVENTS = 1 << CROSSES_MIRAGE | 1 << Timing.RELOCATED
_RESTLESS = (Feature.CURRENT_ENERGY, Feature.DAMAGE, Feature.DEALT, Feature.TAKEN)


def at_least(gauge: Gauge, whose: Whose, number: int, least: int) -> Test:
    test = Test()
    test.left.gauge, test.left.whose, test.left.number = gauge, whose, number
    test.signs, test.right.number = MORE | EQUAL, least
    return test


def has_counters(whose: Whose, least: int) -> Test:
    test = at_least(Gauge.FEATURE, whose, 0, least)
    test.left.feature, test.left.about = Feature.COUNTERS, NONE
    return test


def readings_of(tests: Iterable[Test], tally: Tally | None = None) -> list[Reading]:
    """Those that are not late."""
    readings = [side for test in tests if not test.late for side in (test.left, test.right)]
    return readings + ([tally.first, tally.second] if tally and not tally.late else [])


class Needs(NamedTuple):
    """What a continuous step must be worked out again for."""

    values: int
    events: int
    is_watchful: bool  # It reads something that changes with no event.


class Conditions:
    """`about` is the selector of what "its" would mean, or NONE."""

    def __init__(self, selectors: Selectors) -> None:
        self._selectors = selectors

    def test(self, written: Comparison | Phrase, about: int, may_be_late: bool = False) -> Test:
        test = Test()
        if isinstance(written, Comparison):
            test.left = self._reading(written.left, about)
            test.right, test.signs = self._reading(written.right, about), written.signs
        elif written.meaning is Word.NOT:
            test = self.test(written.parts[0], about)
            test.signs ^= LESS | EQUAL | MORE
        elif written.meaning is Word.ODD:
            test.left, test.parity, test.signs = self._reading(written.parts[0], about), True, MORE
        elif isinstance(written.meaning, Gauge):
            test.left.gauge, test.signs = written.meaning, MORE
        else:
            test.left = self._reading(written.parts[0], about)
            test.signs = MORE if written.meaning is Word.ANY else EQUAL
        test.late = may_be_late and self._needs_scene(test.left, test.right)
        test.is_on_stat = _is_its_stat(test.left) and not (test.right.gauge or test.parity)
        return test

    def tally(self, written: Cards | Phrase, about: int, may_be_late: bool = False) -> Tally:
        tally = Tally()
        first, *rest = [written] if isinstance(written, Cards) else written.parts
        tally.first, tally.most = self._reading(first, about), MAX_VALUE
        if isinstance(written, Phrase) and written.meaning is Word.AT_MOST:
            tally.most = written.parts[1].within(0, MAX_VALUE)
        elif isinstance(written, Phrase) and rest:
            tally.second = self._reading(rest[0], about)
            tally.second.number *= -1 if written.meaning is Word.BEYOND else 1
        tally.late = may_be_late and self._needs_scene(tally.first, tally.second)
        return tally

    def check(self, head: Phrase) -> Test:
        """A head that the rest of an ability waits on."""
        if head.meaning is Head.HIVE:
            test = at_least(Gauge.HIVE, Whose.OWN, 0, 1)
            test.check = Check.OTHER
            return test
        self._selectors.need_source(head.position)
        if head.meaning is Head.ELEMENT:
            test = at_least(Gauge.VALUE, Whose.OWN, Value.ELEMENT + one_bit(head.parts[0]), 1)
            test.check = Check.OTHER
            return test
        *stats, number = head.parts
        test = has_counters(Whose.OWN, number.within(0, 1000))
        if stats:
            test = at_least(Gauge.VALUE, Whose.OWN, one_bit(stats[0]), test.right.number)
            test.discipline = stats[0].meaning & 0xF
        test.check = Check.STAT_CHECK
        if head.meaning is Head.FAIL:
            test.left.whose, test.signs, test.check = Whose.FOE, LESS, Check.STAT_FAIL
        elif head.meaning is not Head.CHECK:
            test.margin, test.right, test.check = test.right.number, test.left, Check.CHALLENGE
            test.right.whose, test.right.number = Whose.FOE, one_bit(stats[-1]) if stats else 0
        return test

    def _reading(self, value: Number | Cards | Phrase, about: int) -> Reading:
        reading = Reading()
        if isinstance(value, Number):
            reading.number = value.within(0, MAX_VALUE)
        elif isinstance(value, Cards):
            reading.gauge, reading.number = Gauge.COUNT, self._selectors.counted(value)
        elif value.meaning == Gauge.FEATURE:
            self._read_one(reading, value, about)
        else:
            reading.gauge = value.meaning
            if value.parts:
                reading.number = self._selectors.counted(value.parts[-1])
            if len(value.parts) > 1:
                self._read_many(reading, value)
        return reading

    def _read_one(self, reading: Reading, value: Phrase, about: int) -> None:
        reading.gauge, reading.whose, reading.about = Gauge.FEATURE, value.parts[0].meaning, NONE
        kind = int(Kind.CREATURE)
        if reading.whose < Whose.ITS:
            self._selectors.need_source(value.position)
        elif about != NONE:
            kind = self._selectors.items[about].kind
        if (
            (about == NONE and reading.whose >= Whose.ITS)
            or kind & DECKS
            or (reading.whose == Whose.ITS_FOE and not kind & BY_CREATURE)
        ):
            raise EffectError(value.position, 'this step has no creature for "its". Try "own".')
        if reading.whose == Whose.ITS and kind not in (Kind.CREATURE, Kind.GEAR):
            reading.about = about
        _set_feature(reading, value.parts[1], Kind.CREATURE if reading.about == NONE else kind)
        if reading.feature == Feature.VALUE and reading.about == NONE:
            reading.gauge, reading.number = Gauge.VALUE, reading.value

    def _read_many(self, reading: Reading, value: Phrase) -> None:
        kind = self._selectors.items[reading.number].kind
        if value.meaning == Gauge.TOP_POINTS:
            reading.value = value.parts[0].within(1, MAX_PIECES)
            if kind != Kind.ATTACK_DECK:
                raise EffectError(value.position, "this takes an attack deck.")
            return
        _set_feature(reading, value.parts[0], kind)
        if value.meaning == Gauge.SHARED and reading.feature < Feature.ELEMENTS:
            raise EffectError(value.position, "only elements and tribes are shared.")

    def selectors_in(self, readings: Iterable[Reading]) -> list[int]:
        return [each.number for each in readings if Gauge.COUNT <= each.gauge <= Gauge.TOP_POINTS]

    def _needs_scene(self, *readings: Reading) -> bool:
        return any(each.gauge in (Gauge.AMOUNT, Gauge.CARD_POINTS) for each in readings) or any(
            self._selectors.uses(number, _SCENE) for number in self.selectors_in(readings)
        )

    def needs(self, subject: int, readings: Sequence[Reading]) -> Needs:
        values = events = 0
        is_watchful = False
        for number in (subject, *self.selectors_in(readings)):
            for selector in self._selectors.with_inner(number):
                relations, link = selector.relations | selector.unrelated, selector.link
                wanted = union(selector.having) | selector.lacking
                values |= wanted & ~PICKED
                values |= ELEMENT_VALUES if link == Link.ELEMENT or wanted & PICKED else 0
                is_placed = relations & PLACES & ~Relation.IN_MIRAGE or link == Link.BESIDE
                is_in_mirage = relations & Relation.IN_MIRAGE or selector.kind == Kind.MIRAGE
                events |= _MIRAGE_EVENTS if is_in_mirage else 0
                events |= selector.did | selector.did_not | (SHIFTS if is_placed else 0)
                events |= bool(selector.kind & (Kind.FALLEN | Kind.SPENT_GEAR)) << BANISHMENT
                events |= _INFECTION_EVENTS if relations & Relation.INFECTED else 0
                events |= bool(relations & _FIGHT or link == Link.FIGHTING) << Timing.ENGAGES
                is_restless = not selector.kind & (BY_CREATURE | LOCATIONS | Kind.SPENT_GEAR)
                is_watchful |= is_restless and number != subject
        for reading in readings:
            values |= _values_read(reading)
            events |= (reading.whose & Whose.FOE) << Timing.ENGAGES
            events |= (
                _COUNTER_EVENTS if reading.feature in (Feature.COUNTERS, Feature.TOKENS) else 0
            )
            is_watchful |= reading.feature in _RESTLESS or reading.gauge == Gauge.LAST_DAMAGE
        return Needs(values, events, is_watchful)

    def is_local(self, subject: int, readings: Sequence[Reading]) -> bool:
        """Whether these are about no creature but their source and its foe, wherever they stand."""
        return all(
            selector.kind & BY_CREATURE
            and selector.relations & (Relation.SELF | Relation.FOE)
            and not (selector.link or (selector.relations | selector.unrelated) & PLACES)
            for number in (subject, *self.selectors_in(readings))
            for selector in self._selectors.with_inner(number)
        )


def _is_its_stat(reading: Reading) -> bool:
    is_one = reading.gauge in (Gauge.VALUE, Gauge.FEATURE) and reading.whose == Whose.ITS
    return is_one and reading.about == NONE and reading.feature <= Feature.BEST


def _set_feature(reading: Reading, phrase: Phrase, kind: int) -> None:
    reading.feature, reading.value = phrase.meaning
    if phrase.parts and phrase.parts[0].meaning == PICKED and reading.feature == Feature.VALUE:
        reading.feature = Feature.PICKED
    elif phrase.parts:
        reading.value = one_bit(phrase.parts[0])
    if reading.feature not in _features_of(kind):
        raise EffectError(phrase.position, "such a card has no such number.")


def _features_of(kind: int) -> set[Feature]:
    if kind & BY_CREATURE:
        return set(Feature) - {Feature.POINTS, Feature.COST}
    if kind & (ATTACK_CARDS | Kind.ATTACK):
        return {Feature.POINTS, Feature.ELEMENTS}
    if kind & (MUGIC_CARDS | Kind.MUGIC):
        return {Feature.COST}
    return {Feature.TOKENS} if kind == Kind.LOCATION else set()


def _values_read(reading: Reading) -> int:
    if reading.gauge == Gauge.VALUE:
        return 1 << reading.number
    if reading.gauge == Gauge.COUNT or not Gauge.FEATURE <= reading.gauge <= Gauge.SHARED:
        return 0
    read: dict[int, int] = {
        Feature.VALUE: 1 << reading.value,
        Feature.CURRENT_ENERGY: 1 << Value.ENERGY,
        Feature.ELEMENTS: ELEMENT_VALUES,
        **dict.fromkeys((Feature.PICKED, Feature.WORST, Feature.BEST), 0xF),
    }
    return read.get(reading.feature, 0)
