"""The findings and pictures of a result, gathered from the sections in outline.py."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from simulator.render.findings.advice import advice
from simulator.render.findings.wording import Finding
from simulator.render.plots.canvas import house_style
from simulator.render.plots.spots import Drawing, drawn
from simulator.render.reading import command_of
from simulator.render.sections.outline import CHANGE_PLOTS, SECTIONS
from simulator.render.sections.section import Plot
from simulator.result import Result

_FINDINGS = {"topic": pl.String, "size": pl.Float64, "finding": pl.String}


def findings(result: Result) -> pl.DataFrame:
    """The things to change, and then the rest, largest first. `size` is a fraction of games."""
    found = [Finding(each.topic, each.size, each.in_words()) for each in advice(result)]
    rest = (each for section in SECTIONS for find in section.findings for each in find(result))
    found += sorted(rest, key=lambda each: -each.size)
    return pl.DataFrame(found, schema=_FINDINGS, orient="row")


def write_plots(result: Result, folder: Path) -> dict[str, Drawing]:
    """Write NAME.png for each picture of the result's command, and return them by name."""
    with house_style():
        pictures = dict(_pictures(result))
    for name, drawing in pictures.items():
        (folder / f"{name}.png").write_bytes(drawing.png)
    return pictures


def plots_of(command: str) -> list[Plot]:
    parts = (*CHANGE_PLOTS, *(part for section in SECTIONS for part in section.parts))
    return [part for part in parts if isinstance(part, Plot) and command in part.draw]


def _pictures(result: Result) -> Iterator[tuple[str, Drawing]]:
    for plot in plots_of(command_of(result)):
        if (figure := plot.draw[command_of(result)](result)) is not None:
            yield plot.name, drawn(figure)
