"""Results for other programs: JSON, CSV, Markdown and Parquet."""

import json
import math
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import polars as pl

from simulator.inputs.cells import guard
from simulator.render.cells import Column, columns_of, joined
from simulator.render.text import printable
from simulator.result import Result

# An underscore inside a word is plain text in Markdown, so column names stay readable.
_MARKDOWN_SYNTAX = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])")


def write_tables(result: Result, folder: Path) -> None:
    """NAME.csv and NAME.parquet for each table. Parquet keeps every value and type exactly."""
    for name, frame in result.items():
        (folder / f"{name}.csv").write_bytes(to_csv(frame).encode())
        with (folder / f"{name}.parquet").open("wb") as file:
            frame.write_parquet(file)


def to_json(result: Result) -> str:
    """One object: `run`, and a list of rows for each table."""
    tables = {name: frame.to_dicts() for name, frame in result.items()}
    return json.dumps(_finite({"run": result.run, **tables}), indent=2, default=str) + "\n"


def to_csv(frame: pl.DataFrame) -> str:
    """CSV in which no text, header or cell, can become a formula in a spreadsheet."""
    # The header is written as a row of its own: defused names need not be distinct.
    header = pl.DataFrame([pl.Series(name, [name]) for name in frame.columns])
    return "".join(
        pl.DataFrame([_csv_column(series) for series in part]).write_csv(include_header=False)
        for part in (header, frame)
    )


def to_markdown(result: Result) -> str:
    """A heading and a pipe table for each table."""
    return "\n".join(
        f"## {name}\n\n{pipe_table(columns_of(frame))}" for name, frame in result.items()
    )


def _finite(value: Any) -> Any:
    """JSON has no NaN or infinity: they become null."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_column(series: pl.Series) -> pl.Series:
    if series.dtype.is_float():
        return series.fill_nan(None)
    if series.dtype.is_numeric() or series.dtype == pl.Boolean:
        return series
    if isinstance(series.dtype, pl.List):
        cells = [joined(items) if items else None for items in series.to_list()]
        series = pl.Series(series.name, cells, pl.String)
    return series.cast(pl.String).map_elements(guard, pl.String)


def pipe_table(columns: Sequence[Column]) -> str:
    written = [
        [
            escape_markdown(column.header),
            "---:" if column.numeric else "---",
            *map(escape_markdown, column.cells),
        ]
        for column in columns
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in zip(*written, strict=True))


def escape_markdown(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(r"\\\g<0>", printable(text))
