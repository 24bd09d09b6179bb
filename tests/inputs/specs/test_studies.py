from pathlib import Path

import pytest

from simulator.api.subjects import STUDY_KEYS
from simulator.errors import InputError
from simulator.inputs.specs.studies import read_study


def study(folder, text):
    path = folder / "study.toml"
    path.write_text(f'game = "triad"\n{text}', "utf-8")
    return read_study(path, STUDY_KEYS)


def test_keys_take_their_python_names_and_one_value_stands_for_a_list(tmp_path):
    text = 'player = "random"\nfail-on = ["weak"]\nknown-decks = true\ngames = "2k"\nseed = 0'
    assert study(tmp_path, text).options((), ()) == {
        "players": ["random"],
        "fail_on": ["weak"],
        "known_decks": True,
        "games": "2k",
        "seed": 0,
    }


def test_paths_start_at_the_file_and_bundled_names_stay(tmp_path):
    elsewhere = tmp_path.parent / "more.csv"
    text = f"""
        cards = ["ff8", "./ff8", "mine.csv", '{elsewhere}']
        deck = ["starter", "ff8"]
        matchup = "decks"
        ban = "banned.txt"
        out = "../result"
        rules = ["ff8,same", "house.toml,plus"]
    """
    assert study(tmp_path, text).options(["ff8"], ["starter"]) == {
        "cards": ["ff8", tmp_path / "ff8", tmp_path / "mine.csv", elsewhere],
        "decks": ["starter", tmp_path / "ff8"],
        "matchups": [tmp_path / "decks"],
        "ban": tmp_path / "banned.txt",
        "out": tmp_path / "../result",
        "rules": ["ff8,same", f"{tmp_path / 'house.toml'},plus"],
    }


def test_a_path_beside_a_study_in_this_folder_is_not_taken_for_a_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert study(Path(), 'cards = "./ff8"').options(["ff8"], ()) == {"cards": [Path("ff8")]}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("efort = 'quick'", 'no key "efort". Did you mean "effort"'),
        ("decks = ['starter']", 'Did you mean "deck"'),
        ("fail_on = 'weak'", 'Did you mean "fail-on"'),
        ("n = 10", 'Did you mean "games"'),
        ("zzz = 1", "The keys are game, .*cards"),
        ("[options]\nseed = 1", r"remove the line \[options\]"),
        ("seed = '1'", 'seed must be a whole number, without quotes, not the text "1"'),
        ("seed = true", "seed must be a whole number.*not true"),
        ("games = true", "games must be a number"),
        ("known-decks = 'yes'", "true or false"),
        ("effort = ['quick']", "one text in quotes, not a list"),
        ("rules = ['ff8', 3]", "list of texts, not 3"),
        ("cards = ''", "cards is empty"),
        ("format = 'xml'", "table, json, csv, markdown"),
        ("player = 'bot.py:Bot'", "may not run.*--player"),
        ("skill = ['random', 'BOT.PY : Bot']", "may not run.*--skill"),
        ("seed = ", "not valid TOML"),
    ],
)
def test_a_mistake_is_named_with_its_fix(tmp_path, text, cause):
    with pytest.raises(InputError, match=rf"study\.toml: .*{cause}"):
        study(tmp_path, text)


def test_every_mistake_is_listed_at_once(tmp_path):
    (tmp_path / "study.toml").write_text("sede = 1\nworkers = 1.5")
    with pytest.raises(InputError) as raised:
        read_study(tmp_path / "study.toml", STUDY_KEYS)
    first, second, third = raised.value.problems
    assert '"seed"' in first
    assert "workers" in second
    assert "names its game" in third
