"""What a position is worth to a side. No card is judged here: only what cards have brought about.

A creature counts for its might, its counters and its gear, times its chance of surviving the fight
that it is in. What that cannot see, such as Swift or a look at a deck, counts for a little.
"""

import math

from simulator.engine.language.kernels import bits, count_bits, inline, kernel, where_at_least
from simulator.engine.protocol import NOBODY, Weights
from simulator.games.chaotic.players.aims import Aim
from simulator.games.chaotic.players.fights import EVEN, body, edge
from simulator.games.chaotic.rules.effects.selection import casters_for
from simulator.games.chaotic.state.enums import Flag, Timing, Value
from simulator.games.chaotic.state.game import Effect, State, army_of, bit, energy_left, side_of
from simulator.games.chaotic.state.setup import Setup
from simulator.games.chaotic.state.verbs import Verb

POINT = 100  # Worth is in hundredths of the points of `might`.
_COUNTER, _IDLE_COUNTER, _MUGIC, _GEAR = 300, 40, 200, 1000
_SPREAD = EVEN // 4  # The edge that wins about six fights in seven.
_BURDENS = 1 << Value.IMMOBILE | 1 << Value.RECKLESSNESS | 0xF << Value.EXHAUST
_BOONS = (2 << Value.DEFENDER) - (1 << Value.ELEMENT) & ~_BURDENS
_BAD_FLAGS = sum(
    1 << flag
    for flag in (
        Flag.CANNOT_SPEND, Flag.RANDOM_ATTACKS, Flag.TOP_ATTACKS, Flag.FAILS_CHALLENGES,
        Flag.FAILS_CHECKS, Flag.IDLE_CHECKS, Flag.SEEKS_MIRAGE, Flag.MUST_ATTACK, Flag.ROOTED,
        Flag.ATTRACTS,
    )
)  # fmt: skip
_BAD_BARS = sum(
    1 << event
    for event in (
        Timing.HEALS, Timing.GAINS_ENERGY, Timing.GAINS_ELEMENT, Timing.GAINS_COUNTER, Timing.GEAR_REVEALED
    )
)  # fmt: skip
_BAD_RULES = 1 << Verb.FORBID | 1 << Verb.DEALS_EXACTLY | 1 << Verb.UNTRIBE


@kernel
def worth(state: State, setup: Setup, weights: Weights, side: int) -> int:
    if state.to_move == NOBODY:
        return (
            10_000
            * POINT
            * (
                count_bits(state.alive & army_of(side))
                - count_bits(state.alive & army_of(1 - side))
            )
        )
    chance, is_fight = EVEN, count_bits(state.engaged) == 2
    if is_fight:
        ahead = edge(
            state, setup, state.fighters[side], state.fighters[1 - side], side == state.active
        )
        chance = int(EVEN / 2 * (1 + ahead / math.sqrt(ahead * ahead + _SPREAD * _SPREAD)))
    thrift, total, trifles = weights.of[Aim.THRIFT], 0, _trifles(state, setup, side)
    spenders = _spenders(state, setup, side)
    for creature in bits(state.alive):
        own, is_ours = state.creatures[creature], side_of(creature) == side
        each = _COUNTER if spenders >> creature & 1 else _IDLE_COUNTER
        held = POINT * body(state, creature) + thrift * each * min(own.counters, 8) // 100
        held += _GEAR * (state.equipped >> creature & 1)
        if is_fight and state.engaged >> creature & 1:
            held = held * (chance if is_ours else EVEN - chance) // EVEN
            held += 4 * energy_left(state, creature)
        total += held if is_ours else -held
    mugic = state.held_mugic & army_of(side)
    total += thrift * _MUGIC * (3 * count_bits(mugic & state.castable) + count_bits(mugic)) // 400
    total -= thrift * _MUGIC * count_bits(state.held_mugic & ~mugic) // 150
    return total + weights.of[Aim.TRICKS] * trifles // 100


@inline
def _spenders(state: State, setup: Setup, side: int) -> int:
    """The creatures whose counters may have a use."""
    spenders = army_of(1 - side)
    for piece in bits(state.held_mugic & army_of(side)):
        spenders |= casters_for(state, setup.cards[state.mugic_cards[piece]].tribe)
    for index in range(state.offer_count):
        offer = state.offers[index]
        spenders |= bit(offer.source) if setup.abilities[offer.ability].counters else 0
    return spenders


@inline
def _balance(state: State, side: int, creatures: int) -> int:
    """A side's less the other's, where one in a fight counts five times."""
    ours, theirs = (
        creatures & state.alive & army_of(side),
        creatures & state.alive & army_of(1 - side),
    )
    fighting = count_bits(ours & state.engaged) - count_bits(theirs & state.engaged)
    return count_bits(ours) - count_bits(theirs) + 4 * fighting


@inline
def _trifles(state: State, setup: Setup, side: int) -> int:
    total = -30 * _balance(state, side, state.infected) + 60 * state.hive
    for creature in bits(state.alive):
        values = state.values[creature]
        has = where_at_least(values, 1)
        traits = 30 * (count_bits(has & _BOONS) - count_bits(has & _BURDENS))
        stats = (values[0] + values[1] + values[2] + values[3]) // 2 + 2 * energy_left(
            state, creature
        )
        total += (traits + stats) * _balance(state, side, 1 << creature)
        total += 150 * state.creatures[creature].tokens * (1 if side_of(creature) == side else -1)
    for index in range(state.lasting_count):
        effect = state.lasting[index]
        if Verb.GRANT <= effect.verb < Verb.ONCE and effect.cards:
            total += _worth_of_effect(state, effect, side)
    for number in range(4):
        deck, sign = state.decks[number], 1 if number // 2 == side else -1
        total += sign * 25 * count_bits(deck.hand)
        for place in range(max(deck.size - 2, 0), deck.size):
            if deck.placed[side] >> deck.order[place] & 1:
                total += 60 + sign * 40 * setup.cards[deck.cards[deck.order[place]]].points
    for piece in bits(state.decks[2 * side].hand):
        total += 30 * setup.cards[state.decks[2 * side].cards[piece]].points
    discards = state.army & ~state.alive & ~state.banished | state.spent_mugic | state.spent_gear
    return total + 10 * (
        count_bits(discards & army_of(side)) - count_bits(discards & army_of(1 - side))
    )


@inline
def _worth_of_effect(state: State, effect: Effect, side: int) -> int:
    verb, size = effect.verb, 40
    if verb == Verb.WATCH or verb == Verb.SHROUD or verb == Verb.MUSTER:
        size = 200 if effect.cards & state.engaged else 40
        return size if effect.side == side else -size
    if verb == Verb.FLAG or verb == Verb.BAR:
        size = -40 if (_BAD_FLAGS if verb == Verb.FLAG else _BAD_BARS) >> effect.amount & 1 else 40
    elif verb == Verb.DEALS or verb == Verb.TAKES:
        size = (20 if effect.dormant else 3) * (
            effect.amount if verb == Verb.DEALS else -effect.amount
        )
    elif _BAD_RULES >> verb & 1 or (verb == Verb.PAYS and effect.amount > 0):
        size = -40
    return size * _balance(state, side, effect.cards)
