"""A line is a deck that keeps being improved, with what has been learned about its cards."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import ceil, sqrt

import numpy as np

from simulator.engine.tally import Integers
from simulator.stats.intervals import Floats
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.values import GROUP, Values
from simulator.studies.decks.workshop import Mix, Workshop, leads_of, scores_of

DEAL_SPREAD = 0.4  # About the deviation of the difference of two decks' scores in one deal.

_MOST_COPIES = 4000  # Played in a step. With more deals than that, each plays several.
# Steps start small, since each aims the next one's copies, and grow as the gains left get smaller.
_FIRST_STEP, _GROWTH, _FEWEST_STEPS = 450, 0.08, 3
_LEAST_STEP = 200  # A line with fewer deals than this saves them up for a later step.
# Changes tried on a copy, for each of its places: many to find good cards, and then fewer.
_CHANGED_AT_FIRST, _CHANGED_AT_LAST, _HALFWAY = 0.75, 0.25, 12_000
_CURIOSITY = 0.04  # How often a card that seems poor is tried, beside one that seems good.
_RESTLESSNESS = 6  # Times that, how often a card that seems good is taken out.
# A cautious line leaves its best cards and its bearers alone, so its copies can take more changes.
_CAUTIOUS_RESTLESSNESS, _CAUTIOUS_BEARERS, _CAUTIOUS_CHANGED = 0.5, 0.3, 0.6
_CLIMBS, _TRIES = 8, 900
_TOLL = 0.003  # What a change must seem to gain, which keeps a deck where the fit holds.
_SQUEEZES = 300, 4  # Copies, and the changes tried on each.
_CHECKED = 12
_MOST_HELD = 3
_PROVING = 0.1  # Of a step's deals, for playing the moved deck beside the one that it left.


@dataclass(eq=False)
class Line:
    """It keeps to its `faction`, if it has one.

    `core` are the cards that it is built around, and `shunned` those that it must do without.
    """

    deck: Cards
    faction: str | None
    values: Values
    obstacles: Floats  # As `Breeder.obstacles` gave them in its last step.
    core: Collection[int] = ()
    shunned: frozenset[int] = frozenset()
    deals: float = 0  # That it has learned from.
    is_cautious: bool = False

    @classmethod
    def start(cls, shop: Workshop, deck: Cards, faction: str | None) -> "Line":
        breeder = shop.breeder
        values = Values(breeder.sections, breeder.ordered_places(deck), breeder.paired_places(deck))
        return cls(deck, faction, values, np.ones(len(breeder.pool)))

    @classmethod
    def bold(cls, shop: Workshop, deck: Cards) -> "Line":
        """It knows nothing, and often ends worse than it began. But it finds new kinds of deck."""
        faction = None if shop.breeder.mixes_factions(deck) else shop.breeder.faction_of(deck)
        return cls.start(shop, deck, faction)

    @classmethod
    def cautious(cls, shop: Workshop, deck: Cards, lists: Sequence[Cards]) -> "Line":
        """It trusts a good deck and the lists of its faction, and is quick to find gains nearby."""
        line, faction_of = cls.bold(shop, deck), shop.breeder.faction_of
        line.values.expect(deck, [each for each in lists if faction_of(each) == faction_of(deck)])
        return replace(line, is_cautious=True)

    def copies(self, shop: Workshop, curiosity: float, *shapes: tuple[int, int]) -> Integers:
        """Near copies, in which a change is the more likely the more it could gain."""
        deck, values, sections = self.deck, self.values, shop.breeder.sections
        choices = self.choices(shop)
        held, offered = values.of_places(deck), values.of_next_copy(deck)
        restlessness = _CAUTIOUS_RESTLESSNESS if self.is_cautious else _RESTLESSNESS
        leaving, entering = np.full(len(deck), 1e-9), np.zeros(len(sections))
        for section in np.unique(sections[list(deck)]):
            places = np.flatnonzero(sections[list(deck)] == section)
            cards = choices[sections[choices] == section]
            if len(cards):
                poorest, best = _quantile(held[places], 0.25), _quantile(offered[cards], 0.9)
                entering[cards] = curiosity + _hope(offered[cards] - poorest, values.doubts[cards])
                doubts = values.doubts[np.array(deck)[places]]
                leaving[places] = restlessness * curiosity + _hope(best - held[places], doubts)
        ordered, entering = values.ordered.tolist(), entering * self.obstacles
        leaving *= self._looseness()
        if self.is_cautious:
            leaving[values.paired[:, 0]] *= _CAUTIOUS_BEARERS
        vary = partial(shop.breeder.variants, deck, leaving, entering)
        return np.vstack([vary(shape, shop.random, ordered) for shape in shapes])

    def choices(self, shop: Workshop) -> Integers:
        choices = shop.breeder.choices(self.deck, self.faction)
        return choices[~np.isin(choices, list(self.shunned))]

    def _looseness(self) -> Floats:
        return np.where(np.isin(self.deck, list(self.core)), 0.1, 1)

    def _squeezes(self, shop: Workshop) -> Integers:
        """Near copies that make room for one card that seems good, as a costly one needs."""
        deck, values, sections = self.deck, self.values, shop.breeder.sections
        if (self.obstacles == 1).all():
            return np.array([deck])
        choices, own = self.choices(shop), sections[list(deck)]
        poorest = np.full(sections.max() + 1, np.inf)
        np.minimum.at(poorest, own, values.of_places(deck))
        gains = values.of_next_copy(deck)[choices] - poorest[sections[choices]]
        gains = np.maximum(gains, 0) * (self.obstacles[choices] > 1)
        if not gains.any():
            return np.array([deck])
        wanted = choices[shop.allot(gains**2, 1).argmax()]
        entering = np.zeros(len(sections))
        entering[choices[sections[choices] == sections[wanted]]] = 1
        entering[wanted] = entering.sum()
        leaving = self._looseness() * (own == sections[wanted])
        return shop.breeder.variants(deck, leaving, entering, _SQUEEZES, shop.random)

    def climb(self, shop: Workshop) -> None:
        """Move to the near copy that seems best, a few times. Never to one with more dead cards."""
        breeder = shop.breeder
        for _ in range(_CLIMBS):
            sizes = [(_TRIES // 3, changes) for changes in (1, 2, 3)]
            copies = np.vstack([self.copies(shop, _CURIOSITY / 4, *sizes), self._squeezes(shop)])
            gains = self.values.worth(copies) - self.values.worth(np.array([self.deck]))
            gains -= _TOLL * (copies != self.deck).sum(axis=1)
            ranked = (n for n in np.argsort(-gains, kind="stable")[:_CHECKED] if gains[n] > 0)
            decks, dead = (breeder.tidy(copies[n]) for n in ranked), breeder.dead(self.deck)
            sound = (
                deck for deck in decks if breeder.dead(deck) <= dead and not breeder.faults(deck)
            )
            if (better := next(sound, None)) is None:
                return
            self.deck = better

    def without(
        self,
        shop: Workshop,
        deck: Cards,
        cards: Collection[int],
        among: Collection[int] | None = None,
    ) -> Cards | None:
        """The deck with what seem the best stand-ins for those cards, if it has any.

        `among` are the only ones to choose from.
        """
        breeder = shop.breeder
        for place in (place for place, card in enumerate(deck) if card in cards):
            offered = breeder.choices(deck, self.faction) if among is None else list(among)
            choices = np.setdiff1d(np.array(offered, np.int64), list(cards))
            choices = choices[breeder.sections[choices] == breeder.sections[deck[place]]]
            changes = np.column_stack([np.full(len(choices), place), choices])[:, None]
            copies = breeder.changed(deck, changes)
            copies = copies[copies[:, place] != deck[place]]
            if not len(copies):
                return None
            deck = tuple(copies[self.values.worth(copies).argmax()].tolist())
        return deck

    def holding(self, shop: Workshop, deck: Cards, card: int) -> Cards:
        """The deck with as many copies of a card as it may have, in what seem the best places."""
        sections = shop.breeder.sections
        for _ in range(_MOST_HELD):
            places = [
                place
                for place, held in enumerate(deck)
                if held != card and sections[held] == sections[card]
            ]
            changes = np.array([[(place, card)] for place in places], np.int64).reshape(-1, 1, 2)
            copies = shop.breeder.changed(deck, changes)
            if len(copies := copies[(copies != deck).any(axis=1)]):
                deck = tuple(copies[self.values.worth(copies).argmax()].tolist())
        return shop.breeder.tidy(deck)


def _quantile(numbers: Floats, share: float) -> float:
    """As NumPy's, which takes ten times as long over so few."""
    return float(np.interp(share * (len(numbers) - 1), np.arange(len(numbers)), np.sort(numbers)))


def _hope(gains: Floats, doubts: Floats) -> Floats:
    """1 for a gain, and towards 0 the surer a loss is."""
    hope: Floats = 1 / (1 + np.minimum(gains / (1.5 * doubts), 0) ** 2) ** 2
    return hope


def improve(
    shop: Workshop,
    lines: Sequence[Line],
    foes: Mix,
    deals: Sequence[float],
    kin: Sequence[Line] = (),
) -> None:
    """Spend each line's deals on near copies of it against the foes, moving it after each step.

    `kin` are those of the lines that learn from each other's games too.
    """
    steps = _steps(*max(zip(deals, (line.deals for line in lines), strict=True)))
    owed = dict.fromkeys(lines, 0.0)
    for number, share in enumerate(steps, 1):
        owed = {line: owed[line] + own * share for line, own in zip(lines, deals, strict=True)}
        least = min(_LEAST_STEP, share * max(deals) / 2) * (number < len(steps))
        due = {line: own for line, own in owed.items() if own >= least or line in kin}
        _step(shop, due, foes, kin)
        owed |= dict.fromkeys(due, 0.0)


def _step(shop: Workshop, deals: Mapping[Line, float], foes: Mix, kin: Sequence[Line]) -> None:
    lines = list(deals)
    batches = [_sample(shop, line, foes, (1 - _PROVING) * deals[line], kin) for line in lines]
    copies = [copy for batch in batches for copy in batch[0]]
    met, firsts, each = (np.concatenate([batch[n] for batch in batches]) for n in (1, 2, 3))
    sides = np.column_stack([len(foes.decks) + np.arange(len(copies)), met])
    results = shop.arena.play([*foes.decks, *copies], sides, firsts, each)
    ends = np.cumsum([len(batch[0]) for batch in batches])
    before = [line.deck for line in lines]
    for line, batch, own in zip(lines, batches, np.split(results, ends[:-1]), strict=True):
        line.values.note(line.deck, batch[0], _merit(own))
    for group in filter(None, [kin, *([line] for line in lines if line not in kin)]):
        Values.fit([line.values for line in group])
    for line in lines:
        line.climb(shop)
    _undo_falls(shop, lines, before, foes, _PROVING * sum(deals.values()))


def _undo_falls(
    shop: Workshop, lines: Sequence[Line], before: Sequence[Cards], foes: Mix, deals: float
) -> None:
    """The fit adds cards up, so it can wreck a deck whose cards need each other."""
    moved = [(line, old) for line, old in zip(lines, before, strict=True) if line.deck != old]
    if not moved:
        return
    each = ceil(deals / (2 * len(lines)))
    decks = [deck for line, old in moved for deck in (old, line.deck)]
    scores = scores_of(shop.meet(decks, foes, each)).reshape(-1, 2)
    for (line, old), (was, now) in zip(moved, scores, strict=True):
        if now < was - DEAL_SPREAD / sqrt(each):
            line.deck = old


def _steps(deals: float, earlier: float) -> Floats:
    """Each one's share of a line's deals."""
    sizes: list[float] = []
    while len(sizes) < _FEWEST_STEPS or sum(sizes) < deals:
        sizes.append(max(_FIRST_STEP, _GROWTH * (earlier + sum(sizes))))
    shares: Floats = np.array(sizes) / sum(sizes)
    return shares


def _sample(
    shop: Workshop, line: Line, foes: Mix, deals: float, kin: Sequence[Line]
) -> tuple[Integers, ...]:
    """Copies, and for each its foe, its first deal and how many it plays."""
    line.deals += deals
    count = min(max(round(deals), 2 * GROUP), _MOST_COPIES)
    learned = sum(each.deals for each in kin) if line in kin else line.deals
    youth = _HALFWAY / (_HALFWAY + learned)
    changed = _CHANGED_AT_LAST + (_CHANGED_AT_FIRST - _CHANGED_AT_LAST) * youth
    changes = max(2, round((_CAUTIOUS_CHANGED if line.is_cautious else changed) * len(line.deck)))
    line.obstacles = shop.breeder.obstacles(line.deck, line.faction, changes)
    copies = line.copies(shop, _CURIOSITY, (count, changes))
    groups = len(copies) // GROUP
    each = max(1, round(deals / len(copies)))
    met = np.arange(len(foes.decks)).repeat(shop.allot(foes.shares, groups))
    firsts = shop.fresh(groups * each) + each * np.arange(groups)
    played = groups * GROUP
    return copies[:played], met.repeat(GROUP), firsts.repeat(GROUP), np.full(played, each)


def _merit(results: Integers) -> Floats:
    """Half score and half margin, which still tells decks apart when all win or all lose."""
    leads = leads_of(results)
    merit: Floats = (scores_of(results) + 0.4 * leads / max(np.sqrt((leads**2).mean()), 1e-9)) / 2
    return merit
