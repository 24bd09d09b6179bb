"""Printed text whose numbers are not those of the card's effect."""

import re
from collections import Counter
from collections.abc import Iterator

from simulator.effects.language import is_blank
from simulator.effects.numbers import numbers_in
from simulator.effects.wordings import NUMBER_WORDS, Wording, reword
from simulator.inputs.cards.pool import Card
from simulator.inputs.problems import listing

_AS_DIGITS = (
    Wording(r"\bchoose one\b", "choose"),
    Wording(r"\b(draw|discard|gain|steal|put|remove)s? an?\b", r"\1 1"),
    *(Wording(rf"\b{word}\b", str(number)) for number, word in enumerate(NUMBER_WORDS, 1)),
)


def misprints(card: Card) -> Iterator[str]:
    """Only where each has a number that the other lacks, as either may leave one unsaid."""
    text, effect = card.values.get("text"), card.values.get("effect")
    if not (isinstance(text, str) and isinstance(effect, str)) or is_blank(effect):
        return
    printed, played = _numbers(re.sub('["“”„]', " ", text)), _numbers(effect)
    if printed - played and played - printed:
        said, meant = (listing(map(str, each)) for each in (printed - played, played - printed))
        yield f"its text says {said} where its effect says {meant}. The effect is what is played."


def _numbers(text: str) -> Counter[int]:
    return Counter(numbers_in(reword(text, _AS_DIGITS).text))
