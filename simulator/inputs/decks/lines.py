"""One line of a deck list: a card and its count, or a heading."""

import re
from collections.abc import Iterator

from simulator.inputs.cards.pool import Pool
from simulator.inputs.cells import find_choice
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import notice, quote

Line = tuple[str, int]  # A card's name, and how many copies.

_COUNT = r"(?P<count>\d{1,18})"
_COUNTED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"{_COUNT}(?:\.0)?(?: ?[,;] ?| )(?P<name>.+)",  # 2 Name
        rf"{_COUNT}(?: ?[x×*] |[x×*]| - )(?P<name>.+)",  # 2x Name
        rf"[x×]{_COUNT} (?P<name>.+)",  # x2 Name
        rf"(?P<name>.+?)(?: \(?[x×*]|×) ?{_COUNT}\)?",  # Name x2
        rf"(?P<name>.+?)(?: ?[,;:] ?| - | \(){_COUNT}x?\)?",  # Name, 2
    )
)
_BULLET = re.compile(r"^(?:[-*•–]|\d+[.)]) ")
_SET_SUFFIX = re.compile(r"(.+?) ?[(\[]([^()\[\]]+)[)\]](?: #?\d+)?")
_SECTIONS = {"deck", "decklist", "main", "maindeck", "mainboard", "cards", "hand", "shop"}
_SIDE_SECTIONS = {"sideboard", "sidedeck", "maybeboard"}


def strip_comment(line: str) -> str:
    return re.sub(r"(^| )//.*|^#.*| #(?!\d+$).*", "", line).strip()


def read_line(line: str, pool: Pool) -> list[Line] | None:
    """The line's cards under the first reading that the pool knows, or None."""
    for text in dict.fromkeys((line, strip_comment(line))):
        for name, count in _readings(text):
            if known := resolve(name, pool):
                return [(known, count)]
    names = [name.strip() for name in re.split("[,;]", strip_comment(line)) if name.strip()]
    if len(names) > 1 and all(pool.matches(name) for name in names):
        return [(name, 1) for name in names]
    return None


def unknown_line(line: str) -> Line:
    """The likeliest name and count on a line that names no known card."""
    readings = list(_readings(strip_comment(line)))
    counted = [reading for reading in readings if reading[0] != readings[0][0]]
    return min(counted[:2] or readings, key=lambda reading: len(reading[0]))


def _readings(line: str) -> Iterator[Line]:
    """The whole line comes first, since names hold digits, commas and parentheses."""
    for text in dict.fromkeys((line, _BULLET.sub("", line))):
        yield text, 1
        for pattern in _COUNTED:
            if found := pattern.fullmatch(text):
                yield found["name"].strip(), int(found["count"])


def resolve(name: str, pool: Pool) -> str | None:
    """The name as the pool can look it up, less a set code that the pool has no use for."""
    if pool.matches(name):
        return name
    suffixed = _SET_SUFFIX.fullmatch(name)
    if not suffixed:
        return None
    base, code = suffixed.groups()
    index = pool.find(base)
    is_value = index is not None and fold(code) in map(fold, map(str, pool[index].values.values()))
    is_file = index is not None and _is_from_file(pool[index].origin, code)
    is_code = re.fullmatch(r"(?!X\d+$|\d+X?$)[A-Z0-9]{2,6}", code)
    if pool.matches(f"{base} ({code})") or (index is not None and (is_value or is_file or is_code)):
        return with_set(base, code, pool)
    return None


def _is_from_file(origin: str, stem: str) -> bool:
    """A set may be named by its file alone, as the bundled ones are."""
    return re.search(rf"(?i)(^|[/\\]){re.escape(stem)}\.\w+, ", origin) is not None


def with_set(name: str, code: str, pool: Pool) -> str:
    """The card of that set; failing that, the pool's only card of that name."""
    full = f"{name} ({code})"
    if code and pool.matches(full):
        return full
    if not code or pool.schema.reprints:  # Any print is the same card.
        return name
    index = pool.find(name)
    if index is not None and pool.schema.variant and (own := pool[index][pool.schema.variant]):
        notice(f"There is no {quote(full)}; using the card of that name from {quote(own)}.")
    return name


def is_section_name(word: str, pool: Pool) -> bool:
    """Whether the word names a part of a deck, such as one of the game's card types."""
    schema = pool.schema
    types = [column for column in schema.columns if column.name in (schema.sheet_column, "type")]
    is_type = any(find_choice(word, column) for column in types)
    return is_type or fold(word) in _SECTIONS or is_sideboard(word)


def is_sideboard(heading: str) -> bool:
    return fold(re.sub(r"(?i)\d+( cards?)?", "", heading)) in _SIDE_SECTIONS


def is_heading(line: str, pool: Pool) -> bool:
    """Whether a line that names no card heads a section. A misspelt "Name (2)" does not."""
    if re.fullmatch(r"(?i).*:|\[.*\]|([=*-])\1.*\1|(.*[ (])?\d+ cards?\)?|total:? \d+", line):
        return True
    counted = re.fullmatch(r"(.+?)(?::| -)? ?[(\[]?\d+(?:/\d+)?[)\]]?", line)
    if is_section_name(counted[1] if counted else line, pool):
        return True
    plural = re.fullmatch(r"([^\d(]+s) ?\(\d+\)", line)
    return bool(plural and not suggest(plural[1], (card.name for card in pool)))
