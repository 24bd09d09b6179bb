"""Alliances Unraveled's locations in play."""

import pytest

from tests.games.chaotic.duel import Duel, attack, mugic
from tests.games.chaotic.sets.bouts import (
    SMASH,
    TYPED,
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
from tests.games.chaotic.skirmish import elemental

BOLT = mugic("Bolt", "deal 10 to target creature")
SPARK = mugic("Spark", "target creature gets fire")
DOUSE = mugic("Douse", "target creature loses water")


def both(game, what):
    return getattr(game.first("Hero"), what), getattr(game.second("Rival"), what)


@pytest.mark.parametrize(
    ("name", "element"),
    [
        ("The Cliffs", "earth"),
        ("The Garden", "water"),
        ("The Phlogiston", "fire"),
        ("The Storms", "air"),
    ],
)
def test_locations_that_give_an_element(name, element):
    game = battle([hero(), name], [rival()])
    assert game.first("Hero").elements == set()
    game.play("move Hero to 3").settle()
    assert game.first("Hero").elements == game.second("Guard").elements == {element}


@pytest.mark.parametrize(
    ("name", "columns"),
    [("Kiru Village", {"subtypes": "Past"}), ("Rock River Canyon", {"elements": "earth"})],
)
def test_locations_that_give_energy(name, columns):
    assert both(duel([hero(), name], [rival(**columns)]), "energy") == (100, 110)


def test_azaia_mindscrying_chamber():
    game = duel([hero(elements="air"), "AZAIA Mindscrying Chamber"], [rival(elements="fire; air")])
    assert both(game.settle(), "elements") == (set(), set())


def test_castle_mommark():
    slay = mugic("Slay", "destroy target creature, change location")
    game = battle([hero(counters=1), slay, "Field", "Castle Mommark"], [rival()])
    cast(game, "Slay", "own Ally").play("yes", "choose own Page")
    assert game.moves == ["choose own Ally", "skip"]
    assert set(game.play("choose own Ally").moves) == {"space 0", "space 2"}
    game.play("space 0")
    assert game.seat == "second"
    game.play("skip")
    assert (game.first("Ally").alive, game.first("Page").alive) == (True, False)


@pytest.mark.parametrize(("power", "taken"), [(45, (30, 25)), (50, (30, 30)), (55, (25, 30))])
def test_castle_rathwaq(power, taken):
    game = fight([hero(power=power), "Castle Rathwaq", SMASH], [rival(), SMASH])
    assert both(strike(game, "Smash", "Smash"), "damage") == taken


def test_city_of_kehn_sep():
    def deck(*points):
        top = [attack(f"Worth {bp}", bp=bp) for bp in points]
        return ["Jab", "Jab", *top, SMASH]

    game = fight([hero(), "City of Kehn-sep, Tablet Dig Site", *deck(1, 2)], [rival(), *deck(0, 2)])
    game.play("top Worth 1", "top Worth 0").settle()
    assert both(game, "counters") == (2, 0)
    assert game.deck(1, "attack")[:2] == ["Smash", "Feint"]


def test_dranakis_threshold():
    probe = "self gets +5 energy per Past creature; self gets +5 power per Danian"
    first = [hero(tribe="Danian", effect=probe), "Dranakis Threshold, Portal to the Past"]
    probed = duel(first, [rival(tribe="Danian")]).first("Hero")
    assert (probed.energy, probed.power) == (110, 50)


def test_elmantiir():
    game = battle([hero(elements="fire; air"), "Elmantiir"], [rival()], elements="air")
    assert both(game.play("move Hero to 3").settle(), "energy") == (110, 100)
    assert game.first("Ally").energy == 100


@pytest.mark.parametrize(
    ("name", "allowed"), [("Gigantempopolis, Chamber of the Oraklon", False), ("Field", True)]
)
def test_gigantempopolis(name, allowed):
    game = fight([hero(counters=1), name, mugic("Rust", "destroy target gear")], [rival(), "Stick"])
    assert ("cast Rust with Hero" in offered(game)) == allowed


@pytest.mark.parametrize(("answer", "left"), [("Air", 25), ("Feint", 30)])
def test_graalorn_forest(answer, left):
    game = fight([hero(), "Graalorn Forest", SMASH], [rival(), TYPED["air"]])
    assert strike(game, "Smash", answer).second("Rival").damage == left


def test_herkens_feast():
    game = fight([hero(), "Herken's Feast", SMASH, SMASH], [rival(), SMASH])
    assert both(strike(game, "Smash", "Smash", "Smash"), "damage") == (10, 40)


@pytest.mark.parametrize(("elements", "taken"), [("fire", 5), ("fire; air", 5), ("water", 10)])
def test_kaizeph(elements, taken):
    first = [hero(effect="surprise"), "Kaizeph, City of the Elements"]
    game = fight([*first, attack("Hit", base=10, fire=0, air=0)], [rival(elements=elements)])
    assert strike(game, "Hit").second("Rival").damage == taken


def test_lake_ken_i_po():
    game = Duel(
        [hero(counters=2), "Lake Ken-I-Po, Ritual Site", SPARK, DOUSE], [rival(elements="water")]
    )
    cast(cast(game, "Spark", "enemy Rival"), "Douse", "enemy Rival")
    assert game.second("Rival").elements == {"water"}


def test_mipedim_tropics():
    game = fight([hero(tribe="Mipedian"), "Mipedim Tropics", elemental("water")], [rival()])
    assert both(game, "elements") == ({"water"}, set())
    assert strike(game, "Surge").second("Rival").damage == 15


def test_mipedim_valley():
    game = fight([hero(elements="air"), "Mipedim Valley", "Stick"], [rival(), "Stick"])
    assert both(game.settle(), "face_up") == (True, False)


def test_mount_pillar_reservoir():
    game = battle([hero(), "Mount Pillar Reservoir, Liberated"], [rival()])
    game.play("choose own Hero", "choose own Rival")
    assert both(game, "infected") == (True, True)
    assert not game.first("Ally").infected


def test_najarins_castle():
    trip = mugic("Trip", "change location")
    game = Duel([hero(counters=1), trip, BOLT, "Field", "Najarin's Castle"], [rival(), SPARK])
    cast(game, "Trip").play("yes", "choose Bolt", "choose Trip", "skip")
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == (["Trip"], ["Spark"])


def test_prexxor_chasm():
    game = battle([hero(), "Prexxor Chasm", attack("Slay", base=100)], [rival()])
    space = game.second("Scout").space
    game.play("choose enemy Scout")
    assert game.seat == "second"
    strike(game.play("choose enemy Page"), "Slay")
    assert (game.first("Page").space, game.second("Scout").alive) == (space, False)
    assert 3 in {int(move[-1]) for move in game.settle().moves if move.startswith("move Hero")}


def test_prexxor_chasm_the_blight():
    boon = mugic("Boon", "deal 20 to creatures, heal 10 to creatures, creatures get +5 energy")
    first = [hero(counters=1, subtypes="Caretaker"), "Prexxor Chasm, The Blight", boon]
    game = cast(Duel(first, [rival()]), "Boon")
    assert (both(game, "damage"), both(game, "energy")) == ((10, 20), (105, 100))
    assert both(game.play("move Hero to 0", "space 3"), "energy") == (100, 80)


@pytest.mark.parametrize(("elements", "allowed"), [("water", True), ("air", False)])
def test_raopa_sahkk(elements, allowed):
    caster = hero(elements=elements, counters=1, effect="pay 1 counter: heal 5")
    moves = offered(duel([caster, "Rao'Pa Sahkk, Condensation Ceremony", BOLT], [rival()]))
    assert ("use Hero" in moves, "cast Bolt with Hero" in moves) == (allowed, allowed)


def test_riverlands():
    blows = numbered(attack, "Blow", 5)
    game = duel([hero(), "Riverlands, Abandoned Wastes", *blows], [rival(), *blows]).settle()
    for side in range(2):
        assert (len(game.hand(side)), len(game.deck(side, "attack"))) == (2, 4)
        assert game.hand(side) != ["Blow 1", "Blow 2"]


def test_star_towers_of_kehn_sep():
    def met(wisdom):
        game = battle([hero(), "Star Towers of Kehn-sep"], [rival(wisdom=wisdom)], counters=1)
        return game.play("move Hero to 3").settle()

    game = met(55).play("yes", "choose own Guard", "choose own Rival")
    assert (game.second("Guard").counters, game.second("Rival").counters) == (0, 1)
    assert game.moves == met(50).moves == ["strike Feint"]


@pytest.mark.parametrize(("elements", "counters"), [("air", (0, 0)), ("air; fire", (0, 1))])
def test_tablet_sanctuary(elements, counters):
    game = fight([hero(elements="earth"), "Tablet Sanctuary"], [rival(elements=elements)])
    assert both(game.settle(), "counters") == counters


@pytest.mark.parametrize("tribe", ["OverWorld", "UnderWorld", "Mipedian", "Danian", "M'arrillian"])
def test_the_golden_heptagon(tribe):
    song = mugic("Song", "heal 5", tribe=tribe)
    for name, allowed in (("The Golden Heptagon", True), ("Field", False)):
        game = duel([hero(counters=1), name, song], [rival()])
        assert ("cast Song with Hero" in offered(game)) == allowed


def test_the_magma_dam():
    game = fight([hero(), "The Magma Dam", "Jab"], [rival(elements="fire"), "Jab"])
    assert both(strike(game, "Jab", "Jab"), "damage") == (10, 5)


@pytest.mark.parametrize(
    ("name", "song", "energy"),
    [("The Passage, OverWorld", SPARK, 110), ("The Passage, UnderWorld", DOUSE, 90)],
)
def test_the_passages(name, song, energy):
    game = Duel([hero(counters=2, elements="water"), name, song, song], [rival(elements="water")])
    cast(cast(game, song["name"], "enemy Rival"), song["name"], "own Hero")
    assert both(game, "energy") == (100, energy)


@pytest.mark.parametrize(("speed", "chooses"), [(45, False), (50, True)])
def test_the_storm_tunnel(speed, chooses):
    first = [hero(speed=speed), "The Storm Tunnel, Lingering Monsoon", "Jab", SMASH]
    assert ({"strike Jab", "strike Smash"} <= {*fight(first, [rival()]).settle().moves}) == chooses


@pytest.mark.parametrize(("courage", "dealt"), [(45, 5), (50, 25)])
def test_the_swartbron(courage, dealt):
    trial = attack("Try", base=5, effect="check power 5: deal 10; challenge power 5: deal 10")
    game = fight([hero(courage=courage, power=90), "The Swartbron", trial], [rival()])
    assert strike(game, "Try").second("Rival").damage == dealt
