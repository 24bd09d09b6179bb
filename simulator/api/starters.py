"""Writing the files that a user starts from."""

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import polars as pl

from simulator.api.results import frames
from simulator.errors import InputError
from simulator.inputs.problems import listing


class File(NamedTuple):
    path: Path
    holds: str
    content: bytes


def write_all(command: str, files: list[File]) -> dict[str, pl.DataFrame]:
    """Overwrites nothing. Returns the table `files`."""
    if taken := [str(file.path) for file in files if os.path.lexists(file.path)]:
        raise InputError(
            f"{command} overwrites nothing, and found {listing(taken)}. Name a new folder."
        )
    _write(files)
    rows = [{"path": str(file.path), "holds": file.holds} for file in files]
    return frames({"files": {"path": str, "holds": str}}, {"files": rows})


def _write(files: list[File]) -> None:
    """All or none, so that a second try is not refused for what the first one left."""
    written: list[Path] = []
    for path, _, content in files:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                written.append(path)
                file.write(content)
        except OSError as error:
            for each in written:
                with suppress(OSError):
                    each.unlink()
            raise InputError(
                f"{path} cannot be written: {error.strerror}. Name another folder."
            ) from None
