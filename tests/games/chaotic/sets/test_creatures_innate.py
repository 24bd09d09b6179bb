"""Dawn of Perim creatures' innate abilities, other than keywords."""

import pytest

from tests.games.chaotic.duel import creature, location, mugic
from tests.games.chaotic.scenes import changes, fight, foe, offered, printed, skirmish, two_blows

NEST = location("Nest", "on reveal: activate hive")
DRONES = [creature(name, tribe="Danian", subtypes="Mandiblor") for name in ("Drone", "Worker")]
NOBLE = creature("Noble", tribe="Danian", subtypes="Noble")
PLAGUE = mugic("Plague", "infect target creature, infect another target creature")
ZAP = mugic("Zap", "deal 10 to target creature")

# The stat, the gain for each creature counted, and whether it is a Mandiblor itself.
HIVE = {
    "Ekuud": ("energy", 5, False),
    "Formicidor": ("courage", 10, False),
    "Galin": ("speed", 10, True),
    "Ibiaan": ("wisdom", 5, True),
    "Kebna": ("energy", 5, False),
    "Mallash": ("energy", 5, False),
    "Valanii Levaan": ("power", 10, False),
    "Wamma": ("energy", 5, True),
}


def colony(name, *cards):
    """One Mandiblor ally and one enemy, and a plain Danian."""
    return skirmish([name, DRONES[0], NOBLE], cards, [foe(counters=1), DRONES[1]], [PLAGUE])


def infect_two(game):
    return game.play("cast Plague with Foe", "target own Foe", "target enemy Drone").resolve()


@pytest.mark.parametrize("name", HIVE)
def test_hive_counts_own_mandiblors_and_all_infected(name):
    stat, each, itself = HIVE[name]
    game = colony(name, NEST).resolve()
    assert changes(game.first(name), name) == {stat: each * (1 + itself)}
    assert changes(infect_two(game).first(name), name) == {stat: each * (3 + itself)}
    assert changes(game.first("Drone")) == {}


@pytest.mark.parametrize("name", HIVE)
def test_hive_gives_nothing_while_off(name):
    assert changes(infect_two(colony(name)).first(name), name) == {}


def test_odu_bathax():
    name = "Odu-Bathax"
    game = colony(name)
    assert changes(game.first(name), name) == {"energy": 5}
    assert changes(infect_two(game).first(name), name) == {"energy": 15}
    assert changes(skirmish([name]).first(name), name) == {}


def test_drakness():
    hum = mugic("Hum", "target creature gets +5 speed")
    sage = creature("Sage", counters=3, effect="pay 1 counter: deal 10 to target creature")
    game = skirmish(["Drakness", sage], [ZAP, hum], [foe(counters=1)], [ZAP])
    for move, damage in (("cast Zap with Sage", 15), ("cast Hum with Sage", 15), ("use Sage", 25)):
        assert game.play(move, "target enemy Foe").resolve().second("Foe").damage == damage
    game.play("cast Zap with Foe", "target enemy Sage").resolve()
    assert game.first("Sage").damage == 10
    assert two_blows(fight("Drakness")) == (5, 5)


@pytest.mark.parametrize("tribe", ["OverWorld", "UnderWorld", "Danian", "Mipedian", "M'arrillian"])
def test_heptadd(tribe):
    game = skirmish(["Heptadd", creature("Ally", counters=1)], [ZAP | {"tribe": tribe}])
    assert "cast Zap with Ally" not in game.moves
    game.play("cast Zap with Heptadd", "target enemy Foe").resolve()
    assert (game.second("Foe").damage, game.first("Heptadd").counters) == (10, 0)


def test_heptadd_must_still_pay():
    game = skirmish(["Heptadd"], [ZAP | {"tribe": "Danian", "cost": 2}])
    assert not offered(game, "cast Zap with Heptadd")


@pytest.mark.parametrize(("courage", "energy"), [(60, 90), (65, 100)])
def test_lord_van_bloot(courage, energy):
    name = "Lord Van Bloot"
    game = skirmish([name], ["Jab"], [foe(courage=courage)], ["Feint"])
    assert game.second("Foe").energy == 100
    game.play(f"move {name} to 3").settle()
    assert (game.second("Foe").energy, game.second("Extra 0").energy) == (energy, 100)
    assert game.first(name).energy == printed(name, "energy")


def test_lord_van_bloot_follows_the_foes_courage():
    scare = mugic("Scare", "enemy creatures get -5 courage")
    game = fight("Lord Van Bloot", ["Jab", scare], foe(courage=65))
    assert game.play("cast Scare with Lord Van Bloot").resolve().second("Foe").energy == 90


def test_marquis_darini():
    name = "Marquis Darini"
    ghost = creature("Ghost", effect="invisibility surprise")
    assert two_blows(fight(ghost, allies=[name])) == (10, 5)
    assert two_blows(fight("Dummy", allies=[name])) == (5, 5)
    assert two_blows(fight(name)) == (5, 5)


def test_marquis_darini_helps_against_invisibility_but_not_the_enemy():
    ghost = creature("Ghost", effect="invisibility surprise")
    unseen = foe(effect="invisibility surprise")
    game = fight(ghost, ["Jab"], unseen, ["Jab"], ["Marquis Darini"])
    game.play("strike Jab", "strike Jab").settle()
    assert (game.second("Foe").damage, game.first("Ghost").damage) == (10, 5)
