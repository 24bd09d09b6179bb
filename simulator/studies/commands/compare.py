"""A baseline against variants, on the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Game, Row
from simulator.inputs.cards.pool import Pool, check_pool_size
from simulator.runs.job import Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Tallies, Work
from simulator.runs.trials import Share, Trial
from simulator.stats.differences import METRICS, card_shifts, mean_of, metric_difference
from simulator.stats.intervals import critical_value
from simulator.stats.tables import Batch, table_columns
from simulator.studies.answers import (
    Answers,
    Columns,
    headline,
    is_within,
    label_of,
    short_of,
    standings_of,
    trial_of,
)

KIND, GAMES_PER, HAS_SIDES = "comparison", "variant", True
FILES = ()
SETTINGS = dict[str, object]()
BASELINE = "baseline"
VARIANTS = {"variant": str, "metric": str, "base": float, "value": float, **Estimate.types("delta")}

_EXACTLY_ZERO = Estimate(0.0, 0.0, 0.0)


def columns(game: Game) -> Columns:
    plain = table_columns(game)
    return {
        "variants": VARIANTS,
        "card_shifts": {
            "variant": str,
            "card": str,
            **Estimate.types("delta"),
            "base": float,
            "value": float,
            "games": int,
            "edited": bool,
            "clear": bool,
            "base_tier_delta": float,
            "tier_delta": float,
            "base_verdict": str,
            "verdict": str,
        },
        **{name: {"variant": str, **plain[name]} for name in ("rules", "cards")},
    }


def on_one_pool(plan: Plan, jobs: Sequence[Job]) -> list[tuple[Job, Trial]]:
    """Give each job every card of any, so that a card has one number and deals stay the same."""
    every = {card.name: card for job in reversed(jobs) for card in job.pool}
    check_pool_size(len(every), "The variants together")
    seated = []
    for job in jobs:
        own = {card.name: card for card in job.pool}
        blank = dict.fromkeys(job.pool.columns[1:])
        borrowed = {
            n: replace(c, values=blank | dict(c.values)) for n, c in every.items() if n not in own
        }
        pool = Pool((borrowed | own).values(), job.game.schema)
        wide = replace(
            job,
            pool=pool,
            decks=tuple(deck and deck.moved(job.pool, pool) for deck in job.decks),
            field=tuple(Share(deck.moved(job.pool, pool), weight) for deck, weight in job.field),
        )
        trial = trial_of(plan, wide, job.rule_sets[0])
        banned = trial.conditions.banned.union(map(pool.index, borrowed))
        seated.append((wide, replace(trial, conditions=replace(trial.conditions, banned=banned))))
    return seated


def metric_rows(base: Tally, variant: Tally, is_same: bool) -> Iterator[Row]:
    """A variant that the engine cannot tell from its baseline differs by exactly zero."""
    for metric, values in METRICS.items():
        delta = _EXACTLY_ZERO if is_same else metric_difference(variant, values)
        ends = {"base": mean_of(base.pairs, values), "value": mean_of(variant.pairs, values)}
        yield {"metric": metric, **ends, **delta.columns("delta")}


def run(plan: Plan, runner: Runner) -> Answers:
    job, labels = plan.job, [BASELINE, *plan.variants]
    jobs, trials = zip(*on_one_pool(plan, [job, *plan.variants.values()]), strict=True)
    work = Work.of_trials(job.game, job.seed, trials, paired=True)

    def is_precise(tallies: Tallies) -> bool:
        deltas = (metric_difference(tally, METRICS[headline(job)]) for tally in tallies[1:])
        return all(is_within(delta, plan.precision or 0) for delta in deltas)

    stop = None if plan.precision is None else is_precise
    runner.expect_games(2 * job.deals * len(trials))
    tallies = runner.play_until(work, range(job.deals), stop)

    answers = Answers(facts={"games": 2 * tallies[0].deals}, notes=short_of(stop, tallies))
    cards = []
    for label, each, trial, tally in zip(labels, jobs, trials, tallies, strict=True):
        standings = standings_of(plan, each)
        batch = Batch(job.game, trial.conditions, label_of(job.players), standings, tally)
        tables = batch.rows()
        cards.append(tables["cards"])
        answers.notes += batch.notes()
        for name in ("rules", "cards"):
            answers.add(name, tables[name], variant=label)
    for place in range(1, len(labels)):
        is_same = work.seatings[place]._replace(probes=None) == work.seatings[0]._replace(
            probes=None
        )
        answers.add(
            "variants", metric_rows(tallies[0], tallies[place], is_same), variant=labels[place]
        )
        edited = [a != b for a, b in zip(jobs[0].pool, jobs[place].pool, strict=True)]
        shifts = _shift_rows(tallies[0], tallies[place], cards[0], cards[place], edited, is_same)
        shifts = (row for row in shifts if row["card"] not in _in_fixed_decks(job))
        answers.add("card_shifts", shifts, variant=labels[place])
    return answers


def _in_fixed_decks(job: Job) -> set[str]:
    """Their scores are only their decks', which `variants` has."""
    decks = () if job.field or job.game.shared_deck else filter(None, job.decks)
    return {job.pool[card].name for deck in decks for card in deck.cards}


def _shift_rows(
    base: Tally,
    variant: Tally,
    before: Sequence[Row],
    after: Sequence[Row],
    edited: Sequence[bool],
    is_same: bool,
) -> Iterator[Row]:
    """`clear` says that a shift stands out even allowing for the number of cards."""
    deltas, errors = card_shifts(base, variant)
    measured = np.flatnonzero(np.isfinite(deltas)).tolist()
    strict = critical_value(len(measured))
    worth = "tier_delta" if "impact" in base.details else "score"
    for card in measured:
        delta, error = float(deltas[card]), float(errors[card]) * (not is_same)
        margin, old, new = critical_value() * error, before[card], after[card]
        yield {
            "card": new["card"],
            **Estimate(delta, delta - margin, delta + margin).columns("delta"),
            "base": old[worth],
            "value": new[worth],
            "games": new["games"],
            "edited": edited[card],
            "clear": abs(delta) > strict * error,
            **{f"base_{name}": old.get(name) for name in ("tier_delta", "verdict")},
            **{name: new.get(name) for name in ("tier_delta", "verdict")},
        }
