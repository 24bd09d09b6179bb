"""What a side has left: creatures, and the counters, mugic and attacks that add to their strength.

A counter is worth more where it can buy damage or healing. That energy is the side's *stock*. The
numbers here were fitted to the results of paired games.
"""

import math
from typing import Annotated

from simulator.engine.language.kernels import bits, count_bits, dot, inline, kernel
from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.games.chaotic.players.position import Outlook
from simulator.games.chaotic.rules.effects.selection import casters_for
from simulator.games.chaotic.rules.effects.texts import text_of
from simulator.games.chaotic.rules.playable import can_pay
from simulator.games.chaotic.state.enums import Timing
from simulator.games.chaotic.state.game import State, army_of
from simulator.games.chaotic.state.setup import CREATURES, EVERYONE, NONE, Card, Setup

# In ordinary creatures.
COUNTER, _MUGIC, STOCK, _ENEMY_STOCK = 0.2, 0.235, 0.05, 0.03
_CARD, _HAND = 0.034, -0.135  # A point of damage in hand, and each card that holds a place there.
_UNCASTABLE = 0.2  # The share of its worth that such a mugic keeps.
_GEAR, _TEXT = 1.18, 1.15  # Factors on a creature's strength.
_LONGER = 0.12  # What each further creature adds to the worth of goods, as more fights are left.
_MOST_COUNTERS = _MOST_CREATURES = 8


@record
class Army:
    strength: I64
    rest: I64  # The same without its fighter.
    creatures: I32
    counters: I32  # Those with a use.
    mugic: I32  # Those that can be cast.
    stock: I32
    risked: I32  # The stock that would fall with its fighter.
    reserve: I32  # The stock that could help in this fight.
    hand: I32  # The damage of its attacks, in sixteenths.


@record
class Spending:
    """What each creature's counters could buy."""

    counters: Annotated[Array[I16], CREATURES]
    rates: Annotated[Array[I16], CREATURES]  # The most energy that an ability buys for a counter.
    helps: Annotated[Array[I8], CREATURES]  # Whether that ability is of use to the fighter.


@kernel
def flatten_strengths(state: State, setup: Setup, outlook: Outlook) -> None:
    """Raise the scripted player's strengths to the power 0.75, and credit a creature's text."""
    total = 0
    for creature in bits(state.army):
        root = math.sqrt(max(outlook.strengths[creature], 1) / 1000)
        factor = _TEXT if text_of(state, setup, creature).is_wordy[0] else 1.0
        outlook.strengths[creature] = 1 + int(1000 * factor * root * math.sqrt(root))
        total += outlook.strengths[creature] * (state.alive >> creature & 1)
    outlook.unit = total // max(count_bits(state.alive), 1)


@kernel
def count_up(state: State, setup: Setup, outlook: Outlook, side: int, army: Army) -> None:
    creatures, is_own, spending = state.alive & army_of(side), side == outlook.side, Spending()
    army.stock = army.risked = army.reserve = army.counters = army.mugic = army.hand = 0
    for creature in bits(creatures):
        spending.counters[creature] = min(state.creatures[creature].counters, _MOST_COUNTERS)
    spenders = _price_abilities(state, setup, side, is_own, spending, army)
    held, lasting = state.held_mugic & army_of(side) if is_own else 0, 0
    for piece in bits(held):
        casters = state.casters[piece] & creatures if state.castable >> piece & 1 else 0
        spenders |= casters_for(state, setup.cards[state.mugic_cards[piece]].tribe)
        army.mugic, lasting = army.mugic + (casters != 0), lasting + (casters & ~state.engaged != 0)
    _price_mugic(state, setup, held & state.castable, spending, army)
    total, stake, fighters_counters = 0.0, 0.0, 0
    for creature in bits(creatures):
        fights, spare = state.engaged >> creature & 1, spending.counters[creature]
        _add_stock(army, spare * spending.rates[creature], fights, spending.helps[creature])
        strength = outlook.strengths[creature] * (_GEAR if state.equipped >> creature & 1 else 1.0)
        counters = min(state.creatures[creature].counters, _MOST_COUNTERS)
        counters *= (spenders if is_own else EVERYONE) >> creature & 1
        total, stake = total + strength, stake + strength * fights
        army.counters += counters
        fighters_counters += counters * fights

    deck, army.creatures = state.decks[2 * side], count_bits(creatures)
    for piece in bits(deck.hand if is_own else 0):
        army.hand += dot(setup.cards[deck.cards[piece]].profile, outlook.aptitude)
    total += outlook.unit * (_CARD * army.hand / 16 + _HAND * count_bits(deck.hand) * is_own)
    price, size = STOCK if is_own else _ENEMY_STOCK, min(army.creatures, _MOST_CREATURES)
    goods = COUNTER * army.counters + price * army.stock
    goods += _MUGIC * (army.mugic + _UNCASTABLE * (count_bits(held) - army.mugic))
    army.strength = max(int(total + outlook.unit * goods * (1 + _LONGER * (size - 3))), 1)
    goods -= COUNTER * fighters_counters + price * army.risked
    goods -= _MUGIC * (1 - _UNCASTABLE) * (army.mugic - lasting)
    rest = total - stake + outlook.unit * goods * (1 + _LONGER * (size - 4))
    army.rest = max(int(rest), 1) if creatures & ~state.engaged else 0


@inline
def _add_stock(army: Army, energy: int, is_fighters: int, helps: int) -> None:
    army.stock += energy
    army.risked += energy * is_fighters
    army.reserve += energy * helps


@inline
def _price_abilities(
    state: State, setup: Setup, side: int, is_own: bool, spending: Spending, army: Army
) -> int:
    """Returns the creatures with an ability that costs counters."""
    spenders = 0
    for index in range(state.offer_count):
        offer = state.offers[index]
        if offer.timing != Timing.ACTIVATED or offer.side != side or offer.source == NONE:
            continue
        ability, source = setup.abilities[offer.ability], offer.source
        fights = state.engaged >> source & 1
        helps = not (ability.sacrifices_creature if fights else ability.is_selfish)
        if ability.counters == 0:
            helps = helps and is_own and ability.swing > 0
            _add_stock(
                army, ability.swing, fights, helps and can_pay(state, setup, ability, side, source)
            )
            continue
        spenders |= 1 << source
        if ability.swing // ability.counters > spending.rates[source]:
            spending.rates[source], spending.helps[source] = (
                ability.swing // ability.counters,
                helps,
            )
    return spenders


@inline
def _rate_of(setup: Setup, mugic: Card) -> int:
    return setup.abilities[mugic.spell].swing // max(mugic.counters, 1)


@inline
def _price_mugic(state: State, setup: Setup, pieces: int, spending: Spending, army: Army) -> None:
    """The best bargains go first, each to the caster with the least use for its counters."""
    while pieces:
        rate, best = 0, NONE
        for piece in bits(pieces):
            if _rate_of(setup, setup.cards[state.mugic_cards[piece]]) > rate:
                rate, best = _rate_of(setup, setup.cards[state.mugic_cards[piece]]), piece
        if best == NONE:
            return
        pieces ^= 1 << best
        mugic, least, caster = setup.cards[state.mugic_cards[best]], 2 * rate, NONE
        for creature in bits(state.casters[best] & state.alive):
            loss = 2 * spending.rates[creature] + (state.engaged >> creature & 1)
            if spending.counters[creature] >= mugic.counters and loss < least:
                least, caster = loss, creature
        if caster != NONE:
            spending.counters[caster] -= mugic.counters
            _add_stock(army, setup.abilities[mugic.spell].swing, state.engaged >> caster & 1, 1)
