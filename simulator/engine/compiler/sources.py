"""All that goes into a game's machine code, found by following its kernels."""

import ctypes
import hashlib
import pickle
from collections.abc import Iterable, Iterator
from enum import IntEnum
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any


def digest_of(roots: Iterable[Any]) -> str:
    """A hash of the compiler, each kernel's file, and every constant and record that they name.

    It is the same on every system, whatever line ends a checkout has.
    """
    digest, seen = hashlib.sha256(), set[Any]()
    for value in (*sorted(Path(__file__).parent.glob("*.py")), *roots):
        for part in _parts(value, seen):
            digest.update(part)
    return digest.hexdigest()[:16]


def _parts(value: Any, seen: set[Any]) -> Iterator[bytes]:
    if isinstance(value, Path | type | FunctionType):
        yield getattr(value, "__name__", "").encode()
        if value in seen:
            return
        seen.add(value)
    for part in _contents(value):
        yield from [part] if isinstance(part, bytes) else _parts(part, seen)


def _contents(value: Any) -> Iterable[Any]:
    if isinstance(value, Path):
        return [value.read_bytes().replace(b"\r\n", b"\n")]
    if hasattr(value, "always_inline"):
        return [
            Path(value.__code__.co_filename),
            *_named(value.__code__.co_names, value.__globals__),
        ]
    if isinstance(value, ctypes.Array):
        return [_shape(type(value)), bytes(value)]
    if isinstance(value, type):
        if issubclass(value, IntEnum):
            return [(name, int(member)) for name, member in value.__members__.items()]
        if issubclass(value, ctypes.Structure):
            return [(field[0], _shape(field[1])) for field in value._fields_]
    if isinstance(value, tuple):
        return value
    if isinstance(value, int | float | str | None):
        return [f"{value!r};".encode()]
    return [] if callable(value) else [pickle.dumps(value)]


def _shape(storage: Any) -> Any:
    """By size and by what becomes of -1, since the names of C's integers differ between systems."""
    if issubclass(storage, ctypes.Array):
        return storage._length_, _shape(storage._type_)
    if issubclass(storage, ctypes.Structure):
        return storage
    return ctypes.sizeof(storage), repr(storage(-1).value)


def _named(names: tuple[str, ...], scope: dict[str, Any]) -> Iterator[Any]:
    for value in (scope[name] for name in names if name in scope):
        if isinstance(value, ModuleType):
            yield from (vars(value)[name] for name in names if name in vars(value))
        else:
            yield value
