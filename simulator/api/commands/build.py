"""`build`: the strongest deck against a field."""

from dataclasses import replace
from typing import Unpack

from simulator.api.options import DeckOptions, Sources, Texts, spelt_out
from simulator.api.planning import deck_field
from simulator.api.request import Request
from simulator.api.sources.loading import Cards, listed
from simulator.errors import InputError
from simulator.inputs.files import Source
from simulator.result import Result
from simulator.studies.decks.confirming import ready_to_confirm


@spelt_out
def build(
    game: str,
    *,
    against: Sources = (),
    collection: Source | None = None,
    include: Texts = (),
    **options: Unpack[DeckOptions],
) -> Result:
    """Search for the strongest legal deck, starting from the one in `decks` if there is one.

    `games` is the whole search's. The tables are `built` and `scores`, and with `out` the list is
    `deck.txt`.
    """
    request = Request(
        "build", game, options, against=against, collection=collection, include=include
    )
    loaded = request.loaded
    if request.game.shared_deck:
        raise InputError(f"In {request.game.title} both sides draw from one deck. Try tune.")
    if len(listed(options["decks"])) > 1:
        raise InputError("build starts from one --deck. Name opponents with --against.")
    if listed(against) and options["field"] is not None:
        raise InputError("--against and --field both name the opponents. Give one of them.")
    if options["opponent"] is not None and listed(against):
        raise InputError("--against and --opponent both name the opponents. Give one of them.")
    if unknown := [name for name in listed(include) if loaded.pool.find(name) is None]:
        raise InputError(*(f"--include: {loaded.unknown(name)}" for name in unknown))
    rule_set = request.one_rule_set()
    names = (loaded.pool[loaded.pool.index(name)].name for name in listed(include))
    if outside := [name for name in names if name in rule_set.outside]:
        raise InputError(
            *(f'--include: {name} is outside the format "{rule_set.label}".' for name in outside)
        )
    settings = {
        "collection": None if collection is None else _owned(loaded, collection),
        "include": list(listed(include)),
        "sized": request.is_sized,
    }
    field = tuple(deck_field(loaded, rule_set, listed(against), allow_illegal=True))
    job = ready_to_confirm(request.job([rule_set]))
    if opponent := job.decks[1]:
        field, job = (opponent,), replace(job, decks=(job.decks[0], None))
    return request.carry_out(request.plan(job, decks=field, settings=settings))


def _owned(loaded: Cards, source: Source) -> list[str]:
    """A name for each copy. Cards that --where left out are no mistake."""
    lists = loaded.decks(source)
    problems = [each.error for each in lists if each.error]
    missing = (name for each in lists for name in each.unknown if loaded.whole.find(name) is None)
    problems += (f"--collection: {loaded.unknown(name)}" for name in dict.fromkeys(missing))
    if problems:
        raise InputError(*problems)
    return [loaded.pool[card].name for each in lists for card in each.cards]
