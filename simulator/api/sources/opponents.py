"""A game's bundled computer opponents, each with its rules and its deck."""

import csv
from functools import cache
from typing import NamedTuple

from simulator.api.options import Sources, Texts
from simulator.api.sources.loading import Cards, listed
from simulator.errors import InputError
from simulator.games import open_game
from simulator.games.game import Game
from simulator.inputs.names import NameIndex, fold, suggest
from simulator.inputs.problems import listing, quote
from simulator.runs.trials import FixedDeck

_EDITION = "ffxiv"  # Their rule set, and their card set.


class Opponent(NamedTuple):
    name: str
    switches: list[str]
    fixed: list[str]
    drawn: list[str]

    @property
    def rules(self) -> str:
        return ",".join([_EDITION, *self.switches])


@cache
def opponents_of(game: Game) -> list[Opponent]:
    path = game.folder / "opponents.csv"
    rows = csv.reader(path.read_text("utf-8").splitlines()[1:]) if path.exists() else ()
    return [
        Opponent(name, switches.split(), fixed.split(" | "), drawn.split(" | ") if drawn else [])
        for name, switches, fixed, drawn in rows
    ]


def find_opponent(game: Game, name: str) -> Opponent:
    """By its name, or by a part of it that no other has."""
    if not (every := opponents_of(game)):
        raise InputError(f"{game.title} has no computer opponents. Name a deck with --deck.")
    places = NameIndex((each.name, at) for at, each in enumerate(every)).matches(name)
    found = [every[at] for at in places] or [e for e in every if fold(name) in fold(e.name)]
    if len(found) == 1:
        return found[0]
    names = [each.name for each in found or every]
    hint = f" It could be {listing(names)}." if found else suggest(name, names)
    raise InputError(
        f"There is no opponent {quote(name)}.{hint} evenhand games {game.name} lists them."
    )


def against(game: str | Game, name: str, cards: Sources, specs: Texts) -> tuple[Sources, list[str]]:
    """The cards and the rule specs to play with. A spec's switches come after the opponent's."""
    found = open_game(game)
    opponent, rule_sets, joined = find_opponent(found, name), found.rule_book.sets(), []
    for spec in listed(specs) or [""]:
        first, _, rest = (part.strip() for part in spec.partition(","))
        is_based = first.lower() in rule_sets or first.lower().endswith(".toml")
        base, more = (first, rest) if is_based else (_EDITION, spec.strip())
        joined.append(",".join(filter(None, [base, *opponent.switches, more])))
    return listed(cards) or _EDITION, joined


def opponent_deck(loaded: Cards, name: str) -> FixedDeck:
    """The limits on a player's hand do not bind it."""
    opponent = find_opponent(loaded.game, name)
    names = [*opponent.fixed, *opponent.drawn]
    if unknown := [card for card in names if loaded.pool.find(card) is None]:
        raise InputError(*(f"{opponent.name}'s deck: {loaded.unknown(card)}" for card in unknown))
    return FixedDeck(opponent.name, tuple(map(loaded.pool.index, names)), len(opponent.fixed))
