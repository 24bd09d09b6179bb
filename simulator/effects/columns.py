"""The `effect` and `text` columns, for the games that have them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from simulator.effects.language import describe, is_blank
from simulator.effects.syntax import EffectError
from simulator.inputs.cards.pool import Card
from simulator.inputs.schema import Column, Kind, Value

EFFECT = Column("effect", Kind.TEXT, ("effects",))
TEXT = Column("text", Kind.TEXT, ("rules text", "card text", "ability", "abilities"))


def is_unsupported(card: Card) -> bool:
    """Rules text with no effect. An effect of "none" says that the text changes nothing."""
    return card["effect"] is None and not is_blank(card["text"])


def effect_in_play(cards: Sequence[Mapping[str, Value]]) -> tuple[str, ...]:
    """For `Schema.in_play`. Where there is rules text, a lack of effects is reported anyway."""
    return () if any(card["text"] for card in cards) else (EFFECT.name,)


def effect_problems(cards: Iterable[Card], read: Callable[[Card], object]) -> Iterator[str]:
    """`read` compiles a card's effect, or raises `EffectError`. They come in row order."""
    problems: dict[Card, str] = {}
    for card in cards:
        try:
            read(card)
        except EffectError as error:
            problems[card] = describe(error, card["effect"] or "")
    for card in in_row_order(problems):
        yield f"{card.origin}, column effect, {problems[card]}"


def in_row_order(cards: Iterable[Card]) -> list[Card]:
    """A pool is in order of name."""
    return sorted(cards, key=lambda card: re.sub("[0-9]+", lambda n: n[0].zfill(9), card.origin))
