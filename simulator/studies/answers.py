"""What a study gives, and what all studies share."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from simulator.games.game import Estimate, Row
from simulator.inputs.specs.rules import Rules
from simulator.runs.job import Job
from simulator.runs.plan import Plan
from simulator.runs.shards import Tallies
from simulator.runs.trials import FixedDeck, Trial
from simulator.stats.differences import METRICS
from simulator.stats.intervals import score_estimate
from simulator.stats.tiers import Standing, find_standings

Columns = Mapping[str, Mapping[str, Any]]  # By table: names and Python types.
Players = tuple[str, ...]  # Side A's, then side B's.

SHORT_OF_PRECISION = "The games ran out before --precision was reached. Raise -n."


@dataclass
class Answers:
    rows: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)
    facts: Row = field(default_factory=dict)
    tallies: Tallies = ()  # Of the job's rule sets.
    files: dict[str, str | bytes] = field(default_factory=dict)  # To save, by file name.

    def add(self, table: str, rows: Iterable[Row], **shared: Any) -> None:
        self.rows[table] += ({**shared, **row} for row in rows)


def standings_of(plan: Plan, job: Job | None = None) -> list[Standing]:
    job = job or plan.job
    return find_standings(job.game, job.pool, plan.tier, plan.tolerance)


def label_of(players: Iterable[str]) -> str:
    return " vs ".join(dict.fromkeys(players))


def headline(job: Job) -> str:
    """The metric that a reader looks at first."""
    sides_differ = len(set(job.players)) > 1 or len(set(job.decks)) > 1
    return "a_score" if sides_differ else "first_score"


def is_within(estimate: Estimate, points: float) -> bool:
    return max(estimate.high - estimate.value, estimate.value - estimate.low) <= points / 100


def precise_in(metric: str, points: float | None) -> Callable[[Tallies], bool] | None:
    if points is None:
        return None
    return lambda tallies: all(
        is_within(score_estimate(tally.pairs, METRICS[metric]), points) for tally in tallies
    )


def short_of(is_precise: Callable[[Tallies], bool] | None, tallies: Tallies) -> list[str]:
    if is_precise is None or is_precise(tallies):
        return []
    return [SHORT_OF_PRECISION]


def same_game(job: Job, decks: Iterable[FixedDeck] = ()) -> list[str]:
    """A note for a study in which both sides have fixed decks, if chance then has no part."""
    if any(deck and deck.fixed is not None for deck in (*job.decks, *decks)):
        return []
    if "random" in job.players or all(map(job.game.has_chance, job.rule_sets)):
        return []
    return [
        "With both hands fixed and no chance in the rules, every deal is the same game but for "
        "the players' tie-breaks. Narrow intervals say how these programs play that one game."
    ]


def trial_of(plan: Plan, job: Job, rules: Rules) -> Trial:
    """In a field a card's score is only its decks', so cards are swapped out to be judged."""
    trial = job.trial(rules)
    if not job.field:
        return trial
    return replace(trial, impact=True, groups=[each.group for each in standings_of(plan, job)])
