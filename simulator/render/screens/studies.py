"""A report, a comparison and a tournament, each on one screen."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from simulator.render.cells import Column
from simulator.render.findings import front
from simulator.render.findings.advice import advice
from simulator.render.measures import METRIC_NAMES, Row, amount, change, excludes, level, points
from simulator.render.reading import main_player, rows_of, telling
from simulator.render.screens.page import Page, fitted_widths, span
from simulator.render.screens.summary import SCREEN_LINES
from simulator.render.text import counted, score_with_interval, shorten, sides
from simulator.result import Result

MOST_SHIFTS = 8
MOST_DECKS = 14

_OLD_FINDINGS = 6
_EDITED_SHOWN = 12  # Even if they do not fit the screen: they are what was asked about.


def report_summary(result: Result) -> str:
    """The report's first screen. A run of release 0.1 has only its findings."""
    run = result.run
    page = headed(result, counted(run.get("total_games", run["games"]), "game"))
    if "changes" in result:
        _add_front(page, result)
    else:
        for row in rows_of(result, "findings")[:_OLD_FINDINGS]:
            page.bullet(row["finding"])
        add_notes(page, result)
    page.line()
    if run["out"] is None:
        page.paragraph("Add --out DIR for the full report, with its tables and plots.", "dim")
    else:
        page.line(f"The full report is {Path(run['out']) / 'report.html'} (and report.md)")
    return str(page)


def _add_front(page: Page, result: Result) -> None:
    def add(title: str, items: Sequence[str]) -> None:
        if items:
            page.line()
            page.paragraph(title, "bold")
        for item in items:
            page.bullet(item)

    page.paragraph(front.basis(result), "dim")
    for tile in front.tiles(result):
        page.paragraph(f"{tile.label}: {tile.value}. {tile.detail}")
    add("Since the earlier report", list(front.since(result)))
    before, after = front.remarks(result)
    changes = (each.in_words() for each in advice(result))
    add("What to change", list(filter(None, [before, *changes, after])))
    add("What could not be judged", list(front.unjudged(result)))


def comparison(result: Result) -> str:
    return _fullest(_comparison_page(result, most) for most in range(MOST_SHIFTS, 0, -1))


def _comparison_page(result: Result, most: int) -> Page:
    page = headed(result, f"{counted(result.run['games'], 'game')} each")
    page.paragraph(". ".join(sides(result.run)) + ".")
    page.line()
    page.paragraph("Changes from the baseline, on the same deals (percentage points)", "bold")
    rows = telling(result, "variants")
    columns = [
        Column("measure", [METRIC_NAMES[row["metric"]] for row in rows]),
        numbers("before", rows, lambda row: level(row, "base")),
        numbers("after", rows, lambda row: level(row, "value")),
        numbers("change (95% interval)", rows, change),
        Column("shown", [_direction(row) for row in rows]),
    ]
    page.table(columns, page.width, headings=_variant_headings(rows))
    shifts = sorted(rows_of(result, "card_shifts"), key=lambda row: -abs(row["delta"]))
    edited = [row for row in shifts if row["edited"]]
    _add_shifts(page, result, "Edited cards", edited, max(most, _EDITED_SHOWN))
    others = [row for row in shifts if row["clear"] and not row["edited"]]
    _add_shifts(page, result, "Other cards whose score clearly moved", others, most)
    page.line()
    if shifts and not others:
        page.paragraph("No unedited card's score clearly moved.")
    _add_ending(page, result, "card_shifts", "every card")
    return page


def _direction(row: Row) -> str:
    if not excludes(row, "delta"):
        return "same" if row["delta_low"] == row["delta_high"] else "unclear"
    return "higher" if row["delta"] > 0 else "lower"


def _variant_headings(rows: Sequence[Row]) -> list[tuple[int, str]]:
    names = [row["variant"] for row in rows]
    return [(names.index(name), name) for name in dict.fromkeys(names)]


def _add_shifts(page: Page, result: Result, title: str, rows: Sequence[Row], most: int) -> None:
    if not rows:
        return
    variants = result["variants"]["variant"].unique(maintain_order=True).to_list()
    shown = sorted(rows[:most], key=lambda row: variants.index(row["variant"]))
    page.line()
    page.paragraph(title + f" (largest {most} of {len(rows)})" * (len(rows) > most), "bold")
    columns = [
        Column("card", [row["card"] for row in shown]),
        numbers("score change (95% interval)", shown, lambda row: points(row, "delta")),
        Column("verdict before", [row["base_verdict"] or "none" for row in shown]),
        Column("after", [row["verdict"] or "none" for row in shown]),
    ]
    page.table(columns, page.width, headings=_variant_headings(shown) if variants[1:] else ())


def tournament(result: Result) -> str:
    return _fullest(_tournament_page(result, with_matrix) for with_matrix in (True, False))


def _tournament_page(result: Result, with_matrix: bool) -> Page:
    each = "up to " * (result["matchups"]["games"].n_unique() > 1)
    page = headed(result, f"{each}{counted(result.run['games'], 'game')} a pairing")
    page.paragraph(f"Both sides: {main_player(result)} player. Score = wins + half of draws.")
    rated = rows_of(result, "ratings")
    if with_matrix:
        _add_matrix(page, result, [row["deck"] for row in rated])
    shown = rated[:MOST_DECKS]
    page.line()
    page.paragraph(
        "Ratings" + f" (best {len(shown)} of {len(rated)})" * (shown != rated),
        "bold",
    )
    columns = [
        Column("deck", [row["deck"] for row in shown]),
        numbers("Elo (95% interval)", shown, lambda row: amount(row, "rating", 0)),
        numbers("mean score", shown, lambda row: f"{row['score']:.1%}"),
    ]
    has_mix = rated[0]["equilibrium_share"] is not None
    if has_mix:
        columns.append(numbers("equilibrium", shown, lambda r: f"{r['equilibrium_share']:.0%}"))
    page.table(columns, page.width)
    page.line()
    if has_mix:
        page.paragraph("Equilibrium: the mix of these decks that none of them beats, as measured.")
    _add_ending(page, result, "matchups", "each pairing's interval")
    return page


def _add_matrix(page: Page, result: Result, decks: Sequence[str]) -> None:
    """Or, where one deck met all the others, a list of its matches."""
    rows = rows_of(result, "matchups")
    if len(rows) == 2 * (len(decks) - 1):
        focus = max(decks, key=[row["deck"] for row in rows].count)
        own = sorted((row for row in rows if row["deck"] == focus), key=lambda row: row["score"])
        title = f"The score of {focus}"
        columns = [
            Column("against", [row["opponent"] for row in own]),
            numbers("score (95% interval)", own, lambda row: score_with_interval(row, "score")),
        ]
    else:
        scores = {(row["deck"], row["opponent"]): f"{row['score']:.1%}" for row in rows}
        title = "Each row's score against each column"
        columns = [Column("deck", [f"{at} {shorten(d, 24)}" for at, d in enumerate(decks, 1)])]
        columns += [
            Column(str(at), [scores.get((deck, other), "-") for deck in decks], numeric=True)
            for at, other in enumerate(decks, 1)
        ]
    if span(fitted_widths(columns, page.width)) <= page.width:
        page.line()
        page.paragraph(title, "bold")
        page.table(columns, page.width)


def numbers(header: str, rows: Sequence[Row], written: Callable[[Row], str]) -> Column:
    return Column(header, [written(row) for row in rows], numeric=True)


def _fullest(pages: Iterable[Page]) -> str:
    """The first that fits the screen, or else the last."""
    for page in pages:
        if len(page) <= SCREEN_LINES:
            break
    return str(page)


def headed(result: Result, games: str) -> Page:
    run, page = result.run, Page()
    page.paragraph(f"{run['title']}: {games}, cards {run['pool']}, seed {run['seed']}", "bold")
    return page


def add_notes(page: Page, result: Result) -> None:
    for note in result.run["notes"]:
        page.paragraph(f"Note: {note}")


def _add_ending(page: Page, result: Result, table: str, holds: str) -> None:
    add_notes(page, result)
    if result.run["out"] is None:
        page.paragraph(f"Add --table {table} for {holds}, or --out DIR for plots.", "dim")
    else:
        page.line(f"Every table and plot is saved in {result.run['out']}")
