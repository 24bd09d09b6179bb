"""How a game describes its card sheet to the readers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

Cell = str | tuple[str, ...]  # A tuple is a JSON list.
Value = int | str | bool | tuple[str, ...] | None


class Kind(Enum):
    TEXT = auto()  # Kept as typed.
    WORD = auto()  # A category, such as a faction. Spellings that fold alike are one value.
    CHOICE = auto()  # One of `choices`.
    INTEGER = auto()  # From `low` to `high`.
    FLAG = auto()  # Yes or no.
    LIST = auto()  # Split on ";" or ",", never on "/".


@dataclass(frozen=True)
class Column:
    """A required column must be in the file and filled in every row.

    An empty cell gives `default`; with none, False for a flag and () for a list.
    """

    name: str
    kind: Kind
    aliases: tuple[str, ...] = ()
    required: bool = False
    low: int = 0
    high: int = 1_000_000
    choices: Mapping[str, str] = field(default_factory=dict)  # Spelling to canonical value.
    default: Value = None
    blanks: tuple[str, ...] = ()  # Further spellings of an empty cell.
    ace: bool = False  # Whether "A" and "❤" are ten.
    placeholders: tuple[str, ...] = ()  # Words that some lists give to the cards that have none.


NAME = Column("name", Kind.TEXT, aliases=("card", "title"), required=True)


@dataclass(frozen=True)
class Schema:
    """A game's columns. `name` is implied: first, and required.

    `in_play` gives the optional columns that matter to a sheet's cards, whose lack gets a notice.
    `derive` works out a row's cells from others. It returns the extra columns that it read too.
    `labels` are columns that no rule of play needs. They are read like a user's own, as typed.
    `is_print` says whether a name that `short_name` shortens to a card's is a print of that card.
    """

    columns: tuple[Column, ...]
    variant: str | None = None  # A column that lets cards share a name, as "Name (SET)".
    reprints: bool = False  # Variants are prints of one card, and the first keeps the bare name.
    short_name: Callable[[str], str] | None = None  # What finds a card when no full name does.
    sheet_column: str | None = None  # A column that a sheet's name fills when the sheet lacks it.
    is_unfinished: Callable[[Mapping[str, str]], bool] | None = None  # A row to skip, by its cells.
    check: Callable[[Mapping[str, Value]], Iterable[str]] | None = None  # One row's problems.
    subtype_column: str | None = None  # Takes a `sheet_column` that holds none of its choices.
    derive: Callable[[Mapping[str, Cell]], Mapping[str, Cell]] | None = None
    in_play: Callable[[Sequence[Mapping[str, Value]]], Iterable[str]] | None = None
    labels: tuple[str, ...] = ()
    draws_hands: bool = False  # Whether a deck list may have fixed and drawn cards.
    is_print: Callable[[str, Mapping[str, Value]], bool] | None = None

    @property
    def known(self) -> set[str]:
        """The names that a bundled sheet's header may hold."""
        return {*self.by_name, *self.labels}

    @property
    def by_name(self) -> dict[str, Column]:
        """Every column, `name` first."""
        return {column.name: column for column in (NAME, *self.columns)}
