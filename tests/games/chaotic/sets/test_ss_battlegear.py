"""The Silent Sands battlegear."""

import pytest

from tests.games.chaotic.duel import creature, mugic
from tests.games.chaotic.sets.bouts import SMASH, cast, hero, rival, strike
from tests.games.chaotic.sets.staging import (
    ALLY,
    BOLT,
    HERO,
    OASIS,
    RIVAL,
    SHIFT,
    ZAPPER,
    board,
    clash,
    hum,
    mirage,
    stage,
    targets,
    use,
)
from tests.games.chaotic.skirmish import blow, elemental

CONJUROR = creature("Ally", subtypes="Conjuror")
REVEAL = stage("reveal gear")


def test_challor():
    decks = [ZAPPER, BOLT], [RIVAL, "Challor"]
    assert targets(board(*decks).play("use Zapper")) == {"own Zapper"}
    assert "enemy Rival" in targets(board(*decks).play("cast Bolt with Zapper"))


@pytest.mark.parametrize("card", ["Jab", "Smash"])
def test_entropy_modulator(card):
    game = clash([HERO, "Entropy Modulator", "Jab", SMASH]).play(f"strike {card}")
    use(game, "Entropy Modulator of Hero", "burst 1")
    assert (game.second("Rival").damage, game.first("Hero").gear) == (15, None)


def test_heptadds_crown():
    game = board([ZAPPER, HERO, "Heptadd's Crown", hum("Danian"), BOLT])
    assert cast(game, "Hum", caster="Zapper").first("Zapper").damage == 10
    assert use(game, "Zapper", "enemy Rival").first("Zapper").damage == 20
    assert cast(game, "Bolt", "enemy Rival").first("Zapper").damage == 20


def test_hunters_lure():
    game = clash([HERO, "Hunter's Lure"]).play("use Hunter's Lure of Hero", "space 0")
    assert (game.first("Hero").space, game.second("Rival").space) == (0, 0)
    assert (game.first("Hero").gear, game.moves) == (None, ["strike Feint"])


@pytest.mark.parametrize("aim", ["gear", "unengaged creatures"])
def test_lightning_canister(aim):
    smite = mugic("Smite", f"destroy allied {aim}", cost=0)
    cards = [HERO, ALLY, "Stick", "Lightning Canister", smite]
    game = clash([*cards, REVEAL])
    assert game.first("Ally").energy == 105
    assert targets(cast(game, "Smite")) == {"own Hero", "enemy Rival"}
    assert game.play("target enemy Rival").second("Rival").damage == 5
    assert cast(clash(cards), "Smite").moves == ["strike Feint"]


def test_ravita_flower():
    game = clash([HERO, CONJUROR, "Ravita Flower"])
    assert game.first("Hero").energy == 105
    assert targets(game.play("use Ravita Flower of Hero")) == {"own Ally"}
    game.play("target own Ally")
    assert (game.first("Ally").counters, game.first("Hero").gear) == (2, None)


def test_reality_field_generator():
    cards = [HERO, "Reality Field Generator", mugic("Show", "reveal gear", cost=0)]
    game = cast(mirage(OASIS, 2, cards), "Show")
    assert game.play("move Hero to 2").resolve().mirage is None
    assert "Oasis" in game.deck(0, "location")
    game = cast(mirage(OASIS, 2, [*cards, mugic("Hop", "relocate caster", cost=0)]), "Show")
    assert cast(game, "Hop").play("space 2").resolve().mirage is None
    game = cast(board([*cards, OASIS, "Field", SHIFT]), "Show").play("cast Shift with Hero")
    assert set(game.moves) == {f"space {space}" for space in (0, 2, 3, 4, 5)}


def test_the_doomhammer():
    name = "The Doomhammer"
    foes = (rival(tribe=tribe) for tribe in ("UnderWorld", "Danian", "Mipedian"))
    assert [blow(HERO, "Jab", name, foe=foe) for foe in foes] == [10, 10, 5]
    for tribe, damage, power in [("Danian", 15, 50), ("UnderWorld", 10, 100)]:
        bearer = hero(tribe=tribe, elements="earth")
        assert blow(bearer, elemental("earth"), name) == damage
        assert clash([bearer, name]).first("Hero").power == power


@pytest.mark.parametrize(
    ("subtypes", "result"), [("Warbeast", (110, 5, 10)), ("Scout", (105, 0, 5))]
)
def test_warbeast_power_leash(subtypes, result):
    first = [hero(subtypes=subtypes), CONJUROR, "Warbeast Power Leash", "Jab"]
    game = strike(clash(first, [rival(subtypes="Conjuror")]), "Jab")
    bearer = game.first("Hero")
    assert (bearer.energy, bearer.damage, game.second("Rival").damage) == result


@pytest.mark.parametrize(
    ("bearer", "result"),
    [({"tribe": "Mipedian"}, ({"air"}, 0)), ({"subtypes": "Conjuror"}, (set(), 5))],
)
def test_wind_whip(bearer, result):
    first = [hero(subtypes="Warbeast"), creature("Ally", **bearer), "Stick", "Wind Whip", REVEAL]
    game = strike(clash(first, [rival(subtypes="Warbeast")]), "Feint", "Feint")
    assert (game.first("Ally").elements, game.first("Hero").damage) == result
    assert game.second("Rival").damage == 0
