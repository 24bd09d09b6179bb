"""The --where option: a Polars SQL expression that keeps part of a pool."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cards.where_limits import check_growth, check_terms
from simulator.inputs.formats.text import MAX_NESTING
from simulator.inputs.names import fold
from simulator.inputs.problems import notice, quote

if TYPE_CHECKING:
    import polars as pl

MAX_LENGTH = 2_000

_TEXT = re.compile(r"'((?:[^']|'')*)'")
_TEXT_OR_NAME = re.compile(r"""'(?:[^']|'')*'|"[^"]*\"""")
# Only a query can name a file. Comments and other quoting styles could hide one from this check.
_QUERY = re.compile(r"(?i)\b(select|from|with|table|values|read_\w+)\b|--|/\*|[;$\\`]")
_EXAMPLE = 'Write a condition such as "level <= 3", with text in single quotes.'


def select(pool: Pool, where: str, origin: str = "--where") -> Pool:
    """The cards for which the condition is true. `origin` is where it was written."""
    with _blamed(where, origin):
        result, used = _evaluate(pool, where)
        hint = _spelling_hint(where, used)
        if not result.any():
            raise InputError(f"keeps none of the {len(pool):,} cards.{hint}")
    if hint:
        notice(f"{origin}:{hint}")
    if result.null_count() and re.search(r"(?i)!=|<>|\bnot\b", where):
        notice(
            f"{origin} also left out the cards whose cell is empty ({result.null_count():,}). "
            'To keep them, add "OR COLUMN IS NULL".'
        )
    return Pool((card for card, kept in zip(pool, result, strict=True) if kept), pool.schema)


def verdicts(pool: Pool, where: str, origin: str = "--where") -> list[bool | None]:
    """The condition's value for each card; None where an empty cell leaves it open."""
    with _blamed(where, origin):
        return _evaluate(pool, where)[0].to_list()


@contextmanager
def _blamed(where: str, origin: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{origin} {quote(where)}: {error}") from None


def _evaluate(pool: Pool, where: str) -> tuple["pl.Series", "pl.DataFrame"]:
    """The condition's values, and the columns that it reads."""
    import polars as pl

    _check_is_plain(where)
    check_terms(where)
    frame = pool.frame()
    try:
        condition = pl.sql_expr(f"({where})")
        used = {name: _column(pool, name) for name in condition.meta.root_names()}
        frame = frame.with_columns(**{name: frame[real] for name, real in used.items()})
        check_growth(condition, frame)
        result = frame.with_columns(condition.alias(" kept"))[" kept"]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, ValueError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(f"{cause}. {_EXAMPLE}") from None
    if result.dtype != pl.Boolean:
        raise InputError(f"is not true or false of a card. {_EXAMPLE}")
    return result, frame.select(list(used))


def _column(pool: Pool, name: str) -> str:
    try:
        return pool.column(name)
    except InputError as error:
        raise InputError(f"{error} Text goes in single quotes.") from None


def _check_is_plain(where: str) -> None:
    if len(where) > MAX_LENGTH:
        raise InputError(f"is over the limit of {MAX_LENGTH:,} characters.")
    code = _TEXT_OR_NAME.sub(" ", where)
    if _QUERY.search(code) or re.search(r"(?i)\\'|read_(csv|ipc|json|parquet)", where):
        raise InputError(f"must be one condition on the cards' columns, not a query. {_EXAMPLE}")
    depth = 0
    for char in code:
        depth += (char in "([") - (char in ")]")
        if not 0 <= depth <= MAX_NESTING:
            raise InputError(f"its brackets do not pair up, or nest over {MAX_NESTING} deep.")


def _spelling_hint(where: str, used: "pl.DataFrame") -> str:
    """SQL compares text exactly, so 'Fire' would quietly miss every "fire"."""
    if re.search(r"(?i)\b(lower|upper|ilike)\b", where):
        return ""
    values = {value for column in used for value in column if isinstance(value, str)}
    by_fold = {fold(value): value for value in values}
    for text in (found.replace("''", "'") for found in _TEXT.findall(where)):
        if text not in values and "%" not in text and fold(text) in by_fold:
            spelling = quote(by_fold[fold(text)])
            return f" Text is compared exactly, and the cards spell {quote(text)} as {spelling}."
    return ""
