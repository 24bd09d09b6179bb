"""Advice comes from what the seat to move knows, in every game."""

import json

import pytest

import simulator

HAND = ["Geezard", "Funguar", "Bite Bug", "Red Bat", "Blobra"]
WOODS = ["Old Bear", "Pack Wolf", "Sunlit Glade", "Moss Boar"]
RUCKS = ["lineout", "maul", "try", "ruck", "ruck", "scrum", "mark", "penalty"]
BACKS = ["tackle", "scrum", "penalty", "mark", "offload", "overlap", "ruck", "maul"]
REST = ["turnover", "lineout", "held up", "long pass", "try", "tackle", "knock-on", "drop kick"]
ARMY = ["Maxxor", "Dragon Pulse", "Song of Focus", "Flame Orb", "Rock Wave", "Kiru City"]
FOES = ["Chaor", "Viledriver", "Decrescendo", "Viperlash", "Ember Swarm", "Lava Pond"]
OTHERS = ["Chaor", "Pyroblaster", "Fortissimo", "Rock Wave", "Flame Orb", "Kiru City"]
ATTACKS = ["Viperlash", "Ember Swarm", "Squeeze Play", "Flash Mend"]

# What stays, two ways that the unseen cards may be, and the same with them left unnamed.
CASES = {
    "triad": (
        {"second": HAND, "moves": ["Gayla 1"]},
        {"first": ["Gayla", "Gesper", "Blood Soul", "Grat", "Buel"]},
        {"first": ["Gayla", "Squall", "Zell", "Irvine", "Eden"]},
        {"first": ["?"] * 5},
    ),
    "lanes": (
        {"moves": ["keep", "keep"]},
        {"first": [*WOODS, "Seedling", "Pack Wolf"], "second": ["Spark Imp", "Soot Imp"] * 3},
        {"first": [*WOODS, "Pack Wolf", "Seedling"], "second": ["Slag Brute", "Lava Vent"] * 3},
        {"first": [*WOODS, "?"], "second": ["?"] * 4},
    ),
    "rugby": (
        {"first": RUCKS, "moves": ["lay lineout"]},
        {"second": BACKS, "deck": ["sidestep", *REST, *RUCKS]},
        {"second": REST, "deck": ["sidestep", *RUCKS, *BACKS]},
        {"second": ["?"] * 8, "deck": ["sidestep"]},
    ),
    "chaotic": (
        {"rules": "1v1"},
        {"first": ARMY + ATTACKS, "second": FOES},
        {"first": ARMY + ATTACKS[::-1], "second": OTHERS},
        {"first": ARMY, "second": ["Chaor", "?"]},
    ),
}


@pytest.fixture
def advise(tmp_path):
    def advise(game, script):
        (path := tmp_path / "now.json").write_text(json.dumps(script), "utf-8")
        return simulator.advise(game, path, effort="quick")["advice"]

    return advise


@pytest.mark.parametrize("game", CASES)
def test_changing_unseen_cards_never_changes_the_advice(game, advise):
    known, one, other, _ = CASES[game]
    advice = advise(game, known | one)
    assert advice["score"].n_unique() > 1
    assert advice.equals(advise(game, known | other))


@pytest.mark.parametrize("game", CASES)
def test_unseen_cards_may_go_unnamed(game, advise):
    known, one, _, unnamed = CASES[game]
    advice = advise(game, known | unnamed)
    assert sorted(advice["move"]) == sorted(advise(game, known | one)["move"])
    assert advice["score"].is_sorted(descending=True)
    assert (advice["score_low"] < advice["score_high"]).all()


def test_a_rugby_move_names_the_card_that_it_shows(advise):
    script = {"first": ["?"] * 8, "second": BACKS, "deck": ["?"]}
    advice = advise("rugby", script | {"moves": ["lay lineout", "lay long pass", "stop"]})
    assert advice["seat"].unique().item() == "second"


def test_a_rugby_answer_names_both_of_its_cards(advise):
    script = {"first": RUCKS, "second": ["?"] * 8, "deck": ["sidestep", "tackle", "turnover"]}
    moves = ["lay lineout", "lay maul", "lay try", "lay tackle then lineout", "stop"]
    named = {"second": ["tackle", "lineout", *["?"] * 6], "moves": moves}
    assert advise("rugby", script | {"moves": moves}).equals(advise("rugby", script | named))
