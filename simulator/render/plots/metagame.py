"""A metagame's shares over the rounds, and its cards by inclusion and loss."""

from collections.abc import Sequence

from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simulator.render.measures import Row, points
from simulator.render.plots.canvas import GREY, INK, VERMILION, percent, titled_figure
from simulator.render.plots.labels import Label, place_labels
from simulator.render.plots.matchups import draw_matchups
from simulator.render.plots.spots import mark
from simulator.render.reading import grouped, rows_of
from simulator.render.text import players_of, shorten
from simulator.result import Result

MOST_VARIANTS, MOST_NAMED = 6, 14


def _panels(
    result: Result, table: str, title: str, caption: str, size: tuple[float, float]
) -> tuple[Figure, list[tuple[Axes, Sequence[Row]]]] | None:
    """One for each variant."""
    variants = list(grouped(rows_of(result, table), "variant").items())[:MOST_VARIANTS]
    if not variants:
        return None
    width, height = size[0], size[1] * len(variants)
    figure = titled_figure(result.run, title, caption, width, height, players_of(result.run))
    grid = figure.subplots(len(variants), squeeze=False).flat
    for axes, (variant, _) in zip(grid, variants, strict=True):
        axes.set_title(shorten(variant, 70) if len(variants) > 1 else "")
    return figure, list(zip(figure.axes, (rows for _, rows in variants), strict=True))


def archetypes_figure(result: Result) -> Figure | None:
    caption = (
        "Each row's score against each column, the most played first. In brackets: the 95% "
        "interval holds 50%."
    )
    if (made := _panels(result, "matchups", "matchups", caption, (10, 6.5))) is None:
        return None
    for axes, rows in made[1]:
        draw_matchups(axes, rows, list(grouped(rows, "deck")))
    return made[0]


def rounds_figure(result: Result) -> Figure | None:
    caption = (
        "The mix after each round of counter-building. Each deck counts for the final archetype "
        "that it is most like. Bands that still swing at the end have not settled."
    )
    if (made := _panels(result, "rounds", "shares over the rounds", caption, (10, 4))) is None:
        return None
    colours = [colormaps["tab20"](n) for n in (*range(0, 20, 2), *range(1, 20, 2))]
    for axes, rows in made[1]:
        decks = {n: own for n, own in grouped(rows, "deck").items() if any(r["share"] for r in own)}
        rounds = sorted({row["round"] for row in rows})
        shares = [[row["share"] for row in own] for own in decks.values()]
        bands = axes.stackplot(rounds, shares, colors=colours, edgecolor="white", linewidth=0.5)
        names = [shorten(name, 30) for name in decks]
        axes.legend(bands[::-1], names[::-1], loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)
        axes.set(xlabel="Round", ylabel="Share of the mix", xlim=(1, rounds[-1]), ylim=(0, 1))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        axes.yaxis.set_major_formatter(percent)
    return made[0]


def staples_figure(result: Result) -> Figure | None:
    caption = (
        "Loss is what the decks that hold a card give up when their best stand-in takes its place. "
        "Lines are 95% intervals, and red cards' exclude 0. Those at the top right shape the field."
    )
    if (made := _panels(result, "staples", "inclusion against loss", caption, (10, 5.5))) is None:
        return None
    named = []
    for axes, every in made[1]:
        rows = [row for row in every if row["loss"] is not None]
        for row in rows:
            colour = VERMILION if row["loss_low"] > 0 else GREY
            ends = [100 * row["loss_low"], 100 * row["loss_high"]]
            axes.plot([row["inclusion"]] * 2, ends, color=colour, alpha=0.2, linewidth=1)
            axes.plot(row["inclusion"], 100 * row["loss"], "o", color=colour, markersize=4)
            reading = f"in {row['inclusion']:.0%} of decks, worth {points(row, 'loss', ' points')}"
            mark(axes, (row["inclusion"], 100 * row["loss"]), row["card"], reading)
        axes.axhline(0, color=INK, linewidth=1, linestyle="--")
        axes.set(xlabel="Share of decks that hold the card", ylabel="Points lost without it")
        axes.set_xlim(0, 1.08)
        axes.xaxis.set_major_formatter(percent)
        named.append((axes, [row for row in rows if row["loss_low"] > 0][:MOST_NAMED]))
    made[0].draw_without_rendering()
    for axes, rows in named:
        labels = [
            Label(shorten(row["card"], 24), (row["inclusion"], 100 * row["loss"]), VERMILION, True)
            for row in rows
        ]
        place_labels(axes, labels, [])
    return made[0]
