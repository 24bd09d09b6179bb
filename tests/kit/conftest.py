import pytest

import simulator


@pytest.fixture
def duel(tmp_path, monkeypatch):
    """The scaffold's file, with the working folder beside it."""
    monkeypatch.chdir(tmp_path)
    simulator.new_game("duel", "mine")
    return tmp_path / "mine" / "duel.py"


@pytest.fixture
def edit(duel):
    """Changes the scaffold, and gives the number of the line."""

    def edit(old, new):
        text = duel.read_text("utf-8")
        assert text.count(old) == 1
        duel.write_text(text.replace(old, new), "utf-8")
        return text[: text.index(old)].count("\n") + 1

    return edit
