"""Grows a field: each round, every line adapts to the present mix, and its deck joins the field."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.combinations import seed_lines
from simulator.studies.decks.counter import first_lines
from simulator.studies.decks.field import Field, overlap
from simulator.studies.decks.lines import Line, improve
from simulator.studies.decks.workshop import Mix, Workshop

SAME_ARCHETYPE = 0.8  # The share of their cards that near-equal lists have in common.

_SEEDED = 3
_MOST_DECKS = 24
_MOST_ARCHETYPES = 12  # Beside each faction's best.
_LEAST_SHARE = 0.005
_BREADTH = 0.2  # How often a line meets any deck of the field, so that no lone deck is all it sees.
_MEASURING = 0.2  # Of a round's deals.


class Metagame:
    """`history` has each round's decks and shares. `known` are legal decks to start from."""

    def __init__(self, shop: Workshop, known: Sequence[Cards] = ()) -> None:
        self.shop, self.field = shop, Field(known)
        self.lines: list[Line] = []
        self.history: list[dict[Cards, float]] = []

    def grow(self, rounds: int, deals: float) -> None:
        for _ in range(rounds):
            self.shop.runner.begin(f"Round {len(self.history) + 1}")
            self._play_round(deals / rounds)

    def _play_round(self, deals: float) -> None:
        shop, field = self.shop, self.field
        foes = Mix.even([None, *field.decks])
        if self.history and field.decks:
            foes = field.mix.blended(Mix.even(list(field.decks)), _BREADTH)
        self.lines = self.lines or first_lines(shop, field.decks, foes, 0.05 * deals)
        if len(self.history) == 1:
            self.lines += seed_lines(shop, self.lines, foes, round(0.25 * deals), _SEEDED)
        promise = np.array([self._promise(line) for line in self.lines])
        spent = (1 - _MEASURING) * deals * promise / promise.sum()
        improve(shop, self.lines, foes, spent.tolist())
        field.add(line.deck for line in self.lines)
        field.measure(shop, _MEASURING * deals)
        self._thin_out()
        self.history.append(dict(zip(field.decks, field.shares.tolist(), strict=True)))

    def _promise(self, line: Line) -> float:
        """A line far behind gets fewer games, but never none."""
        if line.deck not in self.field.decks or not self.history:
            return 1
        behind = 0.5 - self.field.scores[self.field.decks.index(line.deck)]
        return float(np.clip(1 - behind / 0.3, 0.2, 1))

    def _thin_out(self) -> None:
        """Lines that have met become one, and the field's poorest decks leave it."""
        field = self.field
        scores = dict(zip(field.decks, field.scores.tolist(), strict=True))
        lines: list[Line] = []
        for line in sorted(self.lines, key=lambda line: -scores[line.deck]):
            twins = (each for each in lines if each.faction == line.faction)
            if all(overlap(line.deck, each.deck) < SAME_ARCHETYPE for each in twins):
                lines.append(replace(line, core=()))
        self.lines = lines
        kept = {*self._ranked()[:_MOST_DECKS], *self._best_of_factions(), *(e.deck for e in lines)}
        field.keep([place for place, deck in enumerate(field.decks) if deck in kept])

    def _ranked(self) -> list[Cards]:
        return [self.field.decks[n] for n in np.argsort(-self.field.scores, kind="stable")]

    def _best_of_factions(self) -> Collection[Cards]:
        faction_of = self.shop.breeder.faction_of
        return {faction_of(deck): deck for deck in reversed(self._ranked())}.values()

    def settle(self, deals: float) -> Field:
        """One list for each archetype, the most played first, with matchups from fresh deals."""
        self.field.measure(self.shop, deals / 3)
        faction_of = self.shop.breeder.faction_of
        shares = dict(zip(self.field.decks, self.field.shares.tolist(), strict=True))
        leaders: dict[Cards, float] = {}
        for deck in self._ranked():
            alike = (each for each in leaders if faction_of(each) == faction_of(deck))
            leader = next((each for each in alike if overlap(each, deck) >= SAME_ARCHETYPE), deck)
            leaders[leader] = leaders.get(leader, 0) + shares[deck]
        played = [deck for deck, share in leaders.items() if share >= _LEAST_SHARE]
        field = Field([*played[:_MOST_ARCHETYPES], *self._best_of_factions()])
        field.measure(self.shop, 2 * deals / 3, evenness=0.5)
        field.keep(np.lexsort([-field.scores, -field.shares]).tolist())
        return field

    def line_of(self, deck: Cards) -> Line:
        """The one that knows most about a deck's cards."""
        return max(self.lines, key=lambda line: overlap(line.deck, deck))

    def banning(self, cards: Collection[int], decks: Sequence[Cards]) -> "Metagame":
        """These lines and some decks, with stand-ins for the cards, ready to adapt."""
        job = self.shop.job
        banned = (*job.rule_sets[0].banned, *(job.pool[card].name for card in cards))
        job = replace(job, rule_sets=(replace(job.rule_sets[0], banned=banned),))
        shop = self.shop.fork(job, Breeder(job))

        def mended(deck: Cards) -> list[Cards]:
            deck = self.line_of(deck).without(self.shop, deck, cards) or deck
            deck, faults = shop.breeder.mended(deck, shop.random)
            return [] if faults else [deck]

        after = Metagame(shop, [new for deck in decks for new in mended(deck)])
        after.lines = [
            replace(line, deck=new, values=deepcopy(line.values))
            for line in self.lines
            for new in mended(line.deck)
        ]
        after.history = list(self.history)
        return after
