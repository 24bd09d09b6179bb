"""Builds a command's `Result`."""

import os
import time
from collections.abc import Iterable, Mapping
from typing import Any

import polars as pl

from simulator.games.game import Game, Row
from simulator.result import Result
from simulator.version import __version__

Columns = Mapping[str, Any]  # Names and Python types.


def frames(
    columns: Mapping[str, Columns], rows: Mapping[str, Iterable[Row]]
) -> dict[str, pl.DataFrame]:
    """A table has all of its columns even with no rows; what a row leaves out is null."""
    return {
        name: pl.DataFrame(list(rows.get(name, ())), schema=dict(schema))
        for name, schema in columns.items()
    }


class Call:
    """Notes when a command began and what it was given."""

    def __init__(self, **inputs: Any) -> None:
        self._started = time.perf_counter()
        self._inputs = {name: _plain(value) for name, value in inputs.items()}

    def result(self, game: Game | None, tables: dict[str, pl.DataFrame], **facts: Any) -> Result:
        run: dict[str, Any] = {
            "game": game and game.name,
            "title": game and game.title,
            "seed": None,
            "version": __version__,
            "players": [],
            "inputs": self._inputs,
            "seconds": round(time.perf_counter() - self._started, 3),
        }
        return Result(run | facts, tables)


def _plain(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return os.fspath(value) if isinstance(value, os.PathLike) else value
