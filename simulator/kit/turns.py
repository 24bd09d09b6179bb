"""The course of a kit game: the engine's protocol, answered with its author's five kernels."""

from collections.abc import Callable
from dataclasses import dataclass
from math import sqrt
from typing import Annotated

from simulator.engine import protocol
from simulator.engine.language.kernels import clear, guarded, inline, kernel
from simulator.engine.language.piles import MAX_KINDS, MAX_PILE, find, pile_at, put, stream_at
from simulator.engine.language.records import I8, I16, I32, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, branch, open_stream, shuffle
from simulator.engine.protocol import (
    CERTAIN_WIN,
    NOBODY,
    Deal,
    Deck,
    Mark,
    Marked,
    Measures,
    Moves,
    Outcome,
    Setup,
    State,
    add_card,
    add_marked,
    outcome_of_lead,
    per_game,
)

MAX_DECISIONS = 2000  # After so many, a game is cut off.
MAX_OWN_DECK = MAX_PILE // 2
MAX_PARTS = 64
NOWHERE = -1

_ACTIONS, _TARGETS = 1 << 8, 1 << 12


@record
class Ledger:
    """The kit's own part of a state."""

    decisions: I32
    sizes: Annotated[Array[I32], 2]
    held: Annotated[Array[Array[I16]], 2, MAX_OWN_DECK]  # As dealt, the opening hand first.


@record
class Offsets:
    """Of some parts of a state."""

    size: I32
    of: Annotated[Array[I32], MAX_PARTS]


@record
class Layout:
    """All by side. `NOWHERE` is the offset of a pile that the game lacks."""

    decks: Annotated[Array[I32], 2]
    hands: Annotated[Array[I32], 2]
    streams: Offsets
    # Two groups of unseen piles. The side can work out which cards each group has between them.
    known: Annotated[Array[Array[Offsets]], 2, 2]
    guessed: Annotated[Array[Offsets], 2]  # Its other unseen piles.
    # What it knows, its own parts first.
    numbers: Annotated[Array[Offsets], 2]
    seen: Annotated[Array[Offsets], 2]


@dataclass(frozen=True, eq=False, kw_only=True)
class Kernels(protocol.Kernels):
    own_start: Callable[..., None]
    own_decider: Callable[..., int]
    own_list_moves: Callable[..., None]
    own_play: Callable[..., None]
    own_points: Callable[..., int]


@per_game
def own_start(state: State, setup: Setup, first: int) -> None: ...


@per_game
def own_decider(state: State, setup: Setup) -> int:
    raise NotImplementedError


@per_game
def own_list_moves(state: State, setup: Setup, moves: Moves) -> None: ...


@per_game
def own_play(state: State, setup: Setup, action: int, card: int, target: int) -> None: ...


@per_game
def own_points(state: State, side: int) -> int:
    raise NotImplementedError


@guarded
@inline
def offer(moves: Moves, action: int, card: int, target: int) -> None:
    """Add a legal move, unless it is there already."""
    if not (0 <= action < _ACTIONS and -1 <= card < MAX_KINDS and 0 <= target < _TARGETS):
        raise IndexError("offer takes an action to 255, a card or NO_CARD, and a target to 4095")
    move, is_new = ((card + 1) * _TARGETS + target) * _ACTIONS + action, True
    for place in range(moves.size):
        is_new &= moves.items[place] != move
    moves.items[moves.size] = move
    moves.size += is_new


@inline
def parts_of_move(move: int) -> tuple[int, int, int]:
    return move & 0xFF, (move >> 20) - 1, move >> 8 & 0xFFF


@kernel
def draw_deck(setup: Setup, deck: Deck, key: int, side: int) -> None:
    draws, redraws, copies = Stream(), Stream(), _Copies()
    open_stream(draws, key, Purpose.DECK + side)
    open_stream(redraws, key, Purpose.REDRAW + side)
    deck.size = 0
    for _ in range(setup.deck_size):
        card = setup.supply[below(draws, setup.supply_size)]
        while copies.of[card] == setup.copies:
            card = setup.supply[below(redraws, setup.supply_size)]
        copies.of[card] += 1
        add_card(deck, card)


@record
class _Copies:
    of: Annotated[Array[I8], MAX_KINDS]


@inline
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    copies = 0
    for other in range(deck.size):
        copies += deck.cards[other] == deck.cards[place]
    return bool(copies <= setup.copies)


@kernel
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    clear(state)
    layout, ledger, stream = setup.layout, state.ledger, Stream()
    for side in range(2):
        deck, held = deal.decks[0 if setup.is_shared else side], ledger.held[side]
        begin = side * setup.opening if setup.is_shared else 0
        size = ledger.sizes[side] = setup.opening if setup.is_shared else deck.size
        for place in range(size):
            held[place] = deck.cards[begin + place]
        if not (setup.is_shared or setup.from_script):
            open_stream(stream, deal.key, Purpose.SHUFFLE + side)
            shuffle(held, 0, size, stream)
        for place in range(min(setup.opening, size)):
            put(pile_at(state, layout.hands[side]), held[place])
        for place in range(size - 1, setup.opening - 1, -1):
            put(pile_at(state, layout.decks[side]), held[place])
    if setup.is_shared:
        for place in range(deal.decks[0].size - 1, 2 * setup.opening - 1, -1):
            put(pile_at(state, layout.decks[0]), deal.decks[0].cards[place])
    for number in range(layout.streams.size):
        key = branch(branch(deal.key, Purpose.TABLE), MAX_PARTS)
        open_stream(stream_at(state, layout.streams.of[number]), key, number)
    own_start(state, setup, first)
    _ask_who(state, setup)


@inline
def _ask_who(state: State, setup: Setup) -> None:
    side = own_decider(state, setup)
    if not NOBODY <= side <= 1:
        raise IndexError("decider must return 0, 1 or NOBODY")
    state.to_move = NOBODY if state.ledger.decisions > MAX_DECISIONS else side


@inline
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    moves.size = 0
    own_list_moves(state, setup, moves)
    if moves.size < 1:
        raise IndexError("list_moves offered no move: offer a pass, or end the game")


@inline
def play(state: State, setup: Setup, move: int) -> None:
    side = state.to_move
    action, card, target = parts_of_move(move)
    own_play(state, setup, action, card, target)
    state.ledger.decisions += 1
    _ask_who(state, setup)
    state.turns += state.to_move != side


@inline
def lead(state: State) -> int:
    return own_points(state, 0) - own_points(state, 1)


@inline
def outcome(state: State) -> int:
    if state.ledger.decisions > MAX_DECISIONS:
        return Outcome.CUT_OFF
    return outcome_of_lead(lead(state))


@kernel
def value(state: State, setup: Setup) -> int:
    ahead = min(max(lead(state), -1000), 1000)
    return int(CERTAIN_WIN / 2 * (1 + ahead / sqrt(ahead * ahead + 25)))


@inline
def held_cards(state: State, setup: Setup, side: int, deck: Deck) -> None:
    """Of a shared deck, the opening hand."""
    deck.size = 0
    for place in range(state.ledger.sizes[side]):
        add_card(deck, state.ledger.held[side][place])


@inline
def measure(state: State, setup: Setup, measures: Measures) -> None:
    """A kit game has no figures of its own."""


@guarded
@kernel
def mark_cards(state: State, setup: Setup, side: int, marked: Marked) -> None:
    """A card counts as played once it has left the hand, or in a game without one the deck."""
    layout, held = setup.layout, state.ledger.held[side]
    has_hand = layout.hands[side] != NOWHERE
    hand = pile_at(state, layout.hands[side] if has_hand else layout.decks[side])
    marked.size = 0
    for place in range(setup.pool_size if setup.is_shared else state.ledger.sizes[side]):
        card = place if setup.is_shared else held[place]
        marks = (hand.left[card >> 6] >> (card & 63) & 1) * (Mark.DRAWN | Mark.PLAYED)
        if has_hand and not marks:
            marks = Mark.DRAWN * (find(hand, card) >= 0)
        for dealt in range(min(setup.opening, state.ledger.sizes[side])):
            marks |= (held[dealt] == card) * (Mark.OPENING | Mark.DRAWN)
        add_marked(marked, card, marks)
