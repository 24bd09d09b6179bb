"""All that the engine asks of a game.

The two sides are A (0) and B (1); either may take the first seat. Each function below stands for
the game's kernel of the same name, which is found by the type of its first argument. A state has
the fields `to_move` and `turns`, its length so far.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import IntEnum
from functools import wraps
from types import ModuleType
from typing import Annotated, Any, TypeAlias, TypeVar, cast

from simulator.engine.features import Description
from simulator.engine.language.kernels import inline, kernel
from simulator.engine.language.records import I8, I16, I32, I64, Array, record
from simulator.engine.language.streams import Stream, below

F = TypeVar("F", bound=Callable[..., Any])

State: TypeAlias = Annotated[Any, "state"]  # A game's record of one game in progress.
Setup: TypeAlias = Annotated[Any, "setup"]  # Its record of cards and options. Never written to.

MAX_CARDS = 5000
MAX_DECK = 1024
MAX_MOVES = 1024
MAX_WEIGHTS = 16
MAX_FIGURES = 16
MAX_COUNTERS = 6

_PEER_TRIES = 40

MEMO_BITS = 16

NOBODY = -1
ANY_MOVE = -1
CERTAIN_WIN = 1000


class Outcome(IntEnum):
    """The first three are also side A's score in half points."""

    B_WINS = 0
    DRAW = 1
    A_WINS = 2
    CUT_OFF = 3


@record
class Deck:
    """Cards by their place in the pool, one entry a copy."""

    size: I32
    cards: Annotated[Array[I16], MAX_DECK]


@record
class Deal:
    """Fixes both decks and, through `key`, every shuffle. Played once with each side first."""

    key: I64
    decks: Annotated[Array[Deck], 2]


class Mark(IntEnum):
    """Bits for what became of a card in a game. The opening hand counts as drawn."""

    OPENING = 1
    DRAWN = 2
    PLAYED = 4
    LISTED = 8  # The engine's own.


@record
class Marked:
    size: I32
    cards: Annotated[Array[I16], MAX_DECK]
    marks: Annotated[Array[I8], MAX_DECK]


@record
class Memo:
    """Scratch space for an exact search."""

    entries: Annotated[Array[I64], 1 << MEMO_BITS]


@record
class StandIns:
    """The cards that could stand in for one are those from its `start` to its `stop`."""

    cards: Annotated[Array[I16], MAX_CARDS]
    start: Annotated[Array[I16], MAX_CARDS]
    stop: Annotated[Array[I16], MAX_CARDS]


@record
class Moves:
    """Integers below 2**31. Each names one action, whatever the hidden cards turn out to be."""

    size: I32
    items: Annotated[Array[I32], MAX_MOVES]


@record
class Weights:
    """The scripted player's parameters, in hundredths, in the order that the game lists them."""

    of: Annotated[Array[I32], MAX_WEIGHTS]


@record
class Measures:
    """A game's own counts: `figures` for the pair being played, `counters` for the whole shard."""

    figures: Annotated[Array[I64], MAX_FIGURES]
    counters: Annotated[Array[Array[I64]], MAX_CARDS, MAX_COUNTERS]


@inline
def add_move(moves: Moves, move: int) -> None:
    moves.items[moves.size] = move
    moves.size += 1


@inline
def add_card(deck: Deck, card: int) -> None:
    deck.cards[deck.size] = card
    deck.size += 1


@inline
def add_marked(marked: Marked, card: int, marks: int) -> None:
    marked.cards[marked.size], marked.marks[marked.size] = card, marks
    marked.size += 1


@inline
def win_for(side: int) -> int:
    return Outcome.A_WINS if side == 0 else Outcome.B_WINS


@inline
def outcome_of_lead(lead: int) -> int:
    """The outcome of a game that side A ended `lead` ahead."""
    return Outcome.DRAW + (lead > 0) - (lead < 0)


@inline
def decider(state: State) -> int:
    """The side that must choose a move, or `NOBODY` once the game is over."""
    side: int = state.to_move
    return side


@inline
def stored_outcome(state: State) -> int:
    """Serves as `outcome` for a game whose state has a field of that name."""
    result: int = state.outcome
    return result


@inline
def is_forced(state: State, setup: Setup, moves: Moves) -> bool:
    """List the moves, and tell whether there is only one."""
    list_moves(state, setup, moves)
    return moves.size == 1


@kernel
def any_listed_move(state: State, setup: Setup, moves: Moves, stream: Stream) -> int:
    """Serves as `random_move` for a game with no quicker way."""
    list_moves(state, setup, moves)
    return moves.items[below(stream, moves.size)]


@kernel
def replace_with_stand_ins(
    setup: Setup, deal: Deal, side: int, card: int, stand_ins: StandIns, stream: Stream
) -> bool:
    """Serves as `take_out` where each side has a deck: each copy gives way to a legal peer."""
    deck, choices, replaced = deal.decks[side], stand_ins.stop[card] - stand_ins.start[card], False
    if choices == 0:
        return False
    for place in range(deck.size):
        tries = 0
        while deck.cards[place] == card:
            if tries == _PEER_TRIES:
                return False
            deck.cards[place] = stand_ins.cards[stand_ins.start[card] + below(stream, choices)]
            if not allows(setup, deck, place):
                deck.cards[place] = card
            tries, replaced = tries + 1, True
    return replaced


@inline
def as_allowed(setup: Setup, deck: Deck, place: int) -> bool:
    """Serves as `stays_legal` for a game whose random decks are limited by nothing more."""
    return allows(setup, deck, place)


@inline
def never_allows(setup: Setup, deck: Deck, place: int) -> bool:
    """Serves as `allows` for a game in which players build no decks."""
    return False


@kernel
def unsolved(state: State, setup: Setup, memo: Memo, move: int) -> int:
    """Serves as `exact_result` for a game with no solver, which refuses all that would call it."""
    return Outcome.CUT_OFF


@inline
def never_plain(setup: Setup) -> bool:
    """Serves as `is_plain` for a game whose options cost too little to compile it twice."""
    return False


@inline
def never_fixed(state: State, setup: Setup) -> int:
    """Serves as `fixed_choices` for a game in which something is always hidden."""
    return 0


@dataclass(frozen=True, eq=False)
class Kernels:
    """One game's records and its answers to the protocol."""

    name: str
    state: type
    setup: type
    draw_deck: Callable[[Setup, Deck, int, int], None]
    start: Callable[[State, Setup, Deal, int], None]
    list_moves: Callable[[State, Setup, Moves], None]
    random_move: Callable[[State, Setup, Moves, Stream], int]
    scripted_move: Callable[[State, Setup, Moves, Weights, Stream], int]
    describe_moves: Callable[[State, Setup, Moves, Description, Stream], None]
    play: Callable[[State, Setup, int], None]
    value: Callable[[State, Setup], int]
    redeal: Callable[[State, Setup, int, Stream], None]
    held_cards: Callable[[State, Setup, int, Deck], None]
    measure: Callable[[State, Setup, Measures], None]
    lead: Callable[[State], int]
    mark_cards: Callable[[State, Setup, int, Marked], None]
    outcome: Callable[[State], int] = stored_outcome
    take_out: Callable[[Setup, Deal, int, int, StandIns, Stream], bool] = replace_with_stand_ins
    exact_result: Callable[[State, Setup, Memo, int], int] = unsolved
    is_plain: Callable[[Setup], bool] = never_plain
    fixed_choices: Callable[[State, Setup], int] = never_fixed
    allows: Callable[[Setup, Deck, int], bool] = never_allows
    stays_legal: Callable[[Setup, Deck, int], bool] = as_allowed
    is_authored: bool = False  # Made with the kit: an error in a kernel is its author's to mend.

    @classmethod
    def of(cls, name: str, state: type, setup: type, *modules: ModuleType) -> "Kernels":
        return cls(name, state, setup, **answers_in(modules))

    def __post_init__(self) -> None:
        _BY_RECORD[self.state] = _BY_RECORD[self.setup] = self


def answers_in(modules: Iterable[ModuleType]) -> dict[str, Any]:
    """Each is the function of its name that one of the modules defines."""
    return {
        key: value
        for module in modules
        for key, value in vars(module).items()
        if key in Kernels.__annotations__ and getattr(value, "__module__", "") == module.__name__
    }


_BY_RECORD: dict[type, Kernels] = {}


def per_game(declared: F) -> F:
    @wraps(declared)
    def call(first: Any, *rest: Any) -> Any:
        return getattr(_BY_RECORD[type(first)], declared.__name__)(first, *rest)

    call.__dict__["per_game"] = True
    return cast(F, call)


@per_game
def draw_deck(setup: Setup, deck: Deck, key: int, side: int) -> None:
    """Fill `deck` with a random legal one, from the side's `DECK` and `REDRAW` streams."""


@per_game
def start(state: State, setup: Setup, deal: Deal, first: int) -> None:
    """Overwrite `state` with a new game, advanced to its first decision."""


@per_game
def list_moves(state: State, setup: Setup, moves: Moves) -> None:
    """Overwrite `moves` with the legal ones: at least one, and none twice."""


@per_game
def random_move(state: State, setup: Setup, moves: Moves, stream: Stream) -> int:
    """A legal move, each as likely as any other. `moves` is scratch space."""


@per_game
def scripted_move(
    state: State, setup: Setup, moves: Moves, weights: Weights, stream: Stream
) -> int:
    """The heuristic's choice, from what the decider can see alone. `moves` is scratch space."""


@per_game
def describe_moves(
    state: State, setup: Setup, moves: Moves, description: Description, stream: Stream
) -> None:
    """Add the moves worth weighing to an empty `description`, from what the decider can see alone.

    A move that is offered alone needs no features. `moves` is scratch space.
    """


@per_game
def play(state: State, setup: Setup, move: int) -> None:
    """Make a legal move, and advance to the next decision or the end."""


@per_game
def outcome(state: State) -> int:
    """The `Outcome` of a game that is over."""


@per_game
def value(state: State, setup: Setup) -> int:
    """A guess at side A's chances in an unfinished game, from 0 to `CERTAIN_WIN`."""


@per_game
def redeal(state: State, setup: Setup, side: int, stream: Stream) -> None:
    """Replace all that a side cannot see, and all chance still to come, with a fresh guess.

    What follows may depend only on what the side knows and on `stream`.
    """


@per_game
def held_cards(state: State, setup: Setup, side: int, deck: Deck) -> None:
    """Overwrite `deck` with the cards credited with a side's results: the same in both games."""


@per_game
def measure(state: State, setup: Setup, measures: Measures) -> None:
    """Add a finished game to the game's own counts."""


@per_game
def lead(state: State) -> int:
    """Side A's points less side B's."""


@per_game
def mark_cards(state: State, setup: Setup, side: int, marked: Marked) -> None:
    """Overwrite `marked` with the cards that a side could have drawn, and what became of them."""


@per_game
def take_out(
    setup: Setup, deal: Deal, side: int, card: int, stand_ins: StandIns, stream: Stream
) -> bool:
    """Change a deal as little as possible so that a side lacks a card. False if it cannot."""


@per_game
def allows(setup: Setup, deck: Deck, place: int) -> bool:
    """Whether a random deck could have the card at one place of a deck beside the others."""


@per_game
def stays_legal(setup: Setup, deck: Deck, place: int) -> bool:
    """Whether a deck that was legal still is, with a new card at one place."""


@per_game
def exact_result(state: State, setup: Setup, memo: Memo, move: int) -> int:
    """The `Outcome` with perfect play, after a given move or `ANY_MOVE`."""


@per_game
def is_plain(setup: Setup) -> bool:
    """Whether the rarer options are off. See `kernels.specialised`."""


@per_game
def fixed_choices(state: State, setup: Setup) -> int:
    """How many moves are legal, under rules that leave nothing to redeal. Otherwise 0."""
