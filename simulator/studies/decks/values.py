"""What each card is worth to one deck, fitted to the results of its near copies.

A copy differs from the deck in several cards at once, so each game says a little about many cards.
The fit has a term for each card, for each of its first few copies, for its place where that
matters, and for the card that it is paired with. It only steers a search: no figure is reported
from it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil

import numpy as np
from scipy import sparse

from simulator.engine.tally import Integers
from simulator.stats.intervals import Floats
from simulator.stats.ridge import Sample, fit_together, within_groups
from simulator.studies.decks.breeding import Cards

GROUP = 8  # Copies that meet the same opponent on the same deals, and are compared together.

_COPIES = 3
# Batches are kept up to so many copies, within these limits. The older count for less.
_KEPT_COPIES, _FEWEST_BATCHES, _MOST_BATCHES = 15_000, 10, 30
_CARDS_ALIKE, _PLACES_ALIKE = 0.8, 0.24  # The share of a term's variance that kin have in common.
_FIRST_SPREAD, _LEAST_SPREAD = 0.04, 0.006  # Among the values of a section's cards.
_LISTED = 0.06  # What a card that every good deck holds is expected to be worth.
# What is expected of the terms of a good deck's own: its copies, its places and its pairs.
_OWN_COPY, _OWN_BEARER, _OWN_PLACE, _OWN_PAIR = 0.02, 0.03, 0.01, 0.02
_LEAST_SURPRISE = 0.012  # The spread about those expectations, so that games can overrule them.
_DETAIL = 0.5  # The spread of the terms for copies, beside that of the cards.
_PLACE_SPREAD = 0.03  # And that of pairs.
_MOST_PAIRS = 1 << 16  # In a larger pool, some share a term.


@dataclass
class Values:
    """In fractions of a game. `sections` is by card, and the next two are as a `Breeder`'s."""

    sections: Integers
    ordered: Integers
    paired: Integers
    _batches: list[tuple[sparse.csr_array, Floats, float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        size, counts = len(self.sections), np.bincount(self.sections)
        self._ranks = np.argsort(np.argsort(self.sections, kind="stable"))
        self._ranks -= (np.cumsum(counts) - counts)[self.sections]  # Within each one's section.
        self._places = slice(1 + _COPIES, 1 + _COPIES + len(self.ordered))  # Rows. Pairs follow.
        pairs = min(int(counts.max()) ** 2, _MOST_PAIRS) * bool(len(self.paired))
        self._terms: Floats = np.zeros((self._places.stop + ceil(pairs / size), size))
        self._expected = np.zeros_like(self._terms)  # The fit is of how far they are from these.
        self._spreads: Floats = np.full(self.sections.max() + 1, _FIRST_SPREAD)
        self._least_spread = _LEAST_SPREAD
        self.doubts: Floats = self._spreads[self.sections]  # Each card's standard error.

    def expect(self, own: Cards, decks: Sequence[Cards]) -> None:
        """Before any game: what good decks hold is likely to be good, and most of all this one.

        It was chosen on more games than a fit will see, so it must not be given up for noise.
        """
        held = [np.bincount(deck, minlength=len(self.sections)) > 0 for deck in {own, *decks}]
        self._expected[0] = (_LISTED * np.sqrt(np.mean(held, axis=0))).round(5)
        self._expected[0, list(own)] = _LISTED
        places = np.where(np.isin(self.ordered, self.paired[:, 0]), _OWN_BEARER, _OWN_PLACE)
        details = self._columns(np.array([own]))[0, len(own) :]
        self._expected.flat[details] = [
            *[_OWN_COPY] * len(own),
            *places,
            *[_OWN_PAIR] * len(self.paired),
        ]
        self._terms, self._least_spread = self._expected.copy(), _LEAST_SURPRISE

    def _columns(self, decks: Integers) -> Integers:
        """The terms that make up each deck's worth."""
        size, rising = len(self.sections), np.sort(decks, axis=1)
        earlier = np.zeros_like(rising)
        for back in range(1, _COPIES):
            earlier[:, back:] += rising[:, back:] == rising[:, :-back]
        places = decks[:, self.ordered] + size * (1 + _COPIES + np.arange(len(self.ordered)))
        return np.hstack([rising, rising + size * (1 + earlier), places, self._pairs(decks)])

    def _pairs(self, decks: Integers) -> Integers:
        first, ranks = self._places.stop * len(self.sections), self._ranks[decks[:, self.paired]]
        numbers = ranks[:, :, 0] + ranks[:, :, 1] * (self._ranks.max() + 1)
        columns: Integers = first + numbers % max(self._terms.size - first, 1)
        return columns

    def worth(self, decks: Integers) -> Floats:
        worth: Floats = self._terms.ravel()[self._columns(decks)].sum(axis=1).round(6)
        return worth

    def of_next_copy(self, deck: Cards) -> Floats:
        """By card, what one more would add."""
        return self._of_copy(np.bincount(deck, minlength=len(self.sections)) + 1)

    def of_places(self, deck: Cards) -> Floats:
        """By place, what losing its card would take away."""
        lost = self._of_copy(np.bincount(deck, minlength=len(self.sections)))[list(deck)]
        cards = np.array(deck)
        lost[self.ordered] += self._terms[self._places][:, cards[self.ordered]].diagonal()
        lost[self.paired[:, 1]] += self._terms.ravel()[self._pairs(cards[None])[0]]
        return lost

    def _of_copy(self, copies: Integers) -> Floats:
        own: Floats = self._terms[np.clip(copies, 1, _COPIES), np.arange(len(copies))]
        worth: Floats = own + self._terms[0]
        return worth

    def note(self, deck: Cards, copies: Integers, results: Floats) -> None:
        """For the next `fit`. `copies` come in groups, and `results` are theirs."""
        changes = self._matrix(copies) - self._matrix(np.tile(deck, (len(copies), 1)))
        noise = max(float(within_groups(results, GROUP).var()) * GROUP / (GROUP - 1), 1e-4)
        results = within_groups(results - changes @ self._expected.ravel(), GROUP)
        self._batches = [*self._batches, (changes, results, noise)]

    def _matrix(self, decks: Integers) -> sparse.csr_array:
        """In narrow numbers, since these are most of a long search's memory."""
        columns = self._columns(decks)
        starts = np.arange(0, columns.size + 1, columns.shape[1], dtype=np.int32)
        entries = np.ones(columns.size, np.int16), columns.ravel().astype(np.int32), starts
        matrix = sparse.csr_array(entries, (len(decks), self._terms.size))
        matrix.sum_duplicates()
        return matrix

    def _sample(self) -> Sample:
        memory = min(max(_KEPT_COPIES // len(self._batches[-1][1]), _FEWEST_BATCHES), _MOST_BATCHES)
        self._batches = batches = self._batches[-memory:]
        weights = [
            np.full(len(results), (1 - 2 / memory) ** (len(batches) - 1 - age) / noise)
            for age, (_, results, noise) in enumerate(batches)
        ]
        changes = sparse.vstack([batch[0] for batch in batches], format="csr", dtype=float)
        results = np.concatenate([batch[1] for batch in batches])
        return Sample(changes, results, np.concatenate(weights), GROUP)

    def _priors(self) -> Floats:
        spreads = np.tile(_DETAIL * self._spreads[self.sections], (len(self._terms), 1))
        spreads[0] /= _DETAIL
        spreads[1 + _COPIES :] = _PLACE_SPREAD
        return spreads.ravel() ** 2

    def _take(self, terms: Floats, variances: Floats) -> None:
        """Each section's spread is estimated too, so noise moves no card."""
        # Rounded, so that the last digits, which differ between machines, decide nothing.
        self._terms = (self._expected + terms.reshape(self._terms.shape)).round(5)
        self.doubts = np.sqrt(variances[: len(self.sections)]).round(5)
        known = np.bincount(self.sections, 1 - (self.doubts / self._spreads[self.sections]) ** 2)
        squares = np.bincount(self.sections, (self._terms - self._expected)[0] ** 2)
        spreads = np.sqrt((squares + 2 * self._spreads**2) / (np.maximum(known, 0) + 2))
        self._spreads = np.maximum(spreads, self._least_spread).round(5)

    @staticmethod
    def fit(kin: Sequence["Values"]) -> None:
        """To all that they have noted. Several must be of similar decks that met the same foes."""
        alike = np.full(kin[0]._terms.shape, _CARDS_ALIKE)
        alike[kin[0]._places] = _PLACES_ALIKE
        fitted = fit_together(
            [each._sample() for each in kin],
            np.array([each._priors() for each in kin]),
            alike.ravel(),
            np.array([(each._terms - each._expected).ravel() for each in kin]),
        )
        for each, terms, variances in zip(kin, *fitted, strict=True):
            each._take(terms, variances)
