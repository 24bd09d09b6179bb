"""Lists what a player with priority can play.

Most searches fail, and would fail again. So a side with nothing is *idle*, and is not searched,
until a refresh, `find_able`, or a change that one of its mugic or abilities awaits. The abilities
that trigger "as soon as" something holds are idle in the same way.
"""

from simulator.engine.language.kernels import bits, either, inline, kernel, lowest_bit, where_equal
from simulator.engine.language.records import I64, record
from simulator.engine.protocol import add_move
from simulator.games.chaotic.rules.effects.events import happen
from simulator.games.chaotic.rules.effects.readiness import can_afford
from simulator.games.chaotic.rules.effects.selection import kind_of
from simulator.games.chaotic.rules.playable import can_activate, casters_of, lacks_element
from simulator.games.chaotic.state.enums import Act, Timing
from simulator.games.chaotic.state.game import MAX_RESPONSES, State, army_of, first_offer, make_move
from simulator.games.chaotic.state.setup import ANYTHING, ELEMENT_VALUES, NONE, Ability, Setup
from simulator.games.chaotic.state.verbs import Verb

_WATCHERS = 1 << 2  # In `State.idle`, after the sides' bits.
_ON_PLAYS = 1 << Verb.PAYS | 1 << Verb.WARD  # The rules that may have conditions on a play.


@record
class Awaited:
    kinds: I64
    events: I64
    values: I64


@kernel
def has_play(state: State, setup: Setup, side: int) -> bool:
    """If so, `state.plays` lists them."""
    if state.depth >= MAX_RESPONSES:
        return False
    awaited = Awaited()
    if _search(state, setup, side, awaited):
        return True
    if _can_wait(state, setup, side, awaited):
        _make_idle(state, 1 << side, awaited)
    return False


@kernel
def _search(state: State, setup: Setup, side: int, awaited: Awaited) -> bool:
    plays = state.plays
    plays.size, plays.items[0] = 1, Act.PASS
    index = first_offer(state, Timing.ACTIVATED, side) if state.may_activate >> side & 1 else NONE
    while index != NONE:
        offer = state.offers[index]
        ability = setup.abilities[offer.ability]
        if lacks_element(state, ability, offer.source):
            awaited.values |= ELEMENT_VALUES
        elif can_afford(state, setup, offer.ability, offer.source):
            if can_activate(state, setup, ability, offer):
                add_move(plays, make_move(Act.USE, offer.ability, offer.source))
            _add(awaited, ability)
        index = offer.following
    pieces = state.castable & army_of(side)
    while pieces:
        piece = lowest_bit(either(pieces & state.held_mugic, pieces & state.held_mugic, pieces))
        card = state.mugic_cards[piece]
        pieces &= ~where_equal(state.mugic_cards, card)
        for caster in bits(casters_of(state, setup, piece, side)):
            add_move(plays, make_move(Act.CAST, card, caster))
        _add(awaited, setup.abilities[setup.cards[card].spell])
    return plays.size > 1


@kernel
def review_plays(state: State, setup: Setup) -> None:
    """List them again after a redeal, which may have changed the player's own cards."""
    if state.asking == Act.PASS:
        _search(state, setup, state.to_move, Awaited())


@inline
def is_watching(state: State) -> bool:
    return state.timings >> Timing.ANY_MOMENT & 1 != 0 and not state.idle & _WATCHERS


@kernel
def watch(state: State, setup: Setup) -> None:
    """Set off the "as soon as" abilities that are due."""
    depth, awaited = state.depth, Awaited()
    happen(state, setup, Timing.ANY_MOMENT, 1, 0, 0)
    for side in range(2):
        index = first_offer(state, Timing.ANY_MOMENT, side)
        while index != NONE:
            _add(awaited, setup.abilities[state.offers[index].ability])
            index = state.offers[index].following
    if state.depth == depth and awaited.events != ANYTHING:
        _make_idle(state, _WATCHERS, awaited)


@inline
def _make_idle(state: State, idle: int, awaited: Awaited) -> None:
    state.awaited_kinds = awaited.kinds | either(state.idle, state.awaited_kinds, 0)
    state.awaited_events = awaited.events | either(state.idle, state.awaited_events, 0)
    state.awaited_values = awaited.values | either(state.idle, state.awaited_values, 0)
    state.idle |= idle


@inline
def _add(awaited: Awaited, ability: Ability) -> None:
    awaited.kinds |= ability.awaited_kinds
    awaited.events |= ability.awaited_events
    awaited.values |= ability.awaited_values


@inline
def _can_wait(state: State, setup: Setup, side: int, awaited: Awaited) -> bool:
    can_wait, late = awaited.events != ANYTHING, 0
    for place in range(state.depth if awaited.kinds else 0):
        can_wait &= kind_of(setup, state.burst[place]) & awaited.kinds == 0
    for index in range(state.rule_count if state.verbs & _ON_PLAYS else 0):
        rule = state.rules[index]
        late |= setup.steps[rule.step].late << rule.verb
    can_wait &= not late >> Verb.PAYS & 1
    # A ward may lift unnoticed, so see if it is the cause. Nobody is offered what this lists.
    if can_wait and late >> Verb.WARD & 1:
        state.verbs ^= 1 << Verb.WARD
        can_wait = not _search(state, setup, side, awaited)
        state.verbs ^= 1 << Verb.WARD
    return can_wait
