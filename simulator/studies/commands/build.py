"""The strongest legal deck against a field.

Candidates race on shared deals, and the worse two thirds drop out at each stage. The winner must
then beat the user's own deck on other deals, and its score comes from others again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from simulator.engine.batch import Match
from simulator.engine.language.records import fill, from_bytes, to_bytes
from simulator.engine.tally import Integers
from simulator.games.game import Estimate, Game, Row
from simulator.inputs.problems import notice
from simulator.runs.job import FixedDeck
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.runs.shards import Work
from simulator.stats.differences import mean_of
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.studies.answers import Answers, Columns, precise_in
from simulator.studies.breeding import Breeder, Cards
from simulator.studies.budget import BLOCK, deal_cost, deals_for

KIND, GAMES_PER, HAS_SIDES = "deck search", "measurement", False
FILES = ("deck.txt",)
SETTINGS = {"collection": ([str], None), "include": [str], "sized": bool}
RANDOM_FIELD = "random decks"

_SECONDS = 200  # Of one core.
_MOST_DEALS = 8_000_000
_GENERATIONS = 14
_SHARES = _GENERATIONS + 4  # The first race takes two, and the choice and the measurement one each.
_STAGES = 3
_SURVIVORS = 3
_FEWEST, _MOST = 12, 300  # Candidates in a race.
_FIRST_DEALS = 40  # That each should get in its first stage.


def columns(game: Game) -> Columns:
    return {
        "built": {"card": str, "copies": int},
        "scores": {"deck": str, "opponent": str, "games": int, **Estimate.types("score")},
    }


def run(plan: Plan, runner: Runner) -> Answers:
    return _Builder(plan, runner).run()


class _Builder:
    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.job, self.runner = plan, plan.job, runner
        self.rules, pool, settings = plan.job.rule_sets[0], plan.job.pool, plan.settings
        owned = settings["collection"]
        collection = None if owned is None else Counter(map(pool.index, owned))
        self.breeder = Breeder(
            plan.job, collection, [pool.index(name) for name in settings["include"]]
        )
        self.opponents: Sequence[FixedDeck | None] = plan.decks or [None]
        cost = deal_cost(plan.job.game, self.rules, plan.job.players)
        deals = plan.job.deals if settings["sized"] else deals_for(_SECONDS, cost, _MOST_DEALS)
        self.share = max(deals // _SHARES // len(self.opponents), 10)
        self.width = min(max(self.share // _STAGES // _FIRST_DEALS, _FEWEST), _MOST)
        self.blocks = 0
        self.template: Work | None = None

    def run(self) -> Answers:
        given = self._given()
        field = [*filter(None, [given]), *self.breeder.starters(2 * self.width)]
        self.runner.expect_cost(_SHARES)
        best: list[Cards] = []
        with self.runner.until_stopped():
            best = self._race(field, 2)
            for generation in range(_GENERATIONS):
                self.runner.begin(f"Generation {generation + 1}")
                best = self._race([*best, *self._offspring(best, generation)], 1)
            self.runner.begin("Measuring afresh")
            return self._report(self._select(best, given), given)
        answers = Answers()
        answers.add("built", self._listing(best[0] if best else ()))
        return answers

    def _listing(self, deck: Cards) -> list[Row]:
        return [
            {"card": self.job.pool[card].name, "copies": n} for card, n in Counter(deck).items()
        ]

    def _given(self) -> Cards | None:
        deck, job = self.job.decks[0], self.job
        if deck is None:
            return None
        cards = tuple(job.game.prepare(job.conditions(self.rules))[1][0] or ())
        if faults := self.breeder.faults(cards):
            notice(f'The deck "{deck.name}" cannot be built, so the search ignores it. {faults[0]}')
            return None
        return cards

    def _offspring(self, parents: Sequence[Cards], generation: int) -> list[Cards]:
        """Large changes at first, and small ones at the end."""
        most = 2 + len(parents[0]) * (_GENERATIONS - generation) // (3 * _GENERATIONS)
        return [
            self.breeder.mutant(parents[n % 5 % len(parents) if n % 2 else 0], 1 + n % most, n % 7)
            for n in range(self.width)
        ]

    def _work(self, decks: Sequence[Cards]) -> Work:
        """A seating for each deck and opponent. Setups are slow to make, so they are reused."""
        job = self.job

        def afresh(some: Sequence[Cards]) -> Work:
            jobs = (
                replace(job, decks=(FixedDeck("", deck), foe))
                for deck in some
                for foe in self.opponents
            )
            return Work.of_trials(
                job.game, job.seed, [each.trial(self.rules) for each in jobs]
            ).without_cards()

        if job.game.setup_holds_decks(self.rules):
            return afresh(decks)
        template = self.template = self.template or afresh(decks[:1])
        seatings = (
            seating._replace(match=_with_deck(seating.match, deck))
            for deck in decks
            for seating in template.seatings
        )
        return replace(template, seatings=tuple(seatings))

    def _play(self, decks: Sequence[Cards], shares: float) -> Integers:
        """Each deck's pairs against all opponents, on deals not played before."""
        self.blocks += 1
        deals, start = max(round(shares * self.share / len(decks)), 2), self.blocks * BLOCK
        tallies = self.runner.play(self._work(decks), range(start, start + deals), shares / deals)
        pairs: Integers = (
            np.array([tally.pairs for tally in tallies]).reshape(len(decks), -1, 3, 3).sum(axis=1)
        )
        return pairs

    def _race(self, field: Sequence[Cards], shares: float) -> list[Cards]:
        pairs = {deck: np.zeros((3, 3), np.int64) for deck in field}
        alive = list(pairs)
        for stage in range(_STAGES):
            for deck, more in zip(alive, self._play(alive, shares / _STAGES), strict=True):
                pairs[deck] += more
            scores = {deck: mean_of(pairs[deck], SIDE_SCORE) for deck in alive}
            if stage == 0:
                self.breeder.learn(alive, list(scores.values()))
            alive = sorted(alive, key=lambda deck: -scores[deck])[
                : max(len(alive) // 3, _SURVIVORS)
            ]
            # The champion is never dropped on a short run's luck.
            alive += [field[0]] * (field[0] not in alive and stage < _STAGES - 1)
        return alive[:_SURVIVORS]

    def _select(self, best: Sequence[Cards], given: Cards | None) -> Cards:
        """The given deck stays unless the best candidate is ahead by about a standard error."""
        decks = list(dict.fromkeys([*best, *filter(None, [given])]))
        scores = {
            deck: score_estimate(pairs, SIDE_SCORE)
            for deck, pairs in zip(decks, self._play(decks, 1), strict=True)
        }
        winner = max(decks, key=lambda deck: scores[deck].value)
        if given and (scores[winner].value + scores[winner].low) / 2 <= scores[given].value:
            return given
        return winner

    def _report(self, built: Cards, given: Cards | None) -> Answers:
        pool, answers = self.job.pool, Answers()
        answers.add("built", self._listing(built))
        lines = (f"{len(list(copies))} {pool[card].name}\n" for card, copies in groupby(built))
        answers.files["deck.txt"] = "".join(lines)
        if built == given:
            answers.notes.append("No candidate beat the given deck, so it is kept.")

        decks = {"built": built} | ({"given": given} if given and given != built else {})
        is_precise = precise_in("a_score", self.plan.precision)
        deals = self.job.deals if is_precise else max(self.share // len(decks), 10)
        tallies = iter(
            self.runner.play_until(
                self._work(list(decks.values())), range(deals), is_precise, 1 / deals
            )
        )
        for name in decks:
            for opponent, tally in zip(self.opponents, tallies, strict=False):
                score = score_estimate(tally.pairs, SIDE_SCORE).columns("score")
                against = opponent.name if opponent else RANDOM_FIELD
                answers.add("scores", [score], deck=name, opponent=against, games=2 * tally.deals)
        answers.facts["games"] = answers.rows["scores"][0]["games"]
        return answers


def _with_deck(stored: bytes, deck: Cards) -> bytes:
    match = from_bytes(Match, stored)
    match.decks[0].size = len(deck)
    fill(match.decks[0].cards, deck)
    return to_bytes(match)
