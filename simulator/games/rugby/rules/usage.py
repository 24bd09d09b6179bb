"""Rugby's own tables: the points of a game, and what becomes of each card."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any

from simulator.engine.language.kernels import kernel
from simulator.engine.protocol import Measures
from simulator.games.game import Estimate, Measured, Row
from simulator.games.rugby.state import Setup, State
from simulator.inputs.cards.pool import Pool

TABLES: Mapping[str, Mapping[str, Any]] = {
    "scoring": {**Estimate.types("mean_points"), **Estimate.types("mean_scores")},
    "usage": {
        "card": str,
        "copies": int,
        **dict.fromkeys(("laid", "rejected", "stuck", "chain_points"), float),
    },
}


class Figure(IntEnum):
    POINTS = 0
    SCORES = 1


class Count(IntEnum):
    LAID = 0
    REJECTED = 1
    STUCK = 2
    CHAIN_POINTS = 3


@kernel
def measure(state: State, setup: Setup, measures: Measures) -> None:
    counters, laid, pile = measures.counters, state.laid, state.pile
    side_a, side_b = state.players[0], state.players[1]
    measures.figures[Figure.POINTS] += side_a.points + side_b.points
    measures.figures[Figure.SCORES] += state.scores
    for place in range(laid.size):
        counters[laid.cards[place]][Count.LAID] += 1
        counters[laid.cards[place]][Count.CHAIN_POINTS] += laid.chain_points[place]
    for place in range(setup.deck_size, pile.size):
        counters[pile.cards[place]][Count.REJECTED] += 1
    for card in range(setup.pool_size):
        counters[card][Count.STUCK] += side_a.copies[card] + side_b.copies[card]


def rows(pool: Pool, dealt: Sequence[int], measured: Measured) -> dict[str, list[Row]]:
    points, scores = measured.figures
    return {
        "scoring": [points.columns("mean_points") | scores.columns("mean_scores")],
        "usage": [
            {"card": pool[card].name, "copies": copies}
            | _usage(measured.counters[card], measured.games)
            for card, copies in Counter(dealt).items()
        ],
    }


def _usage(counts: Sequence[int], games: int) -> Row:
    laid = counts[Count.LAID]
    return {
        "laid": laid / games,
        "rejected": counts[Count.REJECTED] / games,
        "stuck": counts[Count.STUCK] / games,
        "chain_points": counts[Count.CHAIN_POINTS] / laid if laid else None,
    }
