import json
import zipfile

import pytest
import xlsxwriter

from simulator.inputs.cards.reading import read_pool
from tests.inputs.samples import ARMY, HEADER, TILES, load, refusal, sides, write, write_workbook

CLEAN = f"{HEADER}\nImp,1,2,3,4\nCafé Cat,10,7,6,5\n"
EXPECTED = {"Café Cat": (10, 7, 6, 5), "Imp": (1, 2, 3, 4)}
RECORDS = [
    {"name": "Imp", "top": 1, "right": 2.0, "bottom": "3", "left": 4},
    {"Name": "Café Cat", "top": "A", "right": 7, "bottom": 6, "left": 5},
]
SAVED = {
    "clean": CLEAN,
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-le"),
    "windows": CLEAN.replace("\n", "\r\n").replace(",", ";").encode("cp1252"),
    "old mac": CLEAN.replace("\n", "\r"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title and comments": "My set, second draft\n\n" + CLEAN.replace("Imp", "# weak\n,,,,\nImp"),
    "header twice": CLEAN.replace("Café", f"{HEADER}\nCafé"),
    "number column": f"#,{HEADER}\n#1,Imp,1,2,3,4\n#2,Café Cat,10,7,6,5\n",
    "aliases": ' LEFT , Up,right,Down,Card\n4,1,2,3, "Imp" \n5,❤️,7.0,6,Café  Cat\n',
    "prefixes": CLEAN.replace(HEADER, "card_name,Stat: North,tt_east,tt_south,West (1-10)"),
    "markdown": "|name|N|E|S|W|\n|--|--|--|--|--|\n|Imp|1|2|3|4|\n|Café Cat|A|7|6|5|\n",
    "json": json.dumps(RECORDS),
    "json under a key": json.dumps({"version": 2, "data": {"cards": RECORDS}}),
    "json lines": "\n".join(map(json.dumps, RECORDS)),
    "json by name": json.dumps(
        {name: {"sides": dict(zip("nesw", s, strict=True))} for name, s in EXPECTED.items()}
    ),
}


@pytest.mark.parametrize("form", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, form):
    assert sides(load(tmp_path, SAVED[form])) == EXPECTED


def test_every_problem_is_listed_with_its_place(tmp_path):
    lines = refusal(load, tmp_path, f"{HEADER}\nImp,11,2,,4\n\nCat,1,2.5,3,4\n").splitlines()
    assert [line.partition("cards.csv, ")[2].partition(":")[0] for line in lines] == [
        "row 2, column north",
        "row 2, column south",
        "row 4, column east",
    ]


def test_a_flood_of_problems_is_capped(tmp_path):
    rows = "".join(f"Card {number},0,1,1,1\n" for number in range(100))
    lines = refusal(load, tmp_path, f"{HEADER}\n{rows}").splitlines()
    assert (len(lines), lines[-1]) == (31, "... and at least 70 more.")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "holds no cards"),
        (HEADER, "holds no cards"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00", "is not text"),
        (b"PK\x03\x04 cut off", "not a readable XLSX"),
        (f"{HEADER}\nOgre, 2,1,2,3,4", "has 6 cells"),
        (f'{HEADER}\n"Imp,1,2,3,4\nCat,1,2,3,4', "line 2: a quotation mark"),
        (f"{HEADER}\n#REF!,1,2,3,4", "spreadsheet error"),
        (f"{HEADER}\nImp,1,2,3,4\nimp,1,2,3,5", "with a different west"),
        ("name,top,up,east,south,west\nImp,1,5,2,3,4", '"top" and "up" could both be north'),
        ("name,top speed,east,south,west\nImp,1,2,3,4", "no column for north"),
        ("set name,north,east,south,west\nCore,1,2,3,4", "no column for name"),
        ("name,nroth,east,south,west\nImp,1,2,3,4", 'Did you mean "nroth"?'),
        ('[{"name": "Imp", "top": 1, "top": 2}]', "has two values"),
        ('[{"name": "\\ud800"}]', "half of a Unicode character"),
        ("[" * 33 + "]" * 33, "32 levels"),
        ("[" * 100_000, "32 levels"),
        (b" " * 20_000_001, "20 MB"),
        (HEADER + "".join(f"\nC{number},1,2,3,4" for number in range(5_001)), "5,000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_doubtful_file_is_refused(tmp_path, content, cause):
    assert cause in refusal(load, tmp_path, content)


def test_lookalike_headers_take_no_column(tmp_path, caplog):
    text = f"Set Name,Top Speed,Max Level,{HEADER}\nCore,9,8,Imp,1,2,3,4"
    (card,) = load(tmp_path, text)
    assert (card.name, card["north"], card["set"], card["level"]) == ("Imp", 1, "Core", None)
    assert (card["top_speed"], card["max_level"]) == ("9", "8")
    assert '"Max Level" was not read as level' in caplog.text


def test_a_card_that_is_commented_out_is_reported(tmp_path, caplog):
    assert list(sides(load(tmp_path, CLEAN.replace("Imp", "#Imp")))) == ["Café Cat"]
    assert "skipped row 2" in caplog.text


def test_each_kind_of_cell(tmp_path):
    text = "name,type,qty,unique,tags,text\nNone,Units,,Yes,a/b; c,'=x \n'-Axe,GEAR,2,0,-,none"
    axe, none = load(tmp_path, text, schema=ARMY)
    assert (none.name, axe.name) == ("None", "-Axe")
    assert list(none.values.values()) == ["creature", 1, None, True, ("a/b", "c"), "=x"]
    assert list(axe.values.values()) == ["gear", 2, None, False, (), "none"]


def test_a_thousand_or_one_is_not_guessed(tmp_path):
    text = "name,type,speed\nImp,unit,1.000"
    assert "could be 1 or 1000" in refusal(load, tmp_path, text, schema=ARMY)


def test_spellings_of_a_word_become_the_commonest(tmp_path):
    words = ["FIRE", "fire", "fire", "N/A", "neutral", "n"]
    rows = "".join(f"C{number},1,2,3,4,{word}\n" for number, word in enumerate(words))
    pool = load(tmp_path, f"{HEADER},element\n{rows}")
    assert [card["element"] for card in pool] == ["fire"] * 3 + [None] * 3


def test_the_game_checks_each_row_after_patches(tmp_path):
    text = "name,type,speed\nAxe,gear,3"
    assert refusal(load, tmp_path, text, schema=ARMY).endswith("row 2: gear has no speed.")
    assert load(tmp_path, text, schema=ARMY, patches=["Axe:speed="])[0]["speed"] is None


def test_a_later_file_replaces_a_card_with_a_notice(tmp_path, caplog):
    write(tmp_path, f"{HEADER},set\nRed Bat,1,1,1,1,core\nImp,1,2,3,4,\nImp,1,2,3,4,", "a.csv")
    write(tmp_path, f"{HEADER},art\nRedBat,2,2,2,2,x", "b.csv")
    write(tmp_path, b"\0", "~$b.xlsx")
    pool = read_pool([tmp_path], TILES)
    assert sides(pool) == {"Imp": (1, 2, 3, 4), "RedBat": (2, 2, 2, 2)}
    assert [card["art"] for card in pool] == [None, "x"]
    assert 'replaces "Red Bat"' in caplog.text


def test_variants_share_a_name(tmp_path):
    pool = load(tmp_path, f"{HEADER},set\nImp,1,1,1,1,B\nImp,2,2,2,2,A\nCat,3,3,3,3,A")
    assert [card.name for card in pool] == ["Cat", "Imp (A)", "Imp (B)"]
    assert (pool[1].base_name, pool.find("imp (b)"), pool.find("Cat (A)")) == ("Imp", 2, 0)
    assert 'could be any of "Imp (A)", "Imp (B)"' in refusal(pool.index, "Imp")
    assert load(tmp_path, pool.frame().write_csv(), "again.csv").cards == pool.cards


def test_patches_edit_cells(tmp_path):
    text = f"{HEADER}\nAct 2: Imp,1,2,3,4"
    pool = load(tmp_path, text, patches=["act 2: imp:Top=A && Act 2: Imp:west=9"])
    assert sides(pool) == {"Act 2: Imp": (10, 2, 3, 9)}


@pytest.mark.parametrize(
    ("patch", "cause"),
    [
        ("Imp:north=11", "from 1 to 10"),
        ("Imp:north=+1", "does not add"),
        ("Impp:north=1", 'Did you mean "Imp"?'),
        ("Imp:nort=1", 'Did you mean "north"?'),
        ("Imp:name=Elf", "cannot rename"),
        ("Imp north 1", "CARD:COLUMN=VALUE"),
    ],
)
def test_a_bad_patch_is_refused(tmp_path, patch, cause):
    assert cause in refusal(load, tmp_path, CLEAN, patches=[patch])


def test_a_workbook_takes_types_from_its_sheets(tmp_path, caplog):
    sheets = {
        "Notes": [["Second draft"]],
        "Creatures": [[], ["Our units"], ["Name", "Speed", "Unique"], ["Imp", 7, True]],
        "Gear": [["Name", "Tags"], [1984, "old"]],
    }
    book, imp = read_pool([write_workbook(tmp_path, sheets)], ARMY)
    assert (book.name, book["type"]) == ("1984", "gear")
    assert (imp["type"], imp["speed"], imp["unique"]) == ("creature", 7, True)
    assert imp.origin.endswith('sheet "Creatures", row 4')
    assert '"Notes": skipped' in caplog.text


def test_workbook_cells_that_read_as_empty_are_reported(tmp_path, caplog):
    with xlsxwriter.Workbook(tmp_path / "cards.xlsx") as book:
        sheet = book.add_worksheet("Creatures")
        sheet.write_row(0, 0, ["name", "speed", "tags"])
        sheet.write_column(1, 0, ["Imp", "Elf"])
        sheet.write_formula("B2", "=1/0", None, "#DIV/0!")
        sheet.merge_range("C2:C3", "small")
    read_pool([tmp_path / "cards.xlsx"], ARMY)
    assert "formula error, and are read as empty: B2" in caplog.text
    assert "first row gets their value: C2:C3" in caplog.text


def test_oversized_workbooks_are_refused(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "wide.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "name")
        sheet.write("XFD1000", "stray")
    assert "stray cells" in refusal(read_pool, [tmp_path / "wide.xlsx"], TILES)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(100_000_001))
    assert "100 MB" in refusal(read_pool, [tmp_path / "big.xlsx"], TILES)
