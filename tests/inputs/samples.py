"""Made-up games for the readers' tests."""

import pytest
import xlsxwriter

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.reading import read_pool
from simulator.inputs.schema import Column, Kind, Schema
from simulator.inputs.specs.rules import Option, RuleBook

SIDES = {
    "north": ("top", "up", "n"),
    "east": ("right", "e"),
    "south": ("bottom", "down", "s"),
    "west": ("left", "w"),
}
TILES = Schema(
    (
        *(
            Column(side, Kind.INTEGER, aliases, required=True, low=1, high=10, ace=True)
            for side, aliases in SIDES.items()
        ),
        Column("level", Kind.INTEGER, high=10),
        Column("stars", Kind.INTEGER, ("rarity",), high=5),
        Column("element", Kind.WORD, blanks=("N",)),
        Column("type", Kind.WORD, blanks=("0",)),
        Column("set", Kind.WORD),
    ),
    variant="set",
)
ARMY = Schema(
    (
        Column("type", Kind.CHOICE, required=True, choices={"unit": "creature", "gear": "gear"}),
        Column("copies", Kind.INTEGER, ("qty",), default=1),
        Column("speed", Kind.INTEGER),
        Column("unique", Kind.FLAG),
        Column("tags", Kind.LIST),
        Column("text", Kind.TEXT),
    ),
    sheet_column="type",
    check=lambda row: ["gear has no speed."] if row["type"] == "gear" and row["speed"] else [],
)
HEADER = "name,north,east,south,west"


def write(folder, content, name="cards.csv"):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def write_workbook(folder, sheets, name="cards.xlsx"):
    with xlsxwriter.Workbook(folder / name) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return folder / name


def load(folder, content, name="cards.csv", schema=TILES, **options):
    return read_pool([write(folder, content, name)], schema, **options)


def sides(pool):
    return {card.name: tuple(card[side] for side in SIDES) for card in pool}


def pool_of(*names):
    return Pool.from_rows([{"name": name, "type": "creature"} for name in names], ARMY)


def refusal(function, *arguments, **options):
    with pytest.raises(InputError) as caught:
        function(*arguments, **options)
    return str(caught.value)


def rule_book(folder):
    folder = folder / "sets"
    folder.mkdir()
    write(folder, 'description = "The usual."\ncombo = true\n', "usual.toml")
    write(folder, 'description = "Nothing on."\n', "bare.toml")
    write(folder, 'base = "usual,same"\nbanned = ["Imp"]\n[options]\nrounds = 5\n', "open.toml")
    switches = ("same", "same-wall", "combo", "open", "order", "chaos")
    return RuleBook(
        options=(
            *(Option(name, False, "") for name in switches),
            Option("rounds", 20, "", low=1, high=100),
            Option("chance", 0.3, "", high=1),
            Option("draw", "3/3/3", "", choices=("9", "3/3/3")),
            Option("max-level", None, "", kind=int),
        ),
        folder=folder,
        default="usual",
        implied=lambda name, values: {"same": True} if name == "same-wall" and values[name] else {},
        check=lambda values: ["order and chaos clash."] * (values["order"] and values["chaos"]),
    )
