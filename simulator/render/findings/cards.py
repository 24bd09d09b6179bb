"""Findings on cards, alone and together."""

from collections.abc import Iterator, Sequence

from simulator.render.findings.wording import Finding, scope, series
from simulator.render.measures import Row, excludes, points
from simulator.render.reading import grouped, has_fixed_deck, judge_of, leading_cards, rows_of
from simulator.render.text import counted, score_with_interval
from simulator.result import Result
from simulator.stats.verdicts import FLAGS

MOST_CARDS = 6  # For each rule set. The tables have the rest.
MOST_PAIRS = 2

_AGREEMENTS = {
    "holds": " This holds at every skill level tried.",
    "confirmed": " A second level confirms it.",
    "depends on skill": " That depends on skill: another level rules it out.",
    "unconfirmed": " No second level confirms it.",
}


def verdicts(result: Result) -> Iterator[Finding]:
    judge = judge_of(result)
    judged = [row for row in rows_of(result, "cards") if row["verdict"]]
    is_alone = len({row["player"] for row in judged} - {"random"}) < 2
    agreements = {(r["rules"], r["card"]): r["agreement"] for r in rows_of(result, "card_skill")}
    basis = "a peer in its place" if result.run.get("field") else "the median of its tier"
    for rules, rows in grouped((row for row in judged if row["player"] == judge), "rules").items():
        where = scope(result, rules, judge)
        yield Finding("cards", 0, _census(rows, where))
        for row in _outliers(rows):
            across = (
                "" if is_alone else _AGREEMENTS.get(agreements.get((rules, row["card"]), ""), "")
            )
            yield Finding(
                "cards",
                abs(row["tier_delta"]),
                f"The card {row['card']} is {row['verdict']}{where}: "
                f"{points(row, 'tier_delta', ' points')} from {basis}.{across}",
            )


def _outliers(rows: Sequence[Row]) -> list[Row]:
    flagged = (row for row in rows if row["verdict"] in FLAGS)
    return sorted(flagged, key=lambda row: -abs(row["tier_delta"]))[:MOST_CARDS]


def _census(rows: Sequence[Row], where: str) -> str:
    given = [row["verdict"] for row in rows]
    counts = series(f"{given.count(each)} {each}" for each in (*FLAGS, "fair", "unclear"))
    return f"Verdicts on {counted(sum(map(bool, given)), 'card')}{where}: {counts}."


def impacts(result: Result) -> Iterator[Finding]:
    """They stand in for the verdicts where a card's score is only its deck's, or has no tier."""
    if not (rows := [row for row in leading_cards(result) if row.get("by_impact")]):
        return
    instead = "a random legal peer in its place"
    if result.run.get("shared_deck"):
        instead = "an opening hand without it"
    reason = "With a fixed deck a card's score is only its deck's. " * has_fixed_deck(result)
    census = _census(rows, scope(result, rows[0]["rules"], judge_of(result)))
    yield Finding("cards", 0, f"{reason}Cards are judged by impact. {census}")
    for row in _outliers(rows):
        yield Finding(
            "cards",
            abs(row["tier_delta"]),
            f"The card {row['card']} is {row['verdict']}: its impact is "
            f"{points(row, 'tier_delta', ' points')}, against {instead}.",
        )


def factions(result: Result) -> Iterator[Finding]:
    for rules, rows in grouped(rows_of(result, "factions"), "rules").items():
        worst, best = (pick(rows, key=lambda row: row["score"]) for pick in (min, max))
        if worst is best:
            continue
        apart = best["score_low"] > worst["score_high"]
        size = max(abs(row["score"] - 0.5) * excludes(row, "score", 0.5) for row in (best, worst))
        yield Finding(
            "factions",
            size * apart,
            f"Factions {'differ' if apart else 'are not shown to differ'}: scores run from "
            f"{score_with_interval(worst, 'score')} for {worst['faction']} to "
            f"{score_with_interval(best, 'score')} for {best['faction']}"
            f"{scope(result, rules, judge_of(result))}.",
        )


def synergies(result: Result) -> Iterator[Finding]:
    for row in rows_of(result, "synergies")[:MOST_PAIRS]:
        yield Finding(
            "synergies",
            row["synergy"],
            f"The cards {row['card']} and {row['partner']} score more together than their parts "
            f"predict: {points(row, 'synergy', ' points')}.",
        )


def dominated(result: Result) -> Iterator[Finding]:
    if rows := rows_of(result, "dominated"):
        first = rows[0]
        yield Finding(
            "dominated cards",
            0,
            f"By the printed numbers alone, {counted(len(rows), 'card')} can be replaced by "
            f"one that is nowhere worse and of no higher tier, as {first['card']} can by "
            f"{first['dominated_by']}.",
        )
