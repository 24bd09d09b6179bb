"""The parts of a deck list, and which of them are not played."""

import re
from collections.abc import Mapping

from simulator.inputs.cards.pool import Pool
from simulator.inputs.cells import find_choice
from simulator.inputs.names import fold, suggest

_SECTIONS = {"deck", "decklist", "main", "maindeck", "mainboard", "cards", "hand", "shop"}
_SIDE_SECTIONS = {"sideboard", "sidedeck", "maybeboard"}
# A deck may have one of these as its name, so alone they do not show that a list has sections.
_ALSO_LEFT_OUT = {"side", "sb", "maybe", "considering", "token", "tokens"}
_SECTION_KEYS = {"section", "zone", "board", "category"}
_TICKS = {"true", "yes", "y", "x", "1"}
_MARK = r"(?:sb|side ?board|maybe ?board|tokens?)"
_MARKED = (
    re.compile(rf"(?i){_MARK} ?: ?(?!\(?\d+(?: cards?)?\)?$)(.+)"),  # SB: 2 Name
    re.compile(rf"(?i)(.+) (?:[(\[*]{_MARK}(?:[{{,].*)?[)\]*]|#!? ?{_MARK})"),  # Name [Sideboard]
)
UNTAP_ZONE = re.compile(r"//(?:deck|play|hand|sideboard|tokens?|pile)-\w+")


def is_section_name(word: str, pool: Pool) -> bool:
    """Whether the word names a part of a deck, such as one of the game's card types."""
    schema = pool.schema
    types = [column for column in schema.columns if column.name in (schema.sheet_column, "type")]
    is_type = any(find_choice(word, column) for column in types)
    return is_type or fold(word) in _SECTIONS or _bare(word) in _SIDE_SECTIONS


def _bare(heading: str) -> str:
    return fold(re.sub(r"(?i)\d+( cards?)?|=", "", heading))


def is_fixed(heading: str) -> bool:
    return _bare(heading) in ("fixed", "fixedcards", "guaranteed", "guaranteedcards", "always")


def is_drawn(heading: str) -> bool:
    return _bare(heading) in ("drawn", "drawncards", "drawnfrom")


def is_left_out(heading: str, pool: Pool | None) -> bool:
    """Whether this heads a sideboard or tokens. A ban list, read with no pool, may ban tokens."""
    word = _bare(heading)
    if word in _SIDE_SECTIONS:
        return True
    return pool is not None and word in _ALSO_LEFT_OUT and not is_section_name(word, pool)


def unmarked(line: str) -> str | None:
    """The card of a line that is marked as a sideboard's or a token. None for any other line."""
    return next((found[1] for pattern in _MARKED if (found := pattern.fullmatch(line))), None)


def is_marked_record(record: Mapping[str, object], pool: Pool | None) -> bool:
    """Whether a field, such as `board: side` or `sideboard: true`, sets a card aside."""
    return pool is not None and any(
        is_left_out(str(value), pool)
        if fold(key) in _SECTION_KEYS
        else fold(key) != "side" and is_left_out(key, pool) and str(value).strip().lower() in _TICKS
        for key, value in record.items()
    )


def commented_heading(line: str, pool: Pool, has_cards: bool) -> str | None:
    """The heading in a comment such as "//Sideboard". Above every card, "# Tokens" is a title."""
    text = line.lstrip("/# ")
    if UNTAP_ZONE.fullmatch(line) or is_section_name(_bare(text), pool):
        return text
    return text if has_cards and _bare(text) in ("token", "tokens") else None


def is_heading(line: str, pool: Pool) -> bool:
    """Whether a line that names no card heads a section. A misspelt "Name (2)" does not."""
    if re.fullmatch(r"(?i).*:|\[.*\]|([=*-])\1.*\1|(.*[ (])?\d+ cards?\)?|total:? \d+", line):
        return True
    counted = re.fullmatch(r"(.+?)(?::| -)? ?[(\[]?\d+(?:/\d+)?[)\]]?", line)
    if is_section_name(counted[1] if counted else line, pool):
        return True
    plural = re.fullmatch(r"([^\d(]+s) ?\(\d+\)", line)
    return bool(plural and not suggest(plural[1], (card.name for card in pool)))
