"""Deck lists in JSON and TOML."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from simulator.errors import InputError
from simulator.inputs.cards.headers import match_headers
from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.drafts import MAX_LINE_LENGTH, TABLE, Draft, record_line
from simulator.inputs.decks.lines import Line, read_line, unknown_line
from simulator.inputs.decks.sections import (
    is_fixed,
    is_left_out,
    is_marked_record,
    is_section_name,
    unmarked,
)
from simulator.inputs.formats.sheets import data_cell
from simulator.inputs.names import fold, tidy
from simulator.inputs.problems import listing, notice, quote
from simulator.inputs.schema import NAME

_REMARKS = {"tags", "notes", "comments", "meta", "metadata"}
_DRAWN = ("pool", "draw", "variable", "random", "optional", "possible")

_Entry = tuple[Line, bool]  # With whether it is left out.


def data_drafts(data: Any, origin: str, pool: Pool | None, name: str = "") -> list[Draft]:
    """JSON or TOML: one deck, a list of decks, or decks under their names."""
    if isinstance(data, list) and data and all(_is_whole_deck(item, pool) for item in data):
        return [
            draft
            for number, item in enumerate(data, 1)
            for draft in data_drafts(item, f"{origin}, deck {number}", pool)
        ]
    if isinstance(data, dict) and (parts := _parts(data)) and not _is_card(data, pool):
        titles = (data[key] for key in data if fold(key) in ("name", "title", "deckname", "deck"))
        name = next((tidy(title) for title in titles if isinstance(title, str)), name)
        sections = [key for key in parts if pool and is_section_name(key, pool)]
        if "decks" in parts:
            return data_drafts(parts["decks"], origin, pool)
        if not sections and not name and not (pool and _has_drawn_cards(parts)):
            return [
                draft
                for key, part in parts.items()
                for draft in data_drafts(part, f"{origin}, {quote(key)}", pool, key)
            ]
        return _sectioned(parts, origin, pool, name)
    draft = Draft(name)
    _add(draft, data, origin, pool)
    return [draft]


def _sectioned(parts: dict[str, Any], origin: str, pool: Pool | None, name: str) -> list[Draft]:
    """One deck, from its lists of cards."""
    aside = [key for key in parts if is_left_out(key, pool)]
    aside = aside if len(aside) < len(parts) else []
    kept = [key for key in parts if _may_hold_cards(key, parts[key], pool)]
    played = [key for key in kept or parts if key not in aside]
    if len(played) == 1 and isinstance(parts[played[0]], dict):
        drafts = data_drafts(parts[played[0]], origin, pool, name)
    elif pool and pool.schema.draws_hands and _has_drawn_cards(played):
        drafts = [Draft(name)]
        _add(drafts[0], [parts[key] for key in played if is_fixed(key)], origin, pool)
        drafts[0].fixed = len(drafts[0].lines)
        _add(drafts[0], [parts[key] for key in played if not is_fixed(key)], origin, pool)
    else:
        drafts = [Draft(name)]
        _add(drafts[0], [parts[key] for key in played], origin, pool)
    for key in aside:
        with suppress(InputError):
            drafts[0].left_out += [line for line, _ in _data_lines(parts[key], origin, pool)]
    sections = [key for key in played if pool and is_section_name(key, pool)]
    drafts[0].is_evident |= bool(sections)
    if len(played) > max(len(sections), 1) and drafts[0].fixed is None:
        drawn = " No card is fixed, and none is drawn." if _has_drawn_cards(played) else ""
        notice(f"{origin}: {listing(map(quote, played))} are merged into one list.{drawn}")
    unread = [key for key in parts if key not in played and key not in aside and parts[key]]
    if skipped := [quote(key) for key in unread if fold(key) not in _REMARKS]:
        notice(f"{origin}: skipped {listing(skipped)}, where no card of the pool is named.")
    return drafts


def _has_drawn_cards(keys: Collection[str]) -> bool:
    return any(map(is_fixed, keys)) and any(fold(key).startswith(_DRAWN) for key in keys)


def _add(draft: Draft, data: Any, origin: str, pool: Pool | None) -> None:
    with draft.problems.gather():
        for line, left_out in _data_lines(data, origin, pool):
            draft.add([line], left_out)


def _parts(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if isinstance(value, list | dict)}


def _is_card(data: dict[str, Any], pool: Pool | None) -> bool:
    """A card's record may hold lists too, such as its tags."""
    if pool is None or any(is_section_name(key, pool) for key in _parts(data)):
        return False
    return bool(pool.matches(str(data.get("name", ""))))


def _is_whole_deck(item: Any, pool: Pool | None) -> bool:
    if isinstance(item, list):
        return all(isinstance(each, str | dict) for each in item)
    if not isinstance(item, dict) or _is_card(item, pool):
        return False
    parts = _parts(item).items()
    return any(fold(key) == "cards" or _may_hold_cards(key, part, pool) for key, part in parts)


def _may_hold_cards(key: str, part: Any, pool: Pool | None) -> bool:
    """Tells a section of cards from a deck's tags or notes."""
    if pool is None:
        return False
    try:
        lines = _data_lines(part, key, pool)
        return is_section_name(key, pool) or any(pool.matches(name) for (name, _), _ in lines)
    except InputError:
        return is_section_name(key, pool)


def _data_lines(data: Any, origin: str, pool: Pool | None) -> Iterator[_Entry]:
    if isinstance(data, str) and len(data) <= MAX_LINE_LENGTH:
        line = tidy(data)
        if pool is None:
            yield (line, 1), False
        elif line:
            marked = None if pool.matches(line) else unmarked(line)
            for found in read_line(marked or line, pool) or [unknown_line(marked or line)]:
                yield found, marked is not None
    elif isinstance(data, list) and sorted(type(item).__name__ for item in data) == ["int", "str"]:
        count, name = sorted(data, key=lambda item: isinstance(item, str))
        yield record_line({"name": name, "copies": str(count)}, origin, pool), False
    elif isinstance(data, list):
        for number, item in enumerate(data, 1):
            yield from _data_lines(item, f"{origin}, item {number}", pool)
    elif isinstance(data, dict):
        yield from _object_lines(data, origin, pool)
    else:
        raise InputError(f"{origin}: {quote(data)} is not a card's name, or a list of cards.")


def _object_lines(data: dict[str, Any], origin: str, pool: Pool | None) -> Iterator[_Entry]:
    """One card's record, or counts under the cards' names."""
    keys = list(data)
    match = match_headers(keys, TABLE)
    cells = {column: data[keys[position]] for column, position in match.columns.items()}
    if isinstance(cells.get(NAME.name), dict):
        cells |= cells.pop(NAME.name)
    if isinstance(cells.get(NAME.name), str):
        if match.clashes:
            raise InputError(f"{origin}: {match.clashes[0].partition(' Rename')[0]} Keep one.")
        record = {key: data_cell(value) for key, value in cells.items()}
        yield record_line(record, origin, pool), is_marked_record(data, pool)
        return
    for name, count in data.items():
        if isinstance(count, list | dict):
            for line, left_out in _data_lines(count, f"{origin}, {quote(name)}", pool):
                yield line, left_out or (pool is not None and is_left_out(name, pool))
        else:
            record = {"name": name, "copies": data_cell(count)}
            yield record_line(record, f"{origin}, {quote(name)}", pool), False
