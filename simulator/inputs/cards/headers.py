"""Which header stands for which of a game's columns."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from simulator.inputs.cells import find_choice
from simulator.inputs.names import fold, suggest, tidy
from simulator.inputs.problems import excerpt, quote
from simulator.inputs.schema import NAME, Column, Schema
from simulator.shell import for_shell

# Words that say nothing about which column a header means.
_FILLER = {
    *("card", "cards", "stat", "stats", "side", "sides", "value", "values", "val", "rank"),
    *("ranks", "attr", "attribute", "attributes", "data", "fields", "properties"),
}


class Fit(IntEnum):
    """How surely a header means a column; the lowest wins."""

    EXACT = 0  # north
    ALIAS = 1  # top
    DRESSED = 2  # Stat: North, North (1-10), N
    VAGUE = 3  # Card or Title, for the name
    PREFIXED = 4  # tt_north, Monster name


@dataclass(frozen=True)
class Clash:
    """Headers that fit one column equally well."""

    column: str
    positions: tuple[int, ...]
    message: str


@dataclass
class Match:
    columns: dict[str, int] = field(default_factory=dict)  # A column's position in the header.
    ties: list[Clash] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    @property
    def clashes(self) -> list[str]:
        return [tie.message for tie in self.ties]


def words(header: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", tidy(header[:200]))
    return [word.casefold() for word in re.split(r"[\s!-/:-@\[-`{-~]+", spaced) if word]


def find_column(spelling: str, schema: Schema) -> Column | None:
    """The column that has this name or alias."""
    columns = schema.by_name.values()
    by_alias = {fold(alias): column for column in columns for alias in column.aliases}
    return (by_alias | {fold(column.name): column for column in columns}).get(fold(spelling))


def match_headers(headers: Sequence[str], schema: Schema, settled: Collection[str] = ()) -> Match:
    """Pairs headers with the columns that are not `settled` already."""
    candidates: dict[str, list[tuple[Fit, int]]] = defaultdict(list)
    for position, fit, column in _fits(headers, schema):
        if column.name not in settled:
            candidates[column.name].append((fit, position))
    match = Match()
    for name, found in candidates.items():
        (fit, position), *others = sorted(found)
        match.columns[name] = position
        chosen = quote(headers[position])
        option = for_shell(f"{name}={excerpt(headers[position])}")
        if others and others[0][0] == fit:
            message = (
                f"{chosen} and {quote(headers[others[0][1]])} could both be {name}. "
                f"Rename one, or choose with --columns {option}."
            )
            rivals = tuple(place for each, place in sorted(found) if each == fit)
            match.ties.append(Clash(name, rivals, message))
        elif fit is Fit.PREFIXED:
            match.notices.append(f"read {chosen} as {name}.")
        elif others and fit > Fit.EXACT and others[0][0] < Fit.PREFIXED:
            match.notices.append(f"read {chosen} as {name}, not {quote(headers[others[0][1]])}.")
    return match


def _fits(headers: Sequence[str], schema: Schema) -> Iterator[tuple[int, Fit, Column]]:
    prefixed = []
    for position, header in enumerate(headers):
        if sure := _sure_fit(header, schema):
            yield position, *sure
        elif split := _split_prefix(header, schema):
            prefixed.append((position, *split))
    shared = Counter(prefix for _, prefix, _ in prefixed)
    for position, prefix, column in prefixed:
        # A lone "Max level" is too likely to be something else, unless the file must have one.
        if shared[prefix] > 1 or (column.required and len(words(headers[position])[-1]) > 1):
            yield position, Fit.PREFIXED, column


def _sure_fit(header: str, schema: Schema) -> tuple[Fit, Column] | None:
    if column := find_column(header, schema):
        if fold(header) == fold(column.name):
            return Fit.EXACT, column
        if column is NAME:
            return Fit.VAGUE, column
        return Fit.ALIAS if len(fold(header)) > 1 else Fit.DRESSED, column
    plain = words(re.sub(r"[(\[][^()\[\]]*[)\]]$", "", header[:200]))
    core = [word for word in plain if word not in _FILLER]
    for reading in (plain, core, core[:-1] if core[-1:] == ["name"] else []):
        if column := find_column("".join(reading), schema):
            return Fit.DRESSED, column
    return None


def _split_prefix(header: str, schema: Schema) -> tuple[str, Column] | None:
    """A header that ends in a column's name, unless it starts with another, as "top speed" may."""
    parts = words(header)
    for cut in range(1, min(len(parts), 4)):
        prefix, rest = "".join(parts[:cut]), "".join(parts[cut:])
        column = find_column(rest, schema)
        if column and (column is not NAME or rest == NAME.name):
            return None if find_column(prefix, schema) else (prefix, column)
    return None


def choice_in(title: str, column: Column) -> str | None:
    """The one choice that a title such as "My Attacks List" mentions."""
    found = {find_choice(word.strip("0123456789"), column) for word in words(title)} - {None}
    return find_choice(title, column) or (found.pop() if len(found) == 1 else None)


def resembles(header: str, column: Column) -> bool:
    """Whether a header that matched nothing may have been meant for this column."""
    spellings = [spelling for spelling in (column.name, *column.aliases) if len(spelling) > 2]
    if any(spelling in words(header) for spelling in spellings):
        return True
    alike = [each for each in spellings if fold(each)[:1] == fold(header)[:1]]
    return bool(suggest(header, alike))
