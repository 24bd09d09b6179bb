"""The Forged Unity attacks."""

import pytest

from tests.games.chaotic.duel import attack, creature
from tests.games.chaotic.sets.bouts import SMASH, hero, numbered, rival, strike
from tests.games.chaotic.sets.staging import ALLY, CLUB, GUARD, HERO, RIVAL, clash, kin, stage
from tests.games.chaotic.skirmish import blow

WALL = rival(effect="self takes nothing from attacks")


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("Alacritous Force", "power", "speed"),
        ("Braveglint", "courage", "speed"),
        ("Directed Bravery", "courage", "wisdom"),
        ("Fearless Strike", "courage", "power"),
        ("Instantaneous Inspiration", "wisdom", "speed"),
        ("Smartsmack", "power", "wisdom"),
    ],
)
def test_attacks_with_two_checks(name, one, other):
    pairs = [(55, 55), (60, 55), (55, 60), (60, 60)]
    assert [blow(hero(**{one: a, other: b}), name) for a, b in pairs] == [5, 15, 15, 25]


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Clashjet", "power"),
        ("Funnel Blast", "speed"),
        ("Geyser Gush", "courage"),
        ("Thermo Rings", "wisdom"),
    ],
)
def test_attacks_with_one_check(name, stat):
    assert [blow(hero(**{stat: value}), name) for value in (45, 50)] == [0, 5]


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Powercut", "power"),
        ("Thinkray", "wisdom"),
        ("Unbalanced Charge", "speed"),
        ("Valor Continuum", "courage"),
    ],
)
def test_attacks_that_spend_a_discipline(name, stat):
    for value, result in [(55, (0, 0)), (60, (10, 0)), (70, (10, 10))]:
        game = strike(clash([hero(**{stat: value}), name]), name)
        assert (game.second("Rival").damage, getattr(game.first("Hero"), stat)) == result


@pytest.mark.parametrize(("allies", "result"), [([ALLY], (20, 100)), ([], (10, 90))])
def test_carniwin(allies, result):
    name = "Carniwin, (Hobby Packs)"
    game = strike(clash([HERO, *allies, name]), name)
    assert (game.second("Rival").damage, game.first("Hero").energy) == result


def test_coral_balls():
    assert (blow(hero(effect="defender"), "Coral Balls"), blow(HERO, "Coral Balls")) == (10, 0)


def test_discipline_destruction():
    name, stats = "Discipline Destruction", ("courage", "power", "wisdom", "speed")
    assert [blow(hero(**{stat: 65}), name) for stat in stats] == [20] * 4
    assert [blow(hero(**dict.fromkeys(stats, value)), name) for value in (60, 65)] == [10, 50]


def test_fire_ring():
    game = strike(clash([hero(elements="fire"), "Fire Ring"]), "Fire Ring")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (10, 10)


@pytest.mark.parametrize(
    ("tribe", "result"),
    [
        ("OverWorld", (110, "Club", 30, 5)),
        ("UnderWorld", (100, None, 30, 5)),
        ("Mipedian", (100, "Club", 20, 5)),
        ("Danian", (100, "Club", 30, 15)),
    ],
)
def test_grantkaes_stance(tribe, result):
    game = clash([HERO, *kin(tribe), "Grantkae's Stance", "Jab"], [RIVAL, CLUB, SMASH])
    strike(game, "Grantkae's Stance", "Smash", "Jab")
    own, foe = game.first("Hero"), game.second("Rival")
    assert (own.energy, foe.gear, own.damage, foe.damage) == result


def test_gravel_grind():
    def played(elements, foe):
        first = [hero(elements=elements), *kin("Danian"), "Gravel Grind"]
        second = [foe, *kin("Danian"), "Stick", CLUB]
        return strike(clash([*first, stage("destroy Danians")], second), "Gravel Grind")

    assert played("fire", RIVAL).moves == played("earth", WALL).moves == ["strike Feint"]
    game = played("earth", RIVAL)
    assert set(game.moves) == {"choose own Danian", "choose enemy Danian", "skip"}
    assert game.play("choose enemy Danian").banished(1) == ["Danian"]
    assert played("earth", RIVAL).play("skip", "choose Club").banished(1) == ["Club"]
    assert "skip" not in played("earth", RIVAL).play("skip", "skip").moves


def test_heartsync():
    def played(courage):
        second = [RIVAL, *numbered(attack, "Spare", 5)]
        return strike(clash([hero(courage=courage), "Heartsync"], second), "Heartsync")

    assert played(70).deck(1, "attack") == ["Spare 4", "Spare 5", "Feint"]
    assert played(75).play("top Spare 4").deck(1, "attack") == ["Spare 5", "Feint", "Spare 3"]


def test_inner_flood():
    def played(elements):
        game = clash([hero(elements=elements), ALLY, "Inner Flood"], [rival(counters=1), GUARD])
        return strike(game, "Inner Flood")

    assert played("fire").moves == ["strike Feint"]
    game = played("water").play("choose enemy Rival")
    assert game.moves == ["choose enemy Guard"]
    game.play("choose enemy Guard")
    assert (game.second("Rival").counters, game.second("Guard").counters) == (0, 1)


def test_interthink():
    game = strike(clash([hero(wisdom=75), ALLY, "Interthink"]), "Interthink")
    assert {"skip", "choose enemy Rival"} < set(game.moves)
    assert game.play("choose own Ally").first("Ally").counters == 1
    assert strike(clash([hero(wisdom=70), "Interthink"]), "Interthink").moves == ["strike Feint"]


def test_massblink():
    def played(speed):
        first = [hero(speed=speed), ALLY, "Massblink"]
        return strike(clash(first, [RIVAL, GUARD, creature("Scout")]), "Massblink")

    assert played(70).moves == ["strike Feint"]
    game = played(75).play("yes", "choose own Ally")
    assert game.moves == ["choose enemy Guard"]
    game.play("choose enemy Guard")
    assert (game.first("Ally").space, game.second("Guard").space) == (4, 2)


def test_sirocco():
    def played(elements):
        first = [hero(elements=elements), ALLY, CLUB, CLUB, "Sirocco"]
        return strike(clash(first, [RIVAL, GUARD, CLUB, CLUB]), "Sirocco")

    assert played("fire").moves == ["strike Feint"]
    assert played("air").moves == ["choose gear of own Ally"]
    assert played("air").play("choose gear of own Ally").first("Ally").power == 60


def test_strengthening_bond():
    def played(power, foe):
        game = clash([hero(power=power), "Strengthening Bond", "Jab"], [foe, GUARD, CLUB, CLUB])
        return strike(game, "Strengthening Bond")

    assert played(70, RIVAL).moves == played(75, WALL).moves == ["strike Feint"]
    game = played(75, RIVAL).play("target gear of enemy Guard")
    assert game.second("Guard").gear is None
    assert strike(game, "Feint", "Jab").moves == ["strike Feint"]


def test_unified_tribecharge():
    name, danian = "Unified Tribecharge", hero(tribe="Danian")
    assert blow(HERO, name, foe=rival(tribe="Danian")) == 10
    assert blow(danian, name, *kin("Danian", "Mipedian")) == 30


@pytest.mark.parametrize(
    ("name", "move"),
    [("Gravel Grind", "choose own Hero"), ("Strengthening Bond", "target gear of enemy Rival")],
)
def test_attacks_still_trigger_after_their_creature_falls(name, move):
    doomed = hero(power=75, elements="earth", effect="recklessness 100")
    game = strike(clash([doomed, ALLY, name], [RIVAL, CLUB]), name)
    assert not game.first("Hero").alive
    assert move in game.moves
