"""What the seat, a rule, a card or a deck is worth."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from simulator.render.measures import METRIC_NAMES, Row, amount, change, excludes, points
from simulator.render.plots.intervals import Line, Panel, intervals_figure
from simulator.render.reading import (
    PERFECT,
    decks_in_words,
    grouped,
    judge_of,
    main_player,
    rows_of,
    telling,
)
from simulator.render.text import counted, score_with_interval, sides
from simulator.result import Result

MOST_CARDS, MOST_DECKS = 20, 60

_CLEAR = "Lines are 95% intervals. A triangle marks one that is clear of the dashed line."
_CHANGE = "Change in percentage points"


def seats_figure(result: Result) -> Figure | None:
    def line(row: Row) -> Line:
        reading = score_with_interval(row, "first_score")
        name = row["player"] + " (true advantage)" * (row["player"] == PERFECT)
        return Line(name, row, reading, excludes(row, "first_score", 0.5))

    axis = "First player's score, % (50 is even)"
    panels = [
        Panel(f"Rules: {rules}", axis, "first_score", [line(row) for row in rows], even=50)
        for rules, rows in grouped(rows_of(result, "first_player"), "rules").items()
    ]
    caption = f"Score is wins plus half of draws. {_CLEAR}"
    title = "the first player's score, by skill"
    return intervals_figure(result, title, caption, panels, "Each row names who played")


def variants_figure(result: Result) -> Figure | None:
    caption = f"Each variant less the baseline, on the same deals. {_CLEAR}"
    panels = _metric_panels(telling(result, "variants"))
    return intervals_figure(result, "what each variant changes", caption, panels, _each(result))


def switches_figure(result: Result) -> Figure | None:
    drawn = ("first_score", "a_score", "draw_rate", "skill_gain")
    rows = [row for row in telling(result, "switches") if row["metric"] in drawn]
    if not rows:
        return None
    caption = f"Each rule switched alone, from {rows[0]['rules']}, on the same deals. {_CLEAR}"
    played = ". ".join(sides(result.run))
    return intervals_figure(result, "rule switches", caption, _metric_panels(rows), played)


def _metric_panels(rows: Sequence[Row]) -> list[Panel]:
    return [
        Panel(
            METRIC_NAMES[metric][0].upper() + METRIC_NAMES[metric][1:],
            _CHANGE,
            "delta",
            [Line(row["variant"], row, change(row), excludes(row, "delta")) for row in own],
        )
        for metric, own in grouped(rows, "metric").items()
    ]


def shifts_figure(result: Result) -> Figure | None:
    panels = []
    for variant, rows in grouped(rows_of(result, "card_shifts"), "variant").items():
        rows.sort(key=lambda row: (not row["edited"], not row["clear"], -abs(row["delta"])))
        lines = [
            Line(row["card"], row, points(row, "delta") + " edited" * row["edited"], row["clear"])
            for row in sorted(rows[:MOST_CARDS], key=lambda row: -row["delta"])
        ]
        panels.append(Panel(variant + _part(len(lines), len(rows)), _CHANGE, "delta", lines))
    caption = (
        "Edited cards, and those that moved most. Lines are 95% intervals. A triangle marks a "
        "shift that is clear even allowing for the number of cards; the others may be luck."
    )
    return intervals_figure(result, "shifts in cards' scores", caption, panels, _each(result))


def impact_figure(result: Result) -> Figure | None:
    def is_flagged(row: Row) -> bool:
        return row["verdict"] in ("strong", "weak")

    tried = rows_of(result, "impact")
    rows = [row for row in tried if row["verdict"] in ("strong", "weak", "fair")]
    rows.sort(key=lambda row: (not is_flagged(row), -max(row["impact_low"], -row["impact_high"])))
    lines = [
        Line(
            row["card"],
            row,
            f"{points(row, 'impact')} {row['verdict']}",
            is_flagged(row),
        )
        for row in sorted(rows[:MOST_CARDS], key=lambda row: -row["impact"])
    ]
    title = "The clearest impacts" if len(lines) < len(tried) else "Every card tried"
    panel = Panel(title + _part(len(lines), len(tried)), "Points of score", "impact", lines)
    caption = (
        "The score with a card, less the score on the same deals without it. Lines are 95% "
        "intervals that allow for the number of cards. A triangle marks a strong or weak card."
    )
    played = f"Both sides: {judge_of(result)} player, {decks_in_words(result)}"
    return intervals_figure(result, "impact", caption, [panel], played)


def ratings_figure(result: Result) -> Figure | None:
    rows = rows_of(result, "ratings")
    lines = [
        Line(row["deck"], row, amount(row, "rating", 0), excludes(row, "rating"))
        for row in rows[:MOST_DECKS]
    ]
    title = "Best first" + _part(len(lines), len(rows))
    panel = Panel(title, "Elo points (0 is the average deck)", "rating", lines, scale=1)
    caption = f"A lead of 100 points predicts a score of 64%. {_CLEAR}"
    played = f"Both sides: {result.run['players'][0]} player"
    return intervals_figure(result, "deck ratings", caption, [panel], played)


def _part(shown: int, total: int) -> str:
    return f" ({shown} of {total:,})" if shown < total else ""


def _each(result: Result) -> str:
    return f"Player: {main_player(result)}. {counted(result.run['games'], 'game')} each"
