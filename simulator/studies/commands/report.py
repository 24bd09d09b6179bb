"""The full balance study."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import combinations
from statistics import mean

from simulator.engine.probes import MAX_TRACKED
from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Game
from simulator.inputs.specs.rules import Rules
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Tallies, Work
from simulator.runs.trials import Trial, factions_of
from simulator.stats.differences import METRICS
from simulator.stats.dominance import dominated_rows
from simulator.stats.game_length import FIGURES, course_of, histogram_rows
from simulator.stats.impact import impact_rows, judge_impact
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.stats.synergy import synergy_rows
from simulator.stats.tables import Batch, table_columns
from simulator.stats.usage import USE_COLUMNS, use_rows
from simulator.studies.answers import (
    Answers,
    Columns,
    headline,
    label_of,
    precise_in,
    short_of,
    standings_of,
    trial_of,
)
from simulator.studies.budget import BLOCK, deal_cost, deals_for
from simulator.studies.commands import matchups
from simulator.studies.commands.compare import VARIANTS
from simulator.studies.skills import agreement_rows, doubts_on_networks, good_players
from simulator.studies.switches import GAIN_PLAYERS, study_switches

KIND, GAMES_PER, HAS_SIDES = "balance report", "rule set", True
FILES = ()
SETTINGS = {
    "effort": str,
    "skills": [str],
    "study": (str, None),
    "study_path?": (str, None),
    "sized": bool,
}
EFFORTS = {"quick": 30, "standard": 170, "deep": 1700}  # Seconds of one core.

# Shares of the budget.
_MAIN, _SKILLS, _LADDER, _REFINING = 0.2, 0.2, 0.05, 0.2
_IMPACT, _SWITCHES, _DECKS = 0.18, 0.12, 0.05
_LOOKS = 2  # A verdict may be looked at again after more games, which its interval allows for.
_SOLVED_DEALS = 12  # For each second of the budget.
_MOST_SOLVED_DEALS = 2_000_000
_LADDER_DEALS = 20_000


def columns(game: Game) -> Columns:
    plain = table_columns(game)
    for table in game.impact_tables:
        plain[table] |= Estimate.types("impact")
    score, where = {"games": int, **Estimate.types("score")}, {"rules": str}
    course = {
        column: float
        for name in ("draw_rate", *FIGURES, "skill_gain")
        for column in Estimate.types(name)
    }
    return {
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
        "course": {**where, **course},
        "lengths": {**where, "turns": int, "games": int},
        "margins": {**where, "margin": int, "games": int},
        **matchups.TABLES,
    }


def run(plan: Plan, runner: Runner) -> Answers:
    return _Study(plan, runner).run()


class _Study:
    """Impact, synergies, switches and matchups are measured under the first rule set."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.job, self.runner, self.answers = plan, plan.job, runner, Answers()
        self.game, self.rules = plan.job.game, plan.job.rule_sets[0]
        self.standings = standings_of(plan)
        self.groups = [each.group for each in self.standings]
        self.budget: float = EFFORTS[plan.settings["effort"]]
        if plan.settings["sized"]:
            self.budget = self.job.deals * self._cost(self._main_trials()) / _MAIN
        self.tallies: dict[tuple[tuple[str, ...], str], Tally] = {}

    def run(self) -> Answers:
        self.runner.expect_cost(self.budget + sum(map(self._solving_cost, self._solvable())))
        steps: dict[str, Callable[[], None]] = {
            "Cards": self._play_main,
            "Skill levels": self._play_skills,
            "Unclear cards": self._judge_cards,
            "Impact": self._measure_impact,
            "Rule switches": self._play_switches,
            "Decks": self._play_decks,
            "Perfect play": self._solve_deals,
        }
        with self.runner.until_stopped():
            for name, step in steps.items():
                self.runner.begin(name)
                step()
        if not self.answers.rows["rules"]:  # Stopped before the cards were judged.
            for rules, tally in zip(self.job.rule_sets, self.answers.tallies, strict=False):
                self.tallies[self.job.players, rules.label] = tally
                for name, rows in self._batch(self.job.players, rules).rows().items():
                    self.answers.add(name, rows)
        self.answers.add(
            "dominated",
            dominated_rows(self.game, self.job.pool, self.rules),
            rules=self.rules.label,
        )
        self.answers.facts |= {
            "effort": self.plan.settings["effort"],
            "study": self.plan.settings.get("study"),
            "total_games": self.runner.games,
        }
        return self.answers

    def _cost(self, trials: Sequence[Trial]) -> float:
        return sum(
            deal_cost(self.game, trial.conditions.rules, trial.players, trial.course)
            * (1 + trial.impact)
            for trial in trials
        )

    def _play(
        self,
        trials: Sequence[Trial],
        share: float,
        start: int = 0,
        most: int = BLOCK,
        rate: float = 1,
    ) -> Tallies:
        """Spend a share of the budget. `rate` is the part of the deals that will be played."""
        seconds = share * self.budget
        cost = (
            rate * self._cost(trials)
            + (rate < 1) * deal_cost(self.game, self.rules, ["random"]) / 4
        )
        deals = min(deals_for(seconds, cost), most)
        work = Work.of_trials(self.game, self.job.seed, trials)
        return self.runner.play(work, range(start, start + deals), seconds / deals)

    def _trial(self, rules: Rules) -> Trial:
        return trial_of(self.plan, self.job, rules)

    def _tracked(self) -> list[int]:
        size = len(self.job.pool)
        count = min(size, MAX_TRACKED)
        return [place * size // count for place in range(count)]

    def _main_trials(self) -> list[Trial]:
        trials = map(self._trial, self.job.rule_sets)
        return [replace(trial, course=True, tracked=self._tracked()) for trial in trials]

    def _play_main(self) -> None:
        job, trials, seconds = self.job, self._main_trials(), _MAIN * self.budget
        is_precise = precise_in(headline(job), self.plan.precision)
        is_sized = self.plan.settings["sized"] or is_precise
        deals = job.deals if is_sized else deals_for(seconds, self._cost(trials))
        work = Work.of_trials(self.game, job.seed, trials)
        tallies = self.runner.play_until(work, range(deals), is_precise, seconds / deals)
        self.answers.tallies, self.answers.facts["games"] = tallies, 2 * tallies[0].deals
        self.answers.notes += short_of(is_precise, tallies)
        gainers = [replace(job.trial(rules), players=GAIN_PLAYERS) for rules in job.rule_sets]
        gains = self._play(gainers, _LADDER / 5, most=_LADDER_DEALS)
        for rules, tally, gain in zip(job.rule_sets, tallies, gains, strict=True):
            self.tallies[job.players, rules.label] = tally
            self._describe(rules, tally, gain)
        if job.field or self._batch(job.players, self.rules).has_fixed_deck:
            return
        pairs = synergy_rows(job.pool, self._tracked(), self.groups, tallies[0])
        self.answers.add("synergies", pairs, rules=self.rules.label)
        if len(job.pool) > MAX_TRACKED:
            self.answers.notes.append(f"Synergies were sought among {MAX_TRACKED} of the cards.")

    def _describe(self, rules: Rules, tally: Tally, gain: Tally) -> None:
        add, pool = self.answers.add, self.job.pool
        figures = {
            "draw_rate": score_estimate(tally.pairs, METRICS["draw_rate"]),
            **course_of(tally),
            "skill_gain": score_estimate(gain.pairs, SIDE_SCORE),
        }
        row = {
            key: end for name, each in figures.items() for key, end in each.columns(name).items()
        }
        add("course", [row], rules=rules.label)
        add("lengths", histogram_rows(tally, "lengths", "turns"), rules=rules.label)
        add("margins", histogram_rows(tally, "margins", "margin"), rules=rules.label)
        add("card_use", use_rows(pool, tally), rules=rules.label)
        for name, counts in zip(
            factions_of(self.game, pool), tally.details["factions"], strict=False
        ):
            if name is not None and counts.any():
                score = score_estimate(counts.reshape(3, 3), SIDE_SCORE).columns("score")
                add(
                    "factions",
                    [score],
                    rules=rules.label,
                    faction=name,
                    games=2 * int(counts.sum()),
                )

    def _play_skills(self) -> None:
        job, skills = self.job, self.plan.settings["skills"]
        others = [(skill, skill) for skill in skills if (skill, skill) != job.players]
        for players, share in self._shares(others, _SKILLS):
            trials = [replace(self._trial(rules), players=players) for rules in job.rule_sets]
            for rules, tally in zip(job.rule_sets, self._play(trials, share), strict=True):
                self.tallies[players, rules.label] = tally

        rows, base = [], job.trial(self.rules)
        for players, share in self._shares(list(combinations(skills, 2)), 0.8 * _LADDER):
            # With each player on each side in turn, a fixed deck favours neither.
            trials = [replace(base, players=order) for order in (players, players[::-1])]
            straight = self._play(trials[:1], share / 2, most=_LADDER_DEALS)[0].pairs
            swapped = self._play(trials[1:], share / 2, BLOCK, _LADDER_DEALS)[0].pairs
            pairs = straight + swapped[::-1, ::-1]
            for (player, opponent), own in ((players, pairs), (players[::-1], pairs[::-1, ::-1])):
                score = score_estimate(own, SIDE_SCORE).columns("score")
                rows.append(
                    {"player": player, "opponent": opponent, "games": 2 * int(own.sum()), **score}
                )
        means = {
            s: mean([row["score"] for row in rows if row["player"] == s] or [0]) for s in skills
        }
        ladder = self.answers.facts["skills"] = sorted(skills, key=means.__getitem__)
        ranked = ({**row, "rank": 1 + ladder.index(row["player"])} for row in rows)
        self.answers.add("skills", sorted(ranked, key=lambda row: row["rank"]))
        self.answers.notes += doubts_on_networks(rows, self.game.name)

    def _shares(
        self, pairings: Sequence[tuple[str, ...]], share: float
    ) -> list[tuple[tuple[str, ...], float]]:
        """Slow players get more of the time, and still fewer games."""
        self.runner.skip(share * self.budget * (not pairings))
        weights = [deal_cost(self.game, self.rules, players) ** 0.25 for players in pairings]
        return [
            (each, share * weight / sum(weights))
            for each, weight in zip(pairings, weights, strict=True)
        ]

    def _batch(self, players: tuple[str, ...], rules: Rules) -> Batch:
        tally = self.tallies[players, rules.label]
        conditions = self.job.conditions(rules)
        return Batch(self.game, conditions, label_of(players), self.standings, tally, _LOOKS)

    def _judge_cards(self) -> None:
        job, add = self.job, self.answers.add
        ladder = [(skill, skill) for skill in self.answers.facts["skills"]]
        lineup = list(dict.fromkeys([*ladder, job.players]))
        batches = [(players, rules) for rules in job.rule_sets for players in lineup]
        unclear = [self._batch(*batch).unclear() for batch in batches]
        weights = [
            bool(cards) * (1 + 3 * (b[0] == job.players))
            for b, cards in zip(batches, unclear, strict=True)
        ]
        self.runner.skip(_REFINING * self.budget * (not any(weights)))
        for (players, rules), focus, weight in zip(batches, unclear, weights, strict=True):
            if focus:
                self._refine(players, rules, focus, _REFINING * weight / sum(weights))
            batch = self._batch(players, rules)
            tables = batch.rows()
            add("first_player", tables["rules"], player=label_of(players))
            for name in tables if players == job.players else ["cards"]:
                add(name, tables[name])
            self.answers.notes += batch.notes() if players == job.players else batch.notes_on_use()
        levels, good = list(map(label_of, lineup)), good_players(self.answers.rows["skills"])
        add("card_skill", agreement_rows(self.answers.rows["cards"], levels, good))

    def _refine(
        self, players: tuple[str, ...], rules: Rules, focus: frozenset[int], share: float
    ) -> None:
        """Play on, but only the deals that hold an unclear card, and count them for those alone."""
        tally, chosen = self.tallies[players, rules.label], sorted(focus)
        rate = 1 if self.game.shared_deck else min(1, 2 * tally.cards[chosen].sum() / tally.deals)
        trial = replace(self._trial(rules), players=players, focus=focus)
        (more,) = self._play([trial], share, BLOCK, rate=rate)
        self.tallies[players, rules.label] = tally.refined(more, chosen)

    def _measure_impact(self) -> None:
        pool = self.job.pool
        trial = replace(self.job.trial(self.rules), impact=True, groups=self.groups)
        batch = self._batch(self.job.players, self.rules)
        if batch.has_fixed_deck and not self.job.field:
            held = frozenset(card for deck in self.job.decks if deck for card in deck.cards)
            trial = replace(trial, focus=held)
        counts = self._play([trial], _IMPACT / 2)[0].details["impact"]
        judged = judge_impact(counts, self.standings, _LOOKS, batch.unused)
        unclear = frozenset(card for card, (_, verdict) in judged.items() if verdict == "unclear")
        if unclear:
            more = self._play([replace(trial, focus=unclear)], _IMPACT / 2, BLOCK)
            counts = counts + more[0].details["impact"]
        self.runner.skip(_IMPACT / 2 * self.budget * (not unclear))
        rows = list(impact_rows(pool, self.standings, counts, _LOOKS, batch.unused))
        self.answers.add("impact", rows, rules=self.rules.label)

        by_card = {row["card"]: row for row in rows}
        for table, column in self.game.impact_tables.items():
            for row in self.answers.rows[table]:
                if row["rules"] == self.rules.label and row[column] in by_card:
                    row |= {name: by_card[row[column]][name] for name in Estimate.types("impact")}

    def _solvable(self) -> list[Rules]:
        if "perfect" in self.plan.settings["skills"]:
            return []
        return [rules for rules in self.job.rule_sets if not self.game.why_unsolvable(rules)]

    def _solving_cost(self, rules: Rules) -> float:
        return 2 * self._solved_deals() / self.game.paces(rules).solves

    def _solved_deals(self) -> int:
        return deals_for(self.budget, 1 / _SOLVED_DEALS, _MOST_SOLVED_DEALS)

    def _solve_deals(self) -> None:
        """The true advantage, beside the budget. A replay after a draw is not looked into."""
        deals = self._solved_deals()
        for rules in self._solvable():
            trial = replace(self.job.trial(rules), solved=True)
            work = Work.of_trials(self.game, self.job.seed, [trial])
            (tally,) = self.runner.play(work, range(deals), self._solving_cost(rules) / deals)
            batch = Batch(self.game, trial.conditions, "perfect", self.standings, tally)
            self.answers.add("first_player", batch.rows()["rules"], player="perfect")
            self.answers.rows["first_player"][-1]["mean_turns"] = None

    def _play_switches(self) -> None:
        study_switches(self.answers, self.job, self.runner, _SWITCHES * self.budget)

    def _play_decks(self) -> None:
        decks, job = self.plan.decks, self.job
        if len(decks) > 1:
            count, seconds = len(matchups.pairings(len(decks), None)), _DECKS * self.budget
            players = job.players[:1] * 2
            deals = deals_for(
                seconds / count, deal_cost(self.game, self.rules, players), _LADDER_DEALS
            )
            job = replace(job, rule_sets=(self.rules,), deals=deals, players=players)
            matchups.play_matchups(
                self.answers, job, decks, self.runner, cost=seconds / count / deals
            )
