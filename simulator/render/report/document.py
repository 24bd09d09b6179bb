"""A report's parts, whatever it is written as. All text in them is plain and unescaped."""

from collections.abc import Sequence
from dataclasses import dataclass

from simulator.render.cells import Column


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
    png: bytes


@dataclass(frozen=True)
class Table:
    """`name` is the result's. The rows that matter most come first: Markdown shows only those."""

    name: str
    title: str
    columns: Sequence[Column]

    @property
    def height(self) -> int:
        return len(self.columns[0].cells)


Block = Paragraph | Bullets | Command | Picture | Table


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence[Block]


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sections: Sequence[Section]
