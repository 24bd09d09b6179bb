"""What each move leaves behind, for the learned player.

Moves are tried as the scripted player tries them, in a copy of the game with the hidden cards dealt
afresh. This player looks at more moments, and has a finer estimate of what it finds.
"""

from simulator.engine.features import Description, end_position, level, note, offer
from simulator.engine.language.kernels import count_bits, inline, kernel, unfilled
from simulator.engine.language.records import lookup
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import Moves, Weights, is_forced
from simulator.games.chaotic.players.aims import WEIGHTS
from simulator.games.chaotic.players.learned.armies import flatten_strengths
from simulator.games.chaotic.players.learned.marches import describe_marches
from simulator.games.chaotic.players.learned.offers import (
    Ratings,
    doubt_offers,
    offer_move,
    try_move,
)
from simulator.games.chaotic.players.learned.prospects import Fact, Prospects, Sight, describe
from simulator.games.chaotic.players.marches import ignore_hidden_gear
from simulator.games.chaotic.players.position import WON
from simulator.games.chaotic.players.scripted import scripted_move
from simulator.games.chaotic.players.trials import (
    ANY_PLAY,
    OTHER_PLAYS,
    SWINGS,
    imagine,
    is_a_moment,
    shortlist,
)
from simulator.games.chaotic.state.enums import Act, Phase, Timing
from simulator.games.chaotic.state.game import State, copy_game, energy_left, parts_of
from simulator.games.chaotic.state.setup import Setup

_USUAL = lookup(round(100 * weight.default) for weight in WEIGHTS)
_WEIGHTS = len(WEIGHTS)
_LONG_TURN = 300  # Resolutions, after which it plays as scripted, as a free ability may never end.
_UNTRIED = 1 << Act.TOP | 1 << Act.BOTTOM | 1 << Act.SPACE

_NEAR, _NEARER = 40, 30  # The energy left at which an attack's victim makes plays worth a trial.
_SETTLED = WON // 40  # No play is tried in a fight that can gain less than this.
# The best of several estimates flatters a play, and a later moment may be better still. So a pass
# gets a bonus: `_WAITING` in a fight or `_IDLING` out of one, plus `_HOPE` times what a win adds.
_WAITING, _IDLING, _HOPE = WON // 200, WON // 330, 0.07


@kernel
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    if not is_forced(state, setup, moves) and state.asking == Act.PASS:
        shortlist(state, setup, moves, _timely_plays(state, setup))
    if moves.size == 1:
        offer(description, moves.items[0])
    else:
        _describe_all(state, setup, moves, description, stream)


@inline
def _timely_plays(state: State, setup: Setup) -> int:
    """In answer to an attack, lasting help is best early, and damage or healing late."""
    if count_bits(state.engaged) < 2 or state.depth == 0:
        is_waiting = state.in_combat and state.phase != Phase.INITIATIVE
        return 0 if is_waiting else ANY_PLAY * is_a_moment(state, setup)
    if is_a_moment(state, setup):
        return ANY_PLAY
    top = state.burst[state.depth - 1]
    if setup.abilities[top.ability].timing != Timing.ATTACK:
        return 0
    left = energy_left(state, state.fighters[1 - top.side])
    return SWINGS * (left <= _NEAR) | OTHER_PLAYS * (left <= _NEARER or state.strikes[top.side] < 2)


@kernel
def _describe_all(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    weights, asked, side = Weights(), state.asking, state.to_move
    for aim in range(_WEIGHTS):
        weights.of[aim] = _USUAL[aim]
    picks_enemy = asked == Act.SHOWDOWN and side == state.active
    if _UNTRIED >> asked & 1 or picks_enemy or state.actions > _LONG_TURN:
        offer(description, scripted_move(state, setup, moves, weights, stream))
        return
    guess, ratings, sight = unfilled(State), unfilled(Ratings), Sight()
    copy_game(guess, state)
    imagine(guess, setup, weights, sight.outlook, stream)
    flatten_strengths(guess, setup, sight.outlook)
    if asked == Act.MOVE or asked == Act.SHOWDOWN or asked == Act.INTERCEPT:
        ignore_hidden_gear(guess, setup)
    note(description, Fact.ASKED + 2 * asked + (side == state.active))
    end_position(description)
    if asked == Act.MOVE:
        describe_marches(guess, setup, moves, sight, ratings, description, stream)
    else:
        _describe_plays(guess, setup, moves, sight, ratings, description, stream)
    doubt_offers(ratings, description)


@inline
def _describe_plays(
    guess: State,
    setup: Setup,
    moves: Moves,
    sight: Sight,
    ratings: Ratings,
    description: Description,
    stream: Stream,
) -> None:
    """A pass is listed first."""
    prospects = Prospects()
    for index in range(moves.size):
        move = moves.items[index]
        try_move(guess, setup, sight, move, prospects, stream)
        describe(prospects, sight.outlook.unit, description)
        _note_play(guess, setup, description, move)
        leaning, hope = int(move == Act.SKIP), 0
        if move == Act.PASS:
            hope = prospects.if_won - prospects.worth if prospects.is_fight else 0
            leaning = (_WAITING if guess.in_combat else _IDLING) + int(_HOPE * max(hope, 0))
        offer_move(guess, description, ratings, move, prospects, leaning)
        if move == Act.PASS and prospects.is_fight and hope < _SETTLED:
            return


@inline
def _note_play(state: State, setup: Setup, description: Description, move: int) -> None:
    choice, what, _ = parts_of(move)
    if choice == Act.STRIKE:
        note(description, Fact.PLAY + level(setup.cards[what].points, 5))
    if choice != Act.CAST and choice != Act.USE:
        return
    ability, answered = setup.abilities[setup.cards[what].spell if choice == Act.CAST else what], 0
    cost = setup.cards[what].counters if choice == Act.CAST else ability.counters
    note(description, Fact.PLAY + (5 if choice == Act.CAST else 10) + level(cost, 5))
    if state.depth:
        top = state.burst[state.depth - 1]
        is_attack = setup.abilities[top.ability].timing == Timing.ATTACK
        answered = 1 + (top.side == state.to_move) if is_attack else 3
    note(description, Fact.TIMING + 4 * (0 if ability.swing else 2 - ability.for_fights) + answered)
