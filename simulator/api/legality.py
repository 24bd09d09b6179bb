"""`check`: are these decks legal?"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from simulator.api.loading import Cards, Sources, Texts, listed
from simulator.api.results import Call, Columns, frames
from simulator.errors import InputError
from simulator.games import find_game
from simulator.games.game import Conditions, Row, Violation
from simulator.inputs.decks.lists import DeckList
from simulator.inputs.files import Source
from simulator.inputs.problems import notice
from simulator.inputs.specs.rules import Rules
from simulator.result import Result

TABLES: dict[str, Columns] = {
    "decks": {"deck": str, "legal": bool, "rules": str, "cards": int},
    "violations": {"deck": str, "code": str, "card": str, "message": str, "rules": str},
}


def check(
    game: str,
    decks: Sources = (),
    *,
    cards: Sources = (),
    columns: str | None = None,
    where: str | None = None,
    patch: Texts = (),
    rules: Texts = (),
    ban: Source | None = None,
) -> Result:
    """Every violation of every deck, under each rule set. An illegal deck raises no error.

    With no decks, a game whose deck is shared checks the one that its card sheet describes.
    """
    call = Call(
        decks=decks, cards=cards, columns=columns, where=where, patch=patch, rules=rules, ban=ban
    )
    loaded = Cards.load(find_game(game), cards, columns, where, patch)
    lists = named_apart([deck for source in listed(decks) for deck in loaded.decks(source)])
    if not listed(decks) and loaded.game.shared_deck:
        lists = [sheet_deck(loaded)]
    if not lists:
        raise InputError(f"There are no decks to check. Name one: check {game} DECK.")

    rows: dict[str, list[Row]] = {"decks": [], "violations": []}
    for rule_set in loaded.rule_sets(rules, ban):
        for deck in lists:
            found = list(violations(loaded, rule_set, deck))
            warn(loaded, rule_set, deck)
            whose = {"deck": deck.name, "rules": rule_set.label}
            size = len(deck.cards) + len(deck.unknown)
            rows["decks"].append({**whose, "legal": not found, "cards": size})
            rows["violations"] += [{**whose, **violation._asdict()} for violation in found]
    return call.result(loaded.game, frames(TABLES, rows), pool=loaded.name)


def sheet_deck(loaded: Cards) -> DeckList:
    return DeckList(loaded.name, loaded.game.sheet_deck(loaded.pool), (), None, loaded.name)


def named_apart(decks: list[DeckList]) -> list[DeckList]:
    """Two entrants may both have sent "deck.txt"."""
    uses = Counter(deck.name for deck in decks)
    return [
        replace(deck, name=f"{deck.name} ({deck.origin})") if uses[deck.name] > 1 else deck
        for deck in decks
    ]


def violations(loaded: Cards, rules: Rules, deck: DeckList) -> Iterator[Violation]:
    if deck.error is not None:
        yield Violation("unreadable", None, deck.error)
        return
    game, pool = loaded.game, loaded.pool
    banned = game.banned_cards(pool, rules.banned)
    for name in dict.fromkeys(deck.unknown):
        yield Violation("unknown-card", name, loaded.unknown(name))
    for card in dict.fromkeys(deck.cards):
        if card in banned and not game.ignores(pool[card], rules):
            yield Violation("banned", pool[card].name, f"{pool[card].name} is banned.")
    for broken in game.violations(Conditions(pool, rules, banned), deck):
        # One card may refer to another that --where left out, which is no misspelling.
        if broken.code != "unknown-card" or loaded.whole.find(broken.card or "") is None:
            yield broken


def warn(loaded: Cards, rules: Rules, deck: DeckList) -> None:
    for warning in loaded.game.warnings(Conditions(loaded.pool, rules), deck):
        notice(f'The deck "{deck.name}", under "{rules.label}": {warning}')
