"""What each move leaves behind, for the learned player.

Moves are tried as the scripted player tries them, in a copy of the game with the hidden cards dealt
afresh. A play is offered once for each target that was tried.
"""

from typing import Annotated

from simulator.engine.features import (
    MAX_OFFERS,
    ONE,
    Description,
    doubt,
    end_group,
    end_position,
    level,
    note,
    note_scale,
    offer,
)
from simulator.engine.language.kernels import (
    bit_length,
    bits,
    count_bits,
    inline,
    kernel,
    lowest_bit,
    unfilled,
    union_where,
)
from simulator.engine.language.records import I32, I64, Array, lookup, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves, Weights, is_forced
from simulator.games.chaotic.players.aims import WEIGHTS, Aim
from simulator.games.chaotic.players.marches import ignore_hidden_gear
from simulator.games.chaotic.players.position import WON, Outlook
from simulator.games.chaotic.players.prospects import (
    MARKS,
    Fact,
    Pairs,
    describe_position,
    pair_off,
)
from simulator.games.chaotic.players.scripted import scripted_move
from simulator.games.chaotic.players.trials import finish_trial, imagine, keep_likely, shortlist
from simulator.games.chaotic.rules.board import free_spaces, standing_on
from simulator.games.chaotic.rules.moves import list_moves
from simulator.games.chaotic.rules.turns import play
from simulator.games.chaotic.state.enums import Act, Value
from simulator.games.chaotic.state.game import State, army_of, copy_game, parts_of
from simulator.games.chaotic.state.setup import CREATURES, MAX_ARMY, NONE, Setup

_USUAL = lookup(round(100 * weight.default) for weight in WEIGHTS)
_WEIGHTS = len(WEIGHTS)
_LONG_TURN = (
    300  # Resolutions, after which it plays as scripted: a free ability could go on for ever.
)
_GAIN_STEP = WON // 80
_MOST_DOUBT = 15
_UNTRIED = 1 << Act.TOP | 1 << Act.BOTTOM | 1 << Act.SPACE
_BY_KIND = lookup(
    {Act.PASS: 0, Act.SKIP: 0, Act.END: 0, Act.CAST: 1, Act.USE: 2, Act.STRIKE: 3, Act.MOVE: 4}.get(
        act, 5
    )
    for act in Act
)


@record
class Ratings:
    """What the scripted player makes of each offer."""

    worths: Annotated[Array[I32], MAX_OFFERS]


@record
class Sight:
    outlook: Outlook
    weights: Weights
    pairs: Pairs
    ratings: Ratings
    reach: Annotated[Array[I64], CREATURES]  # By space, the enemies that could attack it.


@kernel
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    if not is_forced(state, setup, moves) and state.asking == Act.PASS:
        shortlist(state, setup, moves)
    if moves.size == 1:
        offer(description, moves.items[0])
    else:
        _describe_all(state, setup, moves, description, stream)


@kernel
def _describe_all(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    sight, asked, side = Sight(), state.asking, state.to_move
    for aim in range(_WEIGHTS):
        sight.weights.of[aim] = _USUAL[aim]
    picks_enemy = asked == Act.SHOWDOWN and side == state.active
    if _UNTRIED >> asked & 1 or picks_enemy or state.actions > _LONG_TURN:
        offer(description, scripted_move(state, setup, moves, sight.weights, stream))
        return
    guess = unfilled(State)
    copy_game(guess, state)
    imagine(guess, setup, sight.weights, sight.outlook, stream)
    if asked == Act.MOVE or asked == Act.SHOWDOWN or asked == Act.INTERCEPT:
        ignore_hidden_gear(guess, setup)
    pair_off(guess, setup, side, sight.pairs)
    note(description, Fact.ASKED + 2 * asked + (side == state.active))
    end_position(description)
    if asked == Act.MOVE:
        _describe_marches(guess, setup, moves, sight, description, stream)
    else:
        _describe_plays(guess, setup, moves, sight, description, stream)
    _doubt_offers(sight.ratings, description)


@kernel
def _offer(state: State, sight: Sight, description: Description, move: int, worth: int) -> None:
    choice = parts_of(move)[0]
    moment = state.in_combat + (state.in_combat and state.striker != NONE)
    note(description, Fact.ACT + 3 * choice + moment)
    sight.ratings.worths[description.offers] = worth
    offer(description, move)


@inline
def _doubt_offers(ratings: Ratings, description: Description) -> None:
    """A step of doubt for each doubling of what the scripted player thinks a move gives up."""
    best = ratings.worths[0]
    for index in range(description.offers):
        best = max(best, ratings.worths[index])
    for index in range(description.offers):
        gap = best - ratings.worths[index]
        doubt(description, index, level(bit_length(gap >> 8) + (gap > 0), _MOST_DOUBT + 1))


@kernel
def _describe_plays(
    guess: State, setup: Setup, moves: Moves, sight: Sight, description: Description, stream: Stream
) -> None:
    branch, leaf, options = unfilled(State), unfilled(State), unfilled(Moves)
    for index in range(moves.size):
        move = moves.items[index]
        copy_game(branch, guess)
        play(branch, setup, move)
        if branch.asking != NONE and branch.to_move == sight.outlook.side:
            list_moves(branch, setup, options)
            keep_likely(branch, setup, options, stream)
            for option in range(1, options.size):
                if description.offers + moves.size - index < MAX_OFFERS:
                    copy_game(leaf, branch)
                    play(leaf, setup, options.items[option])
                    _describe_play(guess, leaf, setup, sight, description, move, stream)
            play(branch, setup, options.items[0])
        _describe_play(guess, branch, setup, sight, description, move, stream)


@kernel
def _describe_play(
    guess: State,
    leaf: State,
    setup: Setup,
    sight: Sight,
    description: Description,
    move: int,
    stream: Stream,
) -> None:
    finish_trial(leaf, setup, stream)
    choice, what, _ = parts_of(move)
    worth = describe_position(leaf, setup, sight.outlook, sight.pairs, description)
    if choice == Act.CAST or choice == Act.STRIKE:
        cost = setup.cards[what].counters if choice == Act.CAST else setup.cards[what].points
        note(description, Fact.COST + 5 * _BY_KIND[choice] + level(cost, 5))
    elif choice == Act.USE:
        note(
            description, Fact.COST + 5 * _BY_KIND[choice] + level(setup.abilities[what].counters, 5)
        )
    _offer(guess, sight, description, move, worth + (move == Act.PASS or move == Act.SKIP))


@kernel
def _describe_marches(
    guess: State, setup: Setup, moves: Moves, sight: Sight, description: Description, stream: Stream
) -> None:
    """The attacks come first. The other moves share the position as it stands."""
    side, branch, weights = guess.active, unfilled(State), sight.weights
    _find_reach(guess, setup, sight)
    best, runner_up, attacker = -WON, -WON, NONE
    for index in range(moves.size):
        move = moves.items[index]
        choice, space, creature = parts_of(move)
        if choice == Act.MOVE and guess.occupied[1 - side] >> space & 1:
            copy_game(branch, guess)
            play(branch, setup, move)
            finish_trial(branch, setup, stream)
            worth = describe_position(branch, setup, sight.outlook, sight.pairs, description)
            _note_march(guess, setup, sight, description, creature, space)
            _offer(branch, sight, description, move, worth + WON // 1000 * weights.of[Aim.BOLDNESS])
            if worth > best:
                runner_up = runner_up if creature == attacker else best
                best, attacker = worth, creature
            elif creature != attacker:
                runner_up = max(runner_up, worth)
    now = describe_position(guess, setup, sight.outlook, sight.pairs, description)
    end_group(description)
    for index in range(moves.size):
        move = moves.items[index]
        choice, space, creature = parts_of(move)
        if choice == Act.END:
            _note_march(guess, setup, sight, description, NONE, 0)
            _offer(guess, sight, description, move, now)
        elif not guess.occupied[1 - side] >> space & 1:
            gain = _note_march(guess, setup, sight, description, creature, space)
            left = runner_up if creature == attacker else best
            if left > -WON:
                _note_gain(description, Fact.OPENING + MARKS, left - now)
            _offer(guess, sight, description, move, now + weights.of[Aim.CAUTION] * gain // 400 - 1)


@inline
def _find_reach(guess: State, setup: Setup, sight: Sight) -> None:
    for foe in bits(guess.alive & army_of(1 - guess.active)):
        values, spaces = guess.values[foe], setup.neighbours[guess.creatures[foe].space]
        passable = -1 if values[Value.RANGE] else free_spaces(guess, setup)
        for _ in range(min(values[Value.SWIFT], 3)):
            spaces |= union_where(setup.neighbours, spaces & passable)
        for space in bits(0 if values[Value.IMMOBILE] else spaces):
            sight.reach[space] |= 1 << foe


@inline
def _note_gain(description: Description, first: int, gain: int) -> None:
    note_scale(description, first, MARKS, gain + MARKS // 2 * _GAIN_STEP, _GAIN_STEP)


@kernel
def _fights(guess: State, sight: Sight, creature: int, foes: int) -> tuple[int, int]:
    """What a creature stands to gain from the worst and from the best of some fights."""
    strengths, worst, finest = sight.outlook.strengths, WON, -WON
    total = sight.outlook.unit * count_bits(guess.alive) + 1
    for foe in bits(foes):
        chance = sight.pairs.chances[creature % MAX_ARMY][foe % MAX_ARMY]
        gain = (chance * strengths[foe] - (ONE - chance) * strengths[creature]) // ONE
        gain = min(max(gain * (WON // 2) // total, -WON), WON)
        worst, finest = min(worst, gain), max(finest, gain)
    return worst, finest


@inline
def _promise(worst: int, finest: int) -> int:
    return 0 if worst > finest else min(worst, 0) + (max(finest, 0) + max(worst, 0)) // 3


@kernel
def _note_march(
    guess: State, setup: Setup, sight: Sight, description: Description, mover: int, space: int
) -> int:
    """Who could attack whom next turn. Returns what the mover gains by its new space."""
    side, danger, exposed, gain = guess.active, WON, 0, 0
    there = standing_on(guess, guess.occupied[1 - side] & 1 << space) if mover != NONE else 0
    for creature in bits(guess.alive & army_of(side)):
        foes = sight.reach[space if creature == mover else guess.creatures[creature].space] & ~there
        worst, finest = _fights(guess, sight, creature, foes)
        danger, exposed = min(danger, worst), exposed + (foes != 0)
        if creature == mover:
            start = guess.creatures[mover].space
            before, hope = _fights(guess, sight, mover, sight.reach[start])
            gain = _promise(worst, finest) - _promise(before, hope)
            _note_gain(description, Fact.DANGER + MARKS, worst)
            _note_gain(description, Fact.DANGER + 2 * MARKS, before)
            _note_gain(description, Fact.OPENING, finest)
            advance = (space > start) if lowest_bit(setup.halves[side]) == 0 else (space < start)
            way = 2 if there else advance
            note(description, Fact.MOVER + 3 * level(guess.creatures[mover].counters, 4) + way)
    _note_gain(description, Fact.DANGER, danger)
    lull = level(guess.turns - guess.last_combat, 4) * (there == 0)
    note(description, Fact.EXPOSED + 4 * level(exposed, 5) + lull)
    return gain
