"""`tune`: edits that balance a set."""

import os
from contextlib import suppress
from numbers import Integral
from typing import Unpack

from simulator.api.options import Sources, TierOptions, spelt_out
from simulator.api.request import Request
from simulator.api.sources.loading import Cards, listed
from simulator.api.workbooks import workbooks_of
from simulator.errors import InputError
from simulator.inputs.files import Source, as_path
from simulator.inputs.rewriting.sheets import copy_sheet
from simulator.result import Result
from simulator.studies.decks.confirming import ready_to_confirm


@spelt_out
def tune(
    game: str,
    *,
    focus: Sources = (),
    lock: Sources = (),
    max_edits: int | None = None,
    **options: Unpack[TierOptions],
) -> Result:
    """Find few and small edits that bring cards inside the tolerance, or level a `field`.

    Only cards in `focus` are edited, if that is given. `games` is the size of each measurement. The
    tables are `edits`, `tuning` and `verdicts`, or with a field `leaders` and `tryouts`. With `out`
    the tuned sheet is `cards.csv`, and each edited workbook is saved under its own name.
    """
    request = Request("tune", game, options, focus=focus, lock=lock, max_edits=max_edits)
    if max_edits is not None and not (isinstance(max_edits, Integral) and max_edits >= 0):
        raise InputError(f"--max-edits must be a whole number from 0 up, not {max_edits!r}.")
    loaded = request.loaded
    settings = {
        "locked": [name for each in listed(lock) for name in _lockable(loaded, each)],
        "focus": loaded.focus(focus),
        "max_edits": None if max_edits is None else int(max_edits),
        "sized": request.is_sized,
        "sheet": copy_sheet(
            loaded.paths, loaded.game.schema, options["columns"], loaded.whole
        ).to_json(),
        "workbooks": workbooks_of(request),
    }
    job = ready_to_confirm(request.job([request.one_rule_set()]))
    return request.carry_out(request.plan(job, settings=settings))


def _lockable(loaded: Cards, given: Source) -> list[str]:
    """A card or a column of that name wins over a set or a file."""
    pool, name = loaded.whole, os.fspath(given)
    if (card := pool.find(name)) is not None:
        return [pool[card].name]
    with suppress(InputError):
        return [pool.column(name)]
    if name in loaded.game.shelf("sets") or os.path.exists(as_path(given)):  # noqa: PTH110
        return loaded.named_in(given, "--lock")
    raise InputError(
        f"--lock takes a column ({', '.join(pool.columns[1:])}), a card, a set or a file. "
        f"{pool.unknown(name)}"
    )
