"""One typed function per command. Each takes the command's options, and returns its tables."""

from simulator.api.commands.build import build
from simulator.api.commands.compare import compare
from simulator.api.commands.games import cards, list_games
from simulator.api.commands.init import init
from simulator.api.commands.matchups import matchups
from simulator.api.commands.play import play, replay
from simulator.api.commands.report import report
from simulator.api.commands.simulate import simulate
from simulator.api.commands.solve import solve
from simulator.api.commands.tune import tune
from simulator.api.execute import resume, table_names
from simulator.api.legality import check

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
