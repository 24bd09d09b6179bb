"""What each card is worth to one deck, fitted to the results of its near copies.

A copy differs from the deck in several cards at once, so each game says a little about many cards.
The fit has a term for each card, for each of its first few copies, and for its place where that
matters. It only steers a search: no figure is reported from it.
"""

from dataclasses import dataclass, field

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from simulator.engine.tally import Integers
from simulator.stats.intervals import Floats
from simulator.studies.decks.breeding import Cards

GROUP = (
    8  # Copies that meet the same opponent on the same deals, and are compared among themselves.
)

_COPIES = 3
_MEMORY, _FADING = 10, 0.8  # Batches that are kept, and what each counts beside the next.
_FIRST_SPREAD, _LEAST_SPREAD = 0.04, 0.006  # Among the values of a section's cards.
_DETAIL = 0.5  # The spread of the terms for copies, beside that of the cards.
_PLACE_SPREAD = 0.02


@dataclass
class Values:
    """In fractions of a game. `sections` is by card, and `ordered` are the places that matter."""

    sections: Integers
    ordered: Integers
    _batches: list[tuple[sparse.csr_array, Floats, float]] = field(default_factory=list)

    def __post_init__(self) -> None:
        shape = (1 + _COPIES + len(self.ordered), len(self.sections))
        self._terms: Floats = np.zeros(shape)
        self._spreads: Floats = np.full(self.sections.max() + 1, _FIRST_SPREAD)
        self.doubts: Floats = self._spreads[self.sections]  # Each card's standard error.

    def _columns(self, decks: Integers) -> Integers:
        """The terms that make up each deck's worth."""
        size, rising = len(self.sections), np.sort(decks, axis=1)
        earlier = np.zeros_like(rising)
        for back in range(1, _COPIES):
            earlier[:, back:] += rising[:, back:] == rising[:, :-back]
        places = decks[:, self.ordered] + size * (1 + _COPIES + np.arange(len(self.ordered)))
        return np.hstack([rising, rising + size * (1 + earlier), places])

    def worth(self, decks: Integers) -> Floats:
        worth: Floats = self._terms.ravel()[self._columns(decks)].sum(axis=1).round(6)
        return worth

    def of_next_copy(self, deck: Cards) -> Floats:
        """By card, what one more would add."""
        return self._of_copy(np.bincount(deck, minlength=len(self.sections)) + 1)

    def of_places(self, deck: Cards) -> Floats:
        """By place, what losing its card would take away."""
        lost = self._of_copy(np.bincount(deck, minlength=len(self.sections)))[list(deck)]
        lost[self.ordered] += self._terms[1 + _COPIES :][
            np.arange(len(self.ordered)), np.array(deck)[self.ordered]
        ]
        return lost

    def _of_copy(self, copies: Integers) -> Floats:
        own: Floats = self._terms[np.clip(copies, 1, _COPIES), np.arange(len(copies))]
        worth: Floats = own + self._terms[0]
        return worth

    def learn(self, deck: Cards, copies: Integers, results: Floats) -> None:
        """`copies` come in groups, and `results` are theirs."""
        changes = self._matrix(copies) - self._matrix(np.tile(deck, (len(copies), 1)))
        results = _within_groups(results)
        noise = max(float(results.var()) * GROUP / (GROUP - 1), 1e-4)
        self._batches = [*self._batches[1 - _MEMORY :], (changes, results, noise)]
        self._fit()

    def _matrix(self, decks: Integers) -> sparse.csr_array:
        columns = self._columns(decks)
        starts = np.arange(0, columns.size + 1, columns.shape[1])
        shape = (len(decks), self._terms.size)
        matrix = sparse.csr_array((np.ones(columns.size), columns.ravel(), starts), shape)
        matrix.sum_duplicates()
        return matrix

    def _fit(self) -> None:
        """Ridge regression. Each section's spread is estimated too, so noise moves no card."""
        changes = sparse.vstack([batch[0] for batch in self._batches], format="csr")
        results = np.concatenate([batch[1] for batch in self._batches])
        weights = np.concatenate(
            [
                np.full(len(own), _FADING ** (len(self._batches) - 1 - age) / noise)
                for age, (_, own, noise) in enumerate(self._batches)
            ]
        )
        spreads = np.tile(_DETAIL * self._spreads[self.sections], (len(self._terms), 1))
        spreads[0] /= _DETAIL
        spreads[1 + _COPIES :] = _PLACE_SPREAD
        prior, size = spreads.ravel() ** -2, self._terms.size
        evidence = changes.power(2).T @ weights - (changes.T @ weights) ** 2 / weights.sum()

        def normal(terms: Floats) -> Floats:
            fitted: Floats = changes.T @ (weights * _within_groups(changes @ terms))
            return fitted + prior * terms

        terms, _ = cg(
            LinearOperator((size, size), normal, dtype=float),
            changes.T @ (weights * results),
            self._terms.ravel(),
            rtol=1e-3,
            maxiter=40,
            M=sparse.diags_array(1 / (prior + evidence)),
        )
        # Rounded, so that the last digits, which differ between machines, decide nothing.
        self._terms = terms.reshape(self._terms.shape).round(5)
        cards = slice(len(self.sections))
        self.doubts = ((prior + evidence)[cards] ** -0.5).round(5)
        known = np.bincount(self.sections, 1 - self.doubts**2 * prior[cards])
        squares = np.bincount(self.sections, self._terms[0] ** 2)
        spreads = np.sqrt((squares + 2 * self._spreads**2) / (np.maximum(known, 0) + 2))
        self._spreads = np.maximum(spreads, _LEAST_SPREAD).round(5)


def _within_groups(numbers: Floats) -> Floats:
    groups = numbers.reshape(-1, GROUP)
    centred: Floats = (groups - groups.mean(axis=1, keepdims=True)).ravel()
    return centred
