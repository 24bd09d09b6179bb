import inspect
import json
import shutil
from pathlib import Path

import pytest

import simulator
from simulator import InputError
from simulator.api.commands.report import study_game
from simulator.api.subjects import find_subject
from simulator.games import game_names
from simulator.runs.runner import Runner

TINY = {"games": 20, "seed": 1, "workers": 1}
COMMANDS = {
    "simulate": {},
    "compare": {"vs_rules": "same"},
    "matchups": {"decks": ["starter", "bosses"]},
    "report": {"skills": "random"},
}


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("played") / "run"
    simulator.simulate("triad", out=folder, **TINY)
    return folder


@pytest.fixture
def run(played, tmp_path):
    return shutil.copytree(played, tmp_path / "run")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def rewrite(run, **changes):
    record = json.loads((run / "run.json").read_text("utf-8")) | changes
    kept = {key: value for key, value in record.items() if value != "absent"}
    (run / "run.json").write_text(json.dumps(kept))


def test_report_offers_every_option_of_the_study():
    public, inner = (set(inspect.signature(f).parameters) for f in (simulator.report, study_game))
    assert public - {"target", "game"} == inner - {"game", "study"}


def test_arguments_override_the_study_file(tmp_path):
    (tmp_path / "house.toml").write_text("same = true")
    (tmp_path / "mine.toml").write_text(
        'game = "triad"\nrules = "house.toml"\nseed = 5\ngames = 20\nknown-decks = true\n'
        'skill = ["random", "search:5"]'
    )
    result = simulator.report(
        tmp_path / "mine.toml", seed=0, skills="random", known_decks=False, workers=1
    )
    assert (result.run["study"], result.run["seed"], result.run["games"]) == ("mine.toml", 0, 20)
    assert set(result.run["skills"]) == {"random", "scripted"}
    assert result.run["inputs"]["known_decks"] is False
    assert "study" not in result.run["inputs"]  # Inputs are written back as options.
    assert result["rules"]["rules"].item().endswith("house.toml")


@pytest.mark.parametrize("game", game_names())
def test_each_game_has_a_study_that_repeats(game):
    subject = find_subject(Path(__file__).parents[3] / "reports" / f"{game}.toml")
    assert subject.game.name == game
    assert "seed" in subject.options


@pytest.mark.parametrize("command", COMMANDS)
def test_a_saved_run_is_drawn_without_playing(tmp_path, monkeypatch, command):
    first = getattr(simulator, command)("triad", out=tmp_path / "run", **TINY, **COMMANDS[command])
    before = contents(tmp_path / "run")
    monkeypatch.delattr(Runner, "__init__")
    again = simulator.report(tmp_path / "run", out=tmp_path / "drawn")
    assert list(again) == list(first)
    assert all(again[name].equals(first[name]) for name in first)
    assert {"report.html", "report.md", *before} <= contents(tmp_path / "drawn").keys()
    assert contents(tmp_path / "run") == before


def test_a_run_from_before_commands_were_recorded_is_drawn_in_its_own_folder(run):
    rewrite(run, command="absent", plan="absent", failed="absent")
    (run / "notes.txt").write_text("mine")
    assert simulator.report(run).run["command"] == "simulate"
    assert (run / "report.html").exists()
    assert simulator.replay(run, 0)["games"]["finished"].item()

    simulator.simulate("triad", out=run, force=True, **TINY)
    assert not (run / "report.html").exists()
    assert (run / "notes.txt").read_text() == "mine"


def test_drawing_keeps_a_users_own_report(run):
    (run / "report.md").write_text("mine")
    before = contents(run)
    with pytest.raises(InputError, match=r"report\.md, which no earlier run wrote"):
        simulator.report(run)
    assert contents(run) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seed": 0}, "--seed cannot apply"),
        ({"players": "random", "known_decks": True}, "--known-decks, --player cannot apply"),
        ({"tolerance": 5}, "--tolerance cannot apply"),
    ],
)
def test_a_saved_run_refuses_what_would_change_it(run, options, cause):
    with pytest.raises(InputError, match=cause):
        simulator.report(run, **options)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format_version": 99}, "Upgrade"),
        ({"command": "juggle"}, "juggle"),
        ({"files": "absent"}, "damaged"),
        ({"files": ["../rules.parquet"]}, "outside its folder"),
        ({"files": ["lost.parquet"]}, r"lost\.parquet cannot be read"),
    ],
)
def test_a_damaged_record_is_named(run, changes, cause):
    rewrite(run, **changes)
    with pytest.raises(InputError, match=cause):
        simulator.report(run)


def test_a_damaged_table_is_named(run):
    (run / "cards.parquet").write_text("not a table")
    with pytest.raises(InputError, match=r"cards\.parquet cannot be read"):
        simulator.report(run)
