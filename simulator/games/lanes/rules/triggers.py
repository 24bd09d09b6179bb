"""Placing cards, and the one-off effects that follow.

Triggers wait in a queue, and each resolves whole before the next. A card is played once, fights
once and is destroyed once at most, so the queue always runs dry.
"""

from simulator.engine.language.kernels import (
    add_where,
    announce,
    bits,
    count_bits,
    inline,
    kernel,
    lowest_bit,
)
from simulator.games.lanes.rules.continuous import add_up, blocker_of, qualifying, select, times
from simulator.games.lanes.state import (
    MAX_PILE,
    NOWHERE,
    ROWS,
    SLOTS,
    SOURCES,
    Act,
    Board,
    Happening,
    Setup,
    Step,
    Timing,
    Totals,
    Verb,
    area_of,
    free_slots,
    side_of,
)

_TIMINGS = len(Timing)


@inline
def put(board: Board, setup: Setup, card: int, source: int) -> None:
    """Put a card on a slot or an item place where no effect is in force, and its own in force."""
    board.cards[source] = card
    board.present |= 1 << source
    add_where(board.timed, setup.cards[card].timings, 1 << source)


@inline
def place(board: Board, setup: Setup, card: int, slot: int) -> bool:
    """False if an effect keeps the card from being placed."""
    if board.timed[Timing.BLOCK]:
        blocker = blocker_of(board, setup, card, slot)
        if blocker != NOWHERE:
            announce(Happening.BLOCKED, card, board.cards[blocker])
            return False
    put(board, setup, card, slot)
    printed = setup.cards[card]
    board.plain.attack[slot], board.plain.gold[slot] = printed.attack, printed.gold
    add_where(board.having, printed.traits, 1 << slot)
    board.order[slot] = ROWS + board.placed
    board.placed += 1
    _trigger(board, setup, slot, Timing.PLAY)
    return True


@inline
def _trigger(board: Board, setup: Setup, source: int, timing: int) -> None:
    if board.timed[timing] >> source & 1:
        board.timed[timing] ^= 1 << source
        trigger, steps = board.triggers[board.last_trigger], setup.cards[board.cards[source]].steps
        trigger.source, trigger.timing = source, timing
        trigger.step, trigger.stop = steps[timing], steps[timing + 1]
        board.last_trigger += 1
        announce(Happening.TRIGGERED, board.cards[source], source, timing)


@inline
def controller(board: Board) -> int:
    """The side whose effect is being resolved."""
    return side_of(board.triggers[board.next_trigger].source)


@inline
def step_in_hand(board: Board, setup: Setup) -> Step:
    return setup.steps[board.triggers[board.next_trigger].step]


@kernel
def resolve(board: Board, setup: Setup) -> None:
    """Resolve effects until one asks for a choice, or none is left."""
    while board.asking == NOWHERE:
        if board.next_trigger < board.last_trigger:
            _begin_step(board, setup)
            continue
        board.next_trigger = board.last_trigger = 0
        if not (board.fighting and board.timed[Timing.COMBAT]):
            return
        _trigger(board, setup, _next_to_fight(board), Timing.COMBAT)


@inline
def _next_to_fight(board: Board) -> int:
    """The starting player's first; items from the front row, then cards in the order placed."""
    first, lowest = 0, 2 * SOURCES
    for source in bits(board.timed[Timing.COMBAT]):
        order = board.order[source] if source < SLOTS else (source - SLOTS) % ROWS
        order += 0 if side_of(source) == board.starter else SOURCES
        if order < lowest:
            first, lowest = source, order
    return first


@inline
def _begin_step(board: Board, setup: Setup) -> None:
    step, source = step_in_hand(board, setup), board.triggers[board.next_trigger].source
    slots = 1  # For a step that acts on no card, this stands for "it happens".
    if step.selector != NOWHERE:
        slots = select(board, setup, step.selector, source)
        slots &= board.chosen if step.follows else -1
    if slots and step.test_count:
        totals = Totals()
        add_up(board, setup, totals)
        slots = qualifying(board, setup, totals, step, source, slots)
    if step.verb == Verb.MOVE:
        slots = _movable(board, slots)

    is_a_choice = step.optional or (step.targeted and count_bits(slots) > 1)
    if slots and is_a_choice:
        board.asking, board.choices = Act.TARGET if step.targeted else Act.USE, slots
    else:
        _act(board, setup, slots)


@inline
def _movable(board: Board, slots: int) -> int:
    for side in range(2):
        if not free_slots(board, side):
            slots &= ~area_of(side)
    return slots


@kernel
def answer(board: Board, setup: Setup, act: int, slot: int) -> None:
    """Make the choice that an effect asked for."""
    board.asking = NOWHERE
    if act == Act.MOVE_TO:
        _move(board, setup, lowest_bit(board.chosen), slot)
        _end_step(board)
    else:
        used = board.choices if act == Act.USE else 0
        _act(board, setup, 1 << slot if act == Act.TARGET else used)


@kernel
def _act(board: Board, setup: Setup, slots: int) -> None:
    step, source = step_in_hand(board, setup), board.triggers[board.next_trigger].source
    board.chosen = slots
    if slots and step.verb == Verb.MOVE:
        board.asking, board.choices = Act.MOVE_TO, free_slots(board, side_of(lowest_bit(slots)))
        return
    count = times(board, setup, step, source)
    for slot in bits(slots):
        if step.verb == Verb.GET:
            _change(board, slot, count * step.attack, count * step.amount)
        elif step.verb == Verb.DESTROY:
            _destroy(board, setup, slot)
        elif step.verb == Verb.SILENCE:
            announce(Happening.SILENCED, board.cards[slot], slot)
            end_effects(board, slot)
        elif step.verb == Verb.DRAW:
            owed = board.draws[side_of(source)] + count * step.amount
            board.draws[side_of(source)] = min(owed, MAX_PILE)
        else:
            announce(Happening.GAINED, side_of(source), count * step.amount)
            board.purse[side_of(source)] += count * step.amount
    _end_step(board)


@inline
def _end_step(board: Board) -> None:
    trigger = board.triggers[board.next_trigger]
    trigger.step += 1
    board.next_trigger += trigger.step == trigger.stop


@inline
def _change(board: Board, slot: int, attack: int, gold: int) -> None:
    announce(Happening.CHANGED, board.cards[slot], slot, attack, gold)
    board.plain.attack[slot] += attack
    board.plain.gold[slot] += gold


@inline
def end_effects(board: Board, source: int) -> None:
    for timing in range(_TIMINGS):
        board.timed[timing] &= ~(1 << source)


@inline
def _destroy(board: Board, setup: Setup, slot: int) -> None:
    announce(Happening.DESTROYED, board.cards[slot], slot)
    _trigger(board, setup, slot, Timing.DESTROYED)
    end_effects(board, slot)
    board.present &= ~(1 << slot)
    board.closed |= 1 << slot
    board.fallen |= 1 << slot


@inline
def _move(board: Board, setup: Setup, slot: int, to: int) -> None:
    """All that is true of a card goes with it."""
    announce(Happening.MOVED, board.cards[slot], slot, to)
    board.cards[to], board.pieces[to] = board.cards[slot], board.pieces[slot]
    board.plain.attack[to], board.plain.gold[to] = board.plain.attack[slot], board.plain.gold[slot]
    board.order[to] = board.order[slot]
    add_where(board.having, setup.cards[board.cards[to]].traits, (1 << to) - (1 << slot))
    both = 1 << slot | 1 << to
    board.present ^= both
    for timing in range(_TIMINGS):
        if board.timed[timing] >> slot & 1:
            board.timed[timing] ^= both
    trigger = board.triggers[board.next_trigger]
    if trigger.source == slot:
        trigger.source = to
    board.chosen = 1 << to
