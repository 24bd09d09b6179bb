"""What the players need of a kit game: guesses at unseen piles, a heuristic, and features."""

from math import sqrt
from typing import Annotated

from simulator.engine.features import ONE, Description, end_position, note, note_scale, offer
from simulator.engine.language.kernels import add_into, clone, guarded, inline, kernel
from simulator.engine.language.piles import MAX_KINDS, Pile, number_at, pile_at, stream_at
from simulator.engine.language.records import I16, I32, Array, record
from simulator.engine.language.streams import Stream, below, next_word, shuffle
from simulator.engine.players.strategy import Best, consider
from simulator.engine.protocol import MAX_DECK, NOBODY, Moves, Setup, State, Weights
from simulator.kit.turns import Offsets, lead, list_moves, play

PLAYOUTS = 4  # Of the scripted player, for each move.
DEPTH = 24  # Decisions in one of those.
MAX_TRAITS = 16
MARKS = 14  # On the scale of a number's square root, from -4 to 121.
SLOTS = 120  # How many numbers describe a position. Any further ones are left out.

_WIN = 8  # What a won playout is worth, in points of lead.


@record
class Traits:
    """A card as numbers that can be added up."""

    of: Annotated[Array[I32], MAX_TRAITS]


@record
class _Unseen:
    copies: Annotated[Array[I16], MAX_KINDS]
    cards: Annotated[Array[I16], MAX_DECK]


@guarded
@kernel
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    layout = setup.layout
    for group in range(2):
        if layout.known[side][group].size:
            _mix(state, layout.known[side][group], stream)
    for number in range(layout.guessed[side].size):
        pile = pile_at(state, layout.guessed[side].of[number])
        for place in range(pile.size):
            pile.cards[place] = setup.supply[below(stream, setup.supply_size)]
    for number in range(layout.streams.size):
        stream_at(state, layout.streams.of[number]).counter = next_word(stream)


@guarded
@kernel
def _mix(state: State, piles: Offsets, stream: Stream) -> None:
    """The cards are put in order first, which forgets where each one was."""
    unseen, size, last = _Unseen(), 0, 0
    for number in range(piles.size):
        pile = pile_at(state, piles.of[number])
        for place in range(pile.size):
            unseen.copies[pile.cards[place]] += 1
            last = max(last, pile.cards[place])
    for card in range(last + 1):
        for _ in range(unseen.copies[card]):
            unseen.cards[size] = card
            size += 1
    shuffle(unseen.cards, 0, size, stream)
    for number in range(piles.size):
        pile = pile_at(state, piles.of[number])
        for place in range(pile.size):
            size -= 1
            pile.cards[place] = unseen.cards[size]


@kernel
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    """The move that does best in a few short random playouts, all from the same guesses."""
    list_moves(state, setup, moves)
    if moves.size == 1:
        return moves.items[0]
    side, scores, later, best = state.to_move, Moves(), Moves(), Best()
    for _ in range(PLAYOUTS):
        guess = clone(state)
        redeal(guess, setup, side, stream)
        for place in range(moves.size):
            ahead = _play_out(clone(guess), setup, moves.items[place], later, clone(stream))
            scores.items[place] += -ahead if side else ahead
        next_word(stream)
    for place in range(moves.size):
        consider(best, moves.items[place], scores.items[place], stream)
    return best.move


@kernel
def _play_out(state: State, setup: Setup, move: int, moves: Moves, stream: Stream) -> int:
    for _ in range(DEPTH):
        play(state, setup, move)
        if state.to_move == NOBODY:
            break
        list_moves(state, setup, moves)
        move = moves.items[below(stream, moves.size)]
    ahead = min(max(lead(state), -1000), 1000)
    is_over: bool = state.to_move == NOBODY
    return ahead + is_over * _WIN * ((ahead > 0) - (ahead < 0))


@kernel
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    """Each move by what the decider would see after it, in one guess at the unseen cards."""
    list_moves(state, setup, moves)
    end_position(description)
    if moves.size == 1:
        offer(description, moves.items[0])
        return
    side, guess = state.to_move, clone(state)
    redeal(guess, setup, side, stream)
    for place in range(moves.size):
        after = clone(guess)
        play(after, setup, moves.items[place])
        _describe(after, setup, side, description)
        offer(description, moves.items[place])


@guarded
@kernel
def _describe(state: State, setup: Setup, side: int, description: Description) -> None:
    layout, ahead = setup.layout, -lead(state) if side else lead(state)
    if state.to_move == NOBODY:
        note(description, 2 + (ahead >= 0) + (ahead > 0))
        return
    note(description, state.to_move == side)
    slot = _note(description, 1, ahead)
    for number in range(layout.numbers[side].size):
        slot = _note(description, slot, number_at(state, layout.numbers[side].of[number]))
    for number in range(layout.seen[side].size):
        slot = _note_pile(description, slot, setup, pile_at(state, layout.seen[side].of[number]))


@guarded
@inline
def _note_pile(description: Description, slot: int, setup: Setup, pile: Pile) -> int:
    sums, counters = Traits(), 0
    for place in range(pile.size):
        add_into(sums.of, setup.traits[pile.cards[place]].of)
        counters += pile.counters[place]
    slot = _note(description, slot, counters)
    for trait in range(setup.trait_count):
        slot = _note(description, slot, sums.of[trait])
    return slot


@kernel
def _note(description: Description, slot: int, number: int) -> int:
    """Returns the next slot."""
    if slot < SLOTS and number != 0:
        root = int(sqrt(min(abs(number), 121)) * ONE)
        note_scale(description, slot * MARKS, MARKS, 2 * ONE + (root if number > 0 else -root), ONE)
    return slot + 1
