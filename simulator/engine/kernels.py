"""Marks for the functions that get compiled, and the primitives that they may call.

A kernel is an ordinary Python function over records and 64-bit integers. Called from Python it
runs as written; `engine.compiler` turns the same source into machine code. It may use `if`,
`while`, `range`, `min`, `max`, `abs`, `math.sqrt`, integer enums, lookup tables, small tuples,
other kernels and the primitives below. It may not recurse, and its arithmetic must not overflow.
A record made inside a kernel lives on the stack, so it must not be returned.
"""

import ctypes
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NamedTuple, TypeVar, cast

from simulator.engine.records import Array, from_bytes, to_bytes

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")

_WORD = (1 << 64) - 1


def kernel(function: F) -> F:
    """Let compiled code call this function."""
    function.__dict__["always_inline"] = False
    return function


def inline(function: F) -> F:
    """A kernel that is pasted into its callers. For short, hot ones: it costs compile time."""
    function.__dict__["always_inline"] = True
    return function


def signed(word: int) -> int:
    """The low 64 bits of an integer, as a kernel holds them."""
    return ctypes.c_int64(word).value


def count_bits(mask: int) -> int:
    return (mask & _WORD).bit_count()


def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit of a mask that is not 0."""
    return (mask & -mask).bit_length() - 1


def bit_length(value: int) -> int:
    """How many bits a number from 0 up needs."""
    return value.bit_length()


def wrapping_add(left: int, right: int) -> int:
    return signed(left + right)


def folded_product(left: int, right: int) -> int:
    """The two halves of the unsigned 128-bit product, combined by exclusive or."""
    product = (left & _WORD) * (right & _WORD)
    return signed(product >> 64 ^ product)


def clone(source: T) -> T:
    """A copy of a record or an array."""
    return from_bytes(type(source), to_bytes(source))


def copy_into(target: T, source: T) -> None:
    """Overwrite a record or an array with another of the same type."""
    memory = cast(ctypes.Structure, target)
    ctypes.memmove(ctypes.addressof(memory), to_bytes(source), ctypes.sizeof(memory))


def add_into(target: Array[int], source: Array[int]) -> None:
    """Add an array of integers to another of the same type, in a few vector instructions."""
    for index, amount in enumerate(source):
        target[index] += amount


def clear(target: object) -> None:
    """Fill a record or an array with zeros."""
    memory = cast(ctypes.Structure, target)
    ctypes.memset(ctypes.addressof(memory), 0, ctypes.sizeof(memory))


Callback = ctypes.CFUNCTYPE(ctypes.c_int64)


def call_back(address: int) -> int:
    """Call the `Callback` at an address."""
    return int(Callback(address)())


class Event(NamedTuple):
    """Something that a move caused. Each game has its own kinds."""

    kind: int
    details: tuple[int, ...]


listener: ContextVar[list[Event] | None] = ContextVar("listener", default=None)


def announce(kind: int, *details: int) -> None:
    """Tell the narrator what just happened. Compiles to nothing, so batch runs pay nothing."""
    events = listener.get()
    if events is not None:
        events.append(Event(kind, details))
