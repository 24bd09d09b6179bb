"""The study behind each command that plays games."""

from importlib import import_module
from typing import Protocol, cast

from simulator.games.game import Game
from simulator.runs.plan import Plan
from simulator.runs.runner import Runner
from simulator.studies.answers import Answers, Columns

COMMANDS = ("simulate", "compare", "matchups", "report", "tune", "build")


class Study(Protocol):
    def columns(self, game: Game) -> Columns: ...
    def run(self, plan: Plan, runner: Runner) -> Answers: ...


def find_study(command: str) -> Study:
    if command not in COMMANDS:
        raise ValueError(f'there is no command "{command}"')
    return cast(Study, import_module(f"simulator.studies.{command}"))
