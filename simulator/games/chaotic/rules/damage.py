"""The damage sum, healing, and defeat."""

from simulator.engine.language.kernels import announce, bits, either, inline, kernel, where_at_least
from simulator.engine.language.records import I32, record
from simulator.games.chaotic.rules.effects.events import alert, happen, propose, spread
from simulator.games.chaotic.rules.effects.measures import describe, times_applied
from simulator.games.chaotic.rules.effects.refresh import refresh
from simulator.games.chaotic.rules.effects.texts import ELSEWHERE
from simulator.games.chaotic.rules.effects.triggers import WATER, forget_targets, trigger_fluidmorph
from simulator.games.chaotic.rules.gear import discard_gear
from simulator.games.chaotic.state.enums import Happening, Harm, Kind, Timing, Value
from simulator.games.chaotic.state.game import Effect, State, bit, energy_left, is_unseen, side_of
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENTS,
    EVERYONE,
    MAX_VALUE,
    NONE,
    Card,
    Scene,
    Setup,
)
from simulator.games.chaotic.state.verbs import Verb

_EXACT_RULES = 1 << Verb.DEALS_EXACTLY | 1 << Verb.TAKES_EXACTLY
HARM_RULES = 1 << Verb.DEALS | 1 << Verb.TAKES | _EXACT_RULES
_STRIKES = 1 << Value.STRIKE | 1 << Value.UNSEEN_STRIKE
_BLOWS = 1 << Timing.DEALS_DAMAGE | 1 << Timing.TAKES_DAMAGE


@record
class Blow:
    dealer: I32
    victim: I32
    harm: I32
    doublings: I32
    less: I32


@inline
def modified(state: State, setup: Setup, amount: int, blow: Blow) -> int:
    """Increases, doubling, reductions, then anything that sets it. No damage is taken more of."""
    if not state.verbs & HARM_RULES:
        return min(max(0, (amount << blow.doublings) - blow.less), MAX_VALUE)
    return _by_rules(state, setup, amount, blow)


@inline
def _describe_blow(state: State, setup: Setup, scene: Scene, blow: Blow, amount: int) -> None:
    describe(state, setup, scene)
    scene.dealer, scene.victim, scene.harm = blow.dealer, blow.victim, blow.harm
    scene.amount, scene.picked = min(amount, MAX_VALUE), blow.harm & 0xF


@inline
def _times(state: State, setup: Setup, rule: Effect, blow: Blow, amount: int) -> int:
    is_taken = rule.verb == Verb.TAKES or rule.verb == Verb.TAKES_EXACTLY
    concerned = blow.victim if is_taken else blow.dealer
    if not (rule.values & blow.harm and rule.cards & bit(concerned)):
        return 0
    if not setup.steps[rule.step].late:
        return 1
    scene = Scene()
    _describe_blow(state, setup, scene, blow, amount)
    scene.subject = concerned
    return times_applied(state, setup, rule, scene)


@kernel
def _by_rules(state: State, setup: Setup, amount: int, blow: Blow) -> int:
    more, taken, less = 0, 0, blow.less
    for index in range(state.rule_count):
        rule = state.rules[index]
        if rule.verb == Verb.DEALS or rule.verb == Verb.TAKES:
            change = rule.amount * _times(state, setup, rule, blow, amount)
            more += max(change, 0) if rule.verb == Verb.DEALS else 0
            taken += max(change, 0) if rule.verb == Verb.TAKES else 0
            less -= min(change, 0)
    amount += more
    amount = max(0, (amount + taken << blow.doublings) - less) if amount > 0 else 0
    for index in range(state.rule_count if state.verbs & _EXACT_RULES else 0):
        rule = state.rules[index]
        if _EXACT_RULES >> rule.verb & 1 and _times(state, setup, rule, blow, amount):
            amount = rule.amount
    return min(amount, MAX_VALUE)


@inline
def element_damage(attack: Card, matched: int) -> int:
    amount = 0
    for element in range(ELEMENTS):
        if matched >> element & 1:
            amount += attack.bonuses[element]
    return amount


@inline
def strike_bonus(state: State, creature: int, foe: int) -> int:
    own = state.values[creature]
    return own[Value.STRIKE] + (own[Value.UNSEEN_STRIKE] if is_unseen(state, creature, foe) else 0)


@inline
def keyword_damage(state: State, striker: int, matched: int, successes: int, first: bool) -> int:
    """Element X, Outperform and Strike. A fallen creature has none."""
    own, foe = state.values[striker], state.fighters[1 - side_of(striker)]
    due = matched << Value.ELEMENT_BONUS | successes << Value.OUTPERFORM
    due |= _STRIKES if first else 0
    if not where_at_least(own, 1) & due or not state.engaged >> striker & 1:
        return 0
    amount = strike_bonus(state, striker, foe) if first else 0
    for element in range(ELEMENTS):
        if matched >> element & 1:
            amount += own[Value.ELEMENT_BONUS + element]
    for discipline in range(DISCIPLINES):
        if successes >> discipline & 1:
            amount += own[Value.OUTPERFORM + discipline]
    return amount


@inline
def attack_harm(attack: Card, elements: int, matched: int, first: bool) -> int:
    harm = attack.harm & ~either(elements, int(Harm.PLAIN_ATTACK), 0)
    return harm | elements | matched * Harm.MATCHED | first * Harm.FIRST_ATTACK


@inline
def hurt(state: State, setup: Setup, amount: int, blow: Blow) -> int:
    """Returns the damage dealt, which is none if it is replaced."""
    if state.hindered & _BLOWS and amount and _tell_blow(state, setup, blow, amount, True):
        return 0
    victim, is_attack = blow.victim, blow.harm & Harm.ATTACK
    own = state.creatures[victim]
    own.damage = min(own.damage + amount, 3 * MAX_VALUE)
    state.hurt |= (energy_left(state, victim) <= 0) << victim
    announce(Happening.DAMAGED, victim, amount, own.damage, state.values[victim][Value.ENERGY])
    if is_attack:
        dealer = state.creatures[blow.dealer]
        own.taken, dealer.dealt = (
            min(own.taken + amount, MAX_VALUE),
            min(dealer.dealt + amount, MAX_VALUE),
        )
    is_heeded = state.heeded[0] & bit(blow.dealer) | state.heeded[1] >> victim & 1
    if is_heeded | either(blow.harm & WATER * Harm.MATCHED, state.fluid, 0) and amount:
        _tell_blow(state, setup, blow, amount, False)
    return amount


@kernel
def _tell_blow(state: State, setup: Setup, blow: Blow, amount: int, instead: bool) -> bool:
    """One blow is two events. True if either is replaced."""
    news = Scene()
    _describe_blow(state, setup, news, blow, amount)
    if instead:
        return (
            spread(state, setup, Timing.DEALS_DAMAGE, bit(blow.dealer), news, True) != 0
            or spread(state, setup, Timing.TAKES_DAMAGE, 1 << blow.victim, news, True) != 0
        )
    for turn in range(2):
        side = state.active ^ turn
        if blow.dealer != NONE and state.timings >> Timing.DEALS_DAMAGE & 1:
            alert(state, setup, Timing.DEALS_DAMAGE, side, blow.dealer, news, False)
        if state.timings >> Timing.TAKES_DAMAGE & 1:
            alert(state, setup, Timing.TAKES_DAMAGE, side, blow.victim, news, False)
        if blow.harm & WATER * Harm.MATCHED and side == side_of(blow.dealer):
            trigger_fluidmorph(state, setup, side)
    return False


@inline
def heal(state: State, setup: Setup, creature: int, amount: int) -> None:
    own = state.creatures[creature]
    if own.damage and amount and not propose(state, setup, Timing.HEALS, 1 << creature, amount, 0):
        return
    amount = min(amount, own.damage)
    own.damage -= amount
    announce(Happening.HEALED, creature, amount, own.damage, state.values[creature][Value.ENERGY])
    if amount:
        happen(state, setup, Timing.HEALS, 1 << creature, amount, 0)


@kernel
def defeat(state: State, setup: Setup, creatures: int) -> None:
    """Nothing that was true of them holds if they return."""
    for creature in bits(creatures):
        announce(Happening.DEFEATED, creature)
    happen(state, setup, Timing.DESTROYED, creatures, 0, 0)
    discarded = propose(state, setup, Timing.DISCARDED, creatures, 0, 0)
    happen(state, setup, Timing.DISCARDED, discarded, 0, 0)
    discard_gear(state, setup, creatures, True)
    forget_targets(state, setup, Kind.CREATURE, creatures)
    state.banished |= creatures & ~discarded
    state.fading |= creatures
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
        state.retyping_elsewhere |= (
            setup.cards[state.creatures[creature].card].texts[ELSEWHERE].retypes
        )
        state.occupied[side_of(creature)] &= ~(1 << state.creatures[creature].space)


@inline
def settle(state: State, setup: Setup) -> None:
    """Bring values up to date, and defeat together all whose damage has reached their energy."""
    state.stale |= state.watchful
    while state.stale or state.hurt:
        if state.stale:
            refresh(state, setup)
        creatures, fallen = state.hurt & state.alive, 0
        state.hurt = 0
        for creature in bits(creatures):
            fallen |= (energy_left(state, creature) <= 0) << creature
        if fallen:
            defeat(state, setup, fallen)
