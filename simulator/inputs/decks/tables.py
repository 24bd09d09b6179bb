"""Deck lists in CSV files and workbooks."""

import re
from dataclasses import replace

from simulator.inputs.cards.column_spec import ColumnSpec
from simulator.inputs.cards.headers import find_column, match_headers
from simulator.inputs.cards.layout import NoHeaderError, find_layout
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.rows import body_rows, row_cells
from simulator.inputs.cells import as_text
from simulator.inputs.decks.drafts import TABLE, Draft
from simulator.inputs.decks.sections import is_left_out, is_marked_record, is_section_name
from simulator.inputs.decks.text import text_drafts
from simulator.inputs.formats.sheets import DELIMITERS, Sheet, workbook_sheets
from simulator.inputs.names import fold, tidy
from simulator.inputs.problems import notice
from simulator.inputs.schema import NAME


def workbook_drafts(data: bytes, origin: str, pool: Pool | None) -> list[Draft]:
    """A deck on each sheet, unless the sheets are named for the parts of one."""
    sheets = [sheet for sheet in workbook_sheets(data, origin) if sheet.rows]
    drafts = [draft for sheet in sheets for draft in sheet_drafts(sheet, pool)]
    played = [sheet.title for sheet in sheets if not is_left_out(sheet.title, pool)]
    if len(sheets) < 2 or not pool or not all(is_section_name(title, pool) for title in played):
        return drafts
    whole = Draft()
    for draft in drafts:
        whole.absorb(draft, is_left_out(draft.name, pool))
    return [whole]


def table_delimiter(text: str) -> str | None:
    """The delimiter of an early line that is the header of a table."""
    lines = [line for line in text[:20_000].split("\n")[:50] if line.strip()]
    for number, line in enumerate(lines):
        for delimiter in DELIMITERS:
            cells = [cell.strip(' "') for cell in line.split(delimiter)]
            columns = match_headers(cells, TABLE).columns
            is_plain = any(find_column(cell.removeprefix("card"), TABLE) is NAME for cell in cells)
            if NAME.name in columns and len(cells) > 1 and (is_plain or len(columns) > 1):
                return delimiter
        if number == 0 and fold(line) in ("name", "card", "cardname"):
            return "\t"
    return None


def sheet_drafts(sheet: Sheet, pool: Pool | None) -> list[Draft]:
    title = "" if re.fullmatch(r"(?i)sheet ?\d*", sheet.title) else sheet.title
    try:
        layout = find_layout(sheet, TABLE, ColumnSpec())
    except NoHeaderError:
        lines = ["\t".join(filter(None, row.texts)) for row in sheet.rows]
        drafts = text_drafts(lines, sheet.origin, pool)
        return [replace(draft, name=draft.name or title) for draft in drafts]
    for message in layout.notices:
        notice(f"{sheet.origin}: {message}")
    by_name: dict[str, Draft] = {}
    name = title
    for row in body_rows(sheet, layout):
        origin = f"{sheet.origin}, {row.place}"
        if "deck" in layout.slots:  # An empty cell continues the deck above.
            name = tidy(as_text(layout.slots["deck"].read(row))) or name
        draft = by_name.setdefault(name, Draft(name, is_evident="copies" in layout.slots))
        with draft.problems.gather():
            cells = row_cells(row, layout, origin)
            draft.add_record(cells, origin, pool, is_marked_record(cells, pool))
    return list(by_name.values())
