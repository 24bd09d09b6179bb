"""Zenith of the Hive's mugic and battlegear."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import ELEMENTS, SMASH, cast, hero, numbered, strike
from tests.games.chaotic.skirmish import casters, elemental, fight, spaces

ALLY = creature("Ally")
FOE = creature("Foe")
BLOWS = numbered(attack, "Blow", 6)
NEST = location("Nest", "on reveal: activate hive")
DAWN = location("Dawn", "on reveal: reveal gear")
COUNTER = creature("Counter", effect="self gets +5 energy per allied Mandiblor")


def bard(tribe="Generic", **columns):
    return hero(tribe=tribe, counters=3, **columns)


def spell(effect):
    return mugic("Spell", effect, cost=0)


def targets(game):
    return {move.removeprefix("target ") for move in game.moves}


def test_cascading_rondo():
    game = fight([bard("UnderWorld"), "Cascading Rondo", *BLOWS], [FOE, "Feint"])
    cast(strike(game, "Blow 1"), "Cascading Rondo")
    assert game.deck(0, "attack") == ["Blow 1"]
    assert game.discards(0) == ["Blow 4", "Blow 5", "Blow 6"]


@pytest.mark.parametrize(("subtypes", "damage"), [("Muge", 15), ("Scout", 5)])
def test_casters_warsong(subtypes, damage):
    game = Duel([bard(subtypes=subtypes), "Casters' Warsong"], [FOE])
    assert cast(game, "Casters' Warsong", "enemy Foe").second("Foe").damage == damage


def test_chorus_of_cothica():
    game = Duel([bard(), creature("Ally", counters=1), "Chorus of Cothica", "Swarm Song"], [FOE])
    assert casters(game, "Swarm Song") == set()
    assert casters(cast(game, "Chorus of Cothica", "own Ally"), "Swarm Song") == {"Ally"}


@pytest.mark.parametrize(
    ("name", "tribe", "wisdom"),
    [
        ("Composition of Concentration", "OverWorld", 80),
        ("Dissonance of Distraction", "UnderWorld", 20),
    ],
)
def test_mugic_that_changes_a_discipline(name, tribe, wisdom):
    game = cast(Duel([bard(tribe), name], [FOE]), name, "enemy Foe").play("discipline wisdom")
    assert game.second("Foe").disciplines == (50, 50, wisdom, 50)


@pytest.mark.parametrize(
    ("name", "tribe", "power"),
    [("Momental Virtuosity", "OverWorld", 100), ("Serenade of Subordinance", "UnderWorld", 0)],
)
def test_mugic_that_changes_two_disciplines(name, tribe, power):
    game = cast(Duel([bard(tribe), name], [FOE]), name, "enemy Foe", "enemy Foe")
    assert "discipline power" not in game.play("discipline power").moves
    assert game.play("discipline speed").second("Foe").disciplines == (50, power, 50, 100)


def test_danian_element_choral():
    name = "Danian Element Choral"
    own = [bard("Danian", elements="fire"), creature("Ally", elements="air"), name]
    game = cast(Duel(own, [creature("Foe", elements="water")]), name, "own Hero")
    assert (game.first("Hero").elements, game.first("Ally").elements) == ({"fire", "air"}, {"air"})


def test_elemental_denial():
    foe = creature("Foe", elements="fire, air, water")
    game = Duel([bard("UnderWorld"), "Elemental Denial"], [foe])
    game.play("cast Elemental Denial with Hero", "target enemy Foe", "spend 2")
    game.play("element fire", "element water")
    assert (game.second("Foe").elements, game.first("Hero").counters) == ({"air"}, 1)


def test_elemental_elegy():
    name = "Elemental Elegy"
    game = cast(Duel([bard("Danian", elements="air"), ALLY, name], [FOE]), name, "own Hero")
    assert game.play("element air").first("Hero").elements == set()
    assert spaces(game, "Hero")
    game = cast(Duel([bard("Danian"), ALLY, name], [FOE]), name, "own Hero")
    assert spaces(game, "Hero") == set()


@pytest.mark.parametrize(("whose", "side"), [("own", 0), ("enemy", 1)])
def test_forgotten_origins(whose, side):
    rest = [creature("Straw", subtypes="Straw"), "Stick", "Stick", spell("destroy Straw")]
    game = Duel([bard(), *rest, "Forgotten Origins"], [FOE, *rest])
    cast(cast(game, "Spell"), "Spell", caster="Foe")
    cast(game, "Forgotten Origins", f"{whose} attack deck")
    assert (game.banished(side), game.banished(1 - side)) == (["Spell", "Stick", "Straw"], [])


@pytest.mark.parametrize(("held", "face_up"), [("Stick", True), ("Windstrider", False)])
def test_gear_glissando(held, face_up):
    game = Duel([bard("Mipedian"), "Gear Glissando"], [FOE, held])
    assert cast(game, "Gear Glissando", "gear of enemy Foe").second("Foe").face_up == face_up


def test_hive_destruction():
    game = Duel([bard("UnderWorld"), "Hive Destruction", NEST], [FOE]).resolve()
    assert game.hive
    assert not cast(game, "Hive Destruction").hive


@pytest.mark.parametrize(("answer", "counters", "hand"), [("yes", 2, 1), ("skip", 3, 0)])
def test_hive_unsung(answer, counters, hand):
    game = Duel([bard("Danian"), "Hive Unsung", NEST], [FOE]).resolve()
    game.play("cast Hive Unsung with Hero", answer).resolve()
    assert (game.hive, game.first("Hero").counters) == (False, counters)
    assert game.mugic_in_hand(0) == ["Hive Unsung"] * hand


@pytest.mark.parametrize(("second", "infected"), [("target own Hero", True), ("skip", False)])
def test_infectious_melody(second, infected):
    game = Duel([bard("Danian"), "Infectious Melody"], [FOE])
    game.play("cast Infectious Melody with Hero", "target enemy Foe")
    assert targets(game) == {"own Hero", "skip"}
    game.play(second).resolve()
    assert (game.second("Foe").infected, game.first("Hero").infected) == (True, infected)


def test_melodic_might():
    game = cast(Duel([bard("Mipedian"), "Melodic Might", *BLOWS], [FOE]), "Melodic Might")
    game.play("choose Blow 1", "choose Blow 4")
    assert (game.hand(0), game.discards(0)) == (["Blow 2", "Blow 3"], ["Blow 1", "Blow 4"])


def test_melody_of_the_meek():
    name = "Melody of the Meek"
    own = [bard(), name, spell("deal 15 to enemy creatures"), SMASH, "Jab"]
    game = fight(own, [creature("Foe", energy=30), "Feint"]).play(f"cast {name} with Hero")
    assert targets(game) == {"enemy Foe"}
    game.play("target enemy Foe").resolve()
    assert strike(game, "Smash", "Feint", "Jab").second("Foe").damage == 15
    assert cast(game, "Spell").second("Foe").damage == 25


@pytest.mark.parametrize("element", ELEMENTS)
def test_prelude_of_protection(element):
    name = "Prelude of Protection"
    game = Duel([bard("OverWorld"), name, "Jab"], [creature("Foe", elements=element)])
    cast(game, name, "own Hero")
    assert game.play("move Hero to 3").settle().first("Hero").energy == 110


def test_purge_dirge():
    plague = location("Plague", "on reveal: infect creatures")
    own = [bard("Danian", subtypes="Mandiblor"), ALLY, "Purge Dirge", plague]
    game = Duel(own, [creature("Foe", subtypes="Mandiblor")]).resolve()
    foe = cast(game, "Purge Dirge", "enemy Foe").second("Foe")
    assert (foe.damage, foe.infected, game.first("Ally").infected) == (20, False, False)


@pytest.mark.parametrize(("energy", "hand"), [(30, 1), (35, 0)])
def test_recurring_rescue(energy, hand):
    name, hail = "Recurring Rescue", location("Hail", "on reveal: deal 15 to creatures")
    game = Duel([bard("OverWorld"), name, hail], [creature("Foe", energy=energy)]).resolve()
    assert cast(game, name, "enemy Foe").second("Foe").damage == 5
    assert game.mugic_in_hand(0) == [name] * hand


def test_song_of_encompassing():
    game = Duel([bard("Danian"), COUNTER, "Song of Encompassing"], [COUNTER])
    cast(game, "Song of Encompassing")
    assert (game.first("Counter").energy, game.second("Counter").energy) == (110, 100)


@pytest.mark.parametrize(("elements", "energy"), [("fire, air", 120), ("earth, air", 110)])
def test_song_of_resilience(elements, energy):
    own = [bard("Danian", elements="fire, air"), "Song of Resilience", "Jab"]
    game = cast(Duel(own, [creature("Foe", elements=elements)]), "Song of Resilience", "own Hero")
    assert game.play("move Hero to 3").settle().first("Hero").energy == energy


def test_song_of_shelter():
    game = Duel([bard("Mipedian"), "Song of Shelter", "Decrescendo"], ["Agitos"])
    assert targets(game.play("cast Song of Shelter with Hero")) == {"own Hero"}
    game.play("target own Hero").resolve().play("cast Decrescendo with Hero")
    assert targets(game) == {"enemy Agitos"}
    assert targets(game.play("target enemy Agitos", "use Agitos")) == {"own Agitos"}


def test_switch_riff():
    kin = creature("Kin", tribe="Mipedian")
    game = Duel([bard("Mipedian"), ALLY, kin, "Switch Riff"], [kin])
    assert targets(game.play("cast Switch Riff with Hero")) == {"own Hero", "own Kin"}
    game.play("target own Hero", "target own Kin").resolve()
    assert (game.first("Hero").space, game.first("Kin").space) == (0, 1)


@pytest.mark.parametrize(("card", "infected"), [("Jab", True), ("Feint", False)])
def test_danian_carapace(card, infected):
    game = fight([hero(), "Danian Carapace", card], [FOE, "Feint"])
    assert strike(game, card).second("Foe").infected == infected


@pytest.mark.parametrize("name", ["Danian Carapace", "Ur-Shard"])
def test_gear_that_passes_to_the_victor(name):
    game = fight([hero(), "Stick", SMASH], [creature("Foe", energy=30), ALLY, name])
    assert strike(game, "Smash").first("Hero").gear == name
    own = [hero(), "Stick", "Jab", DAWN, spell("destroy enemy unengaged creatures")]
    game = cast(fight(own, [FOE, ALLY, "Stick", name]), "Spell")
    assert (game.first("Hero").gear, game.second("Foe").gear) == ("Stick", "Stick")


def test_ur_shard():
    game = fight([hero(elements="earth"), "Ur-Shard", elemental("earth")], [FOE, "Feint"])
    strike(game, "Surge")
    assert (game.second("Foe").damage, game.first("Hero").damage) == (15, 5)


@pytest.mark.parametrize(("subtypes", "elements"), [("Elementalist", {"air"}), ("Muge", set())])
def test_elementalist_pauldrons(subtypes, elements):
    own = [hero(subtypes=subtypes), creature("Ally", elements="air"), "Elementalist Pauldrons"]
    bearer = fight([*own, "Jab"], [creature("Foe", elements="fire")]).first("Hero")
    assert (bearer.energy, bearer.power, bearer.elements) == (105, 65, elements)


@pytest.mark.parametrize(("elements", "energy"), [("fire", 120), ("air", 100)])
def test_ice_cloak(elements, energy):
    game = fight([hero(), "Ice Cloak", "Jab"], [creature("Foe", elements=elements)])
    assert game.first("Hero").energy == energy


@pytest.mark.parametrize(("place", "energy"), [(NEST, 105), ("Field", 100)])
def test_mandiblor_crown(place, energy):
    game = fight([hero(), COUNTER, "Mandiblor Crown", place, "Jab"], [FOE])
    assert (game.first("Hero").energy, game.first("Counter").energy) == (energy, 105)


def test_scouts_monocular():
    def engaged(subtypes):
        own = [bard(subtypes=subtypes), "Scout's Monocular", "Jab"]
        return fight(own, [FOE, ALLY, "Stick", "Stick"])

    game = engaged("Muge")
    assert (game.first("Hero").energy, game.first("Hero").wisdom) == (105, 65)
    assert game.moves == ["strike Jab"]
    game = engaged("Scout").play("use Scout's Monocular of Hero")
    assert targets(game) == {"gear of enemy Ally"}
    game.play("target gear of enemy Ally").resolve()
    assert (game.second("Ally").face_up, game.first("Hero").counters) == (True, 2)


@pytest.mark.parametrize("base", [5, 30])
def test_stingblade_prototype(base):
    hit = attack("Hit", base=base)
    game = fight([hero(), "Stingblade Prototype", spell("activate hive"), "Feint", hit], [FOE, hit])
    strike(cast(game, "Spell"), "Feint", "Hit", "Hit")
    assert (game.first("Hero").damage, game.second("Foe").damage) == (10, base)


def test_supercharged_alterant():
    game = fight([hero(), "Supercharged Alterant", "Jab"], [FOE]).play("discipline power")
    assert game.first("Hero").disciplines == (50, 150, 50, 50)


@pytest.mark.parametrize(
    ("subtypes", "base", "fires"), [("Warrior", 20, True), ("Warrior", 15, False), ("", 20, False)]
)
def test_sword_of_khyat(subtypes, base, fires):
    own = [hero(subtypes=subtypes), "Sword of Khy'at", attack("Hit", base=base)]
    game = strike(fight(own, [FOE, ALLY, "Feint"]), "Hit")
    assert (game.first("Hero").energy, game.first("Hero").speed) == (105, 65)
    assert ("target enemy Ally" in game.moves) == fires
    if fires:
        assert game.play("target enemy Ally").second("Ally").damage == 5


def test_telebracers():
    game = fight([hero(), "Telebracers", "Jab", "Field", location("Hill")], [FOE])
    assert game.location == "Hill"


def test_stingblade_prototype_covers_a_creature_that_returns_later():
    rite = spell("destroy self, activate hive")
    again = mugic("Again", "revive chosen discarded creature", cost=0)
    own = [hero(), ALLY, "Stick", "Stingblade Prototype", DAWN, again, SMASH]
    game = Duel([*own, rite], [FOE, "Feint"]).resolve()
    cast(cast(game, "Spell"), "Again", caster="Ally").play("choose own Hero", "space 1")
    assert strike(game.play("move Hero to 3"), "Smash").second("Foe").damage == 10
