"""`cards`: a card pool, as it was read."""

from typing import Unpack

from simulator.api.options import PoolOptions, spelt_out
from simulator.api.results import Call
from simulator.api.sources.loading import Cards
from simulator.inputs.problems import notice
from simulator.result import Result


@spelt_out
def cards(game: str, **options: Unpack[PoolOptions]) -> Result:
    """Read and validate a card pool. The table is `pool`."""
    call = Call(**options)
    loaded = Cards.load(game, options)
    for warning in loaded.game.pool_warnings(loaded.pool):
        notice(warning)
    playable = len(loaded.pool) - len(loaded.unsupported(loaded.rule_sets((), None)))
    tables = {"pool": loaded.pool.frame()}
    return call.result(loaded.game, tables, pool=loaded.name, playable=playable)
