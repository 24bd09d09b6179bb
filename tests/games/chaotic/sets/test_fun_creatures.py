"""The Forged Unity creatures."""

import pytest

from tests.games.chaotic.duel import attack, creature, mugic
from tests.games.chaotic.sets.bouts import SMASH, TYPED, cast, hero, offered, rival, strike
from tests.games.chaotic.sets.staging import (
    ALLY,
    BOLT,
    CLUB,
    DOOM,
    GUARD,
    HERO,
    RIVAL,
    ZAPPER,
    board,
    clash,
    gamble,
    hum,
    kin,
    reach,
    stage,
    targets,
    use,
)
from tests.games.chaotic.skirmish import CHIEF, blow, casters, elemental

AIVENNA, NIVENNA = "Aivenna, OverWorld Lieutenant", "Nivenna, UnderWorld Lieutenant"
BARATH = "Barath Beyond, UnderWorld General"
NOTE = mugic("Note", "heal 5", cost=9)
MINION, DEEP = rival(subtypes="Minion"), rival(tribe="M'arrillian")
SPLASH = attack("Splash", water=5)


def test_aivenna():
    game = board([AIVENNA, *kin("Danian"), stage("deal 30 to enemy creatures")])
    assert use(game, AIVENNA, "enemy Rival").second("Rival").damage == 20
    for allies, paired in [([NIVENNA], True), ([NIVENNA, ALLY], False), ([ALLY], False)]:
        game = clash([HERO], [allies[0], AIVENNA, *allies[1:]])
        assert game.second(AIVENNA).energy == (80 if paired else 60)
        assert (f"intercept {AIVENNA}" in offered(game)) == paired


@pytest.mark.parametrize(
    ("allies", "result"),
    [([AIVENNA], (10, 2)), ([AIVENNA, *kin("Danian")], (15, 1)), ([ALLY], (5, 1))],
)
def test_nivenna(allies, result):
    game = use(board([NIVENNA, *allies]), NIVENNA, "enemy Rival")
    assert (game.second("Rival").damage, game.first(NIVENNA).counters) == result


@pytest.mark.parametrize(("allies", "damage"), [([], (5, 15)), ([CHIEF], (25, 25))])
def test_akkalbi(allies, damage):
    wild = {"effect": "recklessness 15"}
    game = strike(clash([hero(**wild), "Akkalbi", *allies], [rival(**wild)]), "Feint", "Feint")
    assert (game.first("Hero").damage, game.second("Rival").damage) == damage


@pytest.mark.parametrize(("tribe", "damage"), [("Mipedian", 5), ("Danian", 10)])
def test_akkerbal(tribe, damage):
    game = clash([HERO, "Jab"], ["Akkerbal", *kin(tribe)])
    assert strike(game, "Jab", "Feint", "Jab").second("Akkerbal").damage == damage


@pytest.mark.parametrize(("tribe", "damage"), [("OverWorld", 0), ("Danian", 10)])
def test_anarkiar(tribe, damage):
    game = strike(clash(["Anarkiar", *kin(tribe), gamble("power")]), "Gamble")
    assert (game.first("Anarkiar").damage, game.second("Rival").damage) == (damage, 10)


@pytest.mark.parametrize(
    ("tribe", "result"),
    [("OverWorld", (0, 10, 60)), ("Mipedian", (10, 30, 60)), ("Danian", (10, 10, 90))],
)
def test_barath_beyond(tribe, result):
    assert f"use {BARATH}" not in board([BARATH, *kin(tribe)]).moves
    game = clash([BARATH, *kin(tribe), "Jab"], [RIVAL, BOLT])
    game.play("cast Bolt with Rival", f"target enemy {BARATH}")
    game.play(f"use {BARATH}", "target burst 1", f"choose own {tribe}").resolve()
    own = strike(game, "Jab", "Feint", "Jab").first(BARATH)
    assert (own.damage, game.second("Rival").damage, own.energy) == result
    assert not game.first(tribe).alive


def test_blugon():
    name, striker = "Blügon, Winter Warrior", hero(effect="strike 10")
    game = strike(clash([striker, name, "Jab"]), "Jab", "Feint").play("strike Jab")
    assert use(game, name, "burst 1").second("Rival").damage == 30
    game = use(
        clash([striker, name, CHIEF, "Jab"]).play("strike Jab"), f"{name} (ability 2)", "burst 1"
    )
    assert (game.second("Rival").damage, game.first(name).counters) == (5, 0)


@pytest.mark.parametrize("count", range(5))
def test_boaam(count):
    foe = rival(elements=", ".join(list(TYPED)[:count]))
    assert clash(["Bo'aam"], [foe]).second("Rival").energy == 80 + 5 * count
    assert clash([foe], ["Bo'aam"]).first("Rival").energy == 80 + 5 * count


def test_chaor_the_fierce():
    assert blow("Chaor, The Fierce", elemental("fire")) == 20


def test_ebbikka():
    first = [HERO, *kin("OverWorld"), CLUB, CLUB, mugic("Smite", "destroy target gear", cost=0)]
    game = board(first, ["Ebbikka", *kin("OverWorld"), CLUB, CLUB]).play("cast Smite with Hero")
    assert targets(game) == {"gear of own Hero", "gear of own OverWorld", "gear of enemy Ebbikka"}


def test_elna():
    assert not clash([HERO, "Elna"]).hive
    game = board([HERO, "Elna", stage("destroy Danians")])
    assert not game.hive
    assert game.play("move Hero to 3").hive


@pytest.mark.parametrize("name", ["Em'swa", "Tir'baleen"])
def test_fluidmorphers(name):
    assert strike(clash([name, SPLASH]), "Splash").first(name).counters == 1


def test_emswa():
    game = board(["Em'swa", stage("put 5 counters on creatures")], [rival(elements="fire, air")])
    use(game, "Em'swa", "enemy Rival").play("element air")
    assert (game.second("Rival").elements, game.first("Em'swa").counters) == ({"fire"}, 1)


@pytest.mark.parametrize(
    ("test", "damage"), [("check power 55", 10), ("challenge power 5", 10), ("check power 50", 0)]
)
def test_gannim(test, damage):
    game = clash([HERO, attack("Dare", effect=f"{test}: deal 5")], ["Gan'nim"])
    assert strike(game, "Dare").first("Hero").damage == damage


def test_gharlag():
    def runner():
        return board([hero(effect="range; swift 2")], ["Ghar'lag", GUARD, NOTE], "10v10")

    assert reach(runner(), "Hero") == 3
    assert reach(runner().play("use Ghar'lag", "choose Note"), "Hero") == 1


def test_glapaal():
    first = [hero(tribe="Mipedian"), "Glapaal", *kin("Mipedian"), stage("deal 15 to creatures")]
    game = clash(first).play("use Glapaal")
    assert targets(game) == {"own Hero"}
    game.play("target own Hero").resolve()
    assert (game.first("Hero").damage, game.second("Rival").damage) == (5, 25)


@pytest.mark.parametrize(
    ("tribe", "element"), [("OverWorld", "water"), ("UnderWorld", "fire"), ("Mipedian", "air")]
)
def test_gorram(tribe, element):
    army = ["Gorram, Danian General", *kin(tribe)]
    striker, ruin = hero(elements=", ".join(TYPED)), stage(f"destroy {tribe} creatures")
    assert blow(striker, elemental(element), *army) == 10
    for each in TYPED:
        assert blow(striker, elemental(each), *army, ruin) == (15 if each == element else 10)


@pytest.mark.parametrize(
    ("tribe", "result"),
    [("OverWorld", (75, 100, 100)), ("UnderWorld", (50, 90, 100)), ("Danian", (50, 100, 125))],
)
def test_grantkae(tribe, result):
    name, wet = "Grantkae, Mipedian General", rival(elements="water")
    game = clash([HERO, name, *kin(tribe)], [wet])
    own = game.first("Hero")
    assert (*{*own.disciplines}, game.second("Rival").energy, own.energy) == result
    assert game.first(name).power == 50
    game = clash([wet], [HERO, name, *kin(tribe)]).settle()
    own = game.second("Hero")
    assert (own.power, game.first("Rival").energy, own.energy) == (50, 100, 100)


def test_hune_marquard():
    name = "Hune Marquard, Brainwashed Scholar"
    assert casters(board([name, HERO, *kin("Danian"), hum("OverWorld")]), "Hum") == {name, "Danian"}
    assert casters(board([name, CHIEF, *kin("Danian"), hum("OverWorld")]), "Hum") == set()
    for other, safe in [(CHIEF, True), (creature("Chief"), False)]:
        game = board([name, other, DEEP, stage("infect creatures")], kin("M'arrillian"))
        assert game.first(name).infected == game.first("Rival").infected != safe
        assert game.first("Chief").infected
        assert game.second("M'arrillian").infected


def test_jorre():
    name = "Jorre, Mipedian Lieutenant"
    game = board([HERO, name, *kin("Danian")], [RIVAL, GUARD], "10v10")
    assert reach(use(game, name, "own Hero"), "Hero") == 3


def test_kamangareth():
    name, card = "Kamangareth, Unstable Ally", gamble("power")
    assert blow(HERO, card, name, *kin("Danian")) == 10
    assert blow(HERO, card, name, *kin("Danian"), "Stick") == blow(HERO, card, name) == 5


def test_kepiaan():
    name = "Kepiaan, Danian Lieutenant"
    assert board([name, *kin("Danian")], kin("Mipedian")).first(name).values[:5] == [50] * 5
    assert board([name, *kin("OverWorld", "Mipedian")]).first(name).values[:5] == [70] * 5


def test_khorror():
    assert strike(clash(["Khorror"]), "Feint").first("Khorror").damage == 50


@pytest.mark.parametrize(("tribe", "energy"), [("OverWorld", 80), ("Mipedian", 50)])
def test_klencka(tribe, energy):
    name = "Klencka, Avenger"
    game = strike(clash([name, *kin(tribe), SMASH]), "Smash", "Feint", "Smash")
    assert game.first(name).energy == energy


@pytest.mark.parametrize(
    ("name", "tribe", "element"),
    [("Loderool", "UnderWorld", "fire"), ("Majjcan", "Danian", "earth")],
)
def test_creatures_that_an_ally_makes_elemental(name, tribe, element):
    assert blow(name, elemental(element), *kin(tribe)) == 15
    assert blow(name, elemental(element), foe=rival(tribe=tribe)) == 10


def test_lore():
    name = "Lore, Ancestral Caller"
    game = use(clash([HERO, name, stage("deal 10 to creatures")]), name)
    assert (game.second("Rival").damage, game.first(name).damage) == (15, 5)
    game = board([HERO, name, ALLY, DOOM, DOOM], [RIVAL, GUARD])
    cast(cast(game, "Doom", "own Ally"), "Doom", "enemy Guard")
    assert (game.banished(0), game.banished(1), game.first(name).counters) == ([], ["Guard"], 4)


@pytest.mark.parametrize(("allies", "dealt"), [([], [5, 10, 10]), ([CHIEF], [10, 10, 5])])
def test_magmon(allies, dealt):
    name = "Magmon, Retalliator"
    assert [blow(name, "Jab", *allies, foe=foe) for foe in (RIVAL, MINION, DEEP)] == dealt
    assert strike(clash([name, *allies]), "Feint").first(name).damage == 5


@pytest.mark.parametrize(("tribe", "result"), [("UnderWorld", (10, 70)), ("Mipedian", (30, 50))])
def test_masilbaat(tribe, result):
    first = [ZAPPER, "Jab", BOLT, stage("deal 5 to enemy Danians")]
    game = use(clash(first, ["Masilbaat", *kin(tribe)]), "Zapper", "enemy Masilbaat")
    strike(cast(game, "Bolt", "enemy Masilbaat", caster="Zapper"), "Jab")
    assert (game.second("Masilbaat").damage, game.second("Masilbaat").energy) == result


def test_maxxor():
    game = clash(["Maxxor, Protector of Perim", "Jab"], [RIVAL, "Jab"])
    dealt = [strike(game, "Jab", reply).second("Rival").damage for reply in ("Feint", "Jab") * 2]
    assert dealt == [5, 10, 20, 30]
    assert strike(game, "Jab").second("Rival").damage == 45


@pytest.mark.parametrize(
    ("allies", "move", "dealt"),
    [([], "use Raquanni", (10, 10)), ([CHIEF], "use Raquanni (ability 2)", (5, 15))],
)
def test_raquanni(allies, move, dealt):
    for card, damage in zip((gamble("speed"), elemental("water")), dealt, strict=True):
        game = clash([hero(elements="water"), "Raquanni", *allies, "Stick", card])
        assert targets(game.play(move)) == {"own Hero"}
        assert strike(game.play("target own Hero"), card["name"]).second("Rival").damage == damage


def test_shinadd():
    army = ["Shinadd", ALLY, *kin("UnderWorld"), "Jab"]
    game = clash(army, [RIVAL, "Jab"])
    assert set(game.moves) == {"yes", "skip"}
    assert game.play("yes").moves == ["choose own UnderWorld"]
    strike(game.play("choose own UnderWorld"), "Jab", "Jab")
    assert (game.first("UnderWorld").space, game.first("UnderWorld").damage) == (3, 5)
    assert (game.first("Shinadd").space, game.first("Shinadd").damage) == (0, 0)
    assert clash([HERO], army).moves == ["strike Feint"]


def test_simalin():
    name = "Simalin, (Retail Packs)"
    game = strike(clash([HERO, SMASH], [name]), "Smash")
    assert game.second(name).damage == 10
    assert strike(game, "Feint", "Smash").second(name).damage == 40


@pytest.mark.parametrize(
    ("tribe", "result"),
    [("UnderWorld", (15, 60, 60)), ("Mipedian", (10, 50, 60)), ("Danian", (10, 60, 65))],
)
def test_tangath_toborn(tribe, result):
    name, foe = "Tangath Toborn, OverWorld General", [rival(elements="air"), CLUB]
    army = [name, *kin(tribe), elemental("fire")]
    game = strike(clash(foe, army), "Feint", "Surge")
    assert (
        game.first("Rival").damage,
        game.first("Rival").power,
        game.second(name).energy,
    ) == result
    game = strike(clash(army, foe), "Surge")
    seen = game.second("Rival")
    assert (seen.damage, seen.power, game.first(name).energy) == (10, 60, 60)
    assert f"intercept {name}" in clash([HERO], [GUARD, name]).moves


@pytest.mark.parametrize(("soaked", "result"), [(True, (0, 0)), (False, (30, 2))])
def test_tirbaleen(soaked, result):
    name = "Tir'baleen"
    game = clash([HERO, SMASH, stage("put 8 counters on creatures")], [RIVAL, name])
    game.play("strike Smash", f"use {name} (ability 2)", "target burst 1")
    if soaked:
        game.play(f"use {name}", "target burst 1")
    assert (game.resolve().second("Rival").damage, game.second(name).counters) == result


@pytest.mark.parametrize(("tribe", "power"), [("Mipedian", 50), ("Danian", 60)])
def test_torrna(tribe, power):
    assert clash(["Torrna", *kin(tribe)], [RIVAL, CLUB]).second("Rival").power == power


def test_uksum():
    weak = creature("Ally", energy=35, effect="self gets +5 energy")
    tracker = rival(energy=5, subtypes="Kha'rall", effect="enemy Kha'rall get +5 power")
    own = clash(["Uksum", weak, HERO], [tracker]).first("Uksum")
    assert (own.energy, own.power) == (55, 95)
    own = clash(["Uksum", weak, CHIEF], [tracker]).first("Uksum")
    assert (own.energy, own.power) == (60, 100)


def test_vidav():
    name = "Vidav, Master Strategist"
    game = board(
        [
            name,
            hero(tribe="Mipedian"),
            hum("Danian"),
            mugic("Note", "heal 5", tribe="Mipedian", cost=0),
        ]
    )
    use(game, name, "own Hero").play("tribe Danian")
    assert casters(game, "Hum") == casters(game, "Note") == {"Hero"}


def test_vunhra():
    plague = stage("infect enemy creatures")
    assert (blow(HERO, "Jab", "Vunhra", plague), blow(HERO, "Jab", "Vunhra")) == (10, 5)
    assert blow("Vunhra", "Jab", plague) == 5
    dealt = [blow(HERO, "Jab", "Vunhra", CHIEF, plague, foe=foe) for foe in (RIVAL, MINION, DEEP)]
    assert dealt == [5, 10, 10]


def test_wiltdred():
    minion = hero(subtypes="Minion", effect="self gets +5 speed; brainwashed: self gets +5 power")
    game = board(["Wilt'dred", minion, NOTE])
    assert game.first("Hero").disciplines == (50, 55, 50, 50)
    assert targets(game.play("use Wilt'dred")) == {"own Hero"}
    game.play("target own Hero", "choose Note")
    assert game.first("Hero").disciplines == (50, 50, 50, 55)


@pytest.mark.parametrize(
    ("tribes", "result"),
    [
        ((), (10, 5, 60)),
        (("OverWorld", "Mipedian"), (0, 25, 60)),
        (("OverWorld", "Danian"), (0, 5, 90)),
        (("Mipedian", "Danian"), (10, 25, 90)),
        (("OverWorld", "Mipedian", "Danian"), (0, 25, 90)),
    ],
)
def test_barath_beyond_counts_tribes_that_were_given(tribes, result):
    guise = stage(", ".join(f"allied Scouts count as {each}" for each in tribes) or "nothing")
    game = clash([BARATH, creature("Ally", subtypes="Scout"), guise, "Jab"], [RIVAL, BOLT])
    game.play("cast Bolt with Rival", f"target enemy {BARATH}")
    game.play(f"use {BARATH}", "target burst 1", "choose own Ally").resolve()
    own = strike(game, "Jab").first(BARATH)
    assert (own.damage, game.second("Rival").damage, own.energy) == result
