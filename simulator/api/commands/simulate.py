"""`simulate`: play a batch of games."""

from simulator.api.loading import Sources, Texts
from simulator.api.request import Request
from simulator.inputs.files import Source
from simulator.result import Result


def simulate(
    game: str,
    *,
    cards: Sources = (),
    columns: str | None = None,
    where: str | None = None,
    patch: Texts = (),
    ban: Source | None = None,
    rules: Texts = (),
    decks: Sources = (),
    known_decks: bool = False,
    allow_illegal: bool = False,
    players: Texts = (),
    games: int | str | None = None,
    precision: float | str | None = None,
    tolerance: float | str | None = None,
    tier: str | None = None,
    fail_on: Texts = (),
    allow: Texts = (),
    seed: int | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    out: Source | None = None,
    force: bool = False,
    progress: bool = False,
) -> Result:
    """Play `games` games under each rule set, on the same deals.

    The tables are `rules`, `cards` and the game's own. With `out` they are saved, with plots.
    """
    request = Request("simulate", locals())
    return request.carry_out(request.plan(request.job(request.rule_sets())))
