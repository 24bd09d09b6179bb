"""The course of a game: turns, priority, and the end."""

from simulator.engine.language.kernels import (
    add_into,
    add_where,
    announce,
    bits,
    clear,
    count_bits,
    inline,
    kernel,
    lowest_bit,
)
from simulator.engine.language.streams import Purpose, below, open_stream
from simulator.engine.protocol import NOBODY, Deal, Outcome, outcome_of_lead
from simulator.games.chaotic.rules.board import destinations, movers_of, relocate
from simulator.games.chaotic.rules.burst import (
    activate,
    aim,
    announce_next,
    cast,
    finish_run,
    resolve_top,
    strike,
)
from simulator.games.chaotic.rules.combat import (
    begin_showdown,
    begin_strikes,
    challenge,
    end_combat,
    engage,
    intercept,
    next_strike,
)
from simulator.games.chaotic.rules.damage import settle
from simulator.games.chaotic.rules.effects.continuous import cut_off
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.effects.refresh import note_text
from simulator.games.chaotic.rules.effects.resolve import act, finish_step, run_steps
from simulator.games.chaotic.rules.effects.selection import MUGIC_CARDS
from simulator.games.chaotic.rules.effects.support import after_moving
from simulator.games.chaotic.rules.effects.triggers import give_priority, trigger_all
from simulator.games.chaotic.rules.piles import (
    draw_attack,
    put_location_away,
    reveal_location,
    shuffle_deck,
)
from simulator.games.chaotic.rules.playable import has_play, pick_mugic
from simulator.games.chaotic.state.enums import Act, Happening, Phase, Scans, Timing, Type, Value
from simulator.games.chaotic.state.game import State, army_of, ask, parts_of
from simulator.games.chaotic.state.setup import NONE, STATS, Setup

MAX_ACTIONS = 5_000  # Resolutions in one turn.

_SHOWDOWN_TURNS = 3
_STARTING_ATTACKS = 2


@kernel
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    clear(state)
    state.asking = state.location = state.striker = NONE
    open_stream(state.table, deal.key, Purpose.TABLE)
    for side in range(2):
        open_stream(state.shuffles[side], deal.key, Purpose.SHUFFLE + side)
        deck = deal.decks[side]
        for entry in range(deck.size):
            _lay_out(state, setup, side, deck.cards[entry])
        for number in range(2 * side, 2 * side + 2):
            stack = state.decks[number]
            for piece in range(stack.total):
                stack.order[piece] = stack.total - 1 - piece
            stack.size = stack.total
            shuffle_deck(state, setup, number)
        for _ in range(_STARTING_ATTACKS):
            draw_attack(state, setup, side)
        state.decks[2 * side].opening = state.decks[2 * side].hand
    state.alive, state.equipped, state.held_mugic = state.army, state.gear & state.army, state.mugic
    state.altered, state.active = state.army, 1 - first
    find_able(state, setup)
    _next_turn(state, setup)
    _advance(state, setup)


@inline
def _next_free(used: int, side: int) -> int:
    return lowest_bit(army_of(side) & ~used)


@inline
def _lay_out(state: State, setup: Setup, side: int, card: int) -> None:
    printed = setup.cards[card]
    if printed.type == Type.CREATURE:
        _enlist(state, setup, _next_free(state.army, side), side, card)
    elif printed.type == Type.BATTLEGEAR:
        bearer = _next_free(state.gear, side)
        state.creatures[bearer].gear = card
        state.gear |= 1 << bearer
        if printed.face_up:
            state.face_up |= 1 << bearer
            note_text(state, state.gear_texts, printed.texts[0], bearer)
    elif printed.type == Type.MUGIC:
        piece = _next_free(state.mugic, side)
        state.mugic_cards[piece] = card
        state.mugic |= 1 << piece
    else:
        stack = state.decks[2 * side + (printed.type == Type.LOCATION)]
        stack.cards[stack.total] = card
        stack.total += 1
        add_into(state.profiles[side], printed.profile)


@inline
def _enlist(state: State, setup: Setup, creature: int, side: int, card: int) -> None:
    own, printed = state.creatures[creature], setup.cards[card]
    own.card, own.space, own.counters = card, setup.starts[creature], printed.counters
    state.army |= 1 << creature
    state.occupied[side] |= 1 << own.space
    state.tribes[printed.tribe] |= 1 << creature
    state.minions |= printed.minion << creature
    state.chieftains |= printed.chieftain << creature
    add_where(state.having, printed.traits, 1 << creature)
    for brainwashed in range(2):
        note_text(state, state.own_texts, printed.texts[brainwashed], creature)
    for stat in range(STATS):
        fives, scans = 1 if stat == Value.ENERGY else 2, setup.options.scans
        if scans == Scans.RANDOM:
            shift = below(state.shuffles[side], 2 * fives + 1) - fives
        else:
            shift = fives * ((scans == Scans.MAX) - (scans == Scans.MIN))
        lowest = min(printed.printed[stat], 5 if stat == Value.ENERGY else 0)
        own.scan[stat] = max(printed.printed[stat] + 5 * shift, lowest)


@kernel
def play(state: State, setup: Setup, move: int) -> None:
    choice, what, creature = parts_of(move)
    side, asked = state.to_move, state.asking
    state.asking = NONE
    if choice == Act.STRIKE:
        strike(state, setup, side, what)
    elif choice == Act.PASS:
        _pass(state)
    elif choice == Act.MOVE:
        _move(state, setup, creature, what)
    elif choice == Act.CAST:
        cast(state, setup, side, what, creature)
    elif choice == Act.USE:
        activate(state, side, what, creature)
    elif choice == Act.TARGET:
        aim(state, _thing_named(state, setup, asked, what))
    elif choice == Act.END:
        _end_moves(state)
    elif asked == Act.INTERCEPT:
        if choice == Act.INTERCEPT:
            intercept(state, what)
        engage(state, setup)
    elif choice == Act.SHOWDOWN and side == state.active:
        state.fighters[1 - side] = what
        ask(state, 1 - side, Act.SHOWDOWN, state.alive & army_of(side))
    elif choice == Act.SHOWDOWN:
        begin_showdown(state, setup, what)
    elif choice == Act.CHOOSE:
        act(state, setup, 1 << _thing_named(state, setup, asked, what))
    elif (choice == Act.YES) | (choice == Act.SKIP):
        act(state, setup, state.choices if choice == Act.YES else 0)
    else:
        finish_step(state, setup, side, choice, _thing_named(state, setup, asked, what))
    _advance(state, setup)


@kernel
def step_asking(state: State, setup: Setup, asked: int) -> int:
    """The step that a target or a choice is for."""
    if asked == Act.TARGET:
        entry = state.burst[state.announced]
        return setup.abilities[entry.ability].targets[entry.aimed]
    if asked == Act.RETARGET:
        return setup.abilities[state.burst[lowest_bit(state.run.it)].ability].targets[0]
    return state.run.step


@kernel
def kind_asked(state: State, setup: Setup, asked: int) -> int:
    """The `Kind` of thing to name, or 0."""
    if (asked != Act.TARGET) & (asked != Act.CHOOSE) & (asked != Act.RETARGET):
        return 0
    return setup.selectors[setup.steps[step_asking(state, setup, asked)].selector].kind


@inline
def _thing_named(state: State, setup: Setup, asked: int, what: int) -> int:
    """A move names a mugic by its card, which means the same in every redeal."""
    if kind_asked(state, setup, asked) & MUGIC_CARDS:
        return pick_mugic(state, state.choices, what)
    return what


@inline
def _pass(state: State) -> None:
    state.passes += 1
    state.priority ^= 1


@kernel
def _advance(state: State, setup: Setup) -> None:
    """Carry on until someone has a decision to make, or the game is over."""
    while state.asking == NONE and not state.is_cut_off:
        if state.run.active:
            run_steps(state, setup)
            if state.asking != NONE:
                break
            finish_run(state, setup)
            if state.is_cut_off:
                break
        settle(state, setup)
        for_a, for_b = state.alive & army_of(0) != 0, state.alive & army_of(1) != 0
        if not (for_a & for_b):
            state.outcome, state.to_move = outcome_of_lead(for_a - for_b), NOBODY
            return
        if state.announced < state.depth and not _announce_freely(state, setup):
            continue
        if state.depth == 0 and state.in_combat and count_bits(state.engaged) < 2:
            end_combat(state, setup)
        elif not _offer_priority(state, setup):
            state.actions += 1
            if state.actions > MAX_ACTIONS:
                cut_off(state)
            if state.depth:
                resolve_top(state, setup)
            else:
                _next_phase(state, setup)
    if state.is_cut_off:
        state.outcome, state.to_move = Outcome.CUT_OFF, NOBODY


@inline
def _announce_freely(state: State, setup: Setup) -> bool:
    """True if the next entry was the last, and its announcement asked and changed nothing."""
    is_done = announce_next(state, setup) and state.announced == state.depth
    return is_done and not (setup.watchful | state.is_cut_off)


@inline
def _offer_priority(state: State, setup: Setup) -> bool:
    """A player with nothing to add passes without a decision. False once both have passed."""
    while state.able and state.passes < 2:
        if state.able >> state.priority & 1 and has_play(state, setup, state.priority):
            ask(state, state.priority, Act.PASS, 0)
            return True
        _pass(state)
    state.passes = 2
    return False


@inline
def _next_phase(state: State, setup: Setup) -> None:
    if state.phase == Phase.STRIKE:
        next_strike(state, setup)
    elif state.phase == Phase.INITIATIVE:
        begin_strikes(state, setup)
    elif state.phase == Phase.RECOVERY:
        _next_turn(state, setup)
    elif _can_move(state, setup):
        ask(state, state.active, Act.MOVE, 0)
    else:
        _end_moves(state)


@inline
def _can_move(state: State, setup: Setup) -> bool:
    for creature in bits(movers_of(state)):  # noqa: SIM110 (kernels have no `any`)
        if destinations(state, setup, creature):
            return True
    return False


@inline
def _move(state: State, setup: Setup, creature: int, space: int) -> None:
    state.moved |= 1 << creature
    state.must_move = False
    relocate(state, creature, space)
    after_moving(state, setup, state.active)
    give_priority(state, state.active)
    if state.occupied[1 - state.active] >> space & 1:
        challenge(state, setup, creature, space)


@inline
def _end_moves(state: State) -> None:
    state.done_moving, state.phase = True, Phase.RECOVERY
    if state.turns - state.last_combat >= _SHOWDOWN_TURNS:
        announce(Happening.SHOWDOWN)
        ask(state, state.active, Act.SHOWDOWN, state.alive & army_of(1 - state.active))


@kernel
def _next_turn(state: State, setup: Setup) -> None:
    if state.turns == setup.options.max_turns:
        cut_off(state)
        return
    for creature in bits(state.alive):
        state.creatures[creature].damage = 0
    state.lasting_count = state.actions = state.moved = state.has_cast = 0
    state.arrived = state.just_revealed = state.silenced = state.silenced_gear = 0
    state.hive = state.done_moving = False
    put_location_away(state)

    state.turns += 1
    state.active ^= 1
    state.phase, state.must_move, state.stale = Phase.ACTION, setup.options.must_move, True
    announce(Happening.TURN, state.turns, state.active)
    give_priority(state, state.active)
    revealed = reveal_location(state, state.active)
    settle(state, setup)
    if revealed:
        trigger_all(state, setup, Timing.REVEALED)
