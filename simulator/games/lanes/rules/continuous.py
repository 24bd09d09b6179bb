"""What the board amounts to: who is selected, which conditions hold, and each card's totals.

An aura's conditions read attack and gold before any aura, so auras apply in any order.
"""

from simulator.effects.comparisons import holds
from simulator.engine.language.kernels import (
    add_where,
    bits,
    clone,
    copy_into,
    count_bits,
    inline,
    kernel,
    union_where,
)
from simulator.games.lanes.state import (
    MAX_CLAUSES,
    NOWHERE,
    Board,
    Gauge,
    Reading,
    Selector,
    Setup,
    Step,
    Timing,
    Totals,
    side_of,
)


@inline
def passes(selector: Selector, traits: int) -> bool:
    passed = traits & selector.none_of == 0
    for clause in range(MAX_CLAUSES):
        passed &= traits & selector.any_of[clause] != 0
    return passed


@inline
def select(board: Board, setup: Setup, number: int, source: int) -> int:
    selector = setup.selectors[number]
    selected = selector.places[source] & board.present
    if selector.is_simple:
        selected &= board.having[selector.trait] | selector.waive
        return selected & ~board.having[selector.barred]
    selected &= ~union_where(board.having, selector.none_of)
    for clause in range(selector.clauses):
        selected &= union_where(board.having, selector.any_of[clause])
    return selected


@kernel
def times(board: Board, setup: Setup, step: Step, source: int) -> int:
    """What `per` multiplies a step's numbers by."""
    return 1 if step.per == NOWHERE else count_bits(select(board, setup, step.per, source))


@kernel
def _read(
    board: Board, setup: Setup, totals: Totals, reading: Reading, source: int, slot: int
) -> int:
    gauge = reading.gauge
    if gauge == Gauge.CONSTANT:
        return reading.number
    if gauge == Gauge.COUNT:
        return count_bits(select(board, setup, reading.number, source))
    if gauge == Gauge.ROUND:
        return board.round
    if gauge <= Gauge.ENEMY_CRYSTALS:
        return board.crystals[side_of(source) ^ (gauge == Gauge.ENEMY_CRYSTALS)]
    card = source if gauge < Gauge.ITS_ATTACK else slot
    is_attack = (gauge == Gauge.OWN_ATTACK) | (gauge == Gauge.ITS_ATTACK)
    return max(0, totals.attack[card] if is_attack else totals.gold[card])


@kernel
def tests_hold(
    board: Board, setup: Setup, totals: Totals, step: Step, source: int, slot: int
) -> bool:
    for index in range(step.test_count):
        test = step.tests[index]
        left = _read(board, setup, totals, test.left, source, slot)
        if not holds(left, test.signs, _read(board, setup, totals, test.right, source, slot)):
            return False
    return True


@kernel
def qualifying(
    board: Board, setup: Setup, totals: Totals, step: Step, source: int, slots: int
) -> int:
    """Those of some slots for which a step's conditions hold."""
    if not step.by_card:
        return slots if slots and tests_hold(board, setup, totals, step, source, 0) else 0
    found = 0
    for slot in bits(slots):
        found |= tests_hold(board, setup, totals, step, source, slot) << slot
    return found


@kernel
def add_up(board: Board, setup: Setup, totals: Totals) -> None:
    """A total may be negative here: whoever reads it stops it at 0."""
    copy_into(totals, board.plain)
    for source in bits(board.timed[Timing.AURA]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.AURA], steps[Timing.AURA + 1]):
            step = setup.steps[index]
            slots = select(board, setup, step.selector, source)
            if step.test_count:
                slots = qualifying(board, setup, board.plain, step, source, slots)
            count = times(board, setup, step, source)
            add_where(totals.attack, slots, count * step.attack)
            add_where(totals.gold, slots, count * step.amount)


@kernel
def blocker_of(board: Board, setup: Setup, card: int, slot: int) -> int:
    """The source that keeps a card from a slot, or NOWHERE. The card is not on the board yet."""
    printed = setup.cards[card]
    for source in bits(board.timed[Timing.BLOCK]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.BLOCK], steps[Timing.BLOCK + 1]):
            step = setup.steps[index]
            selector = setup.selectors[step.selector]
            if selector.places[source] >> slot & 1 and passes(selector, printed.traits):
                plain = clone(board.plain)
                plain.attack[slot], plain.gold[slot] = printed.attack, printed.gold
                if tests_hold(board, setup, plain, step, source, slot):
                    return source
    return NOWHERE
