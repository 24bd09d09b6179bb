"""Reprints, short names, unfinished rows and files named after a card type."""

import pytest

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.reading import read_pool
from simulator.inputs.decks.lists import read_decks
from simulator.inputs.schema import Column, Kind, Schema

SCHEMA = Schema(
    (
        Column("type", Kind.CHOICE, required=True, choices={"unit": "unit"}),
        Column("set", Kind.WORD),
        Column("might", Kind.INTEGER),
    ),
    variant="set",
    reprints=True,
    short_name=lambda name: name.removesuffix(" [foil]"),
    sheet_column="type",
    is_unfinished=lambda cells: not cells["might"],
)
SHEET = "name,set,might\nOx,B,1\nOx,A,2\nOx [foil],A,3\nEel [foil],A,4\nDraft,A,\n"


@pytest.fixture
def pool(tmp_path):
    (tmp_path / "units.csv").write_text(SHEET)
    return read_pool([tmp_path / "units.csv"], SCHEMA)


@pytest.mark.parametrize(("name", "might"), [("ox", 1), ("Ox (B)", 1), ("Ox (A)", 2), ("Eel", 4)])
def test_names(pool, name, might):
    for each in (pool, Pool.from_rows(pool.rows(), SCHEMA)):
        assert each[each.index(name)]["might"] == might


def test_an_unknown_set_gives_the_first_print(pool, tmp_path):
    (tmp_path / "deck.txt").write_text("2 Ox (ZZ)")
    (deck,) = read_decks(tmp_path / "deck.txt", pool)
    assert [pool[card]["set"] for card in deck.cards] == ["B", "B"]


def test_unfinished_rows_are_named_in_a_notice(pool, caplog):
    assert pool.find("Draft") is None
    (record,) = caplog.get_records("setup")
    assert '"Draft"' in record.getMessage()


def test_another_file_name_gives_no_type(tmp_path):
    (tmp_path / "cards.csv").write_text(SHEET)
    with pytest.raises(InputError, match="no column for type"):
        read_pool([tmp_path / "cards.csv"], SCHEMA)
