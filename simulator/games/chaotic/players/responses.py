"""When the scripted player spends mugic and abilities, and on what.

It foresees how the burst would leave the two fighters, and heals or deals damage only where that
changes who falls. Boosts go in before the first strike of a close fight.
"""

from typing import Annotated

from simulator.engine.language.kernels import bits, count_bits, inline, kernel
from simulator.engine.language.records import I32, Array, record
from simulator.games.chaotic.players.fights import EVEN, edge, expected_damage, might
from simulator.games.chaotic.rules.damage import Blow, modified
from simulator.games.chaotic.rules.effects.measures import amount_of, subjects
from simulator.games.chaotic.rules.effects.refresh import text_of
from simulator.games.chaotic.rules.playable import targets_for
from simulator.games.chaotic.state.enums import Harm, Kind, Phase, Pick, Timing, Value
from simulator.games.chaotic.state.game import State, bit, energy_left, side_of
from simulator.games.chaotic.state.setup import MAX_VALUE, NONE, Ability, Entry, Setup, Step
from simulator.games.chaotic.state.verbs import Verb

_CLOSE = EVEN // 3
_BOOST = 14


@record
class Forecast:
    side: I32
    change: Annotated[Array[I32], 2]  # What the burst will do to each fighter's energy left.
    blow: Annotated[Array[I32], 2]  # The part of that which is an attack.
    close: bool  # The fight has yet to start, and could go either way.


@kernel
def foresee(state: State, setup: Setup, forecast: Forecast) -> None:
    side = forecast.side = state.to_move
    if count_bits(state.engaged) < 2:
        return
    if state.phase == Phase.INITIATIVE and state.announced == 0:
        ahead = edge(
            state, setup, state.fighters[side], state.fighters[1 - side], side == state.active
        )
        forecast.close = abs(ahead) < _CLOSE
    cancelled = 0
    for place in range(state.announced - 1, -1, -1):
        entry = state.burst[place]
        ability = setup.abilities[entry.ability]
        if entry.negated or cancelled >> place & 1:
            continue
        if ability.timing == Timing.ATTACK:
            blow = expected_damage(state, setup, ability.card, entry.side)[0]
            forecast.blow[1 - entry.side] = blow if entry.damage == NONE else entry.damage
            forecast.change[1 - entry.side] -= forecast.blow[1 - entry.side]
        else:
            cancelled |= _foresee_entry(state, setup, forecast, entry, ability)


@inline
def _foresee_entry(
    state: State, setup: Setup, forecast: Forecast, entry: Entry, ability: Ability
) -> int:
    """Returns the places on the burst that it will cancel."""
    cancelled = 0
    for index in range(ability.effects, ability.stop):
        step = setup.steps[index]
        if step.pick == Pick.TARGET:
            things = bit(entry.targets[step.target])
        else:
            things = subjects(state, setup, step, entry.side, entry.source)
        if step.verb == Verb.NEGATE or step.verb == Verb.SET_DAMAGE:
            cancelled |= things
        for side in range(2):
            fighter = state.fighters[side]
            if step.selector != NONE and things >> fighter & 1:
                amount = entry.times * step.amount
                forecast.change[side] += _energy_change(
                    state, setup, forecast, step, amount, entry.source, fighter
                )
    return cancelled


@kernel
def _energy_change(
    state: State, setup: Setup, forecast: Forecast, step: Step, amount: int, source: int, thing: int
) -> int:
    if step.verb == Verb.DAMAGE:
        blow = Blow()
        blow.dealer, blow.victim, blow.harm = source, thing, Harm.ABILITY
        return -modified(state, setup, amount, blow)
    if step.verb == Verb.HEAL:
        return min(amount, state.creatures[thing].damage)
    if step.verb == Verb.GET:
        return amount if step.mask >> Value.ENERGY & 1 else 0
    if (step.verb == Verb.DESTROY or step.verb == Verb.SACRIFICE) and setup.selectors[
        step.selector
    ].kind == Kind.CREATURE:
        return -2 * state.values[thing][Value.ENERGY]
    return 0


@inline
def _will_have(state: State, forecast: Forecast, creature: int) -> int:
    change = forecast.change[side_of(creature)] if state.engaged >> creature & 1 else 0
    return energy_left(state, creature) + change


@kernel
def _worth_of_energy(
    state: State, setup: Setup, forecast: Forecast, creature: int, change: int
) -> int:
    """To the creature's own side: much if it changes whether it falls, and a little otherwise."""
    before = _will_have(state, forecast, creature)
    saved = (before + change > 0) - (before > 0)
    if not state.engaged >> creature & 1:
        return saved * might(state, setup, creature) + change // 10
    side = side_of(creature)
    foe_left = _will_have(state, forecast, state.fighters[1 - side])
    if saved > 0 and foe_left > 2 * (before + change) + 15:
        return _BOOST  # It would only fall a strike later.
    is_last_chance = change < 0 and foe_left <= 0 < before and before + change <= 10
    return saved * might(state, setup, creature) + change // (2 if is_last_chance else 4)


@kernel
def worth_to(
    state: State, setup: Setup, forecast: Forecast, step: Step, source: int, thing: int
) -> int:
    """What it is worth to the decider that a step acts on one thing."""
    side, verb = forecast.side, step.verb
    kind = 0 if step.selector == NONE else setup.selectors[step.selector].kind
    if kind >= Kind.MUGIC:
        return _worth_on_burst(state, setup, forecast, step, state.burst[thing])
    if verb == Verb.REVIVE:
        return might(state, setup, thing)
    if verb == Verb.RECALL or verb == Verb.DISCARD:
        return 8 if verb == Verb.RECALL else -8
    if verb == Verb.HIVE:
        return _worth_of_hive(state, setup, forecast)
    if kind != Kind.CREATURE and kind != Kind.GEAR:
        return verb == Verb.SCRY and thing // 2 == side
    sign = 1 if side_of(thing) == side else -1
    in_close_fight = forecast.close and state.engaged >> thing & 1 != 0
    if kind == Kind.GEAR:
        if sign > 0:
            return -2 if _will_have(state, forecast, thing) <= 0 else -6
        return 6 + _BOOST if in_close_fight else 6
    if verb == Verb.COUNTERS or verb == Verb.SPEND:
        return sign * 5 * step.amount
    amount = amount_of(state, setup, step, side, source, thing)
    change = _energy_change(state, setup, forecast, step, amount, source, thing)
    if change or verb == Verb.HEAL:
        boost = change if in_close_fight and verb == Verb.GET else 0
        return sign * (boost + _worth_of_energy(state, setup, forecast, thing, change))
    helps = verb == Verb.ANY_ELEMENT or verb == Verb.GRANT or verb == Verb.DEFEND
    helps |= amount < 0 if verb == Verb.TAKES else amount > 0
    moves_only = verb == Verb.GET and step.mask & ~(0xF << Value.IMMOBILE) == 0
    if moves_only or verb == Verb.ONCE:
        return 0
    return (sign if helps else -sign) * (1 + _BOOST if in_close_fight else 1)


@inline
def _worth_of_hive(state: State, setup: Setup, forecast: Forecast) -> int:
    if state.hive or state.phase != Phase.INITIATIVE or state.depth:
        return 0
    text = text_of(state, setup, state.fighters[forecast.side])
    for index in range(text.first_step, text.stop_step):
        if setup.steps[index].needs_hive:
            return 2 * _BOOST
    return 0


@inline
def _worth_on_burst(
    state: State, setup: Setup, forecast: Forecast, step: Step, entry: Entry
) -> int:
    sign = -1 if entry.side == forecast.side else 1
    timing = setup.abilities[entry.ability].timing
    if timing != Timing.ATTACK:
        return sign * (2 * _BOOST if timing <= Timing.ACTIVATED else 2)
    victim = 1 - entry.side
    change = forecast.blow[victim] - (step.amount if step.verb == Verb.SET_DAMAGE else 0)
    return sign * _worth_of_energy(state, setup, forecast, state.fighters[victim], change)


@kernel
def worth_of(state: State, setup: Setup, forecast: Forecast, ability: Ability, source: int) -> int:
    """Of playing a mugic or an ability now, costs included, with the best targets and choices."""
    total, side, taken = 0, forecast.side, 0
    for index in range(ability.first, ability.stop):
        step = setup.steps[index]
        if step.pick == Pick.TARGET:
            things = targets_for(state, setup, step, side, source) & ~(taken if step.another else 0)
        elif step.follows:
            things = taken
        else:
            things = subjects(state, setup, step, side, source)
        best, taken = 0 if step.pick == Pick.ALL or not things else -MAX_VALUE, things
        for thing in bits(things):
            worth = worth_to(state, setup, forecast, step, source, thing)
            if step.pick == Pick.ALL:
                best += worth
            elif worth > best:
                best, taken = worth, 1 << thing
        total += best
    return total
