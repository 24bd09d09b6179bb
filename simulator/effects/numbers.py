"""The numbers inside an effect's text, for editing."""

import re

_NUMBER = re.compile(r'"[^"]*"|(?<![\w.])([0-9]+)(?!\w|\.\d)')


def numbers_in(text: str) -> list[int]:
    """Without their signs, and leaving out any inside a quoted name."""
    return [int(found[1]) for found in _NUMBER.finditer(text) if found[1]]


def with_number(text: str, place: int, number: int) -> str:
    start, stop = [found.span() for found in _NUMBER.finditer(text) if found[1]][place]
    return f"{text[:start]}{number}{text[stop:]}"
