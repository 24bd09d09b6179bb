"""`--force` replaces only what a run provably wrote, unchanged since, and never an input."""

import json
import os
import shutil
from pathlib import Path

import pytest

import simulator
from simulator import InputError, RunError
from simulator.runs.runner import Runner
from tests.release.record import RUNS

TINY = {"where": "level = 1", "games": 20, "seed": 1, "workers": 1}
COMMANDS = {
    "simulate": {},
    "compare": {"vs_rules": "same"},
    "matchups": {"decks": ["starter", "monsters"], "where": None},
    "report": {"skills": "random"},
    "tune": {},
    "build": {},
}

needs_links = pytest.mark.skipif(os.name == "nt", reason="Links need a privilege on Windows.")


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch, no_plots, brief_climbs):
    monkeypatch.chdir(tmp_path)


def run(command="simulate", out="run", **options):
    return getattr(simulator, command)("triad", **TINY | COMMANDS[command] | options, out=out)


def contents():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


@pytest.fixture
def refused(monkeypatch):
    """Before any game, and with nothing touched."""

    def refused(cause, call, *arguments, **options):
        before = contents()
        with monkeypatch.context() as patch:
            patch.delattr(Runner, "__init__")
            with pytest.raises(InputError, match=cause):
                call(*arguments, **options)
        assert contents() == before

    return refused


def edit(path):
    path = Path(path)
    path.write_bytes(path.read_bytes().replace(b"1", b"2", 1) + b"\n# Mine\n")


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"name": "mine"}', '{"format_version": 1, "files": ["cards.csv"]}']
)
def test_a_foreign_or_damaged_record_proves_nothing(refused, text):
    simulator.init("triad", "run")
    Path("run/run.json").write_text(text)
    refused(r"cards\.csv.*damaged or not ours", run, force=True)
    Path("run/cards.csv").unlink()
    refused(r"run\.json", run, force=True)


@pytest.mark.parametrize("command", COMMANDS)
def test_every_file_of_every_command_is_spared_once_edited(refused, command):
    run(command)
    for name in json.loads(Path("run/run.json").read_text("utf-8"))["files"]:
        saved = Path("run", name).read_bytes()
        edit(f"run/{name}")
        refused(f"{name}, which was changed", run, command, force=True)
        Path("run", name).write_bytes(saved)
    assert run(command, force=True, seed=2).run["seed"] == 2


def test_a_users_picture_is_spared_before_the_games(refused):
    Path("run").mkdir()
    Path("run/cards.png").write_text("mine")
    refused(r"cards\.png", run, force=True)


def test_an_edited_file_that_is_not_in_the_way_stays(caplog):
    run("build")
    edit("run/deck.txt")
    run(force=True)
    assert "# Mine" in Path("run/deck.txt").read_text()
    assert not Path("run/built.csv").exists()
    assert "deck.txt" in caplog.text


@pytest.mark.parametrize(
    ("first", "second", "option", "path"),
    [
        ("tune", "tune", "cards", "run/cards.csv"),
        ("tune", "compare", "vs_cards", "run/../run/cards.csv"),
        ("build", "simulate", "decks", "run/deck.txt"),
        ("build", "build", "against", "run/deck.txt"),
    ],
)
def test_an_input_is_never_replaced_or_removed(refused, first, second, option, path):
    run(first)
    refused("which this command reads", run, second, force=True, **{option: path})


def test_drawing_again_neither_loses_an_edit_nor_adopts_it(refused):
    run("tune")
    edit("run/cards.csv")
    simulator.report("run")
    simulator.report("run", out="copy")
    for folder in ("run", "copy"):
        assert "# Mine" in Path(folder, "cards.csv").read_text()
        refused(r"cards\.csv", run, "tune", out=folder, force=True)
    edit("run/report.md")
    refused(r"report\.md", simulator.report, "run")


@pytest.fixture
def _released():
    shutil.unpack_archive(Path(__file__).parents[1] / "release" / "0.1" / "runs.zip")


@pytest.mark.usefixtures("_released")
@pytest.mark.parametrize("name", RUNS)
def test_a_released_folder_is_replaced_whole(name):
    files = run(out=name, force=True)
    kept = {path.name for path in Path(name).glob("[!e]*")} - {"run.json", "tallies.npz"}
    assert kept == {f"{table}.{kind}" for table in files for kind in ("csv", "parquet")}


@pytest.mark.usefixtures("_released")
@pytest.mark.parametrize(
    "path", ["tune/cards.csv", "build/deck.txt", "compare/cards.csv", "report/cards.png"]
)
def test_an_edit_to_a_released_folder_is_seen(refused, path):
    Path(path).write_bytes(Path(path).read_bytes().replace(b"Matplotlib", b"Paint"))
    edit(path)
    command, name = path.split("/")
    refused(f"{name}, which was changed", run, command, out=command, force=True)


@pytest.mark.usefixtures("_released")
def test_a_released_report_is_set_aside_since_an_edit_would_not_show():
    edit("report/report.md")
    simulator.report("report")
    assert "# Mine" in Path("report/earlier-report.md").read_text("utf-8")


def study(path, out):
    Path(path).parent.mkdir(exist_ok=True)
    options = 'games = 20\nskill = "random"\nwhere = "level = 1"\nworkers = 1\nforce = true'
    Path(path).write_text(f'game = "triad"\nout = "{out}"\n{options}')
    return path


def test_a_study_file_overwrites_only_its_own_output(refused):
    for _ in range(2):
        simulator.report(study("mine/study.toml", "../shared"))
    run(out="plain")
    for out in ("../shared", "../plain"):
        refused("did not save", simulator.report, study("sent/study.toml", out))
    refused("did not save", simulator.report, "sent/study.toml", out="shared")
    assert simulator.report("sent/study.toml", force=True).run["study"] == "study.toml"


@needs_links
@pytest.mark.parametrize("name", ["rules.csv", "rules.parquet", "run.json"])
def test_a_link_in_a_saved_run_is_not_followed(refused, name):
    run()
    Path("run", name).rename("secret")
    Path("run", name).symlink_to("../secret")
    refused("symbolic link", simulator.report, "run", out="copy")
    refused(name, run, force=True)


@pytest.mark.parametrize(
    "name", ["unfinished/notes.txt", "unfinished/mine.npz", "unfinished/run.json", ".lock"]
)
def test_a_users_file_in_the_checkpoints_place_stays(refused, name):
    Path("run/unfinished").mkdir(parents=True)
    Path("run/unfinished/run.json").write_text("{}")
    Path("run", name).write_text('{"mine": 1}')
    refused("Move it away", run, force=True)
    refused("Move it away", simulator.resume, "run")


def test_a_table_that_is_open_elsewhere_is_named_and_the_earlier_run_stays_whole(monkeypatch):
    run()
    before, rename = contents(), Path.rename

    def held_open(source, target):
        if source == Path("run/rules.csv") and source != target:
            raise PermissionError(13, "Permission denied", str(source))
        return rename(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "rename", held_open)
        with pytest.raises(RunError, match=r"rules\.csv is read-only, or open.*evenhand resume"):
            run(seed=2, force=True)
    assert before.items() <= contents().items()
    assert simulator.resume("run").run["seed"] == 2


@pytest.mark.skipif(os.name != "nt", reason="Only Windows keeps an open file from being moved.")
def test_a_table_that_is_open_already_is_refused_before_the_games(refused):
    run()
    with Path("run/rules.csv").open():
        refused(r"rules\.csv is read-only, or open", run, force=True)
