"""A person plays at the terminal."""

import tomllib
from pathlib import Path

import pytest

import simulator
from simulator.games import find_game

TRIAD = ("play", "triad", "--player", "human", "--player", "scripted", "--seed", "1")


def saved(name="triad-game-1.toml"):
    return tomllib.loads(Path(name).read_text("utf-8"))


@pytest.mark.parametrize("players", [("human", "scripted"), ("learned", "human")])
@pytest.mark.parametrize("game", ["triad", "lanes", "rugby", "chaotic"])
def test_a_whole_game_is_played_and_its_script_tells_the_same(game, players, evenhand):
    rules = ["--rules", "3v3"] * (game == "chaotic")
    words = ("play", game, "--player", players[0], "--player", players[1], "--seed", "1", *rules)
    done = evenhand(*words, input="hint\n" + "1\n2\n" * 1000)
    assert done.exit_code == 0
    assert find_game(game).title in done.stdout
    assert "Opponent: " in done.stdout
    assert "expected score" in done.stdout
    again = simulator.play(game, f"{game}-game-1.toml")
    assert again["games"]["finished"].item()
    assert again["story"]["line"][-1] in done.stdout


def test_the_opponents_hidden_cards_are_not_shown(evenhand):
    done = evenhand(*TRIAD, input="")
    script = saved()
    assert all(name in done.stdout for name in script["first"])
    assert not any(name in done.stdout for name in script["second"])


def test_lanes_lists_the_shops_at_first_and_then_only_for_shopping(evenhand):
    done = evenhand("play", "lanes", "--player", "human", "--seed", "1", input="1\n" * 1000)
    first, *later = done.stdout.split("Your move: ")[:-1]
    assert "Mulligan phase, you go first." in first
    assert "Your shop:" in first
    listed = {("shop phase" in each, "Your shop:" in each) for each in later}
    assert listed == {(True, True), (False, False)}


def test_the_end_of_input_quits_and_the_game_goes_on_from_its_script(evenhand):
    done = evenhand(*TRIAD, input="1\n")
    assert (done.exit_code, len(moves := saved()["moves"])) == (0, 2)
    assert "Moves for the first player" in evenhand("advise", "triad", "triad-game-1.toml").stdout
    evenhand(*TRIAD, "triad-game-1.toml", input="1\n")
    assert saved("triad-game-2.toml")["moves"][:2] == moves
    assert len(saved("triad-game-2.toml")["moves"]) == 4


def test_a_move_may_be_written_refused_and_taken_back(evenhand):
    typed = "undo\n99\nSquall 1\ngeezard 5\nundo\nGeezard 9\nquit\n"
    Path("mine.txt").write_text("Geezard\nFunguar\nBite Bug\nRed Bat\nBlobra", "utf-8")
    done = evenhand(*TRIAD, "--deck", "mine.txt", input=typed)
    assert "no move to take back" in done.stdout
    assert "numbered from 1 to 45" in done.stdout
    assert (saved()["moves"][0], len(saved()["moves"])) == ("Geezard 9", 2)


def test_no_file_is_written_over(evenhand):
    Path("notes.toml").write_text("# mine", "utf-8")
    assert evenhand(*TRIAD, "--save", "notes.toml", input="").exit_code == 2
    assert Path("notes.toml").read_text("utf-8") == "# mine"


@pytest.mark.parametrize("name", ["a.toml", "a.json", "a.jsonl"])
def test_a_game_goes_on_in_the_same_seat(name, evenhand):
    players = ("--player", "scripted", "--player", "human")
    evenhand("play", "triad", "--opponent", "Buscarron", *players, "--save", name, input="")
    done = evenhand("play", "triad", name, "--player", "human", input="")
    assert "rules ffxiv,order. You are the second player" in done.stdout


def test_the_rules_of_the_command_are_saved_with_a_script_that_had_none(evenhand):
    Path("a.toml").write_text(f"first = {['Geezard'] * 5}\nsecond = {['Grat'] * 5}", "utf-8")
    evenhand("play", "triad", "a.toml", "--rules", "reverse", "--player", "human", input="")
    assert saved()["rules"] == "reverse"
