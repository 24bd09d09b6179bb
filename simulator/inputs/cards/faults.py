"""Rows that are wrong, which stop a command unless --where leaves them out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from simulator.errors import InputError
from simulator.inputs.cards.pool import Card, Pool
from simulator.inputs.cards.where import verdicts
from simulator.inputs.cells import Cell, as_text, fits, parse_cell
from simulator.inputs.problems import listing, notice, quote
from simulator.inputs.schema import NAME, Kind, Schema, Value


@dataclass(frozen=True)
class Fault:
    card: Card  # As far as it could be read.
    problems: Sequence[str]
    has_gaps: bool = False  # Whether a cell that could not be read stands as empty.


def fault_of(cells: Mapping[str, Cell], schema: Schema, origin: str, error: InputError) -> Fault:
    """A wrong word stays as typed, so that a condition can tell it from the right ones."""
    values: dict[str, Value] = {name: as_text(cell).strip() or None for name, cell in cells.items()}
    has_gaps = False
    for name, column in schema.by_name.items():
        if fits(cells.get(name, ""), column):
            values[name] = parse_cell(cells.get(name, ""), column)
        elif column.kind is not Kind.CHOICE or not values.get(name):
            values[name], has_gaps = None, True
    name = str(values.pop(NAME.name) or origin)
    return Fault(Card(name, name, values, origin), error.problems, has_gaps)


def standing_problems(
    faults: Sequence[Fault], sound: Sequence[Card], schema: Schema, where: str | None
) -> list[str]:
    """The problems of the rows that --where keeps, or might keep once they are mended."""
    standing = list(faults)
    if faults and where is not None:
        pool = Pool([*sound, *(fault.card for fault in faults)], schema)
        kept = dict(zip((card.origin for card in pool), verdicts(pool, where), strict=True))
        standing, skipped = [], []
        for fault in faults:
            verdict = kept[fault.card.origin]
            if verdict or (verdict is None and fault.has_gaps):
                standing.append(fault)
            else:
                skipped.append(quote(fault.card.name))
        if skipped:
            notice(
                f"Skipped the rows with mistakes that --where leaves out ({len(skipped):,}): "
                f"{listing(skipped, 5)}."
            )
    return [problem for fault in standing for problem in fault.problems]
