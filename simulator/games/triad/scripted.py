"""The scripted player: capture, leave nothing easy to take back, and keep good cards for later."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.kernels import count_bits, inline, kernel
from simulator.engine.protocol import Moves, Weights
from simulator.engine.records import I32, Array, record
from simulator.engine.strategy import Best, consider
from simulator.engine.streams import Stream
from simulator.games.game import Weight
from simulator.games.triad.captures import captures, rank_of, strength_on
from simulator.games.triad.records import (
    CELLS,
    FULL_BOARD,
    HAND,
    PER_MILLE,
    Setup,
    State,
    card_in_hand,
    neighbour,
    occupied,
    parts_of,
    side_of,
)

WEIGHTS = (
    Weight("attack", 1.0, "a card captured"),
    Weight("defence", 0.9, "the risk of losing the placed card"),
    Weight("cover", 0.5, "closing a cell from which one's own cards could be taken"),
    Weight("thrift", 0.1, "keeping cards that are hard to capture"),
)


class Aim(IntEnum):
    ATTACK = 0
    DEFENCE = 1
    COVER = 2
    THRIFT = 3


@record
class Outlook:
    """What the opponent's hand threatens, as far as it is known."""

    hidden: I32
    victims: Annotated[Array[I32], 4]  # For each side, the strengths that a visible card captures.
    cover: Annotated[Array[I32], CELLS]  # The threat from each free cell to one's own cards.


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    outlook, best = Outlook(), Best()
    _read_opponent(state, setup, outlook)
    _find_cover(state, setup, outlook)
    free = FULL_BOARD & ~occupied(state)
    judged = rank = weakness = -1
    for index in range(moves.size):
        card, _, cell = parts_of(moves.items[index])
        if card != judged:
            judged, rank = card, rank_of(state, setup, card)
            weakness = _weakness(setup, outlook, rank)
        taken = count_bits(captures(state, setup, card, rank, cell))
        risk = _risk(setup, outlook, strength_on(state, setup, card, rank, cell), cell, free)
        score = (
            weights.of[Aim.ATTACK] * PER_MILLE * taken
            - weights.of[Aim.DEFENCE] * risk
            + weights.of[Aim.COVER] * outlook.cover[cell]
            + weights.of[Aim.THRIFT] * weakness
        )
        consider(best, moves.items[index], score, stream)
    return best.move


@inline
def _read_opponent(state: State, setup: Setup, outlook: Outlook) -> None:
    own, other = state.to_move, 1 - state.to_move
    for place in range(HAND):
        if not state.held[other] >> place & 1:
            continue
        if state.seen[own] >> state.hands[other][place] & 1:
            rank = rank_of(state, setup, card_in_hand(state, other, place))
            for side in range(4):
                outlook.victims[side] |= setup.victims[side_of(rank, side ^ 2)]
        else:
            outlook.hidden += 1


@inline
def _threat(setup: Setup, outlook: Outlook, face: int, side: int) -> int:
    """The chance, per mille, that the opponent can capture a card by one of its sides."""
    strength = side_of(face, side)
    certain = PER_MILLE * (outlook.victims[side] >> strength & 1)
    return max(certain, setup.hidden_threat[outlook.hidden][side][strength])


@inline
def _find_cover(state: State, setup: Setup, outlook: Outlook) -> None:
    for cell in range(CELLS):
        if state.owned[state.to_move] >> cell & 1:
            for side in range(4):
                beside = neighbour(cell, side)
                if beside < CELLS:
                    outlook.cover[beside] += _threat(setup, outlook, state.strengths[cell], side)


@inline
def _weakness(setup: Setup, outlook: Outlook, face: int) -> int:
    total = 0
    for side in range(4):
        total += _threat(setup, outlook, face, side)
    return total


@inline
def _risk(setup: Setup, outlook: Outlook, face: int, cell: int, free: int) -> int:
    """A card is lost only once, so its worst open side counts most."""
    worst = total = 0
    for side in range(4):
        threat = (free >> neighbour(cell, side) & 1) * _threat(setup, outlook, face, side)
        worst = max(worst, threat)
        total += threat
    return (3 * worst + total) >> 2
