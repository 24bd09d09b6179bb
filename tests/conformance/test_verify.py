"""The shipped checks pass for the bundled games."""

import simulator
from tests.conformance.cases import every_game


@every_game
def test_verify_passes(game):
    assert simulator.verify(game)["checks"].filter(passed=False).rows() == []
