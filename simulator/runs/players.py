"""Player specs, such as `scripted:defence=2`, `search:500,playouts=random` and `bot.py:choose`."""

import math
import shlex
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from simulator.engine.language.records import fill
from simulator.engine.players.strategy import Method, Strategy
from simulator.engine.players.tree import MAX_ITERATIONS
from simulator.engine.protocol import unsolved
from simulator.errors import InputError
from simulator.games.game import Game
from simulator.inputs.files import as_path, read_bytes
from simulator.inputs.names import suggest
from simulator.inputs.numbers import parse_count

DEFAULT_PLAYER = "scripted"
DEFAULT_ITERATIONS = 200
MAX_WEIGHT = 1000

_METHODS = {method.name.lower(): method for method in Method if method != Method.PYTHON}


class PlayerHelp(NamedTuple):
    spec: str
    description: str


class Agent(NamedTuple):
    """A player written in Python. It keeps the source, so that all workers run the same code."""

    spec: str
    path: Path
    name: str
    source: bytes

    def refusal(self, cause: str) -> InputError:
        return _refusal(self.spec, cause)


def describe_players(game: Game) -> list[PlayerHelp]:
    playouts, has_solver = game.playouts.name.lower(), game.kernels.exact_result is not unsolved
    return [
        PlayerHelp("random", "Any legal move, each as likely as the next"),
        PlayerHelp("scripted", "The game's own heuristic; the default"),
        *(
            PlayerHelp(f"scripted:{weight.name}={weight.default:g}", f"Weighs {weight.help}")
            for weight in game.weights
        ),
        PlayerHelp(
            f"search:{DEFAULT_ITERATIONS}", "Tree search, with that many iterations a decision"
        ),
        PlayerHelp(f"search:playouts={playouts}", "How it plays games out: scripted or random"),
        *([PlayerHelp("perfect", "Exact search, where nothing is hidden")] if has_solver else []),
        PlayerHelp("FILE.py:NAME", "Your own Python function of a view and the legal moves"),
    ]


def is_python(spec: str) -> bool:
    text = spec.strip().lower()
    return text.endswith(".py") or text.rpartition(":")[0].rstrip().endswith(".py")


def read_agent(spec: str) -> Agent | None:
    """None for a built-in player. The file is read and parsed, but not run."""
    if not is_python(spec):
        return None
    file, _, name = (part.strip() for part in spec.rpartition(":"))
    if not name.isidentifier():
        raise _refusal(spec, "name a function of the file, as in FILE.py:NAME.")
    try:
        path = as_path(file).absolute()
        source = read_bytes(path)
        compile(source, path, "exec")
    except InputError as error:
        raise _refusal(spec, str(error)) from None
    except (SyntaxError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        raise _refusal(spec, f"{file}{line}: this is not Python: {error.args[0]}.") from None
    return Agent(spec, path, name, source)


def players_again(saved: Sequence[str], given: Sequence[str]) -> tuple[str, ...]:
    """A saved run's players. A Python one must be given again, as no data may choose code to run.

    Its file may have moved to another folder.
    """
    given = [spec.strip() for spec in given]
    players = tuple(_given_as(spec, given) if is_python(spec) else spec for spec in saved)
    if None in players:
        wanted = dict.fromkeys(filter(is_python, saved))
        options = " ".join(f"--player {shlex.quote(spec)}" for spec in wanted)
        raise InputError(
            "This run has a player written in Python, and a saved run never runs code by itself. "
            f"If you trust the code, add: {options}"
        )
    for spec in given:
        if spec not in players:
            raise _refusal(spec, f"the run's players are {' and '.join(saved)}.")
    return tuple(filter(None, players))


def _given_as(saved: str, given: Sequence[str]) -> str | None:
    if saved in given:
        return saved
    # Windows paths, as they split at both kinds of slash.
    moved = {spec for spec in given if PureWindowsPath(spec).name == PureWindowsPath(saved).name}
    return moved.pop() if len(moved) == 1 else None


def _refusal(spec: str, cause: str) -> InputError:
    return InputError(f'--player "{spec}": {cause}')


def read_player(spec: str, game: Game) -> Strategy:
    """Runs none of a Python player's code: `agents.Host` gives its strategy a callback."""
    strategy = Strategy()
    if read_agent(spec):
        strategy.method = Method.PYTHON
        return strategy
    name, _, parameters = (part.strip() for part in spec.lower().partition(":"))
    if name not in _METHODS:
        raise InputError(
            f'There is no player "{spec}".{suggest(name, list(_METHODS))} '
            "The players are random, scripted, search:N, perfect and FILE.py:NAME."
        )
    strategy.method, strategy.iterations = _METHODS[name], DEFAULT_ITERATIONS
    strategy.playouts, strategy.horizon = game.playouts, game.horizon
    fill(strategy.weights.of, (round(100 * weight.default) for weight in game.weights))
    try:
        for parameter in filter(str.strip, parameters.split(",")):
            _set_parameter(strategy, game, parameter)
    except InputError as error:
        raise _refusal(spec, str(error)) from None
    return strategy


def _set_parameter(strategy: Strategy, game: Game, parameter: str) -> None:
    key, equals, value = (part.strip() for part in parameter.partition("="))
    names = [weight.name for weight in game.weights]
    searches = strategy.method == Method.SEARCH
    if strategy.method in (Method.RANDOM, Method.PERFECT):
        raise InputError(f"the {Method(strategy.method).name.lower()} player has no parameters.")
    if searches and not equals:
        iterations = parse_count(key, "iterations")
        if iterations > MAX_ITERATIONS:
            raise InputError(f"a search makes at most {MAX_ITERATIONS:,} iterations.")
        strategy.iterations = iterations
    elif searches and key == "playouts":
        if value not in ("random", "scripted"):
            raise InputError(f'playouts are random or scripted, not "{value}".')
        strategy.playouts = _METHODS[value]
    elif key in names:
        strategy.weights.of[names.index(key)] = _hundredths(key, value)
    else:
        raise InputError(
            f'there is no weight "{key}".{suggest(key, names)} The weights are {", ".join(names)}.'
        )


def _hundredths(key: str, text: str) -> int:
    try:
        weight = float(text)
    except ValueError:
        weight = math.nan
    if not abs(weight) <= MAX_WEIGHT:
        raise InputError(
            f'{key} must be a number from -{MAX_WEIGHT} to {MAX_WEIGHT}, not "{text}".'
        )
    return round(100 * weight)
