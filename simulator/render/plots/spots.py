"""The points of a plot that a reader can identify by hovering, and where they land in its PNG."""

from io import BytesIO
from typing import NamedTuple
from weakref import WeakKeyDictionary

from matplotlib.axes import Axes
from matplotlib.figure import Figure

_Point = tuple[float, float]

_marks = WeakKeyDictionary[Axes, list[tuple[_Point, str, str]]]()


class Spot(NamedTuple):
    """`left` and `top` are percentages of the picture."""

    left: float
    top: float
    name: str
    reading: str


class Drawing(NamedTuple):
    png: bytes
    spots: list[Spot]


def mark(axes: Axes, point: _Point, name: str, reading: str) -> None:
    _marks.setdefault(axes, []).append((point, name, reading))


def drawn(figure: Figure) -> Drawing:
    figure.savefig(png := BytesIO(), format="png")
    spots = []
    for axes in figure.axes:
        to_figure = axes.transData + figure.transFigure.inverted()
        for point, name, reading in _marks.get(axes, ()):
            x, y = (100 * to_figure.transform(point)).tolist()
            spots.append(Spot(round(x, 2), round(100 - y, 2), name, reading))
    return Drawing(png.getvalue(), spots)
