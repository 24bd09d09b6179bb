"""The Silent Sands creatures."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, mugic
from tests.games.chaotic.sets.bouts import HIVE_BONUS, SMASH, cast, hero, offered, rival, strike
from tests.games.chaotic.sets.staging import (
    ALLY,
    BANNER,
    BOLT,
    CLUB,
    DOOM,
    GIFT,
    GUARD,
    HERO,
    OASIS,
    RIVAL,
    SALVE,
    UNSEEN,
    ZAPPER,
    board,
    clash,
    hum,
    kin,
    mirage,
    reach,
    stage,
    targets,
    use,
)
from tests.games.chaotic.skirmish import blow, casters, elemental, spaces

BEAST = hero(subtypes="Warbeast", effect="recklessness 25")
HAIL = stage("deal 30 to enemy creatures")


def test_arbeid():
    game = clash([HERO, "Arbeid"], [RIVAL, SMASH]).play("strike Feint", "strike Smash")
    game.play("use Arbeid", "target burst 1")
    assert "use Arbeid" not in offered(game.play("strike Feint"))
    assert (game.first("Hero").damage, game.first("Arbeid").counters) == (5, 1)


@pytest.mark.parametrize(("stat", "margin"), [("power", 20), ("courage", 15)])
def test_atrapol(stat, margin):
    def played(stat, margin):
        dare = attack("Dare", effect=f"challenge {stat} {margin}: deal 5")
        return strike(clash(["Atrapol", CLUB, dare], [RIVAL, GUARD, CLUB, CLUB]), "Dare")

    assert played(stat, margin).moves == ["strike Feint"]
    game = played("power", 5)
    assert targets(game) == {"gear of enemy Rival"}
    assert game.play("target gear of enemy Rival").second("Rival").gear is None


@pytest.mark.parametrize(
    ("name", "damage"), [("Blazvatan, The Epic Warbeast", 25), ("Ere", 10), ("Titanix", 20)]
)
def test_reckless_warbeasts(name, damage):
    assert strike(clash([name]), "Feint").first(name).damage == damage


def test_blazvatan():
    dealt = [blow("Blazvatan, The Epic Warbeast", elemental(e)) for e in ("air", "earth", "fire")]
    assert dealt == [15, 15, 5]


def test_ere():
    assert 19 in spaces(Duel(["Ere"], [RIVAL, GUARD], "10v10"), "Ere")
    assert 5 in spaces(Duel(["Ere"], [RIVAL, GUARD, ALLY]), "Ere")


def test_titanix():
    assert clash(["Titanix"], [rival(speed=70)]).second("Rival").disciplines == (0, 50, 50, 20)


@pytest.mark.parametrize(
    ("name", "damage"), [("Bylkian", 15), ("Drimesse", 15), ("Fivarth", 20), ("Ranun", 15)]
)
def test_conjurors_calm_their_own_warbeasts(name, damage):
    def hurt(first, second):
        return strike(clash(first, second), "Feint", "Jab").first("Hero").damage - 5

    assert hurt([BEAST, name], [RIVAL, "Jab"]) == damage
    assert hurt([BEAST], [RIVAL, name, "Jab"]) == 25
    assert hurt([hero(effect="recklessness 25"), name], [RIVAL, "Jab"]) == 25


def test_bylkian():
    game = strike(use(clash([BEAST, "Bylkian"]), "Bylkian"), "Feint")
    assert (game.first("Hero").damage, game.first("Bylkian").counters) == (5, 1)


@pytest.mark.parametrize(
    ("test", "counters"),
    [("challenge wisdom 45", 1), ("challenge wisdom 50", 0), ("check wisdom 5", 0)],
)
def test_clodor(test, counters):
    game = strike(clash(["Clodor", attack("Dare", effect=f"{test}: deal 5")]), "Dare")
    assert game.first("Clodor").counters == counters


@pytest.mark.parametrize(("cost", "alive"), [(1, True), (2, False)])
def test_drimesse(cost, alive):
    game = board(["Drimesse", ALLY, mugic("Note", "heal 5", cost=cost)])
    assert cast(game, "Note", caster="Drimesse").first("Drimesse").alive == alive


@pytest.mark.parametrize(("victim", "counters"), [("own Hero", 4), ("enemy Rival", 1)])
def test_enre_hep_inherits(victim, counters):
    game = board([hero(counters=3), "Enre-hep", DOOM], [rival(counters=2), GUARD])
    assert cast(game, "Doom", victim).first("Enre-hep").counters == counters


def test_enre_hep():
    game = strike(use(clash(["Enre-hep"]), "Enre-hep", "enemy Rival"), "Feint", "Feint")
    assert (game.second("Rival").damage, game.first("Enre-hep").counters) == (5, 0)


def test_fivarth():
    assert targets(board([HERO, BOLT], ["Fivarth"]).play("cast Bolt with Hero")) == {"own Hero"}


def test_gnarlus():
    game = use(board([HERO, "Gnarlus", ZAPPER, BOLT, BOLT]), "Zapper", "own Gnarlus")
    assert cast(game, "Bolt", "own Gnarlus").first("Gnarlus").damage == 10
    cast(use(game, "Gnarlus", "own Hero"), "Bolt", "own Hero")
    assert (game.first("Hero").damage, game.first("Gnarlus").counters) == (0, 0)


def test_hammerdoom_chantcaller():
    name, fiery = "Hammerdoom Chantcaller, Assimilated", rival(elements="fire")
    assert clash([name], [fiery]).first(name).energy == 55
    assert clash([name, stage("activate hive")], [fiery]).first(name).energy == 65
    assert (blow(name, "Jab", foe=rival(tribe="UnderWorld")), blow(name, "Jab")) == (10, 5)


@pytest.mark.parametrize(("aim", "rows"), [("own Hero", 3), ("enemy Rival", 1)])
def test_hifdan(aim, rows):
    game = cast(board(["Hifdan", HERO, GIFT], [RIVAL, GUARD], "10v10"), "Gift", aim)
    assert reach(game, "Hifdan") == rows


def test_iparu():
    foe = rival(courage=10, power=60, wisdom=70, speed=80, effect="self gets +5 disciplines")
    assert clash(["Iparu"], [foe]).first("Iparu").values[:5] == [10, 60, 70, 80, 50]
    assert clash([HERO, "Iparu"], [foe]).first("Iparu").disciplines == (25,) * 4


@pytest.mark.parametrize(("subtypes", "counters"), [("Elementalist", 1), ("Scout", 0)])
def test_kalt(subtypes, counters):
    game = board(["Kalt", hero(subtypes=subtypes)]).play("use Kalt")
    assert targets(game) == {"own Hero", "enemy Rival"}
    game.play("target own Hero", "element air")
    assert (game.first("Hero").elements, game.first("Hero").counters) == ({"air"}, counters)
    assert "use Kalt" not in offered(game)


@pytest.mark.parametrize(("name", "damage"), [("Karraba", 10), ("Kopond", 40)])
def test_muges_that_count_their_remaining_counters(name, damage):
    game = use(board([name, HAIL]), name, "enemy Rival")
    assert (game.second("Rival").damage, game.first(name).counters) == (damage, 2)
    assert f"use {name}" not in offered(game)


def test_kinnianne():
    name, hail = "Kinnianne, Ambassador to the Mipedians", stage("deal 30 to creatures")
    game = board([HERO, name, *kin("Mipedian"), hail, *[SALVE] * 3], kin("Mipedian"))
    for aim in ("own Mipedian", "own Hero", "enemy Mipedian"):
        cast(game, "Salve", aim)
    assert (game.first("Mipedian").damage, game.first("Hero").damage) == (15, 20)
    assert game.second("Mipedian").damage == 20
    assert casters(board([HERO, name, hum("Mipedian")]), "Hum") == {name}
    assert casters(board([HERO, name, hum("Danian")]), "Hum") == set()


def test_kolmo():
    name = "Kolmo, Assimilated"
    assert clash([HERO], [name]).settle().seat == "second"
    assert blow(name, "Jab", foe=rival(tribe="Mipedian", subtypes="Royal")) == 25
    assert blow(name, "Jab", foe=rival(tribe="Mipedian")) == 5
    assert board([name]).play(f"use {name}", "space 5").first(name).space == 5
    game = use(clash([name]), name)
    assert (game.first(name).counters, game.moves) == (0, ["strike Feint"])


def test_lanker():
    game = use(board(["Lanker"]), "Lanker", "enemy Rival").play("discipline wisdom")
    assert (game.second("Rival").disciplines, game.first("Lanker").energy) == ((50, 50, 65, 50), 25)


@pytest.mark.parametrize(("second", "energy"), [("fire", 120), ("air", 120), ("water", 110)])
def test_lobanne(second, energy):
    game = use(board([HERO, "Lobanne"], [rival(elements="fire, air")]), "Lobanne", "own Hero")
    assert "use Lobanne" not in offered(game.play("element fire", f"element {second}"))
    assert game.play("move Hero to 3").first("Hero").energy == energy


def test_makrabon():
    game = board([hero(effect=HIVE_BONUS), "Makrabon", GIFT, stage("infect allied creatures")])
    assert game.play("use Makrabon", "yes").first("Hero").energy == 105
    assert game.play("use Makrabon", "skip").first("Hero").energy == 100
    assert targets(cast(game, "Gift", "own Makrabon")) == {"enemy Rival"}
    assert game.play("target enemy Rival").resolve().second("Rival").infected


def test_melke():
    assert (blow("Melke", "Jab"), blow("Melke", "Jab", foe=UNSEEN)) == (15, 5)
    game = mirage(OASIS, 0, ["Melke", HERO, "Jab"]).play("move Melke to 3")
    assert strike(game, "Jab").second("Rival").damage == 25


def test_na_inna():
    mute = creature("Mute", effect="self cannot gain counters")
    game = use(board(["Na-inna"], [rival(counters=2), GUARD, mute]), "Na-inna", "enemy Rival")
    assert game.moves == ["choose enemy Guard"]
    assert "use Na-inna" not in offered(game.play("choose enemy Guard"))
    assert (game.second("Rival").counters, game.second("Guard").counters) == (1, 1)


def test_olkiex():
    game = board([HERO, "Olkiex", CLUB, GIFT, GIFT], [RIVAL, BANNER])
    assert cast(game, "Gift", "enemy Rival").second("Rival").power == 60
    assert targets(cast(game, "Gift", "own Hero")) == {"gear of enemy Rival"}
    assert game.play("target gear of enemy Rival").second("Rival").power == 50


def test_phelphor():
    game = board(["Phelphor"]).play("target enemy Rival", "yes")
    assert set(game.moves) == {"space 2", "space 4", "space 5"}
    assert game.play("space 5").second("Rival").space == 5
    assert board([HERO], ["Phelphor"]).seat == "first"


def test_ranun():
    game = use(board(["Ranun", HAIL]), "Ranun", "enemy Rival")
    assert (game.second("Rival").damage, game.first("Ranun").counters) == (20, 1)


@pytest.mark.parametrize("move", ["cast Bolt with Zapper", "use Zapper"])
def test_raznus(move):
    name = "Raznus, Assimilated"
    gifts = stage("put 1 counter on Danian creatures")
    game = board([name, ALLY, *kin("Danian"), gifts], [ZAPPER, *kin("Danian"), BOLT])
    assert f"use {name}" not in use(game, name).moves
    assert targets(game.play(move)) == {"enemy Ally", "own Zapper", "own Danian"}


def test_saand():
    game = board(["Saand", elemental("air")]).play("skip", "move Saand to 3")
    assert strike(game, "Surge").second("Rival").damage == 15
    assert clash([HERO], ["Saand"]).seat == "second"
    assert (
        not cast(board([HERO, GIFT], ["Saand", GUARD]), "Gift", "enemy Saand").second("Saand").alive
    )


def test_saand_drains():
    game = board(["Saand", hero(counters=2)], [rival(counters=3), creature("Guard", counters=2)])
    game.play("yes", *["choose own Hero"] * 2, *["choose own Rival"] * 2, "choose own Guard")
    assert (game.first("Saand").alive, game.first("Hero").counters) == (False, 0)
    assert (game.second("Rival").counters, game.second("Guard").counters) == (1, 1)


@pytest.mark.parametrize(("courage", "wisdom", "damage"), [(70, 70, 5), (75, 70, 10), (70, 75, 10)])
def test_viqtarr(courage, wisdom, damage):
    game = clash([hero(courage=courage, wisdom=wisdom), "Jab"], ["Viqtarr"])
    assert strike(game, "Jab", "Feint", "Jab").second("Viqtarr").damage == damage


def test_vyll():
    game = use(board(["Vyll"], [rival(counters=2)]), "Vyll", "enemy Rival")
    assert (game.second("Rival").counters, game.first("Vyll").counters) == (1, 0)


def test_wytod():
    game = board([HERO, BOLT], [RIVAL, "Wytod"]).play("cast Bolt with Hero", "target enemy Rival")
    use(game, "Wytod", "burst 1").play("retarget enemy Hero").resolve()
    assert (game.first("Hero").damage, game.second("Rival").damage) == (10, 0)
    assert not game.second("Wytod").alive
    smite = mugic("Smite", "destroy target gear", cost=0)
    game = board([HERO, smite], [RIVAL, "Wytod", CLUB])
    assert "use Wytod" not in offered(
        game.play("cast Smite with Hero", "target gear of enemy Rival")
    )


def test_xelfe():
    game = use(board([HERO, "Xelfe"], [RIVAL, GUARD], "10v10"), "Xelfe", "own Hero")
    assert reach(game, "Hero") == 3


def test_zapetur():
    game = board(["Zapetur", HERO, CLUB, CLUB], [RIVAL, CLUB])
    game.play("use Zapetur", "target enemy Rival", "choose gear of own Hero").resolve()
    assert (game.second("Rival").damage, game.first("Hero").gear) == (5, None)
    assert "use Zapetur" not in game.moves
    use(game, "Zapetur (ability 2)", "gear of enemy Rival")
    assert (game.second("Rival").gear, game.first("Zapetur").alive) == (None, False)


@pytest.mark.parametrize("name", ["Na-inna", "Vyll"])
def test_counter_takers_can_target_a_creature_with_none(name):
    game = use(board([name], [RIVAL, GUARD]), name, "enemy Rival")
    assert f"move {name} to 3" in game.settle().moves
    assert game.second("Guard").counters == 0
