"""The --where option: a Polars SQL expression that keeps part of a pool."""

import re
from typing import TYPE_CHECKING

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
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


def select(pool: Pool, where: str) -> Pool:
    """The cards for which the condition is true."""
    try:
        keep = _evaluate(pool, where)
    except InputError as error:
        raise InputError(f"--where {quote(where)}: {error}") from None
    return Pool((card for card, kept in zip(pool, keep, strict=True) if kept), pool.schema)


def _evaluate(pool: Pool, where: str) -> list[bool | None]:
    import polars as pl

    _check_is_plain(where)
    frame = pool.frame()
    try:
        condition = pl.sql_expr(f"({where})")
        used = {name: pool.column(name) for name in condition.meta.root_names()}
        frame = frame.with_columns(**{name: frame[real] for name, real in used.items()})
        result = frame.with_columns(condition.alias(" kept"))[" kept"]
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, ValueError) as error:
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise InputError(f"{cause}. {_EXAMPLE}") from None
    except InputError as error:
        raise InputError(f"{error} Text goes in single quotes.") from None
    if result.dtype != pl.Boolean:
        raise InputError(f"is not true or false of a card. {_EXAMPLE}")
    hint = _spelling_hint(where, frame.select(list(used)))
    if not result.any():
        raise InputError(f"keeps none of the {len(pool):,} cards.{hint}")
    if hint:
        notice(f"--where:{hint}")
    if result.null_count() and re.search(r"(?i)!=|<>|\bnot\b", where):
        notice(
            f"--where also left out {result.null_count():,} cards whose cell is empty. "
            'To keep them, add "OR COLUMN IS NULL".'
        )
    return result.to_list()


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
