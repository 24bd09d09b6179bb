"""Writing a run's folder, in place of nothing but an earlier run's own files."""

import json
import os
import secrets
import shutil
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from simulator.engine.tally import Tally
from simulator.errors import InputError, RunError
from simulator.inputs.files import was_read
from simulator.inputs.problems import listing, notice
from simulator.runs.folder.checkpoint import STAGE, check_checkpoint
from simulator.runs.folder.ownership import digest_of, earlier_files, link_on_way, unproven_files
from simulator.runs.folder.record import FORMAT_VERSION, RECORD, is_unfinished, resuming
from simulator.runs.job import Job

TALLIES = "tallies.npz"

_ELSEWHERE = "Move that away, or name another folder with --out."


def check_target(folder: Path, force: bool, files: Iterable[str]) -> None:
    """Refuse a folder now that could not be saved to later. `files` may hold wildcards."""
    try:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"--out {folder} is a file. Name a folder.")
        if is_unfinished(folder) and not force:
            raise InputError(
                f"--out {folder} holds an unfinished run. Finish it with: {resuming(folder)}",
                "Or name another folder, or add --force to start again.",
            )
        check_checkpoint(folder)
        if folder.exists() and any(folder.iterdir()) and not force:
            raise InputError(f"--out {folder} is not empty. Name another folder, or add --force.")
        for path in (folder / name for name in _making_way(folder, _matching(folder, files))):
            if was_read(path) and path.name != RECORD:
                raise InputError(
                    f"Saving would replace or remove {path}, which this command reads. "
                    "Name another folder with --out."
                )
            path.rename(path)  # On Windows, this fails for a file that is open.
        with staging(folder):
            pass
    except OSError as error:
        raise InputError(f"--out {folder} cannot be written to: {cause_of(error)}.") from None


def _matching(folder: Path, patterns: Iterable[str]) -> list[str]:
    found = (path for pattern in patterns if "*" in pattern for path in folder.glob(pattern))
    return [*patterns, *(path.relative_to(folder).as_posix() for path in found)]


def _making_way(folder: Path, files: Collection[str]) -> list[str]:
    """The earlier run's own files, its record last. Refuses if another's is in the way."""
    earlier = earlier_files(folder)
    for name in (*files, RECORD):
        path = link_on_way(folder, name) or folder / name
        path = path.parent if path.parent.is_file() else path
        if os.path.lexists(path) and not earlier.get(name):
            why = (
                "was changed after its run wrote it" if name in earlier else "no earlier run wrote"
            )
            if name not in earlier and (folder / RECORD).exists() and not earlier:
                why = f"cannot be shown to be a run's, as {RECORD} there is damaged or not ours"
            raise InputError(f"Saving would replace {path}, which {why}. {_ELSEWHERE}")
    return [name for name, is_own in earlier.items() if is_own]


def cause_of(error: OSError) -> str:
    names = [name for name in (error.filename, error.filename2) if name and STAGE not in str(name)]
    if isinstance(error, PermissionError) and names:
        return f"{names[0]} is read-only, or open in another program"
    return error.strerror or str(error)


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A hidden folder on the same disk, from which files move into place in one step each."""
    nearest = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    stage = nearest / f"{STAGE}{secrets.token_hex(4)}"
    stage.mkdir()
    try:
        yield stage
    finally:
        shutil.rmtree(stage, ignore_errors=True)


def digests_in(stage: Path) -> dict[str, str]:
    files = sorted(path for path in stage.rglob("*") if path.is_file())
    return {path.relative_to(stage).as_posix(): digest_of(path) for path in files}


def save_run(
    folder: Path,
    facts: dict[str, Any],
    job: Job,
    tallies: Sequence[Tally],
    draw: Callable[[Path], None],
) -> None:
    """Write everything aside first, so that a failure leaves the folder as it was."""
    try:
        with staging(folder) as stage:
            draw(stage)
            stacked: dict[str, Any] = {
                name: np.stack([tally.arrays()[name] for tally in tallies])
                for name in (tallies[0].arrays() if tallies else ())
            }
            np.savez_compressed(stage / TALLIES, **stacked)
            record = {"format_version": FORMAT_VERSION, **facts, "job": job.to_json()}
            move_in(stage, folder, record, digests_in(stage))
    except (OSError, InputError) as error:  # A file may have got in the way since the start.
        cause = cause_of(error) if isinstance(error, OSError) else str(error).rstrip(".")
        raise RunError(
            f"Could not save the run in {folder}: {cause}. Its games are kept: "
            f"once that is mended, run: {resuming(folder)}"
        ) from None


def move_in(
    stage: Path, folder: Path, record: Mapping[str, Any], digests: Mapping[str, str]
) -> None:
    """All or nothing. `digests` are for the stage's files, and the earlier run's that stay."""
    new = list(digests_in(stage))
    old = [name for name in _making_way(folder, new) if name in new or name not in digests]
    whole = {**record, "files": sorted(digests), "digests": digests}
    (stage / RECORD).write_text(json.dumps(whole, indent=1, ensure_ascii=False), "utf-8")
    kept = [name for name, own in earlier_files(folder).items() if not own and name not in digests]
    aside = {name: _free_name(folder, name) for name in unproven_files(folder, old)}
    # The old record leaves last and the new one comes first: after a crash it tells what is ours.
    _move_all(
        [
            (folder / name, aside.get(name, stage / f".old-{number}"))
            for number, name in enumerate(old)
        ]
        + [(stage / name, folder / name) for name in (RECORD, *new)]
    )
    for subfolder in {(folder / name).parent for name in old} - {folder}:
        with suppress(OSError):
            subfolder.rmdir()
    for name, path in aside.items():
        notice(f"The earlier {name} may hold edits of yours, so it is kept as {path}.")
    if kept:
        notice(f"Kept in {folder}, as they were changed after the earlier run: {listing(kept)}.")


def _free_name(folder: Path, name: str) -> Path:
    paths = (folder / ("earlier-" * times + name) for times in count(1))
    return next(path for path in paths if not os.path.lexists(path))


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            target.parent.mkdir(parents=True, exist_ok=True)
            done.append((source, target))
            source.rename(target)
    except BaseException:
        for source, target in reversed(done):
            if not source.exists():
                target.rename(source)
        raise
