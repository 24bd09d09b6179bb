"""Values that a sheet did not state, though they matter in play."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.inputs.cards.pool import Card
from simulator.inputs.cells import Cell, as_text, parse_cell
from simulator.inputs.names import fold
from simulator.inputs.problems import listing, quote
from simulator.inputs.schema import Column, Kind, Schema

Read = Sequence[tuple[Mapping[str, Cell], Card]]  # Each card of a sheet, after its cells.


def without_placeholders(cells: Mapping[str, Cell], schema: Schema) -> dict[str, Cell]:
    """Empties a word such as the type "Normal" where the file numbers it 0."""
    return dict(cells) | {
        column.name: ""
        for column in schema.columns
        if _is_placeholder(cells, column) and cells.get(f"{column.name}_id") == "0"
    }


def _is_placeholder(cells: Mapping[str, Cell], column: Column) -> bool:
    return bool(column.placeholders) and (
        fold(as_text(cells.get(column.name, ""))) in column.placeholders
    )


def assumptions(read: Read, headers: Mapping[str, str], schema: Schema) -> Iterator[str]:
    """A notice for each. `headers` are as typed, by column, less those that `derive` read."""
    names = schema.in_play([card.values for _, card in read]) if schema.in_play and read else ()
    in_play = [schema.by_name[name] for name in dict.fromkeys(names)]
    yield from _absent(read, headers, in_play, schema)
    for column in in_play:
        if column.kind is Kind.INTEGER:
            yield from _not_numbers(read, column)
    for column in schema.columns:
        yield from _placeholders(read, column)


def _absent(
    read: Read, headers: Mapping[str, str], in_play: Sequence[Column], schema: Schema
) -> Iterator[str]:
    """A sheet may do without words and flags, unless an unread header could have held them."""
    present = {name for cells, _ in read for name in cells}
    unread = [quote(header) for name, header in headers.items() if name not in schema.known]
    absent = [
        column
        for column in in_play
        if column.name not in present and (unread or column.kind is Kind.INTEGER)
    ]
    if absent:
        values = (
            f"{column.name} ({'empty' if column.default is None else column.default})"
            for column in absent
        )
        advice = (
            f" These headers are not the game's: {listing(unread)}. To read one as a column, "
            f'rename it or pass --columns "{absent[0].name}=HEADER".'
        )
        yield (
            f"has no column for these, so every card gets the value shown: {listing(values, 30)}."
            + (advice if unread else "")
        )


def _not_numbers(read: Read, column: Column) -> Iterator[str]:
    """A dash is the usual way to write that a card has no such number."""
    bare = Column(column.name, column.kind, low=column.low, high=column.high, ace=column.ace)
    found = []
    for cells, card in read:
        text = as_text(cells.get(column.name, "")).strip()
        stated = text if column.default is not None else text.strip("-–—")
        if stated and card[column.name] == column.default:
            is_own_blank = text.casefold() in map(str.casefold, column.blanks)
            if not is_own_blank and parse_cell(text, bare) is None:
                found.append(f"{quote(card.name)} ({text})")
    if found:
        value = "empty" if column.default is None else column.default
        yield f"{column.name} is no number, and was read as {value}, for {listing(found, 5)}."


def _placeholders(read: Read, column: Column) -> Iterator[str]:
    name = column.name
    found = [(cells[name], card[name]) for cells, card in read if _is_placeholder(cells, column)]
    if emptied := [word for word, value in found if value is None]:
        yield f"read the {name} {quote(emptied[0])}, whose id is 0, as no {name}."
    if kept := [value for _, value in found if value is not None]:
        yield (
            f"the {name} {quote(kept[0])} counts like any other {name}. If it means that a card "
            "has none, empty those cells."
        )
