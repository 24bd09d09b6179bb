"""Compiles cards' effects into the abilities and steps that the kernels interpret."""

from collections.abc import Sequence

from simulator.effects import syntax
from simulator.effects.language import is_blank
from simulator.effects.syntax import EffectError, Phrase
from simulator.engine.language.kernels import bits
from simulator.games.chaotic.language.awaiting import note_awaited
from simulator.games.chaotic.language.conditions import Conditions, readings_of
from simulator.games.chaotic.language.innate import Innate
from simulator.games.chaotic.language.selectors import Selectors, one_bit, union
from simulator.games.chaotic.language.sequences import (
    COSTS,
    MAX_CARD_STEPS,
    MAX_COST,
    Sequences,
    heads_of,
)
from simulator.games.chaotic.language.steps import Actions, Draft
from simulator.games.chaotic.language.swings import note_uses
from simulator.games.chaotic.language.triggers import (
    TRIGGERS,
    has_subject,
    read_trigger,
    replaces_damage,
)
from simulator.games.chaotic.language.vocabulary import KEYWORD_EFFECTS, LANGUAGE, Head
from simulator.games.chaotic.rules.effects.selection import DECKS, ON_THE_BURST
from simulator.games.chaotic.rules.effects.texts import ELSEWHERE
from simulator.games.chaotic.state import setup
from simulator.games.chaotic.state.enums import (
    Flag,
    Gauge,
    Harm,
    Keyword,
    Kind,
    Manner,
    Pick,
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
    NO_PLAIN,
    NONE,
    NOTABLE_VALUES,
    VALUES,
    Ability,
    Step,
    Tally,
    Test,
    Text,
)
from simulator.games.chaotic.state.verbs import Verb
from simulator.inputs.cards.pool import Pool

_ACTIVATING = (*COSTS, Head.ONCE)
_CHECK_FLAGS = (Flag.FAILS_CHALLENGES, Flag.FAILS_CHECKS, Flag.PASSES_CHECKS)
_VIA: dict[int, Kind] = {Timing.MUGIC: Kind.MUGIC, Timing.ATTACK: Kind.ATTACK}
_HARMS: dict[int, int] = {Timing.MUGIC: Harm.MUGIC, Timing.ACTIVATED: Harm.ABILITY | Harm.ACTIVATED}


def _is_innate(ability: syntax.Ability) -> bool:
    return not heads_of(ability, *TRIGGERS, *_ACTIVATING)


def _box_of(ability: syntax.Ability) -> int:
    if heads_of(ability, Head.ELSEWHERE):
        return ELSEWHERE
    return bool(heads_of(ability, Head.BRAINWASHED))


def _refuse(ability: syntax.Ability, meanings: Sequence[object], cause: str) -> None:
    for head in heads_of(ability, *meanings):
        raise EffectError(head.position, cause)


def _check_places(ability: Ability, costs: Sequence[Draft], effects: Sequence[Draft]) -> None:
    """Some steps make sense only in one kind of ability."""
    skipped_to = len(costs)
    for index, draft in enumerate((*costs, *effects)):
        step, at = draft.step, draft.position
        is_cost = index < len(costs)
        if step.verb == Verb.ATTACK_DAMAGE and ability.timing != Timing.ATTACK:
            raise EffectError(at, 'say whom it hurts, as "deal 5 to target creature".')
        if step.verb == Verb.ATTACK_DAMAGE and is_cost:
            raise EffectError(at, 'an attack is not yet resolving. Try "this attack deals 5 more".')
        if step.verb == Verb.PROCEED and not replaces_damage(ability):
            raise EffectError(at, 'this needs "instead when", with damage dealt or taken.')
        is_sure = index >= skipped_to and not step.optional
        if step.verb == Verb.DISCOUNT and not (ability.timing == Timing.MUGIC and is_sure):
            raise EffectError(at, 'only a mugic "costs less", with "if" for any condition.')
        if step.verb in (Verb.GATE, Verb.REPEAT, Verb.JUMP):
            skipped_to = max(skipped_to, index + step.skip + 1)


def _new_ability(timing: Timing) -> Ability:
    ability = Ability()
    ability.timing, ability.subject, ability.cause, ability.once = timing, NONE, NONE, NONE
    return ability


class Tables:
    def __init__(self, pool: Pool, strict: bool) -> None:
        self.selectors = Selectors(pool, strict)
        self.abilities: list[Ability] = []
        self.steps: list[Step] = []
        self.tests: list[Test] = []
        self.tallies: list[Tally] = []
        self.plains = {(0,) * VALUES: NO_PLAIN}  # Each, with its number.
        self._conditions = Conditions(self.selectors)
        self._actions = Actions(self.selectors, self._grant)
        self._sequences = Sequences(self.selectors, self._actions)
        self._innate = Innate(self.selectors, self._sequences)
        self._card, self._type = NONE, Type.CREATURE
        for _, effect in KEYWORD_EFFECTS:
            self._store(self._compile(_new_ability(Timing.KEYWORD), LANGUAGE.parse(effect)))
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
        entry.first_ability, entry.first_step = len(self.abilities), len(self.steps)
        entry.first_test = len(self.tests)
        self.selectors.has_source = entry.type != Type.LOCATION
        names, strict = self.selectors.names, self.selectors.strict
        written = () if is_blank(effect) else LANGUAGE.parse(str(effect), names, strict)
        is_spell = entry.type in (Type.MUGIC, Type.ATTACK)
        for ability in written:
            if not entry.minion:
                _refuse(ability, [Head.BRAINWASHED], "only a Minion has brainwashed text.")
            if is_spell:
                heads = (*TRIGGERS, *_ACTIVATING, Head.ELSEWHERE)
                _refuse(ability, heads, "a mugic or an attack has no trigger or cost.")
            else:
                _refuse(ability, [Head.AS_PLAYED], '"as played" is for a mugic or an attack.')
        if is_spell:
            self._read_spell(written, entry, costs_x)
            return
        for box in sorted({_box_of(ability) for ability in written}):
            if box == ELSEWHERE:
                entry.acts_elsewhere, self.selectors.has_source = True, entry.type == Type.CREATURE
            abilities = [each for each in written if _box_of(each) == box]
            self._read_text(abilities, entry.texts[box], entry, box != ELSEWHERE)
        timings = [ability.timing for ability in self.abilities[entry.first_ability :]]
        barred = [step.amount for step in self.steps[entry.first_step :] if step.verb == Verb.BAR]
        entry.minds_locations = Timing.GIVES_LOCATION in timings + barred

    def _read_spell(
        self, written: Sequence[syntax.Ability], entry: setup.Card, costs_x: bool
    ) -> None:
        costs = [Draft.of(Verb.SPEND_ANY, 0, self._actions.oneself(0))] if costs_x else []
        for part in written:
            if heads_of(part, Head.AS_PLAYED):
                self.selectors.last = None
                costs += self._sequences.effects(part, True)
        rest = [part for part in written if not heads_of(part, Head.AS_PLAYED)]
        spell = self._compile(_new_ability(Timing[self._type.name]), rest, costs)
        steps = self.steps[spell.effects : spell.stop]
        entry.spell = self._store(spell)
        entry.discount = min(sum(s.amount for s in steps if s.verb == Verb.DISCOUNT), MAX_COST)
        spell.untargetable = any(s.verb == Verb.NOTHING and s.other != NONE for s in steps)

    def _read_text(
        self, box: Sequence[syntax.Ability], text: Text, entry: setup.Card, in_play: bool
    ) -> None:
        standing = filter(_is_innate, box)
        innate = [draft for each in standing for draft in self._innate.read(each, entry)]
        others = [self._with_timing(each) for each in box if not _is_innate(each)]
        text.first_step, plain = len(self.steps), [0] * VALUES
        for draft in innate:
            step = draft.step
            if in_play and self._is_plain(draft):
                for value in bits(step.mask):
                    plain[value] += step.amount
                text.is_notable |= bool(step.mask & NOTABLE_VALUES)
            else:
                step.stage = Stage.LOSS if self._takes(step) else step.stage
                self._add_step(draft)
                text.watchful |= draft.is_watchful
                text.minds_order |= step.stage == Stage.LOSS
                text.mutes |= step.verb == Verb.LOSE_ABILITIES
                text.retypes |= step.stage == Stage.EARLY
        text.plain = self.plains.setdefault(tuple(plain), len(self.plains))
        text.stop_step, text.first_ability = len(self.steps), len(self.abilities)
        for ability in others:
            self._store(ability)
        text.stop_ability = len(self.abilities)
        steps = self.steps[text.first_step : text.stop_step]
        for hive in range(2):
            text.is_wordy[hive] = bool(others) or any(step.needs_hive <= hive for step in steps)

    def _takes(self, step: Step) -> bool:
        """Whether it must wait for the gains. A location's text comes after them anyway."""
        takes = step.verb in (Verb.LOSE, Verb.LOSE_ABILITIES) or (
            step.verb == Verb.GET and step.amount < 0
        )
        is_early = step.stage == Stage.IN_ORDER and self._type != Type.LOCATION
        return takes and is_early

    def _is_plain(self, draft: Draft) -> bool:
        step = draft.step
        is_own = step.selector == self.selectors.simple(Kind.CREATURE, Relation.SELF).number
        is_constant = not (draft.tally or draft.tests or step.needs_hive or step.reads)
        return step.verb == Verb.GET and step.amount > 0 and is_own and is_constant

    def _grant(self, written: syntax.Ability, verb: Verb) -> int:
        at, is_bare = written.position, verb in (Verb.RIDER, Verb.QUEUE)
        _refuse(written, [Head.AS_PLAYED], '"as played" cannot stand in brackets.')
        if is_bare != _is_innate(written) or _box_of(written):
            need = "this has no trigger or cost." if is_bare else "this needs a trigger or a cost."
            raise EffectError(at, need)
        before = self.selectors.has_source, self._type, self.selectors.last
        if verb in (Verb.RIDER, Verb.GRANT):
            self.selectors.has_source, self._type = True, Type.CREATURE
        if is_bare:
            timing = Timing.ATTACK if verb == Verb.RIDER else Timing.KEYWORD
            ability = self._compile(_new_ability(timing), [written])
        else:
            ability = self._with_timing(written)
        self.selectors.has_source, self._type, self.selectors.last = before
        if verb == Verb.RIDER and ability.target_count:
            raise EffectError(at, 'added text has no target. Write "chosen".')
        if verb == Verb.WATCH and ability.timing == Timing.ACTIVATED:
            raise EffectError(at, "this needs a trigger.")
        return self._store(ability)

    def _with_timing(self, written: syntax.Ability) -> Ability:
        triggers = heads_of(written, *TRIGGERS)
        if len(triggers) + bool(heads_of(written, *COSTS)) > 1:
            raise EffectError(written.position, "an ability has one trigger, or else costs.")
        return self._triggered(written, triggers[0]) if triggers else self._activated(written)

    def _triggered(self, written: syntax.Ability, trigger: Phrase) -> Ability:
        if self._type != Type.LOCATION:
            _refuse(written, [Timing.REVEALED], '"on reveal" is for locations.')
        ability = _new_ability(Timing.ACTIVATED)
        read_trigger(ability, trigger, self.selectors)
        tests = self._provisos(written, ability.subject if has_subject(ability) else NONE)
        self._compile(ability, [written], provisos=tests)
        if heads_of(written, Head.ONCE):
            ability.once = len(self.steps)
            self._add_step(Draft.of(Verb.ONCE, written.position))
        ability.first_test, ability.stop_test = self._add_tests(tests)
        return ability

    def _activated(self, written: syntax.Ability) -> Ability:
        at = written.position
        ability, oneself = _new_ability(Timing.ACTIVATED), self._actions.oneself(at)
        tests, costs = self._provisos(written, oneself.number), self._sequences.costs(written)
        once = [Draft.of(Verb.ONCE, at, oneself)] if heads_of(written, Head.ONCE) else []
        self._compile(ability, [written], costs + once, tests)
        ability.counters = -costs[0].step.amount
        expended = (one_bit(head.parts[0]) for head in heads_of(written, Head.EXPEND))
        ability.expends = union(1 << element for element in expended)
        ability.once = ability.effects - 1 if once else NONE
        ability.first_test, ability.stop_test = self._add_tests(tests)
        return ability

    def _provisos(self, written: syntax.Ability, about: int) -> list[Test]:
        """What must hold for an ability to be activated, or to trigger."""
        self.selectors.last = None if about == NONE else self.selectors.items[about]
        heads = heads_of(written, Head.WHILE, Timing.ANY_MOMENT)
        return [self._conditions.test(head.parts[0], about) for head in heads]

    def _compile(
        self,
        ability: Ability,
        parts: Sequence[syntax.Ability],
        costs: Sequence[Draft] = (),
        provisos: Sequence[Test] = (),
    ) -> Ability:
        """Fill in the rest of an ability whose timing is known."""
        ability.card, ability.natural = self._card, self._type == Type.CREATURE
        ability.deals, effects = _HARMS.get(ability.timing, Harm.ABILITY), list[Draft]()
        subject = self.selectors.items[ability.subject] if has_subject(ability) else None
        for part in parts:
            self.selectors.last = subject
            effects += self._sequences.effects(part, waits=_is_innate(part))
        _check_places(ability, costs, effects)
        ability.first, ability.effects = len(self.steps), len(self.steps) + len(costs)
        for draft in (*costs, *effects):
            if draft.step.pick == Pick.TARGET:
                self._add_target(ability, draft)
            draft.step.via = _VIA.get(ability.timing, Kind.ABILITY)
            self._add_step(draft)
        ability.stop = len(self.steps)
        ability.personal = any(map(self._is_personal, (*costs, *effects)))
        ability.aims_alike = not (ability.personal or any(each.step.by_card for each in effects))
        ability.is_secretive = any(map(self._reads_secrets, effects))
        if ability.timing in (Timing.MUGIC, Timing.ACTIVATED, Timing.ANY_MOMENT):
            note_awaited(ability, (*costs, *effects), provisos, self.selectors)
        note_uses(ability, self.steps, self.selectors.items)
        return ability

    def _reads_secrets(self, draft: Draft) -> bool:
        numbers = self._conditions.selectors_in(readings_of(draft.tests, draft.tally))
        selectors = (each for number in numbers for each in self.selectors.with_inner(number))
        return any(
            each.kind & (DECKS | Kind.HELD_ATTACK | Kind.STACKED_ATTACK) for each in selectors
        )

    def _is_personal(self, draft: Draft) -> bool:
        step, readings = draft.step, readings_of(draft.tests, draft.tally)
        other = step.other if step.verb > Verb.GATE and step.verb != Verb.QUEUE else NONE
        selectors = (step.selector, other, *self._conditions.selectors_in(readings))
        return any(map(self.selectors.needs_source, selectors)) or any(
            each.gauge in (Gauge.VALUE, Gauge.FEATURE) and each.whose < Whose.ITS
            for each in readings
        )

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
