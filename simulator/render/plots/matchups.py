"""Each deck's score against each other, as a heat map."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from simulator.render.measures import Row, excludes
from simulator.render.plots.canvas import BLUE, INK, PALE, VERMILION, percent, titled_figure
from simulator.render.reading import rows_of
from simulator.render.text import shorten
from simulator.result import Result

MOST_DECKS, MOST_WITH_FIGURES = 60, 20

_COLOURS = LinearSegmentedColormap.from_list("score", [BLUE, "white", VERMILION])


def matchups_figure(result: Result) -> Figure | None:
    rated = [row["deck"] for row in rows_of(result, "ratings")]
    if not rated:
        return None
    size = min(len(rated), MOST_DECKS)
    has_figures = size <= MOST_WITH_FIGURES
    caption = "Each row's score against each column, best rated first. Grey pairs did not meet."
    caption += " In brackets: the 95% interval holds 50%." * has_figures
    caption += f" These are the best {size} of {len(rated)} decks." * (size < len(rated))
    side = min(max(0.5 * size, 3.5), 11)
    played = f"Both sides: {result.run['players'][0]} player"
    figure = titled_figure(result.run, "matchups", caption, side + 4.5, side + 1.3, played)
    draw_matchups(figure.subplots(), rows_of(result, "matchups"), rated[:size])
    return figure


def draw_matchups(axes: Axes, rows: Sequence[Row], decks: Sequence[str]) -> None:
    places, size = {deck: place for place, deck in enumerate(decks)}, len(decks)
    scores, has_figures = np.full((size, size), np.nan), size <= MOST_WITH_FIGURES
    for row in rows:
        if row["deck"] in places and row["opponent"] in places:
            y, x = places[row["deck"]], places[row["opponent"]]
            scores[y, x] = row["score"]
            if has_figures:
                text = f"{row['score']:.0%}"
                text = text if excludes(row, "score", 0.5) else f"({text})"
                ink = "white" if row["score"] < 0.12 else INK
                axes.text(x, y, text, ha="center", va="center", size=9, color=ink)
    colours = _COLOURS.with_extremes(bad=PALE)
    image = axes.imshow(scores, cmap=colours, vmin=0, vmax=1, aspect="auto")
    axes.figure.colorbar(image, ax=axes, label="The row's score").ax.yaxis.set_major_formatter(
        percent
    )
    names, letters = [shorten(deck, 24) for deck in places], 10 if has_figures else 7
    axes.set_yticks(range(size), names, size=letters)
    axes.set_xticks(range(size), names, size=letters, rotation=40, ha="right")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
