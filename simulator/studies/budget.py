"""A study's budget, in seconds of one typical core.

Paces are fixed figures and never measured, so that a seed gives the same study on any machine.
"""

from collections.abc import Iterable
from statistics import mean

from simulator.engine.players.strategy import Method
from simulator.games.game import Game
from simulator.inputs.specs.rules import Rules
from simulator.runs.players import read_player

FEWEST_DEALS = 10
BLOCK = 1 << 40  # More deals than any batch plays, so batches this far apart share none.

_PYTHON_PACE = 50  # Games a second. A guess, as it is the user's code.
_PROBING = 6  # What counting everything adds to a game, in random games.


def deal_cost(game: Game, rules: Rules, players: Iterable[str], probed: bool = False) -> float:
    paces = game.paces(rules)

    def seconds(spec: str) -> float:
        strategy = read_player(spec, game)
        if strategy.method == Method.SEARCH:
            return 1 / paces.scripted + strategy.iterations / paces.iterations
        if strategy.method == Method.PERFECT:
            return 3 / paces.solves
        known: dict[int, float] = {Method.RANDOM: paces.random, Method.SCRIPTED: paces.scripted}
        return 1 / known.get(strategy.method, _PYTHON_PACE)

    return 2 * (mean(map(seconds, players)) + probed * _PROBING / paces.random)


def deals_for(seconds: float, cost: float, most: int = BLOCK) -> int:
    return max(FEWEST_DEALS, min(round(seconds / cost), most))
