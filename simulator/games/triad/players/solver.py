"""Exact search of one round, with nothing hidden and no chance ahead.

Each search asks only whether side A can reach a number of points, and two of them tell a win from a
draw from a loss. Hand cards are numbered `5 * side + place`.

Without Same, Plus or types, who beats whom is fixed for the deal. Each hand card then carries its
*threats*: a bit for each direction and occupied cell that it would capture from there. They give
captures in a few operations, and show which cells are safe for good, and that settles most lines.
Positions that differ only in such cells share their entry in the memo.
"""

from functools import cache
from typing import Annotated

from simulator.engine.language.kernels import (
    add_into,
    bits,
    clone,
    copy_into,
    count_bits,
    either,
    folded_product,
    inline,
    kernel,
)
from simulator.engine.language.records import I32, I64, Array, lookup, record
from simulator.engine.protocol import ANY_MOVE, MEMO_BITS, Memo, Outcome
from simulator.games.triad.rules.captures import beats, captures, rank_of, strength_on
from simulator.games.triad.rules.turns import points, update_board
from simulator.games.triad.state import (
    CELLS,
    FULL_BOARD,
    FULL_HAND,
    HAND,
    WALL,
    Draws,
    Setup,
    State,
    card_in_hand,
    free_cells,
    neighbour,
    occupied,
    parts_of,
    side_of,
)

_CARDS = 2 * HAND
_EVERY_CARD = (1 << _CARDS) - 1
_OPEN = -1
_FEWEST_TO_REMEMBER = 4  # Free cells.
_SORTED_DEPTH, _SORTED_MOVES = 4, 2  # From this depth, only so many moves are tried in order.
_PLAIN_MEMO_BITS = 14  # More would hardly spare a search, and would not fit the cache.
_NEED_BIAS = 32
_FROM_THE_START = 0xEEEEEEEEE  # In `Ply.placed`, for the cards that were on the board already.
# What a move promises: for a capture, a card left at risk, a placed card that is safe, each way to
# attack it, and being the last that worked. Fitted to the positions searched from empty boards.
_CAPTURE, _RISK, _SAFE, _ATTACK, _KILLER, _BASE = 40, -28, 25, -4, 12, 500

# The threat bits that can be used from a cell, and from any of a set of cells.
_FROM = lookup(
    sum(1 << (CELLS * way + to) for way in range(4) if (to := neighbour(cell, way)) != WALL)
    for cell in range(CELLS)
)
_FROM_ANY = lookup(sum(_FROM[cell] for cell in bits(cells)) for cells in range(FULL_BOARD + 1))
_SPREAD = sum(1 << (_CARDS * side) for side in range(4))
# For each set of free cells and a cell, the `attackers` bits of its sides that face a free one.
_WAYS = lookup(
    sum(_EVERY_CARD << (_CARDS * side) for side in range(4) if free >> neighbour(cell, side) & 1)
    for free in range(FULL_BOARD + 1)
    for cell in range(CELLS)
)
_NIBBLES = lookup(sum(0xF << 4 * cell for cell in bits(cells)) for cells in range(FULL_BOARD + 1))


@cache
def _hazards(free: int, moves_next: bool) -> int:
    """The fewest cards that a side can get away with placing beside a free cell."""
    counts = (
        _hazards(free ^ 1 << cell, not moves_next)
        + (moves_next and _WAYS[CELLS * free + cell] != 0)
        for cell in bits(free)
    )
    return (min if moves_next else max)(counts, default=0)


_MOVER_HAZARDS = lookup(_hazards(free, True) for free in range(FULL_BOARD + 1))
_WAITER_HAZARDS = lookup(_hazards(free, False) for free in range(FULL_BOARD + 1))

Threats = Annotated[Array[I64], _CARDS + 2]  # To fill whole vectors.


@record
class Ply:
    threats: Threats
    free: I64
    of_a: I64
    held: I64
    placed: I64  # Four bits a cell, for the hand card on it.
    reach: Annotated[Array[I64], 2]  # The threats of each side's whole hand.
    key: I64
    need: I64  # The points that side A has to gain from here.
    count: I64
    sorted_above: I64  # With fewer moves left, any comes next.
    tried: I64
    moves: Annotated[Array[I32], HAND * CELLS]  # Promise, captures, card and cell.


@record
class Solver:
    plain: bool
    sudden: bool  # The first capture ends it.
    total: I64
    target: I64
    slots: I64  # A mask for the part of the memo in use.
    plies: Annotated[Array[Ply], CELLS + 1]
    exposure: Annotated[Array[Array[Threats]], _CARDS, CELLS]  # What a card on a cell adds.
    attackers: Annotated[Array[Array[I64]], _CARDS, CELLS]  # By side of it, the cards that beat it.
    killers: Annotated[Array[I32], CELLS + 1]
    frailty: Annotated[Array[I32], _CARDS]  # Of two cards that would do, the frailer goes first.


@inline
def _cells(threats: int) -> int:
    threats |= threats >> (2 * CELLS)
    return (threats | threats >> CELLS) & FULL_BOARD


@inline
def _hand(held: int, side: int) -> int:
    return held & (FULL_HAND << (HAND * side))


@inline
def _playable(setup: Setup, held: int, side: int) -> int:
    hand = _hand(held, side)
    return hand & -hand if setup.options.order else hand


@kernel
def exact_result(state: State, setup: Setup, memo: Memo, move: int) -> int:
    solver, board = Solver(), clone(state)
    _prepare(solver, board, setup)
    most = _PLAIN_MEMO_BITS if solver.plain else MEMO_BITS
    solver.slots = (1 << min(most, 2 * count_bits(solver.plies[0].free))) - 1
    for slot in range(solver.slots + 1):
        memo.entries[slot] = 0
    to_win, to_draw = solver.total // 2 + 1, (solver.total + 1) // 2
    if not _reaches(solver, board, setup, memo, state.to_move, move, to_draw):
        return Outcome.B_WINS
    wins = to_win == to_draw or _reaches(solver, board, setup, memo, state.to_move, move, to_win)
    return Outcome.A_WINS if wins else Outcome.DRAW


@inline
def _prepare(solver: Solver, state: State, setup: Setup) -> None:
    root, options, side = solver.plies[0], setup.options, state.to_move
    root.free, root.of_a = free_cells(state), state.owned[0]
    root.held = state.held[0] | state.held[1] << HAND
    solver.total = points(state, 0) + points(state, 1)
    solver.sudden = options.draws == Draws.FIRST_CAPTURE and state.round > 1
    free = count_bits(root.free)
    enough = (
        count_bits(state.held[side]) >= (free + 1) // 2
        and count_bits(state.held[1 - side]) >= free // 2
    )
    solver.plain = enough and not (
        options.same | options.plus | solver.sudden | (options.type_step != 0)
    )
    for cell in bits(occupied(state)):
        _expose(root.threats, state, setup, state.strengths[cell], cell)
    for cell in bits(root.free):
        for card in range(_CARDS):
            strength = _strength(state, setup, card, cell)
            solver.attackers[card][cell] = _expose(
                solver.exposure[card][cell], state, setup, strength, cell
            )
            enemies = _hand(root.held, 1 - card // HAND) * _SPREAD
            solver.frailty[card] += count_bits(solver.attackers[card][cell] & enemies)
    root.placed = _NIBBLES[occupied(state)] & _FROM_THE_START
    _find_reach(root)


@inline
def _find_reach(ply: Ply) -> None:
    for side in range(2):
        reach = 0
        for card in range(HAND * side, HAND * side + HAND):
            reach |= ply.threats[card] & -(ply.held >> card & 1)
        ply.reach[side] = reach


@inline
def _strength(state: State, setup: Setup, card: int, cell: int) -> int:
    printed = card_in_hand(state, card // HAND, card % HAND)
    return strength_on(state, setup, printed, rank_of(state, setup, printed), cell)


@kernel
def _expose(threats: Threats, state: State, setup: Setup, strength: int, cell: int) -> int:
    """Add the threats to a card on a cell, and return its attackers."""
    attackers = 0
    for side in range(4):
        beside, way = neighbour(cell, side), side ^ 2
        if beside == WALL:
            continue
        for card in range(_CARDS):
            attack = side_of(_strength(state, setup, card, beside), way)
            wins = beats(setup.options, attack, side_of(strength, side))
            threats[card] |= wins << (CELLS * way + cell)
            attackers |= wins << (_CARDS * side + card)
    return attackers


@kernel
def _reaches(
    solver: Solver, state: State, setup: Setup, memo: Memo, side: int, move: int, target: int
) -> bool:
    """Whether side A can force so many points. A verdict is 1 if so; each side wants `1 - side`."""
    solver.target, depth = target, 0
    _list_moves(solver, solver.plies[0], state, setup, side, 0)
    _keep_only(solver.plies[0], side, move)
    while True:
        ply = solver.plies[depth]
        if ply.count:
            child = solver.plies[depth + 1]
            ply.tried = _take_best(ply)
            _make(solver, ply, child, state, setup, side)
            verdict = _judge(solver, child, setup, memo, 1 - side, ply.tried >> 8 & FULL_BOARD)
            if verdict == _OPEN:
                verdict = _list_moves(solver, child, state, setup, 1 - side, depth + 1)
            if verdict == _OPEN:
                side, depth = 1 - side, depth + 1
                continue
            if verdict == side:
                continue
        else:
            verdict = side
        while True:  # This ply is decided, and perhaps with it the one before.
            if depth == 0:
                return verdict == 1
            if verdict != side:
                solver.killers[depth] = solver.plies[depth].tried & 0xFF
            _remember(solver, solver.plies[depth], memo, verdict)
            side, depth = 1 - side, depth - 1
            if verdict == side:
                break


@inline
def _keep_only(ply: Ply, side: int, move: int) -> None:
    if move != ANY_MOVE:
        _, place, cell = parts_of(move)
        for index in range(ply.count):
            if ply.moves[index] & 0xFF == ((HAND * side + place) << 4) | cell:
                ply.moves[0] = ply.moves[index]
        ply.count = 1


@inline
def _take_best(ply: Ply) -> int:
    """Where the first few moves fail, most often all do, and their order does not matter."""
    ply.count -= 1
    if ply.count < ply.sorted_above:
        return ply.moves[ply.count]
    best = 0
    for index in range(ply.count + 1):
        best = max(best, ply.moves[index] << 6 | index)
    ply.moves[best & 0x3F] = ply.moves[ply.count]
    return best >> 6


@inline
def _list_moves(solver: Solver, ply: Ply, state: State, setup: Setup, side: int, depth: int) -> int:
    """Past the root, safe cells rule some moves out. If they show that one works, the verdict.

    That needs plain rules, or else the last move, after which every cell is safe.
    """
    of_b = FULL_BOARD & ~ply.free & ~ply.of_a
    own, enemies = (of_b, ply.of_a) if side else (ply.of_a, of_b)
    if not solver.plain:
        state.owned[0], state.owned[1], state.to_move = ply.of_a, of_b, side
        state.filled = ply.of_a | of_b
        if setup.options.type_step != 0:
            update_board(state, setup)
    count, replies = 0, _hand(ply.held, 1 - side) * _SPREAD
    need = 1 - ply.need if side else ply.need
    prunes = depth > 0 and (solver.plain or count_bits(ply.free) == 1)
    for cell in bits(ply.free):
        rest, reaching = ply.free ^ 1 << cell, replies & _WAYS[CELLS * ply.free + cell]
        exposed = _cells(ply.reach[1 - side] & _FROM_ANY[rest])
        in_reach = _cells(ply.reach[side] & _FROM_ANY[rest]) & enemies
        for card in bits(_playable(setup, ply.held, side)):
            if solver.plain:
                taken = _cells(ply.threats[card] & _FROM[cell]) & enemies
            else:
                printed = card_in_hand(state, side, card - HAND * side)
                taken = captures(state, setup, printed, rank_of(state, setup, printed), cell)
            gain, risks = count_bits(taken), count_bits(exposed & (own | taken))
            attacks, choice = count_bits(solver.attackers[card][cell] & reaching), card << 4 | cell
            if prunes & (gain - risks - (attacks > 0) - _WAITER_HAZARDS[rest] >= need):
                return 1 - side
            promise = _BASE + _CAPTURE * gain + _RISK * risks + (solver.frailty[card] >> 2)
            promise += either(attacks, _ATTACK * attacks, _SAFE)
            promise += _KILLER * (choice == solver.killers[depth])
            ply.moves[count] = promise << 17 | taken << 8 | choice
            count += (not prunes) | (count_bits(taken | in_reach) + _MOVER_HAZARDS[rest] >= need)
    ply.count, ply.sorted_above = count, count - _SORTED_MOVES if depth >= _SORTED_DEPTH else 0
    return _OPEN


@inline
def _make(solver: Solver, ply: Ply, child: Ply, state: State, setup: Setup, side: int) -> None:
    taken, card, cell = ply.tried >> 8 & FULL_BOARD, ply.tried >> 4 & 0xF, ply.tried & 0xF
    child.free, child.held = ply.free ^ 1 << cell, ply.held ^ 1 << card
    child.of_a = (ply.of_a ^ taken) | ((1 - side) << cell)
    child.placed = ply.placed | ((card + 1) << (4 * cell))
    if solver.plain:
        copy_into(child.threats, ply.threats)
        add_into(child.threats, solver.exposure[card][cell])
        _find_reach(child)
    else:
        printed = card_in_hand(state, side, card - HAND * side)
        state.board[cell] = state.hands[side][card - HAND * side]
        state.ranks[cell] = setup.cards[printed].face
        state.strengths[cell] = strength_on(state, setup, printed, setup.cards[printed].face, cell)


@inline
def _judge(solver: Solver, ply: Ply, setup: Setup, memo: Memo, side: int, taken: int) -> int:
    """The verdict on a position where `side` is to move, if it needs no search."""
    of_a, free = count_bits(ply.of_a) + count_bits(_hand(ply.held, 0)), count_bits(ply.free)
    if (free == 0) | (_hand(ply.held, side) == 0) | (solver.sudden & (taken != 0)):
        return of_a >= solver.target
    live, ply.need = FULL_BOARD & ~ply.free, solver.target - of_a
    if solver.plain:
        # A side can lose only its threatened cells, and the cards that it places beside free ones.
        a_risks = _cells(ply.reach[1] & _FROM_ANY[ply.free]) & ply.of_a
        b_risks = _cells(ply.reach[0] & _FROM_ANY[ply.free]) & live & ~ply.of_a
        mover, waiter = _MOVER_HAZARDS[ply.free], _WAITER_HAZARDS[ply.free]
        is_sure = count_bits(a_risks) + (waiter if side else mover) <= -ply.need
        if is_sure | (count_bits(b_risks) + (mover if side else waiter) < ply.need):
            return is_sure
        if free <= 2:
            return _last_moves(solver, ply, setup, side) * (1 - 2 * side) >= ply.need
        live = a_risks | b_risks
    if free < _FEWEST_TO_REMEMBER:
        return _OPEN
    cards = ply.placed & _NIBBLES[live] | _NIBBLES[ply.free]  # 0 if safe, and 15 if free.
    ply.key = (cards << _CARDS | ply.held) << CELLS | ply.of_a & live
    return _recall(solver, ply, memo)


@inline
def _last_moves(solver: Solver, ply: Ply, setup: Setup, side: int) -> int:
    """What the side to move nets from the last one or two cells."""
    filled = FULL_BOARD & ~ply.free
    enemies = ply.of_a if side else filled & ~ply.of_a
    best = -CELLS
    for card in bits(_playable(setup, ply.held, side)):
        for cell in bits(ply.free):
            taken = _cells(ply.threats[card] & _FROM[cell]) & enemies
            own, last = filled & ~enemies | taken | 1 << cell, _FROM_ANY[ply.free ^ 1 << cell]
            lost = 0
            for reply in bits(_playable(setup, ply.held, 1 - side)):
                threats = ply.threats[reply] | solver.exposure[card][cell][reply]
                lost = max(lost, count_bits(_cells(threats & last) & own))
            best = max(best, count_bits(taken) - lost)
    return best


@inline
def _slot(solver: Solver, ply: Ply) -> int:
    return folded_product(ply.key, 0x2545F4914F6CDD1D) >> 7 & solver.slots


@inline
def _remember(solver: Solver, ply: Ply, memo: Memo, verdict: int) -> None:
    """An entry is the key, six bits for a need, and one for whether side A could meet it."""
    if count_bits(ply.free) >= _FEWEST_TO_REMEMBER:
        memo.entries[_slot(solver, ply)] = ply.key << 7 | (ply.need + _NEED_BIAS) << 1 | verdict


@inline
def _recall(solver: Solver, ply: Ply, memo: Memo) -> int:
    entry = memo.entries[_slot(solver, ply)]
    need, verdict = (entry >> 1 & 0x3F) - _NEED_BIAS, entry & 1
    applies = (ply.need - need) * (1 - 2 * verdict) >= 0
    return verdict if (entry >> 7 == ply.key) & applies else _OPEN
