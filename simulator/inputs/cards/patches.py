"""The --patch option: CARD:COLUMN=VALUE."""

import re
from collections.abc import Sequence
from dataclasses import replace

from simulator.errors import InputError
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.cells import parse_cell
from simulator.inputs.names import tidy
from simulator.inputs.problems import Problems, quote
from simulator.inputs.schema import NAME, Value


def apply_patches(pool: Pool, patches: Sequence[str]) -> list[Card]:
    """The pool's cards after the edits, which " && " may join."""
    cards = list(pool)
    problems = Problems()
    for edit in (edit.strip() for patch in patches for edit in patch.split(" && ")):
        with problems.gather(f"--patch {quote(edit)}: "):
            index, column, text = _split(edit, pool)
            card = cards[index]
            values = {**card.values, column: _value(text, column, card, pool)}
            origin = card.origin.removesuffix(", patched") + ", patched"
            cards[index] = replace(card, values=values, origin=origin)
    problems.raise_any()
    return cards


def _split(edit: str, pool: Pool) -> tuple[int, str, str]:
    """Names and values may hold ":" and "=" too, so each ":COLUMN=" is tried in turn."""
    marks = list(re.finditer(r":([^:=]+)=", edit))
    if not marks:
        raise InputError("write it as CARD:COLUMN=VALUE.")
    mark = next((each for each in marks if pool.matches(edit[: each.start()])), marks[0])
    return pool.index(edit[: mark.start()]), pool.column(tidy(mark[1])), edit[mark.end() :]


def _value(text: str, name: str, card: Card, pool: Pool) -> Value:
    if name == NAME.name or (name == pool.schema.variant and card.name != card.base_name):
        raise InputError("a patch cannot rename a card. Edit the card file instead.")
    column = pool.schema.by_name.get(name)
    if column is None:
        return text.strip() or None
    if re.fullmatch(r"\s*\+\d+\s*", text):
        raise InputError("a patch sets a value and does not add to it. Write the new value.")
    return parse_cell(text, column)
