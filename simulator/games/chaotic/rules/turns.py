"""The course of a game: turns, priority, and the end."""

from simulator.engine.language.kernels import (
    add_into,
    announce,
    bits,
    clear,
    clear_before,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
)
from simulator.engine.language.streams import Purpose, below, open_stream
from simulator.engine.protocol import NOBODY, Deal, Outcome, outcome_of_lead
from simulator.games.chaotic.rules.board import (
    destinations,
    find_compelled,
    movers_of,
    relocate,
    standing_on,
)
from simulator.games.chaotic.rules.burst import (
    activate,
    aim,
    announce_next,
    cast,
    finish_run,
    put_next,
    resolve_top,
    strike,
)
from simulator.games.chaotic.rules.choices import thing_named
from simulator.games.chaotic.rules.combat import (
    begin_showdown,
    begin_strikes,
    contest,
    end_combat,
    engage,
    intercept,
    next_strike,
    offer_strike,
)
from simulator.games.chaotic.rules.damage import settle
from simulator.games.chaotic.rules.effects.continuous import end_lasting
from simulator.games.chaotic.rules.effects.events import happen, stir
from simulator.games.chaotic.rules.effects.support import after_moving
from simulator.games.chaotic.rules.effects.texts import note_text
from simulator.games.chaotic.rules.effects.triggers import give_priority
from simulator.games.chaotic.rules.effects.types import enrol
from simulator.games.chaotic.rules.locations import put_location_away, reveal_location
from simulator.games.chaotic.rules.piles import draw_attack, shuffle_deck
from simulator.games.chaotic.rules.priority import has_play, is_watching, watch
from simulator.games.chaotic.rules.steps.run import act, finish_step, run_steps
from simulator.games.chaotic.state.enums import (
    Act,
    Flag,
    Happening,
    Manner,
    Phase,
    Scans,
    Timing,
    Type,
    Value,
)
from simulator.games.chaotic.state.game import (
    MAX_ACTIONS,
    State,
    army_of,
    ask,
    cut_off,
    flagged,
    parts_of,
)
from simulator.games.chaotic.state.setup import CROSSES_MIRAGE, NONE, STATS, UPHEAVAL, Setup
from simulator.games.chaotic.state.verbs import Verb

_SHOWDOWN_TURNS = 3
_STARTING_ATTACKS = 2


@kernel
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    clear_before(state, state.values)
    state.asking = state.location = state.striker = state.mirage = state.mirage_space = NONE
    state.stale, state.discount = True, NONE  # So that the first refresh finds the casters.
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
    _next_turn(state, setup)
    _advance(state, setup)


@inline
def _next_free(used: int, side: int) -> int:
    return lowest_bit(army_of(side) & ~used)


@inline
def _lay_out(state: State, setup: Setup, side: int, card: int) -> None:
    printed = setup.cards[card]
    # A first location too can be replaced. The refresh that this asks for finds out if it is.
    state.hindered |= printed.minds_locations << Timing.GIVES_LOCATION
    if printed.type == Type.CREATURE:
        _enlist(state, setup, _next_free(state.army, side), side, card)
    elif printed.type == Type.BATTLEGEAR:
        bearer = _next_free(state.gear, side)
        state.creatures[bearer].gear, state.gear_cards[bearer] = bearer, card
        state.gear |= 1 << bearer
        if printed.face_up:
            state.face_up |= 1 << bearer
            state.shown_gear = state.used_gear = state.face_up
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
    own.gear = own.gear if state.gear >> creature & 1 else NONE
    state.buried |= printed.acts_elsewhere << creature
    enrol(state, printed, creature)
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
        activate(state, setup, side, what, creature)
    elif asked == Act.TARGET:
        aim(state, NONE if choice == Act.SKIP else thing_named(state, setup, asked, what))
    elif choice == Act.NEXT:
        put_next(state, what)
    elif choice == Act.END:
        _end_moves(state)
    elif asked == Act.INTERCEPT:
        if choice == Act.INTERCEPT:
            intercept(state, setup, what)
        engage(state, setup)
    elif choice == Act.SHOWDOWN and side == state.active:
        state.fighters[1 - side] = what
        ask(state, 1 - side, Act.SHOWDOWN, state.alive & army_of(side))
    elif choice == Act.SHOWDOWN:
        begin_showdown(state, setup, what)
    elif choice == Act.CHOOSE:
        act(state, setup, 1 << thing_named(state, setup, asked, what))
    elif (choice == Act.YES) | (choice == Act.SKIP):
        act(state, setup, state.choices if choice == Act.YES else 0)
    else:
        finish_step(state, setup, side, choice, thing_named(state, setup, asked, what))
    _advance(state, setup)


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
        if is_watching(state) and not _is_urgent(state):
            watch(state, setup)
        if state.announced < state.depth and not _announce_freely(state, setup):
            continue
        if state.is_trial and state.depth == 0:
            return
        state.fading = either(state.depth, state.fading, 0)
        if state.depth == 0 and state.in_combat and count_bits(state.engaged) < 2:
            end_combat(state, setup)
        elif not (state.able & ~state.idle and _offer_priority(state, setup)):
            state.passes = 2 if state.depth == 0 or not _is_urgent(state) else state.passes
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
    return is_done and not (state.watchful | state.stale | state.is_cut_off)


@inline
def _is_urgent(state: State) -> bool:
    """Whether what comes next happens with no chance to respond."""
    if state.depth:
        return state.burst[state.depth - 1].manner != Manner.ON_THE_BURST
    return state.phase >= Phase.PLAY


@inline
def _offer_priority(state: State, setup: Setup) -> bool:
    """A player with nothing to add passes without a decision. False once both have passed."""
    while state.passes < 2 and not (state.is_trial or _is_urgent(state)):
        hopeful = state.able & ~state.idle
        if hopeful >> state.priority & 1 and has_play(state, setup, state.priority):
            ask(state, state.priority, Act.PASS, 0)
            return True
        _pass(state)
    return False


@inline
def _next_phase(state: State, setup: Setup) -> None:
    if state.phase == Phase.STRIKE:
        next_strike(state, setup)
    elif state.phase == Phase.INITIATIVE:
        begin_strikes(state, setup)
    elif state.phase == Phase.ACTION:
        _offer_moves(state, setup)
    elif state.phase == Phase.PLAY:
        offer_strike(state, setup)
    elif state.phase == Phase.CHALLENGE or state.phase == Phase.ENGAGE:
        contest(state, setup, state.phase == Phase.CHALLENGE)
    else:
        _end_turn(state, setup)


@inline
def _offer_moves(state: State, setup: Setup) -> None:
    state.compelled = 0
    if state.verbs >> Verb.FLAG & 1:
        find_compelled(state, setup)
    if _can_move(state, setup):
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
    state.must_move, state.contested = False, space
    is_attack = state.occupied[1 - state.active] >> space & 1
    give_priority(state, state.active)
    happen(state, setup, Timing.LEAVES, 1 << creature, 0, 0)
    if state.mirage_space == space or state.mirage_space == state.creatures[creature].space:
        stir(state, CROSSES_MIRAGE)
    if is_attack and flagged(state, Flag.PULLS, creature):
        state.contested = state.creatures[creature].space
        relocate(state, lowest_bit(standing_on(state, 1 << space)), state.contested)
        stir(state, Timing.RELOCATED)
    else:
        relocate(state, creature, space)
    happen(state, setup, Timing.MOVES, 1 << creature, 0, 0)
    after_moving(state, setup, state.active)
    if is_attack:
        state.spoiling, state.phase = 0, Phase.CHALLENGE
        happen(state, setup, Timing.STARTS_COMBAT, 1 << creature, 0, 0)
        settle(state, setup)
        if state.depth == 0:
            contest(state, setup, True)


@inline
def _end_moves(state: State) -> None:
    state.done_moving, state.phase = True, Phase.RECOVERY
    if state.turns - state.last_combat >= _SHOWDOWN_TURNS:
        announce(Happening.SHOWDOWN)
        ask(state, state.active, Act.SHOWDOWN, state.alive & army_of(1 - state.active))


@kernel
def _end_turn(state: State, setup: Setup) -> None:
    """It waits at each stage for what that put on the burst."""
    if state.phase == Phase.RECOVERY:
        state.phase = Phase.TURN_END
        happen(state, setup, Timing.TURN_END, 1, 0, 0)
    if state.depth == 0:
        state.phase = Phase.NEW_TURN
        put_location_away(state, setup)
    if state.depth == 0:
        _next_turn(state, setup)


@kernel
def _next_turn(state: State, setup: Setup) -> None:
    if state.turns == setup.options.max_turns:
        cut_off(state)
        return
    for creature in bits(state.alive):
        own = state.creatures[creature]
        own.damage = own.dealt = own.taken = 0
    end_lasting(state, setup)
    clear(state.happened)
    state.actions = state.moved = state.has_cast = state.spoiling = 0
    state.arrived = state.just_revealed = state.silenced = state.silenced_gear = 0
    state.hive = state.done_moving = False
    state.turns += 1
    state.active ^= 1
    state.phase, state.must_move = Phase.ACTION, setup.options.must_move
    stir(state, UPHEAVAL)
    announce(Happening.TURN, state.turns, state.active)
    give_priority(state, state.active)
    reveal_location(state, setup, state.active)
    settle(state, setup)
    if state.timings >> Timing.TURN_START & 1:
        happen(state, setup, Timing.TURN_START, 1, 0, 0)
