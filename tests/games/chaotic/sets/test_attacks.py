"""The Dawn of Perim attacks that have an ability."""

import pytest

from tests.games.chaotic.duel import DISCIPLINES, attack, gear, location
from tests.games.chaotic.sets.bouts import (
    ELEMENTS,
    HIVE_BONUS,
    SMASH,
    battle,
    fight,
    hero,
    numbered,
    offered,
    rival,
    strike,
)


def struck(name, **columns):
    """Hero has played the attack against a plain Rival."""
    return strike(fight([hero(**columns), name], [rival()]), name)


def damage(name, **columns):
    return struck(name, **columns).second("Rival").damage


def struck_when_hurt(name, **columns):
    """Hero has taken 30, and then played the attack."""
    return strike(fight([hero(**columns), name], [rival(), SMASH]), "Feint", "Smash", name)


@pytest.mark.parametrize(
    ("name", "discipline", "base", "elements"),
    [
        ("Ash Torrent", "power", 0, ("fire", "earth")),
        ("Flashwarp", "power", 0, ()),
        ("Inferno Gust", "speed", 0, ("fire", "air")),
        ("Paral-Eyes", "speed", 10, ()),
        ("Power Pulse", "power", 10, ()),
        ("Quick Exit", "wisdom", 0, ()),
        ("Rustoxic", "courage", 0, ("earth", "water")),
        ("Shadow Strike", "courage", 0, ()),
        ("Skeletal Strike", "courage", 10, ()),
        ("Sleep Sting", "wisdom", 10, ()),
        ("Unsanity", "wisdom", 0, ("air", "water")),
        ("Velocitrap", "speed", 0, ()),
    ],
)
def test_a_challenge_won_by_15_adds_10(name, discipline, base, elements):
    assert damage(name, **{discipline: 65}) == base + 10
    assert damage(name, **{discipline: 64}) == base
    for element in ELEMENTS:
        assert damage(name, elements=element) == base + 5 * (element in elements)
    against_an_equal = fight([hero(**{discipline: 90}), name], [rival(**{discipline: 90})])
    assert strike(against_an_equal, name).second("Rival").damage == base


@pytest.mark.parametrize(
    ("name", "discipline", "needed", "base", "bonus", "own_element"),
    [
        ("Delerium", "wisdom", 50, 0, 5, None),
        ("Ektospasm", "power", 50, 0, 5, None),
        ("Shriek Shock", "speed", 50, 0, 5, None),
        ("Spirit Gust", "courage", 50, 0, 5, None),
        ("Fearocity", "courage", 75, 5, 10, "air"),
        ("Flame Orb", "power", 75, 5, 10, "fire"),
        ("Frost Blight", "speed", 75, 5, 10, "water"),
        ("Rock Wave", "wisdom", 75, 5, 10, "earth"),
    ],
)
def test_a_stat_check_adds_damage(name, discipline, needed, base, bonus, own_element):
    assert damage(name, **{discipline: needed}) == base + bonus
    assert damage(name, **{discipline: needed - 1}) == base
    for element in ELEMENTS:
        dealt = damage(name, elements=element, **{discipline: 0})
        assert dealt == base + 5 * (element == own_element)


@pytest.mark.parametrize(
    ("name", "element", "left"),
    [
        ("Ember Swarm", "fire", (50, 50, 25, 50)),
        ("Lightning Burst", "air", (50, 25, 50, 50)),
        ("Rip Tide", "water", (25, 50, 50, 50)),
        ("Vine Snare", "earth", (50, 50, 50, 25)),
    ],
)
def test_an_element_saps_a_discipline(name, element, left):
    game = struck(name, elements=element)
    assert (game.second("Rival").damage, game.second("Rival").disciplines) == (10, left)
    assert game.first("Hero").disciplines == (50,) * 4
    without = struck(name).second("Rival")
    assert (without.damage, without.disciplines) == (5, (50,) * 4)


@pytest.mark.parametrize(("bearer", "kept"), [("Rival", "Guard"), ("Guard", "Rival")])
def test_coil_crush(bearer, kept):
    game = battle([hero(power=75), "Stick", "Coil Crush"], [rival(), "Stick", "Stick"])
    game.play("move Hero to 3", "strike Coil Crush")
    assert set(game.moves) == {"choose gear of enemy Rival", "choose gear of enemy Guard"}
    game.play(f"choose gear of enemy {bearer}")
    assert not game.second(bearer).equipped
    assert game.second(kept).equipped
    assert game.second("Rival").damage == 5


def test_coil_crush_needs_the_power():
    game = strike(fight([hero(power=74), "Coil Crush"], [rival(), "Stick"]), "Coil Crush")
    assert (game.second("Rival").equipped, game.second("Rival").damage) == (True, 5)


def test_degenervate():
    game = struck("Degenervate", elements="water, fire")
    foe = game.second("Rival")
    assert (foe.disciplines, foe.energy, foe.damage) == ((25,) * 4, 100, 0)
    assert game.first("Hero").elements == {"fire"}
    assert struck("Degenervate", elements="fire").second("Rival").disciplines == (50,) * 4


@pytest.mark.parametrize(
    ("name", "discipline", "needed", "healed"),
    [("Evaporize", "courage", 65, 10), ("Flash Mend", "wisdom", 50, 5)],
)
def test_an_attack_heals_its_creature(name, discipline, needed, healed):
    game = struck_when_hurt(name, **{discipline: needed})
    assert (game.first("Hero").damage, game.second("Rival").damage) == (30 - healed, 0)
    assert struck_when_hurt(name, **{discipline: needed - 1}).first("Hero").damage == 30


@pytest.mark.parametrize(("top", "bottom"), [("Place 2", "Place 3"), ("Place 3", "Place 2")])
def test_flash_kick(top, bottom):
    game = fight([hero(), "Flash Kick", *numbered(location, "Place", 4)], [rival()])
    assert set(game.play("strike Flash Kick").moves) == {"top Place 2", "top Place 3"}
    assert game.play(f"top {top}").deck(0, "location") == [top, "Place 4", bottom]
    assert game.second("Rival").damage == 5


@pytest.mark.parametrize(
    ("answer", "counters", "energy"), [("choose own Ally", 0, 105), ("skip", 1, 100)]
)
def test_hive_call(answer, counters, energy):
    game = battle([hero(effect=HIVE_BONUS), "Hive Call"], [rival(counters=1)], counters=1)
    game.play("move Hero to 3", "strike Hive Call")
    assert set(game.moves) == {"choose own Ally", "choose own Page", "skip"}
    game.play(answer)
    assert (game.first("Ally").counters, game.first("Hero").energy) == (counters, energy)


def test_hive_call_needs_a_counter():
    game = struck("Hive Call", effect=HIVE_BONUS)
    assert (game.seat, game.first("Hero").energy) == ("second", 100)


def test_incinerase():
    game = struck("Incinerase", elements="fire, air")
    assert (game.second("Rival").damage, game.first("Hero").elements) == (10, {"air"})
    assert strike(game, "Feint", "Incinerase").second("Rival").damage == 10


@pytest.mark.parametrize(("played", "allowed"), [("Iron Balls", False), ("Feint", True)])
def test_iron_balls(played, allowed):
    songs = ["Song of Focus", "Decrescendo"]
    caster = {"tribe": "OverWorld", "counters": 1}
    game = battle([hero(**caster), "Iron Balls", *songs], [rival(**caster), *songs])
    game.play("move Hero to 3")
    moves = offered(strike(game, played))
    for name in ("Hero", "Rival"):
        assert f"cast Decrescendo with {name}" in moves
        assert (f"cast Song of Focus with {name}" in moves) == allowed


def test_lucky_shot():
    weaker = dict.fromkeys(DISCIPLINES, 45) | {"energy": 95}
    assert damage("Lucky Shot", **weaker) == 40
    for stat in weaker:
        assert damage("Lucky Shot", **weaker | {stat: weaker[stat] + 5}) == 0


def test_lucky_shot_compares_the_energy_that_is_left():
    weaker = dict.fromkeys(DISCIPLINES, 45)
    assert struck_when_hurt("Lucky Shot", energy=120, **weaker).second("Rival").damage == 40
    game = fight([hero(energy=80, **weaker), SMASH, "Lucky Shot"], [rival()])
    assert strike(game, "Smash", "Feint", "Lucky Shot").second("Rival").damage == 30


def test_megaroar():
    assert damage("Megaroar", **dict.fromkeys(DISCIPLINES, 69)) == 0
    assert damage("Megaroar", **dict.fromkeys(DISCIPLINES, 70)) == 40
    for discipline in DISCIPLINES:
        assert damage("Megaroar", **{discipline: 70}) == 10


@pytest.mark.parametrize(
    ("elements", "energy", "waiting"), [("earth, air", 110, "Field"), ("air", 100, "Spring")]
)
def test_mirthquake(elements, energy, waiting):
    spring = location("Spring", "creatures get +10 energy")
    game = fight([hero(elements=elements), "Mirthquake", "Field", spring], [rival()])
    own = strike(game, "Mirthquake").first("Hero")
    assert (own.energy, own.elements) == (energy, {"air"})
    assert game.deck(0, "location") == [waiting]


@pytest.mark.parametrize(("top", "bottom"), [("Blow 3", "Blow 4"), ("Blow 4", "Blow 3")])
def test_squeeze_play(top, bottom):
    game = fight([hero(), "Squeeze Play", *numbered(attack, "Blow", 4)], [rival()])
    assert set(game.play("strike Squeeze Play").moves) == {"top Blow 3", "top Blow 4"}
    assert game.play(f"top {top}").deck(0, "attack") == [top, "Feint", bottom]
    assert game.second("Rival").damage == 5


@pytest.mark.parametrize(
    ("courage", "wisdom", "dealt", "left"), [(65, 65, 20, 20), (64, 65, 10, 30), (65, 64, 10, 30)]
)
def test_telekinetic_bolt(courage, wisdom, dealt, left):
    game = struck_when_hurt("Telekinetic Bolt", courage=courage, wisdom=wisdom)
    assert (game.second("Rival").damage, game.first("Hero").damage) == (dealt, left)


@pytest.mark.parametrize(("elements", "returned"), [("air", True), ("fire", False)])
def test_tornado_tackle(elements, returned):
    blows = numbered(attack, "Blow", 6)
    game = fight([hero(elements=elements), "Tornado Tackle", *blows], [rival(), *blows])
    strike(game, "Blow 1", "Blow 2", "Tornado Tackle")
    assert ("Blow 1" in game.deck(0, "attack")) == returned
    assert ("Blow 2" in game.deck(1, "attack")) == returned
    assert "Tornado Tackle" not in game.deck(0, "attack")


def test_windslash():
    armour = gear("Armour", "bearer gets +10 energy")
    game = battle([hero(), "Windslash", *[armour] * 3], [rival(), *[armour] * 3])
    assert not game.play("move Hero to 3").second("Guard").face_up
    strike(game, "Windslash")
    for name in ("Guard", "Scout"):
        assert (game.second(name).face_up, game.second(name).energy) == (True, 110)
    assert not game.first("Ally").face_up
    assert game.second("Rival").damage == 5
