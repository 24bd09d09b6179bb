"""Checks on the values of a script's keys, for every game."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from simulator.errors import InputError
from simulator.games.game import SEATS, UNSEEN, Row
from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import NameIndex, suggest
from simulator.inputs.problems import listing, quote
from simulator.inputs.specs.rules import Rules

T = TypeVar("T")


def text_list(script: Row, key: str) -> list[str]:
    """A missing key is an empty list."""
    value = script.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'"{key}" must be a list of texts in quotes, not {value!r}.')
    return value


def card_list(script: Row, key: str, pool: Pool) -> list[int]:
    names = text_list(script, key)
    if UNSEEN in names and pool.find(UNSEEN) is None:
        raise InputError(f'{key}: only advise takes "{UNSEEN}". Name every card.')
    unknown = [f"{key}: {pool.unknown(name)}" for name in names if pool.find(name) is None]
    if unknown:
        raise InputError(*unknown)
    return [pool.index(name) for name in names]


def playable_list(script: Row, key: str, pool: Pool, unsupported: frozenset[int]) -> list[int]:
    cards = card_list(script, key, pool)
    if names := listing(quote(pool[card].name) for card in sorted(unsupported.intersection(cards))):
        raise InputError(f"{key}: these cards have rules text but no effect: {names}.")
    return cards


def match_move(text: str, moves: Mapping[str, int], seat: str) -> int:
    """The one of some written moves that a script means, matched as loosely as a name."""
    found = [moves[text]] if text in moves else NameIndex(moves.items()).matches(text)
    if len(found) != 1:
        choices = listing(map(quote, moves))
        raise InputError(f"The {seat} player can play: {choices}.{suggest(text, moves)}")
    return found[0]


def table_of(script: Row, key: str) -> Mapping[str, Any]:
    value = script.get(key, {})
    if not isinstance(value, dict):
        raise InputError(f'"{key}" must be a table of keys and values, not {value!r}.')
    return value


def side_named(value: object, key: str) -> int:
    """In a script, side A has the first seat."""
    seat = str(value).strip().lower()
    if seat not in SEATS:
        raise InputError(f'{key}: "{value}" is not a seat. Write "first" or "second".')
    return SEATS.index(seat)


def remembered(make: Callable[[Pool, Rules], T]) -> Callable[[Pool, Rules], T]:
    """Keeps its last answer, for a setup that is slow to make and often asked for again."""
    last: list[tuple[Pool, Rules, T]] = []

    def call(pool: Pool, rules: Rules) -> T:
        if not last or last[0][0] is not pool or last[0][1] != rules:
            last[:] = [(pool, rules, make(pool, rules))]
        return last[0][2]

    return call
