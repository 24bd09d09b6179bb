"""Evenhand: a simulator and balance analyser for card games.

`__all__` and `simulator.kit` are the public interface. All else may change between releases.
A command is entered here, and its files are found by its name in each layer's `commands/`.
"""

from typing import TYPE_CHECKING, Any

from simulator.errors import EvenhandError, IllegalDeckError, InputError, Interrupted, RunError
from simulator.result import Result
from simulator.version import __version__

if TYPE_CHECKING:
    from simulator.api.commands.advise import advise
    from simulator.api.commands.build import build
    from simulator.api.commands.cards import cards
    from simulator.api.commands.check import check
    from simulator.api.commands.compare import compare
    from simulator.api.commands.explain import explain
    from simulator.api.commands.games import list_games
    from simulator.api.commands.init import init
    from simulator.api.commands.matchups import matchups
    from simulator.api.commands.meta import meta
    from simulator.api.commands.new_game import new_game
    from simulator.api.commands.play import play
    from simulator.api.commands.replay import replay
    from simulator.api.commands.report import report
    from simulator.api.commands.resume import resume
    from simulator.api.commands.simulate import simulate
    from simulator.api.commands.solve import solve
    from simulator.api.commands.train import train
    from simulator.api.commands.tune import tune
    from simulator.api.commands.verify import verify
    from simulator.games.view import CardView, View

__all__ = [
    "CardView",
    "EvenhandError",
    "IllegalDeckError",
    "InputError",
    "Interrupted",
    "Result",
    "RunError",
    "View",
    "__version__",
    "advise",
    "build",
    "cards",
    "check",
    "compare",
    "explain",
    "init",
    "list_games",
    "matchups",
    "meta",
    "new_game",
    "play",
    "replay",
    "report",
    "resume",
    "simulate",
    "solve",
    "train",
    "tune",
    "verify",
]


def __getattr__(name: str) -> Any:
    """Import the commands late, so that `--help` and worker processes need not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    home = "games.view" if name.endswith("View") else f"api.commands.{name.removeprefix('list_')}"
    return getattr(import_module(f"{__name__}.{home}"), name)


def __dir__() -> list[str]:
    return __all__
