"""Teaches Numba to read and write records.

A record or an array is a bare pointer, and a field a fixed offset from it. Next to Numba's own
NumPy records this needs no array headers, reference counts or negative-index fix-ups, which both
the compile time and the loops would pay for. Every record class is a type of its own.
"""

import ctypes
import hashlib
import operator
from pathlib import Path
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils, errors
from numba.core.imputils import lower_constant, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr
from numba.core.typing.templates import infer_global as types_calls_to
from numba.extending import lower_builtin, models, register_model, typeof_impl

WORD = ir.IntType(64)
BYTES = ir.IntType(8).as_pointer()


class Reference(types.Type):  # type: ignore[misc]
    """A pointer to a record or an array. An array knows the field that it is, or is part of.

    Nothing writes to what is `fixed`, so LLVM may read it once, whatever is called in between.
    """

    def __init__(self, storage: Any, field: str = "", fixed: bool = False) -> None:
        self.storage, self.fixed = storage, fixed
        self.field = field if issubclass(storage, ctypes.Array) else ""
        super().__init__(f"{storage.__module__}.{storage.__name__}")

    @property
    def key(self) -> Any:
        return self.storage, self.field, self.fixed

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.storage.__name__, ()


register_model(Reference)(models.OpaqueModel)


def type_of(storage: Any, field: str = "", fixed: bool = False) -> Any:
    """The type that a kernel sees when it reads a field."""
    if issubclass(storage, ctypes.Structure | ctypes.Array):
        return Reference(storage, field, fixed)
    return {ctypes.c_bool: types.boolean, ctypes.c_double: types.float64}.get(storage, types.int64)


def _field(record: Reference, name: str) -> Any:
    return dict(getattr(record.storage, "_fields_", ())).get(name)


def _is_array(candidate: Any) -> bool:
    return isinstance(candidate, Reference) and issubclass(candidate.storage, ctypes.Array)


def _is_whole(candidate: Any) -> bool:
    return isinstance(candidate, types.Integer | types.Boolean)


@infer_getattr
class _FieldTyping(AttributeTemplate):  # type: ignore[misc]
    key = Reference

    def generic_resolve(self, record: Reference, name: str) -> Any:
        storage = _field(record, name)
        return storage and type_of(storage, f"{record}.{name}", record.fixed)


@types_calls_to(operator.getitem)
class _ReadTyping(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: tuple[Any, ...], kws: object) -> Any:
        array, index = args
        if _is_array(array) and _is_whole(index):
            return type_of(array.storage._type_, array.field, array.fixed)(array, types.int64)
        return None


@types_calls_to(operator.setitem)
class _WriteTyping(AbstractTemplate):  # type: ignore[misc]
    def generic(self, args: tuple[Any, ...], kws: object) -> Any:
        array, index, value = args
        if _is_array(array) and _is_whole(index) and _is_whole(value):
            return types.none(array, types.int64, type_of(array.storage._type_))
        return None


def _refuse(context: Any, builder: Any, failed: Any, error: type[Exception], message: str) -> None:
    place = errors.loc_info.get("loc")  # Of the instruction that is being lowered.
    line = f" ({Path(place.filename).name}, line {place.line})" if place else ""
    with cgutils.if_unlikely(builder, failed):
        context.call_conv.return_user_exc(
            builder, error, (f"{message} in {context.fndesc.qualname}{line}",)
        )


def _cell(builder: Any, address: Any, storage: Any) -> Any:
    return builder.bitcast(address, ir.IntType(8 * ctypes.sizeof(storage)).as_pointer())


def mark(builder: Any, access: Any, field: str) -> Any:
    """Tell LLVM that different fields never overlap, so that a write makes it reload no other."""
    node = builder.module.add_metadata
    kind = node([field, node(["fields"]), WORD(0)])
    access.set_metadata("tbaa", node([kind, kind, WORD(0)]))
    return access


def _read(builder: Any, address: Any, storage: Any, field: str, fixed: bool) -> Any:
    if isinstance(type_of(storage), Reference):
        return address
    stored = mark(builder, builder.load(_cell(builder, address, storage)), field)
    if fixed:
        stored.set_metadata("invariant.load", builder.module.add_metadata([]))
    if storage is ctypes.c_bool:
        return builder.trunc(stored, ir.IntType(1))
    if storage is ctypes.c_double:
        return builder.bitcast(stored, ir.DoubleType())
    return builder.sext(stored, WORD)


def writable(target: Reference) -> Any:
    """The storage of something that a kernel is about to write to."""
    if target.fixed:
        raise TypeError(f"a kernel may not write to {target.field or target}, which is fixed")
    return target.storage


def _write(context: Any, builder: Any, address: Any, storage: Any, field: str, value: Any) -> None:
    cell = _cell(builder, address, storage)
    stored_as = ir.IntType(8 * ctypes.sizeof(storage))
    if storage is ctypes.c_bool:
        mark(builder, builder.store(builder.zext(value, stored_as), cell), field)
        return
    mark(builder, builder.store(narrowed(context, builder, value, stored_as), cell), field)


def narrowed(context: Any, builder: Any, value: Any, stored_as: Any) -> Any:
    short = builder.trunc(value, stored_as)
    if context.enable_boundscheck:
        lost = builder.icmp_signed("!=", builder.sext(short, WORD), value)
        _refuse(context, builder, lost, OverflowError, "a value too large for its field")
    return short


def _field_address(builder: Any, record: Reference, base: Any, name: str) -> Any:
    return builder.gep(base, [WORD(getattr(record.storage, name).offset)], inbounds=True)


def _item_address(context: Any, builder: Any, array: Reference, base: Any, index: Any) -> Any:
    if context.enable_boundscheck:
        outside = builder.icmp_unsigned(">=", index, WORD(array.storage._length_))
        _refuse(context, builder, outside, IndexError, "an index out of bounds")
    offset = builder.mul(index, WORD(ctypes.sizeof(array.storage._type_)), flags=["nsw"])
    return builder.gep(base, [offset], inbounds=True)


@lower_getattr_generic(Reference)  # type: ignore[untyped-decorator]
def _read_field(context: Any, builder: Any, record: Reference, base: Any, name: str) -> Any:
    address = _field_address(builder, record, base, name)
    return _read(builder, address, _field(record, name), f"{record}.{name}", record.fixed)


@lower_setattr_generic(Reference)  # type: ignore[untyped-decorator]
def _write_field(context: Any, builder: Any, signature: Any, args: Any, name: str) -> None:
    record = signature.args[0]
    writable(record)
    if isinstance(type_of(_field(record, name)), Reference):
        raise TypeError(f"{name} cannot be assigned whole, at {errors.loc_info.get('loc')}")
    address = _field_address(builder, record, args[0], name)
    _write(context, builder, address, _field(record, name), f"{record}.{name}", args[1])


@lower_builtin(operator.getitem, Reference, types.int64)  # type: ignore[untyped-decorator]
def _read_item(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = signature.args[0]
    address = _item_address(context, builder, array, *args)
    return _read(builder, address, array.storage._type_, array.field, array.fixed)


@lower_builtin(operator.setitem, Reference, types.int64, types.Any)  # type: ignore[untyped-decorator]
def _write_item(context: Any, builder: Any, signature: Any, args: Any) -> None:
    array = signature.args[0]
    address = _item_address(context, builder, array, args[0], args[1])
    _write(context, builder, address, writable(array)._type_, array.field, args[2])


@typeof_impl.register(ctypes.Array)  # type: ignore[untyped-decorator]
def _lookup_type(table: Any, context: object) -> Reference:
    return Reference(type(table), "lookup", fixed=True)


@lower_constant(Reference)  # type: ignore[untyped-decorator]
def _embed_lookup(context: Any, builder: Any, array: Reference, table: Any) -> Any:
    data = cgutils.make_bytearray(bytes(table))
    # Numba takes constants of one name for the same, so the name must tell tables apart.
    name = f"lookup.{hashlib.sha256(bytes(table)).hexdigest()}"
    constant = context.insert_unique_const(builder.module, name, data)
    constant.align, constant.unnamed_addr = 8, True
    return builder.bitcast(constant, BYTES)
