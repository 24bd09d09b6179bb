"""The battlegear of M'arrillian Invasion: Beyond the Doors."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import (
    SMASH,
    TYPED,
    battle,
    cast,
    fight,
    hero,
    numbered,
    offered,
    rival,
    strike,
)
from tests.games.chaotic.skirmish import CHIEF, blow

UNVEIL = location("Unveil", "on reveal: reveal gear")
KILL = attack("Kill", base=100)


def use(game, name, *choices):
    return game.resolve().play(f"use {name} of Hero", *choices).resolve()


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("Brain Amplifier", [50, 50, 65, 50, 105]),
        ("Breath of the Desert", [50, 50, 50, 60, 100]),
        ("Kha'rall Husk Armor", [50, 50, 50, 50, 150]),
        ("Manual of Vidav", [50, 50, 60, 50, 100]),
        ("Mind Prism", [50, 50, 50, 50, 110]),
        ("Parasite Tablet", [60, 50, 50, 50, 100]),
        ("Prism of Fright", [50, 50, 50, 50, 105]),
        ("Prism of Mindlessness", [50, 50, 50, 50, 105]),
        ("Prism of Sloth", [50, 50, 50, 50, 105]),
        ("Reefshard", [50, 50, 50, 50, 100]),
        ("The Pit Token", [50, 60, 50, 50, 100]),
        ("Ulmar's Projector", [50, 50, 50, 50, 90]),
    ],
)
def test_a_bearers_stats(name, values):
    assert fight([hero(), name], [rival()]).first("Hero").values[:5] == values


@pytest.mark.parametrize(
    "name", ["Breath of the Desert", "Manual of Vidav", "Parasite Tablet", "The Pit Token"]
)
def test_only_a_fighter_can_sacrifice_it(name):
    game = battle([hero(), "Stick", name, UNVEIL], [rival()]).play("move Hero to 3")
    assert f"use {name} of Ally" not in offered(game)


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Aspect Amplifier: Agility", "speed"),
        ("Aspect Amplifier: Bravery", "courage"),
        ("Aspect Amplifier: Might", "power"),
        ("Aspect Amplifier: Wit", "wisdom"),
    ],
)
def test_an_aspect_amplifier(name, stat):
    gambles = [attack("Gamble", base=5, effect=f"check {stat} {n}: deal 5") for n in (50, 55)]
    assert [blow(hero(), gamble, name) for gamble in gambles] == [15, 5]


@pytest.mark.parametrize(
    ("name", "stat"),
    [
        ("Prism of Fright", "courage"),
        ("Prism of Mindlessness", "wisdom"),
        ("Prism of Sloth", "speed"),
    ],
)
def test_a_prism(name, stat):
    game = use(fight([hero(), name], [rival()]), name, "target enemy Rival")
    assert (getattr(game.second("Rival"), stat), game.first("Hero").equipped) == (30, False)


def test_aerodrone():
    cards = ["Aerodrone", TYPED["air"], *numbered(attack, "Blow", 6)]
    assert "skip" not in strike(fight([hero(), *cards], [rival()]), "Air").moves
    game = strike(fight([hero(elements="air"), *cards], [rival()]), "Air")
    assert "skip" in game.moves
    game.play("yes")
    assert set(game.moves) == {f"top Blow {n}" for n in (3, 4, 5, 6)}
    game.play("top Blow 6", "top Blow 5", "top Blow 4")
    assert game.deck(0, "attack") == ["Blow 6", "Blow 5", "Blow 4", "Blow 3", "Feint"]


def test_algal_wings_of_attraction():
    game = Duel([hero(), UNVEIL], [rival(), "Algal Wings of Attraction"])
    assert game.settle().moves == ["move Hero to 3"]


def test_alluring_bait():
    note = mugic("Note", "heal 5", cost=9)
    game = Duel([hero(), "Alluring Bait", note, UNVEIL], [rival(), creature("Guard")])
    use(game, "Alluring Bait", "target enemy Guard", "choose Note")
    assert set(game.moves) == {"space 0", "space 2"}
    assert (game.play("space 0").second("Guard").space, game.mugic_in_hand(0)) == (0, [])


def test_brain_amplifier():
    game = battle([hero(), "Brain Amplifier", KILL], [rival()]).play("move Hero to 3")
    assert strike(game, "Kill").first("Hero").counters == 1


def test_breath_of_the_desert():
    name = "Breath of the Desert"
    game = use(fight([hero(elements="air"), name, TYPED["air"]], [rival()]), name)
    assert (strike(game, "Air").second("Rival").damage, game.first("Hero").speed) == (15, 50)


def test_destructozooka():
    game = battle([hero(), "Destructozooka", TYPED["fire"], KILL], [rival()])
    game.play("move Hero to 3", "element fire")
    assert strike(game, "Fire").second("Rival").damage == 15
    strike(game, "Feint", "Kill").play("end").settle()
    assert (game.seat, game.first("Hero").elements) == ("second", {"fire"})


@pytest.mark.parametrize(("subtype", "returns"), [("Mandiblor", True), ("Noble", False)])
def test_hive_amber(subtype, returns):
    reserves = {"subtypes": subtype, "effect": "sacrifice self: nothing"}
    game = use(battle([hero(), "Hive Amber", UNVEIL], [rival()], **reserves), "Hive Amber")
    assert (game.hive, game.first("Hero").gear) == (True, None)
    game.play("use Ally").resolve()
    if returns:
        assert "skip" in game.moves
        game.play("choose Hive Amber", "choose own Page")
    assert game.first("Page").gear == ("Hive Amber" if returns else None)
    assert "skip" not in game.moves


@pytest.mark.parametrize(("base", "damage"), [(15, 5), (10, 10)])
def test_kharall_husk_armor(base, damage):
    game = fight([hero(), "Kha'rall Husk Armor", "Jab"], [rival(), attack("Hit", base=base)])
    assert strike(game, "Jab", "Hit", "Jab").second("Rival").damage == damage
    assert strike(game, "Feint", "Jab").second("Rival").damage == damage + 5


def test_manual_of_vidav():
    game = strike(fight([hero(), "Manual of Vidav"], [rival(), SMASH]), "Feint", "Smash")
    assert use(game, "Manual of Vidav").first("Hero").damage == 15


def test_maxxors_torch():
    theirs = [rival(), creature("Fish", tribe="M'arrillian"), creature("Thrall", subtypes="Minion")]
    game = Duel([hero(subtypes="Minion"), "Maxxor's Torch", UNVEIL], theirs)
    use(game, "Maxxor's Torch")
    assert (game.seat, set(game.moves)) == ("second", {"choose own Fish", "choose own Thrall"})
    assert game.play("choose own Fish").second("Fish").damage == 25


def test_mindclasp():
    game = fight([hero(effect="exhaust power 5"), "Mindclasp"], [rival(), "Timeslow"])
    strike(game, "Feint", "Timeslow").play("target enemy Rival").resolve()
    assert game.second("Rival").damage == 5


def test_mindclasp_answers_only_the_opponents_location():
    bog = location("Bog", "at combat start: engaged creatures get -5 speed")
    game = fight([hero(), bog], [rival(), "Mindclasp"]).resolve()
    assert game.play("target enemy Hero").resolve().first("Hero").damage == 5
    assert fight([hero(), "Mindclasp", bog], [rival()]).settle().moves == ["strike Feint"]


def test_mirrors_of_misplacement():
    ours = [hero(), "Mirrors of Misplacement", UNVEIL, *numbered(attack, "Blow", 4)]
    game = Duel(ours, [rival(counters=1), mugic("Hum", "heal 5")]).resolve()
    cast(game.play("move Hero to 0"), "Hum", caster="Rival")
    game.play("choose Blow 1")
    assert (game.hand(0), game.discards(0)) == (["Blow 2", "Blow 3"], ["Blow 1"])


def test_parasite_tablet():
    nest = location("Nest", "Mandiblor get +5 energy; Noble get +10 energy")
    game = fight([hero(subtypes="Noble"), "Parasite Tablet", nest], [rival()])
    assert use(game, "Parasite Tablet").first("Hero").energy == 115


def test_phobia_tabard():
    game = fight([hero(), "Phobia Tabard"], [rival()]).settle()
    assert game.second("Rival").disciplines == (50, 50, 40, 40)


def test_plasma_pounder():
    cards = ["Plasma Pounder", TYPED["earth"], *numbered(location, "Place", 4)]
    assert "skip" not in strike(fight([hero(), *cards], [rival()]), "Earth").moves
    game = strike(fight([hero(elements="earth"), *cards], [rival()]), "Earth")
    assert "skip" in game.moves
    game.play("yes", "top Place 3")
    assert game.deck(0, "location") == ["Place 3", "Place 4", "Place 2"]


def test_reefshard():
    game = Duel([hero(), "Reefshard", UNVEIL], [rival(), CHIEF]).resolve()
    assert game.first("Hero").disciplines == (60,) * 4


def test_sinister_statuette():
    blows = [attack("Tap", base=10), attack("Hit", base=15)]
    game = strike(fight([hero(), "Sinister Statuette", *blows], [rival()]), "Tap", "Feint", "Hit")
    assert game.play("discipline wisdom").second("Rival").disciplines == (50, 50, 40, 50)


def test_the_pit_token():
    game = use(fight([hero(), "The Pit Token"], [rival()]), "The Pit Token", "target enemy Rival")
    assert (game.second("Rival").damage, game.first("Hero").power) == (10, 50)


@pytest.mark.parametrize(("base", "after"), [(15, (20, 0, True)), (20, (25, 20, False))])
def test_ulmars_bionic_steam_arms(base, after):
    game = fight([hero(), "Ulmar's Bionic Steam Arms", attack("Hit", base=base)], [rival()])
    own = strike(game, "Hit").first("Hero")
    assert (game.second("Rival").damage, own.damage, own.equipped) == after


def test_ulmars_projector():
    ours = [hero(effect="sacrifice self: nothing"), "Ulmar's Projector", UNVEIL]
    game = strike(battle(ours, [rival(), KILL]).play("move Hero to 3"), "Feint", "Kill")
    assert game.moves == ["space 1"]
    own = game.play("space 1").first("Hero")
    assert (own.alive, own.equipped, own.energy) == (True, False, 100)
    game = battle(ours, [rival()]).resolve().play("use Hero").resolve()
    assert "space 1" not in game.moves
    assert not game.first("Hero").alive
