"""Which cells of a workbook's table to set, so that its cards read with new values."""

import re

from simulator.errors import InputError
from simulator.inputs.cards.layout import Layout, Slot, unpack
from simulator.inputs.cards.rows import amount, body_rows, row_cells
from simulator.inputs.cells import as_text, guard, unguard
from simulator.inputs.formats.sheets import Row, Sheet
from simulator.inputs.formats.workbook_edits import Worksheet
from simulator.inputs.names import fold
from simulator.inputs.schema import Schema

Content = int | str


class CardTable:
    def __init__(self, sheet: Sheet, layout: Layout, schema: Schema, target: Worksheet) -> None:
        self._sheet, self._layout, self._schema, self._target = sheet, layout, schema, target
        self._body, self._slots = body_rows(sheet, layout), dict(layout.slots)
        self._width = max(len(row.cells) for row in sheet.rows)
        self._written: dict[tuple[str, int], str] = {}  # By the row's place, and position.
        self.replaced: list[str] = []  # The cells that lost a formula.

    def edit(self, row: Row, column: str, value: Content) -> None:
        slot = self._source(row, column, value) or self._slots.get(column) or self._add(column)
        if slot.part is not None:
            known = self._schema.by_name.get(column)
            text = self._text(row, slot.position)
            value = _repacked(text, slot.part, slot.parts, value, bool(known and known.ace))
        self._write(row, slot.position, value)

    def update_totals(self) -> None:
        """A row of totals that no longer added up would be read as a card."""
        if not self._written:
            return
        below = self._sheet.rows[self._sheet.rows.index(self._body[-1]) + 1 :]
        for position in sorted({position for _, position in self._written}):
            before = sum(amount(as_text(row.cell(position))) for row in self._body)
            after = int(sum(amount(self._text(row, position)) for row in self._body))
            for row in below:
                is_sum = not row.is_comment and amount(self._text(row, position)) == before != 0
                if not is_sum or after == before:
                    continue
                if self._target.has_formula(_number(row), position):
                    self._target.store(_number(row), position, after)
                else:
                    self._write(row, position, after)

    def formulas(self) -> list[str]:
        """The cells of the game's columns that a formula still fills."""
        known = self._schema.by_name
        positions = sorted({slot.position for name, slot in self._slots.items() if name in known})
        cells = ((_number(row), position) for row in self._body for position in positions)
        return [self._target.label(*cell) for cell in cells if self._target.has_formula(*cell)]

    def _text(self, row: Row, position: int) -> str:
        return self._written.get((row.place, position), as_text(row.cell(position)))

    def _write(self, row: Row, position: int, value: Content) -> None:
        self._written[row.place, position] = str(value)
        if self._target.has_formula(_number(row), position):
            self.replaced.append(self._target.label(_number(row), position))
        if isinstance(value, str) and unguard(value) != value:
            value = guard(value)  # Reading drops one apostrophe.
        self._target.write(_number(row), position, value)

    def _source(self, row: Row, column: str, value: Content) -> Slot | None:
        """The cell of another name from which the game derives the column, if there is one."""
        derive, cells = self._schema.derive, row_cells(row, self._layout, row.place)
        if derive is None or derive(cells).get(column) == str(value):
            return None
        for name, slot in self._layout.slots.items():
            if derive(cells | {name: str(value)}).get(column) == str(value):
                return slot
        return None

    def _add(self, column: str) -> Slot:
        """A column after the last, named in the header and in each repeat of it."""
        if self._layout.header is None:
            raise InputError(f"it has no column for {column}, and no header to add one to")
        slot = self._slots[column] = Slot(self._width)
        self._width += 1
        for row in self._sheet.rows:
            if _words(row) == _words(self._layout.header):
                self._write(row, slot.position, column)
        return slot


def _number(row: Row) -> int:
    return int(row.place.removeprefix("row "))


def _words(row: Row) -> list[str]:
    return [fold(text) for text in row.texts if text]


def _repacked(text: str, part: int, parts: int | None, value: Content, has_ace: bool) -> Content:
    """A cell such as "1-4-1-5" or "141A", with one value changed and its punctuation kept."""
    values = list(unpack(text, parts))
    is_tight = len(values) > 1 and "".join(values) in text
    new = "A" if has_ace and value == 10 and (is_tight or "A" in values) else str(value)
    if is_tight and len(new) != 1:
        return "-".join([*values[:part], new, *values[part + 1 :]])
    end = 0
    for each in values[: part + 1]:
        end = text.index(each, end) + len(each)
    text = text[: end - len(values[part])] + new + text[end:]
    return int(text) if re.fullmatch(r"[1-9][0-9]{0,14}", text) else text
