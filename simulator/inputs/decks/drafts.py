"""A deck as its file gives it, before the names are looked up."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from simulator.errors import InputError
from simulator.inputs.cards.pool import MAX_CARDS, Pool
from simulator.inputs.cells import Cell, as_text, parse_cell
from simulator.inputs.decks.lines import Line, resolve, with_set
from simulator.inputs.problems import Problems
from simulator.inputs.schema import Column, Kind, Schema

MAX_DECK_CARDS = MAX_CARDS
MAX_LINE_LENGTH = 1_000

_COPIES = Column(
    "copies",
    Kind.INTEGER,
    aliases=("count", "qty", "quantity", "amount"),
    high=MAX_DECK_CARDS,
    default=1,
)
TABLE = Schema(
    (
        _COPIES,
        Column("subname", Kind.TEXT, aliases=("subtitle",)),
        Column("set", Kind.TEXT),
        Column("deck", Kind.TEXT),
    )
)


@dataclass
class Draft:
    name: str = ""
    lines: list[Line] = field(default_factory=list)
    left_out: list[Line] = field(default_factory=list)  # The sideboard and tokens.
    fixed: int | None = None  # How many lines come before the drawn cards, if there are such.
    is_evident: bool = False  # Its form shows that it is a deck, whatever names it holds.
    problems: Problems = field(default_factory=Problems)

    def add(self, lines: Iterable[Line], left_out: bool = False) -> None:
        (self.left_out if left_out else self.lines).extend(lines)

    def add_record(
        self, cells: dict[str, Cell], origin: str, pool: Pool | None, left_out: bool = False
    ) -> None:
        """Notes a bad record among the problems, unless it is left out."""
        with (Problems() if left_out else self.problems).gather():
            self.add([record_line(cells, origin, pool)], left_out)

    def absorb(self, part: "Draft", left_out: bool = False) -> None:
        self.add(part.lines, left_out)
        self.left_out += part.left_out
        if not left_out:
            self.is_evident |= part.is_evident
            with self.problems.gather():
                part.problems.raise_any()


def record_line(cells: dict[str, Cell], origin: str, pool: Pool | None) -> Line:
    values: dict[str, Any] = {}
    for key, column in TABLE.by_name.items():
        cell = cells.get(key, "")
        if column is _COPIES:
            cell = as_text(cell).strip("xX× ") or cell
        try:
            values[key] = parse_cell(cell, column)
        except InputError as error:
            raise InputError(f"{origin}, column {key}: {error}") from None
    name = ", ".join(filter(None, (values["name"], values["subname"])))
    if pool:
        name = with_set(name, values["set"] or "", pool)
        name = resolve(name, pool) or name
    return name, values["copies"]
