"""Estimates as text, each in its own unit and with its interval."""

from collections.abc import Mapping
from typing import Any

Row = Mapping[str, Any]

ENDS = ("", "_low", "_high")
METRIC_NAMES = {
    "first_score": "first player's score",
    "a_score": "side A's score",
    "draw_rate": "draw rate",
    "comeback_rate": "comeback rate",
    "skill_gain": "scripted score against random",
    "mean_turns": "turns",
    "margin": "final margin",
    "lead_changes": "lead changes",
    "choices": "choices per decision",
}
RATES = ("first_score", "a_score", "draw_rate", "comeback_rate", "skill_gain")


def share(row: Row, column: str) -> str:
    """As in "12.5% (11.0 to 14.1)"."""
    value, low, high = (f"{100 * row[column + end]:z.1f}" for end in ENDS)
    return f"{value}%{_range(low, high)}"


def _range(low: str, high: str) -> str:
    """Nothing, for one that is too narrow to show."""
    return "" if low == high else f" ({low} to {high})"


def points(row: Row, column: str, unit: str = "") -> str:
    """A difference of shares, as in "+2.5 (+1.0 to +4.1)"."""
    return _signed([100 * row[column + end] for end in ENDS], 1, unit)


def amount(row: Row, column: str, digits: int = 2) -> str:
    value, low, high = (f"{row[column + end]:z.{digits}f}" for end in ENDS)
    return value + _range(low, high)


def level(row: Row, column: str) -> str:
    """The `base` or `value` of a row that names its metric."""
    return f"{row[column]:.1%}" if row["metric"] in RATES else f"{row[column]:.2f}"


def change(row: Row) -> str:
    """The `delta` of a row that names its metric."""
    if row["metric"] in RATES:
        return points(row, "delta")
    return _signed([row["delta" + end] for end in ENDS], 2, "")


def excludes(row: Row, column: str, value: float = 0) -> bool:
    return bool(row[f"{column}_low"] > value or row[f"{column}_high"] < value)


def _signed(ends: list[float], digits: int, unit: str) -> str:
    """One more decimal where rounding would hide which side of zero an end is on."""
    digits += any(end and not round(end, digits) for end in ends[1:])
    return signed_estimate(ends[0], ends[1], ends[2], digits, unit)


def signed_estimate(value: float, low: float, high: float, digits: int = 1, unit: str = "") -> str:
    """An end that rounds to zero keeps its sign, which says whether the interval holds zero."""
    ends = (f"{end + 0.0:+.{digits}f}" for end in (low, high))
    return f"{value:+z.{digits}f}{unit}{_range(*ends)}"
