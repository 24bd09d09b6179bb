"""A report's first screen, around its advice: tiles, what is new, and what could not be judged."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import polars as pl

from simulator.inputs.problems import listing
from simulator.render.findings.advice import leading_seat
from simulator.render.findings.wording import scope, series
from simulator.render.measures import Row
from simulator.render.reading import (
    first_rules,
    focus_of,
    grouped,
    judge_of,
    leading_cards,
    main_cards,
    rows_of,
)
from simulator.render.text import counted, level_name
from simulator.result import Result
from simulator.stats.verdicts import FLAGS
from simulator.studies.balance.changes import FAIR_SEAT
from simulator.studies.balance.since import STATUSES
from simulator.studies.budget import EFFORTS

_MORE_GAMES = 10  # About what the next level of effort multiplies them by.
_MOST_NAMED = 6


class Tile(NamedTuple):
    label: str
    value: str
    detail: str


def basis(result: Result) -> str:
    judge = judge_of(result)
    meetings = {(row["player"], row["opponent"]): row for row in rows_of(result, "skills")}
    met = meetings.get((judge, "scripted"))
    is_ahead = met and met["score_low"] > 0.5
    strength = (
        f", who scores {met['score']:.0%} against the scripted one" if met and is_ahead else ""
    )
    return (
        f"Rules {first_rules(result)}. Judged by the {level_name(judge)} player{strength}. "
        "A score is the share of games won, with a draw as half, and points are percentage points. "
        "Ranges are 95% intervals."
    )


def _studied(result: Result) -> list[Row]:
    """A row for each card in play and in focus, even if it has no verdict."""
    rows = {row["card"]: row for row in leading_cards(result)}
    names = result["printed"].filter("in_focus", "in_play")["card"]
    return [rows.get(name, {"card": name, "verdict": None}) for name in names]


def _settled(rows: Sequence[Row]) -> int:
    return sum(row["verdict"] in (*FLAGS, "fair") for row in rows)


def tiles(result: Result) -> list[Tile]:
    seat, cards, found = leading_seat(result), _studied(result), []
    ahead = "first" if seat["first_score"] > 0.5 else "second"
    is_near = (
        seat["first_score_low"] >= 0.5 - FAIR_SEAT and seat["first_score_high"] <= 0.5 + FAIR_SEAT
    )
    is_shown = not seat["first_score_low"] <= 0.5 <= seat["first_score_high"]
    reading = "Close to even" if is_near else f"Going {ahead} is better" if is_shown else "Unclear"
    detail = f"{reading}, in {level_name(seat['player'])} play."
    found.append(Tile("First player's score", f"{seat['first_score']:.1%}", detail))
    for row in rows_of(result, "health"):
        top = (
            row["top_faction"]
            and f"{row['top_faction']} is {row['top_faction_share']:.0%} of play."
        )
        detail = f"{top or ''} {'' if row['converged'] else 'Not converged.'}".strip()
        value = f"{row['effective_decks']:.2g} deck" + "s" * (row["effective_decks"] >= 1.05)
        found.append(Tile("Metagame's variety", value, detail or "Counting alike lists as one."))
    verdicts = [row["verdict"] for row in cards]
    counts = series(f"{verdicts.count(each)} {each}" for each in (*FLAGS, "fair"))
    label = (
        "Cards settled"
        if len(focus_of(result)) == result["printed"].height
        else "Cards in focus settled"
    )
    found.append(Tile(label, f"{_settled(cards):,} of {len(cards):,}", f"{counts}."))
    played = next(r for r in rows_of(result, "first_player") if r["player"] == judge_of(result))
    draws = f"{played['draws'] / played['games']:.0%} are drawn."
    return [*found, Tile("Length of a game", f"{played['mean_turns']:.0f} turns", draws)]


def remarks(result: Result) -> tuple[str, str]:
    """What comes before the things to change, and what after."""
    cards, changes = _studied(result), rows_of(result, "changes")
    before, unsettled = "", len(cards) - _settled(cards)
    elsewhere = "; ".join(_under_other_rules(result))
    if not cards:
        before = "None of the cards in focus is in play."
    elif 2 * unsettled > len(cards):
        caveat = f"{unsettled:,} of {counted(len(cards), 'card')} have no settled verdict"
        before = f"This is far from the whole picture: {caveat}."
        if not changes:
            before = f"Nothing is shown to need changing, but that proves little: {caveat}."
    elif not changes:
        before = (
            f"Nothing needs changing{scope(result, first_rules(result))}: no card, pair, deck or "
            "seat is shown to be out of line."
        )
    named = {card for row in changes if row["topic"] != "deck" for card in row["cards"]}
    rest = [row for row in cards if row["verdict"] in FLAGS and row["card"] not in named]
    rest.sort(key=lambda row: -abs(row["tier_delta"]))
    names = listing((row["card"] for row in rest), _MOST_NAMED)
    after = f"Also strong or weak, though they matter less: {names}. " * bool(rest)
    return before, (
        after + f"Out of line under other rules: {elsewhere}." * bool(elsewhere)
    ).strip()


def _under_other_rules(result: Result) -> Iterator[str]:
    cards = grouped(main_cards(result).filter(pl.col("verdict").is_in(FLAGS)).to_dicts(), "rules")
    seats = result["first_player"].filter(player=judge_of(result)).to_dicts()
    for seat in (row for row in seats if row["rules"] != first_rules(result)):
        out = sorted(cards[seat["rules"]], key=lambda row: -abs(row["tier_delta"]))
        is_uneven = max(seat["first_score_low"] - 0.5, 0.5 - seat["first_score_high"]) > FAIR_SEAT
        names = [f"the first seat ({seat['first_score']:.1%})"] * is_uneven
        if names := [*names, *(row["card"] for row in out)]:
            yield f"{listing(names, _MOST_NAMED)} under {seat['rules']}"


def unjudged(result: Result) -> Iterator[str]:
    unclear = [row for row in _studied(result) if row["verdict"] == "unclear"]
    within = sum(
        _MORE_GAMES * (abs(row["tier_delta"]) - row["tolerance"]) ** 2
        > ((row["tier_delta_high"] - row["tier_delta_low"]) / 2) ** 2
        for row in unclear
    )
    if unclear:
        efforts = () if result.run["inputs"].get("games") else EFFORTS
        more = dict(pairwise(efforts)).get(result.run["effort"])
        way = f"--effort {more}" if more else "Ten times the games"
        yield (
            f"{counted(len(unclear), 'card')} could not be told from the edge of fair. {way} would "
            f"settle {f'about {within:,}' if within else 'few, if any'}."
        )
    for row in rows_of(result, "health"):
        if not row["converged"]:
            yield (
                f"The metagame has not converged: a new deck scores {row['exploitability']:.0%} "
                "against it. Run evenhand meta at a higher effort, and give its folder to --field."
            )
    if result.run.get("unproven"):
        yield f"--fail-on let {counted(result.run['unproven'], 'unclear verdict')} pass unproven."
    yield from result.run["notes"]


def since(result: Result) -> Iterator[str]:
    if "since" not in result.run:
        return
    rows = rows_of(result, "since")
    by_status = grouped(rows, "status")
    if edited := [f"{row['subject']} ({row['edit']})" for row in rows if row["edit"]]:
        yield f"Edited: {listing(edited, _MOST_NAMED)}."
    for status in (each for each in STATUSES if each != "edited" and each in by_status):
        yield f"{status.capitalize()}: {listing(map(_move, by_status[status]), _MOST_NAMED)}."
    earlier = result.run["since"]
    if not earlier["cards"]:
        yield f"No card has a verdict in both this run and {earlier['run']}, so only edits show."
        return
    basis = f"{counted(earlier['cards'], 'card')} in {level_name(earlier['player'])} play"
    calm = " Nothing newly broke, beyond noise." * ("newly broken" not in by_status)
    yield f"Compared with {earlier['run']}, for {basis}.{calm}"


def _move(row: Row) -> str:
    if row["gap"] is None or row["base_gap"] is None:
        return str(row["subject"])
    return (
        f"{row['subject']} (from {100 * row['base_gap']:+z.1f} to {100 * row['gap']:+z.1f} points)"
    )
