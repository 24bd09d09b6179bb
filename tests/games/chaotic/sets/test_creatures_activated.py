"""Dawn of Perim creatures' activated abilities."""

import pytest

from tests.games.chaotic.duel import Duel, creature, location, mugic
from tests.games.chaotic.scenes import (
    ALLY,
    changes,
    extras,
    foe,
    full_board,
    offered,
    open_board,
    printed,
    reach,
    skirmish,
    wounded,
)

PLACES = [location(name) for name in ("Alp", "Bay", "Cove", "Dell", "Edge")]
SWARMER = creature("Swarmer", effect="hive: self gets +5 power")
ZAP = mugic("Zap", "deal 10 to target creature", tribe="OverWorld")

HEALS_TARGET = {"Donmar": 10, "Maxxor": 10, "Owis": 5, "Vidav": 15}
HEALS_ITSELF = {"Owis": 10, "Tangath Toborn": 10, "Zalic": 15}
# The counters paid, the damage, and whether it is sacrificed.
DEALS = {
    "Klasp": (0, 10, True),
    "Lore": (1, 10, False),
    "Sobtjek": (1, 25, True),
    "Solvis": (2, 10, False),
    "Tiaane": (1, 25, True),
    "Ulmar": (1, 10, False),
}
COSTS = {
    **dict.fromkeys([*HEALS_TARGET, *HEALS_ITSELF], 1),
    **dict.fromkeys(["Blazier", "H'earring", "Junda", "Tartarek", "Ubliqun"], 1),
    **{name: cost for name, (cost, _, _) in DEALS.items() if cost},
}


def spent(game, name):
    return printed(name, "counters") - game.first(name).counters


@pytest.mark.parametrize("name", COSTS)
def test_an_ability_needs_its_counters(name):
    too_many = printed(name, "counters") - COSTS[name] + 1
    tax = mugic("Tax", f"remove {too_many} counters from enemy creatures")
    game = skirmish([name], PLACES, [foe(counters=1)], [tax])
    assert f"use {name}" in game.moves
    assert not offered(game.play("cast Tax with Foe").resolve(), f"use {name}")


@pytest.mark.parametrize("name", HEALS_TARGET)
def test_healing_a_target(name):
    game = wounded([name, ALLY]).play(f"use {name}")
    assert {f"target own {name}", "target enemy Foe"} <= set(game.moves)
    game.play("target own Ally").resolve()
    assert game.first("Ally").damage == 20 - HEALS_TARGET[name]
    assert (game.first(name).damage, spent(game, name)) == (20, 1)


@pytest.mark.parametrize("name", HEALS_ITSELF)
def test_healing_itself(name):
    move = "use Owis (ability 2)" if name == "Owis" else f"use {name}"
    game = wounded([name, ALLY]).play(move).resolve()
    assert game.first(name).damage == 20 - HEALS_ITSELF[name]
    assert (game.first("Ally").damage, spent(game, name)) == (20, 1)


@pytest.mark.parametrize("name", DEALS)
def test_dealing_damage(name):
    cost, damage, sacrificed = DEALS[name]
    game = skirmish([name, ALLY]).play(f"use {name}")
    assert "target own Ally" in game.moves
    game.play("target enemy Foe").resolve()
    assert (game.second("Foe").damage, game.second("Extra 0").damage) == (damage, 0)
    assert (spent(game, name), game.first(name).alive) == (cost, not sacrificed)


def test_lore():
    game = wounded(["Lore"]).play("use Lore", "target enemy Foe").resolve()
    assert (game.first("Lore").damage, game.second("Foe").damage) == (10, 30)


def test_blazier():
    game = skirmish(["Blazier"], PLACES, enemy_cards=PLACES).play("use Blazier")
    assert set(game.moves) == {"target own location deck", "target enemy location deck"}
    game.play("target enemy location deck").resolve()
    assert (game.seat, set(game.moves)) == ("first", {"top Alp", "top Bay"})
    assert game.play("top Bay").deck(1, "location") == ["Bay", "Cove", "Dell", "Edge", "Alp"]
    assert spent(game, "Blazier") == 1


def test_hearring():
    game = skirmish(["H'earring"], PLACES, enemy_cards=PLACES).play("use H'earring")
    assert set(game.moves) == {"target own location deck", "target enemy location deck"}
    game.play("target enemy location deck").resolve()
    assert (game.seat, set(game.moves)) == ("first", {"top Alp", "top Bay", "top Cove"})
    game.play("top Cove", "top Alp")
    assert game.deck(1, "location") == ["Cove", "Alp", "Bay", "Dell", "Edge"]
    assert spent(game, "H'earring") == 1


def threaten_chaor(move, target="Chaor", tribe="OverWorld", card=ZAP):
    enemy = foe(tribe=tribe, counters=1, effect="pay 1 counter: deal 10 to target creature")
    game = skirmish(["Chaor", ALLY], enemies=[enemy], enemy_cards=[card])
    return game.play(move, f"target enemy {target}")


@pytest.mark.parametrize("move", ["cast Zap with Foe", "use Foe"])
def test_chaor(move):
    game = threaten_chaor(move).play("use Chaor", "target burst 1").resolve()
    assert (game.first("Chaor").damage, spent(game, "Chaor")) == (0, 3)
    assert threaten_chaor(move).resolve().first("Chaor").damage == 10
    assert not offered(threaten_chaor(move, target="Ally"), "use Chaor")


@pytest.mark.parametrize("tribe", ["Generic", "UnderWorld"])
def test_chaor_cannot_answer_other_mugic(tribe):
    game = threaten_chaor("cast Zap with Foe", tribe=tribe, card=ZAP | {"tribe": tribe})
    assert not offered(game, "use Chaor")


@pytest.mark.parametrize(
    ("name", "cost", "alive"), [("Junda", 1, True), ("Kannen", 1, True), ("Skartalas", 0, False)]
)
def test_activating_hive(name, cost, alive):
    game = skirmish([name, SWARMER])
    assert changes(game.first("Swarmer")) == {}
    game.play(f"use {name}").resolve()
    assert changes(game.first("Swarmer")) == {"power": 5}
    assert (spent(game, name), game.first(name).alive) == (cost, alive)


def test_kannen():
    drone = creature("Drone", tribe="Danian", subtypes="Mandiblor", energy=10)
    noble = creature("Noble", tribe="Danian", subtypes="Noble", energy=10)
    tremor = location("Fault", "on reveal: deal 10 to creatures")
    game = Duel(["Kannen", drone, noble, *extras(3), tremor], [drone, *extras(5)], "6v6").resolve()
    game.play("use Kannen (ability 2)").resolve()
    assert game.moves == ["choose own Drone"]
    assert set(game.play("choose own Drone").moves) == {f"space {n}" for n in (3, 4, 5, 6)}
    back = game.play("space 6").first("Drone")
    assert (back.alive, back.space, back.damage) == (True, 6, 0)
    assert not game.first("Kannen").alive


def test_najarin():
    free = ZAP | {"cost": 0}
    theirs = mugic("Hum", "self gets +5 speed")
    assert not offered(skirmish(["Najarin"], [free]), "use Najarin")
    game = skirmish(["Najarin"], [free], [foe(counters=1)], [theirs])
    game.play("cast Zap with Najarin", "target enemy Foe", "cast Hum with Foe").resolve()
    assert game.mugic_in_hand(0) == []
    assert game.play("use Najarin").moves == ["target Zap"]
    assert game.play("target Zap").resolve().mugic_in_hand(0) == ["Zap"]
    assert spent(game, "Najarin") == 2


def test_takinom():
    imp = creature("Imp", tribe="UnderWorld")
    game = wounded(["Takinom", imp, ALLY], damage=30).play("use Takinom")
    assert set(game.moves) == {"choose own Imp", "choose own Takinom"}
    game.play("choose own Imp").resolve()
    assert (game.first("Takinom").damage, game.first("Ally").damage) == (5, 30)
    assert (game.first("Imp").alive, spent(game, "Takinom")) == (False, 0)


def test_takinom_cannot_sacrifice_an_enemy():
    game = skirmish(["Takinom"], enemies=[foe(tribe="UnderWorld")])
    assert game.play("use Takinom").moves == ["choose own Takinom"]


def test_tartarek():
    name = "Tartarek"
    assert reach(open_board(name), name) == {1, 2}
    game = open_board(name).play(f"use {name}", f"target own {name}")
    assert (reach(game, name), spent(game, name)) == ({1, 2, 3, 4, 5}, 1)
    game = open_board(name).play(f"use {name}", "target enemy Foe")
    assert reach(game, name) == {1, 2}


def test_ubliqun():
    name = "Ubliqun"
    assert reach(full_board(name), name) == {6, 7}
    game = full_board(name).play(f"use {name}")
    assert (reach(game, name), spent(game, name)) == ({6, 7, 8, 9, 10, 11}, 1)
    assert reach(game, "Extra 0") == {6, 7, 8}
    assert reach(open_board(name).play(f"use {name}"), name) == set(range(1, 12))


def test_xield():
    game = open_board("Xield").play("use Xield", "target enemy Foe").resolve()
    assert (changes(game.second("Foe")), game.first("Xield").damage) == ({"energy": 10}, 10)
    assert not offered(game, "use Xield")
    game.play("move Xield to 1").settle()
    assert (game.seat, changes(game.second("Foe"))) == ("second", {})
    assert offered(game.play("move Foe to 9"), "use Xield")
