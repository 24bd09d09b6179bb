"""The verbs that change what is on the burst."""

from simulator.engine.language.kernels import inline, kernel
from simulator.games.chaotic.rules.effects.continuous import values_of
from simulator.games.chaotic.rules.effects.selection import ON_THE_BURST
from simulator.games.chaotic.rules.effects.triggers import has_room_on_burst, push
from simulator.games.chaotic.rules.playable import targets_for
from simulator.games.chaotic.state.enums import Act, Fate
from simulator.games.chaotic.state.game import State, ask, bit, entry_at
from simulator.games.chaotic.state.setup import MAX_VALUE, NONE, Entry, Setup, Step
from simulator.games.chaotic.state.verbs import Verb

MAX_DOUBLINGS = 8


@kernel
def act_on_entry(
    state: State, setup: Setup, step: Step, side: int, place: int, amount: int
) -> None:
    verb, entry = step.verb, entry_at(state, place)
    if verb == Verb.NEGATE:
        entry.negated = True
    elif verb == Verb.REDIRECT:
        _offer_new_targets(state, setup, side, place)
    elif verb == Verb.COPY:
        _copy(state, setup, side, entry)
    elif verb == Verb.SET_DAMAGE:
        entry.damage = amount
    elif verb == Verb.BOOST:
        entry.more = min(entry.more + max(amount, 0), MAX_VALUE)
        entry.less = min(entry.less - min(amount, 0), MAX_VALUE)
    elif verb == Verb.DOUBLE:
        entry.doublings = min(entry.doublings + 1, MAX_DOUBLINGS)
    elif verb == Verb.CAP:
        entry.cap = amount
    elif verb == Verb.COLOUR:
        entry.elements |= values_of(state, setup, step)
    elif verb == Verb.FIRST:
        entry.is_first = amount != 0
    elif verb == Verb.SILENCE:
        entry.silenced = True
    elif verb == Verb.STEADY:
        entry.steady = True
    else:
        entry.fate = Fate.HAND if verb == Verb.RECALL else Fate.BOTTOM


@inline
def _copy(state: State, setup: Setup, side: int, original: Entry) -> None:
    if has_room_on_burst(state):
        push(state, setup, original.ability, side, original.source, NONE)
        copy = state.burst[state.depth - 1]
        copy.is_copy = True
        copy.scene.spent, copy.scene.noted = original.scene.spent, original.scene.noted


@inline
def _offer_new_targets(state: State, setup: Setup, side: int, place: int) -> None:
    """The new target must be legal for whoever played it. With no other, it keeps the old."""
    entry = entry_at(state, place)
    ability = setup.abilities[entry.ability]
    if ability.target_count == 1:
        step = setup.steps[ability.targets[0]]
        things = targets_for(state, setup, step, entry.side, entry.source) & ~bit(entry.targets[0])
        if setup.selectors[step.selector].kind & ON_THE_BURST:
            things &= (1 << place) - 1
        if things:
            ask(state, side, Act.RETARGET, things)
