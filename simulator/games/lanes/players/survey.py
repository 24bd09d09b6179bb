"""How a board stands, as both the scripted and the learned player read it."""

from typing import Annotated

from simulator.engine.language.kernels import clear_where, count_bits, inline, kernel
from simulator.engine.language.records import I64, Array, record
from simulator.games.lanes.rules.combat import incomes, lane_sum, stop_at_zero
from simulator.games.lanes.rules.continuous import add_up_with_promises
from simulator.games.lanes.state import AREA, FIRST_LANE, FULL_BOARD, LANES, Board, Setup, Totals


@record
class Survey:
    """Pairs are side A's, then side B's."""

    totals: Totals
    attack: Annotated[Array[Array[I64]], LANES, 2]
    promises: Annotated[Array[Array[I64]], LANES, 2]  # What auras would give the cards to come.
    gold: Annotated[Array[I64], 2]
    free: I64


@kernel
def take_survey(board: Board, setup: Setup, placing: bool, survey: Survey) -> None:
    promises = Totals()
    add_up_with_promises(board, setup, survey.totals, promises)
    stop_at_zero(board, survey.totals)
    survey.free = FULL_BOARD & ~(board.present | board.closed) if placing else 0
    clear_where(promises.attack, ~survey.free)
    for lane in range(LANES):
        for side in range(2):
            survey.attack[lane][side] = lane_sum(survey.totals, side, lane)
            survey.promises[lane][side] = lane_sum(promises, side, lane)
    survey.gold[0], survey.gold[1] = incomes(board, setup, survey.totals)


@inline
def room_in(survey: Survey, side: int, lane: int) -> int:
    return count_bits(survey.free & FIRST_LANE << (AREA * side + lane))
