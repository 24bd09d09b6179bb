"""Numbers as people type them in options."""

import re
from fractions import Fraction

from simulator.errors import InputError
from simulator.inputs.problems import quote

MAX_COUNT = 10**15

_DECIMAL = r"(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,2})?"
_SCALES = {"": 1, "k": 10**3, "m": 10**6, "b": 10**9, "g": 10**9}


def parse_count(value: str | int, option: str) -> int:
    """A positive whole number, such as 250k, 1.5M, 1e6, 1_000 or 1,000."""
    text = str(value).strip().casefold()
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+|\d+(_\d+)+[kmbg]?", text):
        text = re.sub("[, _]", "", text)
    found = re.fullmatch(rf"({_DECIMAL}) ?([kmbg]?)", text)
    # "10.000" is ten thousand in much of the world, so it is not taken for ten.
    if found and not re.fullmatch(r"\d{1,3}\.000", text):
        count = Fraction(found[1]) * _SCALES[found[2]]
        if count > MAX_COUNT:
            raise InputError(f"{option}: {quote(value)} is over the limit of {MAX_COUNT:,}.")
        if count.denominator == 1 and count > 0:
            return int(count)
    raise InputError(
        f"{option}: {quote(value)} is not a positive whole number. Write 5000, 250k, 10M or 1e6."
    )


def parse_points(value: str | float, option: str) -> float:
    """Percentage points: "2" and "2%" are both 2.0."""
    found = re.fullmatch(rf"({_DECIMAL}) ?%?", str(value).strip().casefold())
    if not found or float(found[1]) > 100:
        raise InputError(
            f"{option}: {quote(value)} is not a number of points from 0 to 100. Write 2, 0.5 or 2%."
        )
    return float(found[1])
