"""Flat records: the only data that kernels touch.

Fields are declared once, on an annotated class, so mypy checks kernels too:

    @record
    class State:
        turn: I8
        hands: Annotated[Array[Array[I16]], 2, 5]

The class becomes a ctypes structure. Python and compiled code share its memory, and both read
every integer as a full-width `int`, so the same source gives the same results either way.
"""

import ctypes
import mmap
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Protocol, TypeVar, cast, get_args, get_origin, get_type_hints

T = TypeVar("T")

I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]


class Array(Protocol[T]):
    """A fixed-length array. Kernels index it from 0; only Python code may iterate over it."""

    def __getitem__(self, index: int, /) -> T: ...
    def __setitem__(self, index: int, value: T, /) -> None: ...
    def __iter__(self) -> Iterator[T]: ...


def record(declared: type[T]) -> type[T]:
    """Turn a class of annotated fields into a record. Calling it gives one filled with zeros."""
    hints = get_type_hints(declared, include_extras=True)
    namespace = {
        "_fields_": [(name, storage_of(hint)) for name, hint in hints.items()],
        "__slots__": (),
        "__module__": declared.__module__,
        "__doc__": declared.__doc__,
    }
    return cast(type[T], type(declared.__name__, (ctypes.Structure,), namespace))


def storage_of(hint: Any) -> Any:
    if hint is bool:
        return ctypes.c_bool
    if get_origin(hint) is not Annotated:
        return hint
    item, *details = get_args(hint)
    if item is int:
        return details[0]
    for _ in details:
        (item,) = get_args(item)
    storage = storage_of(item)
    for length in reversed(details):
        storage = storage * length
    return storage


def size_of(storage: Any) -> int:
    return ctypes.sizeof(storage)


def lookup(values: Iterable[int]) -> Array[int]:
    """A constant table for kernels to read, in the narrowest integers that hold it."""
    items = list(values)
    bits = max(item.bit_length() for item in items)
    widths: tuple[Any, ...] = (ctypes.c_int8, ctypes.c_int16, ctypes.c_int32, ctypes.c_int64)
    storage = next(width for width in widths if 8 * ctypes.sizeof(width) > bits)
    return cast(Array[int], (storage * len(items))(*items))


def lookup_of_floats(values: Iterable[float]) -> Array[float]:
    items = list(values)
    return cast(Array[float], (ctypes.c_double * len(items))(*items))


def fill(array: Array[T], values: Iterable[T]) -> None:
    """Write values to the start of an array. For set-up code, not kernels."""
    for index, value in enumerate(values):
        array[index] = value


def as_numbers(array: Array[Any]) -> Any:
    """A NumPy array over the same memory. For set-up code, not kernels."""
    import numpy as np

    return np.ctypeslib.as_array(cast(Any, array))


def lazily_zeroed(kind: type[T]) -> T:
    """As `kind()`, but memory is taken only for the parts of the record that get used."""
    storage = cast(Any, kind)
    memory = mmap.mmap(-1, ctypes.sizeof(storage), access=mmap.ACCESS_COPY)  # No fork shares it.
    return cast(T, storage.from_buffer(memory))


def on_a_page(kind: type[T], data: bytes) -> T:
    """As `from_bytes`, at the start of a page, so that its layout in cache lines is known."""
    copy = lazily_zeroed(kind)
    memoryview(cast(Any, copy)).cast("B")[:] = data
    return copy


def to_bytes(source: object) -> bytes:
    return bytes(cast(ctypes.Structure, source))


def from_bytes(kind: type[T], data: bytes) -> T:
    return cast(T, cast(Any, kind).from_buffer_copy(data))
