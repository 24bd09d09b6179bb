"""Boards from a third party's Final Fantasy XIV solver, whose cells count from 0."""

import json

import pytest

import simulator
from tests.shared_data import DATA, needs_shared_data

pytestmark = needs_shared_data

FILES = sorted((DATA / "triad" / "positions").glob("*.json"))
SEATS = {"player": "first", "opponent": "second"}

# That solver gives untyped cards a type bonus. These are the cells that the rules capture.
CORRECTED = {
    # One primal on the board makes 4 and 3 into 5 and 4, which equal two untyped sides.
    "ascension_applies_to_same_rule": [1, 3],
    # One primal on the board makes 5 into 6, against an untyped 5.
    "ascension_boosts_attacking_primal": [0],
    # One scion on the board makes 6 into 5, against an untyped 5.
    "descension_penalizes_attacking_scion": [],
}


def rules_of(position):
    switches = [name for name, on in position["state"]["rules"].items() if on]
    return ",".join(["ffxiv", *switches]).replace("fallenAce", "fallen-ace")


def cells_that_change_owner(position):
    boards = zip(position["state"]["board"], position["expected"]["board"], strict=True)
    return [cell for cell, (old, new) in enumerate(boards) if old and old["owner"] != new["owner"]]


def cells_captured(position, write):
    state, cards = position["state"], []

    def enrol(card):
        cards.append({key: card[key] for key in ("top", "right", "bottom", "left", "type")})
        cards[-1]["name"] = f"Card {len(cards)}"
        return cards[-1]["name"]

    script = {"rules": rules_of(position), "turn": SEATS[state["currentTurn"]]}
    for owner, seat in SEATS.items():
        script[seat] = [enrol(card) for card in state[f"{owner}Hand"]]
    script["board"] = {
        cell: [enrol(entry["card"]), SEATS[entry["owner"]]]
        for cell, entry in enumerate(state["board"], 1)
        if entry
    }
    place = [card["id"] for card in state[f"{state['currentTurn']}Hand"]].index(position["cardId"])
    script["moves"] = [f"{script[script['turn']][place]} {position['position'] + 1}"]
    result = simulator.play("triad", write("script.json", script), cards=write("cards.json", cards))
    return [cell - 1 for cell in result["moves"]["captured"][0]]


def test_there_are_31_sound_boards_and_three_wrong_ones():
    assert len(FILES) == 34
    assert len({path.stem for path in FILES} - set(CORRECTED)) == 31


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_the_move_captures_what_it_should(path, write):
    position = json.loads(path.read_text(encoding="utf-8"))
    expected = cells_that_change_owner(position)
    if path.stem in CORRECTED:
        assert expected != CORRECTED[path.stem]
        expected = CORRECTED[path.stem]
    assert cells_captured(position, write) == expected
