"""What a section of a report is made of."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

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
    """With no part to show, it is left out."""

    title: str
    text: str | Callable[[Result], str]
    parts: Sequence[Table | Plot]
    findings: Sequence[Callable[[Result], Iterable[Finding]]] = ()
