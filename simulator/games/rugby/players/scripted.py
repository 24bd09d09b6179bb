"""The scripted player: lay the best chain that the hand holds, and reject the least useful card."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I16, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import Moves, Weights, is_forced
from simulator.games.game import Weight
from simulator.games.rugby.rules.piles import count_cards, includes, nth_card
from simulator.games.rugby.state import (
    HAND,
    PER_MILLE,
    Action,
    Player,
    Setup,
    Stance,
    State,
    parts_of,
)

WEIGHTS = (
    Weight("points", 1.0, "a point scored, times the chance that it goes unanswered"),
    Weight("safety", 1.5, "ending the turn on a card that is hard to answer"),
    Weight("thrift", 0.3, "keeping cards that follow or answer many others"),
    Weight("finish", 0.15, "keeping scoring cards, for each of their points"),
)


class Aim(IntEnum):
    POINTS = 0
    SAFETY = 1
    THRIFT = 2
    FINISH = 3


@record
class Plan:
    """The different cards of a hand, each with the worth of the best chain that starts with it."""

    size: I16
    cards: Annotated[Array[I16], HAND + 1]
    costs: Annotated[Array[I64], HAND + 1]
    worths: Annotated[Array[I64], HAND + 1]


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if is_forced(state, setup, moves):
        return moves.items[0]
    player, plan, best = state.players[state.to_move], Plan(), Best()
    if state.offer.count > 0:
        _plan_chains(setup, player, weights, plan)
    for place in range(moves.size):
        action, card, second = parts_of(moves.items[place])
        if action == Action.LAY:
            worth = _chain_worth(plan, card)
        elif action == Action.LAY_PAIR:
            worth = _chain_worth(plan, second) - _cost(setup, player, weights, card)
        elif action == Action.STOP:
            worth = _ending_worth(setup, weights, state.top)
        else:
            worth = -_cost(setup, player, weights, card) - _exposure(state, setup, weights)
        consider(best, moves.items[place], worth, stream)
    return best.move


@inline
def _cost(setup: Setup, player: Player, weights: Weights, card: int) -> int:
    """What parting with a card loses. A spare copy is cheap."""
    entry = setup.cards[card]
    kept = weights.of[Aim.THRIFT] * entry.use + weights.of[Aim.FINISH] * entry.points * PER_MILLE
    return kept if player.copies[card] == 1 else kept >> 2


@inline
def _ending_worth(setup: Setup, weights: Weights, card: int) -> int:
    entry = setup.cards[card]
    if entry.points > 0:
        return weights.of[Aim.POINTS] * entry.points * entry.safety
    return weights.of[Aim.SAFETY] * entry.safety


@inline
def _exposure(state: State, setup: Setup, weights: Weights) -> int:
    """A reject in the face of an attempt concedes its points."""
    return weights.of[Aim.POINTS] * setup.cards[state.top].points * PER_MILLE


@kernel
def _plan_chains(setup: Setup, player: Player, weights: Weights, plan: Plan) -> None:
    """Each round lengthens the chains by a card, until none gains by it."""
    plan.size = count_cards(player.held, setup.words)
    for place in range(plan.size):
        card = nth_card(player.held, place, setup.words)
        plan.cards[place], plan.costs[place] = card, _cost(setup, player, weights, card)
        plan.worths[place] = _ending_worth(setup, weights, card) - plan.costs[place]
    for _ in range(plan.size - 1):
        if not _lengthen(setup, plan):
            break


@inline
def _lengthen(setup: Setup, plan: Plan) -> bool:
    gained = False
    for place in range(plan.size):
        entry = setup.cards[plan.cards[place]]
        if entry.points == 0:
            attacks = entry.matches[Stance.ATTACK]
            for later in range(plan.size):
                worth = plan.worths[later] - plan.costs[place]
                if includes(attacks, plan.cards[later]) & (worth > plan.worths[place]):
                    plan.worths[place], gained = worth, True
    return gained


@inline
def _chain_worth(plan: Plan, card: int) -> int:
    place = 0
    while plan.cards[place] != card:
        place += 1
    return plan.worths[place]
