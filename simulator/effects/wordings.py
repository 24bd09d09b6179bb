"""Printed English, put into the language's own words before it is parsed."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from simulator.effects.syntax import EffectError

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
QUOTED = r'["“„][^"“”]*["“”]'
OR_LESS, OR_MORE = r"or\s+(?:less|fewer|lower)", r"or\s+(?:more|greater|higher)"

SENTENCE = r"(^|[.;\n])\s*"  # Its start, as a group.
REST = r"((?:[^.;\n()]|\([^()]*\))+)"  # Up to the end of a sentence or a bracket, as a group.


class Wording(NamedTuple):
    """A pattern, and what replaces it: `\\1` is its first group. Errors may offer its phrases."""

    pattern: str
    replacement: str
    phrases: tuple[str, ...] = ()
    refusal: str = ""


def refused(pattern: str, cause: str) -> Wording:
    """Words with no one meaning. It must not fit text that is in the language's own words."""
    return Wording(pattern, "", refusal=cause)


class Reworded(NamedTuple):
    text: str
    origins: Sequence[int]  # For each character and for the end, its position as typed.


WORDS = (
    Wording(r"\bcan(?:['’]?t| not)\b", "cannot"),
    Wording(r"\bwhenever\b", "when", ("whenever",)),
    Wording(r"\byou may\b", "may", ("you may",)),
    Wording(r"(?<!casts )\bfor (?:each|every)\b(?! player)", "per", ("for each", "for every")),
    *(
        Wording(rf"(?<!choose )\b{word}\b(?! target)", str(number))
        for number, word in enumerate(NUMBER_WORDS, 1)
    ),
)
SIDES = (
    Wording(
        r"\b(?:you (?:don['’]t|do not) control|(?:your|an|the) opponent controls)\b",
        "enemy",
        ("your opponent controls",),
    ),
    Wording(r"\b(?:you control|friendly)\b", "allied", ("you control",)),
)
_OTHERWISE = r"(?:if you (?:don['’]t|do not)|otherwise)\b"
SENTENCES = (
    Wording(rf"{SENTENCE}((?:when|at)\b[^,:.;\n]*),", r"\1\2:"),
    Wording(r"[.;]\s*then\b,?", ","),
    Wording(rf",(?=\s*{_OTHERWISE})", ";"),
    Wording(rf"[.;,]\s*if you do\b(?! not),?{REST}", r", (\1) if so", ("if you do",)),
    Wording(rf"[.;]\s*{_OTHERWISE},?{REST}", r", else (\1)", ("if you don't", "otherwise")),
    Wording(r"\bif you do\b", "if so"),
)
COMMON = (*WORDS, *SIDES, *SENTENCES)


def reword(text: str, wordings: Iterable[Wording]) -> Reworded:
    """Each wording in turn, wherever it fits outside quotes."""
    worded = Reworded(text, range(len(text) + 1))
    for wording in wordings:
        worded = _apply(worded, wording)
    return worded


def _apply(worded: Reworded, wording: Wording) -> Reworded:
    text, origins = worded
    masked = re.sub(QUOTED, lambda name: "_" * len(name[0]), text)
    pieces: list[tuple[str, Sequence[int]]] = []

    def keep(start: int, stop: int) -> None:
        pieces.append((text[start:stop], origins[start:stop]))

    done = 0
    for found in re.finditer(wording.pattern, masked, re.IGNORECASE):
        if wording.refusal:
            raise EffectError(origins[found.start()], wording.refusal)
        keep(done, found.start())
        at = found.start()
        for index, part in enumerate(re.split(r"\\(\d)", wording.replacement)):
            if index % 2 == 0:
                pieces.append((part, [origins[at]] * len(part)))
            elif found[int(part)] is not None:
                keep(*found.span(int(part)))
                at = found.end(int(part))
        done = found.end()
    if not pieces:
        return worded
    keep(done, len(text))
    places = [place for _, each in pieces for place in each]
    return Reworded("".join(piece for piece, _ in pieces), [*places, origins[-1]])
