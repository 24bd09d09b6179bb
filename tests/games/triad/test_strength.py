import pytest

import simulator


@pytest.mark.parametrize("level", [1, 5, 10])
@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [("scripted", "random", 10_000, 0.9), ("search:200", "scripted", 200, 0.65)],
)
def test_each_player_beats_the_one_below(level, better, worse, games, least):
    result = simulator.simulate(
        "triad",
        rules="ff8,open",
        where=f"level = {level}",
        players=[better, worse],
        games=games,
        seed=1,
        workers=1,
    )
    assert result["rules"]["a_score_low"].item() >= least
