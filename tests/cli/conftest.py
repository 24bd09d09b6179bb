import pytest
from click.testing import CliRunner

from simulator.cli import main


@pytest.fixture
def evenhand(tmp_path, monkeypatch):
    """Runs the command in an empty folder, on an 80-column screen."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for name in ("EVENHAND_DEBUG", "FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)
    return lambda *words, **more: CliRunner().invoke(main, words, catch_exceptions=False, **more)
