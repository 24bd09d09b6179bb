"""Doing without a card that the fit favours.

The fit adds cards up, and moves a deck a few at a time. So it keeps two copies of a card if one
alone is worse, even where none at all would be best.
"""

from itertools import product

import numpy as np

from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.counter import race
from simulator.studies.decks.lines import Line
from simulator.studies.decks.workshop import Mix, Workshop

_TRIED = 10


def leaps(shop: Workshop, line: Line, foes: Mix, deals: float) -> list[tuple[int, Cards]]:
    """A few cards, each with the line's deck without it. The best of those in play comes first.

    The stand-ins are those that the fit likes, or else more of what the deck already holds.
    """
    deck, breeder, found = line.deck, shop.breeder, dict[Cards, int]()
    allowed = line.choices(shop).tolist()
    worths = np.bincount(deck, line.values.of_places(deck))
    favourites = sorted(set(deck), key=lambda card: (-worths[card], card))
    for card, among in product(favourites[:_TRIED], (allowed, deck)):
        other = line.without(shop, deck, [card], among)
        if other and not breeder.faults(other) and breeder.dead(other) <= breeder.dead(deck):
            found[breeder.tidy(other)] = card
    return [(found[each], each) for each in race(shop, list(found), foes, deals)] if found else []
