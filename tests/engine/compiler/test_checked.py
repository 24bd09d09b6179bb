"""The conformance suite relies on checked builds to notice a kernel that leaves its memory."""

from typing import Annotated

import pytest

from simulator.engine.language.kernels import kernel
from simulator.engine.language.records import I8, Array, record
from tests.engine.compiling import compiled


@record
class Shelf:
    items: Annotated[Array[I8], 4]
    last: I8


@kernel
def store(shelf: Shelf, index: int, item: int, last: int) -> int:
    shelf.items[index] = item
    shelf.last = last
    return 12 // shelf.last


@pytest.fixture
def checked_store():
    return compiled(store, checked=True)


def test_values_at_the_limits_are_stored(checked_store):
    shelf = Shelf()
    assert checked_store(shelf, 0, -128, 4) == 3
    assert checked_store(shelf, 3, 127, -5) == -3
    assert (list(shelf.items), shelf.last) == ([-128, 0, 0, 127], -5)


@pytest.mark.parametrize(
    ("index", "item", "last", "error"),
    [
        (4, 1, 1, IndexError),
        (-1, 1, 1, IndexError),
        (0, 128, 1, OverflowError),
        (0, -129, 1, OverflowError),
        (0, 0, 128, OverflowError),
        (0, 0, 0, ZeroDivisionError),
    ],
)
def test_a_fault_raises_before_it_writes(checked_store, index, item, last, error):
    shelf = Shelf()
    with pytest.raises(error):
        checked_store(shelf, index, item, last)
    assert not any(bytes(shelf))
