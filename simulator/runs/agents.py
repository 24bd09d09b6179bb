"""Players written in Python: loading the user's file, and answering the engine's calls."""

import ctypes
import inspect
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import cache
from pathlib import Path
from random import Random
from reprlib import Repr
from types import FrameType, MappingProxyType, ModuleType
from typing import NamedTuple, cast

from simulator.engine import protocol
from simulator.engine.batch import Match, Scratch
from simulator.engine.language.kernels import Callback
from simulator.engine.language.streams import next_word
from simulator.engine.players.strategy import Method
from simulator.engine.program import Program
from simulator.engine.protocol import Moves, Setup, State
from simulator.errors import RunError
from simulator.games.game import Game, Narrator
from simulator.games.view import View
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.names import suggest
from simulator.inputs.problems import listing, quote
from simulator.inputs.specs.rules import Rules
from simulator.runs.players import Agent, read_agent
from simulator.runs.signals import handling, interrupting
from simulator.runs.trials import Trial

Function = Callable[[View, list[str]], object]


class Lineup(NamedTuple):
    """A trial's Python players by side, and what their views are made from. It can be pickled."""

    agents: tuple[Agent | None, ...]
    cards: tuple[Card, ...]
    rules: Rules

    @classmethod
    def of(cls, trial: Trial) -> "Lineup | None":
        """None if all players are built in. Runs the files, to refuse bad ones before any game."""
        agents = tuple(map(read_agent, trial.players))
        for agent in filter(None, agents):
            _function(agent)
        conditions = trial.conditions
        return cls(agents, conditions.pool.cards, conditions.rules) if any(agents) else None


def _function(agent: Agent) -> Function:
    try:
        with redirect_stdout(sys.stderr):
            names = vars(_module(agent.path, agent.source))
    except (Exception, SystemExit) as error:
        raise agent.refusal(f"the file cannot be loaded. {_blame(agent, error)}") from error
    if agent.name not in names:
        functions = [name for name, value in names.items() if inspect.isfunction(value)]
        hint = suggest(agent.name, functions) or f" Its functions: {listing(functions) or 'none'}."
        raise agent.refusal(f'the file has no "{agent.name}".{hint}')
    try:
        inspect.signature(names[agent.name]).bind("view", "moves")
    except (TypeError, ValueError):
        raise agent.refusal(
            f"it must be a function of two arguments, as in: def {agent.name}(view, moves)."
        ) from None
    return cast(Function, names[agent.name])


@cache
def _module(path: Path, source: bytes) -> ModuleType:
    """Each process runs a file once. Like a script, it may import the files beside it."""
    module = ModuleType(f"evenhand_player_{abs(hash((path, source)))}")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module  # Dataclasses look their module up there.
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    exec(compile(source, path, "exec"), vars(module))
    return module


def _blame(agent: Agent, error: BaseException) -> str:
    """The error, and the last line of the user's file that it came through."""
    frames = traceback.walk_tb(error.__traceback__)
    lines = [line for frame, line in frames if frame.f_code.co_filename == str(agent.path)]
    where = f"{agent.path}, line {lines[-1]}" if lines else agent.path
    return f"{where}: {type(error).__name__}: {error}".removesuffix(": ")


def _illegal(agent: Agent, function: Function, answer: object, moves: list[str]) -> str:
    code = getattr(inspect.unwrap(function), "__code__", None)
    where = f"{code.co_filename}, line {code.co_firstlineno}" if code else agent.path
    brief = Repr()
    brief.maxstring = 200
    hint = suggest(answer, moves) if isinstance(answer, str) else ""
    return (
        f"{where}: {agent.name} returned {brief.repr(answer)}, which is not a legal move.{hint} "
        f"It must return one of the texts that it is given: {listing(map(quote, moves))}."
    )


def view_of(game: Game, rules: Rules, narrator: Narrator, seed: int) -> View:
    """The narrator's position, as the deciding side sees it."""
    side = protocol.decider(narrator.state)
    viewer = game.viewer(narrator.pool, narrator.setup, narrator.state, side)
    return View(
        game=game.name,
        seat=narrator.seat(side),
        points=narrator.points(side),
        opponent_points=narrator.points(1 - side),
        rules=MappingProxyType(dict(rules.options)),
        facts=MappingProxyType(viewer.facts()),
        zones=viewer.zones,
        cards=tuple(viewer.cards()),
        random=Random(seed),
    )


class Host:
    """Makes the Python players' moves in the games that are played on one state."""

    def __init__(
        self,
        game: Game,
        program: Program,
        lineup: Lineup,
        state: State,
        setup: Setup,
        scratch: Scratch,
    ) -> None:
        self._game, self._rules, self._pool = game, lineup.rules, Pool(lineup.cards, game.schema)
        self._state, self._setup, self._scratch = state, setup, scratch
        self._list_moves, self._moves = program[protocol.list_moves], Moves()
        self._players = {
            side: (agent, _function(agent)) for side, agent in enumerate(lineup.agents) if agent
        }
        self._failure: BaseException | None = None
        self._is_guarded = False  # Whether an exception raised now would be caught.

    @contextmanager
    def serving(self, match: Match) -> Iterator[None]:
        """Play the match inside this. A player's failure is raised on the way out."""
        callback = Callback(lambda: self._answer(match))
        for side in self._players:
            match.strategies[side].method = Method.PYTHON
            match.strategies[side].callback = ctypes.cast(callback, ctypes.c_void_p).value or 0
        with self._catching_interrupts(), redirect_stdout(sys.stderr):
            yield
        failure, self._failure = self._failure, None
        if failure is not None:
            raise failure

    @contextmanager
    def _catching_interrupts(self) -> Iterator[None]:
        """Raised as a callback begins, Ctrl-C would be lost, and the engine given no move."""
        handlers = interrupting()

        def interrupt(number: int, frame: FrameType | None) -> None:
            try:
                handlers[number](number, frame)
            except KeyboardInterrupt as stop:
                self._failure = stop
                if self._is_guarded:
                    self._is_guarded = False
                    raise

        with handling(dict.fromkeys(handlers, interrupt)):
            yield

    def _answer(self, match: Match) -> int:
        """Machine code cannot be unwound, so after a failure it plays on, at random, to its end."""
        self._list_moves(self._state, self._setup, self._moves)
        legal = [self._moves.items[place] for place in range(self._moves.size)]
        if self._failure is None:
            try:
                try:
                    self._is_guarded = True
                    return self._ask(legal)
                finally:
                    self._is_guarded = False
            except BaseException as error:
                self._failure = error
        for strategy in match.strategies:
            strategy.method = Method.RANDOM
        return legal[0]

    def _ask(self, legal: list[int]) -> int:
        side, scratch = protocol.decider(self._state), self._scratch
        agent, function = self._players[side]
        narrator = self._game.narrator(self._pool, self._setup, self._state, scratch.first)
        moves: dict[str, int] = {}
        for move in legal:  # Copies of a card give one text.
            moves.setdefault(narrator.write_move(move), move)
        view = view_of(self._game, self._rules, narrator, next_word(scratch.choices[side]))
        try:
            answer = function(view, list(moves))
        except (Exception, SystemExit) as error:
            raise self._stop(agent, _blame(agent, error)) from error
        if not isinstance(answer, str) or answer not in moves:
            raise self._stop(agent, _illegal(agent, function, answer, list(moves)))
        return moves[answer]

    def _stop(self, agent: Agent, cause: str) -> RunError:
        number = 2 * self._scratch.number + self._scratch.first
        return RunError(f'The player "{agent.spec}" failed in game {number}. {cause}')
