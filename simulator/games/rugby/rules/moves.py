"""What the player to move may do."""

from simulator.engine.language.kernels import count_bits, inline, kernel, nth_of_many
from simulator.engine.language.records import Array
from simulator.engine.language.streams import Stream, below
from simulator.engine.protocol import Moves, add_move
from simulator.games.rugby.rules.piles import count_cards, nth_card, overlap
from simulator.games.rugby.state import Action, Card, Setup, Stance, State, make_move


@inline
def must_defend(state: State) -> bool:
    return state.owner == 1 - state.to_move


@inline
def _offer_cards(state: State, setup: Setup, side: int, wanted: Array[int]) -> None:
    offer, held = state.offer, state.players[side].held
    offer.cards[0] = held[0] & wanted[0]
    count = count_bits(offer.cards[0])
    for word in range(1, setup.words):
        offer.cards[word] = held[word] & wanted[word]
        count += count_bits(offer.cards[word])
    offer.count, offer.pairs = count, 0


@inline
def find_attacks(state: State, setup: Setup, side: int) -> None:
    _offer_cards(state, setup, side, setup.cards[state.top].matches[Stance.ATTACK])


@inline
def find_offer(state: State, setup: Setup) -> None:
    """Match the hand against the top card: its answers if it is the opponent's, or its attacks."""
    side, top, defends = state.to_move, setup.cards[state.top], must_defend(state)
    _offer_cards(state, setup, side, top.matches[Stance.DEFENCE if defends else Stance.ATTACK])
    held = state.players[side].held
    if (
        defends
        & overlap(held, top.pair_firsts, setup.words)
        & overlap(held, top.pair_seconds, setup.words)
    ):
        _offer_pairs(state, top)


@inline
def _offer_pairs(state: State, top: Card) -> None:
    copies, pairs = state.players[state.to_move].copies, 0
    for place in range(top.pair_count):
        first, second = top.pairs[place].first, top.pairs[place].second
        holds_both = (copies[first] > 0) & (copies[second] > (first == second))
        pairs |= holds_both << place
    state.offer.pairs = pairs
    state.offer.count += count_bits(pairs)


@inline
def _count_moves(state: State, setup: Setup) -> int:
    lays = state.offer.count
    if (lays == 0 or setup.options.may_pass) and not state.has_laid:
        return lays + count_cards(state.players[state.to_move].held, setup.words)
    return lays + state.has_laid


@inline
def _nth_move(state: State, setup: Setup, order: int) -> int:
    """Two-card answers come first, then single cards, then the stop or the rejects."""
    offer = state.offer
    if order >= offer.count:
        if state.has_laid:
            return make_move(Action.STOP, 0, 0)
        return _nth_reject(state, setup, order - offer.count)
    pairs = count_bits(offer.pairs)
    if order < pairs:
        pair = setup.cards[state.top].pairs[nth_of_many(offer.pairs, order)]
        return make_move(Action.LAY_PAIR, pair.first, pair.second)
    return make_move(Action.LAY, nth_card(offer.cards, order - pairs, setup.words), 0)


@inline
def _nth_reject(state: State, setup: Setup, order: int) -> int:
    held = state.players[state.to_move].held
    return make_move(Action.REJECT, nth_card(held, order, setup.words), 0)


@kernel
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    moves.size = 0
    for order in range(_count_moves(state, setup)):
        add_move(moves, _nth_move(state, setup, order))


@inline
def random_move(state: State, setup: Setup, moves: Moves, stream: Stream) -> int:
    if state.offer.count == 0 and not state.has_laid:  # The commonest case, taken early.
        held = state.players[state.to_move].held
        return _nth_reject(state, setup, below(stream, count_cards(held, setup.words)))
    return _nth_move(state, setup, below(stream, _count_moves(state, setup)))
