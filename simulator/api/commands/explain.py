"""`explain`: how strong one card is, and why."""

from typing import Unpack

from simulator.api.options import ExplainOptions, spelt_out
from simulator.api.request import Request
from simulator.errors import InputError
from simulator.inputs.problems import quote
from simulator.result import Result


@spelt_out
def explain(game: str, card: str, **options: Unpack[ExplainOptions]) -> Result:
    """Study one card, with the whole budget.

    The tables are those of `report` that its view of a card is made from, cut down to this card.
    """
    request = Request("explain", game, options, card=card)
    if options["precision"] is not None:
        raise InputError("explain takes no --precision. Give -n or --effort.")
    loaded, rules, effort = (
        request.loaded,
        request.one_rule_set(),
        request.effort(options["effort"]),
    )
    if (index := loaded.pool.find(card)) is None:
        raise InputError(loaded.unknown(card))
    loaded.refuse_unsupported([rules], [index])
    job, levels = request.with_levels(request.job([rules]), options["skills"])
    name = loaded.pool[index].name
    if index in job.conditions(rules).banned:
        raise InputError(f"{quote(name)} is not allowed under {quote(rules.label)}.")
    if job.field and not any(index in each.deck.cards for each in job.field):
        raise InputError(f"No deck of the field holds {quote(name)}. Leave out --field.")
    if len(set(job.players)) > 1:
        raise InputError("explain takes one --player. Add levels of play with --skill.")
    settings = {"effort": effort, "skills": levels, "sized": request.is_sized, "focus": [name]}
    return request.carry_out(request.plan(job, settings=settings))
