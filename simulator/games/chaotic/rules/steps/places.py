"""The verbs that move creatures about the board, and gear from one to another."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    inline,
    kernel,
    lowest_bit,
    union_where,
)
from simulator.games.chaotic.rules.board import free_spaces, relocate, spaces_under, swap_places
from simulator.games.chaotic.rules.effects.continuous import add_lasting
from simulator.games.chaotic.rules.effects.events import happen, note, propose, stir
from simulator.games.chaotic.rules.effects.readiness import find_able
from simulator.games.chaotic.rules.effects.refresh import refresh, update
from simulator.games.chaotic.rules.effects.selection import select_rare, spaces_of
from simulator.games.chaotic.rules.gear import conceal_gear, equip, reveal_gear, trade_gear
from simulator.games.chaotic.state.enums import (
    Act,
    Arrival,
    Flag,
    Happening,
    Kind,
    Phase,
    Timing,
    Where,
)
from simulator.games.chaotic.state.game import State, army_of, ask, bit, side_of
from simulator.games.chaotic.state.setup import EVERYONE, NONE, UPHEAVAL, Setup, Step
from simulator.games.chaotic.state.verbs import Verb


@kernel
def _spaces_for(state: State, setup: Setup, step: Step, side: int, creature: int) -> int:
    where, spaces = step.amount, free_spaces(state, setup)
    if where == Where.OWN_SIDE:
        return spaces & setup.halves[side]
    if where == Where.ADJACENT:
        return spaces & setup.neighbours[state.creatures[creature].space]
    if where == Where.MIRAGE:
        return spaces & bit(state.mirage_space)
    if where == Where.ANYWHERE:
        return spaces
    others = select_rare(state, setup, step.other, side, state.run.entry.source)
    theirs = spaces_of(state, setup.selectors[step.other].kind, others)
    return spaces & (union_where(setup.neighbours, theirs) if where == Where.BESIDE else theirs)


@kernel
def act_on_board(state: State, setup: Setup, step: Step, side: int, things: int) -> None:
    verb, creature, spaces = step.verb, lowest_bit(things), 0
    fixed, pair = state.barred[Timing.RELOCATED], 1 << creature | state.run.held
    if verb == Verb.READY:
        state.moved &= ~things
        state.spoiling |= things
    elif verb == Verb.SWAP:
        is_contested = spaces_under(state, pair) & state.occupied[0] & state.occupied[1]
        is_mixed = side_of(creature) != side_of(lowest_bit(state.run.held))
        if not (pair & (fixed | state.engaged) or (is_mixed and is_contested)):
            swap_places(state, lowest_bit(state.run.held), creature)
            happen(state, setup, Timing.RELOCATED, pair, 0, 0)
    elif verb == Verb.SEND:
        _send(state, pair & army_of(state.active), pair & army_of(1 - state.active))
    elif verb == Verb.REVIVE:
        spaces = _spaces_for(state, setup, step, side, creature)
        if spaces and not propose(state, setup, Timing.REVIVED, 1 << creature, 0, 0):
            spaces = 0
    elif setup.selectors[step.selector].kind == Kind.MIRAGE:
        repelled = spaces_under(state, state.flags[Flag.REPELS_MIRAGE] & state.alive)
        spaces = (setup.halves[0] | setup.halves[1]) & ~repelled
    else:
        movers = state.engaged if things & state.engaged else 1 << creature
        if things & movers == movers and not movers & (fixed | state.flags[Flag.ROOTED]):
            state.run.it, spaces = movers, _spaces_for(state, setup, step, side, lowest_bit(movers))
    if spaces:
        ask(state, side, Act.SPACE, spaces)


@inline
def _send(state: State, attackers: int, defenders: int) -> None:
    if attackers and defenders and state.phase == Phase.ACTION:
        state.spoiling |= EVERYONE if state.last_combat != state.turns else 0
        state.phase, state.contested = Phase.ENGAGE, state.creatures[lowest_bit(defenders)].space
        relocate(state, lowest_bit(attackers), state.contested)
        note(state, Timing.RELOCATED, attackers)


@kernel
def put_in_space(state: State, setup: Setup, step: Step, space: int) -> None:
    """The space that a step asked for has been named."""
    things = state.run.it
    if step.verb == Verb.REVIVE:
        _return_to_play(state, setup, lowest_bit(things), space)
    elif setup.selectors[step.selector].kind == Kind.MIRAGE:
        state.mirage_space = space
        announce(Happening.PLACED, NONE, space)
        stir(state, UPHEAVAL)
    else:
        for creature in bits(things):
            relocate(state, creature, space)
            announce(Happening.PLACED, creature, space)
        happen(state, setup, Timing.RELOCATED, things, 0, 0)


@inline
def _return_to_play(state: State, setup: Setup, creature: int, space: int) -> None:
    own = state.creatures[creature]
    own.space, own.counters = space, setup.cards[own.card].counters
    own.damage = own.tokens = own.dealt = own.taken = 0
    state.occupied[side_of(creature)] |= 1 << space
    state.alive |= 1 << creature
    state.altered |= 1 << creature
    for index in range(state.lasting_count):
        if state.lasting[index].step == Arrival.CREATURE:
            state.lasting[index].cards &= ~(1 << creature)
    state.arrived |= 1 << creature
    add_lasting(state, Arrival.CREATURE, 0, 1 << creature, 0)
    refresh(state, setup)
    find_able(state, setup)
    happen(state, setup, Timing.REVIVED, 1 << creature, 0, 0)


@kernel
def act_on_gear(state: State, setup: Setup, step: Step, things: int) -> None:
    verb, held = step.verb, state.run.held
    if verb == Verb.REVEAL:
        revealed = reveal_gear(state, setup, things)
        update(state, setup)
        happen(state, setup, Timing.GEAR_UP, revealed, 0, 0)
    elif verb == Verb.CONCEAL:
        conceal_gear(state, setup, things)
    elif verb == Verb.TRADE:
        trade_gear(state, setup, lowest_bit(held), lowest_bit(things))
    elif setup.selectors[step.other].kind == Kind.SPENT_GEAR:
        state.spent_gear ^= held
        equip(state, setup, lowest_bit(held), lowest_bit(things), True)
    else:
        trade_gear(state, setup, lowest_bit(held), lowest_bit(things))
