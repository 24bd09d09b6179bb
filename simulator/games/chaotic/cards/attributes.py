"""What a card's columns say about it, and what a rule set asks of a deck."""

import re
from collections.abc import Mapping
from typing import Any

from simulator.inputs.cards.pool import Card
from simulator.inputs.names import fold
from simulator.inputs.specs.rules import Rules

TRIBES = ("OverWorld", "UnderWorld", "Danian", "Mipedian", "M'arrillian")
GENERIC = "Generic"
MINION = "Minion"
ELEMENTS = ("fire", "air", "earth", "water")
DISCIPLINES = ("courage", "power", "wisdom", "speed")

_LOYAL_TO = {fold(word): word for word in (*TRIBES, MINION)}
_OWN_TRIBE = {"1", "10", "yes", "y", "true", "x", "loyal", "✓", "✔"}  # "1.0" folds to "10".


def tribe_of(card: Card) -> str:
    return card["tribe"] or GENERIC


def subtypes_of(card: Card) -> frozenset[str]:
    """Folded, and without the card's own tribe, which the community database repeats there."""
    words = re.findall(r"[^\s,;/]+", card["subtypes"] or "")
    return frozenset(map(fold, words)) - {fold(tribe_of(card))}


def elements_of(card: Card) -> frozenset[str]:
    """A creature's elements."""
    return frozenset(map(fold, card["elements"]))


def mugic_cost(card: Card) -> int | None:
    """None for a cost of X."""
    cost: int | None = card["cost"]
    return cost


def uses_x(card: Card) -> bool:
    """Whether its effect reads the counters spent on it."""
    return "spent" in fold(card["effect"] or "")


def without_print_note(name: str) -> str:
    """The name less a note such as that of "Torwegg, (Promo)"."""
    return re.sub(r",? ?\([^()]*\)$", "", name) or name


def _print_note(name: str) -> str:
    return name.removeprefix(without_print_note(name)).strip(", ()")


def printed_name(name: str) -> str:
    """What a card's prints share. A note of tribes is kept, as it marks another card."""
    is_of_tribes = all(fold(word) in _LOYAL_TO for word in _print_note(name).split("/"))
    return name if is_of_tribes else without_print_note(name)


def is_print(name: str, card: Mapping[str, Any]) -> bool:
    """Whether the name's note marks a misprint of the card, or a print from its `reprints`."""
    if printed_name(name) == name:
        return False
    note, sets = fold(_print_note(name)), re.findall(r"\w+", (card.get("reprints") or "").lower())
    is_of_a_set = note in (*sets, *(code.rstrip("0123456789") for code in sets))
    return is_of_a_set or "misprint" in note or "promo" in sets  # Promo notes name a shop or event.


def family_name(card: Card) -> str:
    """The name less its version: "Chaor" for "Chaor, The Fierce"."""
    return re.split(r"[,(]", card.base_name)[0].strip() or card.base_name


def family_of(card: Card) -> str:
    """The folded name that all of a card's versions and prints share."""
    return fold(family_name(card))


def read_loyalty(loyal: str, tribe: str | None) -> tuple[str, ...]:
    """The tribes that a `loyal` cell allows, and perhaps `MINION`. Empty if it is unreadable."""
    words = [tribe or GENERIC] if fold(loyal) in _OWN_TRIBE else re.split(r"(?i) or |[,;/]", loyal)
    keys = [fold(word).removeprefix("loyal").removesuffix("s") for word in words]
    if not all(key in _LOYAL_TO for key in keys):
        return ()
    allowed = [_LOYAL_TO[key] for key in keys]
    return tuple(dict.fromkeys([*allowed, MINION] if "M'arrillian" in allowed else allowed))


def loyalty_of(card: Card) -> tuple[str, ...]:
    """Empty for a card that is not Loyal."""
    return read_loyalty(card["loyal"], card["tribe"]) if card["loyal"] else ()


def admits(card: Card, creature: Card) -> bool:
    """Whether the card's loyalty, if it has one, allows this creature in its deck."""
    allowed = loyalty_of(card)
    if not allowed or tribe_of(creature) in allowed:
        return True
    return MINION in allowed and fold(MINION) in subtypes_of(creature)


def section_sizes(rules: Rules) -> dict[str, int]:
    """How many cards of each type a deck holds: 0 of a type that the rule set omits."""
    return {
        "creature": rules["army"],
        "battlegear": rules["army"] if rules["gear"] else 0,
        "mugic": rules["army"] if rules["mugic"] else 0,
        "attack": rules["attacks"] if rules["battle"] == "strikes" else 0,
        "location": rules["locations"],
    }
