"""The scripted player: try each move on a copy of the board, and judge the combat it leads to."""

from enum import IntEnum

from simulator.engine.language.kernels import bits, clone, count_bits, inline, kernel, lowest_bit
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import CERTAIN_WIN, Moves, Weights, is_forced
from simulator.games.game import Weight
from simulator.games.lanes.rules.board import place
from simulator.games.lanes.rules.combat import incomes, lane_attack
from simulator.games.lanes.rules.continuous import add_up
from simulator.games.lanes.rules.steps import answer, chooser, controller, step_in_hand
from simulator.games.lanes.rules.triggers import resolve
from simulator.games.lanes.state import (
    AREA,
    FIRST_LANE,
    HAND,
    LANES,
    NOWHERE,
    ROWS,
    Act,
    Board,
    Phase,
    Setup,
    State,
    Timing,
    Totals,
    Verb,
    area_of,
    free_slots,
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


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if is_forced(state, setup, moves):
        return moves.items[0]
    best = Best()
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
        consider(best, move, score, stream)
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
    totals = Totals()
    add_up(board, setup, totals)
    placing = state.phase == Phase.PLACEMENT
    lanes = _lane_lead(
        board, setup, totals, placing, weights.of[Aim.PROMISE], weights.of[Aim.DOUBT]
    )
    score = 0 if board.judged else -lanes if side else lanes
    if setup.options.items:
        own, other = incomes(board, setup, totals, side)
        score += weights.of[Aim.GOLD] * (own - other) * CRYSTAL // 100
    return score + weights.of[Aim.CARDS] * board.draws[side] * CRYSTAL // 100


@kernel
def _lane_lead(
    board: Board, setup: Setup, totals: Totals, placing: bool, promise: int, doubt: int
) -> int:
    """How many more crystals than side B side A can expect this round, in `CRYSTAL`s."""
    free = free_slots(board, 0) | free_slots(board, 1) if placing else 0
    hopes = Totals()
    if free:
        add_promises(board, setup, hopes, free)
    expected = 0
    for lane in range(LANES):
        lead = _POINT * (lane_attack(board, totals, 0, lane) - lane_attack(board, totals, 1, lane))
        slots = free & (FIRST_LANE << lane | FIRST_LANE << (AREA + lane))
        spread = _POINT // 4 + count_bits(slots) * setup.typical_attack * abs(doubt) // 200
        for slot in bits(slots):
            lead += (setup.typical_attack + promise * hopes.attack[slot]) * (1 - 2 * side_of(slot))
        expected += int(CRYSTAL * lead / (abs(lead) + spread))
    return expected


@inline
def add_promises(board: Board, setup: Setup, hopes: Totals, free: int) -> None:
    """What auras would give the cards still to come, whatever those turn out to be."""
    for source in bits(board.timed[Timing.AURA]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.AURA], steps[Timing.AURA + 1]):
            step = setup.steps[index]
            for slot in bits(setup.selectors[step.selector].places[source] & free):
                hopes.attack[slot] += step.attack


@kernel
def value(state: State, setup: Setup) -> int:
    board, totals = state.board, Totals()
    lead = CRYSTAL * (board.crystals[0] - board.crystals[1])
    if state.phase != Phase.SHOP and not board.judged:
        add_up(board, setup, totals)
        lead += _lane_lead(board, setup, totals, state.phase != Phase.COMBAT, 50, 100)
    lead += CRYSTAL // 20 * (state.players[0].spent - state.players[1].spent)
    left = max(1, setup.options.crystals - max(board.crystals[0], board.crystals[1]))
    return CERTAIN_WIN // 2 + int(CERTAIN_WIN // 2 * lead / (abs(lead) + CRYSTAL * left // 2))
