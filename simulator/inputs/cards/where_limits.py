"""Refuses a --where that would exhaust the memory, which Polars answers by aborting."""

import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import TYPE_CHECKING, Any

from simulator.errors import InputError

if TYPE_CHECKING:
    import polars as pl

MAX_TERMS = 20_000
MAX_CHAIN = 50
MAX_STEPS = 500
MAX_BUILT_BYTES = 200_000_000

_TOKEN = re.compile(r"""'(?:[^']|'')*'|"[^"]*"|[\w.]+|\S""")
_LITERAL = re.compile(r"(?s)'.+'|[\d.,+-]+")
_CLOSERS = {"(": ")", "[": "]", "case": "end"}
_SEPARATORS = {",", "and", "or", "when", "then", "else"}
_NOT_COPYING = {*_SEPARATORS, "not", "lower", "upper", "trim", "concat", "coalesce", "abs", "cast"}
_GROWING = re.compile(r'"(Pad|ZFill|RepeatBy|\w+Ranges?|Replace|Join|Split|Concat|Format)')
_COPIES = 4  # The most that Polars makes of an argument, as in left(text, n).
_ITEM_BYTES = 16
_TOO_LONG = "chains too many operators. Write it more simply."


def check_terms(where: str) -> None:
    """Polars spells out `x BETWEEN 1 AND 2` and the like with copies of x, so nesting doubles."""
    tokens = _TOKEN.findall(where.lower())
    signs = (token for before, token in pairwise(tokens) if before != ",")
    chains = (list(run) for _, run in groupby(signs, {"and", "or"}.__contains__))
    if any(_operators(chain) > MAX_CHAIN for chain in chains):  # Polars is slow to parse these.
        raise InputError(_TOO_LONG)
    if sum(_terms(iter(tokens), None)[0]) > MAX_TERMS:
        raise InputError("nests too many functions and comparisons. Write it more simply.")


def _operators(tokens: list[str]) -> int:
    return sum(token in "+-*/%" for token in tokens) + tokens.count("|") // 2


def _terms(tokens: Iterator[str], closer: str | None) -> tuple[list[int], list[str]]:
    """The most terms that each part up to `closer` can become, and the tokens at this level."""
    parts, seen, in_between = [0], [","], False
    for token in tokens:
        if token == closer:
            break
        if token in _CLOSERS:
            parts[-1] = _with_group(parts[-1], seen[-1], token, *_terms(tokens, _CLOSERS[token]))
        elif token == "between":
            parts[-1], in_between = 2 * parts[-1], True
        elif token == "and" and in_between:
            in_between = False
        elif token in _SEPARATORS:
            parts.append(0)
        else:
            parts[-1] += 1
        seen.append(token)
    return parts, seen[1:]


def _with_group(size: int, before: str, opener: str, parts: list[int], inside: list[str]) -> int:
    if opener == "case":
        return size + parts[0] * len(parts) + sum(parts)
    if opener == "(" and before == "in":
        copies = 1 if all(map(_LITERAL.fullmatch, inside)) else len(parts)
        return size * copies + sum(parts)
    is_plain_replace = before == "replace" and all(map(_LITERAL.fullmatch, inside[-4:-1]))
    is_call = before.isidentifier() and before not in _NOT_COPYING and not is_plain_replace
    return size + sum(parts) * (_COPIES if is_call or opener == "[" else 1)


@dataclass(frozen=True)
class _Extent:
    """The most that any row of a value holds."""

    rows: int
    size: int  # In bytes.
    items: int = 0  # Of a list.
    number: int = 0


def check_growth(condition: "pl.Expr", frame: "pl.DataFrame") -> None:
    """Measures the inputs of each step that can enlarge a value, innermost first."""
    steps = []

    def visit(node: dict[str, Any]) -> dict[str, Any]:
        if step := _growing_step(node):
            steps.append(step)
        if len(steps) > MAX_STEPS:
            raise InputError(_TOO_LONG)
        return node

    try:
        json.loads(condition.meta.serialize(format="json"), object_hook=visit)
    except RecursionError:
        raise InputError(_TOO_LONG) from None
    built = 0
    for name, inputs, options in steps:
        extents = [_measure(each, frame) for each in inputs]
        rows = max(frame.height, *(extent.rows for extent in extents))
        built += rows * _row_size(name, extents, len(json.dumps(options)))
        if built > MAX_BUILT_BYTES:
            raise InputError(
                f"could build over the limit of {MAX_BUILT_BYTES // 10**6} MB of text or lists. "
                "Use shorter values."
            )


def _growing_step(node: dict[str, Any]) -> tuple[str, list[Any], Any] | None:
    """Its name in Polars, its inputs and its options."""
    match node:
        case {"op": "Plus", "left": left, "right": right}:
            return "Plus", [left, right], ""
        case {"Implode": {"input": values}}:
            return "Implode", [values], ""
        case {"function": function, "input": list(inputs)}:
            found = _GROWING.search(json.dumps(function))
            return (found[1], inputs, function) if found and inputs else None
    return None


def _row_size(name: str, inputs: list[_Extent], option_size: int) -> int:
    first, last = inputs[0], inputs[-1]
    together = sum(each.size for each in inputs)
    match name:
        case "Plus":
            return together
        case "Concat" | "Format":
            return together + option_size * len(inputs)
        case "Pad" | "ZFill":
            return first.size + 4 * last.number
        case "RepeatBy":
            return (first.size + _ITEM_BYTES) * last.number
        case "Replace":
            return (first.size + 1) * (last.size + 1)
        case "Join":
            return first.size + first.items * last.size
        case "Split":
            return first.size * _ITEM_BYTES
        case "Implode":
            return first.rows * (first.size + _ITEM_BYTES)
        case "IntRange":  # A column that counts, as row_number() makes.
            return sum(each.number for each in inputs) // 100
        case _:  # A list that counts.
            return _ITEM_BYTES * sum(each.number for each in inputs)


def _measure(node: Any, frame: "pl.DataFrame") -> _Extent:
    import polars as pl

    expression = pl.Expr.deserialize(io.StringIO(json.dumps(node)), format="json")
    return _extent(frame.select(expression).to_series())


def _extent(values: "pl.Series") -> _Extent:
    import polars as pl

    def most(numbers: pl.Series) -> int:
        finite = numbers.cast(pl.Float64, strict=False).abs().fill_nan(0).clip(0, 1e18)
        return int(max(finite.drop_nulls().sort().tail(1), default=0))

    if values.dtype == pl.List:
        items = most(values.list.len())
        return _Extent(len(values), items * (_ITEM_BYTES + _extent(values.explode()).size), items)
    if values.dtype == pl.String:
        return _Extent(len(values), most(values.str.len_bytes()), number=most(values))
    if values.dtype == pl.Binary:
        return _Extent(len(values), most(values.bin.size()))
    return _Extent(len(values), _ITEM_BYTES, number=most(values.to_physical()))
