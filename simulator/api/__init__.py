"""One typed function per command. Each takes the command's options, and returns its tables."""

from simulator.api.batches import simulate
from simulator.api.catalogue import cards, list_games
from simulator.api.comparisons import compare
from simulator.api.legality import check
from simulator.api.request import table_names
from simulator.api.stories import play, replay
from simulator.api.tournaments import matchups

__all__ = [
    "cards",
    "check",
    "compare",
    "list_games",
    "matchups",
    "play",
    "replay",
    "simulate",
    "table_names",
]
