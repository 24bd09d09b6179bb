"""Who wins under each rule set."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simulator.render.plots.canvas import BLUE, GREY, INK, PALE, VERMILION, percent, titled_figure
from simulator.render.text import leader, score_with_interval, shorten, sides_differ, wrap
from simulator.result import Result

WIDTH, ROW_HEIGHT, LINE_HEIGHT = 10, 0.55, 0.2  # Inches.
NARROWEST_LABELLED_SHARE = 0.08


def first_player_figure(result: Result) -> Figure:
    rows = result["rules"].to_dicts()
    figure = titled_figure(
        result.run,
        "the first player's score",
        "Score is wins plus half of draws. Lines are 95% intervals: one that crosses 50% shows no "
        "advantage.",
        WIDTH,
        1.2 + _height(rows),
    )
    axes = figure.subplots()
    _name_rows(axes, rows)
    colours = {"first": BLUE, "second": VERMILION, None: GREY}
    readings = []
    for place, row in enumerate(rows):
        ahead = leader(row, "first_score", ("first", "second"))
        bounds = [row["first_score_low"], row["first_score_high"]]
        axes.plot(bounds, [place, place], "|-", color=colours[ahead], linewidth=2, markersize=12)
        axes.plot(row["first_score"], place, "o", color=colours[ahead], clip_on=False)
        finding = f"favours the {ahead} player" if ahead else "no advantage shown"
        readings.append(f"{score_with_interval(row, 'first_score')}\n{finding}")
    beside = axes.secondary_yaxis("right")
    beside.set_ticks(range(len(rows)), readings)
    beside.tick_params(length=0, pad=10)
    beside.spines["right"].set_visible(False)
    furthest = max(abs(row[f"first_score_{end}"] - 0.5) for row in rows for end in ("low", "high"))
    reach = min(0.5, max(0.02, 1.15 * furthest))
    axes.set_xlim(0.5 - reach, 0.5 + reach)
    axes.axvline(0.5, color=INK, linewidth=1, linestyle="--")
    axes.grid(axis="x")
    axes.set_xlabel("First player's score (50% is even)")
    return figure


def rules_figure(result: Result) -> Figure:
    rows = result["rules"].to_dicts()
    panels = [{"first_wins": "First player wins", "second_wins": "Second player wins"}]
    if sides_differ(result.run):
        panels.append({"a_wins": "Side A wins", "b_wins": "Side B wins"})
    cut_off = sum(row["truncated"] for row in rows)
    figure = titled_figure(
        result.run,
        "wins, draws and losses by rule set",
        "Every deal is played twice, once with each side first."
        + (f" Draws include games cut off unfinished: {cut_off:,} in all." if cut_off else ""),
        WIDTH,
        len(panels) * (1.3 + _height(rows)),
    )
    for axes, winners in zip(figure.subplots(len(panels), squeeze=False).flat, panels, strict=True):
        _draw_shares(axes, rows, winners)
    return figure


def _draw_shares(axes: Axes, rows: list[dict[str, Any]], winners: dict[str, str]) -> None:
    _name_rows(axes, rows)
    wins, losses = winners.items()
    parts = [(*wins, BLUE, "white"), ("draws", "Draws", PALE, INK), (*losses, VERMILION, "white")]
    starts = [0.0] * len(rows)
    for count, name, fill, ink in parts:
        shares = [row[count] / row["games"] for row in rows]
        bars = axes.barh(range(len(rows)), shares, 0.7, starts, color=fill, label=name)
        labels = [f"{share:.1%}" if share >= NARROWEST_LABELLED_SHARE else "" for share in shares]
        axes.bar_label(bars, labels, label_type="center", color=ink, weight="bold")
        starts = [start + share for start, share in zip(starts, shares, strict=True)]
    axes.set_xlim(0, 1)
    axes.set_xlabel("Share of games")
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3, borderaxespad=0)


def _name_lines(row: dict[str, Any]) -> list[str]:
    return wrap(shorten(row["rules"], 120), 32)


def _height(rows: list[dict[str, Any]]) -> float:
    return len(rows) * max(ROW_HEIGHT, *(LINE_HEIGHT * len(_name_lines(row)) for row in rows))


def _name_rows(axes: Axes, rows: list[dict[str, Any]]) -> None:
    names = ["\n".join(_name_lines(row)) for row in rows]
    axes.set_yticks(range(len(rows)), names)
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.xaxis.set_major_formatter(percent)
