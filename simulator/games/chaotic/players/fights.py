"""The scripted player's estimates: what an attack will deal, and who would win a fight."""

from enum import IntEnum

from simulator.engine.language.kernels import bits, count_bits, inline, kernel
from simulator.engine.protocol import CERTAIN_WIN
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
from simulator.games.chaotic.state.setup import DISCIPLINES, ELEMENTS, NONE, Profile, Setup
from simulator.games.chaotic.state.verbs import Verb

EVEN = 1000  # Edges run from minus this to this.

_CHALLENGE, _CHECK = 15, 60  # Typical of what attacks ask.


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
    attack, striker, blow = setup.cards[card], state.fighters[side], Blow()
    spell = setup.abilities[attack.spell]
    elements = attack.elements | added_elements(state, striker)
    matched = elements & elements_of(state.values[striker])
    total, successes, index = attack.base + element_damage(attack, matched), 0, spell.effects
    while index < spell.stop:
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
            total += amount_of(state, setup, step, side, striker, NONE)
    total += keyword_damage(state, striker, matched, successes, opens(state, side))
    blow.dealer, blow.victim = striker, state.fighters[1 - side]
    blow.harm = attack_harm(attack, elements, matched, opens(state, side))
    return modified(state, setup, total, blow)


@inline
def _pace(state: State, setup: Setup, profile: Profile, creature: int, foe: int) -> int:
    """The mean damage of a creature's strikes, in tenths."""
    own, other = state.values[creature], state.values[foe]
    total, bonus, is_ahead = 16 * profile[Trait.BASE], 0, not state.engaged >> creature & 1
    for element in range(ELEMENTS):
        if own[Value.ELEMENT + element]:
            total += 16 * profile[Trait.ELEMENT + element]
            bonus += 3 * own[Value.ELEMENT_BONUS + element]
    for stat in range(DISCIPLINES):
        mine = own[stat] - is_ahead * other[Value.INTIMIDATE + stat]
        theirs = other[stat] - is_ahead * own[Value.INTIMIDATE + stat]
        odds = _odds(mine - theirs - _CHALLENGE)
        total += (
            odds * profile[Trait.CHALLENGE + stat]
            + _odds(mine - _CHECK) * profile[Trait.CHECK + stat]
        )
        bonus += odds * own[Value.OUTPERFORM + stat] // 8
    pace = max(10 * total // (16 * max(profile[Trait.COUNT], 1)) + bonus, 0) + 10
    return _ruled_pace(state, setup, pace, creature, foe) if state.verbs & HARM_RULES else pace


@inline
def _odds(margin: int) -> int:
    """In sixteenths, of winning a check. What attacks ask varies, so there is no sharp edge."""
    return min(max(10 + margin // 2, 0), 16)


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


@kernel
def edge(state: State, setup: Setup, creature: int, foe: int, attacks: bool) -> int:
    """How much longer one of the decider's creatures would last than its foe."""
    if setup.options.ocg:
        lasts = falls = 1
        for stat in range(DISCIPLINES):
            lasts += state.values[creature][stat]
            falls += state.values[foe][stat]
    else:
        own, other = state.values[creature], state.values[foe]
        taken = _pace(state, setup, setup.typical, foe, creature) + 10 * own[Value.RECKLESSNESS]
        dealt = _pace(state, setup, state.profiles[side_of(creature)], creature, foe)
        dealt += 10 * other[Value.RECKLESSNESS]
        if state.striker == NONE:
            first = initiative(
                state, setup, creature if attacks else foe, foe if attacks else creature
            )
        else:
            first = state.fighters[1 - state.striker]
        lasts = (
            10 * _stamina(state, creature, foe) + (taken // 2 if first == creature else 0)
        ) * dealt
        falls = (10 * _stamina(state, foe, creature) + (dealt // 2 if first == foe else 0)) * taken
    return int(EVEN * (lasts - falls) / (lasts + falls))


@inline
def body(state: State, creature: int) -> int:
    scan = state.creatures[creature].scan
    return 30 + scan[Value.ENERGY] + (scan[0] + scan[1] + scan[2] + scan[3]) // 10


@inline
def might(state: State, setup: Setup, creature: int) -> int:
    """A creature's worth, about 100 for an ordinary one."""
    return body(state, creature) + 6 * min(state.creatures[creature].counters, 5)


@kernel
def value(state: State, setup: Setup) -> int:
    lead, total = 0, 1
    for creature in bits(state.alive):
        worth = might(state, setup, creature)
        total += worth
        if state.engaged >> creature & 1 and count_bits(state.engaged) > 1:
            foe = state.fighters[1 - side_of(creature)]
            chance = EVEN // 2 + edge(
                state, setup, creature, foe, side_of(creature) == state.active
            )
            worth = worth * min(max(chance, 0), EVEN) // EVEN
        lead += -worth if side_of(creature) else worth
    return CERTAIN_WIN // 2 + int(CERTAIN_WIN // 2 * lead / (abs(lead) + total // 6 + 1))
