"""The sampler's cards in play."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.skirmish import CHIEF, blow, casters, elemental, fight, spaces

ALLY = creature("Ally")
FOE = creature("Foe")
ELEMENTS = ("fire", "air", "earth", "water")
NOTE = mugic("Note", "heal 5", cost=9)
TUNE = mugic("Tune", "heal 5", cost=9)
SINGER = creature("Singer", tribe="M'arrillian", counters=7)
SPLASH = attack("Splash", water=5)
UNSEEN = creature("Foe", effect="invisibility strike 5")


def gamble(stat, needed):
    return attack("Gamble", base=5, effect=f"check {stat} {needed}: deal 5")


def targets(game):
    return {move.removeprefix("target ") for move in game.moves}


def test_accato():
    kin, other = (creature(name, tribe="OverWorld") for name in ("Kin", "Other"))
    assert Duel(["Accato", kin, other], [kin]).first("Accato").wisdom == 90
    assert Duel(["Accato", ALLY, kin], [kin], "6v6").first("Accato").wisdom == 70
    assert Duel(["Accato", kin, CHIEF], [FOE]).first("Accato").wisdom == 70
    assert blow("Accato", gamble("wisdom", 70)) == 10
    assert blow("Accato", gamble("wisdom", 70), CHIEF) == 15
    assert blow("Accato", gamble("wisdom", 75), CHIEF) == 5
    assert blow("Accato", gamble("power", 5), CHIEF) == 10


def test_ambolx():
    game = Duel(["Ambolx"], [FOE]).play("use Ambolx", "target enemy Foe")
    assert (game.second("Foe").infected, game.first("Ambolx").infected) == (True, False)
    assert game.first("Ambolx").elements == set()
    assert "use Ambolx" not in game.moves


@pytest.mark.parametrize("name", ["Anger'keem", "Lam'inkal", "Part'soa"])
def test_fluidmorphers(name):
    def counters(striker, card):
        game = fight([striker, name, card], [FOE, "Feint"])
        return game.play(f"strike {card['name']}").settle().first(name).counters

    wet = creature("Wet", elements="water")
    assert counters(wet, SPLASH) == 1
    assert counters(wet, attack("Drip", water=0)) == 0
    assert counters(wet, elemental("fire")) == 0
    assert counters(ALLY, elemental("water")) == 0
    game = fight([wet, SPLASH], [name, "Feint"]).play("strike Splash").settle()
    assert game.second(name).counters == 0


@pytest.mark.parametrize("base", [0, 40])
def test_angerkeem(base):
    game = fight(["Anger'keem", SPLASH], [FOE, attack("Hit", base=base), "Feint"])
    game.play(*["strike Splash", "strike Feint"] * 3, "strike Splash")
    assert game.first("Anger'keem").counters == 4
    game.play("strike Hit", "use Anger'keem", "target burst 1").settle()
    assert (game.first("Anger'keem").damage, game.first("Anger'keem").counters) == (25, 0)


def test_aokua():
    game = fight(["Aokua", gamble("power", 95)], [FOE, "Feint"])
    assert game.first("Aokua").disciplines == (100,) * 4
    assert game.play("strike Gamble", "strike Feint").first("Aokua").disciplines == (90,) * 4
    assert game.second("Foe").damage == 5
    assert game.play("strike Gamble").first("Aokua").values[:5] == [80, 80, 80, 80, 50]


def test_avalpar():
    assert "use Aval'par" not in Duel(["Aval'par"], [FOE]).moves
    bolt = mugic("Bolt", "deal 5 to target creature")
    game = Duel(["Aval'par", ALLY, NOTE], [SINGER, CHIEF, bolt]).play("use Aval'par")
    assert targets(game) == {"own Aval'par", "enemy Chief"}
    game.play("target own Aval'par", "choose Note").resolve().play("cast Bolt with Singer")
    assert targets(game) == {"enemy Ally", "own Singer", "own Chief"}
    assert game.mugic_in_hand(0) == []


def test_drazz():
    plague = location("Plague", "on reveal: infect allied creatures")
    hive = location("Nest", "on reveal: activate hive")
    assert blow("Drazz", elemental("earth")) == 10
    assert blow("Drazz", elemental("earth"), plague) == 15
    assert blow("Drazz", elemental("earth"), plague, CHIEF) == 10
    assert blow("Drazz", gamble("courage", 80)) == 10
    assert blow("Drazz", gamble("courage", 80), hive) == 15
    assert blow("Drazz", gamble("courage", 85), hive) == 5
    assert blow("Drazz", gamble("courage", 80), hive, CHIEF) == 10


@pytest.mark.parametrize("name", ["Drazz", "Otinee", "Trimdaal"])
def test_minions_with_water_when_brainwashed(name):
    assert (blow(name, elemental("water")), blow(name, elemental("water"), CHIEF)) == (10, 15)


def test_iflar():
    name = "Iflar, The Crown Prince"
    assert (blow(name, "Jab"), blow(name, "Jab", foe=UNSEEN)) == (25, 5)
    assert fight([FOE, "Jab"], [name, "Jab"]).seat == "second"
    assert fight([UNSEEN, "Jab"], [name, "Jab"]).seat == "first"
    game = Duel([SINGER, mugic("Bolt", "deal 5 to target creature")], [name])
    assert targets(game.play("cast Bolt with Singer")) == {"own Singer"}


@pytest.mark.parametrize(("name", "stat"), [("Ihun'kalin", "speed"), ("Milla'iin", "power")])
def test_chieftains_that_destroy(name, stat):
    def engaged(value, *songs):
        return fight([name, "Jab", *songs], [creature("Foe", **{stat: value}), idle])

    idle = creature("Idle", **{stat: 0})
    assert f"use {name}" not in Duel([name, NOTE, TUNE], [idle]).moves
    assert engaged(5, NOTE, TUNE).moves == engaged(0, NOTE).moves == ["strike Jab"]
    game = engaged(0, NOTE, TUNE).play(f"use {name}")
    assert targets(game) == {"enemy Foe"}
    game.play("target enemy Foe", "choose Note", "choose Tune")
    assert (game.second("Foe").alive, game.mugic_in_hand(0)) == (False, [])


@pytest.mark.parametrize(
    ("name", "energy", "proof"),
    [
        ("Kelvedran", 40, ("fire", "earth")),
        ("Uboraan", 50, ("fire", "water")),
        ("Xis'torq", 45, ELEMENTS),
    ],
)
def test_elementproof_creatures(name, energy, proof):
    for elements in [(), *((each,) for each in ELEMENTS), ("fire", proof[1])]:
        game = fight([name, "Jab"], [creature("Foe", elements=", ".join(elements))])
        assert game.first(name).energy == energy + 10 * len({*elements} & {*proof}), elements


def test_xistorq():
    game = fight(
        [creature("Ally", elements="air"), "Xis'torq", "Jab"], [creature("Foe", elements="fire")]
    )
    assert (game.first("Ally").energy, game.second("Foe").energy) == (110, 100)


def test_uboraan():
    game = fight(["Uboraan", "Jab"], [FOE, "Feint"]).play("strike Jab", "strike Feint")
    assert game.first("Uboraan").damage == 15


@pytest.mark.parametrize(
    ("name", "brainwashed"), [("Kraade", False), ("Lam'inkal", True), ("Otinee", False)]
)
def test_swift_creatures(name, brainwashed):
    reach = spaces(Duel([name], [FOE], "10v10"), name)  # From space 6: 17 is three steps away.
    assert (17 in reach, 19 in reach) == (True, False)
    assert (17 in spaces(Duel([name, CHIEF], [FOE], "10v10"), name)) == brainwashed


@pytest.mark.parametrize(("name", "left"), [("Kraade", (50, 30, 50, 50)), ("Tinnoi", (40,) * 4)])
def test_minions_that_intimidate_when_brainwashed(name, left):
    assert fight([name, "Jab"], [FOE]).second("Foe").disciplines == (50,) * 4
    assert fight([name, CHIEF, "Jab"], [FOE]).second("Foe").disciplines == left


def test_mockadyn():
    name = "Mock'adyn, Fluid Master"
    game = Duel([name], [FOE]).play(f"use {name}")
    assert (game.first(name).counters, game.first(name).elements) == (1, set())
    assert f"use {name}" not in game.moves


@pytest.mark.parametrize(("foe", "power"), [(FOE, 50), (UNSEEN, 60)])
def test_munnari(foe, power):
    club = gear("Club", "bearer gets +10 power")
    game = fight(["Munnari", club, "Jab"], [foe, club])
    assert (game.second("Foe").power, game.first("Munnari").power) == (power, 60)


def test_partsoa():
    game = fight(["Part'soa", SPLASH], [FOE, "Feint"]).play("strike Splash")
    assert game.moves == ["strike Feint"]
    game.play("strike Feint", "strike Splash", "use Part'soa", "target enemy Foe")
    assert game.second("Foe").values[:5] == [30, 30, 30, 30, 100]
    assert game.first("Part'soa").counters == 0


@pytest.mark.parametrize(("name", "guarded"), [("Smildon", "earth"), ("Somnort", "water")])
def test_defenders(name, guarded):
    for element in ELEMENTS:
        game = fight([FOE, "Jab"], [creature("Ward", elements=element), name])
        assert (f"intercept {name}" in game.moves) == (element == guarded)


def test_smildon():
    game = Duel(["Smildon", location("Hill", "creatures get +10 power")], [FOE])
    assert game.second("Foe").power == 60
    game.play("use Smildon").resolve()
    assert (game.second("Foe").power, game.first("Smildon").counters) == (50, 1)


def test_tinnoi():
    assert blow("Tinnoi", "Jab") == 20
    assert blow("Tinnoi", "Jab", foe=UNSEEN) == blow("Tinnoi", "Jab", CHIEF) == 5


def test_trimdaal():
    surge = elemental("fire")
    assert (blow("Trimdaal", surge), blow("Trimdaal", surge, CHIEF)) == (15, 10)


def test_hornsabre():
    at_home = fight([FOE, "Feint"], [ALLY, "Hornsabre", "Feint"])
    away = fight([ALLY, "Hornsabre", "Feint"], [FOE, "Feint"])
    for game in (at_home, away):
        game.play("strike Feint", "strike Feint")
    assert (at_home.first("Foe").damage, at_home.second("Ally").damage) == (5, 0)
    assert (away.second("Foe").damage, away.first("Ally").damage) == (0, 0)


@pytest.mark.parametrize("stat", ["courage", "power", "wisdom", "speed"])
def test_scepter_of_the_infernal_parasite(stat):
    def damage(infected, needed):
        plague = location("Plague", f"on reveal: infect {infected} creatures")
        return blow(ALLY, gamble(stat, needed), "Scepter of the Infernal Parasite", plague)

    assert (damage("enemy", 50), damage("enemy", 55), damage("allied", 50)) == (15, 5, 10)


def test_curemorph_chords():
    hail = location("Hail", "on reveal: deal 25 to allied creatures")
    game = Duel([SINGER, "Lam'inkal", "Curemorph Chords", hail], [FOE]).resolve()
    assert targets(game.play("cast Curemorph Chords with Singer")) == {"own Lam'inkal"}
    game.play("target own Lam'inkal")
    assert (game.first("Lam'inkal").damage, game.first("Singer").counters) == (5, 5)


@pytest.mark.parametrize(
    ("name", "column", "cost"),
    [("Decelerating Requiem", "speed", 4), ("Unheard Melody", "counters", 6)],
)
def test_mugic_that_destroys(name, column, cost):
    safe, doomed = creature("Safe", **{column: 1}), creature("Doomed", **{column: 0})
    assert casters(Duel([SINGER, name], [safe]), name) == set()
    game = Duel([SINGER, name], [safe, doomed]).play(f"cast {name} with Singer")
    assert targets(game) == {"enemy Doomed"}
    game.play("target enemy Doomed")
    assert (game.second("Doomed").alive, game.first("Singer").counters) == (False, 7 - cost)


def test_defenders_song():
    bard = creature("Bard", tribe="OverWorld", counters=1)
    decks, cast = ([FOE, "Jab"], [ALLY, bard, "Defender's Song"]), "cast Defender's Song with Bard"
    assert "intercept Bard" not in fight(*decks).moves
    assert "intercept Bard" in Duel(*decks).play(cast, "move Foe to 3").moves
    game = Duel([bard, "Defender's Song", "Jab"], [FOE, ALLY]).play(cast, "move Bard to 3")
    assert game.moves == ["strike Jab"]


@pytest.mark.parametrize(
    ("name", "stat"), [("Fear Fight", "courage"), ("Hampering Winds", "speed")]
)
def test_attacks_with_a_stat_fail(name, stat):
    assert blow(ALLY, name, foe=creature("Foe", **{stat: 45})) == 15
    assert blow(creature("Weak", **{stat: 5}), name) == 5
