"""A report's parts, whatever it is written as. All text in them is plain and unescaped."""

from collections.abc import Sequence
from dataclasses import dataclass

from simulator.render.cells import Column
from simulator.render.findings.advice import Advice
from simulator.render.findings.front import Tile
from simulator.render.plots.spots import Drawing
from simulator.render.screens.portraits import Gallery


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Picture:
    name: str
    description: str
    drawing: Drawing


@dataclass(frozen=True)
class Table:
    """`name` is the result's. The rows that matter most come first: Markdown shows only those."""

    name: str
    title: str
    columns: Sequence[Column]

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)


@dataclass(frozen=True)
class Tiles:
    items: Sequence[Tile]


@dataclass(frozen=True)
class Change:
    advice: Advice
    picture: Picture | None


Block = Paragraph | Bullets | Command | Picture | Table | Tiles | Change


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    front: Sequence[Section]  # The first screen, which comes before the list of contents.
    sections: Sequence[Section]
    gallery: Gallery  # The cards' views, which only the HTML has.
