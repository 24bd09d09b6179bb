"""Alliances Unraveled's mugic in play."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import SMASH, battle, cast, duel, fight, hero, rival, strike
from tests.games.chaotic.skirmish import elemental, spaces

BOLT = mugic("Bolt", "deal 10 to target creature")
PIT = location("Pit", "on reveal: destroy Pawn creatures")
THORNS = location("Thorns", "on reveal: deal 40 to creatures")


def muge(**columns):
    return hero(**{"counters": 3, "effect": "casts for every tribe", **columns})


def pawn(name, elements=None):
    return creature(name, subtypes="Pawn", elements=elements)


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("Anthem of Stone", "earth"),
        ("Dischord of Flame", "fire"),
        ("Harmonics of Water", "water"),
        ("Howl of the Wind", "air"),
    ],
)
@pytest.mark.parametrize(("had", "dealt"), [(False, 10), (True, 15)])
def test_mugic_that_gives_an_element(name, element, had, dealt):
    game = fight([muge(elements=element if had else None), name, elemental(element)], [rival()])
    assert strike(cast(game, name, "own Hero"), "Surge").second("Rival").damage == dealt


def test_aegis_airia():
    game = fight([muge(), "Aegis Airia", SMASH], [rival(), SMASH, "Jab"]).play("strike Smash")
    strike(cast(game, "Aegis Airia", "burst 1"), "Smash")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (0, 0)
    strike(game, "Smash", "Jab")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (5, 30)


def test_ancestral_anthem():
    name = "Ancestral Anthem"
    game = Duel([muge(), pawn("Ally"), name, PIT], [rival()]).resolve()
    cast(game, name).play("choose own Ally")
    assert (game.hive, game.banished(0)) == (True, ["Ally"])
    assert not cast(duel([muge(), name], [rival()]), name).hive


def test_battlesong_of_depletion():
    name = "Battlesong of Depletion"
    game = cast(fight([muge(elements="air"), name], [rival(elements="fire; air")]), name)
    assert (game.first("Hero").elements, game.second("Rival").elements) == ({"air"}, set())


def test_battlesong_of_renewal():
    name = "Battlesong of Renewal"
    assert cast(duel([muge(), name, THORNS], [rival()]).resolve(), name).first("Hero").damage == 15


@pytest.mark.parametrize(
    ("moves", "damage", "energy"),
    [
        (["cast Boon with Rival"], 30, 115),
        (["use Rival"], 30, 115),
        (["move Hero to 1", "strike Feint", "strike Rest"], 40, 100),
    ],
)
def test_bonding_battlesong(moves, damage, energy):
    name, boon = "Bonding Battlesong", "heal 10, self gets +15 energy"
    foe = rival(counters=1, effect=f"pay 1 counter: {boon}")
    game = duel([muge(), name, THORNS], [foe, mugic("Boon", boon), attack("Rest", effect=boon)])
    cast(game.resolve(), name, "enemy Rival").play(*moves).resolve()
    assert (game.second("Rival").damage, game.second("Rival").energy) == (30, 115)
    assert (game.first("Hero").damage, game.first("Hero").energy) == (damage, energy)


@pytest.mark.parametrize(("elements", "dealt"), [("fire", 30), ("air", 20)])
def test_consuming_cacophony(elements, dealt):
    name = "Consuming Cacophony"
    game = cast(duel([muge(elements=elements), name], [rival()]), name, "enemy Rival")
    assert game.second("Rival").damage == dealt


def test_counterpoint_of_chaos():
    name, spark = "Counterpoint of Chaos", mugic("Spark", "creatures get fire")
    game = cast(cast(Duel([muge(), name, spark], [rival()]), name, "enemy Rival"), "Spark")
    assert (game.first("Hero").elements, game.second("Rival").elements) == ({"fire"}, set())


def test_decomposition():
    trial = attack("Try", base=5, effect="check power 5: deal 10; challenge power 5: deal 10")
    game = fight([muge(power=90), "Decomposition", trial], [rival()])
    assert strike(cast(game, "Decomposition", "own Hero"), "Try").second("Rival").damage == 5


def test_diminuendo():
    game = cast(duel([muge(), "Diminuendo"], [rival()]), "Diminuendo", "enemy Rival")
    assert game.second("Rival").values[:5] == [45, 45, 45, 45, 95]


@pytest.mark.parametrize(("types", "dealt"), [({}, 30), ({"fire": 0, "air": 5}, 10)])
def test_elemental_counterpoint(types, dealt):
    name = "Elemental Counterpoint"
    game = fight([muge(), name, attack("Hit", base=30, **types)], [rival()]).play("strike Hit")
    assert cast(game, name, "burst 1").second("Rival").damage == dealt


def test_empowering_encore():
    name = "Empowering Encore"
    first = [muge(), pawn("Ally", "fire"), pawn("Page", "air"), name, PIT]
    game = Duel(first, [rival(), pawn("Guard", "water")]).resolve()
    assert cast(game, name, "own Hero").first("Hero").elements == {"fire", "air"}


@pytest.mark.parametrize(("elements", "counters"), [("water", 1), ("air", 0)])
def test_fluid_fugue(elements, counters):
    game = duel([muge(elements=elements), "Fluid Fugue", THORNS], [rival()]).resolve()
    healed = cast(game, "Fluid Fugue", "enemy Rival").second("Rival")
    assert (healed.damage, healed.counters) == (15, counters)


@pytest.mark.parametrize(
    ("counters", "answers", "dealt", "left"),
    [(2, ["yes"], 10, 0), (2, ["skip"], 0, 1), (1, [], 0, 0)],
)
def test_interlude_of_interruption(counters, answers, dealt, left):
    name = "Interlude of Interruption"
    game = duel([muge(), name], [rival(counters=counters), BOLT])
    cast(game.play("cast Bolt with Rival", "target enemy Hero"), name, "burst 1")
    assert not answers or game.seat == "second"
    game.play(*answers).resolve()
    assert (game.first("Hero").damage, game.second("Rival").counters) == (dealt, left)


@pytest.mark.parametrize(("elements", "energy"), [("earth", 120), ("air", 110)])
def test_rocky_refrain(elements, energy):
    game = fight([muge(elements=elements), "Rocky Refrain"], [rival(elements="fire; air")])
    assert cast(game, "Rocky Refrain", "own Hero").first("Hero").energy == energy


@pytest.mark.parametrize(("elements", "dealt"), [(None, 0), ("fire; air; water", 30)])
def test_searing_symphony(elements, dealt):
    game = duel([muge(), "Searing Symphony"], [rival(elements=elements)])
    assert cast(game, "Searing Symphony", "enemy Rival").second("Rival").damage == dealt


@pytest.mark.parametrize("move", ["cast Bolt with Rival", "use Rival"])
def test_silent_requiem(move):
    def aimed(target):
        unseen = muge(tribe="Mipedian", effect="invisibility strike 5")
        foe = rival(counters=1, effect="pay 1 counter: deal 10 to target creature")
        return duel([unseen, "Silent Requiem"], [foe, BOLT]).play(move, f"target {target}")

    assert cast(aimed("enemy Hero"), "Silent Requiem", "burst 1").first("Hero").damage == 0
    assert "cast Silent Requiem with Hero" not in aimed("own Rival").moves


@pytest.mark.parametrize(("elements", "opener"), [("air", "second"), ("fire", "first")])
def test_sonata_of_storms(elements, opener):
    name = "Sonata of Storms"
    game = cast(duel([muge(elements=elements), name], [rival()]), name, "enemy Rival")
    assert game.play("move Hero to 1").settle().seat == opener
    game = cast(battle([muge(), name], [rival()]), name, "own Page")
    assert spaces(game, "Page") == {3, 4, 5}


def test_song_of_elemental_attunement():
    name, desert = "Song of Elemental Attunement", "on reveal: creatures lose elements"
    game = duel([muge(), name, location("Desert", desert)], [rival(elements="fire; air")]).resolve()
    assert game.second("Rival").elements == set()
    assert cast(game, name, "enemy Rival").second("Rival").elements == {"fire", "air"}


def test_song_of_translocation():
    name = "Song of Translocation"
    game = Duel([muge(), name], [rival()]).play(f"cast {name} with Hero")
    assert game.moves == ["target own Hero"]
    assert game.play("target own Hero", "space 5").first("Hero").space == 5


def test_swartbron_battlesong():
    name = "Swartbron Battlesong"
    sides = [muge(speed=30), name], [rival(power=10)]
    game = cast(fight(*sides), name)
    assert (game.first("Hero").energy, game.second("Rival").energy) == (130, 110)
    assert cast(duel(*sides), name).first("Hero").energy == 100


@pytest.mark.parametrize("moves", [["strike Smash"], ["cast Bolt with Hero", "target enemy Rival"]])
def test_symphony_of_shielding(moves):
    name = "Symphony of Shielding"
    game = battle([muge(), name, SMASH, BOLT], [rival()]).play("move Hero to 3", *moves)
    assert cast(game, name, "burst 1").second("Rival").damage == 0


def test_unbalancing_battlesong():
    name = "Unbalancing Battlesong"
    game = cast(fight([muge(), name], [rival()]), name)
    assert (game.first("Hero").energy, game.second("Rival").energy) == (115, 85)


def test_rocky_refrain_gives_one_gain():
    eager = muge(elements="earth", tribe="Danian", effect="when self gains energy: deal 5 to foe")
    game = fight([eager, "Rocky Refrain"], [rival(elements="fire")])
    assert cast(game, "Rocky Refrain", "own Hero").second("Rival").damage == 5


def test_aegis_airia_covers_a_creature_that_returns_later():
    again = mugic("Again", "destroy foe, revive chosen discarded creature, ready it", cost=0)
    first = [muge(), pawn("Ally"), PIT, "Aegis Airia", again, SMASH, SMASH]
    game = Duel(first, [rival(), creature("Guard"), "Feint"]).play("move Hero to 3", "strike Smash")
    cast(cast(game, "Aegis Airia", "burst 1"), "Again").play("choose own Ally", "space 2")
    assert strike(game.play("move Ally to 4"), "Smash").second("Guard").damage == 0
