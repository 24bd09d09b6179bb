"""How often a card is used, and the holder's score by what became of it."""

from collections.abc import Iterator

import numpy as np

from simulator.engine.counting.holdings import Held
from simulator.engine.counting.probes import Use
from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Row
from simulator.inputs.cards.pool import Pool
from simulator.stats.intervals import SIDE_SCORE, score_estimate

HARDLY_EVER = 0.02  # Of the games in which a card is drawn, the share in which it is played.
_FEWEST_DRAWS = 1 / HARDLY_EVER

USE_COLUMNS = {
    column: kind
    for use in Use
    for column, kind in {
        f"{use.name.lower()}_games": int,
        **Estimate.types(f"{use.name.lower()}_score"),
    }.items()
}


def used_shares(tally: Tally) -> dict[int, float]:
    """Of each card's games, the share in which its holder played it."""
    cards = enumerate(tally.details.get("held", ()))
    return {card: float(own[Held.PLAYED] / own[Held.GAMES]) for card, own in cards if own.any()}


def unused_cards(tally: Tally) -> frozenset[int]:
    """Those that the player had often enough to tell, and hardly ever played."""
    return frozenset(
        card
        for card, own in enumerate(tally.details.get("held", ()))
        if own[Held.DRAWN] >= _FEWEST_DRAWS and own[Held.PLAYED] < HARDLY_EVER * own[Held.DRAWN]
    )


def use_rows(pool: Pool, tally: Tally) -> Iterator[Row]:
    """The two games of a deal are taken to end alike, which makes the intervals wide enough."""
    for card, uses in zip(pool, tally.details["uses"], strict=True):
        row: Row = {"card": card.name}
        for use, results in zip(Use, uses, strict=True):
            row[f"{use.name.lower()}_games"] = int(results.sum())
            if results.any():
                estimate = score_estimate(np.diag(results / 2), SIDE_SCORE)
                row |= estimate.columns(f"{use.name.lower()}_score")
        if uses.any():
            yield row
