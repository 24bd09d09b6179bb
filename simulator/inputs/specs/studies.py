"""Study files: a game and the options of `report`, in TOML."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from simulator.errors import InputError
from simulator.inputs.files import as_path
from simulator.inputs.formats.text import read_toml
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing, quote

FORMATS = ("table", "json", "csv", "markdown")


class _Kind(NamedTuple):
    types: tuple[type, ...]
    wanted: str
    repeats: bool = False


_TEXT = _Kind((str,), "one text in quotes")
_TEXTS = _Kind((str,), "text in quotes, or a list of texts", repeats=True)
_SWITCH = _Kind((bool,), "true or false, without quotes")
_WHOLE = _Kind((int,), "a whole number, without quotes")
_AMOUNT = _Kind((int, float, str), "a number")

KEYS = {
    **dict.fromkeys(("game", "effort", "columns", "where", "ban", "tier"), _TEXT),
    **dict.fromkeys(("cards", "patch", "rules", "deck", "matchup", "player", "skill"), _TEXTS),
    **dict.fromkeys(("fail-on", "allow"), _TEXTS),
    **dict.fromkeys(("games", "precision", "tolerance"), _AMOUNT),
    **dict.fromkeys(("seed", "workers"), _WHOLE),
    **dict.fromkeys(("known-decks", "allow-illegal", "force"), _SWITCH),
    **dict.fromkeys(("out", "format", "table", "scheduler"), _TEXT),
}
_PLURAL_IN_PYTHON = ("deck", "matchup", "player", "skill")
_SHORT_OPTIONS = {"n": "games", "j": "workers"}


@dataclass(frozen=True)
class StudyFile:
    """`values` are by key and of the right types. The command checks what they say."""

    path: Path
    game: str
    values: dict[str, Any]

    def options(self, sets: Collection[str], decks: Collection[str]) -> dict[str, Any]:
        """By their names in Python. Paths start at the file, but a bundled name stays a name."""
        values = dict(self.values)
        for key, names in (("cards", sets), ("deck", decks), ("matchup", decks)):
            if key in values:
                values[key] = [text if text in names else self._near(text) for text in values[key]]
        for key in values.keys() & {"ban", "out"}:
            values[key] = self._near(values[key])
        if "rules" in values:
            values["rules"] = [self._near_rules(spec) for spec in values["rules"]]
        return {
            key.replace("-", "_") + "s" * (key in _PLURAL_IN_PYTHON): value
            for key, value in values.items()
        }

    def _near(self, text: str) -> Path:
        return self.path.parent / as_path(text)

    def _near_rules(self, spec: str) -> str:
        is_one_file = os.path.isfile(self._near(spec))  # noqa: PTH113 (Path.is_file may raise)
        return ",".join(
            str(self._near(item.strip())) if item.strip().lower().endswith(".toml") else item
            for item in ([spec] if is_one_file else spec.split(","))
        )


def read_study(path: Path) -> StudyFile:
    data, values, problems = read_toml(path), {}, Problems()
    for key, value in data.items():
        with problems.gather(f"{path}: "):
            values[key] = _checked(key, value)
    if "game" not in data:
        problems.add(f'{path}: a study names its game. Add a first line such as game = "triad".')
    problems.raise_any()
    return StudyFile(path, values.pop("game"), values)


def _checked(key: str, value: object) -> Any:
    if key not in KEYS:
        raise InputError(f"there is no key {quote(key)}.{_hint(key, value)}")
    kind = KEYS[key]
    items = value if kind.repeats and isinstance(value, list) else [value]
    for item in items:
        if type(item) not in kind.types:
            raise InputError(f"{key} must be {kind.wanted}, not {_described(item)}.")
        if isinstance(item, str):
            _check_text(key, item)
    return items if kind.repeats else value


def _check_text(key: str, text: str) -> None:
    if not text.strip():
        raise InputError(f"{key} is empty. Give it a value, or remove it.")
    if key in ("player", "skill") and ".py" in text.lower():
        raise InputError(
            f"{key} {quote(text)} is Python code, which a study file may not run. "
            f"If you trust it, give it on the command line with --{key}."
        )
    if key == "scheduler":  # Its answers are unpickled, so it could run code here.
        raise InputError(
            f"a study file may not send a run to the cluster at {quote(text)}. "
            "If you trust it, give it on the command line with --scheduler."
        )
    if key == "format" and text not in FORMATS:
        raise InputError(f"format is one of {listing(FORMATS)}, not {quote(text)}.")


def _hint(key: str, value: object) -> str:
    if isinstance(value, dict):
        return f" A study has no sections: remove the line [{key}]."
    return suggest(_SHORT_OPTIONS.get(key, key), KEYS) or f" The keys are {listing(KEYS, 40)}."


def _described(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f"the text {quote(value)}" if isinstance(value, str) else str(value).lower()
