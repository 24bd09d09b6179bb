"""Finds the study behind a command."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any, Protocol, cast

from simulator.games.game import Game
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.studies import commands
from simulator.studies.answers import Answers, Columns


class Study(Protocol):
    KIND: str  # What a report's title calls the run.
    GAMES_PER: str  # What the number of games is counted for.
    HAS_SIDES: bool  # Whether a report names sides A and B, or only the players.
    FILES: tuple[str, ...]  # What it saves beside its tables. They may hold wildcards.
    SETTINGS: dict[str, Any]  # The shape of its plan's settings, as `api.unfinished` checks it.

    def columns(self, game: Game) -> Columns: ...
    def run(self, plan: Plan, runner: Runner) -> Answers: ...


def has_study(command: str) -> bool:
    return any(module.name == command for module in iter_modules(commands.__path__))


def find_study(command: str) -> Study:
    if not has_study(command):
        raise ValueError(f'there is no command "{command}"')
    return cast(Study, import_module(f"{commands.__name__}.{command}"))
