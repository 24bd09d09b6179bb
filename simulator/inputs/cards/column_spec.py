"""The --columns option, parsed."""

import re
from dataclasses import dataclass

from simulator.errors import InputError
from simulator.inputs.cards.headers import find_column
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing, quote
from simulator.inputs.schema import Schema

_SKIP = ("", "_", "-")


@dataclass(frozen=True)
class Entry:
    """One of a file's fields and the columns that it holds: none, one, or several packed."""

    columns: tuple[str, ...]
    header: str = ""  # Empty in a spec that goes by position.


@dataclass(frozen=True)
class ColumnSpec:
    by_position: tuple[Entry, ...] = ()  # name,north,south,east,west
    by_header: tuple[Entry, ...] = ()  # north=Top Value,...


def parse_column_spec(spec: str | None, schema: Schema) -> ColumnSpec:
    if spec is None or not spec.strip():
        return ColumnSpec()
    problems = Problems()
    entries = []
    for item in spec.split(","):
        with problems.gather("--columns: "):
            if "=" not in spec:
                entries.append(Entry(_columns(item, schema, own_allowed="+" not in item)))
            elif item.strip():
                entries.append(_named_entry(item, schema))
    named = [name for entry in entries for name in entry.columns]
    problems.add(*(f"--columns: names {name} twice." for name in named if named.count(name) > 1))
    problems.raise_any()
    if "=" in spec:
        return ColumnSpec(by_header=tuple(entries))
    return ColumnSpec(by_position=tuple(entries))


def _named_entry(item: str, schema: Schema) -> Entry:
    columns, _, header = item.partition("=")
    header = re.sub(r"^([\"'])(.*)\1$", r"\2", header.strip())
    if not header:
        raise InputError(
            f"{quote(item.strip())} names no header. Write every item as COLUMN=HEADER, or none; "
            "join columns that share one field with +, as in a+b=HEADER."
        )
    return Entry(_columns(columns, schema, own_allowed=False), header)


def _columns(text: str, schema: Schema, own_allowed: bool) -> tuple[str, ...]:
    """`own_allowed` lets a name that the game does not know stand for a column of the user's."""
    if text.strip() in _SKIP:
        return ()
    names = []
    for spelling in map(str.strip, text.split("+")):
        column = find_column(spelling, schema)
        if column is None and not own_allowed:
            raise InputError(
                f"{quote(spelling)} is not one of the game's columns "
                f"({listing(schema.by_name, 30)}).{suggest(spelling, schema.by_name)}"
            )
        names.append(column.name if column else spelling)
    return tuple(names)
