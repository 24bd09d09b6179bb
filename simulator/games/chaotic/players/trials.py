"""Judging a play by trying it.

The player deals what it cannot see afresh, makes the play in a copy of the game, lets the burst
resolve with no responses, and looks at the position. A new card needs nothing here.
"""

from simulator.engine.language.kernels import count_bits, inline, kernel, unfilled
from simulator.engine.language.streams import Stream, below
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import NOBODY, Moves, Weights
from simulator.games.chaotic.players.fights import expected_damage
from simulator.games.chaotic.players.position import Outlook, look_out, weigh, worth
from simulator.games.chaotic.players.redeal import blur
from simulator.games.chaotic.rules.choices import kind_asked
from simulator.games.chaotic.rules.effects.selection import BY_CREATURE
from simulator.games.chaotic.rules.moves import list_moves
from simulator.games.chaotic.rules.turns import play
from simulator.games.chaotic.state.enums import Act, Phase, Timing
from simulator.games.chaotic.state.game import State, copy_game, energy_left, parts_of
from simulator.games.chaotic.state.setup import NONE, Setup

SWINGS, OTHER_PLAYS, ANY_PLAY = 1, 2, 3  # Those that deal damage or heal, the rest, and both.

_NEARLY_OUT = 20  # So little energy that a mugic might finish a creature.
_MOST_OPTIONS = 4  # Of a choice that a play leads to. A real choice tries them all.
_MOST_DECISIONS = 40


@kernel
def shortlist(state: State, setup: Setup, moves: Moves, timely: int) -> None:
    """Keep passing, answers and the timely kinds of play, with one caster for each mugic."""
    count = 1
    for index in range(1, moves.size):
        move = moves.items[index]
        choice, what, creature = parts_of(move)
        ability = setup.abilities[setup.cards[what].spell if choice == Act.CAST else what]
        is_timely = timely & (SWINGS if ability.swing else OTHER_PLAYS)
        if not (is_timely or ability.needs_burst) or (ability.for_fights and not state.in_combat):
            continue
        earlier, card, caster = parts_of(moves.items[count - 1])
        if choice == Act.CAST and earlier == Act.CAST and card == what and not ability.personal:
            if _readiness(state, creature) > _readiness(state, caster):
                moves.items[count - 1] = move
        else:
            moves.items[count] = move
            count += 1
    moves.size = count


@inline
def _readiness(state: State, caster: int) -> int:
    """Counters that may be lost go first, and then those too few for a dearer mugic."""
    return 100 * (state.engaged >> caster & 1) - state.creatures[caster].counters


@inline
def is_a_moment(state: State, setup: Setup) -> bool:
    """The start of its turn or of a fight, and whenever a fighter may be about to fall."""
    side = state.to_move
    if count_bits(state.engaged) < 2:
        return state.depth == 0 and state.active == side and state.moved == 0
    own, foe = state.fighters[side], state.fighters[1 - side]
    if state.depth == 0:
        is_last_word = state.striker == side and energy_left(state, foe) <= _NEARLY_OUT
        return state.phase == Phase.INITIATIVE or is_last_word
    for place in range(state.depth):
        entry = state.burst[place]
        ability = setup.abilities[entry.ability]
        if entry.side != side and ability.timing == Timing.ATTACK:
            if ability.is_secretive:
                return True
            if expected_damage(state, setup, ability.card, entry.side) >= energy_left(state, own):
                return True
        elif entry.side != side and ability.timing <= Timing.ACTIVATED:
            return energy_left(state, own) <= _NEARLY_OUT
    return False


@kernel
def imagine(guess: State, setup: Setup, weights: Weights, outlook: Outlook, stream: Stream) -> None:
    """Make a copy of the game fit to try things in, with nothing that the decider cannot know."""
    blur(guess, setup, guess.to_move, stream)
    guess.is_trial = True
    look_out(guess, setup, guess.to_move, outlook)
    weigh(outlook, weights)


@kernel
def best_by_trial(
    guess: State, setup: Setup, moves: Moves, outlook: Outlook, stream: Stream
) -> int:
    best, branch, leaf = Best(), unfilled(State), unfilled(State)
    for index in range(moves.size):
        move = moves.items[index]
        copy_game(branch, guess)
        play(branch, setup, move)
        if branch.asking != NONE and branch.to_move == outlook.side:
            score = _follow_up(branch, leaf, setup, outlook, stream)
        else:
            score = play_out(branch, setup, outlook, stream)
        is_idle = move == Act.PASS or move == Act.SKIP
        consider(best, move, score + is_idle, stream)
    return best.move


@kernel
def _follow_up(branch: State, leaf: State, setup: Setup, outlook: Outlook, stream: Stream) -> int:
    """The best that the player's next choice can make of a play."""
    options = unfilled(Moves)
    list_moves(branch, setup, options)
    keep_likely(branch, setup, options, stream)
    best = -(1 << 40)
    for index in range(options.size - 1):
        copy_game(leaf, branch)
        play(leaf, setup, options.items[index])
        best = max(best, play_out(leaf, setup, outlook, stream))
    play(branch, setup, options.items[options.size - 1])
    return max(best, play_out(branch, setup, outlook, stream))


@kernel
def keep_likely(state: State, setup: Setup, options: Moves, stream: Stream) -> None:
    """Keep the options about the fighters if there are any, or else a few at random."""
    count = 0
    for index in range(options.size if kind_asked(state, setup, state.asking) & BY_CREATURE else 0):
        choice, what, _ = parts_of(options.items[index])
        if choice != Act.SKIP and state.engaged >> what & 1:
            options.items[count], options.items[index] = options.items[index], options.items[count]
            count += 1
    wanted = min(options.size, 2 if count else _MOST_OPTIONS)
    for index in range(count, wanted):
        other = index + below(stream, options.size - index)
        options.items[other], options.items[index] = options.items[index], options.items[other]
    options.size = wanted


@kernel
def play_out(state: State, setup: Setup, outlook: Outlook, stream: Stream) -> int:
    finish_trial(state, setup, stream)
    return worth(state, setup, outlook)


@inline
def finish_trial(state: State, setup: Setup, stream: Stream) -> None:
    if state.asking != NONE and state.to_move != NOBODY:
        _choose_quickly(state, setup, stream)


@kernel
def _choose_quickly(state: State, setup: Setup, stream: Stream) -> None:
    """Any further choices are made by chance."""
    options = unfilled(Moves)
    for _ in range(_MOST_DECISIONS):
        if state.asking == NONE or state.to_move == NOBODY:
            return
        list_moves(state, setup, options)
        keep_likely(state, setup, options, stream)
        play(state, setup, options.items[below(stream, options.size)])
