"""`games`: what there is to play."""

from simulator.api.results import Call, Columns, frames
from simulator.api.sources.loading import Cards
from simulator.api.sources.opponents import opponents_of
from simulator.games import find_game, game_names, open_game
from simulator.games.game import Game, Row
from simulator.inputs.specs.rules import Option, OptionValue, read_rules
from simulator.result import Result
from simulator.runs.players import describe_players

OVERVIEW: dict[str, Columns] = {"games": {"game": str, "title": str, "summary": str}}
DETAILS: dict[str, Columns] = {
    "rule_sets": {"name": str, "default": bool, "description": str},
    "options": {"name": str, "default": str, "values": str, "description": str},
    "card_sets": {"name": str, "default": bool, "cards": int},
    "decks": {"name": str, "cards": int},
    "opponents": {"name": str, "rules": str},
    "players": {"spec": str, "description": str},
}


def list_games(game: str | None = None) -> Result:
    """The games; or for one, its rule sets, options, card sets, decks and players."""
    call = Call()
    if game is None:
        games = map(find_game, game_names())
        rows = [{"game": each.name, "title": each.title, "summary": each.summary} for each in games]
        return call.result(None, frames(OVERVIEW, {"games": rows}))
    found = open_game(game)
    return call.result(found, frames(DETAILS, _details(found)))


def _details(game: Game) -> dict[str, list[Row]]:
    book = game.rule_book
    defaults = read_rules(None, book)
    sets = {name: Cards.load(game, {"cards": name}) for name in game.shelf("sets")}
    decks = (deck for name in game.shelf("decks") for deck in sets[game.default_cards].decks(name))
    return {
        "rule_sets": [
            {"name": name, "default": name == book.default, "description": description}
            for name, description in book.sets().items()
        ],
        "options": [
            {
                "name": option.name,
                "default": _written(defaults[option.name]),
                "values": _values(option),
                "description": option.help,
            }
            for option in book.options
        ],
        "card_sets": [
            {"name": name, "default": name == game.default_cards, "cards": len(loaded.pool)}
            for name, loaded in sets.items()
        ],
        "decks": [{"name": deck.name, "cards": len(deck.cards)} for deck in decks],
        "opponents": [{"name": each.name, "rules": each.rules} for each in opponents_of(game)],
        "players": [player._asdict() for player in describe_players(game)],
    }


def _written(value: OptionValue) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return "none" if value is None else str(value)


def _values(option: Option) -> str:
    if isinstance(option.default, bool):
        return "switch"
    return ", ".join(option.choices) or f"{option.low:g} to {option.high:g}"
