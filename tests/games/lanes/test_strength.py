import pytest

import simulator


@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [("scripted", "random", 1000, 0.75), ("search:1000", "scripted", 60, 0.5)],
)
def test_each_player_beats_the_one_below(better, worse, games, least):
    result = simulator.simulate("lanes", players=[better, worse], games=games, seed=1, workers=1)
    assert result["rules"]["a_score"].item() >= least
