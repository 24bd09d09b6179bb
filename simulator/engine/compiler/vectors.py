"""The machine code for the primitives that treat a whole array at once.

LLVM splits each vector to suit the processor, so they work on any.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types

from simulator.engine.compiler.memory import WORD, Reference, mark, narrowed, writable
from simulator.engine.compiler.primitives import Plan, Planner
from simulator.engine.language import kernels

Operation = Callable[[Any, Any, Any], Any]  # A builder and two vectors, to a vector.

_ZERO = WORD(0)


class _Vector:
    """An array, as one value."""

    def __init__(self, context: Any, builder: Any, array: Reference, address: Any) -> None:
        self.context = context
        self.builder, self.field, storage = builder, array.field, array.storage
        self.type = ir.VectorType(ir.IntType(8 * ctypes.sizeof(storage._type_)), storage._length_)
        self.address = builder.bitcast(address, self.type.as_pointer())

    def load(self) -> Any:
        return mark(self.builder, self.builder.load(self.address, align=1), self.field)

    def store(self, items: Any) -> None:
        mark(self.builder, self.builder.store(items, self.address, align=1), self.field)

    def store_where(self, mask: Any, items: Any) -> None:
        bits = self.builder.trunc(mask, ir.IntType(self.type.count))
        chosen = self.builder.bitcast(bits, ir.VectorType(ir.IntType(1), self.type.count))
        self.store(self.builder.select(chosen, items, self.load()))

    def repeated(self, value: Any) -> Any:
        builder, index = self.builder, ir.IntType(32)
        item = narrowed(self.context, builder, value, self.type.element)
        blank = self.type(ir.Undefined)
        first = builder.insert_element(blank, item, index(0))
        return builder.shuffle_vector(first, blank, ir.VectorType(index, self.type.count)(None))


def _check_length(array: Reference) -> None:
    if array.storage._length_ > WORD.width:
        raise TypeError(f"{array.field} has more items than a mask has bits")


def _where(test: Operation) -> Planner:
    def plan(args: tuple[Any, ...]) -> Plan:
        def emit(context: Any, builder: Any, address: Any, value: Any) -> Any:
            vector = _Vector(context, builder, args[0], address)
            found = test(builder, vector.load(), vector.repeated(value))
            return builder.zext(builder.bitcast(found, ir.IntType(vector.type.count)), WORD)

        _check_length(args[0])
        return types.int64, emit

    return plan


def _change_where(change: Operation) -> Planner:
    def plan(args: tuple[Any, ...]) -> Plan:
        def emit(context: Any, builder: Any, address: Any, mask: Any, value: Any = _ZERO) -> None:
            vector = _Vector(context, builder, args[0], address)
            vector.store_where(mask, change(builder, vector.load(), vector.repeated(value)))

        writable(args[0])
        _check_length(args[0])
        return types.none, emit

    return plan


def _larger(builder: Any, left: Any, right: Any) -> Any:
    return builder.select(builder.icmp_signed(">", left, right), left, right)


def _add_into(args: tuple[Any, ...]) -> Plan:
    if writable(args[0]) is not args[1].storage:
        raise TypeError(f"cannot add a {args[1]} to a {args[0]}")

    def emit(context: Any, builder: Any, *addresses: Any) -> None:
        target, source = (
            _Vector(context, builder, *each) for each in zip(args, addresses, strict=True)
        )
        target.store(builder.add(target.load(), source.load()))

    return types.none, emit


VECTOR_PRIMITIVES: dict[Callable[..., Any], Planner] = {
    kernels.add_into: _add_into,
    kernels.where_equal: _where(lambda builder, *both: builder.icmp_signed("==", *both)),
    kernels.where_at_least: _where(lambda builder, *both: builder.icmp_signed(">=", *both)),
    kernels.add_where: _change_where(lambda builder, *both: builder.add(*both)),
    kernels.clear_where: _change_where(lambda builder, items, zeros: zeros),
    kernels.raise_where: _change_where(_larger),
}
