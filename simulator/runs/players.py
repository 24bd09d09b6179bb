"""Player specs, such as `scripted:defence=2` and `search:500,playouts=random`."""

import math
from typing import NamedTuple

from simulator.engine.records import fill
from simulator.engine.search import MAX_ITERATIONS
from simulator.engine.strategy import Method, Strategy
from simulator.errors import InputError
from simulator.games.game import Game
from simulator.inputs.names import suggest
from simulator.inputs.numbers import parse_count

DEFAULT_PLAYER = "scripted"
DEFAULT_ITERATIONS = 200
MAX_WEIGHT = 1000

_METHODS = {method.name.lower(): method for method in Method if method != Method.PYTHON}


class PlayerHelp(NamedTuple):
    spec: str
    description: str


def describe_players(game: Game) -> list[PlayerHelp]:
    playouts = game.playouts.name.lower()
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
    ]


def read_player(spec: str, game: Game) -> Strategy:
    name, _, parameters = (part.strip() for part in spec.lower().partition(":"))
    if name not in _METHODS:
        raise InputError(
            f'There is no player "{spec}".{suggest(name, list(_METHODS))} '
            "The players are random, scripted and search:N."
        )
    strategy = Strategy()
    strategy.method, strategy.iterations = _METHODS[name], DEFAULT_ITERATIONS
    strategy.playouts, strategy.horizon = game.playouts, game.horizon
    fill(strategy.weights.of, (round(100 * weight.default) for weight in game.weights))
    try:
        for parameter in filter(str.strip, parameters.split(",")):
            _set_parameter(strategy, game, parameter)
    except InputError as error:
        raise InputError(f'--player "{spec}": {error}') from None
    return strategy


def _set_parameter(strategy: Strategy, game: Game, parameter: str) -> None:
    key, equals, value = (part.strip() for part in parameter.partition("="))
    names = [weight.name for weight in game.weights]
    searches = strategy.method == Method.SEARCH
    if strategy.method == Method.RANDOM:
        raise InputError("the random player has no parameters.")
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
