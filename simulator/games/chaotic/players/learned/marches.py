"""The moves on the board: each attack as it turns out, and the fights that other moves invite."""

from typing import Annotated

from simulator.engine.features import Description, end_group, level, note
from simulator.engine.language.kernels import (
    bits,
    count_bits,
    inline,
    kernel,
    lowest_bit,
    unfilled,
    union_where,
)
from simulator.engine.language.records import I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves
from simulator.games.chaotic.players.fights import chance_of, pace_of
from simulator.games.chaotic.players.learned.armies import COUNTER, STOCK
from simulator.games.chaotic.players.learned.duels import logistic
from simulator.games.chaotic.players.learned.offers import Ratings, offer_move, try_move
from simulator.games.chaotic.players.learned.prospects import (
    DOUBLING,
    Fact,
    Prospects,
    Sight,
    assess,
    describe,
    doublings,
    note_real,
)
from simulator.games.chaotic.players.position import WON, Outlook, lasting_values
from simulator.games.chaotic.rules.board import free_spaces, standing_on
from simulator.games.chaotic.state.enums import Act, Value
from simulator.games.chaotic.state.game import State, army_of, parts_of
from simulator.games.chaotic.state.setup import CREATURES, MAX_ARMY, Setup, Values

# In `WON`ths: for an attack, for any other move, and for standing where an enemy could attack.
_BOLDNESS, _STIRRING, _CONTACT = 130_000, 2_000, 10_000
_LOSS, _GAIN = 0.18, 0.0375  # How much of a coming fight's expected result counts now.
_STEEPNESS = 1.75  # From how much longer one creature would last, to its odds.
_MOST_STEPS = 3


@record
class Board:
    values: Annotated[Array[Values], CREATURES]
    # What each of the decider's creatures stands to gain from a fight with each enemy.
    gains: Annotated[Array[Array[I32]], MAX_ARMY, MAX_ARMY]
    reach: Annotated[Array[I64], CREATURES]  # By space, the enemies that could attack it.


@kernel
def describe_marches(
    guess: State,
    setup: Setup,
    moves: Moves,
    sight: Sight,
    ratings: Ratings,
    description: Description,
    stream: Stream,
) -> None:
    """The attacks come first. The other moves share the position as it stands."""
    enemies, board, prospects = guess.occupied[1 - guess.active], unfilled(Board), Prospects()
    for index in range(moves.size):
        move = moves.items[index]
        choice, space, creature = parts_of(move)
        if choice == Act.MOVE and enemies >> space & 1:
            try_move(guess, setup, sight, move, prospects, stream)
            describe(prospects, sight.outlook.unit, description)
            note(description, Fact.MOVER + 3 * level(guess.creatures[creature].counters, 4) + 2)
            offer_move(guess, description, ratings, move, prospects, _BOLDNESS)
    _pair_off(guess, setup, sight.outlook, board)
    _find_reach(guess, setup, board)
    assess(guess, setup, sight, prospects)
    describe(prospects, sight.outlook.unit, description)
    end_group(description)
    for index in range(moves.size):
        move = moves.items[index]
        choice, space, creature = parts_of(move)
        if choice == Act.END:
            offer_move(guess, description, ratings, move, prospects, 0)
        elif not enemies >> space & 1:
            own = guess.creatures[creature]
            gain = _note_place(guess, setup, board, description, creature, space)
            gain -= _note_place(guess, setup, board, description, creature, own.space)
            advances = (space > own.space) == (lowest_bit(setup.halves[guess.active]) == 0)
            note(description, Fact.MOVER + 3 * level(own.counters, 4) + advances)
            offer_move(guess, description, ratings, move, prospects, gain + _STIRRING)


@inline
def _stamina(own: Values, other: Values) -> int:
    """In tenths."""
    unseen = other[Value.UNSEEN_STRIKE] if own[Value.INVISIBILITY] == 0 else 0
    return 10 * max(own[Value.ENERGY] - other[Value.STRIKE] - unseen, 1)


@inline
def _surprises(own: Values) -> bool:
    return own[Value.SURPRISE] + own[Value.UNSEEN_SURPRISE] > 0


@inline
def _later_chance(guess: State, side: int, own: Values, other: Values) -> float:
    """In a fight of another turn, with no damage and no location."""
    dealt = pace_of(guess.profiles[side], own, other, True) + 10 * other[Value.RECKLESSNESS]
    taken = pace_of(guess.profiles[1 - side], other, own, True) + 10 * own[Value.RECKLESSNESS]
    lead = _surprises(own) - _surprises(other)
    lasts = (_stamina(own, other) + taken * (2 + lead) // 4) * dealt
    falls = (_stamina(other, own) + dealt * (2 - lead) // 4) * taken
    return logistic(_STEEPNESS * (doublings(max(lasts, 1)) - doublings(max(falls, 1))) / DOUBLING)


@inline
def _stake(guess: State, outlook: Outlook, creature: int) -> float:
    counters = min(guess.creatures[creature].counters, 4)
    return outlook.strengths[creature] + outlook.unit * (COUNTER + 10 * STOCK) * counters


@kernel
def _pair_off(guess: State, setup: Setup, outlook: Outlook, board: Board) -> None:
    side, total = guess.active, 2 * outlook.unit * count_bits(guess.alive) + 1
    for creature in bits(guess.alive):
        lasting_values(guess, setup, side, creature, board.values[creature])
    for creature in bits(guess.alive & army_of(side)):
        for foe in bits(guess.alive & army_of(1 - side)):
            if setup.options.ocg:
                chance = chance_of(guess, setup, creature, foe, False)
            else:
                chance = _later_chance(guess, side, board.values[creature], board.values[foe])
            gain = chance * _stake(guess, outlook, foe)
            gain -= (1 - chance) * _stake(guess, outlook, creature)
            board.gains[creature % MAX_ARMY][foe % MAX_ARMY] = int(WON * gain / total)


@inline
def _find_reach(guess: State, setup: Setup, board: Board) -> None:
    for space in bits(setup.halves[0] | setup.halves[1]):
        board.reach[space] = 0
    for foe in bits(guess.alive & army_of(1 - guess.active)):
        values, spaces = guess.values[foe], setup.neighbours[guess.creatures[foe].space]
        passable = -1 if values[Value.RANGE] else free_spaces(guess, setup)
        for _ in range(min(values[Value.SWIFT], _MOST_STEPS)):
            spaces |= union_where(setup.neighbours, spaces & passable)
        for space in bits(0 if values[Value.IMMOBILE] else spaces):
            board.reach[space] |= 1 << foe


@kernel
def _note_place(
    guess: State, setup: Setup, board: Board, description: Description, creature: int, space: int
) -> int:
    """Returns a space's promise: the enemy picks its best fight, and the creature then its own."""
    gains, foes, worst, finest = board.gains[creature % MAX_ARMY], board.reach[space], WON, 0
    for foe in bits(foes):
        worst = min(worst, gains[foe % MAX_ARMY])
    for foe in bits(standing_on(guess, setup.neighbours[space]) & army_of(1 - guess.active)):
        finest = max(finest, gains[foe % MAX_ARMY])
    loss, gain = min(worst, 0), max(worst, 0) if foes else 0
    first = Fact.MARCH + 4 * (space != guess.creatures[creature].space)
    note_real(description, first, 8 * loss / WON)
    note_real(description, first + 1, 8 * gain / WON)
    note_real(description, first + 2, 8 * finest / WON)
    note_real(description, first + 3, min(count_bits(foes), 3) / 3)
    return int(_LOSS * loss + _GAIN * (gain + finest)) + _CONTACT * (foes != 0)
