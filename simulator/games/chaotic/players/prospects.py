"""A position's features, for the learned player: its fight, and what each side has left.

The scripted player's estimate comes first. Most other features are scaled by how far the thing that
they describe would move that estimate, so that one weight corrects it in any position.
"""

from typing import Annotated

from simulator.engine.features import (
    ONE,
    Description,
    Features,
    level,
    note,
    note_part,
    note_ratio,
    note_scale,
)
from simulator.engine.language.kernels import bit_length, bits, count_bits, inline, kernel
from simulator.engine.language.records import I16, I32, Array, record
from simulator.engine.protocol import NOBODY, win_for
from simulator.games.chaotic.players.fights import chance_of, expected_damage, pace_against
from simulator.games.chaotic.players.position import (
    WON,
    Outlook,
    purse,
    share_of,
    spenders_of,
    trifles_of,
)
from simulator.games.chaotic.state.enums import Act, Value
from simulator.games.chaotic.state.game import State, army_of, elements_of, energy_left
from simulator.games.chaotic.state.setup import CREATURES, DISCIPLINES, MAX_ARMY, NONE, Setup

DOUBLING = 1 << 10  # Of the odds, in `log_odds`.
KINDS, MARKS = 6, 17
_ARMIES, _BLOWS, _GOODS, _ARMS = 7, 6, 12, 24


class Fact(Features):
    ASKED = len(Act), 2  # And whose turn it is.
    ACT = len(Act), 3  # Out of a fight, as it opens, or later in it.
    COST = KINDS, 5
    OVER = 2
    ARMIES = _ARMIES, _ARMIES, 2  # Each side's creatures, and whether two are fighting.
    ESTIMATE = 1
    CURVE = MARKS
    FIGHT = MARKS  # The chance to win the fight.
    BLOWS = _BLOWS, _BLOWS, 2  # Those that each fighter needs, and who strikes next.
    FINISHERS = 4, 2  # The attacks in hand that would end it.
    ARMS = 2, _ARMS  # What each fighter brings.
    GOODS = 2, _GOODS  # What each side has.
    TRIFLES = 2
    EDGE = 6  # From how each creature would fare against each enemy.
    DANGER = 3, MARKS  # The enemy's best attack: on anyone, on the mover, and on it before.
    OPENING = 2, MARKS  # The mover's best attack from its new space, and the best still on offer.
    EXPOSED = 5, 4  # Creatures in reach, and the turns since a fight.
    MOVER = 4, 3  # Its counters, and whether it goes forward.


@record
class Pairs:
    """The chance, in `ONE`ths, that each of the decider's creatures beats each enemy."""

    chances: Annotated[Array[Array[I16]], MAX_ARMY, MAX_ARMY]
    edges: Annotated[Array[I32], CREATURES]  # The decider's log-odds in its fights, added up.
    floors: Annotated[Array[I32], CREATURES]  # Its own chance against its worst enemy.
    living: Annotated[Array[I32], 2]
    total: I32


@inline
def _log(number: int) -> int:
    """To base 2, in `DOUBLING`ths, and within a hundredth."""
    whole = bit_length(number) - 1
    part = (number << 10 >> whole) - DOUBLING
    return DOUBLING * whole + part + (part * (DOUBLING - part) * 355 >> 20)


@inline
def log_odds(chance: float) -> int:
    return _log(int(chance * (1 << 24)) + (1 << 15)) - _log(
        int((1 - chance) * (1 << 24)) + (1 << 15)
    )


@kernel
def pair_off(state: State, setup: Setup, side: int, pairs: Pairs) -> None:
    ours, theirs = state.alive & army_of(side), state.alive & army_of(1 - side)
    for creature in bits(state.alive):
        pairs.floors[creature] = ONE
    for creature in bits(ours):
        for foe in bits(theirs):
            chance = chance_of(state, setup, creature, foe, False)
            share, edge = int(ONE * chance), log_odds(0.05 + 0.9 * chance)
            pairs.chances[creature % MAX_ARMY][foe % MAX_ARMY] = share
            pairs.edges[creature] += edge
            pairs.edges[foe] += edge
            pairs.total += edge
            pairs.floors[creature] = min(pairs.floors[creature], share)
            pairs.floors[foe] = min(pairs.floors[foe], ONE - share)
    pairs.living[0], pairs.living[1] = count_bits(ours), count_bits(theirs)


@inline
def _note_real(description: Description, feature: int, amount: float) -> None:
    note_part(description, feature, int(ONE * min(max(amount, -1.99), 1.99)))


@kernel
def describe_position(
    state: State, setup: Setup, outlook: Outlook, pairs: Pairs, description: Description
) -> int:
    """Returns what the scripted player makes of it, in `WON`ths."""
    side = outlook.side
    if state.to_move == NOBODY:
        note(description, Fact.OVER + (state.outcome == win_for(side)))
        note_part(
            description, Fact.ESTIMATE, 2 * ONE - 1 if state.outcome == win_for(side) else -2 * ONE
        )
        return WON * (state.outcome == win_for(side))
    own, own_rest = purse(state, setup, outlook, side)
    other, other_rest = purse(state, setup, outlook, 1 - side)
    is_fight = count_bits(state.engaged) == 2
    chance, if_won, if_lost = 1.0, share_of(own + 1e-6, other + 1e-6), 0.0
    if is_fight:
        fighter, foe = state.fighters[side], state.fighters[1 - side]
        chance = chance_of(state, setup, fighter, foe, side == state.active)
        if_won, if_lost = share_of(own, other_rest), share_of(own_rest, other)
    estimate = chance * if_won + (1 - chance) * if_lost
    odds, spread = log_odds(estimate), estimate * (1 - estimate) + 0.002
    note_ratio(description, Fact.ESTIMATE, odds, 4 * DOUBLING)
    note_scale(description, Fact.CURVE, MARKS, odds + 8 * DOUBLING, DOUBLING)
    armies = _ARMIES * level(count_bits(state.alive & army_of(side)), _ARMIES)
    armies += level(count_bits(state.alive & army_of(1 - side)), _ARMIES)
    note(description, Fact.ARMIES + 2 * armies + is_fight)

    won, lost = chance * if_won * (1 - if_won), (1 - chance) * if_lost * (1 - if_lost)
    _note_goods(state, setup, outlook, description, side, won / spread, lost / spread, own)
    _note_goods(state, setup, outlook, description, 1 - side, lost / spread, won / spread, other)
    _note_edges(state, pairs, description, side, won / spread, lost / spread)
    if is_fight:
        _note_fight(state, setup, description, side, chance, (if_won - if_lost) / spread)
    trifles = trifles_of(state, setup, side)
    note_ratio(description, Fact.TRIFLES + is_fight, trifles, 2000)
    return int(WON * estimate) + outlook.trifle * trifles


@kernel
def _note_goods(
    state: State,
    setup: Setup,
    outlook: Outlook,
    description: Description,
    side: int,
    kept: float,
    lost: float,
    strength: int,
) -> None:
    """`kept` weighs the futures in which the side's fighter lives, and `lost` the others."""
    is_ours, creatures = side == outlook.side, state.alive & army_of(side)
    first, scale = Fact.GOODS + _GOODS * (not is_ours), outlook.unit / (strength + outlook.unit + 1)
    spenders = spenders_of(state, setup, side) if is_ours else creatures
    useful = idle = firsts = worn = hidden = quick = able = 0.0
    for creature in bits(creatures):
        weight = scale * (kept if state.engaged >> creature & 1 else kept + lost)
        counters, spends = min(state.creatures[creature].counters, 8), spenders >> creature & 1
        useful += weight * counters * spends
        idle += weight * counters * (1 - spends)
        firsts += weight * (counters > 0) * spends
        worn += weight * ((state.equipped & state.face_up) >> creature & 1)
        hidden += weight * ((state.equipped & ~state.face_up) >> creature & 1)
        quick += weight * (state.values[creature][Value.SWIFT] > 0)
    for index in range(state.offer_count):
        offer = state.offers[index]
        is_paid = offer.source < 0 or (
            state.creatures[offer.source].counters >= setup.abilities[offer.ability].counters
        )
        able += scale * (kept + lost) * (offer.side == side and is_paid)
    held, ready, cheap = state.held_mugic & army_of(side), 0, 0
    for piece in bits(held & state.castable if is_ours else 0):
        ready += state.casters[piece] & creatures != 0
        cheap += setup.cards[state.mugic_cards[piece]].counters
    whole = scale * (kept + lost)
    _note_real(description, first, useful)
    _note_real(description, first + 1, idle)
    _note_real(description, first + 2, firsts)
    _note_real(description, first + 3, worn)
    _note_real(description, first + 4, hidden)
    _note_real(description, first + 5, quick)
    _note_real(description, first + 6, able)
    _note_real(description, first + 7, whole * count_bits(held))
    _note_real(description, first + 8, whole * ready)
    _note_real(description, first + 9, whole * cheap / 2)
    deck, damage = state.decks[2 * side], 0
    for piece in bits(deck.hand if is_ours else 0):
        for part in range(13):
            damage += setup.cards[deck.cards[piece]].profile[part] * outlook.aptitude[part]
    _note_real(description, first + 10, whole * damage / 160)
    _note_real(description, first + 11, whole * count_bits(deck.hand))


@inline
def _note_edges(
    state: State, pairs: Pairs, description: Description, side: int, won: float, lost: float
) -> None:
    """The armies' match, once the fight is won and once it is lost."""
    for loses in range(2):
        weight, total = lost if loses else won, pairs.total
        gone = state.army & ~state.alive | state.engaged & army_of(side ^ 1 ^ loses)
        for creature in bits(gone):
            total -= pairs.edges[creature]
        ours, theirs = state.alive & army_of(side) & ~gone, state.alive & army_of(1 - side) & ~gone
        count = max(count_bits(ours) * count_bits(theirs), 1)
        _note_real(description, Fact.EDGE, weight * total / (2 * DOUBLING * count))
        for enemy in range(2):
            best = second = 0
            for creature in bits(theirs if enemy else ours):
                floor = pairs.floors[creature]
                best, second = max(best, floor), max(second, min(best, floor))
            _note_real(description, Fact.EDGE + 1 + 2 * enemy, weight * best / ONE)
            _note_real(description, Fact.EDGE + 2 + 2 * enemy, weight * second / ONE)
        _note_real(description, Fact.EDGE + 5, weight * (count_bits(ours) - count_bits(theirs)) / 3)


@kernel
def _note_fight(
    state: State, setup: Setup, description: Description, side: int, chance: float, stake: float
) -> None:
    """`stake` is what the fight's chance counts for in the game's log-odds."""
    fighter, foe = state.fighters[side], state.fighters[1 - side]
    doubt, odds = stake * (chance * (1 - chance) + 0.02), log_odds(chance)
    mark = min(max(odds + 8 * DOUBLING, 0), 16 * DOUBLING - 1)
    above = stake / 4 * (mark % DOUBLING) / DOUBLING
    _note_real(description, Fact.FIGHT + mark // DOUBLING, stake / 4 - above)
    _note_real(description, Fact.FIGHT + mark // DOUBLING + 1, above)

    own_left, foe_left = max(energy_left(state, fighter), 1), max(energy_left(state, foe), 1)
    dealt, taken = (
        pace_against(state, setup, fighter, foe),
        pace_against(state, setup, foe, fighter),
    )
    deck, finishers, best, second, total = state.decks[2 * side], 0, 0, 0, 0
    for piece in bits(deck.hand):
        damage = expected_damage(state, setup, deck.cards[piece], side)
        best, second = max(best, damage), max(second, min(best, damage))
        finishers, total = finishers + (damage >= foe_left), total + damage
    is_next = state.striker == 1 - side
    needed = 1 + (10 * max(foe_left - best, 0) + dealt - 1) // dealt
    blows = _BLOWS * level(needed - 1, _BLOWS) + level((10 * own_left - 1) // taken, _BLOWS)
    _note_real(description, Fact.BLOWS + 2 * blows + is_next, stake / 4)
    _note_real(description, Fact.FINISHERS + 2 * level(finishers, 4) + is_next, stake / 4)
    usual, span = dealt / 10, foe_left + dealt / 20
    _note_real(description, Fact.ARMS + _ARMS - 1, doubt * (min(best, foe_left) - usual) / span)
    _note_real(description, Fact.ARMS + _ARMS - 2, doubt * (min(second, foe_left) - usual) / span)
    _note_real(description, Fact.ARMS + _ARMS - 3, doubt * (state.striker == NONE))
    _note_real(description, Fact.ARMS + _ARMS - 4, doubt * (side == state.active))
    _note_real(description, Fact.ARMS + _ARMS - 5, doubt * is_next)
    _note_arms(state, setup, description, side, False, doubt, own_left, dealt)
    _note_arms(state, setup, description, 1 - side, True, doubt, foe_left, taken)


@kernel
def _note_arms(
    state: State,
    setup: Setup,
    description: Description,
    side: int,
    is_enemy: bool,
    doubt: float,
    energy: int,
    pace: int,
) -> None:
    fighter, first = state.fighters[side], Fact.ARMS + _ARMS * is_enemy
    values, creatures = state.values[fighter], state.alive & army_of(side)
    _note_real(description, first, doubt * (_log(energy + 5) - _log(45)) / DOUBLING)
    _note_real(description, first + 1, doubt * (_log(pace) - _log(100)) / DOUBLING)
    _note_real(description, first + 2, doubt * min(state.creatures[fighter].counters, 4) / 2)
    _note_real(description, first + 3, doubt * count_bits(elements_of(values)) / 2)
    _note_real(description, first + 4, doubt * (state.equipped >> fighter & 1))
    _note_real(description, first + 5, doubt * values[Value.RECKLESSNESS] / 10)
    _note_real(description, first + 6, doubt * state.creatures[fighter].damage / 40)
    for stat in range(DISCIPLINES):
        _note_real(description, first + 7 + stat, doubt * (values[stat] - 55) / 50)
    counters = paid = passive = tricks = 0
    for creature in bits(creatures):
        counters += min(state.creatures[creature].counters, 4)
    for index in range(state.offer_count):
        offer = state.offers[index]
        ability = setup.abilities[offer.ability]
        if offer.side == side and offer.source >= 0:
            passive += offer.source == fighter
            uses = state.creatures[offer.source].counters // max(ability.counters, 1)
            paid += min(uses, 4) * (ability.counters > 0) * ability.for_fights
    held = state.held_mugic & army_of(side)
    for piece in bits(0 if is_enemy else held & state.castable):
        spell = setup.abilities[setup.cards[state.mugic_cards[piece]].spell]
        tricks += spell.for_fights & (state.casters[piece] & creatures != 0)
    _note_real(description, first + 11, doubt * counters / 6)
    _note_real(description, first + 12, doubt * min(counters, count_bits(held)) / 4)
    _note_real(description, first + 13, doubt * paid / 3)
    _note_real(description, first + 14, doubt * passive / 2)
    _note_real(description, first + 15, doubt * tricks / 3)
    _note_real(description, first + 16, doubt * (count_bits(creatures) == 1))
