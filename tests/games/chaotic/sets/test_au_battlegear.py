"""Alliances Unraveled's battlegear in play."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import (
    SMASH,
    battle,
    cast,
    duel,
    fight,
    hero,
    numbered,
    offered,
    rival,
    strike,
)
from tests.games.chaotic.skirmish import blow, elemental, spaces

BOLT = mugic("Bolt", "deal 10 to target creature")


def worn(name, **columns):
    return fight([hero(**columns), name], [rival()])


def reach(name, **columns):
    """Where the rearmost of six can go, with an empty space two steps away."""
    front = numbered(creature, "Friend", 5)
    game = Duel([*front, hero(**columns), *["Stick"] * 5, name], [rival()], "6v6")
    return spaces(game.play("move Friend 2 to 7"), "Hero")


@pytest.mark.parametrize(
    ("name", "element", "stat"),
    [
        ("Aquatic Familiar", "water", "wisdom"),
        ("Metabolic Overloader", "fire", "power"),
        ("Mysterious Clawblade", "air", "speed"),
        ("Quranium Pendant", "earth", "courage"),
    ],
)
def test_gear_that_expends_an_element(name, element, stat):
    move = f"use {name} of Hero"
    bearer = worn(name, elements=element).play(move).resolve().first("Hero")
    assert (getattr(bearer, stat), bearer.elements) == (100, set())
    assert move not in offered(worn(name))


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("Citadel Lodestone", "earth"),
        ("Orchis Undin", "water"),
        ("Sandstorm Shroud", "air"),
        ("Sun Chariot of Kehn-Sep", "fire"),
    ],
)
def test_gear_that_gives_an_element(name, element):
    assert worn(name).settle().first("Hero").elements == {element}


@pytest.mark.parametrize(("elements", "bonus"), [(None, 5), ("air", 0)])
def test_ankh_of_kehn_sep(elements, bonus):
    name, foe = "Ankh of Kehn-Sep", rival(elements=elements)
    assert blow(hero(), "Jab", name, foe=foe) == 5 + bonus
    game = cast(fight([hero(counters=1), name, BOLT], [foe]), "Bolt", "enemy Rival")
    assert game.second("Rival").damage == 10 + bonus


@pytest.mark.parametrize(("wisdom", "exposed"), [(49, False), (50, True)])
@pytest.mark.parametrize("move", ["cast Bolt with Rival", "use Rival"])
def test_azaia_mindprobe(wisdom, exposed, move):
    foe = rival(wisdom=wisdom, counters=1, effect="pay 1 counter: deal 5 to target creature")
    game = duel([hero(), "AZAIA Mindprobe"], [foe, BOLT]).play(move)
    assert ("target enemy Hero" in game.moves) == exposed


def test_bi_mowercycle():
    name = "Bi-Mowercycle"
    assert (reach(name), reach("Stick")) == ({4}, set())
    game = battle([hero(), name], [rival()]).play(f"use {name} of Hero", "target own Ally")
    assert 4 in spaces(game, "Ally")
    assert not game.first("Hero").equipped


@pytest.mark.parametrize(("elements", "bonus"), [(None, 0), ("fire; air", 10)])
def test_citadel_fragments(elements, bonus):
    bearer = worn("Citadel Fragments", elements=elements).first("Hero")
    assert (bearer.disciplines, bearer.energy) == ((50 + bonus,) * 4, 100 + bonus)


@pytest.mark.parametrize(
    ("check", "energy"),
    [("check power 50", 100), ("check power 55", 110), ("challenge speed 5", 110)],
)
def test_colstone(check, energy):
    game = fight([hero(), attack("Try", effect=f"{check}: deal 5")], [rival(), "Colstone"])
    assert strike(game, "Try").second("Rival").energy == energy


@pytest.mark.parametrize(("choice", "dealt"), [("fire", 15), ("water", 10)])
def test_double_edge(choice, dealt):
    game = fight([hero(elements="fire"), "Double Edge", elemental("fire")], [rival()])
    strike(game.play(f"element {choice}"), "Surge")
    assert (game.second("Rival").damage, game.first("Hero").damage) == (dealt, 5)


@pytest.mark.parametrize(("elements", "energy"), [("earth", 120), ("air", 110)])
def test_drilldozer(elements, energy):
    assert worn("Drilldozer, Customized Rig", elements=elements).first("Hero").energy == energy


def test_flameblade_of_seeryn():
    def hit(base, elements):
        first = [hero(elements=elements), "Flameblade of Seeryn", attack("Burn", base=base, fire=5)]
        return strike(fight(first, [rival(), "Stick"]), "Burn")

    assert not hit(25, "fire").play("target gear of enemy Rival").resolve().second("Rival").equipped
    assert hit(20, "fire").moves == hit(30, "air").moves == ["strike Feint"]


def test_hyperhover():
    game = fight([hero(counters=1), "Hyperhover", BOLT], [rival(), "Hyperhover"])
    assert game.play("cast Bolt with Hero").moves == ["target enemy Rival"]


@pytest.mark.parametrize(("subtypes", "member"), [("Kha'rall", True), ("Scout", False)])
@pytest.mark.parametrize("elements", ["water", "fire"])
def test_kharall_shard_of_the_staunch(subtypes, member, elements):
    guard = creature("Guard", subtypes=subtypes)
    second = [rival(elements=elements), guard, "Stick", "Kha'rall Shard of the Staunch"]
    game = Duel([hero(), "Feint"], second)
    guard = game.second("Guard")
    assert (guard.elements, guard.energy) == ({"water"}, 115 if member else 100)
    defends = "intercept Guard" in game.play("move Hero to 3").moves
    assert defends == (member and elements == "water")


@pytest.mark.parametrize(("elements", "left"), [("water", 20), ("air", 30)])
def test_orb_of_unda(elements, left):
    game = fight([hero(elements=elements), "Orb of Unda"], [rival(), SMASH])
    bearer = strike(game, "Feint", "Smash").play("use Orb of Unda of Hero").resolve().first("Hero")
    assert (bearer.counters, bearer.damage, bearer.equipped) == (1, left, False)


@pytest.mark.parametrize(("elements", "dealt"), [("fire", 20), ("air", 10)])
def test_phoenix_belt(elements, dealt):
    game = worn("Phoenix Belt", elements=elements)
    game.play("use Phoenix Belt of Hero", "target enemy Rival").resolve()
    assert (game.second("Rival").damage, game.first("Hero").equipped) == (dealt, False)


def test_pranker_tanker():
    game = battle([hero(), "Pranker Tanker"], [rival()]).settle()
    assert set(game.moves) == {"choose own Ally", "choose own Page"}
    before = game.first("Hero").space, game.first("Page").space
    game.play("choose own Page")
    assert (game.first("Page").space, game.first("Hero").space) == before


def test_scarab_of_khilai():
    drought = mugic("Drought", "creatures lose elements")
    first = [hero(elements="fire", counters=1), "Scarab of Khilai", drought]
    game = battle(first, [rival(elements="air")], elements="earth").play("move Hero to 3")
    cast(game, "Drought")
    assert (game.first("Hero").elements, game.second("Rival").elements) == ({"fire"}, {"air"})
    assert game.first("Ally").elements == set()


def test_skopolon():
    game = battle([hero(), "Skopolon", "Stick"], [rival(), gear("Secret")])
    assert game.moves == ["target gear of enemy Rival"]
    game.play("target gear of enemy Rival", "yes")
    assert not game.second("Rival").face_up
    assert "gear of second's Rival: shown" in game.story


@pytest.mark.parametrize(("elements", "opener"), [("air", "second"), ("fire", "first")])
def test_stormbird_statues(elements, opener):
    name = "Stormbird Statues"
    assert fight([hero()], [rival(elements=elements), name]).settle().seat == opener
    assert 5 in spaces(Duel([hero(), name], [rival()]), "Hero")
    assert 5 not in spaces(Duel([hero()], [rival()]), "Hero")


def test_trident_of_treachery():
    def hit(base, elements="fire"):
        first = [hero(elements=elements), "Trident of Treachery", attack("Burn", base=base, fire=5)]
        return strike(battle(first, [rival()]).play("move Hero to 3"), "Burn")

    game = hit(15).play("yes", "choose enemy Guard")
    assert (game.second("Rival").damage, game.second("Guard").damage) == (0, 10)
    assert hit(15).play("skip").second("Rival").damage == 20
    assert hit(10).moves == hit(20, "air").moves == ["strike Feint"]


@pytest.mark.parametrize(("elements", "value"), [(None, 50), ("fire; air", 30)])
def test_ulmanator(elements, value):
    game = fight([hero(elements="earth"), "Ulmanator"], [rival(elements=elements)])
    assert (game.second("Rival").disciplines, game.first("Hero").power) == ((value,) * 4, 50)


def test_varanohs():
    def reached(*effect):
        first = [hero(), creature("Pawn"), "Varanohs", location("Pit", *effect)]
        return spaces(Duel(first, [rival(), creature("Guard")]), "Hero")

    assert 5 in reached('on reveal: destroy creature named "Pawn"')
    assert 5 not in reached('on reveal: destroy creature named "Guard"')


def test_vlaric_shard():
    name = "Vlaric Shard, Relic of the Past"
    spare = numbered(attack, "Blow", 3)
    assert blow(hero(elements="earth"), "Jab", name, *spare) == 10
    assert blow(hero(), "Jab", name, *spare) == 5
    for whose, kept in (("own", False), ("enemy", True)):
        mix = mugic("Mix", f"shuffle {whose} attack deck")
        game = cast(fight([hero(counters=1), name, mix, *spare], [rival()]), "Mix")
        assert game.first("Hero").equipped == kept


@pytest.mark.parametrize(("base", "taken"), [(15, 15), (45, 20)])
def test_xerium_armor(base, taken):
    game = fight([hero(), attack("Hit", base=base)], [rival(), "Xerium Armor"])
    assert strike(game, "Hit").second("Rival").damage == taken


def test_double_edge_triggers_in_the_combats_of_others():
    dawn = location("Dawn", "on reveal: reveal gear")
    game = battle([hero(), "Stick", "Double Edge", dawn], [rival()]).play("move Hero to 3")
    assert "element fire" in game.settle().moves
