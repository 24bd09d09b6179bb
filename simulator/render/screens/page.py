"""A page of terminal text. All that goes on it is plain text: never markup, never an escape."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from simulator.render.cells import Column
from simulator.render.text import printable, wrap

GAP = 2
NARROWEST_WRAP = 16


class Page:
    """Lines gathered for standard output, coloured only if that is a terminal that can."""

    def __init__(self) -> None:
        self._console = Console()
        self._lines: list[Text] = []
        self.width = max(self._console.width, NARROWEST_WRAP)
        self.on_terminal = self._console.is_terminal

    def __len__(self) -> int:
        return len(self._lines)

    def __str__(self) -> str:
        text = Text("\n").join(self._lines)
        if self._console.legacy_windows:  # Such a console prints escape codes as they are.
            text = Text(text.plain)
        with self._console.capture() as captured:
            self._console.print(text, soft_wrap=True)
        return captured.get()

    def line(self, text: str = "", style: str = "") -> None:
        """One line, however long."""
        self._lines.append(Text(printable(text), style))

    def paragraph(self, text: str, style: str = "") -> None:
        self._lines += [Text(line, style) for line in wrap(text, self.width)]

    def bullet(self, text: str) -> None:
        for place, line in enumerate(wrap(text, self.width - GAP)):
            self._lines.append(Text(("  " if place else "- ") + line))

    def table(
        self,
        columns: Sequence[Column],
        width: int | None,
        styles: Mapping[str, str] | None = None,
        headings: Sequence[tuple[int, str]] = (),
    ) -> None:
        """A table whose text wraps to fit `width`; numbers never do.

        `styles` colours words of the last column. Each heading follows the row of its number,
        the header being row 0, and the rows under headings are indented.
        """
        indent = " " * GAP if headings else ""
        widths = fitted_widths(columns, width and width - len(indent))
        rows = zip(*([column.header, *column.cells] for column in columns), strict=True)
        for number, row in enumerate(rows):
            lines = [Text(indent + line) for line in _row_lines(row, widths, columns)]
            if number == 0:
                lines[-1].stylize("underline", len(indent))
            elif styles and row[-1] in styles:
                lines[0].stylize(styles[row[-1]], -len(row[-1]))
            self._lines += lines
            for after, heading in headings:
                if after == number:
                    self.paragraph(heading)


def fitted_widths(columns: Sequence[Column], width: int | None) -> list[int]:
    """Each column's width, after narrowing the widest text as far as it must and can go."""
    widths = [
        max(1, *(cell_len(printable(cell)) for cell in (column.header, *column.cells)))
        for column in columns
    ]
    texts = [place for place, column in enumerate(columns) if not column.numeric]
    while width is not None and texts and span(widths) > width:
        widest = max(texts, key=widths.__getitem__)
        if widths[widest] <= NARROWEST_WRAP:
            break
        widths[widest] -= 1
    return widths


def span(widths: Sequence[int]) -> int:
    return sum(widths) + GAP * (len(widths) - 1)


def _row_lines(row: Sequence[str], widths: list[int], columns: Sequence[Column]) -> list[str]:
    cells = [_cell_lines(cell, room) for cell, room in zip(row, widths, strict=True)]
    flush_right = [column.numeric for column in columns]
    return [
        (" " * GAP).join(map(_padded, parts, widths, flush_right)).rstrip()
        for parts in zip_longest(*cells, fillvalue="")
    ]


def _cell_lines(cell: str, room: int) -> list[str]:
    text = printable(cell)
    if cell_len(text) <= room:
        return [text]
    # East Asian characters are two columns wide.
    return wrap(text, room if cell_len(text) == len(text) else room // 2)


def _padded(text: str, room: int, flush_right: bool) -> str:
    padding = " " * (room - cell_len(text))
    return padding + text if flush_right else text + padding
