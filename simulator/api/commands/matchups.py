"""`matchups`: decks against each other."""

from dataclasses import replace
from typing import Unpack

from simulator.api.options import PlayOptions, Sources, spelt_out
from simulator.api.planning import deck_field
from simulator.api.request import Request
from simulator.api.sources.loading import listed
from simulator.errors import InputError
from simulator.inputs.files import Source
from simulator.inputs.problems import said_once
from simulator.result import Result

_DEFAULT_SHARE = 10  # A pairing gets this many times fewer games than a batch does by default.


@spelt_out
@said_once()
def matchups(
    game: str, decks: Sources, *, focus: Source | None = None, **options: Unpack[PlayOptions]
) -> Result:
    """A round robin of `games` games a pairing, or with `focus` one deck against the others.

    The tables are `matchups` and `ratings`.
    """
    request = Request("matchups", game, options, decks=decks, focus=focus)
    allow_illegal = options["allow_illegal"]
    if request.game.shared_deck:
        raise InputError(
            f"In {request.game.title} both sides draw from one deck, so decks cannot meet. "
            "To weigh two, use compare with --vs-cards."
        )
    if len(set(listed(options["players"]))) > 1:
        raise InputError("matchups takes one --player, so that only the decks differ.")
    rule_set = request.one_rule_set()
    field, place = deck_field(request.loaded, rule_set, listed(decks), allow_illegal), None
    if focus is not None:
        named = [deck for deck in field if deck.name == focus]
        chosen = named or deck_field(request.loaded, rule_set, [focus], allow_illegal)
        if len(chosen) != 1:
            raise InputError(f"--focus {focus} holds {len(chosen)} decks. Name one.")
        if chosen[0] not in field:
            taken = any(deck.name == chosen[0].name for deck in field)
            field = [replace(chosen[0], name=chosen[0].name + " (focus)" * taken), *field]
        place = field.index(chosen[0]) if chosen[0] in field else 0
    if len(field) < 2:
        raise InputError("matchups needs at least two decks.")
    job = replace(request.job([rule_set]), decks=tuple(field[:2]))
    if options["games"] is None and options["precision"] is None:
        job = replace(job, deals=max(job.deals // _DEFAULT_SHARE, 50))
    return request.carry_out(request.plan(job, decks=tuple(field), settings={"focus": place}))
