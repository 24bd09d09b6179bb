"""Guessing at the cards that a side cannot see."""

from simulator.engine.language.kernels import bits, kernel
from simulator.engine.language.streams import Stream, below, next_word, shuffle
from simulator.games.triad.rules.hands import fill_up, guess_draft
from simulator.games.triad.rules.random_decks import Hand, copies_in, is_legal
from simulator.games.triad.rules.turns import give_turn
from simulator.games.triad.state import FULL_HAND, HAND, Setup, State, Supply

_GUESSES = 24
_UNKNOWN = -1


@kernel
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    _guess_hand(state, setup, side, stream)
    state.table.counter = next_word(stream)
    for owner in range(2):
        state.shuffles[owner].counter = next_word(stream)
    if state.to_move == 1 - side:
        give_turn(state, setup, 1 - side)


@kernel
def _guess_hand(state: State, setup: Setup, side: int, stream: Stream) -> None:
    """Replace the cards dealt to a side's opponent that it has not seen."""
    start, collection = HAND * (1 - side), setup.collections[1 - side]
    unseen = (FULL_HAND << start) & ~state.seen[side]
    if not unseen:
        return
    if setup.drawn_decks[1 - side].size:
        fill_up(state, setup.drawn_decks[1 - side], 1 - side, unseen, stream)
    elif setup.options.draft and not setup.known_decks:
        guess_draft(state, setup, 1 - side, unseen, stream)
    elif not setup.known_decks:
        _guess_from(state, setup, setup.supply, start, unseen, stream)
    elif collection.size > 0:
        _guess_from(state, setup, collection, start, unseen, stream)
    else:
        _guess_order(state, unseen, stream)


@kernel
def _guess_from(
    state: State, setup: Setup, supply: Supply, start: int, unseen: int, stream: Stream
) -> None:
    """The real hand may be illegal, so after some tries any guess will do."""
    for _ in range(_GUESSES):
        for slot in bits(unseen):
            state.cards[slot] = _UNKNOWN
        for slot in bits(unseen):
            state.cards[slot] = _guess_card(state, supply, start, stream)
        if is_legal(setup, state.cards, start):
            return


@kernel
def _guess_card(state: State, supply: Supply, start: int, stream: Stream) -> int:
    entry = 0
    for _ in range(_GUESSES):
        entry = below(stream, supply.size)
        if copies_in(state.cards, start, start + HAND, supply.cards[entry]) < supply.copies[entry]:
            break
    return supply.cards[entry]


@kernel
def _guess_order(state: State, unseen: int, stream: Stream) -> None:
    """The five cards are known, but not which is where. Sorting first forgets the real order."""
    hidden, count = Hand(), 0
    for slot in bits(unseen):
        place = count
        while place > 0 and hidden.cards[place - 1] > state.cards[slot]:
            hidden.cards[place] = hidden.cards[place - 1]
            place -= 1
        hidden.cards[place] = state.cards[slot]
        count += 1
    shuffle(hidden.cards, 0, count, stream)
    for slot in bits(unseen):
        count -= 1
        state.cards[slot] = hidden.cards[count]
