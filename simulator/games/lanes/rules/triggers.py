"""The order in which one-off effects resolve.

Triggers wait in a queue, and each resolves whole before the next. A card is played, fights and
ends the round once. All else is set off by a destruction, which closes one of the 18 slots, so
the queue always runs dry.
"""

from simulator.engine.language.kernels import bits, inline, kernel, lowest_bit
from simulator.games.lanes.rules.board import queue, trigger_once
from simulator.games.lanes.rules.steps import begin_step
from simulator.games.lanes.state import (
    NOWHERE,
    ROWS,
    SLOTS,
    SOURCES,
    TO_HEAR,
    Board,
    Setup,
    Timing,
    side_of,
)


@kernel
def resolve(board: Board, setup: Setup) -> None:
    """Resolve effects until one asks for a choice, or none is left."""
    while board.asking == NOWHERE:
        if board.next_trigger < board.last_trigger:
            begin_step(board, setup)
            continue
        board.next_trigger = board.last_trigger = 0
        if board.unheard | board.timed[TO_HEAR]:
            _tell_next(board, setup)
            continue
        timing = Timing.ROUND_END if board.judged else Timing.COMBAT
        if not (board.fighting and board.timed[timing]):
            return
        trigger_once(board, setup, _first_of(board, board.timed[timing]), timing)


@kernel
def _tell_next(board: Board, setup: Setup) -> None:
    """Every witness hears of one destroyed card before any hears of the next."""
    if board.timed[TO_HEAR]:
        source = _first_of(board, board.timed[TO_HEAR])
        board.timed[TO_HEAR] ^= 1 << source
        queue(board, setup, source, Timing.WITNESS)
    else:
        board.heard = lowest_bit(board.unheard)
        board.unheard ^= 1 << board.heard
        board.timed[TO_HEAR] = board.timed[Timing.WITNESS]


@inline
def _first_of(board: Board, sources: int) -> int:
    """The starting player's first; items from the front row, then cards in the order placed."""
    first, lowest = 0, 2 * SOURCES
    for source in bits(sources):
        order = board.order[source] if source < SLOTS else (source - SLOTS) % ROWS
        order += 0 if side_of(source) == board.starter else SOURCES
        if order < lowest:
            first, lowest = source, order
    return first
