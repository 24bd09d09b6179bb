import gc
import os

# Every core has tests of its own, so NumPy's threads would only spin, waiting for each other.
if "PYTEST_XDIST_WORKER" in os.environ:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def pytest_collection_finish():
    """Thousands of collected tests live to the end, and would slow each search for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)
