"""`compare`: what if this card, rule or sheet were different?"""

import os
from dataclasses import replace
from typing import Unpack

from simulator.api.loading import Cards, listed
from simulator.api.options import BatchOptions, PoolOptions, Sources, Texts, spelt_out
from simulator.api.request import Request
from simulator.errors import InputError
from simulator.inputs.files import Source
from simulator.inputs.problems import Problems, quote, said_once
from simulator.result import Result
from simulator.runs.job import Job
from simulator.studies.commands.compare import BASELINE


@spelt_out
@said_once()
def compare(
    game: str,
    *,
    vs_rules: Texts = (),
    vs_cards: Sources = (),
    vs_patch: Texts = (),
    **options: Unpack[BatchOptions],
) -> Result:
    """Play a baseline and each variant on the same deals.

    The tables are `variants` and `card_shifts`, and `rules` and `cards` for each.
    """
    request = Request(
        "compare", game, options, vs_rules=vs_rules, vs_cards=vs_cards, vs_patch=vs_patch
    )
    base = request.one_rule_set()
    job = request.job([base])
    spec = (*listed(options["rules"]), request.game.rule_book.default)[0]
    changes: list[tuple[str, str, PoolOptions]] = [
        *(
            (text, f"{spec},{text.replace(' && ', ',')}", PoolOptions())
            for text in listed(vs_rules)
        ),
        *(
            (os.fspath(path), spec, PoolOptions(cards=_sheets(path), patch=()))
            for path in listed(vs_cards)
        ),
        *(
            (text, spec, PoolOptions(patch=[*listed(options["patch"]), text]))
            for text in listed(vs_patch)
        ),
    ]
    if not changes:
        raise InputError("There is nothing to compare. Add --vs-rules, --vs-cards or --vs-patch.")
    variants: dict[str, Job] = {}
    problems = Problems()
    pool: PoolOptions = options
    for label, own_spec, changed in changes:
        if label in (*variants, BASELINE):
            raise InputError(f"Two variants are called {quote(label)}.")
        with problems.gather(f"The variant {quote(label)}: "):
            loaded = Cards.load(game, pool | changed) if changed else request.loaded
            variants[label] = replace(
                request.job(loaded.rule_sets(own_spec, options["ban"]), loaded), seed=job.seed
            )
    problems.raise_any()
    return request.carry_out(request.plan(job, variants=variants))


def _sheets(source: Source) -> Sources:
    return source.split(" && ") if isinstance(source, str) else source
