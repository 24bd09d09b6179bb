"""The full balance study."""

from collections.abc import Callable
from dataclasses import replace

from simulator.games.game import Estimate, Game
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.stats.dominance import dominated_rows
from simulator.stats.game_length import FIGURES
from simulator.stats.synergy import PARTNERS
from simulator.stats.tables import table_columns
from simulator.stats.usage import USE_COLUMNS
from simulator.studies.answers import Answers, Columns, label_of
from simulator.studies.balance import built, course, effects, since, stories, verdicts
from simulator.studies.balance.changes import CHANGES, find_changes
from simulator.studies.balance.fixes import with_fixes
from simulator.studies.balance.inquiry import PRINTED, Inquiry
from simulator.studies.balance.skills import LADDER_DEALS, choose_judge, play_ladder
from simulator.studies.balance.switches import study_switches
from simulator.studies.budget import deal_cost, deals_for
from simulator.studies.commands import matchups
from simulator.studies.commands.compare import VARIANTS
from simulator.studies.tuning.bench import Bench
from simulator.studies.tuning.league import League

KIND, GAMES_PER, HAS_SIDES = "balance report", "rule set", True
FILES = ()
SETTINGS = {
    "effort": str,
    "skills": [str],
    "study": (str, None),
    "study_path?": (str, None),
    "sized": bool,
    "focus?": ([str], None),
    "since?": (since.SHAPE, None),
}
EFFORTS = {"quick": 60, "standard": 600, "deep": 5600}  # Seconds of one core.

# Shares of the budget. The judge gets the rest, with those of the parts that do not apply.
_SHARES = {
    "main": 0.04,
    "ladder": 0.01,
    "levels": 0.01,
    "again": 0.02,
    "metagame": 0.09,
    "effects": 0.035,
    "stories": 0.03,
    "fixes": 0.045,
    "impact": 0.01,
    "switches": 0.01,
    "decks": 0.005,
}
_SIZED = 0.2  # With -n, the main batch is this share of the budget.


def columns(game: Game) -> Columns:
    plain = table_columns(game)
    for table in game.impact_tables:
        plain[table] |= Estimate.types("impact")
    score, where = {"games": int, **Estimate.types("score")}, {"rules": str}
    figures = {
        column: float
        for name in ("draw_rate", *FIGURES, "skill_gain")
        for column in Estimate.types(name)
    }
    return {
        "changes": CHANGES,
        "since": since.SINCE,
        **plain,
        "first_player": {"rules": str, "player": str, **plain["rules"]},
        "skills": {"player": str, "rank": int, "opponent": str, **score},
        "card_skill": {**where, "card": str, "agreement": str, "verdicts": str},
        "card_use": {**where, "card": str, **USE_COLUMNS},
        "impact": {
            **where,
            "card": str,
            "kind": str,
            "tier": str,
            "games": int,
            **Estimate.types("impact"),
            "verdict": str,
        },
        "dominated": {**where, "card": str, "dominated_by": str, "others": int},
        "synergies": {
            **where,
            "card": str,
            "partner": str,
            "games": int,
            "score": float,
            "expected": float,
            **Estimate.types("synergy"),
        },
        "factions": {**where, "faction": str, **score},
        "switches": {**where, **VARIANTS, "games": int},
        "course": {**where, **figures},
        "lengths": {**where, "turns": int, "games": int},
        "margins": {**where, "margin": int, "games": int},
        **matchups.TABLES,
        **built.built_columns(game),
        "printed": PRINTED,
        "effects": effects.EFFECTS,
        "partners": PARTNERS,
        **stories.TABLES,
    }


def run(plan: Plan, runner: Runner) -> Answers:
    return _Report(Inquiry(plan, runner)).run()


def _sized_budget(inquiry: Inquiry) -> float:
    """A slower judge gets about as many games as -n too, unless those would take minutes."""
    job, judge = inquiry.job, choose_judge(inquiry)
    judging = job.deals * inquiry.cost([inquiry.trial(judge, rules) for rules in job.rule_sets])
    main = job.deals * inquiry.cost(course.main_trials(inquiry))
    return max(main / _SIZED, min(judging / (1 - sum(_SHARES.values())), EFFORTS["standard"]))


class _Report:
    """All but the seats, the verdicts and the course of games is for the first rule set alone."""

    def __init__(self, inquiry: Inquiry) -> None:
        self.inquiry, self.answers, plan = inquiry, inquiry.answers, inquiry.plan
        self.budget: float = EFFORTS[plan.settings["effort"]]
        if plan.settings["sized"]:
            self.budget = _sized_budget(inquiry)
        self.seconds = {part: share * self.budget for part, share in _SHARES.items()}
        if (why := built.why_not(inquiry, self.seconds["metagame"])) is not None:
            self.seconds["metagame"] = 0
            self.answers.notes += [f"Built decks were not studied. {why}"] * bool(why)
        if not effects.blankable(inquiry):
            self.seconds["effects"] = 0
        self.seconds["judge"] = self.budget - sum(self.seconds.values())
        if inquiry.has_fixed_deck:  # Its cards are judged by their impact.
            self.seconds["impact"] += 0.9 * self.seconds["judge"]
            self.seconds["judge"] *= 0.1
        self.built: tuple[League, Bench] | None = None

    def run(self) -> Answers:
        inquiry, answers, runner = self.inquiry, self.answers, self.inquiry.runner
        runner.expect_cost(self.budget + sum(course.solving_seconds(inquiry, self.budget).values()))
        steps: list[tuple[str, str, Callable[[Inquiry, float], object]]] = [
            ("Cards", "main", course.play_main),
            ("Skill levels", "ladder", play_ladder),
            ("Skill levels", "levels", verdicts.play_levels),
            ("Verdicts", "judge", self._judge),
            ("Impact", "impact", verdicts.measure_impact),
            ("Effects", "effects", effects.measure_effects),
            ("Built decks", "metagame", self._build_decks),
            ("Edits", "fixes", self._find_changes),
            ("Games to tell", "stories", stories.tell_stories),
            ("Rule switches", "switches", self._play_switches),
            ("Decks", "decks", self._play_decks),
        ]
        with runner.until_stopped():
            for name, part, step in steps:
                runner.begin(name)
                if self.seconds[part]:
                    step(inquiry, self.seconds[part])
        if not answers.rows["rules"]:  # Stopped before the cards were judged.
            verdicts.add_verdicts(inquiry)
        inquiry.add_printed()
        dominated = dominated_rows(inquiry.game, inquiry.job.pool, inquiry.rules)
        answers.add("dominated", dominated, rules=inquiry.rules.label)
        answers.facts |= {
            "effort": inquiry.plan.settings["effort"],
            "study": inquiry.plan.settings.get("study"),
            "judge": label_of(inquiry.judge),
            "total_games": runner.games,
        }
        return answers

    def _judge(self, inquiry: Inquiry, seconds: float) -> None:
        left = verdicts.play_judge(inquiry, seconds)
        self.seconds["switches"] += left / 4
        inquiry.runner.skip(3 * left / 4)
        verdicts.ask_again(inquiry, self.seconds["again"])
        verdicts.add_verdicts(inquiry)
        course.add_company(inquiry)
        course.solve_deals(inquiry, self.budget)

    def _build_decks(self, inquiry: Inquiry, seconds: float) -> None:
        self.built = built.study_decks(inquiry, seconds)

    def _find_changes(self, inquiry: Inquiry, seconds: float) -> None:
        changes = with_fixes(inquiry, find_changes(inquiry), self.built, seconds)
        inquiry.runner.skip(seconds * (not changes))
        for rank, change in enumerate(changes, 1):
            self.answers.add("changes", [change.row()], rank=rank, player=label_of(inquiry.judge))
        if inquiry.plan.settings.get("since"):
            since.compare_with_earlier(inquiry)

    def _play_switches(self, inquiry: Inquiry, seconds: float) -> None:
        study_switches(self.answers, inquiry.job, inquiry.runner, seconds)

    def _play_decks(self, inquiry: Inquiry, seconds: float) -> None:
        decks, job, rules = inquiry.plan.decks, inquiry.job, inquiry.rules
        if len(decks) > 1:
            each, players = seconds / len(matchups.pairings(len(decks), None)), job.players[:1] * 2
            deals = deals_for(each, deal_cost(job.game, rules, players), LADDER_DEALS)
            job = replace(job, rule_sets=(rules,), deals=deals, players=players)
            matchups.play_matchups(self.answers, job, decks, inquiry.runner, cost=each / deals)
