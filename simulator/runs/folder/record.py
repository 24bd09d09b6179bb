"""The run folder: `run.json`, the tallies, and whatever is drawn from them."""

import json
import os
import secrets
import shlex
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from simulator.engine.tally import Tally
from simulator.errors import InputError, RunError
from simulator.games import find_game
from simulator.runs.job import Job

FORMAT_VERSION = 1

RECORD = "run.json"
UNFINISHED = "unfinished"  # The folder of a checkpoint, with a record of its own.
_TALLIES = "tallies.npz"


def check_target(folder: Path, force: bool, files: Sequence[str]) -> None:
    """Refuse a folder now that could not be saved to after the games are played."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"--out {folder} is a file. Name a folder.")
        if is_unfinished(folder) and not force:
            raise InputError(
                f"--out {folder} holds an unfinished run. Finish it with: {resuming(folder)}",
                "Or name another folder, or add --force to start again.",
            )
        if (
            (folder / UNFINISHED).exists()
            and not is_unfinished(folder)
            and _holds_others(folder / UNFINISHED)
        ):
            raise InputError(f"A run needs the name {folder / UNFINISHED}. Move that away.")
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(f"--out {folder} is not empty. Name another folder, or add --force.")
        _protect_others(folder, files)
        stage_for(folder).rmdir()
    except OSError as error:
        raise InputError(f"--out {folder} cannot be written to: {error.strerror}.") from None


def resuming(folder: Path | str) -> str:
    """The command that finishes a run, fit to paste."""
    return f"evenhand resume {shlex.quote(Path(folder).as_posix())}"


def is_unfinished(folder: Path) -> bool:
    return os.path.isfile(folder / UNFINISHED / RECORD)  # noqa: PTH113  (never raises)


def _holds_others(checkpoint: Path) -> bool:
    return any(path.suffix != ".npz" and path.name != "draft" for path in checkpoint.iterdir())


def stage_for(folder: Path) -> Path:
    """A new hidden folder on the same disk, from which files move into place in one step each."""
    nearest = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    stage = nearest / f".evenhand-{secrets.token_hex(4)}"
    stage.mkdir()
    return stage


def save_run(
    folder: Path,
    facts: dict[str, Any],
    job: Job,
    tallies: Sequence[Tally],
    draw: Callable[[Path], None],
) -> None:
    """Write everything aside first, so that a failure leaves the folder as it was."""
    stage = None
    try:
        stage = stage_for(folder)
        draw(stage)
        stacked: dict[str, Any] = {
            name: np.stack([tally.arrays()[name] for tally in tallies])
            for name in (tallies[0].arrays() if tallies else ())
        }
        np.savez_compressed(stage / _TALLIES, **stacked)
        files = sorted(path.name for path in stage.iterdir())
        record = {"format_version": FORMAT_VERSION, **facts, "files": files, "job": job.to_json()}
        (stage / RECORD).write_text(json.dumps(record, indent=1, ensure_ascii=False), "utf-8")
        move_in(stage, folder, files)
    except (OSError, InputError) as error:  # A file may have got in the way since the start.
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise RunError(
            f"Could not save the run in {folder}: {cause}. Its games are kept: "
            f"once that is mended, run: {resuming(folder)}"
        ) from None
    finally:
        if stage is not None:
            shutil.rmtree(stage, ignore_errors=True)


def move_in(stage: Path, folder: Path, files: Sequence[str]) -> None:
    """An earlier run's files make way. Anything else in the folder is the user's, and stays."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        stage.rename(folder)
        return
    _protect_others(folder, files)
    earlier = _earlier_files(folder, files)
    for path in list(folder.iterdir()):
        if path.name in earlier - {*files, RECORD} and path.is_file():
            path.unlink()
    for name in (RECORD, *files):  # The record first: after a crash it says which files are ours.
        (stage / name).replace(folder / name)


def _protect_others(folder: Path, files: Sequence[str]) -> None:
    earlier = _earlier_files(folder, [*files, _TALLIES])
    for path in (folder / name for name in (*files, _TALLIES, RECORD)):
        if path.is_dir() or (path.exists() and path.name not in earlier):
            raise InputError(
                f"Saving would replace {path}, which no earlier run wrote. "
                "Move that away, or name another folder with --out."
            )


def _earlier_files(folder: Path, usual: Sequence[str]) -> set[str]:
    """What an earlier run wrote. One whose record is damaged is taken to have written the usual."""
    if not (folder / RECORD).exists():
        return set()
    try:
        return {*read_record(folder)["files"], RECORD}
    except (InputError, KeyError, TypeError):
        return {*usual, RECORD}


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
    """A saved run's job, ready to play the same games again."""
    record = read_record(folder)
    with reading(folder):
        game, played_under = find_game(record["job"]["game"]), record["job"]["rules_version"]
    if played_under != game.rules_version:  # First, since other rules may store a job differently.
        raise InputError(
            f"{folder} was played under version {played_under} of the {game.name} rules, and "
            f"this Evenhand has version {game.rules_version}, so its games would differ. "
            f"Use Evenhand {record.get('version')} for it."
        )
    with reading(folder):
        return Job.from_json(record["job"])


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
