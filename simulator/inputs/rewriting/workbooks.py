"""The user's workbooks, kept as they were read, to be handed back with some cells changed."""

import base64
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain, count
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.inputs.cards.column_spec import parse_column_spec
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.cards.reading import card_key, read_files
from simulator.inputs.cards.rows import CardFile, read_card_file
from simulator.inputs.cells import as_text, parse_cell
from simulator.inputs.files import read_bytes
from simulator.inputs.formats.sheets import workbook_sheets
from simulator.inputs.formats.workbooks import is_workbook
from simulator.inputs.names import fold
from simulator.inputs.problems import Problems, hushed, listing
from simulator.inputs.rewriting.sheets import PATCHED
from simulator.inputs.schema import Kind, Schema, Value

Changes = Mapping[tuple[str, str], Value]  # By card and column.
_Edits = dict[str, dict[str, int | str]]  # By a row's place in its file, then by column.

# Of what `keep_workbooks` gives, as `api.unfinished` checks it.
WORKBOOKS_SHAPE = [
    {
        "name": str,
        "target": str,
        "data": str,
        "columns": (str, None),
        "cards": {str: str},
        "patches": {str: {str: (int, str)}},
    }
]

_SUFFIXES = (".xlsx", ".xlsm", ".xltx", ".xltm")  # No other file of a run has one.


@dataclass(frozen=True)
class _Original:
    name: str
    target: str  # Its path from the run's folder.
    data: str  # In Base64.
    columns: str | None  # --columns, if that applied to it.
    cards: dict[str, str]  # Each row's name in the pool, by its place.
    patches: _Edits


def keep_workbooks(
    paths: Sequence[Path],
    schema: Schema,
    columns: str | None,
    pool: Pool,
    is_free: Callable[[str], bool],
) -> list[dict[str, Any]]:
    """All that `workbooks_back` needs, as JSON data. `pool` is what the files were read as.

    `is_free` says whether a path from the run's folder may be written to.
    """
    with hushed():
        files = read_files(paths, schema, parse_column_spec(columns, schema), Problems())
    by_origin = {card.origin.removesuffix(PATCHED): card for card in pool}
    kept: list[_Original] = []
    for file in {file.path: file for file in files}.values():
        data, rows = read_bytes(file.path), list(_rows_in_use(file, by_origin, schema))
        if rows and is_workbook(data):
            taken = {each.target.casefold() for each in kept}
            targets = (each for each in _targets(file.path) if each.casefold() not in taken)
            original = _Original(
                file.path.name,
                next(filter(is_free, targets)),
                base64.b64encode(data).decode(),
                columns if file.used else None,
                {place: used.name for place, _, used in rows},
                {at: new for at, read, used in rows if (new := _patched(read, used, schema))},
            )
            kept.append(original)
    return list(map(asdict, kept))


def _targets(path: Path) -> Iterator[str]:
    """A subfolder makes room, and not another name, as a file's name can give its cards a type."""
    name = path.name.replace("\\", "_").replace(":", "_")
    name += "" if path.suffix.lower() in _SUFFIXES else ".xlsx"
    return chain([name, f"workbooks/{name}"], (f"workbooks-{n}/{name}" for n in count(2)))


def _by_place(file: CardFile) -> dict[str, Card]:
    return {card.origin.removeprefix(str(file.path)): card for card in file.cards}


def _rows_in_use(
    file: CardFile, by_origin: Mapping[str, Card], schema: Schema
) -> Iterator[tuple[str, Card, Card]]:
    """Each row's place, its card, and the pool's. A repeat must change with what it repeats."""
    used = {card_key(c, schema): by_origin[c.origin] for c in file.cards if c.origin in by_origin}
    for place, card in _by_place(file).items():
        if (key := card_key(card, schema)) in used:
            yield place, card, used[key]


def _patched(read: Card, used: Card, schema: Schema) -> dict[str, int | str]:
    if not used.origin.endswith(PATCHED):
        return {}
    words = {column.name for column in schema.columns if column.kind is Kind.WORD}
    return {
        column: _content(value)
        for column, value in used.values.items()
        if (old := read.values.get(column)) != value
        and not (column in words and old and value and fold(str(old)) == fold(str(value)))
    }


def _content(value: Value) -> int | str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value if isinstance(value, int) else as_text(value or "")


def workbooks_back(
    kept: Sequence[Mapping[str, Any]], schema: Schema, changes: Changes
) -> tuple[dict[str, bytes], list[str]]:
    """Each workbook that has an edit, by its path from the run's folder, and notes for the user."""
    files, notes = {}, []
    for original in (_Original(**each) for each in kept):
        try:
            with hushed():
                edited = _edited(original, schema, changes)
        except (InputError, ValueError) as error:  # Odd XML must not cost the run its results.
            notes.append(
                f"{original.name} could not be handed back: {str(error).rstrip('.')}. "
                "The tuned cards are in cards.csv."
            )
            continue
        if edited:
            files[original.target] = edited[0]
            notes += edited[1]
    return files, notes


def _edited(
    original: _Original, schema: Schema, changes: Changes
) -> tuple[bytes, list[str]] | None:
    # Late, as only a workbook calls for openpyxl.
    from simulator.inputs.formats.workbook_edits import Workbook
    from simulator.inputs.rewriting.cells import CardTable

    data = base64.b64decode(original.data)
    file, titles = _read(original, data, schema)
    cards = _by_place(file)
    if not (edits := _edits(original, cards, changes)):
        return None
    book, replaced, formulas = Workbook(data), list[str](), list[str]()
    for sheet, layout in file.tables:
        table = CardTable(sheet, layout, schema, book.sheet(titles[sheet.origin]))
        for row in sheet.rows:
            place = f"{sheet.origin}, {row.place}".removeprefix(original.name)
            for column, value in edits.get(place, {}).items():
                table.edit(row, column, value)
        table.update_totals()
        replaced += table.replaced
        formulas += table.formulas()
    data = book.to_bytes()
    _check(original, data, schema, cards, edits)
    return data, list(_notes(original, replaced, formulas))


def _read(original: _Original, data: bytes, schema: Schema) -> tuple[CardFile, dict[str, str]]:
    """Its cards, and each sheet's title by its origin."""
    sheets = [sheet for sheet in workbook_sheets(data, original.name) if sheet.rows]
    spec = parse_column_spec(original.columns, schema)
    file = read_card_file(Path(original.name), sheets, schema, spec, Problems())
    return file, {sheet.origin: sheet.title for sheet in sheets}


def _edits(original: _Original, cards: Mapping[str, Card], changes: Changes) -> _Edits:
    tuned: _Edits = {}
    for (name, column), value in changes.items():
        tuned.setdefault(name, {})[column] = _content(value)
    edits: _Edits = {}
    for place, name in original.cards.items():
        for column, new in (original.patches.get(place, {}) | tuned.get(name, {})).items():
            if new != _content(cards[place].values.get(column)):
                edits.setdefault(place, {})[column] = new
    return edits


def _check(
    original: _Original, data: bytes, schema: Schema, before: Mapping[str, Card], edits: _Edits
) -> None:
    """No workbook is better than one that reads as other cards."""
    file, _ = _read(original, data, schema)
    after, known = _by_place(file), schema.by_name
    for place in sorted({*before, *after}):
        wanted, found = before.get(place), after.get(place)
        if wanted and found:
            new = {c: str(value) for c, value in edits.get(place, {}).items()}
            parsed = {c: parse_cell(text, known[c]) for c, text in new.items() if c in known}
            wanted = replace(wanted, values={**wanted.values, **parsed})
            if all(wanted[column] == found[column] for column in known):
                continue
        raise InputError(f"once edited{place} would not read as the tuned card")


def _notes(original: _Original, replaced: Sequence[str], formulas: Sequence[str]) -> Iterator[str]:
    if "/" in original.target:
        yield f"The tuned {original.name} is {original.target}, as another file has its name."
    if replaced:
        yield f"In {original.target}, tuned values replace the formulas in {listing(replaced)}."
    if formulas:
        yield (
            f"In {original.target}, formulas give cards their values in {listing(formulas, 5)}. "
            "Any that uses an edited cell will change when a spreadsheet program opens the file, "
            "and then differ from the tuned cards in cards.csv."
        )
