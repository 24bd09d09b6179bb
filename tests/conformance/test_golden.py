from tests.conformance.cases import every_game
from tests.conformance.golden import golden_file, playthroughs


@every_game
def test_playthroughs_are_unchanged(game):
    assert playthroughs(game) == golden_file(game).read_text("utf-8")
