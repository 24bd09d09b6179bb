"""Compiles one written step. A list of bonuses makes several."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from simulator.effects import syntax
from simulator.effects.language import known_name
from simulator.effects.syntax import Cards, EffectError, Name, Number, Phrase
from simulator.engine.language.kernels import clone
from simulator.games.chaotic.cards.attributes import TRIBES
from simulator.games.chaotic.language.conditions import Conditions, has_counters, readings_of
from simulator.games.chaotic.language.selectors import SINGLE, Selection, Selectors, union
from simulator.games.chaotic.language.verbs import VERBS
from simulator.games.chaotic.language.vocabulary import Doing, Gain, Word
from simulator.games.chaotic.rules.effects.selection import ATTACK_CARDS, BY_CREATURE, ON_THE_BURST
from simulator.games.chaotic.state.enums import (
    Flag,
    Harm,
    Kind,
    Pick,
    Relation,
    Span,
    Stage,
    Value,
    Where,
    Whose,
)
from simulator.games.chaotic.state.setup import ELEMENT_VALUES, NONE, PICKED, Step, Tally, Test
from simulator.games.chaotic.state.verbs import Verb
from simulator.inputs.names import fold

MAX_AMOUNT = 200
MAX_LOOK = 10

_PAIRED = (Verb.SWAP, Verb.SEND, Verb.TRADE, Verb.EQUIP)
_MAY_BE_LATE = (*range(Verb.DEALS, Verb.FORBID), Verb.WARD)
_EARLY = range(Verb.RETYPE, Verb.FLAG)
_RULES = range(Verb.FLAG, Verb.DEFEND)
_ON_ALL = (Verb.BAR, Verb.PICK)  # With no cards named, these are not about their own creature.
_NEVER_TARGETS = Kind.HELD_MUGIC | ATTACK_CARDS
_PILE_NAMES = {
    Kind.FALLEN: "discarded creatures",
    Kind.SPENT_MUGIC: "discarded mugic",
    Kind.SPENT_GEAR: "discarded gear",
    Kind.SPENT_ATTACK: "discarded attacks",
    Kind.MIRAGE: "placed location",
}


@dataclass
class Draft:
    """A step whose tests and tally have no place in the tables yet."""

    step: Step
    position: int
    tests: list[Test] = field(default_factory=list)
    tally: Tally | None = None
    is_watchful: bool = False

    @classmethod
    def of(
        cls, verb: Verb, position: int, subject: Selection | None = None, amount: int = 0
    ) -> "Draft":
        step = Step()
        step.verb, step.amount = verb, amount
        step.selector = step.other = step.per = step.picks_from = NONE
        if subject is not None:
            step.selector, step.pick, step.another = subject.number, subject.pick, subject.another
            step.may_miss = subject.may_miss
        return cls(step, position)

    def copy(self) -> "Draft":
        return replace(self, step=clone(self.step), tests=list(self.tests))


class Actions:
    """`grant` compiles an ability in brackets, for the verb that holds it, to its number."""

    def __init__(self, selectors: Selectors, grant: Callable[[syntax.Ability, Verb], int]) -> None:
        self._selectors, self._conditions, self._grant = selectors, Conditions(selectors), grant

    def oneself(self, position: int) -> Selection:
        self._selectors.need_source(position)
        return self._selectors.simple(Kind.CREATURE, Relation.SELF)

    def read(self, written: syntax.Step, innate: bool) -> list[Draft]:
        action = written.action
        doing = Doing(Verb.GET) if action.meaning is Word.KEYWORD else action.meaning
        named = [part for part in action.parts if isinstance(part, Cards)]
        if doing.verb in _PAIRED:
            return self._pair(written, doing, named)
        subject = self._subject(named, doing, action.position)
        first, drafts = self._draft(written, doing.verb, subject), list[Draft]()
        if subject and doing.verb == Verb.COUNTERS and doing.sign < 0:
            first.tests.append(has_counters(Whose.ITS, 1))
        for step in self._variants(first.step, action, doing, subject):
            draft = replace(first, step=step, tests=list(first.tests))
            if drafts and not innate:  # The rest of a list goes to whatever the first went to.
                step.selector = self._selectors.simple(self._kind(step), Relation.IT).number
                step.pick, step.optional, draft.tests = Pick.ALL, False, []
            self._finish(draft, doing, written)
            drafts.append(draft)
        self._selectors.last = subject and subject.selector
        if doing.verb == Verb.REVIVE:
            self._selectors.last = self._selectors.simple(Kind.CREATURE).selector
        return drafts

    def _draft(self, written: syntax.Step, verb: Verb, subject: Selection | None) -> Draft:
        draft, late = Draft.of(verb, written.position, subject), verb in _MAY_BE_LATE
        about = draft.step.selector
        draft.tests = [self._conditions.test(test, about, late) for test in written.tests]
        draft.step.optional = written.optional
        draft.step.span = written.duration.meaning if written.duration else Span.TURN
        if written.per is not None:
            draft.tally = self._conditions.tally(written.per, about, late)
        return draft

    def _pair(self, written: syntax.Step, doing: Doing, named: list[Cards]) -> list[Draft]:
        """One step holds the first thing, and the next acts on both."""
        kinds = Kind.GEAR | Kind.SPENT_GEAR if doing.verb == Verb.EQUIP else Kind.CREATURE
        held = self._subject(named, Doing(Verb.HOLD, kinds=kinds), written.position)
        first = self._draft(written, Verb.HOLD, held)
        partner = self._subject(named[1:], doing, written.position)
        if partner and self._selectors.uses(partner.number, Relation.IT):
            raise EffectError(named[1].position, '"it" can only come first here. Try "marked".')
        second = Draft.of(doing.verb, written.position, partner)
        second.step.paired, second.step.other = True, first.step.selector
        self._finish(first, doing, written)
        self._selectors.last = partner and partner.selector
        return [first, second]

    def _kind(self, step: Step) -> int:
        return self._selectors.items[step.selector].kind

    def _subject(self, named: list[Cards], doing: Doing, position: int) -> Selection | None:
        usage = VERBS[doing.verb]
        kinds = doing.kinds or usage.kinds
        if not named:
            return self.oneself(position) if kinds and doing.verb not in _ON_ALL else None
        cards = named[0]
        subject = self._selectors.read(cards, remembers=doing.verb == Verb.PICK)
        selector = subject.selector
        self._selectors.check_it(selector, cards)
        if selector.relations & Relation.IT and subject.pick == Pick.TARGET:
            raise EffectError(cards.position, '"it" is named already, so it is no target.')
        if selector.kind & ~kinds or (
            selector.relations & Relation.FIRST and selector.kind != Kind.ATTACK
        ):
            names = (
                _PILE_NAMES.get(k, k.name.lower().replace("_", " ")) for k in Kind if k & kinds
            )
            raise EffectError(cards.position, f"this takes {' or '.join(names)}.")
        if usage.single and subject.pick == Pick.ALL and not self._may_be_one(subject):
            raise EffectError(cards.position, 'this takes one. Add "target" or "chosen".')
        if selector.kind & _NEVER_TARGETS and subject.pick == Pick.TARGET:
            raise EffectError(cards.position, 'a hidden card is no target. Write "chosen".')
        return subject

    def _may_be_one(self, subject: Selection) -> bool:
        kind, relations = subject.selector.kind, subject.selector.relations
        is_one_deck = kind in (Kind.ATTACK_DECK, Kind.LOCATION_DECK) and relations != 0
        is_named = any(
            each.relations & SINGLE for each in self._selectors.with_inner(subject.number)
        )
        return is_one_deck or is_named or kind == Kind.MIRAGE or relations & Relation.ENGAGED != 0

    def _variants(
        self, step: Step, action: Phrase, doing: Doing, subject: Selection | None
    ) -> Iterator[Step]:
        lists = [part for part in action.parts if isinstance(part, tuple)]
        if action.meaning is Word.KEYWORD:
            yield from self._bonus(step, action)
        elif (
            lists and subject and doing.verb == Verb.GET and subject.selector.kind != Kind.CREATURE
        ):
            yield self._shroud(step, lists[0], subject)
        elif lists and doing.verb == Verb.GET:
            for bonus in lists[0]:
                yield from self._bonus(clone(step), bonus)
        elif lists:
            for having in lists[0]:
                yield self._loss(clone(step), having)
        else:
            step.mask, step.amount = doing.mask, doing.amount
            for part in action.parts:
                self._fill_in(step, part, doing)
            self._complete(step, action)
            yield step

    def _bonus(self, step: Step, bonus: Phrase) -> Iterator[Step]:
        if bonus.meaning is Word.KEYWORD:
            bonus = bonus.parts[0]
        if bonus.meaning is Word.GRANTED:
            step.verb, step.other = Verb.GRANT, self._grant(bonus.parts[0], Verb.GRANT)
        elif bonus.meaning is Word.ANY_ELEMENT:
            step.verb = Verb.ANY_ELEMENT
        elif bonus.meaning is Word.DEFENDER:
            step.verb, step.other = Verb.DEFEND, self._selectors.simple(Kind.CREATURE).number
            step.mask = 1 << Value.DEFENDER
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
        kind, relations = subject.selector.kind, subject.selector.relations
        if meanings == [Gain(Value.UNTARGETABLE)] and kind == Kind.GEAR:
            step.verb, step.amount = Verb.FLAG, Flag.GEAR_UNTARGETABLE
            return step
        wanted = Relation.SELF if kind == Kind.ATTACK else 0
        if meanings != [Gain(Value.UNTARGETABLE)] or relations != wanted or subject.pick:
            cause = 'mugic can only all get "untargetable", and so can gear and this attack.'
            raise EffectError(bonuses[0].position, cause)
        step.verb = Verb.NOTHING if kind == Kind.ATTACK else Verb.SHROUD
        step.other, step.selector = step.selector, NONE
        return step

    def _loss(self, step: Step, having: Phrase) -> Step:
        if having.meaning is Word.ABILITIES:
            step.verb = Verb.LOSE_ABILITIES
            if step.span:
                raise EffectError(having.position, "abilities are lost for the whole turn.")
        elif self._kind(step) == Kind.CREATURE:
            _set_mask(step, having.meaning, 0, Value.ELEMENT)
        else:
            raise EffectError(having.position, "gear and locations can only lose abilities.")
        return step

    def _fill_in(self, step: Step, part: Any, doing: Doing) -> None:
        verb = doing.verb
        if isinstance(part, Number):
            looks = verb in (Verb.SCRY, Verb.ARRANGE, Verb.SINK, Verb.DRAW)
            step.amount = doing.sign * part.within(looks, MAX_LOOK if looks else MAX_AMOUNT)
        elif isinstance(part, syntax.Ability):
            step.other = self._grant(part, verb)
        elif isinstance(part, Name) and verb == Verb.FLAG:
            tribes = {fold(tribe): number for number, tribe in enumerate(TRIBES, 1)}
            if (tribe := known_name(part.text, tribes)) is None:
                raise EffectError(part.position, "name a tribe here.")
            step.amount += tribes[tribe]
        elif isinstance(part, Name):
            step.mask = self._selectors.trait(part)
        elif isinstance(part, Phrase) and isinstance(part.meaning, Where):
            step.amount = part.meaning
            for cards in part.parts:
                step.other = self._selectors.counted(cards)
        elif isinstance(part, Phrase) and verb in (Verb.SET, Verb.TINT, Verb.COLOUR):
            _set_mask(step, part.meaning, 0, 0)
        elif isinstance(part, Phrase):
            step.mask = _harm_named(part)

    def _complete(self, step: Step, action: Phrase) -> None:
        """The second set of cards that some actions name."""
        others = [part for part in action.parts if isinstance(part, Cards)][1:]
        for cards in others:
            step.other = self._selectors.counted(cards)
            what = self._selectors.items[step.other]
            if step.verb == Verb.SET:
                if not what.kind & BY_CREATURE:
                    raise EffectError(cards.position, "only creatures have scanned stats.")
                continue
            allowed = Relation.ACTIVATED | Relation.NATURAL | Relation.ALIKE
            allowed |= Relation.FIRST if step.verb == Verb.PAYS else 0
            kinds = Kind.MUGIC | Kind.ABILITY
            if step.verb == Verb.WARD:
                allowed, kinds = Relation.ALLIED | Relation.ENEMY, ON_THE_BURST
            is_plain = not (what.link or what.unrelated or what.relations & ~allowed)
            if what.kind & ~kinds or not is_plain or (step.verb == Verb.WARD and what.filtered):
                raise EffectError(cards.position, "name mugic by tribe here, or abilities.")
        if step.verb == Verb.RETYPE and step.mask == PICKED:
            step.mask, step.picks_from = 0, 0
        if step.verb == Verb.RETYPE:
            self._selectors.need_tribes(action.position)
        if step.verb == Verb.PLAY:
            self._selectors.need_source(action.position)

    def _finish(self, draft: Draft, doing: Doing, written: syntax.Step) -> None:
        step, tally = draft.step, draft.tally
        if written.per is not None and not VERBS[Verb(step.verb)].counts:
            raise EffectError(written.per.position, '"per" needs a number to multiply.')
        if step.span and step.verb > Verb.GATE and step.verb not in (Verb.ANY_ELEMENT, Verb.SET):
            raise EffectError(written.position, "this happens once, so it has no duration.")
        if step.span == Span.ONCE and step.verb not in (Verb.GRANT, Verb.WATCH):
            raise EffectError(written.position, '"once" is for a triggered ability in brackets.')
        step.by_card = any(each.whose >= Whose.ITS for each in readings_of(draft.tests))
        step.each = any(each.whose >= Whose.ITS for each in readings_of((), tally))
        if step.by_card and step.selector == NONE:
            raise EffectError(written.position, 'this is for all alike, so it has no "its".')
        step.late = any(test.late for test in draft.tests) or bool(tally and tally.late)
        readings = readings_of(draft.tests, tally)
        step.reads, step.depends, draft.is_watchful = self._conditions.needs(
            step.selector, readings
        )
        # A gain of elements that waits makes every creature's lasting changes apply again.
        gives_elements = step.verb == Verb.GET and step.mask & ELEMENT_VALUES
        step.is_local = self._conditions.is_local(step.selector, readings) and not gives_elements
        if step.verb == Verb.PICK or step.picks_from != NONE:
            step.reads |= ELEMENT_VALUES
        step.stage = Stage.BAR if doing.bars else Stage.READER if step.reads else Stage.IN_ORDER
        step.stage = Stage.EARLY if step.verb in _EARLY else step.stage
        is_everyone = step.selector in (NONE, self._selectors.simple(Kind.CREATURE).number)
        is_particular = step.by_card or step.each or step.pick
        is_rule = step.verb in _RULES or step.verb == Verb.MUSTER
        step.universal = is_rule and is_everyone and not is_particular


def _harm_named(phrase: Phrase) -> int:
    if any(part.meaning & ~0xF for part in phrase.parts):
        raise EffectError(phrase.position, "name an element or a discipline here.")
    named = union(part.meaning for part in phrase.parts)
    return named * Harm.CHECKED if phrase.meaning is Word.STAT_ATTACKS else named or phrase.meaning


def _set_mask(step: Step, which: int, first: int, picks_from: int) -> None:
    """For what is picked, the mask has all that could be."""
    if which == PICKED:
        step.mask, step.picks_from = 0xF << picks_from, picks_from
    else:
        step.mask = which << first


def _set_gain(step: Step, bonus: Phrase) -> None:
    gain: Gain = bonus.meaning
    which = next((part.meaning for part in bonus.parts if isinstance(part, Phrase)), 1)
    if which >> Value.ENERGY & 1 and gain.first in (Value.OUTPERFORM, Value.EXHAUST):
        raise EffectError(bonus.position, "this takes a discipline, which energy is not.")
    lowest = -MAX_AMOUNT if gain.first == Value.COURAGE else 0
    numbers = [part.within(lowest, MAX_AMOUNT) for part in bonus.parts if isinstance(part, Number)]
    step.amount = numbers[0] if numbers else 1
    _set_mask(step, which, gain.first, gain.first)
