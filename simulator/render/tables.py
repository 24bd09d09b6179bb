"""A result's tables as a reader wants them: percentages, plain headers, the notable rows first."""

from collections.abc import Callable

import polars as pl

from simulator.render.cells import Column, columns_of
from simulator.render.measures import METRIC_NAMES, Row, amount, change, level, points, share

_SHARES = (
    *("score", "first_score", "a_score", "win_rate", "draw_rate", "comeback_rate", "skill_gain"),
    *("opening_score", "drawn_score", "undrawn_score", "played_score"),
    *("used", "expected", "equilibrium_share", "base", "value", "hardest_score"),
    *("share", "faction_share", "top_faction_share", "inclusion", "exploitability"),
)
_DIFFERENCES = (
    "delta",
    "tier_delta",
    "base_tier_delta",
    "impact",
    "synergy",
    "tolerance",
    "loss",
    "gap",
    "base_gap",
)
_DIGITS = {"rating": 0, "lead_changes": 2, "copies": 1}
_HEADERS = METRIC_NAMES | {
    "a_wins": "side A wins",
    "b_wins": "side B wins",
    "base": "before",
    "value": "after",
    "delta": "change",
    "metric": "measure",
    "tier_delta": "gap to tier",
    "base_tier_delta": "gap before",
    "base_gap": "gap before",
    "base_verdict": "verdict before",
    "truncated": "cut off",
    "opening_games": "in opening hand",
    "drawn_games": "drawn",
    "undrawn_games": "never drawn",
    "played_games": "played",
    "opening_score": "score in opening hand",
    "drawn_score": "score when drawn",
    "undrawn_score": "score when never drawn",
    "played_score": "score when played",
    "others": "and by others",
    "rating": "rating (Elo)",
}


def presented(frame: pl.DataFrame) -> list[Column]:
    """Without the columns that hold nothing."""
    rows = frame.fill_nan(None).to_dicts()
    columns = []
    for column in columns_of(frame):
        name, cells = column.header, column.cells
        if written := _writer(frame, name):
            cells = ["" if row[name] is None else written(row) for row in rows]
        if any(cells):
            columns.append(
                Column(_HEADERS.get(name, name.replace("_", " ")), cells, column.numeric)
            )
    return columns


def _writer(frame: pl.DataFrame, name: str) -> Callable[[Row], str] | None:
    if name == "metric":
        return lambda row: METRIC_NAMES.get(row[name], str(row[name]))
    if frame[name].dtype.is_integer():
        return lambda row: f"{row[name]:,}"
    if not frame[name].dtype.is_float():
        return None
    if "metric" in frame.columns and name in ("base", "value", "delta"):
        return change if name == "delta" else lambda row: level(row, name)
    return _float_writer(name, f"{name}_low" in frame.columns, (frame[name].abs() > 1).any())


def _float_writer(name: str, has_interval: bool, is_large: bool) -> Callable[[Row], str]:
    if name in _SHARES:
        return lambda row: share(row, name) if has_interval else f"{row[name]:.1%}"
    if name in _DIFFERENCES:
        return lambda row: points(row, name) if has_interval else f"{100 * row[name]:z.1f}"
    digits = _DIGITS.get(name, 2 if is_large else 3)
    return lambda row: amount(row, name, digits) if has_interval else f"{row[name]:.{digits}f}"
