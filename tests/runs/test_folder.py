"""`saved/format-1` stands for the runs that users already have. Never write it again."""

import errno
import json
from collections import Counter
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import simulator
from simulator import InputError, RunError
from simulator.render import sections
from simulator.runs.folder.record import FORMAT_VERSION

TEN = Path(__file__).with_name("ten.csv")
SAVED = Path(__file__).with_name("saved") / "format-1"

pytestmark = pytest.mark.usefixtures("no_plots")


def save(out, **options):
    return simulator.simulate("triad", **{"cards": TEN, "games": 8, "seed": 1, **options}, out=out)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def record_of(folder):
    return json.loads((folder / "run.json").read_text("utf-8"))


def test_a_run_holds_its_tables_and_replays_without_its_sheet(tmp_path):
    sheet, out = tmp_path / "sheet.csv", tmp_path / "new" / "run"
    sheet.write_bytes(TEN.read_bytes())
    result = save(out, cards=sheet)
    sheet.unlink()
    for name, table in result.items():
        assert pl.read_parquet(out / f"{name}.parquet").equals(table)
        assert pl.read_csv(out / f"{name}.csv").shape == table.shape
    assert simulator.replay(out, 7)["games"]["finished"].item()


def test_numpy_integers_are_saved_as_numbers(tmp_path):
    save(tmp_path, seed=np.int64(3), workers=np.int64(1))
    assert [record_of(tmp_path)[key] for key in ("seed", "workers")] == [3, 1]


def test_nothing_is_overwritten_without_force(tmp_path):
    save(tmp_path)
    before = contents(tmp_path)
    with pytest.raises(InputError, match="--force"):
        save(tmp_path, seed=2)
    assert contents(tmp_path) == before


def test_force_replaces_the_earlier_run_and_keeps_the_users_files(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sections, "write_plots", lambda _, folder: (folder / "stale.png").touch())
        save(tmp_path)
    (tmp_path / "mine.csv").write_text("mine")
    save(tmp_path, seed=2, force=True)
    record = record_of(tmp_path)
    assert record["seed"] == 2
    assert {path.name for path in tmp_path.iterdir()} == {*record["files"], "run.json", "mine.csv"}
    assert "stale.png" not in record["files"]
    assert (tmp_path / "mine.csv").read_text() == "mine"


def test_force_spares_a_sheet_that_is_named_like_a_table(tmp_path):
    (tmp_path / "cards.csv").write_bytes(TEN.read_bytes())
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"cards\.csv"):
        save(tmp_path, cards=tmp_path / "cards.csv", force=True)
    assert contents(tmp_path) == before


def test_a_folder_in_a_tables_place_leaves_the_earlier_run_whole(tmp_path):
    save(tmp_path)
    (tmp_path / "rules.csv").unlink()
    (tmp_path / "rules.csv").mkdir()
    before = contents(tmp_path)
    with pytest.raises(InputError, match=r"rules\.csv"):
        save(tmp_path, seed=2, force=True)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("target", ["earlier", "new/run"])
@pytest.mark.parametrize(
    ("failure", "error"),
    [(OSError(errno.ENOSPC, "Disk full"), RunError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_save_adds_only_its_games(tmp_path, monkeypatch, target, failure, error):
    def fail(*_):
        raise failure

    save(tmp_path / "earlier")
    before = contents(tmp_path)
    monkeypatch.setattr(sections, "write_plots", fail)
    with pytest.raises(error):
        save(tmp_path / target, seed=2, force=True)
    after = contents(tmp_path)
    added = {path.parent for path, held in after.items() if held and path not in before}
    assert before.items() <= after.items()
    assert added == {tmp_path / target / "unfinished"}

    monkeypatch.setattr(sections, "write_plots", lambda *_: None)
    assert simulator.resume(tmp_path / target)["cards"].equals(save(None, seed=2)["cards"])
    assert record_of(tmp_path / target)["seed"] == 2


def test_a_file_that_gets_in_the_way_costs_no_games(tmp_path, monkeypatch):
    mine = tmp_path / "cards.csv"
    monkeypatch.setattr(sections, "write_plots", lambda *_: mine.write_text("mine"))
    with pytest.raises(RunError, match=r"cards\.csv.*evenhand resume"):
        save(tmp_path)
    assert mine.read_text() == "mine"
    assert list(tmp_path.glob("unfinished/*.npz"))


@pytest.mark.parametrize(("out", "cause"), [("file", "is a file"), ("file/run", "cannot be")])
def test_a_file_is_no_place_for_a_run(tmp_path, out, cause):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match=cause):
        save(tmp_path / out, force=True)


def test_a_run_of_format_1_replays_to_its_saved_results():
    assert record_of(SAVED)["format_version"] == 1
    for row in pl.read_csv(SAVED / "rules.csv").iter_rows(named=True):
        games = (simulator.replay(SAVED, n, rules=row["rules"]) for n in range(row["games"]))
        assert Counter(game["games"]["winner"].item() for game in games) == Counter(
            first=row["first_wins"], draw=row["draws"], second=row["second_wins"]
        )


def test_a_newer_format_is_refused(tmp_path):
    record = record_of(SAVED) | {"format_version": FORMAT_VERSION + 1}
    (tmp_path / "run.json").write_text(json.dumps(record))
    with pytest.raises(InputError, match="Upgrade Evenhand"):
        simulator.replay(tmp_path, 0)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"rules_version": 999}, "version 999 of the triad rules"),
        ({"rules_version": 999, "pool": [{"name": "Unknown shape"}]}, "version 999"),
        ({"game": "chess"}, "chess"),
        ({"seed": "soon"}, "is damaged"),
        ({"seed": -1}, "is damaged"),
        ({"deals": float("inf")}, "is damaged"),
        ({"players": ["random"]}, "is damaged"),
        ({"rule_sets": []}, "is damaged"),
        ({"pool": []}, "is damaged"),
        ({"decks": [{"name": "mine", "cards": ["Nobody"]}, None]}, "Nobody"),
    ],
)
def test_a_job_that_cannot_be_played_again_is_refused(tmp_path, edit, cause):
    record = record_of(SAVED)
    record["job"] |= edit
    (tmp_path / "run.json").write_text(json.dumps(record))
    with pytest.raises(InputError, match=cause):
        simulator.replay(tmp_path, 0)


@pytest.mark.parametrize("data", [None, b"", b"\xff\xfe", b"[]", b'{"format_version": 1}'])
def test_a_missing_or_damaged_record_is_named(tmp_path, data):
    if data is not None:
        (tmp_path / "run.json").write_bytes(data)
    with pytest.raises(InputError, match=r"run\.json"):
        simulator.replay(tmp_path, 0)
