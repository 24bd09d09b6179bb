"""Findings on seats, rules, decks and the course of a game."""

from collections.abc import Iterator, Sequence

from simulator.render import text
from simulator.render.findings.wording import Finding, scope, series
from simulator.render.measures import Row, excludes, level
from simulator.render.reading import PERFECT, grouped, main_player, rows_of, telling
from simulator.render.text import leader, score_with_interval
from simulator.result import Result

MOST_SWITCHES = 2  # For each measure.
# Many switches are tried, so one is named only at this multiple of its 95% interval's reach.
_SURE = 1.6
_SWITCH_METRICS = {
    "first_score": "the first player's score",
    "a_score": "side A's score",
    "draw_rate": "the draw rate",
    "skill_gain": "the scripted player's score against the random one",
}


def seats(result: Result) -> Iterator[Finding]:
    for rules, rows in grouped(rows_of(result, "first_player"), "rules").items():
        shown = [abs(row["first_score"] - 0.5) for row in rows if excludes(row, "first_score", 0.5)]
        sentences = [_true_advantage(row) for row in rows if row["player"] == PERFECT]
        if played := [row for row in rows if row["player"] != PERFECT]:
            scores = series(
                f"{score_with_interval(row, 'first_score')} with {row['player']}" for row in played
            )
            claim = _seat_claim(played)
            if sentences:
                claim = f"Short of perfect play, {claim[0].lower()}{claim[1:]}"
            sentences.append(f"{claim}: the first player scores {scores}.")
        under = f"Under {rules}: " * bool(scope(result, rules))
        yield Finding("first player", max(shown, default=0), under + " ".join(sentences))


def _true_advantage(row: Row) -> str:
    seat = leader(row, "first_score", ("first", "second"))
    claim = f"The true advantage is the {seat} player's" if seat else "No true advantage is shown"
    score = score_with_interval(row, "first_score")
    return f"{claim}: with perfect play, the first player scores {score}."


def _seat_claim(rows: Sequence[Row]) -> str:
    """A game between unlike players is no skill level, and random play has no say."""
    rows = [r for r in rows if " vs " not in r["player"] and r["player"] != "random"] or rows
    leaders = [leader(row, "first_score", ("first", "second")) for row in rows]
    ahead = {seat for seat in leaders if seat}
    if len(ahead) == 2:
        return "Which seat is better depends on skill"
    if not ahead:
        return "Neither seat is shown to be better" + " at any skill level" * (len(rows) > 1)
    claim = f"Going {ahead.pop()} is an advantage"
    if all(leaders):
        return claim + " at every skill level tried" * (len(rows) > 1)
    players = series(row["player"] for row, seat in zip(rows, leaders, strict=True) if seat)
    return f"{claim} with {players}, but is not shown to be at every skill level"


def sides(result: Result) -> Iterator[Finding]:
    if not text.sides_differ(result.run):
        return
    for row in rows_of(result, "rules"):
        ahead = leader(row, "a_score", ("Side A", "Side B"))
        claim = f"{ahead} is ahead" if ahead else "Neither side is shown to be ahead"
        yield Finding(
            "sides",
            abs(row["a_score"] - 0.5) if ahead else 0,
            f"{claim}: side A scores {score_with_interval(row, 'a_score')}"
            f"{scope(result, row['rules'])}. {'. '.join(text.sides(result.run))}.",
        )


def switches(result: Result) -> Iterator[Finding]:
    """The largest clear effect of each switch."""
    clear = [
        row
        for row in telling(result, "switches")
        if row["metric"] in _SWITCH_METRICS
        and abs(row["delta"]) > _SURE * (row["delta_high"] - row["delta_low"]) / 2
    ]
    clear.sort(key=lambda row: -abs(row["delta"]))
    largest = grouped((rows[0] for rows in grouped(clear, "variant").values()), "metric")
    for row in (row for rows in largest.values() for row in rows[:MOST_SWITCHES]):
        player = "" if row["metric"] == "skill_gain" else main_player(result)
        yield Finding(
            "rule switches",
            abs(row["delta"]),
            f"The switch {row['variant']} {'raises' if row['delta'] > 0 else 'lowers'} "
            f"{_SWITCH_METRICS[row['metric']]} from {level(row, 'base')} to {level(row, 'value')}"
            f"{scope(result, row['rules'], player)}.",
        )


def decks(result: Result) -> Iterator[Finding]:
    by_deck = grouped(rows_of(result, "matchups"), "deck")
    if not by_deck:
        return
    rules = next((row["rules"] for row in rows_of(result, "rules")), None)
    where = scope(result, rules, result.run["players"][0])
    for deck, rows in by_deck.items():
        if all(row["score_low"] > 0.5 for row in rows):
            closest = min(rows, key=lambda row: row["score"])
            yield Finding(
                "decks",
                closest["score"] - 0.5,
                f"The deck {deck} beats every other deck tried{where}. Its closest match is with "
                f"{closest['opponent']}, where it scores {score_with_interval(closest, 'score')}.",
            )
            return
    widest = max(rows_of(result, "matchups"), key=lambda row: row["score_low"])
    yield Finding(
        "decks",
        widest["score"] - 0.5 if widest["score_low"] > 0.5 else 0,
        f"No deck is shown to beat all the others. In the most uneven match, {widest['deck']} "
        f"scores {score_with_interval(widest, 'score')} against {widest['opponent']}{where}.",
    )


def skill(result: Result) -> Iterator[Finding]:
    rows = rows_of(result, "skills")
    if not rows:
        return
    top, bottom = rows[-1]["player"], rows[0]["player"]
    row = next(row for row in rows if (row["player"], row["opponent"]) == (top, bottom))
    claim = "Skill pays" if row["score_low"] > 0.5 else "Skill is not shown to pay"
    yield Finding(
        "skill",
        0,
        f"{claim}: {top} scores {score_with_interval(row, 'score')} against {bottom}.",
    )


def course(result: Result) -> Iterator[Finding]:
    for row in rows_of(result, "course"):
        yield Finding(
            "game length",
            0,
            f"A game lasts {row['mean_turns']:.3g} turns on average"
            f"{scope(result, row['rules'], main_player(result))}. {row['draw_rate']:.0%} of games "
            f"are drawn, and {row['comeback_rate']:.0%} are won by the side that was behind at "
            "halfway.",
        )
    for row in rows_of(result, "rules"):
        if row["truncated"]:
            yield Finding(
                "game length",
                row["truncated"] / row["games"],
                f"{row['truncated']:,} of {row['games']:,} games were cut off unfinished, and "
                f"count as draws{scope(result, row['rules'])}.",
            )
