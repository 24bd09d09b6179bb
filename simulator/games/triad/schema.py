"""Triple Triad's card columns and rule options."""

from collections.abc import Iterator, Mapping
from itertools import combinations

from simulator.games.game import bundled_folder
from simulator.inputs.schema import Column, Kind, Schema
from simulator.inputs.specs.rules import Option, OptionValue, RuleBook

SIDES = ("north", "east", "south", "west")
DRAW_RULES = ("sudden-death", "deathmatch", "first-capture")
TRADES = ("none", "one", "diff", "direct", "all")
MAX_LEVEL = 1000

_ALIASES = (("top", "up", "n"), ("right", "e"), ("bottom", "down", "s"), ("left", "w"))
_PLAIN = ("normal", "default", "basic", "standard", "regular")

SCHEMA = Schema(
    columns=(
        *(
            Column(side, Kind.INTEGER, aliases, required=True, low=1, high=10, ace=True)
            for side, aliases in zip(SIDES, _ALIASES, strict=True)
        ),
        Column("level", Kind.INTEGER, ("lv", "lvl"), high=MAX_LEVEL),
        Column("stars", Kind.INTEGER, ("star", "rarity"), low=1, high=5),
        Column(
            "element",
            Kind.WORD,
            blanks=("N", "0"),
            placeholders=(*_PLAIN, "noelement", "nonelemental"),
        ),
        Column(
            "type",
            Kind.WORD,
            blanks=("0",),
            placeholders=(*_PLAIN, "notype", "untyped", "typeless"),
        ),
        Column("set", Kind.TEXT),
    ),
    variant="set",
    draws_hands=True,
)

_EXCLUSIVE = (("open", "three-open"), ("ascension", "descension"), ("order", "chaos"), DRAW_RULES)
_WHEEL = (
    *("open", "three-open", "same", "plus", "reverse", "fallen-ace", "ascension", "descension"),
    *("order", "chaos", "swap", "sudden-death"),
)


def _implied(name: str, values: Mapping[str, OptionValue]) -> Mapping[str, OptionValue]:
    turns_on_same = name == "same-wall" and values[name] and values["edition"] != "ff8-console"
    return {"same": True} if turns_on_same else {}


def _contradictions(values: Mapping[str, OptionValue]) -> Iterator[str]:
    for group in _EXCLUSIVE:
        chosen = [name for name in group if values[name]]
        if len(chosen) > 1:
            yield f"{' and '.join(chosen)} contradict each other. Turn one off, as no-{chosen[0]}."
    if values["draft"] and values["max-total-level"] is not None:
        yield "draft gives one card of each star rank, so max-total-level cannot apply."
    if next(spins_of(values), None) is None:
        yield "too few switches are off for roulette to draw from."


def spins_of(values: Mapping[str, OptionValue]) -> Iterator[tuple[str, ...]]:
    """The switches that Roulette may add together. With it off, that is only none."""
    for added in combinations(
        [name for name in _WHEEL if not values[name]], int(values["roulette"] or 0)
    ):
        on = {*added, *(name for name, value in values.items() if value is True)}
        if not added or all(len(on.intersection(group)) < 2 for group in _EXCLUSIVE):
            yield added


RULE_BOOK = RuleBook(
    options=(
        Option(
            "edition",
            "ff8",
            "How Same and Plus work, and which hands are legal",
            choices=("tabletop", "ff8", "ff8-console", "ffxiv"),
        ),
        Option("open", False, "Both hands are visible", aliases=("all-open",)),
        Option("three-open", False, "Three random cards of each hand are visible"),
        Option("random", False, "The hand is five random cards of the deck"),
        Option("same", False, "Two or more equal touching sides capture"),
        Option("same-wall", False, "Same, with a printed 10 facing a wall as a match"),
        Option("plus", False, "Two or more equal sums of touching sides capture"),
        Option("combo", True, "Cards taken by Same or Plus capture in turn"),
        Option("elemental", False, "Marked cells give +1 to their element and -1 to other cards"),
        Option("element-chance", 0.3, "The chance that a cell is marked", high=1),
        Option("reverse", False, "Lower captures higher"),
        Option("fallen-ace", False, "A 1 captures a 10; under reverse, a 10 captures a 1"),
        Option("ascension", False, "+1 for each card of the same type on the board"),
        Option("descension", False, "-1 for each card of the same type on the board"),
        Option("order", False, "Cards are played in deck order"),
        Option("chaos", False, "Cards are played in a random order"),
        Option("swap", False, "One random card of each hand is exchanged"),
        Option("roulette", 0, "Each deal draws so many more switches", high=2, stacks=True),
        Option("draft", False, "A side without a deck picks a card of each star rank from offers"),
        Option("sudden-death", False, "Replay a draw, each with the cards of their colour"),
        Option("deathmatch", False, "Replay a draw with the same hands"),
        Option("first-capture", False, "Replay a draw until the first capture"),
        Option("max-rounds", 20, "Rounds before a replayed draw stands", low=1, high=1000),
        Option("trade", "none", "What the winner takes", choices=TRADES),
        Option("max-level", None, "The highest level of a card", high=MAX_LEVEL, kind=int),
        Option(
            "max-total-level",
            None,
            "The most levels in a hand",
            low=1,
            high=5 * MAX_LEVEL,
            kind=int,
        ),
    ),
    folder=bundled_folder("triad") / "rules",
    default="ff8",
    implied=_implied,
    check=_contradictions,
)
