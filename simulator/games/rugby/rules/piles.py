"""Moving cards: sets of them, hands, the decks and the reject pile."""

from simulator.engine.language.kernels import announce, count_bits, inline, kernel, nth_bit
from simulator.engine.language.records import Array
from simulator.engine.protocol import Mark
from simulator.games.rugby.state import WORD_BITS, WORD_SHIFT, Happening, Pile, Player, Setup, State

_IN_WORD = WORD_BITS - 1


@inline
def includes(cards: Array[int], card: int) -> int:
    return cards[card >> WORD_SHIFT] >> (card & _IN_WORD) & 1


@inline
def include(cards: Array[int], card: int) -> None:
    cards[card >> WORD_SHIFT] |= 1 << (card & _IN_WORD)


@inline
def count_cards(cards: Array[int], words: int) -> int:
    count = count_bits(cards[0])
    for word in range(1, words):
        count += count_bits(cards[word])
    return count


@inline
def overlap(cards: Array[int], others: Array[int], words: int) -> bool:
    shared = 0
    for word in range(words):
        shared |= cards[word] & others[word]
    return shared != 0


@inline
def nth_card(cards: Array[int], order: int, words: int) -> int:
    """A set's cards count from 0, in the pool's order."""
    word = 0
    while word < words - 1 and order >= count_bits(cards[word]):
        order -= count_bits(cards[word])
        word += 1
    return WORD_BITS * word + nth_bit(cards[word], order)


@inline
def _word_of(setup: Setup, card: int) -> int:
    """The test lets a small pool's hands stay in one fixed place."""
    return card >> WORD_SHIFT if setup.words > 1 else 0


@inline
def take(player: Player, setup: Setup, card: int) -> None:
    player.hand_size += 1
    player.copies[card] += 1
    player.flags[card] |= Mark.DRAWN
    player.held[_word_of(setup, card)] |= 1 << (card & _IN_WORD)


@inline
def give_up(player: Player, setup: Setup, card: int) -> None:
    player.hand_size -= 1
    player.copies[card] -= 1
    player.held[_word_of(setup, card)] ^= (player.copies[card] == 0) << (card & _IN_WORD)


@inline
def decks_are_out(state: State) -> bool:
    return state.pile.next == state.pile.end


@inline
def draw_up_to(state: State, setup: Setup, side: int, size: int) -> None:
    pile, player = state.pile, state.players[side]
    while player.hand_size < size and not decks_are_out(state):
        card = pile.cards[pile.next]
        take(player, setup, card)
        announce(Happening.DRAW, side, card)
        if pile.is_second_deck:
            _trace(state, side, card)
        pile.next += 1
        if pile.next == pile.end:
            _run_out(pile, setup)


@inline
def _trace(state: State, side: int, card: int) -> None:
    """The trace is always written, and kept only if it counts: a branch here is a coin toss."""
    pile, player = state.pile, state.players[side]
    trace = player.traces[player.trace_count]
    trace.card, trace.since, trace.laid_before = card, pile.size, state.laid.size
    player.trace_count += (pile.rejected_by[pile.next] >> (1 - side)) & 1


@kernel
def _run_out(pile: Pile, setup: Setup) -> None:
    """The rejects become the deck, once."""
    if pile.is_second_deck or pile.size == pile.end:
        announce(Happening.DECKS_OUT)
        return
    pile.is_second_deck, pile.end = True, pile.size
    announce(Happening.SECOND_DECK, pile.end - pile.next)
    if not setup.options.first_reject_on_top:
        cards, rejected_by = pile.cards, pile.rejected_by
        for step in range((pile.end - pile.next) // 2):
            upper, lower = pile.next + step, pile.end - 1 - step
            cards[upper], cards[lower] = cards[lower], cards[upper]
            rejected_by[upper], rejected_by[lower] = rejected_by[lower], rejected_by[upper]


@inline
def reject(state: State, setup: Setup, side: int, card: int) -> None:
    pile = state.pile
    give_up(state.players[side], setup, card)
    pile.cards[pile.size], pile.rejected_by[pile.size] = card, 1 << side
    pile.size += 1


@inline
def lay(state: State, setup: Setup, side: int, card: int) -> None:
    player, laid = state.players[side], state.laid
    give_up(player, setup, card)
    player.flags[card] |= Mark.PLAYED
    laid.cards[laid.size], laid.sides[laid.size] = card, side
    laid.size += 1
    state.top, state.owner, state.has_laid = card, side, True
