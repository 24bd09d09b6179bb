"""The command line that plays a run again."""

from collections.abc import Iterator, Mapping
from typing import Any

from simulator.shell import for_shell

_SINGULAR = {"decks": "deck", "skills": "skill", "matchups": "matchup", "players": "player"}


def command_line(run: Mapping[str, Any]) -> str:
    command, inputs = run.get("command", "simulate"), dict(run.get("inputs", {}))
    words = ["evenhand", command, run["game"]]
    if command == "explain":
        words.append(inputs.pop("card"))
    if command == "matchups":
        words += _listed(inputs.pop("decks", None))
    players = run["players"] if len(set(run["players"])) > 1 else run["players"][:1]
    if command == "train":
        players, inputs["out"] = [], "network"
    for name, value in (inputs | {"players": players, "seed": run["seed"]}).items():
        words += _option(name, value)
    return for_shell(*words)


def _option(name: str, value: Any) -> Iterator[Any]:
    flag = "--" + _SINGULAR.get(name, name).replace("_", "-")
    if value is True:
        yield flag
    elif value is not False:
        for item in _listed(value):
            yield from (flag, item)


def _listed(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return list(value)
    return [] if value is None else [value]
