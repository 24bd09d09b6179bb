"""What every command returns."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import polars as pl


@dataclass(frozen=True, eq=False)
class Result(Mapping[str, "pl.DataFrame"]):
    """Tables by name, as in `result["cards"]`, and in `run` the facts of how they were made."""

    run: dict[str, Any]
    tables: dict[str, "pl.DataFrame"]

    def __getitem__(self, name: str) -> "pl.DataFrame":
        return self.tables[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __len__(self) -> int:
        return len(self.tables)
