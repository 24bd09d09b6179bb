"""What the board amounts to: who is selected, which conditions hold, and each card's totals.

An aura's conditions read attack and gold before any aura, so auras apply in any order.
Attack that is set to a value is settled after them all.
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
    lowest_bit,
    union_where,
)
from simulator.games.lanes.state import (
    LANES,
    MAX_CLAUSES,
    MAX_NUMBER,
    NOWHERE,
    Board,
    Gauge,
    Reading,
    Selector,
    Setup,
    Step,
    Timing,
    Totals,
    Verb,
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
def extremes(totals: Totals, slots: int, rank: int) -> int:
    """The strongest of some cards, or with a rank of -1 the weakest."""
    found = best = 0
    for slot in bits(slots):
        score = rank * max(0, totals.attack[slot])
        if not found or score > best:
            found, best = 0, score
        found |= (score == best) << slot
    return found


@inline
def times(board: Board, setup: Setup, totals: Totals, step: Step, source: int) -> int:
    """What `per` multiplies a step's numbers by."""
    if step.per.gauge == Gauge.NONE:
        return 1
    if step.per.gauge == Gauge.COUNT and step.every == 1:
        return count_bits(select(board, setup, step.per.number, source))
    return _scaled(board, setup, totals, step, source)


@kernel
def _scaled(board: Board, setup: Setup, totals: Totals, step: Step, source: int) -> int:
    return min(_read(board, setup, totals, step.per, source, 0) // step.every, MAX_NUMBER)


@inline
def _read(
    board: Board, setup: Setup, totals: Totals, reading: Reading, source: int, slot: int
) -> int:
    gauge = reading.gauge
    if gauge == Gauge.CONSTANT:
        return reading.number
    if gauge == Gauge.COUNT:
        return count_bits(select(board, setup, reading.number, source))
    if gauge < Gauge.OWN_ATTACK:
        return _read_game(board, reading, source)
    if gauge >= Gauge.LAST_ATTACK:
        return _read_cards(board, setup, totals, reading, source)
    card = source if gauge < Gauge.ITS_ATTACK else slot
    is_attack = (gauge == Gauge.OWN_ATTACK) | (gauge == Gauge.ITS_ATTACK)
    return max(0, totals.attack[card] if is_attack else totals.gold[card])


@kernel
def _read_game(board: Board, reading: Reading, source: int) -> int:
    gauge, side = reading.gauge, side_of(source)
    if gauge == Gauge.ROUND:
        return board.round
    if gauge <= Gauge.ENEMY_CRYSTALS:
        return board.crystals[side ^ (gauge == Gauge.ENEMY_CRYSTALS)]
    if gauge <= Gauge.ENEMY_HEAP:
        return board.heaps[side ^ (gauge == Gauge.ENEMY_HEAP)][reading.number]
    if gauge == Gauge.SO:
        return 1 if board.acted else 0
    return board.results[source % LANES] * (1 - 2 * side)


@kernel
def _read_cards(board: Board, setup: Setup, totals: Totals, reading: Reading, source: int) -> int:
    gauge, slots = reading.gauge, board.chosen
    if gauge >= Gauge.TOTAL_ATTACK:
        slots = select(board, setup, reading.number, source)
    if slots and gauge >= Gauge.HIGHEST_ATTACK:
        slots = 1 << lowest_bit(extremes(totals, slots, 1 if gauge == Gauge.HIGHEST_ATTACK else -1))
    is_gold, total = (gauge == Gauge.LAST_GOLD) | (gauge == Gauge.TOTAL_GOLD), 0
    for slot in bits(slots):
        total += max(0, totals.gold[slot] if is_gold else totals.attack[slot])
    return total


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
    add_up_with_promises(board, setup, totals, Totals())


@inline
def add_up_with_promises(board: Board, setup: Setup, totals: Totals, promises: Totals) -> None:
    """Also add the attack that auras would give on each slot, whatever card came there."""
    add_auras(board, setup, totals, promises)
    if setup.sets_attack:
        _set_attacks(board, setup, totals)


@inline
def add_auras(board: Board, setup: Setup, totals: Totals, promises: Totals) -> None:
    sums = clone(board.plain)  # It can stay in registers.
    for source in bits(board.timed[Timing.AURA]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.AURA], steps[Timing.AURA + 1]):
            step = setup.steps[index]
            slots = select(board, setup, step.selector, source)
            if step.test_count:
                slots = qualifying(board, setup, board.plain, step, source, slots)
            count = times(board, setup, board.plain, step, source)
            add_where(sums.attack, slots, count * step.attack)
            add_where(sums.gold, slots, count * step.amount)
            add_where(promises.attack, setup.selectors[step.selector].places[source], step.attack)
    copy_into(totals, sums)


@kernel
def _set_attacks(board: Board, setup: Setup, totals: Totals) -> None:
    """Each reads the totals from before any was set, and of two the higher holds."""
    before, settled = clone(totals), 0
    for source in bits(board.timed[Timing.AURA]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.AURA], steps[Timing.AURA + 1]):
            step = setup.steps[index]
            if step.verb == Verb.SET:
                attack = times(board, setup, before, step, source)
                for slot in bits(_reached(board, setup, step, source)):
                    least = totals.attack[slot] if settled >> slot & 1 else 0
                    totals.attack[slot] = max(attack, least)
                    settled |= 1 << slot


@kernel
def _reached(board: Board, setup: Setup, step: Step, source: int) -> int:
    """The cards that a lasting step applies to."""
    slots = select(board, setup, step.selector, source)
    return qualifying(board, setup, board.plain, step, source, slots)


@inline
def indestructible(board: Board, setup: Setup) -> int:
    slots = board.protected
    for source in bits(board.timed[Timing.BLOCK]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.BLOCK], steps[Timing.BLOCK + 1]):
            if setup.steps[index].verb == Verb.PROTECT:
                slots |= _reached(board, setup, setup.steps[index], source)
    return slots


@kernel
def blocker_of(board: Board, setup: Setup, card: int, slot: int) -> int:
    """The source that keeps a card from a slot, or NOWHERE. The card is not on the board yet."""
    printed = setup.cards[card]
    for source in bits(board.timed[Timing.BLOCK]):
        steps = setup.cards[board.cards[source]].steps
        for index in range(steps[Timing.BLOCK], steps[Timing.BLOCK + 1]):
            step = setup.steps[index]
            selector = setup.selectors[step.selector]
            is_here = step.verb == Verb.BLOCK and selector.places[source] >> slot & 1 == 1
            if is_here and passes(selector, printed.traits):
                plain = clone(board.plain)
                plain.attack[slot], plain.gold[slot] = printed.attack, printed.gold
                if tests_hold(board, setup, plain, step, source, slot):
                    return source
    return NOWHERE
