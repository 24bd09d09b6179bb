"""Trying a move, and offering it to the network."""

from typing import Annotated

from simulator.engine.features import MAX_OFFERS, ONE, Description, doubt, note, offer
from simulator.engine.language.kernels import copy_into, inline, kernel, unfilled
from simulator.engine.language.records import I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import NOBODY, Moves
from simulator.games.chaotic.players.learned.prospects import (
    Fact,
    Prospects,
    Sight,
    assess,
    note_real,
    spread_of,
)
from simulator.games.chaotic.players.position import WON
from simulator.games.chaotic.players.trials import finish_trial, keep_likely
from simulator.games.chaotic.rules.moves import list_moves
from simulator.games.chaotic.rules.turns import play
from simulator.games.chaotic.state.game import State, copy_game, parts_of
from simulator.games.chaotic.state.setup import NONE, Setup

_TRUST = 2.5  # How many times the network's opinion the estimate counts for.
_LEAST_DOUBT, _MOST_DOUBT = ONE // 64, 8 * ONE


@record
class Ratings:
    """Each offer's worth by the estimate."""

    best: I64
    worths: Annotated[Array[I32], MAX_OFFERS]


@kernel
def try_move(
    guess: State, setup: Setup, sight: Sight, move: int, best: Prospects, stream: Stream
) -> None:
    """The prospects after a move and the next two choices that it leads to, each made well."""
    branch, leaf, options = unfilled(State), unfilled(State), unfilled(Moves)
    copy_game(branch, guess)
    play(branch, setup, move)
    if branch.asking == NONE or branch.to_move != sight.outlook.side:
        _try_choices(branch, setup, sight, best, stream)
        return
    list_moves(branch, setup, options)
    keep_likely(branch, setup, options, stream)
    found = Prospects()
    for index in range(options.size):
        copy_game(leaf, branch)
        play(leaf, setup, options.items[index])
        _try_choices(leaf, setup, sight, found, stream)
        if index == 0 or found.worth > best.worth:
            copy_into(best, found)


@kernel
def _try_choices(state: State, setup: Setup, sight: Sight, best: Prospects, stream: Stream) -> None:
    """Either side may be the one to choose."""
    if state.asking == NONE or state.to_move == NOBODY:
        assess(state, setup, sight, best)
        return
    leaf, options, found = unfilled(State), unfilled(Moves), Prospects()
    list_moves(state, setup, options)
    keep_likely(state, setup, options, stream)
    for index in range(options.size):
        copy_game(leaf, state)
        play(leaf, setup, options.items[index])
        finish_trial(leaf, setup, stream)
        assess(leaf, setup, sight, found)
        if index == 0 or (found.worth > best.worth) == (state.to_move == sight.outlook.side):
            copy_into(best, found)


@kernel
def offer_move(
    state: State,
    description: Description,
    ratings: Ratings,
    move: int,
    prospects: Prospects,
    leaning: int,
) -> None:
    """`leaning` is what the move is worth beyond its prospects."""
    moment = state.in_combat + (state.in_combat and state.striker != NONE)
    note(description, Fact.ACT + 3 * parts_of(move)[0] + moment)
    note_real(description, Fact.LEANING, leaning / spread_of(prospects.estimate))
    worth = min(max(prospects.worth + leaning, -WON), 2 * WON)
    ratings.best = max(ratings.best, worth) if description.offers else worth
    ratings.worths[description.offers] = worth
    offer(description, move)


@inline
def doubt_offers(ratings: Ratings, description: Description) -> None:
    """Doubt each move by how far its estimate is behind the best, in log-odds.

    Wins and losses are too noisy to rank close moves, so the network only corrects the estimate.
    """
    scale = _TRUST * ONE / spread_of(min(max(ratings.best, 0), WON))
    for index in range(description.offers):
        gap = ratings.best - ratings.worths[index]
        doubt(description, index, min(int(scale * gap), _MOST_DOUBT) + _LEAST_DOUBT * (gap > 0))
