import simulator


def test_scripted_beats_random():
    result = simulator.simulate("chaotic", players=["scripted", "random"], games=4000, seed=1)
    assert result["rules"]["a_score_low"].item() >= 0.75


def test_search_is_not_behind_scripted():
    players = ["search:200", "scripted"]
    result = simulator.simulate("chaotic", rules="1v1", players=players, games=300, seed=1)
    assert result["rules"]["a_score"].item() >= 0.5
