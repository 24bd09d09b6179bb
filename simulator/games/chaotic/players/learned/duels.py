"""The chance of winning the fight under way, blow by blow.

Each fighter's damage is summed as if it were normal, with the mean and variance of the attacks
that it has yet to draw. The numbers here were fitted to the results of paired games, and so make
up for what the sum leaves out: the choice among three cards, and the enemy's mugic.
"""

import math
from typing import Annotated

from simulator.engine.language.kernels import bits, count_bits, inline, kernel
from simulator.engine.language.records import I32, I64, Array, record
from simulator.games.chaotic.players.fights import (
    chance_of,
    first_striker,
    full_damage,
    pace_against,
    text_damage,
)
from simulator.games.chaotic.players.position import WON
from simulator.games.chaotic.rules.burst import opens
from simulator.games.chaotic.rules.damage import HARM_RULES, Blow, modified, strike_bonus
from simulator.games.chaotic.state.enums import Harm, Value
from simulator.games.chaotic.state.game import State, elements_of, energy_left, rules_with
from simulator.games.chaotic.state.setup import MAX_PIECES, VALUES, Setup
from simulator.games.chaotic.state.verbs import Verb

_OWN_PACE, _ENEMY_PACE, _EXTRA = 1.15, 1.28, 0.8  # Factors on the mean damage, and an addition.
_UNSEEN_PACE, _UNSEEN_SQUARE = 1.08, 1.75  # For an attack that the enemy has not shown.
_VARIANCE, _ERROR = 0.8, 0.2  # A factor on the attacks' own, and the error of a mean, as a share.
_KEPT = 1.1  # An attack in hand helps as far as it is above this many times the mean.
_SLOPE = 2.45  # The doublings of the odds in one deviation.
_ROUNDING = 2  # Damage comes in fives.
_FEW = 5  # With so few attacks to draw, the discards will soon be back.
_RETURNING, _HELD = 0.5, 0.15  # What an attack that is not in the deck then counts for, and before.
_KILLING = 0.7  # Deviations for each point by which the best attack in hand would end the fight.
_MOST_BLOWS, _SURE = 12, 0.98
_TYPICAL_BLOW = 10


@record
class Arms:
    """What two fighters' attacks deal. It is kept while `key` stays the same."""

    key: I64
    means: Annotated[Array[I32], 2]  # By side, in hundredths.
    variances: Annotated[Array[I64], 2]
    known: I64  # The decider's pieces that have their `damages`.
    damages: Annotated[Array[I32], MAX_PIECES]


@record
class Duel:
    """Each pair is the decider's and then the enemy's."""

    chance: I32  # In `WON`ths.
    with_help: I32  # The same, if it spends its reserve.
    energies: Annotated[Array[I32], 2]  # Less what the next blow will add.
    means: Annotated[Array[I32], 2]
    best: I32  # Of the attacks in hand.
    second: I32
    is_next: bool


@inline
def logistic(doublings: float) -> float:
    """The chance whose odds are 2 to that power, nearly. The maths library's differs by machine."""
    power = min(max(doublings, -29.0), 29.0) + 30
    whole = int(power)
    part = power - whole
    odds = (1 << whole) * (1 + part * (0.6565 + 0.3435 * part))
    return odds / (odds + (1 << 30))


@kernel
def _later_damage(state: State, setup: Setup, card: int, side: int) -> int:
    """Of an attack that is not the first, with its riders. What it heals counts for less."""
    spell = setup.abilities[setup.cards[card].spell]
    damage, successes, healed = text_damage(state, setup, spell, side)
    for index in range(rules_with(state, Verb.RIDER)):
        rule = state.rules[index]
        if rule.verb == Verb.RIDER and rule.cards >> state.fighters[side] & 1:
            rider = setup.abilities[setup.steps[rule.step].other]
            more, checks, _ = text_damage(state, setup, rider, side)
            damage, successes = damage + more, successes | checks
    return full_damage(state, setup, card, side, damage, successes, False) + 2 * healed // 3


@inline
def _key_of(state: State) -> int:
    """A hash of each fighter's values, and of the rules that cover it. The factors only mix."""
    key = 1 + state.rule_count
    for side in range(2):
        fighter = state.fighters[side]
        values, total = state.values[fighter], fighter << 16
        for value in range(VALUES):
            total += values[value] * (37 * value * value + 11 * value + 5) * (value != Value.ENERGY)
        for index in range(state.rule_count):
            rule = state.rules[index]
            mixed = 7919 * (rule.step + 1) + 613 * rule.amount + rule.values % 65521
            total += mixed * (rule.cards >> fighter & 1)
        key = (key << 26) ^ (total & 0x3FFFFFF)
    return key


@kernel
def _take_arms(state: State, setup: Setup, decider: int, side: int, arms: Arms) -> None:
    deck, foe, is_own = state.decks[2 * side], state.fighters[1 - side], side == decider
    reckless, every = state.values[foe][Value.RECKLESSNESS], (1 << deck.total) - 1
    typical = pace_against(state, setup, state.fighters[side], foe) / 10 - reckless - 1
    coming = every & ~deck.discards & ~(deck.hand if is_own else 0)
    is_low = count_bits(coming) <= _FEW
    count, total, squares = 0.01, 0.0, 0.0
    pieces = every if is_low else every & ~deck.discards
    if is_own:
        arms.known = pieces
    for piece in bits(pieces):
        weight = 1.0 if coming >> piece & 1 else _RETURNING if is_low else _HELD
        damage, spread = _UNSEEN_PACE * typical, _UNSEEN_SQUARE
        if is_own or deck.seen >> piece & 1:
            damage, spread = _later_damage(state, setup, deck.cards[piece], side), 1.0
        if is_own:
            arms.damages[piece] = int(damage) + reckless
        count, total = count + weight, total + weight * damage
        squares += weight * spread * damage * damage
    mean = total / count
    arms.variances[side] = int(100 * max(_VARIANCE * (squares / count - mean * mean), 2.0))
    mean = mean * (_OWN_PACE if is_own else _ENEMY_PACE) + reckless + _EXTRA
    arms.means[side] = int(100 * max(mean, 0.5))


@kernel
def _opening(state: State, setup: Setup, side: int) -> int:
    """What a side's next attack will deal beyond the usual."""
    striker, foe, extra = state.fighters[side], state.fighters[1 - side], 0
    for index in range(state.lasting_count if state.fleeting else 0):
        effect = state.lasting[index]
        concerned = striker if effect.verb == Verb.DEALS else foe
        is_harm = effect.verb == Verb.DEALS or effect.verb == Verb.TAKES
        if effect.dormant and is_harm and effect.cards >> concerned & 1:
            extra += max(effect.amount, -_TYPICAL_BLOW)
    if not opens(state, side):
        return extra
    if state.verbs & HARM_RULES:
        blow = Blow()
        blow.dealer, blow.victim = striker, foe
        blow.harm = Harm.ATTACK | elements_of(state.values[striker])
        extra -= modified(state, setup, _TYPICAL_BLOW, blow)
        blow.harm |= Harm.FIRST_ATTACK
        extra += modified(state, setup, _TYPICAL_BLOW, blow)
    return extra + strike_bonus(state, striker, foe)


@kernel
def size_up(state: State, setup: Setup, side: int, reserve: int, arms: Arms, duel: Duel) -> None:
    """`reserve` is the energy that the side could still buy."""
    fighter, foe, attacks = state.fighters[side], state.fighters[1 - side], side == state.active
    if setup.options.ocg:
        duel.chance = duel.with_help = int(WON * chance_of(state, setup, fighter, foe, attacks))
        return
    key = _key_of(state)
    for is_enemy in range(2):
        owner = side ^ is_enemy
        if key != arms.key:
            _take_arms(state, setup, side, owner, arms)
        left = energy_left(state, state.fighters[owner]) - _opening(state, setup, 1 - owner)
        duel.means[is_enemy], duel.energies[is_enemy] = arms.means[owner], left
    arms.key, duel.is_next = key, first_striker(state, setup, fighter, foe, attacks) == fighter
    deck, duel.best, duel.second = state.decks[2 * side], 0, 0
    for piece in bits(deck.hand & ~arms.known):  # An earlier trial had played it.
        damage = _later_damage(state, setup, deck.cards[piece], side)
        arms.damages[piece] = damage + state.values[foe][Value.RECKLESSNESS]
    arms.known |= deck.hand
    for piece in bits(deck.hand):
        damage = arms.damages[piece]
        duel.best, duel.second = max(duel.best, damage), max(duel.second, min(duel.best, damage))
    _race(duel, arms.variances[side] / 100, arms.variances[1 - side] / 100, reserve)


@inline
def _lead(blows: float, mean: float, variance: float, energy: float) -> float:
    """In doublings, the odds that so many blows take that much energy."""
    total = blows * mean
    return _SLOPE * (total - energy) / math.sqrt(blows * variance + _ERROR * _ERROR * total * total)


@inline
def _race(duel: Duel, variance: float, enemy_variance: float, reserve: int) -> None:
    """Over each number of blows that could end it, the chance of living to deal them."""
    mean, enemy_mean = duel.means[0] / 100, duel.means[1] / 100
    own, needed = duel.energies[0] - _ROUNDING, duel.energies[1] - _ROUNDING
    best, second = max(duel.best - _KEPT * mean, 0.0), max(duel.second - _KEPT * mean, 0.0)
    ended = chance = with_help = 0.0
    for blows in range(1, _MOST_BLOWS + 1):
        if blows == 1:
            drawn, held = (mean - needed) / math.sqrt(variance), _KILLING * (duel.best - needed)
            lead = _SLOPE * max(drawn, held)
        else:
            lead = _lead(blows, mean, variance, needed - best - second * min(blows - 1, 2) / 2)
        share = max(logistic(lead) - ended, 0.0) if blows < _MOST_BLOWS else 1 - ended
        taken = (1.0 * blows if blows < _MOST_BLOWS else max(blows, needed / mean)) - duel.is_next
        lives = helped = 1.0
        if taken:
            lives = helped = logistic(-_lead(taken, enemy_mean, enemy_variance, own))
        if taken and reserve:
            helped = logistic(-_lead(taken, enemy_mean, enemy_variance, own + reserve))
        ended, chance, with_help = ended + share, chance + share * lives, with_help + share * helped
        if ended > _SURE:
            break
    duel.chance, duel.with_help = int(WON * chance / ended), int(WON * with_help / ended)
