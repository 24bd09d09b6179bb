"""The strongest legal deck against a field.

Random decks are soon beaten every time, and teach no more, so without named opponents the search
breeds its own rivals. A stronger opponent helps to choose among the finalists. The winner must then
beat the user's own deck on other deals, and its score comes from others again.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from simulator.games.game import Estimate, Game, Row
from simulator.inputs.problems import notice
from simulator.runs.arena import Entrant, pairs_of
from simulator.runs.plan import Plan
from simulator.runs.players import DEFAULT_ITERATIONS, DEFAULT_PLAYER
from simulator.runs.runner import Runner
from simulator.runs.trials import FixedDeck
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.studies.answers import SHORT_OF_PRECISION, Answers, Columns, is_within, same_game
from simulator.studies.budget import deal_cost, deals_for
from simulator.studies.commands.matchups import play_until
from simulator.studies.decks import confirming
from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.counter import SATURATED, counter_decks, merits
from simulator.studies.decks.lists import list_of
from simulator.studies.decks.metagame import Metagame
from simulator.studies.decks.workshop import Mix, Workshop

KIND, GAMES_PER, HAS_SIDES = "deck search", "measurement", False
FILES = ("deck.txt",)
SETTINGS = {"collection": ([str], None), "include": [str], "sized": bool}

RANDOM_FIELD, WHOLE_FIELD, RIVALS = "random decks", "the field", "rivals"

_SECONDS = 200  # Of one core.
_AGAINST_A_COMPUTER = 60  # A player waits for this hand, between two games.
_MOST_DEALS = 800_000
_ROUNDS = 6
# Shares of the budget.
_RIVALS, _SEARCHING, _CHOOSING, _MEASURING = 0.5, 0.8, 0.1, 0.05
_ENOUGH_TO_SEARCH = 20_000  # Deals against the stronger opponent.
_HALF_TRUSTED = 200  # With so many such deals, a finalist's score counts as much as its other one.


def columns(game: Game) -> Columns:
    score = {"games": int, **Estimate.types("score")}
    return {
        "built": {"card": str, "copies": int},
        "scores": {"deck": str, "opponent": str, **score},
        "harder": {"opponent": str, "player": str, **score},
        "confirmed": {"opponent": str, **confirming.COLUMNS},
    }


def run(plan: Plan, runner: Runner) -> Answers:
    return _Builder(plan, runner).run()


class _Builder:
    def __init__(self, plan: Plan, runner: Runner) -> None:
        self.plan, self.job, self.runner, self.answers = plan, plan.job, runner, Answers()
        job, settings = plan.job, plan.settings
        owned = settings["collection"]
        collection = None if owned is None else Counter(map(job.pool.index, owned))
        self.breeder = Breeder(job, collection, list(map(job.pool.index, settings["include"])))
        self.shop = Workshop(job, runner, self.breeder)
        self.opponents: Sequence[FixedDeck | None] = (
            plan.decks or [share.deck for share in job.field] or [None]
        )
        weights = np.array([share.weight for share in job.field] or [1] * len(self.opponents))
        self.foes = self.rivals = Mix(self.opponents, weights / weights.sum())
        cost = self.shop.cost
        is_computer = len(plan.decks) == 1 and plan.decks[0].fixed is not None
        seconds = _AGAINST_A_COMPUTER if is_computer else _SECONDS
        most = round(_MOST_DEALS * seconds / _SECONDS)
        self.deals = job.deals if settings["sized"] else deals_for(seconds, cost, most)
        # Where games are quick, the time that is left over goes to the stronger opponent.
        self.spare = 0 if settings["sized"] else max(seconds / 2 - self.deals * cost, 0)
        self.confirming = confirming.confirming_seconds(job, self.deals * cost)
        self.best: Cards = ()
        self.strong: tuple[Workshop, int] | None = None  # And the deals that it has left.

    def run(self) -> Answers:
        self.runner.expect_cost(self.deals * self.shop.cost + self.spare + self.confirming)
        with self.runner.until_stopped():
            given = self._given()
            self.best = self._keep_or(self._choose(self._search(given)), given)
            self.runner.begin("Measuring afresh")
            self._measure(given)
        held = Counter(self.best).items()
        self.answers.add("built", ({"card": self.job.pool[c].name, "copies": n} for c, n in held))
        self.answers.files["deck.txt"] = list_of(self.job.pool, self.best)
        return self.answers

    def _given(self) -> Cards | None:
        if (deck := self.job.decks[0]) is None:
            return None
        cards = tuple(self.shop.arena.cards_of(deck))
        if faults := self.breeder.faults(cards):
            notice(f'The deck "{deck.name}" cannot be built, so the search ignores it. {faults[0]}')
            return None
        return self.breeder.tidy(cards)

    def _search(self, given: Cards | None) -> list[Cards]:
        shop, share = self.shop, _SEARCHING
        whole = (deck for deck in self.opponents if deck and deck.fixed is None)
        known = [self.breeder.tidy(shop.arena.cards_of(deck)) for deck in whole]
        known = [deck for deck in (given, *known) if deck and not self.breeder.faults(deck)]
        known = [self.breeder.mended(deck, shop.random)[0] for deck in known]
        if self.opponents == [None]:
            metagame = Metagame(shop, known)
            for _ in range(_ROUNDS):
                metagame.grow(1, _RIVALS * self.deals / _ROUNDS)
                self.best = metagame.field.decks[metagame.field.scores.argmax()]
            field, share = metagame.field, share - _RIVALS
            known = [field.decks[n] for n in np.argsort(-field.scores, kind="stable")]
            self.rivals = field.mix.blended(Mix.even(known), 0.2).blended(self.foes, 0.1)
        self.runner.begin("Searching")
        finalists = counter_decks(shop, self.rivals, known, share * self.deals)
        self.best = finalists[0]
        return finalists

    def _stronger(self) -> Workshop | None:
        """With a search for the opponent, unless the user chose that player."""
        job, seconds = self.job, _CHOOSING * self.deals * self.shop.cost + self.spare
        if job.players[1] != DEFAULT_PLAYER:
            return None
        players = (job.players[0], f"search:{DEFAULT_ITERATIONS}")
        if seconds < _ENOUGH_TO_SEARCH * deal_cost(job.game, job.rule_sets[0], players):
            players = (job.players[0], f"search:{job.game.study_iterations}")
        return self.shop.fork(replace(job, players=players), self.breeder)

    def _choose(self, finalists: list[Cards]) -> Cards:
        if (strong := self._stronger()) is None:
            return finalists[0]
        self.runner.begin("A stronger opponent")
        deals = (_CHOOSING * self.deals * self.shop.cost + self.spare) / strong.cost
        if deals >= _ENOUGH_TO_SEARCH:
            finalists = counter_decks(strong, self.rivals, finalists, 0.85 * deals)
            deals *= 0.15
        each = 0.7 * deals / len(finalists)
        if each < 1:
            return finalists[0]
        trust = each / (each + _HALF_TRUSTED)
        scores = trust * merits(strong, finalists, self.rivals, 0.7 * deals)
        scores += (1 - trust) * merits(self.shop, finalists, self.rivals, 0.03 * self.deals)
        self.strong = strong, round(0.3 * deals)
        return finalists[scores.argmax()]

    def _keep_or(self, built: Cards, given: Cards | None) -> Cards:
        """The given deck stays unless the built one is ahead by about a standard error."""
        if given is None or given == built:
            return built
        shop, deals = self.shop, round(0.01 * self.deals)
        if self.strong and self.strong[1] >= _HALF_TRUSTED:
            shop, deals = self.strong[0], self.strong[1] // 2
        results = pairs_of(shop.meet([built, given], self.rivals, max(deals, 20)))
        new, old = (score_estimate(pairs, SIDE_SCORE) for pairs in results)
        return built if (new.value + new.low) / 2 > old.value else given

    def _measure(self, given: Cards | None) -> None:
        answers, shop, opponents = self.answers, self.shop, self.opponents
        decks = {"built": self.best} | ({"given": given} if given and given != self.best else {})
        whole = max(round(_MEASURING * self.deals / len(decks)), 20)
        deals = max(whole // len(opponents), 10) if self.plan.precision is None else self.job.deals
        if (precision := self.plan.precision) is not None:
            whole = min(deals, round((100 / precision) ** 2))
        met = [
            (len(opponents) + n, foe) for n in range(len(decks)) for foe in range(len(opponents))
        ]
        entrants: list[Entrant] = [*opponents, *decks.values()]
        firsts = np.zeros(len(met), np.int64)
        pairs = iter(play_until(shop.arena, entrants, met, firsts, deals, self.plan.precision))
        if self.runner.stopped:
            return
        for name, deck in decks.items():
            if self.job.field:
                answers.add(
                    "scores",
                    [_score(shop, deck, self.foes, whole)],
                    deck=name,
                    opponent=WHOLE_FIELD,
                )
            for foe, own in zip(opponents, pairs, strict=False):
                row = {
                    "games": 2 * int(own.sum()),
                    **score_estimate(own, SIDE_SCORE).columns("score"),
                }
                answers.add("scores", [row], deck=name, opponent=foe.name if foe else RANDOM_FIELD)
        answers.facts["games"] = answers.rows["scores"][0]["games"]
        self._measure_harder(whole // 2)
        answers.notes += self._notes(given)
        self._confirm(decks)

    def _measure_harder(self, deals: int) -> None:
        tests = [(self.shop, deals)] * (self.rivals is not self.foes)
        tests += [self.strong] if self.strong and self.strong[1] >= 10 else []
        for shop, count in tests:
            row = _score(shop, self.best, self.rivals, count)
            self.answers.add(
                "harder", [row], opponent=self._rivals_name, player=shop.job.players[1]
            )

    @property
    def _rivals_name(self) -> str:
        return RIVALS if self.rivals is not self.foes else WHOLE_FIELD

    def _confirm(self, decks: dict[str, Cards]) -> None:
        rows = list(confirming.confirm(self.shop, decks, self.rivals, self.confirming))
        self.answers.add("confirmed", rows, opponent=self._rivals_name)
        if not rows:
            return
        built, *given = rows
        usual = _score(self.shop, self.best, self.rivals, built["games"] // 2)
        if given and given[0]["score_low"] > built["score_high"]:
            doubt = "the given deck is the better one"
        elif confirming.has_moved(built, usual["score_low"], 1):
            doubt = f"its score falls from {usual['score']:.0%} to {built['score']:.0%}"
        else:
            return
        self.answers.notes.append(
            f"In {built['player']} play, {doubt}. To build for good players, add --player "
            f"{built['player']}."
        )

    def _notes(self, given: Cards | None) -> list[str]:
        notes = ["No candidate beat the given deck, so it is kept."] * (self.best == given)
        built = [row for row in self.answers.rows["scores"] if row["deck"] == "built"]
        if all(row["score"] > SATURATED for row in built):
            notes.append(
                f"A score above {SATURATED:.0%} is saturated: many decks reach it, so it says "
                "little about this one. Go by harder opponents, as in a --field from meta."
            )
        estimates = (Estimate(*map(row.__getitem__, Estimate.types("score"))) for row in built)
        if self.plan.precision and not all(is_within(e, self.plan.precision) for e in estimates):
            notes.append(SHORT_OF_PRECISION)
        if dead := self.job.game.dead_cards(self.job.pool, self.best, self.best):
            names = ", ".join(self.job.pool[card].name for card in sorted(dead))
            notes.append(f"The deck cannot use these cards, and none could replace them: {names}.")
        return notes + (same_game(self.job, self.plan.decks) if None not in self.opponents else [])


def _score(shop: Workshop, deck: Cards, foes: Mix, deals: int) -> Row:
    (pairs,) = pairs_of(shop.meet([deck], foes, deals))
    return {"games": 2 * int(pairs.sum()), **score_estimate(pairs, SIDE_SCORE).columns("score")}
