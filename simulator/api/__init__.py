"""One typed function per command. Each takes the command's options, and returns its tables."""

from simulator.api.batches import simulate
from simulator.api.building import build
from simulator.api.carrying import resume, table_names
from simulator.api.catalogue import cards, list_games
from simulator.api.comparisons import compare
from simulator.api.legality import check
from simulator.api.solutions import solve
from simulator.api.starters import init
from simulator.api.stories import play, replay
from simulator.api.subjects import report
from simulator.api.tournaments import matchups
from simulator.api.tuning import tune

__all__ = [
    "build",
    "cards",
    "check",
    "compare",
    "init",
    "list_games",
    "matchups",
    "play",
    "replay",
    "report",
    "resume",
    "simulate",
    "solve",
    "table_names",
    "tune",
]
