"""Chaotic's card columns and rule options."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from typing import Any

from simulator.effects.columns import EFFECT, TEXT, effect_in_play
from simulator.games.chaotic.cards.attributes import (
    DISCIPLINES,
    ELEMENTS,
    GENERIC,
    TRIBES,
    is_print,
    read_loyalty,
    without_print_note,
)
from simulator.games.game import bundled_folder
from simulator.inputs.cells import as_text, find_choice, fits, parse_cell
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import listing, quote
from simulator.inputs.schema import Cell, Column, Kind, Schema
from simulator.inputs.specs.rules import Option, RuleBook

TYPES = ("creature", "battlegear", "mugic", "attack", "location")
STATS = (*DISCIPLINES, "energy")
ARMIES = tuple(accumulate(range(1, 15)))

_NEEDED = {"creature": STATS, "attack": ("bp",)}
_NUMBERS = {"creature": STATS, "attack": ("bp", "base", *ELEMENTS)}
_IN_PLAY = {
    "creature": ("tribe", "subtypes", "counters", "elements", "unique", "loyal", "legendary"),
    "battlegear": ("unique", "loyal", "legendary"),
    "mugic": ("tribe", "cost", "unique"),
    "attack": ("base", *ELEMENTS, "unique"),
    "location": ("initiative", "subtypes", "unique"),
}
_SUBNAMES = ("subname", "sub_name", "subtitle", "sub_title", "epithet")
_TYPE = Column(
    "type",
    Kind.CHOICE,
    ("kind",),
    required=True,
    choices={**{name: name for name in TYPES}, "gear": "battlegear"},
)


def _is_unfinished(cells: Mapping[str, str]) -> bool:
    """A row without stats, or one that the community database marks as never made."""
    if cells.get("name", "").startswith("(Unused)") or cells.get("tribe") == "?":
        return True
    numbers = _NUMBERS.get(find_choice(cells.get("type", ""), _TYPE) or "")
    return numbers is not None and not any(cells.get(name) for name in (*numbers, "effect"))


def _in_play(cards: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    for card in cards:
        yield from _IN_PLAY[card["type"]]
    yield from effect_in_play(cards)


def _derive(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    return _full_name(cells) | _counters(cells) | _elements(cells)


def _counters(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """A creature's "mugic". It is no alias, since a list of mugic may head its names so."""
    key = next((key for key in ("mugic", "stats_mugic", "stat_mugic") if key in cells), None)
    is_creature = find_choice(as_text(cells.get("type", "")), _TYPE) == "creature"
    if key and is_creature and "counters" not in cells:
        is_number = fits(cells[key], SCHEMA.by_name["counters"])
        return {"counters": cells[key], key: cells[key]} if is_number else {}
    return {}


def _full_name(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    name = as_text(cells["name"]).strip()
    subname = next((as_text(cells[key]).strip() for key in _SUBNAMES if cells.get(key)), "")
    is_blank = not fits(subname, Column("subname", Kind.WORD, required=True))
    if not name or is_blank or fold(subname) in fold(name.partition(",")[2]):
        return {}
    return {"name": f"{name}, {subname}"} | {key: cells[key] for key in _SUBNAMES if key in cells}


def _elements(cells: Mapping[str, Cell]) -> dict[str, Cell]:
    """From a field for each element: a creature's are flags, and an attack's are damage."""
    keys = {
        key: name
        for name in ELEMENTS
        for key in (f"element_{name}", f"elements_{name}")
        if key in cells
    }
    nested, read = {keys[key]: cells[key] for key in keys}, {key: cells[key] for key in keys}
    card_type = find_choice(as_text(cells.get("type", "")), _TYPE)
    if card_type == "attack":
        damage = {name: cell for name, cell in nested.items() if name not in cells}
        are_numbers = all(fits(cell, SCHEMA.by_name[name]) for name, cell in damage.items())
        return damage | read if are_numbers else {}
    flat = {name: cells[name] for name in ELEMENTS if name in cells}
    flags = [(cell, Column(name, Kind.FLAG)) for name, cell in (flat | nested).items()]
    if card_type != "creature" or cells.get("elements") or not any(cell for cell, _ in flags):
        return {}
    if not all(fits(*flag) for flag in flags):
        return {}
    held = tuple(column.name for cell, column in flags if parse_cell(cell, column))
    return {"elements": held, **read, **dict.fromkeys(flat, "")}


def _check_card(card: Mapping[str, Any]) -> Iterator[str]:
    if missing := [name for name in _NEEDED.get(card["type"], ()) if card[name] is None]:
        yield f"this {card['type']} needs a number for {listing(missing)}."
    for word in card["elements"]:
        if fold(word) not in ELEMENTS:
            hint = suggest(word, ELEMENTS) or " Put commas between elements."
            yield f"{quote(word)} is not one of the elements {listing(ELEMENTS)}.{hint}"
    if card["loyal"] and not read_loyalty(card["loyal"], card["tribe"]):
        yield (
            f"loyal is {quote(card['loyal'])}, which names no tribe. Write one of "
            f"{listing(TRIBES)}, or yes on a card that has a tribe of its own."
        )


SCHEMA = Schema(
    columns=(
        _TYPE,
        Column("set", Kind.WORD),
        Column(
            "tribe",
            Kind.CHOICE,
            choices={**{name: name for name in (*TRIBES, GENERIC)}, "Tribeless": GENERIC},
        ),
        Column("subtypes", Kind.TEXT, ("types", "subtype")),
        *(Column(name, Kind.INTEGER, high=500) for name in STATS),
        Column("counters", Kind.INTEGER, ("mugic ability", "mugic counters"), high=50),
        Column("elements", Kind.LIST, ("element",)),
        Column("bp", Kind.INTEGER, ("build points", "build cost"), high=100),
        *(
            Column(name, Kind.INTEGER, (f"{name} damage",), low=-200, high=200)
            for name in ("base", *ELEMENTS)
        ),
        Column("cost", Kind.INTEGER, ("mugic cost",), high=50, blanks=("X",)),
        Column("initiative", Kind.TEXT),
        Column("unique", Kind.FLAG),
        Column("loyal", Kind.TEXT, blanks=("0", "no", "n", "false", "none", "n/a", "-")),
        Column("legendary", Kind.FLAG),
        EFFECT,
        TEXT,
        Column("brainwashed", Kind.TEXT),
    ),
    variant="set",
    reprints=True,
    short_name=without_print_note,
    sheet_column="type",
    is_unfinished=_is_unfinished,
    check=_check_card,
    subtype_column="subtypes",
    derive=_derive,
    in_play=_in_play,
    labels=("rarity", "reprints"),
    is_print=is_print,
)


def _contradictions(values: Mapping[str, Any]) -> Iterator[str]:
    if values["army"] not in ARMIES:
        yield f"army must fill a triangle: one of {listing(map(str, ARMIES), len(ARMIES))}."
    if not any(values[f"{name}-cards"] for name in DISCIPLINES):
        yield "the Discipline deck is empty. Raise courage-cards, or one of the other three."
    for name in ("power-min", "power-max"):
        if values[name] % 5:
            yield f"{name} must be a multiple of five."
    if values["power-min"] > values["power-max"]:
        yield "power-min must not be above power-max."


RULE_BOOK = RuleBook(
    options=(
        Option("army", 6, "Creatures a side, a triangular number", low=1, high=ARMIES[-1]),
        Option("attacks", 20, "Cards in the attack deck", high=60),
        Option("build-points", 20, "The most that the attacks may cost together", high=300),
        Option("locations", 10, "Cards in the location deck", high=60),
        Option("gear", True, "Each creature has a battlegear"),
        Option("mugic", True, "A deck has a mugic for each creature"),
        Option("text", True, "Card text applies"),
        Option("activated", True, "Activated abilities can be used"),
        Option("must-move", True, "A player must move a creature if able"),
        Option("striker-priority", False, "The striker may respond first to its own attack"),
        Option("order-triggers", False, "A player orders their own simultaneous triggers"),
        Option("scans", "mid", "Stats within the scan range", ("mid", "min", "max", "random")),
        Option("elements-last", "combat", "How long a gained element lasts", ("combat", "turn")),
        Option("battle", "strikes", "Attack cards, or the online variant's", ("strikes", "ocg")),
        Option("max-turns", 500, "Turns before a game is cut off as a draw", low=1, high=10_000),
        *(
            Option(f"{name}-cards", 1, f"ocg: {name} cards in the Discipline deck", high=100)
            for name in DISCIPLINES
        ),
        Option("power-min", 5, "ocg: the lowest Power card", low=5, high=200),
        Option("power-max", 25, "ocg: the highest Power card", low=5, high=200),
        Option("first-draw", "attacker", "ocg: who draws first", ("attacker", "defender")),
    ),
    folder=bundled_folder("chaotic") / "rules",
    default="6v6",
    check=_contradictions,
    flags=("unique", "loyal", "legendary"),
)
