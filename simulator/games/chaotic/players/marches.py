"""Where the scripted player moves: into the best fight, or else out of the way of bad ones.

These take a game that has been imagined.
"""

from typing import Annotated

from simulator.engine.language.kernels import bits, count_bits, kernel, unfilled
from simulator.engine.language.records import I32, I64, Array, record
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import Moves, Weights
from simulator.games.chaotic.players.aims import Aim
from simulator.games.chaotic.players.fights import chance_of
from simulator.games.chaotic.players.position import WON, Outlook, worth
from simulator.games.chaotic.players.trials import play_out
from simulator.games.chaotic.rules.board import standing_on
from simulator.games.chaotic.rules.effects.refresh import update
from simulator.games.chaotic.rules.gear import reveal_gear
from simulator.games.chaotic.rules.turns import play
from simulator.games.chaotic.state.enums import Act
from simulator.games.chaotic.state.game import State, army_of, copy_game, parts_of
from simulator.games.chaotic.state.setup import MAX_ARMY, Setup


@record
class Gains:
    """What each of its creatures stands to gain from a fight with each enemy, once worked out."""

    total: I64  # The strength of both sides.
    by_pair: Annotated[Array[I32], MAX_ARMY * MAX_ARMY]


@kernel
def ignore_hidden_gear(guess: State, setup: Setup) -> None:
    """In picking a fight, one guess at the enemy's gear is worse than none. Its own it knows."""
    hidden = guess.equipped & ~guess.face_up
    for bearer in bits(hidden & army_of(1 - guess.to_move)):
        guess.equipped ^= (not guess.shown_gear >> guess.creatures[bearer].gear & 1) << bearer
    if guess.asking != Act.MOVE or guess.last_combat == guess.turns:
        reveal_gear(guess, setup, hidden)
        update(guess, setup)


@kernel
def best_march(
    guess: State, setup: Setup, moves: Moves, weights: Weights, outlook: Outlook, stream: Stream
) -> int:
    best, gains, has_attacks = Best(), Gains(), False
    gains.total = outlook.unit * count_bits(guess.alive) + 1
    for index in range(moves.size):
        choice, space, creature = parts_of(moves.items[index])
        if choice == Act.END:
            consider(best, Act.END, 0, stream)
        elif guess.occupied[1 - guess.active] >> space & 1:
            has_attacks = True
        else:
            here = _promise(guess, setup, outlook, gains, creature, guess.creatures[creature].space)
            there = _promise(guess, setup, outlook, gains, creature, space)
            consider(
                best,
                moves.items[index],
                weights.of[Aim.CAUTION] * (there - here) // 400 - 1,
                stream,
            )
    if has_attacks:
        _try_attacks(guess, setup, moves, weights, outlook, best, stream)
    return best.move


@kernel
def _try_attacks(
    guess: State,
    setup: Setup,
    moves: Moves,
    weights: Weights,
    outlook: Outlook,
    best: Best,
    stream: Stream,
) -> None:
    """A trial turns up the gear, and resolves what the start of the combat triggers."""
    branch, before = unfilled(State), worth(guess, setup, outlook)
    for index in range(moves.size):
        choice, space, _ = parts_of(moves.items[index])
        if choice == Act.MOVE and guess.occupied[1 - guess.active] >> space & 1:
            copy_game(branch, guess)
            play(branch, setup, moves.items[index])
            gain = play_out(branch, setup, outlook, stream) - before
            consider(
                best, moves.items[index], gain + WON // 1000 * weights.of[Aim.BOLDNESS], stream
            )


@kernel
def _gain(guess: State, setup: Setup, outlook: Outlook, creature: int, foe: int) -> int:
    """The strength that a creature should expect to win, less what it should lose, if attacked."""
    chance = chance_of(guess, setup, creature, foe, False)
    return int(chance * outlook.strengths[foe] - (1 - chance) * outlook.strengths[creature])


@kernel
def _promise(
    guess: State,
    setup: Setup,
    outlook: Outlook,
    gains: Gains,
    creature: int,
    space: int,
) -> int:
    """Of a space: the enemies beside it pick their best fight, and the creature then its own."""
    spaces = setup.neighbours[space] & guess.occupied[1 - guess.active]
    if not spaces:
        return 0
    worst, finest = WON, 0
    for foe in bits(standing_on(guess, spaces)):
        pair = MAX_ARMY * (creature % MAX_ARMY) + foe % MAX_ARMY
        if gains.by_pair[pair] == 0:
            gain = _gain(guess, setup, outlook, creature, foe)
            gains.by_pair[pair] = min(max(gain * (WON // 2) // gains.total, -WON), WON) | 1
        worst, finest = min(worst, gains.by_pair[pair]), max(finest, gains.by_pair[pair])
    return min(worst, 0) + (finest + max(worst, 0)) // 3


@kernel
def best_showdown(
    guess: State, setup: Setup, moves: Moves, outlook: Outlook, stream: Stream
) -> int:
    """The enemy to fight, given that the other side then picks who must fight it."""
    best = Best()
    for index in range(moves.size):
        foe, worst = parts_of(moves.items[index])[1], 1 << 40
        for creature in bits(guess.alive & army_of(guess.active)):
            worst = min(worst, _gain(guess, setup, outlook, creature, foe))
        consider(best, moves.items[index], worst, stream)
    return best.move
