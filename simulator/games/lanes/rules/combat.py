"""What a round comes to: each lane's crystal, and each side's gold."""

from simulator.engine.language.kernels import announce, bits, inline, kernel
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
    area_of,
    item_place,
)


@kernel
def lane_attack(board: Board, totals: Totals, side: int, lane: int) -> int:
    attack = 0
    for row in range(ROWS):
        slot = AREA * side + LANES * row + lane
        if board.present >> slot & 1:
            attack += max(0, totals.attack[slot])
    return attack


@inline
def count_round(state: State, setup: Setup) -> None:
    board, totals = state.board, Totals()
    add_up(board, setup, totals)
    for slot in bits(board.present & FULL_BOARD):
        announce(Happening.FIGHTER, board.cards[slot], slot, totals.attack[slot], totals.gold[slot])
    won = lost = 0
    for lane in range(LANES):
        for_a, for_b = lane_attack(board, totals, 0, lane), lane_attack(board, totals, 1, lane)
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


@kernel
def _earnings(board: Board, setup: Setup, totals: Totals, side: int) -> int:
    gold = board.purse[side]
    if board.judged:
        return gold
    for slot in bits(board.present & area_of(side)):
        gold += max(0, totals.gold[slot])
    for source in range(item_place(side, 0), item_place(side, ROWS)):
        if board.present >> source & 1:
            gold += setup.cards[board.cards[source]].gold
    return gold


@inline
def _after_thefts(board: Board, side: int, own: int, other: int) -> tuple[int, int]:
    """A thief takes only what the other has earned."""
    taken = min(board.thefts[side], other) - min(board.thefts[1 - side], own)
    return own + taken, other - taken


@inline
def incomes(board: Board, setup: Setup, totals: Totals, side: int) -> tuple[int, int]:
    """The gold that a side would shop with, and its opponent's."""
    own, other = _earnings(board, setup, totals, side), _earnings(board, setup, totals, 1 - side)
    return _after_thefts(board, side, own, other)


@inline
def settle_gold(state: State, setup: Setup) -> None:
    board, for_a, for_b = state.board, 0, 0
    if setup.options.items:
        for_a, for_b = _after_thefts(board, 0, board.purse[0], board.purse[1])
    for side in range(2):
        board.purse[side], board.thefts[side] = for_b if side else for_a, 0
        state.players[side].earned += board.purse[side]
