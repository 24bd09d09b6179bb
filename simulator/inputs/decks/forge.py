"""Forge's .dck files: a `[metadata]` section, and then sections of card lines."""

import re

from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.drafts import Draft
from simulator.inputs.decks.text import text_drafts
from simulator.inputs.names import fold, tidy

_SECTION = re.compile(r"\[([^\[\]]+)\]")
_SETTINGS = {"metadata", "quest"}


def is_forge(text: str) -> bool:
    return re.search(r"(?im)^[ \t]*\[metadata\][ \t]*$", text) is not None


def forge_draft(text: str, origin: str, pool: Pool | None) -> Draft:
    name, section, lines = "", "", []
    for line in map(tidy, text.split("\n")):
        if heading := _SECTION.fullmatch(line):
            section = fold(heading[1])
        key, _, value = line.partition("=")
        if section == "metadata" and fold(key) == "name":
            name = value.strip()
        is_skipped = section in _SETTINGS or (heading and pool is None)
        lines.append("" if is_skipped else line)
    whole = Draft(name, is_evident=True)
    for draft in text_drafts(lines, origin, pool):
        whole.absorb(draft)
    return whole
