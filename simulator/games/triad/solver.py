"""Exact search of one round, with nothing hidden and no chance ahead.

Each search asks only whether side A can reach a number of points, and two of them tell a win from a
draw from a loss. Hand cards are numbered `5 * side + place`.

Without Same, Plus or types, who beats whom is fixed for the deal. Each hand card then carries its
*threats*: a bit for each direction and occupied cell that it would capture from there. They give
captures in a few operations, and show which cells are safe for good, and that settles most lines.
"""

from typing import Annotated

from simulator.engine.language.kernels import (
    add_into,
    bits,
    clone,
    copy_into,
    count_bits,
    folded_product,
    inline,
    kernel,
    union_where,
)
from simulator.engine.language.records import I32, I64, Array, lookup, record
from simulator.engine.protocol import ANY_MOVE, MEMO_BITS, Memo, Outcome
from simulator.games.triad.captures import beats, captures, rank_of, strength_on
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
    neighbour,
    occupied,
    parts_of,
    side_of,
)
from simulator.games.triad.turns import points, update_board

_CARDS = 2 * HAND
_EVERY_CARD = (1 << _CARDS) - 1
_OPEN = -1
_FEWEST_TO_REMEMBER = 4  # Free cells.
_MOST_POINTS = 0x1F  # That a memo entry can hold.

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

Threats = Annotated[Array[I64], _CARDS]


@record
class Ply:
    threats: Threats
    free: I64
    of_a: I64
    held: I64
    placed: I64  # Four bits a cell, for the hand card on it.
    count: I64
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
    solver.slots = (1 << min(MEMO_BITS, 2 * count_bits(solver.plies[0].free))) - 1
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
    root.free, root.of_a = FULL_BOARD & ~occupied(state), state.owned[0]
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
                side, depth = 1 - side, depth + 1
                _list_moves(solver, child, state, setup, side, depth)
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
    best = 0
    for index in range(ply.count):
        best = max(best, ply.moves[index] << 6 | index)
    ply.count -= 1
    ply.moves[best & 0x3F] = ply.moves[ply.count]
    return best >> 6


@inline
def _list_moves(
    solver: Solver, ply: Ply, state: State, setup: Setup, side: int, depth: int
) -> None:
    """Captures first, then cards that cannot be taken back, then what last worked at this depth."""
    of_b = FULL_BOARD & ~ply.free & ~ply.of_a
    enemies, replies = ply.of_a if side else of_b, _hand(ply.held, 1 - side)
    if not solver.plain:
        state.owned[0], state.owned[1], state.to_move = ply.of_a, of_b, side
        state.filled = ply.of_a | of_b
        if setup.options.type_step != 0:
            update_board(state, setup)
    count = 0
    for card in bits(_playable(setup, ply.held, side)):
        for cell in bits(ply.free):
            if solver.plain:
                taken = _cells(ply.threats[card] & _FROM[cell]) & enemies
            else:
                printed = card_in_hand(state, side, card - HAND * side)
                taken = captures(state, setup, printed, rank_of(state, setup, printed), cell)
            reaching = (replies * _SPREAD) & _WAYS[CELLS * ply.free + cell]
            is_safe = solver.attackers[card][cell] & reaching == 0
            choice = card << 4 | cell
            promise = 4 * count_bits(taken) + 4 * is_safe + 3 * (choice == solver.killers[depth])
            ply.moves[count] = promise << 17 | taken << 8 | choice
            count += 1
    ply.count = count


@inline
def _make(solver: Solver, ply: Ply, child: Ply, state: State, setup: Setup, side: int) -> None:
    taken, card, cell = ply.tried >> 8 & FULL_BOARD, ply.tried >> 4 & 0xF, ply.tried & 0xF
    child.free, child.held = ply.free ^ 1 << cell, ply.held ^ 1 << card
    child.of_a = (ply.of_a ^ taken) | ((1 - side) << cell)
    child.placed = ply.placed | ((card + 1) << (4 * cell))
    if solver.plain:
        copy_into(child.threats, ply.threats)
        add_into(child.threats, solver.exposure[card][cell])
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
    if solver.plain:
        verdict = _by_safe_cells(solver, ply, side, of_a, free)
        if verdict != _OPEN:
            return verdict
        if free <= 2:
            gain = _last_moves(solver, ply, setup, side)
            return (of_a - gain if side else of_a + gain) >= solver.target
    if free >= _FEWEST_TO_REMEMBER:
        entry = memo.entries[_slot(solver, ply)]
        if entry >> 10 == _key(ply):
            most, fewest = (entry >> 5) & _MOST_POINTS, entry & _MOST_POINTS
            if fewest >= solver.target:
                return 1
            if most < solver.target:
                return 0
    return _OPEN


@inline
def _by_safe_cells(solver: Solver, ply: Ply, side: int, of_a: int, free: int) -> int:
    """A side can lose only its threatened cells, and the cards that it places before the last."""
    usable, of_b = _FROM_ANY[ply.free], FULL_BOARD & ~ply.free & ~ply.of_a
    a_risks = count_bits(_cells(union_where(ply.threats, _hand(ply.held, 1)) & usable) & ply.of_a)
    b_risks = count_bits(_cells(union_where(ply.threats, _hand(ply.held, 0)) & usable) & of_b)
    mover, other = free // 2, (free - 1) // 2
    if of_a - a_risks - (other if side else mover) >= solver.target:
        return 1
    return 0 if of_a + b_risks + (mover if side else other) < solver.target else _OPEN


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
def _key(ply: Ply) -> int:
    return ply.placed << CELLS | ply.of_a


@inline
def _slot(solver: Solver, ply: Ply) -> int:
    return folded_product(_key(ply), 0x2545F4914F6CDD1D) >> 7 & solver.slots


@inline
def _remember(solver: Solver, ply: Ply, memo: Memo, verdict: int) -> None:
    """An entry is the key, and five bits each for the most and fewest points that A can force."""
    if count_bits(ply.free) >= _FEWEST_TO_REMEMBER:
        most, fewest = (_MOST_POINTS, solver.target) if verdict else (solver.target - 1, 0)
        memo.entries[_slot(solver, ply)] = (_key(ply) << 10) | (most << 5) | fewest
