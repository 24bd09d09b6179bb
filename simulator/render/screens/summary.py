"""A simulation on one screen, in words that claim no more than the intervals do."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import polars as pl

from simulator.render.cells import Column
from simulator.render.measures import signed_estimate
from simulator.render.screens.page import Page
from simulator.render.screens.terminal import heading
from simulator.render.tables import presented
from simulator.render.text import (
    counted,
    leader,
    score_with_interval,
    sides,
    sides_differ,
    tier_name,
)
from simulator.result import Result

SCREEN_LINES = 23  # The prompt takes the 24th.
MOST_CARDS_AT_EACH_END = 5
SHORT_TABLE_ROWS = 4  # For each rule set.
VERDICT_STYLES = {"strong": "bold red", "weak": "bold blue", "fair": "green", "unclear": "dim"}


def summary(result: Result) -> str:
    """Names as many cards as fit the screen, and never fewer than one at each end.

    A game's own tables are printed if they are short and there is room, and otherwise pointed to.
    """
    most_rows = SHORT_TABLE_ROWS * result["rules"].height
    short = [name for name in _own_tables(result) if result[name].height <= most_rows]
    for tables, cards_at_each_end in product((short, []), range(MOST_CARDS_AT_EACH_END, 0, -1)):
        page = _page(result, cards_at_each_end, tables)
        if len(page) <= SCREEN_LINES:
            break
    return str(page)


def _own_tables(result: Result) -> list[str]:
    return [name for name, rows in result.items() if name not in ("rules", "cards") and rows.height]


def _page(result: Result, cards_at_each_end: int, tables: Sequence[str]) -> Page:
    run, page = result.run, Page()
    each = " per rule set" if result["rules"].height > 1 else ""
    games = counted(run["games"], "game")
    page.paragraph(
        f"{run['title']}: {games}{each}, cards {run['pool']}, seed {run['seed']}", "bold"
    )
    page.paragraph(". ".join(sides(run)) + ".")
    _add_scores(page, result)
    _add_cards(page, result, cards_at_each_end)
    for name in tables:
        page.line()
        page.line(heading(name), "bold")
        page.table(presented(result[name]), page.width)
    if len(page) + len(run["notes"]) + 1 != SCREEN_LINES:  # The gap gives way to a full screen.
        page.line()
    for note in run["notes"]:
        page.paragraph(f"Note: {note}")
    _point_to_more(page, run["out"], [name for name in _own_tables(result) if name not in tables])
    return page


def _point_to_more(page: Page, out: str | None, unshown: Sequence[str]) -> None:
    options = " or ".join(f"--table {name}" for name in ("cards", *unshown))
    more = f"Add {options} for {'more' if unshown else 'every card'}"
    if out is None:
        page.paragraph(f"{more}, or --out DIR for tables and plots.", "dim")
        return
    if unshown:
        page.paragraph(f"{more}.", "dim")
    page.line(f"Every table and plot is saved in {out}")


def _add_scores(page: Page, result: Result) -> None:
    rows = result["rules"].to_dicts()
    page.line()
    page.paragraph("First player's results (score = wins + half of draws; 50% is even)", "bold")
    seats = _score_columns(rows, "first_score", ("first_wins", "second_wins"), ("first", "second"))
    page.table(seats, page.width)
    if (player := _simple_player(result)) is not None:
        page.paragraph(
            f"The advantage is the {player} player's. For a stronger one: --player learned",
            "dim",
        )
    if sides_differ(result.run):
        page.line()
        page.paragraph("Side A's results (each side goes first in half of the games)", "bold")
        both = _score_columns(rows, "a_score", ("a_wins", "b_wins"), ("side A", "side B"))
        page.table(both, page.width)
    for row in rows:
        if row["truncated"]:
            games = counted(row["truncated"], "game")
            page.paragraph(f"{row['rules']}: the draws include {games} cut off unfinished.")


def _simple_player(result: Result) -> str | None:
    kind, *others = {spec.partition(":")[0].strip().lower() for spec in result.run["players"]}
    return kind if kind in ("random", "scripted") and not others else None


def _score_columns(
    rows: list[dict[str, Any]], score: str, wins: tuple[str, str], names: tuple[str, str]
) -> list[Column]:
    def shares(header: str, count: str) -> Column:
        return Column(header, [f"{row[count] / row['games']:.1%}" for row in rows], numeric=True)

    return [
        Column("rules", [row["rules"] for row in rows]),
        Column("score (95% interval)", [score_with_interval(row, score) for row in rows], True),
        shares("wins", wins[0]),
        shares("draws", "draws"),
        shares("losses", wins[1]),
        Column("advantage", [leader(row, score, names) or "none shown" for row in rows]),
    ]


def _add_cards(page: Page, result: Result, cards_at_each_end: int) -> None:
    cards, tier = result["cards"], tier_name(result.run)
    judged = cards.drop_nulls(["verdict", "tier_delta"])
    if judged.is_empty():
        return
    shown, headings = cards.clear(), []
    for group in cards.partition_by("rules", "player"):
        player = f" ({group['player'][0]})" if cards["player"].n_unique() > 1 else ""
        headings.append((shown.height, f"{group['rules'][0]}{player}: {_verdict_counts(group)}"))
        shown = pl.concat([shown, _extremes(group, cards_at_each_end)])
    peers = "a peer in its place" if result.run.get("field") else f"the same {tier or 'kind'}"
    page.line()
    page.paragraph(f"Best and worst cards (gap: percentage points of score vs {peers})", "bold")
    page.table(_card_columns(shown, tier), page.width, VERDICT_STYLES, headings)
    _explain_verdicts(page, judged)


def _explain_verdicts(page: Page, judged: pl.DataFrame) -> None:
    band = _tolerance(judged)
    page.paragraph(f"Strong, weak: interval all beyond {band}. Fair: all within.")
    needed = judged["games_needed"].drop_nulls().sort()
    if len(needed):
        games = int(float(f"{needed[len(needed) // 2]:.2g}"))
        page.paragraph(f"Unclear: not settled yet. About {games:,} games would settle half.")


def _extremes(cards: pl.DataFrame, count: int) -> pl.DataFrame:
    """The cards at each end. One shown to be strong or weak comes before a larger unclear one."""
    judged = cards.drop_nulls(["verdict", "tier_delta"])
    delta, verdict = pl.col("tier_delta"), pl.col("verdict")
    above = judged.filter(delta >= 0).sort(verdict != "strong", -delta, "card").head(count)
    below = judged.filter(delta < 0).sort(verdict != "weak", delta, "card").head(count)
    return pl.concat([above, below.reverse()])


def _card_columns(cards: pl.DataFrame, tier: str | None) -> list[Column]:
    def words(header: str, name: str) -> Column:
        return Column(header, [cell or "" for cell in cards[name]])

    columns = [words("card", "card")]
    if cards["kind"].n_unique() > 1:
        columns.append(words("kind", "kind"))
    if tier is not None:
        columns.append(words(tier, "tier"))
    gaps = [_gap(row) for row in cards.iter_rows(named=True)]
    return [*columns, Column("gap (95% interval)", gaps, numeric=True), words("verdict", "verdict")]


def _gap(card: Mapping[str, Any]) -> str:
    gap, low, high = (100 * card[f"tier_delta{end}"] for end in ("", "_low", "_high"))
    return signed_estimate(gap, low, high)


def _verdict_counts(cards: pl.DataFrame) -> str:
    verdicts = cards["verdict"].to_list()
    counts = [f"{verdicts.count(verdict)} {verdict}" for verdict in VERDICT_STYLES]
    if None in verdicts:
        counts.append(f"{verdicts.count(None)} not judged")
    return ", ".join(counts)


def _tolerance(cards: pl.DataFrame) -> str:
    low, *higher = (100 * cards["tolerance"]).unique().sort()
    if higher:
        return f"{low:g} to {higher[-1]:g} points, by kind"
    return f"{low:g} point{'' if low == 1 else 's'}"
