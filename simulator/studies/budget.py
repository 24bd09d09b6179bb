"""A study's budget, in seconds of one typical core.

Paces are fixed figures and never measured, so that a seed gives the same study on any machine.
"""

from collections.abc import Iterable
from statistics import mean

from simulator.games.game import Game
from simulator.inputs.specs.rules import Rules
from simulator.runs.players import kind_of, read_player

EFFORTS = ("quick", "standard", "deep")
FEWEST_DEALS = 10
BLOCK = 1 << 40  # More deals than any batch plays, so batches this far apart share none.

_PROBING = 6  # What counting everything adds to a game, in random games.


def deal_cost(game: Game, rules: Rules, players: Iterable[str], probed: bool = False) -> float:
    paces, strategies = game.paces(rules), [read_player(spec, game) for spec in players]
    seconds = mean(kind_of(strategy).seconds(paces, strategy) for strategy in strategies)
    return 2 * (seconds + probed * _PROBING / paces.random)


def deals_for(seconds: float, cost: float, most: int = BLOCK) -> int:
    return max(FEWEST_DEALS, min(round(seconds / cost), most))
