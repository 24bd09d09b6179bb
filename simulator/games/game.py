"""What a game tells the layers above it, beside its kernels."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from simulator.engine.features import Features
from simulator.engine.language.kernels import Event
from simulator.engine.language.records import Array
from simulator.engine.players.strategy import Method
from simulator.engine.protocol import Kernels, Setup, State
from simulator.games.view import Viewer
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.names import fold
from simulator.inputs.schema import Schema
from simulator.inputs.specs.rules import RuleBook, Rules

SEATS = ("first", "second")
UNSEEN = "?"  # In a script, a card that the seat to move cannot see.

Row = dict[str, Any]
# Given a script's key, and the cards that could be meant: the name to put for a "?" there.
StandIn = Callable[[str, Sequence[int]], str]


def bundled_folder(game: str) -> Path:
    """A game's `sets`, `rules` and `decks`: inside an installed package, or beside a checkout's."""
    package = Path(__file__).parents[1]
    installed = package / "bundled" / game
    return installed if installed.is_dir() else package.parent / "cards" / game


class Violation(NamedTuple):
    code: str
    card: str | None
    message: str


class Weight(NamedTuple):
    """A parameter of the scripted player."""

    name: str
    default: float
    help: str


class Estimate(NamedTuple):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float

    def columns(self, name: str) -> Row:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    @classmethod
    def types(cls, name: str) -> Row:
        return dict.fromkeys(cls(0, 0, 0).columns(name), float)


class Peers(NamedTuple):
    """The cards that one is judged against, and how far from them it may be, in points.

    Where deck rules tie a faction's cards together, their scores are partly each other's, so a
    card is judged within its `faction`, whatever the tier.
    """

    kind: str | None
    tier_column: str | None
    tolerance: float
    faction: str | None = None


class Merits(NamedTuple):
    """Cards of one sort differ only in their numbers, of which more is always better."""

    sort: Hashable
    numbers: Sequence[int]


class Paces(NamedTuple):
    """Rough games a second on one core, for budgets. A search of N plays `iterations / N`."""

    random: float
    scripted: float
    iterations: float
    learned: float
    guided: float  # As `iterations`, for a guided search.
    solves: float = 1


class Knob(NamedTuple):
    """A column that `tune` may edit. `sign` says whether more is stronger: 0 if it is not known."""

    column: str
    low: int
    high: int
    step: int = 1
    sign: int = 1


class Tags(NamedTuple):
    """Folded words that tie cards together: those that a card has, and those its effect names."""

    own: frozenset[str] = frozenset()
    named: frozenset[str] = frozenset()


class Measured(NamedTuple):
    """What a game's `measure` kernel counted: means per game, and totals per card."""

    games: int
    figures: Sequence[Estimate]
    counters: Sequence[Sequence[int]]


@dataclass(frozen=True)
class Conditions:
    """What games are played with. Cards are places in the pool; a deck of None is a random one."""

    pool: Pool
    rules: Rules
    banned: frozenset[int] = frozenset()  # Kept out of random decks.
    decks: tuple[Sequence[int] | None, ...] = (None, None)
    known_decks: bool = False
    has_field: bool = False  # A deck of None then comes from a field of built decks.
    fixed: tuple[int | None, ...] = (None, None)  # As a deck list's, for each deck.


def outside_cards(pool: Pool, rules: Rules) -> frozenset[int]:
    """The cards that the rule set's format does not take."""
    return frozenset(index for index, card in enumerate(pool) if card.name in rules.outside)


class Narrator(ABC):
    """Puts one game into words, and reads its moves back.

    With a `watcher`, it leaves out what that side cannot see.
    """

    watcher: int | None = None
    secret_moves: ClassVar[tuple[str, ...]] = ()  # How the moves begin whose card stays hidden.

    def __init__(self, pool: Pool, setup: Setup, state: State, first: int) -> None:
        self.pool, self.setup, self.state, self.first = pool, setup, state, first

    def seat(self, side: int) -> str:
        return SEATS[side != self.first]

    def hides(self, side: int) -> bool:
        return self.watcher not in (None, side)

    def hidden_cards(self, side: int, names: Sequence[str]) -> str:
        """Some cards that only a side can see, or else how many they are."""
        if self.hides(side):
            return "a card" if len(names) == 1 else f"{len(names)} cards"
        return ", ".join(names) or "nothing"

    def as_watched(self, side: int, text: str) -> str:
        """A side's written move."""
        start = next((each for each in self.secret_moves if text.startswith(f"{each} ")), None)
        return f"{start} a card" if start and self.hides(side) else text

    @abstractmethod
    def opening(self) -> Iterator[str]:
        """Lines on the position before any move."""

    @abstractmethod
    def write_move(self, move: int) -> str:
        """A move that is legal now, as a script would give it."""

    @abstractmethod
    def read_move(self, text: str, legal: Sequence[int]) -> int:
        """The legal move that a script means, or an `InputError` that says why there is none."""

    @abstractmethod
    def tell(self, events: Sequence[Event]) -> Iterator[str]:
        """Lines on what the last move caused."""

    @abstractmethod
    def points(self, side: int) -> int: ...

    def position(self) -> Iterator[str]:
        """A drawing of the position, for a game whose moves are told with one."""
        return iter(())

    def is_slight(self, text: str) -> bool:
        """Whether a written move is so common that several in a row may share a line."""
        return False

    def move_columns(self, events: Sequence[Event]) -> Row:
        """The last move's values for the game's own `move_columns`."""
        return {}


class Game(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    summary: ClassVar[str]
    folder: ClassVar[Path]
    schema: ClassVar[Schema]
    default_cards: ClassVar[str]
    beyond_bundled: ClassVar[str] = ""  # Said of a name that the bundled sets lack.
    rule_book: ClassVar[RuleBook]
    kernels: ClassVar[Kernels]
    rules_version: ClassVar[int] = 1  # Raise it whenever a seed stops giving the same games.
    narrator: ClassVar[type[Narrator]]
    viewer: ClassVar[type[Viewer]]
    shared_deck: ClassVar[bool] = False  # Both sides draw from one deck: by default `sheet_deck`.

    # Whether a deal's luck is much in its shuffles, which leave the cards that a side holds alone.
    reshuffles: ClassVar[bool] = False
    decisions: ClassVar[int] = 60  # About how many a game has, for budgets.
    idle_move: ClassVar[str | None] = None  # One that is asked for only if a hidden card allows.

    default_games: ClassVar[int] = 100_000  # A few seconds' worth for the scripted player.
    weights: ClassVar[tuple[Weight, ...]]
    facts: ClassVar[type[Features]]  # The features that its `describe_moves` uses.
    playouts: ClassVar[Method] = Method.SCRIPTED
    horizon: ClassVar[int]  # The longest playout of a search, in moves.
    guided_horizon: ClassVar[int] = 4  # The decisions that a guided one plays before it judges.

    study_iterations: ClassVar[int] = 50  # Of the plain search that a study can afford.
    guided_iterations: ClassVar[int] = 32  # And of the guided one.
    patience: ClassVar[int] = 70  # Training's lambda, in hundredths. Long games need more.
    impact_tables: ClassVar[Mapping[str, str]] = {}  # Own tables of cards, and their name column.

    script_keys: ClassVar[tuple[str, ...]]  # Beside `rules` and `moves`.
    move_columns: ClassVar[Mapping[str, Any]] = {}  # Names and Python types.
    own_tables: ClassVar[Mapping[str, Mapping[str, Any]]] = {}

    def shelf(self, name: str) -> dict[str, Path]:
        """Its bundled `sets` or `decks`, by name."""
        return {path.stem: path for path in sorted((self.folder / name).glob("[!.]*"))}

    @property
    def network_folder(self) -> Path:
        """Where the network of `learned` is, if the game has one."""
        return self.folder

    @abstractmethod
    def violations(self, conditions: Conditions, deck: DeckList) -> Iterator[Violation]:
        """Every deck rule that is broken, other than by unknown and banned cards."""

    @abstractmethod
    def peers(self, pool: Pool) -> list[Peers]:
        """For each card of the pool."""

    @abstractmethod
    def prepare(self, conditions: Conditions) -> tuple[Setup, Sequence[Sequence[int] | None]]:
        """The kernels' setup, and each fixed deck as they take it.

        Kernels check nothing, so this must refuse whatever they could not play safely.
        """

    @abstractmethod
    def open_script(self, pool: Pool, rules: Rules, script: Row) -> tuple[Setup, State]:
        """The position that a script starts from, with side A in the first seat."""

    def with_stand_ins(self, pool: Pool, rules: Rules, script: Row, stand_in: StandIn) -> Row:
        """The script with a name for each "?" in its lists."""
        cards = sorted(set(range(len(pool))) - self.unsupported(pool, rules))
        lists = {key: script[key] for key in self.script_keys if isinstance(script.get(key), list)}
        return script | {
            key: [stand_in(key, cards) if name == UNSEEN else name for name in names]
            for key, names in lists.items()
        }

    def expecting(self, setup: Setup, state: State, conditions: Conditions) -> Setup:
        """A script's setup, for games in which hidden cards are guessed and chance has its part."""
        return self.prepare(conditions)[0]

    def left_to_chance(self, rules: Rules, script: Row) -> Iterable[str]:
        """Notices of what chance decided in the real game, and the script cannot say."""
        return ()

    def undrawn(self, state: State) -> Iterable[tuple[Array[int], Sequence[int]]]:
        """For each own deck of the side to move: its cards by piece, and the pieces never seen.

        A script lists them in the order of drawing, which advice must not depend on.
        """
        return ()

    def playable(self, conditions: Conditions, deck: Sequence[int]) -> Sequence[int]:
        """A deck as `prepare` would give it."""
        return deck

    def check_pool(self, pool: Pool) -> Iterator[str]:
        """The problems that show only with all the cards at hand, before `--where`."""
        return iter(())

    def pool_warnings(self, pool: Pool) -> Iterator[str]:
        """What is probably a mistake in a card sheet, though it can be read."""
        return iter(())

    def effect_doubts(self, pool: Pool, card: Card) -> Iterator[str]:
        """What is probably a mistake in one card's effect, such as a condition that never fails."""
        return iter(())

    def idle_rules(self, pool: Pool, rules: Rules) -> Iterator[str]:
        """A warning for each rule that is on, but needs a value that the cards lack."""
        return iter(())

    def missing_cards(self, state: Any) -> str | None:
        """Why a script's position cannot be played to its end, if it lists too few cards."""
        return None

    def ignores(self, card: Card, rules: Rules) -> bool:
        """Whether the rule set leaves this card out of any deck, so that no ban applies to it."""
        return False

    def sheet_deck(self, pool: Pool) -> tuple[int, ...]:
        """The shared deck that the card sheet itself describes, one entry a copy."""
        return tuple(range(len(pool)))

    def warnings(self, conditions: Conditions, deck: DeckList) -> Iterator[str]:
        """What is probably a mistake in a deck, though it breaks no rule."""
        return iter(())

    def cuts(self, conditions: Conditions, deck: Sequence[int]) -> Iterator[str]:
        """What `prepare` leaves out of a fixed deck, in sentences for the user."""
        return iter(())

    def unsupported(self, pool: Pool, rules: Rules) -> frozenset[int]:
        """The cards that can be checked but not played, as their rules text has no effect."""
        return frozenset()

    def paces(self, rules: Rules) -> Paces:
        return Paces(100_000, 10_000, 2_000, 4_000, 1_000)

    def faction_of(self, card: Card) -> str | None:
        return None

    def merits(self, card: Card, rules: Rules) -> Merits | None:
        """None for a card that cannot be compared with others by its numbers."""
        return None

    def why_unsolvable(self, rules: Rules) -> str | None:
        return f"{self.title} has hidden cards and chance, so it cannot be searched exactly."

    def replays_draws(self, rules: Rules) -> bool:
        """Whether a game goes on after what `exact_result` calls a draw."""
        return False

    def knobs(self, card: Card) -> Sequence[Knob]:
        """A knob on `effect` stands for each number in it."""
        return ()

    def deck_section(self, card: Card) -> Hashable:
        """Cards of one section can take each other's place in a deck."""
        return None

    def tidy_deck(self, conditions: Conditions, deck: tuple[int, ...]) -> tuple[int, ...]:
        """One order for all the lists that play alike."""
        return tuple(
            sorted(deck, key=lambda card: (str(self.deck_section(conditions.pool[card])), card))
        )

    def mirrored(self, conditions: Conditions, deck: tuple[int, ...]) -> tuple[int, ...]:
        """A playable deck with its line-up reversed from left to right, if it has a line-up."""
        return deck

    def dead_cards(self, pool: Pool, deck: Sequence[int], cards: Iterable[int]) -> set[int]:
        """Those of some cards that would be of no use in a deck, for want of other cards."""
        return set()

    def tags_of(self, card: Card, rules: Rules) -> Tags:
        return Tags()

    def has_chance(self, rules: Rules) -> bool:
        """Whether two deals differ for the same two decks."""
        return True

    def why_no_metagame(self, pool: Pool, rules: Rules) -> str | None:
        """Why nothing keeps every player from choosing the same strongest cards."""
        return None

    def setup_holds_decks(self, rules: Rules) -> bool:
        """Whether `prepare` gives another setup for another fixed deck."""
        return False

    def count_figures(self, rules: Rules) -> int:
        """How many figures the `measure` kernel fills."""
        return 0

    def own_rows(self, conditions: Conditions, measured: Measured) -> Mapping[str, list[Row]]:
        """The rows of `own_tables` for one rule set."""
        return {}

    def cards_named(self, pool: Pool, name: str) -> list[int]:
        """The cards that a name on a ban list covers. A bare name covers all of its versions."""
        found = pool.find(name)
        if found is not None:
            return [found]
        return [index for index, card in enumerate(pool) if fold(card.base_name) == fold(name)]

    def printed_name(self, card: Card) -> str:
        """What all the prints of one card share. A format that takes one takes them all."""
        return card.name

    def banned_cards(self, pool: Pool, names: Sequence[str]) -> frozenset[int]:
        return frozenset(card for name in names for card in self.cards_named(pool, name))
