"""What the parts of a study share: its plan, its tallies and its answers."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from simulator.engine.counting.probes import MAX_TRACKED
from simulator.engine.tally import Tally
from simulator.games.game import Row
from simulator.inputs.cards.pool import Card
from simulator.inputs.rewriting.sheets import written_value
from simulator.inputs.schema import Kind, Schema
from simulator.inputs.specs.rules import Rules
from simulator.runs.job import Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Tallies, Work
from simulator.runs.trials import Trial
from simulator.stats.tables import Batch
from simulator.stats.verdicts import LAST_LOOK
from simulator.studies.answers import Answers, Players, label_of, standings_of, trial_of
from simulator.studies.budget import BLOCK, deal_cost, deals_for

PRINTED = {"card": str, "in_focus": bool, "in_play": bool, "numbers": str, "effect": str}

_RANDOM = ("random", "random")
_PILOT_DEALS = 1000
_LEAST_RATE = 0.01


class Inquiry:
    """`judge` is the level of play whose verdicts lead. `rules` is the first rule set."""

    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.job, self.runner, self.answers = plan, plan.job, runner, Answers()
        self.game, self.rules = plan.job.game, plan.job.rule_sets[0]
        self.standings = standings_of(plan)
        self.groups = [each.group for each in self.standings]
        names = plan.settings.get("focus") or (card.name for card in plan.job.pool)
        self.focus = frozenset(map(plan.job.pool.index, names))
        self.judge: Players = plan.job.players
        self.tallies: dict[tuple[Players, str], Tally] = {}

    @property
    def has_fixed_deck(self) -> bool:
        return any(self.job.decks) and not self.game.shared_deck

    @property
    def has_random_decks(self) -> bool:
        return not (self.has_fixed_deck or self.job.field)

    def trial(self, players: Players, rules: Rules | None = None, job: Job | None = None) -> Trial:
        return trial_of(self.plan, replace(job or self.job, players=players), rules or self.rules)

    def tracked(self) -> list[int]:
        """The cards whose pairs are counted: those in focus first, evenly spread if too many."""
        chosen = list[int]()
        for cards in map(sorted, (self.focus, set(range(len(self.job.pool))) - self.focus)):
            count = min(len(cards), MAX_TRACKED - len(chosen))
            chosen += (cards[place * len(cards) // count] for place in range(count))
        return sorted(chosen)

    def cost(self, trials: Sequence[Trial]) -> float:
        """Of a deal that all of them play."""
        return sum(
            deal_cost(self.game, trial.conditions.rules, trial.players, trial.course)
            * (1 + trial.impact)
            for trial in trials
        )

    def play(
        self, trials: Sequence[Trial], seconds: float, start: int = 0, most: int = BLOCK
    ) -> Tallies:
        """Spend so many seconds, on `most` deals at most. Trials with a focus must share it."""
        rate, cost = self.rate(trials[0]), self.cost(trials)
        passing = (rate < 1) * deal_cost(self.game, self.rules, _RANDOM) / 4
        deals = round(deals_for(seconds, cost + passing / rate, most) / rate)
        work = Work.of_trials(self.game, self.job.seed, trials)
        return self.runner.play(work, range(start, start + deals), seconds / deals)

    def rate(self, trial: Trial) -> float:
        """The part of all deals that a trial's focus lets in."""
        if trial.focus is None:
            return 1
        pilot = Trial(trial.conditions, _RANDOM, trial.field, focus=trial.focus)
        work = Work.of_trials(self.game, self.job.seed, [pilot]).without_cards()
        (tally,) = self.runner.play(work, range(_PILOT_DEALS), 0)
        return max(tally.deals / _PILOT_DEALS, _LEAST_RATE)

    def narrowed(self, trial: Trial, cards: Collection[int]) -> Trial:
        is_all = len(cards) == len(self.job.pool)
        return trial if is_all else replace(trial, focus=frozenset(cards))

    def batch(self, players: Players, rules: Rules | None = None) -> Batch:
        rules = rules or self.rules
        tally, conditions = self.tallies[players, rules.label], self.job.conditions(rules)
        return Batch(
            self.game,
            conditions,
            label_of(players),
            self.standings,
            tally,
            LAST_LOOK,
            steps_down=True,
        )

    def add_printed(self) -> None:
        """A card is in play if a deck may hold it. Given decks leave only their own."""
        job, left_out = self.job, self.job.conditions(self.rules).banned
        decks = filter(None, (*job.decks, *(each.deck for each in job.field)))
        held = {card for deck in decks for card in deck.cards}
        for index, card in enumerate(job.pool):
            in_play = index in held if held else index not in left_out
            row = printed_row(card, self.game.schema)
            self.answers.add("printed", [row], in_focus=index in self.focus, in_play=in_play)


def printed_row(card: Card, schema: Schema) -> Row:
    """The game's own columns. Printed text is left out: it is not what is played."""
    parts = [
        column.name if column.kind is Kind.FLAG else f"{column.name} {written}"
        for column in schema.columns
        if column.name not in ("effect", "text") and (written := written_value(card[column.name]))
    ]
    effect = card.values.get("effect")
    return {
        "card": card.name,
        "numbers": "; ".join(parts),
        "effect": None if effect == "none" else effect,
    }
