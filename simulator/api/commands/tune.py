"""`tune`: edits that balance a set."""

from contextlib import suppress
from numbers import Integral
from typing import Unpack

from simulator.api.loading import Cards, listed
from simulator.api.options import Texts, TierOptions, spelt_out
from simulator.api.request import Request
from simulator.api.workbooks import workbooks_of
from simulator.errors import InputError
from simulator.inputs.cards.rewrite import copy_sheet
from simulator.result import Result


@spelt_out
def tune(
    game: str, *, lock: Texts = (), max_edits: int | None = None, **options: Unpack[TierOptions]
) -> Result:
    """Find few and small edits that bring cards inside the tolerance.

    `games` is the size of each measurement. The tables are `edits`, `tuning` and `verdicts`, and
    with `out` the tuned sheet is `cards.csv`.
    """
    request = Request("tune", game, options, lock=lock, max_edits=max_edits)
    if max_edits is not None and not (isinstance(max_edits, Integral) and max_edits >= 0):
        raise InputError(f"--max-edits must be a whole number from 0 up, not {max_edits!r}.")
    loaded = request.loaded
    settings = {
        "locked": [_lockable(loaded, name) for name in listed(lock)],
        "max_edits": None if max_edits is None else int(max_edits),
        "sized": request.is_sized,
        "sheet": copy_sheet(
            loaded.paths, loaded.game.schema, options["columns"], loaded.whole
        ).to_json(),
        "workbooks": workbooks_of(request),
    }
    return request.carry_out(request.plan(request.job([request.one_rule_set()]), settings=settings))


def _lockable(loaded: Cards, name: str) -> str:
    pool = loaded.whole
    if (card := pool.find(name)) is not None:
        return pool[card].name
    with suppress(InputError):
        return pool.column(name)
    raise InputError(
        f"--lock takes a column ({', '.join(pool.columns[1:])}) or a card. {pool.unknown(name)}"
    )
