"""The machine code for the primitives of `language.kernels`."""

import ctypes
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import lower_builtin, models, register_model

from simulator.engine.compiler.machine import deposits_bits_quickly
from simulator.engine.compiler.memory import BYTES, WORD, Reference, writable
from simulator.engine.language import kernels, piles, streams

# Given the types of a call's arguments: its result's type, and what emits it from the values.
Plan = tuple[Any, Callable[..., Any]]
Planner = Callable[[tuple[Any, ...]], Plan]

_ZERO_IS_DEFINED = ir.IntType(1)(0)
_CACHE_LINE, _BLOCK = 64, WORD(128)
_JUNK = WORD(0x2545F4914F6CDD1D)


def _arithmetic(emit: Callable[..., Any]) -> Planner:
    """A truth value counts as 0 or 1."""
    return lambda args: (
        types.int64,
        lambda context, builder, *values: emit(builder, *(builder.zext(v, WORD) for v in values)),
    )


def _folded_product(builder: Any, left: Any, right: Any) -> Any:
    wide = ir.IntType(128)
    product = builder.mul(builder.zext(left, wide), builder.zext(right, wide))
    return builder.trunc(builder.xor(builder.lshr(product, wide(64)), product), WORD)


def _either(args: tuple[Any, ...]) -> Plan:
    if args[1] != args[2]:
        raise TypeError(f"cannot choose between a {args[1]} and a {args[2]}")

    def emit(context: Any, builder: Any, condition: Any, if_so: Any, otherwise: Any) -> Any:
        holds = builder.icmp_signed("!=", condition, condition.type(0))
        chosen = builder.select(holds, if_so, otherwise)
        chosen.set_metadata("unpredictable", builder.module.add_metadata([]))
        return chosen

    return args[1], emit


def _nth_bit(builder: Any, mask: Any, order: Any) -> Any:
    half = ir.IntType(32)
    deposit = cgutils.get_or_insert_function(
        builder.module, ir.FunctionType(half, (half, half)), "llvm.x86.bmi.pdep.32"
    )
    single = builder.shl(half(1), builder.trunc(order, half))
    found = builder.call(deposit, (single, builder.trunc(mask, half)))
    return builder.zext(builder.cttz(found, ir.IntType(1)(1)), WORD)


def _call_back(builder: Any, address: Any) -> Any:
    return builder.call(builder.inttoptr(address, ir.FunctionType(WORD, ()).as_pointer()), ())


def _on_stack(builder: Any, storage: Any) -> Any:
    words = ir.ArrayType(WORD, -(-ctypes.sizeof(storage) // 8))
    with builder.goto_entry_block():
        room = builder.alloca(words)
        room.align = _CACHE_LINE if ctypes.sizeof(storage) >= 2 * _CACHE_LINE else 8
        return builder.bitcast(room, BYTES)


def _copy(builder: Any, target: Any, source: Any, storage: Any) -> Any:
    cgutils.raw_memcpy(builder, target, source, WORD(ctypes.sizeof(storage)), 1)
    return target


def _zero(builder: Any, target: Any, storage: Any) -> Any:
    cgutils.memset(builder, target, WORD(ctypes.sizeof(storage)), 0)
    return target


def _clone(args: tuple[Any, ...]) -> Plan:
    storage = args[0].storage
    return Reference(storage, args[0].field), lambda context, builder, source: _copy(
        builder, _on_stack(builder, storage), source, storage
    )


def _copy_into(args: tuple[Any, ...]) -> Plan:
    if writable(args[0]) is not args[1].storage:
        raise TypeError(f"cannot copy a {args[1]} into a {args[0]}")
    return types.none, lambda context, builder, target, source: _copy(
        builder, target, source, args[0].storage
    )


def _copy_before(args: tuple[Any, ...]) -> Plan:
    if writable(args[0]) is not args[1].storage:
        raise TypeError(f"cannot copy a {args[1]} into a {args[0]}")

    def emit(context: Any, builder: Any, target: Any, source: Any, member: Any) -> None:
        """Block by block, since the C library takes long to start on a few thousand bytes."""
        size = builder.sub(builder.ptrtoint(member, WORD), builder.ptrtoint(source, WORD))

        def copy(start: Any, length: Any) -> None:
            ends = (builder.gep(each, [start]) for each in (target, source))
            cgutils.raw_memcpy(builder, *ends, length, 1)

        with cgutils.for_range(builder, builder.udiv(size, _BLOCK)) as loop:
            copy(builder.mul(loop.index, _BLOCK), _BLOCK)
        copy(builder.and_(size, builder.neg(_BLOCK)), builder.urem(size, _BLOCK))

    return types.none, emit


def _clear(args: tuple[Any, ...]) -> Plan:
    return types.none, lambda context, builder, target: _zero(builder, target, writable(args[0]))


def _clear_before(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, target: Any, member: Any) -> None:
        size = builder.sub(builder.ptrtoint(member, WORD), builder.ptrtoint(target, WORD))
        cgutils.memset(builder, target, size, 0)

    writable(args[0])
    return types.none, emit


def _fetch_ahead(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, items: Any, index: Any) -> None:
        half, size = ir.IntType(32), ctypes.sizeof(args[0].storage._type_)
        form = ir.FunctionType(ir.VoidType(), (BYTES, half, half, half))
        fetch = cgutils.get_or_insert_function(builder.module, form, "llvm.prefetch.p0")
        reading, to_keep, data = half(0), half(3), half(1)
        item = builder.gep(items, [builder.mul(index, WORD(size))])
        for offset in range(0, size, _CACHE_LINE):
            builder.call(fetch, (builder.gep(item, [WORD(offset)]), reading, to_keep, data))

    return types.none, emit


class _Bits(types.SimpleIteratorType):  # type: ignore[misc]
    """A pointer to the bits that a loop has yet to visit."""


register_model(_Bits)(models.OpaqueModel)


def _bits(args: tuple[Any, ...]) -> Plan:
    def emit(context: Any, builder: Any, mask: Any) -> Any:
        return builder.bitcast(cgutils.alloca_once_value(builder, builder.zext(mask, WORD)), BYTES)

    return _Bits("bits", types.int64), emit


@lower_builtin("iternext", _Bits)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_bit(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    cell = builder.bitcast(args[0], WORD.as_pointer())
    mask = builder.load(cell)
    result.set_valid(builder.icmp_unsigned("!=", mask, WORD(0)))
    with builder.if_then(result.is_valid()):
        result.yield_(builder.cttz(mask, _ZERO_IS_DEFINED))
        builder.store(builder.and_(mask, builder.sub(mask, WORD(1))), cell)


def new_record(storage: Any) -> Planner:
    return lambda args: (
        Reference(storage),
        lambda context, builder: _zero(builder, _on_stack(builder, storage), storage),
    )


def _unfilled(args: tuple[Any, ...]) -> Plan:
    storage = args[0].typing_key.storage

    def emit(context: Any, builder: Any, kind: Any) -> Any:
        room = _on_stack(builder, storage)
        if context.enable_boundscheck:
            with cgutils.for_range(builder, WORD(ctypes.sizeof(storage) // 8)) as loop:
                junk = builder.mul(builder.add(loop.index, WORD(1)), _JUNK)
                cell = builder.gep(builder.bitcast(room, WORD.as_pointer()), [loop.index])
                builder.store(junk, cell)
        return room

    return Reference(storage), emit


def _part_at(storage: Any) -> Planner:
    return lambda args: (
        Reference(storage),
        lambda context, builder, whole, offset: builder.gep(whole, [offset]),
    )


def _number_at(context: Any, builder: Any, whole: Any, offset: Any) -> Any:
    cell = builder.bitcast(builder.gep(whole, [offset]), ir.IntType(32).as_pointer())
    return builder.sext(builder.load(cell), WORD)


PRIMITIVES: dict[Callable[..., Any], Planner] = {
    kernels.count_bits: _arithmetic(lambda builder, mask: builder.ctpop(mask)),
    kernels.lowest_bit: _arithmetic(lambda builder, mask: builder.cttz(mask, _ZERO_IS_DEFINED)),
    kernels.bit_length: _arithmetic(
        lambda builder, value: builder.sub(WORD(64), builder.ctlz(value, _ZERO_IS_DEFINED))
    ),
    kernels.bits: _bits,
    kernels.either: _either,
    kernels.wrapping_add: _arithmetic(lambda builder, left, right: builder.add(left, right)),
    kernels.wrapping_product: _arithmetic(lambda builder, left, right: builder.mul(left, right)),
    kernels.folded_product: _arithmetic(_folded_product),
    kernels.call_back: _arithmetic(_call_back),
    kernels.unfilled: _unfilled,
    kernels.fetch_ahead: _fetch_ahead,
    kernels.clone: _clone,
    kernels.copy_into: _copy_into,
    kernels.clear: _clear,
    kernels.clear_before: _clear_before,
    kernels.copy_before: _copy_before,
    piles.pile_at: _part_at(piles.Pile),
    piles.stream_at: _part_at(streams.Stream),
    piles.number_at: lambda args: (types.int64, _number_at),
    kernels.announce: lambda args: (types.none, lambda *ignored: None),
}


if deposits_bits_quickly():
    PRIMITIVES[kernels.nth_bit] = _arithmetic(_nth_bit)
