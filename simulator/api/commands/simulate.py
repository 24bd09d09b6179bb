"""`simulate`: play a batch of games."""

from typing import Unpack

from simulator.api.options import BatchOptions, spelt_out
from simulator.api.request import Request
from simulator.result import Result


@spelt_out
def simulate(game: str, **options: Unpack[BatchOptions]) -> Result:
    """Play `games` games under each rule set, on the same deals.

    The tables are `rules`, `cards` and the game's own. With `out` they are saved, with plots.
    """
    request = Request("simulate", game, options)
    return request.carry_out(request.plan(request.job(request.rule_sets())))
