"""The creatures of M'arrillian Invasion: Beyond the Doors."""

import pytest

from simulator.games.chaotic.cards.attributes import DISCIPLINES
from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import SMASH, numbered, offered, strike
from tests.games.chaotic.skirmish import CHIEF, blow, elemental, fight, spaces

ALLY = creature("Ally")
FOE = creature("Foe")
ANT = creature("Ant", tribe="Danian", subtypes="Mandiblor")
NOTE = mugic("Note", "heal 5", cost=9)
HIVE = location("Nest", "on reveal: activate hive")
PLAGUE = location("Plague", "on reveal: infect creatures")
SWARM = location("Swarm", "on reveal: activate hive, infect enemy creatures")
HAIL = location("Hail", "on reveal: deal 20 to creatures")
RACE = location("Race", initiative="Speed")
FAST = creature("Foe", speed=150)
KILL = attack("Kill", base=100)


def gamble(stat):
    return attack("Gamble", base=5, effect=f"check {stat} 5: deal 5")


def targets(game):
    return {move.removeprefix("target ") for move in game.moves}


def army(name, washed, *cards):
    return [name, CHIEF if washed else ALLY, *cards]


def use(game, name, *choices, washed=False):
    """A Minion's Brainwashed ability comes after its normal one."""
    move = f"use {name} (ability 2)" if washed else f"use {name}"
    return game.resolve().play(move, *choices).resolve()


@pytest.mark.parametrize(
    ("name", "washed", "left", "damage", "disciplines"),
    [
        ("Asadab", False, 1, 20, (50, 65, 50, 50)),
        ("Asadab", True, 1, 25, (50, 40, 50, 50)),
        ("Dakkamal, Melee Trainer", True, 1, 20, (50, 50, 50, 25)),
        ("Grindaald", False, 1, 10, (50, 50, 50, 50)),
        ("Grindaald", True, 1, 10, (50, 50, 40, 50)),
        ("Jumbad", False, 0, 20, (50, 50, 60, 60)),
        ("Jumbad", True, 0, 20, (50, 50, 40, 40)),
        ("Lystone", False, 1, 20, (80, 80, 80, 80)),
        ("Lystone", True, 2, 20, (60, 60, 60, 60)),
        ("Rebant", True, 2, 10, (50, 50, 50, 50)),
        ("Tartarek, Psi Overloader", False, 1, 20, (50, 50, 85, 50)),
        ("Ulmquad", False, 1, 30, (50, 50, 50, 50)),
        ("Ulmquad", True, 1, 30, (30, 50, 50, 50)),
        ("Wistanne", False, 1, 10, (50, 50, 50, 25)),
        ("Wrenges", True, 1, 10, (50, 50, 50, 50)),
    ],
)
def test_counters_change_a_target(name, washed, left, damage, disciplines):
    game = use(Duel(army(name, washed, HAIL), [FOE]), name, "target enemy Foe", washed=washed)
    foe = game.second("Foe")
    assert (game.first(name).counters, foe.damage, foe.disciplines) == (left, damage, disciplines)


@pytest.mark.parametrize(
    ("name", "washed", "card", "damage"),
    [
        ("Brimflame", False, elemental("fire"), 10),
        ("Gronmor", False, elemental("fire"), 15),
        ("Gronmor", True, elemental("fire"), 10),
        ("Gronmor", True, gamble("wisdom"), 15),
        ("Hermatred", False, gamble("courage"), 15),
        ("Hermatred", True, gamble("courage"), 10),
        ("Hermatred", True, elemental("water"), 15),
        ("Irrabeq", False, elemental("water"), 15),
        ("Irrabeq", True, gamble("courage"), 10),
        ("Issaley", False, elemental("water"), 15),
        ("Kileron, Warbeast of the Dust Storm", False, elemental("air"), 15),
        ("Kileron, Warbeast of the Dust Storm", False, elemental("earth"), 15),
        ("Lendai", False, elemental("water"), 15),
        ("Maliph, Guard of the Palace", False, elemental("fire"), 20),
        ("Mizkio", False, elemental("earth"), 15),
        ("Mizkio", True, elemental("fire"), 10),
        ("Nauthilax, Tainted", True, gamble("power"), 15),
        ("Ooloo", False, elemental("air"), 15),
        ("Ooloo", True, gamble("power"), 15),
        ("Owayki", False, elemental("air"), 15),
        ("Ragetrod", False, gamble("power"), 15),
        ("Sirri", False, gamble("speed"), 20),
        ("Sirri", True, gamble("speed"), 15),
    ],
)
def test_a_first_attack(name, washed, card, damage):
    assert blow(name, card, CHIEF if washed else ALLY) == damage


@pytest.mark.parametrize(
    ("name", "washed", "damage", "power"),
    [
        ("Kileron, Warbeast of the Dust Storm", False, 25, 70),
        ("Nauthilax, Tainted", False, 0, 95),
        ("Nauthilax, Tainted", True, 5, 100),
        ("Ooloo", False, 5, 70),
        ("Ooloo", True, 0, 65),
        ("Ragetrod", False, 5, 75),
        ("Ragetrod", True, 0, 75),
    ],
)
def test_the_price_of_attacking(name, washed, damage, power):
    own = strike(fight(army(name, washed, "Jab"), [FOE, "Feint"]), "Jab").first(name)
    assert (own.damage, own.power) == (damage, power)


@pytest.mark.parametrize(
    ("name", "washed", "place", "energy"),
    [
        ("Chaac", False, HIVE, 60),
        ("Chaac", False, "Field", 45),
        ("Hermatred", False, SWARM, 65),
        ("Hermatred", False, PLAGUE, 50),
        ("Irrabeq", False, HIVE, 65),
        ("Irrabeq", True, HIVE, 55),
        ("Kalanju", False, HIVE, 40),
        ("Kalanju", False, PLAGUE, 40),
        ("Kalanju", False, location("Both", "on reveal: activate hive, infect creatures"), 70),
        ("Uholdan", False, HIVE, 65),
        ("Uholdan", False, "Field", 55),
    ],
)
def test_hive_energy(name, washed, place, energy):
    assert Duel(army(name, washed, place), [FOE, ANT]).resolve().first(name).energy == energy


@pytest.mark.parametrize("name", ["Rebant", "Uholdan"])
def test_a_counter_activates_hive(name):
    assert use(Duel([name], [FOE]), name).hive


@pytest.mark.parametrize("name", ["Chaac", "Kalanju", "Necrabe", "Tabaal"])
def test_a_counter_infects(name):
    sick = location("Sick", "on reveal: infect allied creatures")
    game = Duel([name, sick], [FOE]).resolve().play(f"use {name}")
    assert targets(game) == {"enemy Foe"}
    assert game.play("target enemy Foe").resolve().second("Foe").infected


@pytest.mark.parametrize(
    ("name", "move"),
    [
        ("Ebberim", "use Ebberim (ability 2)"),
        ("Ragetrod", "use Ragetrod"),
        ("Targubaj", "use Targubaj (ability 2)"),
        ("Uholdan", "use Uholdan (ability 2)"),
    ],
)
def test_a_brainwashed_minion_shoves_an_enemy(name, move):
    game = fight([name, CHIEF, "Jab"], [FOE, ALLY]).play(move)
    assert targets(game) == {"enemy Ally"}
    assert set(game.play("target enemy Ally").resolve().moves) == {"space 1", "space 5"}
    assert game.play("space 5").second("Ally").space == 5


@pytest.mark.parametrize(("name", "damage"), [("Targubaj", 10), ("Wrenges", 5)])
def test_a_counter_heals_a_fighter(name, damage):
    game = fight([ALLY, name, HAIL, "Jab"], [FOE]).play(f"use {name}")
    assert targets(game) == {"own Ally", "enemy Foe"}
    assert game.play("target own Ally").resolve().first("Ally").damage == damage


@pytest.mark.parametrize("name", ["Maliph, Guard of the Palace", "Mizkio"])
def test_surprise(name):
    assert fight([name, RACE, "Jab"], [FAST, "Feint"]).settle().moves == ["strike Jab"]


@pytest.mark.parametrize(
    ("name", "washed", "reach"),
    [
        ("Mizkio", True, 3),
        ("Mizkio", False, 1),
        ("Rarran, Tainted", False, 4),
        ("Rarran, Tainted", True, 1),
        ("Wistanne", True, 2),
    ],
)
def test_swift(name, washed, reach):
    def open_spaces(mover):
        return spaces(Duel(army(mover, washed), [FOE], "10v10"), "Mover" if mover != name else name)

    assert open_spaces(name) == open_spaces(creature("Mover", effect=f"swift {reach - 1}"))


def test_akkrean():
    game = Duel(["Akkrean", ALLY], [FOE]).play("use Akkrean")
    assert targets(game) == {"own Akkrean", "own Ally"}
    assert game.play("target own Ally").resolve().first("Ally").damage == 10


@pytest.mark.parametrize(("washed", "damage", "left"), [(False, 35, 50), (True, 0, 15)])
def test_alazdan(washed, damage, left):
    game = fight([CHIEF if washed else ALLY, "Alazdan", "Jab"], [FOE])
    foe = use(game, "Alazdan", "target enemy Foe", washed=washed).second("Foe")
    assert (foe.damage, foe.disciplines) == (damage, (left,) * 4)
    assert not game.first("Alazdan").alive


def test_bivike():
    jab = attack("Jab", base=5)
    assert blow("Bivike", jab) == 5
    assert blow("Bivike", jab, foe=creature("Foe", tribe="M'arrillian")) == 25


@pytest.mark.parametrize(("space", "after"), [(0, (65, 50)), (5, (75, 40))])
def test_bivike_in_a_mirage(space, after):
    haze = location("Haze", "on the board: creatures in mirage get +5 energy", subtypes="Mirage")
    warp = location("Warp", "on reveal: creatures get +10 courage and -10 power")
    game = Duel(["Bivike", haze], [FOE, warp]).play("move Bivike to 0", f"space {space}")
    assert game.resolve().first("Bivike").disciplines[:2] == after


def test_bladez():
    assert [blow("Bladez", attack("Hit", base=base)) for base in (0, 5)] == [15, 5]
    foe = strike(fight(["Bladez", CHIEF, "Feint"], [FOE, "Feint"]), "Feint").second("Foe")
    assert (foe.damage, foe.disciplines) == (0, (40,) * 4)


def test_brimflame():
    assert blow("Brimflame", elemental("fire"), "Stick") == 15
    game = fight(["Brimflame", CHIEF, "Stick", "Jab"], [FOE, "Stick"])
    use(game, "Brimflame", "target gear of enemy Foe")
    assert (game.first("Brimflame").equipped, game.second("Foe").equipped) == (False, False)


def test_chaac():
    game = Duel(["Chaac", CHIEF], [creature("Foe", elements="fire, air")])
    use(game, "Chaac", "target enemy Foe", "element fire", washed=True)
    assert game.second("Foe").elements == {"air"}


def test_dakkamal():
    name = "Dakkamal, Melee Trainer"
    game = use(fight([ALLY, name, "Jab"], [FOE, "Feint"]), name, "target own Ally")
    assert strike(game, "Jab").second("Foe").damage == 15


def test_ebberim():
    assert use(Duel(["Ebberim"], [FOE]), "Ebberim").first("Ebberim").elements == {"air", "earth"}


@pytest.mark.parametrize(("counters", "choices"), [(1, False), (0, True)])
def test_ebenabakku(counters, choices):
    blows = numbered(attack, "Blow", 3)
    game = fight([creature("Ally", counters=counters), "Ebena'bakku", "Jab"], [FOE, *blows])
    moves = strike(game, "Jab").settle().moves
    assert (len([move for move in moves if move.startswith("strike Blow")]) == 3) == choices


@pytest.mark.parametrize(("name", "stat"), [("Erak'tabb", "wisdom"), ("Neth'uar", "courage")])
def test_a_chieftain_adds_a_challenge(name, stat):
    jab = attack("Jab", base=5)
    assert [blow(creature("Ally", **{stat: value}), jab, name) for value in (100, 95)] == [15, 5]


@pytest.mark.parametrize(("washed", "left", "counters"), [(False, 30, 1), (True, 50, 2)])
def test_fazkaal(washed, left, counters):
    payer = creature("Foe", counters=2, effect="pay 1 counter: nothing")
    game = use(Duel(army("Fazkaal", washed, "Jab"), [payer]), "Foe")
    use(game.play("move Fazkaal to 3"), "Foe")
    assert game.second("Foe").disciplines == (left,) * 4
    assert game.first("Fazkaal").counters == counters


def test_frafdo():
    name = "Frafdo, The Hero"
    assert [Duel(cards, [FOE]).first(name).energy for cards in ([name], [name, ALLY])] == [100, 55]


@pytest.mark.parametrize(("washed", "damage", "power"), [(False, 5, 50), (True, 10, 60)])
def test_gambreor(washed, damage, power):
    game = Duel(army("Gambreor", washed, HAIL, "Stick"), [FOE]).resolve()
    game.play("use Gambreor (ability 2)" if washed else "use Gambreor")
    game.play("target enemy Foe", "choose gear of own Gambreor").resolve()
    assert (game.second("Foe").damage, game.second("Foe").power) == (damage, power)
    assert (game.first("Gambreor").counters, game.first("Gambreor").equipped) == (1, False)


def test_gantrak():
    game = fight([ALLY, "Gan'trak", SMASH], [creature("Foe", speed=65), CHIEF, "Jab"])
    foe = strike(game, "Smash", "Jab").second("Foe")
    assert (foe.damage, foe.disciplines, game.first("Ally").damage) == (0, (20, 20, 20, 35), 5)
    assert strike(game, "Smash", "Jab").second("Foe").alive
    assert not strike(game, "Smash").second("Foe").alive


def test_gronmor():
    kin = creature("Kin", tribe="OverWorld")
    assert Duel(["Gronmor", kin], [FOE]).first("Gronmor").values[:5] == [80, 55, 85, 55, 60]
    assert Duel(["Gronmor", kin, CHIEF], [FOE]).first("Gronmor").values[:5] == [75, 50, 80, 50, 65]


def test_hermatred():
    for place, energy in ((PLAGUE, 65), ("Field", 50)):
        assert fight(["Hermatred", CHIEF, place, "Jab"], [FOE]).first("Hermatred").energy == energy


@pytest.mark.parametrize(("subtype", "counters"), [("Muge", 1), ("Elementalist", 1), ("Hero", 0)])
def test_ikkatosh(subtype, counters):
    cards = [creature("Ally", subtypes=subtype), "Ikkatosh, Guardian of Nature", KILL]
    assert strike(fight(cards, [FOE, CHIEF]), "Kill").first("Ally").counters == counters


@pytest.mark.parametrize(("worn", "damage"), [(["Stick"], (5, 15)), ([], (10, 20))])
def test_ilx(worn, damage):
    game = strike(fight(["Ilx", elemental("air")], [FOE, "Feint", *worn]), "Surge")
    assert (game.first("Ilx").damage, game.second("Foe").damage) == damage


def test_irrabeq():
    assert blow("Irrabeq", gamble("courage"), CHIEF, PLAGUE) == 15


@pytest.mark.parametrize(("element", "left"), [("water", 40), ("fire", 50)])
def test_issaley(element, left):
    game = fight(["Issaley", CHIEF, "Jab"], [creature("Foe", elements=element), "Jab"])
    assert strike(game, "Jab", "Jab").second("Foe").disciplines == (left,) * 4
    assert game.first("Issaley").courage == 60


def test_kalanju():
    game = use(Duel(["Kalanju", CHIEF], [FOE]), "Kalanju", "target enemy Foe", washed=True)
    assert game.second("Foe").infected
    game = Duel(["Kalanju", CHIEF, PLAGUE], [FOE]).resolve()
    game.play("use Kalanju (ability 3)", "target enemy Foe").resolve()
    assert not game.second("Foe").infected


@pytest.mark.parametrize(("place", "energy"), [(HIVE, 75), ("Field", 45)])
def test_katharaz(place, energy):
    game = fight(["Katharaz", place, "Jab"], [creature("Foe", elements="fire, water")])
    assert game.settle().first("Katharaz").energy == energy


def test_kileron():
    game = fight([ALLY, "Kileron, Warbeast of the Dust Storm", KILL], [FOE, CHIEF, "Stick"])
    assert strike(game, "Kill").banished(1) == ["Foe", "Stick"]


def test_klarnok():
    flare = attack("Flare", base=20, fire=0)
    game = fight([FOE, flare, "Jab"], ["Klar'nok", NOTE, "Feint"])
    assert "use Klar'nok" not in offered(game.play("strike Jab"))
    game.play("strike Feint", "strike Flare", "use Klar'nok", "target burst 1", "choose Note")
    assert (game.resolve().second("Klar'nok").damage, game.mugic_in_hand(1)) == (10, [])


@pytest.mark.parametrize(("tribe", "power", "left"), [("UnderWorld", 30, 45), ("Danian", 50, 50)])
def test_kreaal(tribe, power, left):
    game = strike(fight([creature("Ally", tribe=tribe), "Kreaal", "Jab"], [FOE, "Feint"]), "Jab")
    assert (game.second("Foe").power, game.first("Ally").disciplines) == (power, (left,) * 4)


def test_lendai():
    assert blow("Lendai", elemental("water"), PLAGUE) == 10
    for place, open_to in ((PLAGUE, False), ("Field", True)):
        game = Duel(["Lendai", "Asadab", place], [FOE]).resolve().play("use Asadab")
        assert ("own Lendai" in targets(game)) == open_to


def test_lyssta():
    for card in (gamble("power"), elemental("air")):
        assert blow("Lyssta", card, RACE) == 20
        game = fight(["Lyssta", card, RACE], [FAST, "Feint"])
        assert strike(game, "Feint", card["name"]).second("Foe").damage == 10


def test_maliph():
    name = "Maliph, Guard of the Palace"
    game = strike(fight([name, KILL], [FOE, ALLY]), "Kill")
    assert set(game.moves) == {"space 1", "space 2", "space 5"}
    assert game.play("space 5").first(name).space == 5


def test_mivindal():
    ant = {**ANT, "effect": "sacrifice self: nothing"}
    game = use(use(Duel(["Mivindal", ant, ALLY], [FOE]), "Ant"), "Mivindal", "target own Ant")
    assert set(game.moves) == {"space 1", "space 2"}
    assert (game.play("space 1").first("Ant").alive, game.first("Mivindal").alive) == (True, False)


def test_mivindal_saves_a_chieftain_once():
    chief = {**CHIEF, "effect": "sacrifice self: nothing"}
    game = use(Duel(["Mivindal", chief, ALLY], [FOE]), "Mivindal", "target own Chief", washed=True)
    assert use(game, "Chief", "space 5").first("Chief").alive
    assert not use(game, "Chief").first("Chief").alive


def test_nauthilax():
    name = "Nauthilax, Tainted"
    game = strike(fight([name, "Power Pulse"], [FOE, "Feint"]), "Power Pulse")
    assert game.play("element air").first(name).elements == {"air"}
    game = fight([name, CHIEF, SMASH, attack("Exact", base=25)], [FOE, "Stick", "Feint"])
    strike(game, "Smash", "Feint", "Exact").play("target gear of enemy Foe").resolve()
    assert not game.second("Foe").equipped


def test_necrabe():
    ant = {**ANT, "effect": "sacrifice self: nothing"}
    game = use(Duel(["Mivindal", ant, ALLY], ["Necrabe"]), "Ant")
    use(game, "Mivindal", "target own Ant")
    assert (game.banished(0), game.second("Necrabe").counters) == (["Ant"], 4)


def test_nimmei():
    for place, values in ((SWARM, [90, 60, 50, 65, 65]), (PLAGUE, [75, 45, 35, 50, 50])):
        game = Duel(["Nimmei", ANT, place], [FOE, ANT]).resolve()
        assert game.first("Nimmei").values[:5] == values


def test_okaxor():
    game = use(Duel(["Okaxor"], [FOE]), "Okaxor", "target enemy Foe", "discipline speed")
    assert game.second("Foe").disciplines == (50, 50, 50, 75)
    game = Duel(["Ulmquad", CHIEF], ["Okaxor", CHIEF])
    game.play("use Ulmquad (ability 2)", "target enemy Chief")
    game.play("use Okaxor (ability 2)", "target burst 1").resolve()
    assert (game.second("Chief").damage, game.second("Chief").courage) == (10, 50)


@pytest.mark.parametrize(
    ("tribe", "text", "speed", "damage"),
    [
        ("Mipedian", "invisibility surprise", 70, 10),
        ("Mipedian", None, 50, 5),
        ("Danian", "invisibility surprise", 50, 5),
    ],
)
def test_owayki(tribe, text, speed, damage):
    game = fight([creature("Ally", tribe=tribe, effect=text), "Owayki", "Jab"], [FOE, "Feint"])
    assert (game.first("Ally").speed, strike(game, "Jab").second("Foe").damage) == (speed, damage)


@pytest.mark.parametrize(("text", "allowed"), [("range", True), (None, False)])
def test_rarran(text, allowed):
    theirs = [FOE, CHIEF, *numbered(creature, "Extra", 3), "Rarran, Tainted", "Feint"]
    game = fight([creature("Ally", effect=text), "Jab"], theirs, "6v6")
    assert ("intercept Rarran, Tainted" in game.moves) == allowed


def test_rathtab():
    game = fight(["Rath'tab", NOTE, "Jab"], [creature("Foe", counters=4)])
    use(game, "Rath'tab", "target enemy Foe", "choose Note")
    assert (game.second("Foe").counters, game.mugic_in_hand(0)) == (0, [])


def test_rebant():
    assert "use Rebant (ability 2)" not in offered(Duel(["Rebant", CHIEF, PLAGUE], [FOE]).resolve())


def test_ritzudag():
    game = fight([creature("Ally", wisdom=20), "Ritzu'dag", "Jab"], [FOE]).resolve()
    assert game.moves == ["discipline wisdom"]
    game.play("discipline wisdom")
    assert game.first("Ally").disciplines == (50, 50, 70, 50)
    assert game.second("Foe").disciplines == (50,) * 4


@pytest.mark.parametrize(("washed", "damage"), [(False, (5, 25)), (True, (45, 45))])
def test_savell(washed, damage):
    beast = creature("Beast", subtypes="Warbeast", effect="recklessness 25")
    game = fight([beast, *army("Savell", washed), "Feint"], [beast, "Feint"])
    strike(game, "Feint", "Feint")
    assert (game.first("Beast").damage, game.second("Beast").damage) == damage


@pytest.mark.parametrize("last", ["target own Chief", "skip"])
def test_tabaal(last):
    game = Duel(["Tabaal", CHIEF, ANT], [FOE, ALLY])
    aims = ("target enemy Foe", "target enemy Ally", last)
    use(game, "Tabaal", *aims, "choose own Ant", washed=True)
    assert game.second("Foe").infected
    assert game.second("Ally").infected
    assert (game.first("Chief").infected, game.first("Ant").alive) == (last != "skip", False)


def test_tangath_toborn():
    name = "Tangath Toborn, In Training"
    warp = location("Warp", "on reveal: creatures get +10 courage and -20 speed")
    assert use(Duel([name, warp], [FOE]), name).first(name).disciplines == (50, 75, 85, 35)


@pytest.mark.parametrize(("washed", "nth"), [(False, 2), (True, 4)])
def test_tartarek(washed, nth):
    name = "Tartarek, Psi Overloader"
    move, sage = f"use {name} (ability {nth})", creature("Sage", subtypes="Chieftain", wisdom=65)
    boost = f"use {name} (ability 3)" if washed else f"use {name}"
    hymn = mugic("Hymn", "heal 5", tribe="OverWorld", cost=9)
    game = Duel(army(name, washed, NOTE, hymn), [FOE, sage])
    assert move not in game.moves
    game.play(boost, "target enemy Sage").resolve().play(move)
    assert targets(game) == {"enemy Sage"}
    assert game.play("target enemy Sage").moves == ["choose Hymn"]
    assert not game.play("choose Hymn").resolve().second("Sage").alive


def test_tomugar():
    game = use(Duel(["Tomugar"], [FOE]), "Tomugar", "target enemy Foe", "discipline power")
    assert set(game.moves) == {f"discipline {each}" for each in DISCIPLINES if each != "power"}
    assert game.play("discipline speed").second("Foe").disciplines == (50, 75, 50, 40)
    game = Duel(["Tomugar", CHIEF, NOTE, NOTE], [FOE, ALLY, NOTE, NOTE])
    use(game, "Tomugar", "choose Note", washed=True)
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == (["Note"], ["Note"])
    assert "use Tomugar (ability 2)" not in offered(game.play("move Tomugar to 0"))


def test_ulmquad():
    game = use(Duel(["Ulmquad"], [FOE]), "Ulmquad", "target enemy Foe")
    assert game.first("Ulmquad").energy == 65


def test_wistanne():
    game = (
        Duel(["Wistanne", CHIEF, HAIL], [FOE, ALLY, ANT]).resolve().play("use Wistanne (ability 2)")
    )
    assert targets(game) == {"own Chief", "enemy Foe", "enemy Ally"}
    assert game.play("target own Chief").resolve().first("Chief").damage == 5


def test_wrenges():
    game = use(Duel(["Wrenges", CHIEF, HAIL], [FOE]), "Wrenges", "target own Chief", washed=True)
    assert (game.first("Chief").damage, game.first("Chief").disciplines) == (10, (60,) * 4)


@pytest.mark.parametrize(("washed", "left", "counters"), [(False, 30, 1), (True, 50, 3)])
def test_fazkaal_triggers_for_each_counter(washed, left, counters):
    """The Hut softens each loss of 20 to 10."""
    bolt = mugic("Bolt", "deal 5 to target creature", cost=2)
    game = fight(
        army("Fazkaal", washed, "Gambreor's Hut", "Jab"), [creature("Foe", counters=2), bolt]
    )
    game.play("cast Bolt with Foe", "target enemy Fazkaal").resolve()
    own = game.first("Fazkaal")
    assert (game.second("Foe").disciplines, own.counters, own.damage) == ((left,) * 4, counters, 5)


def test_gantrak_drains_the_enemy_even_if_the_attack_is_turned_back():
    magnet = creature("Ally", effect="self attracts attacks")
    game = strike(fight([magnet, "Gan'trak", SMASH], [FOE, "Feint"]), "Smash")
    own = game.first("Ally")
    assert (own.damage, own.courage, game.second("Foe").courage) == (0, 50, 20)


@pytest.mark.parametrize("name", ["Erak'tabb", "Neth'uar"])
def test_a_chieftain_adds_nothing_to_enemy_attacks(name):
    game = fight([creature("Ally", courage=150, wisdom=150), "Jab"], [FOE, name, "Feint"])
    assert strike(game, "Jab").second("Foe").damage == 5


@pytest.mark.parametrize(
    ("name", "washed", "choices", "left"),
    [
        ("Akkrean", False, ["target own Ally"], 1),
        ("Chaac", False, ["target enemy Foe"], 1),
        ("Chaac", True, ["target enemy Foe", "element fire"], 1),
        ("Dakkamal, Melee Trainer", False, ["target own Ally"], 1),
        ("Necrabe", False, ["target enemy Foe"], 1),
        ("Okaxor", False, ["target enemy Foe", "discipline speed"], 2),
        ("Rebant", False, [], 2),
        ("Tabaal", False, ["target enemy Foe"], 1),
        ("Tangath Toborn, In Training", False, [], 1),
        ("Uholdan", False, [], 1),
    ],
)
def test_an_ability_costs_one_counter(name, washed, choices, left):
    game = use(Duel(army(name, washed), [FOE]), name, *choices, washed=washed)
    assert game.first(name).counters == left


@pytest.mark.parametrize("washed", [False, True])
def test_alazdan_needs_two_counters(washed):
    toll = location("Toll", "on reveal: remove 1 counter from creatures")
    game = fight([CHIEF if washed else ALLY, "Alazdan", toll, "Jab"], [FOE])
    assert not any(move.startswith("use Alazdan") for move in offered(game))
