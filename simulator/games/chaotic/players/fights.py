"""Quick estimates: what an attack will deal, and who would win a fight."""

import math
from enum import IntEnum

from simulator.engine.features import level
from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import lookup
from simulator.games.chaotic.rules.burst import added_elements, opens
from simulator.games.chaotic.rules.combat import initiative
from simulator.games.chaotic.rules.damage import (
    HARM_RULES,
    Blow,
    attack_harm,
    element_damage,
    keyword_damage,
    modified,
    strike_bonus,
)
from simulator.games.chaotic.rules.effects.measures import amount_of, passes, subjects
from simulator.games.chaotic.state.enums import Harm, Value
from simulator.games.chaotic.state.game import State, elements_of, energy_left, side_of
from simulator.games.chaotic.state.setup import (
    DISCIPLINES,
    ELEMENTS,
    NONE,
    Ability,
    Profile,
    Setup,
    Values,
)
from simulator.games.chaotic.state.verbs import Verb

_CHALLENGE, _CHECK = 15, 60  # Typical of what attacks ask.
_DECISIVE = 15
# In sixteenths, of winning a check by its margin. What attacks ask varies, so no edge is sharp.
_ODDS = lookup(
    (13 if margin >= 0 else 3) + margin // 5 for margin in range(-_DECISIVE, _DECISIVE + 1)
)


class Trait(IntEnum):
    """The parts of a `Profile`: damage by what it depends on. `COUNT` counts the attacks."""

    ELEMENT = 0
    CHALLENGE = 4
    CHECK = 8
    BASE = 12
    COUNT = 13


@kernel
def expected_damage(state: State, setup: Setup, card: int, side: int) -> int:
    """What an attack would deal now, going by the steps that add to its damage."""
    damage, successes, _ = text_damage(state, setup, setup.abilities[setup.cards[card].spell], side)
    return full_damage(state, setup, card, side, damage, successes, opens(state, side))


@kernel
def text_damage(state: State, setup: Setup, text: Ability, side: int) -> tuple[int, int, int]:
    """What an attack's text adds, the disciplines whose checks it wins, and what it heals."""
    striker, damage, successes, healed, index = state.fighters[side], 0, 0, 0, text.effects
    while index < text.stop:
        step = setup.steps[index]
        index += 1
        if step.verb == Verb.GATE:
            passed = True
            for test in range(step.first_test, step.stop_test):
                won = passes(state, setup, setup.tests[test], side, striker, NONE)
                successes |= setup.tests[test].discipline if won else 0
                passed &= won
            index += 0 if passed else step.skip
        elif step.verb == Verb.ATTACK_DAMAGE and subjects(state, setup, step, side, striker):
            damage += amount_of(state, setup, step, side, striker, NONE)
        elif step.verb == Verb.HEAL:
            healed += step.amount
    return damage, successes, healed


@inline
def full_damage(
    state: State, setup: Setup, card: int, side: int, text: int, successes: int, is_first: bool
) -> int:
    attack, striker, blow = setup.cards[card], state.fighters[side], Blow()
    elements = attack.elements | added_elements(state, striker)
    matched = elements & elements_of(state.values[striker])
    total = attack.base + element_damage(attack, matched) + text
    total += keyword_damage(state, striker, matched, successes, is_first)
    blow.dealer, blow.victim = striker, state.fighters[1 - side]
    blow.harm = attack_harm(attack, elements, matched, is_first)
    return modified(state, setup, total, blow)


@inline
def pace_of(profile: Profile, own: Values, other: Values, is_ahead: bool) -> int:
    """The mean damage of a creature's strikes, in tenths. Before a fight, add Intimidate."""
    total, bonus = 16 * profile[Trait.BASE], 0
    for element in range(ELEMENTS):
        has_it = own[Value.ELEMENT + element] != 0
        total += 16 * profile[Trait.ELEMENT + element] * has_it
        bonus += 3 * own[Value.ELEMENT_BONUS + element] * has_it
    for stat in range(DISCIPLINES):
        mine = own[stat] - is_ahead * other[Value.INTIMIDATE + stat]
        theirs = other[stat] - is_ahead * own[Value.INTIMIDATE + stat]
        odds = _odds(mine - theirs - _CHALLENGE)
        total += (
            odds * profile[Trait.CHALLENGE + stat]
            + _odds(mine - _CHECK) * profile[Trait.CHECK + stat]
        )
        bonus += odds * own[Value.OUTPERFORM + stat] >> 3
    return max(10 * total // (16 * max(profile[Trait.COUNT], 1)) + bonus, 0) + 10


@inline
def pace_against(state: State, setup: Setup, creature: int, foe: int) -> int:
    is_ahead, other = not state.engaged >> creature & 1, state.values[foe]
    pace = pace_of(state.profiles[side_of(creature)], state.values[creature], other, is_ahead)
    if state.verbs & HARM_RULES:
        pace = _ruled_pace(state, setup, pace, creature, foe)
    return pace + 10 * other[Value.RECKLESSNESS]


@inline
def _odds(margin: int) -> int:
    return _ODDS[level(margin + _DECISIVE, 2 * _DECISIVE + 1)]


@kernel
def _ruled_pace(state: State, setup: Setup, pace: int, creature: int, foe: int) -> int:
    """Rules are judged by a typical blow, and may be for only some of the attacks."""
    blow, typical = Blow(), pace // 10 + 3
    blow.dealer, blow.victim = creature, foe
    blow.harm = Harm.ATTACK | elements_of(state.values[creature])
    return max(pace + 7 * (modified(state, setup, typical, blow) - typical), 5)


@inline
def _stamina(state: State, creature: int, foe: int) -> int:
    """The energy that a creature brings to a fight."""
    is_under_way = state.in_combat and not opens(state, side_of(foe))
    opening = 0 if is_under_way else strike_bonus(state, foe, creature)
    return max(energy_left(state, creature) - opening, 1)


@inline
def steepened(ratio: float) -> float:
    """From how much longer one creature would last than another, to its odds of winning."""
    return ratio * ratio * math.sqrt(ratio)


@inline
def first_striker(state: State, setup: Setup, creature: int, foe: int, attacks: bool) -> int:
    """The one of the two that strikes next."""
    if state.striker != NONE:
        return state.fighters[1 - state.striker]
    return initiative(state, setup, creature if attacks else foe, foe if attacks else creature)


@kernel
def chance_of(state: State, setup: Setup, creature: int, foe: int, attacks: bool) -> float:
    """That a creature beats a foe. It reads both sides' attacks, so it is for a redealt game."""
    if setup.options.ocg:
        lasts = falls = 1
        for stat in range(DISCIPLINES):
            lasts += state.values[creature][stat]
            falls += state.values[foe][stat]
    else:
        taken, dealt = (
            pace_against(state, setup, foe, creature),
            pace_against(state, setup, creature, foe),
        )
        own, other = 10 * _stamina(state, creature, foe), 10 * _stamina(state, foe, creature)
        first = first_striker(state, setup, creature, foe, attacks)
        # The last blow is partly wasted, and whoever strikes first is half a blow ahead.
        lasts = (own + taken * (3 if first == creature else 1) // 4) * dealt
        falls = (other + dealt * (3 if first == foe else 1) // 4) * taken
    odds = steepened(lasts / falls)
    return odds / (1 + odds)
