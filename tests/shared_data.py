"""Third-party files that some tests read. They are not ours to ship, so they may be absent."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"

needs_shared_data = pytest.mark.skipif(
    not DATA.is_dir(), reason="the third-party test files are not at ../shared/data"
)
