"""The findings and pictures of a result, gathered from the sections in outline.py."""

from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

import polars as pl

from simulator.render.plots.canvas import house_style
from simulator.render.reading import command_of
from simulator.render.sections.outline import SECTIONS
from simulator.render.sections.section import Plot
from simulator.result import Result

_FINDINGS = {"topic": pl.String, "size": pl.Float64, "finding": pl.String}


def findings(result: Result) -> pl.DataFrame:
    """Largest first. `size` is the effect as a fraction of games, and 0 if none was shown."""
    sources = [source for section in SECTIONS for source in section.findings.items()]
    found = [(rank, finding) for rank, find in sources for finding in find(result)]
    found.sort(key=lambda ranked: (-ranked[1].size, ranked[0]))
    return pl.DataFrame([finding for _, finding in found], schema=_FINDINGS, orient="row")


def write_plots(result: Result, folder: Path) -> dict[str, bytes]:
    """Write NAME.png for each picture of the result's command, and return them by name."""
    with house_style():
        pictures = dict(_pictures(result))
    for name, png in pictures.items():
        (folder / f"{name}.png").write_bytes(png)
    return pictures


def plots_of(command: str) -> list[Plot]:
    parts = (part for section in SECTIONS for part in section.parts)
    return [part for part in parts if isinstance(part, Plot) and command in part.draw]


def _pictures(result: Result) -> Iterator[tuple[str, bytes]]:
    for plot in plots_of(command_of(result)):
        if (figure := plot.draw[command_of(result)](result)) is not None:
            figure.savefig(png := BytesIO(), format="png")
            yield plot.name, png.getvalue()
