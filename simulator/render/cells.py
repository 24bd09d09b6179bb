"""Any frame as columns of text, for the terminal and for Markdown."""

from dataclasses import dataclass
from typing import Any

import polars as pl

MOST_DECIMALS = 4


@dataclass(frozen=True)
class Column:
    """Text that is still unescaped. Numeric columns are set flush right."""

    header: str
    cells: list[str]
    numeric: bool = False


def columns_of(frame: pl.DataFrame) -> list[Column]:
    """The frame's columns, with `x`, `x_low` and `x_high` folded into one."""
    numeric = {name for name, dtype in frame.schema.items() if dtype.is_numeric()}
    estimates = {name for name in numeric if {f"{name}_low", f"{name}_high"} <= numeric}
    bounds = {name + end for name in estimates for end in ("_low", "_high")}
    return [
        Column(
            name,
            _estimates(frame, name) if name in estimates else _cells(frame[name]),
            name in numeric,
        )
        for name in frame.columns
        if name not in bounds
    ]


def joined(values: list[Any]) -> str:
    """A list in one cell. Semicolons part the items when any of them holds a comma."""
    items = [_text(value) for value in values]
    return ("; " if any("," in item for item in items) else ", ").join(items)


def _estimates(frame: pl.DataFrame, name: str) -> list[str]:
    parts = (_cells(frame[name + end]) for end in ("", "_low", "_high"))
    return [
        f"{value} ({low} to {high})" if value and low and high else value
        for value, low, high in zip(*parts, strict=True)
    ]


def _cells(series: pl.Series) -> list[str]:
    if not series.dtype.is_float():
        return [_text(value) for value in series.to_list()]
    values = series.fill_nan(None).to_list()
    decimals = _decimals([value for value in values if value is not None])
    return ["" if value is None else f"{value:z.{decimals}f}" for value in values]


def _decimals(values: list[float]) -> int:
    """The fewest that lose nothing, up to a limit."""
    for decimals in range(MOST_DECIMALS):
        if all(round(value, decimals) == value for value in values):
            return decimals
    return MOST_DECIMALS


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return joined(value)
    return "" if value is None else str(value)
