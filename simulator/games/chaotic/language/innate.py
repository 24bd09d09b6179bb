"""Compiles innate abilities, which hold for as long as their text is in force."""

from collections.abc import Iterator
from dataclasses import replace

from simulator.effects import syntax
from simulator.effects.syntax import EffectError
from simulator.games.chaotic.language.conditions import Conditions, readings_of
from simulator.games.chaotic.language.selectors import Selectors
from simulator.games.chaotic.language.sequences import Sequences, heads_of
from simulator.games.chaotic.language.steps import Draft
from simulator.games.chaotic.language.vocabulary import Head, Word
from simulator.games.chaotic.rules.effects.selection import ANCHORS
from simulator.games.chaotic.state.enums import Gauge, Kind, Picking, Relation, Type
from simulator.games.chaotic.state.setup import Card
from simulator.games.chaotic.state.verbs import Verb

_HEADS = (Head.HIVE, Head.BRAINWASHED, Head.ELSEWHERE, Head.WHILE)
_ONE_OFF = 'this happens once, and needs a cost or a trigger: "at combat start:".'


class Innate:
    def __init__(self, selectors: Selectors, sequences: Sequences) -> None:
        self._selectors, self._sequences = selectors, sequences
        self._conditions = Conditions(selectors)

    def read(self, ability: syntax.Ability, entry: Card) -> Iterator[Draft]:
        for head in ability.heads:
            if head not in heads_of(ability, *_HEADS):
                raise EffectError(head.position, 'this needs a trigger or a cost. Or use "if".')
        conditions = tuple(head.parts[0] for head in heads_of(ability, Head.WHILE))
        for written in ability.steps:
            is_bare = not (ability.heads or written.tests or written.optional or written.per)
            if written.action.meaning is Word.FACE_UP and entry.type == Type.BATTLEGEAR and is_bare:
                entry.face_up = True
                continue
            for draft in self._step(replace(written, tests=written.tests + conditions)):
                draft.step.needs_hive = bool(heads_of(ability, Head.HIVE))
                yield draft

    def _step(self, written: syntax.Step) -> Iterator[Draft]:
        if written.action.meaning is Word.GROUP or written.action.meaning is Word.ELSE:
            yield from self._group(written)
            return
        # "It" then compiles, and is refused for the better reason.
        self._selectors.last = self._selectors.simple(Kind.CREATURE).selector
        for draft in self._sequences.drafts(written, True):
            if draft.step.verb == Verb.NOTHING:
                continue
            if self._is_one_off(draft):
                raise EffectError(written.position, _ONE_OFF)
            if draft.step.span:
                raise EffectError(written.position, "an innate ability has no duration.")
            yield draft

    def _group(self, written: syntax.Step) -> Iterator[Draft]:
        """Its conditions go to each of its steps."""
        inner, *times = written.action.parts
        is_plain = not (times or written.optional or written.per or written.duration or inner.heads)
        if written.action.meaning is Word.ELSE or not is_plain:
            raise EffectError(written.position, _ONE_OFF)
        for step in inner.steps:
            yield from self._step(replace(step, tests=step.tests + written.tests))

    def _is_one_off(self, draft: Draft) -> bool:
        step = draft.step
        if step.pick or step.optional or step.verb == Verb.WATCH or self._looks_back(draft):
            return True
        if step.verb in (Verb.PAYS, Verb.FORBID):
            return self._selectors.uses(step.other, Relation.ALIKE)
        if step.verb == Verb.PICK:
            return step.amount < Picking.ELEMENTS
        return step.verb > Verb.GATE

    def _looks_back(self, draft: Draft) -> bool:
        readings = readings_of(draft.tests, draft.tally)
        selectors = (draft.step.selector, *self._conditions.selectors_in(readings))
        return any(each.gauge == Gauge.DONE for each in readings) or any(
            self._selectors.uses(number, Relation.IT | ANCHORS) for number in selectors
        )
