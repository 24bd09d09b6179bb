"""Deck lists of one card a line."""

import re

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.drafts import MAX_LINE_LENGTH, Draft
from simulator.inputs.decks.lines import is_counted, read_line, strip_comment, unknown_line
from simulator.inputs.decks.sections import (
    UNTAP_ZONE,
    commented_heading,
    is_drawn,
    is_fixed,
    is_heading,
    is_left_out,
    unmarked,
)
from simulator.inputs.formats.sheets import MAX_ROWS
from simulator.inputs.names import tidy

_DECK_TITLE = re.compile(r"(?i)(?:deck(?: name)?|name) ?: ?(?!\d+ cards)(.+)")
_LAYOUT = re.compile(r"LAYOUT (?:MAIN|SIDEBOARD):")  # Where XMage draws the cards.


def text_drafts(lines: list[str], origin: str, pool: Pool | None) -> list[Draft]:
    if len(lines) > MAX_ROWS:
        raise InputError(f"{origin}: is over the limit of {MAX_ROWS:,} lines.")
    drafts = [Draft()]
    is_untap = any(UNTAP_ZONE.fullmatch(line.strip()) for line in lines)
    left_out = is_headed_out = False  # A comment cannot end what a true heading began.
    for number, raw in enumerate(lines, 1):
        line = tidy(re.sub(r"(?<=\S)\t+(?=\d+\s*$)", ", ", raw))
        text, draft = strip_comment(line), drafts[-1]
        index = pool.find(line) if pool else None
        if pool and index is not None and pool[index].name == line:
            text = line
        elif not text or _LAYOUT.match(text):
            if pool and (heading := commented_heading(line, pool, bool(draft.lines))):
                left_out = is_headed_out or is_left_out(heading, pool)
            continue
        elif len(text) > MAX_LINE_LENGTH:
            raise InputError(f"{origin}, line {number}: is too long. Write one card a line.")
        elif pool and index is None and (card := unmarked(line[:MAX_LINE_LENGTH])):
            draft.left_out += read_line(card, pool) or [unknown_line(card)]
            continue
        found = read_line(line, pool, is_untap) if pool else None
        title = _DECK_TITLE.fullmatch(text)
        if found is None and (title or re.fullmatch(r"-{3,}|={3,}", text)):
            if draft.lines:
                drafts.append(Draft())
            drafts[-1].name = title[1] if title else drafts[-1].name
            left_out = is_headed_out = False
        elif found is None and pool and pool.schema.draws_hands and is_drawn(text):
            draft.fixed = len(draft.lines) if draft.fixed is None else draft.fixed
            left_out = is_headed_out = False
        elif found is None and pool and pool.schema.draws_hands and is_fixed(text):
            if draft.fixed is not None:
                raise InputError(f"{origin}, line {number}: list the fixed cards before the drawn.")
        elif found is None and _heads(text, pool):
            left_out = is_headed_out = is_left_out(text, pool)
        else:
            draft.add(found or [unknown_line(text) if pool else (text, 1)], left_out)
            draft.is_evident |= is_counted(text)
    return [draft for draft in drafts if draft.lines or draft.left_out or draft.name]


def _heads(text: str, pool: Pool | None) -> bool:
    if pool is None:
        return text.endswith(":")
    return is_heading(text, pool) or (is_left_out(text, pool) and not is_counted(text))
