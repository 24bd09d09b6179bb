"""The counts of cards that meet, against a product of matrices."""

from typing import Annotated

import numpy as np
import pytest

from simulator.engine.counting.meetings import (
    MAX_ADJUSTED,
    Backlog,
    Meetings,
    clear_backlog,
    count_meetings,
    triangle,
)
from simulator.engine.language.kernels import kernel
from simulator.engine.language.records import Array, as_numbers, fill, record
from simulator.engine.protocol import Deck
from tests.engine.compiling import compiled


@record
class Table:
    backlog: Backlog
    meetings: Meetings
    held: Annotated[Array[Deck], 2]


@kernel
def meet(table: Table, is_last: int) -> None:
    held = table.held
    count_meetings(table.backlog, table.meetings, held, held[0].size, held[1].size)
    if is_last:
        clear_backlog(table.backlog, table.meetings)


@pytest.fixture(scope="module")
def count():
    return compiled(meet, checked=True)


def assert_counted(count, table, deals, pool):
    as_numbers(table.meetings)[:] = 0
    for number, decks in enumerate(deals):
        for deck, cards in zip(table.held, decks, strict=True):
            deck.size = len(cards)
            fill(deck.cards, cards)
        count(table, number == len(deals) - 1)
    copies = np.array([[np.bincount(cards, minlength=pool) for cards in each] for each in deals])
    surpluses = (copies[:, 0] - copies[:, 1]).astype(float)
    products = surpluses.T @ surpluses
    np.fill_diagonal(products, (products.diagonal() - copies.sum(axis=(0, 1))) / 2)
    found = as_numbers(table.meetings)
    assert (found[: triangle(pool)] == products[np.tril_indices(pool)]).all()
    assert not found[triangle(pool) :].any()


@pytest.mark.parametrize("pool", [3, 64, 65, 300, MAX_ADJUSTED])
def test_decks_of_any_size_twice_over_in_one_backlog(count, pool):
    rng, table = np.random.default_rng(pool), Table()
    for deals in (400, 7):
        decks = [[rng.integers(pool, size=rng.integers(1, 60)) for _ in "ab"] for _ in range(deals)]
        assert_counted(count, table, decks, pool)


@pytest.mark.parametrize("copies", [20, 127, 128, 500])
def test_many_copies_of_a_card_overflow_nothing(count, copies):
    lopsided, even = [[1] * copies + [2], [70] * copies], [list(range(20)), list(range(10, 30))]
    assert_counted(count, Table(), [even, lopsided] * 100, 71)
