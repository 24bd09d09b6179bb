"""A workbook comes back with its edited cells changed and marked, and nothing else touched."""

import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from matplotlib.image import imsave

from simulator.games import find_game
from simulator.inputs.cards.reading import read_pool
from simulator.inputs.formats.workbook_edits import MARK
from simulator.inputs.rewriting.workbooks import keep_workbooks, workbooks_back

HEADER = ["name", "north", "east", "south", "west"]
IMP, BAT = ["Imp", 1, 2, 3, 4], ["Bat", 5, 6, 7, 8]
SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture(autouse=True)
def _in_scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(rows, path="set.xlsx", at=(0, 0), then=None):
    """A tuple is a formula and its stored value."""
    Path(path).parent.mkdir(exist_ok=True)
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet("Cards")
        for row, cells in enumerate(rows, at[0]):
            for column, cell in enumerate(cells, at[1]):
                if isinstance(cell, tuple):
                    sheet.write_formula(row, column, cell[0], None, cell[1])
                else:
                    sheet.write(row, column, cell)
        if then:
            then(book, sheet)
    return Path(path)


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repack(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)


def back(paths, changes, game="triad", columns=None, patches=()):
    """Saves in out/, and checks that what comes back reads as the tuned cards."""
    schema = find_game(game).schema
    pool = read_pool(paths, schema, columns=columns, patches=patches)
    kept = json.loads(json.dumps(keep_workbooks(paths, schema, columns, pool, lambda name: True)))
    files, notes = workbooks_back(kept, schema, changes)
    for name, data in files.items():
        path = Path("out", name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        for card in read_pool([path], schema, columns=columns):
            for column in schema.by_name:
                old = pool[pool.index(card.name)][column]
                assert card[column] == changes.get((card.name, column), old)
    return list(files), " ".join(notes)


def marked(name="set.xlsx"):
    book = openpyxl.load_workbook(Path("out", name))
    cells = (cell for sheet in book for row in sheet.rows for cell in row)
    return {cell.coordinate: cell.value for cell in cells if cell.fill.fgColor.rgb == MARK}


@pytest.mark.filterwarnings("ignore:.* extension is not supported")
def test_all_but_the_edited_cell_stays():
    def furnish(book, sheet):
        sheet.write("D4", 1, book.add_format({"bold": True, "num_format": "0.0", "border": 1}))
        sheet.write_comment("D4", "Too low?")
        sheet.conditional_format("D4:G5", {"type": "data_bar", "data_bar_2010": True})
        rule = {"validate": "integer", "criteria": ">", "value": 0, "input_message": "One\nTwo"}
        sheet.data_validation("D4:G5", rule)
        imsave(image := io.BytesIO(), [[0, 1]], format="png")
        sheet.insert_image("K1", "art.png", {"image_data": image})
        chart = book.add_chart({"type": "bar"})
        chart.add_series({"values": "=Cards!$D$4:$D$5"})
        book.add_worksheet("Notes").insert_chart("A1", chart)
        Path("macros.bin").write_bytes(b"macros")
        book.add_vba_project("macros.bin")

    rows = [["My set"], [*HEADER, "sum"], [*IMP, ("=SUM(D4:G4)", 10)], BAT]
    path = write(rows, "set.xlsm", (1, 2), furnish)
    assert back([path], {("Imp", "north"): 9}) == (["set.xlsm"], "")
    assert marked("set.xlsm") == {"D4": 9}
    before, after = parts(path), parts("out/set.xlsm")
    assert list(before) == list(after)
    changed = {name for name in before if before[name] != after[name]}
    assert changed <= {SHEET, "xl/styles.xml", "xl/workbook.xml", "xl/_rels/workbook.xml.rels"}
    assert b"<f>SUM(D4:G4)</f><v>10</v>" in after[SHEET]
    assert b"x14:dataBar" in after[SHEET]
    sheet = openpyxl.load_workbook("out/set.xlsm")["Cards"]
    cell = sheet["D4"]
    assert (cell.font.b, cell.number_format, cell.border.top.style) == (True, "0.0", "thin")
    assert cell.comment.text == "Too low?"
    assert sheet.data_validations.dataValidation[0].prompt == "One\nTwo"


def test_formulas_keep_their_values_unless_edited_and_are_recalculated_on_opening():
    path = write([HEADER, ["Imp", ("=0+1", 1), ("=B2+1", 2), 3, 4]])
    contents = parts(path)
    contents["xl/workbook.xml"] = re.sub(rb"<calcPr[^>]*>", b"", contents["xl/workbook.xml"])
    contents["xl/calcChain.xml"] = b'<calcChain><c r="B2" i="1"/></calcChain>'
    link = b'<Relationship Id="c" Type="x/calcChain" Target="calcChain.xml"/></Relationships>'
    links = "xl/_rels/workbook.xml.rels"
    repack(path, contents | {links: contents[links].replace(b"</Relationships>", link)})
    _, notes = back([path], {("Imp", "north"): 5})
    assert "replace the formulas in Cards!B2." in notes
    assert "their values in Cards!C2." in notes
    after = parts("out/set.xlsx")
    assert b"<f>B2+1</f><v>2</v>" in after[SHEET]
    assert b'fullCalcOnLoad="1"' in after["xl/workbook.xml"]
    assert "xl/calcChain.xml" not in after
    assert b"calcChain" not in after[links]


def test_cells_that_shared_an_edited_formula_keep_it():
    path = write([HEADER, ["Imp", ("=C2-1", 1), 2, 3, 4], ["Bat", ("=C3-1", 5), 6, 7, 8]])
    sheet = parts(path)[SHEET].replace(b"<f>C2-1", b'<f t="shared" si="0" ref="B2:B3">C2-1')
    repack(path, parts(path) | {SHEET: sheet.replace(b"<f>C3-1</f>", b'<f t="shared" si="0"/>')})
    back([path], {("Imp", "north"): 4})
    assert b"<f>C3-1</f><v>5</v>" in parts("out/set.xlsx")[SHEET]


def test_part_of_an_array_formula_is_not_edited():
    def array(book, sheet):
        sheet.write_array_formula("B2:B3", "{=C2:C3-1}", None, 1)
        sheet.write("B3", 5)

    files, notes = back([write([HEADER, IMP, BAT], then=array)], {("Bat", "north"): 4})
    assert files == []
    assert re.search("Cards!B3 .* array formula B2:B3.* cards.csv", notes)


@pytest.mark.parametrize(
    ("cell", "after"),
    [("1-1-1-5", "1-10-2-5"), ("[1, 1, 1, A]", "[1, A, 2, A]"), ("111A", "1A2A"), (1115, "1A25")],
)
def test_numbers_in_one_cell(cell, after):
    path = write([["name", "ranks"], ["Imp", cell]])
    back([path], {("Imp", "east"): 10, ("Imp", "south"): 2}, columns="north+east+south+west=ranks")
    assert marked() == {"B2": after}


def test_every_sheet_and_every_repeat_of_a_card_is_edited():
    def second(book, sheet):
        more = book.add_worksheet("More")
        for row, cells in enumerate([HEADER[::-1], BAT[::-1], IMP[::-1]]):
            more.write_row(row, 0, cells)

    back([write([HEADER, IMP], then=second)], {("Imp", "north"): 2, ("Bat", "west"): 1})
    assert marked() == {"B2": 2, "D3": 2, "A2": 1}


@pytest.mark.parametrize(("total", "also"), [(("=SUM(B2:B3)", 6), {}), (6, {"B4": 8})])
def test_a_row_of_totals_still_adds_up(total, also):
    back([write([HEADER, IMP, BAT, ["Total", total]])], {("Imp", "north"): 3})
    assert marked() == {"B2": 3} | also
    assert openpyxl.load_workbook("out/set.xlsx", data_only=True).active["B4"].value == 8


def test_patches_are_edits_and_their_text_stays_text():
    path = write([[*HEADER, "note", "art"], [*IMP, None, "x"], [*HEADER, "note", "art"], BAT])
    patches = ["Imp:note==1+1 <b>", "Bat:level=3", "Imp:north=9"]
    back([path], {("Imp", "north"): 1}, patches=patches)
    assert marked() == {"F2": "=1+1 <b>", "H1": "level", "H3": "level", "H4": 3}
    assert openpyxl.load_workbook("out/set.xlsx").active["F2"].data_type == "s"


def test_a_sheet_without_a_header_takes_edits_but_no_new_column():
    path, columns = write([IMP, BAT]), ",".join(HEADER)
    back([path], {("Imp", "west"): 1}, columns=columns)
    assert marked() == {"E1": 1}
    files, notes = back([path], {("Imp", "level"): 2}, columns=columns)
    assert files == []
    assert "no column for level" in notes


def test_a_derived_value_is_edited_at_its_source():
    header = ["name", "tribe", "courage", "power", "wisdom", "speed", "energy", "mugic"]
    rows = [header, *([name, "Danian", 50, 50, 50, 50, 50, 2] for name in ("Ant", "Bee"))]
    back([write(rows, "creatures.xlsx")], {("Ant", "counters"): 1}, "chaotic")
    assert marked("creatures.xlsx") == {"H2": 1}


def test_a_workbook_that_would_read_as_other_cards_is_withheld():
    path = write([["name", "both", "south", "west"], ["Imp", "1/2", 3, 4]])
    files, notes = back([path], {("Imp", "north"): 5}, columns="north+east=both[0]")
    assert files == []
    assert "row 2 would not read as the tuned card" in notes


def test_only_edited_workbooks_come_back_and_no_name_clashes():
    cards = {"a/set.xlsx": IMP, "b/Set.xlsx": BAT, "c/edits.csv": ["Elf", 1, 1, 1, 1]}
    paths = [write([HEADER, IMP], "replaced.xlsx"), write([HEADER, ["Orc", 2, 2, 2, 2]], "x.xlsx")]
    paths += [write([HEADER, card], path) for path, card in cards.items()]
    files, notes = back(paths, {(card[0], "north"): 9 for card in cards.values()})
    assert files == ["set.xlsx", "workbooks/Set.xlsx", "edits.csv.xlsx"]
    assert "workbooks/Set.xlsx" in notes
