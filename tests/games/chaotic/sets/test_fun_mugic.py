"""The Forged Unity mugic."""

import pytest

from tests.games.chaotic.duel import creature, mugic
from tests.games.chaotic.sets.bouts import TYPED, cast, hero, offered, rival, strike
from tests.games.chaotic.sets.staging import (
    GUARD,
    OASIS,
    RIVAL,
    TRIBES,
    board,
    clash,
    gamble,
    kin,
    mirage,
    stage,
    targets,
)
from tests.games.chaotic.skirmish import casters, elemental

BARD = hero(counters=3, effect="casts for every tribe")


def test_adaptive_progression():
    name = "Adaptive Progression"
    game = clash([BARD, name], [RIVAL, "Jab", TYPED["air"]]).play("strike Feint", "strike Jab")
    assert f"cast {name} with Hero" not in offered(game)
    assert cast(game.play("strike Feint", "strike Air"), name, "burst 1").first("Hero").damage == 5


def test_denying_dirge():
    tonic = mugic("Tonic", "heal 10 to creatures, creatures get +10 energy", cost=0)
    first = [BARD, "Denying Dirge", tonic, stage("deal 20 to creatures")]
    game = board(first, [rival(effect="self gets +5 energy")])
    cast(cast(game, "Denying Dirge", "enemy Rival"), "Tonic")
    assert (game.second("Rival").damage, game.second("Rival").energy) == (20, 105)
    assert (game.first("Hero").damage, game.first("Hero").energy) == (10, 110)


def test_iflars_improvisation():
    game = clash([BARD, "Iflar's Improvisation", "Jab"], kin("Mipedian"))
    assert targets(game.play("cast Iflar's Improvisation with Hero")) == {"own Hero"}
    assert strike(game.play("target own Hero"), "Jab").second("Mipedian").damage == 35


def test_illusion_glissando():
    name = "Illusion Glissando"
    assert casters(board([BARD, name]), name) == set()
    game = mirage(OASIS, 4, [BARD, name]).play(f"cast {name} with Hero")
    (aim,) = game.moves
    assert game.play(aim, "space 1").mirage == ("Oasis", 1)


def test_intertwined_melody():
    name = "Intertwined Melody"
    game = clash([BARD, name], [rival(elements="fire, air"), GUARD]).play(f"cast {name} with Hero")
    assert targets(game) == {"enemy Rival"}
    foe = game.play("target enemy Rival", "element fire").second("Rival")
    assert (foe.elements, foe.disciplines) == ({"air"}, (20,) * 4)
    assert f"cast {name} with Hero" not in offered(clash([BARD | {"tribe": "UnderWorld"}, name]))


@pytest.mark.parametrize(
    ("tribe", "result"),
    [
        ("OverWorld", (110, 50, 10, 10)),
        ("UnderWorld", (100, 50, 15, 15)),
        ("Danian", (100, 70, 10, 10)),
        ("Mipedian", (100, 50, 20, 10)),
        ("Generic", (100, 50, 10, 10)),
    ],
)
def test_jig_of_reinforcement(tribe, result):
    first = [hero(tribe=tribe, counters=1, elements="fire"), elemental("fire")]
    game = cast(clash([*first, "Jig of Reinforcement"]), "Jig of Reinforcement", "own Hero")
    opening = strike(game, "Surge").second("Rival").damage
    later = strike(game, "Feint", "Surge").second("Rival").damage - opening
    assert (game.first("Hero").energy, *{*game.first("Hero").disciplines}, opening, later) == result


@pytest.mark.parametrize("tribe", TRIBES)
def test_monophone_mayhem(tribe):
    gifts = mugic("Gifts", "put 1 counter on creatures", cost=0)
    game = board([BARD, *kin(tribe), "Monophone Mayhem", gifts], [RIVAL, *kin(tribe)])
    cast(cast(game, "Monophone Mayhem").play(f"tribe {tribe}"), "Gifts")
    assert (game.first(tribe).counters, game.second(tribe).counters) == (0, 0)
    assert game.second("Rival").counters == 1


@pytest.mark.parametrize(("tribe", "count"), [("Danian", 2), ("Mipedian", 4)])
def test_ode_to_obscurity(tribe, count):
    first = [hero(tribe="Danian", counters=3), creature("Ally", tribe=tribe), "Ode to Obscurity"]
    game = board(first, [RIVAL, GUARD, creature("Scout")])
    picks = ["enemy Rival", "enemy Guard", "enemy Scout", "own Ally"][:count]
    game.play("cast Ode to Obscurity with Hero", "spend 2", *(f"choose {each}" for each in picks))
    assert "move Hero to 3" in game.moves
    assert (game.second("Guard").infected, game.first("Ally").infected) == (True, count == 4)
    assert game.first("Hero").counters == 1


def test_opus_opposed():
    first = [BARD, *kin("Danian", "Mipedian"), "Opus Opposed", stage("deal 30 to creatures")]
    game = cast(board(first, kin("OverWorld")), "Opus Opposed", "own Hero")
    assert game.first("Hero").damage == 20


def test_ostinato_of_obanemre():
    name = "Ostinato of Oban'emre"
    fallen = creature("Fallen", tribe="Danian", subtypes="Minion")
    first = [BARD, fallen, *kin("M'arrillian"), name, stage("destroy Danians")]
    game = board(first, [rival(subtypes="Minion"), fallen, *kin("Danian")])
    assert targets(game.play(f"cast {name} with Hero")) == {"own M'arrillian", "enemy Rival"}
    assert game.play("target enemy Rival").second("Rival").energy == 120


def test_skysong_arpeggio():
    game = clash([BARD, "Skysong Arpeggio", gamble("wisdom", 80)])
    strike(cast(game, "Skysong Arpeggio", "own Hero"), "Gamble")
    assert (game.first("Hero").wisdom, game.second("Rival").damage) == (80, 10)


def test_vidavs_voicing():
    game = board([BARD, "Vidav's Voicing"], kin("OverWorld")).play("cast Vidav's Voicing with Hero")
    assert targets(game) == {"own Hero"}
    assert game.play("target own Hero").first("Hero").energy == 120
