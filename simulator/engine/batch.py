"""The batch loop: deal, play each deal twice, and count what happened."""

from collections.abc import Sequence
from typing import Annotated

from simulator.engine.counting.holdings import (
    Credits,
    Holdings,
    credit_cards,
    is_watched,
    note_marks,
)
from simulator.engine.counting.meetings import clear_backlog
from simulator.engine.language.kernels import (
    call_back,
    clone,
    copy_into,
    inline,
    kernel,
    specialised,
)
from simulator.engine.language.records import I8, I32, I64, Array, record
from simulator.engine.language.streams import Purpose, Stream, below, branch, open_stream
from simulator.engine.players.guided import guided_move
from simulator.engine.players.learned import learned_move
from simulator.engine.players.network import Mind, Network
from simulator.engine.players.search import search_move
from simulator.engine.players.strategy import Method, Strategy, perfect_choice, quick_choice
from simulator.engine.players.tree import Tree
from simulator.engine.protocol import (
    MAX_FIGURES,
    NOBODY,
    Deal,
    Deck,
    Measures,
    Memo,
    Moves,
    Outcome,
    Setup,
    State,
    decider,
    draw_deck,
    measure,
    outcome,
    play,
    random_move,
    start,
)

MAX_FIELD = 200
_LINE_UPS = 2 * MAX_FIELD  # Each deck, and its mirror image.


@record
class Match:
    """Who plays, and with what."""

    seed: I64
    strategies: Annotated[Array[Strategy], 2]
    has_deck: Annotated[Array[bool], 2]  # Otherwise the side draws a random deck for each deal.
    decks: Annotated[Array[Deck], 2]
    figures: I32  # How many of `Measures.figures` the game fills.


@record
class Field:
    """Decks that take the place of random ones, each as often as its weight."""

    size: I32
    bounds: Annotated[Array[I32], _LINE_UPS]  # The weights, added up as far as each deck.
    decks: Annotated[Array[Deck], _LINE_UPS]


@record
class Scratch:
    """Scratch space for playing a match."""

    minds: Annotated[Array[Mind], 2]  # First, where their vectors are aligned.
    holdings: Holdings
    deal: Deal
    number: I64  # The deal's.
    first: I8
    choices: Annotated[Array[Stream], 2]
    moves: Moves
    tree: Tree
    memo: Memo
    field: Field


@record
class Counts:
    """Pairs are counted by [half points when first, half points when second], flattened."""

    pairs: Annotated[Array[I64], 9]  # For side A.
    truncated: I64
    turns: I64
    figure_sums: Annotated[Array[I64], MAX_FIGURES]
    figure_squares: Annotated[Array[I64], MAX_FIGURES]
    measures: Measures
    credits: Credits


def take_seats(
    match: Match,
    scratch: Scratch,
    field: Field | None = None,
    networks: Sequence[Network | None] = (),
) -> None:
    """Call once, before any deal."""
    for mind, network in zip(scratch.minds, networks, strict=False):
        if network is not None:
            copy_into(mind.network, network)
    copy_into(scratch.deal.decks, match.decks)
    scratch.field.size = 0
    if field is not None:
        copy_into(scratch.field, field)


@inline
def open_deal(match: Match, scratch: Scratch, number: int) -> None:
    scratch.number, scratch.deal.key = number, branch(branch(match.seed, 0), number)


@inline
def make_deal(setup: Setup, match: Match, scratch: Scratch, number: int) -> None:
    deal = scratch.deal
    open_deal(match, scratch, number)
    for side in range(2):
        if match.has_deck[side]:
            continue
        if scratch.field.size:
            _pick_deck(scratch.field, deal.decks[side], deal.key, side)
        else:
            draw_deck(setup, deal.decks[side], deal.key, side)


@kernel
def _pick_deck(field: Field, deck: Deck, key: int, side: int) -> None:
    stream, place = Stream(), 0
    open_stream(stream, key, Purpose.DECK + side)
    ticket = below(stream, field.bounds[field.size - 1])
    while field.bounds[place] <= ticket:
        place += 1
    copy_into(deck, field.decks[place])


@inline
def start_game(state: State, setup: Setup, scratch: Scratch, first: int) -> None:
    scratch.first = first
    for side in range(2):
        open_stream(scratch.choices[side], scratch.deal.key, Purpose.CHOICES + 2 * first + side)
    start(state, setup, scratch.deal, first)


@inline
def choose(state: State, setup: Setup, match: Match, scratch: Scratch) -> int:
    """The move that the deciding side's player makes."""
    side = decider(state)
    strategy, stream = match.strategies[side], scratch.choices[side]
    method, weights = strategy.method, strategy.weights
    if method == Method.SEARCH:
        if strategy.playouts == Method.LEARNED:
            mind = scratch.minds[side]
            return guided_move(state, setup, strategy, mind, scratch.tree, scratch.memo, stream)
        return search_move(state, setup, strategy, scratch.tree, stream)
    if method == Method.LEARNED:
        return learned_move(state, setup, scratch.minds[side], scratch.memo, stream)
    if method == Method.PERFECT:
        return perfect_choice(state, setup, weights, scratch.moves, scratch.memo, stream)
    if method == Method.PYTHON:
        return call_back(strategy.callback)
    return quick_choice(state, setup, method, weights, scratch.moves, stream)


@kernel
def play_game(state: State, setup: Setup, match: Match, scratch: Scratch, first: int) -> None:
    start_game(state, setup, scratch, first)
    _finish_game(state, setup, match, scratch)


@specialised
def _finish_game(state: State, setup: Setup, match: Match, scratch: Scratch) -> None:
    if match.strategies[0].method == match.strategies[1].method == Method.RANDOM:
        _finish_at_random(state, setup, scratch)
    while decider(state) != NOBODY:
        play(state, setup, choose(state, setup, match, scratch))


@inline
def _finish_at_random(state: State, setup: Setup, scratch: Scratch) -> None:
    """Each side has its own copy of the code, so whatever is indexed by side has a fixed place."""
    streams = clone(scratch.choices)
    while decider(state) != NOBODY:
        if decider(state) == 0:
            play(state, setup, random_move(state, setup, scratch.moves, streams[0]))
        if decider(state) == 1:
            play(state, setup, random_move(state, setup, scratch.moves, streams[1]))


@kernel
def play_deals(
    state: State, setup: Setup, match: Match, scratch: Scratch, counts: Counts, begin: int, end: int
) -> None:
    """Add the deals numbered from `begin` up to `end` to `counts`."""
    for number in range(begin, end):
        make_deal(setup, match, scratch, number)
        pair = 0
        for first in range(2):
            play_game(state, setup, match, scratch, first)
            pair = 3 * pair + count_game(state, setup, counts)
            if is_watched(number):
                note_marks(state, setup, scratch.holdings, first)
        count_pair(state, setup, match, scratch, counts, pair)
    clear_backlog(scratch.holdings.backlog, counts.credits.meetings)


@inline
def count_pair(
    state: State, setup: Setup, match: Match, scratch: Scratch, counts: Counts, pair: int
) -> None:
    counts.pairs[pair] += 1
    credit_cards(state, setup, scratch.holdings, counts.credits, scratch.number, pair)
    _count_figures(counts, match.figures)


@inline
def count_game(state: State, setup: Setup, counts: Counts) -> int:
    """Returns side A's half points."""
    counts.turns += state.turns
    measure(state, setup, counts.measures)
    result = outcome(state)
    if result == Outcome.CUT_OFF:
        counts.truncated += 1
        return Outcome.DRAW
    return result


@inline
def _count_figures(counts: Counts, figures: int) -> None:
    for figure in range(figures):
        amount = counts.measures.figures[figure]
        counts.figure_sums[figure] += amount
        counts.figure_squares[figure] += amount * amount
        counts.measures.figures[figure] = 0
