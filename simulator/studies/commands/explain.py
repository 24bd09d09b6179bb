"""How strong one card is, and why. Only the deals that hold it are played."""

from dataclasses import replace

from simulator.games.game import Game
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.studies.answers import Answers, Columns, label_of
from simulator.studies.balance import built, course, effects, stories, verdicts
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.balance.skills import choose_judge, shares_of
from simulator.studies.budget import deal_cost
from simulator.studies.commands import report

KIND, GAMES_PER, HAS_SIDES = "one card", "rule set", False
FILES = ()
SETTINGS = {"effort": str, "skills": [str], "sized": bool, "focus": [str]}
EFFORTS = {"quick": 20, "standard": 120, "deep": 1200}  # Seconds of one core.

_JUDGE, _LEVELS, _EFFECT, _METAGAME, _STORY = 0.35, 0.15, 0.18, 0.3, 0.02  # Shares of the budget.
_MOST_DEALS = 400_000
_OWN_ROWS = ("cards", "card_skill", "printed", "effects", "partners", "staples", "lists", "decided")


def columns(game: Game) -> Columns:
    tables = report.columns(game)
    return {name: tables[name] for name in (*_OWN_ROWS, "archetypes", "stories", "chances")}


def run(plan: Plan, runner: Runner) -> Answers:
    inquiry = Inquiry(plan, runner)
    judge = inquiry.judge = choose_judge(inquiry)
    budget: float = EFFORTS[plan.settings["effort"]]
    if plan.settings["sized"]:
        budget = plan.job.deals * inquiry.cost([inquiry.trial(judge)]) / _JUDGE
    # Levels do not meet here. The slower of two is taken to be the stronger.
    inquiry.answers.facts["skills"] = sorted(
        plan.settings["skills"], key=lambda skill: deal_cost(inquiry.game, inquiry.rules, [skill])
    )
    runner.expect_cost(budget)
    with runner.until_stopped():
        _study(inquiry, budget)
    if not inquiry.answers.rows["cards"]:  # Stopped before all levels had played.
        verdicts.add_verdicts(inquiry)
    inquiry.add_printed()
    answers, (name,) = inquiry.answers, plan.settings["focus"]
    for table in _OWN_ROWS:
        answers.rows[table] = [row for row in answers.rows[table] if row["card"] == name]
    answers.notes = [note for note in answers.notes if name in note]
    answers.facts |= {
        "card": name,
        "effort": plan.settings["effort"],
        "judge": label_of(judge),
        "total_games": runner.games,
    }
    return answers


def _study(inquiry: Inquiry, budget: float) -> None:
    runner, judge = inquiry.runner, inquiry.judge
    has_metagame = built.why_not(inquiry, _METAGAME * budget) is None
    has_effect = bool(effects.blankable(inquiry))
    spare = _METAGAME * (not has_metagame) + _EFFECT * (not has_effect)
    others = [players for players in verdicts.lineup_of(inquiry) if players != judge]
    runner.begin("Skill levels")
    most = inquiry.job.deals if inquiry.plan.settings["sized"] else _MOST_DEALS
    times = [(judge, (_JUDGE + spare) * budget), *shares_of(inquiry, others, _LEVELS * budget)]
    for players, seconds in times:
        trial = replace(inquiry.trial(players), focus=inquiry.focus)
        trial = replace(trial, tracked=inquiry.tracked()) if players == judge else trial
        (tally,) = inquiry.play([trial], seconds, most=most)
        inquiry.answers.facts.setdefault("games", 2 * max(tally.deals, 1))
        inquiry.tallies |= {(players, inquiry.rules.label): tally} if tally.deals else {}
    verdicts.add_verdicts(inquiry)
    if (judge, inquiry.rules.label) not in inquiry.tallies:
        return
    course.add_company(inquiry)
    if has_effect:
        runner.begin("Its effect")
        effects.measure_effects(inquiry, _EFFECT * budget)
    if has_metagame:
        runner.begin("Built decks")
        built.study_decks(inquiry, _METAGAME * budget)
    stories.tell_stories(inquiry, _STORY * budget)
