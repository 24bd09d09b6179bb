"""Decks, what is known of their matchups, and the mix that players would settle on."""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.engine.tally import Integers
from simulator.runs.arena import pairs_of
from simulator.stats.intervals import SIDE_SCORE, Floats
from simulator.stats.ratings import SMOOTHING, smoothed_equilibrium
from simulator.stats.rings import Rings
from simulator.studies.decks.breeding import Breeder, Cards
from simulator.studies.decks.workshop import Mix, Workshop

_PASSES = 3
_WIDEST = 0.1  # The most smoothing that rings bring.
_GOOD = 0.35  # Rings are sought among the decks that score more.


def overlap(one: Cards, other: Cards) -> float:
    """The share of their cards that two lists have in common."""
    return (Counter(one) & Counter(other)).total() / max(len(one), len(other))


class Field:
    """`pairs` are by deck and opponent, from the deck's side."""

    def __init__(self, breeder: Breeder, decks: Iterable[Cards] = ()) -> None:
        self._faction_of = breeder.faction_of
        self.decks: list[Cards] = []
        self.pairs: Integers = np.zeros((0, 0, 3, 3), np.int64)
        self.shares: Floats = np.zeros(0)
        self.rings = Rings()
        self.add(decks)

    def add(self, decks: Iterable[Cards]) -> None:
        new = [deck for deck in dict.fromkeys(decks) if deck not in self.decks]
        self.decks += new
        self.pairs = np.pad(self.pairs, [(0, len(new))] * 2 + [(0, 0)] * 2)
        self.shares = np.append(self.shares, np.full(len(new), 1 / max(len(self.decks), 1)))

    def keep(self, places: Sequence[int]) -> None:
        self.decks = [self.decks[place] for place in places]
        self.pairs = self.pairs[np.ix_(places, places)]
        self._balance()

    def _balance(self) -> None:
        """Where a faction's lists beat each other in rings, a narrow mix of them has a counter.

        So each faction's share is then spread more widely among its lists.
        """
        self.shares = self._equilibrium(SMOOTHING)
        if self.rings.deviation > SMOOTHING:
            same, wide = (
                self._same_faction(),
                self._equilibrium(min(self.rings.deviation, _WIDEST)) + 1e-6,
            )
            shares = (wide / (same @ wide) * (same @ self.shares)).round(4)
            self.shares = shares / shares.sum()

    def _same_faction(self) -> NDArray[np.bool]:
        """Whether each two decks are of one faction."""
        factions = list(map(self._faction_of, self.decks))
        return np.array([[one == other for one in factions] for other in factions])

    def _equilibrium(self, smoothing: float, among: Integers | slice = slice(None)) -> Floats:
        """A faction is not played more for having more lists here."""
        weights = 1 / self._same_faction().sum(axis=1)
        return smoothed_equilibrium(self.matchups[among][:, among], weights[among], smoothing)

    def _look_for_rings(self) -> None:
        is_good = (self.matchups @ self._equilibrium(_WIDEST)).round(6) > _GOOD
        counted = self._same_faction() & np.outer(is_good, is_good)
        self.rings = self.rings.seeing(self.pairs * counted[:, :, None, None])

    @property
    def matchups(self) -> Floats:
        """An imaginary drawn pair keeps a few games from looking decisive."""
        points, deals = (self.pairs * SIDE_SCORE).sum(axis=(2, 3)), self.pairs.sum(axis=(2, 3))
        matchups: Floats = (points + 0.5) / (deals + 1)
        return matchups

    @property
    def scores(self) -> Floats:
        """Each deck's, against the mix."""
        scores: Floats = (self.matchups * self.shares).sum(axis=1).round(6)
        return scores

    def mix_among(self, places: Integers) -> Mix:
        """What those decks would settle on, were there no others."""
        return Mix([self.decks[at] for at in places], self._equilibrium(SMOOTHING, places))

    def hardest_for(self, place: int) -> int:
        """The other deck against which one scores least."""
        others = (at for at in range(len(self.decks)) if at != place)
        return min(others, key=self.matchups[place].__getitem__)

    def champion_of(self, faction: str) -> Cards:
        """Its best deck against the mix that the other decks would settle on without it.

        Where a faction is most of the field, its best deck overall is built to beat its own kind.
        """
        is_own = np.array([self._faction_of(deck) == faction for deck in self.decks])
        own, others = np.flatnonzero(is_own), np.flatnonzero(~is_own)
        scores = self.matchups[np.ix_(own, others)] * self.mix_among(others).shares
        return self.decks[int(own[scores.sum(axis=1).round(6).argmax()])]

    @property
    def mix(self) -> Mix:
        return Mix(list(self.decks), self.shares)

    def measure(self, shop: Workshop, deals: float, evenness: float = 0.1) -> None:
        """Play more of the pairings that decide the mix, and work it out again."""
        one, other = np.triu_indices(len(self.decks), 1)
        for left in reversed(range(_PASSES if len(one) else 0)):
            played = self.pairs[one, other].sum(axis=(1, 2))
            weights = np.sqrt(self.shares) + evenness
            wanted = weights[one] * weights[other]
            wanted *= (played.sum() + deals / _PASSES) / wanted.sum()
            counts = shop.allot(np.maximum(wanted - played, 1e-9), round(deals / _PASSES))
            counts = np.maximum(counts, 2 - played)
            pairs = pairs_of(shop.pair_off(self.decks, np.column_stack([one, other]), counts))
            self.pairs[one, other] += pairs
            self.pairs[other, one] += pairs[:, ::-1, ::-1].transpose(0, 2, 1)
            if not left:
                self._look_for_rings()
            self._balance()
        self.shares = self.shares if len(one) else np.ones(len(self.decks))
