"""Which cards are each other's peers."""

from collections import defaultdict
from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass
from typing import NamedTuple

from simulator.engine.tally import Integers
from simulator.games.game import Game
from simulator.inputs.cards.pool import Card, Pool

MIN_TIER = 5
FEWEST_PEERS = 3  # With fewer, one broken card moves the median.


@dataclass(frozen=True)
class Standing:
    """A card's kind and tier, and the tolerance that it is held to, as a fraction."""

    kind: str | None
    column: str | None
    tier: str | None
    tolerance: float
    faction: str | None
    is_faction_tier: bool = False  # Whether its tier only names its faction.

    @property
    def group(self) -> tuple[str | None, ...]:
        """The same for cards that are each other's peers."""
        return self.kind, self.tier, self.faction

    @property
    def wider(self) -> tuple[str | None, ...]:
        """The same for cards that would be peers, but for their factions."""
        return self.kind, None if self.is_faction_tier else self.tier


class Comparison(NamedTuple):
    """Cards that are judged against the median of `peers`, which they are among."""

    cards: list[int]
    peers: list[int]


def find_standings(
    game: Game, pool: Pool, column: str | None, points: float | None
) -> list[Standing]:
    """The game's own choices, unless the user gave a tier column or a tolerance."""
    chosen, every = None if column is None else pool.column(column), game.peers(pool)
    in_factions = {peers.tier_column for peers in every if peers.faction}
    return [
        Standing(
            peers.kind,
            chosen or peers.tier_column,
            _tier(card, chosen or peers.tier_column),
            (peers.tolerance if points is None else points) / 100,
            peers.faction,
            (chosen or peers.tier_column) in in_factions,
        )
        for card, peers in zip(pool, every, strict=True)
    ]


def comparisons(
    pairs: Integers,
    tiers: Sequence[Hashable | None],
    unused: Set[int] = frozenset(),
    wider: Sequence[Hashable] = (),
) -> list[Comparison]:
    """For the cards that have a tier and were played. Unused ones add nothing to a tier's size.

    A small tier is set against its `wider` group, or else against itself. Never against another
    level or cost, which is meant to differ.
    """
    members, kin = defaultdict(list), defaultdict(list)
    for card, tier in enumerate(tiers):
        if tier is not None and pairs[card].any():
            members[tier].append(card)
            kin[wider[card] if wider else tier].append(card)
    found = []
    for tier, cards in members.items():
        is_small = len(set(cards) - unused) < MIN_TIER
        peers = kin[wider[cards[0]] if wider else tier] if is_small else cards
        if len(set(peers) - unused) >= FEWEST_PEERS:
            found.append(Comparison(cards, peers))
    return found


def _tier(card: Card, column: str | None) -> str | None:
    if column is None:
        return None
    value = card.name if column == "name" else card[column]
    if isinstance(value, tuple):
        return ", ".join(value) or None
    return None if value is None else str(value)
