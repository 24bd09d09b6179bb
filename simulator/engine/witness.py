"""Which cards decided a game: its winner played them, and would not have won without them."""

from typing import Annotated

from simulator.engine.batch import Match, Scratch, make_deal, play_game
from simulator.engine.language.kernels import copy_into, kernel
from simulator.engine.language.records import I32, Array, record
from simulator.engine.language.streams import Purpose, Stream, open_stream
from simulator.engine.protocol import (
    MAX_CARDS,
    NOBODY,
    Deal,
    Deck,
    Mark,
    Marked,
    Setup,
    StandIns,
    State,
    add_card,
    mark_cards,
    outcome,
    take_out,
    win_for,
)


@record
class Witness:
    wanted: Annotated[Array[bool], MAX_CARDS]  # The cards to try. One that decides is struck off.
    stand_ins: StandIns
    most: I32  # Cards to find in one game.
    deciders: Deck
    replays: I32
    deal: Deal
    marked: Marked


@kernel
def find_deciders(
    state: State, setup: Setup, match: Match, scratch: Scratch, witness: Witness, number: int
) -> int:
    """Play game `number`, and again without each wanted card. Returns the side that won."""
    first, stream, marked = number & 1, Stream(), witness.marked
    witness.deciders.size = 0
    make_deal(setup, match, scratch, number >> 1)
    copy_into(witness.deal, scratch.deal)
    play_game(state, setup, match, scratch, first)
    witness.replays += 1
    side = 0 if outcome(state) == win_for(0) else 1
    if outcome(state) != win_for(side):
        return NOBODY
    mark_cards(state, setup, side, marked)
    open_stream(stream, scratch.deal.key, Purpose.IMPACT)
    for place in range(marked.size):
        card = marked.cards[place]
        is_candidate = witness.wanted[card] and marked.marks[place] & Mark.PLAYED != 0
        if not is_candidate or witness.deciders.size == witness.most:
            continue
        if take_out(setup, scratch.deal, side, card, witness.stand_ins, stream):
            play_game(state, setup, match, scratch, first)
            witness.replays += 1
            if outcome(state) != win_for(side):
                witness.wanted[card] = False
                add_card(witness.deciders, card)
        copy_into(scratch.deal, witness.deal)
    return side
