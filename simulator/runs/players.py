"""Player specs, such as `scripted:defence=2`, `search:500,playouts=random` and `bot.py:choose`."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from simulator.engine.language.records import fill
from simulator.engine.players.strategy import Method, Strategy
from simulator.engine.players.tree import MAX_ITERATIONS
from simulator.engine.protocol import unsolved
from simulator.errors import InputError
from simulator.games.game import Game, Paces
from simulator.inputs.files import as_path, read_bytes
from simulator.inputs.names import suggest
from simulator.inputs.numbers import parse_count
from simulator.runs.networks import BUNDLED, read_network
from simulator.shell import for_shell

DEFAULT_PLAYER = "scripted"
DEFAULT_ITERATIONS = 200
MAX_WEIGHT = 1000

_GUIDE = re.compile(r"(?:^|,)\s*guide\s*=([^,]*)", re.IGNORECASE)


class Kind(NamedTuple):
    """A kind of player. `batch.choose` makes its moves."""

    name: str
    method: Method
    description: str
    seconds: Callable[[Paces, Strategy], float]  # That it takes for a game.
    is_slow: bool = False  # So much that one deal may take long.
    has_weights: bool = False


def _seconds_of_search(paces: Paces, strategy: Strategy) -> float:
    is_guided = strategy.playouts == Method.LEARNED
    return 1 / paces.scripted + strategy.iterations / (
        paces.guided if is_guided else paces.iterations
    )


KINDS = (
    Kind(
        "random",
        Method.RANDOM,
        "Any legal move, each as likely as the next",
        lambda paces, _: 1 / paces.random,
    ),
    Kind(
        "scripted",
        Method.SCRIPTED,
        "The game's own heuristic; the default",
        lambda paces, _: 1 / paces.scripted,
        has_weights=True,
    ),
    Kind(
        BUNDLED,
        Method.LEARNED,
        "A small network, trained by self-play: strong and quick",
        lambda paces, _: 1 / paces.learned,
    ),
    Kind(
        f"search:{DEFAULT_ITERATIONS}",
        Method.SEARCH,
        "Tree search, with that many iterations a decision",
        _seconds_of_search,
        is_slow=True,
        has_weights=True,
    ),
    Kind(
        "perfect",
        Method.PERFECT,
        "Exact search, where nothing is hidden",
        lambda paces, _: 3 / paces.solves,
        is_slow=True,
    ),
    Kind(
        "FILE.py:NAME",
        Method.PYTHON,
        "Your own Python function of a view and the legal moves",
        lambda *_: 1 / 50,  # A guess, as it is the user's code.
        is_slow=True,
    ),
)
_METHODS = {kind.name.partition(":")[0]: kind.method for kind in KINDS if kind.name.islower()}


def kind_of(strategy: Strategy) -> Kind:
    return next(kind for kind in KINDS if kind.method == strategy.method)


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


def describe_players(game: Game) -> Iterator[PlayerHelp]:
    for kind in KINDS:
        if kind.method != Method.PERFECT or game.kernels.exact_result is not unsolved:
            yield PlayerHelp(kind.name, kind.description)
        if kind.method == Method.SCRIPTED:
            for name, default, weighs in game.weights:
                yield PlayerHelp(f"scripted:{name}={default:g}", f"Weighs {weighs}")
        if kind.method == Method.LEARNED:
            yield PlayerHelp(f"{BUNDLED}:DIR", "The same, with a network from train")
        if kind.method == Method.SEARCH:
            spec = f"search:playouts={game.playouts.name.lower()}"
            yield PlayerHelp(spec, "How it plays games out: scripted or random")
            yield PlayerHelp(f"search:guide={BUNDLED}", "Guided by a network: the strongest player")


def is_simple(spec: str, game: Game) -> bool:
    """Whether a player is the random or the scripted one, whose results good play may overturn."""
    return read_player(spec, game).method in (Method.RANDOM, Method.SCRIPTED)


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
        options = " ".join(for_shell("--player", spec) for spec in wanted)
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
            f"The players are {', '.join(kind.name for kind in KINDS)}."
        )
    strategy.method, strategy.iterations = _METHODS[name], DEFAULT_ITERATIONS
    strategy.playouts, strategy.horizon = game.playouts, game.horizon
    fill(strategy.weights.of, (round(100 * weight.default) for weight in game.weights))
    if strategy.method == Method.LEARNED:
        return strategy
    try:
        for parameter in filter(str.strip, parameters.split(",")):
            _set_parameter(strategy, game, parameter)
    except InputError as error:
        raise _refusal(spec, str(error)) from None
    if network_named(spec):
        if any("=" in each for each in _GUIDE.sub("", parameters).split(",")):
            raise _refusal(spec, "a guided search takes only a number of iterations.")
        strategy.playouts, strategy.horizon = Method.LEARNED, game.guided_horizon
    return strategy


def network_named(spec: str) -> str | None:
    """Where a player's network comes from, if it has one: a folder, or `BUNDLED`."""
    name, _, parameters = (part.strip() for part in spec.partition(":"))
    guides = _GUIDE.findall(parameters) if name.lower() == "search" else ()
    if is_python(spec) or not (guides or name.lower() == BUNDLED):
        return None
    source = guides[-1].strip() if guides else parameters
    return BUNDLED if source.lower() in ("", BUNDLED) else source


def learned_in(folder: str) -> str:
    """The player with that folder's network, even if the folder has the bundled one's name."""
    return f"{BUNDLED}:{'./' * (folder.lower() == BUNDLED)}{folder}"


def seen_from(spec: str, folder: Path) -> str:
    """The same player, where its network's path starts at that folder."""
    if (source := network_named(spec)) in (None, BUNDLED):
        return spec
    before, _, after = spec.rpartition(str(source))
    return f"{before}{folder / as_path(str(source))}{after}" if folder != Path() else spec


def read_networks(specs: Iterable[str], game: Game) -> dict[str, bytes]:
    networks = {}
    for spec in specs:
        if (source := network_named(spec)) and source not in networks:
            try:
                networks[source] = read_network(source, game)
            except InputError as error:
                is_cut = _GUIDE.search(spec.partition(":")[2]) and not spec.strip().endswith(source)
                hint = " The folder of a guide cannot have a comma in its path." * bool(is_cut)
                raise InputError(f'The player "{spec}": {error}{hint}') from None
    return networks


def _set_parameter(strategy: Strategy, game: Game, parameter: str) -> None:
    key, equals, value = (part.strip() for part in parameter.partition("="))
    names = [weight.name for weight in game.weights]
    searches = strategy.method == Method.SEARCH
    if not kind_of(strategy).has_weights:
        raise InputError(f"the {kind_of(strategy).name} player has no parameters.")
    if searches and not equals:
        iterations = parse_count(key, "iterations")
        if iterations > MAX_ITERATIONS:
            raise InputError(f"a search makes at most {MAX_ITERATIONS:,} iterations.")
        strategy.iterations = iterations
    elif searches and key == "guide":
        if not value:
            raise InputError(f"a guide is {BUNDLED}, or the folder of a network from train.")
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
