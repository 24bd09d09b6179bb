"""The things to change, in words, and the sentences that a card's view shares with them."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from simulator.render.findings.wording import series
from simulator.render.measures import ENDS, Row, points, share
from simulator.render.reading import (
    PERFECT,
    decks_in_words,
    first_rules,
    judge_of,
    leading_cards,
    rows_of,
)
from simulator.render.text import level_name, tier_name
from simulator.result import Result
from simulator.stats.verdicts import FLAGS
from simulator.studies.balance.changes import is_behind
from simulator.studies.balance.skills import denies

_TOPICS = {
    "seat": "first player",
    "deck": "decks",
    "combination": "synergies",
    "card": "cards",
    "endless": "game length",
}
_ON_CARDS = ("card", "combination")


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


def leading_seat(result: Result) -> Row:
    own = {
        r["player"]: r for r in rows_of(result, "first_player") if r["rules"] == first_rules(result)
    }
    return own.get(PERFECT) or own[judge_of(result)]


def advice(result: Result) -> list[Advice]:
    found, changes = [], rows_of(result, "changes")
    is_joint = sum(bool(row["edit"]) and row["topic"] in _ON_CARDS for row in changes) > 1
    for row in changes:
        headline, *evidence = _WRITERS[row["topic"]](result, row)
        edit = _edit(row, is_joint) + " That is not yet fair." * _falls_short(result, row)
        words = headline, row["cards"], " ".join(filter(None, evidence)), edit
        found.append(Advice(row["rank"], _TOPICS[row["topic"]], row["size"], *words))
    return found


def _edit(row: Row, is_joint: bool) -> str:
    if not row["edit"]:
        return ""
    if row["topic"] in _ON_CARDS:
        whose = "that difference" if row["topic"] == "card" else "that card's lead on its tier"
        effect = f"{whose} goes from {points(row, 'without')} to {points(row, 'with', ' points')}"
    else:
        effect = f"that score goes from {share(row, 'without')} to {share(row, 'with')}"
    adapting = ", before decks adapt" * (row["topic"] == "deck")
    adapting += ", with the other cards' edits" * (is_joint and row["topic"] in _ON_CARDS)
    return f"Tested edit: {row['edit']}. On fresh deals {effect}{adapting}."


def _falls_short(result: Result, row: Row) -> bool:
    if not row["edit"] or row["topic"] != "card":
        return False
    card = next(each for each in leading_cards(result) if each["card"] == row["subject"])
    return bool(abs(row["with"]) > card["tolerance"])


def _on_seat(result: Result, row: Row) -> Iterator[str]:
    seat = leading_seat(result)
    yield f"Even out the seats: going {row['subject']} is too good"
    yield f"The first player scores {share(row, 'figure')} in {level_name(seat['player'])} play."
    rows = (r for r in rows_of(result, "first_player") if r["rules"] == first_rules(result))
    for other in (each for each in levels_of(result, rows) if each != seat):
        low, high = other["first_score_low"], other["first_score_high"]
        if not low <= 0.5 <= high:
            agrees = (low > 0.5) == (row["subject"] == "first")
            claim = "leans the same way" if agrees else "finds the opposite"
            yield f"The {level_name(other['player'])} player {claim}: {other['first_score']:.1%}."
            return


def _on_deck(result: Result, row: Row) -> Iterator[str]:
    leaders = {r["deck"]: r for r in rows_of(result, "leaders") if r["player"] == row["player"]}
    own, player = leaders.pop(row["subject"]), level_name(row["player"])
    is_strong = row["verdict"] == "strong"
    yield f"{'Weaken' if is_strong else 'Strengthen'} the {row['subject']} deck"
    yield f"It scores {share(row, 'figure')} against the other built decks, in {player} play."
    if is_strong and len(leaders) > 1:
        hardest, score = own["hardest_opponent"], own["hardest_score"]
        yield f"Even against {hardest}, its hardest opponent, it scores {score:.1%}."
    if not is_strong:
        behind = filter(is_behind, map(dict, leaders.values()))
        yield from (f"{r['deck']} is behind too, at {r['score']:.1%}." for r in behind)
    if not rows_of(result, "staples"):  # The decks are those of --field.
        return
    if row["cards"]:
        yield f"It leans most on {series(row['cards'])}."
    yield "These decks come from a short search, and a longer one may differ by over ten points."
    yield "Confirm this with evenhand meta before you edit."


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
    return "No other level of play has confirmed it."


def in_built_decks(result: Result, card: str, called: str) -> str:
    if not rows_of(result, "staples"):
        return ""
    row = next(iter(result["staples"].filter(card=card).iter_rows(named=True)), None)
    if row is None or row["inclusion"] < 0.005:
        return f"No deck worth playing holds {called}."
    is_clear = row["loss"] is not None and row["loss_low"] > 0
    loss = f", and they lose {100 * row['loss']:.0f} points without it" if is_clear else ""
    return f"{row['inclusion']:.0%} of built decks play {called}{loss}."
