"""The better parts of two decks.

A line that finds a better army may, by bad luck, spoil the attacks that it began with. Its fit sees
each card's small loss only dimly, but the loss of a whole section is plain.
"""

from itertools import product

import numpy as np

from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.workshop import Mix, Workshop, scores_of

_MOST_PARTS = 5


def has_parts(shop: Workshop) -> bool:
    return bool(shop.breeder.sections.any())


def crossed(shop: Workshop, one: Cards, other: Cards, foes: Mix, deals: float) -> Cards:
    """The sound deck with each part from whichever has the better, or `one` if they do not mix.

    A part is a section, or all those whose order matters. Every way of mixing them is played, so
    each game tells about every part.
    """
    breeder = shop.breeder
    parts = breeder.sections[list(one)]
    if not np.array_equal(parts, breeder.sections[list(other)]):
        return one
    parts[breeder.ordered_places(one)] = -1
    differing, dead = np.unique(parts[np.not_equal(one, other)])[:_MOST_PARTS], breeder.dead(one)

    def mixed(taken: tuple[bool, ...]) -> Cards:
        return tuple(np.where(np.isin(parts, differing[list(taken)]), other, one).tolist())

    ways = [
        taken
        for taken in product((False, True), repeat=len(differing))
        if not breeder.faults(mixed(taken)) and breeder.dead(mixed(taken)) <= dead
    ]
    if set(map(mixed, ways)) <= {one, other}:
        return one
    scores = scores_of(shop.meet(list(map(mixed, ways)), foes, round(deals / len(ways))))
    terms = np.column_stack([np.ones(len(ways)), ways])
    return mixed(ways[(terms @ np.linalg.lstsq(terms, scores)[0]).round(6).argmax()])
