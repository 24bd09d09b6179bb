"""The public surface as a set of lines, each one thing that a user's program may rely on."""

import dataclasses
import inspect
import json
import tempfile
from pathlib import Path

import click

import simulator
from simulator import kit
from simulator.cli import main
from simulator.games import find_game
from simulator.studies.catalogue import find_study

SCRIPT = {
    "rules": "ff8,open",
    "first": ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"],
    "second": ["Gayla", "Gesper", "Blood Soul", "Grat", "Buel"],
    "moves": ["Geezard 1", "Gayla 5", "Funguar 2", "Gesper 3"],
}


def surface():
    return {*_command_line(), *_python(), *_tables()}


def _command_line():
    for name, command in {"": main, **main.commands}.items():
        start = f"evenhand {name}".strip()
        yield start
        arguments = [each for each in command.params if isinstance(each, click.Argument)]
        for place, argument in enumerate(arguments):
            yield f"{start}: argument {place} is {argument.name}"
            yield from [f"{start}: argument {place} repeats"] * (argument.nargs < 0)
            yield from [f"{start}: argument {place} is optional"] * (not argument.required)
        yield f"{start}: requires {[each.name for each in command.params if each.required]}"
        for option in (each for each in command.params if isinstance(each, click.Option)):
            repeats = option.multiple and option.callback is None
            for flag in option.opts:
                yield f"{start} {flag}" + " VALUE" * (not option.is_flag)
                yield from [f"{start} {flag} repeats"] * repeats
                yield from (
                    f"{start} {flag} {each}" for each in getattr(option.type, "choices", ())
                )


def _python():
    yield from (f"simulator.kit.{name}" for name in kit.__all__)
    for name in simulator.__all__:
        value, name = getattr(simulator, name), f"simulator.{name}"
        yield name
        if inspect.isclass(value):
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            own = (n for n in vars(value) if not n.startswith("_"))
            yield from (f"{name}.{member}" for member in {*own, *(each.name for each in fields)})
            yield from (f"{name} is a {base.__name__}" for base in value.__mro__[1:-1])
        elif inspect.isfunction(value):
            parameters = inspect.signature(value).parameters.values()
            yield f"{name} requires {[p.name for p in parameters if p.default is p.empty]}"
            for place, each in enumerate(parameters):
                default = "" if each.default is each.empty else repr(each.default)
                yield f"{name}({each.name}={default})"
                if each.kind is each.POSITIONAL_OR_KEYWORD:
                    yield f"{name}: argument {place} is {each.name}"


def _tables():
    games = simulator.list_games()["games"]["game"]
    for command in main.commands:
        try:
            study = find_study(command)
        except ValueError:
            continue
        for game in games:
            yield from _columns(f"{command} {game}", study.columns(find_game(game)))
    with tempfile.TemporaryDirectory() as name:
        for call, result in _results(Path(name), games):
            yield from _columns(call, {table: frame.columns for table, frame in result.items()})
            yield from (f"{call}: run[{key!r}]" for key in result.run)


def _results(folder, games):
    script = folder / "script.json"
    script.write_text(json.dumps(SCRIPT))
    yield "games", simulator.list_games()
    yield "games triad", simulator.list_games("triad")
    yield "init triad", simulator.init("triad", folder / "new")
    yield "check triad", simulator.check("triad", "starter")
    yield "play triad", simulator.play("triad", script)
    yield "solve triad", simulator.solve("triad", script)
    yield "report triad", simulator.report("triad", games=20, skills="random", seed=1)
    for game in games:
        yield f"cards {game}", simulator.cards(game)
        yield f"simulate {game}", simulator.simulate(game, games=2, out=folder / game)
        yield f"replay {game}", simulator.replay(folder / game, 0)


def _columns(call, tables):
    for table, columns in tables.items():
        yield from (f"{call}: {table}.{column}" for column in columns)
