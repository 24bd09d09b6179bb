"""The batch loop for training: the network plays itself, and writes down what to learn from it.

A *lesson* is the features of a move that was made, and the chance of winning that it should have
been given. That is worked out backwards from the result by TD(lambda), along one side's own
decisions: the other side's would know nothing of its hand.

To explore, the best move at times meets a near rival, and a coin picks between them. The one that
lost the toss follows as a lesson of its own, marked `PASSED_OVER`.
"""

from typing import Annotated

from simulator.engine.batch import Counts, Match, Scratch, count_game, make_deal, start_game
from simulator.engine.features import GROUP, MAX_NOTED, POSITION, Description
from simulator.engine.language.kernels import bit_length, inline, kernel
from simulator.engine.language.records import I32, Array, record
from simulator.engine.language.streams import Stream, below
from simulator.engine.players.learned import RULED_OUT, near_best
from simulator.engine.players.network import CERTAIN, Mind, chance_after, weigh_moves
from simulator.engine.protocol import NOBODY, Outcome, Setup, State, decider, outcome, play

PASSED_OVER = -1 << 30  # In place of a target.

_MOST_OF_A_GAME = 1 << 11
_MAX_LESSONS = 1 << 17
_MAX_ENTRIES = 1 << 22
_ROOM_FOR_A_DEAL = 2 * (_MOST_OF_A_GAME + 2)


@record
class Habits:
    curiosity: I32  # A rival's chance to be tried halves with each such step that it is behind.
    patience: I32  # Lambda, in hundredths: how far a later surprise counts for an earlier move.


@record
class Guess:
    side: I32
    best: I32  # Chances, of the best move and of the one that was made.
    made: I32


@record
class Journal:
    habits: Habits
    size: I32
    starts: Annotated[Array[I32], _MAX_LESSONS + 1]  # Of each lesson's entries.
    targets: Annotated[Array[I32], _MAX_LESSONS]
    guesses: Annotated[Array[Guess], _MOST_OF_A_GAME + 2]  # For the lessons of this game.
    entries: Annotated[Array[I32], _MAX_ENTRIES]


@kernel
def study_deals(
    state: State,
    setup: Setup,
    match: Match,
    scratch: Scratch,
    counts: Counts,
    journal: Journal,
    begin: int,
    end: int,
) -> int:
    """Both sides use side A's network. Returns `end`, or the deal at which the journal was full."""
    journal.size = 0
    for number in range(begin, end):
        is_long = journal.starts[journal.size] > _MAX_ENTRIES - _ROOM_FOR_A_DEAL * MAX_NOTED
        if is_long or journal.size > _MAX_LESSONS - _ROOM_FOR_A_DEAL:
            return number
        make_deal(setup, match, scratch, number)
        pair = 0
        for first in range(2):
            start_game(state, setup, scratch, first)
            _study_game(state, setup, scratch, journal)
            pair = 3 * pair + count_game(state, setup, counts)
        counts.pairs[pair] += 1
    return end


@kernel
def _study_game(state: State, setup: Setup, scratch: Scratch, journal: Journal) -> None:
    mind, first = scratch.minds[0], journal.size
    while decider(state) != NOBODY:
        stream, made = scratch.choices[decider(state)], 0
        count = weigh_moves(state, setup, mind, stream)
        if count > 1:
            made = best = near_best(mind, count, stream)
            if journal.size - first < _MOST_OF_A_GAME:
                guess = journal.guesses[journal.size - first]
                made = _explore(journal, mind, count, best, stream)
                guess.side, guess.best = decider(state), chance_after(mind, best)
                guess.made = chance_after(mind, made)
        play(state, setup, mind.moves[made])
    _set_targets(journal, first, outcome(state))


@inline
def _explore(journal: Journal, mind: Mind, count: int, best: int, stream: Stream) -> int:
    """Write a decision's lessons, and return the place of the move to make."""
    rival, top, step = best, RULED_OUT, journal.habits.curiosity
    for place in range(count):
        luck = step * (20 - bit_length(below(stream, 1 << 20))) + below(stream, step)
        if mind.moves[place] != mind.moves[best] and mind.scores[place] + luck > top:
            rival, top = place, mind.scores[place] + luck
    if top < mind.scores[best]:
        _write(journal, mind.description, best, 0)
        return best
    made = rival if below(stream, 2) else best
    _write(journal, mind.description, made, 0)
    _write(journal, mind.description, best + rival - made, PASSED_OVER)
    return made


@kernel
def _write(journal: Journal, description: Description, offer: int, target: int) -> None:
    position = group = own = -1
    while offer >= 0:
        own += 1
        move = description.moves[own]
        position, group = own if move == POSITION else position, own if move == GROUP else group
        offer -= move >= 0
    size = journal.starts[journal.size]
    for part in (position, group, own):
        if part >= 0:
            for place in range(description.stops[part - 1] if part else 0, description.stops[part]):
                journal.entries[size] = description.entries[place]
                size += 1
    journal.targets[journal.size] = target
    journal.size += 1
    journal.starts[journal.size] = size


@inline
def _set_targets(journal: Journal, first: int, result: int) -> None:
    """A game that was cut off is a loss for both, so that neither learns to stall."""
    for side in range(2):
        half_points = Outcome.A_WINS - result if side else result
        target = 0 if result == Outcome.CUT_OFF else half_points * CERTAIN // 2
        for lesson in range(journal.size - 1, first - 1, -1):
            guess = journal.guesses[lesson - first]
            if journal.targets[lesson] != PASSED_OVER and guess.side == side:
                journal.targets[lesson] = target
                target = guess.best + (target - guess.made) * journal.habits.patience // 100
