"""The Forged Unity battlegear."""

import pytest

from tests.games.chaotic.duel import creature, mugic
from tests.games.chaotic.sets.bouts import TYPED, cast, hero, offered, rival, strike
from tests.games.chaotic.sets.staging import (
    BOLT,
    GUARD,
    HERO,
    RIVAL,
    TRIBES,
    ZAPPER,
    board,
    clash,
    gamble,
    hum,
    kin,
    stage,
)
from tests.games.chaotic.skirmish import blow, casters, elemental


@pytest.mark.parametrize(
    ("name", "disciplines"),
    [
        ("Armbands of Lore", [90, 50, 50, 50]),
        ("Khybon's Mech-blade", [50, 90, 50, 50]),
        ("Aichlyys Wisp", [50, 50, 90, 50]),
        ("Indigo Sash", [50, 50, 50, 90]),
    ],
)
def test_gear_that_raises_a_discipline(name, disciplines):
    assert clash([HERO, name]).first("Hero").values[:5] == [*disciplines, 105]


def test_bodals_dagger():
    cards = ("Jab", TYPED["fire"], gamble("power"))
    assert [blow(HERO, card, "Bodal's Dagger") for card in cards] == [15, 10, 5]


def test_crown_of_aaune():
    minion = creature("Ally", subtypes="Minion", effect="brainwashed: self gets +10 power")
    game = board([HERO, minion, "Crown of Aa'une"])
    assert game.first("Ally").power == 50
    assert game.play("move Hero to 3").first("Ally").power == 60


def test_generals_standard():
    tracker = rival(effect="Danian creatures get +10 power")
    hide = mugic("Hide", "conceal gear", cost=0)
    game = board([HERO, "General's Standard", hide, stage("reveal gear")], [tracker])
    assert game.play("tribe Danian").first("Hero").power == 60
    game.play("move Hero to 0").settle()
    assert (game.seat, game.first("Hero").power) == ("second", 60)
    assert cast(game.play("move Rival to 5"), "Hide").first("Hero").power == 50


def test_gigantroper():
    game = clash([hero(power=90, effect="recklessness 10"), "Gigantroper"])
    assert game.first("Hero").values[:5] == [70] * 5
    assert strike(game, "Feint").first("Hero").damage == 0


def test_mipedian_fulgurite():
    first = [hero(elements="air"), "Mipedian Fulgurite", elemental("air")]
    game = strike(clash(first, [rival(energy=40), GUARD]), "Surge")
    assert (game.second("Rival").damage, game.first("Hero").gear) == (20, "Mipedian Fulgurite")
    assert strike(game, "Feint", "Surge").settle().first("Hero").gear is None


@pytest.mark.parametrize("tribe", TRIBES)
def test_muges_tuningfork(tribe):
    cards = [HERO, "Muge's Tuningfork", hum(tribe)]
    assert casters(board([*cards, *kin(tribe)]), "Hum") == {"Hero", tribe}
    assert casters(board(cards, kin(tribe)), "Hum") == set()


@pytest.mark.parametrize(("element", "value"), [("water", 60), ("fire", 50)])
def test_riverland_moon(element, value):
    game = clash([hero(elements="fire, water"), "Riverland Moon", elemental(element)])
    assert strike(game, "Surge").first("Hero").disciplines == (value,) * 4


@pytest.mark.parametrize(("subtypes", "allowed"), [("Kha'rall", False), ("Scout", True)])
def test_shard_of_solitude(subtypes, allowed):
    game = clash([hero(subtypes=subtypes), "Shard of Solitude"], [RIVAL, ZAPPER, BOLT])
    moves = offered(game)
    assert ("use Zapper" in moves, "cast Bolt with Zapper" in moves) == (allowed, allowed)
    assert ("cast Bolt with Rival" in moves, game.first("Hero").energy) == (True, 105)
