"""The levels of play: how they rank, which of them judges, and which verdicts they share."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import mean

from simulator.games.game import Row
from simulator.runs.networks import BUNDLED
from simulator.runs.players import DEFAULT_PLAYER, is_simple, network_named
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.stats.verdicts import FLAGS
from simulator.studies.answers import Players
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.budget import BLOCK, deal_cost

LADDER_DEALS = 20_000

_OTHER_MEETINGS = 0.3
_PROMISING = 0.55
_AFFORDABLE = 26  # How many times the scripted player's time a judge may take.


def shares_of(
    inquiry: Inquiry, pairings: Sequence[Players], seconds: float
) -> list[tuple[Players, float]]:
    """Slow players get more of the time, and still fewer games."""
    inquiry.runner.skip(seconds * (not pairings))
    weights = [deal_cost(inquiry.game, inquiry.rules, players) ** 0.25 for players in pairings]
    return [(each, seconds * w / sum(weights)) for each, w in zip(pairings, weights, strict=True)]


def play_ladder(inquiry: Inquiry, seconds: float) -> None:
    """Each level against each other, and then the judge is chosen."""
    skills, answers = inquiry.plan.settings["skills"], inquiry.answers
    rows, base = [], inquiry.job.trial(inquiry.rules)
    pairings = list(combinations(skills, 2))
    # Most of the time goes to the question that decides who judges.
    decisive = [each for each in pairings if set(each) == {DEFAULT_PLAYER, *choose_judge(inquiry)}]
    others = [each for each in pairings if each not in decisive]
    rest = seconds * (_OTHER_MEETINGS if decisive else 1)
    for players, own in (
        *shares_of(inquiry, decisive, seconds - rest),
        *shares_of(inquiry, others, rest),
    ):
        # With each player on each side in turn, a fixed deck favours neither.
        trials = [replace(base, players=order) for order in (players, players[::-1])]
        straight = inquiry.play(trials[:1], own / 2, most=LADDER_DEALS)[0].pairs
        swapped = inquiry.play(trials[1:], own / 2, BLOCK, LADDER_DEALS)[0].pairs
        both = straight + swapped[::-1, ::-1]
        for (player, opponent), pairs in ((players, both), (players[::-1], both[::-1, ::-1])):
            score = score_estimate(pairs, SIDE_SCORE).columns("score")
            rows.append(
                {"player": player, "opponent": opponent, "games": 2 * int(pairs.sum()), **score}
            )
    means = {s: mean([row["score"] for row in rows if row["player"] == s] or [0]) for s in skills}
    ladder = answers.facts["skills"] = sorted(skills, key=means.__getitem__)
    ranked = ({**row, "rank": 1 + ladder.index(row["player"])} for row in rows)
    answers.add("skills", sorted(ranked, key=lambda row: row["rank"]))
    answers.notes += doubts_on_networks(rows, inquiry.game.name)
    inquiry.judge = choose_judge(inquiry, rows)


def choose_judge(inquiry: Inquiry, meetings: Sequence[Row] = ()) -> Players:
    """The slowest level that is affordable, of those that no other such level clearly beats.

    A --player that was chosen for its strength is affordable at any price.
    """
    game, own = inquiry.game, inquiry.job.players

    def cost(skill: str) -> float:
        return deal_cost(game, inquiry.rules, [skill])

    skills = inquiry.plan.settings["skills"]
    chosen = [skill for skill in set(own) if own[0] == own[1] and not is_simple(skill, game)]
    within = [s for s in skills if s in chosen or cost(s) <= _AFFORDABLE * cost(DEFAULT_PLAYER)]
    if set(within) <= {"random"}:
        within = sorted(skills, key=cost)[:2]
    beaten = {r["player"] for r in meetings if r["opponent"] in within and r["score_high"] < 0.48}
    return (max(within, key=lambda skill: (skill not in beaten, cost(skill))),) * 2


def doubts_on_networks(meetings: Iterable[Row], game: str) -> Iterator[str]:
    """A network that does not beat the scripted player on these cards is no good judge of them."""
    for row in meetings:
        is_learned = row["player"].lower().startswith(BUNDLED) and network_named(row["player"])
        if is_learned and row["opponent"] == DEFAULT_PLAYER and row["score_low"] <= 0.5:
            standing = "behind" if row["score_high"] < 0.5 else "not shown to be ahead of"
            advice = (
                f"To teach it them, run evenhand train {game} with these cards and rules, and "
                f"give --skill {BUNDLED}:DIR."
            )
            yield (
                f"On these cards {row['player']} is {standing} {DEFAULT_PLAYER}: it scores "
                f"{row['score']:.0%} in {row['games']:,} games. "
                + ("More games would tell." if row["score"] > _PROMISING else advice)
            )


def agreement_rows(cards: Iterable[Row], players: Sequence[str]) -> Iterator[Row]:
    """For each card that a level finds strong or weak. `players` come weakest first.

    The two strongest levels that have a say decide. Random play has none, beside any other.
    """
    heard = [player for player in players if player != "random"] or players
    by_card: dict[tuple[str, str], dict[str, Row]] = defaultdict(dict)
    for row in cards:
        if row.get("verdict"):
            by_card[row["rules"], row["card"]][row["player"]] = row
    for (rules, card), rows in by_card.items():
        own = [rows[player] for player in heard if player in rows]
        if not (flagged := [row for row in own if row["verdict"] in FLAGS]):
            continue
        claim = flagged[-1]
        says = [row for row in own if row["verdict"] == claim["verdict"] or denies(row, claim)]
        agree = [row["verdict"] == claim["verdict"] for row in says[-2:]]
        verdicts = {player: rows.get(player, {}).get("verdict", "not judged") for player in players}
        if not all(agree):
            agreement = "depends on skill"
        elif all(verdicts[player] == claim["verdict"] for player in heard):
            agreement = "holds"
        else:
            agreement = "confirmed" if len(agree) == 2 else "unconfirmed"
        written = "; ".join(f"{player}: {verdict}" for player, verdict in verdicts.items())
        yield {"rules": rules, "card": card, "agreement": agreement, "verdicts": written}


def denies(other: Row, flagged: Row) -> bool:
    """Whether a player rules out the verdict that another one gave."""
    if flagged["verdict"] == "strong":
        return bool(other["tier_delta_high"] <= other["tolerance"])
    return bool(other["tier_delta_low"] >= -other["tolerance"])
