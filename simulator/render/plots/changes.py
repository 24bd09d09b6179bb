"""The small plot beside each thing to change: its evidence, and the tested edit."""

from collections.abc import Iterator

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from simulator.render.findings.advice import levels_of
from simulator.render.measures import ENDS, Row, excludes
from simulator.render.plots.canvas import PALE
from simulator.render.plots.intervals import Line, Panel, draw_panel
from simulator.render.reading import first_rules, leading_cards, rows_of
from simulator.render.text import level_name
from simulator.result import Result
from simulator.studies.balance.changes import FAIR_SEAT
from simulator.studies.tuning.field import FAIR_DECK

_WIDTH, _LINE_HEIGHT, _MARGINS = 4.6, 0.22, 0.8  # Inches.
_MOST_LINES = 5
_KEY = "Shaded: fair. Line: 95% interval. Triangle: clear of the dashed line."
_AXES = {
    "seat": "First player's score, %",
    "deck": "Score against the rest, %",
    "card": "Gap to its tier, points",
    "combination": "Points",
}


def change_figure(result: Result, rank: int) -> Figure | None:
    change = next((row for row in rows_of(result, "changes") if row["rank"] == rank), None)
    if change is None or change["topic"] not in _AXES:
        return None
    even = 0.5 * (change["topic"] in ("seat", "deck"))
    found = list(_evidence(result, change))[:_MOST_LINES]
    edited = f"{change['subject']}, edited" if change["topic"] == "deck" else "with the edit"
    found += [(edited, change, "with")] * bool(change["edit"])
    lines = [_line(name, row, column, even) for name, row, column in found]
    figure = Figure((_WIDTH, _MARGINS + _LINE_HEIGHT * len(lines)), layout="constrained")
    FigureCanvasAgg(figure)
    axes = figure.add_subplot()
    draw_panel(axes, Panel("", _AXES[change["topic"]], "x", lines, 100 * even))
    band = 100 * _tolerance(result, change)
    axes.axvspan(100 * even - band, 100 * even + band, color=PALE, alpha=0.6, linewidth=0, zorder=0)
    axes.set_xlabel(_AXES[change["topic"]], size=9)
    figure.supxlabel(_KEY, size=7.5)
    axes.tick_params(axis="x", labelsize=9)
    return figure


def _line(name: str, row: Row, column: str, even: float) -> Line:
    reading = f"{row[column]:.1%}" if even else f"{100 * row[column]:+z.1f}"
    ends = {f"x{end}": row[column + end] for end in ENDS}
    return Line(name, ends, reading, excludes(row, column, even))


def _tolerance(result: Result, change: Row) -> float:
    if change["topic"] in ("seat", "deck"):
        return FAIR_SEAT if change["topic"] == "seat" else FAIR_DECK
    return float(
        next(r for r in leading_cards(result) if r["card"] in change["cards"])["tolerance"]
    )


def _evidence(result: Result, change: Row) -> Iterator[tuple[str, Row, str]]:
    """The strongest player first, less any whose interval is too wide to say much."""
    topic, reach = change["topic"], 2 * abs(change["figure"] - 0.5 * (change["topic"] == "seat"))
    if topic == "deck":
        leaders = [row for row in rows_of(result, "leaders") if row["player"] == change["player"]]
        way = -1 if change["verdict"] == "strong" else 1
        yield from (
            (r["deck"], r, "score") for r in sorted(leaders, key=lambda r: way * r["score"])
        )
    elif topic == "combination":
        yield "extra, together", change, "figure"
        cards = (row for row in leading_cards(result) if row["card"] in change["cards"])
        yield from ((row["card"], row, "tier_delta") for row in cards if row["verdict"])
    else:
        table, column = (
            ("first_player", "first_score") if topic == "seat" else ("cards", "tier_delta")
        )
        rows = [
            row
            for row in rows_of(result, table)
            if row["rules"] == first_rules(result) and row.get("card") in (None, change["subject"])
            if row.get("verdict", True) and row[f"{column}_high"] - row[f"{column}_low"] < reach
        ]
        found = [(level_name(row["player"]), row, column) for row in levels_of(result, rows)]
        yield from found or [(level_name(change["player"]), change, "figure")]
