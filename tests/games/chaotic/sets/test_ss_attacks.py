"""The Silent Sands attacks."""

import pytest

from tests.games.chaotic.duel import attack, creature
from tests.games.chaotic.sets.bouts import hero, numbered, rival, strike
from tests.games.chaotic.sets.staging import ALLY, CLUB, GUARD, HERO, RIVAL, clash
from tests.games.chaotic.skirmish import blow

SPARES = numbered(attack, "Spare", 6)


@pytest.mark.parametrize(
    ("name", "stat", "element"),
    [
        ("Arborsmash", "courage", "earth"),
        ("Dexterous Storm", "speed", "air"),
        ("Hydro Balls", "wisdom", "water"),
        ("Web Cocoon", "power", "fire"),
    ],
)
def test_checks_that_give_an_element(name, stat, element):
    for value, elements in [(50, {element}), (45, set())]:
        game = strike(clash([hero(**{stat: value}), name]), name)
        assert (game.first("Hero").elements, game.second("Rival").damage) == (elements, 5)


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Enlightened Tenacity", "courage"),
        ("Force Strike", "power"),
        ("Mind Strike", "wisdom"),
        ("Progressive Speed", "speed"),
    ],
)
def test_three_rising_checks(name, stat):
    dealt = [blow(hero(**{stat: value}), name) for value in (25, 30, 45, 50, 65, 70)]
    assert dealt == [0, 5, 5, 10, 10, 15]


@pytest.mark.parametrize(
    ("name", "calm", "own", "opposing"),
    [
        ("Blind Fury", 0, 5, 0),
        ("Trampling Tackle", 0, 5, 0),
        ("Harnessed Rage", 5, 20, 5),
        ("Slashclaw", 5, 35, 5),
        ("Reckless Defeat", 0, 0, 15),
        ("Reckless Reproach", 0, 0, 15),
    ],
)
def test_attacks_that_read_recklessness(name, calm, own, opposing):
    assert blow(HERO, name) == calm
    assert blow(hero(effect="recklessness 15"), name) == own
    assert blow(HERO, name, foe=rival(effect="recklessness 15")) == opposing


@pytest.mark.parametrize(("name", "element"), [("Hurlicane", "air"), ("Liquescent Swirl", "water")])
def test_attacks_that_spend_their_element(name, element):
    game = strike(clash([hero(elements=f"fire, {element}"), name]), name)
    assert (game.first("Hero").elements, game.second("Rival").damage) == ({"fire"}, 10)


def test_apoc_eclipse():
    name = "Apoc-eclipse"
    game = clash([hero(elements="fire, air, earth, water"), name, *SPARES], [RIVAL, CLUB])
    strike(game, name).play("choose Spare 1")
    assert (game.hand(0), game.discards(0)) == (["Spare 2", "Spare 3"], [name, "Spare 1"])
    assert (game.second("Rival").damage, game.second("Rival").face_up) == (25, False)
    assert game.first("Hero").energy == 105
    game = strike(clash([hero(elements="fire, air, earth"), name], [RIVAL, CLUB]), name)
    assert (game.second("Rival").damage, game.second("Rival").face_up) == (15, True)


def test_blaze_barrage():
    name = "Blaze Barrage"
    game = strike(clash([hero(elements="fire, air"), name, *SPARES]), name).play("choose Spare 3")
    assert (game.hand(0), game.discards(0)) == (["Spare 1", "Spare 2"], [name, "Spare 3"])
    assert strike(clash([hero(elements="air"), name, *SPARES]), name).discards(0) == [name]


def test_cyclone_slam():
    assert (blow(hero(subtypes="Warbeast"), "Cyclone Slam"), blow(HERO, "Cyclone Slam")) == (20, 0)


@pytest.mark.parametrize(("elements", "power"), [("fire, earth", 50), ("fire", 60), ("earth", 60)])
def test_elemental_oxidation(elements, power):
    game = clash([hero(elements=elements), CLUB, "Elemental Oxidation"], [RIVAL, CLUB])
    strike(game, "Elemental Oxidation")
    assert (game.second("Rival").power, game.first("Hero").power) == (power, 60)


def test_heptagon_hail():
    game = strike(clash([HERO, ALLY, "Heptagon Hail"], [RIVAL, GUARD]), "Heptagon Hail")
    assert (game.second("Rival").counters, game.second("Guard").counters) == (1, 1)
    assert (game.first("Hero").counters, game.second("Rival").damage) == (0, 35)


@pytest.mark.parametrize(("tribe", "elements"), [("Mipedian", {"air"}), ("Danian", set())])
def test_matagore(tribe, elements):
    game = strike(clash([hero(tribe=tribe), "Matagore"]), "Matagore")
    assert game.first("Hero").elements == elements


@pytest.mark.parametrize(("elements", "result"), [("earth, water", (10, 105)), ("earth", (5, 100))])
def test_purifying_mud(elements, result):
    game = strike(clash([hero(elements=elements), "Purifying Mud"]), "Purifying Mud")
    assert (game.second("Rival").damage, game.first("Hero").energy) == result


@pytest.mark.parametrize(
    ("courage", "speed", "damage"), [(60, 60, 10), (65, 60, 15), (60, 65, 15), (65, 65, 35)]
)
def test_reactive_resolution(courage, speed, damage):
    assert blow(hero(courage=courage, speed=speed), "Reactive Resolution") == damage


def test_rot_cloud():
    foes = (rival(elements=each) for each in ("fire", "air", "earth", "air, earth"))
    assert [blow(HERO, "Rot Cloud", foe=foe) for foe in foes] == [10, 15, 15, 20]


def test_stupefying_tide():
    assert [blow(HERO, "Stupefying Tide", foe=rival(wisdom=n)) for n in (45, 50)] == [15, 5]


def test_symmetry_slam():
    striker = hero(elements="fire, air, earth")
    assert blow(striker, "Symmetry Slam", foe=rival(elements="fire, air, water")) == 10
    assert blow(striker, "Symmetry Slam", creature("Ally", elements="fire")) == 0


def test_twister_of_elements():
    name = "Twister of Elements"

    def played(elements):
        return strike(clash([hero(elements=elements), name, *SPARES]), name)

    game = played("air, water")
    for number in (3, 5, 6):
        game.play("yes", f"choose Spare {number}")
    assert game.discards(0) == ["Spare 3", "Spare 5", "Spare 6", name]
    assert (sorted(game.deck(0, "attack")), game.moves) == (["Feint", "Spare 4"], ["strike Feint"])
    assert played("air, water").play("skip").discards(0) == played("air").discards(0) == [name]
