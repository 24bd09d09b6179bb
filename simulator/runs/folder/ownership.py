"""Which of a folder's files are a run's own: those that it wrote, and that are unchanged since.

Only these may be replaced or removed. A record proves it with a digest of each file.
"""

import csv
import hashlib
import io
import os
from collections import Counter
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import Any

import polars as pl

from simulator.errors import InputError
from simulator.inputs.cells import unguard
from simulator.inputs.rewriting.sheets import SheetCopy
from simulator.runs.folder.record import RECORD, read_record, reading

UNPROVABLE = ("report.md", "report.html")  # In a folder without digests.


def digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def listed_files(folder: Path, record: Mapping[str, Any]) -> list[str]:
    """Their paths from the folder, with forward slashes."""
    with reading(folder):
        names = list(record["files"])
        for name in names:
            parts = PurePosixPath(name).parts
            if not parts or ".." in parts or "\\" in name or PureWindowsPath(name).anchor:
                raise ValueError("it lists a file outside its folder")
    return names


def link_on_way(folder: Path, name: str) -> Path | None:
    """The file, or the subfolder that it is in, if that is a symbolic link."""
    steps = (folder / step for step in (Path(name), *Path(name).parents[:-1]))
    return next((path for path in steps if path.is_symlink()), None)


def earlier_files(folder: Path) -> dict[str, bool]:
    """What the run in a folder wrote and is still there, each with whether it is unchanged."""
    try:
        record = read_record(folder)
        names = listed_files(folder, record)
    except InputError:
        return {}
    if not isinstance(record.get("job"), dict) or (folder / RECORD).is_symlink():
        return {}
    there = (name for name in names if (folder / name).is_file() and not link_on_way(folder, name))
    return {name: _is_unchanged(folder, record, name) for name in there} | {RECORD: True}


def is_free(folder: Path, name: str) -> bool:
    """Whether a run could save a file under this name, in place of nothing but its own."""
    path = folder / name
    is_blocked = "/" in name and (os.path.islink(path.parent) or os.path.isfile(path.parent))  # noqa: PTH113, PTH114  (never raise)
    return not is_blocked and (not os.path.lexists(path) or earlier_files(folder).get(name, False))


def unproven_files(folder: Path, own: Collection[str]) -> list[str]:
    """Those of a run's files in which an edit would not show. They are set aside, not removed."""
    pages = [name for name in UNPROVABLE if name in own]
    return pages if pages and "digests" not in read_record(folder) else []


def _is_unchanged(folder: Path, record: Mapping[str, Any], name: str) -> bool:
    with suppress(
        OSError, ValueError, LookupError, TypeError, csv.Error, pl.exceptions.PolarsError
    ):
        if "digests" in record:
            return bool(record["digests"][name] == digest_of(folder / name))
        return _is_as_first_released(folder, record, folder / name)
    return False


def _is_as_first_released(folder: Path, record: Mapping[str, Any], path: Path) -> bool:
    """Release 0.1 kept no digests, but its texts follow from its Parquet tables.

    Image editors drop the mark that Matplotlib leaves. Nothing edits the other files in place.
    """
    if path.suffix == ".png":
        return b"Software\0Matplotlib" in path.read_bytes()[:200]
    if path.suffix not in (".csv", ".txt"):
        return True
    text = path.read_text("utf-8")
    if path.name == "deck.txt":
        lines = (line.split(" ", 1) for line in text.splitlines())
        listed = Counter(card for copies, card in lines for _ in range(min(int(copies), 9999)))
        return listed == dict(_table(folder / "built").rows())
    if record.get("command") == "tune" and path.name == "cards.csv":
        rows = _table(folder / "edits").select("card", "column", "after").rows()
        edits = {(card, column): new for card, column, new in rows}
        written = SheetCopy.from_json(record["plan"]["settings"]["sheet"]).text(edits)
    else:
        written = _table(path).fill_nan(None).write_csv()
    return _cells(text) == _cells(written)


def _table(path: Path) -> pl.DataFrame:
    return pl.read_parquet(path.with_suffix(".parquet").read_bytes())


def _cells(text: str) -> list[list[str]]:
    return [[unguard(cell).lstrip("'") for cell in row] for row in csv.reader(io.StringIO(text))]
