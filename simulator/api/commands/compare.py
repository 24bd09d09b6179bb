"""`compare`: what if this card, rule or sheet were different?"""

import os
from typing import Any

from simulator.api.loading import Cards, Sources, Texts, listed
from simulator.api.request import Request
from simulator.errors import InputError
from simulator.inputs.files import Source
from simulator.inputs.problems import Problems, quote
from simulator.result import Result
from simulator.runs.job import Job
from simulator.studies.compare import BASELINE


def compare(
    game: str,
    *,
    vs_rules: Texts = (),
    vs_cards: Sources = (),
    vs_patch: Texts = (),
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
    """Play a baseline and each variant on the same deals.

    The tables are `variants` and `card_shifts`, and `rules` and `cards` for each.
    """
    request = Request("compare", locals())
    base = request.one_rule_set()
    job = request.job([base])
    spec = (*listed(rules), request.game.rule_book.default)[0]
    changes: list[tuple[str, str, dict[str, Any]]] = [
        *((text, f"{spec},{text.replace(' && ', ',')}", {}) for text in listed(vs_rules)),
        *(
            (os.fspath(path), spec, {"cards": _sheets(path), "patch": ()})
            for path in listed(vs_cards)
        ),
        *((text, spec, {"patch": [*listed(patch), text]}) for text in listed(vs_patch)),
    ]
    if not changes:
        raise InputError("There is nothing to compare. Add --vs-rules, --vs-cards or --vs-patch.")
    variants: dict[str, Job] = {}
    problems = Problems()
    for label, own_spec, changed in changes:
        if label in (*variants, BASELINE):
            raise InputError(f"Two variants are called {quote(label)}.")
        with problems.gather(f"The variant {quote(label)}: "):
            loaded: Cards = request.load(**changed) if changed else request.loaded
            variants[label] = request.job(loaded.rule_sets(own_spec, ban), loaded, seed=job.seed)
    problems.raise_any()
    return request.carry_out(request.plan(job, variants=variants))


def _sheets(source: Source) -> Sources:
    return source.split(" && ") if isinstance(source, str) else source
