"""Each move's chances, from playouts in which all that the decider cannot see is dealt again."""

from typing import Annotated

from simulator.engine.language.kernels import kernel
from simulator.engine.language.records import I64, Array, record
from simulator.engine.players.guided import play_out
from simulator.engine.players.network import Mind
from simulator.engine.players.strategy import Strategy
from simulator.engine.protocol import MAX_MOVES, Moves, Setup, State


@record
class Tries:
    """The sums are of the decider's chances, for each of `moves`."""

    moves: Moves
    sums: Annotated[Array[I64], MAX_MOVES]
    squares: Annotated[Array[I64], MAX_MOVES]


@kernel
def try_moves(
    state: State, setup: Setup, strategy: Strategy, mind: Mind, tries: Tries, begin: int, end: int
) -> None:
    """All of the moves meet the same redeals, numbered from `begin` up to `end`."""
    for visit in range(begin, end):
        for place in range(tries.moves.size):
            chance = play_out(state, setup, strategy, mind, tries.moves.items[place], 0, visit)
            tries.sums[place] += chance
            tries.squares[place] += chance * chance
