"""`compare`: what if this card, rule or sheet were different?"""

from typing import Unpack

from simulator.api.options import CompareOptions, spelt_out
from simulator.api.request import Request
from simulator.api.variants import read_variants
from simulator.errors import InputError
from simulator.inputs.problems import said_once
from simulator.result import Result


@spelt_out
@said_once()
def compare(game: str, **options: Unpack[CompareOptions]) -> Result:
    """Play a baseline and each variant on the same deals.

    The tables are `variants` and `card_shifts`, and `rules` and `cards` for each.
    """
    request = Request("compare", game, options)
    job = request.job([request.one_rule_set()])
    if not (variants := read_variants(request, job, options)):
        raise InputError(
            "There is nothing to compare. Add --vs-rules, --vs-cards, --vs-patch or --vs-ban."
        )
    return request.carry_out(request.plan(job, variants=variants))
