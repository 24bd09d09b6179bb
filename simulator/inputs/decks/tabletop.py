"""Tabletop Simulator's saved objects, where a card's name is its `Nickname`."""

import re
from collections.abc import Iterator
from typing import Any

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.drafts import Draft
from simulator.inputs.decks.sections import is_left_out, is_section_name
from simulator.inputs.names import tidy
from simulator.inputs.problems import notice

_CARDS = ("Card", "CardCustom")
_MARKUP = re.compile(r"(?i)\[(?:/?(?:[bius]|sub|sup)|[0-9a-f]{6}|-)\]")

_Object = dict[str, Any]


def is_saved_object(data: Any) -> bool:
    return isinstance(data, dict) and "ObjectStates" in data


def tabletop_drafts(data: _Object, origin: str, pool: Pool | None) -> list[Draft]:
    """Each named pile or bag is a deck. Loose cards and the other piles are parts of one."""
    piles = [each for each in _objects(data["ObjectStates"]) if any(_cards(each, pool))]
    if not piles:
        raise InputError(f"{origin}: this Tabletop Simulator file holds no cards.")
    aside = [pile for pile in piles if len(piles) > 1 and _is_aside(pile, pool)]
    played = [pile for pile in piles if pile not in aside]
    named = [pile for pile in played if _deck_name(pile, pool)]
    if len(named) > 1:
        rest = [pile for pile in played if not _deck_name(pile, pool)]
        decks = [[pile] for pile in named] + [rest] * bool(rest)
    else:
        decks = [played]
    drafts = [_draft(deck, origin, pool) for deck in decks]
    for pile in aside:
        drafts[0].absorb(_draft([pile], origin, pool), left_out=True)
    return drafts


def _draft(piles: list[_Object], origin: str, pool: Pool | None) -> Draft:
    names = (_deck_name(pile, pool) for pile in piles)
    draft = Draft(next(filter(None, names), ""), is_evident=True)
    if len(piles) > 1:
        notice(f"{origin}: {len(piles)} piles and loose cards are merged into one deck.")
    for pile in piles:
        for card, left_out in _cards(pile, pool):
            if name := _nickname(card):
                draft.add_record({"name": name}, origin, pool, left_out)
            elif not left_out:
                draft.problems.add(
                    f"{origin}: a card has a picture but no name. "
                    "Name each card in Tabletop Simulator, and save the object again."
                )
    return draft


def _objects(value: Any) -> list[_Object]:
    return [each for each in value if isinstance(each, dict)] if isinstance(value, list) else []


def _cards(item: _Object, pool: Pool | None) -> Iterator[tuple[_Object, bool]]:
    """Every card at any depth, with whether an inner pile sets it aside."""
    inside = _objects(item.get("ContainedObjects"))
    if item.get("Name") in _CARDS:
        yield item, False
    elif not inside and item.get("DeckIDs"):  # Pictures alone, for which one blank card stands.
        yield {"Name": "Card"}, False
    for each in inside:
        for card, left_out in _cards(each, pool):
            yield card, left_out or _is_aside(each, pool)


def _nickname(item: _Object) -> str:
    """Its first line: importers put a card's type and cost on the next."""
    return tidy(_MARKUP.sub("", str(item.get("Nickname") or "")).strip().partition("\n")[0])


def _is_aside(item: _Object, pool: Pool | None) -> bool:
    """A pile named as in "Sideboard" or "Mine - Tokens"."""
    ending = re.split(r" [-–—] |[:(\[]", _nickname(item))[-1]
    return item.get("Name") not in _CARDS and is_left_out(ending, pool)


def _deck_name(item: _Object, pool: Pool | None) -> str:
    name = _nickname(item)
    return "" if item.get("Name") in _CARDS or (pool and is_section_name(name, pool)) else name
