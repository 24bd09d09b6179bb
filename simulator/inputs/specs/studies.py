"""Study files: a game and the options of `report`, in TOML."""

import os
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, get_args, get_origin

from simulator.errors import InputError
from simulator.inputs.files import as_path
from simulator.inputs.formats.text import read_toml
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing, quote

FORMATS = ("table", "json", "csv", "markdown")


class Key(NamedTuple):
    """`keyword` is its name in Python, and `wanted` says its `types` in words."""

    keyword: str
    types: tuple[type, ...] = (str,)
    wanted: str = "one text in quotes"
    repeats: bool = False
    is_path: bool = False

    @classmethod
    def of(cls, keyword: str, hint: Any) -> "Key":
        """For a keyword argument of that type."""
        kinds = {get_origin(each) or each for each in get_args(hint)}
        if hint is bool:
            return cls(keyword, (bool,), "true or false, without quotes")
        if kinds & {int, float}:
            whole = cls(keyword, (int,), "a whole number, without quotes")
            return cls(keyword, (int, float, str), "a number") if str in kinds else whole
        text = cls(keyword, is_path=os.PathLike in kinds)
        texts = text._replace(wanted="text in quotes, or a list of texts", repeats=True)
        return texts if Sequence in kinds else text


_SHORT_OPTIONS = {"n": "games", "j": "workers"}


@dataclass(frozen=True)
class StudyFile:
    """`values` are by key and of the right types. The command checks what they say."""

    path: Path
    game: str
    values: dict[str, Any]
    keys: Mapping[str, Key]

    def options(self, sets: Collection[str], decks: Collection[str]) -> dict[str, Any]:
        """By their names in Python. Paths start at the file, but a bundled name stays a name."""
        options = {}
        for name, value in self.values.items():
            key, bundled = self.keys[name], sets if name in ("cards", "focus") else decks
            if name == "rules":
                value = [self._near_rules(spec) for spec in value]
            elif key.is_path and key.repeats:
                value = [text if text in bundled else self._near(text) for text in value]
            elif key.is_path:
                value = self._near(value)
            options[key.keyword] = value
        return options

    def _near(self, text: str) -> Path:
        return self.path.parent / as_path(text)

    def _near_rules(self, spec: str) -> str:
        is_one_file = os.path.isfile(self._near(spec))  # noqa: PTH113 (Path.is_file may raise)
        return ",".join(
            str(self._near(item.strip())) if item.strip().lower().endswith(".toml") else item
            for item in ([spec] if is_one_file else spec.split(","))
        )


def read_study(path: Path, options: Mapping[str, Key]) -> StudyFile:
    keys = {"game": Key("game"), **options, "format": Key("format"), "table": Key("table")}
    data, values, problems = read_toml(path), {}, Problems()
    for key, value in data.items():
        with problems.gather(f"{path}: "):
            values[key] = _checked(key, value, keys)
    if "game" not in data:
        problems.add(f'{path}: a study names its game. Add a first line such as game = "triad".')
    problems.raise_any()
    return StudyFile(path, values.pop("game"), values, keys)


def _checked(key: str, value: object, keys: Mapping[str, Key]) -> Any:
    if key not in keys:
        raise InputError(f"there is no key {quote(key)}.{_hint(key, value, keys)}")
    kind = keys[key]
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


def _hint(key: str, value: object, keys: Collection[str]) -> str:
    if isinstance(value, dict):
        return f" A study has no sections: remove the line [{key}]."
    return suggest(_SHORT_OPTIONS.get(key, key), keys) or f" The keys are {listing(keys, 40)}."


def _described(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "a table"
    return f"the text {quote(value)}" if isinstance(value, str) else str(value).lower()
