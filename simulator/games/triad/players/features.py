"""What each move leaves behind, for the learned player.

A side of a card is described by who could capture it, and never by its number. So the same features
serve under Reverse, and for any cards. Sets of a hand's cards are masks of their places.
"""

from typing import Annotated

from simulator.engine.features import (
    ONE,
    Description,
    Features,
    end_group,
    end_position,
    note,
    note_part,
    offer,
)
from simulator.engine.language.kernels import (
    add_where,
    bits,
    clone,
    count_bits,
    either,
    inline,
    kernel,
    lowest_bit,
    specialised,
)
from simulator.engine.language.records import I8, I16, I32, Array, lookup, record
from simulator.engine.language.streams import Stream, below
from simulator.engine.protocol import Moves
from simulator.games.triad.players.symmetry import (
    EDGES,
    MIRRORED,
    SHAPES,
    SYMMETRIES,
    cell_under,
    edge_under,
    shape_of,
    side_under,
    upright,
)
from simulator.games.triad.rules.captures import (
    captures,
    facing,
    gathered,
    rank_of,
    sides_toward,
    strength_on,
)
from simulator.games.triad.rules.turns import first_move, has_one_move
from simulator.games.triad.state import (
    CELLS,
    FULL_BOARD,
    FULL_HAND,
    HAND,
    PER_MILLE,
    STRENGTHS,
    Setup,
    State,
    card_in_hand,
    free_cells,
    make_move,
    neighbour,
    occupied,
    odds_of,
    options_of,
    side_of,
)

# A side's *grade* goes by the share of the pool that captures it, per mille, or else by how many of
# the opponent's visible cards do: one, two or more.
_SHARES = (0, 60, 120, 200, 330, 470, 650)
_VISIBLE, _GRADES = len(_SHARES) + 1, len(_SHARES) + 4
_GRADE_OF = lookup(sum(share > limit for limit in _SHARES) for share in range(PER_MILLE + 1))
_RISKS = (100, 400, 750)  # Per mille. A card is as safe as the number of these that it is below.
_SAFETY_OF = lookup(
    sum(1 << (HAND * step) for step, limit in enumerate(_RISKS) if risk < limit)
    for risk in range(PER_MILLE + 1)
)
_EVERY_STEP = sum(1 << (HAND * step) for step in range(len(_RISKS)))
_SAFETY_BITS = HAND * len(_RISKS)
_SAFEST = lookup(len(_RISKS) - bit // HAND for bit in range(_SAFETY_BITS + 1))
_UP_TO_TWO = lookup(min(cards.bit_count(), 2) for cards in range(FULL_HAND + 1))
_POINTS = 2 * HAND + 1


class Fact(Features):
    RULE = 8
    UNSEEN = CELLS, HAND + 1  # By turn, the opponent's hidden cards.
    OPPONENT = CELLS  # By turn, how strong the cards that it has played are.
    SHAPE = SHAPES, 2  # The filled cells, and whether the opponent's hand is in sight.
    CORNER = 4, _GRADES, _GRADES  # Of a card in hand.
    ENEMY_CORNER = 4, 4, 4  # Of a visible one, by how many of the hand capture each side.
    EDGE = EDGES, 2, 3, _GRADES  # A side that faces a free cell: owner, own captors, grade.
    RISK = EDGES, 2  # The chance that the opponent can capture it.
    PROSPECT = CELLS, 3, 4, 4  # A free cell: captures there, the captor's safety, anyone's.
    TARGETS = CELLS, _POINTS, 4  # Turn and points, with the enemies that could be captured.
    DANGERS = CELLS, _POINTS, 4  # Likewise, with one's own that probably can be.
    DOUBLE_THREAT = CELLS  # A cell from which a visible card captures two.
    ELEMENT = CELLS, 2  # A free cell has one, and whether a card in hand shares it.
    CHAIN = CELLS, 2, 5  # A free cell, and the most that each side's known cards capture from it.
    TRAP = 3, 4, 5  # A cell open to Same or Plus: which, own cards beside it, how alike they are.


@record
class Sight:
    """What the moves' descriptions share. The tables are by side and strength."""

    captors: Annotated[Array[Array[I8]], 4, 16]  # In the decider's hand.
    enemies: Annotated[Array[Array[I8]], 4, 16]  # Among the opponent's visible cards.
    grades: Annotated[Array[Array[I8]], 4, 16]
    risks: Annotated[Array[Array[I16]], 4, 16]
    faces: Annotated[Array[I32], HAND]
    corners: Annotated[Array[Array[I16]], HAND, 8]  # A card's, clockwise and then the other way.
    safe: Annotated[Array[I32], 16]  # By set of open sides: the cards at each step of safety.
    visible: I32


@record
class Edge:
    """A side of a card that faces a free cell."""

    cell: I32
    side: I32
    number: I32
    shift: I32  # Of the free cell, in a word that has a set of a hand's cards for each.


@record
class Gap:
    """A free cell."""

    number: I32
    shift: I32
    safe: I32


@record
class Front:
    """What the moves to one cell share. Numbers are those of the board turned upright."""

    cell: I32
    symmetry: I32
    edge_count: I32
    edges: Annotated[Array[Edge], EDGES // 2]
    gap_count: I32
    gaps: Annotated[Array[Gap], CELLS]


@kernel
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    if has_one_move(state):
        offer(description, first_move(state))
    else:
        _describe_all(state, setup, description, below(stream, SYMMETRIES))


@specialised
def _describe_all(state: State, setup: Setup, description: Description, luck: int) -> None:
    sight, front = Sight(), Front()
    _look(state, setup, sight)
    _describe_position(state, setup, sight, description)
    for cell in bits(free_cells(state)):
        filled = occupied(state) | 1 << cell
        front.cell, front.symmetry = cell, upright(filled, luck)
        _survey(sight, front, filled)
        note(description, Fact.SHAPE + 2 * shape_of(filled) + (sight.visible != 0))
        for place in bits(state.held[state.to_move]):
            _note_corners(sight, description, place, front.symmetry, ONE)
        if sight.visible:
            _note_enemy_corners(state, setup, sight, description, front.symmetry)
        end_group(description)
        for place in bits(state.playable):
            _describe_move(state, setup, sight, front, description, place)


@inline
def _survey(sight: Sight, front: Front, filled: int) -> None:
    free, edges, gaps = FULL_BOARD & ~filled, 0, 0
    for spot in bits(free):
        gap = front.gaps[gaps]
        gap.number, gap.shift = cell_under(front.symmetry, spot), HAND * gaps
        gap.safe = sight.safe[gathered(sides_toward(spot, free))]
        for way in bits(gathered(sides_toward(spot, filled))):
            edge = front.edges[edges]
            edge.cell, edge.side, edge.shift = neighbour(spot, way), way ^ 2, HAND * gaps
            edge.number = edge_under(front.symmetry, edge.cell, edge.side)
            edges += 1
        gaps += 1
    front.edge_count, front.gap_count = edges, gaps


@inline
def _look(state: State, setup: Setup, sight: Sight) -> None:
    own, other, odds = state.to_move, 1 - state.to_move, odds_of(state, setup)
    for place in bits(state.held[own]):
        face = sight.faces[place] = rank_of(state, setup, card_in_hand(state, own, place))
        for side in range(4):
            add_where(sight.captors[side], odds.victims[side_of(face, side ^ 2)], 1 << place)
    for place in bits(state.held[other]):
        if state.seen[own] >> state.hands[other][place] & 1:
            face = rank_of(state, setup, card_in_hand(state, other, place))
            sight.visible |= 1 << place
            for side in range(4):
                add_where(sight.enemies[side], odds.victims[side_of(face, side ^ 2)], 1 << place)
    hidden = count_bits(state.held[other] & ~sight.visible)
    for side in range(4):
        for strength in range(STRENGTHS):
            known = min(count_bits(sight.enemies[side][strength]), 3)
            guessed = _GRADE_OF[odds.hidden_threats[min(hidden, 1)][side][strength]]
            risk = odds.hidden_threats[hidden][side][strength]
            sight.grades[side][strength] = either(known, _VISIBLE + known - 1, guessed)
            sight.risks[side][strength] = either(known, PER_MILLE, risk)
    for place in bits(state.held[own]):
        for side in range(4):
            grade, after = (_grade(sight, place, side), _grade(sight, place, (side + 1) & 3))
            sight.corners[place][side] = _GRADES * grade + after
            sight.corners[place][4 + ((side + 1) & 3)] = _GRADES * after + grade
    sight.safe[0] = state.held[own] * _EVERY_STEP
    for side in range(4):
        safe = 0
        for place in bits(state.held[own]):
            safe |= _SAFETY_OF[sight.risks[side][side_of(sight.faces[place], side)]] << place
        for others in range(1 << side):
            sight.safe[others | 1 << side] = sight.safe[others] & safe


@inline
def _describe_position(state: State, setup: Setup, sight: Sight, description: Description) -> None:
    options, other, turn = options_of(state, setup), 1 - state.to_move, count_bits(occupied(state))
    rules = options.same | options.plus << 1 | options.same_wall << 2 | options.order << 3
    rules |= options.chaos << 4 | (options.type_step > 0) << 5 | (options.type_step < 0) << 6
    for rule in bits(rules | (options.draws != 0) << 7):
        note(description, Fact.RULE + rule)
    hidden = count_bits(state.held[other] & ~sight.visible)
    note(description, Fact.UNSEEN + (HAND + 1) * turn + hidden)
    strength, odds = 0, odds_of(state, setup)
    for place in bits(FULL_HAND & ~state.held[other] if hidden else 0):
        face = setup.cards[card_in_hand(state, other, place)].face
        for side in range(4):
            strength += PER_MILLE // 2 - odds.hidden_threats[1][side][side_of(face, side)]
    note_part(description, Fact.OPPONENT + turn, strength * ONE // (8 * PER_MILLE))
    end_position(description)


@inline
def _grade(sight: Sight, place: int, side: int) -> int:
    return sight.grades[side][side_of(sight.faces[place], side)]


@inline
def _note_corners(
    sight: Sight, description: Description, place: int, symmetry: int, amount: int
) -> None:
    for side in range(4):
        first = Fact.CORNER + _GRADES * _GRADES * side_under(symmetry, side)
        note_part(description, first + sight.corners[place][(symmetry & MIRRORED) + side], amount)


@kernel
def _note_enemy_corners(
    state: State, setup: Setup, sight: Sight, description: Description, symmetry: int
) -> None:
    for place in bits(sight.visible):
        face, counts = rank_of(state, setup, card_in_hand(state, 1 - state.to_move, place)), 0
        for side in range(4):
            captors = min(count_bits(sight.captors[side][side_of(face, side)]), 3)
            counts |= captors << (8 * side_under(symmetry, side))
        for side in range(4):
            pair = 4 * side_of(counts, side) + side_of(counts, (side + 1) & 3)
            note(description, Fact.ENEMY_CORNER + 16 * side + pair)


@inline
def _describe_move(
    state: State, setup: Setup, sight: Sight, front: Front, description: Description, place: int
) -> None:
    own, rank, options, cell = (
        state.to_move,
        sight.faces[place],
        options_of(state, setup),
        front.cell,
    )
    card, kept = card_in_hand(state, own, place), state.held[own] & ~(1 << place)
    filled, placed = occupied(state) | 1 << cell, strength_on(state, setup, card, rank, cell)
    ours = state.owned[own] | captures(state, setup, card, rank, cell) | 1 << cell
    next_up = kept & -kept if options.order else kept
    _note_corners(sight, description, place, front.symmetry, -ONE)
    once = twice = threats = doubles = targets = dangers = 0
    for index in range(front.edge_count):
        edge = front.edges[index]
        other, side = edge.cell, edge.side
        strength = side_of(either(other == cell, placed, state.strengths[other]), side)
        captors, is_ours = sight.captors[side][strength] & kept, ours >> other & 1
        number, risk = 2 * edge.number + is_ours, sight.risks[side][strength]
        kind = 3 * number + _UP_TO_TWO[captors]
        note(description, Fact.EDGE + _GRADES * kind + sight.grades[side][strength])
        note_part(description, Fact.RISK + number, risk << 4)
        captors = (captors & next_up & (is_ours - 1)) << edge.shift
        enemies = (sight.enemies[side][strength] & -is_ours) << edge.shift
        once, twice = once | captors, twice | once & captors
        threats, doubles = threats | enemies, doubles | threats & enemies
        targets |= (captors != 0) << other
        dangers |= (is_ours & (2 * risk > PER_MILLE)) << other
    _note_gaps(front, description, kept, once, twice, doubles)
    points = min(count_bits(ours) + count_bits(kept), _POINTS - 1)
    standing = 4 * (_POINTS * (count_bits(filled) - 1) + points)
    note(description, Fact.TARGETS + standing + min(count_bits(targets), 3))
    note(description, Fact.DANGERS + standing + min(count_bits(dangers), 3))
    if options.same | options.plus | options.elemental:
        after = clone(state)
        after.filled, after.owned[own], after.owned[1 - own] = filled, ours, filled & ~ours
        after.held[own], after.ranks[cell], after.strengths[cell] = next_up, rank, placed
        _note_special_rules(after, setup, sight, description, front.symmetry)
    offer(description, make_move(card, place, cell))


@inline
def _note_gaps(
    front: Front, description: Description, kept: int, once: int, twice: int, doubles: int
) -> None:
    """The last three hold a set for each gap: who takes one card from it, two, or two of ours."""
    for index in range(front.gap_count):
        gap = front.gaps[index]
        one, two = once >> gap.shift & FULL_HAND, twice >> gap.shift & FULL_HAND
        gain = 3 * gap.number + (one != 0) + (two != 0)
        safeties = 4 * _safety(gap.safe, either(two, two, one)) + _safety(gap.safe, kept)
        note(description, Fact.PROSPECT + 16 * gain + safeties)
    for index in range(front.gap_count if doubles else 0):
        if doubles >> front.gaps[index].shift & FULL_HAND:
            note(description, Fact.DOUBLE_THREAT + front.gaps[index].number)


@inline
def _safety(safe: int, cards: int) -> int:
    """Of the safest among some cards, from 0 to 3."""
    return _SAFEST[lowest_bit(safe & cards * _EVERY_STEP | 1 << _SAFETY_BITS)]


@kernel
def _note_special_rules(
    after: State, setup: Setup, sight: Sight, description: Description, symmetry: int
) -> None:
    own, options = after.to_move, options_of(after, setup)
    for spot in bits(free_cells(after)):
        seen_as, beside = cell_under(symmetry, spot), sides_toward(spot, occupied(after))
        if after.elements[spot]:
            is_shared = False
            for place in bits(after.held[own]):
                element = setup.cards[card_in_hand(after, own, place)].element
                is_shared |= element == after.elements[spot]
            note(description, Fact.ELEMENT + 2 * seen_as + is_shared)
        if count_bits(beside) + options.same_wall < 2 and not (beside and after.elements[spot]):
            continue
        most = _most_captures(after, setup, own, after.held[own], spot)
        note(description, Fact.CHAIN + 10 * seen_as + most)
        if sight.visible:
            most = _most_captures(after, setup, 1 - own, sight.visible, spot)
            note(description, Fact.CHAIN + 10 * seen_as + 5 + most)
        after.to_move = own
        if after.held[1 - own] & ~sight.visible and options.same | options.plus:
            ours = min(count_bits(sides_toward(spot, after.owned[own])), 3)
            kind = 4 * (options.same + 2 * options.plus - 1) + ours
            note(description, Fact.TRAP + 5 * kind + _likeness(facing(after.ranks, spot), beside))


@inline
def _most_captures(after: State, setup: Setup, side: int, places: int, spot: int) -> int:
    after.to_move, most = side, 0
    for place in bits(places):
        card = card_in_hand(after, side, place)
        taken = captures(after, setup, card, rank_of(after, setup, card), spot)
        most = max(most, count_bits(taken))
    return min(most, 4)


@inline
def _likeness(around: int, beside: int) -> int:
    """The more alike two sides are, the more cards make equal sums with them. 0 without two."""
    gap, sides = 8, gathered(beside)
    for side in bits(sides):
        for other in bits(sides & ((1 << side) - 1)):
            gap = min(gap, abs(side_of(around, side) - side_of(around, other)))
    return 4 - gap // 2
