"""XLSX workbooks, as grids of text."""

import io
import re
import zipfile
import zlib

from simulator.errors import InputError
from simulator.inputs.problems import listing, notice, quote

MAX_UNPACKED_BYTES = 100_000_000
MAX_CELLS = 5_000_000

_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"<(?:\w+:)?c\s[^<>]*?\br=[\"']([A-Z]{1,9})(\d{1,12})[\"'][^<>]*(?<!/)>")
_DOUBTS = {
    "hold a formula error, and are read as empty": re.compile(rb'<c r="([A-Z]+\d+)"[^<>]* t="e"'),
    "hold a formula that was never calculated, and are read as empty": re.compile(
        rb'<c r="([A-Z]+\d+)"[^<>t]*><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
    ),
    "are merged down several rows, and only the first row gets their value": re.compile(
        rb'<mergeCell ref="([A-Z]+(\d+):[A-Z]+(?!\2")\d+)"'
    ),
}
_HIDDEN_ROW = re.compile(
    rb'<(?:\w+:)?row(?=[^<>]*\shidden="(?:1|true)")[^<>]*?\sr="(\d+)"[^<>]*(?<!/)>'
)


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(data: bytes, origin: str) -> dict[str, list[list[str]]]:
    """Each visible sheet's rows, from row 1, by the sheet's name."""
    import fastexcel

    _inspect(data, origin)
    grids = {}
    try:
        book = fastexcel.read_excel(data)
        for title in book.sheet_names:
            sheet = book.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
            if sheet.visible == "visible":
                grids[title] = [[cell or "" for cell in row] for row in sheet.to_polars().rows()]
            else:
                notice(f"{origin}: skipped the hidden sheet {quote(title)}.")
    except fastexcel.FastExcelError:
        raise _unreadable(origin) from None
    return grids


def _inspect(data: bytes, origin: str) -> None:
    """Checks the limits before anything is built, and warns of cells that would read as empty."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit = MAX_UNPACKED_BYTES // 10**6
                raise InputError(f"{origin}: unpacks to over the limit of {limit} MB.")
            archive.getinfo("xl/workbook.xml")
            parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
    except (zipfile.BadZipFile, zlib.error, KeyError, OSError, EOFError, RuntimeError, ValueError):
        raise _unreadable(origin) from None
    for part in parts:
        _check_extent(part, origin)
    for doubt, pattern in _DOUBTS.items():
        if cells := [found[1].decode() for part in parts for found in pattern.finditer(part)]:
            notice(f"{origin}: these cells {doubt}: {listing(cells)}.")
    if rows := [found[1].decode() for part in parts for found in _HIDDEN_ROW.finditer(part)]:
        notice(
            f"{origin}: these rows are hidden or filtered out, but are read like the others: "
            f"{listing(rows)}. Delete them to leave them out."
        )


def _check_extent(part: bytes, origin: str) -> None:
    """A sheet is loaded as a full rectangle, so one far-off cell could exhaust the memory."""
    height, last = 0, b""
    for cell in _FILLED_CELL.finditer(part):
        height = max(height, int(cell[2]))
        last = max(last, cell[1].rjust(9))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(last.strip()[::-1]))
    if height * width > MAX_CELLS:
        raise InputError(
            f"{origin}: a sheet reaches column {last.strip().decode()} and row {height}, over the "
            f"limit of {MAX_CELLS:,} cells. Delete the stray cells."
        )


def _unreadable(origin: str) -> InputError:
    return InputError(
        f"{origin}: is not a readable XLSX workbook; it may be damaged, locked with a password or "
        "of another format. Save it as XLSX or CSV."
    )
