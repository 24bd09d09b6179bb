"""Compiles a card's effect into the steps of each timing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from simulator.effects import syntax
from simulator.effects.language import is_blank
from simulator.effects.syntax import Ability, EffectError, Phrase
from simulator.games.lanes.language.conditions import Context
from simulator.games.lanes.language.selections import Selections, Token, names_of
from simulator.games.lanes.language.steps import Compiled, Steps, lasting_steps, new_step
from simulator.games.lanes.language.verbs import VERBS
from simulator.games.lanes.language.vocabulary import LANGUAGE, Duration
from simulator.games.lanes.language.wordings import token_names
from simulator.games.lanes.rules.continuous import passes
from simulator.games.lanes.state import MAX_STEPS, SLOTS, Step, Timing, Verb
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import fold

MAX_CARD_STEPS = 32


class Timed(NamedTuple):
    """An ability under one of its heads."""

    timing: Timing
    steps: Sequence[Compiled]


class Tables:
    """What a pool's effects compile to, which grows as its cards are read."""

    def __init__(self, pool: Pool, strict: bool) -> None:
        self.selections = Selections(_words_of(pool), strict)
        self._steps, self._step_count = Steps(self.selections, len(pool)), 0

    def read(self, card: Card) -> Mapping[Timing, list[Step]]:
        steps: dict[Timing, list[Step]] = {timing: [] for timing in Timing}
        for timing, compiled in self.abilities(card):
            steps[timing] += (each.step for each in compiled)
        self._step_count += sum(map(len, steps.values()))  # A step is stored once for each head.
        if self._step_count > MAX_STEPS:
            raise EffectError(0, f"the effects of a pool have {MAX_STEPS:,} steps at most.")
        return steps

    def abilities(self, card: Card) -> Iterator[Timed]:
        self.selections.is_item = card["type"] == "item"
        abilities = [] if is_blank(card["effect"]) else _joined(self._parse(card["effect"]))
        count = 0
        for ability in abilities:
            count += _count_steps(ability)
            if count > MAX_CARD_STEPS:
                raise EffectError(ability.position, f"a card has {MAX_CARD_STEPS} steps at most.")
        if self.selections.is_item and card["attack"]:
            abilities += self._parse(f"allies in this row get {card['attack']} attack")
        for ability in abilities:
            yield from self._triggered(card, ability) if ability.heads else self._lasting(ability)

    def _parse(self, text: str) -> tuple[Ability, ...]:
        return LANGUAGE.parse(text, self.selections.names, self.selections.strict)

    def _lasting(self, ability: Ability) -> Iterator[Timed]:
        steps = lasting_steps(ability.steps)
        if steps is None:
            once = next(step for step in ability.steps if lasting_steps([step]) is None)
            raise EffectError(
                once.position,
                'this happens once, so it needs a trigger before it, such as "on play:", '
                '"on destroyed:" or "in combat:".',
            )
        for written in steps:
            compiled = self._steps.compile([written], Context(frozenset()))
            yield Timed(VERBS[compiled[0].step.verb].lasts or Timing.AURA, compiled)

    def _triggered(self, card: Card, ability: Ability) -> Iterator[Timed]:
        for head in dict.fromkeys(ability.heads):
            if self.selections.is_item and head.meaning in (Timing.PLAY, Timing.DESTROYED):
                raise EffectError(head.position, "an item is never played or destroyed.")
            context = Context(frozenset([head.meaning]))
            if head.meaning == Timing.WITNESS:
                yield from self._witnessed(card, head, ability.steps, context)
            else:
                yield Timed(head.meaning, self._once(ability.steps, context))

    def _witnessed(
        self, card: Card, head: Phrase, steps: Sequence[syntax.Step], context: Context
    ) -> Iterator[Timed]:
        """A card that is among those named hears of its own end too."""
        hear = new_step(Verb.HEAR)
        hear.second = self.selections.plain(head.parts[0])
        compiled = self._once(steps, context._replace(before=hear, has_cards=True))
        hear.skip, wanted = len(compiled), self.selections.selectors[hear.second]
        yield Timed(Timing.WITNESS, [Compiled(hear), *compiled])
        is_near = any(wanted.places[slot] >> slot & 1 for slot in range(SLOTS))
        if is_near and card["type"] != "item" and passes(wanted, self.selections.traits_of(card)):
            yield Timed(Timing.DESTROYED, [Compiled(hear), *compiled])

    def _once(self, steps: Sequence[syntax.Step], context: Context) -> list[Compiled]:
        compiled = self._steps.compile(steps, context)
        for step, written in compiled:
            if step.verb == Verb.BLOCK and written:
                cause = '"block" holds all the time, so it takes no trigger.'
                raise EffectError(written.position, cause)
        return compiled


@lru_cache(maxsize=4)
def _words_of(pool: Pool) -> Mapping[str, str]:
    made = (name for card in pool for name in token_names(card["effect"]))
    return {fold(name): name for name in (*made, *(n for card in pool for n in names_of(card)))}


@lru_cache(maxsize=4)
def tokens_of(pool: Pool) -> Sequence[Token]:
    """The kernels number them after the pool's cards."""
    tables = Tables(pool, strict=False)
    for card in pool:
        tables.read(card)
    return tables.selections.tokens


def _joined(abilities: Iterable[Ability]) -> list[Ability]:
    """A sentence that needs a trigger, or has a duration, goes on from the trigger before it.

    With none, a choice is made on play.
    """
    joined: list[Ability] = []
    for written in abilities:
        heads = tuple(head for head in written.heads if head.meaning is not Duration.ROUND)
        ability = replace(written, heads=heads)
        needs_trigger = not heads and lasting_steps(ability.steps) is None
        last = max((index for index, each in enumerate(joined) if each.heads), default=None)
        has_duration = written.heads and not heads
        if last is not None and (has_duration or (needs_trigger and joined[-1].heads)):
            joined[last] = replace(joined[last], steps=joined[last].steps + ability.steps)
        elif needs_trigger and ability.steps[0].action.meaning is Verb.CHOOSE:
            joined.append(replace(ability, heads=(Phrase(ability.position, Timing.PLAY, ()),)))
        else:
            joined.append(ability)
    return joined


def _count_steps(ability: Ability) -> int:
    parts = (part for step in ability.steps for part in step.action.parts)
    return len(ability.steps) + sum(_count_steps(p) for p in parts if isinstance(p, Ability))
