"""A report's first screen: a few tiles, what to change, and what could not be judged."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from simulator.inputs.problems import listing
from simulator.render.findings.wording import series
from simulator.render.measures import ENDS, Row, points, share
from simulator.render.reading import (
    PERFECT,
    decks_in_words,
    first_rules,
    focus_of,
    grouped,
    judge_of,
    leading_cards,
    rows_of,
)
from simulator.render.text import counted, level_name, tier_name
from simulator.result import Result
from simulator.stats.verdicts import FLAGS
from simulator.studies.balance.changes import FAIR_SEAT
from simulator.studies.balance.since import STATUSES
from simulator.studies.balance.skills import denies
from simulator.studies.budget import EFFORTS

_TOPICS = {
    "seat": "first player",
    "deck": "decks",
    "combination": "synergies",
    "card": "cards",
    "endless": "game length",
}
_MORE_GAMES = 10  # About what the next level of effort multiplies them by.
_MOST_NAMED = 6


class Tile(NamedTuple):
    label: str
    value: str
    detail: str


class Advice(NamedTuple):
    rank: int
    topic: str
    size: float
    headline: str
    cards: Sequence[str]
    evidence: str
    edit: str

    def in_words(self) -> str:
        return f"{self.headline}. {self.evidence} {self.edit}".strip()


def levels_of(result: Result, rows: Iterable[Row]) -> list[Row]:
    """The strongest player first. Random play is left out, unless it is the judge."""
    ladder = [*result.run.get("skills", ()), PERFECT]
    kept = (row for row in rows if row["player"] != "random" or judge_of(result) == "random")
    return sorted(
        kept, key=lambda row: -ladder.index(row["player"]) if row["player"] in ladder else 1
    )


def basis(result: Result) -> str:
    run, judge = result.run, judge_of(result)
    meetings = {(row["player"], row["opponent"]): row for row in rows_of(result, "skills")}
    met = meetings.get((judge, "scripted"))
    is_ahead = met and met["score_low"] > 0.5
    strength = (
        f", who scores {met['score']:.0%} against the scripted one" if met and is_ahead else ""
    )
    return (
        f"Cards {run['pool']}, rules {first_rules(result)}, seed {run['seed']}. Judged by the "
        f"{level_name(judge)} player{strength}. A score is wins plus half of draws, and a point "
        "is 1% of it. Ranges are 95% intervals."
    )


def _seat(result: Result) -> Row:
    own = {
        r["player"]: r for r in rows_of(result, "first_player") if r["rules"] == first_rules(result)
    }
    return own.get(PERFECT) or own[judge_of(result)]


def _studied(result: Result) -> list[Row]:
    focus = focus_of(result)
    return [row for row in leading_cards(result) if row["card"] in focus and row["games"]]


def _settled(rows: Sequence[Row]) -> int:
    return sum(row["verdict"] in (*FLAGS, "fair") for row in rows)


def tiles(result: Result) -> list[Tile]:
    seat, cards, found = _seat(result), _studied(result), []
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


def advice(result: Result) -> list[Advice]:
    found = []
    for row in rows_of(result, "changes"):
        headline, *evidence = _WRITERS[row["topic"]](result, row)
        words = headline, row["cards"], " ".join(filter(None, evidence)), _edit(row)
        found.append(Advice(row["rank"], _TOPICS[row["topic"]], row["size"], *words))
    return found


def _edit(row: Row) -> str:
    if not row["edit"]:
        return ""
    if row["topic"] in ("card", "combination"):
        whose = "that difference" if row["topic"] == "card" else "that card's lead on its tier"
        effect = (
            f"{whose} goes from {100 * row['without']:+z.1f} to {points(row, 'with', ' points')}"
        )
    else:
        effect = f"that score goes from {row['without']:.1%} to {share(row, 'with')}"
    adapting = ", before decks adapt" * (row["topic"] == "deck")
    return f"Tested edit: {row['edit']}. On fresh deals {effect}{adapting}."


def _on_seat(result: Result, row: Row) -> Iterator[str]:
    seat = _seat(result)
    yield f"Even out the seats: going {row['subject']} is too good"
    yield f"The first player scores {share(row, 'figure')} in {level_name(seat['player'])} play."
    rows = (r for r in rows_of(result, "first_player") if r["rules"] == first_rules(result))
    for other in (each for each in levels_of(result, rows) if each != seat):
        low, high = other["first_score_low"], other["first_score_high"]
        if not low <= 0.5 <= high:
            agrees = (low > 0.5) == (row["subject"] == "first")
            claim = "agrees" if agrees else "finds the opposite"
            yield f"The {level_name(other['player'])} player {claim}: {other['first_score']:.1%}."
            return


def _on_deck(result: Result, row: Row) -> Iterator[str]:
    yield f"Weaken the {row['subject']} deck"
    player = level_name(row["player"])
    yield f"It scores {share(row, 'figure')} against the other built decks, in {player} play."
    if rows_of(result, "staples") and row["cards"]:
        yield f"It leans most on {series(row['cards'])}."


def _on_combination(result: Result, row: Row) -> Iterator[str]:
    yield f"Weaken the combination of {row['subject']}"
    yield (
        f"Together they score {100 * row['figure']:.1f} points more than their parts predict, "
        f"in {level_name(row['player'])} play with {decks_in_words(result)}."
    )
    yield from (in_built_decks(result, card, card) for card in row["cards"])


def _on_card(result: Result, row: Row) -> Iterator[str]:
    name = row["subject"]
    yield f"{'Weaken' if row['verdict'] == 'strong' else 'Strengthen'} {name}"
    yield gap_in_words(result, next(each for each in leading_cards(result) if each["card"] == name))
    rows = [
        r
        for r in rows_of(result, "cards")
        if (r["card"], r["rules"]) == (name, first_rules(result))
    ]
    yield second_opinion(result, rows)
    yield in_built_decks(result, name, "it")


def _on_endless(result: Result, row: Row) -> Iterator[str]:
    yield "Make games end"
    yield f"{row['figure']:.1%} of games in {level_name(row['player'])} play hit the turn limit."


_WRITERS = {
    "seat": _on_seat,
    "deck": _on_deck,
    "combination": _on_combination,
    "card": _on_card,
    "endless": _on_endless,
}


def gap_in_words(result: Result, row: Row) -> str:
    kind, column = row["kind"] or "card", tier_name(result.run)
    peers = f"a typical {kind}"
    if row.get("by_impact") or result.run.get("field"):
        peers = "a peer in its place"
    elif compared := row.get("compared_with"):
        peers = (
            "the others of its small tier"
            if compared == "each other"
            else f"the median of {compared}"
        )
    elif tier := row["tier"]:
        peers = f"{peers} of {column} {tier}" if tier.isdigit() else f"a typical {tier} {kind}"
    way = 1 if row["tier_delta"] >= 0 else -1
    gap, *ends = (way * 100 * row[f"tier_delta{end}"] for end in ENDS)
    return (
        f"It scores {gap:.1f} points ({min(ends):z.1f} to {max(ends):z.1f}) "
        f"{'more' if way > 0 else 'less'} than {peers}, in "
        f"{level_name(judge_of(result))} play with {decks_in_words(result)}."
    )


def second_opinion(result: Result, rows: Sequence[Row]) -> str:
    """On a card that the judge finds strong or weak. `rows` are its own, at each level."""
    own = next((r for r in rows if r["player"] == judge_of(result) and r["verdict"] in FLAGS), None)
    others = [row for row in levels_of(result, rows) if row["verdict"] and row is not own]
    if own is None or not others:
        return ""
    for row in others:
        player = f"the {level_name(row['player'])} player"
        if row["verdict"] == own["verdict"]:
            return f"This is confirmed by {player}."
        if denies(dict(row), dict(own)):
            return f"That depends on skill: {player} finds {100 * row['tier_delta']:+z.1f}."
    return "No second player had games enough to confirm it."


def in_built_decks(result: Result, card: str, called: str) -> str:
    if not rows_of(result, "staples"):
        return ""
    row = next(iter(result["staples"].filter(card=card).iter_rows(named=True)), None)
    if row is None or row["inclusion"] < 0.005:
        return f"No built deck plays {called}."
    is_clear = row["loss"] is not None and row["loss_low"] > 0
    loss = f", and they lose {100 * row['loss']:.0f} points without it" if is_clear else ""
    return f"{row['inclusion']:.0%} of built decks play {called}{loss}."


def remarks(result: Result) -> tuple[str, str]:
    """What comes before the things to change, and what after."""
    cards, changes = _studied(result), rows_of(result, "changes")
    before, unsettled = "", len(cards) - _settled(cards)
    if 2 * unsettled > len(cards) or not cards:
        caveat = f"{unsettled:,} of {counted(len(cards), 'card')} have no settled verdict"
        before = f"This is far from the whole picture: {caveat}."
        if not changes:
            before = f"Nothing is shown to need changing, but that proves little: {caveat}."
    elif not changes:
        before = "Nothing needs changing: no card, pair, deck or seat is shown to be out of line."
    named = {card for row in changes if row["topic"] != "deck" for card in row["cards"]}
    rest = [row for row in cards if row["verdict"] in FLAGS and row["card"] not in named]
    rest.sort(key=lambda row: -abs(row["tier_delta"]))
    names = listing((row["card"] for row in rest), _MOST_NAMED)
    return before, f"Also strong or weak, though they matter less: {names}." * bool(rest)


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
            f"{counted(len(unclear), 'card')} could not be told from the edge of fair. "
            + (
                f"{way} would settle about {within:,}."
                if within
                else "More games would hardly help."
            )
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
    if "newly broken" not in by_status:
        yield "Nothing newly broke, beyond noise."


def _move(row: Row) -> str:
    if row["gap"] is None or row["base_gap"] is None:
        return str(row["subject"])
    return (
        f"{row['subject']} (from {100 * row['base_gap']:+z.1f} to {100 * row['gap']:+z.1f} points)"
    )
