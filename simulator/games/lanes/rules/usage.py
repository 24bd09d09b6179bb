"""Figures on rounds and the shop."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any

from simulator.engine.language.kernels import kernel
from simulator.engine.protocol import Measures, win_for
from simulator.games.game import Conditions, Estimate, Measured, Row
from simulator.games.lanes.state import NOWHERE, Setup, State

_MOST_GOLD = 1000  # Of one player's game, so that sums of squares cannot overflow.


class Figure(IntEnum):
    ROUNDS = 0
    ROUNDS_WON = 1
    TIED_LANES = 2
    GOLD = 3
    GOLD_WASTED = 4
    HAS_BUYER = 5
    FIRST_BUYER_WINS = 6


class Counter(IntEnum):
    OFFERED = 0
    BOUGHT = 1
    ROUNDS = 2


TABLES: Mapping[str, Mapping[str, Any]] = {
    "rounds": dict.fromkeys(("rounds", "rounds_won", "tied_lanes"), float),
    "shop": {"gold": float, **Estimate.types("gold_wasted"), **Estimate.types("first_buyer_wins")},
    "items": {"item": str, "price": int, "offered": int, "bought": int, "mean_round": float},
}


@kernel
def measure(state: State, setup: Setup, measures: Measures) -> None:
    figures = measures.figures
    figures[Figure.ROUNDS] += state.board.round
    figures[Figure.TIED_LANES] += state.tied_lanes
    for side in range(2):
        player = state.players[side]
        figures[Figure.ROUNDS_WON] += player.rounds_won
        figures[Figure.GOLD] += min(player.earned, _MOST_GOLD)
        figures[Figure.GOLD_WASTED] += min(player.earned - player.spent, _MOST_GOLD)
        for entry in range(player.shop_size):
            counters = measures.counters[player.shop[entry]]
            counters[Counter.OFFERED] += 1
            counters[Counter.BOUGHT] += player.bought_in[entry] > 0
            counters[Counter.ROUNDS] += player.bought_in[entry]
    if state.first_buyer != NOWHERE:
        figures[Figure.HAS_BUYER] += 1
        figures[Figure.FIRST_BUYER_WINS] += state.outcome == win_for(state.first_buyer)


def rows(conditions: Conditions, measured: Measured) -> Mapping[str, list[Row]]:
    figures = measured.figures
    rounds = {name: figures[Figure[name.upper()]].value for name in TABLES["rounds"]}
    if not conditions.rules["items"]:
        return {"rounds": [rounds]}
    shop: Row = {"gold": figures[Figure.GOLD].value / 2}
    shop |= Estimate(*(end / 2 for end in figures[Figure.GOLD_WASTED])).columns("gold_wasted")
    if with_buyer := figures[Figure.HAS_BUYER].value:
        wins = (min(end / with_buyer, 1) for end in figures[Figure.FIRST_BUYER_WINS])
        shop |= Estimate(*wins).columns("first_buyer_wins")
    items = [
        {
            "item": card.name,
            "price": card["price"],
            "offered": offered,
            "bought": bought,
            "mean_round": rounds_bought / bought if bought else None,
        }
        for card, (offered, bought, rounds_bought, *_) in zip(
            conditions.pool, measured.counters, strict=True
        )
        if card["type"] == "item"
    ]
    return {"rounds": [rounds], "shop": [shop], "items": items}
