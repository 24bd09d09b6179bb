"""A saved run, read back and drawn again without playing."""

import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from simulator.errors import InputError, RunError
from simulator.result import Result
from simulator.runs.folder.record import (
    RECORD,
    check_target,
    load_job,
    move_in,
    read_record,
    reading,
    stage_for,
)
from simulator.runs.plan import Plan

_NOT_FACTS = ("format_version", "files", "job", "plan")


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
        with reading(folder):
            files = tuple(record["files"])
            if any(Path(name).name != name for name in files):
                raise ValueError("it lists a file outside its folder")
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

    def draw_into(self, target: Path, force: bool, draw: Callable[[Path], None]) -> None:
        """Make `target` this run and its drawings. Only another folder needs `force`."""
        check_target(target, force or target.resolve() == self.folder.resolve(), self.files)
        stage = None
        try:
            stage = stage_for(target)
            for name in self.files:
                if (self.folder / name).is_file():
                    shutil.copyfile(self.folder / name, stage / name)
            with reading(self.folder):
                draw(stage)
            files = sorted(path.name for path in stage.iterdir())
            text = json.dumps(self.record | {"files": files}, indent=1, ensure_ascii=False)
            (stage / RECORD).write_text(text, "utf-8")
            move_in(stage, target, files)
        except OSError as error:
            cause = error.strerror or error
            raise RunError(f"Could not save the report in {target}: {cause}.") from None
        finally:
            if stage is not None:
                shutil.rmtree(stage, ignore_errors=True)
