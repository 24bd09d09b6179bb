"""The machine code for the primitives of `engine.kernels`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from simulator.engine import kernels
from simulator.engine.compiler.memory import BYTES, WORD, Reference

# Given the types of a call's arguments: its result's type, and what emits it from the values.
Plan = tuple[Any, Callable[..., Any]]
Planner = Callable[[tuple[Any, ...]], Plan]

_ZERO_IS_DEFINED = ir.IntType(1)(0)


def _arithmetic(emit: Callable[..., Any]) -> Planner:
    return lambda args: (types.int64, lambda context, builder, *values: emit(builder, *values))


def _folded_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.xor(builder.lshr(product, wide(64)), product), WORD)


def _call_back(builder: Any, address: Any) -> Any:
    return builder.call(builder.inttoptr(address, ir.FunctionType(WORD, ()).as_pointer()), ())


def _on_stack(builder: Any, storage: Any) -> Any:
    words = ir.ArrayType(WORD, -(-ctypes.sizeof(storage) // 8))
    with builder.goto_entry_block():
        return builder.bitcast(builder.alloca(words), BYTES)


def _copy(builder: Any, target: Any, source: Any, storage: Any) -> Any:
    cgutils.raw_memcpy(builder, target, source, WORD(ctypes.sizeof(storage)), 1)
    return target


def _zero(builder: Any, target: Any, storage: Any) -> Any:
    cgutils.memset(builder, target, WORD(ctypes.sizeof(storage)), 0)
    return target


def _clone(args: tuple[Any, ...]) -> Plan:
    storage = args[0].storage
    return args[0], lambda context, builder, source: _copy(
        builder, _on_stack(builder, storage), source, storage
    )


def _copy_into(args: tuple[Any, ...]) -> Plan:
    if args[0].storage is not args[1].storage:
        raise TypeError(f"cannot copy a {args[1]} into a {args[0]}")
    return types.none, lambda context, builder, target, source: _copy(
        builder, target, source, args[0].storage
    )


def _add_into(args: tuple[Any, ...]) -> Plan:
    storage = args[0].storage
    if storage is not args[1].storage:
        raise TypeError(f"cannot add a {args[1]} to a {args[0]}")
    vector = ir.VectorType(ir.IntType(8 * ctypes.sizeof(storage._type_)), storage._length_)

    def emit(context: Any, builder: Any, *arrays: Any) -> None:
        target, source = (builder.bitcast(array, vector.as_pointer()) for array in arrays)
        total = builder.add(builder.load(target, align=1), builder.load(source, align=1))
        builder.store(total, target, align=1)

    return types.none, emit


def _clear(args: tuple[Any, ...]) -> Plan:
    return types.none, lambda context, builder, target: _zero(builder, target, args[0].storage)


def new_record(storage: Any) -> Planner:
    return lambda args: (
        Reference(storage),
        lambda context, builder: _zero(builder, _on_stack(builder, storage), storage),
    )


PRIMITIVES: dict[Callable[..., Any], Planner] = {
    kernels.count_bits: _arithmetic(lambda builder, mask: builder.ctpop(mask)),
    kernels.lowest_bit: _arithmetic(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED)),
    kernels.bit_length: _arithmetic(
        lambda builder, value: builder.sub(WORD(64), builder.ctlz(value, _ZERO_IS_DEFINED))
    ),
    kernels.wrapping_add: _arithmetic(lambda builder, left, right: builder.add(left, right)),
    kernels.folded_product: _arithmetic(_folded_product),
    kernels.call_back: _arithmetic(_call_back),
    kernels.clone: _clone,
    kernels.copy_into: _copy_into,
    kernels.add_into: _add_into,
    kernels.clear: _clear,
    kernels.announce: lambda args: (types.none, lambda *ignored: None),
}
