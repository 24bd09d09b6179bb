"""Each rule switch turned the other way, on the same deals."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from simulator.errors import InputError
from simulator.inputs.specs.rules import Rules, restore_rules
from simulator.runs.job import Job
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.stats.differences import METRICS, apart, mean_of, metric_difference
from simulator.stats.game_length import course_of
from simulator.studies.answers import Answers
from simulator.studies.budget import deal_cost, deals_for
from simulator.studies.commands.compare import metric_rows

GAIN_PLAYERS = ("scripted", "random")

_MOST_DEALS = 200_000


def switched(job: Job, rules: Rules) -> Iterator[Rules]:
    """Less those that contradict another rule, or that these cards cannot be played under."""
    book, held = job.game.rule_book, {card for deck in job.decks if deck for card in deck.cards}
    for option in (option for option in book.options if isinstance(option.default, bool)):
        values = {**rules.options, option.name: not rules[option.name]}
        values |= book.implied(option.name, values) if book.implied else {}
        label = option.name if values[option.name] else f"no-{option.name}"
        with suppress(InputError):
            checked = restore_rules(label, values, rules.banned, book)
            variant = replace(rules, label=label, options=checked.options)
            job.seat(variant)
            if not held & job.game.unsupported(job.pool, variant):
                yield variant


def study_switches(answers: Answers, job: Job, runner: Runner, seconds: float) -> None:
    base = job.rule_sets[0]
    rule_sets = [base, *switched(job, base)]
    plain = [job.trial(rules) for rules in rule_sets]
    results = []
    for trials, share in (
        ([replace(trial, course=True) for trial in plain], 0.7),
        ([replace(trial, players=GAIN_PLAYERS) for trial in plain], 0.3),
    ):
        cost = len(trials) * deal_cost(job.game, base, trials[0].players, probed=True)
        deals = deals_for(share * seconds, cost, _MOST_DEALS)
        work = Work.of_trials(job.game, job.seed, trials, paired=True).without_cards()
        results.append(runner.play(work, range(deals), share * seconds / deals))
    games, gains = results
    before = course_of(games[0])
    for rules, tally, gain in zip(rule_sets[1:], games[1:], gains[1:], strict=True):
        rows = list(metric_rows(games[0], tally, is_same=False))
        for metric, value in course_of(tally).items():
            ends = {"base": before[metric].value, "value": value.value}
            rows.append({"metric": metric, **ends, **apart(value, before[metric]).columns("delta")})
        score = METRICS["a_score"]
        ends = {"base": mean_of(gains[0].pairs, score), "value": mean_of(gain.pairs, score)}
        rows.append(
            {"metric": "skill_gain", **ends, **metric_difference(gain, score).columns("delta")}
        )
        answers.add("switches", rows, rules=base.label, variant=rules.label, games=2 * tally.deals)
