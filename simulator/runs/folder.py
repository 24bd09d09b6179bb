"""The run folder: `run.json`, the tallies, and whatever is drawn from them."""

import json
import secrets
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from simulator.engine.tally import Tally
from simulator.errors import InputError, RunError
from simulator.runs.job import Job

FORMAT_VERSION = 1

_RECORD = "run.json"
_TALLIES = "tallies.npz"


def check_target(folder: Path, force: bool) -> None:
    """Refuse a folder now that could not be saved to after the games are played."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"--out {folder} is a file. Name a folder.")
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(f"--out {folder} is not empty. Name another folder, or add --force.")
        _stage_for(folder).rmdir()
    except OSError as error:
        raise InputError(f"--out {folder} cannot be written to: {error.strerror}.") from None


def _stage_for(folder: Path) -> Path:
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
        stage = _stage_for(folder)
        draw(stage)
        stacked: dict[str, Any] = {
            name: np.stack([tally.arrays()[name] for tally in tallies])
            for name in tallies[0].arrays()
        }
        np.savez_compressed(stage / _TALLIES, **stacked)
        files = sorted(path.name for path in stage.iterdir())
        record = {"format_version": FORMAT_VERSION, **facts, "files": files, "job": job.to_json()}
        (stage / _RECORD).write_text(json.dumps(record, indent=1, ensure_ascii=False), "utf-8")
        _move_in(stage, folder, files)
    except OSError as error:
        raise RunError(f"Could not save the run in {folder}: {error.strerror or error}.") from None
    finally:
        if stage is not None:
            shutil.rmtree(stage, ignore_errors=True)


def _move_in(stage: Path, folder: Path, files: Sequence[str]) -> None:
    """An earlier run's files make way. Anything else in the folder is the user's, and stays."""
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        stage.rename(folder)
        return
    try:
        earlier = _read_record(folder).get("files", [])
    except InputError:
        earlier = []
    for path in list(folder.iterdir()):
        if path.name in earlier and path.name not in files:
            path.unlink()
    for name in (*files, _RECORD):
        (stage / name).replace(folder / name)


def _read_record(folder: Path) -> dict[str, Any]:
    path = folder / _RECORD
    try:
        record = json.loads(path.read_text("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{folder} is not a saved run. {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path} is damaged: {error}.") from None
    if not isinstance(record, dict) or not isinstance(record.get("format_version"), int):
        raise InputError(f"{path} is not from Evenhand: it has no format_version.")
    return record


def load_job(folder: Path) -> Job:
    """A saved run's job, ready to play the same games again."""
    record = _read_record(folder)
    if record["format_version"] > FORMAT_VERSION:
        raise InputError(
            f"{folder} has format version {record['format_version']}, and this Evenhand reads up "
            f"to {FORMAT_VERSION}. Upgrade Evenhand to open it."
        )
    try:
        job = Job.from_json(record["job"])
        played_under = record["job"]["rules_version"]
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"{folder / _RECORD} is damaged: {error!r}.") from None
    if played_under != job.game.rules_version:
        raise InputError(
            f"{folder} was played under version {played_under} of the {job.game.name} rules, and "
            f"this Evenhand has version {job.game.rules_version}, so its games would differ. "
            f"Use Evenhand {record.get('version')} for it."
        )
    return job
