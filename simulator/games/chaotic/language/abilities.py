"""Compiles cards' effects into the abilities and steps that the kernels interpret."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simulator.effects import syntax
from simulator.effects.language import is_blank
from simulator.effects.syntax import Cards, EffectError, Phrase
from simulator.engine.language.kernels import bits
from simulator.games.chaotic.language.conditions import Conditions, readings_of
from simulator.games.chaotic.language.selectors import Selectors, event_named, one_bit
from simulator.games.chaotic.language.sequences import (
    COSTS,
    MAX_CARD_STEPS,
    MAX_COST,
    Sequences,
    heads_of,
)
from simulator.games.chaotic.language.steps import Actions, Draft
from simulator.games.chaotic.language.vocabulary import KEYWORD_EFFECTS, LANGUAGE, Head, Word
from simulator.games.chaotic.rules.effects.refresh import ELSEWHERE
from simulator.games.chaotic.rules.effects.selection import ANCHORS, DECKS, ON_THE_BURST
from simulator.games.chaotic.state import setup
from simulator.games.chaotic.state.enums import (
    Flag,
    Gauge,
    Harm,
    Keyword,
    Kind,
    Manner,
    Pick,
    Picking,
    Relation,
    Stage,
    Timing,
    Type,
    Whose,
)
from simulator.games.chaotic.state.setup import (
    MAX_ABILITIES,
    MAX_STEPS,
    MAX_TARGETS,
    MAX_TESTS,
    NONE,
    NOTABLE_VALUES,
    Ability,
    Step,
    Tally,
    Test,
    Text,
)
from simulator.games.chaotic.state.verbs import Verb
from simulator.inputs.cards.pool import Pool

_TRIGGERS = (*Timing, *Manner)
_ACTIVATING = (*COSTS, Head.ONCE)
_OF_GEAR = {Timing.DESTROYED: Timing.GEAR_DESTROYED, Timing.DISCARDED: Timing.GEAR_DISCARDED}
_REPLACEABLE = (
    *range(Timing.DEALS_DAMAGE, Timing.LOSES_COUNTER),
    *(Timing.DISCARDED, Timing.GEAR_DISCARDED, Timing.REVIVED, Timing.INFECTED),
    *(Timing.GIVES_LOCATION, Timing.GIVES_ATTACK, Timing.HIVE_ON, Timing.GEAR_DOWN),
)
_CHECK_FLAGS = (Flag.FAILS_CHALLENGES, Flag.FAILS_CHECKS, Flag.PASSES_CHECKS)
_VIA = {Timing.MUGIC: Kind.MUGIC, Timing.ATTACK: Kind.ATTACK}
_HARMS = {Timing.MUGIC: Harm.MUGIC, Timing.ACTIVATED: Harm.ABILITY | Harm.ACTIVATED}


def _is_innate(ability: syntax.Ability) -> bool:
    return not heads_of(ability, *_TRIGGERS, *_ACTIVATING)


def _box_of(ability: syntax.Ability) -> int:
    return (
        ELSEWHERE
        if heads_of(ability, Head.ELSEWHERE)
        else bool(heads_of(ability, Head.BRAINWASHED))
    )


def _kind_of_subject(event: int) -> int:
    if event == Timing.GIVES_LOCATION:
        return Kind.LOCATION_DECK
    if event < Timing.GEAR_UP:
        return DECKS if event == Timing.SHUFFLED else Kind.ATTACK_DECK
    if event < Timing.DEALS_DAMAGE:
        return Kind.GEAR
    return Kind.CREATURE


class Tables:
    def __init__(self, pool: Pool, strict: bool) -> None:
        self.selectors = Selectors(pool, strict)
        self.abilities: list[Ability] = []
        self.steps: list[Step] = []
        self.tests: list[Test] = []
        self.tallies: list[Tally] = []
        self._conditions = Conditions(self.selectors)
        self._actions = Actions(self.selectors, self._grant)
        self._sequences = Sequences(self.selectors, self._actions)
        self._card, self._type = NONE, Type.CREATURE
        for _, effect in KEYWORD_EFFECTS:
            self._store(self._ability(Timing.KEYWORD, LANGUAGE.parse(effect)))
        self.abilities[Keyword.RECKLESSNESS].deals |= Harm.RECKLESSNESS
        self.abilities[Keyword.MIRAGE].manner = Manner.AT_ONCE

    def checks_matter(self) -> bool:
        """Whether any card cares who wins a check, beyond the check's own steps."""
        return (
            any(ability.timing >= Timing.FAILS_CHECK for ability in self.abilities)
            or any((each.did | each.did_not) >> Timing.FAILS_CHECK for each in self.selectors.items)
            or any(step.verb == Verb.FLAG and step.amount in _CHECK_FLAGS for step in self.steps)
        )

    def read(self, effect: str | None, number: int, entry: setup.Card, costs_x: bool) -> None:
        """Fill in the texts of the pool's card of that number, whose type `entry` has."""
        self._card, self._type, self._sequences.budget = number, Type(entry.type), MAX_CARD_STEPS
        self.selectors.has_source = entry.type != Type.LOCATION
        names, strict = self.selectors.names, self.selectors.strict
        written = () if is_blank(effect) else LANGUAGE.parse(str(effect), names, strict)
        is_spell = entry.type in (Type.MUGIC, Type.ATTACK)
        for ability in written:
            for head in heads_of(ability, Head.BRAINWASHED) if not entry.minion else ():
                raise EffectError(head.position, "only a Minion has brainwashed text.")
            for head in (
                heads_of(ability, *_TRIGGERS, *_ACTIVATING, Head.ELSEWHERE) if is_spell else ()
            ):
                raise EffectError(head.position, "a mugic or an attack has no trigger or cost.")
            for head in heads_of(ability, Head.AS_PLAYED) if not is_spell else ():
                raise EffectError(head.position, '"as played" is for a mugic or an attack.')
        if is_spell:
            self._read_spell(written, entry, costs_x)
            return
        for box in sorted({_box_of(ability) for ability in written}):
            if box == ELSEWHERE:
                entry.acts_elsewhere, self.selectors.has_source = True, entry.type == Type.CREATURE
            abilities = [each for each in written if _box_of(each) == box]
            self._read_text(abilities, entry.texts[box], entry, box != ELSEWHERE)

    def _read_spell(
        self, written: Sequence[syntax.Ability], entry: setup.Card, costs_x: bool
    ) -> None:
        costs = [Draft.of(Verb.SPEND_ANY, 0, self._actions.oneself(0))] if costs_x else []
        for part in written:
            if heads_of(part, Head.AS_PLAYED):
                self.selectors.last = None
                costs += self._sequences.effects(part, True)
        rest = [part for part in written if not heads_of(part, Head.AS_PLAYED)]
        spell = self._ability(Timing[self._type.name], rest, costs)
        steps = self.steps[spell.effects : spell.stop]
        entry.spell = self._store(spell)
        entry.discount = min(sum(s.amount for s in steps if s.verb == Verb.DISCOUNT), MAX_COST)
        spell.untargetable = any(s.verb == Verb.NOTHING and s.other != NONE for s in steps)

    def _read_text(
        self, box: Sequence[syntax.Ability], text: Text, entry: setup.Card, in_play: bool
    ) -> None:
        innate = [draft for each in box if _is_innate(each) for draft in self._innate(each, entry)]
        others = [self._with_timing(each) for each in box if not _is_innate(each)]
        text.first_step = len(self.steps)
        for draft in innate:
            step = draft.step
            if in_play and self._is_plain(draft):
                for value in bits(step.mask):
                    text.plain[value] += step.amount
                text.is_notable |= bool(step.mask & NOTABLE_VALUES)
            else:
                self._add_step(draft)
                text.watchful |= draft.is_watchful
                text.minds_order |= self._minds_order(step)
                text.mutes |= step.verb == Verb.LOSE_ABILITIES
                text.retypes |= step.stage == Stage.EARLY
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

    def _is_plain(self, draft: Draft) -> bool:
        step = draft.step
        is_own = step.selector == self.selectors.simple(Kind.CREATURE, Relation.SELF).number
        is_constant = not (draft.tally or draft.tests or step.needs_hive or step.reads)
        return step.verb == Verb.GET and step.amount > 0 and is_own and is_constant

    def _innate(self, ability: syntax.Ability, entry: setup.Card) -> Iterator[Draft]:
        for head in ability.heads:
            if head not in heads_of(
                ability, Head.HIVE, Head.BRAINWASHED, Head.ELSEWHERE, Head.WHILE
            ):
                raise EffectError(head.position, 'this needs a trigger or a cost. Or use "if".')
        conditions = tuple(head.parts[0] for head in heads_of(ability, Head.WHILE))
        for written in ability.steps:
            is_bare = not (ability.heads or written.tests or written.optional or written.per)
            if written.action.meaning is Word.FACE_UP and entry.type == Type.BATTLEGEAR and is_bare:
                entry.face_up = True
                continue
            for draft in self._standing(replace(written, tests=written.tests + conditions)):
                draft.step.needs_hive = bool(heads_of(ability, Head.HIVE))
                yield draft

    def _standing(self, written: syntax.Step) -> Iterator[Draft]:
        """An innate step. A group's conditions go to each of its own."""
        once = EffectError(
            written.position,
            'this happens once, and needs a cost or a trigger: "at combat start:".',
        )
        meaning, parts = written.action.meaning, written.action.parts
        if meaning is Word.GROUP or meaning is Word.ELSE:
            is_plain = not (written.optional or written.per or written.duration or parts[0].heads)
            if meaning is Word.ELSE or len(parts) > 1 or not is_plain:
                raise once
            for inner in parts[0].steps:
                yield from self._standing(replace(inner, tests=inner.tests + written.tests))
            return
        self.selectors.last = self.selectors.simple(Kind.CREATURE).selector
        for draft in self._sequences.drafts(written, True):
            step, readings = draft.step, readings_of(draft.tests, draft.tally)
            selectors = (step.selector, *self._conditions.selectors_in(readings))
            looks_back = any(each.gauge == Gauge.DONE for each in readings) or any(
                self.selectors.uses(number, Relation.IT | ANCHORS) for number in selectors
            )
            picks_alone = step.verb == Verb.PICK and step.amount >= Picking.ELEMENTS
            if step.verb == Verb.NOTHING:
                continue
            if (
                (step.verb > Verb.GATE and not picks_alone)
                or step.pick
                or step.optional
                or looks_back
            ):
                raise once
            if step.span:
                raise EffectError(written.position, "an innate ability has no duration.")
            is_ban = step.verb in (Verb.PAYS, Verb.FORBID)
            if step.verb == Verb.WATCH or (
                is_ban and self.selectors.uses(step.other, Relation.ALIKE)
            ):
                raise once
            yield draft

    def _grant(self, written: syntax.Ability, verb: Verb) -> int:
        is_bare = verb in (Verb.RIDER, Verb.QUEUE)
        if is_bare != _is_innate(written) or _box_of(written):
            cause = (
                "an attack has no trigger or cost" if is_bare else "this needs a trigger or a cost"
            )
            raise EffectError(written.position, f"{cause}.")
        before = self.selectors.has_source, self._type, self.selectors.last
        if verb in (Verb.RIDER, Verb.GRANT):
            self.selectors.has_source, self._type = True, Type.CREATURE
        if is_bare:
            ability = self._ability(
                Timing.ATTACK if verb == Verb.RIDER else Timing.KEYWORD, [written]
            )
        else:
            ability = self._with_timing(written)
        self.selectors.has_source, self._type, self.selectors.last = before
        if verb == Verb.RIDER and ability.target_count:
            raise EffectError(written.position, 'added text has no target. Write "chosen".')
        if verb == Verb.WATCH and ability.timing == Timing.ACTIVATED:
            raise EffectError(written.position, "this needs a trigger.")
        return self._store(ability)

    def _with_timing(self, written: syntax.Ability) -> Ability:
        triggers, at = heads_of(written, *_TRIGGERS), written.position
        if len(triggers) + bool(heads_of(written, *COSTS)) > 1:
            raise EffectError(at, "an ability has one trigger, or else costs.")
        ability, is_once = Ability(), bool(heads_of(written, Head.ONCE))
        ability.timing, ability.subject, ability.cause = Timing.ACTIVATED, NONE, NONE
        for head in triggers:
            self._read_trigger(ability, head)
        about = ability.subject if triggers else self._actions.oneself(at).number
        self.selectors.last = None if about == NONE else self.selectors.items[about]
        tests = [
            self._conditions.test(
                head.parts[0], NONE if ability.timing < Timing.GEAR_UP and triggers else about
            )
            for head in heads_of(written, Head.WHILE, Timing.ANY_MOMENT)
        ]
        costs = [] if triggers else self._sequences.costs(written)
        once = Draft.of(Verb.ONCE, at, None if triggers else self._actions.oneself(at))
        ability = self._ability(
            Timing(min(ability.timing, Timing.WINS_CHALLENGE)),
            [written],
            costs + [once] * (is_once and not triggers),
            ability,
        )
        ability.counters = -costs[0].step.amount if costs else 0
        if is_once:
            ability.once = len(self.steps) if triggers else ability.effects - 1
        if is_once and triggers:
            self._add_step(once)
        ability.first_test, ability.stop_test = self._add_tests(tests)
        return ability

    def _read_trigger(self, ability: Ability, head: Phrase) -> None:
        if isinstance(head.meaning, Timing):
            ability.timing = head.meaning
            ability.manner = head.meaning is Timing.ANY_MOMENT
            if head.meaning is Timing.REVEALED and self._type != Type.LOCATION:
                raise EffectError(head.position, '"on reveal" is for locations.')
            return
        event = head.parts[0]
        ability.timing, ability.manner = event_named(event), head.meaning
        self.selectors.last = None
        if event.parts:
            ability.subject = self.selectors.counted(event.parts[0])
            kind = self.selectors.items[ability.subject].kind
            ability.timing = (
                _OF_GEAR.get(event.meaning, ability.timing) if kind == Kind.GEAR else ability.timing
            )
            if kind & ~_kind_of_subject(ability.timing):
                raise EffectError(event.position, "this does not happen to such a card.")
        for part in event.parts[1:]:
            if isinstance(part, Cards):
                ability.cause = self.selectors.counted(part)
                if not self.selectors.items[ability.cause].kind & ON_THE_BURST:
                    raise EffectError(part.position, "name a mugic, an ability or an attack here.")
            elif event.meaning != Timing.WINS_CHALLENGE:
                ability.harm = (
                    Harm.MATCHED << one_bit(part.parts[0]) if part.parts else part.meaning
                )
        if ability.manner == Manner.INSTEAD and ability.timing not in _REPLACEABLE:
            raise EffectError(head.position, 'this cannot be replaced. Try "as".')

    def _ability(
        self,
        timing: Timing,
        parts: Sequence[syntax.Ability],
        costs: Sequence[Draft] = (),
        begun: Ability | None = None,
    ) -> Ability:
        ability = begun or Ability()
        if begun is None:
            ability.timing, ability.subject, ability.cause = timing, NONE, NONE
        ability.card, ability.once, ability.natural = self._card, NONE, self._type == Type.CREATURE
        ability.deals = _HARMS.get(timing, Harm.ABILITY)
        effects = []
        for part in parts:
            has_subject = timing >= Timing.GEAR_UP
            self.selectors.last = self.selectors.items[ability.subject] if has_subject else None
            effects += self._sequences.effects(part, begun is None)
        ability.first, ability.effects = len(self.steps), len(self.steps) + len(costs)
        for draft in (*costs, *effects):
            step = draft.step
            if step.verb == Verb.ATTACK_DAMAGE and timing != Timing.ATTACK:
                raise EffectError(
                    draft.position, 'say whom it hurts, as "deal 5 to target creature".'
                )
            if step.pick == Pick.TARGET:
                self._add_target(ability, draft)
            step.via = _VIA.get(timing, Kind.ABILITY)
            self._add_step(draft)
            readings = readings_of(draft.tests, draft.tally)
            selectors = (
                step.selector,
                step.other if step.verb > Verb.GATE and step.verb != Verb.QUEUE else NONE,
                *self._conditions.selectors_in(readings),
            )
            ability.personal |= any(map(self.selectors.needs_source, selectors)) or any(
                each.gauge in (Gauge.VALUE, Gauge.FEATURE) and each.whose < Whose.ITS
                for each in readings
            )
        ability.stop = len(self.steps)
        ability.aims_alike = not (ability.personal or any(each.step.by_card for each in effects))
        ability.is_plain = not costs and all(
            each.step.verb in (Verb.GATE, Verb.ATTACK_DAMAGE) and not each.step.optional
            for each in effects
        )
        return ability

    def _add_target(self, ability: Ability, draft: Draft) -> None:
        if ability.target_count == MAX_TARGETS:
            raise EffectError(draft.position, f"an ability has {MAX_TARGETS} targets at most.")
        draft.step.target = ability.target_count
        ability.targets[ability.target_count] = len(self.steps)
        ability.target_count += 1
        is_on_burst = self.selectors.items[draft.step.selector].kind & ON_THE_BURST
        ability.needs_burst |= bool(is_on_burst and not draft.step.may_miss)

    def _add_tests(self, tests: list[Test]) -> tuple[int, int]:
        self.tests += tests
        if max(len(self.tests), len(self.tallies) + 1) > MAX_TESTS or len(self.steps) == MAX_STEPS:
            raise EffectError(
                0, f"a pool has {MAX_STEPS:,} steps and {MAX_TESTS:,} conditions at most."
            )
        return len(self.tests) - len(tests), len(self.tests)

    def _add_step(self, draft: Draft) -> None:
        draft.step.first_test, draft.step.stop_test = self._add_tests(draft.tests)
        if draft.tally:
            draft.step.per = len(self.tallies)
            self.tallies.append(draft.tally)
        self.steps.append(draft.step)

    def _store(self, ability: Ability) -> int:
        if len(self.abilities) == MAX_ABILITIES:
            raise EffectError(0, f"a pool has {MAX_ABILITIES:,} abilities at most.")
        self.abilities.append(ability)
        return len(self.abilities) - 1
