"""Checks on the values of a script's keys, for every game."""

from collections.abc import Mapping
from typing import Any

from simulator.errors import InputError
from simulator.games.game import SEATS, Row
from simulator.inputs.pool import Pool


def text_list(script: Row, key: str) -> list[str]:
    """A missing key is an empty list."""
    value = script.get(key, [])
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'"{key}" must be a list of texts in quotes, not {value!r}.')
    return value


def card_list(script: Row, key: str, pool: Pool) -> list[int]:
    names = text_list(script, key)
    unknown = [f"{key}: {pool.unknown(name)}" for name in names if pool.find(name) is None]
    if unknown:
        raise InputError(*unknown)
    return [pool.index(name) for name in names]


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
