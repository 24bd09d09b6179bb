"""A run folder's record, `run.json`."""

import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.games import find_game
from simulator.games.files import is_game_file
from simulator.runs.job import Job
from simulator.shell import for_shell

FORMAT_VERSION = 1

RECORD = "run.json"
UNFINISHED = "unfinished"  # The folder of a checkpoint, with a record of its own.


def resuming(folder: Path | str) -> str:
    """The command that finishes a run, fit to paste."""
    return for_shell("evenhand", "resume", folder)


def is_unfinished(folder: Path) -> bool:
    return os.path.isfile(folder / UNFINISHED / RECORD)  # noqa: PTH113  (never raises)


def read_record(folder: Path) -> dict[str, Any]:
    path = folder / RECORD
    try:
        record = json.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        if is_unfinished(folder):
            raise InputError(f"{folder} is unfinished. Run: {resuming(folder)}") from None
        raise InputError(f"{folder} is not a saved run. {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}.") from None
    if not isinstance(record, dict) or not isinstance(record.get("format_version"), int):
        raise InputError(f"{path} is not from Evenhand: it has no format_version.")
    if record["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{folder} has format version {record['format_version']}, and this Evenhand reads up "
            f"to {FORMAT_VERSION}. Upgrade Evenhand to open it."
        )
    return record


def load_job(folder: Path) -> Job:
    """A saved run's job. It plays the same games again, unless `changed_rules` says otherwise."""
    record = read_record(folder)
    with reading(folder):
        name, played_under = str(record["job"]["game"]), record["job"]["rules_version"]
    with nullcontext() if is_game_file(name) else reading(folder):
        game = find_game(name)
    # First, since later rules may store a job differently.
    if not game.kernels.is_authored and played_under not in range(1, game.rules_version + 1):
        raise InputError(
            f"{folder} {changed_rules(record)}, so its games would differ. "
            f"Use Evenhand {record.get('version')} for it."
        )
    with reading(folder):
        return Job.from_json(record["job"])


def changed_rules(record: Mapping[str, Any]) -> str | None:
    """Says so, after the run's name, if the game's rules are not those that it was played under."""
    game, played_under = find_game(record["job"]["game"]), record["job"]["rules_version"]
    if played_under == game.rules_version:
        return None
    if game.kernels.is_authored:
        return f"was played before {game.name} was last edited"
    return (
        f"was played under version {played_under} of the {game.name} rules, and this Evenhand has "
        f"version {game.rules_version}"
    )


@contextmanager
def reading(folder: Path) -> Iterator[None]:
    """Blame the record for a bad value, and not an option that the user never gave."""
    heading = f"{folder / RECORD} is damaged, or needs another Evenhand:"
    try:
        yield
    except InputError as error:
        raise InputError(heading, *error.problems) from None
    except KeyError as error:
        raise InputError(f"{heading} {error} is missing.") from None
    except (TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"{heading} {error}.") from None
