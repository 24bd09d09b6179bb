"""`train`: a network for the learned player, by self-play on the user's cards and rules."""

from dataclasses import replace
from typing import Unpack

from simulator.api.options import TrainOptions, spelt_out
from simulator.api.request import Request
from simulator.errors import InputError
from simulator.inputs.files import Source
from simulator.inputs.problems import said_once
from simulator.result import Result
from simulator.runs.networks import BUNDLED, has_network

NOTHING = "nothing"


@spelt_out
@said_once()
def train(
    game: str,
    *,
    effort: str | None = None,
    start: Source | None = None,
    vary: bool = False,
    **options: Unpack[TrainOptions],
) -> Result:
    """Train a network by self-play, and save it in `out`, for the player `learned:DIR`.

    `start` is "learned" (the default), "nothing" or an earlier `out`. The tables are `ladder` and
    `progress`.
    """
    request = Request("train", game, options, effort=effort, start=start, vary=vary)
    if options["out"] is None:
        raise InputError("train needs --out DIR, to keep the network in.")
    usual = BUNDLED if has_network(request.game) else NOTHING
    effort, source = request.effort(effort), usual if start is None else str(start).strip()
    if not source:
        raise InputError(f"--start is {BUNDLED}, {NOTHING} or the folder of an earlier train.")
    rule_sets, player = tuple(request.rule_sets()), None
    job = replace(request.job(rule_sets[:1]), rule_sets=rule_sets)  # The field is the first one's.
    if source.lower() != NOTHING:
        player = BUNDLED if source.lower() == BUNDLED else f"{BUNDLED}:{source}"
        job = job.with_networks(player)
    settings = {"effort": effort, "sized": request.is_sized, "vary": bool(vary), "start": player}
    return request.carry_out(request.plan(job, settings=settings))
