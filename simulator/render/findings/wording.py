"""What the findings' sentences share."""

from collections.abc import Iterable
from typing import NamedTuple

from simulator.result import Result


class Finding(NamedTuple):
    topic: str
    size: float
    text: str


def scope(result: Result, rules: str | None, player: str = "") -> str:
    """As in " in scripted play under ff8". The rules are named only where a run has several."""
    has_several = "rules" in result and result["rules"].height > 1
    return f" in {player} play" * bool(player) + f" under {rules}" * has_several


def series(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}" if others else last
