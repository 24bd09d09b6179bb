"""What a release offered keeps working, and what it saved keeps opening."""

import json
import shutil
from ast import literal_eval
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner
from polars.testing import assert_frame_equal

import simulator
from simulator.cli import main
from simulator.runs.folder.checkpoint import Progress
from tests.release.record import INTERRUPTED, RUNS
from tests.release.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))

# The runs of games whose rules have changed since, so that a seed gives other games.
OUTDATED = {"0.1": {"simulate-chaotic"}}

every_run = pytest.mark.parametrize("name", RUNS)


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    shutil.unpack_archive(request.param / "runs.zip", tmp_path)
    return request.param


def tables_in(folder):
    return {path.stem: pl.read_parquet(path) for path in folder.glob("*.parquet")}


def assert_holds(result, tables):
    assert tables
    for name, table in tables.items():
        assert_frame_equal(result[name].select(table.columns), table)


def test_nothing_public_has_gone(release):
    now = surface()
    gone = set((release / "surface.txt").read_text().splitlines()) - now
    assert [line for line in gone if not is_only_relaxed(line, now)] == []


def is_only_relaxed(line, now):
    """An argument that was required may become optional."""
    call, requires, names = line.partition(" requires ")
    if not requires:
        return line.endswith("=)") and any(each.startswith(line[:-1]) for each in now)
    later = (each.removeprefix(call + requires) for each in now if each.startswith(call + requires))
    return any(set(literal_eval(each)) <= set(literal_eval(names)) for each in later)


@every_run
def test_a_run_opens_whole_and_draws_a_report(release, tmp_path, name):
    saved = tables_in(tmp_path / name)
    assert_holds(simulator.resume(tmp_path / name), saved)
    assert_holds(simulator.report(tmp_path / name, out=tmp_path / "drawn"), saved)
    assert "seed 1" in (tmp_path / "drawn" / "report.html").read_text("utf-8")
    for file in (tmp_path / name).iterdir():
        assert (tmp_path / "drawn" / file.name).is_file()


@every_run
def test_a_run_is_shown_in_the_terminal(release, tmp_path, name):
    shown = CliRunner().invoke(main, ["resume", str(tmp_path / name)])
    assert shown.exit_code == 0, shown.output
    assert "seed 1" in shown.stdout


@every_run
def test_a_run_replays_as_it_was_played_or_says_that_it_may_not(release, tmp_path, name, caplog):
    told = json.loads((tmp_path / "stories.json").read_text())[name]
    lines = simulator.replay(tmp_path / name, 3)["story"]["line"].to_list()
    if name in OUTDATED.get(release.name, ()):
        assert "may now differ" in caplog.text
        assert lines[:2] == told[:2]  # The game's number, seed, rules and sides.
        assert len(lines) > 2
    else:
        assert "may now differ" not in caplog.text
        assert lines == told


def test_force_replaces_a_run_of_earlier_rules(release, tmp_path):
    folder = tmp_path / "simulate-chaotic"
    result = simulator.simulate("chaotic", games=4, workers=1, out=folder, force=True)
    assert_holds(result, tables_in(folder))
    assert tables_in(folder)["rules"]["games"].to_list() == [4]


def test_a_job_of_earlier_rules_is_resumed_afresh(release, tmp_path, caplog):
    """The release's record of an interrupted run, around the job that it saved for Chaotic."""
    path = tmp_path / INTERRUPTED / "unfinished" / "run.json"
    record = json.loads(path.read_text("utf-8"))
    job = json.loads((tmp_path / "simulate-chaotic" / "run.json").read_text("utf-8"))["job"]
    record |= {"job": job, "facts": record["facts"] | {"game": "chaotic", "title": "Chaotic"}}
    path.write_text(json.dumps(record))
    result = simulator.resume(tmp_path / INTERRUPTED, workers=1)
    assert "played afresh" in caplog.text
    today = simulator.simulate("chaotic", **RUNS["simulate-chaotic"][2], seed=1, workers=1)
    assert_holds(result, today.tables)


def test_an_interrupted_run_goes_on_from_its_checkpoint(release, tmp_path, monkeypatch):
    played, add = [], Progress.add
    monkeypatch.setattr(Progress, "add", lambda *given: (played.append(given[1]), add(*given)))
    result = simulator.resume(tmp_path / INTERRUPTED, workers=1)
    assert min(shard.start for shard in played) > 200
    assert_frame_equal(result["rules"], tables_in(tmp_path / "simulate-triad")["rules"])
    counts = ["card", "games", "wins", "draws", "losses"]
    assert_holds(result, {"cards": tables_in(tmp_path / "simulate-triad")["cards"][counts]})


def test_a_resumed_run_has_the_plain_gaps_that_its_counts_allow(release, tmp_path):
    result = simulator.resume(tmp_path / INTERRUPTED, workers=1)
    assert_holds(result, {"cards": tables_in(tmp_path / "simulate-triad")["cards"]})
    assert result["cards"]["used"].is_null().all()
    assert any("an earlier release began this run" in note for note in result.run["notes"])
