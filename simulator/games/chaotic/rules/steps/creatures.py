"""The verbs that change creatures: their values, damage, counters and infection."""

from simulator.engine.language.kernels import (
    announce,
    bits,
    inline,
    kernel,
    lowest_bit,
    where_at_least,
)
from simulator.games.chaotic.rules.damage import Blow, defeat, heal, hurt, modified
from simulator.games.chaotic.rules.effects.continuous import make_last, reach_of, values_of
from simulator.games.chaotic.rules.effects.events import happen, propose, stir
from simulator.games.chaotic.rules.effects.readiness import find_able_among
from simulator.games.chaotic.rules.effects.refresh import update
from simulator.games.chaotic.rules.effects.selection import select_rare
from simulator.games.chaotic.rules.gear import discard_gear
from simulator.games.chaotic.rules.playable import cost_of, purse_of
from simulator.games.chaotic.state.enums import Act, Happening, Harm, Kind, Stage, Timing, Value
from simulator.games.chaotic.state.game import State, army_of, ask, bit, elements_of, side_of
from simulator.games.chaotic.state.setup import (
    ELEMENT_VALUES,
    ELEMENTS,
    MAX_REPEATS,
    MAX_VALUE,
    NONE,
    Setup,
    Step,
)
from simulator.games.chaotic.state.verbs import Verb

_CHANGES = (1 << Timing.GAINS_COUNTER) - (1 << Timing.GAINS_ENERGY)
_DISCIPLINE_CHANGES = 1 << Timing.GAINS_DISCIPLINES | 1 << Timing.LOSES_DISCIPLINES


@inline
def event_of(values: int, gains: bool) -> int:
    """The event of a change to some values, or `MUGIC`, which is none."""
    if values & 0xF:
        return Timing.GAINS_DISCIPLINES if gains else Timing.LOSES_DISCIPLINES
    if values >> Value.ENERGY & 1:
        return Timing.GAINS_ENERGY if gains else Timing.LOSES_ENERGY
    if values & ELEMENT_VALUES:
        return Timing.GAINS_ELEMENT if gains else Timing.LOSES_ELEMENT
    is_seen = values >> Value.INVISIBILITY & 1 and not gains
    return Timing.LOSES_INVISIBILITY if is_seen else Timing.MUGIC


@inline
def put_in_force(
    state: State, setup: Setup, step: Step, side: int, things: int, amount: int
) -> None:
    """A continuous step that has resolved."""
    values, verb = values_of(state, setup, step), step.verb
    if verb == Verb.LOSE_ABILITIES:
        kind = setup.selectors[step.selector].kind
        state.silenced |= things if kind == Kind.CREATURE else 0
        state.silenced_gear |= things if kind == Kind.GEAR else 0
        state.silenced_location |= kind == Kind.LOCATION
    elif (verb == Verb.FORBID or verb == Verb.PAYS) and state.scene.card != NONE:
        values = setup.cards[state.scene.card].family + 1  # For "alike".
    is_heeded = (state.timings | state.hindered) & _CHANGES or state.run.entry.steady
    if is_heeded and verb <= Verb.LOSE and step.stage != Stage.BAR:
        for creature in bits(things):
            change(state, setup, side, creature, values, amount)
    else:
        make_last(state, setup, side, amount, reach_of(step, things), values)


@kernel
def change(state: State, setup: Setup, side: int, creature: int, values: int, amount: int) -> None:
    """One creature's gain or loss by the step in hand, as an event."""
    is_loss = setup.steps[state.run.step].verb == Verb.LOSE
    event, changed = event_of(values, amount > 0), values & 0xF
    if values & ELEMENT_VALUES:
        had = elements_of(state.values[creature])
        changed = values >> Value.ELEMENT & (had if is_loss else ~had) & 0xF
    size = abs(amount)
    if event == Timing.LOSES_DISCIPLINES:  # None loses more than it has.
        own, most = state.values[creature], 0
        changed &= where_at_least(own, 1)
        for stat in bits(changed):
            most = max(most, own[stat])
        size = min(size, most)
    is_real = changed != 0 if values & ELEMENT_VALUES else is_loss or size != 0
    if state.run.entry.steady and _DISCIPLINE_CHANGES >> event & 1:
        return
    if is_real and not propose(state, setup, event, 1 << creature, size, changed):
        announce(Happening.PREVENTED, event)
        return
    make_last(state, setup, side, amount, 1 << creature, values)
    if is_real and event != Timing.MUGIC:
        if state.timings >> event & 1:  # A trigger's condition sees the new value.
            update(state, setup)
        happen(state, setup, event, 1 << creature, size, changed)


@kernel
def change_counters(state: State, setup: Setup, creature: int, amount: int) -> None:
    own = state.creatures[creature]
    amount = min(max(amount, -own.counters), MAX_VALUE - own.counters)
    if amount > 0 and not propose(state, setup, Timing.GAINS_COUNTER, 1 << creature, amount, 0):
        announce(Happening.PREVENTED, Timing.GAINS_COUNTER)
    elif amount:
        own.counters += amount
        event = Timing.GAINS_COUNTER if amount > 0 else Timing.LOSES_COUNTER
        happen(state, setup, event, 1 << creature, abs(amount), 0)
    find_able_among(state, setup, army_of(side_of(creature)))


@kernel
def act_on_creatures(
    state: State, setup: Setup, step: Step, side: int, things: int, amount: int
) -> None:
    verb = step.verb
    if verb == Verb.TOKENS:
        stir(state, Timing.GAINS_COUNTER)
    if verb == Verb.DESTROY or verb == Verb.SACRIFICE:
        _destroy(state, setup, step, things)
    elif verb == Verb.HIVE or verb == Verb.END_HIVE:
        event = Timing.HIVE_ON if verb == Verb.HIVE else Timing.HIVE_OFF
        if state.hive != (verb == Verb.HIVE) and propose(state, setup, event, 1, 0, 0):
            state.hive = not state.hive
            happen(state, setup, event, 1, 0, 0)
    elif verb == Verb.INFECT:
        things = propose(state, setup, Timing.INFECTED, things & ~state.infected, 0, 0)
        state.infected |= things
        happen(state, setup, Timing.INFECTED, things, 0, 0)
    elif verb == Verb.UNINFECT:
        state.infected &= ~things
        happen(state, setup, Timing.UNINFECTED, things, 0, 0)
    elif verb == Verb.ANY_ELEMENT:
        ask(state, side, Act.ELEMENT, (1 << ELEMENTS) - 1)
    elif verb == Verb.PROCEED:
        _proceed(state, setup, amount)
    elif verb == Verb.TOKENS and setup.selectors[step.selector].kind == Kind.LOCATION:
        state.location_tokens = min(max(state.location_tokens + amount, 0), MAX_VALUE)
    else:
        for creature in bits(things):
            _act_on_one(state, setup, step, side, creature, amount)


@inline
def _destroy(state: State, setup: Setup, step: Step, things: int) -> None:
    if step.verb == Verb.SACRIFICE:
        state.scene.marked = things
    if setup.selectors[step.selector].kind != Kind.GEAR:
        defeat(state, setup, things)
    elif step.verb == Verb.SACRIFICE:
        discard_gear(state, setup, things, True)
    else:
        state.run.it = things & ~state.barred[Timing.GEAR_DESTROYED]
        discard_gear(state, setup, state.run.it, True)


@inline
def _proceed(state: State, setup: Setup, amount: int) -> None:
    scene, blow = state.scene, Blow()
    if state.alive & bit(scene.victim):
        blow.dealer, blow.victim, blow.harm = scene.dealer, scene.victim, scene.harm
        dealt = hurt(state, setup, scene.amount if amount < 0 else amount, blow)
        if dealt and blow.harm & Harm.ATTACK:
            state.last_damage, state.harmless = dealt, 0


@inline
def _act_on_one(
    state: State, setup: Setup, step: Step, side: int, creature: int, amount: int
) -> None:
    verb, entry, own = step.verb, state.run.entry, state.creatures[creature]
    ability = setup.abilities[entry.ability]
    if verb == Verb.DAMAGE:
        blow = Blow()
        blow.dealer, blow.victim, blow.harm = entry.source, creature, ability.deals
        amount = modified(state, setup, amount, blow)
        hurt(
            state,
            setup,
            amount if entry.damage == NONE or ability.timing != Timing.MUGIC else entry.damage,
            blow,
        )
    elif verb == Verb.HEAL:
        heal(state, setup, creature, amount)
    elif verb == Verb.SET:
        _set_stats(state, setup, step, side, creature, amount)
    elif verb == Verb.TOKENS:
        own.tokens = min(max(own.tokens + amount, 0), MAX_VALUE)
    elif verb == Verb.SPEND_ANY:
        if not entry.is_free:
            ask(state, side, Act.SPEND, (2 << min(purse_of(state, creature), MAX_REPEATS)) - 1)
    else:
        if verb == Verb.SPEND:
            amount = -cost_of(state, setup, ability, -amount, creature)
        if amount:
            change_counters(state, setup, creature, amount)


@inline
def _set_stats(
    state: State, setup: Setup, step: Step, side: int, creature: int, level: int
) -> None:
    """A level below 0 stands for scanned stats."""
    models = 1 << creature
    if step.other != NONE:
        models = select_rare(state, setup, step.other, side, state.run.entry.source)
    for stat in bits(values_of(state, setup, step) if models else 0):
        goal = state.creatures[lowest_bit(models)].scan[stat] if level < 0 else level
        change(state, setup, side, creature, 1 << stat, goal - state.values[creature][stat])
