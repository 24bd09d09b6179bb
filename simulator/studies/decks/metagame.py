"""Grows a field: each round, every line adapts to the present mix, and its deck joins the field."""

from collections.abc import Collection, Sequence
from copy import deepcopy
from dataclasses import replace

import numpy as np

from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.combinations import seed_lines
from simulator.studies.decks.counter import first_lines, race
from simulator.studies.decks.crossing import crossed, has_parts
from simulator.studies.decks.field import Field, overlap
from simulator.studies.decks.leaps import leaps
from simulator.studies.decks.lines import Line, improve
from simulator.studies.decks.workshop import Mix, Workshop

_ALIKE = 0.8
_SEEDED = 3
_LEADERS = 5
_CONTENDERS = 5  # Lines with hope, challengers included.
_HOPELESS = 0.25  # A score against the mix.
_FIRST_LEAP, _LEAPERS, _LEAPING = 4, 2, 0.25  # The round, how many, and their share of its deals.
_LEFT_BEHIND = 0.15
_MOST_DECKS = 24
_MOST_ARCHETYPES = 12  # Beside each faction's best.
_LEAST_SHARE = 0.005
_BREADTH = 0.2  # How often a line meets any deck of the field, so that no lone deck is all it sees.
# The shares of an assault's stages. The rest is for matchups.
_ASSAULT, _CROSSING, _CHOOSING = (0.48, 0.16, 0.13), 0.09, 0.07
_MATURE = 15_000  # The deals after which kin know their best cards, and turn cautious.
_ANSWERS = 3  # How many of the best decks an answer starts from.
_MEASURING = 0.2  # Of the deals of a round or an answer.


class Metagame:
    """`history` has each round's decks and shares. `known` are legal decks to start from."""

    def __init__(self, shop: Workshop, known: Sequence[Cards] = ()) -> None:
        self.shop, self.field = shop, Field(shop.breeder, known)
        self.lines: list[Line] = []
        self._challengers: list[Line] = []
        self.history: list[dict[Cards, float]] = []

    def grow(self, rounds: int, deals: float, announce: bool = True) -> None:
        for _ in range(rounds):
            if announce:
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
        self._renew_challengers()
        leapt = []
        if self._kin() and len(self.history) >= _FIRST_LEAP and len(self.history) % 2 == 0:
            leapt = self._leap(foes, _LEAPING * deals)
            deals *= 1 - _LEAPING
        lines = [*self.lines, *self._challengers]
        promise = np.array([self._promise(line) for line in lines])
        each = (1 - _MEASURING) * deals * promise / promise.sum()
        kin = self._kin()
        if sum(line.deals for line in kin) > _MATURE:
            for line in kin:
                line.is_cautious = True
        improve(shop, lines, foes, each.tolist(), kin)
        field.add([*(line.deck for line in lines), *leapt])
        field.measure(shop, _MEASURING * deals)
        self._thin_out()
        self.history.append(self._shares())

    def _shares(self) -> dict[Cards, float]:
        return dict(zip(self.field.decks, self.field.shares.tolist(), strict=True))

    def assail(self, deals: float) -> None:
        """One bold line gets all these deals, and so may find a new kind of deck."""
        shop, field, line = self.shop, self.field, Line.bold(self.shop, self._ranked()[0])
        start, tried = line.deck, list[Cards]()
        for share in _ASSAULT:
            improve(shop, [line], field.mix, [share * deals])
            tried.append(line.deck)
        crossing = _CROSSING * has_parts(shop)
        tried.append(crossed(shop, line.deck, start, field.mix, crossing * deals))
        field.add(race(shop, tried, field.mix, _CHOOSING * deals)[:2])
        field.measure(shop, (1 - sum(_ASSAULT) - crossing - _CHOOSING) * deals)

    def answer(self, deals: float) -> None:
        """Ends a round: cautious lines adapt the best few unlike decks to the present mix.

        They are new, since an old line seldom tries a card that was poor against an earlier mix.
        Those of the best deck's faction learn together.
        """
        shop, field, best = self.shop, self.field, self._ranked()[:_MOST_ARCHETYPES]
        lines = [Line.cautious(shop, deck, best) for deck in self._unlike(best, _ANSWERS)]
        kin = [line for line in lines if line.faction == lines[0].faction]
        improve(shop, lines, field.mix, [(1 - _MEASURING) * deals / len(lines)] * len(lines), kin)
        field.add(line.deck for line in lines)
        field.measure(shop, _MEASURING * deals)
        self.history[-1:] = [self._shares()]

    def _renew_challengers(self) -> None:
        """An old line is slow to doubt what it has learned, so new ones take on the best.

        They also fill the places of lines that are out of the running, so that a faction with no
        rival gets several decks that are good in different ways. The poorest is replaced every
        other round.
        """
        if len(self.history) < 2 or not self.field.decks:
            return
        in_the_running = sum(self._score(line) > _HOPELESS for line in self.lines)
        wanted = max(_CONTENDERS - in_the_running, 1)
        kept = sorted(self._challengers, key=self._score, reverse=True)[:wanted]
        is_due = len(self.history) % 2 == (0 if wanted == 1 else 1)  # Kin leap in the even rounds.
        if kept and is_due:
            kept.pop()
        new = (Line.bold(self.shop, self._ranked()[0]) for _ in range(wanted - len(kept)))
        self._challengers = [*kept, *new]

    def _leap(self, foes: Mix, deals: float) -> list[Cards]:
        """Kin grow alike, so the poorest start again from the best, each less one of its cards."""
        best, *others = sorted(self._kin(), key=self._score, reverse=True)
        found = leaps(self.shop, best, foes, deals)[:_LEAPERS]
        for line, (card, deck) in zip(reversed(others), found, strict=False):
            line.deck, line.shunned = deck, best.shunned | {card}
        return [deck for _, deck in found]

    def _kin(self) -> list[Line]:
        """Several challengers learn together with their faction's lines, since each gets few games.

        A lone one is there to doubt the old lines, and so is told nothing.
        """
        if len(self._challengers) < 2:
            return []
        faction = self._challengers[-1].faction
        return [e for e in (*self.lines, *self._challengers) if e.faction == faction and not e.core]

    def _score(self, line: Line) -> float:
        """A deck that has left the field, or never joined it, counts as even."""
        decks = self.field.decks
        return float(self.field.scores[decks.index(line.deck)]) if line.deck in decks else 0.5

    def _promise(self, line: Line) -> float:
        """A line far behind gets fewer games, but never none."""
        if not self.history:
            return 1
        promise = (self._score(line) - _HOPELESS) / (0.5 - _HOPELESS)
        return float(np.clip(promise, 0.5 / len(self.history), 1))

    def _thin_out(self) -> None:
        """Lines that have met a better one or fallen behind end, and the poorest decks leave."""
        field = self.field
        scores = dict(zip(field.decks, field.scores.tolist(), strict=True))
        lines: list[Line] = []
        for line in sorted(self.lines, key=lambda line: -scores[line.deck]):
            better = [each.deck for each in lines if line.faction in (each.faction, None)]
            is_behind = (
                better and scores[line.deck] < scores[better[0]] - _LEFT_BEHIND and not line.core
            )
            if not is_behind and not any(self._are_alike(line.deck, deck) for deck in better):
                lines.append(replace(line, core=()))
        self.lines = lines
        kept = {
            *self._ranked()[:_MOST_DECKS],
            *self._best_of_factions(),
            *(each.deck for each in (*lines, *self._challengers)),
        }
        field.keep([place for place, deck in enumerate(field.decks) if deck in kept])

    def _are_alike(self, one: Cards, other: Cards) -> bool:
        """Of one faction, with most cards in common, in the same places or their mirror image."""
        breeder = self.shop.breeder
        if breeder.faction_of(one) != breeder.faction_of(other) or overlap(one, other) < _ALIKE:
            return False
        places = [place for place in breeder.ordered_places(one) if place < len(other)]
        ways = other, breeder.game.mirrored(breeder.conditions, other)
        return any(sum(one[at] == way[at] for at in places) >= _ALIKE * len(places) for way in ways)

    def _ranked(self) -> list[Cards]:
        return [self.field.decks[n] for n in np.argsort(-self.field.scores, kind="stable")]

    def _best_of_factions(self) -> Collection[Cards]:
        faction_of = self.shop.breeder.faction_of
        return {faction_of(deck): deck for deck in reversed(self._ranked())}.values()

    def leaders(self) -> list[Cards]:
        """Each faction's best deck against the others. With few factions, the best unlike decks."""
        ranked = self._ranked()
        factions = dict.fromkeys(filter(None, map(self.shop.breeder.faction_of, ranked)))
        if len(factions) > 1:
            return list(map(self.field.champion_of, factions))
        best = [deck for deck in ranked if self.shop.breeder.faction_of(deck)][:1]
        return self._unlike([*best, *ranked], _LEADERS)

    def _unlike(self, decks: Sequence[Cards], most: int) -> list[Cards]:
        """The first decks that are not like an earlier one."""
        chosen: list[Cards] = []
        for deck in decks:
            if len(chosen) < most and not any(self._are_alike(deck, each) for each in chosen):
                chosen.append(deck)
        return chosen

    def settle(self, deals: float) -> Field:
        """One list for each archetype, the most played first, with matchups from fresh deals."""
        self.field.measure(self.shop, deals / 3)
        shares, leaders = self._shares(), dict[Cards, float]()
        for deck in self._ranked():
            leader = next((each for each in leaders if self._are_alike(each, deck)), deck)
            leaders[leader] = leaders.get(leader, 0) + shares[deck]
        played = [deck for deck, share in leaders.items() if share >= _LEAST_SHARE]
        field = Field(self.shop.breeder, [*played[:_MOST_ARCHETYPES], *self._best_of_factions()])
        field.rings = self.field.rings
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
            replace(line, deck=new, values=deepcopy(line.values), shunned=frozenset())
            for line in self.lines
            for new in mended(line.deck)
        ]
        after.history, after.field.rings = list(self.history), self.field.rings
        return after
