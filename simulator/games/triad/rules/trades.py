"""The cards that change owner after a game."""

from collections.abc import Sequence

from simulator.engine.language.kernels import bits, count_bits, inline, kernel
from simulator.engine.protocol import Measures
from simulator.games.triad.rules.turns import points, slots_of_colour
from simulator.games.triad.state import FULL_HAND, HAND, Setup, State, Trade, side_of

# Figure 2n counts the cards that WINNERS[n] won, and figure 2n + 1 their levels.
WINNERS: Sequence[str] = ("side A", "side B", "first", "second")


@kernel
def slots_won(state: State, setup: Setup, side: int) -> int:
    """What a side takes from the cards that its opponent brought."""
    offered = FULL_HAND << (HAND * (1 - side))
    trade = setup.options.trade
    if trade == Trade.DIRECT:
        return offered & slots_of_colour(state, side)
    lead = points(state, side) - points(state, 1 - side)
    if lead <= 0 or trade == Trade.NONE:
        return 0
    won = 0
    for _ in range(1 if trade == Trade.ONE else min(lead, HAND) if trade == Trade.DIFF else HAND):
        won |= 1 << _best_prize(state, setup, offered & ~won)
    return won


@kernel
def _best_prize(state: State, setup: Setup, slots: int) -> int:
    """The highest level, then the highest total."""
    best, best_worth = 0, -1
    for slot in bits(slots):
        card = setup.cards[state.cards[slot]]
        worth = card.level << 8
        for side in range(4):
            worth += side_of(card.face, side)
        if worth > best_worth:
            best, best_worth = slot, worth
    return best


@inline
def measure(state: State, setup: Setup, measures: Measures) -> None:
    if setup.options.trade != Trade.NONE:
        _count_trades(state, setup, measures)


@kernel
def _count_trades(state: State, setup: Setup, measures: Measures) -> None:
    for side in range(2):
        won, levels = slots_won(state, setup, side), 0
        for slot in bits(won):
            levels += setup.cards[state.cards[slot]].level
        for winner in (side, 2 + (side ^ state.first)):
            measures.figures[2 * winner] += count_bits(won)
            measures.figures[2 * winner + 1] += levels
