"""Power against cost, and the spread of games' lengths and margins."""

from collections.abc import Sequence

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from simulator.render.measures import Row
from simulator.render.plots.canvas import BLUE, GREY, INK, percent, titled_figure
from simulator.render.plots.spots import mark
from simulator.render.reading import grouped, has_fixed_deck, judge_of, main_cards, rows_of
from simulator.render.text import shorten, tier_name
from simulator.result import Result

MOST_PANELS = 12


def power_figure(result: Result) -> Figure | None:
    """Only where tiers are numbers, and a card's score is its own."""
    cards = main_cards(result).with_columns(cost=pl.col("tier").cast(pl.Float64, strict=False))
    cards = cards.drop_nulls(["cost", "score"]).filter(pl.col("cost").is_finite())
    panels = [p for p in cards.partition_by("rules", "kind") if p["cost"].n_unique() > 1]
    if not panels or has_fixed_deck(result):
        return None
    panels, tier = panels[:MOST_PANELS], shorten(tier_name(result.run) or "tier", 40)
    caption = "Each dot is a card's score. The line joins the medians of the tiers."
    title, played = f"power against {tier}", f"Both sides: {judge_of(result)} player"
    figure = titled_figure(result.run, title, caption, 10, 3.6 * len(panels), played)
    for axes, panel in zip(figure.subplots(len(panels), squeeze=False).flat, panels, strict=True):
        medians = panel.group_by("cost").agg(pl.median("score")).sort("cost")
        axes.scatter(panel["cost"], panel["score"], 14, color=BLUE, alpha=0.45, linewidths=0)
        for name, cost, score in panel.select("card", "cost", "score").rows():
            mark(axes, (cost, score), name, f"scores {score:.1%}")
        axes.plot(medians["cost"], medians["score"], "s-", color=INK, linewidth=1, markersize=4)
        axes.axhline(0.5, color=GREY, linewidth=1, linestyle="--")
        names = filter(None, (panel["rules"][0], panel["kind"][0]))
        axes.set(title=shorten(f"Rules: {' | '.join(names)}", 90), xlabel=tier, ylabel="Score")
        _finish(axes)
    return figure


def lengths_figure(result: Result) -> Figure | None:
    lengths, margins = (grouped(rows_of(result, name), "rules") for name in ("lengths", "margins"))
    if not lengths:
        return None
    rule_sets = list(lengths)[:MOST_PANELS]
    caption = "The margin is the gap between the sides at the end, in the game's own count."
    figure = titled_figure(result.run, "length and margin", caption, 10, 2.9 * len(rule_sets))
    grid = figure.subplots(len(rule_sets), 2, squeeze=False)
    for (left, right), rules in zip(grid, rule_sets, strict=True):
        _draw_counts(left, lengths[rules], "turns")
        _draw_counts(right, margins[rules], "margin")
        left.set(title=shorten(f"Rules: {rules}", 50), xlabel="Turns", ylabel="Share of games")
        right.set_xlabel("Final margin")
    return figure


def _draw_counts(axes: Axes, rows: Sequence[Row], column: str) -> None:
    values, total = [row[column] for row in rows], sum(row["games"] for row in rows)
    axes.bar(values, [row["games"] / total for row in rows], 0.85, color=BLUE)
    room = 2 if len(values) == 1 else 0.7
    axes.set_xlim(min(values) - room, max(values) + room)
    _finish(axes)


def _finish(axes: Axes) -> None:
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(percent)
    axes.grid(axis="y")
