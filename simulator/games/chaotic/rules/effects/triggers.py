"""Putting things on the burst, and the abilities that keywords trigger."""

from simulator.engine.language.kernels import announce, bits, copy_into, inline, kernel
from simulator.games.chaotic.state.enums import Actor, Flag, Happening, Keyword, Manner, Value
from simulator.games.chaotic.state.game import (
    MAX_BURST,
    RUNNING,
    State,
    army_of,
    bit,
    cut_off,
    elements_of,
    flagged,
    is_unseen,
    side_of,
)
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENTS,
    NONE,
    STATS,
    Entry,
    Scene,
    Setup,
)

WATER = 8


@inline
def push(state: State, setup: Setup, ability: int, side: int, source: int, piece: int) -> None:
    entry = state.burst[state.depth]
    copy_into(entry, setup.blank)
    entry.ability, entry.side, entry.source, entry.piece = ability, side, source, piece
    entry.scene.card = setup.abilities[ability].card
    state.depth += 1


@inline
def has_room_on_burst(state: State) -> bool:
    """A game whose burst has none is cut off."""
    if state.depth == MAX_BURST:
        cut_off(state)
    return state.depth < MAX_BURST


@inline
def give_priority(state: State, side: int) -> None:
    state.priority, state.passes = side, 0


@inline
def actor_of(state: State, actor: int, controller: int) -> int:
    if actor == Actor.CONTROLLER:
        return controller
    if actor <= Actor.WAITING:
        return state.active ^ (actor == Actor.WAITING)
    if actor == Actor.OPPONENT:
        return 1 - controller
    return state.run.player if actor == Actor.NAMED else state.scene.side


@kernel
def swap_entries(state: State, place: int, other: int) -> None:
    entry = Entry()
    copy_into(entry, state.burst[place])
    copy_into(state.burst[place], state.burst[other])
    copy_into(state.burst[other], entry)


@kernel
def trigger(
    state: State, setup: Setup, ability: int, side: int, source: int, times: int, scene: Scene
) -> None:
    """It goes under any entries that are to happen at once."""
    if not has_room_on_burst(state):
        return
    announce(Happening.TRIGGERED, ability, source, times)
    push(state, setup, ability, side, source, NONE)
    place = state.depth - 1
    entry = state.burst[place]
    entry.times, entry.manner = times, setup.abilities[ability].manner
    copy_into(entry.scene, scene)
    entry.scene.place = NONE if scene.place == RUNNING else scene.place
    entry.scene.targeted = 0
    if entry.manner != Manner.ON_THE_BURST:
        return
    while place and state.burst[place - 1].manner != Manner.ON_THE_BURST:
        swap_entries(state, place, place - 1)
        place -= 1
    state.announced = min(state.announced, place)
    if state.passes == 2:  # The burst was resolving, and opens again.
        give_priority(state, state.active)


@inline
def _trigger_keyword(state: State, setup: Setup, keyword: int, creature: int, times: int) -> None:
    if times:
        trigger(state, setup, keyword, side_of(creature), creature, times, setup.blank.scene)


@inline
def trigger_opening(state: State, setup: Setup, side: int) -> None:
    """A side's keywords at the start of a combat."""
    creature, other = state.fighters[side], state.fighters[1 - side]
    own, foe = state.values[creature], state.values[other]
    for stat in range(STATS):
        times = own[Value.INTIMIDATE + stat]
        _trigger_keyword(state, setup, Keyword.INTIMIDATE + stat, creature, times)
    for element in range(ELEMENTS):
        proof = own[Value.PROOF + element] if elements_of(foe) >> element & 1 else 0
        _trigger_keyword(state, setup, Keyword.PROOF, creature, proof)
    unseen = (own[Value.UNSEEN_DISARM] > 0) & is_unseen(state, creature, other)
    is_sure = (own[Value.DISARM] > 0) | unseen & flagged(state, Flag.SEES_INVISIBLE, creature)
    _trigger_keyword(state, setup, Keyword.DISARM, creature, is_sure)
    _trigger_keyword(state, setup, Keyword.UNSEEN_DISARM, creature, unseen & (not is_sure))


@inline
def trigger_attack_played(state: State, setup: Setup, creature: int) -> None:
    own = state.values[creature]
    _trigger_keyword(state, setup, Keyword.RECKLESSNESS, creature, own[Value.RECKLESSNESS])
    for stat in range(DISCIPLINES):
        _trigger_keyword(state, setup, Keyword.EXHAUST + stat, creature, own[Value.EXHAUST + stat])


@inline
def trigger_fluidmorph(state: State, setup: Setup, side: int) -> None:
    for ally in bits(state.fluid & state.alive & army_of(side)):
        _trigger_keyword(
            state, setup, Keyword.FLUIDMORPH, ally, state.values[ally][Value.FLUIDMORPH]
        )


@kernel
def forget_targets(state: State, setup: Setup, kind: int, things: int) -> None:
    """They have left play, and are no longer anything's target even if they return."""
    for place in range(state.depth):
        entry = state.burst[place]
        ability = setup.abilities[entry.ability]
        for target in range(ability.target_count):
            selector = setup.selectors[setup.steps[ability.targets[target]].selector]
            if selector.kind == kind and things & bit(entry.targets[target]):
                entry.targets[target] = NONE
