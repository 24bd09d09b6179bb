"""Legal decks for `build`: random ones, and changes to good ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from simulator.engine.protocol import Deck, draw_deck
from simulator.errors import InputError
from simulator.games.game import Conditions
from simulator.inputs.decks.lists import DeckList
from simulator.runs.job import Job

Cards = tuple[int, ...]

_REPAIRS = 400
_RIDGE = 3.0


class Breeder:
    def __init__(
        self, job: Job, collection: Mapping[int, int] | None, include: Sequence[int]
    ) -> None:
        self._game, self._random = job.game, Random(job.seed)
        self._collection, self._include = collection, Counter(include)
        conditions = job.conditions(job.rule_sets[0])
        self._whole_pool = replace(conditions, decks=(None, None))
        cards = range(len(job.pool))
        lacking = (card for card in cards if collection is not None and card not in collection)
        self._conditions: Conditions = replace(
            conditions, banned=conditions.banned.union(lacking), decks=(None, None)
        )
        self._kinds = [job.game.deck_section(card) for card in job.pool]
        self._shelves = {
            kind: [c for c in cards if self._kinds[c] == kind and c not in self._conditions.banned]
            for kind in set(self._kinds)
        }
        self._gram, self._moments = np.zeros((len(cards),) * 2), np.zeros(len(cards))
        self._values = [0.0] * len(cards)

    def faults(self, deck: Cards) -> list[str]:
        pool, held = self._conditions.pool, Counter(deck)
        listed = DeckList("", deck, (), None, "")
        found = [broken.message for broken in self._game.violations(self._conditions, listed)]
        found += (f"It lacks {pool[card].name}." for card in (self._include - held).elements())
        owned = held if self._collection is None else Counter(self._collection)
        owned = Counter(
            {card: n for card, n in owned.items() if card not in self._conditions.banned}
        )
        return found + [
            f"{pool[card].name} is banned, or the collection has too few."
            for card in (held - owned).elements()
        ]

    def _below(self, limit: int) -> int:
        """Of Python's methods, only `random` gives the same numbers in every version."""
        return int(self._random.random() * limit)

    def starters(self, count: int) -> list[Cards]:
        """Random decks, mended to fit the collection and the cards that must be in."""
        try:
            setup = self._game.prepare(self._conditions)[0]
        except InputError:  # Too few different cards to deal from, yet copies may make a deck.
            setup = self._game.prepare(self._whole_pool)[0]
        deck, found = Deck(), dict[Cards, None]()
        faults: list[str] = []
        for tries in range(count):
            draw_deck(setup, deck, self._below(1 << 52), 0)
            mended, faults = self._repaired(tuple(deck.cards[n] for n in range(deck.size)))
            found |= {} if faults else {self._game.tidy_deck(self._conditions, mended): None}
            if tries >= 40 and not found:
                break
        if not found:
            raise InputError(
                "No legal deck was found. The last one tried had these faults:", *faults
            )
        return list(found)

    def _repaired(self, deck: Cards) -> tuple[Cards, list[str]]:
        faults = self.faults(deck)
        for _ in range(_REPAIRS):
            if not faults:
                break
            place = self._below(len(deck))
            missing = [
                c
                for c in self._include - Counter(deck)
                if self._kinds[c] == self._kinds[deck[place]]
            ]
            shelf = missing or self._shelves[self._kinds[deck[place]]]
            if not shelf:
                continue
            changed = (*deck[:place], shelf[self._below(len(shelf))], *deck[place + 1 :])
            if len(fewer := self.faults(changed)) <= len(faults):
                deck, faults = changed, fewer
        return deck, faults

    def learn(self, decks: Sequence[Cards], scores: Sequence[float]) -> None:
        """Fit a value for each card to decks that met the same deals. It only steers changes."""
        held = np.array([np.bincount(deck, minlength=len(self._values)) for deck in decks], float)
        held -= held.mean(axis=0)
        self._gram += held.T @ held
        self._moments += held.T @ np.array(scores)
        seen = np.flatnonzero(self._gram.diagonal())
        values = np.zeros(len(self._values))
        system = self._gram[np.ix_(seen, seen)] + _RIDGE * np.eye(len(seen))
        values[seen] = np.linalg.solve(system, self._moments[seen])
        self._values = values.round(6).tolist()

    def mutant(self, deck: Cards, changes: int, zeal: int) -> Cards:
        """With more zeal, cards that seem poor more often give way to ones that seem good."""
        for _ in range(12 * changes):
            places = [self._below(len(deck)) for _ in range(1 + zeal // 2)]
            place = min(places, key=lambda each: self._values[deck[each]])
            kind, changed = self._kinds[deck[place]], list(deck)
            other = self._below(len(deck))
            if zeal == 0 and self._kinds[deck[other]] == kind and self._random.random() < 0.5:
                changed[place], changed[other] = deck[other], deck[place]
            else:
                shelf = self._shelves[kind]
                picks = (shelf[self._below(len(shelf))] for _ in range(1 + zeal))
                changed[place] = max(picks, key=self._values.__getitem__)
            tidy = self._game.tidy_deck(self._conditions, tuple(changed))
            if tidy != deck and not self.faults(tidy):
                deck, changes = tidy, changes - 1
            if changes == 0:
                break
        return deck
