"""Compiles steps that follow one another: their checks, groups, loops, players and costs."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from simulator.effects import syntax
from simulator.effects.syntax import EffectError, Phrase
from simulator.games.chaotic.language.conditions import Conditions, at_least, has_counters
from simulator.games.chaotic.language.selectors import Selectors, one_bit
from simulator.games.chaotic.language.steps import MAX_AMOUNT, Actions, Draft
from simulator.games.chaotic.language.vocabulary import Head, Word
from simulator.games.chaotic.rules.effects.selection import ANCHORS, ATTACK_CARDS
from simulator.games.chaotic.rules.steps.creatures import event_of
from simulator.games.chaotic.state.enums import (
    Actor,
    Gauge,
    Kind,
    Pick,
    Relation,
    Timing,
    Value,
    Whose,
)
from simulator.games.chaotic.state.setup import MAX_LOOPS, MAX_REPEATS, MAX_STEPS, NONE, Test
from simulator.games.chaotic.state.verbs import Verb

MAX_CARD_STEPS = 64
MAX_COST = 50
_MOST_FOR_PLAYERS = 4 * MAX_CARD_STEPS  # Each "for each player" doubles what is inside it.
COSTS = (Head.PAY, Head.SACRIFICE, Head.TAKE, Head.EXPEND, Head.DISCARD, Head.COSTS)
_CHECKS = (Head.CHALLENGE, Head.COUNTERS, Head.CHECK, Head.FAIL, Head.ELEMENT, Head.HIVE)
_PLAYERS = (Head.EACH_PLAYER, *Actor)
_USING_UP = (Verb.DISCARD, Verb.SACRIFICE, Verb.DESTROY, Verb.UNINFECT, Verb.INFECT, Verb.BANISH)
_OTHER_PLAYER: dict[int, Actor] = {
    Actor.ACTIVE: Actor.WAITING,
    Actor.WAITING: Actor.ACTIVE,
    Actor.OPPONENT: Actor.CONTROLLER,
}


def heads_of(ability: syntax.Ability, *meanings: Any) -> list[Phrase]:
    return [head for head in ability.heads if any(head.meaning is each for each in meanings)]


def _gate(position: int, skip: int, tests: list[Test], is_group: bool = True) -> Draft:
    gate = Draft.of(Verb.GATE, position)
    gate.step.skip, gate.step.is_group, gate.tests = skip, is_group, tests
    return gate


class Sequences:
    """`budget` is how many more steps the card may have."""

    def __init__(self, selectors: Selectors, actions: Actions) -> None:
        self._selectors, self._conditions, self._actions = selectors, Conditions(selectors), actions
        self.budget, self._loops = MAX_STEPS, 0

    def drafts(self, written: syntax.Step, innate: bool) -> list[Draft]:
        if written.action.meaning is Word.FACE_UP:
            raise EffectError(written.position, 'only gear "starts face-up", and always does.')
        drafts = self._actions.read(written, innate)
        self.budget -= len(drafts)
        if self.budget < 0:
            raise EffectError(written.position, f"a card has {MAX_CARD_STEPS} steps at most.")
        return drafts

    def effects(self, written: syntax.Ability, waits: bool, is_group: bool = False) -> list[Draft]:
        """With `waits`, a "while" head is one more check."""
        tests = [self._conditions.check(head) for head in heads_of(written, *_CHECKS)]
        for head in heads_of(written, Head.WHILE) if waits else ():
            tests.append(self._conditions.test(head.parts[0], NONE))
        players = heads_of(written, *_PLAYERS)
        if len(players) > 1:
            raise EffectError(players[1].position, 'an ability has one "for". Use a group.')
        naming = [self._name_player(head) for head in players if head.parts]
        drafts = self._steps(written.steps)
        if tests:
            for draft in drafts:
                draft.step.checked |= any(test.discipline for test in tests)
            gate = _gate(written.position, len(drafts), tests, is_group)
            gate.step.guards_damage = (
                not is_group and len(drafts) == 1 and _is_fixed_damage(drafts[0])
            )
            drafts.insert(0, gate)
        for head in players:
            drafts = _for_players(drafts, head.meaning)
            if len(drafts) > _MOST_FOR_PLAYERS:
                raise EffectError(head.position, "this repeats too many steps.")
        for hold in naming:
            gate = _gate(written.position, len(drafts), [])
            gate.step.other = hold.step.selector
            drafts = [hold, gate, *drafts]
        return drafts

    def _name_player(self, head: Phrase) -> Draft:
        named = self._selectors.read(head.parts[0], remembers=True)
        self._selectors.check_it(named.selector, head.parts[0])
        if named.selector.kind & ATTACK_CARDS:
            raise EffectError(head.position, 'write "for the opponent", or nothing.')
        self._selectors.last = named.selector
        return Draft.of(Verb.HOLD, head.position, named)

    def _steps(self, steps: Sequence[syntax.Step]) -> list[Draft]:
        drafts, last = list[Draft](), list[Draft]()
        for written in steps:
            meaning = written.action.meaning
            is_group = meaning is Word.GROUP or meaning is Word.ELSE
            made = self._group(written) if is_group else self.drafts(written, False)
            if meaning is Word.ELSE:
                drafts += _way_round(last, len(made), written.position)
            drafts += made
            last = made
        return drafts

    def _group(self, written: syntax.Step) -> list[Draft]:
        inner, *times = written.action.parts
        at = written.position
        _check_group(inner)
        if written.duration is not None:
            raise EffectError(written.duration.position, "put the duration inside the brackets.")
        tests = [self._conditions.test(test, NONE) for test in written.tests]
        tally = None if written.per is None else self._conditions.tally(written.per, NONE)
        loops = bool(times or tally)
        if loops and self._loops == MAX_LOOPS:
            raise EffectError(at, f"repeats nest at most {MAX_LOOPS} deep.")
        self._loops += loops
        try:
            drafts = self.effects(inner, True, True)
        finally:
            self._loops -= loops
        if written.optional:
            drafts.insert(0, _gate(at, len(drafts) + loops, []))
            drafts[0].step.optional = True
        if loops:
            repeat, again = Draft.of(Verb.REPEAT, at), Draft.of(Verb.AGAIN, at)
            repeat.step.amount = times[0].within(1, MAX_REPEATS) if times else 1
            repeat.tally = tally
            repeat.step.skip = again.step.skip = len(drafts) + 1
            repeat.step.loop = again.step.loop = self._loops
            repeat.step.is_group = True
            drafts = [repeat, *drafts, again]
        return [_gate(at, len(drafts), tests), *drafts] if tests else drafts

    def costs(self, written: syntax.Ability) -> list[Draft]:
        """An activated ability's. The first pays the counters, even if there are none."""
        at, heads = written.position, heads_of(written, *COSTS)
        counters = sum(
            head.parts[0].within(0, MAX_COST) for head in heads if head.meaning is Head.PAY
        )
        drafts = [
            draft for head in heads if head.meaning is not Head.PAY for draft in self._cost(head)
        ]
        if counters > MAX_COST or len(drafts) > MAX_CARD_STEPS:
            raise EffectError(at, "these costs are too many.")
        self._find_needed(drafts)
        return [Draft.of(Verb.SPEND, at, self._actions.oneself(at), -counters), *drafts]

    def _cost(self, head: Phrase) -> list[Draft]:
        at, oneself = head.position, self._actions.oneself(head.position)
        match head.meaning:
            case Head.TAKE:
                return [Draft.of(Verb.DAMAGE, at, oneself, head.parts[0].within(1, MAX_AMOUNT))]
            case Head.EXPEND:
                draft = Draft.of(Verb.LOSE, at, oneself)
                value = Value.ELEMENT + one_bit(head.parts[0])
                draft.step.mask = 1 << value
                draft.tests = [at_least(Gauge.VALUE, Whose.OWN, value, 1)]
                return [draft]
            case Head.DISCARD:
                held = self._selectors.simple(Kind.HELD_MUGIC, Relation.ALLIED)
                chosen = held._replace(pick=Pick.CHOSEN)
                return [
                    Draft.of(Verb.DISCARD, at, chosen) for _ in range(head.parts[0].within(1, 10))
                ]
            case Head.SACRIFICE:
                offered = self._selectors.read(head.parts[0])
                relations, kind = offered.selector.relations, offered.selector.kind
                is_own = (
                    relations & (Relation.SELF | Relation.ALLIED) and not relations & Relation.IT
                )
                if (
                    not is_own
                    or offered.pick == Pick.TARGET
                    or kind not in (Kind.CREATURE, Kind.GEAR)
                ):
                    raise EffectError(
                        at, 'sacrifice "self", "this gear" or a "chosen allied" card.'
                    )
                return [Draft.of(Verb.SACRIFICE, at, offered)]
        _check_group(head.parts[0])
        self._selectors.last = None
        return self.effects(head.parts[0], True)

    def _find_needed(self, costs: list[Draft]) -> None:
        """What each cost must find, where that can be told before any is paid."""
        taken, times, skipped_to, repeated_to = Counter[tuple[int, int]](), 1, 0, 0
        for index, draft in enumerate(costs):
            step = draft.step
            if step.verb == Verb.REPEAT and draft.tally is None:
                times, repeated_to = step.amount, index + step.skip
            elif step.verb in (Verb.GATE, Verb.REPEAT):
                skipped_to = max(skipped_to, index + step.skip + 1)
            looks_back = self._selectors.uses(step.selector, Relation.IT | ANCHORS)
            if (
                index < skipped_to
                or step.optional
                or looks_back
                or Verb.GATE <= step.verb <= Verb.STOP
            ):
                continue
            is_used_up = step.pick >= Pick.CHOSEN and step.verb in _USING_UP
            taken[step.verb, step.selector] += times if index < repeated_to else 1
            step.needed = min(taken[step.verb, step.selector], MAX_REPEATS) if is_used_up else 1
            if step.verb == Verb.LOSE or step.verb == Verb.GET:
                step.event = event_of(step.mask, step.amount > 0)
            elif step.verb == Verb.END_HIVE:
                step.event = Timing.HIVE_OFF
                draft.tests.append(at_least(Gauge.HIVE, Whose.OWN, 0, 1))
            elif step.verb == Verb.COUNTERS and step.amount < 0:
                draft.tests.append(has_counters(Whose.ITS, -step.amount))


def _check_group(inner: syntax.Ability) -> None:
    for head in inner.heads:
        if head not in heads_of(inner, *_CHECKS, *_PLAYERS, Head.WHILE):
            raise EffectError(head.position, 'a group has no trigger or cost. Try "get".')


def _way_round(last: list[Draft], count: int, position: int) -> list[Draft]:
    """The steps that skip an "else" of so many steps, unless the last step was held back."""
    if not last:
        raise EffectError(position, '"else" needs a step before it.')
    jump, is_guarded = Draft.of(Verb.JUMP, position), False
    jump.step.skip = count
    for index, draft in enumerate(last):
        if (
            draft.step.verb not in (Verb.GATE, Verb.REPEAT)
            or index + draft.step.skip < len(last) - 1
        ):
            break
        draft.step.skip, is_guarded = draft.step.skip + 1, True
    if is_guarded:
        return [jump]
    return [_gate(position, 1, [at_least(Gauge.DONE, Whose.OWN, 0, 1)], False), jump]


def _is_fixed_damage(draft: Draft) -> bool:
    is_sure = not (draft.tests or draft.step.optional or draft.tally)
    return draft.step.verb == Verb.ATTACK_DAMAGE and is_sure


def _for_players(drafts: list[Draft], who: Any) -> list[Draft]:
    """A target stays its announcer's."""
    made = []
    for actor in (Actor.ACTIVE, Actor.WAITING) if who is Head.EACH_PLAYER else (who,):
        for draft in drafts:
            if draft.step.pick == Pick.TARGET and who is Head.EACH_PLAYER:
                raise EffectError(draft.position, 'each player has no target. Write "chosen".')
            made.append(draft.copy())
            step = made[-1].step
            if step.actor == Actor.OPPONENT:
                step.actor = _OTHER_PLAYER.get(actor, Actor.OPPONENT)
            elif step.actor == Actor.CONTROLLER and step.pick != Pick.TARGET:
                step.actor = actor
    return made
