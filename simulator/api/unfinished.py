"""The record of an unfinished run: what it holds, and reading it back.

A shape says what JSON must look like. It is a type or None, a tuple of alternatives, a list of the
items' shape, or a dict of shapes by key, in which `str` stands for every key. A key that
ends in "?" may be missing, as earlier releases did not write it.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from simulator.api.gates import Gate
from simulator.errors import InputError
from simulator.inputs.problems import notice, quote
from simulator.runs.folder.record import UNFINISHED, load_job, read_record, reading
from simulator.runs.plan import Plan
from simulator.studies.answers import standings_of
from simulator.studies.budget import EFFORTS
from simulator.studies.catalogue import find_study
from simulator.version import __version__

_POINTS = (int, float, None)
_DECK = {"name": str, "cards": [str], "fixed?": int}
_RULES_PLAYED = {"game": str, "rules_version": int}
_RULE_SET = {
    "label": str,
    "options": dict,
    "banned": [str],
    "outside?": [str],
    "flags?": [{"card": str, "flag": str, "is_on": bool}],
}
_JOB = {
    **_RULES_PLAYED,
    "seed": int,
    "deals": int,
    "players": [str],
    "known_decks": bool,
    "rule_sets": [_RULE_SET],
    "decks": [(_DECK, None)],
    "field?": [_DECK | {"weight": int}],
    "pool": [dict],
    "networks?": {str: str},
}
_PARTS = {
    "facts": {
        "game": str,
        "title": str,
        "version": str,
        "pool": str,
        "inputs": dict,
        "seconds": (int, float),
    },
    "gate": [[str]],
    "job": _JOB,
    "plan": {
        "command": str,
        "tolerance": _POINTS,
        "tier": (str, None),
        "precision": _POINTS,
        "settings": dict,
        "variants": {str: _JOB},
        "decks": [_DECK],
    },
}


def record_of(plan: Plan, facts: Mapping[str, Any], gate: Gate) -> dict[str, Any]:
    record = {
        "version": __version__,
        "facts": facts,
        "gate": [sorted(gate.verdicts), sorted(gate.allowed)],
        "job": plan.job.to_json(),
        "plan": plan.to_json(),
    }
    return record | {"checksum": checksum(record)}


def checksum(record: Mapping[str, Any]) -> str:
    """Shows the damage that leaves a sound record of some other run."""
    text = json.dumps([record[part] for part in _PARTS])
    return hashlib.blake2b(text.encode(), digest_size=12).hexdigest()


def read_unfinished(folder: Path) -> tuple[Plan, dict[str, Any], Gate]:
    """The run's plan, facts and gate."""
    try:
        return _read(folder / UNFINISHED)
    except InputError as error:
        raise InputError(
            *error.problems, "To start the run afresh, give its command again with --force."
        ) from None


def _read(checkpoint: Path) -> tuple[Plan, dict[str, Any], Gate]:
    record = read_record(checkpoint)
    with reading(checkpoint):
        _check(record, {"format_version": int, "version": str, "job": _RULES_PLAYED})
    job = load_job(checkpoint)  # Before the rest, which other rules may store differently.
    with reading(checkpoint):
        _check(record, _PARTS)
        _check(record, {"plan": {"settings": find_study(record["plan"]["command"]).SETTINGS}})
        if "checksum" in record and record["checksum"] != checksum(record):  # 0.1 wrote none.
            raise ValueError("it was changed after it was written")
        plan = Plan.from_json(record["plan"], job)
        _check_values(plan)
        verdicts, allowed = map(frozenset, record["gate"])
    if "checksum" not in record and plan.command in ("build", "matchups"):
        notice(
            f"Release 0.1 batched the games of {plan.command} another way, so they are played anew."
        )
    return plan, record["facts"], Gate(verdicts, allowed)


def _check(value: Any, shape: Any, *path: object) -> None:
    options = shape if isinstance(shape, tuple) else (shape,)
    by_type = {each if isinstance(each, type) else type(each): each for each in options}
    try:
        option = by_type[type(value)]
    except KeyError:
        raise ValueError(f"{_name(*path)} is of the wrong type") from None
    if isinstance(option, list):
        for place, item in enumerate(value):
            _check(item, option[0], *path, place)
    elif isinstance(option, dict):
        for key, inner in (dict.fromkeys(value, option[str]) if str in option else option).items():
            name = key if str in option else key.removesuffix("?")
            if name in value:
                _check(value[name], inner, *path, name)
            elif name == key:
                raise ValueError(f"{_name(*path, key)} is missing")


def _name(*path: object) -> str:
    return quote(".".join(map(str, path)))


def _check_values(plan: Plan) -> None:
    """What a study relies on, beyond the types."""
    standings_of(plan)
    command, settings = plan.command, plan.settings
    if command == "build":
        for name in (*settings["include"], *(settings["collection"] or ())):
            plan.job.pool.index(name)
    for name in (settings.get("focus") or ()) if command in ("tune", "report", "explain") else ():
        plan.job.pool.index(name)
    if command == "compare" and not plan.variants:
        raise ValueError("it has no variant")
    if command == "matchups" and len(plan.decks) <= max(1, settings["focus"] or 0):
        raise ValueError("it has too few decks")
    if settings.get("effort", EFFORTS[0]) not in EFFORTS:
        raise ValueError(f"there is no effort {quote(settings['effort'])}")
    if command == "tune" and len(settings["sheet"]["rows"]) != len(settings["sheet"]["cards"]):
        raise ValueError("its card sheet is incomplete")
