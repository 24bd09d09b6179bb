"""Compiles one written step. A list of bonuses makes several."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from simulator.effects import syntax
from simulator.effects.comparisons import EQUAL, MORE
from simulator.effects.syntax import Cards, EffectError, Number, Phrase
from simulator.engine.language.kernels import clone
from simulator.games.chaotic.language.selectors import Selection, Selectors, union
from simulator.games.chaotic.language.vocabulary import Doing, Gain, Word
from simulator.games.chaotic.rules.effects.selection import PLACES
from simulator.games.chaotic.state.enums import (
    Gauge,
    Kind,
    Pick,
    Relation,
    Stage,
    Value,
    Verb,
    Whose,
)
from simulator.games.chaotic.state.setup import NONE, Reading, Selector, Step, Test

MAX_AMOUNT = 200
MAX_LOOK = 10

_ON_NOTHING = (Verb.ATTACK_DAMAGE, Verb.HIVE, Verb.NEW_LOCATION)
_ONE_AT_A_TIME = (Verb.REDIRECT, Verb.REVIVE, Verb.SCRY, Verb.ARRANGE)
_COUNTABLE = (
    Verb.GET,
    Verb.DEALS,
    Verb.TAKES,
    Verb.DAMAGE,
    Verb.ATTACK_DAMAGE,
    Verb.HEAL,
    Verb.COUNTERS,
)
_FIGHT = Relation.FOE | Relation.ENGAGED
_RULES = range(Verb.DEALS, Verb.DEFEND)


@dataclass
class Draft:
    """A step whose tests have no place in the table yet."""

    step: Step
    position: int
    tests: list[Test] = field(default_factory=list)

    @classmethod
    def of(
        cls, verb: Verb, position: int, subject: Selection | None = None, amount: int = 0
    ) -> "Draft":
        step = Step()
        step.verb, step.amount = verb, amount
        step.selector = step.other = step.per = NONE
        if subject is not None:
            step.selector, step.pick, step.another = subject.number, subject.pick, subject.another
            step.follows = bool(subject.selector.relations & Relation.IT)
        return cls(step, position)


def at_least(gauge: Gauge, whose: Whose, number: int, least: int) -> Test:
    test = Test()
    test.left.gauge, test.left.whose, test.left.number = gauge, whose, number
    test.signs, test.right.number = MORE | EQUAL, least
    return test


class Actions:
    """`grant` compiles an ability in brackets, or with True an attack's rider, to its number."""

    def __init__(self, selectors: Selectors, grant: Callable[[syntax.Ability, bool], int]) -> None:
        self._selectors, self._grant = selectors, grant

    def oneself(self, position: int) -> Selection:
        self._selectors.need_source(position)
        return self._selectors.simple(Kind.CREATURE, Relation.SELF)

    def read(self, written: syntax.Step, innate: bool) -> list[Draft]:
        action = written.action
        doing = Doing(Verb.GET) if action.meaning is Word.KEYWORD else action.meaning
        subject = self._subject(action, doing)
        first = Draft.of(doing.verb, written.position, subject)
        first.tests = [self._selectors.test(test) for test in written.tests]
        first.step.optional, first.step.brief = written.optional, written.duration is not None
        if written.per is not None:
            first.step.per = self._selectors.counted(written.per)
        if subject and doing.verb == Verb.COUNTERS and doing.sign < 0:
            first.tests.append(at_least(Gauge.COUNTERS, Whose.ITS, 0, 1))

        drafts: list[Draft] = []
        for step in self._variants(first.step, action, doing, subject):
            draft = Draft(step, written.position, list(first.tests))
            if drafts and not innate:  # The rest of a list goes to whatever the first went to.
                step.selector = self._selectors.simple(self._kind(step), Relation.IT).number
                step.pick, step.optional, step.follows, draft.tests = Pick.ALL, False, True, []
            self._finish(draft, doing, written)
            drafts.append(draft)
        return drafts

    def _kind(self, step: Step) -> int:
        return self._selectors.items[step.selector].kind

    def _subject(self, action: Phrase, doing: Doing) -> Selection | None:
        named = [part for part in action.parts if isinstance(part, Cards)]
        if not named:
            return None if doing.verb in _ON_NOTHING else self.oneself(action.position)
        subject = self._selectors.read(named[0])
        selector = subject.selector
        if selector.kind & ~doing.kinds or selector.relations & Relation.FIRST:
            kinds = " or ".join(_plain_name(kind) for kind in Kind if kind & doing.kinds)
            raise EffectError(named[0].position, f"this takes {kinds}.")
        is_one_deck = selector.kind in (Kind.ATTACK_DECK, Kind.LOCATION_DECK) and selector.relations
        if doing.verb in _ONE_AT_A_TIME and subject.pick == Pick.ALL and not is_one_deck:
            raise EffectError(named[0].position, 'this takes one. Add "target" or "chosen".')
        if selector.kind == Kind.HELD_MUGIC and subject.pick == Pick.TARGET:
            raise EffectError(named[0].position, 'a hidden card is no target. Write "chosen".')
        return subject

    def _variants(
        self, step: Step, action: Phrase, doing: Doing, subject: Selection | None
    ) -> Iterator[Step]:
        lists = [part for part in action.parts if isinstance(part, tuple)]
        if action.meaning is Word.KEYWORD:
            yield from self._bonus(step, action)
        elif lists and subject and subject.selector.kind == Kind.MUGIC:
            yield self._shroud(step, lists[0], subject)
        elif lists and doing.verb == Verb.GET:
            for bonus in lists[0]:
                yield from self._bonus(clone(step), bonus)
        elif lists:
            for having in lists[0]:
                yield self._loss(clone(step), having)
        else:
            self._fill_in(step, action, doing)
            yield step

    def _bonus(self, step: Step, bonus: Phrase) -> Iterator[Step]:
        if bonus.meaning is Word.KEYWORD:
            bonus = bonus.parts[0]
        if bonus.meaning is Word.GRANTED:
            step.verb, step.other = Verb.GRANT, self._grant(bonus.parts[0], False)
        elif bonus.meaning is Word.ANY_ELEMENT:
            step.verb = Verb.ANY_ELEMENT
        elif bonus.meaning is Word.DEFENDER:
            step.verb, step.other = Verb.DEFEND, self._selectors.simple(Kind.CREATURE).number
            for cards in bonus.parts:
                step.other = self._selectors.counted(cards)
                if self._selectors.items[step.other].kind != Kind.CREATURE:
                    raise EffectError(cards.position, "only creatures can be defended.")
        else:
            _set_gain(step, bonus)
            if bonus.meaning.unseen:
                invisibility = clone(step)
                invisibility.mask, invisibility.amount = 1 << Value.INVISIBILITY, 1
                yield invisibility
        yield step

    def _shroud(self, step: Step, bonuses: tuple[Phrase, ...], subject: Selection) -> Step:
        meanings = [getattr(part, "meaning", None) for bonus in bonuses for part in bonus.parts]
        if meanings != [Gain(Value.UNTARGETABLE)] or subject.selector.relations or subject.pick:
            raise EffectError(bonuses[0].position, 'mugic can only all get "untargetable".')
        step.verb, step.other, step.selector = Verb.SHROUD, step.selector, NONE
        return step

    def _loss(self, step: Step, having: Phrase) -> Step:
        if having.meaning is Word.ABILITIES:
            step.verb = Verb.LOSE_ABILITIES
            if step.brief:
                raise EffectError(having.position, "abilities are lost for the whole turn.")
        elif self._kind(step) == Kind.CREATURE:
            step.mask = having.meaning
        else:
            raise EffectError(having.position, "gear and locations can only lose abilities.")
        return step

    def _fill_in(self, step: Step, action: Phrase, doing: Doing) -> None:
        step.mask, step.amount = doing.mask, int(doing.verb == Verb.GET)
        for part in action.parts:
            if isinstance(part, Number):
                looks = doing.verb in (Verb.SCRY, Verb.ARRANGE)
                step.amount = doing.sign * part.within(looks, MAX_LOOK if looks else MAX_AMOUNT)
            elif isinstance(part, Phrase):
                step.mask = union(element.meaning for element in part.parts) or part.meaning
            elif isinstance(part, syntax.Ability):
                step.other = self._grant(part, True)
        if doing.verb in (Verb.PAYS, Verb.FORBID):
            step.other = self._selectors.counted(action.parts[-1])
            what, pays = self._selectors.items[step.other], doing.verb == Verb.PAYS
            kinds = Kind.MUGIC if pays else Kind.MUGIC | Kind.ABILITY
            allowed = Relation.FIRST if pays else 0
            if what.kind & ~kinds or (what.relations | what.unrelated) & ~allowed:
                cause = "name mugic by tribe here" + ("." if pays else ", or abilities.")
                raise EffectError(action.parts[-1].position, cause)

    def _finish(self, draft: Draft, doing: Doing, written: syntax.Step) -> None:
        step = draft.step
        if written.per is not None and step.verb not in _COUNTABLE:
            raise EffectError(written.per.position, '"per" needs a number to multiply.')
        if step.brief and step.verb > Verb.GATE and step.verb != Verb.ANY_ELEMENT:
            raise EffectError(written.position, "this happens once, so it has no duration.")
        readings = [side for test in draft.tests for side in (test.left, test.right)]
        step.by_card = any(reading.whose >= Whose.ITS for reading in readings)
        if step.by_card and (step.selector == NONE or self._kind(step) != Kind.CREATURE):
            raise EffectError(written.position, 'this step has no creature for "its". Try "own".')
        counted = [reading.number for reading in readings if reading.gauge == Gauge.COUNT]
        used = [self._selectors.items[n] for n in (step.selector, step.per, *counted) if n != NONE]
        step.positional = any((each.relations | each.unrelated) & PLACES for each in used)
        step.martial = any((each.relations | each.unrelated) & _FIGHT for each in used) or any(
            reading.whose & Whose.FOE for reading in readings
        )
        step.reads = union(map(_values_filtered, used)) | union(map(_value_read, readings))
        step.stage = Stage.BAR if doing.bars else Stage.READER if step.reads else Stage.IN_ORDER
        is_everyone = step.selector == self._selectors.simple(Kind.CREATURE).number
        step.universal = step.verb in _RULES and is_everyone and not (step.by_card or step.pick)


def _values_filtered(selector: Selector) -> int:
    return union(selector.having) | selector.lacking


def _value_read(reading: Reading) -> int:
    if reading.gauge == Gauge.VALUE:
        return 1 << reading.number
    return (reading.gauge == Gauge.CURRENT_ENERGY) << Value.ENERGY


def _plain_name(kind: Kind) -> str:
    names = {Kind.FALLEN: "discarded creatures", Kind.SPENT_MUGIC: "discarded mugic"}
    return names.get(kind, kind.name.lower().replace("_", " "))


def _set_gain(step: Step, bonus: Phrase) -> None:
    gain: Gain = bonus.meaning
    which = next((part.meaning for part in bonus.parts if isinstance(part, Phrase)), 1)
    if which >> Value.ENERGY and gain.first in (Value.OUTPERFORM, Value.EXHAUST):
        raise EffectError(bonus.position, "this takes a discipline, which energy is not.")
    lowest = -MAX_AMOUNT if gain.first == Value.COURAGE else 0
    numbers = [part.within(lowest, MAX_AMOUNT) for part in bonus.parts if isinstance(part, Number)]
    step.mask, step.amount = which << gain.first, numbers[0] if numbers else 1
