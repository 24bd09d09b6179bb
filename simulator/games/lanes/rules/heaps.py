"""Where effects meet hands and discards.

Effects work on the `Board` alone, which both players see. It holds the size of each *heap*: a
hand, or those discards that some effect selects. The cards themselves are moved here.
"""

from simulator.engine.language.kernels import bits, clear, inline, kernel
from simulator.engine.protocol import Moves, add_move
from simulator.games.lanes.rules.board import count_discard
from simulator.games.lanes.rules.continuous import passes
from simulator.games.lanes.rules.piles import push, take_from_hand
from simulator.games.lanes.rules.steps import step_in_hand
from simulator.games.lanes.state import (
    HAND,
    RECALLED,
    SHOWN,
    Act,
    Player,
    Setup,
    State,
    make_move,
    side_of,
)


@inline
def count_heaps(state: State, setup: Setup) -> None:
    if setup.heap_count:
        _count_heaps(state, setup)


@kernel
def _count_heaps(state: State, setup: Setup) -> None:
    board = state.board
    clear(board.heaps)
    for side in range(2):
        player = state.players[side]
        board.heaps[side][HAND] = player.hand.size
        for place in range(player.discards.size):
            count_discard(board, setup, side, _discarded(player, place))
    for slot in bits(board.fallen & ~board.tokens):
        count_discard(board, setup, side_of(slot), board.cards[slot])


@inline
def _discarded(player: Player, place: int) -> int:
    return player.cards[player.discards.pieces[place]]


@kernel
def _top_copy(player: Player, card: int) -> int:
    place = player.discards.size - 1
    while _discarded(player, place) != card:
        place -= 1
    return place


@kernel
def add_recalls(state: State, setup: Setup, moves: Moves) -> None:
    player = state.players[state.to_move]
    wanted = setup.selectors[setup.heaps[step_in_hand(state.board, setup).heap]]
    for place in range(player.discards.size):
        card = _discarded(player, place)
        if passes(wanted, setup.cards[card].traits) and _top_copy(player, card) == place:
            add_move(moves, make_move(Act.RECALL, card, 0))


@kernel
def recall(player: Player, card: int) -> None:
    """The other discards keep their order."""
    discards, found = player.discards, _top_copy(player, card)
    piece = discards.pieces[found]
    discards.size -= 1
    for place in range(found, discards.size):
        discards.pieces[place] = discards.pieces[place + 1]
    push(player.hand, piece)
    player.marks[piece] |= RECALLED


@kernel
def discard_from_hand(player: Player, card: int) -> None:
    piece = take_from_hand(player, card)
    player.marks[piece] = (player.marks[piece] | SHOWN) & ~RECALLED
    push(player.discards, piece)


@kernel
def hide_hand(player: Player) -> None:
    """In a mulligan, the opponent loses track of recalled cards."""
    for place in range(player.hand.size):
        player.marks[player.hand.pieces[place]] &= ~RECALLED
