"""The legal moves."""

from typing import Annotated

from simulator.engine.language.kernels import (
    bits,
    count_bits,
    inline,
    kernel,
    lowest_bit,
    nth_of_many,
)
from simulator.engine.language.records import I32, I64, Array, record
from simulator.engine.language.streams import Stream, below
from simulator.engine.protocol import Moves, add_move, any_listed_move
from simulator.games.chaotic.rules.board import destinations, movers_of
from simulator.games.chaotic.rules.choices import kind_asked, step_asking
from simulator.games.chaotic.rules.effects.selection import LOOSE_CARDS, card_of
from simulator.games.chaotic.rules.piles import first_copies
from simulator.games.chaotic.state.enums import Act
from simulator.games.chaotic.state.game import State, make_move
from simulator.games.chaotic.state.setup import MAX_ARMY, Setup


@record
class March:
    creature: I32
    before: I32  # How many moves the creatures before it have.
    spaces: I64


@record
class Marches:
    of: Annotated[Array[March], MAX_ARMY]


@kernel
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    asked = state.asking
    moves.size = 0
    if asked == Act.STRIKE:
        _list_strikes(state, moves)
    elif asked == Act.MOVE:
        _list_marches(state, setup, moves)
    elif asked == Act.PASS:
        for index in range(state.plays.size):
            add_move(moves, state.plays.items[index])
    elif (asked == Act.TOP) | (asked == Act.BOTTOM):
        deck = state.decks[lowest_bit(state.run.it)]
        top = deck.size - state.run.settled
        for place in range(top - state.run.looked_at, top):
            _add_once(moves, make_move(asked, deck.cards[deck.order[place]], 0))
    else:
        _list_choices(state, setup, moves)


@inline
def random_move(state: State, setup: Setup, moves: Moves, stream: Stream) -> int:
    """Strikes and marches, which are most moves, are picked without listing them."""
    if state.asking == Act.STRIKE:
        deck = state.decks[2 * state.to_move]
        pieces = first_copies(deck.cards, deck.hand)
        piece = nth_of_many(pieces, below(stream, count_bits(pieces)))
        return make_move(Act.STRIKE, deck.cards[piece], 0)
    if state.asking == Act.MOVE:
        return _random_march(state, setup, stream)
    if state.asking == Act.PASS:
        return state.plays.items[below(stream, state.plays.size)]
    return any_listed_move(state, setup, moves, stream)


@inline
def _list_strikes(state: State, moves: Moves) -> None:
    deck = state.decks[2 * state.to_move]
    for piece in bits(first_copies(deck.cards, deck.hand)):
        add_move(moves, make_move(Act.STRIKE, deck.cards[piece], 0))


@kernel
def _random_march(state: State, setup: Setup, stream: Stream) -> int:
    """Counts the moves, and makes only the one picked."""
    marches, movers, total = Marches(), 0, 0
    for creature in bits(movers_of(state)):
        march = marches.of[movers]
        march.creature, march.before = creature, total
        march.spaces = destinations(state, setup, creature)
        movers += 1
        total += count_bits(march.spaces)
    order, picked = below(stream, total + _may_end(state)), 0
    if order == total:
        return Act.END
    for place in range(1, movers):
        picked += marches.of[place].before <= order
    march = marches.of[picked]
    return make_move(Act.MOVE, nth_of_many(march.spaces, order - march.before), march.creature)


@inline
def _may_end(state: State) -> bool:
    return not (state.must_move or state.compelled)


@inline
def _add_once(moves: Moves, move: int) -> None:
    for index in range(moves.size):
        if moves.items[index] == move:
            return
    add_move(moves, move)


@inline
def _list_marches(state: State, setup: Setup, moves: Moves) -> None:
    for creature in bits(movers_of(state)):
        for space in bits(destinations(state, setup, creature)):
            add_move(moves, make_move(Act.MOVE, space, creature))
    if _may_end(state):
        add_move(moves, Act.END)


@kernel
def _list_choices(state: State, setup: Setup, moves: Moves) -> None:
    asked = state.asking
    kind = kind_asked(state, setup, asked)
    for thing in bits(1 if asked == Act.YES else state.choices):
        if kind & LOOSE_CARDS:
            _add_once(moves, make_move(asked, card_of(state, setup, kind, state.owner, thing), 0))
        else:
            add_move(moves, make_move(asked, thing, 0))
    is_optional = asked == Act.CHOOSE and setup.steps[state.run.step].optional
    is_optional |= asked == Act.TARGET and setup.steps[step_asking(state, setup, asked)].may_miss
    if is_optional or asked == Act.YES or asked == Act.INTERCEPT:
        add_move(moves, Act.SKIP)
