import pytest

import simulator
from simulator.errors import InputError

HAND = ["run"] * 8


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ({}, '"deck" must list'),
        ({"deck": HAND}, "deal needs 17"),
        ({"deck": ["run"] * 501}, "limit is 500"),
        ({"first": HAND, "second": ["run"], "deck": HAND}, "not 8 and 1"),
        ({"deck": [*HAND * 3, "Kick Off"]}, "never dealt"),
        ({"deck": [*HAND * 3, "takle"]}, 'Did you mean "tackle"'),
        ({"deck": HAND * 3, "moves": ["run"]}, 'Write "lay CARD"'),
        ({"deck": HAND * 3, "moves": ["lay"]}, 'Write "lay CARD"'),
        ({"deck": HAND * 3, "moves": ["lay rum"]}, "no card named"),
        ({"deck": HAND * 3, "moves": ["lay pass"]}, "first player is to move, and holds run"),
        ({"deck": ["run"] * 17, "moves": ["lay run"]}, "already over"),
    ],
)
def test_script_errors(write, sheet, script, reason):
    with pytest.raises(InputError, match=reason):
        simulator.play("rugby", write("script.json", script), cards=sheet)


def test_hands_come_from_the_top_of_the_deck_and_moves_are_read_loosely(write, sheet):
    deck = [*HAND, "charge", "catch", *["dud"] * 20]
    script = write("script.json", {"deck": deck, "moves": ["Lay  RUN", "lay Charge THEN catch"]})
    moves = simulator.play("rugby", script, cards=sheet)["moves"]
    assert moves["move"].to_list() == ["lay run", "lay charge then catch"]
