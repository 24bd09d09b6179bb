"""Named estimates, one to a line, each with its interval and its figures in words."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simulator.render.measures import ENDS, Row
from simulator.render.plots.canvas import BLUE, GREY, INK, VERMILION, titled_figure
from simulator.render.plots.spots import mark
from simulator.render.text import shorten
from simulator.result import Result

WIDTH, LINE_HEIGHT, PANEL_HEIGHT = 10, 0.26, 1.0  # Inches.
MOST_PANELS = 24

_MARKS = {1: (">", VERMILION), -1: ("<", BLUE), 0: ("o", GREY)}


@dataclass(frozen=True)
class Line:
    name: str
    row: Row
    reading: str
    is_clear: bool


@dataclass(frozen=True)
class Panel:
    """Draws `column` of each line's row, times `scale`, around the value that means no effect."""

    title: str
    axis: str
    column: str
    lines: Sequence[Line]
    even: float = 0
    scale: float = 100


def intervals_figure(
    result: Result, title: str, caption: str, panels: Sequence[Panel], played: str | None = None
) -> Figure | None:
    """Panels with the same axis name share one scale."""
    panels = [panel for panel in panels if panel.lines]
    if not panels:
        return None
    if len(panels) > MOST_PANELS:
        caption += f" These are the first {MOST_PANELS} of {len(panels)} panels."
        panels = panels[:MOST_PANELS]
    heights = [LINE_HEIGHT * (len(panel.lines) + 0.4) for panel in panels]
    height = sum(heights) + PANEL_HEIGHT * len(panels)
    figure = titled_figure(result.run, title, caption, WIDTH, height, played)
    grid = figure.subplots(len(panels), squeeze=False, height_ratios=heights)
    for axes, panel in zip(grid.flat, panels, strict=True):
        draw_panel(axes, panel)
        reach = 1.1 * max(_reach(other) for other in panels if other.axis == panel.axis)
        axes.set_xlim(panel.even - reach, panel.even + reach)
    return figure


def _ends(panel: Panel, line: Line) -> list[float]:
    return [panel.scale * line.row[panel.column + end] for end in ENDS]


def _reach(panel: Panel) -> float:
    return max(1, *(abs(end - panel.even) for line in panel.lines for end in _ends(panel, line)))


def draw_panel(axes: Axes, panel: Panel) -> None:
    for place, line in enumerate(panel.lines):
        value, low, high = _ends(panel, line)
        marker, colour = _MARKS[line.is_clear * (1 if value > panel.even else -1)]
        axes.plot([low, high], [place, place], color=colour, linewidth=1.5)
        axes.plot(value, place, marker, color=colour, markersize=7 if line.is_clear else 4)
        mark(axes, (value, place), line.name, line.reading)
    places = range(len(panel.lines))
    axes.set_yticks(places, [shorten(line.name, 32) for line in panel.lines], size=9)
    axes.set_ylim(len(places) - 0.3, -0.7)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    beside = axes.secondary_yaxis("right")
    beside.set_ticks(places, [line.reading for line in panel.lines], size=9)
    beside.tick_params(length=0, pad=10)
    beside.spines["right"].set_visible(False)
    axes.axvline(panel.even, color=INK, linewidth=1, linestyle="--", zorder=1)
    axes.grid(axis="x")
    axes.set_title(shorten(panel.title, 70))
    axes.set_xlabel(panel.axis)
