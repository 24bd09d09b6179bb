"""Lanes' card columns and rule options."""

from collections.abc import Iterator, Mapping

from simulator.effects.columns import EFFECT, TEXT, effect_in_play
from simulator.games.game import bundled_folder
from simulator.games.lanes.state import MAX_NUMBER, MAX_PILE, MAX_SHOP
from simulator.inputs.schema import Column, Kind, Schema, Value
from simulator.inputs.specs.rules import Option, RuleBook

TYPES = ("champion", "creature", "land", "item")
MULLIGANS = ("none", "once", "round")


def _check_card(card: Mapping[str, Value]) -> Iterator[str]:
    if card["type"] == "item" and card["price"] is None:
        yield "an item needs a price."


SCHEMA = Schema(
    columns=(
        Column(
            "type",
            Kind.CHOICE,
            ("kind",),
            required=True,
            choices={**{name: name for name in TYPES}, "object": "item"},
        ),
        Column("faction", Kind.WORD),
        Column("tags", Kind.LIST, ("tag", "subtypes")),
        Column("attack", Kind.INTEGER, ("atk", "attack points", "ap"), high=MAX_NUMBER, default=0),
        Column("gold", Kind.INTEGER, high=MAX_NUMBER, default=0),
        Column("price", Kind.INTEGER, ("cost",), high=MAX_NUMBER),
        EFFECT,
        TEXT,
    ),
    sheet_column="type",
    check=_check_card,
    subtype_column="tags",
    in_play=lambda cards: ("attack", "gold", "faction", "tags", *effect_in_play(cards)),
)

RULE_BOOK = RuleBook(
    options=(
        Option("crystals", 4, "Crystals that end the game", low=1, high=100),
        Option(
            "draw", "3/3/3", "A card after each turn, or three after every third", ("9", "3/3/3")
        ),
        Option("items", True, "Gold buys items from a shop"),
        Option("hand-size", 4, "Cards drawn to start, and for each round", low=1, high=20),
        Option("mulligan", "once", "How often a hand may be exchanged", MULLIGANS),
        Option(
            "refill",
            "up-to-four",
            "Each round, draw up to the hand size or that many more",
            ("up-to-four", "four"),
        ),
        Option("tiebreak", "total", "The item prices that break a tie", ("total", "dearest")),
        Option("max-rounds", 20, "Rounds before a game is cut off as a draw", low=1, high=1000),
        Option("deck-size", 30, "Cards in a deck, items aside", low=1, high=MAX_PILE),
        Option("copies", 3, "The most copies of a creature or land", low=1, high=MAX_PILE),
        Option("champions", 3, "The most champions in a deck", high=MAX_PILE),
        Option("shop-size", 6, "Different items in a shop", high=MAX_SHOP),
    ),
    folder=bundled_folder("lanes") / "rules",
    default="core",
)
