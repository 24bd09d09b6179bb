"""Which cards are each other's peers."""

from dataclasses import dataclass

from simulator.games.game import Game
from simulator.inputs.cards.pool import Card, Pool


@dataclass(frozen=True)
class Standing:
    """A card's kind and tier, and the tolerance that it is held to, as a fraction."""

    kind: str | None
    column: str | None
    tier: str | None
    tolerance: float
    faction: str | None

    @property
    def group(self) -> tuple[str | None, ...]:
        """The same for cards that are each other's peers."""
        return self.kind, self.tier, self.faction


def find_standings(
    game: Game, pool: Pool, column: str | None, points: float | None
) -> list[Standing]:
    """The game's own choices, unless the user gave a tier column or a tolerance."""
    chosen = None if column is None else pool.column(column)
    return [
        Standing(
            peers.kind,
            chosen or peers.tier_column,
            _tier(card, chosen or peers.tier_column),
            (peers.tolerance if points is None else points) / 100,
            peers.faction,
        )
        for card, peers in zip(pool, game.peers(pool), strict=True)
    ]


def _tier(card: Card, column: str | None) -> str | None:
    if column is None:
        return None
    value = card.name if column == "name" else card[column]
    if isinstance(value, tuple):
        return ", ".join(value) or None
    return None if value is None else str(value)
