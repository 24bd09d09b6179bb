"""Cards arriving on the board, changing places and leaving it, and the triggers that they queue."""

from simulator.engine.language.kernels import add_where, announce, inline, kernel
from simulator.games.lanes.rules.continuous import blocker_of, passes
from simulator.games.lanes.state import (
    HAND,
    NOWHERE,
    ROWS,
    TO_HEAR,
    Board,
    Happening,
    Setup,
    Timing,
    side_of,
)


@inline
def put(board: Board, setup: Setup, card: int, source: int) -> None:
    """Put a card on a slot or an item place where no effect is in force, and its own in force."""
    board.cards[source] = card
    board.present |= 1 << source
    add_where(board.timed, setup.cards[card].timings, 1 << source)


@inline
def enter(board: Board, setup: Setup, card: int, slot: int) -> None:
    put(board, setup, card, slot)
    printed = setup.cards[card]
    board.plain.attack[slot], board.plain.gold[slot] = printed.attack, printed.gold
    add_where(board.having, printed.traits, 1 << slot)
    board.order[slot] = ROWS + board.placed
    board.placed += 1


@inline
def place(board: Board, setup: Setup, card: int, slot: int) -> bool:
    """False if an effect keeps the card from being placed."""
    if board.timed[Timing.BLOCK]:
        blocker = blocker_of(board, setup, card, slot)
        if blocker != NOWHERE:
            announce(Happening.BLOCKED, card, board.cards[blocker])
            return False
    enter(board, setup, card, slot)
    trigger_once(board, setup, slot, Timing.PLAY)
    return True


@inline
def trigger_once(board: Board, setup: Setup, source: int, timing: int) -> None:
    if board.timed[timing] >> source & 1:
        board.timed[timing] ^= 1 << source
        queue(board, setup, source, timing)
        announce(Happening.TRIGGERED, board.cards[source], source, timing)


@inline
def queue(board: Board, setup: Setup, source: int, timing: int) -> None:
    trigger, steps = board.triggers[board.last_trigger], setup.cards[board.cards[source]].steps
    trigger.source, trigger.timing = source, timing
    trigger.step, trigger.stop = steps[timing], steps[timing + 1]
    board.last_trigger += 1


@inline
def end_effects(board: Board, source: int) -> None:
    for timing in range(TO_HEAR + 1):
        board.timed[timing] &= ~(1 << source)


@inline
def destroy(board: Board, setup: Setup, slot: int) -> None:
    announce(Happening.DESTROYED, board.cards[slot], slot)
    trigger_once(board, setup, slot, Timing.DESTROYED)
    end_effects(board, slot)
    board.present &= ~(1 << slot)
    board.closed |= 1 << slot
    board.fallen |= 1 << slot
    if board.timed[Timing.WITNESS]:
        board.unheard |= 1 << slot
    if setup.heap_count and not board.tokens >> slot & 1:
        count_discard(board, setup, side_of(slot), board.cards[slot])


@kernel
def count_discard(board: Board, setup: Setup, side: int, card: int) -> None:
    for heap in range(HAND + 1, setup.heap_count):
        if passes(setup.selectors[setup.heaps[heap]], setup.cards[card].traits):
            board.heaps[side][heap] += 1


@inline
def _traded(slots: int, one: int, other: int) -> int:
    """A set of slots, after two have changed places."""
    differ = ((slots >> one) ^ (slots >> other)) & 1
    return slots ^ (differ << one) ^ (differ << other)


@kernel
def trade_places(board: Board, setup: Setup, slot: int, to: int) -> None:
    """Move a card to a slot, and any card there the other way. All that is true of each follows."""
    card, piece, order = board.cards[slot], board.pieces[slot], board.order[slot]
    attack, gold, shift = board.plain.attack[slot], board.plain.gold[slot], (1 << to) - (1 << slot)
    add_where(board.having, setup.cards[card].traits, shift)
    if board.present >> to & 1:
        add_where(board.having, setup.cards[board.cards[to]].traits, -shift)
        board.cards[slot], board.pieces[slot] = board.cards[to], board.pieces[to]
        board.plain.attack[slot], board.plain.gold[slot] = (
            board.plain.attack[to],
            board.plain.gold[to],
        )
        board.order[slot] = board.order[to]
    board.cards[to], board.pieces[to], board.order[to] = card, piece, order
    board.plain.attack[to], board.plain.gold[to] = attack, gold
    board.present = _traded(board.present, slot, to)
    board.tokens = _traded(board.tokens, slot, to)
    board.protected = _traded(board.protected, slot, to)
    for timing in range(TO_HEAR + 1):
        board.timed[timing] = _traded(board.timed[timing], slot, to)
    trigger = board.triggers[board.next_trigger]
    if trigger.source == slot:
        trigger.source = to
    elif trigger.source == to:
        trigger.source = slot
