"""Cards that another beats by the printed numbers alone."""

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from simulator.games.game import Game, Row
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.formats import flagged
from simulator.inputs.specs.rules import Rules


def dominated_rows(game: Game, pool: Pool, rules: Rules) -> Iterator[Row]:
    """Each with the nearest of the cards that are nowhere worse and somewhere better."""
    comparable: dict[Hashable, dict[str, Sequence[int]]] = {}
    for card in flagged(pool, rules.flags):
        if card.name not in rules.outside and (merits := game.merits(card, rules)) is not None:
            comparable.setdefault(merits.sort, {})[card.name] = merits.numbers
    for cards in comparable.values():
        names, numbers = list(cards), np.array(list(cards.values()))
        for name, own in zip(names, numbers, strict=True):
            ahead = numbers - own
            better = np.flatnonzero((ahead >= 0).all(axis=1) & ahead.any(axis=1))
            if len(better):
                nearest = better[ahead[better].sum(axis=1).argmin()]
                yield {"card": name, "dominated_by": names[nearest], "others": len(better) - 1}
