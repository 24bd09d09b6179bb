"""What one seat can see of a game, as a Python player is given it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from random import Random
from types import MappingProxyType
from typing import Any, ClassVar

from simulator.engine.protocol import Setup, State
from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import suggest

_NO_VALUES: Mapping[str, Any] = MappingProxyType({})


@dataclass(frozen=True, slots=True)
class CardView:
    """One physical card. A hidden one has no name and no values."""

    name: str | None
    zone: str
    own: bool | None  # None for a card that is neither side's.
    place: int | None  # None where the zone has no order that the seat could know.
    values: Mapping[str, Any] = field(hash=False)  # The sheet's columns, as they stand now.

    def __getitem__(self, key: str) -> Any:
        return self.values[key]


@dataclass(frozen=True, slots=True)
class View:
    """All that a player is told. It holds nothing that its seat cannot see."""

    game: str
    seat: str  # "first" or "second".
    points: int
    opponent_points: int
    rules: Mapping[str, Any]
    facts: Mapping[str, Any]
    zones: tuple[str, ...]
    cards: tuple[CardView, ...]
    random: Random = field(compare=False, repr=False)  # Seeded afresh for each decision.

    def zone(self, name: str, own: bool | None = None) -> tuple[CardView, ...]:
        """A zone's cards: all of them, the seat's own, or the opponent's."""
        if name not in self.zones:
            raise ValueError(
                f'There is no zone "{name}".{suggest(name, self.zones)} '
                f"The zones are {', '.join(self.zones)}."
            )
        return tuple(card for card in self.cards if card.zone == name and own in (None, card.own))


class Viewer(ABC):
    """Reads a position as one side sees it."""

    zones: ClassVar[tuple[str, ...]]
    shown: ClassVar[Mapping[str, tuple[str, ...]]] = {}  # For a person: these zones' cards' values.
    phrases: ClassVar[Mapping[str, str]] = {}  # For a person: facts in words. {} is the value.

    def __init__(self, pool: Pool, setup: Setup, state: State, side: int) -> None:
        self.pool, self.setup, self.state, self.side = pool, setup, state, side

    @abstractmethod
    def cards(self) -> Iterator[CardView]: ...

    @abstractmethod
    def facts(self) -> dict[str, Any]:
        """Whatever else the side knows, as immutable values."""

    @classmethod
    def idle_zones(cls, view: View) -> tuple[str, ...]:
        """Those that play no part just now, so that a person need not be shown them again."""
        return ()

    @property
    def sides(self) -> tuple[int, int]:
        """Its own, then the opponent's."""
        return self.side, 1 - self.side

    def card(
        self, card: int | None, zone: str, owner: int | None, place: int | None, **current: Any
    ) -> CardView:
        """A card of the pool, or with None a hidden one."""
        own = None if owner is None else owner == self.side
        if card is None:
            return CardView(None, zone, own, place, _NO_VALUES)
        printed = self.pool[card]
        values = MappingProxyType({**printed.values, **current})
        return CardView(printed.name, zone, own, place, values)

    def heap(self, cards: Iterable[int | None], zone: str, owner: int | None) -> Iterator[CardView]:
        """By name, and the hidden ones last, as the order that they are stored in may be secret."""
        for card in sorted(cards, key=lambda card: (card is None, card)):
            yield self.card(card, zone, owner, None)
