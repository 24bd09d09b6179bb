"""The damage sum, healing, and defeat."""

from simulator.engine.language.kernels import announce, bits, either, inline, kernel, where_at_least
from simulator.engine.language.records import Array
from simulator.games.chaotic.rules.effects.refresh import refresh
from simulator.games.chaotic.state.enums import Happening, Harm, Kind, Value, Verb
from simulator.games.chaotic.state.game import State, bit, energy_left, side_of
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENTS,
    EVERYONE,
    MAX_VALUE,
    NONE,
    Card,
    Setup,
)

_HARM_RULES = 1 << Verb.DEALS | 1 << Verb.TAKES | 1 << Verb.HARMLESS
_STRIKES = 1 << Value.STRIKE | 1 << Value.UNSEEN_STRIKE


@inline
def modified(state: State, setup: Setup, amount: int, dealer: int, victim: int, harm: int) -> int:
    """Increases, then reductions, then anything that sets it. No damage cannot be taken more of."""
    if not state.verbs & _HARM_RULES:
        return max(0, amount)
    taken, is_harmless = 0, False
    for index in range(state.rule_count):
        rule = state.rules[index]
        concerned = bit(victim if rule.verb == Verb.TAKES else dealer)
        applies = (rule.values & harm != 0) & (rule.cards & concerned != 0)
        taken += rule.amount if applies & (rule.verb == Verb.TAKES) else 0
        amount += rule.amount if applies & (rule.verb == Verb.DEALS) else 0
        is_harmless |= applies & (rule.verb == Verb.HARMLESS)
    return either(is_harmless | (amount <= 0), 0, max(0, amount + taken))


@inline
def element_damage(attack: Card, matched: int) -> int:
    amount = 0
    for element in range(ELEMENTS):
        if matched >> element & 1:
            amount += attack.bonuses[element]
    return amount


@inline
def strike_bonus(own: Array[int], foe: Array[int]) -> int:
    return own[Value.STRIKE] + (0 if foe[Value.INVISIBILITY] else own[Value.UNSEEN_STRIKE])


@inline
def keyword_damage(state: State, striker: int, matched: int, successes: int, first: bool) -> int:
    """Element X, Outperform and Strike. A fallen creature has none."""
    own, foe = state.values[striker], state.values[state.fighters[1 - side_of(striker)]]
    due = matched << Value.ELEMENT_BONUS | successes << Value.OUTPERFORM
    due |= _STRIKES if first else 0
    if not where_at_least(own, 1) & due or not state.engaged >> striker & 1:
        return 0
    amount = strike_bonus(own, foe) if first else 0
    for element in range(ELEMENTS):
        if matched >> element & 1:
            amount += own[Value.ELEMENT_BONUS + element]
    for discipline in range(DISCIPLINES):
        if successes >> discipline & 1:
            amount += own[Value.OUTPERFORM + discipline]
    return amount


@inline
def attack_harm(attack: Card, first: bool) -> int:
    return attack.elements | Harm.ATTACK | (Harm.FIRST_ATTACK if first else 0)


@inline
def hurt(state: State, creature: int, amount: int) -> None:
    own = state.creatures[creature]
    own.damage = min(own.damage + amount, 3 * MAX_VALUE)
    state.hurt |= (energy_left(state, creature) <= 0) << creature
    announce(Happening.DAMAGED, creature, amount, own.damage, state.values[creature][Value.ENERGY])


@inline
def heal(state: State, creature: int, amount: int) -> None:
    own = state.creatures[creature]
    amount = min(amount, own.damage)
    own.damage -= amount
    announce(Happening.HEALED, creature, amount, own.damage, state.values[creature][Value.ENERGY])


@kernel
def destroy_gear(state: State, setup: Setup, bearers: int) -> None:
    bearers &= state.equipped
    state.equipped ^= bearers
    state.face_up |= bearers
    state.stale = True
    _forget_targets(state, setup, Kind.GEAR, bearers)


@kernel
def defeat(state: State, setup: Setup, creatures: int) -> None:
    """Nothing that was true of them holds if they return."""
    destroy_gear(state, setup, creatures)
    _forget_targets(state, setup, Kind.CREATURE, creatures)
    state.alive &= ~creatures
    state.engaged &= ~creatures
    state.infected &= ~creatures
    state.silenced &= ~creatures
    state.moved &= ~creatures
    state.has_cast &= ~creatures
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        if effect.cards != EVERYONE:
            effect.cards &= ~creatures
    for creature in bits(creatures):
        announce(Happening.DEFEATED, creature)
        state.occupied[side_of(creature)] &= ~(1 << state.creatures[creature].space)


@kernel
def _forget_targets(state: State, setup: Setup, kind: int, things: int) -> None:
    for place in range(state.depth):
        entry = state.burst[place]
        ability = setup.abilities[entry.ability]
        for target in range(ability.target_count):
            selector = setup.selectors[setup.steps[ability.targets[target]].selector]
            if selector.kind == kind and things & bit(entry.targets[target]):
                entry.targets[target] = NONE


@inline
def settle(state: State, setup: Setup) -> None:
    """Bring values up to date, and defeat together all whose damage has reached their energy."""
    state.stale |= setup.watchful
    while state.stale or state.hurt:
        if state.stale:
            refresh(state, setup)
        creatures, fallen = state.hurt & state.alive, 0
        state.hurt = 0
        for creature in bits(creatures):
            fallen |= (energy_left(state, creature) <= 0) << creature
        if fallen:
            defeat(state, setup, fallen)
