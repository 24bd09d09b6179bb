"""A rule file's format: its card pool, and the flags that it adds to cards or lifts."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cells import parse_cell
from simulator.inputs.names import fold, suggest, tidy
from simulator.inputs.problems import Problems, listing, quote
from simulator.inputs.schema import Value

FORMAT_KEYS = ("cards", "where", "add", "lift")


class Sheets(NamedTuple):
    """Bundled sets, and paths that start at the rule file's folder."""

    file: Path
    sources: tuple[str, ...]


class Condition(NamedTuple):
    origin: str  # "house.toml: where"
    text: str


class Change(NamedTuple):
    """A flag that is added or lifted, on the cards of some names or on those that match."""

    origin: str  # "house.toml: add.unique"
    flag: str
    is_on: bool
    cards: tuple[str, ...] | Condition


class Flag(NamedTuple):
    """A change to one card, by its name in the pool."""

    card: str
    flag: str
    is_on: bool


@dataclass(frozen=True)
class Format:
    """As written, a base's parts first. The last pool counts, and every condition and change."""

    pools: tuple[Sheets, ...] = ()
    conditions: tuple[Condition, ...] = ()
    changes: tuple[Change, ...] = ()

    def extended(self, data: Mapping[str, Any], file: Path, flags: Sequence[str]) -> "Format":
        """With a rule file's `FORMAT_KEYS`. `flags` are the columns that it may change."""
        pools, conditions, changes, problems = self.pools, self.conditions, self.changes, Problems()
        with problems.gather():
            if "cards" in data:
                pools += (Sheets(file, _sources(data["cards"])),)
        with problems.gather():
            if "where" in data:
                conditions += (_condition(data["where"], "where", file),)
        for key in ("add", "lift"):
            with problems.gather():
                if key in data:
                    changes += tuple(_changes(data[key], key, file, flags))
        problems.raise_any()
        return Format(pools, conditions, changes)


def name_list(given: object, key: str) -> list[str]:
    if not isinstance(given, list | tuple) or not all(isinstance(name, str) for name in given):
        raise InputError(f'{key} must be a list of names, as in {key} = ["Name"].')
    return [tidy(name) for name in given]


def _sources(given: object) -> tuple[str, ...]:
    sources: list[Any] = given if isinstance(given, list) else [given]
    if not sources or not all(isinstance(each, str) and each.strip() for each in sources):
        raise InputError(
            'cards must be a bundled set or a path, as in cards = "mine.csv", or a list of them.'
        )
    return tuple(sources)


def _condition(given: object, key: str, file: Path) -> Condition:
    if not isinstance(given, str) or not given.strip():
        raise InputError(f"{key} must be one condition in quotes, as --where takes it.")
    return Condition(f"{file}: {key}", given.strip())


def _changes(table: object, key: str, file: Path, flags: Sequence[str]) -> Iterator[Change]:
    if not flags:
        raise InputError(f"this game's cards have no flags to {key}. Remove [{key}].")
    if not isinstance(table, dict):
        raise InputError(f'{key} must be a table: a line [{key}], then {flags[0]} = ["Name"].')
    for word, given in table.items():
        flag = fold(word)
        if flag not in flags:
            hint = suggest(word, flags) or f" Other keys go above the line [{key}]."
            raise InputError(f"[{key}] takes {listing(flags)}, not {quote(word)}.{hint}")
        name = f"{key}.{flag}"
        cards: tuple[str, ...] | Condition
        if isinstance(given, dict) and list(given) == ["where"]:
            cards = _condition(given["where"], f"{name}.where", file)
        elif isinstance(given, list):
            cards = tuple(name_list(given, name))
        else:
            raise InputError(f'{name} must be a list of names, or {{ where = "CONDITION" }}.')
        yield Change(f"{file}: {name}", flag, key == "add", cards)


def flagged(pool: Pool, flags: frozenset[Flag]) -> Pool:
    """The same cards in the same places, with these changes."""
    return _flagged(pool, flags) if flags else pool


@lru_cache(maxsize=8)  # A deck search asks for each deck that it tries.
def _flagged(pool: Pool, flags: frozenset[Flag]) -> Pool:
    edits: dict[str, dict[str, Value]] = {card.name: {} for card in pool}
    for card, flag, is_on in flags:
        if card in edits:
            edits[card][flag] = parse_cell("yes" if is_on else "", pool.schema.by_name[flag])
    cards = (replace(card, values={**card.values, **edits[card.name]}) for card in pool)
    return Pool(cards, pool.schema)
