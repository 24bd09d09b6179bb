"""The scripted player: capture, leave nothing easy to take back, and keep good cards for later."""

from enum import IntEnum
from typing import Annotated

from simulator.engine.language.kernels import (
    add_where,
    bits,
    clear,
    copy_into,
    count_bits,
    inline,
    kernel,
    raise_where,
    specialised,
    unfilled,
)
from simulator.engine.language.records import I16, I32, I64, Array, lookup, record
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Ranking, open_ranking, rank, winner
from simulator.engine.protocol import Moves, Weights
from simulator.games.game import Weight
from simulator.games.triad.captures import (
    captures,
    facing,
    gathered,
    rank_of,
    sides_that_beat,
    sides_toward,
    strength_on,
)
from simulator.games.triad.state import (
    CELLS,
    FULL_BOARD,
    HAND,
    PER_MILLE,
    Setup,
    State,
    Threats,
    card_in_hand,
    make_move,
    neighbour,
    occupied,
    odds_of,
    options_of,
    side_of,
)
from simulator.games.triad.turns import first_move, has_one_move

WEIGHTS = (
    Weight("attack", 1.0, "a card captured"),
    Weight("defence", 0.9, "the risk of losing the placed card"),
    Weight("cover", 0.5, "closing a cell from which one's own cards could be taken"),
    Weight("thrift", 0.1, "keeping cards that are hard to capture"),
)


_SETS_OF_SIDES = 16
Risks = Annotated[Array[I16], _SETS_OF_SIDES]  # For each set of open sides, four times the risk.
_SETS_WITH = lookup(
    sum(1 << sides for sides in range(_SETS_OF_SIDES) if sides >> side & 1) for side in range(4)
)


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
class Choice:
    """A card that may be played."""

    card: I16
    place: I16
    rank: I32
    thrift: I64
    risks: Risks


@record
class Spot:
    """A free cell."""

    cell: I32
    open_sides: I32
    around: I64
    enemy_sides: I64
    cover: I64


@record
class Outlook:
    """What the moves' scores share, worked out once a decision."""

    threats: Threats
    threat_from: Annotated[Array[I32], CELLS + 1]  # Each cell's, to one's own cards.
    choices: Annotated[Array[Choice], HAND]
    spots: Annotated[Array[Spot], CELLS]


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    if has_one_move(state):
        return first_move(state)
    return _best_move(state, setup, weights, stream)


@specialised
def _best_move(state: State, setup: Setup, weights: Weights, stream: Stream) -> int:
    outlook, ranking, options = unfilled(Outlook), Ranking(), options_of(state, setup)
    _read_opponent(state, setup, outlook)
    _read_hand(state, setup, weights, outlook)
    _read_board(state, setup, weights, outlook)
    if options.same or options.plus or options.elemental:
        _rank_moves(state, setup, weights, outlook, ranking, False)
    else:
        _rank_moves(state, setup, weights, outlook, ranking, True)
    number = winner(ranking, stream)
    choice = outlook.choices[number // CELLS]
    return make_move(choice.card, choice.place, outlook.spots[number % CELLS].cell)


@inline
def _rank_moves(
    state: State, setup: Setup, weights: Weights, outlook: Outlook, ranking: Ranking, basic: bool
) -> None:
    """With `basic` captures alone, the loop is compiled without the other rules, and is tighter."""
    open_ranking(ranking)
    attack, defence = weights.of[Aim.ATTACK] * PER_MILLE, weights.of[Aim.DEFENCE]
    for which in range(count_bits(state.playable)):
        choice = outlook.choices[which]
        for where in range(CELLS - count_bits(occupied(state))):
            spot = outlook.spots[where]
            if basic:
                taken = (
                    sides_that_beat(options_of(state, setup), choice.rank, spot.around)
                    & spot.enemy_sides
                )
            else:
                taken = captures(state, setup, choice.card, choice.rank, spot.cell)
            if setup.options.elemental:
                strength = strength_on(state, setup, choice.card, choice.rank, spot.cell)
                _find_risks(outlook, strength, choice.risks)
            risk = choice.risks[spot.open_sides] >> 2
            score = attack * count_bits(taken) - defence * risk + spot.cover + choice.thrift
            rank(ranking, CELLS * which + where, score)


@inline
def _read_opponent(state: State, setup: Setup, outlook: Outlook) -> None:
    own, other = state.to_move, 1 - state.to_move
    hidden, victims, odds = 0, Victims(), odds_of(state, setup)
    for place in bits(state.held[other]):
        if state.seen[own] >> state.hands[other][place] & 1:
            face = rank_of(state, setup, card_in_hand(state, other, place))
            for side in range(4):
                victims.by_side[side] |= odds.victims[side_of(face, side ^ 2)]
        else:
            hidden += 1
    copy_into(outlook.threats, odds.hidden_threats[hidden])
    if hidden < count_bits(state.held[other]):
        for side in range(4):
            raise_where(outlook.threats[side], victims.by_side[side], PER_MILLE)


@inline
def _read_hand(state: State, setup: Setup, weights: Weights, outlook: Outlook) -> None:
    which = 0
    for place in bits(state.playable):
        choice = outlook.choices[which]
        choice.place, choice.card = place, card_in_hand(state, state.to_move, place)
        choice.rank = rank_of(state, setup, choice.card)
        weakness = _find_risks(outlook, choice.rank, choice.risks)
        choice.thrift = weights.of[Aim.THRIFT] * weakness
        which += 1  # noqa: SIM113 (kernels have no enumerate)


@inline
def _read_board(state: State, setup: Setup, weights: Weights, outlook: Outlook) -> None:
    clear(outlook.threat_from)
    for cell in bits(state.owned[state.to_move]):
        for side in range(4):
            threat = _threat(outlook, state.strengths[cell], side)
            outlook.threat_from[neighbour(cell, side)] += threat
    free, where = FULL_BOARD & ~occupied(state), 0
    for cell in bits(free):
        spot = outlook.spots[where]
        spot.cell, spot.around = cell, facing(state.strengths, cell)
        spot.open_sides = gathered(sides_toward(cell, free))
        spot.enemy_sides = sides_toward(cell, state.owned[1 - state.to_move])
        spot.cover = weights.of[Aim.COVER] * outlook.threat_from[cell]
        where += 1  # noqa: SIM113 (kernels have no enumerate)


@inline
def _threat(outlook: Outlook, face: int, side: int) -> int:
    return outlook.threats[side][side_of(face, side)]


@inline
def _find_risks(outlook: Outlook, face: int, risks: Risks) -> int:
    """A card is lost only once, so its worst open side counts most. Returns all four threats."""
    clear(risks)
    for side in range(4):
        raise_where(risks, _SETS_WITH[side], 3 * _threat(outlook, face, side))
    total = 0
    for side in range(4):
        add_where(risks, _SETS_WITH[side], _threat(outlook, face, side))
        total += _threat(outlook, face, side)
    return total
