"""What `tune` found: each edit with its reason and effect, and the set before and after."""

from pathlib import Path

from simulator.render.cells import Column
from simulator.render.measures import Row, points, share
from simulator.render.reading import grouped, rows_of
from simulator.render.screens.page import Page
from simulator.render.screens.searches import add_file
from simulator.render.screens.studies import add_notes, headed, numbers
from simulator.render.text import counted, score_with_interval
from simulator.result import Result


def tuning(result: Result) -> str:
    steps = result.run["steps"]
    page = headed(result, f"{counted(steps, 'step')} of edits" if steps else "no edits")
    page.line()
    for card, edits in grouped(rows_of(result, "edits"), "card").items():
        page.paragraph(f"{card}: {'; '.join(map(edit_in_words, edits))}", "bold")
        if reason := edits[0].get("reason"):  # Release 0.1 saved none.
            page.bullet(f"{reason}. {effect_in_words(edits[0])}".strip())
    if result["edits"].is_empty():
        page.paragraph("No edit is proposed.")
    page.line()
    if rows_of(result, "tuning"):
        (_add_leaders if rows_of(result, "leaders") else _add_measurements)(page, result)
        page.line()
    add_notes(page, result)
    add_file(page, result, "the tuned sheet", "cards.csv")
    for name in result.run.get("workbooks", ()) if result.run["out"] else ():
        page.line(f"Your workbook, with the edits marked, is {Path(result.run['out']) / name}")
    return str(page)


def edit_in_words(row: Row) -> str:
    if row["column"] == "effect":
        return f'effect from "{row["before"]}" to "{row["after"]}"'
    return f"{row['column']} from {row['before']} to {row['after']}"


def effect_in_words(row: Row) -> str:
    if not row["measure"]:
        return ""
    written = points if "gap" in row["measure"] else share
    measure = row["measure"][0].upper() + row["measure"][1:]
    return f"{measure} goes from {written(row, 'without')} to {written(row, 'with')}."


def _add_leaders(page: Page, result: Result) -> None:
    rows = rows_of(result, "leaders")
    decks = list(grouped(rows, "deck"))
    columns = [Column("deck", decks)]
    for player, own in reversed(grouped(rows, "player").items()):
        for stage, league in grouped(own, "stage").items():
            scores = {row["deck"]: f"{row['score']:.1%}" for row in league}
            columns.append(Column(f"{player} {stage}", [scores.get(d, "") for d in decks], True))
    page.paragraph("Each best deck against the rest, once decks have adapted", "bold")
    page.table(columns, page.width)
    page.paragraph("Measured on fresh deals. Add --table leaders for the intervals.", "dim")


def _add_measurements(page: Page, result: Result) -> None:
    """The strongest player comes first. Random play is shown only to a user who asked for it."""
    rows = [r for r in rows_of(result, "tuning") if r["tuned_against"] or r["player"] != "random"]
    rows.sort(key=lambda row: row["player"] != result.run.get("judge"))
    # A shared deck is tuned for its seats, and its cards get no verdicts.
    counts = () if result.run["shared_deck"] else ("outside", "strong", "weak", "unclear")
    has_excess = bool(counts) and "excess" in rows[0]
    columns = [
        Column("set", [row["stage"] for row in rows]),
        *(Column(name, [str(row[name]) for row in rows], numeric=True) for name in counts),
        *([numbers("excess", rows, lambda r: f"{100 * r['excess']:.1f}")] if has_excess else []),
        numbers("first seat (95% interval)", rows, lambda r: score_with_interval(r, "first_score")),
    ]
    headings = [
        (rows.index(first), f"{player} player, {counted(first['games'], 'game')} each")
        for player, (first, *_) in grouped(rows, "player").items()
    ]
    page.paragraph("Measured on fresh deals", "bold")
    page.table(columns, page.width, headings=headings)
    if has_excess:
        page.paragraph(
            "Outside: cards whose measured gap is beyond the tolerance, by luck or not. Strong "
            "and weak: beyond doubt. Excess: the points by which they are beyond it, in all. Add "
            "--table verdicts for every card.",
            "dim",
        )
