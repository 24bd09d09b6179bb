"""Findings on cards, alone and together."""

from collections.abc import Iterator, Sequence

from simulator.render.findings.wording import Finding, scope, series
from simulator.render.measures import Row, excludes, points
from simulator.render.reading import grouped, has_fixed_deck, main_player, rows_of
from simulator.render.text import counted, score_with_interval
from simulator.result import Result

MOST_CARDS = 6  # For each rule set. The tables have the rest.
MOST_OF_EACH_AGREEMENT = 2  # Named besides, if the largest leave them out.
MOST_PAIRS = 2

_FLAGS = ("strong", "weak")
_VERDICTS = (*_FLAGS, "fair", "unclear")


def verdicts(result: Result) -> Iterator[Finding]:
    agreements = {(row["rules"], row["card"]): row for row in rows_of(result, "card_skill")}
    player = main_player(result)
    judged = [row for row in rows_of(result, "cards") if row["verdict"]]
    for rules, rows in grouped(judged, "rules").items():
        several = len({row["player"] for row in rows}) > 1
        flagged = grouped((row for row in rows if row["verdict"] in _FLAGS), "card")
        outliers = [
            {**_clearest(flags, player), **(agreements[rules, card] if several else {})}
            for card, flags in flagged.items()
        ]
        outliers.sort(key=lambda row: -abs(row["tier_delta"]))
        yield from (_outlier(result, row) for row in _named(outliers))
        if own := [row for row in rows if row["player"] == player]:
            across = _across_skills(outliers) if several else ""
            yield Finding("cards", 0, f"{_census(own)}{across} {scope(result, rules)}")


def _clearest(flags: Sequence[Row], player: str) -> Row:
    """The run's own player's verdict, or else the one whose interval is furthest from zero."""
    return max(
        flags,
        key=lambda row: (
            row["player"] == player,
            max(row["tier_delta_low"], -row["tier_delta_high"]),
        ),
    )


def _named(outliers: Sequence[Row]) -> list[Row]:
    named = list(outliers[:MOST_CARDS])
    for agreement in ("holds", "confirmed", "depends on skill"):
        alike = [row for row in outliers if row.get("agreement") == agreement]
        named += [row for row in alike[:MOST_OF_EACH_AGREEMENT] if row not in named]
    return named


def _outlier(result: Result, row: Row) -> Finding:
    peers = "its peers" if row["tier"] is None else f"its tier ({row['tier']})"
    basis = "a peer in its place" if result.run.get("field") else f"the median of {peers}"
    across = {
        None: "",
        "holds": " This holds at every skill level tried.",
        "confirmed": " A good player confirms it, and no level rules it out ({}).",
        "depends on skill": " That depends on skill: another level rules it out ({}).",
        "unconfirmed": " Not confirmed at every skill level ({}).",
    }[row.get("agreement")].format(row.get("verdicts"))
    return Finding(
        "cards",
        abs(row["tier_delta"]),
        f"The card {row['card']} is {row['verdict']} in {row['player']} play: "
        f"{points(row, 'tier_delta', ' points')} from {basis}.{across} "
        f"{scope(result, row['rules'], '')}",
    )


def _census(rows: Sequence[Row]) -> str:
    given = [row["verdict"] for row in rows]
    counts = series(f"{given.count(verdict)} {verdict}" for verdict in _VERDICTS)
    caution = " Unclear cards need more games." * ("unclear" in given)
    return f"Verdicts on {counted(sum(map(bool, given)), 'card')}: {counts}.{caution}"


def _across_skills(outliers: Sequence[Row]) -> str:
    if not outliers:
        return " No card is shown to be strong or weak at any skill level."
    agreements = [row["agreement"] for row in outliers]
    phrases = {
        "holds": "holds at every level",
        "confirmed": "is confirmed by a good player",
        "depends on skill": "depends on skill",
        "unconfirmed": "is unconfirmed",
    }
    counts = series(
        f"{phrase} for {agreements.count(agreement)}"
        for agreement, phrase in phrases.items()
        if agreement in agreements
    )
    none_holds = (
        "" if {"holds", "confirmed"} & {*agreements} else " None is shown to hold at every level."
    )
    return (
        f" Of the {len(outliers)} strong or weak at some skill level, the verdict {counts}."
        + none_holds
    )


def impacts(result: Result) -> Iterator[Finding]:
    """They stand in for the verdicts where a card's score is only its deck's, or has no tier."""
    rows = rows_of(result, "impact")
    if not rows or any(row["verdict"] for row in rows_of(result, "cards")):
        return
    where = scope(result, rows[0]["rules"])
    instead = "a random legal peer in its place"
    if result.run.get("shared_deck"):
        instead = "an opening hand without it"
    flagged = [row for row in rows if row["verdict"] in _FLAGS]
    for row in sorted(flagged, key=lambda row: -abs(row["impact"]))[:MOST_CARDS]:
        yield Finding(
            "cards",
            abs(row["impact"]),
            f"The card {row['card']} is {row['verdict']}: its impact is "
            f"{points(row, 'impact', ' points')}, against {instead}. {where}",
        )
    reason = "With a fixed deck a card's score is only its deck's. " * has_fixed_deck(result)
    yield Finding(
        "cards",
        0,
        f"{reason}Cards are judged by impact, at one skill level. {_census(rows)} {where}",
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
            f"{score_with_interval(best, 'score')} for {best['faction']}. {scope(result, rules)}",
        )


def synergies(result: Result) -> Iterator[Finding]:
    for row in rows_of(result, "synergies")[:MOST_PAIRS]:
        yield Finding(
            "synergies",
            row["synergy"],
            f"The cards {row['card']} and {row['partner']} score more together than their parts "
            f"predict: {points(row, 'synergy', ' points')}. {scope(result, row['rules'])}",
        )


def dominated(result: Result) -> Iterator[Finding]:
    if rows := rows_of(result, "dominated"):
        first = rows[0]
        yield Finding(
            "dominated cards",
            0,
            f"By the printed numbers alone, {counted(len(rows), 'card')} can be replaced by "
            f"one that is nowhere worse and of no higher tier, as {first['card']} can by "
            f"{first['dominated_by']}. {scope(result, first['rules'], '', decks=False)}",
        )
