"""`check`: are these decks legal?"""

from typing import Unpack

from simulator.api.options import RuleOptions, Sources, spelt_out
from simulator.api.results import Call, Columns, frames
from simulator.api.sources.legality import named_apart, sheet_deck, violations, warn
from simulator.api.sources.loading import Cards, listed
from simulator.errors import InputError
from simulator.games.game import Row
from simulator.result import Result

TABLES: dict[str, Columns] = {
    "decks": {"deck": str, "legal": bool, "rules": str, "cards": int},
    "violations": {"deck": str, "code": str, "card": str, "message": str, "rules": str},
}


@spelt_out
def check(game: str, decks: Sources = (), **options: Unpack[RuleOptions]) -> Result:
    """Every violation of every deck, under each rule set. An illegal deck raises no error.

    With no decks, a game whose deck is shared checks the one that its card sheet describes.
    """
    call = Call(decks=decks, **options)
    loaded = Cards.load(game, options, options["rules"])
    lists = named_apart([deck for source in listed(decks) for deck in loaded.decks(source)])
    if not lists and not loaded.game.shared_deck:
        raise InputError(f"There are no decks to check. Name one: check {game} DECK.")

    rows: dict[str, list[Row]] = {"decks": [], "violations": []}
    for rule_set in loaded.rule_sets(options["rules"], options["ban"]):
        for deck in lists or [sheet_deck(loaded, [rule_set])]:
            found = list(violations(loaded, rule_set, deck))
            warn(loaded, rule_set, deck)
            whose = {"deck": deck.name, "rules": rule_set.label}
            size = len(deck.cards) + len(deck.unknown)
            rows["decks"].append({**whose, "legal": not found, "cards": size})
            rows["violations"] += [{**whose, **violation._asdict()} for violation in found]
    return call.result(loaded.game, frames(TABLES, rows), pool=loaded.name)
