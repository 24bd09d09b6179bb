"""How level a field is: each faction's best deck meets the field that the others would make.

Shares would tell less, since a lead of a few points already takes nearly all of the mix.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import sqrt
from typing import NamedTuple

import numpy as np

from simulator.engine.tally import Integers
from simulator.games.game import Estimate
from simulator.runs.arena import pairs_of
from simulator.runs.job import Job
from simulator.stats.intervals import SIDE_SCORE, Floats, score_estimate
from simulator.studies.answers import Players
from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.field import Field
from simulator.studies.decks.lists import key_cards
from simulator.studies.decks.metagame import Metagame
from simulator.studies.decks.workshop import Mix, Workshop, scores_of
from simulator.studies.tuning.bench import Bench

_ADAPTING, _ROUNDS = 1.6, 3  # The first is in measurements' worth of time.
_TRYING = 0.5  # For the tryouts, in measurements.
_LOSS_SPREAD = 0.8  # Twice the deviation of the difference of two decks' scores in one deal.
_APART = 100  # More meetings than one measurement of a league has.
_BREADTH = 0.2  # How often a leader meets any other, played or not.


class Tryout(NamedTuple):
    """A near copy of the leader at `place`, which holds a card that no leader plays."""

    deck: Cards
    place: int


@dataclass(frozen=True)
class League:
    """`pairs` are by judge and leader. `losses` are each tryout's beside its leader, by judge."""

    among: Field  # The leaders, as the strongest judge plays them against each other.
    names: list[str]
    known: list[Cards]  # Every deck that the search kept.
    tryouts: dict[int, Tryout]
    pairs: list[list[Integers]] = field(default_factory=list)
    losses: dict[int, Floats] = field(default_factory=dict)
    loss_margin: float = 0  # About the reach of a loss's 95% interval.

    @property
    def leaders(self) -> list[Cards]:
        return self.among.decks

    def score(self, judge: int, place: int) -> Estimate:
        return score_estimate(self.pairs[judge][place], SIDE_SCORE)

    def rivals(self, place: int) -> Mix:
        """The others, mostly as they would be played without that leader."""
        if len(self.leaders) == 1:
            return Mix.even([None])
        decks, shares = self.among.mix_among(np.delete(np.arange(len(self.leaders)), place))
        return Mix(decks, (1 - _BREADTH) * shares + _BREADTH / len(decks))


class Scout:
    """Builds and measures the league for any version of a set. Cards in `focus` get tryouts."""

    def __init__(self, bench: Bench, focus: Collection[int]) -> None:
        self.bench, self.focus = bench, focus
        self._shop = Workshop(bench.plan.job, bench.runner)
        self._shop.move_on()
        self.breeder = self._shop.breeder

    def move_on(self) -> None:
        """To deals that no other scout of the study has played."""
        for _ in range(_APART):
            self._shop.move_on()

    def _fork(self, job: Job, players: Players) -> Workshop:
        """Those that are made before the next `move_on` meet the same deals."""
        return self._shop.fork(replace(job, players=players), self.breeder)

    def meet(
        self, jobs: Sequence[Job], decks: Sequence[Cards], foes: Mix, players: Players, deals: float
    ) -> Integers:
        """The results, by job and deck, on the same fresh deals."""
        self._shop.move_on()
        count = max(round(deals), 4)
        return np.array([self._fork(job, players).meet(decks, foes, count) for job in jobs])

    def adapt(self, job: Job, known: Sequence[Cards], size: float = 1) -> League:
        """A new search from some decks, and then a measurement on other deals."""
        self._shop.move_on()
        shop = self._shop.fork(job, Breeder(job))
        metagame = Metagame(shop, [deck for deck in known if not shop.breeder.faults(deck)])
        metagame.grow(_ROUNDS, size * _ADAPTING * self.bench.seconds / shop.cost, announce=False)
        return self.measure(job, metagame)

    def measure(self, job: Job, metagame: Metagame) -> League:
        leaders = metagame.leaders()
        tryouts = dict(self._tryouts(metagame, leaders))
        among, judge = Field(self.breeder, leaders), self.bench.judges[-1]
        self._shop.move_on()
        among.measure(self._fork(job, judge), self.bench.deals[judge] / 2, evenness=1)
        return self.score(job, League(among, self._names(leaders), metagame.field.decks, tryouts))

    def score(self, job: Job, league: League) -> League:
        """The same decks, measured on fresh deals."""
        pairs = []
        for players, deals in self.bench.deals.items():
            each = deals / 2 / len(league.leaders)
            results = (
                self.meet([job], [deck], league.rivals(place), players, each)
                for place, deck in enumerate(league.leaders)
            )
            pairs.append([pairs_of(own)[0, 0] for own in results])
        (losses,) = self.losses(league, job, [job], league.tryouts, _TRYING)
        tried = _TRYING * self.bench.deals[self.bench.judges[-1]] / (1 + len(losses))
        return replace(league, pairs=pairs, losses=losses, loss_margin=_LOSS_SPREAD / sqrt(tried))

    def _names(self, leaders: Sequence[Cards]) -> list[str]:
        factions = list(map(self.breeder.faction_of, leaders))
        return [
            faction
            if faction and factions.count(faction) == 1
            else key_cards(self.breeder, deck, [each for each in leaders if each != deck])[0]
            for deck, faction in zip(leaders, factions, strict=True)
        ]

    def _tryouts(self, metagame: Metagame, leaders: list[Cards]) -> Iterator[tuple[int, Tryout]]:
        breeder = metagame.shop.breeder
        for card in sorted(set(self.focus) - breeder.conditions.banned.union(*leaders)):
            for place, deck in enumerate(leaders):
                if breeder.factions[card] in (None, breeder.faction_of(deck)):
                    holding = metagame.line_of(deck).holding(metagame.shop, deck, card)
                    if card in holding:
                        yield card, Tryout(holding, place)
                        break

    def losses(
        self,
        league: League,
        base: Job,
        jobs: Sequence[Job],
        tryouts: Mapping[int, Tryout],
        size: float,
    ) -> list[dict[int, Floats]]:
        """For each job, what each tryout loses beside its leader with the `base` cards."""
        losses = [{card: np.zeros(len(self.bench.judges)) for card in tryouts} for _ in jobs]
        for place in sorted({each.place for each in tryouts.values()}):
            cards = [card for card, each in tryouts.items() if each.place == place]
            decks, foes = [tryouts[card].deck for card in cards], league.rivals(place)
            for judge, (players, deals) in enumerate(self.bench.deals.items()):
                each = max(round(size * deals / (1 + len(jobs) * len(tryouts))), 4)
                scores = scores_of(self.meet(jobs, decks, foes, players, each))
                leader = self._fork(base, players).meet([league.leaders[place]], foes, each)
                for own, row in zip(losses, scores_of(leader) - scores, strict=True):
                    for card, loss in zip(cards, row, strict=True):
                        own[card][judge] = loss
        return losses
