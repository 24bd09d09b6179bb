"""The legal moves."""

from simulator.engine.language.kernels import bits, count_bits, inline, kernel, nth_bit
from simulator.engine.language.streams import Stream, any_bit, below, next_word, scale
from simulator.engine.protocol import Moves, add_move
from simulator.games.lanes.rules.heaps import add_recalls
from simulator.games.lanes.rules.piles import card_in_hand, is_first_copy
from simulator.games.lanes.rules.shop import on_offer
from simulator.games.lanes.rules.steps import step_in_hand
from simulator.games.lanes.state import (
    AREA,
    NOWHERE,
    ROWS,
    Act,
    Phase,
    Player,
    Setup,
    State,
    free_slots,
    make_move,
)


@inline
def _add_each(moves: Moves, act: int, card: int, spots: int) -> None:
    for spot in bits(spots):
        add_move(moves, make_move(act, card, spot))


@inline
def _add_held(moves: Moves, player: Player, act: int, spots: int) -> None:
    for place in range(player.hand.size):
        if is_first_copy(player, place):
            _add_each(moves, act, card_in_hand(player, place), spots)


@kernel
def _add_answers(state: State, setup: Setup, moves: Moves) -> None:
    board, act = state.board, state.board.asking
    if act == Act.DISCARD:
        _add_held(moves, state.players[state.to_move], act, 1)
    elif act == Act.RECALL:
        add_recalls(state, setup, moves)
    else:
        _add_each(moves, act, 0, 1 if act == Act.USE else board.choices)
        if (act == Act.USE) | (act == Act.TARGET) and step_in_hand(board, setup).optional:
            add_move(moves, Act.SKIP)


@inline
def _count_purchases(state: State) -> int:
    return ROWS * count_bits(on_offer(state)) + 1


@inline
def _nth_purchase(state: State, order: int) -> int:
    """Each item for each row, and last the end of shopping."""
    if order == _count_purchases(state) - 1:
        return Act.DONE
    entry = nth_bit(on_offer(state), order // ROWS)
    return make_move(Act.BUY, state.players[state.active].shop[entry], order % ROWS)


@kernel
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    board, player = state.board, state.players[state.active]
    moves.size = 0
    if board.asking != NOWHERE:
        _add_answers(state, setup, moves)
    elif state.phase == Phase.SHOP:
        for order in range(_count_purchases(state)):
            add_move(moves, _nth_purchase(state, order))
    else:
        placing = state.phase == Phase.PLACEMENT
        act, spots = (Act.PLACE, free_slots(board, state.active)) if placing else (Act.SET_ASIDE, 1)
        _add_held(moves, player, act, spots)
        if not placing:
            add_move(moves, Act.KEEP)


@inline
def random_move(state: State, setup: Setup, moves: Moves, stream: Stream) -> int:
    """Placements and purchases, which are most moves, are picked without listing them."""
    if state.phase == Phase.SHOP:
        return _nth_purchase(state, below(stream, _count_purchases(state)))
    if state.phase != Phase.PLACEMENT or state.board.asking != NOWHERE:
        list_moves(state, setup, moves)
        return moves.items[below(stream, moves.size)]
    player, word = state.players[state.active], next_word(stream)
    place = scale(word, player.hand.size)
    while not is_first_copy(player, place):
        place = below(stream, player.hand.size)
    start = AREA * state.active
    slot = start + any_bit(free_slots(state.board, state.active) >> start, word >> 32)
    return make_move(Act.PLACE, card_in_hand(player, place), slot)
