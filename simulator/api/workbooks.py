"""The workbooks that a run will hand back, and where in its folder."""

from functools import partial
from typing import Any

from simulator.api.request import Request
from simulator.inputs.files import as_path
from simulator.inputs.rewriting.workbooks import keep_workbooks
from simulator.runs.folder.ownership import is_free


def workbooks_of(request: Request) -> list[dict[str, Any]]:
    """For a plan's setting `workbooks`. A run that is not saved keeps none."""
    loaded, out = request.loaded, request.options["out"]
    if out is None:
        return []
    columns, may_write = request.options["columns"], partial(is_free, as_path(out))
    return keep_workbooks(loaded.paths, loaded.game.schema, columns, loaded.whole, may_write)
