"""Training: that it teaches, that its updates follow the gradient, and that it resumes."""

from functools import partial
from pathlib import Path

import numpy as np
import pytest
from scipy.sparse import random_array
from scipy.special import expit

import simulator
from simulator import InputError, Interrupted
from simulator.engine.features import ONE
from simulator.engine.players.network import SCORE_UNIT
from simulator.games import find_game
from simulator.render.screens.searches import training
from simulator.runs.networks import FILE, unpack
from simulator.runs.runner import Runner
from simulator.studies.training.learner import Batch, Learner
from tests.jobs import make_job, make_stepper
from tests.studies.sheets import by

train = partial(simulator.train, "triad", seed=1, workers=1)


@pytest.fixture(autouse=True)
def in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def network_in(folder):
    return Path(folder, FILE).read_bytes()


def test_a_network_from_nothing_passes_the_scripted_player():
    result = train(start="nothing", games=50_000, out="new")
    assert result["progress"]["score_high"][0] < 0.3
    assert by(result["ladder"], "opponent")["scripted"]["score_low"] > 0.55
    assert result.run["notes"] == []
    assert Path("new/training.png").exists()
    players = ["learned:new", "scripted"]
    met = simulator.simulate("triad", players=players, games=4000, seed=2, workers=1)
    assert met["rules"]["a_score_low"][0] > 0.55


def test_the_summary_names_the_new_network_and_not_the_bundled_one():
    assert "--player learned:./learned" in training(train(games=2, out="learned"))


def test_no_game_of_a_training_is_replayed():
    train(games=2, out="new")
    with pytest.raises(InputError, match="keeps none of its games"):
        simulator.replay("new", 0)


def test_too_little_training_is_said():
    notes = train(start="nothing", games=100, out="new").run["notes"]
    assert any("not clearly ahead of the scripted player" in note for note in notes)


@pytest.mark.usefixtures("no_plots")
def test_it_starts_from_the_bundled_network_or_an_earlier_one():
    first = train(games=200, out="first", rules=["ff8", "ff8,same"], vary=True)
    assert first["progress"]["score"][0] > 0.55
    assert "learned" in by(first["ladder"], "opponent")
    second = train(games=200, start="first", out="second")
    assert "learned:first" in by(second["ladder"], "opponent")
    assert network_in("first") != network_in("second")


def test_a_field_need_suit_only_the_first_rule_set():
    Path("field").mkdir()
    Path("field/doom.txt").write_text("5 Doomtrain")
    result = train(games=120, out="new", rules=["ff8", "ff8,max-level=3"], field="field")
    assert (result.run["field"], result.run["games"]) == (1, 120)


@pytest.mark.usefixtures("no_plots")
def test_the_workers_change_nothing():
    for workers in (1, 2):
        train(games=2000, out=f"by {workers}", workers=workers)
    assert network_in("by 1") == network_in("by 2")


@pytest.mark.parametrize("batches", [2, 20])
@pytest.mark.usefixtures("no_plots")
def test_a_stopped_training_resumes_to_the_same_network(monkeypatch, batches):
    whole, play, played = train(games=2000, out="whole"), Runner.play, []

    def counting(*arguments):
        played.append(arguments)
        if len(played) == batches:
            raise KeyboardInterrupt
        return play(*arguments)

    monkeypatch.setattr(Runner, "play", counting)
    with pytest.raises(Interrupted):
        train(games=2000, out="stopped")
    resumed = simulator.resume("stopped", workers=1)
    assert network_in("stopped") == network_in("whole")
    assert all(resumed[name].equals(whole[name]) for name in whole)
    first_deals = [deals.start for _, _, deals, *_ in played[batches:]]
    assert (0 in first_deals) == (batches == 2)  # The rounds that were done are not played again.


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"out": None}, "train needs --out"),
        ({"start": " "}, "--start is learned, nothing or"),
        ({"start": "nowhere"}, "nowhere"),
        ({"effort": "hard"}, "--effort is quick, standard, deep"),
    ],
)
def test_bad_options_are_refused_before_any_game(options, cause):
    with pytest.raises(InputError, match=cause):
        train(**{"out": "new", **options})
    assert not Path("new").exists()


def test_each_first_step_goes_against_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    features = random_array((40, 6), density=0.7, dtype=np.float32, rng=rng).tocsr()
    batch = Batch(features, rng.random(40, np.float32), np.arange(0))
    learner = Learner.from_nothing(6, rng)
    exact = Learner({name: each.astype(float) for name, each in learner.state.items()})

    def loss():
        chances = expit(exact.scores(features)[2])
        return -np.mean(batch.targets * np.log(chances) + (1 - batch.targets) * np.log1p(-chances))

    learner.learn(batch, 1e-3, 0)
    checked = 0
    for name in ("rows", "first", "weights", "second", "last"):
        values, before = exact.state[name].reshape(-1), loss()
        steps = learner.state[name].reshape(-1) - values
        for place in range(0, len(values), 3):
            values[place] += 1e-7
            slope = (loss() - before) / 1e-7
            values[place] -= 1e-7
            if abs(slope) > 1e-4:  # Adam's first step is the rate, whatever the slope's size.
                assert steps[place] == pytest.approx(-1e-3 * np.sign(slope), rel=0.05)
                checked += 1
    assert checked > 100


def test_the_engines_integers_give_the_learners_scores():
    job = make_job("triad", players="learned")
    stepper, game = make_stepper(job), find_game("triad")
    stepper.choose(stepper.start(0))
    mind = stepper.scratch.minds[0]
    told, rows, start = mind.description, [], 0
    shared = np.zeros((2, game.facts.total()), np.float32)  # The group's, and the position's.
    for move, stop in zip(told.moves[: told.parts], told.stops[: told.parts], strict=True):
        entries, own = np.array(told.entries[start:stop]), np.zeros_like(shared[0])
        np.add.at(own, entries & 0xFFFF, (entries >> 16) / ONE)
        if move < 0:
            shared[move] = own
        else:
            rows.append(own + shared.sum(0))
        start = stop
    learner = Learner.starting_from(unpack(job.networks["learned"], game))
    scores = np.array(mind.scores[: told.offers]) / SCORE_UNIT
    assert len(rows) == 45
    np.testing.assert_allclose(scores, learner.scores(np.array(rows))[2], atol=0.02)


def test_the_ladder_leaves_out_a_search_that_would_outlast_the_training():
    result = simulator.train("chaotic", games=2, seed=1, workers=1, out="new")
    assert result["ladder"]["opponent"].to_list() == ["random", "scripted", "learned"]
    assert any("leaves out search:200" in note for note in result.run["notes"])
