import gc
import os

import pytest

# Every core has tests of its own, so NumPy's threads would only spin, waiting for each other.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """Thousands of collected tests live to the end, and would slow each search for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture
def no_plots(monkeypatch):
    """For a test that saves a run, and never looks at its pictures."""
    monkeypatch.setattr("simulator.render.sections._pictures", lambda _: [])


@pytest.fixture
def brief_climbs(monkeypatch):
    """For a test of a deck search with few games, where most of the time would go between them."""
    monkeypatch.setattr("simulator.studies.decks.lines._CLIMBS", 2)
    monkeypatch.setattr("simulator.studies.decks.breeding._PROBES", 40)
