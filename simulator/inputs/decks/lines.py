"""One line of a deck list: a card, its count and its set."""

import re
from collections.abc import Iterator

from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import fold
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
_CODE = r"(?P<code>[A-Za-z0-9]{2,6})"
_NUMBER = r"#?(?:[A-Za-z0-9]{1,6}-)?[A-Za-z]{0,4}\d{1,4}[A-Za-z]?(?:/\d+)?"
_OWN_CODE = r"(?!X\d+\b|\d+X?\b)[A-Z0-9]{2,6}"  # Not a count.
_BARE_PRINT = re.compile(rf"(?P<name>.+) (?P<code>{_OWN_CODE})[ -]{_NUMBER}")  # Name SET 12
_PRINTS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"(?P<name>.+?) [(\[]{_CODE}[)\]] [(\[]?{_NUMBER}[)\]]?",  # Name (SET) (SET-12)
        rf"(?P<name>.+?) [(\[]{_CODE}[-:# ]{_NUMBER}[)\]]",  # Name (SET-12)
        rf"\[{_CODE}(?:[:#]{_NUMBER})?\] (?P<name>.+)",  # [SET:12] Name
        rf"(?P<name>[^|]+)\|{_CODE}(?:\|\d+)?",  # Name|SET|1
    )
)
_ANY_SET = re.compile(r"(?P<name>.+?) \((?P<code>[^()]+)\)")
_FINISH = re.compile(r" \*[A-Z]{1,4}\*$")  # Such as *F* for a foil.


def strip_comment(line: str) -> str:
    return re.sub(r"(^| )//.*|^#.*| #(?!\d+$).*", "", line).strip()


def read_line(line: str, pool: Pool, any_set: bool = False) -> list[Line] | None:
    """The line's cards under the first reading that the pool knows, or None.

    With `any_set`, whatever stands in parentheses after a name is a set.
    """
    for text in dict.fromkeys((line, strip_comment(line))):
        for name, count in _readings(text):
            if known := resolve(name, pool):
                return [(known, count)]
    names = [name.strip() for name in re.split("[,;]", strip_comment(line)) if name.strip()]
    if len(names) > 1 and all(pool.matches(name) for name in names):
        return [(name, 1) for name in names]
    for name, count in _readings(_FINISH.sub("", strip_comment(line))):
        if known := resolve(name, pool) or _resolve_print(name, pool, any_set):
            return [(known, count)]
    return None


def _resolve_print(text: str, pool: Pool, any_set: bool) -> str | None:
    """A name with its set's code and its number in that set."""
    for pattern in (*_PRINTS, _BARE_PRINT, *[_ANY_SET] * any_set):
        if (found := pattern.fullmatch(text)) and pool.matches(found["name"]):
            name, code = found["name"], found["code"]
            if pattern is _BARE_PRINT and not _is_set_of(name, code, pool):
                notice(f"{quote(text)} is read as {quote(name)}, with a set's code and a number.")
            return with_set(name, code, pool)
    return None


def is_counted(line: str) -> bool:
    """Whether the line opens with a number of copies."""
    return re.match(r"(?i)\d{1,2}[x×]? [^\W\d]", line) is not None


def unknown_line(line: str) -> Line:
    """The likeliest name and count on a line that names no known card."""
    readings = list(_readings(strip_comment(line)))
    counted = [reading for reading in readings if reading[0] != readings[0][0]]
    name, count = min(counted[:2] or readings, key=lambda reading: len(reading[0]))
    prints = (pattern.fullmatch(name) for pattern in _PRINTS)
    return next((found["name"] for found in prints if found), name), count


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
    is_code = re.fullmatch(_OWN_CODE, code) and pool.find(base) is not None
    return with_set(base, code, pool) if is_code or _is_set_of(base, code, pool) else None


def _is_set_of(name: str, code: str, pool: Pool) -> bool:
    if pool.matches(f"{name} ({code})"):
        return True
    if (index := pool.find(name)) is None:
        return False
    values = (fold(str(value)) for value in pool[index].values.values())
    return fold(code) in values or _is_from_file(pool[index].origin, code)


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
