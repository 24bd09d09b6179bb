"""Guessing at the cards that a side cannot see.

A side knows the deck's list, its own hand, every card laid, and its own rejects with their places.
So it also knows which of them the opponent has drawn.
"""

from typing import Annotated

from simulator.engine.language.kernels import clear, kernel
from simulator.engine.language.records import I16, Array, record
from simulator.engine.language.streams import Stream, below, shuffle
from simulator.engine.protocol import NOBODY, Mark
from simulator.games.rugby.rules.moves import find_offer
from simulator.games.rugby.rules.piles import take
from simulator.games.rugby.state import MAX_DEALT, MAX_NAMES, Laid, Setup, State, Trace

_UNKNOWN = -1


@record
class Unseen:
    copies: Annotated[Array[I16], MAX_NAMES]
    size: I16
    cards: Annotated[Array[I16], MAX_DEALT]
    is_claimed: Annotated[Array[bool], MAX_DEALT]  # For each laid card: it accounts for a trace.


@kernel
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    pile, opponent = state.pile, state.players[1 - side]
    hand_size, unseen = opponent.hand_size, Unseen()
    _forget(state, setup, side)
    _place_traces(state, setup, 1 - side, hand_size, unseen, stream)
    _list_unseen(state, setup, unseen)
    shuffle(unseen.cards, 0, unseen.size, stream)
    for place in range(pile.next, pile.size):
        if pile.cards[place] == _UNKNOWN:
            unseen.size -= 1
            pile.cards[place] = unseen.cards[unseen.size]
    for place in range(hand_size - opponent.hand_size):
        take(opponent, setup, unseen.cards[place])
    if state.to_move != NOBODY:
        find_offer(state, setup)


@kernel
def _forget(state: State, setup: Setup, side: int) -> None:
    """Wipe the hidden cards, and the records of past draws that would give them away."""
    pile, opponent = state.pile, state.players[1 - side]
    for place in range(pile.size):
        if pile.rejected_by[place] != 1 << side:
            pile.cards[place] = _UNKNOWN if place >= pile.next else 0
    opponent.hand_size = 0
    clear(opponent.held)
    clear(opponent.copies)
    for card in range(setup.pool_size):
        opponent.flags[card] = Mark.DRAWN | Mark.PLAYED if opponent.flags[card] & Mark.PLAYED else 0


@kernel
def _list_unseen(state: State, setup: Setup, unseen: Unseen) -> None:
    """In the pool's order, which owes nothing to where the cards really are."""
    pile, copies = state.pile, unseen.copies
    for card in range(setup.pool_size):
        held = state.players[0].copies[card] + state.players[1].copies[card]
        copies[card] = setup.cards[card].copies - held
    for place in range(state.laid.size):
        copies[state.laid.cards[place]] -= 1
    for place in range(pile.next, pile.size):
        if pile.cards[place] != _UNKNOWN:
            copies[pile.cards[place]] -= 1
    for card in range(setup.pool_size):
        for _ in range(copies[card]):
            unseen.cards[unseen.size] = card
            unseen.size += 1


@kernel
def _place_traces(
    state: State, setup: Setup, holder: int, hand_size: int, unseen: Unseen, stream: Stream
) -> None:
    """Each traced card that its holder has not laid is in their hand, or among their later rejects.

    The newest has the fewest places to be, so placing it first leaves room for all.
    """
    pile, opponent = state.pile, state.players[holder]
    for order in range(opponent.trace_count):
        trace = opponent.traces[opponent.trace_count - 1 - order]
        if _claim_lay(state.laid, holder, trace, unseen):
            continue
        chosen, places = _UNKNOWN, hand_size - opponent.hand_size
        for place in range(trace.since, pile.size):
            if pile.cards[place] == _UNKNOWN:
                places += 1
                if below(stream, places) == 0:
                    chosen = place
        if chosen == _UNKNOWN:
            take(opponent, setup, trace.card)
        else:
            pile.cards[chosen] = trace.card


@kernel
def _claim_lay(laid: Laid, holder: int, trace: Trace, unseen: Unseen) -> bool:
    """Copies look alike, so any that the holder laid after the draw may be the traced one."""
    for place in range(trace.laid_before, laid.size):
        is_match = laid.cards[place] == trace.card and laid.sides[place] == holder
        if is_match and not unseen.is_claimed[place]:
            unseen.is_claimed[place] = True
            return True
    return False
