"""The scripted player's estimates: what an attack will deal, and who would win a fight."""

from enum import IntEnum

from simulator.engine.language.kernels import bits, count_bits, inline, kernel
from simulator.engine.protocol import CERTAIN_WIN
from simulator.games.chaotic.rules.combat import initiative
from simulator.games.chaotic.rules.damage import (
    Blow,
    attack_harm,
    element_damage,
    keyword_damage,
    modified,
    strike_bonus,
)
from simulator.games.chaotic.rules.effects.measures import passes, subjects
from simulator.games.chaotic.state.enums import Value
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
def expected_damage(state: State, setup: Setup, card: int, side: int) -> tuple[int, int]:
    """What an attack would deal now, and a rough worth in damage of the rest of its text."""
    attack, striker = setup.cards[card], state.fighters[side]
    spell = setup.abilities[attack.spell]
    matched = attack.elements & elements_of(state.values[striker])
    total, extra, successes = attack.base + element_damage(attack, matched), 0, 0
    index = spell.effects
    while index < spell.stop:
        step = setup.steps[index]
        index += 1
        if step.verb == Verb.GATE:
            passed = True
            for test in range(step.first_test, step.stop_test):
                won = passes(state, setup, setup.tests[test], side, striker, NONE)
                if won:
                    successes |= setup.tests[test].discipline
                passed &= won
            index += 0 if passed else step.skip
        elif step.verb == Verb.ATTACK_DAMAGE:
            total += step.amount * subjects(state, setup, step, side, striker)
        elif step.verb == Verb.HEAL:
            extra += min(step.amount, state.creatures[striker].damage)
        else:
            extra += -4 if step.verb == Verb.LOSE else 3
    first = state.strikes[side] == 0
    total += keyword_damage(state, striker, matched, successes, first)
    victim = state.fighters[1 - side]
    blow = Blow()
    blow.dealer, blow.victim = striker, victim
    blow.harm = attack_harm(attack, attack.elements, matched, first)
    return modified(state, setup, total, blow), extra


@inline
def _pace(state: State, profile: Profile, creature: int, foe: int) -> int:
    """The mean damage of a creature's strikes, in tenths."""
    own, other = state.values[creature], state.values[foe]
    total, bonus = profile[Trait.BASE], 0
    for element in range(ELEMENTS):
        if own[Value.ELEMENT + element]:
            total += profile[Trait.ELEMENT + element]
            bonus += 3 * own[Value.ELEMENT_BONUS + element]
    for stat in range(DISCIPLINES):
        mine = own[stat] - other[Value.INTIMIDATE + stat]
        theirs = other[stat] - own[Value.INTIMIDATE + stat]
        if mine >= theirs + _CHALLENGE:
            total += profile[Trait.CHALLENGE + stat]
        if mine >= _CHECK:
            total += profile[Trait.CHECK + stat]
    return max(10 * total // max(profile[Trait.COUNT], 1) + bonus, 0) + 10


@inline
def _stamina(state: State, creature: int, foe: int) -> int:
    """The energy that a creature brings to a fight."""
    is_under_way = state.in_combat and state.strikes[side_of(foe)] > 0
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
        taken = _pace(state, setup.typical, foe, creature) + 10 * own[Value.RECKLESSNESS]
        dealt = _pace(state, state.profiles[side_of(creature)], creature, foe)
        dealt += 10 * other[Value.RECKLESSNESS]
        first = initiative(state, setup, creature if attacks else foe, foe if attacks else creature)
        lasts = (
            10 * _stamina(state, creature, foe) + (taken // 2 if first == creature else 0)
        ) * dealt
        falls = (10 * _stamina(state, foe, creature) + (dealt // 2 if first == foe else 0)) * taken
    return int(EVEN * (lasts - falls) / (lasts + falls))


@inline
def might(state: State, setup: Setup, creature: int) -> int:
    """A creature's worth, about 100 for an ordinary one."""
    own = state.creatures[creature]
    worth = 30 + own.scan[Value.ENERGY] + 6 * min(own.counters, 5)
    for stat in range(DISCIPLINES):
        worth += own.scan[stat] // 10
    return worth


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
