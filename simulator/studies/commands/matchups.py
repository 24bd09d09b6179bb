"""Decks against each other."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from simulator.games.game import Estimate, Game
from simulator.runs.job import FixedDeck, Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.stats.intervals import SIDE_SCORE, critical_value, score_estimate
from simulator.stats.ratings import equilibrium, ratings
from simulator.studies.answers import Answers, Columns, precise_in, short_of

KIND, GAMES_PER, HAS_SIDES = "matchups", "pairing, at most", False
FILES = ()
SETTINGS = {"focus": (int, None)}
TABLES: Columns = {
    "matchups": {"deck": str, "opponent": str, "games": int, **Estimate.types("score")},
    "ratings": {
        "deck": str,
        **Estimate.types("rating"),
        "equilibrium_share": float,
        "score": float,
    },
}


def columns(game: Game) -> Columns:
    return TABLES


def pairings(decks: int, focus: int | None) -> list[tuple[int, int]]:
    if focus is None:
        return list(combinations(range(decks), 2))
    return [(focus, other) for other in range(decks) if other != focus]


def run(plan: Plan, runner: Runner) -> Answers:
    focus, answers = plan.settings["focus"], Answers()
    runner.expect_games(2 * plan.job.deals * len(pairings(len(plan.decks), focus)))
    play_matchups(answers, plan.job, plan.decks, runner, focus, plan.precision)
    answers.facts["games"] = max((row["games"] for row in answers.rows["matchups"]), default=0)
    return answers


def play_matchups(
    answers: Answers,
    job: Job,
    decks: Sequence[FixedDeck],
    runner: Runner,
    focus: int | None = None,
    precision: float | None = None,
    cost: float | None = None,
) -> None:
    """Each pairing has deals of its own, so that the ratings' errors are independent."""
    size = len(decks)
    scores, (errors, games) = np.full((size, size), 0.5), np.zeros((2, size, size))
    is_precise, rows = precise_in("a_score", precision), {}
    with runner.until_stopped():
        for number, (one, other) in enumerate(pairings(size, focus)):
            work = Work.of(replace(job, decks=(decks[one], decks[other]))).without_cards()
            deals = range(number * job.deals, (number + 1) * job.deals)
            (tally,) = tallies = runner.play_until(work, deals, is_precise, cost)
            answers.notes += short_of(is_precise, tallies)
            score = score_estimate(tally.pairs, SIDE_SCORE)
            reverse = Estimate(1 - score.value, 1 - score.high, 1 - score.low)
            for pair, estimate in (((one, other), score), ((other, one), reverse)):
                scores[pair], games[pair] = estimate.value, 2 * tally.deals
                errors[pair] = (score.high - score.low) / 2 / critical_value()
                names = {"deck": decks[pair[0]].name, "opponent": decks[pair[1]].name}
                rows[pair] = {**names, "games": 2 * tally.deals, **estimate.columns("score")}
    answers.add("matchups", (rows[pair] for pair in sorted(rows)))
    if runner.stopped:
        return

    shares = equilibrium(scores).tolist() if focus is None or size == 2 else [None] * size
    means = (scores * (games > 0)).sum(axis=1) / (games > 0).sum(axis=1)
    rated = [
        {
            "deck": deck.name,
            **Estimate(*ends).columns("rating"),
            "equilibrium_share": share,
            "score": mean,
        }
        for deck, share, mean, *ends in zip(
            decks, shares, means, *ratings(scores, errors, games), strict=True
        )
    ]
    answers.add("ratings", sorted(rated, key=lambda row: -row["rating"]))
