"""Zenith of the Hive's creatures."""

import pytest

from tests.games.chaotic.duel import Duel, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import SMASH, cast, hero, offered, strike
from tests.games.chaotic.skirmish import blow, casters, elemental, fight, spaces

ALLY = creature("Ally")
FOE = creature("Foe")
DRONE = creature("Drone", tribe="Danian", subtypes="Mandiblor")
COUNTER = creature("Counter", effect="self gets +5 energy per allied Mandiblor")
NEST = location("Nest", "on reveal: activate hive")
HAIL = location("Hail", "on reveal: deal 15 to creatures")
PLAGUE = location("Plague", "on reveal: infect enemy creatures")
ILLEXIA = "Illexia, The Danian Queen"


def spell(effect):
    return mugic("Spell", effect, cost=0)


def use(game, name, target=None, ability=None):
    game.play(f"use {name}" + (f" (ability {ability})" if ability else ""))
    return (game.play(f"target {target}") if target else game).resolve()


def targets(game):
    return {move.removeprefix("target ") for move in game.moves}


def energy_against(name, elements, *cards):
    game = fight([name, "Jab", *cards], [creature("Foe", elements=elements)])
    return game.settle().first(name).energy


def test_aggroar():
    def guards(subtypes):
        game = fight([FOE, "Jab"], [ALLY, hero(subtypes=subtypes), "Aggroar"])
        return {move for move in game.moves if move.startswith("intercept")}

    assert guards("Strategist") == {"intercept Hero", "intercept Aggroar"}
    assert guards("Scout") == {"intercept Aggroar"}


def test_arkanin():
    own = ["Arkanin", hero(subtypes="Muge", counters=2), creature("Ally", counters=1), HAIL]
    game = Duel(own, [creature("Foe", subtypes="Muge", counters=1)]).resolve()
    assert use(game, "Arkanin", "enemy Foe").second("Foe").damage == 20
    assert use(game, "Arkanin", "enemy Foe", 2).second("Foe").damage == 10
    for ability, damage in ((3, 15), (4, 5)):
        assert use(game, "Arkanin", "enemy Foe", ability).moves == ["choose own Hero"]
        assert game.play("choose own Hero").resolve().second("Foe").damage == damage
    assert game.first("Arkanin").counters == game.first("Hero").counters == 0
    assert not any(move.startswith("use") for move in game.moves)


def test_balaan():
    game = use(Duel(["Balaan", ALLY], [FOE]), "Balaan", "enemy Foe")
    assert (game.hive, game.second("Foe").infected) == (True, True)
    assert not game.first("Balaan").alive


@pytest.mark.parametrize(("tribe", "hive"), [("UnderWorld", True), ("OverWorld", False)])
def test_bierk(tribe, hive):
    foe = creature("Foe", tribe=tribe, elements="fire")
    game = fight(["Bierk", hero(tribe="UnderWorld"), "Jab"], [foe])
    assert (game.hive, game.first("Bierk").energy) == (hive, 40 + 10 * hive)


def test_daj_huun():
    reach = spaces(Duel(["Daj Huun"], [FOE], "10v10"), "Daj Huun")
    assert (17 in reach, 19 in reach) == (True, False)
    game = Duel(["Daj Huun", ALLY, NEST], [FOE])
    assert (spaces(game, "Daj Huun"), game.first("Daj Huun").energy) == (set(), 55)


def test_dasalin():
    surge = elemental("water")
    assert (blow("Dasalin", surge), blow("Dasalin", surge, NEST)) == (15, 10)
    game = Duel(["Dasalin", HAIL, spell("activate hive")], [FOE, DRONE]).resolve()
    assert "use Dasalin" not in game.moves
    cast(game, "Spell", caster="Dasalin").play("use Dasalin")
    assert targets(game) == {"own Dasalin", "enemy Drone"}
    game.play("target enemy Drone").resolve()
    assert (game.second("Drone").damage, game.first("Dasalin").counters) == (5, 0)


def test_dibanni():
    game = Duel(["Dibanni", ALLY], [FOE, DRONE, hero()]).play("use Dibanni")
    assert targets(game) == {"own Ally", "enemy Foe", "enemy Drone"}
    game.play("target own Ally").resolve()
    assert (game.first("Ally").counters, game.first("Dibanni").counters) == (1, 1)


def test_dubin():
    game = use(Duel(["Dubin", ALLY], [FOE]), "Dubin", "own Ally")
    assert (game.first("Ally").infected, game.first("Dubin").energy) == (True, 30)
    assert targets(game.play("use Dubin")) == {"own Dubin", "enemy Foe"}
    assert game.play("target enemy Foe").first("Dubin").energy == 35


def test_faash():
    assert "use Faash" not in Duel(["Faash"], [FOE]).moves
    game = fight(["Faash", NEST, spell("activate hive"), elemental("fire")], [FOE, "Feint"])
    assert not cast(use(game, "Faash"), "Spell", caster="Faash").hive
    assert strike(game, "Surge").second("Foe").damage == 15


def test_garv():
    game = Duel(["Garv"], [FOE, "Stick"])
    assert use(game, "Garv", "gear of enemy Foe").second("Foe").face_up
    assert not use(game, "Garv", "gear of enemy Foe").second("Foe").face_up
    assert game.first("Garv").counters == 0


def test_geltod():
    game = Duel(["Geltod", "Song of Fury", "Decrescendo"], [FOE])
    use(game, "Geltod", "enemy Foe").play("choose Song of Fury").resolve()
    assert (game.second("Foe").damage, game.mugic_in_hand(0)) == (5, ["Decrescendo"])
    assert "use Geltod" not in game.moves


@pytest.mark.parametrize(
    ("tribe", "damage"), [("Danian", [10, 5]), ("UnderWorld", [5, 10]), ("Mipedian", [5, 5])]
)
def test_hammerdoom_chantcaller(tribe, damage):
    name, foe = "Hammerdoom Chantcaller", creature("Foe", tribe=tribe)
    assert [blow(name, "Jab", place, foe=foe) for place in ("Field", NEST)] == damage


def test_hune_marquard():
    name, songs = "Hune Marquard", ["Chorus of the Hive", "Decrescendo"]
    own, foe = (creature(each, tribe="Danian", counters=2) for each in ("Hero", "Foe"))
    game = cast(Duel([name, own, songs[0]], [foe, *songs]), songs[0])
    assert cast(game, songs[1], "own Foe", caster="Foe").first(name).counters == 2
    assert cast(game, songs[0], caster="Foe").first(name).counters == 3


@pytest.mark.parametrize("counters", [0, 1])
def test_illazar(counters):
    martyr = hero(counters=counters, effect="sacrifice self: activate hive")
    game = use(Duel(["Illazar", martyr], [creature("Foe", counters=2)]), "Hero")
    assert ("target enemy Foe" in game.moves) == bool(counters)
    if counters:
        assert game.play("target enemy Foe").second("Foe").counters == 1


def test_illexia_the_danian_queen():
    game = fight([FOE, "Jab"], [ALLY, hero(), ILLEXIA])
    assert {move for move in game.moves if move.startswith("intercept")} == {"intercept Hero"}
    game = Duel([ILLEXIA, COUNTER], [COUNTER])
    assert game.first("Counter").energy == 100
    assert use(game, ILLEXIA).hive
    assert (game.first("Counter").energy, game.second("Counter").energy) == (105, 100)


@pytest.mark.parametrize(
    ("name", "fallen", "place", "counters"),
    [
        (ILLEXIA, DRONE, "Field", 3),
        (ILLEXIA, DRONE, PLAGUE, 3),
        (ILLEXIA, ALLY, PLAGUE, 3),
        (ILLEXIA, ALLY, "Field", 2),
        ("Mahrrant", ALLY, PLAGUE, 2),
        ("Mahrrant", DRONE, "Field", 1),
    ],
)
def test_danians_that_gain_from_the_fallen(name, fallen, place, counters):
    game = Duel([name, place, spell("destroy target creature")], [FOE, fallen]).resolve()
    cast(game, "Spell", f"enemy {fallen['name']}", caster=name)
    assert game.first(name).counters == counters


def test_mahrrant():
    game = Duel(["Mahrrant", spell("heal 5")], [FOE])
    assert (use(game, "Mahrrant").hive, game.first("Mahrrant").counters) == (True, 0)


def test_jaal():
    game = fight(["Jaal", "Jab", elemental("earth")], [FOE, "Feint"])
    assert not strike(game, "Jab", "Feint").second("Foe").infected
    foe = strike(game, "Surge", "Feint").second("Foe")
    assert (foe.infected, foe.damage) == (True, 15)
    assert strike(game, "Surge").second("Foe").damage == 30


def test_kamangareth():
    name = "Kamangareth"
    assert f"use {name}" not in offered(Duel([name, NEST], [FOE]))
    game = use(fight([name, NEST, "Jab"], [FOE]), name)
    assert (game.hive, game.first(name).damage) == (False, 15)


def test_khavakk():
    game = use(Duel(["Khavakk", spell("activate hive")], [FOE]), "Khavakk", "enemy Foe")
    assert game.second("Foe").damage == 5
    assert "use Khavakk (ability 2)" not in game.moves
    use(cast(game, "Spell", caster="Khavakk"), "Khavakk", "enemy Foe", 2)
    assert (game.second("Foe").damage, game.hive, game.first("Khavakk").counters) == (20, False, 0)


def test_khritlaan():
    kill = spell("destroy target creature")
    game = Duel([COUNTER, "Khritlaan", DRONE, kill, kill], [FOE])
    assert cast(game, "Spell", "own Drone", caster="Counter").first("Counter").energy == 100
    assert cast(game, "Spell", "own Khritlaan", caster="Counter").first("Counter").energy == 105


@pytest.mark.parametrize("name", ["Kolmo", "Ribbian"])
def test_creatures_that_disarm(name):
    club = gear("Club", "bearer gets +10 power")
    assert fight([name, "Jab"], [FOE, club]).second("Foe").power == 50


@pytest.mark.parametrize(
    ("tribe", "subtypes", "damage"),
    [("Danian", "Noble", 25), ("Danian", "Muge", 5), ("Mipedian", "Noble", 5)],
)
def test_kolmo(tribe, subtypes, damage):
    assert blow("Kolmo", "Jab", foe=creature("Foe", tribe=tribe, subtypes=subtypes)) == damage
    assert spaces(Duel([ALLY, DRONE, "Kolmo"], [FOE, ALLY, DRONE]), "Kolmo") == {3, 4}


def test_lomma():
    assert blow("Lomma", elemental("water")) == 15
    game = fight([hero(), SMASH, "Jab"], [ALLY, "Lomma", "Feint"]).play("intercept Lomma")
    assert strike(game, "Smash", "Feint", "Jab").second("Lomma").damage == 25


@pytest.mark.parametrize(("elements", "damage"), [("", 0), ("air, water", 10)])
def test_narfall(elements, damage):
    foe = creature("Foe", elements=elements)
    assert fight(["Narfall", "Jab"], [foe]).second("Foe").damage == damage
    assert fight([foe, "Jab"], ["Narfall"]).first("Foe").damage == damage


def test_ornathor():
    assert (energy_against("Ornathor", "water"), energy_against("Ornathor", "fire")) == (55, 45)


def test_ramarhvir_the_danian_hivebringer():
    name = "Ramarhvir, The Danian Hivebringer"
    hum = spell("deactivate hive, activate hive")
    martyr = {**DRONE, "effect": "sacrifice self: heal 5"}
    game = Duel([name, hero(tribe="Danian", counters=2), martyr, NEST, hum], [FOE])
    game.play("choose own Hero").resolve()
    assert (game.first(name).counters, game.first("Hero").counters) == (1, 1)
    cast(use(game, "Drone"), "Spell").play("choose own Hero")
    use(game, name, "own Drone").play("space 5")
    drone = game.first("Drone")
    assert (drone.alive, drone.space, game.first(name).counters) == (True, 5, 0)


def test_raznus_ambassador_to_the_danians():
    name = "Raznus, Ambassador to the Danians"
    own = [name, hero(tribe="Danian", counters=1), creature("Ally", counters=1)]
    game = Duel([*own, "Song of Focus", "Song of Fury"], [FOE])
    assert (casters(game, "Song of Focus"), casters(game, "Song of Fury")) == (
        {name, "Hero"},
        set(),
    )
    assert (energy_against(name, "fire"), energy_against(name, "air")) == (50, 40)


def test_ribbian():
    assert blow("Ribbian", elemental("air")) == 15
    game = fight([hero(effect="recklessness 5"), "Jab"], [FOE, "Ribbian", "Feint"])
    assert (strike(game, "Jab").first("Hero").damage, game.second("Foe").damage) == (10, 5)


def test_slufurah():
    game = Duel(["Slufurah", ALLY], [FOE, hero(subtypes="Muge")])
    assert {move for move in game.moves if move.startswith("use")} == {"use Slufurah"}
    use(game, "Slufurah of Hero", "enemy Ally")
    assert (game.first("Ally").damage, game.second("Hero").alive) == (10, False)


def test_strikto():
    game = fight([hero(), "Jab", spell("put 1 counter on foe")], ["Strikto", "Feint"])
    assert cast(game, "Spell").second("Strikto").energy == 30
    assert strike(game, "Jab").first("Hero").energy == 95


def test_swassa():
    game = Duel([hero(), "Swassa"], [FOE], "10v10").play("use Swassa", "choose own Hero").resolve()
    assert (game.first("Hero").damage, "use Swassa" in game.moves) == (10, False)
    reach = spaces(game, "Hero")
    assert (17 in reach, 19 in reach) == (True, False)


@pytest.mark.parametrize(("place", "energy"), [(NEST, 50), ("Field", 40)])
def test_tassanil(place, energy):
    assert blow("Tassanil", elemental("water")) == 15
    foes = [creature("Foe", elements="fire, air"), hero(elements="fire")]
    game = Duel(["Tassanil", COUNTER, place], foes).settle()
    assert (game.first("Tassanil").energy, game.first("Counter").energy) == (energy, 105)


def test_ultadur():
    own = [hero(subtypes="Commander"), "Ultadur", ALLY, spell("put 1 counter on creatures"), "Jab"]
    game = cast(fight(own, [creature("Foe", subtypes="Commander"), "Feint"]), "Spell")
    assert (game.first("Ultadur").counters, game.first("Hero").counters) == (0, 1)
    assert game.first("Hero").elements == game.first("Ultadur").elements == {"fire"}
    assert game.first("Ally").elements == game.second("Foe").elements == set()
    assert strike(game, "Jab").first("Hero").damage == 5


def test_yondaf():
    balm = spell("heal 5 to target creature")
    game = Duel(["Yondaf", hero(), balm, balm], [FOE, balm])
    assert not cast(game, "Spell", "own Hero").first("Hero").infected
    assert not cast(game, "Spell", "own Foe", caster="Foe").second("Foe").infected
    assert cast(game, "Spell", "enemy Foe").second("Foe").infected


def test_illazar_need_not_take_its_own_counter():
    martyr = hero(counters=1, effect="sacrifice self: activate hive")
    game = use(Duel(["Illazar", martyr], [FOE]), "Hero")
    assert game.play("target enemy Foe").resolve().first("Illazar").counters == 1
