"""The Silent Sands mugic."""

import pytest

from tests.games.chaotic.duel import attack, creature, location
from tests.games.chaotic.sets.bouts import SMASH, cast, hero, rival, strike
from tests.games.chaotic.sets.staging import (
    ALLY,
    BOLT,
    CLUB,
    GUARD,
    OASIS,
    RIVAL,
    board,
    clash,
    kin,
    mirage,
    stage,
    targets,
)

BARD = hero(counters=3, effect="casts for every tribe")


def test_armament_adagio():
    game = board([BARD, ALLY, "Armament Adagio"], [RIVAL, GUARD, CLUB, "Stick"])
    game.play("cast Armament Adagio with Hero", "target enemy Rival")
    assert targets(game) == {"enemy Guard"}
    game.play("target enemy Guard")
    assert (game.second("Rival").gear, game.second("Guard").gear) == ("Stick", "Club")


@pytest.mark.parametrize("held", [[CLUB], []])
def test_echoes_of_empty_hands(held):
    game = clash([BARD, CLUB, "Echoes of Empty Hands"], [RIVAL, *held])
    cast(game, "Echoes of Empty Hands", "enemy Rival")
    assert (game.second("Rival").gear, game.second("Rival").energy) == (None, 110)
    assert game.first("Hero").gear == "Club"


def test_fighters_fanfare():
    name = "Fighters' Fanfare"
    game = clash([BARD, name, "Jab"], [rival(effect="self takes 5 less from attacks"), SMASH])
    cast(game.play("strike Feint", "strike Smash"), name, "enemy Rival")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (0, 25)
    assert strike(game, "Feint", "Smash").first("Hero").damage == 30


def test_hymn_of_teleportation():
    name = "Hymn of Teleportation"
    game = cast(board([BARD, OASIS, "Field", name, name]), name).play("space 4").resolve()
    assert (game.mirage, game.location) == (("Oasis", 4), "Field")
    assert cast(game, name).play("yes", "space 1").mirage == ("Oasis", 1)


def test_melody_of_parasitic_mayhem():
    name = "Melody of Parasitic Mayhem"
    assert cast(clash([BARD, name]), name, "enemy Rival").second("Rival").infected
    game = clash([BARD, name, stage("activate hive, infect creatures")], [RIVAL, GUARD])
    cast(game, name, "enemy Rival")
    assert (game.second("Rival").damage, game.first("Hero").infected) == (10, True)
    assert (game.second("Rival").infected, game.second("Guard").infected) == (False, False)


def test_rhyme_of_the_reckless():
    game = clash([BARD, "Rhyme of the Reckless"], [RIVAL, SMASH])
    cast(game.play("strike Feint", "strike Smash"), "Rhyme of the Reckless", "burst 1")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (30, 30)
    assert strike(game, "Feint", "Smash").second("Rival").damage == 30


def test_song_of_desperation():
    dare = attack(
        "Dare", base=5, effect="check power 5: deal 10; challenge speed 0: deal 10, heal 5"
    )
    game = clash([BARD, "Song of Desperation", dare, stage("deal 10 to allied creatures")])
    strike(cast(game, "Song of Desperation", "own Hero"), "Dare")
    assert (game.first("Hero").energy, game.first("Hero").damage) == (130, 5)
    assert game.second("Rival").damage == 5


@pytest.mark.parametrize(("answer", "damage"), [("yes", 10), ("skip", 30)])
def test_song_of_the_dyad(answer, damage):
    game = board([BARD, "Song of the Dyad", stage("deal 20 to enemy creatures")], [RIVAL, BOLT])
    game.play("cast Song of the Dyad with Hero", "target enemy Rival")
    assert set(game.moves) == {"yes", "skip"}
    assert game.play(answer).resolve().second("Rival").damage == damage


def test_strain_of_ash():
    def played(tribe):
        first = [BARD | {"tribe": "UnderWorld"}, *kin(tribe), CLUB, CLUB, "Strain of Ash"]
        return cast(clash(first, [RIVAL, CLUB]), "Strain of Ash", "gear of enemy Rival")

    assert played("Danian").second("Rival").gear == "Club"
    game = played("UnderWorld")
    assert game.moves == ["choose gear of own UnderWorld"]
    game.play("choose gear of own UnderWorld")
    assert (game.second("Rival").gear, game.first("UnderWorld").gear) == (None, None)


def test_strain_of_clarity():
    name = "Strain of Clarity"
    game = cast(mirage(OASIS, 4, [BARD, name]), name).play("yes").resolve()
    assert (game.mirage, game.location, game.deck(0, "location")) == (None, "Field", ["Oasis"])
    game = board([BARD, OASIS, "Field"], [RIVAL, name, location("Moor")])
    cast(game, name, caster="Rival")
    assert (game.mirage, game.location, game.deck(0, "location")) == (None, "Field", ["Oasis"])
    assert cast(board([BARD, name, "Field", location("Moor")]), name).location == "Field"


def test_strain_of_expensive_delusions():
    name = "Strain of Expensive Delusions"
    game = mirage(OASIS, 3, [BARD, name], [RIVAL, GUARD, CLUB, CLUB]).play(f"cast {name} with Hero")
    (aim,) = game.moves
    game.play(aim)
    assert (game.second("Rival").gear, game.second("Guard").gear) == (None, "Club")
    assert (game.mirage, game.deck(0, "location")) == (None, ["Oasis"])


@pytest.mark.parametrize(
    ("cured", "last"), [(["own Hero"], ["skip"]), (["own Hero", "own Danian", "enemy Guard"], [])]
)
def test_strain_of_infection(cured, last):
    first = [BARD, *kin("Danian"), "Strain of Infection", stage("infect creatures")]
    game = cast(board(first, [RIVAL, GUARD]), "Strain of Infection", "own Danian")
    game.play(*(move for each in cured for move in ("yes", f"choose {each}")), *last)
    assert (game.first("Danian").counters, game.first("Hero").infected) == (len(cured), False)
    assert game.second("Rival").infected


def test_strain_of_the_tide():
    fallen = [creature(name, tribe="OverWorld") for name in ("Ally", "Page")]
    ruin = stage("destroy OverWorld creatures, deal 30 to creatures")
    game = board([BARD, *fallen, "Strain of the Tide", ruin], [RIVAL, *kin("OverWorld")])
    cast(game, "Strain of the Tide", "own Hero")
    game.play("yes", "choose own Ally", "yes", "choose own Page")
    assert (game.first("Hero").damage, game.banished(0), game.banished(1)) == (
        10,
        ["Ally", "Page"],
        [],
    )


def test_tune_of_xerium():
    ruin = stage("destroy gear of (Danian creatures)")
    game = board([BARD, *kin("Danian"), "Stick", CLUB, "Tune of Xerium", ruin])
    cast(game, "Tune of Xerium").play("choose gear of own Hero")
    assert game.moves == ["choose Club"]
    game.play("choose Club", "choose own Hero")
    assert (game.first("Hero").gear, game.first("Danian").gear) == ("Club", None)


def test_void_dirge():
    def played():
        first = [BARD, *kin("Danian"), "Void Dirge", stage("destroy Danian creatures")]
        game = board(first, [RIVAL, *kin("Danian"), "Stick", CLUB, BOLT])
        return cast(cast(game, "Bolt", "enemy Hero", caster="Rival"), "Void Dirge")

    game = played().play("yes", "choose enemy Danian", "choose Club", "choose Bolt")
    assert (game.banished(0), game.banished(1)) == ([], ["Bolt", "Club", "Danian"])
    game = played().play("skip", "choose own Danian")
    assert (game.banished(0), game.banished(1)) == (["Danian"], [])
    assert "move Hero to 3" in game.moves


def test_hymn_of_teleportation_places_an_opposing_mirage():
    name = "Hymn of Teleportation"
    game = board([hero(), OASIS], [BARD | {"name": "Rival"}, name, location("Moor")])
    cast(game, name, caster="Rival")
    while "space 4" in game.moves:
        game.play("space 4" if game.seat == "second" else "space 0").resolve()
    assert (game.mirage, game.location) == (("Oasis", 4), "Moor")
