"""Every table on a sheet of one workbook."""

from pathlib import Path
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font

from simulator.render.cells import joined
from simulator.render.text import printable
from simulator.result import Result

_LEFT_OUT = ("stories", "chances")  # Long, and nothing to calculate with.
_LONGEST_TITLE, _MOST_ROWS = 31, 1_048_575  # A spreadsheet's own limits.


def write_workbook(result: Result, path: Path) -> None:
    """Tables without rows get no sheet. Text stays text, and never becomes a formula."""
    book, bold = Workbook(write_only=True), Font(bold=True)
    for name, frame in result.items():
        if name in _LEFT_OUT or frame.is_empty():
            continue
        sheet = book.create_sheet(name[:_LONGEST_TITLE])
        sheet.freeze_panes = "A2"
        header = [_cell(sheet, column) for column in frame.columns]
        for cell in header:
            cell.font = bold
        sheet.append(header)
        for row in frame.head(_MOST_ROWS).fill_nan(None).iter_rows():
            sheet.append([_cell(sheet, value) for value in row])
    book.save(path)


def _cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str | list):
        return value
    cell = WriteOnlyCell(sheet, printable(joined(value) if isinstance(value, list) else value))
    cell.data_type = "s"
    return cell
