"""Grids of cells from CSV, JSON and workbook files, before any column has a meaning."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.inputs.cells import Cell, as_text, unguard
from simulator.inputs.files import MAX_FILE_BYTES, read_bytes
from simulator.inputs.formats.text import decode, parse_json_documents, read_toml
from simulator.inputs.formats.workbooks import is_workbook, read_workbook
from simulator.inputs.problems import quote

_NO_CONTENT = re.compile(r"[\s:=-]*")  # A blank row, or a ruled line.
_MARKUP = re.compile(r"(?i)\s*<(\?xml|!doctype|[a-z][^<>]*>\s*<)")

MAX_ROWS = 100_000
MAX_COLUMNS = 500
DELIMITERS = "\t;,|"
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")


@dataclass(frozen=True)
class Row:
    place: str  # "row 7", counted as a spreadsheet shows it.
    cells: tuple[Cell, ...]

    def cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""

    @property
    def texts(self) -> list[str]:
        return [as_text(cell).strip() for cell in self.cells]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.texts))

    @property
    def is_comment(self) -> bool:
        """Whether the row starts with "#". Card "#12" and the error "#REF!" are data."""
        first = self.texts[0]
        is_data = self.filled > 1 and re.match(r"#(\d|N/A$|[A-Z/0]+[!?]$)", first)
        return first.startswith("#") and not is_data


@dataclass(frozen=True)
class Sheet:
    origin: str
    rows: tuple[Row, ...]  # Without the blank ones.
    title: str = ""  # A workbook's tab, or the key above a JSON list.
    keyed: bool = False  # The first row is a header for certain: it holds JSON keys.


def read_sheets(path: Path) -> list[Sheet]:
    """Every grid in the file that has any cells."""
    data = read_bytes(path)
    if is_workbook(data):
        sheets = workbook_sheets(data, str(path))
    elif path.suffix.lower() == ".toml":
        sheets = list(_data_sheets(read_toml(path), str(path), ""))
    elif is_json(text := decode(data, str(path)), path):
        sheets = list(_data_sheets(json_data(text, str(path)), str(path), ""))
    elif _MARKUP.match(text):
        raise InputError(
            f"{path}: is XML or HTML, and card lists in those formats are not read. Save it as "
            "CSV, XLSX or JSON."
        )
    else:
        sheets = [delimited_sheet(text, str(path))]
    return [sheet for sheet in sheets if sheet.rows]


def is_json(text: str, path: Path) -> bool:
    return path.suffix.lower() in JSON_SUFFIXES or bool(re.match(r'\s*(\[\s*[\[{"]|\{\s*")', text))


def json_data(text: str, origin: str) -> Any:
    """A JSON file's value; JSON Lines count as a list."""
    documents = [data for _, data in parse_json_documents(text, origin)]
    return documents[0] if len(documents) == 1 else documents


def workbook_sheets(data: bytes, origin: str) -> list[Sheet]:
    return [
        _sheet(f"{origin}, sheet {quote(title)}", iter(grid), title)
        for title, grid in read_workbook(data, origin).items()
    ]


def delimited_sheet(text: str, origin: str, delimiter: str | None = None) -> Sheet:
    if declared := re.match(r'(?i)"?sep=([\t;,|])"?[\t;,|]*(?=\n)', text):
        delimiter, text = declared[1], text[declared.end() :]
    delimiter = delimiter or max(DELIMITERS, key=lambda each: _regularity(text, each))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_FILE_BYTES))
    try:
        return _sheet(origin, _records(text, delimiter, origin))
    except InputError:
        if delimiter != "\t":
            raise
        # Text copied out of a spreadsheet leaves its quotation marks unescaped.
        return _sheet(origin, (line.split("\t") for line in text.split("\n")))


def _regularity(text: str, delimiter: str) -> tuple[int, int]:
    """How many early rows the delimiter splits into equally many cells, and how many cells."""
    lines = islice(io.StringIO(text[:100_000]), 200)
    widths = Counter(len(cells) for cells in csv.reader(lines, delimiter=delimiter))
    return max(((rows, width) for width, rows in widths.items() if width > 1), default=(0, 0))


def _records(text: str, delimiter: str, origin: str) -> Iterator[list[str]]:
    # Spaces after a closing quote are padding, but the strict reader would refuse them.
    text = re.sub(f'(?m)(?<=[^"{delimiter} ]") +(?=[{delimiter}]|$)', "", text)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield cells
            line = reader.line_num + 1
    except csv.Error:
        raise InputError(
            f"{origin}, line {line}: a quotation mark is left open or has text after it. "
            'Put the whole cell in quotes and double those inside it: "The ""Big"" One".'
        ) from None


def _sheet(origin: str, grid: Iterator[list[str]], title: str = "") -> Sheet:
    filled = []  # Counted before any is tidied, so that a sheet too long is refused quickly.
    for number, cells in enumerate(grid, 1):
        if not _NO_CONTENT.fullmatch("".join(cells)):
            filled.append((number, cells))
            _check_size(origin, len(filled), len(cells) if any(cells[MAX_COLUMNS:]) else 0)
    rows = (Row(f"row {n}", tuple(unguard(cell.strip()) for cell in cells)) for n, cells in filled)
    return Sheet(origin, tuple(rows), title)


def _check_size(origin: str, rows: int, columns: int) -> None:
    if rows > MAX_ROWS or columns > MAX_COLUMNS:
        raise InputError(
            f"{origin}: is over the limit of {MAX_ROWS:,} rows or {MAX_COLUMNS} columns."
        )


def _data_sheets(data: Any, origin: str, title: str) -> Iterator[Sheet]:
    """Each list of records in JSON or TOML data, wherever it is nested."""
    if isinstance(data, list) and data and all(isinstance(item, list) for item in data):
        yield _sheet(origin, ([as_text(data_cell(cell)) for cell in row] for row in data), title)
    elif isinstance(data, list) and any(isinstance(item, dict) for item in data):
        yield _record_sheet({f"item {n}": item for n, item in enumerate(data, 1)}, origin, title)
    elif isinstance(data, dict) and data:
        if any(map(_holds_records, data.values())) and not _are_alike(list(data.values())):
            for key, value in data.items():
                if _holds_records(value):
                    yield from _data_sheets(value, f"{origin}, {quote(key)}", key)
        elif _holds_records(data):
            named = {f"item {quote(key)}": _with_name(item, key) for key, item in data.items()}
            yield _record_sheet(named, origin, title)
        else:
            yield _record_sheet({"item 1": data}, origin, title)


def _are_alike(values: list[Any]) -> bool:
    """Whether these are records with the same fields, and not each a wrapper of records."""
    if len(values) < 2 or not all(isinstance(value, dict) for value in values):
        return False
    has_list = any(isinstance(item, list) and _holds_records(item) for item in values[0].values())
    return not has_list and all(value.keys() == values[0].keys() for value in values)


def _holds_records(data: Any) -> bool:
    """Whether this is a list of records, records under their names, or a wrapper of either."""
    if isinstance(data, list):
        return any(isinstance(item, dict | list) for item in data)
    if not isinstance(data, dict) or not data or any(key.lower() == "name" for key in data):
        return False
    values = data.values()
    return all(isinstance(item, dict) for item in values) or any(map(_holds_records, values))


def _with_name(record: dict[str, Any], key: str) -> dict[str, Any]:
    has_name = any(re.search(r"(?i)name$|^title$|^card$", field) for field in record)
    return record if has_name else {"name": key, **record}


def _record_sheet(records: dict[str, Any], origin: str, title: str) -> Sheet:
    flat = {}
    headers: dict[str, str] = {}
    for place, record in records.items():
        if not isinstance(record, dict):
            raise InputError(f'{origin}, {place}: is not a record such as {{"name": ...}}.')
        flat[place] = cells = dict[str, Cell]()
        for key, cell in _flatten(record, ""):
            header = headers.setdefault(key.strip().casefold(), key)
            if cells.setdefault(header, cell) != cell:
                raise InputError(f"{origin}, {place}: has two values for {quote(key)}. Keep one.")
        _check_size(origin, len(flat), len(headers))
    rows = [
        Row(place, tuple(cells.get(header, "") for header in headers.values()))
        for place, cells in flat.items()
    ]
    if not headers:
        return Sheet(origin, ())
    header_row = Row("keys", tuple(headers.values()))
    return Sheet(origin, (header_row, *(row for row in rows if row.filled)), title, keyed=True)


def _flatten(record: dict[str, Any], prefix: str) -> Iterator[tuple[str, Cell]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, data_cell(value)


def data_cell(value: Any) -> Cell:
    """A JSON or TOML value as the cell that a spreadsheet would hold."""
    if isinstance(value, list | tuple):
        return tuple(as_text(data_cell(item)) for item in value)
    if isinstance(value, dict | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
