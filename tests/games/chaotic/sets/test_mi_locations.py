"""The locations of M'arrillian Invasion: Beyond the Doors."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import (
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
from tests.games.chaotic.skirmish import blow, spaces

ALLY = creature("Ally")
BOLT = mugic("Bolt", "deal 10 to target creature")
# Columns of a creature, and whether the M'arrillians' locations favour it.
INVADERS = [({"tribe": "M'arrillian"}, True), ({"subtypes": "Minion"}, True), ({}, False)]


def gamble(stat):
    return attack("Gamble", base=5, effect=f"check {stat} 5: deal 5")


def second_turn(game):
    """In 3v3, Hero steps from 1 to 0, and the second player's location is revealed."""
    return game.play("move Hero to 0")


def placed(name, space, own, foes):
    """Hero stands on 0, and the Mirage is placed as the first turn ends."""
    return second_turn(Duel([own, name, "Field"], [*foes, "Field"])).play(f"space {space}")


def test_bodals_arsenal():
    horn = gear("Horn", "starts face-up; sacrifice this gear: nothing")
    game = Duel([hero(), horn], [rival(), horn, "Bodal's Arsenal"])
    second_turn(game.play("use Horn of Hero", "use Horn of Rival")).resolve()
    assert (game.seat, set(game.moves)) == ("second", {"choose Horn", "skip"})
    game.play("skip", "choose Horn", "choose own Hero")
    assert (game.first("Hero").gear, game.second("Rival").gear) == ("Horn", None)


def test_brawlers_burrow():
    name = "Brawlers' Burrow"
    for stat in ("courage", "power", "wisdom", "speed"):
        assert blow(hero(), gamble(stat), name) == 15
    kill, jabs = attack("Kill", base=100), ["Jab"] * 5
    game = battle([hero(), kill, *jabs], [rival(), name, *jabs]).play("move Hero to 3")
    strike(game, "Jab", "Jab", "Kill")
    assert (game.discards(0), game.discards(1)) == (["Jab", "Kill"], ["Jab"])
    game.play("end").settle()
    assert (game.discards(0), game.discards(1)) == ([], [])


@pytest.mark.parametrize(
    ("name", "helped", "hindered"),
    [
        ("Broken Edge", "speed", "wisdom"),
        ("The Hive Gallery", "courage", "power"),
        ("The OverWorld Library", "wisdom", "courage"),
        ("The Pits", "power", "speed"),
    ],
)
def test_a_location_helps_one_discipline_and_hinders_another(name, helped, hindered):
    for stat in ("courage", "power", "wisdom", "speed"):
        assert blow(hero(), gamble(stat), name) == {helped: 15, hindered: 5}.get(stat, 10)


def test_chamber_of_waves():
    game = duel([hero(), "Chamber of Waves"], [rival()])
    assert game.first("Hero").disciplines == game.second("Rival").disciplines == (40,) * 4


@pytest.mark.parametrize(("subtype", "stat", "damage"), [("Chieftain", 65, 15), ("Minion", 50, 10)])
def test_deadrange_gong(subtype, stat, damage):
    own = hero(subtypes=subtype, elements="water")
    game = strike(fight([own, "Deadrange Gong", TYPED["water"]], [rival()]), "Water")
    assert (game.first("Hero").disciplines, game.second("Rival").damage) == ((stat,) * 4, damage)


def test_gambreors_hut():
    sap = attack("Sap", effect="foe gets -25 power and -5 speed")
    game = fight([hero(elements="fire"), "Gambreor's Hut", sap], [rival(elements="fire")])
    assert strike(game, "Sap").second("Rival").values[:5] == [50, 35, 50, 50, 100]
    assert game.first("Hero").energy == 105


def test_gloom_mire_night():
    shove = mugic("Shove", "relocate target creature")
    game = Duel([hero(counters=1), "Gloom-mire Night", shove], [rival()])
    cast(game, "Shove", "enemy Rival")
    assert (spaces(game, "Hero"), game.second("Rival").space) == ({0, 2, 3, 4}, 3)


@pytest.mark.parametrize(
    ("name", "left"),
    [("Hall of Fatigue", (50, 45, 50, 45)), ("Psikoom Madness Chamber", (45, 50, 45, 50))],
)
def test_a_tiring_location(name, left):
    game = strike(fight([hero(), name], [rival()]), "Feint", "Feint")
    assert game.first("Hero").disciplines == game.second("Rival").disciplines == left


def test_ijahni_outpost():
    name = "Ijahni Outpost"
    game = duel([hero(), name], [rival()])
    assert (game.first("Hero").energy, game.second("Rival").energy) == (90, 100)
    assert spaces(placed(name, 3, hero(counters=1), [rival(), ALLY]), "Rival") == set()
    game = placed(name, 3, hero(), [rival(), creature("Ally", counters=1)])
    game.play("move Rival to 5", "choose own Ally")
    assert (game.second("Rival").space, game.second("Ally").counters) == (5, 0)


def test_illusionary_lake():
    name, wet = "Illusionary Lake", {"elements": "water, air"}
    game = battle([hero(**wet), name], [rival()], **wet).play("move Hero to 3")
    assert (game.first("Hero").elements, game.first("Ally").elements) == ({"air"}, {"air", "water"})
    game = placed(name, 3, hero(**wet), [rival(**wet)])
    assert (game.second("Rival").elements, "water" in game.first("Hero").elements) == (
        {"air"},
        True,
    )


@pytest.mark.parametrize(
    ("name", "less"), [("Imaginary Walls", 10), ("Riverlands, Erak'tabb's Foothold", 5)]
)
def test_a_location_shields_invaders_from_attacks(name, less):
    for columns, favoured in INVADERS:
        assert blow(hero(), SMASH, name, foe=rival(**columns)) == 30 - less * favoured


def test_imaginary_walls():
    game = Duel([hero(counters=1), BOLT], [rival(counters=1), BOLT, "Imaginary Walls"])
    cast(cast(game, "Bolt", "own Hero"), "Bolt", "own Rival", caster="Rival")
    second_turn(game).resolve()
    assert (game.seat, set(game.moves)) == ("first", {"choose Bolt", "skip"})
    assert (game.play("choose Bolt").mugic_in_hand(0), game.mugic_in_hand(1)) == (["Bolt"], [])


def test_jade_pillar():
    game = fight([hero(), "Jade Pillar", SMASH], [rival(), attack("Hit", base=15), "Jab"])
    strike(game, "Smash", "Hit", "Feint")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (15, 30)
    strike(game, "Jab", "Smash")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (20, 110)
    game = fight([hero(), "Jade Pillar", SMASH], [rival(energy=200), SMASH])
    strike(game, "Smash", "Smash", "Smash")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (30, 110)


def test_lava_pond_foothold():
    name, hum = "Lava Pond, Milla'iin's Foothold", mugic("Hum", "heal 5")
    game = duel([hero(counters=1), name, BOLT], [rival(counters=1), hum]).resolve()
    assert not any(move.startswith("cast") for move in offered(game))
    for columns, favoured in INVADERS:
        own = hero(effect="once a turn: deal 10 to foe")
        game = strike(fight([own, name, "Jab"], [rival(**columns)]).play("use Hero"), "Jab")
        assert game.second("Rival").damage == 15 - 5 * favoured


def test_lava_pond_foothold_bans_only_the_revealed_name():
    ours = [hero(counters=1), ALLY, "Lava Pond, Milla'iin's Foothold", BOLT, mugic("Hum", "heal 5")]
    moves = offered(Duel(ours, [rival()]).resolve())
    assert len(moves & {"cast Bolt with Hero", "cast Hum with Hero"}) == 1


def test_mommarks_catapult_tower():
    assert spaces(Duel([hero(), "Mommark's Catapult Tower"], [rival()], "6v6"), "Hero") == spaces(
        Duel([hero(effect="swift 1")], [rival()], "6v6"), "Hero"
    )


def test_mount_pillar_reservoir():
    name = "Mount Pillar Reservoir, Neth'uar's Foothold"
    for columns, favoured in INVADERS:
        assert blow(hero(elements="water", **columns), TYPED["water"], name) == 10 + 5 * favoured
    chief = creature("Chief", subtypes="Chieftain", effect="sacrifice self: nothing")
    game = Duel([hero(), chief], [rival(), chief, name]).play("use Chief", "use Chief")
    second_turn(game).play("skip", "choose own Chief")
    assert set(game.moves) == {"space 1", "space 2"}
    assert (game.play("space 1").first("Chief").alive, game.second("Chief").alive) == (True, False)


def test_open_doors_of_the_deepmines():
    thrall = rival(subtypes="Minion", effect="brainwashed: self gets +20 energy")
    assert duel([hero(), "Open Doors of the Deepmines"], [thrall]).second("Rival").energy == 120


@pytest.mark.parametrize(("columns", "favoured"), INVADERS)
def test_rao_pa_sahkk(columns, favoured):
    ours = [hero(wisdom=65, **columns), "Rao'Pa Sahkk, Ihun'kalin's Foothold", "Unsanity", "Stick"]
    game = duel(ours, [rival(), "Stick"])
    game.play("choose gear of own Hero", "choose gear of own Rival", "move Hero to 1")
    assert strike(game, "Unsanity").first("Hero").energy == 100 + 5 * favoured
    assert (game.first("Hero").equipped, game.second("Rival").equipped) == (False, False)


def test_riverlands_foothold():
    game = duel([hero(counters=2), "Riverlands, Erak'tabb's Foothold"], [rival(counters=1)])
    game.play("choose own Hero", "choose own Rival")
    assert (game.first("Hero").counters, game.second("Rival").counters) == (1, 0)


@pytest.mark.parametrize(("subtype", "left"), [("Minion", 1), ("Muge", 2)])
def test_stormgrounds(subtype, left):
    own = hero(subtypes=subtype, counters=3, effect="pay 1 counter: nothing")
    game = fight([own, "Stormgrounds", gear("Horn", "sacrifice this gear: nothing")], [rival()])
    assert game.play("use Hero", "use Horn of Hero").first("Hero").counters == left


def test_the_heart_of_the_jungle():
    name, sap = "The Heart of the Jungle", attack("Sap", effect="foe gets -20 speed and +5 power")
    game = strike(fight([hero(), name, sap], [rival()]), "Sap")
    assert game.first("Hero").disciplines == game.second("Rival").disciplines == (50, 55, 50, 30)
    game = placed(name, 3, hero(), [rival()])
    assert (game.first("Hero").power, game.second("Rival").disciplines) == (50, (60,) * 4)


@pytest.mark.parametrize(
    ("tribe", "text", "damage"),
    [
        ("Mipedian", "infect creatures", 15),
        ("Danian", "infect creatures", 0),
        ("Mipedian", "nothing", 0),
    ],
)
def test_the_infectorium(tribe, text, damage):
    game = battle([hero(effect=f"once a turn: {text}"), "The Infectorium"], [rival(tribe=tribe)])
    game.play("use Hero", "move Hero to 3").settle()
    assert (game.second("Rival").damage, game.second("Guard").damage) == (damage, 0)


def test_ulmars_projection_cavern():
    theirs = [rival(), *numbered(location, "Place", 2)]
    game = Duel([hero(), "Ulmar's Projection Cavern", "Field"], theirs).play("space 5").resolve()
    assert (game.location, game.mirage) == ("Place 1", ("Ulmar's Projection Cavern", 5))
    second_turn(game).resolve()
    assert (game.seat, set(game.moves)) == ("second", {"choose own Rival", "skip"})
    game.play("choose own Rival", "space 5")
    assert game.second("Rival").space == 5


def test_van_bloots_banquet():
    name = "Van Bloot's Banquet"
    for columns, favoured in INVADERS:
        game = duel([hero(), name], [rival(**columns)])
        assert game.second("Rival").energy == 100 + 5 * favoured
    for own, foe, stat in (("Danian", "UnderWorld", 70), ("UnderWorld", "Danian", 50)):
        game = fight([hero(tribe=own), name], [rival(tribe=foe)]).settle()
        assert (game.first("Hero").disciplines, game.second("Rival").power) == ((stat,) * 4, 50)


def test_vidavs_refectorium():
    blows = numbered(attack, "Blow", 5)
    game = duel([hero(), "Vidav's Refectorium", *blows], [rival(), *blows])
    game.play("choose Blow 1", "choose Blow 4", "choose Blow 1", "choose Blow 2")
    assert (game.hand(0), game.hand(1)) == (["Blow 2", "Blow 3"], ["Blow 3", "Blow 4"])


def test_mommarks_catapult_tower_does_nothing_for_the_enemy():
    name, ride = "Mommark's Catapult Tower", "once a turn: deal 5 to creatures with swift"
    game = Duel([hero(effect=ride), name], [rival()]).resolve().play("use Hero").resolve()
    assert (game.first("Hero").damage, game.second("Rival").damage) == (5, 0)
