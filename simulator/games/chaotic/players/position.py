"""What a position is worth to a side. No card is judged here: only what cards have brought about.

Damage clears each turn, so an army is like a gambler's purse: if each creature wins a fight with
odds in proportion to its *strength*, a side wins with its share of all the strength, in whatever
order the fights come. Counters, mugic and good attacks in hand add to it. What that cannot see,
such as Swift or a look at a deck, counts for a little.
"""

from typing import Annotated

from simulator.engine.language.kernels import (
    add_into,
    add_where,
    bits,
    copy_into,
    count_bits,
    dot,
    either,
    inline,
    kernel,
    where_at_least,
)
from simulator.engine.language.records import I32, I64, Array, record
from simulator.engine.protocol import CERTAIN_WIN, NOBODY, Weights
from simulator.games.chaotic.players.aims import Aim
from simulator.games.chaotic.players.fights import Trait, chance_of, pace_of, steepened
from simulator.games.chaotic.rules.effects.selection import casters_for
from simulator.games.chaotic.rules.effects.texts import gear_text, text_of
from simulator.games.chaotic.state.enums import Act, Flag, Timing, Value
from simulator.games.chaotic.state.game import Effect, State, army_of, bit, energy_left, side_of
from simulator.games.chaotic.state.setup import CREATURES, DISCIPLINES, EVERYONE, Setup, Values
from simulator.games.chaotic.state.verbs import Verb

WON = 10**7
_TYPICAL_STAT = 50
_PARTS = (1 << Trait.COUNT) - 1  # Of a profile. The aptitude for the rest stays 0.
# In hundredths of an ordinary creature: a counter and a mugic at thrift 1, and 10 damage in hand.
_COUNTER, _MUGIC, _CARD = 24, 10, 40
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
        Timing.HEALS, Timing.GAINS_ENERGY, Timing.GAINS_ELEMENT, Timing.GAINS_COUNTER,
        Timing.GEAR_REVEALED,
    )
)  # fmt: skip
_BAD_RULES = 1 << Verb.FORBID | 1 << Verb.DEALS_EXACTLY | 1 << Verb.UNTRIBE


@record
class Outlook:
    """What stays the same through the trials of one decision."""

    side: I32
    unit: I64  # The strength of an ordinary creature among those left.
    counter: I64
    mugic: I64
    card: I64
    trifle: I64
    strengths: Annotated[Array[I64], CREATURES]
    aptitude: Annotated[Array[I64], 16]  # By part of a profile: how much of the side meets it.


@record
class Pair:
    own: Values
    foe: Values


@inline
def lasting_values(state: State, setup: Setup, side: int, creature: int, values: Values) -> None:
    """What is printed, with the plain parts of its text and of any gear that a side knows of."""
    own = state.creatures[creature]
    copy_into(values, setup.cards[own.card].printed)
    add_into(values, setup.plains[text_of(state, setup, creature).plain])
    is_known = side_of(creature) == side or state.shown_gear & bit(own.gear)
    if state.equipped >> creature & 1 and is_known:
        add_into(values, setup.plains[gear_text(state, setup, creature).plain])


@kernel
def look_out(state: State, setup: Setup, side: int, outlook: Outlook) -> None:
    """Strength is from the values that last, against a typical foe."""
    pair, total, ours = Pair(), 0, 1
    for stat in range(DISCIPLINES):
        pair.foe[stat] = _TYPICAL_STAT
    for creature in bits(state.alive if state.asking == Act.STRIKE else state.army):
        card, values = setup.cards[state.creatures[creature].card], pair.own
        lasting_values(state, setup, side, creature, values)
        pace = pace_of(state.profiles[side_of(creature)], values, pair.foe, True)
        opening = values[Value.STRIKE] + values[Value.UNSEEN_STRIKE]
        lasts = (values[Value.ENERGY] + opening + 5) * 100 / (100 + 10 * values[Value.RECKLESSNESS])
        if setup.options.ocg:
            lasts, pace = values[0] + values[1] + values[2] + values[3] + 1.0, 25
        outlook.strengths[creature] = 1 + int(1000 * steepened(min(lasts * pace / 5000, 100.0)))
        if state.alive >> creature & 1:
            total += outlook.strengths[creature]
        if state.alive >> creature & 1 and side_of(creature) == side:
            ours += outlook.strengths[creature]
            add_where(outlook.aptitude, card.hits & _PARTS, outlook.strengths[creature])
    outlook.side, outlook.unit = side, total // max(count_bits(state.alive), 1)
    for part in range(Trait.COUNT):  # Dividing floats is quicker, and exact at this size.
        outlook.aptitude[part] = int(16 * outlook.aptitude[part] / ours)


@inline
def weigh(outlook: Outlook, weights: Weights) -> None:
    outlook.counter = weights.of[Aim.THRIFT] * outlook.unit * _COUNTER // 10_000
    outlook.mugic = weights.of[Aim.THRIFT] * outlook.unit * _MUGIC // 10_000
    outlook.card, outlook.trifle = outlook.unit * _CARD // 100, weights.of[Aim.TRICKS] // 20


@inline
def share_of(ours: float, theirs: float) -> float:
    return max(ours, 0.0) / (max(ours, 0.0) + max(theirs, 0.0) + 1e-9)


@kernel
def _purse(state: State, setup: Setup, outlook: Outlook, side: int) -> tuple[int, int]:
    """The strength of a side, and what would be left of it without its fighter."""
    creatures, is_ours = state.alive & army_of(side), side == outlook.side
    rest, total, at_stake = creatures & ~state.engaged, 0, 0
    spenders = _spenders_of(state, setup, side) if is_ours else EVERYONE
    for creature in bits(creatures):
        strength, counters = outlook.strengths[creature], min(state.creatures[creature].counters, 8)
        strength += strength // 5 * (state.equipped >> creature & 1)
        counters *= outlook.counter
        strength += either(spenders >> creature & 1, counters, counters // 10)
        total += strength
        at_stake += strength * (state.engaged >> creature & 1)
    for piece in bits(state.held_mugic & army_of(side)):
        casters = state.casters[piece] * (state.castable >> piece & 1) if is_ours else EVERYONE
        total += outlook.mugic if casters & creatures else outlook.mugic // 5
        at_stake += outlook.mugic * 4 // 5 if casters & creatures and not casters & rest else 0
    deck = state.decks[2 * side]
    for piece in bits(deck.hand if is_ours else 0):
        total += outlook.card * dot(setup.cards[deck.cards[piece]].profile, outlook.aptitude) // 160
    return total if creatures else 0, total - at_stake if rest else 0


@kernel
def chance_to_win(state: State, setup: Setup, outlook: Outlook) -> float:
    side = outlook.side
    own, own_rest = _purse(state, setup, outlook, side)
    other, other_rest = _purse(state, setup, outlook, 1 - side)
    if count_bits(state.engaged) < 2:
        return share_of(own + 1e-6, other + 1e-6)
    chance = chance_of(
        state, setup, state.fighters[side], state.fighters[1 - side], side == state.active
    )
    return chance * share_of(own, other_rest) + (1 - chance) * share_of(own_rest, other)


@kernel
def worth(state: State, setup: Setup, outlook: Outlook) -> int:
    """In `WON`ths."""
    trifles = 0 if state.to_move == NOBODY else trifles_of(state, setup, outlook.side)
    return int(WON * chance_to_win(state, setup, outlook)) + outlook.trifle * trifles


@kernel
def value(state: State, setup: Setup) -> int:
    """For a search, which values no counters or cards."""
    outlook = Outlook()
    look_out(state, setup, 0, outlook)
    return int(CERTAIN_WIN * chance_to_win(state, setup, outlook))


@inline
def _spenders_of(state: State, setup: Setup, side: int) -> int:
    """The creatures whose counters may have a use."""
    spenders = 0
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
def trifles_of(state: State, setup: Setup, side: int) -> int:
    total = -30 * _balance(state, side, state.infected) + 60 * state.hive
    for creature in bits(state.alive):
        values = state.values[creature]
        has = where_at_least(values, 1)
        traits = 30 * (count_bits(has & _BOONS) - count_bits(has & _BURDENS))
        own = traits + ((values[0] + values[1] + values[2] + values[3]) >> 1)
        own = (own + 2 * energy_left(state, creature)) * (1 + 4 * (state.engaged >> creature & 1))
        own += 150 * state.creatures[creature].tokens
        total += either(army_of(side) >> creature & 1, own, -own)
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
    total += 50 * (
        count_bits(state.held_mugic & army_of(side)) + count_bits(state.equipped & army_of(side))
    )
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
