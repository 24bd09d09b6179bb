"""The phrase that a mistaken one was nearest to."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import product

from simulator.effects.grammar import Vocabulary

_NEAR = 0.72


def phrases_of(vocabulary: Vocabulary) -> Iterator[str]:
    """The runs of several words between the holes of its templates."""
    for template in (template for phrases in vocabulary.values() for template in phrases):
        for run in re.split(r"\{.*?\}", re.sub(r"\[[^\]]*\{.*?\]", "{}", template)):
            words = [word.split("|") for word in re.sub(r"[\[\]]", "", run).split()]
            if len(words) > 1:
                yield from map(" ".join, product(*words))


def likeness(typed: str, known: str) -> float:
    return SequenceMatcher(None, typed.lower(), known.lower()).ratio()


def nearest_phrase(words: Sequence[str], at: int, phrases: Iterable[str]) -> str | None:
    """Of the phrases like some run of the words that includes the one `at`, the likest."""
    best, found = _NEAR, None
    for phrase in phrases:
        size = len(phrase.split())
        runs = [
            " ".join(words[start : start + length]).lower()
            for length in range(max(size - 1, min(size, 2)), size + 2)
            for start in range(max(0, at - length + 1), min(at, len(words) - length) + 1)
        ]
        if phrase in runs:  # It is there already, and is not the mistake.
            continue
        score = max((likeness(run, phrase) for run in runs), default=0)
        if score > best:
            best, found = score, phrase
    return found
