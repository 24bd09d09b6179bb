"""What a run keeps in its folder while it goes, so that it can be finished later.

A study is a fixed function of its plan and its batches' tallies. So resuming is running it again,
with each batch read from here as far as it was played. Training keeps its network instead.
"""

import hashlib
import io
import json
import os
import re
import shutil
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock, Timeout

from simulator.engine.tally import CREDITS, Tally
from simulator.errors import InputError, RunError
from simulator.inputs.problems import notice
from simulator.runs.folder.record import FORMAT_VERSION, RECORD, UNFINISHED, resuming
from simulator.runs.shards import ShardPlayer, Tallies, Work, add_up

STAGE = ".evenhand-"  # Begins the name of a folder for files on their way in.

_LOCK = ".lock"
# With what file browsers leave in any folder that they show.
_OWN_FILE = re.compile(rf"[0-9a-f]{{24}}\.npz|draft|{RECORD}|\.DS_Store|Thumbs\.db|desktop\.ini")
_SECONDS = 1.0  # Between writes, and so the most that a crash loses.
_WRITING_SHARE = 0.05  # Of the time, where a write is slow.


@dataclass
class Progress:
    """One batch: the deals still to play, and the tallies of the rest."""

    key: str
    left: list[range]
    tallies: Tallies = field(default=())

    def add(self, shard: range, tallies: Tallies) -> None:
        parts = (
            part
            for gap in self.left
            for part in (
                range(gap.start, min(gap.stop, shard.start)),
                range(max(gap.start, shard.stop), gap.stop),
            )
        )
        # In one statement, so that Ctrl-C cannot come between them.
        vars(self).update(left=list(filter(None, parts)), tallies=add_up([self.tallies, tallies]))

    def to_bytes(self) -> bytes:
        arrays = [tally.arrays() for tally in self.tallies]
        shapes = [{name: array.shape for name, array in each.items()} for each in arrays]
        header = {"left": [(gap.start, gap.stop) for gap in self.left], "shapes": shapes}
        counts = np.concatenate([array.ravel() for each in arrays for array in each.values()])
        output = io.BytesIO()
        np.savez_compressed(output, header=json.dumps(header), counts=counts)
        return output.getvalue()

    @classmethod
    def read(cls, key: str, path: Path) -> "Progress":
        with path.open("rb") as file, np.load(file) as stored:
            header, counts = json.loads(str(stored["header"])), stored["counts"]
        tallies = []
        for shapes in header["shapes"]:
            arrays = {}
            for name, shape in shapes.items():
                own, counts = np.split(counts, [int(np.prod(shape))])
                arrays[name] = own.reshape(shape)
            tallies.append(Tally.from_arrays(arrays))
        return cls(key, [range(*ends) for ends in header["left"]], tuple(tallies))

    def fits(self, deals: range, blank: Tallies, skips: bool) -> bool:
        """Whether this could come from playing these deals. `blank` is the tallies of none.

        A study's probes may skip deals, so with `skips` fewer may have been counted.
        """
        ends = [
            deals.start,
            *(end for gap in self.left for end in (gap.start, gap.stop)),
            deals.stop,
        ]
        played = len(deals) - sum(map(len, self.left))
        return (
            ends == sorted(ends)
            and all(gap and gap.step == 1 for gap in self.left)
            and any(_layouts(self.tallies) == _layouts(blank, lacks) for lacks in ((), CREDITS))
            and all(
                _is_possible(tally, played) and (skips or tally.deals == played)
                for tally in self.tallies
            )
        )


@dataclass(frozen=True)
class Kept:
    """A study's own state."""

    state: bytes
    key = "0" * 24

    def to_bytes(self) -> bytes:
        return self.state


def _layouts(tallies: Tallies, without: Collection[str] = ()) -> list[dict[str, object]]:
    return [
        {name: (each.shape, each.dtype) for name, each in arrays.items() if name not in without}
        for arrays in map(Tally.arrays, tallies)
    ]


def _is_possible(tally: Tally, deals: int) -> bool:
    counts = tally.pairs, tally.cards, tally.truncated, tally.turns, tally.figure_squares
    return (
        tally.deals <= deals
        and int(tally.truncated) <= 2 * deals
        and all((each >= 0).all() for each in counts)
    )


@lru_cache(8)
def _digest_of(record: bytes) -> bytes:
    """A search plays thousands of small batches with the same large records."""
    return hashlib.blake2b(record).digest()


def _key(work: Work, deals: range) -> str:
    digest = hashlib.blake2b(repr((work.game, work.pool_size, deals)).encode(), digest_size=12)
    for seating in work.seatings:
        lineup = seating.lineup
        agents = [agent and (agent.name, agent.source) for agent in lineup.agents] if lineup else ()
        digest.update(b"".join(map(_digest_of, seating.records())) + repr(agents).encode())
    digest.update(b"".join(work.schedule or ()))
    return digest.hexdigest()


class Checkpoint:
    """Use `begin` or `reopen`, which hold the folder's lock."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._own = folder, folder / UNFINISHED
        self._unsaved: dict[str, Progress | Kept] = {}
        self._due = time.monotonic() + _SECONDS
        self.has_games = False
        self.is_from_first_release = False  # Whose keys hash records that are now laid out anew.

    def progress(self, work: Work, deals: range) -> Progress:
        """A damaged file only costs its games again."""
        key = _key(work, deals)
        path = self._own / f"{key}.npz"
        if self.is_from_first_release and not any(each.lineup for each in work.seatings):
            self.is_from_first_release = False
            if len(files := list(self._own.glob("*.npz"))) == 1:  # Then it is the first batch's.
                files[0].replace(path)
        if path.exists():
            blank = ShardPlayer(work)(range(0))
            skips = any(seating.probes for seating in work.seatings)
            with suppress(Exception):  # A flipped bit can make zipfile raise nearly anything.
                if (stored := Progress.read(key, path)).fits(deals, blank, skips):
                    return stored
            notice(f"{path} is damaged. Its games are played again.")
        return Progress(key, [deals])

    def recall(self, restore: Callable[[bytes], None]) -> None:
        path = self._own / f"{Kept.key}.npz"
        if path.exists():
            with suppress(Exception):
                restore(path.read_bytes())
                return
            notice(f"{path} is damaged. Its games are played again.")

    @property
    def resuming(self) -> str:
        """The command that finishes the run."""
        return resuming(self._folder)

    def note(self, progress: Progress | Kept) -> None:
        self._unsaved[progress.key], self.has_games = progress, True
        if time.monotonic() >= self._due:
            self.flush()

    def flush(self) -> None:
        started = time.monotonic()
        for key in list(self._unsaved):
            self._write(f"{key}.npz", self._unsaved[key].to_bytes())
            del self._unsaved[key]
        now = time.monotonic()
        self._due = now + max(_SECONDS, (now - started) / _WRITING_SHARE)

    def _write(self, name: str, data: bytes) -> None:
        draft = self._own / "draft"
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(self._own / name)
        except OSError as error:
            advice = f" Once there is room, run: {resuming(self._folder)}" * self.has_games
            raise RunError(
                f"Could not write to {self._folder}: {error.strerror}.{advice}"
            ) from None

    def remove(self) -> None:
        """The record goes first, so that what a crash leaves of the rest means nothing."""
        (self._own / RECORD).unlink(missing_ok=True)
        for leftover in (self._own, *self._folder.glob(STAGE + "[0-9a-f]" * 8)):
            shutil.rmtree(leftover, ignore_errors=True)

    @classmethod
    @contextmanager
    def begin(cls, folder: Path, record: Mapping[str, Any]) -> Iterator["Checkpoint"]:
        """A run that is refused, or fails before any game, leaves no trace."""
        made = [path for path in (folder, *folder.parents) if not path.exists()]
        checkpoint = cls(folder)
        try:
            with locked(folder):
                try:
                    checkpoint._start(record)
                    yield checkpoint
                except Exception as error:
                    if isinstance(error, InputError) or not checkpoint.has_games:
                        checkpoint.remove()
                    raise
        finally:
            for path in made:
                with suppress(OSError):
                    path.rmdir()

    def _start(self, record: Mapping[str, Any]) -> None:
        self.remove()
        try:
            self._own.mkdir()
        except OSError as error:
            raise RunError(f"Could not write to {self._folder}: {error.strerror}.") from None
        self._write_record(record)

    def start_over(self, record: Mapping[str, Any]) -> None:
        """The games go first, so that a crash never leaves them under the new record."""
        try:
            for path in self._own.glob("*.npz"):
                path.unlink()
        except OSError as error:
            raise RunError(f"Could not write to {self._folder}: {error.strerror}.") from None
        self._write_record(record)

    def _write_record(self, record: Mapping[str, Any]) -> None:
        whole = {"format_version": FORMAT_VERSION, **record}
        self._write(RECORD, json.dumps(whole, ensure_ascii=False).encode())

    @classmethod
    @contextmanager
    def reopen(cls, folder: Path) -> Iterator["Checkpoint"]:
        check_checkpoint(folder)
        with locked(folder):
            checkpoint = cls(folder)
            checkpoint.has_games = True
            yield checkpoint


def check_checkpoint(folder: Path) -> None:
    """A checkpoint is written through and then removed, so nothing else may be in its place."""
    own, lock = folder / UNFINISHED, folder / _LOCK
    others = [
        path
        for path in (own.iterdir() if own.is_dir() else ())
        if path.is_symlink() or path.is_dir() or not _OWN_FILE.fullmatch(path.name)
    ]
    with suppress(OSError, ValueError, RecursionError):  # A damaged record is still a run's.
        record = json.loads((own / RECORD).read_bytes())
        is_foreign = (
            isinstance(record, dict) and record and not {"format_version", "job"} & set(record)
        )
        others += [own / RECORD] * bool(is_foreign)
    others += [own] * (own.is_symlink() or own.is_file())
    others += [lock] * (lock.is_symlink() or (lock.exists() and lock.stat().st_size > 0))
    if others:
        raise InputError(f"{others[0]} is in the place of a run's checkpoint. Move it away.")


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system frees the lock when its process ends, however that happens."""
    lock = FileLock(folder / _LOCK)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(timeout=0)
    except Timeout:
        raise InputError(
            f"Another process is writing to {folder}. Wait, or name another folder."
        ) from None
    except OSError as error:
        raise RunError(f"Could not write to {folder}: {error.strerror}.") from None
    try:
        yield
    finally:
        with suppress(OSError):
            Path(lock.lock_file).unlink()
        lock.release()
