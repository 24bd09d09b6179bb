"""One typed function per command. Each takes the command's options, and returns its tables."""

from simulator.api.batches import batch_tables, simulate
from simulator.api.catalogue import cards, list_games
from simulator.api.legality import check
from simulator.api.stories import play, replay

__all__ = ["batch_tables", "cards", "check", "list_games", "play", "replay", "simulate"]
