"""Alliances Unraveled's attacks in play."""

import pytest

from tests.games.chaotic.duel import attack, gear, location
from tests.games.chaotic.sets.bouts import ELEMENTS, battle, fight, hero, numbered, rival, strike
from tests.games.chaotic.skirmish import blow

NEST = location("Nest", "on reveal: activate hive")


def struck(name, ours=None, theirs=None):
    """Both fighters have gear."""
    first, second = [hero(**ours or {}), name, "Stick"], [rival(**theirs or {}), "Stick"]
    return strike(fight(first, second), name)


@pytest.mark.parametrize(
    ("name", "stat", "needed", "bonus"),
    [
        ("Dust Strike", "speed", 60, 5),
        ("Fireram", "power", 60, 10),
        ("Incessant Wave", "courage", 60, 5),
        ("Rainspears", "wisdom", 60, 10),
        ("Sudden Flare", "wisdom", 60, 5),
        ("Synaptic Acceleration", "power", 100, 5),
        ("Tectostrike", "courage", 60, 10),
        ("Traditionalist's Charge", "power", 100, 5),
        ("Turbulence Funnel", "speed", 60, 10),
        ("Voltorch", "power", 60, 5),
    ],
)
def test_stat_checks_for_damage(name, stat, needed, bonus):
    assert blow(hero(**{stat: needed}), name) == 10 + bonus
    assert blow(hero(**{stat: needed - 1}), name) == 10


@pytest.mark.parametrize("name", ["Mindvoid", "Traditionalist's Charge"])
def test_stat_checks_for_energy(name):
    assert struck(name, {"courage": 100}).first("Hero").energy == 105
    assert struck(name, {"courage": 99}).first("Hero").energy == 100


@pytest.mark.parametrize("name", ["Meditative Leap", "Mindvoid"])
def test_stat_checks_that_move_a_counter(name):
    def played(wisdom, counters):
        game = battle([hero(wisdom=wisdom), name], [rival(counters=1)], counters=counters)
        return strike(game.play("move Hero to 3"), name)

    game = played(100, 1).play("choose own Ally")
    assert (game.first("Hero").counters, game.first("Ally").counters) == (1, 0)
    for game in (played(99, 1), played(100, 0)):
        assert (game.first("Hero").counters, game.moves) == (0, ["strike Feint"])


@pytest.mark.parametrize("name", ["Meditative Leap", "Synaptic Acceleration"])
def test_stat_checks_that_draw_and_discard(name):
    def played(speed):
        return strike(
            fight([hero(speed=speed), name, *numbered(attack, "Blow", 4)], [rival()]), name
        )

    assert played(100).play("choose Blow 1").hand(0) == ["Blow 2", "Blow 3"]
    assert played(99).hand(0) == ["Blow 1", "Blow 2"]


@pytest.mark.parametrize(
    ("name", "element"),
    [("Airize", "air"), ("Clean Slide", "earth"), ("Sleet Slide", "water"), ("Smokesurge", "fire")],
)
def test_attacks_that_fail_against_their_element(name, element):
    striker = hero(elements=element, effect="strike 10")
    assert (blow(striker, name), blow(striker, name, foe=rival(elements=element))) == (15, 0)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("Atmosfear", {"effect": "invisibility surprise"}),
        ("Eidolon Advance", {"counters": 1}),
        ("Gladiator's Fire", {"effect": "recklessness 5"}),
    ],
)
def test_attacks_that_look_at_their_creature(name, columns):
    assert (blow(hero(**columns), name), blow(hero(), name)) == (10, 5)


@pytest.mark.parametrize(
    ("name", "needed", "lost"),
    [
        ("Dry Touch", "fire", "water"),
        ("Eroding Blast", "air", "earth"),
        ("Extinguishing Fountain", "water", "fire"),
        ("Vacuum Hemisphere", "earth", "air"),
    ],
)
def test_attacks_that_take_an_element(name, needed, lost):
    every = {"elements": "; ".join(ELEMENTS)}
    assert struck(name, {"elements": needed}, every).second("Rival").elements == {*ELEMENTS} - {
        lost
    }
    assert struck(name, {}, every).second("Rival").elements == {*ELEMENTS}


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("Earthshape", "earth"),
        ("Flame Breach", "fire"),
        ("Fluid Flame", "water"),
        ("Vapor Wipeout", "air"),
    ],
)
def test_attacks_that_give_an_element(name, element):
    assert struck(name).first("Hero").elements == {element}


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Mineral Mayhem", "courage"),
        ("Obscuring Winds", "speed"),
        ("Outfreeze", "wisdom"),
        ("Primordial Rage", "power"),
    ],
)
@pytest.mark.parametrize(("answer", "dealt", "value"), [("yes", 0, 150), ("skip", 5, 50)])
def test_attacks_that_trade_their_damage(name, stat, answer, dealt, value):
    game = struck(name).play(answer)
    assert (game.second("Rival").damage, getattr(game.first("Hero"), stat)) == (dealt, value)


@pytest.mark.parametrize(("elements", "face_up"), [("air", False), ("fire", True)])
def test_aerosion(elements, face_up):
    game = struck("Aerosion", {"elements": elements})
    assert (game.first("Hero").face_up, game.second("Rival").face_up) == (face_up, face_up)


@pytest.mark.parametrize(("elements", "dealt"), [("air", 10 + 40), ("fire", 10 + 15)])
def test_before_the_storm(elements, dealt):
    name = "Before the Storm"
    game = fight([hero(elements=elements, effect="strike 10"), name], [rival()])
    assert strike(game, "Feint", "Feint", name).second("Rival").damage == dealt


def test_combustion_carnage():
    def played(elements):
        game = battle([hero(elements=elements), "Combustion Carnage"], [rival()])
        return strike(game.play("move Hero to 3"), "Combustion Carnage")

    game = played("fire")
    assert set(game.moves) == {"choose own Ally", "choose own Page", "skip"}
    game.play("choose own Ally")
    assert (game.first("Ally").alive, game.second("Rival").damage) == (False, 20)
    assert played("fire").play("skip").second("Rival").damage == 0
    assert played("air").moves == ["strike Feint"]


def test_deadwater_devastation():
    name, rich = "Deadwater Devastation", {"counters": 3}
    game = struck(name, {"elements": "water", **rich}, rich).play("choose enemy Rival")
    assert (game.first("Hero").counters, game.second("Rival").counters) == (3, 0)
    assert struck(name, {}, rich).moves == ["strike Feint"]


@pytest.mark.parametrize(
    ("courage", "wisdom", "left"), [(50, 50, 2), (49, 50, 1), (50, 49, 1), (49, 49, 1)]
)
def test_flame_fright(courage, wisdom, left):
    columns = {"courage": courage, "wisdom": wisdom, "counters": 2}
    game = struck("Flame Fright", columns, columns)
    assert (game.first("Hero").counters, game.second("Rival").counters) == (left, left)


def test_grounding_grapple():
    def played(elements):
        places = numbered(location, "Place", 5)
        game = fight([hero(elements=elements), "Grounding Grapple", *places], [rival()])
        return strike(game, "Grounding Grapple")

    assert set(played("earth").moves) == {"top Place 2", "top Place 3", "top Place 4"}
    game = played("earth").play("top Place 4", "top Place 3", "skip")
    order = game.deck(0, "location")
    assert (game.location, order) == ("Place 1", ["Place 4", "Place 3", "Place 2", "Place 5"])
    assert played("earth").play("top Place 4", "top Place 3", "yes").location == "Place 4"
    assert played("air").moves == ["strike Feint"]


@pytest.mark.parametrize(("elements", "kept"), [("fire", False), ("air", True)])
def test_magma_might(elements, kept):
    game = struck("Magma Might", {"elements": elements})
    assert (game.first("Hero").equipped, game.second("Rival").equipped) == (True, kept)


@pytest.mark.parametrize("stat", ["courage", "power", "speed"])
def test_mind_mash(stat):
    assert blow(hero(), "Mind Mash", foe=rival(**{stat: 45})) == 30
    assert blow(hero(), "Mind Mash", foe=rival(**{stat: 46}, wisdom=0)) == 15
    assert blow(hero(wisdom=55), "Mind Mash") == 60


def test_paraseed():
    assert (blow(hero(), "Paraseed", NEST), blow(hero(), "Paraseed")) == (10, 5)


def test_retaliatory_strike():
    name = "Retaliatory Strike"
    assert blow(hero(), name) == 5
    game = fight([hero(), name], [rival(), attack("Hit", base=20)])
    assert strike(game, "Feint", "Hit", name).second("Rival").damage == 25


@pytest.mark.parametrize("stat", ["power", "speed"])
def test_terrantula_tackle(stat):
    game = struck("Terrantula Tackle", {}, {stat: 49})
    assert (game.first("Hero").equipped, game.second("Rival").equipped) == (True, False)
    game = struck("Terrantula Tackle", {stat: 49}, {})
    assert (game.first("Hero").equipped, game.second("Rival").equipped) == (False, True)


def test_wall_of_flame():
    def played(elements):
        first = [hero(elements=elements), "Wall of Flame", "Stick", gear("Rod")]
        return strike(battle(first, [rival(), "Stick"]).play("move Hero to 3"), "Wall of Flame")

    game = played("air").play("choose gear of own Ally")
    assert set(game.moves) == {"choose gear of own Hero", "choose gear of enemy Rival"}
    game.play("choose gear of enemy Rival")
    assert (game.first("Ally").face_up, game.second("Rival").face_up) == (True, False)
    assert played("fire").moves == ["strike Feint"]


@pytest.mark.parametrize(
    ("ours", "theirs", "dealt"),
    [("Danian", "Danian", 10), ("Danian", "Mipedian", 20), ("Generic", "Generic", 20)],
)
def test_xenocentric_wrath(ours, theirs, dealt):
    assert blow(hero(tribe=ours), "Xenocentric Wrath", foe=rival(tribe=theirs)) == dealt
