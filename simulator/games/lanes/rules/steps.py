"""One step of an effect: what it could act on, the choices that it asks for, and each verb."""

from simulator.engine.language.kernels import announce, bits, count_bits, inline, kernel, lowest_bit
from simulator.games.lanes.rules.board import destroy, end_effects, enter, trade_places
from simulator.games.lanes.rules.continuous import (
    add_auras,
    add_up,
    extremes,
    indestructible,
    passes,
    qualifying,
    select,
    times,
)
from simulator.games.lanes.state import (
    MAX_PILE,
    NOWHERE,
    Act,
    Board,
    Gauge,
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


@inline
def source_in_hand(board: Board) -> int:
    return board.triggers[board.next_trigger].source


@inline
def controller(board: Board) -> int:
    """The side whose effect is being resolved."""
    return side_of(source_in_hand(board))


@inline
def step_in_hand(board: Board, setup: Setup) -> Step:
    return setup.steps[board.triggers[board.next_trigger].step]


@inline
def chooser(board: Board, setup: Setup) -> int:
    """The side that is being asked. Only its holder sees a hand, and so picks from it."""
    is_forced = board.asking == Act.DISCARD and step_in_hand(board, setup).on_enemy
    return 1 - controller(board) if is_forced else controller(board)


@inline
def begin_step(board: Board, setup: Setup) -> None:
    step = step_in_hand(board, setup)
    slots = _candidates(board, setup, step, source_in_hand(board))
    if step.verb == Verb.GROUP and step.optional and not _can_open(board, setup):
        slots = 0
    is_a_choice = step.optional or (step.targeted and count_bits(slots) > 1)
    if slots and is_a_choice:
        board.asking, board.choices = Act.TARGET if step.targeted else Act.USE, slots
    else:
        _act(board, setup, slots)


@inline
def _candidates(board: Board, setup: Setup, step: Step, source: int) -> int:
    slots = 1  # For a step that acts on no card, this stands for "it happens".
    if step.selector != NOWHERE:
        slots = select(board, setup, step.selector, source)
        slots &= board.chosen if step.follows else -1
    if slots and (step.test_count or step.rank):
        totals = Totals()
        add_up(board, setup, totals)
        if step.rank:
            slots = extremes(totals, slots, step.rank)
        slots = qualifying(board, setup, totals, step, source, slots)
    return _possible(board, setup, step, source, slots) if slots and step.may_fail else slots


@kernel
def _can_open(board: Board, setup: Setup) -> bool:
    """Whether the first step of the group in hand has something to act on."""
    first = setup.steps[board.triggers[board.next_trigger].step + 1]
    return _candidates(board, setup, first, source_in_hand(board)) != 0


@kernel
def _possible(board: Board, setup: Setup, step: Step, source: int, slots: int) -> int:
    """Those of the candidates to which the verb can be done."""
    if step.verb == Verb.MOVE:
        for side in range(2):
            if not free_slots(board, side):
                slots &= ~area_of(side)
    elif step.verb == Verb.DESTROY:
        slots &= ~indestructible(board, setup)
    elif step.verb == Verb.SACRIFICE:
        slots &= area_of(side_of(source))
    elif step.verb == Verb.SWAP:
        for slot in bits(slots):
            if not _partners(board, setup, step, source, slot):
                slots ^= 1 << slot
    elif not _supply(board, setup, step, source):
        slots = 0
    return slots


@inline
def _partners(board: Board, setup: Setup, step: Step, source: int, slot: int) -> int:
    return select(board, setup, step.second, source) & area_of(side_of(slot)) & ~(1 << slot)


@kernel
def _supply(board: Board, setup: Setup, step: Step, source: int) -> int:
    """The slots for a token, or how many cards there are to discard or recall."""
    side = side_of(source)
    if step.verb == Verb.SUMMON:
        return setup.selectors[step.second].places[source] & free_slots(board, side)
    return board.heaps[1 - side if step.on_enemy else side][step.heap]


@kernel
def answer(board: Board, setup: Setup, act: int, slot: int) -> None:
    """Make the choice that an effect asked for. A card to discard or recall has already moved."""
    board.asking = NOWHERE
    if act == Act.TARGET:
        _act(board, setup, 1 << slot)
    elif act == Act.USE:
        _act(board, setup, board.choices)
    elif act == Act.SKIP:
        _act(board, setup, 0)
    elif act == Act.MOVE_TO:
        _move(board, setup, slot)
    elif act == Act.SWAP_WITH:
        _swap(board, setup, slot)
    elif act == Act.CHOOSE:
        _end_step(board, 0)
        for _ in range(slot):  # Each option is a group.
            _end_step(board, step_in_hand(board, setup).skip)
    else:
        if act == Act.SUMMON:
            _summon(board, setup, slot)
        board.repeats -= 1
        _repeat(board, setup)


@kernel
def _act(board: Board, setup: Setup, slots: int) -> None:
    step = step_in_hand(board, setup)
    if step.verb >= Verb.GROUP:
        _steer(board, setup, step, slots != 0)
        return
    count = 1 if step.per.gauge == Gauge.NONE else _count(board, setup, step)
    board.chosen, board.acted = slots, slots != 0
    if not slots:
        _end_step(board, 0)
    elif step.verb == Verb.MOVE:
        board.asking, board.choices = Act.MOVE_TO, free_slots(board, side_of(lowest_bit(slots)))
    elif step.verb == Verb.SWAP:
        _find_partner(board, setup, step)
    elif step.verb >= Verb.SUMMON:
        board.repeats, board.chosen, board.acted = count * step.amount, 0, count > 0
        _repeat(board, setup)
    else:
        _apply(board, setup, step, count)
        _end_step(board, 0)


@kernel
def _count(board: Board, setup: Setup, step: Step) -> int:
    if step.per.gauge < Gauge.OWN_ATTACK:
        return times(board, setup, board.plain, step, source_in_hand(board))
    totals = Totals()
    add_up(board, setup, totals)
    return times(board, setup, totals, step, source_in_hand(board))


@inline
def _apply(board: Board, setup: Setup, step: Step, count: int) -> None:
    """The verbs that need no further choice."""
    side, amount = controller(board), count * step.amount
    if step.verb == Verb.GET:
        for slot in bits(board.chosen):
            _change(board, slot, count * step.attack, amount)
    elif (step.verb == Verb.DESTROY) | (step.verb == Verb.SACRIFICE):
        for slot in bits(board.chosen):
            destroy(board, setup, slot)
    elif step.verb == Verb.SILENCE:
        for slot in bits(board.chosen):
            announce(Happening.SILENCED, board.cards[slot], slot)
            end_effects(board, slot)
    elif step.verb == Verb.DRAW:
        board.draws[side] = min(board.draws[side] + amount, MAX_PILE)
    elif step.verb == Verb.GAIN:
        announce(Happening.GAINED, side, amount)
        board.purse[side] += amount
    elif step.verb == Verb.STEAL:
        announce(Happening.STOLE, side, amount)
        board.thefts[side] += amount
    elif step.verb == Verb.SET:
        _set_attack(board, setup, count)
    elif step.verb == Verb.PROTECT:
        board.protected |= board.chosen
        for slot in bits(board.chosen):
            announce(Happening.PROTECTED, board.cards[slot], slot)


@inline
def _end_step(board: Board, skip: int) -> None:
    trigger = board.triggers[board.next_trigger]
    trigger.step += 1 + skip
    board.next_trigger += trigger.step == trigger.stop


@inline
def _change(board: Board, slot: int, attack: int, gold: int) -> None:
    announce(Happening.CHANGED, board.cards[slot], slot, attack, gold)
    board.plain.attack[slot] += attack
    board.plain.gold[slot] += gold


@kernel
def _set_attack(board: Board, setup: Setup, attack: int) -> None:
    totals = Totals()
    add_auras(board, setup, totals, Totals())
    for slot in bits(board.chosen):
        _change(board, slot, attack - totals.attack[slot], 0)


@inline
def _move(board: Board, setup: Setup, to: int) -> None:
    slot = lowest_bit(board.chosen)
    announce(Happening.MOVED, board.cards[slot], slot, to)
    trade_places(board, setup, slot, to)
    board.chosen = 1 << to
    _end_step(board, 0)


@kernel
def _find_partner(board: Board, setup: Setup, step: Step) -> None:
    partners = _partners(board, setup, step, source_in_hand(board), lowest_bit(board.chosen))
    if count_bits(partners) > 1:
        board.asking, board.choices = Act.SWAP_WITH, partners
    else:
        _swap(board, setup, lowest_bit(partners))


@kernel
def _swap(board: Board, setup: Setup, other: int) -> None:
    slot = lowest_bit(board.chosen)
    announce(Happening.SWAPPED, board.cards[slot], slot, board.cards[other], other)
    trade_places(board, setup, slot, other)
    board.chosen |= 1 << other
    _end_step(board, 0)


@kernel
def _summon(board: Board, setup: Setup, slot: int) -> None:
    token = step_in_hand(board, setup).token
    announce(Happening.SUMMONED, token, slot)
    enter(board, setup, token, slot)
    board.tokens |= 1 << slot
    board.chosen |= 1 << slot


@kernel
def _repeat(board: Board, setup: Setup) -> None:
    """Summon, discard or recall one card at a time, for as long as there is one."""
    step = step_in_hand(board, setup)
    while board.repeats:
        supply = _supply(board, setup, step, source_in_hand(board))
        if not supply:
            board.acted = False
            break
        if step.verb != Verb.SUMMON:
            board.asking = Act.DISCARD if step.verb == Verb.DISCARD else Act.RECALL
            return
        if count_bits(supply) > 1:
            board.asking, board.choices = Act.SUMMON, supply
            return
        _summon(board, setup, lowest_bit(supply))
        board.repeats -= 1
    _end_step(board, 0)


@kernel
def _steer(board: Board, setup: Setup, step: Step, happens: bool) -> None:
    """The verbs that only decide which steps come next. They never lead back."""
    if step.verb == Verb.END:
        board.acted = True
        _end_step(board, step.skip)
    elif not happens or (step.verb == Verb.HEAR and not _hears(board, setup, step)):
        board.acted = False
        _end_step(board, step.skip)
    elif step.verb == Verb.CHOOSE:
        board.asking, board.choices = Act.CHOOSE, (1 << step.amount) - 1
    else:
        _end_step(board, 0)


@inline
def _hears(board: Board, setup: Setup, step: Step) -> bool:
    """Whether the destroyed card is one that the ability waits for. It is then "its" card."""
    trigger, wanted = board.triggers[board.next_trigger], setup.selectors[step.second]
    source, is_own = trigger.source, trigger.timing == Timing.DESTROYED
    slot = source if is_own else board.heard
    if not wanted.places[source] >> slot & 1:
        return False
    if not passes(wanted, setup.cards[board.cards[slot]].traits):
        return False
    if not is_own:
        announce(Happening.TRIGGERED, board.cards[source], source, Timing.WITNESS)
    board.chosen = 1 << slot
    return True
