"""Dealing and guessing at hands that are drafted, or that have fixed and drawn cards."""

from simulator.engine.language.kernels import (
    bits,
    count_bits,
    inline,
    kernel,
    lowest_bit,
    nth_of_many,
)
from simulator.engine.language.streams import Stream, below
from simulator.games.triad.state import FULL_HAND, HAND, DrawnDeck, Setup, State, side_of

OFFERS = 3  # Cards of each star rank to pick from.


@inline
def _any_of(mask: int, stream: Stream) -> int:
    return nth_of_many(mask, below(stream, count_bits(mask)))


@kernel
def fill_up(state: State, deck: DrawnDeck, side: int, slots: int, stream: Stream) -> None:
    """Deal to some of a side's slots: the fixed cards that its others lack, then any, shuffled."""
    left = (1 << deck.size) - 1
    for slot in bits((FULL_HAND << (HAND * side)) & ~slots):
        copies = 0
        for entry in bits(left):
            copies |= (deck.cards[entry] == state.cards[slot]) << entry
        left &= ~(1 << lowest_bit(copies)) if copies else left
    for _ in range(count_bits(slots)):
        fixed = left & ((1 << deck.fixed) - 1)
        entry, slot = _any_of(fixed if fixed else left, stream), _any_of(slots, stream)
        state.cards[slot] = deck.cards[entry]
        left, slots = left ^ (1 << entry), slots ^ (1 << slot)


@kernel
def pick(setup: Setup, rank: int, stream: Stream) -> int:
    """The best of some offers with `rank + 1` stars, by the sum of their squared sides."""
    start, best, most = setup.star_starts[rank], 0, 0
    for offer in range(OFFERS):
        card = setup.by_stars[start + below(stream, setup.star_starts[rank + 1] - start)]
        worth = 0
        for side in range(4):
            strength = side_of(setup.cards[card].face, side)
            worth += -strength * strength if setup.options.reverse else strength * strength
        if offer == 0 or worth > most:
            best, most = card, worth
    return best


@kernel
def guess_draft(state: State, setup: Setup, side: int, slots: int, stream: Stream) -> None:
    """The slots get the star ranks that the side's others lack."""
    ranks = FULL_HAND
    for slot in bits((FULL_HAND << (HAND * side)) & ~slots):
        ranks &= ~((1 << setup.cards[state.cards[slot]].stars) >> 1)
    for slot in bits(slots):
        rank = _any_of(ranks, stream)
        state.cards[slot] = pick(setup, rank, stream)
        ranks ^= 1 << rank
