"""What `report` may be given: a game, a study file or a saved run."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from simulator.api.execute import drawings, table_names
from simulator.api.gates import Gate
from simulator.api.options import ReportOptions, options_of
from simulator.errors import InputError
from simulator.games import find_game, game_names, open_game
from simulator.games.files import is_game_file
from simulator.games.game import Game, Row
from simulator.inputs.files import Source, as_path
from simulator.inputs.names import suggest
from simulator.inputs.problems import quote
from simulator.inputs.specs.studies import Key, read_study
from simulator.result import Result
from simulator.runs.folder.record import RECORD, UNFINISHED, read_record
from simulator.runs.folder.saved import SavedRun
from simulator.runs.players import seen_from
from simulator.shell import for_shell
from simulator.studies.catalogue import has_study

_FOR_SAVED_RUNS = ("out", "force", "fail_on", "allow", "workers", "progress")
_OPTIONS = {option.keyword: option for option in options_of(ReportOptions)}

STUDY_KEYS = {
    option.names[-1].removeprefix("--"): Key.of(option.keyword, option.type)
    for option in _OPTIONS.values()
    if option.flag
}


@dataclass(frozen=True)
class GameToStudy:
    """`options` are those of the study file, if there is one."""

    game: Game
    file: Path | None = None
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def usual_out(self) -> Source:
        stem = self.file.stem if self.file else Path(self.game.name).stem
        return as_path(self.options.get("out", f"./{stem}-report"))

    def table_names(self) -> list[str]:
        return table_names("report", self.game.name)

    def check_own_output(self, folder: Path) -> None:
        """A study file may have come from anyone, so its `force` covers only what it saved."""
        for place in (folder, folder / UNFINISHED):
            if (
                self.file
                and (place / RECORD).exists()
                and not self._saved(self.file, folder, place)
            ):
                raise InputError(
                    f"{folder} holds a run that {self.file} did not save, and a study's own "
                    '"force" replaces only its own. Name another folder, or add --force.'
                )

    def _saved(self, file: Path, folder: Path, place: Path) -> bool:
        with suppress(InputError, KeyError, TypeError):
            settings = read_record(place)["plan"]["settings"]
            if "study_path" in settings:
                return bool((folder / settings["study_path"]).resolve() == file.resolve())
            # Release 0.1 kept only the file's name, which many studies share.
            is_near = folder.resolve().is_relative_to(file.resolve().parent)
            return settings["study"] == file.name and (is_near or "out" not in self.options)
        return False


@dataclass(frozen=True)
class RunToDraw:
    saved: SavedRun
    options: Mapping[str, Any] = field(default_factory=dict)

    @property
    def usual_out(self) -> Source:
        return self.saved.folder

    def table_names(self) -> list[str]:
        return self.saved.table_names()

    def draw(self, given: Mapping[str, Any]) -> Result:
        from simulator.render.report import write_report

        saved = self.saved
        self._refuse_changes(given)
        result = saved.result(table_names(saved.command, saved.game))
        folder = as_path(given.get("out", saved.folder))
        facts = {"out": str(folder), **self._gated(result, given)}
        result = Result(result.run | facts, result.tables)
        names = drawings(saved.command, with_report=True)
        saved.draw_into(folder, given.get("force", False), names, partial(write_report, result))
        return result

    def _refuse_changes(self, given: Mapping[str, Any]) -> None:
        refused = [
            _OPTIONS[name].names[-1]
            for name, value in given.items()
            if name not in _FOR_SAVED_RUNS and value is not False
        ]
        if refused:
            raise InputError(
                f"{self.saved.folder} is a saved run, which is drawn as it was played and judged, "
                f"so {', '.join(refused)} cannot apply. To play again, name a game or a study file."
            )

    def _gated(self, result: Result, given: Mapping[str, Any]) -> Row:
        if not given.keys() & {"fail_on", "allow"}:
            return {"failed": []}
        if "cards" not in result:
            raise InputError(f"--fail-on needs verdicts, and {self.saved.command} gives none.")
        plan = self.saved.plan()
        gate = Gate.read(given.get("fail_on"), given.get("allow"), plan.job.pool)
        return gate.facts(result, plan, result.run.get("judge"))


def find_subject(target: Source, file: Source | None = None) -> GameToStudy | RunToDraw:
    """A game's name wins over a path, which `./` selects."""
    names = game_names()
    if file is not None:
        open_game(file)
    if (isinstance(target, str) and target in names) or is_game_file(os.fspath(target)):
        return GameToStudy(open_game(target))
    path = as_path(target)
    if not os.path.exists(path):  # noqa: PTH110  (never raises)
        raise InputError(
            f"{quote(os.fspath(target))} is not a game ({', '.join(names)}), a study file or a "
            f"saved run.{suggest(os.fspath(target), names)}"
        )
    if path.is_dir() or path.name == "run.json":
        return _saved_run(path if path.is_dir() else path.parent)
    if path.suffix.lower() != ".toml":
        raise InputError(
            f"{path} is not a study file, whose name ends in .toml. "
            f"To study a card sheet: evenhand report GAME --cards {for_shell(path)}"
        )
    study = read_study(path, STUDY_KEYS)
    game = find_game(study.game)
    options = study.options(game.shelf("sets"), game.shelf("decks"))
    for name in options.keys() & {"players", "skills"}:
        options[name] = [seen_from(spec, path.parent) for spec in options[name]]
    return GameToStudy(game, path, options)


def _saved_run(folder: Path) -> RunToDraw:
    if not (folder / "run.json").exists() and (folder / "study.toml").exists():
        raise InputError(f"{folder} is not a saved run. Did you mean {folder / 'study.toml'}?")
    saved = SavedRun.open(folder)
    if not has_study(saved.command):
        raise InputError(
            f"{folder} is a run of {quote(saved.command)}, a command that this Evenhand lacks. "
            "Upgrade Evenhand to open it."
        )
    return RunToDraw(saved)
