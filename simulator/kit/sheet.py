"""From a game's `Card` record to its sheet's columns, and from the sheet's cards back."""

from collections.abc import Iterator, Mapping
from enum import IntEnum
from typing import Any

from simulator.effects.columns import EFFECT, effect_problems
from simulator.effects.language import Language, is_blank
from simulator.effects.syntax import EffectError
from simulator.engine.language.piles import MAX_PILE
from simulator.errors import InputError
from simulator.games.game import Knob
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.schema import Column, Kind, Schema
from simulator.kit.declaring import MAX_STEPS, Declared, Effect, Span, Words, column, is_number

COPIES = Column("copies", Kind.INTEGER, ("count", "qty", "quantity"), high=MAX_PILE, default=1)

_MOST_AMOUNT = 100


class Sheet:
    def __init__(self, fields: Mapping[str, Declared], is_shared: bool) -> None:
        self.spans: dict[str, Span] = {}
        self.choices: dict[str, dict[str, int]] = {}
        self.flags: list[str] = []
        self.language: Language | None = None
        self._verbs: list[int] = []
        columns = [self._column(name, *declared) for name, declared in fields.items()]
        self._copies = [COPIES] * (is_shared and COPIES.name not in fields)
        self.schema = Schema((*columns, *self._copies))

    def _column(self, name: str, hint: Any, given: Any) -> Column:
        if name == EFFECT.name and hint is Effect and isinstance(given, Words):
            self.language = Language({"action": given.actions, "head": given.triggers})
            self._verbs = sorted(set(given.actions.values()))
            return EFFECT
        if name in ("name", EFFECT.name) or not is_number(hint) or isinstance(given, Words):
            raise InputError(
                f"Card.{name} cannot be a column. Leave out the name. The others are each an int, "
                "a bool, an IntEnum, or effect: Effect = phrases(...)"
            )
        if hint is bool:
            self.flags.append(name)
            return Column(name, Kind.FLAG)
        if issubclass(hint, IntEnum):
            self.choices[name] = {each.name.lower().replace("_", " "): int(each) for each in hint}
            spellings = {word: word for word in self.choices[name]}
            return Column(name, Kind.CHOICE, required=True, choices=spellings)
        span = self.spans[name] = given if isinstance(given, Span) else column()
        return Column(name, Kind.INTEGER, required=True, low=span.low, high=span.high)

    def problems(self, pool: Pool) -> Iterator[str]:
        return effect_problems(pool, self.effect_of)

    def effect_of(self, card: Card) -> Effect:
        effect = Effect()
        if self.language is None or is_blank(card["effect"]):
            return effect
        for ability in self.language.parse(card["effect"], {}):
            for step in ability.steps:
                if step.optional or step.per or step.tests or ability.heads[1:]:
                    cause = 'this game\'s effects have no "may", "per", "if" or second trigger.'
                    raise EffectError(step.position, cause)
                if effect.size == MAX_STEPS:
                    raise EffectError(step.position, f"an effect has {MAX_STEPS} steps at most.")
                own, amounts = effect.steps[effect.size], step.action.parts
                own.trigger = ability.heads[0].meaning if ability.heads else 0
                own.verb = step.action.meaning
                own.amount = amounts[0].within(0, _MOST_AMOUNT) if amounts else 1
                effect.size += 1
        return effect

    def write(self, card: Card, target: Any) -> list[int]:
        """Fill in a card's record, and return its traits."""
        traits = []
        for name in (*self.spans, *self.flags):
            setattr(target, name, card[name])
            traits.append(int(card[name]))
        if self.language:
            effect = target.effect = self.effect_of(card)
            steps = list(effect.steps)[: effect.size]
            traits += (sum(s.amount for s in steps if s.verb == verb) for verb in self._verbs)
        for name, numbers in self.choices.items():
            setattr(target, name, numbers[card[name]])
            traits += (int(word == card[name]) for word in numbers)
        return traits

    @property
    def knobs(self) -> list[Knob]:
        knobs = [Knob(name, low, high, sign=sign) for name, (low, high, sign) in self.spans.items()]
        knobs += [Knob(EFFECT.name, 1, _MOST_AMOUNT, sign=0)] * bool(self.language)
        return knobs + [Knob(each.name, 1, MAX_PILE, sign=0) for each in self._copies]
