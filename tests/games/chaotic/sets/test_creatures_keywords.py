"""Dawn of Perim creatures' keywords."""

import pytest

from simulator.games.chaotic.cards.attributes import DISCIPLINES, ELEMENTS
from tests.games.chaotic.duel import Duel, creature, gear, mugic
from tests.games.chaotic.scenes import (
    bolt,
    changes,
    defence,
    extras,
    fight,
    foe,
    full_board,
    open_board,
    reach,
    skirmish,
    two_blows,
)

SKATES = gear("Skates", "bearer gets swift 1; starts face-up")
UNSEEN_FOE = foe(effect="invisibility strike 5")

SUPPORT = {
    "Arias": ["power"],
    "Bodal": ["wisdom"],
    "Frafdo": ["courage"],
    "Gespedan": ["speed"],
    "Psimion": ["wisdom"],
    "Rellim": ["courage"],
    "Yokkis": DISCIPLINES,
}
INTIMIDATE = {
    "Barath Beyond": ["power"],
    "Borth-Majar": ["power", "wisdom"],
    "Dardemus": ["courage"],
    "Grook": ["power"],
    "Khybon": ["courage", "wisdom"],
    "Krekk": ["power"],
    "Kughar": ["power"],
    "Pyrithion": ["courage", "wisdom"],
    "Rothar": ["power"],
}
ELEMENT_BONUS = {
    "Barath Beyond": "fire",
    "Blügon": "water",
    "Crawsectus": "earth",
    "Intress": "water",
    "Maglax": "earth",
    "Magmon": "fire",
    "Skithia": "fire",
    "Staluk": "earth",
    "Xaerv": "air",
}
STRIKE = {
    "Ario": 15,
    "Biondu": 15,
    "Brathe": 15,
    "Malvadine": 10,
    "Prince Mudeenu": 20,
    "Shimmark": 10,
    "Uro": 5,
    "Vinta": 10,
}
SURPRISE = ["Malvadine", "Qwun", "Siado", "Uro", "Zhade"]
RECKLESS = ["Barath Beyond", "Klasp", "Magmon", "Nauthilax", "Rothar", "Toxis"]
SWIFT = ["Attacat", "Gespedan", "Staluk", "Takinom", "Velreth"]
RANGE = ["Krekk", "Rarran"]
SWIFT_AND_RANGE = ["Dractyl", "Ghuul", "Kerric", "Skreeth"]


@pytest.mark.parametrize("name", SUPPORT)
def test_support_counts_adjacent_allies_of_the_tribe(name):
    kin = extras(5, tribe="OverWorld")
    stranger = creature("Stranger", tribe="Danian")
    # From 5 it touches allies on 2 and 4, and enemies on 7 and 8.
    for neighbour, gain in ((kin[4], 10), (stranger, 5)):
        army = [kin[0], kin[1], name, kin[2], neighbour, kin[3]]
        game = Duel(army, [*kin, foe()], "6v6")
        assert changes(game.first(name), name) == dict.fromkeys(SUPPORT[name], gain)
    assert changes(skirmish([name]).first(name), name) == {}


@pytest.mark.parametrize("name", INTIMIDATE)
def test_intimidate_lowers_only_the_foe(name):
    lowered = dict.fromkeys(INTIMIDATE[name], -10)
    game = fight(name).settle()
    assert changes(game.second("Foe")) == lowered
    assert changes(game.second("Extra 0")) == changes(game.first(name), name) == {}
    assert changes(defence(name).settle().first("Foe")) == lowered


@pytest.mark.parametrize("name", INTIMIDATE)
def test_intimidate_does_nothing_in_an_allys_fight(name):
    assert changes(fight("Dummy", allies=[name]).settle().second("Foe")) == {}


@pytest.mark.parametrize("name", ELEMENT_BONUS)
def test_element_bonus_adds_to_that_element_alone(name):
    for element in ELEMENTS:
        game = fight(name, [bolt(element)])
        plain = 10 if element in game.first(name).elements else 5
        blow = 15 if element == ELEMENT_BONUS[name] else plain
        assert two_blows(game, "Bolt") == (blow, blow), element


@pytest.mark.parametrize("name", ELEMENT_BONUS)
def test_element_bonus_needs_the_element(name):
    element = ELEMENT_BONUS[name]
    drain = mugic("Drain", f"enemy creatures lose {element}")
    game = fight(name, [bolt(element)], foe(counters=1), ["Feint", drain])
    assert two_blows(game.play("cast Drain with Foe"), "Bolt") == (5, 5)


@pytest.mark.parametrize("name", STRIKE)
def test_invisibility_strike(name):
    assert two_blows(fight(name)) == (5 + STRIKE[name], 5)
    assert two_blows(fight(name, enemy=UNSEEN_FOE)) == (5, 5)


@pytest.mark.parametrize("name", SURPRISE)
def test_invisibility_surprise(name):
    assert defence(name).settle().moves == ["strike Jab"]
    assert defence(name, enemy=UNSEEN_FOE).settle().moves == ["strike Feint"]


@pytest.mark.parametrize("name", [name for name in STRIKE if name not in SURPRISE])
def test_invisibility_strike_is_no_surprise(name):
    assert defence(name).settle().moves == ["strike Feint"]


@pytest.mark.parametrize("name", [name for name in SURPRISE if name not in STRIKE])
def test_invisibility_surprise_adds_no_damage(name):
    assert two_blows(fight(name)) == (5, 5)


@pytest.mark.parametrize("name", RECKLESS)
def test_recklessness_hurts_on_each_of_its_own_attacks(name):
    game = fight(name)
    moves = ("strike Jab", "strike Feint", "strike Jab")
    assert [game.play(move).settle().first(name).damage for move in moves] == [5, 5, 10]
    assert game.second("Foe").damage == 10


@pytest.mark.parametrize("name", SWIFT)
def test_swift_goes_two_spaces_through_free_ones(name):
    assert reach(open_board(name), name) == {1, 2, 3, 4, 5}
    assert reach(full_board(name), name) == {6, 7}


@pytest.mark.parametrize("name", RANGE)
def test_range_passes_creatures_once_it_has_swift(name):
    assert reach(open_board(name), name) == {1, 2}
    assert reach(full_board(name), name) == {6, 7}
    assert reach(full_board(name, SKATES), name) == {6, 7, 8, 9, 10}


@pytest.mark.parametrize("name", SWIFT_AND_RANGE)
def test_swift_and_range_go_two_spaces_through_any(name):
    assert reach(open_board(name), name) == {1, 2, 3, 4, 5}
    assert reach(full_board(name), name) == {6, 7, 8, 9, 10}
