"""Each primitive does what it says, in Python and in machine code."""

import random
from typing import Annotated

import pytest

from simulator.engine.compiler.primitives import PRIMITIVES
from simulator.engine.language import kernels
from simulator.engine.language.kernels import (
    add_into,
    add_where,
    bits,
    clear,
    clear_before,
    clear_where,
    copy_before,
    either,
    fetch_ahead,
    keep_highest_before,
    kernel,
    nth_of_many,
    raise_where,
    unfilled,
    union_at_once,
    where_any,
    where_at_least,
    where_equal,
    wrapping_product,
)
from simulator.engine.language.records import I16, I32, Array, fill, record
from simulator.engine.protocol import Setup
from tests.engine.compiling import compiled

ITEMS = [3, -7, 0, 3, 32_000, -32_768, 5, 4]

both_ways = pytest.mark.parametrize("run", [lambda function: function, compiled], ids=["py", "jit"])


@record
class Row:
    items: Annotated[Array[I16], len(ITEMS)]
    after: I16


def new_row():
    row = Row()
    fill(row.items, ITEMS)
    return row


@kernel
def equal(row: Row, value: int) -> int:
    return where_equal(row.items, value)


@kernel
def at_least(row: Row, value: int) -> int:
    return where_at_least(row.items, value)


@kernel
def overlapping(row: Row, mask: int) -> int:
    return where_any(row.items, mask)


@kernel
def united(row: Row, mask: int) -> int:
    return union_at_once(row.items, mask)


@kernel
def add(row: Row, mask: int, value: int) -> None:
    add_where(row.items, mask, value)


@kernel
def lift(row: Row, mask: int, value: int) -> None:
    raise_where(row.items, mask, value)


@kernel
def wipe(row: Row, mask: int, value: int) -> None:
    clear_where(row.items, mask)


@kernel
def choose(condition: int, left: int, right: int) -> int:
    return either(condition, left, right) + 100 * either(left < right, 1, 2)


@kernel
def multiply(left: int, right: int) -> int:
    return wrapping_product(left, right) + wrapping_product(left > 0, 1)


@kernel
def nth(mask: int, order: int) -> int:
    return nth_of_many(mask, order)


@kernel
def nth_without_help(mask: int, order: int) -> int:
    return nth_of_many(mask, order)


@both_ways
def test_comparisons_give_a_bit_for_each_item(run):
    row = new_row()
    assert [run(equal)(row, value) for value in (3, -32_768, 1)] == [0b1001, 0b10_0000, 0]
    assert [run(at_least)(row, value) for value in (4, -7)] == [0b1101_0000, 0b1101_1111]
    assert [run(overlapping)(row, mask) for mask in (0, 2, 6)] == [0, 0b1001, 0b1100_1001]


@kernel
def compare(row: Row, other: Row) -> int:
    return where_equal(row.items, other.items) << 8 | where_at_least(row.items, other.items)


@both_ways
def test_two_arrays_are_compared_item_by_item(run):
    other = Row()
    fill(other.items, [3, 0, 0, 2, 32_001, -32_768, -5, 5])
    assert run(compare)(new_row(), other) == 0b0010_0101_0110_1101


@kernel
def look_back(row: Row, least: int) -> None:
    keep_highest_before(row.items, least)


@both_ways
def test_each_item_becomes_the_highest_before_it(run):
    row = new_row()
    run(look_back)(row, -9)
    assert (list(row.items), row.after) == ([-9, 3, 3, 3, 3, 32_000, 32_000, 32_000], 0)
    fill(row.items, [9, 1, 2, 3, 4, 5, 6, 99])
    run(look_back)(row, 7)
    assert list(row.items) == [7, *[9] * 7]


@both_ways
def test_a_union_takes_the_items_of_its_mask(run):
    assert [run(united)(new_row(), mask) for mask in (0, 0b1000_0001, 0b1_0000_0010)] == [0, 7, -7]


@both_ways
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (add, [5, -5, 0, 3, 32_000, -32_766, 5, 6]),
        (lift, [3, 2, 0, 3, 32_000, 2, 5, 4]),
        (wipe, [0, 0, 0, 3, 32_000, 0, 5, 0]),
    ],
)
def test_changes_keep_to_their_mask_and_their_array(run, change, expected):
    row = new_row()
    run(change)(row, 0b11_1010_0011, 2)
    assert (list(row.items), row.after) == (expected, 0)


@record
class LongRow:
    items: Annotated[Array[I32], 45]  # Vectors of 32, 8, 4 and 1.
    after: I32


@kernel
def work_through(row: LongRow, other: LongRow, mask: int) -> int:
    add_where(row.items, mask, 100)
    add_into(row.items, other.items)
    return where_at_least(row.items, 100) ^ union_at_once(other.items, mask) << 45


@both_ways
def test_an_array_of_any_length_is_treated_whole(run):
    row, other, places = LongRow(), LongRow(), (0, 31, 32, 39, 40, 43, 44)
    fill(other.items, (place // 2 for place in range(45)))
    mask = sum(1 << place for place in places)
    assert run(work_through)(row, other, mask | 1 << 45) == mask | 0b11111 << 45
    assert list(row.items) == [place // 2 + 100 * (place in places) for place in range(45)]
    assert row.after == 0


@kernel
def read_unfilled(place: int) -> int:
    row = unfilled(Row)
    row.items[0] = 7
    return row.items[place]


def test_a_checked_build_fills_an_unfilled_record_with_junk():
    read = compiled(read_unfilled, checked=True)
    assert read(0) == 7
    assert read(1) != 0


@record
class Page:
    number: I16
    kept: Row
    spare: Row


@kernel
def copy_start(target: Page, source: Page) -> None:
    copy_before(target, source, source.spare)


@both_ways
def test_a_partial_copy_stops_at_the_field_named(run):
    target, source = Page(), Page(7, new_row(), new_row())
    source.kept.after = 9
    run(copy_start)(target, source)
    assert (target.number, list(target.kept.items), target.kept.after) == (7, ITEMS, 9)
    assert not any(target.spare.items)


@kernel
def clear_start(page: Page) -> None:
    clear_before(page, page.spare)


@both_ways
def test_a_partial_clearing_stops_at_the_field_named(run):
    page = Page(7, new_row(), new_row())
    page.kept.after = 9
    run(clear_start)(page)
    assert (page.number, any(page.kept.items), page.kept.after) == (0, False, 0)
    assert list(page.spare.items) == ITEMS


@kernel
def fetch_and_read(row: Row, index: int) -> int:
    fetch_ahead(row.items, index)
    return row.items[1]


@pytest.mark.parametrize("index", [0, len(ITEMS), -1, 1 << 40])
def test_fetching_ahead_is_harmless_at_any_index(index):
    assert compiled(fetch_and_read, checked=True)(new_row(), index) == ITEMS[1]


def test_a_checked_build_refuses_a_value_too_large_for_the_array():
    with pytest.raises(OverflowError):
        compiled(equal, checked=True)(new_row(), 3 + (1 << 16))


@both_ways
def test_either_takes_any_number_but_0_as_true(run):
    assert [run(choose)(condition, 7, 9) for condition in (0, 1, 2, -1 << 40)] == [109, *[107] * 3]
    assert run(choose)(0, 9, 7) == 207


@both_ways
def test_a_product_wraps_at_64_bits(run):
    assert run(multiply)(1 << 62, 6) == (-1 << 63) + 1
    assert run(multiply)(-3, 5) == -15


def assert_finds_every_bit(find):
    rng = random.Random(1)
    for size in range(1, 64):
        bits = sorted(rng.sample(range(63), size))
        mask = sum(1 << bit for bit in bits)
        assert [find(mask, order) for order in range(size)] == bits


@both_ways
def test_set_bits_are_counted_from_the_lowest(run):
    assert_finds_every_bit(run(nth))


def test_set_bits_are_found_on_a_processor_with_no_instruction_for_it(monkeypatch):
    monkeypatch.delitem(PRIMITIVES, kernels.nth_bit, raising=False)
    assert_finds_every_bit(compiled(nth_without_help))


@kernel
def set_field(setup: Setup) -> None:
    setup.options.same = True


@kernel
def set_item(setup: Setup) -> None:
    setup.star_starts[0] = 1


@kernel
def clear_record(setup: Setup) -> None:
    clear(setup.cards[0])


@kernel
def change_array(setup: Setup) -> None:
    add_where(setup.star_starts, 1, 1)


@pytest.mark.parametrize("writer", [set_field, set_item, clear_record, change_array])
def test_a_kernel_that_writes_to_the_setup_does_not_compile(writer):
    with pytest.raises(Exception, match="may not write to"):
        compiled(writer)


@kernel
def digits(mask: int, stop: int) -> int:
    """The positions below `stop` in base 64, once for each bit of 0b101."""
    written = 0
    for _ in bits(0b101):
        for position in bits(mask):
            if position >= stop:
                break
            written = 64 * written + position
    return written


@both_ways
@pytest.mark.parametrize("positions", [[], [1], [2, 9, 40], [5, 63]])
def test_a_loop_visits_the_set_bits_lowest_first(run, positions):
    mask = kernels.signed(sum(1 << position for position in positions))
    for stop in (9, 64):
        seen = 2 * [position for position in positions if position < stop]
        assert run(digits)(mask, stop) == sum(at * 64**n for n, at in enumerate(seen[::-1]))
