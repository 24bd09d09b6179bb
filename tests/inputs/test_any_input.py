"""Whatever comes in, a reader gives a sound result or an InputError."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.reading import read_pool, select
from simulator.inputs.decks.lists import read_decks, read_names
from simulator.inputs.specs.rules import read_rules
from simulator.inputs.specs.scripts import read_scripts
from tests.inputs.samples import ARMY, TILES, load, pool_of, rule_book, write, write_workbook

seeded = settings(derandomize=True, max_examples=100, deadline=None, database=None)

WORDS = st.sampled_from(
    [
        *("name", "type", "speed", "tags", "cards", "decks", "count", "set", "Imp", "unit"),
        *("same", "no-", "base", "rounds", "open", ".toml", " and ", " in ", "2", "x", "1.5"),
        *"\n\t,;:=+#\"'()[]{}<*_ -",
    ]
)
TEXT = st.lists(WORDS | st.text(max_size=2), max_size=12).map("".join)
DATA_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | WORDS | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=10,
)
FILES = st.one_of(
    st.binary(max_size=40),
    TEXT,
    TEXT.map("name,type,tags,notes\nElf,unit,a,b\n{}".format),
    TEXT.map("name,type,tags\n{0},unit,{0}".format),
    DATA_VALUES.map(json.dumps),
    DATA_VALUES.map(lambda value: json.dumps([{"name": "Imp", "type": "unit", "tags": value}])),
)
POOL = pool_of("Imp", "Elf")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("any")


@pytest.fixture(scope="module")
def book(folder):
    return rule_book(folder)


@seeded
@given(FILES, st.none() | TEXT, st.lists(TEXT.map("Imp:{}".format), max_size=1))
def test_a_pool_that_loads_survives_being_saved(folder, content, columns, patches):
    for options in ({}, {"columns": columns}, {"patches": patches}):
        try:
            pool = load(folder, content, schema=ARMY, **options)
        except InputError:
            continue
        assert Pool.from_rows(json.loads(json.dumps(pool.rows())), ARMY).cards == pool.cards
        assert [pool.index(name) for name in pool.frame()["name"]] == list(range(len(pool)))


@seeded
@given(st.integers(0, 4_000), st.binary(max_size=4))
def test_a_damaged_workbook_is_refused_or_read_right(folder, start, junk):
    path = write_workbook(folder, {"Cards": [["name", *"nesw"], ["Imp", 1, 2, 3, 4]]})
    data = path.read_bytes()
    path.write_bytes(data[:start] + junk + data[start + len(junk) :])
    with suppress(InputError):
        assert read_pool([path], TILES)[0]["west"] == 4


@seeded
@given(FILES, st.sampled_from(["a.txt", "a.csv", "a.json"]))
def test_a_deck_has_cards_or_an_error(folder, content, name):
    path = write(folder, content, name)
    decks = read_decks(path, POOL)
    assert decks
    assert all(bool(deck.cards or deck.unknown) == (deck.error is None) for deck in decks)
    with suppress(InputError):
        assert all(read_names(path))


@seeded
@given(TEXT)
def test_where_keeps_some_of_the_pool(where):
    with suppress(InputError):
        assert set() < set(select(POOL, where)) <= set(POOL)


@seeded
@given(TEXT)
def test_rules_set_every_option(folder, book, text):
    for spec in (text, str(write(folder, text, "mine.toml"))):
        with suppress(InputError):
            assert list(read_rules(spec, book).options) == [each.name for each in book.options]


@seeded
@given(FILES)
def test_scripts_are_records(folder, content):
    with suppress(InputError):
        scripts = read_scripts(write(folder, content, "script"))
        assert {type(script) for _, script in scripts} == {dict}
