"""Compiles one game's kernels, with the players and the batch loop, into one object file.

Left to itself, Numba optimises and assembles each function together with all that it calls, so a
deep call tree is compiled many times over. Here it only types and lowers each kernel, once. LLVM
then optimises the whole program, once.
"""

import ctypes
import gc
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from enum import IntEnum
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import types
from numba.core import codegen, compiler, errors
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.typed_passes import InlineOverloads
from numba.core.typing.templates import AbstractTemplate
from numba.core.typing.templates import infer_global as types_calls_to
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import lower_builtin

from simulator.engine.compiler.calls import wrap
from simulator.engine.compiler.machine import has_feature, target_machine
from simulator.engine.compiler.memory import type_of
from simulator.engine.compiler.primitives import PRIMITIVES, Plan, Planner, new_record
from simulator.engine.compiler.vectors import VECTOR_PRIMITIVES
from simulator.engine.protocol import Kernels, never_plain
from simulator.errors import InputError

Function = Callable[..., Any]


class _Unoptimised(codegen.JITCodeLibrary):  # type: ignore[misc]
    """Holds one kernel's LLVM code as lowered, and notes the Numba helpers that it needs."""

    def _optimize_functions(self, module: object) -> None:
        pass


class _Pipeline(compiler.Compiler):  # type: ignore[misc]
    """Without two slow passes. A kernel has no inner function, and LLVM does the inlining."""

    def define_pipelines(self) -> list[Any]:
        (manager,) = super().define_pipelines()
        needless = InlineClosureLikes, InlineOverloads
        manager.passes = [each for each in manager.passes if each[0] not in needless]
        return [manager]


class _Build:
    def __init__(self, game: Kernels, checked: bool) -> None:
        self.game, self.checked = game, checked
        self.lowered: dict[tuple[Function, tuple[Any, ...]], Any] = {}
        self.stand_ins: dict[Any, Any] = {}

    def lower(self, function: Function, args: tuple[Any, ...]) -> Any:
        if hasattr(function, "per_game"):
            function = getattr(self.game, function.__name__)
        if (function, args) not in self.lowered:
            context = cpu_target.target_context
            result = compiler.compile_extra(
                cpu_target.typing_context,
                context,
                self._rebound(function),
                args,
                return_type=None,
                flags=self._flags(function),
                locals={},
                library=_Unoptimised(context.codegen(), function.__name__),
                pipeline_class=_Pipeline,
            )
            # Numba's working notes on all the kernels would take hundreds of megabytes.
            self.lowered[function, args] = result._replace(type_annotation=None, metadata=None)
            del result
            gc.collect(0)
        return self.lowered[function, args]

    def _flags(self, function: Any) -> Any:
        flags = compiler.Flags()
        flags.no_compile = flags.no_cpython_wrapper = flags.no_cfunc_wrapper = True
        flags.nrt = False
        flags.no_rewrites = "IndexError" not in function.__code__.co_names  # A raise needs them.
        flags.boundscheck = self.checked or hasattr(function, "guarded")
        flags.error_model = "python" if flags.boundscheck else "numpy"
        flags.forceinline = function.always_inline and not self.checked
        return flags

    def _rebound(self, function: Function) -> Function:
        """A copy of a kernel whose global names mean things that Numba understands."""
        scope = dict(function.__globals__)
        for name in scope.keys() & function.__code__.co_names:
            scope[name] = self._stand_in(scope[name])
        return FunctionType(function.__code__, scope)

    def _stand_in(self, value: Any) -> Any:
        if isinstance(value, IntEnum):
            return int(value)
        if not isinstance(value, type | FunctionType):
            return value
        if value not in self.stand_ins:
            self.stand_ins[value] = self._translate(value)
        return self.stand_ins[value]

    def _translate(self, value: Any) -> Any:
        if isinstance(value, type) and issubclass(value, IntEnum):
            constants = ModuleType(value.__name__)  # Numba folds a module's attributes.
            vars(constants).update({name: int(item) for name, item in value.__members__.items()})
            return constants
        if isinstance(value, type) and issubclass(value, ctypes.Structure):
            maker = _callable(value.__name__, new_record(value))
            maker.__dict__["storage"] = value
            return maker
        if planner := PRIMITIVES.get(value) or VECTOR_PRIMITIVES.get(value):
            return _callable(value.__name__, planner)
        if hasattr(value, "always_inline") or hasattr(value, "per_game"):
            return _callable(value.__name__, lambda args: self._plan_call(value, args))
        return value

    def _plan_call(self, function: Function, args: tuple[Any, ...]) -> Plan:
        callee = self.lower(function, args)

        def emit(context: Any, builder: Any, *values: Any) -> Any:
            return context.call_internal(builder, callee.fndesc, callee.signature, values)

        is_worth_two = hasattr(function, "specialised") and self.game.is_plain is not never_plain
        return callee.signature.return_type, self._twice(emit, args) if is_worth_two else emit

    def _twice(self, emit: Function, args: tuple[Any, ...]) -> Function:
        """`if is_plain(setup): call() else: call()`."""
        place = args.index(type_of(self.game.setup, fixed=True))
        _, emit_test = self._plan_call(self.game.is_plain, args[place : place + 1])

        def emit_both(context: Any, builder: Any, *values: Any) -> Any:
            results = []
            with builder.if_else(emit_test(context, builder, values[place])) as branches:
                for branch in branches:
                    with branch:
                        results.append((emit(context, builder, *values), builder.block))
            joined = builder.phi(results[0][0].type)
            for result in results:
                joined.add_incoming(*result)
            return joined

        return emit_both

    def link(self) -> Any:
        helpers, wrappers = {}, ir.Module()
        for (function, _), result in self.lowered.items():
            if not (self.checked or function.__dict__["always_inline"]):
                wrap(result, wrappers)
            helpers.update(dict.fromkeys(result.library._linking_libraries))
        program = _linked([result.library._final_module for result in self.lowered.values()])
        program.link_in(llvm.parse_assembly(str(wrappers)))
        for helper in helpers:
            program.link_in(helper._get_module_for_linking(), preserve=True)
        return program


def _linked(modules: Sequence[Any]) -> Any:
    """By halves, as each link reads through all of the module that it adds to."""
    if len(modules) == 1:
        return modules[0]
    program = _linked(modules[: len(modules) // 2])
    program.link_in(_linked(modules[len(modules) // 2 :]))
    return program


def _widened(arg: Any) -> Any:
    """One type for all integers, so that a kernel is not lowered again for each constant."""
    return types.int64 if isinstance(arg, types.Integer) else types.unliteral(arg)


def _callable(name: str, planner: Planner) -> Function:
    """A function that exists only in compiled code, where `planner` says what a call does."""

    def placeholder() -> None: ...

    placeholder.__name__ = placeholder.__qualname__ = name

    class Typing(AbstractTemplate):  # type: ignore[misc]
        key = staticmethod(placeholder)

        def generic(self, args: tuple[Any, ...], kws: object) -> Any:
            if kws:
                raise TypeError(f"pass the arguments of {name} by position")
            widened = tuple(map(_widened, args))
            return planner(widened)[0](*widened)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = planner(signature.args)[1](context, builder, *values)
        return context.get_dummy_value() if signature.return_type == types.none else result

    types_calls_to(placeholder, types.Function(Typing))
    lower_builtin(placeholder, types.VarArg(types.Any))(emit)
    return placeholder


@contextmanager
def _no_collecting() -> Iterator[None]:
    """`lower` collects each kernel's garbage. Searching the older objects would only take time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def _blaming_the_author() -> Iterator[None]:
    """Numba's message is of pages. Its first place outside this package is the innermost."""
    try:
        yield
    except RecursionError:
        raise InputError("Kernels may not call each other in a circle. Use a loop.") from None
    except (errors.NumbaError, TypeError) as error:
        text, package = re.sub(r"\x1b\[\d*m", "", str(error)), Path(__file__).parents[2]
        places = re.findall(r'(?:File "|at )([^"\n]+\.py)(?:", line | \()(\d+)', text)
        own = (
            f"{Path(file).name}, line {line}: "
            for file, line in places
            if not {package, Path(errors.__file__).parents[1]} & {*Path(file).resolve().parents}
        )
        causes = {
            "is fixed": "a kernel may not change setup",
            "assigned whole": "a pile or a record cannot be assigned. Move cards with take and put",
        }
        cause = next((causes[key] for key in causes if key in text), "this cannot be compiled")
        raise InputError(
            f"{next(own, '')}{cause}. Check the names of fields, and that each variable and each "
            "kernel's result is always of one type: a whole number, or one kind of record."
        ) from None


def build(game: Kernels, exports: Mapping[Function, tuple[Any, ...]], checked: bool) -> bytes:
    """An object file in which each export, given its arguments' ctypes, is `evenhand_NAME`.

    `checked` code raises on an index out of bounds, a field's overflow and a division by zero.
    """
    with global_compiler_lock, _no_collecting():
        job = _Build(game, checked)
        names = {}
        for function, storages in exports.items():
            args = tuple(type_of(storage, fixed=storage is game.setup) for storage in storages)
            with _blaming_the_author() if game.is_authored else nullcontext():
                entry = job.lower(function, args)
            names[entry.fndesc.mangled_name] = f"evenhand_{function.__name__}"
        program = job.link()

        for symbol in (*program.functions, *program.global_variables):
            if symbol.name in names:
                symbol.name = names[symbol.name]
            elif not symbol.is_declaration:
                symbol.linkage = "internal"
        machine = target_machine()
        program.triple, program.data_layout = machine.triple, str(machine.target_data)
        _optimise(program, machine, checked)
        return bytes(machine.emit_object(program))


def _optimise(program: Any, machine: Any, checked: bool) -> None:
    """Kernels' loops are short. Unrolling one of unknown length only adds branches to miss."""
    tuning = llvm.create_pipeline_tuning_options(speed_level=1 if checked else 3)
    tuning.loop_vectorization = False
    llvm.set_option("", "-unroll-runtime=false")
    if has_feature("cmov"):  # Or `min` and `max` in a loop become branches.
        llvm.set_option("", "-x86-cmov-converter=false")
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(program, passes)
