"""The path that every event takes.

It is *proposed*, and may be barred or replaced. The caller then applies it, and it *happens*: it is
noted, makes stale what depends on it, and triggers abilities. With no card that cares, each of
these is the test of one bit.

Triggers of one event go on the active player's first. A player's own go on in a fixed order:
creatures', gear's, the location's, then keywords.
"""

from simulator.engine.language.kernels import bits, clone, copy_into, either, inline, kernel
from simulator.games.chaotic.rules.effects.continuous import add_lasting
from simulator.games.chaotic.rules.effects.measures import describe, subjects, tests_hold
from simulator.games.chaotic.rules.effects.selection import select_rare, within_earshot
from simulator.games.chaotic.rules.effects.triggers import actor_of, trigger
from simulator.games.chaotic.state.enums import Actor, Manner, Span, Timing
from simulator.games.chaotic.state.game import Offer, State, bit, first_offer, side_of
from simulator.games.chaotic.state.setup import EVERYONE, MAX_VALUE, NONE, Ability, Scene, Setup
from simulator.games.chaotic.state.verbs import Verb


@inline
def note(state: State, event: int, things: int) -> None:
    if things:
        state.happened[event] |= things
        stir_among(state, event, things)


@inline
def stir(state: State, event: int) -> None:
    stir_among(state, event, EVERYONE)


@inline
def stir_among(state: State, event: int, things: int) -> None:
    if state.depends >> event & 1:
        state.stale |= (state.depends_widely >> event & 1 | things & state.concerned) != 0
    state.idle = either(state.awaited_events >> event & 1, 0, state.idle)


@inline
def propose(state: State, setup: Setup, event: int, things: int, amount: int, picked: int) -> int:
    """The things that it may happen to. For an event that happens to nothing, they are 1."""
    if state.hindered >> event & 1:
        things &= ~state.barred[event]
        return things & ~_tell(state, setup, event, things, amount, picked, True)
    return things


@inline
def happen(state: State, setup: Setup, event: int, things: int, amount: int, picked: int) -> None:
    note(state, event, things)
    if state.timings >> event & 1:
        _tell(state, setup, event, things, amount, picked, False)


@kernel
def _tell(
    state: State, setup: Setup, event: int, things: int, amount: int, picked: int, instead: bool
) -> int:
    news = Scene()
    describe(state, setup, news)
    news.amount, news.picked = min(amount, MAX_VALUE), picked
    return spread(state, setup, event, things, news, instead)


@kernel
def spread(state: State, setup: Setup, event: int, things: int, news: Scene, instead: bool) -> int:
    """Set off the replacements of an event, or else its triggers. Returns the things replaced."""
    replaced = 0
    if instead and state.run.active and state.run.entry.manner == Manner.INSTEAD:
        return 0
    for turn in range(2):
        for thing in bits(things & ~replaced):
            replaced |= (
                alert(state, setup, event, state.active ^ turn, thing, news, instead) << thing
            )
    return replaced


@inline
def alert(
    state: State, setup: Setup, event: int, side: int, thing: int, news: Scene, instead: bool
) -> bool:
    """Tell one side's abilities what happens to one thing. True if one of them replaces it."""
    first = first_offer(state, event, side)
    return first != NONE and _alert_from(state, setup, first, thing, news, instead)


@kernel
def _alert_from(
    state: State, setup: Setup, index: int, thing: int, news: Scene, instead: bool
) -> bool:
    while index != NONE:
        offer = state.offers[index]
        is_for_it = offer.side != NONE and _may_hear(state, setup, offer, thing, news, instead)
        if is_for_it and _alert_one(state, setup, offer, thing, news) and instead:
            return True
        index = offer.following
    return False


@inline
def _may_hear(
    state: State, setup: Setup, offer: Offer, thing: int, news: Scene, instead: bool
) -> bool:
    """The quick tests, which most events fail."""
    ability = setup.abilities[offer.ability]
    fits = (ability.manner == Manner.INSTEAD) == instead
    fits &= (ability.harm == 0) | (ability.harm & news.harm != 0)
    return fits & (within_earshot(setup, ability, offer.side, offer.source) >> thing & 1 != 0)


@kernel
def _alert_one(state: State, setup: Setup, offer: Offer, thing: int, news: Scene) -> bool:
    ability = setup.abilities[offer.ability]
    saved, it = clone(state.scene), state.run.it
    _set_scene(state, ability, offer, thing, news)
    is_heard = _hears(state, setup, ability, offer, thing)
    if is_heard:
        _answer(state, setup, ability, offer)
    copy_into(state.scene, saved)
    state.run.it = it
    return is_heard


@inline
def _set_scene(state: State, ability: Ability, offer: Offer, thing: int, news: Scene) -> None:
    scene = state.scene
    copy_into(scene, news)
    if ability.timing >= Timing.GEAR_UP:
        scene.subject, scene.side = thing, side_of(thing)
    else:
        scene.side = thing // 2 if ability.timing >= Timing.SHUFFLED else state.active
    scene.card = ability.card if scene.card == NONE else scene.card
    scene.marked = 0 if offer.given_by == NONE else state.lasting[offer.given_by].cards
    state.run.it = bit(scene.subject)


@kernel
def is_used_up(state: State, ability: Ability, source: int) -> bool:
    """Whether an ability for once a turn has had its turn."""
    for index in range(state.lasting_count if ability.once != NONE else 0):
        effect = state.lasting[index]
        if effect.step == ability.once and (source == NONE or effect.cards >> source & 1):
            return True
    return False


@inline
def _hears(state: State, setup: Setup, ability: Ability, offer: Offer, thing: int) -> bool:
    side, source, event = offer.side, offer.source, ability.timing
    if ability.subject != NONE:
        state.ghosts = 1 << thing if event == Timing.REVIVED else 0
        subjects_of_it = select_rare(state, setup, ability.subject, side, source)
        state.ghosts = 0
        if not subjects_of_it >> thing & 1:
            return False
    cause = bit(state.scene.place)
    if ability.cause != NONE and not select_rare(state, setup, ability.cause, side, source) & cause:
        return False
    first, stop = ability.first_test, ability.stop_test
    if not tests_hold(state, setup, first, stop, False, side, source, state.scene.subject):
        return False
    # What is about to leave play is not yet where the steps will look for it.
    is_early = event == Timing.DESTROYED or event == Timing.DISCARDED
    is_early |= event == Timing.GEAR_DESTROYED or event == Timing.GEAR_DISCARDED
    return not is_used_up(state, ability, source) and (
        is_early or _is_due(state, setup, ability, offer)
    )


@inline
def _is_due(state: State, setup: Setup, ability: Ability, offer: Offer) -> bool:
    """An ability whose every step is held back by a condition does not trigger at all."""
    index = ability.effects
    while index < ability.stop:
        step = setup.steps[index]
        side = actor_of(state, step.actor, offer.side)
        passed = (
            step.first_test == step.stop_test
            or step.actor == Actor.NAMED
            or (subjects(state, setup, step, side, offer.source) != 0)
        )
        if step.verb == Verb.GATE:
            index += 0 if passed else step.skip
        elif passed:
            return True
        index += 1
    return False


@inline
def _answer(state: State, setup: Setup, ability: Ability, offer: Offer) -> None:
    trigger(state, setup, offer.ability, offer.side, offer.source, 1, state.scene)
    if ability.once != NONE:
        add_lasting(
            state, ability.once, 0, EVERYONE if offer.source == NONE else 1 << offer.source, 0
        )
        state.lasting[state.lasting_count - 1].verb = Verb.ONCE
    if offer.given_by != NONE:
        effect = state.lasting[offer.given_by]
        if setup.steps[effect.step].span == Span.ONCE:
            effect.cards &= ~(1 << offer.source) if effect.verb == Verb.GRANT else 0
            offer.side, state.stale = NONE, True
