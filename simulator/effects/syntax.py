"""A parsed effect. Every `position` counts the characters of its text from 0."""

from dataclasses import dataclass, field
from typing import Any


class EffectError(Exception):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position, self.cause = position, cause


@dataclass(frozen=True)
class Node:
    position: int = field(compare=False)


@dataclass(frozen=True)
class Number(Node):
    value: int

    def within(self, low: int, high: int) -> int:
        if not low <= self.value <= high:
            raise EffectError(self.position, f"this number must be from {low} to {high}.")
        return self.value


@dataclass(frozen=True)
class Name(Node):
    """A word of the card sheet's own, such as a faction or a tag."""

    text: str


@dataclass(frozen=True)
class Phrase(Node):
    """A phrase of the vocabulary, with what filled its template's holes."""

    meaning: Any
    parts: tuple[Any, ...]


@dataclass(frozen=True)
class Filter(Node):
    """Passes a card with any of the qualities, or when negated with none."""

    qualities: tuple[Phrase | Name, ...]
    negated: bool


@dataclass(frozen=True)
class Cards(Node):
    """The cards that pass every filter."""

    filters: tuple[Filter, ...]


@dataclass(frozen=True)
class Comparison(Node):
    left: Number | Phrase
    signs: int  # The signs of left minus right that pass, as `comparisons.holds` takes them.
    right: Number | Phrase


@dataclass(frozen=True)
class Step(Node):
    optional: bool
    action: Phrase
    per: Cards | Phrase | None
    duration: Phrase | None
    tests: tuple[Comparison | Phrase, ...]


@dataclass(frozen=True)
class Ability(Node):
    """Its heads are what stands before a colon: triggers, costs and checks."""

    heads: tuple[Phrase, ...]
    steps: tuple[Step, ...]
