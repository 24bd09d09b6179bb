"""The cards of one run."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from simulator.errors import InputError
from simulator.inputs.cards.headers import find_column
from simulator.inputs.cells import Cell, as_text, parse_cell
from simulator.inputs.formats.sheets import data_cell
from simulator.inputs.names import NameIndex, fold, suggest
from simulator.inputs.problems import Problems, listing, quote
from simulator.inputs.schema import NAME, Kind, Schema, Value

if TYPE_CHECKING:
    import polars as pl

MAX_CARDS = 5_000

_NO_SCHEMA = Schema(())


@dataclass(frozen=True)
class Card:
    name: str  # Unique in its pool: "Name (SET)" where variants share a name.
    base_name: str
    values: Mapping[str, Value]  # Each of the game's columns, then the user's own as text.
    origin: str = field(compare=False)  # "cards.csv, row 7"

    def __getitem__(self, column: str) -> Any:
        return self.name if column == NAME.name else self.values[column]

    def __hash__(self) -> int:
        return hash(self.name)


def parse_card(cells: Mapping[str, Cell], schema: Schema, origin: str) -> Card:
    """A card from its cells, by column name. The game's own check is left to `check_card`."""
    problems = Problems()
    values: dict[str, Value] = {}
    for name, column in schema.by_name.items():
        with problems.gather(f"{origin}, column {name}: "):
            values[name] = parse_cell(cells.get(name, ""), column)
    problems.raise_any()
    own = {key: as_text(cell).strip() or None for key, cell in cells.items() if key not in values}
    name = str(values.pop(NAME.name))
    variant = values[schema.variant] if schema.variant else None
    base_name = name.removesuffix(f" ({variant})") if variant is not None else name
    return Card(name, base_name, values | own, origin)


def check_card(card: Card, schema: Schema) -> list[str]:
    found = schema.check({NAME.name: card.name, **card.values}) if schema.check else ()
    return [f"{card.origin}: {problem}" for problem in found]


def check_pool_size(cards: int, origin: str) -> None:
    if cards > MAX_CARDS:
        raise InputError(f"{origin}: {cards:,} cards are over the limit of {MAX_CARDS:,} a pool.")


class Pool:
    """Cards in order of name, so that a file's order never changes a result.

    The schema adds column aliases and types, and "Name (SET)" for names that are not shared.
    """

    def __init__(self, cards: Iterable[Card], schema: Schema = _NO_SCHEMA) -> None:
        self.cards = tuple(sorted(cards, key=lambda card: (fold(card.name), card.name)))
        self.schema = schema
        keys = (key for card in self.cards for key in card.values)
        self.columns = tuple(dict.fromkeys((*schema.by_name, *keys)))
        self._names = NameIndex(
            (spelling, index)
            for index, card in enumerate(self.cards)
            for spelling in self._spellings(card)
        )
        shorten = schema.short_name
        self._short_names = NameIndex(
            (shorten(card.base_name), index) for index, card in enumerate(self.cards) if shorten
        )
        self._exact = {card.name: index for index, card in enumerate(self.cards)}

    def _spellings(self, card: Card) -> set[str]:
        variant = card[self.schema.variant] if self.schema.variant else None
        full = card.name if variant is None else f"{card.base_name} ({variant})"
        return {card.name, card.base_name, full}

    def __len__(self) -> int:
        return len(self.cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __getitem__(self, index: int) -> Card:
        return self.cards[index]

    def matches(self, name: str) -> list[int]:
        """Every card that the name could mean."""
        if name in self._exact:
            return [self._exact[name]]
        found = self._names.matches(name) or self._short_names.matches(name) or self._prints(name)
        # A card without a variant owns its bare name, however that is typed.
        plain = [index for index in found if self[index].name == self[index].base_name]
        return plain or found

    def _prints(self, name: str) -> list[int]:
        """The card that stands for a print which has no row of its own."""
        shorten, is_print = self.schema.short_name, self.schema.is_print
        if not (shorten and is_print):
            return []
        return [at for at in self._names.matches(shorten(name)) if is_print(name, self[at].values)]

    def find(self, name: str) -> int | None:
        found = self.matches(name)
        return found[0] if len(found) == 1 else None

    def index(self, name: str) -> int:
        found = self.find(name)
        if found is None:
            raise InputError(self.unknown(name))
        return found

    def unknown(self, name: str) -> str:
        """Why `find` gave nothing for this name."""
        if found := self.matches(name):
            names = listing(quote(self[index].name) for index in found)
            return f"{quote(name)} could be any of {names}. Write the one you mean in full."
        return f"There is no card named {quote(name)}.{suggest(name, self._exact)}"

    def column(self, name: str) -> str:
        """The column that a user's spelling means."""
        if name in self.columns:
            return name
        for column in self.columns:
            if fold(column) == fold(name):
                return column
        if known := find_column(name, self.schema):
            return known.name
        raise InputError(
            f"There is no column {quote(name)}; the columns are {listing(self.columns, 30)}."
            + suggest(name, self.columns)
        )

    def frame(self) -> "pl.DataFrame":
        import polars as pl

        return pl.DataFrame([self._series(column) for column in self.columns])

    def _series(self, name: str) -> "pl.Series":
        import polars as pl

        values = [card.name if name == NAME.name else card.values.get(name) for card in self]
        if column := self.schema.by_name.get(name):
            types: dict[Kind, pl.DataType] = {
                Kind.INTEGER: pl.Int64(),
                Kind.FLAG: pl.Boolean(),
                Kind.LIST: pl.List(pl.String),
            }
            return pl.Series(name, values, types.get(column.kind, pl.String()))
        if all(value is None or isinstance(value, str) for value in values):
            return _numeric_if_possible(pl.Series(name, values, pl.String))
        return pl.Series(name, values)

    def rows(self) -> list[dict[str, Any]]:
        """The cards as JSON data, which `from_rows` turns back into an equal pool."""
        return [
            {NAME.name: card.name}
            | {
                key: list(val) if isinstance(val, tuple) else val
                for key, val in card.values.items()
            }
            for card in self
        ]

    @classmethod
    def from_rows(cls, rows: Sequence[Mapping[str, Any]], schema: Schema) -> "Pool":
        """Checks each row as a file's would be, since saved runs can be edited."""
        origin = "the saved cards"
        is_list = isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows)
        if not is_list or not rows:
            raise InputError(f"{origin}: should be a list with a record for each card.")
        check_pool_size(len(rows), origin)
        columns = dict.fromkeys(key for row in rows for key in row)
        problems = Problems()
        cards = []
        for number, row in enumerate(rows, 1):
            with problems.gather():
                cells = {key: data_cell(row.get(key)) for key in columns}
                cards.append(parse_card(cells, schema, f"{origin}, item {number}"))
                problems.add(*check_card(cards[-1], schema))
        for name, count in Counter(card.name for card in cards).items():
            if count > 1:
                problems.add(f"{origin}: {count} cards are named {quote(name)}. Keep one.")
        problems.raise_any()
        return cls(cards, schema)


def _numeric_if_possible(texts: "pl.Series") -> "pl.Series":
    import polars as pl

    filled = texts.drop_nulls().to_list()
    if filled and all(re.fullmatch(r"[+-]?[0-9]{1,18}", text) for text in filled):
        return texts.cast(pl.Int64)
    decimal = r"[+-]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)([eE][+-][0-9]{1,2})?"
    if filled and all(re.fullmatch(decimal, text) for text in filled):
        return texts.cast(pl.Float64)
    return texts
