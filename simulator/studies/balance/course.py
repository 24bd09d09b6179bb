"""The run's own players' batch: how games go, and what becomes of cards and factions."""

from dataclasses import replace

from simulator.engine.counting.probes import MAX_TRACKED
from simulator.engine.tally import Tally
from simulator.inputs.specs.rules import Rules
from simulator.runs.shards import Work
from simulator.runs.trials import Trial, factions_of
from simulator.stats.differences import METRICS
from simulator.stats.game_length import course_of, histogram_rows
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.stats.synergy import partner_rows, synergy_rows
from simulator.stats.tables import Batch
from simulator.stats.usage import use_rows
from simulator.studies.answers import headline, precise_in, short_of
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.balance.skills import LADDER_DEALS
from simulator.studies.balance.switches import GAIN_PLAYERS
from simulator.studies.budget import deals_for

_MOST_DEALS = 1_000_000  # Unless -n asks for more.
_SOLVED_DEALS, _MOST_SOLVED_DEALS = 4, 2_000_000  # The first is for each second of the budget.


def main_trials(inquiry: Inquiry) -> list[Trial]:
    trials = (inquiry.trial(inquiry.job.players, rules) for rules in inquiry.job.rule_sets)
    return [replace(trial, course=True, tracked=inquiry.tracked()) for trial in trials]


def play_main(inquiry: Inquiry, seconds: float) -> None:
    plan, job, answers, trials = inquiry.plan, inquiry.job, inquiry.answers, main_trials(inquiry)
    is_precise = precise_in(headline(job), plan.precision)
    is_sized = plan.settings["sized"] or is_precise
    deals = job.deals if is_sized else deals_for(seconds, inquiry.cost(trials), _MOST_DEALS)
    work = Work.of_trials(inquiry.game, job.seed, trials)
    tallies = inquiry.runner.play_until(work, range(deals), is_precise, seconds / deals)
    answers.tallies, answers.facts["games"] = tallies, 2 * tallies[0].deals
    answers.notes += short_of(is_precise, tallies)
    for rules, tally in zip(job.rule_sets, tallies, strict=True):
        inquiry.tallies[job.players, rules.label] = tally
    gainers = [replace(job.trial(rules), players=GAIN_PLAYERS) for rules in job.rule_sets]
    gains = inquiry.play(gainers, seconds / 30, most=LADDER_DEALS)
    for rules, tally, gain in zip(job.rule_sets, tallies, gains, strict=True):
        _describe(inquiry, rules, tally, gain)


def _describe(inquiry: Inquiry, rules: Rules, tally: Tally, gain: Tally) -> None:
    add = inquiry.answers.add
    figures = {
        "draw_rate": score_estimate(tally.pairs, METRICS["draw_rate"]),
        **course_of(tally),
        "skill_gain": score_estimate(gain.pairs, SIDE_SCORE),
    }
    row = {key: end for name, each in figures.items() for key, end in each.columns(name).items()}
    add("course", [row], rules=rules.label)
    add("lengths", histogram_rows(tally, "lengths", "turns"), rules=rules.label)
    add("margins", histogram_rows(tally, "margins", "margin"), rules=rules.label)
    add("card_use", use_rows(inquiry.job.pool, tally), rules=rules.label)


def add_company(inquiry: Inquiry) -> None:
    """Factions and pairs of cards, from the judge's first look."""
    answers, pool = inquiry.answers, inquiry.job.pool
    for rules in inquiry.job.rule_sets:
        counted = inquiry.tallies[inquiry.judge, rules.label].details["factions"]
        for name, counts in zip(factions_of(inquiry.game, pool), counted, strict=False):
            if name is not None and counts.any():
                row = score_estimate(counts.reshape(3, 3), SIDE_SCORE).columns("score")
                games = 2 * int(counts.sum())
                answers.add("factions", [row], rules=rules.label, faction=name, games=games)
    if inquiry.has_random_decks:
        tally = inquiry.tallies[inquiry.judge, inquiry.rules.label]
        pairs = pool, inquiry.tracked(), inquiry.groups, tally
        answers.add("synergies", synergy_rows(*pairs), rules=inquiry.rules.label)
        answers.add("partners", partner_rows(*pairs))
        if len(pool) > MAX_TRACKED:
            answers.notes.append(f"Pairs were sought among {MAX_TRACKED} of the cards.")


def solving_seconds(inquiry: Inquiry, budget: float) -> dict[str, float]:
    """By the label of each rule set that can be solved. They come on top of the budget."""
    game, deals = inquiry.game, deals_for(budget, 1 / _SOLVED_DEALS, _MOST_SOLVED_DEALS)
    return {
        rules.label: 2 * deals / game.paces(rules).solves
        for rules in inquiry.job.rule_sets
        if not game.why_unsolvable(rules) and "perfect" not in inquiry.plan.settings["skills"]
    }


def solve_deals(inquiry: Inquiry, budget: float) -> None:
    """The true advantage. A replay after a draw is not looked into."""
    job, seconds = inquiry.job, solving_seconds(inquiry, budget)
    deals = deals_for(budget, 1 / _SOLVED_DEALS, _MOST_SOLVED_DEALS)
    for rules in (each for each in job.rule_sets if each.label in seconds):
        trial = replace(job.trial(rules), solved=True)
        work = Work.of_trials(job.game, job.seed, [trial])
        (tally,) = inquiry.runner.play(work, range(deals), seconds[rules.label] / deals)
        batch = Batch(job.game, trial.conditions, "perfect", inquiry.standings, tally)
        (row,) = batch.rows()["rules"]
        inquiry.answers.add("first_player", [row | {"mean_turns": None}], player="perfect")
