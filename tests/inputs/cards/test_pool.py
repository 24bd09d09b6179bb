import json

import polars as pl
import pytest

from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.reading import select
from tests.inputs.samples import ARMY, load, pool_of, refusal, write

NAMES = ["Potion", "Potion+", "Go!", "Go?", "???", "火の竜", "ガ", "カ", "The Witch's Hat", "Æther"]
SHEET = """name,type,speed,unique,tags,Art Cost,Artist
Imp,unit,3,x,small;red,1.5,Studio
Elf,unit,7,,small,2,
Axe,gear,,,,,007
"""


@pytest.fixture
def pool(tmp_path):
    return load(tmp_path, SHEET, schema=ARMY)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((name, name) for name in NAMES),
        ("potion +", "Potion+"),
        ("GO!", "Go!"),
        ("witchs hat", "The Witch's Hat"),
        ("The Pótion", "Potion"),
        ("aether", "Æther"),
    ],
)
def test_a_name_is_found_as_typed(typed, meant):
    pool = pool_of(*NAMES)
    assert pool[pool.index(typed)].name == meant


@pytest.mark.parametrize("typed", ["Go", "Potion++", "Potoin", "!!!", ""])
def test_a_near_or_ambiguous_name_is_not_a_match(typed):
    assert pool_of(*NAMES).find(typed) is None


def test_the_frame_has_typed_columns(pool):
    assert list(pool.frame().schema.items()) == [
        ("name", pl.String),
        ("type", pl.String),
        ("copies", pl.Int64),
        ("speed", pl.Int64),
        ("unique", pl.Boolean),
        ("tags", pl.List(pl.String)),
        ("text", pl.String),
        ("art_cost", pl.Float64),
        ("artist", pl.String),
    ]


def test_rows_round_trip_and_are_checked_again(pool):
    rows = json.loads(json.dumps(pool.rows()))
    assert Pool.from_rows(rows, ARMY).cards == pool.cards
    assert "2 cards are named" in refusal(Pool.from_rows, [*rows, rows[0]], ARMY)
    rows[0]["speed"], rows[1]["speed"] = 2, -1
    message = refusal(Pool.from_rows, rows, ARMY)
    assert "item 1: gear has no speed" in message
    assert "item 2, column speed" in message


@pytest.mark.parametrize(
    ("where", "kept"),
    [
        ("speed <= 3", ["Imp"]),
        ('QTY = 1 and "Art Cost" > 1.5', ["Elf"]),
        ("speed IS NULL OR name = 'from; select'", ["Axe"]),
        ("array_contains(tags, 'small')", ["Elf", "Imp"]),
    ],
)
def test_where_keeps_cards(pool, where, kept):
    assert [card.name for card in select(pool, where)] == kept


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("sped > 1", 'Did you mean "speed"?'),
        ("speed > 99", "keeps none of the 3 cards"),
        ("type = 'Gear'", 'spell "Gear" as "gear"'),
        ("speed", "not true or false"),
        ("speed > 1 oops", "Write a condition"),
        ("speed > 1) OR (true", "brackets"),
    ],
)
def test_a_bad_where_is_refused(pool, where, cause):
    assert cause in refusal(select, pool, where)


def test_where_cannot_read_a_file(pool, tmp_path):
    path = write(tmp_path, "name\nImp\n", "other.csv")
    assert "not a query" in refusal(select, pool, f"name IN (SELECT name FROM read_csv('{path}'))")


def test_a_negation_reports_the_empty_cells_it_drops(pool, caplog):
    assert [card.name for card in select(pool, "speed != 3")] == ["Elf"]
    assert "IS NULL" in caplog.text
