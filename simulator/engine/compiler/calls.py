"""Has kernels return their results in registers.

Numba's functions write their result through a pointer, and LLVM cannot change that. So each one
that is not inlined gets two wrappers. The inner returns the result, and takes in the function's
body. The outer has the function's name and form, and vanishes into its callers.
"""

from typing import Any

from llvmlite import ir
from numba.core.registry import cpu_target


def wrap(lowered: Any, wrappers: Any) -> None:
    """`lowered` must not be linked yet, and `wrappers` is a module to link with it."""
    context, name = cpu_target.target_context, lowered.fndesc.mangled_name
    original = lowered.library._final_module.get_function(name)
    original.name = f"{name}.body"
    original.add_function_attribute("alwaysinline")

    outer = context.declare_function(wrappers, lowered.fndesc)
    outer.attributes.add("alwaysinline")
    form = outer.function_type
    result = context.data_model_manager[lowered.fndesc.restype].get_return_type()
    both = ir.LiteralStructType([form.return_type, result])  # The first is the status.
    body = ir.Function(wrappers, form, original.name)
    inner = ir.Function(wrappers, ir.FunctionType(both, form.args[1:]), f"{name}.inner")

    builder = ir.IRBuilder(inner.append_basic_block())
    cell = builder.alloca(result)
    returned = builder.insert_value(both(ir.Undefined), builder.call(body, [cell, *inner.args]), 0)
    builder.ret(builder.insert_value(returned, builder.load(cell), 1))

    builder = ir.IRBuilder(outer.append_basic_block())
    returned = builder.call(inner, outer.args[1:])
    builder.store(builder.extract_value(returned, 1), outer.args[0])
    builder.ret(builder.extract_value(returned, 0))
