"""The Dawn of Perim locations."""

import pytest

from tests.games.chaotic.duel import attack, creature, gear, mugic
from tests.games.chaotic.sets.bouts import (
    ELEMENTS,
    HIVE_BONUS,
    SMASH,
    TYPED,
    battle,
    cast,
    duel,
    fight,
    hero,
    numbered,
    offered,
    rival,
    strike,
)

TRIBES = ("Generic", "OverWorld", "UnderWorld", "Danian", "Mipedian")


def engaged(place, own, foe, **reserves):
    """Hero and Rival, with the given columns, are about to strike while the reserves look on."""
    game = battle([hero(**own), place], [rival(**foe)], **reserves)
    return game.play("move Hero to 3").settle()


def exchange(game, name):
    """Both play the attack, whoever has initiative. Returns the damage on Hero and on Rival."""
    strike(game, name, name)
    return game.first("Hero").damage, game.second("Rival").damage


def hum(tribe):
    return mugic("Hum", "caster gets +5 energy", tribe=tribe)


def test_castle_bodhran():
    game = duel(
        [hero(counters=1), "Castle Bodhran", "Decrescendo"], [rival(counters=1), "Fortissimo"]
    )
    cast(game, "Decrescendo", "enemy Rival")
    cast(game, "Fortissimo", "own Rival", caster="Rival").play("move Hero to 1")
    assert (game.seat, set(game.moves)) == ("first", {"choose Decrescendo", "skip"})
    game.play("choose Decrescendo")
    assert (game.seat, set(game.moves)) == ("second", {"choose Fortissimo", "skip"})
    game.play("skip")
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == (["Decrescendo"], [])


@pytest.mark.parametrize(("wisdom", "counters"), [(55, (1, 0)), (50, (0, 0)), (45, (0, 1))])
def test_castle_pillar(wisdom, counters):
    game = engaged("Castle Pillar", {"wisdom": wisdom}, {}, wisdom=90)
    assert (game.first("Hero").counters, game.second("Rival").counters) == counters
    assert game.first("Ally").counters == 0


def test_cordac_falls():
    game = engaged("Cordac Falls", {}, {})
    assert (game.first("Hero").energy, game.second("Rival").energy) == (105, 105)
    assert game.first("Ally").energy == 100


def test_cordac_falls_plungepool():
    game = engaged("Cordac Falls Plungepool", {}, {})
    assert (game.first("Hero").damage, game.second("Rival").damage) == (5, 5)
    assert game.first("Ally").damage == 0


@pytest.mark.parametrize(("speed", "damage"), [(55, (0, 30)), (50, (30, 30)), (45, (30, 0))])
def test_crystal_cave(speed, damage):
    game = fight([hero(speed=speed), "Crystal Cave", SMASH], [rival(), SMASH])
    assert exchange(game, "Smash") == damage
    assert exchange(game, "Smash") == (damage[0] + 30, damage[1] + 30)


def test_doors_of_the_deepmines():
    game = battle([hero(elements="water"), "Doors of the Deepmines"], [rival()], elements="water")
    assert game.first("Hero").energy == 100
    game.play("move Hero to 3")
    assert (game.first("Hero").energy, game.second("Rival").energy) == (110, 100)
    assert (game.first("Ally").energy, game.second("Guard").energy) == (110, 110)


@pytest.mark.parametrize(("place", "allowed"), [("Dranakis Threshold", False), ("Field", True)])
def test_dranakis_threshold(place, allowed):
    able = {"counters": 1, "effect": "pay 1 counter: heal 5; self gets +5 energy"}
    cards = ["Decrescendo", gear("Horn", "sacrifice this gear: heal 5")]
    game = fight([hero(**able), place, *cards], [rival(**able), *cards])
    moves = offered(game)
    for name in ("Hero", "Rival"):
        for move in (f"cast Decrescendo with {name}", f"use {name}", f"use Horn of {name}"):
            assert (move in moves) == allowed
    assert game.first("Hero").energy == 105


@pytest.mark.parametrize(
    ("place", "helped", "hindered"),
    [
        ("Everrain", "water", "earth"),
        ("Gloomuck Swamp", "earth", "fire"),
        ("Lava Pond", "fire", "air"),
        ("The Storm Tunnel", "air", "water"),
    ],
)
def test_a_location_helps_one_type_of_attack_and_hinders_another(place, helped, hindered):
    for element, blow in TYPED.items():
        game = fight([hero(elements=element), place, blow], [rival(), blow])
        dealt = {helped: 15, hindered: 5}.get(element, 10)
        assert exchange(game, blow["name"]) == (dealt, dealt)


def test_lava_pond_favours_magmon():
    magmon = creature("Magmon", elements="fire")
    game = duel([magmon, "Lava Pond", TYPED["fire"]], [rival(elements="fire"), TYPED["fire"]])
    strike(game.play("move Magmon to 1"), "Fire", "Fire")
    assert (game.first("Magmon").damage, game.second("Rival").damage) == (15, 20)


def test_eye_of_the_maelstrom():
    songs = ["Decrescendo", "Fortissimo"]
    game = battle([hero(), "Eye of the Maelstrom", *songs], [rival(), *songs])
    for seat, song in (("first", "Decrescendo"), ("second", "Fortissimo")):
        assert (game.seat, set(game.moves)) == (seat, {"choose Decrescendo", "choose Fortissimo"})
        game.play(f"choose {song}")
    game.play("move Hero to 3")
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == (["Fortissimo"], ["Decrescendo"])


@pytest.mark.parametrize(
    ("courage", "energy"), [(55, (100, 90)), (50, (100, 100)), (45, (90, 100))]
)
def test_fear_valley(courage, energy):
    game = engaged("Fear Valley", {"courage": courage}, {}, courage=10)
    assert (game.first("Hero").energy, game.second("Rival").energy) == energy
    assert game.first("Ally").energy == 100


@pytest.mark.parametrize(
    ("power", "energy"), [(55, (105, 100)), (50, (100, 100)), (45, (100, 105))]
)
def test_forest_of_life(power, energy):
    game = engaged("Forest of Life", {"power": power}, {}, power=90)
    assert (game.first("Hero").energy, game.second("Rival").energy) == energy
    assert game.first("Ally").energy == 100


@pytest.mark.parametrize(("tribe", "counters"), [("OverWorld", 1), ("UnderWorld", 0)])
def test_gigantempopolis(tribe, counters):
    game = engaged("Gigantempopolis", {"tribe": "OverWorld"}, {"tribe": tribe}, tribe="OverWorld")
    assert (game.first("Hero").counters, game.second("Rival").counters) == (1, counters)
    assert game.first("Ally").counters == 0


@pytest.mark.parametrize(
    ("place", "taxed"), [("Glacier Plains", "UnderWorld"), ("Wooden Pillar", "OverWorld")]
)
def test_a_location_taxes_one_tribes_mugic(place, taxed):
    for tribe in TRIBES:
        ours = [hero(tribe=tribe, counters=1), place, hum(tribe)]
        game = duel(ours, [rival(tribe=tribe, counters=2), hum(tribe)])
        assert ("cast Hum with Hero" in game.moves) == (tribe != taxed)
        assert cast(game, "Hum", caster="Rival").second("Rival").counters == (tribe != taxed)


@pytest.mark.parametrize(("text", "first_blow"), [(None, 20), ("invisibility surprise", 5)])
def test_gothos_tower(text, first_blow):
    name = "Lord Van Bloot"
    game = battle([creature(name), "Gothos Tower", "Jab"], [rival(effect=text), "Jab"])
    assert game.first(name).courage == 50
    assert (game.first("Ally").courage, game.second("Rival").courage) == (40, 40)
    strike(game.play(f"move {name} to 3"), "Jab", "Jab")
    assert (game.first(name).damage, game.second("Rival").damage) == (5, first_blow)


@pytest.mark.parametrize(("place", "energy"), [("Iron Pillar", 100), ("Field", 110)])
def test_iron_pillar(place, energy):
    armour = gear("Armour", "bearer gets +10 energy; sacrifice this gear: heal 5")
    game = fight([hero(), place, armour], [rival(), armour])
    assert (game.first("Hero").energy, game.second("Rival").energy) == (energy, energy)
    assert ("use Armour of Hero" in offered(game)) == (place == "Field")


def test_kiru_city():
    game = battle([hero(tribe="Danian"), "Kiru City"], [rival()], tribe="OverWorld")
    assert (game.first("Ally").energy, game.second("Guard").energy) == (110, 110)
    assert (game.first("Hero").energy, game.second("Rival").energy) == (100, 100)


@pytest.mark.parametrize(("place", "allowed"), [("Lake Ken-I-Po", False), ("Field", True)])
def test_lake_ken_i_po(place, allowed):
    foe = rival(tribe="OverWorld", counters=2)
    game = duel([hero(counters=1), place, "Decrescendo"], [foe, "Refrain of Denial"])
    game.play("cast Decrescendo with Hero", "target enemy Rival")
    assert ("cast Refrain of Denial with Rival" in offered(game)) == allowed
    assert game.second("Rival").damage == 5


@pytest.mark.parametrize(
    ("place", "favoured", "other"),
    [
        ("Mipedim Oasis", {"tribe": "Mipedian"}, {"tribe": "Danian"}),
        ("UnderWorld Colosseum", {"elements": "fire"}, {"elements": "air, earth, water"}),
    ],
)
def test_a_location_adds_10_to_a_first_attack(place, favoured, other):
    game = fight([hero(**other), place, "Jab"], [rival(**favoured), "Jab"])
    assert exchange(game, "Jab") == (15, 5)
    assert exchange(game, "Jab") == (20, 10)


@pytest.mark.parametrize(("place", "energy"), [("Mount Pillar", 105), ("Field", 100)])
def test_mount_pillar(place, energy):
    game = duel([hero(effect=HIVE_BONUS), place], [rival(effect=HIVE_BONUS)])
    assert (game.first("Hero").energy, game.second("Rival").energy) == (energy, energy)


def test_ravanaugh_ridge():
    """Rival is the only fighter with Air. It looks at the three cards after its opening hand."""
    blows = numbered(attack, "Blow", 6)
    game = battle(
        [hero(), "Ravanaugh Ridge", *blows], [rival(elements="air"), *blows], elements="air"
    )
    game.play("move Hero to 3")
    assert (game.seat, set(game.moves)) == ("second", {"yes", "skip"})
    assert set(game.play("yes").moves) == {"top Blow 3", "top Blow 4", "top Blow 5"}
    game.play("top Blow 5", "bottom Blow 4")
    assert game.deck(1, "attack") == ["Blow 5", "Blow 6", "Feint", "Blow 4", "Blow 3"]


def test_ravanaugh_ridge_lets_both_players_decline():
    cards = numbered(attack, "Blow", 6)
    game = fight([hero(elements="air"), "Ravanaugh Ridge", *cards], [rival(elements="air"), *cards])
    assert game.seat == "first"
    assert game.play("skip").seat == "second"
    assert game.play("skip").deck(1, "attack") == ["Blow 3", "Blow 4", "Blow 5", "Blow 6", "Feint"]


@pytest.mark.parametrize(
    ("elements", "blow", "left"),
    [("water", "water", 25), ("", "water", 30), ("water, fire", "fire", 30)],
)
def test_riverlands(elements, blow, left):
    game = fight([hero(), "Riverlands", SMASH], [rival(elements=elements), TYPED[blow]])
    strike(game, "Smash", blow.title())
    assert (game.first("Hero").damage, game.second("Rival").damage) == (10, left)


@pytest.mark.parametrize("tribe", TRIBES)
def test_runic_grove(tribe):
    caster = {"tribe": tribe, "counters": 1}
    moves = offered(
        duel([hero(**caster), "Runic Grove", hum(tribe)], [rival(**caster), hum(tribe)])
    )
    for name in ("Hero", "Rival"):
        assert (f"cast Hum with {name}" in moves) == (tribe == "Generic")


def test_stone_pillar():
    song = hum("Generic")
    ours = [hero(tribe="UnderWorld", counters=2), "Stone Pillar", song, song, song]
    game = battle(ours, [rival(counters=2), song], tribe="UnderWorld", counters=2)
    game.play("move Hero to 3")
    assert cast(game, "Hum", caster="Ally").first("Ally").counters == 1
    assert cast(game, "Hum").first("Hero").counters == 2
    assert cast(game, "Hum").first("Hero").counters == 1
    assert cast(game, "Hum", caster="Rival").second("Rival").counters == 1


def test_stronghold_morn():
    game = engaged("Stronghold Morn", {}, {})
    assert game.first("Hero").elements == game.second("Rival").elements == set(ELEMENTS)
    assert game.first("Ally").elements == set()


@pytest.mark.parametrize(
    ("tribe", "power", "dealt"), [("UnderWorld", 65, 10), ("UnderWorld", 64, 5), ("Danian", 65, 5)]
)
def test_underworld_city(tribe, power, dealt):
    game = fight([hero(), "UnderWorld City", "Jab"], [rival(tribe=tribe, power=power), "Jab"])
    assert exchange(game, "Jab") == (dealt, 5)
