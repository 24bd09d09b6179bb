"""The scripted player: seek good fights, play the best attack, and save answers till needed."""

from simulator.engine.language.kernels import inline, kernel, lowest_bit, unfilled
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import Moves, Weights, is_forced
from simulator.games.chaotic.players.marches import best_march, best_showdown, ignore_hidden_gear
from simulator.games.chaotic.players.position import Outlook
from simulator.games.chaotic.players.trials import (
    ANY_PLAY,
    best_by_trial,
    imagine,
    is_a_moment,
    shortlist,
)
from simulator.games.chaotic.state.enums import Act, Type
from simulator.games.chaotic.state.game import State, copy_game, parts_of
from simulator.games.chaotic.state.setup import Setup


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if is_forced(state, setup, moves):
        return moves.items[0]
    asked = state.asking
    if asked == Act.PASS:
        shortlist(state, setup, moves, ANY_PLAY * is_a_moment(state, setup))
        if moves.size == 1:
            return moves.items[0]
    if asked == Act.TOP or asked == Act.BOTTOM or asked == Act.SPACE:
        best = Best()
        for index in range(moves.size):
            consider(
                best, moves.items[index], _judge_choice(state, setup, moves.items[index]), stream
            )
        return best.move
    return _think(state, setup, moves, weights, stream)


@kernel
def _think(state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream) -> int:
    guess, outlook = unfilled(State), Outlook()
    copy_game(guess, state)
    imagine(guess, setup, weights, outlook, stream)
    if state.asking == Act.MOVE or state.asking == Act.SHOWDOWN or state.asking == Act.INTERCEPT:
        ignore_hidden_gear(guess, setup)
    if state.asking == Act.MOVE:
        return best_march(guess, setup, moves, weights, outlook, stream)
    if state.asking == Act.SHOWDOWN and state.to_move == state.active:
        return best_showdown(guess, setup, moves, outlook, stream)
    return best_by_trial(guess, setup, moves, outlook, stream)


@inline
def _judge_choice(state: State, setup: Setup, move: int) -> int:
    """For the decisions whose results lie beyond the burst, where a trial would not see them."""
    choice, what, _ = parts_of(move)
    side = state.to_move
    if choice == Act.SPACE:
        return setup.halves[side] >> what & 1
    points = setup.cards[what].points if setup.cards[what].type == Type.ATTACK else 0
    wanted = (lowest_bit(state.run.it) // 2 == side) == (choice == Act.TOP)
    return points if wanted else -points
