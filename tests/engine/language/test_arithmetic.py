"""A network's primitives against NumPy, on each kind of processor that has code of its own."""

from typing import Annotated

import numpy as np
import pytest

from simulator.engine.compiler import vectors
from simulator.engine.compiler.machine import has_feature
from simulator.engine.language.kernels import (
    add_products,
    add_scaled,
    add_times,
    clamp_all,
    dot,
    kernel,
)
from simulator.engine.language.records import I8, I16, I32, Array, as_numbers, record
from tests.engine.compiling import compiled

WIDE, NARROW = 64, 16

both_ways = pytest.mark.parametrize("run", [lambda function: function, compiled], ids=["py", "jit"])


@record
class Parts:
    layer: Annotated[Array[I16], WIDE]
    row: Annotated[Array[I16], WIDE]
    small: Annotated[Array[I8], WIDE]
    weights: Annotated[Array[Array[I16]], WIDE // 2, 2 * NARROW]
    sums: Annotated[Array[I32], NARROW]
    last: Annotated[Array[I32], NARROW]


def drawn(**reaches):
    parts, rng = Parts(), np.random.default_rng(1)
    for name, reach in reaches.items():
        numbers = as_numbers(getattr(parts, name))
        numbers[:] = rng.integers(-reach, reach, numbers.shape)
    return parts, [as_numbers(getattr(parts, name)).astype(np.int64) for name in reaches]


@kernel
def scale(parts: Parts, amount: int) -> None:
    add_scaled(parts.layer, parts.row, amount)


@kernel
def add_multiple(parts: Parts, times: int) -> None:
    add_times(parts.layer, parts.small, times)


@kernel
def multiply(parts: Parts) -> None:
    add_products(parts.sums, parts.weights, parts.layer)


@kernel
def finish(parts: Parts, high: int) -> int:
    clamp_all(parts.sums, 0, high)
    return dot(parts.sums, parts.last)


@both_ways
@pytest.mark.parametrize("amount", [0, 1, 1 << 14, -(1 << 15), (1 << 15) - 1])
def test_a_scaled_row_is_rounded_down_and_saturates(run, amount):
    parts, (layer, row) = drawn(layer=1 << 15, row=1 << 15)
    run(scale)(parts, amount)
    assert list(parts.layer) == list(np.clip(layer + row * amount // 65536, -32768, 32767))


@both_ways
@pytest.mark.parametrize("times", [0, 1, -127])
def test_a_multiple_of_narrower_numbers_is_added(run, times):
    parts, (layer, small) = drawn(layer=1 << 14, small=1 << 7)
    run(add_multiple)(parts, times)
    assert list(parts.layer) == list(layer + small * times)


def check_products(function):
    parts, (layer, weights, sums) = drawn(layer=4096, weights=4096, sums=1 << 20)
    function(parts)
    matrix = weights.reshape(WIDE // 2, NARROW, 2).transpose(0, 2, 1).reshape(WIDE, NARROW)
    assert list(parts.sums) == list(sums + layer @ matrix)


@both_ways
def test_products_are_a_matrix_times_a_vector(run):
    check_products(run(multiply))


@pytest.mark.parametrize("kept", [(), ("avx2",)])
def test_products_are_the_same_on_a_plainer_processor(monkeypatch, kept):
    monkeypatch.setattr(vectors, "has_feature", lambda name: name in kept and has_feature(name))

    @kernel
    def plainly(parts: Parts) -> None:
        add_products(parts.sums, parts.weights, parts.layer)

    check_products(compiled(plainly))


@both_ways
def test_a_dot_product_has_64_bits(run):
    parts, (sums, last) = drawn(sums=1 << 24, last=1 << 16)
    assert run(finish)(parts, 1 << 22) == np.clip(sums, 0, 1 << 22) @ last
