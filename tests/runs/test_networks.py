"""Saved networks: what is refused, and that a run keeps the one it used."""

import io
import pickle
import random
import shutil
from pathlib import Path

import numpy as np
import pytest

import simulator
from simulator import InputError
from simulator.engine.features import MAX_FEATURES
from simulator.games import find_game, game_names
from simulator.runs.networks import FILE, pack, unpack

TRIAD = find_game("triad")
SOUND = (TRIAD.folder / FILE).read_bytes()


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("sprung"),)


@pytest.fixture(autouse=True)
def in_the_users_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Mine").mkdir()


def edited(**changes):
    with np.load(io.BytesIO(SOUND)) as stored:
        arrays = {name: each for name, each in {**stored, **changes}.items() if each is not None}
    np.savez(output := io.BytesIO(), **arrays)
    return output.getvalue()


def play(player="learned:Mine", **options):
    return simulator.simulate("triad", players=player, games=200, seed=1, workers=1, **options)


@pytest.mark.parametrize("game", game_names())
def test_a_bundled_network_is_small_and_is_stored_as_it_is_read(game):
    game = find_game(game)
    saved = (game.folder / FILE).read_bytes()
    assert len(saved) < 1_000_000
    assert game.facts.total() <= MAX_FEATURES
    np.testing.assert_equal(unpack(pack(unpack(saved, game), game), game), unpack(saved, game))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "damaged, or is not a network"),
        (SOUND[: len(SOUND) // 2], "damaged, or is not a network"),
        (pickle.dumps(Trap()), "damaged, or is not a network"),
        (edited(first=np.array([Trap()])), "damaged, or is not a network"),
        (edited(format_version=None), "is not a network"),
        (edited(format_version=2), "has format version 2, .* Upgrade"),
        (edited(game="lanes"), 'was trained for "lanes", not triad'),
        (edited(**{"rows.RULE": None}), "other features .* Train it again"),
        (edited(first=np.zeros(3, np.int16)), "other features"),
        (edited(first=np.zeros(64)), "first is not integers"),
        (edited(first=np.full(64, 1 << 20)), "first is not integers within 32,767"),
        (edited(spare=np.zeros(1 << 20)), "too large"),
    ],
    ids=range(12),
)
def test_a_bad_file_is_refused_by_its_cause_and_runs_nothing(content, cause):
    Path("Mine", FILE).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        play()
    assert not Path("sprung").exists()


def test_any_damaged_byte_is_refused_or_changes_nothing():
    rng, whole = random.Random(1), unpack(SOUND, TRIAD)
    for _ in range(60):
        damaged = bytearray(SOUND)
        place = rng.choice([rng.randrange(len(SOUND)), -rng.randrange(1, 1500)])
        damaged[place] ^= 1 << rng.randrange(8)
        try:
            np.testing.assert_equal(unpack(bytes(damaged), TRIAD), whole)
        except InputError as error:
            assert "network" in str(error)  # noqa: PT017


@pytest.mark.parametrize(
    ("player", "cause"),
    [
        ("learned:Mine", "Mine has no network.npz"),
        ("learned:nowhere", "nowhere"),
        ("search:8,guide=", "a guide is learned, or the folder"),
        ("search:8,guide=learned,playouts=random", "takes only a number of iterations"),
        ("search:guide=run,2", "cannot have a comma"),
        ("lerned", 'Did you mean "learned"'),
    ],
)
def test_a_bad_player_is_refused(player, cause):
    with pytest.raises(InputError, match=cause):
        play(player)


@pytest.mark.parametrize("player", ["learned:{}", "search:8, guide = {}"])
def test_a_copy_of_the_bundled_network_plays_its_games(player):
    Path("Mine", FILE).write_bytes(SOUND)
    scores = [
        play(player.format(source))["cards"]["score"].to_list()
        for source in ("learned", "Mine", f"Mine/{FILE}")
    ]
    assert scores[0] == scores[1] == scores[2]


def test_a_run_replays_after_its_network_is_gone():
    Path("Mine", FILE).write_bytes(SOUND)
    play(out="run")
    before = [simulator.replay("run", number)["moves"].rows() for number in range(4)]
    shutil.rmtree("Mine")
    assert [simulator.replay("run", number)["moves"].rows() for number in range(4)] == before


def test_a_study_file_finds_a_network_beside_it():
    Path("study/near").mkdir(parents=True)
    Path("study/near", FILE).write_bytes(SOUND)
    skills = 'skill = ["learned:near", "search:4,guide=near", "learned"]'
    Path("study/s.toml").write_text(f'game = "triad"\ngames = 200\nworkers = 1\n{skills}')
    near = Path("study/near")
    wanted = {f"learned:{near}", f"search:4,guide={near}", "learned", "scripted"}
    assert set(simulator.report("study/s.toml").run["skills"]) == wanted
