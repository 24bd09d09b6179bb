"""A saved run, read back and drawn again without playing."""

import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from simulator.errors import InputError, RunError
from simulator.result import Result
from simulator.runs.folder.ownership import digest_of, earlier_files, link_on_way, listed_files
from simulator.runs.folder.record import RECORD, load_job, read_record, reading
from simulator.runs.folder.saving import cause_of, check_target, digests_in, move_in, staging
from simulator.runs.plan import Plan

_NOT_FACTS = ("format_version", "files", "digests", "job", "plan")


@dataclass(frozen=True)
class SavedRun:
    """Its tables stay readable when the game's rules change, though its games do not."""

    folder: Path
    record: dict[str, Any]
    game: str
    command: str
    files: tuple[str, ...]

    @classmethod
    def open(cls, folder: Path) -> "SavedRun":
        record = read_record(folder)
        files = tuple(listed_files(folder, record))
        for link in filter(None, (link_on_way(folder, name) for name in (RECORD, *files))):
            raise InputError(
                f"{link} is a symbolic link, which a run never saves, so it is not followed. "
                "Put the file itself there, or play the run again."
            )
        with reading(folder):
            command = str(record.get("command", "simulate"))
            return cls(folder, record, str(record["game"]), command, files)

    def table_names(self) -> list[str]:
        return [name.removesuffix(".parquet") for name in self.files if name.endswith(".parquet")]

    def result(self, order: list[str]) -> Result:
        """The tables come in `order`, and any that it lacks come last."""
        saved = self.table_names()
        names = dict.fromkeys([*(name for name in order if name in saved), *saved])
        facts = {key: value for key, value in self.record.items() if key not in _NOT_FACTS}
        return Result(facts | {"command": self.command}, {n: self._table(n) for n in names})

    def _table(self, name: str) -> pl.DataFrame:
        path = self.folder / f"{name}.parquet"
        try:
            with path.open("rb") as file:
                return pl.read_parquet(file)
        except (OSError, pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            cause = getattr(error, "strerror", None) or "it is damaged"
            raise InputError(f"{path} cannot be read: {cause}. Play the run again.") from None

    def plan(self) -> Plan:
        job = load_job(self.folder)
        if "plan" not in self.record:
            return Plan(self.command, job)
        with reading(self.folder):
            return Plan.from_json(self.record["plan"], job)

    def draw_into(
        self, target: Path, force: bool, names: Sequence[str], draw: Callable[[Path], None]
    ) -> None:
        """Make `target` this run and its drawings, of those `names`. Only a copy needs `force`."""
        is_copy = target.resolve() != self.folder.resolve()
        check_target(target, force or not is_copy, [*names, *self.files * is_copy])
        # A file that the user changed gets no digest, so that no later run takes it for its own.
        own = earlier_files(self.folder)
        files = [name for name in self.files if (self.folder / name).is_file()]
        try:
            digests = {n: digest_of(self.folder / n) if own.get(n) else "" for n in files}
            with staging(target) as stage:
                with reading(self.folder):
                    draw(stage)
                digests |= digests_in(stage)
                for name in files * is_copy:
                    if not (stage / name).exists():
                        (stage / name).parent.mkdir(parents=True, exist_ok=True)
                        shutil.copyfile(self.folder / name, stage / name)
                move_in(stage, target, self.record, digests)
        except OSError as error:
            raise RunError(f"Could not save the report in {target}: {cause_of(error)}.") from None
