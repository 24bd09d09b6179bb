"""What to change, ranked by how many points of score it costs players."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from simulator.games.game import Estimate, Row
from simulator.stats.verdicts import FLAGS
from simulator.studies.answers import label_of
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.balance.verdicts import leading_rows
from simulator.studies.tuning.field import FAIR_DECK

CHANGES = {
    "rank": int,
    **dict.fromkeys(("topic", "subject", "verdict", "player"), str),
    "cards": list[str],
    "size": float,
    **Estimate.types("figure"),
    "edit": str,
    **Estimate.types("without"),
    **Estimate.types("with"),
}
MOST_CHANGES = 5
FAIR_SEAT = 0.02

_LEAST_SYNERGY = 0.04  # Below this, a pair may only show that scores do not add up exactly.
_MOST_CUT_OFF = 0.01
_LEANED_ON = 3
_SEARCH_LUCK = 0.05  # About how much a faction's best deck differs from search to search.
# What a point counts for. A seat is felt in every game, and a weak card is merely left at home.
_WEIGHTS = {"seat": 1.5, "strong": 1, "weak": 0.35}
_UNPLAYED = 0.5  # What a strong card counts for, if no built deck plays it.


@dataclass(frozen=True)
class Change:
    """`topic` is seat, deck, combination, card or endless. `test` holds an edit and its effect."""

    topic: str
    subject: str
    verdict: str
    figure: Estimate
    size: float
    cards: Sequence[str] = ()
    test: Row = field(default_factory=dict)

    def row(self) -> Row:
        words = {"topic": self.topic, "subject": self.subject, "verdict": self.verdict}
        sizes = {"size": self.size, **self.figure.columns("figure")}
        return {**words, "cards": list(self.cards), **sizes, **self.test}


def _estimate(row: Row, name: str) -> Estimate:
    return Estimate(*(row[name + end] for end in ("", "_low", "_high")))


def find_changes(inquiry: Inquiry) -> list[Change]:
    """Under the first rule set. What concerns the cards in focus comes first."""
    rows, judge = inquiry.answers.rows, label_of(inquiry.judge)
    cards = leading_rows(rows["cards"], rows["impact"], judge, inquiry.rules.label)
    decks = list(_decks(rows, judge))
    found = _with_combinations(rows, list(_cards(rows, cards, inquiry.rules.label)))
    # A card that explains much of a deck's lead is the thing to change, and comes before it.
    for deck in decks:
        for place, each in enumerate(found):
            is_cause = each.verdict == "strong" and 2 * each.size >= deck.size
            if is_cause and set(each.cards) & set(deck.cards):
                found[place] = replace(each, size=max(each.size, deck.size))
    found += (*decks, *_seats(rows, judge, inquiry.rules.label))
    focus = {inquiry.job.pool[card].name for card in inquiry.focus}
    is_narrow = len(focus) < len(inquiry.job.pool)
    found.sort(key=lambda each: (is_narrow and focus.isdisjoint(each.cards), -each.size))
    return found[:MOST_CHANGES]


def _seats(rows: Mapping[str, list[Row]], judge: str, rules: str) -> Iterator[Change]:
    """Where the game is solved, that has the last word."""
    own = {row["player"]: row for row in rows["first_player"] if row["rules"] == rules}
    seat = _estimate(own.get("perfect", own[judge]), "first_score")
    if seat.low > 0.5 + FAIR_SEAT or seat.high < 0.5 - FAIR_SEAT:
        subject, size = "first" if seat.value > 0.5 else "second", abs(seat.value - 0.5)
        yield Change("seat", subject, "strong", seat, _WEIGHTS["seat"] * size)
    if (cut_off := own[judge]["truncated"] / own[judge]["games"]) > _MOST_CUT_OFF:
        yield Change("endless", "games", "", Estimate(cut_off, cut_off, cut_off), cut_off)


def _decks(rows: Mapping[str, list[Row]], judge: str) -> Iterator[Change]:
    """A deck with no good answer, or else the faction that is furthest behind.

    Beating the rest on the whole is not enough, as good players would bring the one that holds it.
    """
    leaders = [row for row in rows["leaders"] if row["player"] == judge]
    if len(leaders) < 2:
        return
    top = max(leaders, key=lambda row: row["hardest_score"])
    last = min(leaders, key=lambda row: row["score"])
    factions = {row["faction"] for row in rows["archetypes"]}
    if _is_clear(_estimate(top, "hardest_score"), 1):
        own = {r["deck"] for r in rows["archetypes"] if top["deck"] in (r["faction"], r["deck"])}
        held = [r["card"] for r in rows["lists"] if r["deck"] in own]
        staples = [r["card"] for r in rows["staples"] if r.get("loss_low", 0) > 0]
        cards = [card for card in staples if card in held][:_LEANED_ON] if staples else held
        score = _estimate(top, "score")
        yield Change("deck", top["deck"], "strong", score, score.value - 0.5, cards)
    elif last["deck"] in factions and is_behind(last):
        score = _estimate(last, "score")
        yield Change("deck", last["deck"], "weak", score, _WEIGHTS["weak"] * (0.5 - score.value))


def is_behind(leader: Row) -> bool:
    return _is_clear(_estimate(leader, "score"), -1)


def _is_clear(score: Estimate, way: int) -> bool:
    """Whether a deck is too far above even, or with a `way` of -1 below it."""
    least = min(way * (score.low - 0.5), way * (score.high - 0.5))
    return least > FAIR_DECK and way * (score.value - 0.5) > FAIR_DECK + _SEARCH_LUCK


def _cards(rows: Mapping[str, list[Row]], cards: Sequence[Row], rules: str) -> Iterator[Change]:
    inclusions = {row["card"]: row["inclusion"] for row in rows["staples"]}
    disputed = {
        row["card"]
        for row in rows["card_skill"]
        if (row["rules"], row["agreement"]) == (rules, "depends on skill")
    }
    for row in (each for each in cards if each.get("verdict") in FLAGS):
        name, verdict, gap = row["card"], row["verdict"], _estimate(row, "tier_delta")
        size = _WEIGHTS[verdict] * abs(gap.value) * (0.75 if name in disputed else 1)
        if inclusions and verdict == "strong":
            size *= _UNPLAYED + (1 - _UNPLAYED) * min(2 * inclusions.get(name, 0), 1)
        yield Change("card", name, verdict, gap, size, [name])


def _with_combinations(rows: Mapping[str, list[Row]], cards: list[Change]) -> list[Change]:
    """A pair takes its cards' places if their strength is mostly each other."""
    found = list(cards)
    for row in (each for each in rows["synergies"] if each["synergy_low"] > _LEAST_SYNERGY):
        pair = [row["card"], row["partner"]]
        parts = [c for c in found if c.verdict == "strong" and set(c.cards) & set(pair)]
        is_taken = any(part.topic == "combination" for part in parts)
        if is_taken or any(part.figure.value > 3 * row["synergy"] for part in parts):
            continue
        size = row["synergy"] + sum(part.size for part in parts)
        synergy = _estimate(row, "synergy")
        found = [each for each in found if each not in parts]
        found.append(Change("combination", " and ".join(pair), "strong", synergy, size, pair))
    return found
