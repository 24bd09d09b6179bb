"""Deck lists and ban lists: text, tables and JSON."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.inputs.cards.column_spec import ColumnSpec
from simulator.inputs.cards.headers import find_column, match_headers
from simulator.inputs.cards.layout import NoHeaderError, find_layout
from simulator.inputs.cards.pool import MAX_CARDS, Pool
from simulator.inputs.cards.rows import body_rows, row_cells
from simulator.inputs.cells import Cell, as_text, parse_cell
from simulator.inputs.decks.lines import (
    Line,
    is_heading,
    is_section_name,
    is_sideboard,
    read_line,
    resolve,
    strip_comment,
    unknown_line,
    with_set,
)
from simulator.inputs.files import Source, files_in, read_bytes
from simulator.inputs.formats.sheets import (
    DELIMITERS,
    JSON_SUFFIXES,
    MAX_ROWS,
    Sheet,
    data_cell,
    delimited_sheet,
    is_json,
    json_data,
    workbook_sheets,
)
from simulator.inputs.formats.text import decode, read_toml
from simulator.inputs.formats.workbooks import is_workbook
from simulator.inputs.names import fold, tidy
from simulator.inputs.problems import Problems, notice, quote
from simulator.inputs.schema import NAME, Column, Kind, Schema

MAX_DECK_CARDS = MAX_CARDS
MAX_FILE_CARDS = 1_000_000
MAX_LINE_LENGTH = 1_000
DECK_SUFFIXES = (".txt", ".deck", ".dek", ".dec", ".csv", ".tsv", ".xlsx", *JSON_SUFFIXES)

_COPIES = Column(
    "copies",
    Kind.INTEGER,
    aliases=("count", "qty", "quantity", "amount"),
    high=MAX_DECK_CARDS,
    default=1,
)
_TABLE = Schema(
    (
        _COPIES,
        Column("subname", Kind.TEXT, aliases=("subtitle",)),
        Column("set", Kind.TEXT),
        Column("deck", Kind.TEXT),
    )
)
_DECK_TITLE = re.compile(r"(?i)(?:deck(?: name)?|name) ?: ?(?!\d+ cards)(.+)")


@dataclass(frozen=True)
class DeckList:
    name: str
    cards: tuple[int, ...]  # Pool indexes, one per copy, in list order.
    unknown: tuple[str, ...]  # Names that the pool lacks or finds ambiguous, one per copy.
    error: str | None  # Why the list could not be read.
    origin: str


@dataclass
class _Draft:
    name: str = ""
    lines: list[Line] = field(default_factory=list)
    problems: Problems = field(default_factory=Problems)


def read_decks(path: Path, pool: Pool) -> list[DeckList]:
    """Every deck in a file or folder. A broken file gives a `DeckList` with its `error`."""
    try:
        files = files_in(path, DECK_SUFFIXES)
    except InputError as error:
        return [DeckList(path.name, (), (), str(error), str(path))]
    return [deck for file in files for deck in _read_file(file, pool)]


def read_names(path: Source) -> list[str]:
    """The names in a ban list, as typed. It may be empty."""
    names = []
    for draft in _drafts(Path(path), None):
        draft.problems.raise_any()
        names += [name for name, _ in draft.lines]
    return list(dict.fromkeys(names))


def _read_file(path: Path, pool: Pool) -> list[DeckList]:
    try:
        drafts = _drafts(path, pool) or [_Draft()]
        if sum(min(n, MAX_DECK_CARDS) for each in drafts for _, n in each.lines) > MAX_FILE_CARDS:
            raise InputError(f"{path}: lists over the limit of {MAX_FILE_CARDS:,} cards a file.")
    except InputError as error:
        return [DeckList(path.stem, (), (), str(error), str(path))]
    if len(drafts) == 1:
        return [_finish(drafts[0], path.stem, str(path), pool)]
    return [
        _finish(draft, f"{path.stem} {number}", f"{path}, deck {number}", pool)
        for number, draft in enumerate(drafts, 1)
    ]


def _finish(draft: _Draft, default_name: str, origin: str, pool: Pool) -> DeckList:
    name = draft.name or default_name
    size = sum(count for _, count in draft.lines)
    try:
        draft.problems.raise_any()
        if size > MAX_DECK_CARDS:
            raise InputError(f"{origin}: {size:,} cards are over the limit of {MAX_DECK_CARDS:,}.")
        if not size:
            raise InputError(f'{origin}: lists no cards. Write one a line, as in "2 Name".')
    except InputError as error:
        return DeckList(name, (), (), str(error), origin)
    cards: list[int] = []
    unknown: list[str] = []
    for card, count in draft.lines:
        if (index := pool.find(card)) is None:
            unknown += [card] * count
        else:
            cards += [index] * count
    return DeckList(name, tuple(cards), tuple(unknown), None, origin)


def _drafts(path: Path, pool: Pool | None) -> list[_Draft]:
    """Without a pool, as for a ban list, nothing tells a count from a name: lines stay whole."""
    data, origin = read_bytes(path), str(path)
    if is_workbook(data):
        sheets = [sheet for sheet in workbook_sheets(data, origin) if sheet.rows]
        drafts = [draft for sheet in sheets for draft in _sheet_drafts(sheet, pool)]
        if len(sheets) > 1 and pool and all(is_section_name(sheet.title, pool) for sheet in sheets):
            return [_joined(drafts)]
        return drafts
    if path.suffix.lower() == ".toml":
        return _data_drafts(read_toml(path), origin, pool)
    text = decode(data, origin)
    if is_json(text, path):
        return _data_drafts(json_data(text, origin), origin, pool)
    if delimiter := _table_delimiter(text):
        return _sheet_drafts(delimited_sheet(text, origin, delimiter), pool)
    lines = text.split("\n")
    if path.suffix.lower() in (".csv", ".tsv"):
        lines = [re.sub(r'^[,;]+|[,;]+$|"(?!")', "", line.strip()) for line in lines]
    return _text_drafts(lines, origin, pool)


def _joined(drafts: list[_Draft]) -> _Draft:
    whole = _Draft()
    for draft in drafts:
        if not is_sideboard(draft.name):
            with whole.problems.gather():
                draft.problems.raise_any()
            whole.lines += draft.lines
    return whole


def _table_delimiter(text: str) -> str | None:
    """The delimiter of an early line that is the header of a table."""
    lines = [line for line in text[:20_000].split("\n")[:50] if line.strip()]
    for number, line in enumerate(lines):
        for delimiter in DELIMITERS:
            cells = [cell.strip(' "') for cell in line.split(delimiter)]
            columns = match_headers(cells, _TABLE).columns
            is_plain = any(find_column(cell.removeprefix("card"), _TABLE) is NAME for cell in cells)
            if NAME.name in columns and len(cells) > 1 and (is_plain or len(columns) > 1):
                return delimiter
        if number == 0 and fold(line) in ("name", "card", "cardname"):
            return "\t"
    return None


def _text_drafts(lines: list[str], origin: str, pool: Pool | None) -> list[_Draft]:
    if len(lines) > MAX_ROWS:
        raise InputError(f"{origin}: is over the limit of {MAX_ROWS:,} lines.")
    drafts = [_Draft()]
    in_sideboard = False
    for number, raw in enumerate(lines, 1):
        line = tidy(re.sub(r"(?<=\S)\t+(?=\d+\s*$)", ", ", raw))
        text = strip_comment(line)
        index = pool.find(line) if pool else None
        if pool and index is not None and pool[index].name == line:
            text = line
        elif not text:
            continue
        elif len(text) > MAX_LINE_LENGTH:
            raise InputError(f"{origin}, line {number}: is too long. Write one card a line.")
        found = read_line(line, pool) if pool else None
        title = _DECK_TITLE.fullmatch(text)
        if found is None and (title or re.fullmatch(r"-{3,}|={3,}", text)):
            if drafts[-1].lines:
                drafts.append(_Draft())
            drafts[-1].name = title[1] if title else drafts[-1].name
            in_sideboard = False
        elif found is None and (is_heading(text, pool) if pool else text[-1] == ":"):
            if in_sideboard := is_sideboard(text):
                notice(f"{origin}, line {number}: the cards under {quote(text)} are left out.")
        elif not in_sideboard:
            drafts[-1].lines += found or [unknown_line(text) if pool else (text, 1)]
    return [draft for draft in drafts if draft.lines or draft.name]


def _sheet_drafts(sheet: Sheet, pool: Pool | None) -> list[_Draft]:
    title = "" if re.fullmatch(r"(?i)sheet ?\d*", sheet.title) else sheet.title
    try:
        layout = find_layout(sheet, _TABLE, ColumnSpec())
    except NoHeaderError:
        lines = ["\t".join(filter(None, row.texts)) for row in sheet.rows]
        drafts = _text_drafts(lines, sheet.origin, pool)
        return [_Draft(draft.name or title, draft.lines) for draft in drafts]
    for message in layout.notices:
        notice(f"{sheet.origin}: {message}")
    by_name: dict[str, _Draft] = {}
    name = title
    for row in body_rows(sheet, layout):
        origin = f"{sheet.origin}, {row.place}"
        if "deck" in layout.slots:  # An empty cell continues the deck above.
            name = tidy(as_text(layout.slots["deck"].read(row))) or name
        draft = by_name.setdefault(name, _Draft(name))
        with draft.problems.gather():
            draft.lines.append(_record_line(row_cells(row, layout, origin), origin, pool))
    return list(by_name.values())


def _record_line(cells: dict[str, Cell], origin: str, pool: Pool | None) -> Line:
    values: dict[str, Any] = {}
    for key, column in _TABLE.by_name.items():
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


def _data_drafts(data: Any, origin: str, pool: Pool | None, name: str = "") -> list[_Draft]:
    """JSON or TOML: one deck, a list of decks, or decks under their names."""
    if isinstance(data, list) and data and all(_is_whole_deck(item, pool) for item in data):
        return [
            draft
            for number, item in enumerate(data, 1)
            for draft in _data_drafts(item, f"{origin}, deck {number}", pool)
        ]
    if isinstance(data, dict) and (parts := _parts(data)) and not _is_card(data, pool):
        titles = (data[key] for key in data if fold(key) in ("name", "title", "deckname", "deck"))
        name = next((tidy(title) for title in titles if isinstance(title, str)), name)
        sections = [key for key in parts if pool and is_section_name(key, pool)]
        if "decks" in parts:
            return _data_drafts(parts["decks"], origin, pool)
        if not sections and not name:
            return [
                draft
                for key, part in parts.items()
                for draft in _data_drafts(part, f"{origin}, {quote(key)}", pool, key)
            ]
        kept = [key for key in parts if key in sections or _may_hold_cards(key, parts[key], pool)]
        data = [parts[key] for key in kept or parts if not is_sideboard(key)]
        if len(data) == 1 and isinstance(data[0], dict):
            return _data_drafts(data[0], origin, pool, name)
    draft = _Draft(name)
    with draft.problems.gather():
        draft.lines += _data_lines(data, origin, pool)
    return [draft]


def _parts(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if isinstance(value, list | dict)}


def _is_card(data: dict[str, Any], pool: Pool | None) -> bool:
    """A card's record may hold lists too, such as its tags."""
    if pool is None or any(is_section_name(key, pool) for key in _parts(data)):
        return False
    return bool(pool.matches(str(data.get("name", ""))))


def _is_whole_deck(item: Any, pool: Pool | None) -> bool:
    if isinstance(item, list):
        return all(isinstance(each, str | dict) for each in item)
    if not isinstance(item, dict) or _is_card(item, pool):
        return False
    parts = _parts(item).items()
    return any(fold(key) == "cards" or _may_hold_cards(key, part, pool) for key, part in parts)


def _may_hold_cards(key: str, part: Any, pool: Pool | None) -> bool:
    """Tells a section of cards from a deck's tags or notes."""
    if pool is None:
        return False
    try:
        lines = _data_lines(part, key, pool)
        return is_section_name(key, pool) or any(pool.matches(name) for name, _ in lines)
    except InputError:
        return is_section_name(key, pool)


def _data_lines(data: Any, origin: str, pool: Pool | None) -> Iterator[Line]:
    if isinstance(data, str) and len(data) <= MAX_LINE_LENGTH:
        line = tidy(data)
        if pool is None:
            yield line, 1
        elif line:
            yield from read_line(line, pool) or [unknown_line(line)]
    elif isinstance(data, list) and sorted(type(item).__name__ for item in data) == ["int", "str"]:
        count, name = sorted(data, key=lambda item: isinstance(item, str))
        yield _record_line({"name": name, "copies": str(count)}, origin, pool)
    elif isinstance(data, list):
        for number, item in enumerate(data, 1):
            yield from _data_lines(item, f"{origin}, item {number}", pool)
    elif isinstance(data, dict):
        yield from _object_lines(data, origin, pool)
    else:
        raise InputError(f"{origin}: {quote(data)} is not a card's name, or a list of cards.")


def _object_lines(data: dict[str, Any], origin: str, pool: Pool | None) -> Iterator[Line]:
    """One card's record, or counts under the cards' names."""
    keys = list(data)
    match = match_headers(keys, _TABLE)
    cells = {column: data[keys[position]] for column, position in match.columns.items()}
    if isinstance(cells.get(NAME.name), dict):
        cells |= cells.pop(NAME.name)
    if isinstance(cells.get(NAME.name), str):
        if match.clashes:
            raise InputError(f"{origin}: {match.clashes[0].partition(' Rename')[0]} Keep one.")
        yield _record_line({key: data_cell(value) for key, value in cells.items()}, origin, pool)
        return
    for name, count in data.items():
        if isinstance(count, list | dict):
            yield from _data_lines(count, f"{origin}, {quote(name)}", pool)
        else:
            record = {"name": name, "copies": data_cell(count)}
            yield _record_line(record, f"{origin}, {quote(name)}", pool)
