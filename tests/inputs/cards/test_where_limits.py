"""Conditions over the limits. Each is small enough to run, should its guard fail."""

import pytest

from simulator.inputs.cards import where_limits
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.where import select
from tests.inputs.samples import ARMY, refusal

POOL = Pool.from_rows(
    [
        {"name": "Imp", "type": "creature", "speed": 3, "tags": ["small", "red"]},
        {"name": "Old Axe", "type": "gear"},
    ],
    ARMY,
)


def nested(pattern, depth, core="name"):
    for _ in range(depth):
        core = pattern.replace("X", core)
    return core


@pytest.fixture(autouse=True)
def small_limits(monkeypatch):
    monkeypatch.setattr(where_limits, "MAX_BUILT_BYTES", 100_000)
    monkeypatch.setattr(where_limits, "MAX_TERMS", 2_000)


@pytest.mark.parametrize(
    "value",
    [
        "lpad(name, 200000, 'x')",
        "rpad(name, speed * 100000, 'x')",
        "repeat(name, 100000)",
        "repeat(repeat(name, 300), 300)",
        nested("replace(X, 'm', 'mmmmmmmmmm')", 6),
        "replace(repeat('m', 400), 'm', repeat('m', 400))",
        "regexp_replace(repeat('m', 1000), '.', '" + "m" * 200 + "', 'g')",
        " || ".join(["lpad(name, 500)"] * 20),
        "array_to_string(generate_series(1, 100000), '')",
        "array_to_string(range(0, 400), repeat('m', 400))",
    ],
)
def test_a_huge_value_is_refused(value):
    assert "could build over the limit" in refusal(select, POOL, f"length({value}) > 0")


@pytest.mark.parametrize(
    "where",
    [
        nested("nullif(X, 'a')", 11) + " = 'Imp'",
        nested("(X between false and true)", 11, "true"),
        "true" + " in (speed > 1, speed > 2)" * 11,
        nested("case X when 1 then 1 when 3 then 3 end", 11, "speed") + " = 3",
    ],
)
def test_nesting_that_multiplies_is_refused(where):
    assert "nests too many" in refusal(select, POOL, where)


@pytest.mark.parametrize("chain", ["+1" * 51, "*1" * 101], ids=["sums", "products"])
def test_a_long_chain_is_refused(chain):
    assert "chains too many" in refusal(select, POOL, f"speed{chain} > 0")


@pytest.mark.parametrize(
    "where",
    ["exists (select 1 from a cross join b)", "read_csv('a.csv') = 1", "read_parquet('a') = 1"],
)
def test_tables_and_files_are_refused(where):
    assert "not a query" in refusal(select, POOL, where)


@pytest.mark.parametrize(
    "where",
    [
        "lpad(name, 5, '*') = '**Imp'",
        "rpad(name, speed + 1, '!') = 'Imp!'",
        "repeat(name, 2) = 'ImpImp'",
        "name || '/' || type = 'Imp/creature'",
        "concat_ws('/', name, type) = 'Imp/creature'",
        nested("replace(X, ' ', '')", 12) + " = 'Imp'",
        "replace(name, name, type) = 'creature'",
        "speed + copies + 1 between 5 and 6",
        "speed + 0.5 >= avg(speed)",
        "array_to_string(tags, '+') = 'small+red'",
        "array_contains(generate_series(1, 3), speed)",
        "split_part(name, ' ', 1) = 'Imp'",
        "upper(left(trim(lower(name)), 1)) in ('I', 'J')",
        "row_number() over (order by name) = 1",
        "case type when 'creature' then speed else 0 end = 3",
        " or ".join(f"speed={number}" for number in range(150)),
    ],
)
def test_an_ordinary_condition_works(where):
    assert [card.name for card in select(POOL, where)] == ["Imp"]


def test_many_short_sums_are_no_chain():
    assert len(select(POOL, " or ".join(f"speed+1+1-2={n}" for n in range(60)))) == sum(
        card["speed"] in range(60) for card in POOL
    )
