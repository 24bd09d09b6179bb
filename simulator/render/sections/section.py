"""What a section of a report is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import polars as pl
from matplotlib.figure import Figure

from simulator.render.findings.wording import Finding
from simulator.result import Result


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    arrange: Callable[[pl.DataFrame, Result], pl.DataFrame] = lambda frame, _: frame
    names_rules: bool = False  # Even if the run has only one rule set.


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    draw: Mapping[str, Callable[[Result], Figure | None]]  # By command. None: nothing to show.
    replaces: Sequence[str] = ()  # Tables that the report shows only as this plot.


@dataclass(frozen=True)
class Section:
    """With no part to show, it says `none_found` if its subject was `sought`, or is left out."""

    title: str
    text: str | Callable[[Result], str]
    parts: Sequence[Table | Plot]
    # By rank, which orders findings of equal size across all sections.
    findings: Mapping[int, Callable[[Result], Iterable[Finding]]] = field(default_factory=dict)
    sought: Callable[[Result], bool] = lambda _: False
    none_found: str = ""
