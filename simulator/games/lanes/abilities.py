"""Compiles effects into the steps and selectors that the kernels interpret."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from simulator.effects import syntax
from simulator.effects.language import is_blank, known_name
from simulator.effects.syntax import Ability, Cards, Comparison, EffectError, Name, Number, Phrase
from simulator.engine.language.kernels import lowest_bit
from simulator.engine.language.records import fill, to_bytes
from simulator.games.lanes.state import (
    MAX_CLAUSES,
    MAX_NUMBER,
    MAX_SELECTORS,
    MAX_STEPS,
    MAX_TESTS,
    NO_TRAIT,
    NOWHERE,
    SLOTS,
    SOURCES,
    TRAITS,
    Gauge,
    Reading,
    Selector,
    Step,
    Test,
    Timing,
    Type,
    Verb,
)
from simulator.games.lanes.vocabulary import LANGUAGE, Place, Pointer, Stat, spot_of
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import quote

MAX_CARD_STEPS = 32

_TRAIT_BITS = TRAITS - 1
_SPOTS = [spot_of(source) for source in range(SOURCES)]
_OWN_NUMBERS = (Gauge.OWN_ATTACK, Gauge.OWN_GOLD)


def names_of(card: Card) -> list[str]:
    return [name for name in (card["faction"], *card["tags"]) if name is not None]


class Tables:
    """A pool's selectors and traits, which grow as its cards are read.

    With `strict` off, a name that no card has matches nothing: `--where` may have removed them.
    """

    def __init__(self, pool: Pool, strict: bool) -> None:
        self.names = {fold(name): name for card in pool for name in names_of(card)}
        self.selectors: list[Selector] = []
        self._strict, self._step_count, self._is_item = strict, 0, False
        self._traits: dict[Type | str | None, int] = {kind: 1 << kind for kind in Type}
        self._numbers: dict[bytes, int] = {}
        self._places: dict[Any, list[int]] = {}

    def traits_of(self, card: Card) -> int:
        """Call once every card has been read."""
        traits: set[Type | str] = {Type[card["type"].upper()], *map(fold, names_of(card))}
        return sum(self._traits.get(trait, 0) for trait in traits)

    def read(self, card: Card) -> Mapping[Timing, list[Step]]:
        self._is_item = card["type"] == "item"
        steps: dict[Timing, list[Step]] = {timing: [] for timing in Timing}
        count = 0
        for ability in () if is_blank(card["effect"]) else self._parse(card["effect"]):
            count += len(ability.steps)
            if count > MAX_CARD_STEPS:
                raise EffectError(ability.position, f"a card has {MAX_CARD_STEPS} steps at most.")
            self._add_ability(ability, steps)
        if self._is_item and card["attack"]:
            (bonus,) = self._parse(f"allies in this row get {card['attack']} attack")
            self._add_ability(bonus, steps)
        self._step_count += sum(map(len, steps.values()))  # A step is stored once for each head.
        if self._step_count > MAX_STEPS:
            raise EffectError(0, f"the effects of a pool have {MAX_STEPS:,} steps at most.")
        return steps

    def _parse(self, text: str) -> tuple[Ability, ...]:
        return LANGUAGE.parse(text, self.names if self._strict else None)

    def _add_ability(self, ability: Ability, steps: Mapping[Timing, list[Step]]) -> None:
        for head in ability.heads:
            if self._is_item and head.meaning != Timing.COMBAT:
                raise EffectError(head.position, "an item is never played or destroyed.")
        compiled: list[Step] = []
        for written in ability.steps:
            compiled.append(self._step(written, compiled))
            _check_timing(written, compiled[-1], bool(ability.heads))
        for step in compiled:
            lasting = Timing.BLOCK if step.verb == Verb.BLOCK else Timing.AURA
            for timing in dict.fromkeys(head.meaning for head in ability.heads) or [lasting]:
                steps[timing].append(step)

    def _step(self, written: syntax.Step, before: Sequence[Step]) -> Step:
        step, action = Step(), written.action
        step.verb, step.optional, step.per = action.meaning, written.optional, NOWHERE
        if step.verb in (Verb.DRAW, Verb.GAIN):
            step.amount, step.selector = action.parts[0].within(1, MAX_NUMBER), NOWHERE
        else:
            self._set_subject(step, action.parts[0], before)
        if step.verb == Verb.GET:
            _set_bonuses(step, action.parts[1])
        if isinstance(written.per, Cards):
            if step.verb not in (Verb.GET, Verb.DRAW, Verb.GAIN):
                raise EffectError(written.per.position, '"per" needs a number to multiply.')
            step.per = self._counted(written.per)
        if len(written.tests) > MAX_TESTS:
            raise EffectError(written.position, f"a step has {MAX_TESTS} conditions at most.")
        step.test_count = len(written.tests)
        fill(step.tests, (self._test(test, step) for test in written.tests))
        return step

    def _set_subject(self, step: Step, cards: Cards, before: Sequence[Step]) -> None:
        pointers = _pointers(cards)
        step.targeted, step.follows = Pointer.TARGET in pointers, Pointer.IT in pointers
        step.selector = self._selector(cards)
        if step.follows and (not before or before[-1].selector == NOWHERE):
            raise EffectError(cards.position, '"it" needs a step just before that acts on cards.')
        if step.verb == Verb.MOVE and not self._is_one(step, before):
            raise EffectError(cards.position, 'one card moves at a time. Add "target".')

    def _is_one(self, step: Step, before: Sequence[Step]) -> bool:
        if step.follows and self._is_one(before[-1], before[:-1]):
            return True
        places = self.selectors[step.selector].places
        return step.targeted or all(mask.bit_count() <= 1 for mask in places)

    def _test(self, written: Comparison | Phrase, step: Step) -> Test:
        test = Test()
        if isinstance(written, Phrase):
            test.left.gauge, test.left.number = Gauge.COUNT, self._counted(written.parts[0])
            test.signs = written.meaning
        else:
            test.signs = written.signs
            test.left, test.right = (self._reading(v, step) for v in (written.left, written.right))
        return test

    def _reading(self, value: Number | Phrase, step: Step) -> Reading:
        reading = Reading()
        if isinstance(value, Number):
            reading.number = value.within(-9999, 9999)
            return reading
        reading.gauge = value.meaning
        if reading.gauge == Gauge.COUNT:
            reading.number = self._counted(value.parts[0])
        elif reading.gauge >= Gauge.ITS_ATTACK:
            step.by_card = True
            if step.selector == NOWHERE:
                raise EffectError(value.position, 'this step has no card for "its". Try "own".')
        elif reading.gauge in _OWN_NUMBERS and self._is_item:
            raise EffectError(value.position, "an item has no attack or gold on the board.")
        return reading

    def _counted(self, cards: Cards) -> int:
        if _pointers(cards):
            raise EffectError(cards.position, '"target" and "it" cannot be counted.')
        return self._selector(cards)

    def _selector(self, cards: Cards) -> int:
        selector, clauses = Selector(), []
        places = [(1 << SLOTS) - 1] * SOURCES
        for each in cards.filters:
            meanings = [getattr(quality, "meaning", None) for quality in each.qualities]
            if all(isinstance(meaning, Place) for meaning in meanings):
                places = [a & b for a, b in zip(places, self._slots(each), strict=True)]
            elif all(isinstance(meaning, Type | None) for meaning in meanings):
                traits = sum(set(map(self._trait, each.qualities)))
                selector.none_of |= traits if each.negated else 0
                clauses += [] if each.negated else [traits]
            elif each.negated or len(meanings) > 1:
                raise EffectError(
                    each.position, '"or" and "non" take either places, or types and names.'
                )
        if not any(places):
            raise EffectError(cards.position, "no slot is in all of these places at once.")
        if len(clauses) > MAX_CLAUSES:
            raise EffectError(cards.position, f"cards have {MAX_CLAUSES} types and names at most.")
        selector.clauses = len(clauses)
        _simplify(selector, clauses)
        fill(selector.places, places)
        fill(selector.any_of, clauses + [-1] * (MAX_CLAUSES - len(clauses)))
        number = self._numbers.setdefault(to_bytes(selector), len(self.selectors))
        if number >= MAX_SELECTORS:
            raise EffectError(cards.position, f"a pool has {MAX_SELECTORS:,} selections at most.")
        self.selectors[number : number + 1] = [selector]
        return number

    def _slots(self, places: syntax.Filter) -> list[int]:
        """For each source, the slots that pass."""
        options = [quality.meaning for quality in places.qualities if isinstance(quality, Phrase)]
        if self._is_item and any(option.needs_lane for option in options):
            raise EffectError(places.position, 'an item has no slot or lane. Try "in this row".')
        if places not in self._places:
            self._places[places] = _masks([option.holds for option in options], places.negated)
        return self._places[places]

    def _trait(self, quality: Phrase | Name) -> int:
        if isinstance(quality, Phrase):
            return self._traits[quality.meaning]
        name = known_name(quality.text, self.names)
        if name is None and self._strict:
            hint = suggest(quality.text, self.names.values())
            raise EffectError(quality.position, f"no card is a {quote(quality.text)}.{hint}")
        if name not in self._traits and len(self._traits) == _TRAIT_BITS:
            limit = _TRAIT_BITS - len(Type)
            raise EffectError(quality.position, f"effects name {limit} factions and tags at most.")
        return self._traits.setdefault(name, 1 << len(self._traits))


def _masks(options: list[Callable[..., bool]], negated: bool) -> list[int]:
    return [
        sum(
            (any(holds(own, other) for holds in options) != negated) << slot
            for slot, other in enumerate(_SPOTS[:SLOTS])
        )
        for own in _SPOTS
    ]


def _pointers(cards: Cards) -> set[Pointer]:
    meanings = (getattr(q, "meaning", None) for each in cards.filters for q in each.qualities)
    return {meaning for meaning in meanings if isinstance(meaning, Pointer)}


def _set_bonuses(step: Step, bonuses: tuple[Phrase, ...]) -> None:
    amounts = {bonus.meaning: bonus.parts[0].within(-MAX_NUMBER, MAX_NUMBER) for bonus in bonuses}
    if len(amounts) < len(bonuses):
        raise EffectError(bonuses[-1].position, "attack or gold is given twice.")
    step.attack, step.amount = amounts.get(Stat.ATTACK, 0), amounts.get(Stat.GOLD, 0)


def _check_timing(written: syntax.Step, step: Step, triggered: bool) -> None:
    if triggered and step.verb == Verb.BLOCK:
        raise EffectError(written.position, '"block" holds all the time, so it takes no trigger.')
    lasts = step.verb in (Verb.GET, Verb.BLOCK)
    if not triggered and (not lasts or step.optional or step.targeted or step.follows):
        raise EffectError(
            written.position,
            'this happens once, so it needs "on play:", "on destroyed:" or "in combat:" before it.',
        )


def _simplify(selector: Selector, clauses: list[int]) -> None:
    needs_one = len(clauses) <= 1 and sum(clauses).bit_count() <= 1
    selector.is_simple = needs_one and selector.none_of.bit_count() <= 1
    selector.trait, selector.waive = (lowest_bit(clauses[0]), 0) if clauses else (NO_TRAIT, -1)
    selector.barred = lowest_bit(selector.none_of) if selector.none_of else NO_TRAIT
