import pytest

import simulator
from simulator import InputError
from simulator.games import game_names


@pytest.mark.parametrize("game", game_names())
def test_the_study_runs_as_it_is_written(tmp_path, game):
    folder = tmp_path / "my game"
    written = simulator.init(game, folder)["files"]["path"]
    assert set(written) == {str(path) for path in folder.rglob("*.*")}
    assert simulator.cards(game, cards=folder / "cards.csv")["pool"].equals(
        simulator.cards(game)["pool"]
    )
    result = simulator.report(folder / "study.toml", games=20, skills="random", workers=1)
    assert (result.run["study"], result.run["pool"]) == ("study.toml", "cards.csv")
    assert set(result["ratings"]["deck"]) == {path.stem for path in folder.glob("decks/*")}


@pytest.mark.parametrize("name", ["cards.csv", "study.toml", "decks"])
def test_nothing_is_overwritten_or_left_half_done(tmp_path, name):
    (tmp_path / name).write_text("mine")
    with pytest.raises(InputError, match=name):
        simulator.init("triad", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
