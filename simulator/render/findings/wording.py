"""What the findings' sentences share."""

from collections.abc import Iterable
from typing import NamedTuple

from simulator.render.reading import has_fixed_deck, main_player
from simulator.result import Result


class Finding(NamedTuple):
    topic: str
    size: float
    text: str


def scope(
    result: Result, rules: str | None, player: str | None = None, *, decks: bool = True
) -> str:
    """What a finding is true of. `player` is the run's own unless given, and "" names none."""
    player = main_player(result) if player is None else player
    parts = {"cards": result.run["pool"], "rules": rules, "player": player}
    if decks and has_fixed_deck(result):
        drawn = "the field" if result.run.get("field") else "random"
        parts["decks"] = " vs ".join(deck or drawn for deck in result.run["decks"])
    return "[" + ", ".join(f"{name} {value}" for name, value in parts.items() if value) + "]"


def series(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
