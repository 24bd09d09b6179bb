"""Decks against each other."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from simulator.engine.tally import Integers
from simulator.games.game import Estimate, Game
from simulator.runs.arena import Arena, Entrant, pairs_of
from simulator.runs.job import Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner, next_look
from simulator.runs.trials import FixedDeck
from simulator.stats.intervals import SIDE_SCORE, critical_value, score_bounds
from simulator.stats.ratings import equilibrium, ratings
from simulator.studies.answers import SHORT_OF_PRECISION, Answers, Columns, is_within, same_game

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
    answers.notes += same_game(plan.job, plan.decks)
    answers.facts["games"] = max((row["games"] for row in answers.rows["matchups"]), default=0)
    return answers


def play_until(
    arena: Arena,
    decks: Sequence[Entrant],
    met: Sequence[tuple[int, int]],
    firsts: Integers,
    most: int,
    precision: float | None,
) -> Integers:
    """Each pairing's pairs. One that is precise stops early, and Ctrl-C stops them all."""
    pairs, waiting, done = np.zeros((len(met), 3, 3), np.int64), np.arange(len(met)), 0
    while done < most and len(waiting) and not arena.runner.stopped:
        look = most if precision is None else min(next_look(done), most)
        sides, starts = np.array(met)[waiting], firsts[waiting] + done
        pairs[waiting] += pairs_of(arena.play(decks, sides, starts, look - done, partial=True))
        score, low, high = score_bounds(pairs[waiting], SIDE_SCORE)
        waiting, done = (
            waiting[np.maximum(high - score, score - low) > (precision or 0) / 100],
            look,
        )
    return pairs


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
    rows, met = {}, pairings(size, focus)
    firsts = np.arange(len(met)) * job.deals
    pairs = play_until(Arena(job, runner, cost), decks, met, firsts, job.deals, precision)
    bounds = np.transpose(score_bounds(pairs, SIDE_SCORE)).tolist()
    for (one, other), ends, deals in zip(met, bounds, pairs.sum(axis=(1, 2)).tolist(), strict=True):
        score = Estimate(*ends)
        if not deals:
            continue
        if precision is not None and not is_within(score, precision):
            answers.notes.append(SHORT_OF_PRECISION)
        reverse = Estimate(1 - score.value, 1 - score.high, 1 - score.low)
        for pair, estimate in (((one, other), score), ((other, one), reverse)):
            scores[pair], games[pair] = estimate.value, 2 * deals
            errors[pair] = (score.high - score.low) / 2 / critical_value()
            names = {"deck": decks[pair[0]].name, "opponent": decks[pair[1]].name}
            rows[pair] = {**names, "games": 2 * deals, **estimate.columns("score")}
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
