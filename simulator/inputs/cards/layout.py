"""Where a sheet keeps each column: by its header, or as --columns says. Order is never guessed."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from simulator.errors import InputError
from simulator.inputs.cards.column_spec import ColumnSpec, Entry
from simulator.inputs.cards.headers import Clash, choice_in, match_headers, resembles, words
from simulator.inputs.cells import Cell, as_text, find_choice, fits, parse_cell
from simulator.inputs.formats.sheets import Row, Sheet
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import excerpt, listing, quote
from simulator.inputs.schema import NAME, Column, Kind, Schema
from simulator.shell import for_shell

HEADER_SEARCH_ROWS = 50


class NoHeaderError(InputError):
    """Nothing in a sheet looks like the header of a table of cards."""


@dataclass(frozen=True)
class Slot:
    """A cell of each row, or one of the values packed in that cell."""

    position: int
    part: int | None = None
    parts: int | None = None  # How many values the cell must hold, where that is known.

    def read(self, row: Row) -> Cell:
        cell = row.cell(self.position)
        if self.part is None:
            return cell
        values = unpack(cell, self.parts)
        if self.part >= len(values) or self.parts not in (None, len(values)):
            needed = self.parts or f"at least {self.part + 1}"
            raise InputError(f"{quote(as_text(cell))} does not hold {needed} values.")
        return values[self.part]


@dataclass
class Layout:
    slots: dict[str, Slot] = field(default_factory=dict)  # The game's columns, then the user's.
    fixed: dict[str, str] = field(default_factory=dict)  # What the sheet's title says.
    header: Row | None = None
    start: int = 0  # The index of the first row of cards.
    used: set[Entry] = field(default_factory=set)  # The parts of --columns that applied.
    clashes: list[Clash] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def missing(self, schema: Schema) -> list[str]:
        found = self.slots.keys() | self.fixed.keys()
        return [name for name, col in schema.by_name.items() if col.required and name not in found]

    def place(self, entry: Entry, position: int) -> None:
        parts = len(entry.columns)
        for part, name in enumerate(entry.columns):
            self.slots[name] = Slot(position, part, parts) if parts > 1 else Slot(position)
        self.used.add(entry)


def unpack(cell: Cell, parts: int | None) -> Sequence[str]:
    """The values in a list, in "1-4-1-5" and the like, or in "141A"."""
    if not isinstance(cell, str):
        return cell
    values = [value for value in re.split(r"[\s,;/|:()\[\]{}\"'–\ufe0f-]+", cell) if value]
    return list(values[0]) if len(values) == 1 and len(values[0]) == parts else values


def find_layout(sheet: Sheet, schema: Schema, spec: ColumnSpec) -> Layout:
    layout = _best_header(sheet, schema, spec.by_header)
    if len(layout.slots) > 1 and not spec.by_position:
        _type_by_title(sheet, schema, layout)
    if layout.missing(schema) and spec.by_position:
        layout = _in_given_order(sheet, schema, spec.by_position, layout)
    if layout.missing(schema):
        raise _missing_columns(sheet, schema, layout)
    rows = _card_rows(sheet, layout)
    if clashes := [clash for clash in layout.clashes if not _agree(rows, clash, schema)]:
        raise InputError(*(f"{sheet.origin}: {clash.message}" for clash in clashes))
    freed = _set_words_aside(rows, schema, layout)
    _add_own_columns(layout, schema, spec, freed)
    return layout


def _card_rows(sheet: Sheet, layout: Layout) -> list[Row]:
    header = layout.header.cells if layout.header else None
    return [row for row in sheet.rows[layout.start :] if not row.is_comment and row.cells != header]


def _filled(rows: Sequence[Row], position: int) -> list[Cell]:
    return [cell for row in rows if (cell := row.cell(position))]


def _agree(rows: Sequence[Row], clash: Clash, schema: Schema) -> bool:
    """Whether the rival headers give every card one value, as 10 and "A" do."""
    column = schema.by_name[clash.column]
    cells = ([row.cell(position) for position in clash.positions] for row in rows)
    return all(
        len({parse_cell(cell, column) if fits(cell, column) else cell for cell in rivals}) == 1
        for rivals in cells
    )


def _type_by_title(sheet: Sheet, schema: Schema, layout: Layout) -> None:
    """A title that mentions a card type gives it to a sheet in which no cell names one."""
    column = schema.by_name.get(schema.sheet_column or "")
    if column is None or (choice := choice_in(sheet.title, column)) is None:
        return
    reason = f"took every card for the {column.name} {choice}, from the name {quote(sheet.title)}"
    if slot := layout.slots.get(column.name):
        cells = _filled(_card_rows(sheet, layout), slot.position)
        if not cells or slot.part is not None or any(fits(cell, column) for cell in cells):
            return
        del layout.slots[column.name]
        subtype = schema.subtype_column
        if subtype and subtype not in layout.slots:
            layout.slots[subtype] = slot
        use = subtype if slot in layout.slots.values() else "an extra column"
        layout.notices.append(f"{reason}, and read {quote(as_text(cells[0]))} as {use}.")
    elif not layout.fixed:
        layout.notices.append(f"{reason}.")
    layout.fixed = {column.name: choice}


def _set_words_aside(rows: Sequence[Row], schema: Schema, layout: Layout) -> list[str]:
    """Frees each optional number whose alias heads words, as "rarity" may. Returns their names."""
    headers = layout.header.texts if layout.header else []
    chosen = {name for entry in layout.used for name in entry.columns}
    freed = []
    for column in schema.columns:
        slot = layout.slots.get(column.name)
        if not slot or column.kind is not Kind.INTEGER or column.required or column.name in chosen:
            continue
        header = headers[slot.position]
        if fold(header) != fold(column.name) and _are_words(rows, slot.position, column):
            del layout.slots[column.name]
            freed.append(column.name)
            layout.notices.append(
                f"{quote(header)} holds words, so it is an extra column, not {column.name}."
            )
    return freed


def _are_words(rows: Sequence[Row], position: int, column: Column) -> bool:
    """Whether the cells hold text and not one number, so that it is no slip of the pen."""
    cells = _filled(rows, position)
    has_number = any(re.search(r"\d", as_text(cell)) for cell in cells)
    return not has_number and not all(fits(cell, column) for cell in cells)


def _best_header(sheet: Sheet, schema: Schema, entries: Sequence[Entry]) -> Layout:
    """The first row that names every required column and a second one; else the nearest to it."""
    rows = sheet.rows[: 1 if sheet.keyed else HEADER_SEARCH_ROWS]
    layouts = []
    for index in sorted(range(len(rows)), key=lambda index: rows[index].is_comment):
        layout = _from_header(rows[index], schema, entries)
        layout.start, layout.fixed = index + 1, _from_title(sheet, schema)
        if not layout.missing(schema) and len(layout.slots) > 1:
            return layout
        layouts.append(layout)
    return min(layouts, key=lambda each: (len(each.missing(schema)), -len(each.slots)))


def _from_title(sheet: Sheet, schema: Schema) -> dict[str, str]:
    if schema.sheet_column is None or not sheet.title:
        return {}
    choice = find_choice(sheet.title, schema.by_name[schema.sheet_column])
    return {} if choice is None else {schema.sheet_column: choice}


def _from_header(row: Row, schema: Schema, entries: Sequence[Entry]) -> Layout:
    layout = Layout(header=row)
    headers = row.texts
    positions = {fold(header): position for position, header in enumerate(headers) if header}
    positions |= {header: position for position, header in enumerate(headers) if header}
    for entry in entries:
        indexed = re.fullmatch(r"(.+)(?:\[(\d{1,3})\]|\.(\d{1,3}))", entry.header)
        if (position := positions.get(entry.header, positions.get(fold(entry.header)))) is not None:
            layout.place(entry, position)
        elif indexed and (position := positions.get(fold(indexed[1]))) is not None:
            slot = Slot(position, int(indexed[2] or indexed[3]))
            layout.slots |= dict.fromkeys(entry.columns, slot)
            layout.used.add(entry)
        else:
            continue
        headers[position] = ""
    match = match_headers(headers, schema, settled=layout.slots)
    layout.slots |= {name: Slot(position) for name, position in match.columns.items()}
    layout.clashes, layout.notices = match.ties, match.notices
    return layout


def _in_given_order(
    sheet: Sheet, schema: Schema, entries: Sequence[Entry], found: Layout
) -> Layout:
    """Applies a list of names, which may also be the order of the values in one packed field."""
    listed = [name for entry in entries for name in entry.columns]
    missing = found.missing(schema)
    has_header = sheet.keyed or NAME.name in found.slots
    packed = _packed_position(sheet.rows[found.start :], len(missing))
    if has_header and packed is not None and set(missing) <= set(listed):
        found.place(Entry(tuple(name for name in listed if name in missing)), packed)
        found.used.update(entries)
        return found
    layout = Layout(fixed=found.fixed, used=set(entries))
    for position, entry in enumerate(_join_packed(entries, sheet.rows)):
        layout.place(entry, position)
    if unnamed := layout.missing(schema):
        raise InputError(f"{sheet.origin}: --columns must also name {listing(unnamed)}.")
    layout.start = found.start if has_header else _first_card(sheet, schema, layout)
    width = max(len(row.cells) for row in sheet.rows)
    covered = len(_join_packed(entries, sheet.rows))
    if any(any(row.texts[covered:]) for row in sheet.rows[layout.start :] if not row.is_comment):
        layout.notices.append(f"--columns names {covered} of {width} columns; the rest is unused.")
    return layout


def _packed_position(rows: Sequence[Row], parts: int) -> int | None:
    """The one field that holds `parts` numbers in most of the early rows, if there is just one."""
    rows = rows[:HEADER_SEARCH_ROWS]
    width = max((len(row.cells) for row in rows), default=0)
    found = [
        position
        for position in range(width)
        if 2 * sum(_is_packed(row.cell(position), parts) for row in rows) > len(rows)
    ]
    return found[0] if len(found) == 1 and parts > 1 else None


def _is_packed(cell: Cell, parts: int) -> bool:
    values = unpack(cell, parts)
    return len(values) == parts and all(re.fullmatch(r"\d+|[Aa❤♥]", value) for value in values)


def _join_packed(entries: Sequence[Entry], rows: Sequence[Row]) -> Sequence[Entry]:
    """With more names than fields, the surplus belongs to the field that packs that many."""
    parts = len(entries) - max(len(row.cells) for row in rows) + 1
    start = _packed_position(rows, parts) if parts > 1 else None
    if start is None:
        return entries
    joined = tuple(name for entry in entries[start : start + parts] for name in entry.columns)
    return [*entries[:start], Entry(joined), *entries[start + parts :]]


def _first_card(sheet: Sheet, schema: Schema, layout: Layout) -> int:
    """Steps over titles, and over a header in words that we do not know."""
    numbers = [
        layout.slots[column.name].position
        for column in schema.columns
        if column.kind is Kind.INTEGER and column.name in layout.slots
    ]
    for index, row in enumerate(sheet.rows):
        if row.is_comment or (row.filled == 1 and len(layout.slots) > 1 and numbers):
            continue
        cells = [as_text(row.cell(position)) for position in numbers]
        could_be_values = all(re.fullmatch(r"(?i)[a\W]*|none|n/a", cell) for cell in cells)
        if not could_be_values and all(re.fullmatch(r"\D+", cell) for cell in cells):
            layout.notices.append(f"took {row.place} for a header, which --columns replaces.")
            return index + 1
        return index
    return 0


def _missing_columns(sheet: Sheet, schema: Schema, layout: Layout) -> InputError:
    required = [name for name, column in schema.by_name.items() if column.required]
    missing = layout.missing(schema)
    if layout.header is None or not (
        sheet.keyed or NAME.name in layout.slots or len(layout.slots) > 1
    ):
        first = next((row for row in sheet.rows if row.filled > 1), sheet.rows[0])
        return NoHeaderError(
            f"{sheet.origin}: no header names the columns {listing(required)}, and their order is "
            f"never guessed ({first.place} is {quote(','.join(first.texts))}). Add a header, or "
            f"list the columns in the file's own order, as in "
            f"--columns {for_shell(','.join(required))} (_ skips one)."
        )
    headers = layout.header.texts
    packed = _packed_position(sheet.rows[layout.start :], len(missing))
    if packed is not None and packed < len(headers):
        option = for_shell(f"{'+'.join(missing)}={excerpt(headers[packed])}")
        return InputError(
            f"{sheet.origin}: {quote(headers[packed])} seems to hold {listing(missing)}, but their "
            f"order is never guessed. Give the file's own order, as in --columns {option}."
        )
    taken = {slot.position for slot in layout.slots.values()}
    spare = [header for position, header in enumerate(headers) if header and position not in taken]
    hints = "".join(suggest(name, spare) for name in missing)
    is_other_table = len(layout.slots) < 2 and not hints
    if missing == [schema.sheet_column] and not is_other_table:
        types = listing(dict.fromkeys(schema.by_name[missing[0]].choices.values()))
        return InputError(
            f"{sheet.origin}: has no column for {missing[0]}; its headers are "
            f"{listing(map(quote, filter(None, headers)))}.{hints} Add a column {missing[0]}, put "
            f"one of {types} in the name of the file or sheet, or name the header that holds "
            f'it with --columns "{missing[0]}=HEADER".'
        )
    return (NoHeaderError if is_other_table else InputError)(
        f"{sheet.origin}: has no column for {listing(missing)}; its headers are "
        f"{listing(map(quote, filter(None, headers)))}.{hints} Rename them, or say which is which "
        f"with --columns {for_shell(','.join(f'{name}=HEADER' for name in missing))}."
    )


def _add_own_columns(layout: Layout, schema: Schema, spec: ColumnSpec, freed: list[str]) -> None:
    """Keeps the columns that the game does not know, under names that --where can spell."""
    known = schema.by_name
    own: Mapping[int, str] = {
        slot.position: name for name, slot in layout.slots.items() if name not in known
    }
    layout.slots = {name: slot for name, slot in layout.slots.items() if name in known}
    if layout.header:
        taken = {slot.position for slot in layout.slots.values()}
        own = {at: text for at, text in enumerate(layout.header.texts) if text and at not in taken}
    skipped = {fold(entry.header) for entry in spec.by_header if not entry.columns}
    absent = [col for col in schema.columns if col.name not in layout.slots | layout.fixed]
    for position, header in own.items():
        if fold(header) in skipped:
            continue
        name = stem = "_".join(words(header)) or f"column_{position + 1}"
        copy = 1
        while name in known or name in layout.slots:
            copy += 1
            name = f"{stem}_{copy}"
        layout.slots[name] = Slot(position)
        for column in absent:
            if column.name not in freed and resembles(header, column):
                layout.notices.append(
                    f"{quote(header)} was not read as {column.name}. If it should be, rename it "
                    f"or pass --columns {for_shell(f'{column.name}={excerpt(header)}')}."
                )
