"""What all plots share: colours, fonts, and a title that says what was measured."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from matplotlib import style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from simulator.render.plots.fonts import font_families, telling_of_boxes
from simulator.render.text import counted, shorten, sides, wrap

# From Okabe and Ito's palette, whose colours stay apart for colour-blind readers.
BLUE, VERMILION, GREEN = "#0072B2", "#D55E00", "#009E73"
INK, GREY, PALE = "#222222", "#777777", "#DDDDDD"

_MARGIN, _TITLE_HEIGHT, _LINE_HEIGHT = 0.15, 0.32, 0.19  # Inches.
_LETTERS_PER_INCH = 13


@contextmanager
def house_style() -> Iterator[None]:
    """Draw and save inside this, so that no matplotlibrc applies and `$` is only a dollar."""
    settings = {
        "text.parse_math": False,
        "font.family": font_families(),
        "figure.dpi": 120,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "grid.color": "#EEEEEE",
        "legend.frameon": False,
    }
    with style.context(["default", settings]), telling_of_boxes():
        yield


def percent(fraction: float, _: float | None) -> str:
    """A tick label."""
    return f"{round(100 * fraction, 6):zg}%"


def titled_figure(
    run: Mapping[str, Any],
    title: str,
    caption: str,
    width: float,
    height: float,
    played: str | None = None,
) -> Figure:
    """A figure with `height` inches to draw in, below its title, its run's facts and `caption`.

    `played` says who played, where the games drawn are not the run's main batch.
    """
    batch = [*sides(run), f"{counted(run['games'], 'game')} per rule set"]
    facts = [
        f"Cards: {shorten(run['pool'], 80)}",
        *(shorten(fact, 160) for fact in (batch if played is None else [played])),
        f"Seed {run['seed']}.",
    ]
    letters = int(width * _LETTERS_PER_INCH)
    lines = [*wrap(". ".join(facts), letters), *wrap(caption, letters)]
    total = height + 2 * _MARGIN + _TITLE_HEIGHT + _LINE_HEIGHT * len(lines)
    layout = ConstrainedLayoutEngine(rect=(0, 0, 1, height / total), w_pad=_MARGIN, h_pad=0.08)
    figure = Figure(figsize=(width, total), layout=layout)
    FigureCanvasAgg(figure)
    left, top = _MARGIN / width, 1 - _MARGIN / total
    heading = shorten(f"{run['title']}: {title}", int(width * 8.5))
    figure.text(left, top, heading, size=13, weight="bold", va="top", color=INK)
    below = top - _TITLE_HEIGHT / total
    figure.text(left, below, "\n".join(lines), size=9.5, va="top", color="#555555", linespacing=1.4)
    return figure
