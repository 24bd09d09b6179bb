"""Compiles cards' effects into the abilities and steps that the kernels interpret."""

from collections.abc import Iterator, Sequence
from typing import Any

from simulator.effects import syntax
from simulator.effects.comparisons import LESS
from simulator.effects.language import is_blank
from simulator.effects.syntax import EffectError, Phrase
from simulator.engine.language.kernels import clone
from simulator.games.chaotic.language.selectors import Selectors, one_bit
from simulator.games.chaotic.language.steps import MAX_AMOUNT, Actions, Draft, at_least
from simulator.games.chaotic.language.vocabulary import KEYWORD_EFFECTS, LANGUAGE, Head, Word
from simulator.games.chaotic.rules.effects.selection import ON_THE_BURST
from simulator.games.chaotic.state import setup
from simulator.games.chaotic.state.enums import (
    Actor,
    Gauge,
    Harm,
    Kind,
    Pick,
    Relation,
    Stage,
    Timing,
    Type,
    Value,
    Verb,
    Whose,
)
from simulator.games.chaotic.state.setup import (
    MAX_ABILITIES,
    MAX_STEPS,
    MAX_TARGETS,
    MAX_TESTS,
    NONE,
    NOTABLE_VALUES,
    VALUES,
    Ability,
    Step,
    Test,
    Text,
)
from simulator.inputs.cards.pool import Pool

MAX_CARD_STEPS = 32
MAX_COST = 50

_COSTS = (Head.PAY, Head.SACRIFICE, Head.TAKE, Head.EXPEND, Head.DISCARD, Head.ONCE)
_CHECKS = (Head.CHALLENGE, Head.CHECK, Head.FAIL, Head.ELEMENT, Head.HIVE)


def _heads(ability: syntax.Ability, *meanings: Any) -> list[Phrase]:
    return [head for head in ability.heads if any(head.meaning is each for each in meanings)]


def _is_innate(ability: syntax.Ability) -> bool:
    return not _heads(ability, *Timing, *_COSTS)


class Tables:
    def __init__(self, pool: Pool, strict: bool) -> None:
        self.selectors = Selectors(pool, strict)
        self.abilities: list[Ability] = []
        self.steps: list[Step] = []
        self.tests: list[Test] = []
        self.watchful = self.in_strict_order = False
        self._actions = Actions(self.selectors, self._grant)
        self._card, self._type, self._budget = NONE, Type.CREATURE, MAX_STEPS
        for _, effect in KEYWORD_EFFECTS:
            self._store(self._ability(Timing.KEYWORD, LANGUAGE.parse(effect)))

    def read(self, effect: str | None, number: int, entry: setup.Card) -> None:
        """Fill in the texts of the pool's card of that number, whose type `entry` has."""
        self._card, self._type, self._budget = number, Type(entry.type), MAX_CARD_STEPS
        self.selectors.has_source = entry.type != Type.LOCATION
        names = self.selectors.names if self.selectors.strict else None
        written = () if is_blank(effect) else LANGUAGE.parse(str(effect), names)
        for head in (head for ability in written for head in _heads(ability, Head.BRAINWASHED)):
            if not entry.minion:
                raise EffectError(head.position, "only a Minion has brainwashed text.")
        if entry.type in (Type.MUGIC, Type.ATTACK):
            for head in (head for each in written for head in _heads(each, *Timing, *_COSTS)):
                raise EffectError(head.position, "a mugic or an attack has no trigger or cost.")
            entry.spell = self._store(self._ability(Timing[self._type.name], written))
            return
        for brainwashed, text in enumerate(entry.texts):
            box = [each for each in written if bool(_heads(each, Head.BRAINWASHED)) == brainwashed]
            self._read_text(box, text, entry)

    def _read_text(self, box: Sequence[syntax.Ability], text: Text, entry: setup.Card) -> None:
        innate = [draft for each in box if _is_innate(each) for draft in self._innate(each, entry)]
        others = [self._with_timing(each) for each in box if not _is_innate(each)]
        text.first_step = len(self.steps)
        for draft in innate:
            if self._is_plain(draft):
                for value in range(VALUES):
                    text.plain[value] += draft.step.amount if draft.step.mask >> value & 1 else 0
                text.is_notable |= bool(draft.step.mask & NOTABLE_VALUES)
            else:
                self._add_step(draft)
                self.watchful |= self._is_watchful(draft)
                self.in_strict_order |= self._minds_order(draft.step)
                text.mutes |= draft.step.verb == Verb.LOSE_ABILITIES
        text.stop_step, text.first_ability = len(self.steps), len(self.abilities)
        for ability in others:
            self._store(ability)
        text.stop_ability = len(self.abilities)
        steps = self.steps[text.first_step : text.stop_step]
        for hive in range(2):
            text.is_wordy[hive] = bool(others) or any(step.needs_hive <= hive for step in steps)

    def _minds_order(self, step: Step) -> bool:
        """Below their cap, gains add up in any order. A location's text comes after the rest."""
        takes = step.verb in (Verb.LOSE, Verb.LOSE_ABILITIES) or (
            step.verb == Verb.GET and step.amount < 0
        )
        is_early = step.stage == Stage.IN_ORDER and self._type != Type.LOCATION
        return (takes and is_early) or (step.verb == Verb.LOSE_ABILITIES and step.reads != 0)

    def _is_watchful(self, draft: Draft) -> bool:
        readings = [reading for test in draft.tests for reading in (test.left, test.right)]
        counted = [reading.number for reading in readings if reading.gauge == Gauge.COUNT]
        kinds = (self.selectors.items[n].kind for n in (draft.step.per, *counted) if n != NONE)
        return any(kind > Kind.FALLEN for kind in kinds) or any(
            reading.gauge in (Gauge.COUNTERS, Gauge.CURRENT_ENERGY) for reading in readings
        )

    def _is_plain(self, draft: Draft) -> bool:
        step = draft.step
        is_own = step.selector == self.selectors.simple(Kind.CREATURE, Relation.SELF).number
        is_constant = step.per == NONE and not draft.tests and not step.needs_hive
        return step.verb == Verb.GET and step.amount > 0 and is_own and is_constant

    def _drafts(self, written: syntax.Step, innate: bool) -> list[Draft]:
        if written.action.meaning is Word.FACE_UP:
            raise EffectError(written.position, 'only gear "starts face-up", and always does.')
        drafts = self._actions.read(written, innate)
        self._budget -= len(drafts)
        if self._budget < 0:
            raise EffectError(written.position, f"a card has {MAX_CARD_STEPS} steps at most.")
        return drafts

    def _innate(self, ability: syntax.Ability, entry: setup.Card) -> Iterator[Draft]:
        for head in ability.heads:
            if head.meaning not in (Head.HIVE, Head.BRAINWASHED):
                raise EffectError(head.position, 'this needs a trigger or a cost. Or use "if".')
        for written in ability.steps:
            is_bare = not (ability.heads or written.tests or written.optional or written.per)
            if written.action.meaning is Word.FACE_UP and entry.type == Type.BATTLEGEAR and is_bare:
                entry.face_up = True
                continue
            for draft in self._drafts(written, True):
                step = draft.step
                says_so = any(test.left.gauge == Gauge.DONE for test in draft.tests)
                looks_back = says_so or self.selectors.mentions_it(step.selector)
                if step.verb > Verb.GATE or step.pick or step.optional or looks_back:
                    raise EffectError(
                        written.position,
                        'this happens once, and needs a cost or a trigger: "at combat start:".',
                    )
                if step.brief:
                    raise EffectError(written.position, "an innate ability has no duration.")
                step.needs_hive = bool(_heads(ability, Head.HIVE))
                yield draft

    def _grant(self, written: syntax.Ability, is_rider: bool) -> int:
        if is_rider != _is_innate(written) or _heads(written, Head.BRAINWASHED):
            cause = (
                "an attack has no trigger or cost" if is_rider else "this needs a trigger or a cost"
            )
            raise EffectError(written.position, f"{cause}.")
        before = self.selectors.has_source, self._type
        self.selectors.has_source, self._type = True, Type.CREATURE
        ability = (
            self._ability(Timing.ATTACK, [written]) if is_rider else self._with_timing(written)
        )
        self.selectors.has_source, self._type = before
        if is_rider and ability.target_count:
            raise EffectError(written.position, 'added text has no target. Write "chosen".')
        return self._store(ability)

    def _with_timing(self, written: syntax.Ability) -> Ability:
        triggers, costs = _heads(written, *Timing), _heads(written, *_COSTS)
        if len(triggers) + bool(costs) > 1:
            raise EffectError(written.position, "an ability has one trigger, or else costs.")
        timing = triggers[0].meaning if triggers else Timing.ACTIVATED
        if timing == Timing.REVEALED and self._type != Type.LOCATION:
            raise EffectError(written.position, '"on reveal" is for locations.')
        if costs:
            self.selectors.need_source(written.position)
        ability = self._ability(timing, [written])
        if timing == Timing.DEALS_DAMAGE:
            dealers, *elements = triggers[0].parts
            ability.dealer = self.selectors.counted(dealers)
            ability.harm = elements[0].meaning if elements else Harm.ATTACK
            if self.selectors.items[ability.dealer].kind != Kind.CREATURE:
                raise EffectError(dealers.position, "only creatures deal attack damage.")
        return ability

    def _ability(self, timing: Timing, parts: Sequence[syntax.Ability]) -> Ability:
        ability = Ability()
        ability.timing, ability.card = timing, self._card
        costs = [
            cost for each in parts for head in _heads(each, *_COSTS) for cost in self._cost(head)
        ]
        effects = [draft for each in parts for draft in self._effects(each, timing)]
        counters = -sum(cost.step.amount for cost in costs if cost.step.verb == Verb.COUNTERS)
        if counters > MAX_COST or len(costs) > MAX_CARD_STEPS:
            raise EffectError(parts[0].position, "these costs are too many.")
        ability.counters, ability.first = counters, len(self.steps)
        ability.effects = ability.first + len(costs)
        for draft in costs + effects:
            if draft.step.pick == Pick.TARGET:
                self._add_target(ability, draft)
            self._add_step(draft)
            ability.personal |= self.selectors.needs_source(draft.step.selector)
        ability.stop = len(self.steps)
        ability.aims_alike = not (ability.personal or any(each.step.by_card for each in effects))
        return ability

    def _add_target(self, ability: Ability, draft: Draft) -> None:
        if ability.target_count == MAX_TARGETS:
            raise EffectError(draft.position, f"an ability has {MAX_TARGETS} targets at most.")
        draft.step.target = ability.target_count
        ability.targets[ability.target_count] = len(self.steps)
        ability.target_count += 1
        ability.needs_burst |= bool(self.selectors.items[draft.step.selector].kind & ON_THE_BURST)

    def _effects(self, written: syntax.Ability, timing: Timing) -> list[Draft]:
        drafts = [draft for step in written.steps for draft in self._drafts(step, False)]
        kind = Kind.CREATURE if timing == Timing.DEALS_DAMAGE else 0
        for draft in drafts:
            step = draft.step
            own = 0 if step.selector == NONE else self.selectors.items[step.selector].kind
            if step.follows and (own != kind or step.pick == Pick.TARGET):
                raise EffectError(
                    draft.position, '"it" needs a step just before, on the same kind.'
                )
            if step.verb == Verb.ATTACK_DAMAGE and timing != Timing.ATTACK:
                raise EffectError(
                    draft.position, 'say whom it hurts, as "deal 5 to target creature".'
                )
            kind = own
        if checks := _heads(written, *_CHECKS):
            gate = Draft.of(Verb.GATE, written.position, amount=len(drafts))
            gate.tests = [self._check(head) for head in checks]
            gate.step.guards_damage = len(drafts) == 1 and _is_fixed_damage(drafts[0])
            drafts.insert(0, gate)
        return _for_each_player(drafts) if _heads(written, Head.EACH_PLAYER) else drafts

    def _check(self, head: Phrase) -> Test:
        if head.meaning is Head.HIVE:
            return at_least(Gauge.HIVE, Whose.OWN, 0, 1)
        self.selectors.need_source(head.position)
        which = one_bit(head.parts[0])
        if head.meaning is Head.ELEMENT:
            return at_least(Gauge.VALUE, Whose.OWN, Value.ELEMENT + which, 1)
        test = at_least(Gauge.VALUE, Whose.OWN, which, head.parts[1].within(0, 1000))
        test.discipline = 1 << which & 0xF
        if head.meaning is Head.FAIL:
            test.left.whose, test.signs = Whose.FOE, LESS
        elif head.meaning is Head.CHALLENGE:
            test.margin, test.right = test.right.number, test.left
            test.right.whose = Whose.FOE
        return test

    def _cost(self, head: Phrase) -> list[Draft]:
        at, oneself = head.position, self._actions.oneself(head.position)
        match head.meaning:
            case Head.PAY:
                return [Draft.of(Verb.COUNTERS, at, oneself, -head.parts[0].within(0, MAX_COST))]
            case Head.TAKE:
                return [Draft.of(Verb.DAMAGE, at, oneself, head.parts[0].within(1, MAX_AMOUNT))]
            case Head.EXPEND:
                draft, value = (
                    Draft.of(Verb.LOSE, at, oneself),
                    Value.ELEMENT + one_bit(head.parts[0]),
                )
                draft.step.mask, draft.tests = (
                    1 << value,
                    [at_least(Gauge.VALUE, Whose.OWN, value, 1)],
                )
                return [draft]
            case Head.DISCARD:
                held = self.selectors.simple(Kind.HELD_MUGIC, Relation.ALLIED)
                count = head.parts[0].within(1, 10)
                return [Draft.of(Verb.DISCARD, at, held._replace(pick=Pick.CHOSEN))] * count
            case Head.SACRIFICE:
                offered = self.selectors.read(head.parts[0])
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
                return [Draft.of(Verb.DESTROY, at, offered)]
        return [Draft.of(Verb.ONCE, at, oneself)]

    def _add_step(self, draft: Draft) -> None:
        draft.step.first_test = len(self.tests)
        self.tests += draft.tests
        if len(self.tests) > MAX_TESTS or len(self.steps) == MAX_STEPS:
            raise EffectError(
                0, f"a pool has {MAX_STEPS:,} steps and {MAX_TESTS:,} conditions at most."
            )
        draft.step.stop_test = len(self.tests)
        self.steps.append(draft.step)

    def _store(self, ability: Ability) -> int:
        if len(self.abilities) == MAX_ABILITIES:
            raise EffectError(0, f"a pool has {MAX_ABILITIES:,} abilities at most.")
        self.abilities.append(ability)
        return len(self.abilities) - 1


def _is_fixed_damage(draft: Draft) -> bool:
    step = draft.step
    is_sure = not (draft.tests or step.optional) and step.selector == step.per == NONE
    return step.verb == Verb.ATTACK_DAMAGE and is_sure


def _for_each_player(drafts: list[Draft]) -> list[Draft]:
    both = []
    for actor in (Actor.ACTIVE, Actor.WAITING):
        for draft in drafts:
            if draft.step.pick == Pick.TARGET:
                raise EffectError(draft.position, 'each player has no target. Write "chosen".')
            both.append(Draft(clone(draft.step), draft.position, draft.tests))
            both[-1].step.actor = actor
    return both
