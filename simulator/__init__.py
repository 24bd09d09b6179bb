"""Evenhand: a simulator and balance analyser for card games.

`__all__` is the public interface. Everything else may change between releases.
"""

from typing import TYPE_CHECKING, Any

from simulator.errors import EvenhandError, IllegalDeckError, InputError, Interrupted, RunError
from simulator.result import Result
from simulator.version import __version__

if TYPE_CHECKING:
    from simulator.api import (
        build,
        cards,
        check,
        compare,
        init,
        list_games,
        matchups,
        play,
        replay,
        report,
        resume,
        simulate,
        solve,
        tune,
    )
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
    "tune",
]


def __getattr__(name: str) -> Any:
    """Import the commands late, so that `--help` and worker processes need not."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from importlib import import_module

    home = "simulator.games.view" if name in ("CardView", "View") else "simulator.api"
    return getattr(import_module(home), name)


def __dir__() -> list[str]:
    return __all__
