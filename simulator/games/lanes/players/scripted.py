"""The scripted player: try each move on a copy of the board, and judge the combat it leads to."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import bits, clone, inline, kernel, lowest_bit, unfilled
from simulator.engine.language.records import I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import CERTAIN_WIN, MAX_MOVES, Moves, Weights, is_forced
from simulator.games.game import Weight
from simulator.games.lanes.players.survey import Survey, room_in, take_survey
from simulator.games.lanes.rules.board import place
from simulator.games.lanes.rules.steps import answer, chooser, controller, step_in_hand
from simulator.games.lanes.rules.triggers import resolve
from simulator.games.lanes.state import (
    HAND,
    LANES,
    NOWHERE,
    ROWS,
    Act,
    Board,
    Phase,
    Setup,
    State,
    Verb,
    area_of,
    item_place,
    parts_of,
    side_of,
)

WEIGHTS = (
    Weight("gold", 0.05, "a gold to shop with, against a crystal"),
    Weight("cards", 0.05, "a card drawn, against a crystal"),
    Weight("promise", 0.3, "an aura on a slot that is still free, against one on a card"),
    Weight("doubt", 0.5, "how far each free slot could still swing its lane"),
    Weight("mulligan", 0.85, "the share of the deck's mean worth below which a card goes back"),
)

CRYSTAL = 10_000
_POINT = 100  # Attack is reckoned in hundredths.


class Aim(IntEnum):
    GOLD = 0
    CARDS = 1
    PROMISE = 2
    DOUBT = 3
    MULLIGAN = 4


@record
class Scores:
    of: Annotated[Array[I64], MAX_MOVES]


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if is_forced(state, setup, moves):
        return moves.items[0]
    best, scores = Best(), unfilled(Scores)
    for index in range(moves.size):
        move = moves.items[index]
        if state.phase == Phase.MULLIGAN:
            score = _judge_mulligan(state, setup, weights, move)
        elif state.phase == Phase.SHOP:
            score = _judge_purchase(state, setup, move)
        elif state.board.asking >= Act.DISCARD:
            score = judge_card(setup, move)
        else:
            score = _try_move(state, setup, weights, move)
        scores.of[index] = score
    for index in range(moves.size):  # Apart, so that no trial waits for the last one's score.
        consider(best, moves.items[index], scores.of[index], stream)
    return best.move


@inline
def _judge_mulligan(state: State, setup: Setup, weights: Weights, move: int) -> int:
    act, card, _ = parts_of(move)
    player, total = state.players[state.active], 0
    for piece in range(player.size):
        total += setup.cards[player.cards[piece]].worth
    shortfall = weights.of[Aim.MULLIGAN] * total - 100 * player.size * setup.cards[card].worth
    return 0 if act == Act.KEEP else shortfall - 1


@inline
def judge_card(setup: Setup, move: int) -> int:
    """Recall the best card, and discard the worst."""
    act, card, _ = parts_of(move)
    return setup.cards[card].worth if act == Act.RECALL else -setup.cards[card].worth


@inline
def _judge_purchase(state: State, setup: Setup, move: int) -> int:
    """Take price for quality. After the last round, items only break a tie."""
    act, card, row = parts_of(move)
    if act == Act.DONE:
        return 0
    board, source = state.board, item_place(state.active, row)
    gain = 1 + setup.cards[card].price
    if max(board.crystals[0], board.crystals[1]) >= setup.options.crystals:
        return gain
    if board.present >> source & 1:
        gain -= 1 + setup.cards[board.cards[source]].price
    return 4 * gain - 2 + (row == ROWS // 2)


@inline
def _try_move(state: State, setup: Setup, weights: Weights, move: int) -> int:
    board = clone(state.board)
    fight_after(board, setup, move)
    return _judge_board(state, board, setup, weights, state.to_move)


@inline
def fight_after(board: Board, setup: Setup, move: int) -> None:
    """Make a move, or none for `Act.DONE`, and resolve effects as if the combat came next."""
    act, card, slot = parts_of(move)
    if act == Act.PLACE:
        if setup.heap_count:
            board.heaps[side_of(slot)][HAND] -= 1
        if not place(board, setup, card, slot):
            board.closed |= 1 << slot  # The turn is gone, so some slot will stay empty.
    elif act != Act.DONE:
        answer(board, setup, act, slot)
    board.fighting = True
    resolve(board, setup)
    while board.asking != NOWHERE:
        _answer_roughly(board, setup)
        resolve(board, setup)


@kernel
def _answer_roughly(board: Board, setup: Setup) -> None:
    """Harm the strongest enemy, and help the strongest ally."""
    step, own = step_in_hand(board, setup), area_of(controller(board))
    wanted = board.choices & (own if step.helps else ~own)
    if board.asking >= Act.CHOOSE:
        _answer_blindly(board, setup)
    elif board.asking == Act.USE:
        is_wanted = step.helps if step.selector == NOWHERE else wanted != 0
        answer(board, setup, Act.USE if is_wanted else Act.SKIP, 0)
    elif board.asking == Act.TARGET and step.optional and not (wanted or _can_spare(board, setup)):
        answer(board, setup, Act.SKIP, 0)
    else:
        slots, sign = (wanted, 1) if wanted else (board.choices, -1)
        best = lowest_bit(slots)
        for slot in bits(slots):
            if sign * (board.plain.attack[slot] - board.plain.attack[best]) > 0:
                best = slot
        answer(board, setup, board.asking, best)


@kernel
def _can_spare(board: Board, setup: Setup) -> bool:
    """A sacrifice is taken to be worth a card of well below the usual attack."""
    if step_in_hand(board, setup).verb != Verb.SACRIFICE:
        return False
    is_spare = False
    for slot in bits(board.choices):
        is_spare |= 2 * _POINT * board.plain.attack[slot] <= setup.typical_attack
    return is_spare


@kernel
def _answer_blindly(board: Board, setup: Setup) -> None:
    """Take the first option. A board has no hands, so a card won or lost counts as a draw."""
    step, side = step_in_hand(board, setup), controller(board)
    if board.asking != Act.CHOOSE:
        board.heaps[chooser(board, setup)][step.heap] -= 1
        board.draws[side] += 1 if step.helps else -1
    answer(board, setup, board.asking, 0)


@inline
def _judge_board(state: State, board: Board, setup: Setup, weights: Weights, side: int) -> int:
    survey = unfilled(Survey)
    take_survey(board, setup, state.phase == Phase.PLACEMENT, survey)
    lanes = _lane_lead(setup, survey, weights.of[Aim.PROMISE], weights.of[Aim.DOUBT])
    gold = (survey.gold[0] - survey.gold[1]) * setup.options.items
    lead = lanes * (not board.judged) + weights.of[Aim.GOLD] * gold * (CRYSTAL // 100)
    return lead * (1 - 2 * side) + weights.of[Aim.CARDS] * board.draws[side] * (CRYSTAL // 100)


@inline
def _lane_lead(setup: Setup, survey: Survey, promise: int, doubt: int) -> int:
    """How many more crystals than side B side A can expect this round, in `CRYSTAL`s."""
    expected = 0
    for lane in range(LANES):
        for_a, for_b = room_in(survey, 0, lane), room_in(survey, 1, lane)
        lead = _POINT * (survey.attack[lane][0] - survey.attack[lane][1])
        lead += setup.typical_attack * (for_a - for_b)
        lead += promise * (survey.promises[lane][0] - survey.promises[lane][1])
        spread = _POINT // 4 + (for_a + for_b) * setup.typical_attack * abs(doubt) // 200
        expected += int(CRYSTAL * lead / (abs(lead) + spread))
    return expected


@kernel
def value(state: State, setup: Setup) -> int:
    board, survey = state.board, Survey()
    lead = CRYSTAL * (board.crystals[0] - board.crystals[1])
    if state.phase != Phase.SHOP and not board.judged:
        take_survey(board, setup, state.phase != Phase.COMBAT, survey)
        lead += _lane_lead(setup, survey, 50, 100)
    lead += CRYSTAL // 20 * (state.players[0].spent - state.players[1].spent)
    left = max(1, setup.options.crystals - max(board.crystals[0], board.crystals[1]))
    return CERTAIN_WIN // 2 + int(CERTAIN_WIN // 2 * lead / (abs(lead) + CRYSTAL * left // 2))
