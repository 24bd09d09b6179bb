"""The attacks of M'arrillian Invasion: Beyond the Doors."""

import pytest

from simulator.games.chaotic.cards.attributes import DISCIPLINES
from tests.games.chaotic.duel import gear, mugic
from tests.games.chaotic.sets.bouts import battle, cast, fight, hero, offered, rival, strike

ALL = "fire, air, earth, water"


def hit(name, own=None, foe=None):
    """Hero and Rival after the attack. Hero strikes first."""
    game = strike(fight([hero(**own or {}), name], [rival(**foe or {})]), name)
    return game.first("Hero"), game.second("Rival")


def dealt(name, own=None, foe=None):
    return hit(name, own, foe)[1].damage


def only(discipline, value):
    return tuple(value if each == discipline else 50 for each in DISCIPLINES)


def test_burning_rain():
    assert dealt("Burning Rain", {"elements": "water"}) == 5
    assert dealt("Burning Rain", {"elements": "water", "effect": "water 20"}) == 10


@pytest.mark.parametrize(
    ("name", "element", "discipline"),
    [
        ("Confusion", "air", "power"),
        ("Heat Rage", "fire", "wisdom"),
        ("Radical Ice Balls", "earth", "speed"),
        ("Torrent of Water", "water", "courage"),
    ],
)
def test_an_element_raises_a_discipline(name, element, discipline):
    assert hit(name, {"elements": element})[0].disciplines == only(discipline, 60)
    assert hit(name)[0].disciplines == (50,) * 4


@pytest.mark.parametrize(
    ("name", "element", "discipline", "left"),
    [
        ("Deluge of Doom", "water", "courage", 25),
        ("Perplexing Heat", "fire", "wisdom", 25),
        ("Slowsand", "earth", "speed", 25),
        ("Whirlwind Scythes", "air", "power", 25),
        ("Sink Scream", "fire", "power", 0),
        ("Sink Scream", "air", "speed", 0),
        ("Sink Scream", "earth", "courage", 0),
        ("Sink Scream", "water", "wisdom", 0),
    ],
)
def test_an_element_lowers_a_discipline(name, element, discipline, left):
    assert hit(name, {"elements": element})[1].disciplines == only(discipline, left)
    assert hit(name)[1].disciplines == (50,) * 4


@pytest.mark.parametrize(
    ("name", "discipline"),
    [
        ("Daunting Bravery", "courage"),
        ("Dry Liquid", "power"),
        ("Piercing Brilliance", "wisdom"),
        ("Poison Sphere", "speed"),
    ],
)
def test_a_challenge_then_a_draining_check(name, discipline):
    for own, other, damage, left in ((50, 50, 5, 35), (65, 50, 15, 35), (45, 30, 15, 30)):
        foe = hit(name, {discipline: own}, {discipline: other})[1]
        assert (foe.damage, foe.disciplines) == (damage, only(discipline, left))


@pytest.mark.parametrize(
    ("name", "discipline"),
    [
        ("Deceleration", "speed"),
        ("Gravity Slam", "power"),
        ("Mind Grind", "wisdom"),
        ("Terror-Fying Tackle", "courage"),
    ],
)
def test_three_stat_fails(name, discipline):
    damage = [dealt(name, foe={discipline: value}) for value in (100, 95, 50, 45, 5, 0)]
    assert damage == [0, 5, 5, 15, 15, 30]


def test_disempowerment_combo():
    name = "Disempowerment Combo"
    assert dealt(name, foe=dict.fromkeys(DISCIPLINES, 30)) == 5
    assert dealt(name, foe=dict.fromkeys(DISCIPLINES, 25)) == 45
    assert [dealt(name, foe={each: 25}) for each in DISCIPLINES] == [15] * 4


@pytest.mark.parametrize(
    ("power", "speed", "after"),
    [(80, 80, (25, 80, 80)), (80, 75, (15, 80, 90)), (75, 80, (15, 90, 80)), (50, 50, (5, 65, 65))],
)
def test_electro_web(power, speed, after):
    own, foe = hit("Electro-Web", {"power": power, "speed": speed})
    assert (foe.damage, own.power, own.speed) == after


def test_electro_web_is_a_discipline_attack():
    assert dealt("Electro-Web", {"power": 80, "effect": "outperform power 5"}) == 20


@pytest.mark.parametrize(
    ("name", "discipline"),
    [
        ("Fear Projection", "courage"),
        ("Mindsink", "wisdom"),
        ("Psychodrain", "power"),
        ("Timeslow", "speed"),
    ],
)
def test_a_plain_drain(name, discipline):
    assert hit(name)[1].disciplines == only(discipline, 30)


@pytest.mark.parametrize(("name", "allowed"), [("Flaming Coals", False), ("Jab", True)])
def test_flaming_coals(name, allowed):
    parry = rival(counters=1, effect="pay 1 counter: target attack deals 0")
    game = fight([hero(), name], [parry, mugic("Bolt", "deal 5 to target creature")])
    assert ("use Rival" in offered(game.play(f"strike {name}"))) == allowed
    cast(game.play("strike Feint"), "Bolt", "enemy Hero", caster="Rival")
    assert game.first("Hero").damage == 5


@pytest.mark.parametrize(
    ("name", "one", "other"),
    [
        ("Ghost Gouge", "wisdom", "speed"),
        ("Hammer Dash", "courage", "power"),
        ("Outwit", "power", "wisdom"),
        ("Streak Strike", "speed", "courage"),
    ],
)
def test_two_stat_checks(name, one, other):
    cases = ({}, {one: 45}, {other: 45}, {one: 45, other: 45})
    assert [dealt(name, own) for own in cases] == [10, 5, 5, 0]


@pytest.mark.parametrize(
    ("name", "abilities", "songs"), [("Ice Disks", False, True), ("Whirling Wail", True, False)]
)
def test_an_attack_bans_the_opponents_plays(name, abilities, songs):
    able = {"counters": 1, "effect": "pay 1 counter: heal 5"}
    cards = [mugic("Hum", "heal 5"), gear("Horn", "sacrifice this gear: heal 5")]
    game = fight([hero(**able), name, *cards], [rival(**able), *cards])
    moves = offered(strike(game, name).play("strike Feint"))
    assert {"use Hero", "use Horn of Hero", "cast Hum with Hero"} <= moves
    assert ("use Rival" in moves, "use Horn of Rival" in moves) == (abilities, abilities)
    assert ("cast Hum with Rival" in moves) == songs


def test_ice_sheet():
    assert dealt("Ice Sheet", {"elements": "water", "counters": 3}) == 20
    assert dealt("Ice Sheet", {"counters": 3}) == 0


def test_mindful_finish():
    weak = dict.fromkeys(DISCIPLINES, 15)
    assert dealt("Mindful Finish", foe=weak) == 25
    assert [dealt("Mindful Finish", foe={**weak, each: 20}) for each in DISCIPLINES] == [0] * 4


def test_minor_roar():
    assert dealt("Minor Roar", {"counters": 2}, {"counters": 5}) == 15
    assert dealt("Minor Roar", {"elements": ALL}) == 25


def test_neuro_freeze():
    assert dealt("Neuro Freeze", {"elements": "water"}) == 20
    assert dealt("Neuro Freeze", {"elements": "water"}, {"elements": "water"}) == 10


@pytest.mark.parametrize(
    ("name", "own", "other"),
    [
        ("Outsmart", "wisdom", "speed"),
        ("Power Punch", "power", "wisdom"),
        ("Screeching Scare", "courage", "power"),
        ("Snare Attack", "speed", "courage"),
    ],
)
def test_one_discipline_against_another(name, own, other):
    foe = hit(name, foe={other: 45})[1]
    assert (foe.damage, getattr(foe, own)) == (5, 50)
    foe = hit(name, {own: 60}, {other: 60})[1]
    assert (foe.damage, getattr(foe, own)) == (0, 40)


def test_plasmarrow():
    game = fight([hero(), "Plasmarrow"], [rival(counters=1), mugic("Balm", "heal 5")])
    cast(strike(game, "Plasmarrow"), "Balm", caster="Rival")
    assert game.second("Rival").damage == 10


def test_poison_panic():
    name = "Poison Panic"
    game = fight([hero(elements="water"), name, name, *["Jab"] * 4], [rival()])
    assert strike(game, name).second("Rival").damage == 10
    assert strike(game, "Feint", name).second("Rival").damage == 15


def test_psi_mageddon():
    name, leaves = "Psi-mageddon", "sacrifice self: nothing"
    assert dealt(name) == 10
    game = battle([hero(), name], [rival()], subtypes="Minion", effect=leaves)
    game.play("use Ally", "use Guard", "use Page").resolve()
    assert strike(game.play("move Hero to 3"), name).second("Rival").damage == 50
    game = battle([hero(), name], [rival()], effect=leaves).play("use Ally").resolve()
    assert strike(game.play("move Hero to 3"), name).second("Rival").damage == 10


@pytest.mark.parametrize(
    ("name", "abilities", "songs"), [("Ice Disks", False, True), ("Whirling Wail", True, False)]
)
def test_a_ban_covers_a_creature_that_returns(name, abilities, songs):
    able = {"counters": 1, "effect": "sacrifice self: nothing"}
    own = hero(effect="once a turn: revive chosen enemy discarded creature")
    game = battle([own, name], [rival(), mugic("Hum", "heal 5")], **able)
    game.play("use Guard").resolve().play("move Hero to 3")
    strike(game, name).play("use Hero").resolve().play("choose enemy Guard", "space 4")
    assert game.second("Guard").alive
    moves = offered(game.play("strike Feint"))
    assert ("use Guard" in moves, "cast Hum with Guard" in moves) == (abilities, songs)
