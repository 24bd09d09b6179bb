"""The decks that good builders would settle on, how healthy that field is, and what to ban."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from typing import NamedTuple

from simulator.games.game import Estimate, Game, Row
from simulator.inputs.problems import notice
from simulator.runs.arena import pairs_of
from simulator.runs.job import Job
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.studies.answers import SHORT_OF_PRECISION, Answers, Columns, same_game
from simulator.studies.budget import deal_cost, deals_for
from simulator.studies.commands.compare import BASELINE
from simulator.studies.decks import confirming, health
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.combinations import combination_in
from simulator.studies.decks.field import Field, overlap
from simulator.studies.decks.lists import Names, key_cards, list_of
from simulator.studies.decks.metagame import Metagame
from simulator.studies.decks.staples import staple_rows
from simulator.studies.decks.workshop import Workshop

KIND, GAMES_PER, HAS_SIDES = "metagame", "variant", False
FILES = ("decks/*.txt", "counter.txt")
SETTINGS = {"effort": str, "sized": bool, "bans": int}

# Seconds of one core, the most deals where games are quick, and rounds.
EFFORTS = {
    "quick": (110, 250_000, 6),
    "standard": (660, 1_500_000, 14),
    "deep": (5400, 9_000_000, 30),
}


class _Course(NamedTuple):
    """Shares of a variant's budget. Each of the last rounds is followed by one of the `answers`."""

    growing: float
    assailing: float
    assaults: tuple[float, ...]  # They come after these parts of the rounds.
    answering: float
    answers: int


# A bold line needs many games before it gains, so a search of few rounds has none.
_SHORT, _LONG = _Course(0.46, 0, (), 0.24, 2), _Course(0.38, 0.16, (0.4, 0.6), 0.16, 3)
_LONG_ROUNDS = 10
# The other shares of a variant's budget.
_SETTLING, _SCORING, _STAPLES, _COUNTERING, _MEASURING = 0.05, 0.012, 0.04, 0.19, 0.008
_BAN = 0.2  # What trying one ban adds to it.
_SPARE_BANS, _MOST_BANS_TRIED = 3, 12
_OPENS = 1.15  # How many times as many effective decks a ban must give, to be proposed.


def columns(game: Game) -> Columns:
    whose, score = {"variant": str}, Estimate.types("score")
    deck = {"deck": str, "faction": str, "share": float, **score}
    return {
        "archetypes": {**whose, **deck, "combination": str, "key_cards": list[str]},
        "health": {**whose, **health.COLUMNS},
        "confirmed": {**whose, **confirming.COLUMNS},
        "bans": {
            "card": str,
            **health.COLUMNS,
            "effective_decks_before": float,
            "exploitability_before": float,
        },
        "staples": {
            **whose,
            "card": str,
            "inclusion": float,
            "copies": float,
            **Estimate.types("loss"),
        },
        "best_decks": {**whose, "faction": str, "faction_share": float, **deck},
        "unwanted": {**whose, "card": str, "kind": str, "faction": str},
        "matchups": {**whose, "deck": str, "opponent": str, "games": int, **score},
        "rounds": {**whose, "round": int, "deck": str, "share": float},
        "lists": {**whose, "deck": str, "card": str, "copies": int},
    }


def run(plan: Plan, runner: Runner) -> Answers:
    job, (seconds, most, rounds) = plan.job, EFFORTS[plan.settings["effort"]]
    cost = deal_cost(job.game, job.rule_sets[0], job.players)
    deals = job.deals if plan.settings["sized"] else deals_for(seconds, cost, most)
    return MetaStudy(plan, runner, deals, rounds).run()


class MetaStudy:
    """Each variant is searched from nothing with the same seed, so an equal one ends the same."""

    def __init__(
        self, plan: Plan, runner: Runner, deals: int, rounds: int, confirms: bool = True
    ) -> None:
        self.plan, self.runner, self.answers, self.names = plan, runner, Answers(), Names()
        job, self.deals, self.rounds = plan.job, deals, rounds
        self.cost = deal_cost(job.game, job.rule_sets[0], job.players)
        self.confirming = confirms * confirming.confirming_seconds(job, deals * self.cost)
        self.measuring = max(round(_MEASURING * self.deals), 50)
        if plan.precision is not None:
            self.measuring = min(job.deals, round((100 / plan.precision) ** 2))
            if self.measuring == job.deals:
                self.answers.notes.append(SHORT_OF_PRECISION)

    def run(self) -> Answers:
        plan, answers = self.plan, self.answers
        jobs, bans = {BASELINE: plan.job, **plan.variants}, plan.settings["bans"]
        tried = min(bans + _SPARE_BANS, max(bans, _MOST_BANS_TRIED)) if bans else 0
        self.runner.expect_cost(
            (len(jobs) + _BAN * (tried + bans + 2 * bool(bans))) * self.deals * self.cost
            + len(jobs) * self.confirming
        )
        for job in jobs.values():
            job.seat(
                job.rule_sets[0]
            )  # A variant that cannot be played is refused before any game.
        with self.runner.until_stopped():
            for label, job in jobs.items():
                metagame, field = self.search(label, job)
                if label == BASELINE and bans:
                    self._suggest_bans(metagame, field, tried)
        for job in jobs.values():
            answers.notes += filter(None, [job.game.why_no_metagame(job.pool, job.rule_sets[0])])
        answers.notes = [*self._doubts(), *answers.notes, *same_game(plan.job)]
        answers.facts |= {
            "games": 2 * self.deals,
            "total_games": self.runner.games,
            "effort": plan.settings["effort"],
            "converged": not self.runner.stopped
            and all(row["converged"] for row in answers.rows["health"]),
        }
        return answers

    def _doubts(self) -> Iterator[str]:
        for row in self.answers.rows["health"]:
            if not row["converged"]:
                whose = f" for {row['variant']}" if self.plan.variants else ""
                yield (
                    f"The field{whose} has not converged: a new deck scores "
                    f"{row['exploitability']:.0%} against it, so its shares would still change. "
                    "Raise --effort, or go on from its decks with --deck."
                )

    def _known(self, shop: Workshop) -> Iterator[Cards]:
        pool = shop.job.pool
        for deck in self.plan.decks:
            cards = [pool.find(self.plan.job.pool[card].name) for card in deck.cards]
            held = tuple(card for card in cards if card is not None)
            if len(held) < len(cards) or shop.breeder.faults(held):
                notice(
                    f'The deck "{deck.name}" is not legal in every variant, and starts none there.'
                )
            else:
                yield shop.breeder.tidy(shop.job.game.playable(shop.breeder.conditions, held))

    def search(self, label: str, job: Job) -> tuple[Metagame, Field]:
        shop, deals, add = Workshop(job, self.runner), self.deals, self.answers.add
        metagame = Metagame(shop, list(self._known(shop)))
        self._grow(metagame)
        self.runner.begin("Matchups")
        field = metagame.settle(_SETTLING * deals)
        names = [self.names.of(shop.breeder, deck, _others(field, deck)) for deck in field.decks]
        self.describe(label, shop, field, names)
        add("rounds", _round_rows(metagame, field, names), variant=label)
        self.runner.begin("Staples")
        staples = staple_rows(metagame, field, _STAPLES * deals)
        add("staples", sorted(staples, key=lambda row: -_weight(row)), variant=label)
        self.check_health(label, shop, field)
        self._confirm(label, shop, field, names)
        return metagame, field

    def _grow(self, metagame: Metagame) -> None:
        course, deals = _LONG if self.rounds >= _LONG_ROUNDS else _SHORT, self.deals
        assaults = [round(part * self.rounds) for part in course.assaults]
        for number in range(1, self.rounds + 1):
            metagame.grow(1, course.growing * deals / self.rounds)
            if number in assaults:
                self.runner.begin("A new kind of deck")
                metagame.assail(course.assailing * deals / len(assaults))
            if number > self.rounds - course.answers:
                self.runner.begin("Answers to the mix")
                metagame.answer(course.answering * deals / course.answers)

    def check_health(self, label: str, shop: Workshop, field: Field) -> None:
        self.runner.begin("A counter-deck")
        found = health.health_of(shop, field, _COUNTERING * self.deals, self.measuring)
        self.answers.add("health", [found.row], variant=label)
        self.answers.files.setdefault("counter.txt", list_of(shop.job.pool, found.counter))

    def _confirm(self, label: str, shop: Workshop, field: Field, names: Sequence[str]) -> None:
        """The decks that are played, and each faction's best: good play might prefer one."""
        before = {r["deck"]: r for r in self.answers.rows["archetypes"] if r["variant"] == label}
        best = {row["deck"] for row in self.answers.rows["best_decks"] if row["variant"] == label}
        decks = {
            name: deck
            for name, deck in zip(names, field.decks, strict=True)
            if name in best or before[name]["share"] >= health.IN_PLAY
        }
        strong = shop.fork(replace(shop.job, networks=self.plan.job.networks), shop.breeder)
        rows = list(confirming.confirm(strong, decks, field.mix, self.confirming))
        self.answers.add("confirmed", rows, variant=label)

        def has_moved(row: Row) -> bool:
            """From even, and from what it scored. One that nobody plays may fall as it likes."""
            own = before[row["deck"]]
            low = min(own["score"], 0.5) * (own["share"] >= health.IN_PLAY)
            return confirming.has_moved(row, low, max(own["score"], 0.5))

        moved = list(filter(has_moved, rows))
        if moved:
            row = max(moved, key=lambda row: abs(row["score"] - 0.5))
            whose = f" for {label}" if self.plan.variants else ""
            self.answers.notes.append(
                f"Good players would settle elsewhere{whose}: in {row['player']} play, "
                f"{row['deck']} scores {row['score']:.0%} against the mix. Run it again with "
                f"--player {row['player']}."
            )

    def describe(self, label: str, shop: Workshop, field: Field, names: Sequence[str]) -> None:
        answers, pool, breeder = self.answers, shop.job.pool, shop.breeder
        rows: list[Row] = []
        # The shares were fitted to the matchups, so the scores need other deals.
        results = shop.meet(
            field.decks, field.mix, max(round(_SCORING * self.deals / len(names)), 20)
        )
        scores = (score_estimate(pairs, SIDE_SCORE) for pairs in pairs_of(results))
        for name, deck, share, score in zip(names, field.decks, field.shares, scores, strict=True):
            combination = combination_in(breeder, deck)
            rows.append(
                {
                    "deck": name,
                    "faction": breeder.faction_of(deck),
                    "share": share,
                    **score.columns("score"),
                    "combination": combination and ", ".join(combination.tags),
                    "key_cards": key_cards(breeder, deck, _others(field, deck)),
                }
            )
            answers.files[f"decks/{name}.txt"] = list_of(pool, deck)
            listed = ({"card": pool[c].name, "copies": deck.count(c)} for c in dict.fromkeys(deck))
            answers.add("lists", listed, variant=label, deck=name)
        answers.add("archetypes", rows, variant=label)
        for faction, share in health.faction_shares(shop, field).most_common():
            best = max((row for row in rows if row["faction"] == faction), key=lambda r: r["score"])
            answers.add("best_decks", [best], variant=label, faction_share=share)
        for one, other in permutations(range(len(names)), 2):
            pairs = field.pairs[one, other]
            row = {
                "games": 2 * int(pairs.sum()),
                **score_estimate(pairs, SIDE_SCORE).columns("score"),
            }
            answers.add("matchups", [row], variant=label, deck=names[one], opponent=names[other])
        left_out = breeder.conditions.banned.union(*field.decks)
        for index, (card, peers) in enumerate(zip(pool, shop.job.game.peers(pool), strict=True)):
            if index not in left_out and not shop.job.game.ignores(card, shop.job.rule_sets[0]):
                row = {"card": card.name, "kind": peers.kind, "faction": breeder.factions[index]}
                answers.add("unwanted", [row], variant=label)

    def _suggest_bans(self, metagame: Metagame, field: Field, tried: int) -> None:
        """Each ban is set against no ban, after the same short search on the same deals.

        Those that seem to open the field are tried again on other deals, which give the figures.
        """
        pool, deals = metagame.shop.job.pool, _BAN * self.deals

        def after(cards: list[int]) -> Row:
            adapted = metagame.banning(cards, field.decks)
            adapted.grow(3, 0.65 * deals)
            settled = adapted.settle(0.15 * deals)
            return health.health_of(adapted.shop, settled, 0.15 * deals, self.measuring).row

        def opening(names: list[str]) -> list[Row]:
            none = after([]) if names else {}
            before = {
                f"{key}_before": none.get(key) for key in ("effective_decks", "exploitability")
            }
            rows = [{"card": name, **after([pool.index(name)]), **before} for name in names]
            rows.sort(key=lambda row: -row["effective_decks"])
            return [r for r in rows if r["effective_decks"] >= _OPENS * r["effective_decks_before"]]

        self.runner.begin("Bans")
        staples = [row["card"] for row in self.answers.rows["staples"] if _weight(row) > 0][:tried]
        hopeful = [row["card"] for row in opening(staples)][: self.plan.settings["bans"]]
        metagame.shop.move_on()
        self.answers.add("bans", opening(hopeful))
        self.answers.facts["bans_tried"] = staples
        if not self.answers.rows["bans"]:
            self.answers.notes.append(f"None of the {len(staples)} bans tried opens the field.")


def _others(field: Field, deck: Cards) -> list[Cards]:
    return [other for other in field.decks if other != deck]


def _weight(staple: Row) -> float:
    """How much the whole field leans on a card."""
    return float(staple["inclusion"] * staple.get("loss", 0))


def _round_rows(metagame: Metagame, field: Field, names: Sequence[str]) -> Iterator[Row]:
    """An earlier deck counts for the archetype that it is most like."""
    faction_of = metagame.shop.breeder.faction_of
    for number, shares in enumerate(metagame.history, 1):
        summed = dict.fromkeys(names, 0.0)
        for deck, share in shares.items():
            alike = [(faction_of(e) == faction_of(deck), overlap(e, deck)) for e in field.decks]
            summed[names[alike.index(max(alike))]] += share
        yield from ({"round": number, "deck": name, "share": each} for name, each in summed.items())
