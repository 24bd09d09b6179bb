"""Fire and Stone's cards."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import SMASH, cast, hero, strike
from tests.games.chaotic.skirmish import blow, elemental, fight

ALLY = creature("Ally")
FOE = creature("Foe")


def test_emberwhip():
    wet = creature("Foe", elements="water")
    assert (blow(ALLY, "Emberwhip", foe=wet), blow(ALLY, "Emberwhip")) == (15, 5)


def test_faster_than_the_wind():
    game = fight([hero(), "Faster than the Wind"], [FOE, "Feint"])
    assert strike(game, "Faster than the Wind").first("Hero").disciplines == (0, 0, 0, 150)


@pytest.mark.parametrize(("elements", "damage"), [("earth", 5), ("air", 15)])
def test_armor_of_earthen_might(elements, damage):
    own = hero(counters=2, effect="pay 1 counter: deal 15 to enemy creatures")
    song = mugic("Song", "deal 15 to enemy creatures")
    foe = creature("Foe", elements=elements)
    game = Duel([own, song, SMASH], [foe, "Armor of Earthen Might", "Feint"])
    assert cast(game, "Song").second("Foe").damage == damage
    assert game.play("use Hero").resolve().second("Foe").damage == 2 * damage
    assert strike(game.play("move Hero to 3"), "Smash").second("Foe").damage == 2 * damage + 30


def test_arctus_heptadds_squire():
    name = "Arctus, Heptadd's Squire"
    near, far = creature("Near", elements="fire, air"), creature("Far", elements="earth")
    game = fight([name, near, far, "Jab"], [creature("Foe", elements="water")])
    assert game.first(name).elements == {"fire", "air"}


@pytest.mark.parametrize(("effect", "damage"), [("on reveal: activate hive", 15), (None, 10)])
def test_aszil_the_young_queen(effect, damage):
    drone, place = hero(tribe="Danian", subtypes="Mandiblor"), location("Place", effect)
    assert blow(drone, elemental("earth"), "Aszil, the Young Queen", place) == damage
    assert blow(ALLY, elemental("earth"), "Aszil, the Young Queen", place) == 5


def test_bidua():
    game = Duel(["Bidua", "Feint"], [creature("Foe", effect="invisibility strike 10"), "Jab"])
    assert "use Bidua" not in game.moves
    strike(game.play("move Bidua to 3", "use Bidua").resolve(), "Feint", "Jab")
    assert (game.first("Bidua").damage, game.first("Bidua").elements) == (5, {"air"})


def test_bodal_flamedrill_researcher():
    name = "Bodal, Flamedrill Researcher"
    forge = location("Forge", "on reveal: creatures get fire and earth")
    game = Duel([name, ALLY, "Dragon Pulse", forge], [FOE, "Stick"]).resolve()
    game.play(f"use {name} (ability 2)", "target gear of enemy Foe", f"choose gear of own {name}")
    assert (game.first(name).gear, game.second("Foe").gear) == (None, None)
    game.play(f"use {name}", "target Dragon Pulse")
    assert game.moves == ["choose own Ally"]
    assert game.play("choose own Ally").first("Ally").gear == "Dragon Pulse"
    assert game.first(name).elements == set()


def test_cyrenox():
    assert (blow("Cyrenox", "Jab", hero(elements="fire")), blow("Cyrenox", "Jab", ALLY)) == (10, 5)


@pytest.mark.parametrize(("element", "left"), [("water", set()), ("air", {"fire"})])
def test_ginarrash_the_extinguisher(element, left):
    name = "Ginar'rash, The Extinguisher"
    game = fight([name, elemental(element)], [creature("Foe", elements="fire"), "Feint"])
    assert game.first(name).energy == 65
    assert strike(game, "Surge").second("Foe").elements == left


@pytest.mark.parametrize(("subtypes", "royal"), [("Royal", True), ("Muge", False)])
def test_malvadine_the_kings_herald(subtypes, royal):
    name, ally = "Malvadine, The King's Herald", hero(subtypes=subtypes)
    assert blow(name, elemental("air"), ally) == 20 + 5 * royal
    assert (f"intercept {name}" in fight([FOE, "Jab"], [ally, name]).moves) == royal


def test_maxxor_elemental_champion():
    name = "Maxxor, Elemental Champion"
    game = fight([name, "Jab"], [FOE, SMASH])
    game.play(f"use {name}", f"use {name} (ability 2)").resolve()
    assert game.first(name).elements == {"water"}
    strike(game, "Jab", "Smash")
    assert (game.second("Foe").damage, game.first(name).damage) == (15, 20)
    strike(game, "Jab", "Smash")
    assert (game.second("Foe").damage, game.first(name).damage) == (20, 50)


def test_riggan():
    game = Duel([hero(), "Jab", "Field", location("Hill")], ["Riggan", location("Dale")])
    assert "use Riggan" not in game.moves
    game.play("move Hero to 3", "use Riggan").resolve()
    assert (game.location, game.second("Riggan").elements) == ("Hill", set())


def test_tassanil_high_elementalist():
    name = "Tassanil, High Elementalist"
    game = Duel([name, hero(tribe="Danian")], [FOE]).play(f"use {name}")
    assert "target enemy Foe" not in game.moves
    game.play("target own Hero", "element air").resolve()
    assert game.first("Hero").elements == {"air"}
    assert game.first(name).elements == {"fire", "earth", "water"}
    assert f"use {name}" not in game.moves


@pytest.mark.parametrize(("element", "guarded"), [("fire", True), ("earth", True), ("air", False)])
def test_wamma_flame_guard(element, guarded):
    game = fight([FOE, "Jab"], [hero(elements=element), "Wamma, Flame Guard"])
    assert ("intercept Wamma, Flame Guard" in game.moves) == guarded


@pytest.mark.parametrize(
    ("elements", "base", "damage"), [("earth", 30, 20), ("earth", 15, 15), ("air", 30, 30)]
)
def test_silchaws_mine(elements, base, damage):
    foe = creature("Foe", elements=elements)
    assert blow(ALLY, attack("Hit", base=base), "Silchaw's Mine", foe=foe) == damage


def test_the_flame_gate():
    fiery = hero(elements="fire", effect="fire 5")
    assert (blow(fiery, "Jab", "The Flame Gate"), blow(fiery, "Jab")) == (10, 5)


def test_mondo_rondo():
    own = hero(tribe="Mipedian", counters=2, effect="invisibility strike 10")
    game = strike(fight([own, "Mondo Rondo", "Jab"], [FOE, "Feint"]), "Jab", "Feint")
    assert cast(game.play("strike Jab"), "Mondo Rondo", "burst 1").second("Foe").damage == 30
