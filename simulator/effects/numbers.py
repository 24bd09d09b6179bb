"""The numbers inside an effect's text, for editing."""

import re

from simulator.effects.wordings import OR_LESS, OR_MORE

_NUMBER = re.compile(r'["“„][^"“”]*["“”]|(?<![\w.])([0-9]+)(?!\w|\.\d)')
_BEFORE = re.compile(
    r"([<>=≤≥≠]|\b(than|least|most|challenge \w+|check \w+))\s*([-+−–]\s?)?$", re.IGNORECASE
)
_AFTER = re.compile(rf"\s*([<>=≤≥≠]|!=|(\w+\s+)?({OR_LESS}|{OR_MORE})\b)", re.IGNORECASE)


def numbers_in(text: str) -> list[int]:
    """Without their signs, and leaving out any inside a quoted name."""
    return [int(found[1]) for found in _NUMBER.finditer(text) if found[1]]


def with_number(text: str, place: int, number: int) -> str:
    start, stop = [found.span() for found in _NUMBER.finditer(text) if found[1]][place]
    return f"{text[:start]}{number}{text[stop:]}"


def is_threshold(text: str, place: int) -> bool:
    """Whether that number is one that a condition compares with."""
    found = [each for each in _NUMBER.finditer(text) if each[1]][place]
    return bool(_BEFORE.search(text[: found.start()]) or _AFTER.match(text[found.end() :]))
