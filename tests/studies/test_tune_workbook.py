"""`tune` hands a workbook back, also after an interruption, and never over the user's own."""

import json

import openpyxl
import pytest

import simulator
from simulator.inputs.formats.workbook_edits import MARK
from simulator.runs.folder.checkpoint import Progress
from tests.studies.sheets import triad_card, twins

OPTIONS = {"players": "random", "seed": 1, "workers": 1, "games": 4000}


def test_a_planted_card_is_repaired_in_its_workbook(tmp_path, monkeypatch):
    cards = [*twins(level=1), triad_card("Giant", (10, 10, 10, 10), level=1)]
    book, path = openpyxl.Workbook(), tmp_path / "set.xlsx"
    for row in (["My set"], list(cards[0]), *(list(card.values()) for card in cards)):
        book.active.append(row)
    book.save(path)
    original, tuned = path.read_bytes(), tmp_path / "workbooks" / "set.xlsx"

    for _ in range(2):  # The second run replaces the first one's workbook.
        result = simulator.tune("triad", cards=path, out=tmp_path, force=True, **OPTIONS)
        assert list(tmp_path.glob("*/*.xlsx")) == [tuned]
    assert path.read_bytes() == original
    assert "Giant" in result["edits"]["card"]
    cells = (cell for row in openpyxl.load_workbook(tuned).active.rows for cell in row)
    marked = [str(cell.value) for cell in cells if cell.fill.fgColor.rgb == MARK]
    assert sorted(marked) == sorted(result["edits"]["after"])
    as_book, as_csv = (simulator.cards("triad", cards=p) for p in (tuned, tmp_path / "cards.csv"))
    assert as_book["pool"].equals(as_csv["pool"])
    assert "workbooks" not in json.loads((tmp_path / "run.json").read_text())["plan"]["settings"]

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Progress, "add", stop)
        with pytest.raises(simulator.Interrupted):
            simulator.tune("triad", cards=path, out=tmp_path / "later", **OPTIONS)
    path.unlink()
    simulator.resume(tmp_path / "later", workers=1)
    assert (tmp_path / "later" / "set.xlsx").read_bytes() == tuned.read_bytes()
