"""The cards in one file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from simulator.errors import InputError
from simulator.inputs.cards.assumptions import assumptions, without_placeholders
from simulator.inputs.cards.column_spec import ColumnSpec, Entry
from simulator.inputs.cards.faults import Fault, fault_of
from simulator.inputs.cards.headers import choice_in
from simulator.inputs.cards.layout import Layout, NoHeaderError, find_layout
from simulator.inputs.cards.pool import Card, check_pool_size, parse_card
from simulator.inputs.cells import Cell, as_text, find_choice
from simulator.inputs.formats.sheets import Row, Sheet
from simulator.inputs.names import fold
from simulator.inputs.problems import Problems, listing, notice
from simulator.inputs.schema import NAME, Schema

_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")
_TOTALS = ("total", "totals", "grandtotal", "sum")


@dataclass
class CardFile:
    path: Path
    cards: list[Card] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)  # The rows with a cell that is wrong.
    used: set[Entry] = field(default_factory=set)  # The parts of --columns that applied.
    unfinished: list[str] = field(default_factory=list)  # The names of the rows skipped as such.
    headers: dict[str, str] = field(default_factory=dict)  # As typed, by column, in their order.
    rows: dict[str, dict[str, str]] = field(default_factory=dict)  # Cells as typed, by origin.
    tables: list[tuple[Sheet, Layout]] = field(default_factory=list)


def read_card_file(
    path: Path, sheets: list[Sheet], schema: Schema, spec: ColumnSpec, problems: Problems
) -> CardFile:
    """The file's cards. The faults of rows that cannot be split into cells go to `problems`."""
    file = CardFile(path)
    tables = file.tables = list(_card_tables(_titled(sheets, path, schema), schema, spec))
    bodies = [body_rows(sheet, layout) for sheet, layout in tables]
    if not any(bodies):
        raise InputError(f"{path}: holds no cards. Add a header, and a row for each card.")
    check_pool_size(len({row.cells for body in bodies for row in body}), str(path))
    for (sheet, layout), body in zip(tables, bodies, strict=True):
        file.used |= layout.used
        file.headers |= _headers(layout)
        for message in layout.notices:
            notice(f"{sheet.origin}: {message}")
        read, unused = [], _headers(layout)
        for row in body:
            origin = f"{sheet.origin}, {row.place}"
            with problems.gather():
                cells = row_cells(row, layout, origin)
                texts = {name: as_text(cell).strip() for name, cell in cells.items()}
                file.rows[origin] = texts
                if schema.is_unfinished and schema.is_unfinished(texts):
                    file.unfinished.append(texts[NAME.name] or origin)
                    continue
                for name, cell in (schema.derive(cells) if schema.derive else {}).items():
                    cells[name] = cell
                    unused.pop(name, None)
                try:
                    card = parse_card(without_placeholders(cells, schema), schema, origin)
                except InputError as error:
                    file.faults.append(fault_of(cells, schema, origin, error))
                else:
                    read.append((cells, card))
        file.cards += (card for _, card in read)
        for message in assumptions(read, unused, schema):
            notice(f"{sheet.origin}: {message}")
    return file


def _headers(layout: Layout) -> dict[str, str]:
    """A column that had no header, or shared a cell with others, gets its own name."""
    typed = layout.header.texts if layout.header else ()
    headers = {}
    for name, slot in sorted(layout.slots.items(), key=lambda item: item[1].position):
        is_own = slot.part is None and slot.position < len(typed)
        header = typed[slot.position] if is_own else ""
        headers[name] = name if fold(header) in layout.fixed.keys() - {name} else header or name
    return headers | {name: name for name in layout.fixed if name not in headers}


def _titled(sheets: list[Sheet], path: Path, schema: Schema) -> list[Sheet]:
    """A file named after a card type, as "attacks.xlsx" is, lends that name to its sheets."""
    column = schema.by_name.get(schema.sheet_column or "")
    if column is None or choice_in(path.stem, column) is None:
        return sheets
    own_type = find_choice if find_choice(path.stem, column) else choice_in
    return [
        sheet if own_type(sheet.title, column) else replace(sheet, title=path.stem)
        for sheet in sheets
    ]


def _card_tables(
    sheets: list[Sheet], schema: Schema, spec: ColumnSpec
) -> Iterator[tuple[Sheet, Layout]]:
    """Sheets of notes may stand beside sheets of cards, but not alone."""
    problems = Problems()
    headless = {}
    for sheet in sheets:
        with problems.gather():
            try:
                yield sheet, find_layout(sheet, schema, spec)
            except NoHeaderError as error:
                headless[sheet.origin] = error
    if len(headless) == len(sheets):
        problems.add(*map(str, headless.values()))
    problems.raise_any()
    for origin in headless:
        notice(f"{origin}: skipped, as no header there names the game's columns.")


def body_rows(sheet: Sheet, layout: Layout) -> list[Row]:
    """The rows below the header, less comments, repeats of the header and a row of totals."""
    if sheet.keyed:
        return list(sheet.rows[1:])
    header = [fold(text) for text in layout.header.texts if text] if layout.header else None
    body, skipped = [], []
    for index, row in enumerate(sheet.rows):
        if [fold(text) for text in row.texts if text] == header:
            continue
        if index >= layout.start and not row.is_comment:
            body.append(row)
        elif header and len(header) > 1 and row.filled >= max(2, len(header) - 2):
            skipped.append(row.place)
    if skipped:
        notice(f"{sheet.origin}: skipped {listing(skipped)} (a # comment, or above the header).")
    if len(body) > 2 and _is_total(body[-1], body[:-1]):
        notice(f"{sheet.origin}: skipped {body.pop().place} (the totals).")
    return body


def _is_total(row: Row, above: list[Row]) -> bool:
    """Whether its one word is "Total" and it sums a column. A card may have that name too."""
    numbers = {place: text for place, text in enumerate(row.texts) if _NUMBER.fullmatch(text)}
    words = [fold(text) for text in row.texts if text and not _NUMBER.fullmatch(text)]
    if len(words) != 1 or words[0] not in _TOTALS:
        return False
    return any(
        amount(text) == sum(amount(as_text(each.cell(place))) for each in above) != 0
        for place, text in numbers.items()
    )


def amount(text: str) -> float:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else 0


def row_cells(row: Row, layout: Layout, origin: str) -> dict[str, Cell]:
    """The row's cells by column name."""
    if layout.header and any(row.texts[len(layout.header.cells) :]):
        raise InputError(
            f"{origin}: has {len(row.cells)} cells, but the header has "
            f"{len(layout.header.cells)}. Put quotes around any cell that holds the separator."
        )
    cells: dict[str, Cell] = dict(layout.fixed)
    for name, slot in layout.slots.items():
        try:
            cells[name] = slot.read(row) or cells.get(name, "")
        except InputError as error:
            raise InputError(f"{origin}, column {name}: {error}") from None
    return cells
