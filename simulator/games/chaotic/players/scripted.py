"""The scripted player: seek good fights, play the best attack, and save answers till needed."""

from simulator.engine.language.kernels import bits, inline, kernel, lowest_bit
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import Moves, Weights, is_forced
from simulator.games.chaotic.players.aims import Aim
from simulator.games.chaotic.players.fights import EVEN, edge, expected_damage, might
from simulator.games.chaotic.players.trials import best_by_trial, shortlist
from simulator.games.chaotic.rules.board import standing_on
from simulator.games.chaotic.state.enums import Act, Type
from simulator.games.chaotic.state.game import State, army_of, energy_left, parts_of
from simulator.games.chaotic.state.setup import Setup

# The decisions whose results lie beyond the burst, where a trial would not see them.
_BY_RULE = sum(
    1 << act for act in (Act.MOVE, Act.SHOWDOWN, Act.INTERCEPT, Act.TOP, Act.BOTTOM, Act.SPACE)
)


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if is_forced(state, setup, moves):
        return moves.items[0]
    asked = state.asking
    if asked == Act.PASS:
        shortlist(state, setup, moves)
        if moves.size == 1:
            return moves.items[0]
    if not _BY_RULE >> asked & 1 and not (asked == Act.STRIKE and _is_plain(state, setup, moves)):
        return best_by_trial(state, setup, moves, weights, stream)
    best = Best()
    for index in range(moves.size):
        choice, what, creature = parts_of(moves.items[index])
        if choice == Act.STRIKE:
            score = _judge_attack(state, setup, what)
        elif choice == Act.MOVE:
            score = _judge_move(state, setup, weights, creature, what)
        elif choice == Act.END or choice == Act.SKIP:
            score = 0
        else:
            score = _judge_choice(state, setup, choice, what)
        consider(best, moves.items[index], score, stream)
    return best.move


@inline
def _is_plain(state: State, setup: Setup, moves: Moves) -> bool:
    """Whether the attacks on offer do nothing but deal damage."""
    for index in range(moves.size):
        if not setup.abilities[setup.cards[parts_of(moves.items[index])[1]].spell].is_plain:
            return False
    return True


@inline
def _judge_attack(state: State, setup: Setup, card: int) -> int:
    """Of attacks that win the fight, the cheapest; otherwise the strongest."""
    damage = expected_damage(state, setup, card, state.to_move)
    if damage >= energy_left(state, state.fighters[1 - state.to_move]):
        return 10**9 - setup.cards[card].points
    return 100 * damage - setup.cards[card].points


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
def _judge_choice(state: State, setup: Setup, choice: int, what: int) -> int:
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
    if choice == Act.SPACE:
        return setup.halves[side] >> what & 1
    points = setup.cards[what].points if setup.cards[what].type == Type.ATTACK else 0
    wanted = (lowest_bit(state.run.it) // 2 == side) == (choice == Act.TOP)
    return points if wanted else -points
