"""Names beside points, placed where they cover neither each other nor the data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import Bbox

# Distances are in pixels.
_CLEARANCE = 2
_RISES = (0, 12, 24, 38, 54, 72, 92, 114, 138)
_SHIFTS = (10, 24, 48, 80)


@dataclass(frozen=True)
class Label:
    text: str
    point: tuple[float, float]
    colour: str
    upward: bool


def place_labels(axes: Axes, labels: Sequence[Label], marks: Sequence[Bbox]) -> list[bool]:
    """Draw each label that finds room, the earlier ones first, and return which did.

    `marks` are the areas to keep clear, in data units. The figure's layout must be final.
    """
    taken = [mark.transformed(axes.transData).padded(2 * _CLEARANCE) for mark in marks]
    to_data = axes.transData.inverted()
    placed: list[bool] = []
    names: list[Bbox] = []
    leaders: list[Path] = []
    for label in labels:
        text = axes.text(*label.point, label.text, size=8, color=label.colour, va="bottom")
        x, y = axes.transData.transform(label.point)
        free = (
            box
            for box in _places(x, y, text.get_window_extent(), label.upward)
            if axes.bbox.contains(*box.min)
            and axes.bbox.contains(*box.max)
            and not box.count_overlaps(taken)
            and not _strikes_through([_leader(x, y, box)], names)
            and not _strikes_through(leaders, [box])
        )
        box = next(free, None)
        placed.append(box is not None)
        if box is None:
            text.remove()
            continue
        left, bottom = to_data.transform(box.min)
        text.set_position((left, bottom))
        names.append(box)
        taken.append(box.padded(_CLEARANCE))
        leaders.append(_leader(x, y, box))
        axes.plot(*to_data.transform(leaders[-1].vertices).T, color=label.colour, linewidth=0.5)
    return placed


def _leader(x: float, y: float, box: Bbox) -> Path:
    """The line from a point to the nearest edge of its name."""
    return Path([(x, y), (min(max(x, box.x0), box.x1), min(max(y, box.y0), box.y1))])


def _strikes_through(lines: Sequence[Path], boxes: Sequence[Bbox]) -> bool:
    return any(line.intersects_bbox(box, filled=False) for line in lines for box in boxes)


def _places(x: float, y: float, size: Bbox, upward: bool) -> Iterator[Bbox]:
    """Where a label might go, nearest first, leaning away from the crowd."""
    offsets = [(shift, sign * rise) for shift in _SHIFTS for rise in _RISES for sign in (1, -1)]
    offsets.sort(key=lambda offset: offset[0] + max(offset[1], -3 * offset[1]))
    for shift, rise in offsets:
        bottom = y + (rise if upward else -rise) - size.height / 2
        lefts = [x - shift - size.width, x + shift]
        for left in lefts if upward else reversed(lefts):
            yield Bbox.from_bounds(left, bottom, size.width, size.height)
