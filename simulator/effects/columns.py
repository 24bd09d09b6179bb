"""The `effect` and `text` columns, for the games that have them."""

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
    """`read` compiles a card's effect, or raises `EffectError`."""
    for card in cards:
        try:
            read(card)
        except EffectError as error:
            yield f"{card.origin}, column effect, {describe(error, card['effect'] or '')}"
