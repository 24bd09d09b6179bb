"""Paths as people type them, and the bytes of files, within the limits."""

import os
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from simulator.errors import InputError
from simulator.inputs.problems import listing

Source = str | os.PathLike[str]

MAX_FILE_BYTES = 20_000_000


_read: ContextVar[set[tuple[int, int]] | None] = ContextVar("read", default=None)


@contextmanager
def noting_reads() -> Iterator[None]:
    """Within this, `was_read` knows the files that a command took as input."""
    token = _read.set(_read.get() or set())
    try:
        yield
    finally:
        _read.reset(token)


def was_read(path: Path) -> bool:
    """Under any name: by another spelling, or through a link."""
    return _identity(path.stat()) in (_read.get() or ())


def _identity(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def as_path(source: Source) -> Path:
    """With `~` expanded. Unlike `Path.expanduser`, an unknown user is left as typed."""
    if not os.fspath(source):
        raise InputError("A path is empty. Name a file or a folder.")
    return Path(os.path.expanduser(source))  # noqa: PTH111


def read_bytes(path: Source) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
            if (noted := _read.get()) is not None:
                noted.add(_identity(os.fstat(file.fileno())))
    except FileNotFoundError:
        raise InputError(f"{path}: there is no such file. Check the path.") from None
    except IsADirectoryError:
        raise InputError(f"{path}: this is a folder. Name a file in it.") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"{path}: cannot be read ({cause}).") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path}: is over the limit of {MAX_FILE_BYTES // 10**6} MB a file.")
    return data


def files_in(path: Source, suffixes: Collection[str]) -> list[Path]:
    """The file itself, or a folder's files of these types, less hidden and lock files."""
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on an overlong name)
        return [Path(path)]
    try:
        entries = sorted(Path(path).iterdir())
    except OSError as error:
        raise InputError(f"{path}: cannot be read ({error.strerror}).") from None
    files = [
        entry
        for entry in entries
        if entry.suffix.lower() in suffixes
        and not entry.name.startswith((".", "~$"))
        and not entry.is_dir()
    ]
    if not files:
        raise InputError(f"{path}: this folder holds no {listing(suffixes)} file.")
    return files
