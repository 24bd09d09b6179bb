"""The scripted player: seek good fights, play the best attack, and save answers till needed."""

from enum import IntEnum

from simulator.engine.language.kernels import bits, count_bits, inline, kernel, lowest_bit
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import Moves, Weights, is_forced
from simulator.games.chaotic.players.fights import EVEN, Trait, edge, expected_damage, might
from simulator.games.chaotic.players.responses import Forecast, foresee, worth_of, worth_to
from simulator.games.chaotic.rules.board import standing_on
from simulator.games.chaotic.rules.choices import kind_asked, step_asking
from simulator.games.chaotic.rules.effects.selection import MUGIC_CARDS
from simulator.games.chaotic.rules.playable import mugic_cost, pick_mugic
from simulator.games.chaotic.state.enums import Act, Type, Value
from simulator.games.chaotic.state.game import State, army_of, energy_left, parts_of
from simulator.games.chaotic.state.setup import NONE, Setup
from simulator.games.game import Weight

WEIGHTS = (
    Weight("boldness", 0.15, "how much worse than even a fight may look, and still be started"),
    Weight("caution", 0.5, "standing beside enemies that would win"),
    Weight("thrift", 2.0, "keeping mugic and counters for later"),
    Weight("tricks", 1.0, "an attack's text, beside its damage"),
)


class Aim(IntEnum):
    BOLDNESS = 0
    CAUTION = 1
    THRIFT = 2
    TRICKS = 3


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if is_forced(state, setup, moves):
        return moves.items[0]
    best, forecast, asked = Best(), Forecast(), state.asking
    if asked != Act.MOVE and asked != Act.STRIKE:
        foresee(state, setup, forecast)
    judged = worth = NONE
    for index in range(moves.size):
        choice, what, creature = parts_of(moves.items[index])
        if choice == Act.STRIKE:
            score = _judge_attack(state, setup, weights, what)
        elif choice == Act.MOVE:
            score = _judge_move(state, setup, weights, creature, what)
        elif choice == Act.CAST or choice == Act.USE:
            number = setup.cards[what].spell if choice == Act.CAST else what
            if number != judged or setup.abilities[number].personal:
                judged = number
                worth = worth_of(state, setup, forecast, setup.abilities[number], creature)
            reluctance = _reluctance(state, setup, choice, what, creature)
            score = 100 * worth - weights.of[Aim.THRIFT] * reluctance - 1
        elif choice == Act.PASS or choice == Act.END or choice == Act.SKIP:
            score = 0
        else:
            score = _judge_choice(state, setup, forecast, choice, what)
        consider(best, moves.items[index], score, stream)
    return best.move


@inline
def _judge_attack(state: State, setup: Setup, weights: Weights, card: int) -> int:
    """Of attacks that win the fight, the cheapest; otherwise the strongest."""
    damage, extra = expected_damage(state, setup, card, state.to_move)
    if damage >= energy_left(state, state.fighters[1 - state.to_move]):
        return 10**9 - setup.cards[card].points
    return 100 * damage + weights.of[Aim.TRICKS] * extra - setup.cards[card].points


@inline
def _judge_move(state: State, setup: Setup, weights: Weights, creature: int, space: int) -> int:
    enemies = army_of(1 - state.active)
    if state.occupied[1 - state.active] >> space & 1:
        foe = lowest_bit(standing_on(state, 1 << space) & enemies)
        return 100 * edge(state, setup, creature, foe, True) + weights.of[Aim.BOLDNESS] * EVEN
    here = _danger(state, setup, creature, state.creatures[creature].space)
    return weights.of[Aim.CAUTION] * (here - _danger(state, setup, creature, space)) // 4 - 1


@kernel
def _danger(state: State, setup: Setup, creature: int, space: int) -> int:
    """The best edge among the enemies beside a space: below 0 if all are prey, 0 with none."""
    spaces = setup.neighbours[space] & state.occupied[1 - state.active]
    if not spaces:
        return 0
    worst = -EVEN
    for foe in bits(standing_on(state, spaces)):
        worst = max(worst, -edge(state, setup, creature, foe, False))
    return worst


@inline
def _reluctance(state: State, setup: Setup, choice: int, what: int, creature: int) -> int:
    """A creature in combat, or the last one, has less reason to save."""
    cost = 3 + 5 * mugic_cost(state, setup, what, creature) if choice == Act.CAST else 3
    is_last = count_bits(state.alive & army_of(state.to_move)) == 1
    return max(cost - 2 * (state.engaged >> creature & 1) - 2 * is_last, 0)


@inline
def _judge_choice(state: State, setup: Setup, forecast: Forecast, choice: int, what: int) -> int:
    side = state.to_move
    if choice == Act.SHOWDOWN:
        if side == state.active:
            return -might(state, setup, what)
        return edge(state, setup, state.fighters[side], what, False)
    if choice == Act.INTERCEPT:
        foe = state.fighters[1 - side]
        return (
            edge(state, setup, what, foe, False)
            - edge(state, setup, state.fighters[side], foe, False)
            - 1
        )
    if choice == Act.TOP or choice == Act.BOTTOM:
        points = setup.cards[what].points if setup.cards[what].type == Type.ATTACK else 0
        wanted = (lowest_bit(state.run.it) // 2 == side) == (choice == Act.TOP)
        return points if wanted else -points
    if choice == Act.ELEMENT:
        has = state.values[lowest_bit(state.run.it)][Value.ELEMENT + what]
        return 0 if has else 1 + state.profiles[side][Trait.ELEMENT + what]
    if choice == Act.SPACE:
        return setup.halves[side] >> what & 1
    step = setup.steps[step_asking(state, setup, choice)]
    source = state.burst[state.announced].source if choice == Act.TARGET else state.run.entry.source
    if choice == Act.YES:
        what = lowest_bit(state.choices)
    elif kind_asked(state, setup, choice) & MUGIC_CARDS:
        what = pick_mugic(state, state.choices, what)
    return 2 * worth_to(state, setup, forecast, step, source, what) + 1
