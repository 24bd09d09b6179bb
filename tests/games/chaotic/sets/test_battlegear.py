"""Dawn of Perim battlegear."""

import pytest

from simulator.games.chaotic.cards.attributes import ELEMENTS
from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.scenes import (
    ALL_ELEMENTS,
    ALLY,
    bolt,
    changes,
    extras,
    fight,
    foe,
    full_board,
    offered,
    open_board,
    reach,
    skirmish,
    two_blows,
)

WALLOP = attack("Wallop", base=20)
FINISHER = attack("Finisher", base=200)
UNVEIL = location("Market", "on reveal: reveal gear")

# For a plain bearer, which has 50 in each discipline.
BOOSTS = {
    "Aqua Shield": {"energy": 5},
    "Dragon Pulse": {"courage": 25},
    "Elixir of Tenacity": {"courage": 10, "speed": 10, "energy": 10},
    "Gauntlets of Might": {"power": 25},
    "Mipedian Cactus": {"wisdom": 15},
    "Mowercycle": {"speed": 25},
    "Nexus Fuse": {"energy": 5},
    "Prism of Vacuity": {"energy": 5},
    "Ring of Na'arin": {"power": 10, "wisdom": 10, "energy": 10},
    "Riverland Star": {"courage": 15},
    "Staff of Wisdom": {"wisdom": 25},
    "Stone Mail": {"energy": 50},
    "Talisman of the Mandiblor": {"speed": 15},
    "Whepcrack": {"power": 15},
}
GIVES_ELEMENT = {
    "Cyclance": "air",
    "Diamond of Vlaric": "earth",
    "Liquilizer": "water",
    "Pyroblaster": "fire",
}
ELEMENT_BONUS = {
    "Torrent Krinth": "water",
    "Torwegg": "air",
    "Viledriver": "fire",
    "Vlaric Shard": "earth",
    "Whepcrack": "fire",
}


def bearer(**columns):
    return creature("Bearer", **columns)


def revealed(name, allies=(), **columns):
    """The gear is face up before any move."""
    return skirmish([bearer(**columns), *allies], [name, UNVEIL]).resolve()


@pytest.mark.parametrize("name", BOOSTS)
def test_boosts_count_once_revealed(name):
    game = skirmish([bearer(), ALLY], [name, "Jab"], enemy_cards=["Feint"])
    assert changes(game.first("Bearer")) == {}
    game.play("move Bearer to 3").settle()
    assert changes(game.first("Bearer")) == BOOSTS[name]
    assert changes(game.first("Ally")) == changes(game.second("Foe")) == {}


@pytest.mark.parametrize(
    ("name", "stat"), [("Elixir of Tenacity", "power"), ("Ring of Na'arin", "courage")]
)
def test_energy_needs_fifty_in_a_discipline(name, stat):
    weak = revealed(name, **{stat: 45}).first("Bearer")
    disciplines = {key: gain for key, gain in BOOSTS[name].items() if key != "energy"}
    assert changes(weak) == disciplines | {stat: -5}
    boost = mugic("Boost", f"self gets +5 {stat}")
    game = fight(bearer(counters=1, **{stat: 45}), [name, "Jab", boost])
    assert game.play("cast Boost with Bearer").resolve().first("Bearer").energy == 110


@pytest.mark.parametrize("name", GIVES_ELEMENT)
def test_sacrifice_for_an_element_until_combat_ends(name):
    assert not offered(skirmish([bearer()], [name]), f"use {name} of Bearer")
    game = fight(bearer(), [name, FINISHER])
    assert game.first("Bearer").elements == set()
    now = game.play(f"use {name} of Bearer").resolve().first("Bearer")
    assert (now.elements, now.equipped) == ({GIVES_ELEMENT[name]}, False)
    game.play("strike Finisher").settle()
    assert (game.seat, game.first("Bearer").elements) == ("first", set())


@pytest.mark.parametrize("name", ELEMENT_BONUS)
def test_element_bonus(name):
    adept = bearer(tribe="UnderWorld", elements=ALL_ELEMENTS)
    for element in ELEMENTS:
        blow = 15 if element == ELEMENT_BONUS[name] else 10
        assert two_blows(fight(adept, [name, bolt(element)]), "Bolt") == (blow, blow), element
    game = fight(bearer(tribe="UnderWorld"), [name, bolt(ELEMENT_BONUS[name])])
    assert two_blows(game, "Bolt") == (5, 5)


def test_whepcrack_has_no_bonus_for_other_tribes():
    game = fight(bearer(tribe="OverWorld", elements="fire"), ["Whepcrack", bolt("fire")])
    assert two_blows(game, "Bolt") == (10, 10)


def test_aqua_shield():
    game = fight(bearer(), ["Aqua Shield", WALLOP]).play("strike Wallop").resolve()
    game.play("use Aqua Shield of Bearer", "target enemy Foe").resolve()
    assert game.second("Foe").damage == 5
    assert (game.first("Bearer").equipped, changes(game.first("Bearer"))) == (False, {})


def test_nexus_fuse():
    game = revealed("Nexus Fuse").play("use Nexus Fuse of Bearer", "target enemy Foe").resolve()
    assert game.second("Foe").damage == 15
    assert (game.first("Bearer").equipped, changes(game.first("Bearer"))) == (False, {})


def test_prism_of_vacuity():
    game = revealed("Prism of Vacuity").play("use Prism of Vacuity of Bearer", "target enemy Foe")
    assert changes(game.resolve().second("Foe")) == {"power": -20}
    assert (game.first("Bearer").equipped, changes(game.first("Bearer"))) == (False, {})


def test_mugicians_lyre():
    game = revealed("Mugician's Lyre", [ALLY]).play("use Mugician's Lyre of Bearer").resolve()
    assert (game.first("Bearer").counters, game.first("Bearer").equipped) == (1, False)
    assert game.first("Ally").counters == 0


def test_flux_bauble():
    places = [location(name) for name in ("Alp", "Bay", "Cove", "Dell")]
    game = fight(bearer(), ["Flux Bauble", "Jab", *places]).settle()
    assert set(game.moves) == {"top Bay", "top Cove"}
    assert game.play("top Cove").deck(0, "location") == ["Cove", "Dell", "Bay"]
    game = fight(ALLY, ["Stick", "Flux Bauble", "Jab", *places], allies=[bearer()])
    assert game.settle().moves == ["strike Jab"]


def test_orb_of_foresight():
    blows = [attack(name) for name in ("Axe", "Bash", "Chop", "Dart", "Elbow", "Flail")]
    game = fight(bearer(), ["Orb of Foresight", *blows]).settle()
    assert set(game.moves) == {"top Chop", "top Dart", "top Elbow"}
    game.play("top Dart", "bottom Elbow").settle()
    assert set(game.moves) == {"strike Axe", "strike Bash", "strike Dart"}
    assert game.deck(0, "attack") == ["Flail", "Elbow", "Chop"]


def test_mipedian_cactus():
    name, move = "Mipedian Cactus", "use Mipedian Cactus of Bearer"
    assert reach(revealed(name, tribe="Mipedian", counters=1), "Bearer") == {3, 4}
    game = revealed(name, tribe="Mipedian", counters=1).play(move)
    assert (reach(game, "Bearer"), game.first("Bearer").counters) == ({3, 4, 5}, 0)
    assert game.first("Bearer").equipped
    assert not offered(revealed(name, tribe="Mipedian"), move)
    assert not offered(revealed(name, tribe="Danian", counters=1), move)


def test_phobia_mask():
    game = fight(bearer(), ["Phobia Mask", "Jab"]).settle()
    assert changes(game.second("Foe")) == {"courage": -10, "power": -10}
    assert changes(game.first("Bearer")) == changes(game.second("Extra 0")) == {}


@pytest.mark.parametrize(
    ("tribe", "has", "strikes", "damage"),
    [
        ("OverWorld", "water", "water", 15),
        ("OverWorld", "fire", "water", 20),
        ("OverWorld", ALL_ELEMENTS, "fire", 20),
        ("UnderWorld", "water", "water", 20),
    ],
)
def test_riverland_star(tribe, has, strikes, damage):
    cards = ["Riverland Star", "Feint", bolt(strikes)]
    game = fight(bearer(tribe=tribe, elements=has), cards, enemy_cards=[WALLOP])
    game.play("strike Feint", "strike Wallop", "strike Bolt").settle()
    assert game.first("Bearer").damage == damage


def test_riverland_star_ignores_the_foes_water_damage():
    wearer, enemy = bearer(tribe="OverWorld"), foe(tribe="OverWorld", elements="water")
    game = fight(wearer, ["Riverland Star", "Jab"], enemy, [bolt("water")])
    game.play("strike Jab", "strike Bolt").settle()
    assert (game.first("Bearer").damage, game.second("Foe").damage) == (10, 5)


def test_skeletal_steed():
    game = full_board(bearer(), "Skeletal Steed")
    assert game.first("Bearer").face_up
    assert reach(game, "Bearer") == {6, 7, 8, 9, 10}
    assert reach(open_board(bearer(), "Skeletal Steed"), "Bearer") == {1, 2, 3, 4, 5}


def test_windstrider():
    game = full_board(bearer(), "Windstrider")
    assert game.first("Bearer").face_up
    assert reach(game, "Bearer") == {6, 7}
    assert reach(open_board(bearer(), "Windstrider"), "Bearer") == set(range(1, 9))


@pytest.mark.parametrize(("name", "damage"), [("Spectral Viewer", 5), ("Stick", 20)])
def test_spectral_viewer(name, damage):
    game = fight(bearer(), [name, "Feint"], foe(effect="invisibility strike 15"), ["Jab"])
    assert game.play("strike Feint", "strike Jab").settle().first("Bearer").damage == damage

    cloak = mugic("Cloak", "self gets invisibility strike 15")
    game = fight(bearer(), [name, "Feint"], foe(counters=1), ["Jab", cloak])
    game.play("strike Feint").resolve().play("cast Cloak with Foe", "strike Jab")
    assert game.settle().first("Bearer").damage == damage


def test_spectral_viewer_takes_surprise_and_spares_its_bearer():
    ghost, enemy = bearer(effect="invisibility strike 10"), foe(effect="invisibility surprise")
    assert two_blows(fight(ghost, ["Spectral Viewer", "Jab"], enemy)) == (15, 5)
    assert fight(bearer(), ["Spectral Viewer", "Jab"], enemy).settle().moves == ["strike Jab"]


def test_spectral_viewer_does_nothing_in_an_allys_fight():
    cards = ["Stick", "Spectral Viewer", "Jab", UNVEIL]
    game = fight(ALLY, cards, foe(effect="invisibility surprise"), allies=[bearer()])
    assert game.settle().moves == ["strike Feint"]


def test_stone_mail_holds_its_bearer_still():
    assert reach(skirmish([bearer()], ["Stone Mail"]), "Bearer") == {3, 4}
    assert reach(revealed("Stone Mail"), "Bearer") == set()


def test_stone_mail_adds_to_all_damage():
    zap = mugic("Zap", "deal 10 to target creature")
    enemy = foe(counters=2, effect="pay 1 counter: deal 10 to target creature")
    game = fight(bearer(), ["Stone Mail", "Jab"], enemy, ["Jab", zap])
    for move, damage in (("cast Zap with Foe", 15), ("use Foe", 30)):
        assert game.play(move, "target enemy Bearer").resolve().first("Bearer").damage == damage
    game.play("strike Jab", "strike Jab").settle()
    assert (game.first("Bearer").damage, game.second("Foe").damage) == (40, 5)


def test_stone_mail_leaves_no_abilities():
    gifted = bearer(counters=2, effect="strike 10; intimidate power 10; pay 1 counter: heal 5")
    hone = mugic("Hone", "self gets strike 20 and +5 speed")
    game = fight(gifted, ["Stone Mail", "Jab", hone]).play("cast Hone with Bearer")
    assert not offered(game, "use Bearer")
    assert (changes(game.second("Foe")), game.first("Bearer").speed) == ({}, 55)
    assert two_blows(game) == (5, 5)


def test_talisman_of_the_mandiblor():
    name = "Talisman of the Mandiblor"
    move = f"use {name} of Bearer"
    fallen = [
        creature(caste, tribe="Danian", subtypes=caste, effect="sacrifice self: activate hive")
        for caste in ("Mandiblor", "Noble")
    ]
    army = [bearer(tribe="Danian"), *fallen, *extras(3)]
    game = Duel([*army, name, UNVEIL], extras(6), "6v6").resolve()
    game.play("use Mandiblor", "use Noble").resolve()
    assert game.play(move).resolve().moves == ["choose own Mandiblor"]
    assert set(game.play("choose own Mandiblor").moves) == {"space 3", "space 4", "space 5"}
    back = game.play("space 3").first("Mandiblor")
    assert (back.alive, back.space, game.first("Bearer").alive) == (True, 3, False)
    game = revealed(name, fallen, tribe="OverWorld").play("use Mandiblor").resolve()
    assert not offered(game, move)
