"""A card sheet as the user wrote it, to be written out again with some cells changed."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from simulator.inputs.cards.column_spec import parse_column_spec
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.cards.reading import read_files
from simulator.inputs.cells import as_text, guard
from simulator.inputs.problems import Problems, hushed
from simulator.inputs.schema import NAME, Schema, Value

PATCHED = ", patched"


@dataclass(frozen=True)
class SheetCopy:
    """Several sheets or files become one. Titles and comments are left behind."""

    headers: dict[str, str]  # By column, in the user's order.
    rows: list[dict[str, str]]
    cards: list[str | None]  # Each row's, by its name in the pool.

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> "SheetCopy":
        return cls(**stored)

    def text(self, changes: Mapping[tuple[str, str], Value], pool: Iterable[Card] = ()) -> str:
        """As CSV. `changes` are by card and column. A column that is new gets all of its values."""
        added = {column for _, column in changes} - self.headers.keys()
        kept = {(card.name, column): card[column] for card in pool for column in added}
        changes = {**kept, **changes}
        headers = self.headers | {column: self.headers.get(column, column) for _, column in changes}
        output = io.StringIO()
        writer = csv.writer(output, lineterminator="\n")
        writer.writerow(map(guard, headers.values()))
        for card, row in zip(self.cards, self.rows, strict=True):
            new = {
                column: written_value(value)
                for (name, column), value in changes.items()
                if name == card
            }
            writer.writerow(guard((row | new).get(column, "")) for column in headers)
        return output.getvalue()


def copy_sheet(paths: Sequence[Path], schema: Schema, columns: str | None, pool: Pool) -> SheetCopy:
    """`pool` is what the files were read as, patches included."""
    with hushed():
        files = read_files(paths, schema, parse_column_spec(columns, schema), Problems())
    by_origin = {card.origin.removesuffix(PATCHED): card for card in pool}
    copy = SheetCopy({}, [], [])
    for file in files:
        for column, header in file.headers.items():
            copy.headers.setdefault(column, header)
        for origin, row in file.rows.items():
            card = by_origin.get(origin)
            if card is None and pool.matches(row[NAME.name]):
                continue  # A repeat, or replaced by a later file.
            if card and card.origin.endswith(PATCHED):
                patched = {column: written_value(value) for column, value in card.values.items()}
                copy.headers.update({c: c for c in patched if patched[c] and c not in copy.headers})
                row = row | patched
            copy.rows.append(row)
            copy.cards.append(card.name if card else None)
    return copy


def written_value(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" * value
    return as_text(value) if isinstance(value, tuple) else "" if value is None else str(value)
