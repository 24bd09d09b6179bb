"""`meta`: the decks that good builders would settle on."""

from numbers import Integral
from typing import Unpack

from simulator.api.options import MetaOptions, Sources, spelt_out
from simulator.api.planning import deck_field
from simulator.api.request import Request
from simulator.api.sources.loading import listed
from simulator.api.variants import read_variants
from simulator.errors import InputError
from simulator.inputs.problems import said_once
from simulator.result import Result
from simulator.studies.decks.confirming import ready_to_confirm

MAX_BANS = 20


@spelt_out
@said_once()
def meta(
    game: str,
    *,
    effort: str | None = None,
    decks: Sources = (),
    suggest_bans: int | None = None,
    **options: Unpack[MetaOptions],
) -> Result:
    """Find the decks that good builders would settle on, for the baseline and each variant.

    The main tables are `archetypes`, `health`, `staples` and `bans`. With `out`, each archetype's
    list is in `decks/`, and other commands take the folder as their `field`.
    """
    request = Request("meta", game, options, effort=effort, decks=decks, suggest_bans=suggest_bans)
    if request.game.shared_deck:
        raise InputError(
            f"In {request.game.title} both sides draw from one deck, so players build none and "
            "there is no metagame. To balance that deck, use report and tune."
        )
    effort = request.effort(effort)
    bans = 0 if suggest_bans is None else suggest_bans
    if not isinstance(bans, Integral) or not 0 <= bans <= MAX_BANS:
        raise InputError(f"--suggest-bans must be from 0 to {MAX_BANS}, not {suggest_bans!r}.")
    if len(set(listed(options["players"]))) > 1:
        raise InputError("meta takes one --player, so that only the decks differ.")
    rules = request.one_rule_set()
    job = ready_to_confirm(request.job([rules]))
    plan = request.plan(
        job,
        variants=read_variants(request, job, options),
        decks=tuple(deck_field(request.loaded, rules, listed(decks), options["allow_illegal"])),
        settings={"effort": effort, "sized": request.is_sized, "bans": int(bans)},
    )
    return request.carry_out(plan)
