"""The machine code for the primitives that treat a whole array at once.

LLVM splits each vector to suit the processor, so they work on any.
"""

import ctypes
from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simulator.engine.compiler.machine import has_feature
from simulator.engine.compiler.memory import WORD, Reference, mark, narrowed, writable
from simulator.engine.compiler.primitives import Plan, Planner
from simulator.engine.language import kernels

Operation = Callable[[Any, Any, Any], Any]  # A builder and two vectors, to a vector.

_ZERO = WORD(0)
_HALF, _WHOLE = ir.IntType(16), ir.IntType(32)
_CHAINS = 4  # Sums kept apart, so that one product need not wait for the last.
_PAIRED_PRODUCTS = (
    ("avx512bw", 32, "llvm.x86.avx512.pmaddw.d.512"),
    ("avx2", 16, "llvm.x86.avx2.pmadd.wd"),
)


class _Vector:
    """An array, or a part of one, as one value."""

    def __init__(
        self, context: Any, builder: Any, array: Reference, address: Any, part: range | None = None
    ) -> None:
        self.context, self.builder, self.field = context, builder, array.field
        size, part = ctypes.sizeof(array.storage._type_), part or range(array.storage._length_)
        self.type = ir.VectorType(ir.IntType(8 * size), len(part))
        start = builder.gep(address, [WORD(size * part.start)], inbounds=True)
        self.address, self.part = builder.bitcast(start, self.type.as_pointer()), part

    def load(self) -> Any:
        return mark(self.builder, self.builder.load(self.address, align=1), self.field)

    def store(self, items: Any) -> None:
        mark(self.builder, self.builder.store(items, self.address, align=1), self.field)

    def either(self, mask: Any, items: Any, others: Any) -> Any:
        builder, count, item = self.builder, self.type.count, self.type.element
        if self.part.stop <= item.width and not has_feature("avx512f"):  # No mask registers.
            singles = self.type([1 << place for place in self.part])
            masks = _repeated(builder, builder.trunc(mask, item), count)
            chosen = builder.icmp_signed("==", builder.and_(masks, singles), singles)
        else:
            bits = builder.trunc(builder.lshr(mask, WORD(self.part.start)), ir.IntType(count))
            chosen = builder.bitcast(bits, ir.VectorType(ir.IntType(1), count))
        return builder.select(chosen, items, others)

    def repeated(self, value: Any) -> Any:
        item = narrowed(self.context, self.builder, value, self.type.element)
        return _repeated(self.builder, item, self.type.count)


def _repeated(builder: Any, item: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(item.type, 1)(ir.Undefined), item, _WHOLE(0))
    return _picked(builder, first, [0] * count)


def _picked(builder: Any, items: Any, places: Sequence[int]) -> Any:
    chosen = ir.VectorType(_WHOLE, len(places))(list(places))
    return builder.shuffle_vector(items, items.type(ir.Undefined), chosen)


def _widened(builder: Any, items: Any, element: Any) -> Any:
    return builder.sext(items, ir.VectorType(element, items.type.count))


def _intrinsic(builder: Any, name: str, result: Any, *vectors: Any) -> Any:
    kind = vectors[0].type
    signature = ir.FunctionType(result, [kind] * len(vectors))
    name = f"llvm.{name}.v{kind.count}{kind.element}"
    return builder.call(cgutils.get_or_insert_function(builder.module, signature, name), vectors)


def _parts(array: Reference) -> Iterator[range]:
    """Of powers of two. LLVM takes a vector of another length apart, item by item, in a loop."""
    length = array.storage._length_
    for bit in kernels.bits(length):
        yield range(length & -2 << bit, length & -1 << bit)


def _check_length(array: Reference) -> None:
    if array.storage._length_ > WORD.width:
        raise TypeError(f"{array.field} has more items than a mask has bits")


def _where(test: Operation) -> Planner:
    def plan(args: tuple[Any, ...]) -> Plan:
        def emit(context: Any, builder: Any, address: Any, value: Any) -> Any:
            mask = _ZERO
            for part in _parts(args[0]):
                vector = _Vector(context, builder, args[0], address, part)
                if isinstance(args[1], Reference):
                    others = _Vector(context, builder, args[1], value, part).load()
                else:
                    others = vector.repeated(value)
                found = test(builder, vector.load(), others)
                bits = builder.zext(builder.bitcast(found, ir.IntType(len(part))), WORD)
                mask = builder.or_(mask, builder.shl(bits, WORD(part.start)))
            return mask

        _check_length(args[0])
        return types.int64, emit

    return plan


def _change_where(change: Operation, idle: Callable[[int], int]) -> Planner:
    """`idle` gives the value that changes nothing, for items of so many bits."""

    def plan(args: tuple[Any, ...]) -> Plan:
        def emit(context: Any, builder: Any, address: Any, mask: Any, value: Any = _ZERO) -> None:
            for part in _parts(args[0]):
                vector = _Vector(context, builder, args[0], address, part)
                unchanged = vector.type(idle(vector.type.element.width))
                amounts = vector.either(mask, vector.repeated(value), unchanged)
                vector.store(change(builder, vector.load(), amounts))

        writable(args[0])
        _check_length(args[0])
        return types.none, emit

    return plan


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_signed(">", left, right), left, right)


def _overlap(builder: Any, items: Any, masks: Any) -> Any:
    return builder.icmp_signed("!=", builder.and_(items, masks), items.type(None))


def _keep_highest_before(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, address: Any, least: Any) -> None:
        vector = _Vector(context, builder, args[0], address)
        count, lowest = vector.type.count, vector.type(-1 << (vector.type.element.width - 1))

        def moved_up(items: Any, by: int) -> Any:
            places = ir.VectorType(_WHOLE, count)(list(range(count - by, 2 * count - by)))
            return builder.shuffle_vector(lowest, items, places)

        highest = moved_up(vector.load(), 1)
        for step in range((count - 1).bit_length()):  # Each doubles the items that are covered.
            highest = _larger(builder, highest, moved_up(highest, 1 << step))
        vector.store(_larger(builder, highest, vector.repeated(least)))

    writable(args[0])
    return types.none, emit


def _union_at_once(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, address: Any, mask: Any) -> Any:
        vectors = (_Vector(context, builder, args[0], address, part) for part in _parts(args[0]))
        parts = [vector.either(mask, vector.load(), vector.type(None)) for vector in vectors]
        width = parts[0].type.count  # The shortest's.
        pieces = (
            _picked(builder, items, range(start, start + width))
            for items in parts
            for start in range(0, items.type.count, width)
        )
        union = reduce(builder.or_, pieces)
        return builder.sext(
            _intrinsic(builder, "vector.reduce.or", union.type.element, union), WORD
        )

    _check_length(args[0])
    return types.int64, emit


def _add_into(args: tuple[Any, ...]) -> Plan:
    if writable(args[0]) is not args[1].storage:
        raise TypeError(f"cannot add a {args[1]} to a {args[0]}")

    def emit(context: Any, builder: Any, *addresses: Any) -> None:
        for part in _parts(args[0]):
            target, source = (
                _Vector(context, builder, *each, part) for each in zip(args, addresses, strict=True)
            )
            target.store(builder.add(target.load(), source.load()))

    return types.none, emit


def _add_scaled(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, into: Any, address: Any, amount: Any) -> None:
        target = _Vector(context, builder, args[0], into)
        source = _Vector(context, builder, args[1], address)
        factors = (
            _widened(builder, each, _WHOLE) for each in (source.load(), source.repeated(amount))
        )
        products = builder.mul(*factors)
        scaled = builder.trunc(builder.lshr(products, products.type(16)), target.type)
        target.store(_intrinsic(builder, "sadd.sat", target.type, target.load(), scaled))

    writable(args[0])
    return types.none, emit


def _add_times(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, into: Any, address: Any, times: Any) -> None:
        target = _Vector(context, builder, args[0], into)
        source = _Vector(context, builder, args[1], address)
        items = _widened(builder, source.load(), target.type.element)
        target.store(builder.add(target.load(), builder.mul(items, target.repeated(times))))

    writable(args[0])
    return types.none, emit


def _clamp_all(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, address: Any, low: Any, high: Any) -> None:
        vector = _Vector(context, builder, args[0], address)
        raised = _larger(builder, vector.load(), vector.repeated(low))
        vector.store(_intrinsic(builder, "smin", vector.type, raised, vector.repeated(high)))

    writable(args[0])
    return types.none, emit


def _paired_products(builder: Any, left: Any, right: Any) -> Any:
    """Products of 16-bit items, with neighbours added. LLVM fails to find x86's instruction."""
    count = left.type.count
    for feature, lanes, name in _PAIRED_PRODUCTS:
        if has_feature(feature) and count == lanes:
            signature = ir.FunctionType(ir.VectorType(_WHOLE, count // 2), [left.type] * 2)
            native = cgutils.get_or_insert_function(builder.module, signature, name)
            return builder.call(native, [left, right])
        if has_feature(feature) and count > lanes:
            low, high = (
                _paired_products(builder, *(_picked(builder, x, half) for x in (left, right)))
                for half in (range(count // 2), range(count // 2, count))
            )
            places = ir.VectorType(_WHOLE, count // 2)(list(range(count // 2)))
            return builder.shuffle_vector(low, high, places)
    products = builder.mul(*(_widened(builder, each, _WHOLE) for each in (left, right)))
    return builder.add(*(_picked(builder, products, range(odd, count, 2)) for odd in range(2)))


def _add_products(args: tuple[Any, ...]) -> Plan:
    row = Reference(args[1].storage._type_, args[1].field)

    def emit(context: Any, builder: Any, into: Any, weights: Any, inputs: Any) -> None:
        sums = _Vector(context, builder, args[0], into)
        count, chains = sums.type.count, [sums.load(), *[sums.type(None)] * (_CHAINS - 1)]
        for pair in range(args[1].storage._length_):
            both = builder.bitcast(builder.gep(inputs, [WORD(4 * pair)]), _WHOLE.as_pointer())
            given = _repeated(builder, builder.load(both, align=1), count)
            address = builder.gep(weights, [WORD(pair * ctypes.sizeof(row.storage))])
            factors = (
                _Vector(context, builder, row, address).load(),
                builder.bitcast(given, ir.VectorType(_HALF, 2 * count)),
            )
            products = _paired_products(builder, *factors)
            chains[pair % _CHAINS] = builder.add(chains[pair % _CHAINS], products)
        sums.store(reduce(builder.add, chains))

    writable(args[0])
    return types.none, emit


def _dot(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, *addresses: Any) -> Any:
        both = (_Vector(context, builder, *each) for each in zip(args, addresses, strict=True))
        products = builder.mul(*(_widened(builder, each.load(), WORD) for each in both))
        return _intrinsic(builder, "vector.reduce.add", WORD, products)

    return types.int64, emit


VECTOR_PRIMITIVES: dict[Callable[..., Any], Planner] = {
    kernels.add_scaled: _add_scaled,
    kernels.add_times: _add_times,
    kernels.clamp_all: _clamp_all,
    kernels.add_products: _add_products,
    kernels.dot: _dot,
    kernels.add_into: _add_into,
    kernels.where_equal: _where(lambda builder, *both: builder.icmp_signed("==", *both)),
    kernels.where_at_least: _where(lambda builder, *both: builder.icmp_signed(">=", *both)),
    kernels.where_any: _where(_overlap),
    kernels.keep_highest_before: _keep_highest_before,
    kernels.union_at_once: _union_at_once,
    kernels.add_where: _change_where(lambda builder, *both: builder.add(*both), lambda bits: 0),
    kernels.clear_where: _change_where(lambda builder, *both: builder.and_(*both), lambda bits: -1),
    kernels.raise_where: _change_where(_larger, lambda bits: -1 << (bits - 1)),
}
