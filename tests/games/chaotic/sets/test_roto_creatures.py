"""Rise of the Oligarch's creatures in play."""

import pytest

from tests.games.chaotic.duel import attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import ELEMENTS, cast, numbered, offered, strike
from tests.games.chaotic.sets.tides import (
    ALLY,
    FOE,
    GUARD,
    HERO,
    HIVE,
    NOTE,
    PAGE,
    SPLASH,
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

UNSEEN = foe(effect="invisibility strike 5")
PLACES = [location(name) for name in ("Alp", "Bay", "Cove", "Dell")]
NAJARIN = "Najarin, Fluidmorphers' Foe"
PHELPHOR = "Phelphor, Of the Deep"
SIRILEAN = "Siril'ean, The Songthief"


@pytest.mark.parametrize(
    "name",
    ["Aer'dak", "Dror'niq", "Fla'gamp", "Mock'adyn", "Nunk'worn", PHELPHOR, "Ri'oha", SIRILEAN],
)
def test_fluidmorphers(name):
    assert after([name, SPLASH], [FOE, "Feint"], "Splash").first(name).counters == 1


def test_aerdak():
    foes = [foe(effect="range"), creature("Guard", effect="range; swift 1"), PAGE]
    game = start(["Aer'dak", ally(effect="range"), charge(14)], foes)
    use(game, "Aer'dak", "enemy Foe").play("use Aer'dak (ability 2)")
    assert targets(game) == {"enemy Guard"}
    assert game.play("target enemy Guard").resolve().second("Guard").damage == 20
    use(game, "Aer'dak (ability 3)")
    assert [game.second(name).alive for name in ("Foe", "Guard", "Page")] == [True, False, True]
    assert (game.first("Ally").alive, game.first("Aer'dak").counters) == (True, 0)


def test_agrino_jaldar():
    name, minion, plague = "Agrino Jaldar", foe(subtypes="Minion"), stage("infect enemy creatures")
    assert start([name, ally(tribe="Danian"), PAGE, HIVE]).first(name).energy == 65
    assert start([name, ally(tribe="Danian")]).first(name).energy == 55
    assert (blow(name, "Jab", foe=minion), blow(name, "Jab", plague)) == (10, 5)
    assert start([name, ally(subtypes="Minion"), CHIEF]).first(name).energy == 65
    assert (blow(name, "Jab", CHIEF, foe=minion), blow(name, "Jab", CHIEF, plague)) == (5, 10)
    game = cast(start([name, ZAP], [minion]), "Zap", "enemy Foe", caster=name)
    assert game.second("Foe").damage == 25


def test_aivenna():
    stats = ("courage", "power", "wisdom")
    assert [blow("Aivenna", gamble(stat)) for stat in stats] == [10, 5, 10]
    army = ["Aivenna", ally(tribe="OverWorld")]
    assert start(army).first("Aivenna").disciplines == (80, 50, 90, 40)
    game = start([*army, creature("Sage", subtypes="Muge")])
    assert game.first("Aivenna").disciplines == (85, 55, 95, 45)


def test_appelai():
    beast = creature("Beast", subtypes="Warbeast", effect="recklessness 25")
    assert after([beast, "Appelai", "Jab"], [FOE, "Jab"], "Jab").first("Beast").damage == 15
    game = cast(
        start([beast, "Appelai", "Jab"], [FOE, ZAP, "Jab"]), "Zap", "enemy Beast", caster="Foe"
    )
    assert (game.first("Appelai").counters, game.first("Beast").damage) == (2, 20)
    assert strike(game.play("move Beast to 3"), "Jab").first("Beast").damage == 25
    game = cast(start([beast, "Appelai", ZAP]), "Zap", "own Beast", caster="Beast")
    assert game.first("Appelai").counters == 1


def test_arrthoa():
    army = [HERO, ALLY, "Arrthoa"]
    assert spaces(start(army), "Arrthoa") == set()
    assert spaces(start(army, [foe(elements="water")]), "Arrthoa") == {3, 4}
    guards = [ALLY, "Arrthoa", CHIEF]
    assert "intercept Arrthoa" in fight([foe(effect="swift 1"), "Jab"], guards).moves
    assert "intercept Arrthoa" not in fight([FOE, "Jab"], guards).moves


@pytest.mark.parametrize(("third", "tribe"), [(PAGE, "OverWorld"), (CHIEF, "M'arrillian")])
def test_attacat_tactical_aide_heals(third, tribe):
    name = "Attacat, Tactical Aide"
    foes = [FOE, GUARD, creature("Far", tribe=tribe)]
    game = start([name, ally(tribe=tribe), third, stage("deal 15 to creatures")], foes)
    which = " (ability 2)" if third is CHIEF else ""
    assert targets(game.play(f"use {name}{which}")) == {"own Ally"}
    game.play("target own Ally").resolve()
    assert (game.first("Ally").damage, game.first(name).counters) == (5, 0)


def test_attacat_tactical_aide_moves():
    name = "Attacat, Tactical Aide"
    assert 11 in spaces(start([name], rules="6v6"), name)
    assert 11 not in spaces(start([name, CHIEF], rules="6v6"), name)
    assert spaces(start([HERO, CHIEF, name]), name) == {3, 4}
    assert spaces(start([HERO, ALLY, name]), name) == set()


def test_aureban():
    assert engaged(["Aureban"], [foe(elements="water")]).first("Aureban").energy == 65
    swarm = stage("infect creatures", "activate hive")
    assert start(["Aureban", swarm], [FOE, GUARD]).first("Aureban").energy == 75
    assert start(["Aureban", stage("infect creatures")]).first("Aureban").energy == 55
    game = start(["Aureban", CHIEF, swarm]).play("use Aureban", "choose own Chief").resolve()
    assert (game.hive, game.first("Chief").infected) == (False, False)
    assert "use Aureban" not in offered(start(["Aureban", CHIEF, HIVE]))


def test_bahrakatan():
    name = "Bahrakatan, The Coralsmith"
    game = start([name, "Stick", stage("destroy gear")], [FOE, "Stick"])
    assert (game.first(name).equipped, game.second("Foe").equipped) == (True, True)
    game = use(fight([name, "Mugician's Lyre", "Jab"], [FOE]), f"Mugician's Lyre of {name}")
    assert not game.first(name).equipped


def test_biakan():
    swap = stage("(for the opponent: change location)")
    assert start(["Biakan", swap, "Field"], [FOE, *PLACES]).location == "Field"
    assert start([HERO, swap, "Field"], [FOE, *PLACES]).location == "Alp"
    assert start([HERO, *PLACES], ["Biakan", "Field"]).location == "Alp"
    assert engaged([HERO, *PLACES], ["Biakan", CHIEF, "Field"]).location == "Field"
    assert engaged(["Biakan", CHIEF, *PLACES], [FOE]).location == "Alp"


def test_blaaxa():
    game = fight([FOE, "Jab"], ["Blaaxa", "Jab"]).play("strike Jab", "use Blaaxa")
    game.play("target burst 1", "choose Jab").settle()
    assert (game.second("Blaaxa").damage, game.hand(1)) == (0, ["Jab"])
    game = fight([FOE, "Jab"], ["Blaaxa", "Feint"]).play("strike Jab")
    assert game.second("Blaaxa").damage == 5


def test_blaaxa_brainwashed():
    game = start([FOE, ZAP], ["Blaaxa", CHIEF, ZAP])
    game.play("cast Zap with Foe", "target enemy Chief", "use Blaaxa (ability 2)")
    game.play("target burst 1", "choose Zap").resolve()
    assert (game.second("Chief").damage, game.mugic_in_hand(1)) == (0, ["Zap"])
    game = start([FOE, ZAP], ["Blaaxa", CHIEF, NOTE]).play(
        "cast Zap with Foe", "target enemy Chief"
    )
    assert "use Blaaxa (ability 2)" not in game.moves


def test_dhilas():
    game = start(["Dhilas", ally(subtypes="Mandiblor"), stage("deal 15 to creatures")])
    assert targets(game.play("use Dhilas")) == {"own Ally"}
    assert game.play("target own Ally").resolve().first("Ally").damage == 5
    for tribe, place, damage in (
        ("Danian", HIVE, 25),
        ("Generic", HIVE, 20),
        ("Danian", "Field", 20),
    ):
        game = start(["Dhilas", ally(tribe="Danian"), ZAP | {"tribe": tribe}, place])
        assert cast(game, "Zap", "enemy Foe", caster="Ally").second("Foe").damage == damage


def test_drorniq():
    game = use(start(["Dror'niq", charge(1), "Feint"], [FOE, "Jab"]), "Dror'niq")
    strike(game.play("move Dror'niq to 3"), *["Feint", "Jab"] * 2)
    assert game.second("Foe").damage == 10
    game = start([HERO, "Dror'niq", charge(4), "Feint"], [FOE, "Jab"])
    use(game, "Dror'niq (ability 2)", "own Hero").play("move Hero to 3")
    assert strike(game, *["Feint", "Jab"] * 2).second("Foe").damage == 20


@pytest.mark.parametrize(("other", "damage"), [(ALLY, [0, 20]), (CHIEF, [20, 0])])
def test_epitrinne(other, damage):
    storm = mugic("Storm", "deal 20 to creatures")
    game = cast(start(["Epitrinne", other, storm]), "Storm", caster="Epitrinne")
    assert [game.first(name).damage for name in ("Epitrinne", other["name"])] == damage


def test_falmakin():
    army = ["Fal'makin", "Jab", NOTE, TUNE]
    assert "use Fal'makin" not in offered(fight(army, [FOE, creature("Idle", wisdom=0)]))
    game = fight(army, [foe(wisdom=0), GUARD]).play("use Fal'makin", "target enemy Foe")
    game.play("choose Note", "choose Tune").resolve()
    assert (game.second("Foe").alive, game.mugic_in_hand(0)) == (False, [])


def test_flagamp():
    game = start(["Fla'gamp", charge(4)], [FOE, *PLACES])
    use(game, "Fla'gamp", "enemy location deck")
    assert game.deck(1, "location") == ["Alp", "Bay", "Cove", "Dell"]
    use(game, "Fla'gamp (ability 2)", "enemy location deck")
    assert game.deck(1, "location") == ["Bay", "Cove", "Dell", "Alp"]
    use(game, "Fla'gamp (ability 3)")
    assert (game.location, game.first("Fla'gamp").counters) == ("Bay", 0)


def test_fliandar():
    plague = stage("infect creatures", "deal 45 to creatures")
    assert "use Fliandar" not in offered(start(["Fliandar", plague]))
    game = start(["Fliandar", ALLY, plague], [FOE, GUARD]).play("use Fliandar")
    game.play("choose own Ally", "choose enemy Foe", "choose enemy Guard").resolve()
    assert (game.hive, game.first("Fliandar").damage) == (True, 0)
    assert (game.first("Fliandar").infected, game.second("Guard").infected) == (True, False)


def test_gimwei():
    assert blow("Gimwei", elemental("fire")) == 15
    game = suffered(["Gimwei"], hit(20)).play("target enemy Foe").resolve()
    assert game.second("Foe").damage == 5
    assert suffered(["Gimwei"], hit(15)).moves == ["strike Feint"]
    assert blow("Gimwei", gamble("wisdom"), CHIEF) == 10
    for damage, power in ((15, 40), (20, 60)):
        game = after(["Gimwei", CHIEF, hit(damage)], [FOE, "Feint"], "Hit")
        assert game.first("Gimwei").power == power


@pytest.mark.parametrize(("subtypes", "bonus"), [("Conjuror", 10), ("Muge", 0)])
def test_glost(subtypes, bonus):
    fallen = [creature(name, subtypes=subtypes, energy=5) for name in ("Ally", "Page")]
    cards = [stage("deal 5 to allied creatures"), attack("Dust", earth=5, air=5)]
    game = after(["Glost", *fallen, *cards], [FOE, "Feint"], "Dust")
    assert (game.first("Glost").energy, game.first("Glost").damage) == (45 + bonus, 25)
    assert game.second("Foe").damage == 10 + 2 * bonus


def test_hearring_tainted():
    name = "H'earring, Tainted"
    game = fight([name, "Jab"], [FOE, *numbered(attack, "Blow", 4)]).settle()
    assert (game.seat, set(game.moves)) == ("first", {"choose Blow 1", "choose Blow 2"})
    game.play("choose Blow 2")
    assert (game.hand(1), game.discards(1)) == (["Blow 1", "Blow 3"], ["Blow 2"])
    game = start([name, CHIEF, charge(2)], [foe(counters=1), *PLACES])
    use(game, name, "enemy location deck").play("top Cove", "top Alp")
    assert (game.location, game.deck(1, "location")) == ("Cove", ["Alp", "Bay", "Dell"])
    assert [game.first(name).counters, game.first("Chief").counters] == [2, 1]
    assert game.second("Foe").counters == 1


def test_headmaster_ankhyja():
    name = "Headmaster Ankhyja"
    assert blow(name, "Jab") == blow(name, "Jab", foe=UNSEEN) == 20
    assert blow(name, "Jab", stage("creatures lose invisibility")) == 20
    assert blow(HERO, "Jab", name) == 5
    game = after([FOE, "Feint"], [ALLY, name, "Jab"], "Feint", "Jab")
    assert game.first("Foe").damage == 15


def test_hune_paltanin():
    def paid(tribe):
        payer = foe(tribe=tribe, counters=1, effect="pay 1 counter: deal 5 to self")
        return use(start(["Hune Paltanin", stage("deal 15 to creatures")], [payer]), "Foe")

    game = paid("Danian").play("target own Hune Paltanin").resolve()
    assert game.first("Hune Paltanin").damage == 5
    assert "target own Hune Paltanin" not in offered(paid("OverWorld"))


@pytest.mark.parametrize(
    ("name", "stat", "element", "tribe"),
    [
        ("Ikub'ra", "wisdom", "fire", "OverWorld"),
        ("Mik'banin", "power", "air", "UnderWorld"),
        ("Rol'doi", "courage", "water", "Danian"),
        ("Vitar'zu", "speed", "earth", "Mipedian"),
    ],
)
def test_kharall_that_hunt_a_tribe(name, stat, element, tribe):
    for each in ELEMENTS:
        game = engaged([name], [foe(elements=each)])
        assert game.first(name).energy == (70 if each == element else 45)
        assert getattr(game.second("Foe"), stat) == 20
    assert (blow(name, "Jab", foe=foe(tribe=tribe)), blow(name, "Jab")) == (10, 5)


def test_jushebban():
    assert [blow(ally(speed=speed), "Jab", "Jus'hebban") for speed in (95, 100)] == [5, 15]


def test_khybon_the_renegade():
    name = "Khybon, The Renegade"
    assert engaged([name, "Stick"], [FOE]).first(name).energy == 60
    assert engaged([name], [FOE]).first(name).energy == 50
    game = engaged([name, CHIEF, "Stick", "Stick", stage("destroy gear")], [FOE, "Stick"])
    assert game.first(name).energy == 65


def test_klencka():
    assert engaged(["Klencka"], [foe(elements="water")]).first("Klencka").energy == 65
    assert [blow("Klencka", gamble("courage"), each) for each in (ALLY, HIVE, CHIEF)] == [5, 10, 10]


def test_mockadyn():
    game = start(["Mock'adyn", ALLY, stage("deal 30 to creatures", "put 6 counters on creatures")])
    use(use(game, "Mock'adyn", "enemy Foe"), "Mock'adyn (ability 2)")
    own = game.first("Mock'adyn")
    assert (own.damage, own.counters, game.first("Ally").damage) == (5, 0, 5)
    assert game.second("Foe").damage == 25


def test_najarin_fluidmorphers_foe():
    game = start([NAJARIN, ALLY, stage("put 1 counter on creatures")], [FOE, "Najarin"])
    assert game.first(NAJARIN).counters == 5
    assert use(game, NAJARIN, "own Ally").first("Ally").energy == 105
    for tribe in ("M'arrillian", "Generic"):
        game = start([foe(tribe="M'arrillian"), ZAP | {"tribe": tribe}], [NAJARIN])
        game.play("cast Zap with Foe", f"target enemy {NAJARIN}")
        if tribe == "Generic":
            assert f"use {NAJARIN} (ability 2)" not in offered(game)
        else:
            own = use(game, f"{NAJARIN} (ability 2)", "burst 1").second(NAJARIN)
            assert (own.damage, own.counters) == (0, 1)


def test_nivenna():
    warrior = ally(subtypes="Warrior", elements="fire")
    game = fight([warrior, "Nivenna", elemental("fire")], [foe(subtypes="Warrior"), "Feint"])
    assert (game.first("Ally").disciplines, game.second("Foe").power) == ((60,) * 4, 50)
    assert "use Nivenna" not in offered(game)
    strike(game, "Surge").play("use Nivenna")
    assert targets(game) == {"own Ally"}
    game.play("target own Ally", "element fire")
    assert "use Nivenna" not in offered(game)
    assert strike(game, "Feint", "Surge").second("Foe").damage == 30


def test_nunkworn_attacks_with_fire_and_water():
    shore = location(
        "Shore",
        "creatures deal 5 more with fire attacks; creatures deal 10 more with water attacks",
    )
    assert blow("Nunk'worn", "Jab", shore) == 20


@pytest.mark.parametrize("counters", [2, 3, 4])
def test_nunkworn_returns(counters):
    game = suffered(["Nunk'worn", ALLY, charge(counters)], hit(60))
    assert ("yes" in game.moves) == (counters == 3)
    if counters == 3:
        assert set(game.play("yes").moves) == {"space 0", "space 1"}
        assert game.play("space 0").first("Nunk'worn").alive


def test_phelphor():
    game = use(start([PHELPHOR, charge(1)], [FOE, GUARD]), PHELPHOR, "enemy Foe")
    assert set(game.moves) == {"space 2", "space 5"}
    assert game.play("space 5").second("Foe").space == 5
    game = use(
        start([PHELPHOR, ally(effect="swift 1; range"), charge(4)], [FOE, GUARD, PAGE]),
        f"{PHELPHOR} (ability 2)",
    )
    assert spaces(game, PHELPHOR) == spaces(game, "Ally") == {3, 4}


def test_rasbma_darini():
    name = "Rasbma Darini"
    assert (blow(name, "Jab"), blow(name, elemental("earth"), foe=UNSEEN)) == (15, 15)
    assert engaged([FOE], [name]).seat == "second"
    assert suffered([name, CHIEF], "Jab", UNSEEN).first(name).damage == 5


def test_rioha():
    first, second = (creature(name, subtypes="Kha'rall") for name in ("Hero", "Ally"))
    shard = gear("Sliver") | {"subtypes": "Shard"}
    game = start([first, second, "Ri'oha", shard, "Stick", charge(2)], [foe(subtypes="Kha'rall")])
    assert targets(game.play("use Ri'oha", "target own Hero")) == {"own Ally"}
    game.play("target own Ally").resolve()
    assert (game.first("Hero").gear, game.first("Ally").gear) == ("Stick", "Sliver")
    ruin = stage("destroy gear", "put 4 counters on creatures")
    game = start([first, second, "Ri'oha", shard, "Stick", ruin]).play("use Ri'oha (ability 2)")
    assert targets(game) == {"Sliver"}
    assert set(game.play("target Sliver").resolve().moves) == {"choose own Hero", "choose own Ally"}
    assert game.play("choose own Ally").first("Ally").gear == "Sliver"


def test_sirilean():
    game = start([SIRILEAN, charge(9)], [foe(tribe="Danian"), ZAP | {"tribe": "Danian"}])
    use(game.play("cast Zap with Foe", f"target enemy {SIRILEAN}"), SIRILEAN, "burst 1")
    assert game.first(SIRILEAN).damage == 0
    use(game, f"{SIRILEAN} (ability 2)").play("choose Zap", "target enemy Foe").resolve()
    assert (game.second("Foe").damage, game.first(SIRILEAN).counters) == (20, 0)
    assert game.banished(1) == ["Zap"]


def test_stelgar():
    game = after(["Stelgar", ALLY, "Jab"], [FOE, "Feint"], *["Jab", "Feint"] * 6)
    assert game.first("Stelgar").disciplines == (125,) * 4
    assert not strike(game, "Jab").first("Stelgar").alive
    for counters in (0, 1):
        game = after(["Stelgar", CHIEF, hit(100), charge(counters)], [FOE, GUARD], "Hit")
        own = game.first("Stelgar")
        assert not own.alive if counters else (own.alive and own.counters == 1)


def test_taffial():
    game = fight([HERO, "Taffial", "Jab", "Jab", hit(10), *["Feint"] * 4], [FOE, "Feint"])
    assert strike(game, "Jab", "Feint", "Hit", "Feint").second("Foe").damage == 15
    assert strike(game, "Jab").second("Foe").damage == 25


def test_takinom_the_shadowknight():
    name = "Takinom, The Shadowknight"
    assert 11 in spaces(start([name], rules="6v6"), name)
    game = strike(fight([name, "Jab"], [FOE, "Feint"]), "Jab", "Feint", "Jab")
    assert game.second("Foe").damage == 20
    assert strike(use(game, name), "Feint", "Jab").second("Foe").damage == 35
    assert strike(game, "Feint", "Jab").second("Foe").damage == 40


def test_tarbok():
    assert engaged(["Tarbok"], [foe(elements="water")]).first("Tarbok").energy == 65
    assert [start(["Tarbok", each]).first("Tarbok").energy for each in (HIVE, ALLY)] == [65, 50]


def test_tasqa():
    game = start(["Tasqa", ALLY, "Stick"], [FOE, GUARD, PAGE, *["Stick"] * 3]).play("use Tasqa")
    assert targets(game) == {"enemy Foe", "enemy Guard"}
    assert game.play("target enemy Foe").resolve().second("Foe").damage == 15


def test_wamma_hive_ordnance():
    name = "Wamma, Hive Ordnance"
    rebirth = stage('destroy creatures named "Ally"', "revive chosen discarded creature")
    for subtypes, counters in (("Mandiblor", 1), ("Noble", 0)):
        game = start([name, ally(subtypes=subtypes), rebirth])
        assert game.play("choose own Ally", "space 0").resolve().first(name).counters == counters
    game = engaged([name, "Stick", stage("infect enemy creatures")], [FOE, "Stick"])
    assert (game.first(name).face_up, game.second("Foe").face_up) == (True, False)


def test_agrino_jaldar_adds_nothing_to_its_gears_damage():
    name = "Agrino Jaldar"
    dart = gear("Dart", "starts face-up; once a turn: deal 10 to target creature")
    game = use(start([name, dart], [foe(subtypes="Minion")]), f"Dart of {name}", "enemy Foe")
    assert game.second("Foe").damage == 10


def test_hune_paltanin_has_a_target_for_each_counter():
    payer = foe(counters=2, effect="pay 2 counters: deal 5 to self")
    game = use(start(["Hune Paltanin", ALLY, stage("deal 15 to creatures")], [payer]), "Foe")
    game.play("target own Hune Paltanin", "target own Ally").resolve()
    assert [game.first(name).damage for name in ("Hune Paltanin", "Ally")] == [5, 5]


def test_najarin_fluidmorphers_foe_matches_each_counter():
    assert start([NAJARIN, stage("put 2 counters on enemy creatures")]).first(NAJARIN).counters == 5


def test_phelphor_stops_relocation():
    game = use(start([PHELPHOR, charge(5)], [FOE, GUARD]), f"{PHELPHOR} (ability 2)")
    use(game, PHELPHOR, "enemy Foe")
    assert not any(move.startswith("space") for move in game.moves)
    assert game.second("Foe").space == 3
