import gc


def pytest_collection_finish():
    """Thousands of collected tests live to the end, and would slow each search for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)
