"""The scripted player: capture, leave nothing easy to take back, and keep good cards for later.

It scores a card on all the cells at once.
"""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import (
    add_scaled,
    add_times,
    add_where,
    bits,
    copy_into,
    count_bits,
    inline,
    kernel,
    raise_where,
    specialised,
    unfilled,
    where_any,
    where_equal,
)
from simulator.engine.language.records import I16, I64, Array, lookup, record
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Ranking, Scores, open_ranking, rank, winner
from simulator.engine.protocol import Moves, Weights
from simulator.games.game import Weight
from simulator.games.triad.rules.captures import captures, rank_of, strength_on
from simulator.games.triad.rules.turns import first_move, has_one_move
from simulator.games.triad.state import (
    CELLS,
    FACES,
    FULL_BOARD,
    PER_MILLE,
    Setup,
    State,
    Threats,
    card_in_hand,
    free_cells,
    make_move,
    neighbour,
    odds_of,
    options_of,
    side_of,
)

WEIGHTS = (
    Weight("attack", 1.0, "a card captured"),
    Weight("defence", 0.9, "the risk of losing the placed card"),
    Weight("cover", 0.5, "closing a cell from which one's own cards could be taken"),
    Weight("thrift", 0.1, "keeping cards that are hard to capture"),
)

_QUARTER = 1 << 14  # For `add_scaled`.
_TURNING = lookup(
    sum(
        (cells >> neighbour(cell, side) & 1) << (FACES * side + cell)
        for side in range(4)
        for cell in range(CELLS)
    )
    for cells in range(FULL_BOARD + 1)
)

ByCell = Annotated[Array[I16], FACES]


class Aim(IntEnum):
    ATTACK = 0
    DEFENCE = 1
    COVER = 2
    THRIFT = 3


@record
class Victims:
    """The strengths that the opponent's visible cards capture, as masks."""

    by_side: Annotated[Array[I64], 4]


@record
class Danger:
    threats: Threats


@record
class Surroundings:
    """What the cards' scores share, worked out once a decision."""

    threat_from: ByCell  # To one's own cards.
    targets: Annotated[Array[Array[I16]], 4, FACES]  # By side: a bit for the enemy strength there.


@record
class Prospects:
    """One card's."""

    scores: Scores
    worst: ByCell  # Of the threats to its open sides.
    threats: ByCell  # Their sum.
    risks: ByCell


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if has_one_move(state):
        return first_move(state)
    return _best_move(state, setup, weights, stream)


@specialised
def _best_move(state: State, setup: Setup, weights: Weights, stream: Stream) -> int:
    ranking, options = Ranking(), options_of(state, setup)
    if options.same or options.plus or options.elemental or options.type_step:
        _rank_moves(state, setup, weights, ranking, False)
    else:
        _rank_moves(state, setup, weights, ranking, True)
    number = winner(ranking, stream)
    place = number // CELLS
    return make_move(card_in_hand(state, state.to_move, place), place, number % CELLS)


@inline
def _rank_moves(
    state: State, setup: Setup, weights: Weights, ranking: Ranking, basic: bool
) -> None:
    """With `basic` captures by printed sides alone, it is compiled without the other rules."""
    danger, around = unfilled(Danger), Surroundings()
    _read_opponent(state, setup, danger)
    _read_board(state, danger, around)
    open_ranking(ranking)
    attack, odds = weights.of[Aim.ATTACK] * PER_MILLE, odds_of(state, setup)
    free = free_cells(state)
    for place in bits(state.playable):
        card, prospects = card_in_hand(state, state.to_move, place), Prospects()
        if basic:
            face, plain = setup.cards[card].face, free
            for side in range(4):
                beaten = where_any(around.targets[side], odds.victims[side_of(face, side)])
                add_where(prospects.scores, beaten, attack)
        else:
            face = rank_of(state, setup, card)
            plain = _try_each_cell(state, setup, danger, card, attack, prospects)
        weakness = _expose(state, danger, face, plain, prospects)
        add_times(prospects.threats, prospects.worst, 3)  # A card is lost only once.
        add_scaled(prospects.risks, prospects.threats, _QUARTER)
        add_times(prospects.scores, around.threat_from, weights.of[Aim.COVER])
        add_where(prospects.scores, -1, weights.of[Aim.THRIFT] * weakness)
        add_times(prospects.scores, prospects.risks, -weights.of[Aim.DEFENCE])
        rank(ranking, CELLS * place, prospects.scores, free)


@inline
def _turning(side: int, cells: int) -> int:
    """The cells that turn a side toward one of some cells. Bits beyond `FACES` mean nothing."""
    return _TURNING[cells] >> (FACES * side)


@inline
def _read_opponent(state: State, setup: Setup, danger: Danger) -> None:
    own, other = state.to_move, 1 - state.to_move
    hidden, victims, odds = 0, Victims(), odds_of(state, setup)
    for place in bits(state.held[other]):
        if state.seen[own] >> state.hands[other][place] & 1:
            face = rank_of(state, setup, card_in_hand(state, other, place))
            for side in range(4):
                victims.by_side[side] |= odds.victims[side_of(face, side ^ 2)]
        else:
            hidden += 1
    copy_into(danger.threats, odds.hidden_threats[hidden])
    if hidden < count_bits(state.held[other]):
        for side in range(4):
            raise_where(danger.threats[side], victims.by_side[side], PER_MILLE)


@inline
def _read_board(state: State, danger: Danger, around: Surroundings) -> None:
    for cell in bits(state.owned[state.to_move]):
        for side in range(4):
            threat = _threat(danger, state.strengths[cell], side)
            add_where(around.threat_from, _turning(side ^ 2, 1 << cell), threat)
    for cell in bits(state.owned[1 - state.to_move]):
        for side in range(4):
            strength = side_of(state.strengths[cell], side ^ 2)
            add_where(around.targets[side], _turning(side, 1 << cell), 1 << strength)


@inline
def _try_each_cell(
    state: State, setup: Setup, danger: Danger, card: int, attack: int, prospects: Prospects
) -> int:
    """Scores captures, and threats where an element changes the card. Returns the other cells."""
    face, plain = rank_of(state, setup, card), free_cells(state)
    for cell in bits(free_cells(state)):
        taken = count_bits(captures(state, setup, card, face, cell))
        add_where(prospects.scores, 1 << cell, attack * taken)
    for cell in bits(plain & ~where_equal(state.elements, 0) if setup.options.elemental else 0):
        _expose(state, danger, strength_on(state, setup, card, face, cell), 1 << cell, prospects)
        plain ^= 1 << cell
    return plain


@inline
def _expose(state: State, danger: Danger, face: int, cells: int, prospects: Prospects) -> int:
    """Returns the threats to all four sides, open or not."""
    total = 0
    for side in range(4):
        where, threat = _turning(side, free_cells(state)) & cells, _threat(danger, face, side)
        raise_where(prospects.worst, where, threat)
        add_where(prospects.threats, where, threat)
        total += threat
    return total


@inline
def _threat(danger: Danger, face: int, side: int) -> int:
    return danger.threats[side][side_of(face, side)]
