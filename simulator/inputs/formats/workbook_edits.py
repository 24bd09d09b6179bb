"""Setting and marking cells of an XLSX workbook, and leaving the rest of it as it is.

The XML is edited in place: loading and saving with openpyxl would lose the stored values of
formulas, and charts and images.
"""

from collections import defaultdict
from xml.dom.minidom import Element

import fastexcel
from openpyxl.formula.tokenizer import TokenizerError
from openpyxl.formula.translate import Translator, TranslatorError
from openpyxl.utils.cell import coordinate_to_tuple, get_column_letter, rows_from_range

from simulator.errors import InputError
from simulator.inputs.cells import guard
from simulator.inputs.formats.workbook_parts import (
    BOOK,
    Parts,
    add,
    add_text,
    child,
    children,
    remove,
    text_of,
    unset,
)

MARK = "FFFFD966"  # Amber, as ARGB.

_BEFORE_CALCULATION = ("sheets", "functionGroups", "externalReferences", "definedNames")


class Workbook:
    """Raises `InputError`, with a cause, for what cannot be edited."""

    def __init__(self, data: bytes) -> None:
        self._parts, self._reader = Parts(data), fastexcel.read_excel(data)
        self._marks = _Marks(self._parts)

    def sheet(self, title: str) -> "Worksheet":
        read = self._reader.load_sheet(title, header_row=None, skip_rows=0, dtypes="string")
        margin = read.available_columns()[0].absolute_index
        return Worksheet(title, self._parts.sheet(title), margin, self._marks)

    def to_bytes(self) -> bytes:
        """A spreadsheet program will recalculate it on opening."""
        book = self._parts.root(BOOK)
        if not children(book, "calcPr"):
            elements = children(book)
            rest = elements[elements.index(children(book, *_BEFORE_CALCULATION)[-1]) + 1 :]
            add(book, "calcPr", next(iter(rest), None))
        child(book, "calcPr").setAttribute("fullCalcOnLoad", "1")
        self._parts.drop("calcChain")  # Excel calls a file damaged if this lists a lost formula.
        return self._parts.to_bytes()


class _Marks:
    """For each cell style, a twin with the mark's fill."""

    def __init__(self, parts: Parts) -> None:
        styles = parts.root(next(iter(parts.linked("styles").values()), "xl/styles.xml"))
        fills, self._styles = child(styles, "fills"), child(styles, "cellXfs")
        for reserved in ("none", "gray125")[len(children(fills)) :]:
            add(add(fills, "fill"), "patternFill", patternType=reserved)
        add(add(add(fills, "fill"), "patternFill", patternType="solid"), "fgColor", rgb=MARK)
        self._fill = _recount(fills)
        self._twins: dict[tuple[int, bool], str] = {}

    def twin(self, style: int, is_quoted: bool) -> str:
        """`is_quoted` keeps text such as "=1" from becoming a formula when it is next edited."""
        if (style, is_quoted) not in self._twins:
            styles = children(self._styles)
            twin = styles[style].cloneNode(True) if style < len(styles) else add(self._styles, "xf")
            assert twin is not None
            twin.setAttribute("fillId", self._fill)
            twin.setAttribute("applyFill", "1")
            if is_quoted:
                twin.setAttribute("quotePrefix", "1")
            self._styles.appendChild(twin)
            self._twins[style, is_quoted] = _recount(self._styles)
        return self._twins[style, is_quoted]


def _recount(parent: Element) -> str:
    """The index of its last child."""
    count = len(children(parent))
    parent.setAttribute("count", str(count))
    return str(count - 1)


class Worksheet:
    """Rows count from 1. Positions are those of `read_workbook`, which drops an empty `margin`."""

    def __init__(self, title: str, root: Element, margin: int, marks: _Marks) -> None:
        self._title, self._root, self._margin, self._marks = title, root, margin, marks
        self._rows: dict[int, Element] = {}
        self._cells: dict[int, dict[int, Element]] = defaultdict(dict)
        self._shared: dict[str, list[tuple[str, Element]]] = defaultdict(list)
        self._arrays: dict[str, str] = {}  # The range of the formula that fills a cell.
        number = 0
        for row in children(child(root, "sheetData"), "row"):
            number, column = int(row.getAttribute("r") or number + 1), 0
            self._rows[number] = row
            for cell in children(row, "c"):
                stated = cell.getAttribute("r")
                column = coordinate_to_tuple(stated)[1] if stated else column + 1
                self._cells[number][column] = cell
                for formula in children(cell, "f"):
                    self._index(f"{get_column_letter(column)}{number}", formula)

    def _index(self, address: str, formula: Element) -> None:
        span = formula.getAttribute("ref")
        if formula.getAttribute("t") == "shared":
            self._shared[formula.getAttribute("si")].append((address, formula))
        elif len(set(span.split(":"))) > 1:
            self._arrays |= {each: span for row in rows_from_range(span) for each in row}

    def _address(self, row: int, position: int) -> str:
        return f"{get_column_letter(self._margin + position + 1)}{row}"

    def label(self, row: int, position: int) -> str:
        return f"{self._title}!{self._address(row, position)}"

    def has_formula(self, row: int, position: int) -> bool:
        cell = self._cells[row].get(self._margin + position + 1)
        return bool(cell and children(cell, "f")) or self._address(row, position) in self._arrays

    def store(self, row: int, position: int, number: int) -> None:
        """Sets the value that is stored with a formula."""
        cell = self._cell(row, position)
        remove(cell, "v")
        add_text(add(cell, "v"), str(number))

    def write(self, row: int, position: int, value: int | str) -> None:
        """Sets and marks a cell. The value takes the place of any formula."""
        if span := self._arrays.get(self._address(row, position)):
            raise InputError(f"{self.label(row, position)} is filled by the array formula {span}")
        cell = self._cell(row, position)
        for formula in children(cell, "f"):
            if formula.getAttribute("t") == "shared" and text_of(formula):
                self._unshare(self._address(row, position), formula)
        remove(cell, "f", "v", "is")
        unset(cell, "t", "cm", "vm")
        if isinstance(value, int):
            add_text(add(cell, "v"), str(value))
        elif value:
            cell.setAttribute("t", "inlineStr")
            text = add(add(cell, "is"), "t")
            text.setAttribute("xml:space", "preserve")
            add_text(text, value)
        is_quoted = isinstance(value, str) and guard(value) != value
        cell.setAttribute("s", self._marks.twin(int(cell.getAttribute("s") or 0), is_quoted))

    def _unshare(self, address: str, source: Element) -> None:
        """Gives their own formula to the cells that borrow this one's."""
        try:
            translator = Translator(f"={text_of(source)}", address)
            for other, formula in self._shared.pop(source.getAttribute("si")):
                if not text_of(formula):
                    add_text(formula, translator.translate_formula(other)[1:])
                unset(formula, "t", "si", "ref")
        except (TokenizerError, TranslatorError):
            raise InputError(
                f"other cells share the formula in {self._title}!{address}, which is not understood"
            ) from None

    def _cell(self, number: int, position: int) -> Element:
        """A file need not hold an empty cell, which is then made."""
        row, cells, column = self._rows[number], self._cells[number], self._margin + position + 1
        if column not in cells:
            for place, each in cells.items():
                each.setAttribute("r", f"{get_column_letter(place)}{number}")
            following = cells.get(min((place for place in cells if place > column), default=0))
            style = row.getAttribute("s") or self._column_style(column)
            cells[column] = add(row, "c", following, r=self._address(number, position), s=style)
            unset(row, "spans")  # This and the dimension are optional, and may now be too small.
            remove(self._root, "dimension")
        return cells[column]

    def _column_style(self, column: int) -> str:
        for group in children(self._root, "cols"):
            for each in children(group, "col"):
                if int(each.getAttribute("min")) <= column <= int(each.getAttribute("max")):
                    return each.getAttribute("style") or "0"
        return "0"
