"""One batch for each rule set."""

from simulator.games.game import Game
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.stats.tables import Batch, table_columns
from simulator.studies.answers import (
    Answers,
    Columns,
    headline,
    label_of,
    precise_in,
    same_game,
    short_of,
    standings_of,
    trial_of,
)

KIND, GAMES_PER, HAS_SIDES = "simulation", "rule set", True
FILES = ()
SETTINGS = dict[str, object]()


def columns(game: Game) -> Columns:
    return table_columns(game)


def run(plan: Plan, runner: Runner) -> Answers:
    job, standings = plan.job, standings_of(plan)
    work = Work.of_trials(job.game, job.seed, [trial_of(plan, job, each) for each in job.rule_sets])
    is_precise = precise_in(headline(job), plan.precision)
    runner.expect_games(2 * job.deals * len(job.rule_sets))
    tallies = runner.play_until(work, range(job.deals), is_precise)

    answers = Answers(tallies=tallies, facts={"games": 2 * tallies[0].deals})
    answers.notes += short_of(is_precise, tallies)
    if all(job.decks) and not job.game.shared_deck:
        answers.notes += same_game(job)
    for rules, tally in zip(job.rule_sets, tallies, strict=True):
        batch = Batch(job.game, job.conditions(rules), label_of(job.players), standings, tally)
        answers.notes += batch.notes()
        for name, rows in batch.rows().items():
            answers.add(name, rows)
    return answers
