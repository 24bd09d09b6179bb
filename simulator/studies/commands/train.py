"""A network trained by self-play, and how it scores on deals that it has not seen."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from statistics import mean
from typing import Any

import numpy as np

from simulator.engine.tally import Integers
from simulator.games.game import Estimate, Game, Row
from simulator.runs.networks import BUNDLED, FILE, pack, unpack
from simulator.runs.plan import Plan
from simulator.runs.players import DEFAULT_ITERATIONS, network_named
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.studies.answers import Answers, Columns
from simulator.studies.budget import BLOCK, FEWEST_DEALS, deal_cost, deals_for
from simulator.studies.training.courses import plain_courses, side_by_side, work_of
from simulator.studies.training.rounds import Training

KIND, GAMES_PER, HAS_SIDES = "training", "training", False
FILES = (FILE,)
SETTINGS = {"effort": str, "sized": bool, "vary": bool, "start": (str, None)}

EFFORTS = {"quick": 30, "standard": 200, "deep": 2400}  # Seconds of one core, in self-play.

_LOOKS = 10  # At its score against the scripted player, while it learns.
_LOOKING, _RUNG = 0.01, 0.08  # What a look and a rung of the ladder add to the budget.
_LEAST = 1  # Seconds. A shorter training is measured as if it had taken this.
_WAIT = 10  # Seconds that any training can spare for its games against search.
_MOST_DEALS = 20_000
_TRAINED = "the trained network"  # In place of a folder's name.
_PLAYER = f"{BUNDLED}:{_TRAINED}"


def columns(game: Game) -> Columns:
    score = {"games": int, **Estimate.types("score")}
    return {"ladder": {"opponent": str, **score}, "progress": {"trained_games": int, **score}}


def run(plan: Plan, runner: Runner) -> Answers:
    return _Study(plan, runner).run()


class _Study:
    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.runner, self.answers = plan, runner, Answers()
        job, settings = plan.job, plan.settings
        courses = work_of(job, settings["vary"])
        self.courses = len(courses.seatings)
        self.cost = self.courses * self._cost_against(BUNDLED)
        deals = deals_for(EFFORTS[settings["effort"]], self.cost)
        deals = -(-job.deals // self.courses) if settings["sized"] else deals
        source = network_named(settings["start"] or "")
        start = unpack(job.networks[source], job.game) if source else job.game.facts.total()
        self.training = Training(courses, deals, job.seed, start)
        self.training.state["looks"] = np.zeros((_LOOKS + 1, 3, 3), np.int64)
        self.seconds = deals * self.cost

    def _cost_against(self, opponent: str) -> float:
        jobs = plain_courses(self.plan.job)
        return mean(deal_cost(job.game, job.rule_sets[0], (BUNDLED, opponent)) for job in jobs)

    def run(self) -> Answers:
        plan, runner, training, answers = self.plan, self.runner, self.training, self.answers
        opponents = self._opponents()
        runner.expect_cost(self.seconds * (1 + _LOOKING * (_LOOKS + 1) + _RUNG * len(opponents)))
        runner.recall(training.restore)
        runner.skip(training.done * self.cost)
        with runner.until_stopped():
            runner.begin("Self-play")
            self._train()
            runner.begin("The ladder")
            for opponent in opponents:
                row = _score(self._meet(opponent, _RUNG, 2 * BLOCK))
                answers.add("ladder", [row], opponent=opponent)
        answers.add("progress", self._progress())
        answers.files[FILE] = pack(training.learner.rounded(), plan.job.game)
        answers.notes += _doubts(answers.rows["ladder"], plan.settings)
        answers.facts |= {
            "games": 2 * self.courses * training.done,
            "players": [BUNDLED, BUNDLED],
            "effort": plan.settings["effort"],
            "start": plan.settings["start"],
        }
        return answers

    def _opponents(self) -> list[str]:
        search, start = f"search:{DEFAULT_ITERATIONS}", self.plan.settings["start"]
        fewest = FEWEST_DEALS * len(plain_courses(self.plan.job)) * self._cost_against(search)
        searches = [search] if fewest <= max(self.seconds / 4, _WAIT) else []
        if not searches:
            self.answers.notes.append(f"The ladder leaves out {search}, which is too slow here.")
        return ["random", "scripted", *searches, *filter(None, [start])]

    def _stops(self) -> list[int]:
        """Close together at first, where a new network gains the most."""
        return [self.training.deals * look**2 // _LOOKS**2 for look in range(_LOOKS + 1)]

    def _train(self) -> None:
        training = self.training
        for stop, pairs in zip(self._stops(), training.state["looks"], strict=True):
            while training.done < stop:
                training.play_round(self.runner, stop, self.cost)
                self.runner.keep(training.to_bytes())
            if pairs.any():
                self.runner.skip(_LOOKING * self.seconds)
            else:
                pairs[:] = self._meet("scripted", _LOOKING, BLOCK)

    def _meet(self, opponent: str, share: float, first: int) -> Integers:
        """On the cards as they were given, with the rule sets mixed as in training."""
        job = self.plan.job
        trained = pack(self.training.learner.rounded(), job.game, compressed=False)
        networks = {**job.networks, _TRAINED: trained}
        jobs = plain_courses(replace(job, players=(_PLAYER, opponent), networks=networks))
        seconds, cost = share * self.seconds, len(jobs) * self._cost_against(opponent)
        deals = deals_for(max(seconds, _LEAST * share), cost, _MOST_DEALS // len(jobs))
        work = side_by_side(Work.of(each) for each in jobs)
        tallies = self.runner.play(work, range(first, first + deals), seconds / deals)
        return sum((tally.pairs for tally in tallies[1:]), tallies[0].pairs)

    def _progress(self) -> Iterator[Row]:
        for stop, pairs in dict(
            zip(self._stops(), self.training.state["looks"], strict=True)
        ).items():
            if pairs.any():
                yield {"trained_games": 2 * self.courses * stop, **_score(pairs)}


def _score(pairs: Integers) -> Row:
    return {"games": 2 * int(pairs.sum()), **score_estimate(pairs, SIDE_SCORE).columns("score")}


def _doubts(ladder: list[Row], settings: Mapping[str, Any]) -> Iterator[str]:
    start, more = settings["start"], "-n" if settings["sized"] else "--effort"
    for row in ladder:
        if row["opponent"] == "scripted" and row["score_low"] <= 0.5:
            yield f"The network is not clearly ahead of the scripted player. Try a larger {more}."
        if row["opponent"] == start and row["score_low"] <= 0.5:
            yield f"The network is not clearly ahead of {start}, which it started from."
