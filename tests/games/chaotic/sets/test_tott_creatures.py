"""Turn of the Tide's creatures in play."""

import pytest

from tests.games.chaotic.duel import attack, creature, location
from tests.games.chaotic.sets.bouts import cast, hero, offered
from tests.games.chaotic.sets.tides import (
    ALLY,
    FOE,
    GUARD,
    HERO,
    HIVE,
    NOTE,
    PAGE,
    SPLASH,
    STING,
    TUNE,
    ZAP,
    after,
    ally,
    charge,
    engaged,
    foe,
    gamble,
    hit,
    stage,
    start,
    suffered,
    targets,
    use,
)
from tests.games.chaotic.skirmish import CHIEF, blow, elemental, fight, spaces

DRONE = hero(subtypes="Mandiblor")
CULL = stage("destroy allied Danian creatures")
UNSEEN = foe(effect="invisibility strike 5")


def test_agitos():
    name, fiend = "Agitos, Eloquent Motivator", hero(tribe="UnderWorld")
    assert engaged([fiend, name], [FOE]).second("Foe").disciplines == (30, 30, 50, 50)
    assert engaged([HERO, name], [FOE]).second("Foe").power == 50
    assert engaged([FOE], [fiend, name]).first("Foe").power == 50
    game = use(start([FOE, "Jab"], [HERO, name]), name, "own Hero")
    assert (game.settle().moves, game.second(name).counters) == (["move Foe to 3"], 0)


def test_ailav():
    beast = hero(subtypes="Warbeast")
    assert [suffered([each, "Ailav"], hit(20)).first("Hero").damage for each in (beast, HERO)] == [
        15,
        20,
    ]
    assert cast(start([beast, "Ailav", ZAP]), "Zap", "own Hero").first("Hero").damage == 15


def test_drabe():
    game = use(start(["Drabe"]), "Drabe", "enemy Foe")
    assert (game.second("Foe").energy, game.first("Drabe").counters) == (115, 1)


@pytest.mark.parametrize("count", range(5))
def test_dregora(count):
    stats = ("courage", "power", "wisdom", "speed")
    weak = foe(**dict.fromkeys(stats, 30) | dict.fromkeys(stats[:count], 25))
    assert start(["Dreg'ora"], [weak]).second("Foe").energy == 100
    assert engaged(["Dreg'ora"], [weak]).second("Foe").energy == 100 - 10 * count


def test_elhadd():
    assert blow(DRONE, gamble("courage"), "Elhadd", CULL) == 10
    assert (
        blow(DRONE, gamble("courage"), "Elhadd")
        == blow(HERO, gamble("courage"), "Elhadd", CULL)
        == 5
    )


@pytest.mark.parametrize(
    ("name", "stats"), [("Ivelaan", [75, 75, 75, 75, 100]), ("Makanaz", [50, 50, 50, 50, 115])]
)
def test_mandiblors_that_help_from_the_discards(name, stats):
    game = start([DRONE, ALLY, name, CULL], [DRONE])
    assert game.first("Hero").values[:5] == stats
    for own in (game.first("Ally"), game.second("Hero"), start([DRONE, name]).first("Hero")):
        assert own.values[:5] == [50, 50, 50, 50, 100]


def test_emnaool():
    army = ["Emna'ool", "Jab", NOTE, TUNE]
    assert "use Emna'ool" not in offered(fight(army, [FOE, creature("Idle", courage=0)]))
    game = fight(army, [foe(courage=0), GUARD]).play("use Emna'ool", "target enemy Foe")
    game.play("choose Note", "choose Tune").resolve()
    assert (game.second("Foe").alive, game.mugic_in_hand(0)) == (False, [])


def test_eximiar():
    assert blow("Eximiar", gamble("power")) == 10
    for tribe, damage in (("UnderWorld", (5, 15)), ("Danian", (0, 10))):
        game = after(["Eximiar", elemental("fire")], [foe(tribe=tribe), "Jab"], "Surge")
        assert (game.first("Eximiar").damage, game.second("Foe").damage) == damage


def test_gaffat_ra():
    name, royal = "Gaffat-ra", hero(subtypes="Royal")
    for subtypes in ("Conjuror", "Royal"):
        game = fight([FOE, "Jab"], [ally(subtypes=subtypes), name])
        assert (f"intercept {name}" in game.moves) == (subtypes == "Conjuror")
    game = start([royal, name, ally(effect=STING), ZAP])
    use(cast(game, "Zap", "own Hero"), "Ally", "own Hero")
    assert (game.first("Hero").damage, game.first(name).damage) == (0, 40)
    assert suffered([royal, name], "Jab").first("Hero").damage == 5
    assert after([name, "Jab"], [FOE, "Jab"], "Jab").first(name).damage == 10


def test_galdrad():
    assert [blow(ally(power=power), "Jab", "Gal'drad") for power in (95, 100)] == [5, 15]


@pytest.mark.parametrize(("power", "result"), [(60, (5, 100)), (65, (0, 110))])
def test_galmedar(power, result):
    mend = attack("Mend", effect="heal 5, self gets +10 energy")
    own = after(["Galmedar", "Jab"], [foe(power=power), mend], "Jab", "Mend").second("Foe")
    assert (own.damage, own.energy) == result


def test_galmedar_brainwashed():
    striker, kin = hero(tribe="Danian"), foe(tribe="Danian")
    assert blow(striker, "Jab", "Galmedar", CHIEF, foe=kin) == 10
    assert blow(striker, "Jab", "Galmedar", CHIEF, foe=foe(tribe="UnderWorld")) == 5
    assert blow(striker, "Jab", "Galmedar", foe=kin) == 5


@pytest.mark.parametrize(("place", "energy"), [(HIVE, (70, 85)), ("Field", (55, 100))])
def test_hiadrom(place, energy):
    game = engaged(["Hiadrom", place], [FOE])
    assert (game.first("Hiadrom").energy, game.second("Foe").energy) == energy


def test_intress_natureforce():
    name = "Intress, Natureforce"
    game = use(start([name, ally(elements="air"), PAGE], [foe(elements="air")]), name)
    assert [game.first(each).energy for each in (name, "Ally", "Page")] == [65, 105, 100]
    assert game.second("Foe").energy == 100


@pytest.mark.parametrize(
    ("third", "elements"), [(PAGE, {"fire", "air", "earth"}), (CHIEF, {"fire"})]
)
def test_jaidwarl(third, elements):
    game = start(["Jaidwarl", ally(elements="air"), third], [foe(elements="fire; air")])
    which = " (ability 2)" if third is CHIEF else ""
    assert use(game, f"Jaidwarl{which}", "enemy Foe").second("Foe").elements == elements


def test_kibro():
    places = [location(name) for name in ("Alp", "Bay", "Cove", "Dell")]
    game = engaged([HERO, "Ki'bro", "Stick", *places], [FOE])
    assert game.play("top Cove").deck(0, "location") == ["Cove", "Dell", "Bay"]
    assert engaged([HERO, "Ki'bro", *places], [FOE, "Stick"]).moves == ["strike Feint"]


@pytest.mark.parametrize(("third", "damage", "stat"), [(PAGE, 20, 50), (CHIEF, 0, 30)])
def test_klawam(third, damage, stat):
    game = fight([HERO, "Klawam", third, "Jab"], [FOE, GUARD])
    game.play("use Klawam (ability 2)" if third is CHIEF else "use Klawam")
    assert targets(game) == {"own Hero", "enemy Foe"}
    enemy = game.play("target enemy Foe").resolve().second("Foe")
    assert (enemy.damage, enemy.disciplines, game.first("Klawam").alive) == (
        damage,
        (stat,) * 4,
        False,
    )


@pytest.mark.parametrize("courage", [60, 65])
def test_lord_van_bloot_servant_of_aaune(courage):
    name, enemy = "Lord Van Bloot, Servant of Aa'une", foe(courage=courage, elements="fire")
    soak = attack("Soak", effect="self gets water")
    own = suffered([name], soak, enemy).second("Foe")
    assert own.elements == (set() if courage < 65 else {"fire", "water"})
    own = suffered([name, CHIEF], soak, enemy).second("Foe")
    assert (own.damage, own.power) == ((5, 45) if courage < 65 else (0, 50))


def test_na_inna():
    name = "Na-inna, Rebel of the Rao'Pa Sahkk"
    game = start([name, ally(counters=1)])
    assert game.moves == [f"choose own {name}"]
    game.play(f"choose own {name}", "choose own Foe")
    assert (game.first(name).counters, game.second("Foe").counters) == (1, 1)
    game = start([name, CHIEF, ally(counters=2)], [foe(counters=1)])
    game.play("choose own Ally", "choose own Foe")
    assert (game.first("Ally").counters, game.second("Foe").counters) == (1, 0)
    assert spaces(start([FOE], [name]), "Foe")


def test_neekwin():
    assert (blow("Neekwin", SPLASH), blow("Neekwin", SPLASH, "Stick")) == (10, 5)
    for carried in ([], ["Stick"]):
        game = start([HERO, ZAP], ["Neekwin", *carried]).play("cast Zap with Hero")
        assert ("enemy Neekwin" in targets(game)) == bool(carried)


def test_noaz():
    name, fast = "Noaz, Mipedian Cavalerist", location("Track", initiative="Speed")
    assert blow(name, elemental("air")) == 20
    assert suffered([FOE], elemental("air"), name).first("Foe").damage == 10
    assert engaged([name, fast], [foe(speed=100)]).seat == "first"
    assert engaged([name, fast], [UNSEEN | {"speed": 100}]).seat == "second"
    assert 5 in spaces(start([name]), name)


def test_olkiex():
    name = "Olkiex, Driver Extraordinaire"
    for carried, energy in (([], 55), (["Stick"], 65)):
        game = after([name, *carried, "Jab"], [FOE, "Jab"], "Jab", "Jab", "Jab")
        assert game.first(name).energy == energy


@pytest.mark.parametrize(("initiative", "damage"), [("Fire", 15), ("Air", 10), ("Power", 10)])
def test_orth(initiative, damage):
    place = location("Place", initiative=initiative)
    assert blow(hero(elements="fire"), elemental("fire"), "Ørth, The Empowerer", place) == damage


def test_ozlai():
    name = "Ozlai, Chaor's Pilot"
    assert (blow(name, gamble("speed"), "Stick"), blow(name, gamble("speed"))) == (10, 5)
    game = start([name, "Stick", stage("destroy gear")], [FOE, "Stick"])
    assert game.play("target enemy Foe").resolve().second("Foe").damage == 5
    assert spaces(game, name)


def test_prince_mudeenu_champion_of_the_guard():
    name, lizard = "Prince Mudeenu, Champion of the Guard", hero(tribe="Mipedian")
    assert engaged([FOE], [lizard, name]).seat == "second"
    assert engaged([FOE], [HERO, name]).seat == engaged([UNSEEN], [lizard, name]).seat == "first"


def test_rellim_watermaster():
    name = "Rellim, Watermaster"
    game = start([name, ally(elements="water"), PAGE])
    assert [game.first(each).energy for each in (name, "Ally", "Page")] == [50, 110, 100]
    wet = hero(tribe="M'arrillian", elements="water")
    assert (blow(wet, SPLASH, name, CHIEF), blow(wet, SPLASH, name)) == (10, 5)


def test_ruhban():
    assert [engaged([each], ["Ruhban"]).seat for each in (FOE, UNSEEN)] == ["second", "first"]
    assert 5 in spaces(start(["Ruhban"]), "Ruhban")


def test_topar():
    game = start(["Topar", ally(tribe="Danian")], [FOE, ZAP, ZAP]).play("target own Ally").resolve()
    assert game.first("Ally").infected
    own = cast(game, "Zap", "enemy Ally", caster="Foe").first("Ally")
    assert (own.infected, own.damage) == (False, 0)
    game = start(["Topar", ALLY], [foe(effect=STING)]).play("target own Ally").resolve()
    assert use(game, "Foe", "enemy Ally").first("Ally").damage == 20


def test_ustabe():
    game = after(["Ustabe", "Jab"], [FOE, "Jab"], "Jab")
    assert (game.second("Foe").disciplines, game.first("Ustabe").damage) == ((50, 20, 50, 20), 5)


def test_vilrik_landfarer():
    name = "Vilrik Landfarer"
    game = fight([FOE, attack("Flare", base=5, fire=0, effect="deal 20")], [name, "Jab"])
    assert use(game.play("strike Flare"), name, "burst 1").second(name).damage == 5
    assert f"use {name}" not in offered(fight([FOE, "Jab"], [name, "Jab"]).play("strike Jab"))
    game = start([name, CHIEF, ally(subtypes="Minion"), "Field", location("Alp")])
    game.play(f"use {name} (ability 2)", "choose own Ally").resolve()
    assert (game.location, game.first("Ally").alive) == ("Alp", False)


@pytest.mark.parametrize(("counters", "damage"), [(2, 20), (3, 0)])
def test_vixben(counters, damage):
    assert after(["Vix'ben", SPLASH], [FOE, "Jab"], "Splash").first("Vix'ben").counters == 1
    game = start(["Vix'ben", charge(counters)], [foe(counters=2), ZAP | {"cost": 2}])
    own = cast(game, "Zap", "enemy Vix'ben", caster="Foe").first("Vix'ben")
    assert (own.damage, own.counters) == (damage, 0)


def test_xaerv_monsoon_defender():
    name, wet = "Xaerv, Monsoon Defender", foe(elements="water")
    assert engaged([name], [wet]).first(name).energy == 70
    assert (blow(name, "Jab", foe=wet), blow(name, "Jab")) == (10, 5)


def test_yokkis_spooker():
    assert engaged([UNSEEN], ["Yokkis, Spooker"]).seat == "second"


def test_yterio():
    game = fight([FOE, hit(30)], [HERO, "Yterio", "Jab"]).play("strike Hit")
    use(game, "Yterio", "burst 1")
    assert (game.second("Hero").damage, game.second("Yterio").alive) == (0, False)


def test_na_inna_brainwashed_takes_a_counter_if_there_is_one():
    game = start(["Na-inna, Rebel of the Rao'Pa Sahkk", CHIEF, ally(counters=2)])
    assert game.moves == ["choose own Ally"]
