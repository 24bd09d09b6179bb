"""What a round comes to: each lane's crystal, and each side's gold."""

from simulator.engine.language.kernels import announce, bits, clear_where, inline, raise_where
from simulator.games.lanes.rules.continuous import add_up
from simulator.games.lanes.state import (
    AREA,
    FULL_BOARD,
    LANES,
    ROWS,
    Board,
    Happening,
    Setup,
    State,
    Totals,
    item_place,
)


@inline
def stop_at_zero(board: Board, totals: Totals) -> None:
    """Make totals fit to be summed: none is negative, and an empty slot's are 0."""
    raise_where(totals.attack, -1, 0)
    raise_where(totals.gold, -1, 0)
    clear_where(totals.attack, ~board.present)
    clear_where(totals.gold, ~board.present)


@inline
def lane_sum(totals: Totals, side: int, lane: int) -> int:
    attack = 0
    for row in range(ROWS):
        attack += totals.attack[AREA * side + LANES * row + lane]
    return attack


@inline
def count_round(state: State, setup: Setup) -> None:
    board, totals = state.board, Totals()
    add_up(board, setup, totals)
    for slot in bits(board.present & FULL_BOARD):
        announce(Happening.FIGHTER, board.cards[slot], slot, totals.attack[slot], totals.gold[slot])
    stop_at_zero(board, totals)
    won = lost = 0
    for lane in range(LANES):
        for_a, for_b = lane_sum(totals, 0, lane), lane_sum(totals, 1, lane)
        announce(Happening.LANE, lane, for_a, for_b)
        board.results[lane] = (for_a > for_b) - (for_a < for_b)
        won += for_a > for_b
        lost += for_a < for_b
    state.tied_lanes += LANES - won - lost
    for side in range(2):
        crystals = lost if side else won
        board.crystals[side] += crystals
        state.players[side].rounds_won += crystals >= 2
        if setup.options.items:
            board.purse[side] = _earnings(board, setup, totals, side)
    board.judged = True


@inline
def _earnings(board: Board, setup: Setup, totals: Totals, side: int) -> int:
    gold = board.purse[side]
    if board.judged:
        return gold
    for slot in range(AREA * side, AREA * side + AREA):
        gold += totals.gold[slot]
    for source in range(item_place(side, 0), item_place(side, ROWS)):
        gold += setup.cards[board.cards[source]].gold * (board.present >> source & 1)
    return gold


@inline
def _after_thefts(board: Board, for_a: int, for_b: int) -> tuple[int, int]:
    """A thief takes only what the other has earned."""
    taken = min(board.thefts[0], for_b) - min(board.thefts[1], for_a)
    return for_a + taken, for_b - taken


@inline
def incomes(board: Board, setup: Setup, totals: Totals) -> tuple[int, int]:
    """The gold that each side would shop with."""
    for_a, for_b = _earnings(board, setup, totals, 0), _earnings(board, setup, totals, 1)
    return _after_thefts(board, for_a, for_b)


@inline
def settle_gold(state: State, setup: Setup) -> None:
    board, for_a, for_b = state.board, 0, 0
    if setup.options.items:
        for_a, for_b = _after_thefts(board, board.purse[0], board.purse[1])
    for side in range(2):
        board.purse[side], board.thefts[side] = for_b if side else for_a, 0
        state.players[side].earned += board.purse[side]
