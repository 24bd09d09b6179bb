"""Few and small edits that bring cards inside the tolerance.

Each round measures the set, tries some edits for every card that is out, side by side on the same
deals, and keeps for each the smallest that is expected to bring it in. What is reported comes from
deals that played no part in that.

A shared deck has another goal: a fair first seat, and no card that is dealt but hardly ever played.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from simulator.engine.probes import Use
from simulator.engine.tally import Tally
from simulator.games.game import Conditions, Estimate, Game, Row
from simulator.inputs.cards.pool import Card
from simulator.inputs.cards.rewrite import SheetCopy
from simulator.inputs.cards.workbook_back import WORKBOOKS_SHAPE, workbooks_back
from simulator.inputs.decks.lists import DeckList
from simulator.runs.job import Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Tallies, Work
from simulator.runs.trials import Trial
from simulator.stats.differences import card_shifts
from simulator.stats.intervals import FIRST_SEAT_SCORE, Floats, score_estimate
from simulator.stats.tables import Batch, table_columns
from simulator.stats.usage import HARDLY_EVER
from simulator.studies.answers import (
    Answers,
    Columns,
    headline,
    label_of,
    precise_in,
    standings_of,
    trial_of,
)
from simulator.studies.budget import BLOCK, deal_cost, deals_for
from simulator.studies.edits import Editor, with_cards

KIND, GAMES_PER, HAS_SIDES = "tuning", "measurement", True
FILES = ("cards.csv",)
SETTINGS = {
    "locked": [str],
    "max_edits": (int, None),
    "sized": bool,
    "sheet": {"headers": {str: str}, "rows": [{str: str}], "cards": [(str, None)]},
    "workbooks?": WORKBOOKS_SHAPE,
}
_ROUNDS = 6
_SECONDS = 18  # Of one core, for one measurement.
_DOUBT = 0.4  # The part of its interval by which a card must be out before it is touched.
_AIM = 0.7  # Of the tolerance.
_FAIR_SEAT = 0.01


def columns(game: Game) -> Columns:
    plain = table_columns(game)
    counts = dict.fromkeys(("games", "outside", "strong", "weak", "fair", "unclear"), int)
    return {
        "edits": {"card": str, "column": str, "before": str, "after": str},
        "tuning": {
            "stage": str,
            "player": str,
            "tuned_against": bool,
            **counts,
            **Estimate.types("first_score"),
        },
        "verdicts": {"stage": str, **plain["cards"]},
    }


def run(plan: Plan, runner: Runner) -> Answers:
    return _Tuner(plan, runner).run()


class _Tuner:
    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.runner, self.job = plan, runner, plan.job
        self.game, self.rules = plan.job.game, plan.job.rule_sets[0]
        self.standings = standings_of(plan)
        tiers = {each.column for each in self.standings if each.column}
        self.editor = Editor(self.game, plan.job.pool, {*plan.settings["locked"], *tiers})
        self.cost = deal_cost(self.game, self.rules, plan.job.players) * (1 + bool(plan.job.field))
        is_sized = plan.settings["sized"]
        self.deals = plan.job.deals if is_sized else deals_for(_SECONDS, self.cost)
        self.fair_seat = _FAIR_SEAT if plan.tolerance is None else plan.tolerance / 100
        self.blocks = 0

    def run(self) -> Answers:
        with self.runner.until_stopped():
            self._search()
        answers = self._edits()
        with self.runner.until_stopped():
            self.runner.begin("Measuring afresh")
            self._verify(answers)
        return answers

    def _search(self) -> None:
        self.runner.expect_cost(2 * _ROUNDS + 3)
        improve = self._improve_deck if self.game.shared_deck else self._improve_cards
        for number in range(_ROUNDS):
            self.runner.begin(f"Round {number + 1}")
            if not improve():
                self.runner.skip(2 * (_ROUNDS - number) - 1)
                break

    def _play(self, trials: Sequence[Trial], deals: int, paired: bool = False) -> Tallies:
        self.blocks += 1
        work = Work.of_trials(self.game, self.job.seed, trials, paired)
        start = self.blocks * BLOCK
        return self.runner.play(work, range(start, start + deals), 1 / deals)

    def _batch(self, job: Job, tally: Tally) -> Batch:
        conditions = job.conditions(self.rules)
        return Batch(self.game, conditions, label_of(job.players), self.standings, tally)

    def _steps(self, job: Job) -> int:
        pairs = zip(self.plan.job.pool, job.pool, strict=True)
        return sum(self.editor.distance(old, new) for old, new in pairs if old != new)

    def _accept(self, index: int, card: Card) -> bool:
        job, most = with_cards(self.job, {index: card}), self.plan.settings["max_edits"]
        if (most is not None and self._steps(job) > most) or not self._is_legal(job):
            return False
        self.job = job
        return True

    def _is_legal(self, job: Job) -> bool:
        deck = job.decks[0]
        listed = DeckList("", deck.cards if deck else (), (), None, "")
        return not (deck and any(self.game.violations(Conditions(job.pool, self.rules), listed)))

    def _improve_cards(self) -> bool:
        job = self.job
        (tally,) = self._play([trial_of(self.plan, job, self.rules)], self.deals)
        rows = self._batch(job, tally).rows()["cards"]
        options = {
            index: found
            for index in self._outside(rows)
            if (found := self._options(index, rows[index]))
        }
        if not options:
            return False
        focus, width = frozenset(options), max(map(len, options.values()))
        variants = [
            with_cards(job, {index: found[n] for index, found in options.items() if n < len(found)})
            for n in range(width)
        ]
        trials = [
            replace(trial_of(self.plan, each, self.rules), focus=focus) for each in (job, *variants)
        ]
        rate = min(1, 2 * tally.cards[list(focus)].sum() / tally.deals)
        deals = max(10, round(self.deals / len(trials) / max(rate, 0.1)))
        base, *tried = self._play(trials, deals, paired=True)
        shifts = np.array([card_shifts(base, each) for each in tried])
        accepted = [
            self._choose(index, rows[index], found, shifts[: len(found), :, index])
            for index, found in options.items()
        ]
        return any(accepted)

    def _outside(self, rows: Sequence[Row]) -> list[int]:
        """Worst first. Cards far out go alone, since they distort the others' figures."""
        gaps = {
            index: abs(row["tier_delta"]) / max(row["tolerance"], 1e-9)
            for index, row in enumerate(rows)
            if row.get("verdict")
            and self.editor.dials(self.job.pool[index])
            and abs(row["tier_delta"]) - _DOUBT * (row["tier_delta_high"] - row["tier_delta"])
            > row["tolerance"]
        }
        worst = max(gaps.values(), default=0)
        return sorted(
            (index for index, gap in gaps.items() if 4 * gap > worst), key=lambda i: -gaps[i]
        )

    def _options(self, index: int, row: Row) -> list[Card]:
        own, pool = self.standings[index], self.job.pool
        peers = [card for card, other in zip(pool, self.standings, strict=True) if other == own]
        is_far = abs(row["tier_delta"]) > 2 * row["tolerance"]
        return self.editor.options(pool[index], -1 if row["tier_delta"] > 0 else 1, peers, is_far)

    def _choose(self, index: int, row: Row, options: Sequence[Card], shifts: Floats) -> bool:
        """The smallest edit that should bring a card in, or else the one that brings it nearest."""
        original, gap = self.plan.job.pool[index], row["tier_delta"]
        ranked = []
        for place, (card, (shift, error)) in enumerate(zip(options, shifts, strict=True)):
            left = abs(gap + shift)
            if left < abs(gap) - error:
                beyond = max(left - _AIM * row["tolerance"], 0)
                ranked.append((beyond, self.editor.distance(original, card), left, place))
        return any(self._accept(index, options[place]) for *_, place in sorted(ranked))

    def _faults(self, tally: Tally) -> float:
        """Of a shared deck: its dead cards, and in points how far the first seat is from fair."""
        seat = score_estimate(tally.pairs, FIRST_SEAT_SCORE).value
        return len(_dead(tally)) + 100 * max(abs(seat - 0.5) - _AIM * self.fair_seat, 0)

    def _improve_deck(self) -> bool:
        """Race every edit of one step, and keep the best if it holds up in a longer run."""
        job = self.job

        def race(jobs: Sequence[Job], deals: int) -> Tallies:
            return self._play([replace(each.trial(self.rules), tracked=()) for each in jobs], deals)

        (now,) = race([job], self.deals // 2 + 1)
        seat = score_estimate(now.pairs, FIRST_SEAT_SCORE)
        is_fair = abs(seat.value - 0.5) <= self.fair_seat or seat.low <= 0.5 <= seat.high
        if is_fair and not _dead(now):
            return False
        dead = _dead(now)  # Play says nothing of their numbers, so they can only leave the deck.
        living = [(index, card) for index, card in enumerate(job.pool) if index not in dead]
        edits = [(index, new) for index, card in living for new in self.editor.nudges(card)]
        edits += ((index, new) for index in dead for new in self.editor.removals(job.pool[index]))
        edits = [edit for edit in edits if self._is_legal(with_cards(job, dict([edit])))]
        for keep in (12, 3, 1):
            jobs = [job, *(with_cards(job, dict([edit])) for edit in edits)]
            before, *faults = map(self._faults, race(jobs, self.deals // len(jobs) + 1))
            ranked = np.argsort(faults, kind="stable")[:keep]
            edits = [edits[n] for n in ranked if keep > 1 or faults[n] < before]
        return bool(edits) and self._accept(*edits[0])

    def _changes(self) -> Iterator[tuple[Card, str, Card]]:
        for old, new in zip(self.plan.job.pool, self.job.pool, strict=True):
            yield from ((old, column, new) for column in old.values if old[column] != new[column])

    def _edits(self) -> Answers:
        answers, changes = Answers(facts={"games": 2 * self.deals}), list(self._changes())
        for old, column, new in changes:
            answers.add(
                "edits",
                [{"before": str(old[column]), "after": str(new[column])}],
                card=old.name,
                column=column,
            )
        sheet = SheetCopy.from_json(self.plan.settings["sheet"])
        cells = {(old.name, column): new[column] for old, column, new in changes}
        kept = self.plan.settings.get("workbooks", ())
        books, notes = workbooks_back(kept, self.game.schema, cells)
        answers.files |= {"cards.csv": sheet.text(cells), **books}
        answers.notes += notes
        answers.facts["steps"] = self._steps(self.job)
        return answers

    def _verify(self, answers: Answers) -> None:
        tuned = self.job.players
        other = ("scripted",) * 2 if "random" in tuned else ("random",) * 2
        for players in (tuned, other):
            jobs = {
                "before": replace(self.plan.job, players=players),
                "after": replace(self.job, players=players),
            }
            is_precise = precise_in(headline(self.job), self.plan.precision)
            cost = deal_cost(self.game, self.rules, players)
            deals = (
                self.deals
                if players == tuned
                else deals_for(self.deals * self.cost / 2, cost, self.deals)
            )
            deals = self.plan.job.deals if is_precise else deals
            work = Work.of_trials(
                self.game,
                self.job.seed,
                [
                    replace(
                        trial_of(self.plan, job, self.rules),
                        tracked=() if self.game.shared_deck else None,
                    )
                    for job in jobs.values()
                ],
            )
            tallies = self.runner.play_until(work, range(deals), is_precise, 1.5 / deals)
            for (stage, job), tally in zip(jobs.items(), tallies, strict=True):
                batch = self._batch(job, tally)
                rows = batch.rows()["cards"]
                answers.notes += batch.notes_on_use() if stage == "after" else ()
                answers.add("verdicts", rows, stage=stage)
                answers.add(
                    "tuning",
                    [_summary(rows, tally)],
                    stage=stage,
                    player=label_of(players),
                    tuned_against=players == tuned,
                )
            if players == tuned:
                self._conclude(answers, tallies[1])

    def _conclude(self, answers: Answers, after: Tally) -> None:
        row, problem = answers.rows["tuning"][1], None
        if self.game.shared_deck:
            if dead := ", ".join(self.job.pool[card].name for card in _dead(after)):
                problem = f"these cards are still hardly ever played: {dead}"
            elif abs(row["first_score"] - 0.5) > self.fair_seat:
                problem = f"the first seat still scores {row['first_score']:.1%}"
        elif row["outside"]:
            problem = (
                f"{row['outside']} of the cards still measure outside the tolerance, "
                f"{row['strong'] + row['weak']} of them beyond doubt"
            )
        answers.facts["reached"] = problem is None
        if problem:
            answers.notes.append(
                f"The goal was not reached: {problem}. Tune the new sheet again, allow more edits "
                "or games, or change what no number can."
            )


def _dead(tally: Tally) -> list[int]:
    uses = tally.details["uses"].sum(axis=2)
    return [card for card, own in enumerate(uses) if own[Use.PLAYED] < HARDLY_EVER * own[Use.DRAWN]]


def _summary(rows: Sequence[Row], tally: Tally) -> Row:
    judged = [row for row in rows if row.get("verdict")]
    verdicts = [row["verdict"] for row in judged]
    return {
        "games": 2 * tally.deals,
        "outside": sum(abs(row["tier_delta"]) > row["tolerance"] for row in judged),
        **{name: verdicts.count(name) for name in ("strong", "weak", "fair", "unclear")},
        **score_estimate(tally.pairs, FIRST_SEAT_SCORE).columns("first_score"),
    }
