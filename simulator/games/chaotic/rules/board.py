"""The battleboard: two triangles, base to base. For 6v6:

  0
 1 2
3 4 5    side A
6 7 8    side B
 9 10
  11
"""

from itertools import accumulate, pairwise
from math import isqrt

from simulator.engine.language.kernels import bits, either, inline, kernel
from simulator.games.chaotic.state.enums import Flag, Value
from simulator.games.chaotic.state.game import State, army_of, bit, flagged, side_of
from simulator.games.chaotic.state.setup import EVERYONE, Setup
from simulator.games.chaotic.state.verbs import Verb


def rows_of(army: int) -> list[range]:
    """The spaces, row by row from side A's tip to side B's."""
    widest = isqrt(2 * army)
    widths = [*range(1, widest + 1), *range(widest, 0, -1)]
    return [range(*ends) for ends in pairwise(accumulate(widths, initial=0))]


def neighbours_of(army: int) -> list[int]:
    """Spaces touch when their centres are at most one space's width apart along the rows."""
    spots = [
        (depth, 2 * place - len(row))
        for depth, row in enumerate(rows_of(army))
        for place in range(len(row))
    ]
    return [
        sum(
            (abs(depth - other_depth) <= 1 and abs(across - other_across) <= 2) << other
            for other, (other_depth, other_across) in enumerate(spots)
        )
        & ~(1 << space)
        for space, (depth, across) in enumerate(spots)
    ]


def starting_spaces(army: int, side: int) -> list[int]:
    """Front row first."""
    rows = rows_of(army)
    half = len(rows) // 2
    return [space for row in (rows[half:] if side else rows[half - 1 :: -1]) for space in row]


def mirrored_places(army: int) -> list[int]:
    """For each place in an army's list, the one at the other end of its row."""
    spaces = starting_spaces(army, 0)
    across = {
        one: other for row in rows_of(army) for one, other in zip(row, row[::-1], strict=True)
    }
    return [spaces.index(across[space]) for space in spaces]


@inline
def free_spaces(state: State, setup: Setup) -> int:
    return (setup.halves[0] | setup.halves[1]) & ~(state.occupied[0] | state.occupied[1])


@inline
def movers_of(state: State) -> int:
    movers = state.alive & army_of(state.active) & ~state.moved
    return state.compelled if state.compelled else movers


@inline
def destinations(state: State, setup: Setup, creature: int) -> int:
    values, start = state.values[creature], state.creatures[creature].space
    if values[Value.IMMOBILE]:
        return 0
    free, board = free_spaces(state, setup), setup.halves[0] | setup.halves[1]
    reached = board if values[Value.MOVES_ANYWHERE] else setup.neighbours[start]
    passable = board if values[Value.RANGE] else free
    for _ in range(values[Value.SWIFT]):
        spaces = reached & passable
        if not spaces:
            break
        passable &= ~spaces
        for space in bits(spaces):
            reached |= setup.neighbours[space]
    foes = state.occupied[1 - side_of(creature)]
    may_fight = (state.last_combat != state.turns) | (state.spoiling >> creature & 1)
    reached &= either(may_fight, free | foes, free)
    return _restricted(state, setup, creature, reached) if state.verbs >> Verb.FLAG & 1 else reached


@kernel
def _restricted(state: State, setup: Setup, creature: int, spaces: int) -> int:
    spaces |= free_spaces(state, setup) if flagged(state, Flag.ROAMS, creature) else 0
    spaces &= ~spaces_under(state, state.flags[Flag.BLOCKS] & state.alive)
    if flagged(state, Flag.ROOTED, creature):
        spaces &= state.occupied[1 - side_of(creature)]
    return spaces & _lures(state, setup, creature) if state.compelled else spaces


@kernel
def _lures(state: State, setup: Setup, creature: int) -> int:
    """The spaces that a creature must move into, if it can."""
    spaces = spaces_under(state, state.flags[Flag.LURES] & state.alive)
    if flagged(state, Flag.SEEKS_MIRAGE, creature):
        spaces |= bit(state.mirage_space)
    if flagged(state, Flag.MUST_ATTACK, creature):
        spaces |= state.occupied[1 - side_of(creature)]
    return spaces & setup.neighbours[state.creatures[creature].space]


@kernel
def find_compelled(state: State, setup: Setup) -> None:
    compelled, flags = 0, state.flags
    lured = EVERYONE if flags[Flag.LURES] else flags[Flag.SEEKS_MIRAGE] | flags[Flag.MUST_ATTACK]
    for creature in bits(movers_of(state) & lured):
        if destinations(state, setup, creature) & _lures(state, setup, creature):
            compelled |= 1 << creature
    state.compelled = compelled


@kernel
def spaces_under(state: State, creatures: int) -> int:
    spaces = 0
    for creature in bits(creatures):
        spaces |= 1 << state.creatures[creature].space
    return spaces


@kernel
def standing_on(state: State, spaces: int) -> int:
    found = 0
    for creature in bits(state.alive if spaces & (state.occupied[0] | state.occupied[1]) else 0):
        found |= (spaces >> state.creatures[creature].space & 1) << creature
    return found


@inline
def adjacent_to(state: State, setup: Setup, creature: int) -> int:
    return standing_on(state, setup.neighbours[state.creatures[creature].space])


@inline
def relocate(state: State, creature: int, space: int) -> None:
    side, own = side_of(creature), state.creatures[creature]
    state.occupied[side] = state.occupied[side] & ~(1 << own.space) | 1 << space
    own.space = space


@inline
def swap_places(state: State, one: int, other: int) -> None:
    ones, others = state.creatures[one].space, state.creatures[other].space
    relocate(state, one, others)
    relocate(state, other, ones)
    state.occupied[side_of(one)] |= 1 << others
