"""The Forged Unity locations."""

import pytest

from tests.games.chaotic.duel import attack, creature
from tests.games.chaotic.sets.bouts import TYPED, cast, hero, numbered, rival, strike
from tests.games.chaotic.sets.staging import (
    ALLY,
    BANNER,
    BOLT,
    GUARD,
    HERO,
    RIVAL,
    SHIFT,
    TRIBES,
    ZAPPER,
    board,
    clash,
    kin,
    mirage,
    targets,
)
from tests.games.chaotic.skirmish import blow


def test_carnival_of_confusion():
    spares = numbered(attack, "Spare", 2)
    first = [HERO, "Carnival of Confusion, Mind Games", *spares, attack("Slay", base=100)]
    game = clash(first, [RIVAL, GUARD]).settle()
    assert (game.second("Rival").alive, game.hand(0)) == (False, ["Spare 1", "Spare 2"])


def test_cryomorph_barricades():
    name = "Cryomorph Barricades"
    assert (blow(hero(effect="defender"), "Jab", name), blow(HERO, "Jab", name)) == (10, 5)
    for space in (4, 5):
        game = mirage(name, space, second=[RIVAL, GUARD]).play("move Hero to 3")
        assert ("intercept Guard" in game.moves) == (space == 4)


def test_gorrams_briefing():
    game = clash([HERO, *kin("Danian", "Mipedian"), "Gorram's Briefing"], [rival(tribe="Danian")])
    assert game.first("Hero").values[:5] == [60, 60, 60, 60, 110]
    assert game.second("Rival").values[:5] == [55, 55, 55, 55, 105]
    assert game.first("Danian").energy == 100


@pytest.mark.parametrize(
    ("name", "tribe", "energy"),
    [("Foe", "M'arrillian", 90), ("Aa'une, Test", "M'arrillian", 120), ("Foe", "Danian", 100)],
)
def test_lake_blakeer(name, tribe, energy):
    game = clash([HERO, "Lake Blakeer"], [creature(name, tribe=tribe), *kin("M'arrillian")])
    assert (game.second(name).energy, game.second("M'arrillian").energy) == (energy, 100)


def test_lake_morn_globe_storm():
    results = set()
    for seed in range(12):
        first = [HERO, "Field", "Lake Morn, Globe Storm", SHIFT, TYPED["fire"]]
        game = board(first, [rival(elements="water"), TYPED["fire"]])
        game.state.table.counter = seed
        strike(cast(game, "Shift").play("move Hero to 3"), "Fire", "Fire")
        results.add((game.first("Hero").damage, game.second("Rival").damage))
    assert results == {(10, 15), (10, 5)}


def test_marrillian_pulse_beacons():
    game = board([HERO, BANNER, "M'arrillian Pulse Beacons"], [RIVAL, BANNER])
    assert (game.first("Hero").face_up, game.second("Rival").face_up) == (False, False)


def test_numin_voidland():
    first = [hero(elements="fire, air"), creature("Ally", elements="air"), "Numin Voidland"]
    game = clash(first, [rival(elements="water")])
    assert (game.first("Hero").elements, game.first("Hero").energy) == (set(), 120)
    assert (game.second("Rival").elements, game.second("Rival").energy) == (set(), 110)
    assert (game.first("Ally").elements, game.first("Ally").energy) == ({"air"}, 100)


def test_pyrogenousists_hearth():
    game = clash([hero(counters=1), ALLY, "Pyrogenousist's Hearth"])
    assert (game.first("Hero").damage, game.first("Ally").damage) == (0, 0)
    assert game.second("Rival").damage == 10


@pytest.mark.parametrize("count", [3, 4, 5])
@pytest.mark.parametrize("move", ["use Zapper", "cast Bolt with Zapper"])
def test_quarters_of_the_quartet(count, move):
    name, army = "Quarters of the Quartet", kin(*TRIBES[:count])
    for decks in [([ZAPPER, BOLT, name], army), ([*army, name], [ZAPPER, BOLT])]:
        assert ("enemy Danian" in targets(board(*decks, "6v6").play(move))) == (count != 4)
    for decks in [([*army, ZAPPER, BOLT, name], [RIVAL]), ([HERO, name], [*army, ZAPPER, BOLT])]:
        assert "own Danian" in targets(board(*decks, "6v6").play(move))


@pytest.mark.parametrize("tribe", TRIBES)
def test_the_northrange_highground(tribe):
    tracker = hero(effect=f"{tribe} creatures get +10 power")
    other = "Danian" if tribe != "Danian" else "Mipedian"
    first = [tracker, "The Northrange, Highground", "Field", SHIFT]
    game = board(first).play(f"tribe {tribe}")
    assert (game.first("Hero").power, game.second("Rival").power) == (60, 60)
    game = cast(board(first).play(f"tribe {other}"), "Shift").play("space 3")
    assert (game.first("Hero").power, game.second("Rival").power) == (50, 60)


def test_the_storm_tunnel_kibros_foothold():
    name = "The Storm Tunnel, Ki'bro's Foothold"
    assert blow(hero(elements="water", effect="water 5"), "Jab", name) == 10
    assert (blow(HERO, TYPED["air"], name), blow(HERO, TYPED["fire"], name)) == (5, 10)
