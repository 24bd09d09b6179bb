"""Names and numbers as words. Imports nothing heavy: the command line loads it at start."""

import re
from collections.abc import Mapping
from typing import Any

# Control characters, line separators and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` on one line, with anything that a terminal would obey spelt out as an escape."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shorten(name: str, width: int) -> str:
    """Cut from the middle, as long names tend to differ at one end."""
    name = printable(name)
    if len(name) <= width:
        return name
    tail = (width - 3) // 3
    return f"{name[: width - 3 - tail]}...{name[len(name) - tail :]}"


def wrap(text: str, width: int) -> list[str]:
    """Lines of at most `width`, broken at spaces or after the commas of a rule spec."""
    lines = [""]
    for word in re.findall(r"(?:[^ ,]|,(?=\d{3}))+,? *|[ ,]", printable(text)):
        for start in range(0, len(word), width):
            piece = word[start : start + width]
            if lines[-1] and len(lines[-1] + piece.rstrip()) > width:
                lines.append("")
            lines[-1] += piece
    return [line.rstrip() for line in lines]


def natural_order(text: str | None) -> tuple[int, float, list[str | int]]:
    """A sort key: numbers by value, then text with "T2" before "T10", then the missing."""
    if text is None:
        return 2, 0, []
    if re.fullmatch(r"-?\d+(\.\d+)?", text):
        return 0, float(text), []
    parts = re.split(r"(\d+)", text.casefold())
    return 1, 0, [int(part) if place % 2 else part for place, part in enumerate(parts)]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def score_with_interval(row: Mapping[str, Any], column: str) -> str:
    """As in "47.1% (46.9 to 47.3)"; finer where one decimal would hide the width or the side."""
    score, low, high = (100 * row[column + end] for end in ("", "_low", "_high"))
    digits = 2 if high - low < 0.2 or 50 in (round(low, 1), round(high, 1)) else 1
    return f"{score:.{digits}f}% ({low:.{digits}f} to {high:.{digits}f})"


def leader(row: Mapping[str, Any], column: str, names: tuple[str, str]) -> str | None:
    """Whom a score favours: nobody, while its interval holds 50%."""
    if row[f"{column}_low"] > 0.5:
        return names[0]
    return names[1] if row[f"{column}_high"] < 0.5 else None


def tier_name(run: Mapping[str, Any]) -> str | None:
    """The column that gives tiers, or just "tier" where kinds of card differ in it."""
    name: str | None = run["tier"]
    return "tier" if name and " or " in name else name


def sides_differ(run: Mapping[str, Any]) -> bool:
    return len(set(run["players"])) > 1 or len(set(run["decks"])) > 1


def players_of(run: Mapping[str, Any]) -> str:
    """Who played, in a run that has many decks."""
    own, other = run["players"]
    if own == other:
        return f"Both sides: {own} player"
    return f"Side A: {own} player. Side B: {other} player"


def sides(run: Mapping[str, Any]) -> list[str]:
    """Who played with what: a line for both sides, or one for each."""
    kind = "shared deck" if run.get("shared_deck") else "deck"
    drawn = f"a field of {counted(run['field'], 'deck')}" if run.get("field") else "random decks"
    described = [
        f"{player} player, {drawn if deck is None else f'{kind} {deck}'}"
        for player, deck in zip(run["players"], run["decks"], strict=True)
    ]
    if sides_differ(run):
        return [f"Side A: {described[0]}", f"Side B: {described[1]}"]
    return [f"Both sides: {described[0]}"]


def level_name(player: str) -> str:
    """A player's spec, in a word or two."""
    return "guided search" if re.fullmatch(r"search:\d+,guide=learned", player) else player
