"""What a release offered keeps working, and what it saved keeps opening."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import simulator
from simulator.runs.folder.checkpoint import Progress
from tests.release.record import INTERRUPTED, RUNS
from tests.release.surface import surface

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.txt"))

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
    assert not set((release / "surface.txt").read_text().splitlines()) - surface()


@every_run
def test_a_run_opens_whole_and_draws_a_report(release, tmp_path, name):
    saved = tables_in(tmp_path / name)
    assert_holds(simulator.resume(tmp_path / name), saved)
    assert_holds(simulator.report(tmp_path / name, out=tmp_path / "drawn"), saved)
    assert "seed 1" in (tmp_path / "drawn" / "report.html").read_text("utf-8")
    for file in (tmp_path / name).iterdir():
        assert (tmp_path / "drawn" / file.name).is_file()


@every_run
def test_a_run_replays_as_it_was_played(release, tmp_path, name):
    told = json.loads((tmp_path / "stories.json").read_text())[name]
    assert simulator.replay(tmp_path / name, 3)["story"]["line"].to_list() == told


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
