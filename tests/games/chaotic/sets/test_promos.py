"""The small promotional sets: OP1, PROMO, BR and DATA."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import SMASH, cast, hero, numbered, offered, strike
from tests.games.chaotic.skirmish import CHIEF, blow, elemental, fight, spaces

ALLY = creature("Ally")
FOE = creature("Foe")


@pytest.mark.parametrize("name", ["Banshor", "Chargola"])
def test_reckless_creatures(name):
    assert strike(fight([name, "Jab"], [FOE, "Feint"]), "Jab").first(name).damage == 5


@pytest.mark.parametrize("name", ["Dyrtax", "Mezzmarr", "Mishmoshmish", "Sukoval"])
def test_swift_creatures(name):
    assert spaces(Duel([name], [FOE], "6v6"), name) == {0, 1, 2, 4, 5, 6, 7, 8, 9, 10}


@pytest.mark.parametrize("name", ["Cerbie", "Getterek"])
def test_creatures_that_intimidate(name):
    assert fight([name, "Jab"], [FOE]).second("Foe").disciplines == (50, 40, 50, 50)


@pytest.mark.parametrize(
    ("name", "stat"),
    [("Hoton", "wisdom"), ("Nebres", "power"), ("Neffa", "wisdom"), ("Ulfhedinn", "power")],
)
def test_creatures_with_support(name, stat):
    game = Duel([name, hero(tribe="OverWorld"), ALLY], [FOE])
    assert getattr(game.first(name), stat) == 85


@pytest.mark.parametrize(
    ("name", "damage", "counters"), [("Agitos", 20, 0), ("Vasquin", 20, 0), ("Mommark", 5, 2)]
)
def test_creatures_that_pay_a_counter(name, damage, counters):
    hail = location("Hail", "on reveal: deal 15 to creatures")
    game = Duel([name, hail], [FOE]).resolve().play(f"use {name}", "target enemy Foe").resolve()
    assert (game.second("Foe").damage, game.first(name).counters) == (damage, counters)


@pytest.mark.parametrize("name", ["Irsenog, (Target)", "Tarteme"])
def test_creatures_with_air_5(name):
    assert (blow(name, elemental("air")), blow(name, "Jab")) == (15, 5)


@pytest.mark.parametrize(("courage", "damage"), [(65, 15), (60, 5)])
def test_frightening_muck(courage, damage):
    assert blow(hero(courage=courage), "Frightening Muck") == damage


def test_droskin():
    game = fight([hero(), SMASH], [FOE, "Droskin", "Feint"])
    game.play("strike Smash", "use Droskin of Foe", "target burst 1").resolve()
    assert (game.second("Foe").damage, game.second("Foe").gear) == (0, None)
    dawn = location("Dawn", "on reveal: reveal gear")
    game = fight([hero(), SMASH, dawn], [FOE, ALLY, "Stick", "Droskin", "Feint"])
    assert "use Droskin of Ally" not in offered(game.play("strike Smash"))


def test_the_indigo_arc():
    game = fight([hero(), "The Indigo Arc", "Jab"], [FOE, "Droskin", "Feint"])
    assert "use Droskin of Foe" not in offered(game.play("strike Jab"))
    assert "use Droskin of Foe" in offered(strike(game, "Feint").play("strike Jab"))


@pytest.mark.parametrize(("elements", "energy"), [("", 120), ("air", 100)])
def test_ikkatosh_the_aich_king(elements, energy):
    game = fight([hero(elements=elements), "Ikkatosh, The Aich King", "Jab"], [FOE])
    assert (game.first("Hero").energy, game.second("Foe").energy) == (energy, 100)


def test_carnival_of_confusion_the_entangled_throne():
    def damage(seed):
        game = fight([hero(), "Carnival of Confusion, The Entangled Throne", SMASH], [FOE, "Feint"])
        game.state.table.counter = seed
        return strike(game, "Smash").second("Foe").damage

    assert {damage(seed) for seed in range(12)} == {0, 60}


def test_epaluo():
    name = "Epaluo, (Game Stop)"
    assert blow(name, "Jab") == 10
    assert fight([FOE, "Jab"], [name, "Jab"]).seat == "second"


@pytest.mark.parametrize(
    ("ally", "damage", "disciplines"),
    [(ALLY, 15, (50, 85, 40, 30)), (CHIEF, 10, (50, 115, 10, 30))],
)
def test_ettala_mind_controlled_brute(ally, damage, disciplines):
    name = "Ettala, Mind Controlled Brute (Best Buy)"
    assert blow(name, elemental("earth"), ally) == damage
    assert Duel([name, ally], [FOE]).first(name).disciplines == disciplines


def test_kapalor():
    name, drone = "Kapalor, (Walmart)", hero(subtypes="Mandiblor")
    plague = location("Plague", "on reveal: infect enemy creatures")
    assert Duel([name], [drone]).first(name).energy == 50
    assert Duel([name, drone, "Stick", plague], [FOE]).resolve().first(name).energy == 50
    assert Duel([name, "Stick"], [FOE]).first(name).energy == 40


@pytest.mark.parametrize(("subtypes", "damage"), [("Scout", 5), ("Muge", 15)])
def test_opto(subtypes, damage):
    unseen, foe = hero(effect="invisibility strike 10"), creature("Foe", subtypes=subtypes)
    game = fight([unseen, "Jab"], [foe, "Opto, (Convention)", "Feint"])
    assert strike(game, "Jab").second("Foe").damage == damage
    assert blow(unseen, "Jab", "Opto, (Convention)", foe=foe) == 15


@pytest.mark.parametrize(("elements", "looks"), [("air", True), ("fire", False)])
def test_nexdoors(elements, looks):
    game = fight(
        [hero(elements=elements), "Nexdoors", *numbered(attack, "Blow", 5)], [FOE, "Feint"]
    )
    assert ("top Blow 4" in strike(game, "Nexdoors").moves) == looks
    if looks:
        assert game.play("top Blow 4").deck(0, "attack") == ["Blow 4", "Blow 5", "Blow 3"]


def test_kobarri():
    bolt = mugic("Bolt", "deal 5 to target creature", cost=0)
    game = Duel(["Kobarri", bolt], ["Agitos"]).play("use Kobarri")
    assert game.moves == ["target own Kobarri"]
    game.play("target own Kobarri").resolve().play("cast Bolt with Kobarri")
    assert (game.moves, game.first("Kobarri").counters) == (["target enemy Agitos"], 1)
    assert game.play("target enemy Agitos", "use Agitos").moves == ["target own Agitos"]


def test_song_of_transportation():
    own = [hero(tribe="Mipedian", counters=1), "Song of Transportation", "Field", location("Hill")]
    assert cast(Duel(own, [FOE]), "Song of Transportation").location == "Hill"


def test_swarm_song():
    game = Duel([hero(tribe="Danian", counters=1), "Swarm Song"], [FOE])
    assert cast(game, "Swarm Song", "enemy Foe").second("Foe").damage == 15
