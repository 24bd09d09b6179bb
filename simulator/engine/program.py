"""One game's compiled kernels, callable from Python."""

import ctypes
import os
import pickle
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast, get_type_hints

from simulator.engine import (
    advising,
    batch,
    fixtures,
    probing,
    protocol,
    selfplay,
    variants,
    witness,
)
from simulator.engine.compiler.sources import digest_of
from simulator.engine.protocol import Kernels, Setup, State
from simulator.errors import RunError

F = TypeVar("F", bound=Callable[..., Any])

EXPORTS: tuple[Callable[..., Any], ...] = (
    batch.play_deals,
    probing.probe_deals,
    fixtures.play_fixtures,
    selfplay.study_deals,
    variants.vary_deck,
    advising.try_moves,
    witness.find_deciders,
    protocol.draw_deck,
    batch.choose,
    protocol.list_moves,
    protocol.play,
    protocol.redeal,
    protocol.exact_result,
)


class _Raised(ctypes.Structure):
    """How Numba describes an exception: its class and arguments, pickled at compile time."""

    _fields_ = (("data", ctypes.c_void_p), ("size", ctypes.c_int32))


class Program:
    """`program[play]` is `play` as machine code; with no code it is `play` itself."""

    def __init__(self, game: Kernels, code: bytes | None) -> None:
        self.game, self.code = game, code
        self._entries = {function: function for function in EXPORTS}
        if code is not None:
            from simulator.engine.compiler.machine import load_object

            self._engine = load_object(code)
            self._entries = {function: self._entry(function) for function in EXPORTS}

    def __getitem__(self, function: F) -> F:
        return cast(F, self._entries[function])

    def _entry(self, function: Callable[..., Any]) -> Callable[..., int]:
        parameters = [
            ctypes.POINTER(storage) if issubclass(storage, ctypes.Structure) else storage
            for storage in _parameters(self.game, function)
        ]
        # Numba's convention: a status is returned, and the result and exception are written out.
        outputs = ctypes.POINTER(ctypes.c_int64), ctypes.POINTER(ctypes.POINTER(_Raised))
        address = self._engine.get_function_address(f"evenhand_{function.__name__}")
        native = ctypes.CFUNCTYPE(ctypes.c_int32, *outputs, *parameters)(address)

        def call(*args: Any) -> int:
            result, raised = ctypes.c_int64(), ctypes.POINTER(_Raised)()
            if native(result, raised, *args) > 0:
                kind, details, _ = pickle.loads(ctypes.string_at(raised[0].data, raised[0].size))
                if self.game.is_authored:
                    raise RunError(
                        f"{self.game.name}: {details[0]}. Run evenhand verify on it, for the moves "
                        "that lead to this."
                    )
                raise kind(*details)
            return result.value

        return call


def _parameters(game: Kernels, function: Callable[..., Any]) -> tuple[Any, ...]:
    hints = get_type_hints(function, include_extras=True)
    storages = {State: game.state, Setup: game.setup, int: ctypes.c_int64}
    return tuple(storages.get(hint, hint) for name, hint in hints.items() if name != "return")


def source_digest(game: Kernels) -> str:
    signatures = (_parameters(game, entry) for entry in EXPORTS)
    records = (kind for each in signatures for kind in each if issubclass(kind, ctypes.Structure))
    return digest_of([*EXPORTS, *records, *vars(game).values()])


def load_program(game: Kernels) -> Program:
    """The game's program, obeying Numba's `NUMBA_DISABLE_JIT` and `NUMBA_BOUNDSCHECK` switches."""
    if os.environ.get("NUMBA_DISABLE_JIT") == "1":
        return Program(game, None)
    return compiled_program(game, os.environ.get("NUMBA_BOUNDSCHECK") == "1")


@cache
def compiled_program(game: Kernels, checked: bool) -> Program:
    from simulator.engine.compiler.cache import cached_code

    def compile_now() -> bytes:
        from simulator.engine.compiler.build import build

        return build(game, {entry: _parameters(game, entry) for entry in EXPORTS}, checked)

    return Program(game, cached_code(game.name, source_digest(game), checked, compile_now))
