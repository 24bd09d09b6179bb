"""The holder's score by what became of a card: drawn, played or neither."""

from collections.abc import Iterator

import numpy as np

from simulator.engine.probes import Use
from simulator.engine.tally import Tally
from simulator.games.game import Estimate, Row
from simulator.inputs.cards.pool import Pool
from simulator.stats.intervals import SIDE_SCORE, score_estimate

USE_COLUMNS = {
    column: kind
    for use in Use
    for column, kind in {
        f"{use.name.lower()}_games": int,
        **Estimate.types(f"{use.name.lower()}_score"),
    }.items()
}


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
