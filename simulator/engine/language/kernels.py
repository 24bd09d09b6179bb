"""Marks for the functions that get compiled, and the primitives that they may call.

A kernel is an ordinary Python function over records and 64-bit integers. Called from Python it
runs as written; `engine.compiler` turns the same source into machine code. It may use `if`,
`while`, `range`, `bits`, `min`, `max`, `abs`, `math.sqrt`, integer enums, lookup tables, small
tuples, other kernels and the primitives below. It may not recurse, and its arithmetic must not
overflow. A record made inside a kernel lives on the stack, so it must not be returned.
"""

import ctypes
import operator
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from functools import reduce
from itertools import accumulate, repeat
from typing import Any, NamedTuple, TypeVar, cast

from simulator.engine.language.records import Array, lookup

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
N = TypeVar("N", int, float)

_WORD = (1 << 64) - 1
# For each mask of 9 bits, the positions of its set bits, four bits apiece, lowest first.
_SET_BITS = lookup(
    sum(bit << 4 * order for order, bit in enumerate(b for b in range(9) if mask >> b & 1))
    for mask in range(1 << 9)
)


def kernel(function: F) -> F:
    """Let compiled code call this function."""
    function.__dict__["always_inline"] = False
    return function


def inline(function: F) -> F:
    """A kernel that is pasted into its callers. For short, hot ones: it costs compile time."""
    function.__dict__["always_inline"] = True
    return function


def guarded(function: F) -> F:
    """A kernel whose indexes are checked in every build, as a user's own code reaches it."""
    function.__dict__["guarded"] = True
    return function


def specialised(function: F) -> F:
    """An `inline` kernel that is pasted twice: for plain setups, and for the rest.

    In the first copy the compiler drops whatever the game's `is_plain` rules out.
    """
    function.__dict__["specialised"] = True
    return inline(function)


def signed(word: int) -> int:
    """The low 64 bits of an integer, as a kernel holds them."""
    return ctypes.c_int64(word).value


def count_bits(mask: int) -> int:
    return (mask & _WORD).bit_count()


def lowest_bit(mask: int) -> int:
    """The position of the lowest set bit of a mask that is not 0."""
    return (mask & -mask).bit_length() - 1


def bits(mask: int) -> Iterator[int]:
    """The positions of the set bits, lowest first, as in `for cell in bits(free)`."""
    mask &= _WORD
    while mask:
        yield lowest_bit(mask)
        mask &= mask - 1


@inline
def nth_bit(mask: int, order: int) -> int:
    """The position of a set bit of a 32-bit mask, counting them from 0 and from the lowest.

    It counts the bytes to skip with no branch. Some processors have a quicker way.
    """
    skipped = 0
    for width in range(8, 32, 8):
        skipped += 8 * (count_bits(mask & ((1 << width) - 1)) <= order)
    order -= count_bits(mask & ((1 << skipped) - 1))
    return skipped + nth_of_few(mask >> skipped & 0xFF, order)


@inline
def nth_of_few(mask: int, order: int) -> int:
    """As `nth_bit`, and quicker, for a mask of up to 9 bits."""
    return _SET_BITS[mask] >> 4 * order & 0xF


@inline
def nth_of_many(mask: int, order: int) -> int:
    """As `nth_bit`, for a mask of up to 63 bits."""
    lower = count_bits(mask & 0xFFFFFFFF)
    skipped = 32 * (order >= lower)
    return skipped + nth_bit(mask >> skipped & 0xFFFFFFFF, either(skipped, order - lower, order))


@inline
def union_where(sets: Array[int], mask: int) -> int:
    """The union of the bit sets at a mask's positions."""
    union = 0
    for position in bits(mask):
        union |= sets[position]
    return union


def bit_length(value: int) -> int:
    """How many bits a number from 0 up needs."""
    return value.bit_length()


def either(condition: int, if_so: N, otherwise: N) -> N:
    """A choice that compiles to no branch, for a condition that the processor could not foresee."""
    return if_so if condition else otherwise


def wrapping_add(left: int, right: int) -> int:
    return signed(left + right)


def wrapping_product(left: int, right: int) -> int:
    return signed(left * right)


def folded_product(left: int, right: int) -> int:
    """The two halves of the unsigned 128-bit product, combined by exclusive or."""
    product = (left & _WORD) * (right & _WORD)
    return signed(product >> 64 ^ product)


def unfilled(kind: type[T]) -> T:
    """As `kind()`, for a large record of which nothing is read before it is written.

    Compiled code leaves whatever was there, and checked code fills it with junk.
    """
    return kind()


def fetch_ahead(items: Array[T], index: int) -> None:
    """Start to bring an item into the processor's cache. It changes nothing, at any index."""


def clone(source: T) -> T:
    """A copy of a record or an array."""
    return cast(T, cast(Any, type(source)).from_buffer_copy(source))


def copy_into(target: T, source: T) -> None:
    """Overwrite a record or an array with another of the same type."""
    to, of = cast(ctypes.Structure, target), cast(ctypes.Structure, source)
    ctypes.memmove(ctypes.addressof(to), ctypes.addressof(of), ctypes.sizeof(to))


def copy_before(target: T, source: T, member: object) -> None:
    """As `copy_into`, for the fields before one of the source's own arrays or records."""
    start, stop = (ctypes.addressof(cast(ctypes.Structure, each)) for each in (source, member))
    ctypes.memmove(ctypes.addressof(cast(ctypes.Structure, target)), start, stop - start)


def add_into(target: Array[int], source: Array[int]) -> None:
    """Add an array of integers to another of the same type, in a few vector instructions."""
    cast(Any, target)[:] = list(map(operator.add, _listed(target), _listed(source)))


# These treat all of an array, of 64 integers at most, in a few vector instructions and with no
# branch. Bit n of a mask stands for item n. Values must fit the array's integers.
# Reading a whole array is slow just after one item was set.


def where_equal(items: Array[int], value: int | Array[int]) -> int:
    """`value` is one for all the items, or an array like theirs."""
    return _where(operator.eq, items, value)


def where_at_least(items: Array[int], value: int | Array[int]) -> int:
    return _where(operator.ge, items, value)


def where_any(items: Array[int], mask: int) -> int:
    """The items that have any of a mask's bits."""
    return _where(operator.and_, items, mask)


def _where(test: Callable[[int, int], int], items: Array[int], value: int | Array[int]) -> int:
    passed = map(test, _listed(items), repeat(value) if isinstance(value, int) else _listed(value))
    return signed(sum(1 << index for index, holds in enumerate(passed) if holds))


def union_at_once(sets: Array[int], mask: int) -> int:
    """`union_where` with no branch, for a short array and a mask of many bits."""
    return reduce(operator.or_, (x for at, x in enumerate(_listed(sets)) if mask >> at & 1), 0)


def add_where(items: Array[int], mask: int, amount: int) -> None:
    for index, item in enumerate(_listed(items)):
        items[index] = item + amount * (mask >> index & 1)


def raise_where(items: Array[int], mask: int, least: int) -> None:
    for index, item in enumerate(_listed(items)):
        items[index] = max(item, least) if mask >> index & 1 else item


def clear_where(items: Array[int], mask: int) -> None:
    for index, item in enumerate(_listed(items)):
        items[index] = 0 if mask >> index & 1 else item


def keep_highest_before(items: Array[int], least: int) -> None:
    """Replace each item by the highest of `least` and the items before it."""
    for index, highest in enumerate(accumulate(_listed(items)[:-1], max, initial=least)):
        items[index] = highest


# The arithmetic of a network, on whole arrays of any length.


def add_scaled(target: Array[int], source: Array[int], amount: int) -> None:
    """Add `source` times `amount`, over 2**16, rounded down. All have 16 bits, and saturate."""
    for index, item in enumerate(_listed(source)):
        target[index] = min(max(target[index] + (item * amount >> 16), -(1 << 15)), (1 << 15) - 1)


def add_times(target: Array[int], source: Array[int], times: int) -> None:
    for index, item in enumerate(_listed(source)):
        target[index] += item * times


def clamp_all(items: Array[int], low: int, high: int) -> None:
    for index, item in enumerate(_listed(items)):
        items[index] = min(max(item, low), high)


def add_products(sums: Array[int], weights: Array[Array[int]], inputs: Array[int]) -> None:
    """A matrix times a vector, both of 16 bits, added to sums of 32.

    A row of `weights` is for two inputs, and has their two weights for each sum in turn.
    """
    for pair, row in enumerate(map(_listed, weights)):
        even, odd = inputs[2 * pair], inputs[2 * pair + 1]
        for index in range(len(row) // 2):
            sums[index] += even * row[2 * index] + odd * row[2 * index + 1]


def dot(left: Array[int], right: Array[int]) -> int:
    return sum(map(operator.mul, left, right))


def _listed(items: Any) -> list[int]:
    return cast(list[int], items[:])


def clear(target: object) -> None:
    """Fill a record or an array with zeros."""
    memory = cast(ctypes.Structure, target)
    ctypes.memset(ctypes.addressof(memory), 0, ctypes.sizeof(memory))


def clear_before(target: object, member: object) -> None:
    """As `clear`, for the fields before one of the record's own arrays or records."""
    start, stop = (ctypes.addressof(cast(ctypes.Structure, each)) for each in (target, member))
    ctypes.memset(start, 0, stop - start)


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
