"""Battlegear: turning it over, losing it, and passing it on."""

from simulator.engine.language.kernels import announce, bits, kernel
from simulator.games.chaotic.rules.effects.continuous import add_lasting
from simulator.games.chaotic.rules.effects.events import happen, propose, stir
from simulator.games.chaotic.rules.effects.texts import ELSEWHERE, gear_text, note_text
from simulator.games.chaotic.rules.effects.triggers import forget_targets
from simulator.games.chaotic.state.enums import Arrival, Happening, Kind, Span, Timing
from simulator.games.chaotic.state.game import State, gear_of, side_of
from simulator.games.chaotic.state.setup import UPHEAVAL, Setup


@kernel
def reveal_gear(state: State, setup: Setup, bearers: int) -> int:
    """Returns the bearers whose gear was face down. The caller makes `GEAR_UP` happen to them."""
    bearers &= state.equipped & ~state.face_up
    if bearers:
        state.face_up |= bearers
        state.just_revealed |= bearers
        add_lasting(state, Arrival.GEAR, 0, bearers, 0)
    for bearer in bits(bearers):
        announce(Happening.GEAR_REVEALED, bearer)
        state.shown_gear |= 1 << state.creatures[bearer].gear
        state.used_gear |= 1 << state.creatures[bearer].gear
        note_text(state, state.gear_texts, gear_text(state, setup, bearer), bearer)
    return bearers


@kernel
def _lapse(state: State, setup: Setup, bearers: int) -> None:
    """Their gear is no longer face up."""
    state.face_up &= ~bearers
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        is_tied = effect.step >= 0 and setup.steps[effect.step].span == Span.FACE_UP
        if is_tied or effect.step == Arrival.GEAR:
            effect.cards &= ~bearers


@kernel
def conceal_gear(state: State, setup: Setup, bearers: int) -> None:
    bearers = propose(state, setup, Timing.GEAR_DOWN, bearers & state.face_up, 0, 0)
    happen(state, setup, Timing.GEAR_DOWN, bearers, 0, 0)
    _lapse(state, setup, bearers)
    for bearer in bits(bearers):
        announce(Happening.GEAR_HIDDEN, bearer)


@kernel
def unequip(state: State, setup: Setup, bearers: int) -> None:
    if bearers:
        stir(state, UPHEAVAL)
    _lapse(state, setup, bearers)
    state.equipped &= ~bearers
    state.silenced_gear &= ~bearers
    forget_targets(state, setup, Kind.GEAR, bearers)


@kernel
def discard_gear(state: State, setup: Setup, bearers: int, is_destroyed: bool) -> None:
    bearers &= state.equipped
    if is_destroyed:
        happen(state, setup, Timing.GEAR_DESTROYED, bearers, 0, 0)
    spent = propose(state, setup, Timing.GEAR_DISCARDED, bearers, 0, 0)
    happen(state, setup, Timing.GEAR_DISCARDED, spent, 0, 0)
    for bearer in bits(bearers):
        piece, card = state.creatures[bearer].gear, setup.cards[gear_of(state, bearer)]
        state.shown_gear |= 1 << piece
        state.spent_gear |= (spent >> bearer & 1) << piece
        state.buried_gear |= card.acts_elsewhere << piece
        state.retyping_elsewhere |= card.texts[ELSEWHERE].retypes
    unequip(state, setup, bearers)


@kernel
def equip(state: State, setup: Setup, piece: int, bearer: int, face_up: bool) -> None:
    """Gear that changes sides is seen by both."""
    state.creatures[bearer].gear = piece
    state.equipped |= 1 << bearer
    state.altered |= 1 << bearer
    state.shown_gear |= (side_of(piece) != side_of(bearer)) << piece
    stir(state, UPHEAVAL)
    if face_up:
        reveal_gear(state, setup, 1 << bearer)


@kernel
def trade_gear(state: State, setup: Setup, one: int, other: int) -> None:
    had, face_up = state.equipped, state.face_up
    ones, others = state.creatures[one].gear, state.creatures[other].gear
    unequip(state, setup, 1 << one | 1 << other)
    if had >> one & 1:
        equip(state, setup, ones, other, face_up >> one & 1 != 0)
    if had >> other & 1:
        equip(state, setup, others, one, face_up >> other & 1 != 0)
