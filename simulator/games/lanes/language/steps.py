"""Compiles an ability's steps. Groups and options become steps that skip ahead."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from simulator.effects import syntax
from simulator.effects.comparisons import EQUAL
from simulator.effects.syntax import Ability, Cards, EffectError, Name, Number, Phrase
from simulator.engine.language.records import fill
from simulator.games.lanes.language.conditions import Conditions, Context
from simulator.games.lanes.language.selections import Selections, pointers_in, zones_in
from simulator.games.lanes.language.verbs import VERBS
from simulator.games.lanes.language.vocabulary import Pointer, Stat, Variant, Zone, verb_of
from simulator.games.lanes.state import MAX_NUMBER, MAX_TESTS, NOWHERE, Gauge, Step, Verb


class Compiled(NamedTuple):
    step: Step
    written: syntax.Step | None = None


def new_step(verb: Verb) -> Step:
    step, row = Step(), VERBS[verb]
    step.verb, step.helps, step.may_fail = verb, row.helps, row.may_fail
    step.selector, step.per.gauge, step.every = NOWHERE, Gauge.NONE, 1
    return step


def inner_steps(group: Ability) -> tuple[syntax.Step, ...]:
    if group.heads:
        raise EffectError(group.position, "a trigger cannot stand inside another ability.")
    return group.steps


class Steps:
    """`first_token` is the number of the card that follows the pool's last."""

    def __init__(self, selections: Selections, first_token: int) -> None:
        self._selections, self._first_token = selections, first_token

    def compile(self, steps: Sequence[syntax.Step], context: Context) -> list[Compiled]:
        compiled: list[Compiled] = []
        for written in steps:
            step = self._step(written, context)
            held = self._held(step, written, context)
            compiled += [Compiled(step, written), *held]
            has_cards = step.selector != NOWHERE or step.verb == Verb.SUMMON
            context = Context(context.timings, step, has_cards, self._is_one(step, context))
        return compiled

    def _held(self, step: Step, written: syntax.Step, context: Context) -> list[Compiled]:
        """The steps inside a group or a choice."""
        held: list[Compiled] = []
        if step.verb not in (Verb.GROUP, Verb.CHOOSE):
            return held
        for part in reversed(written.action.parts):
            opening, end = new_step(Verb.GROUP), new_step(Verb.END)
            body = [*self.compile(inner_steps(part), context), Compiled(end)]
            opening.skip, end.skip = len(body), len(held)
            held = [*([Compiled(opening)] if step.verb == Verb.CHOOSE else []), *body, *held]
        step.skip, step.amount = len(held), len(written.action.parts)
        return held

    def _step(self, written: syntax.Step, context: Context) -> Step:
        action, verb = written.action, verb_of(written.action)
        step = new_step(verb)
        step.optional, conditions = written.optional, Conditions(self._selections, step, context)
        if VERBS[verb].on_cards:
            self._set_subject(step, action.parts[0], context)
        elif VERBS[verb].scales:
            first = action.parts[0]
            step.amount = first.within(1, MAX_NUMBER) if isinstance(first, Number) else 1
        self._set_details(step, action, conditions)
        if written.per is not None:
            if not VERBS[verb].scales:
                raise EffectError(written.per.position, '"per" needs a number to multiply.')
            conditions.set_amount(written.per)
        tests = written.tests
        if action.meaning is Variant.ELSE:
            tests = (*tests, Phrase(written.position, (Gauge.SO, EQUAL), ()))
        if len(tests) > MAX_TESTS:
            raise EffectError(written.position, f"a step has {MAX_TESTS} conditions at most.")
        step.test_count = len(tests)
        fill(step.tests, map(conditions.test, tests))
        return step

    def _set_details(self, step: Step, action: Phrase, conditions: Conditions) -> None:
        match step.verb:
            case Verb.GET:
                step.attack, step.amount = _bonuses(action.parts[1], -MAX_NUMBER)
                step.helps = step.attack + step.amount > 0
            case Verb.SET:
                conditions.set_amount(action.parts[1])
            case Verb.SWAP:
                step.second = self._partner(action.parts[1])
            case Verb.SUMMON:
                self._set_token(step, action)
            case Verb.DISCARD:
                step.heap = self._selections.hand()
                step.on_enemy = step.helps = action.meaning is Variant.ENEMY_DISCARDS
            case Verb.RECALL:
                step.heap = self._recalled(action)

    def _set_subject(self, step: Step, cards: Cards, context: Context) -> None:
        pointers = pointers_in(cards)
        if pointers >= {Pointer.STRONGEST, Pointer.WEAKEST}:
            raise EffectError(cards.position, 'write "strongest" or "weakest", not both.')
        step.rank = (Pointer.STRONGEST in pointers) - (Pointer.WEAKEST in pointers)
        step.targeted, step.follows = bool(pointers - {Pointer.IT}), Pointer.IT in pointers
        step.selector = self._selections.selector(cards)
        if step.follows and not context.has_cards:
            raise EffectError(cards.position, '"it" needs a step just before that acts on cards.')
        if step.follows and context.before is not None and context.before.verb == Verb.HEAR:
            raise EffectError(cards.position, '"it" is destroyed by then. Try "self".')
        if step.verb in (Verb.MOVE, Verb.SWAP) and not self._picks_one(step, context):
            raise EffectError(cards.position, 'one card moves at a time. Add "target".')

    def _is_one(self, step: Step, context: Context) -> bool:
        """Whether it leaves one card at most for "it"."""
        if step.verb == Verb.SUMMON:
            return step.amount == 1 and step.per.gauge == Gauge.NONE
        return (
            step.selector != NOWHERE and step.verb != Verb.SWAP and self._picks_one(step, context)
        )

    def _picks_one(self, step: Step, context: Context) -> bool:
        if step.targeted or (step.follows and context.has_one):
            return True
        return all(m.bit_count() <= 1 for m in self._selections.selectors[step.selector].places)

    def _partner(self, cards: Cards) -> int:
        if pointers_in(cards) - {Pointer.TARGET}:
            raise EffectError(cards.position, "name this card first, and then the other.")
        return self._selections.selector(cards)

    def _set_token(self, step: Step, action: Phrase) -> None:
        parts = {type(part): part for part in action.parts}
        attack, gold = _bonuses(parts[tuple], 0)
        token = self._selections.token(parts.get(Name), attack, gold, action.position)
        step.token = self._first_token + token
        step.second = self._selections.plain(parts.get(Cards, Cards(action.position, ())))
        selector = self._selections.selectors[step.second]
        if selector.clauses or selector.none_of:
            raise EffectError(parts[Cards].position, 'a token needs a place, such as "adjacent".')

    def _recalled(self, action: Phrase) -> int:
        cards = action.parts[-1]
        is_counted = len(action.parts) > 1 or Pointer.TARGET in pointers_in(cards)
        if zones_in(cards) == {Zone.DISCARDS} and is_counted:
            heap, is_enemy = self._selections.heap(cards)
            if not is_enemy:
                return heap
        raise EffectError(
            cards.position,
            'only cards picked from your own discards return, as in "recall 1 discarded creature".',
        )


def _bonuses(bonuses: tuple[Phrase, ...], least: int) -> tuple[int, int]:
    amounts = {bonus.meaning: bonus.parts[0].within(least, MAX_NUMBER) for bonus in bonuses}
    if len(amounts) < len(bonuses):
        raise EffectError(bonuses[-1].position, "attack or gold is given twice.")
    return amounts.get(Stat.ATTACK, 0), amounts.get(Stat.GOLD, 0)


def lasting_steps(steps: Sequence[syntax.Step]) -> list[syntax.Step] | None:
    """The steps with their groups undone, or None if one of them needs a trigger."""
    found: list[syntax.Step] = []
    for step in steps:
        if step.optional:
            return None
        if step.action.meaning is Verb.GROUP and step.per is None:
            inner = lasting_steps(inner_steps(step.action.parts[0]))
            if inner is None:
                return None
            found += (replace(each, tests=(*each.tests, *step.tests)) for each in inner)
        elif VERBS[verb_of(step.action)].lasts is None or pointers_in(step.action.parts[0]):
            return None
        else:
            found.append(step)
    gauges = (test.meaning[0] for s in found for test in s.tests if isinstance(test, Phrase))
    return None if any(gauge != Gauge.COUNT for gauge in gauges) else found
