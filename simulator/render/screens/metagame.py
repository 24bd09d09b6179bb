"""A metagame on the terminal: what is played, how healthy that is, and what to ban."""

from collections.abc import Callable, Sequence
from pathlib import Path

from simulator.render.cells import Column
from simulator.render.measures import Row, points
from simulator.render.reading import grouped, main_player, rows_of
from simulator.render.screens.page import Page
from simulator.render.screens.studies import add_notes, headed, numbers
from simulator.render.text import counted, score_with_interval, shorten
from simulator.result import Result

MOST_STAPLES = 5
_RARE = 0.01

_HEALTH: dict[str, Callable[[Row], str]] = {
    "effective decks": lambda row: f"{row['effective_decks']:.1f}",
    "top faction": lambda row: (
        f"{shorten(row['top_faction'], 16)} {row['top_faction_share']:.0%}"
        if row["top_faction"]
        else "none"
    ),
    "cards in play": lambda row: f"{row['cards_in_play']:,}",
    "a new deck scores": lambda row: score_with_interval(row, "exploitability"),
    "first seat scores": lambda row: score_with_interval(row, "first_score"),
}


def metagame(result: Result) -> str:
    run = result.run
    page = headed(result, f"metagame of {counted(run['total_games'], 'game')}")
    add_notes(page, result)
    page.paragraph(f"Both sides: {main_player(result)} player. Ranges are 95% intervals.", "dim")
    _add_archetypes(page, result)
    _add_health(page, "Health", "variant", rows_of(result, "health"))
    _add_staples(page, result)
    if bans := rows_of(result, "bans"):
        before = bans[0]["effective_decks_before"]
        title = f"Bans that open the field, from {before:.1f} effective decks with none"
        _add_health(page, title, "card", bans)
        unbanned = bans[0]["exploitability_before"]
        page.paragraph(
            f"These searches are short: with no ban, their new deck scores {unbanned:.0%}."
        )
    page.line()
    if run["out"] is None:
        page.paragraph(
            "Add --table lists for the decks, or --out DIR to save them with plots.", "dim"
        )
    else:
        page.line(f"The lists are in {Path(run['out']) / 'decks'}, beside every table and plot.")
    return str(page)


def _add_archetypes(page: Page, result: Result) -> None:
    variants = grouped(rows_of(result, "archetypes"), "variant")
    best = {(row["variant"], row["deck"]) for row in rows_of(result, "best_decks")}
    for variant, every in variants.items():
        rows = [row for row in every if row["share"] >= _RARE or (variant, row["deck"]) in best]
        page.line()
        page.paragraph("What is played" + f": {variant}" * (len(variants) > 1), "bold")
        columns = [
            Column("deck", [row["deck"] for row in rows]),
            numbers("share", rows, lambda row: f"{row['share']:.0%}"),
            numbers("score against the mix", rows, lambda row: score_with_interval(row, "score")),
        ]
        if again := [row for row in rows_of(result, "confirmed") if row["variant"] == variant]:
            scores = {row["deck"]: score_with_interval(row, "score") for row in again}
            cells = [scores.get(row["deck"], "") for row in rows]
            columns.append(Column(f"in {again[0]['player']} play", cells, numeric=True))
        page.table(columns, page.width)


def _add_health(page: Page, title: str, name: str, rows: Sequence[Row]) -> None:
    """Side by side, as many as fit."""
    page.line()
    page.paragraph(title, "bold")
    across = max((page.width - 20) // 26, 1)
    for start in range(0, len(rows), across):
        columns = [
            Column(shorten(row[name], 24), [text(row) for text in _HEALTH.values()], numeric=True)
            for row in rows[start : start + across]
        ]
        page.table([Column("", list(_HEALTH)), *columns], page.width)


def _add_staples(page: Page, result: Result) -> None:
    variant, *_ = variants = list(grouped(rows_of(result, "archetypes"), "variant"))
    staples, unwanted = (
        [row for row in rows_of(result, name) if row["variant"] == variant]
        for name in ("staples", "unwanted")
    )
    if rows := [row for row in staples if (row["loss_low"] or 0) > 0][:MOST_STAPLES]:
        page.line()
        page.paragraph(
            "Cards that the field leans on" + f": {variant}" * (len(variants) > 1), "bold"
        )
        columns = [
            Column("card", [row["card"] for row in rows]),
            numbers("in decks", rows, lambda row: f"{row['inclusion']:.0%}"),
            numbers("points lost without it", rows, lambda row: points(row, "loss")),
        ]
        page.table(columns, page.width)
    if unwanted:
        page.paragraph(f"No deck wants {counted(len(unwanted), 'card')}: see --table unwanted.")
