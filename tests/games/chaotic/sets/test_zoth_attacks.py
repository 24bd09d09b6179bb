"""Zenith of the Hive's attacks and locations."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import ELEMENTS, SMASH, TYPED, cast, hero, numbered, strike
from tests.games.chaotic.skirmish import blow, elemental, fight, spaces

ALLY = creature("Ally")
FOE = creature("Foe")
DANIAN = creature("Foe", tribe="Danian")
BLOWS = numbered(attack, "Blow", 6)
PLAGUE = location("Plague", "on reveal: infect creatures")


def spell(effect):
    return mugic("Spell", effect, cost=0)


def struck(name, own=(), foe=FOE, **columns):
    return strike(fight([hero(**columns), name, *own], [foe, "Feint"]), name)


@pytest.mark.parametrize(
    ("tribes", "damage"),
    [(("Danian", "Danian"), 0), (("Generic", "Mipedian"), 5), (("OverWorld", "Mipedian"), 10)],
)
def test_accelerated_unity(tribes, damage):
    allies = [creature(f"Ally {n}", tribe=tribe) for n, tribe in enumerate(tribes)]
    assert blow(hero(tribe="Danian"), "Accelerated Unity", *allies) == damage


@pytest.mark.parametrize(("elements", "infected"), [("water", False), ("fire", True)])
def test_acid_wash(elements, infected):
    assert (blow(hero(wisdom=65), "Acid Wash"), blow(hero(wisdom=60), "Acid Wash")) == (15, 5)
    game = struck("Acid Wash", [ALLY, PLAGUE, spell("infect creatures")], elements=elements)
    assert game.first("Hero").infected == game.second("Foe").infected == infected
    assert game.first("Ally").infected
    assert cast(game, "Spell").second("Foe").infected == infected


def test_danihilation():
    assert (blow(ALLY, "Danihilation", foe=DANIAN), blow(ALLY, "Danihilation")) == (15, 5)


@pytest.mark.parametrize(("elements", "left"), [("earth", 20), ("fire", 30)])
def test_desiccate_the_land(elements, left):
    name = "Desiccate the Land"
    game = fight([hero(elements=elements), "Jab", name, name, *BLOWS], [FOE, SMASH, *BLOWS])
    assert strike(game, "Jab", "Smash", name).first("Hero").damage == 30
    assert strike(game, "Blow 1", name).first("Hero").damage == left


@pytest.mark.parametrize(("wisdom", "damage"), [(50, 10), (45, 0)])
def test_elementalists_psy_blast(wisdom, damage):
    assert blow(hero(wisdom=wisdom, elements="fire, air"), "Elementalist's Psy-Blast") == damage


@pytest.mark.parametrize(("elements", "speed"), [("water", 25), ("air", 50)])
def test_freeze_flash(elements, speed):
    assert struck("Freeze Flash", elements=elements).second("Foe").speed == speed


def test_gear_grind():
    game = fight([hero(), ALLY, "Stick", "Windstrider", "Gear Grind"], [FOE, "Stick", "Feint"])
    strike(game, "Gear Grind")
    bearers = game.first("Hero"), game.first("Ally"), game.second("Foe")
    assert [(each.equipped, each.face_up) for each in bearers] == [(True, False)] * 3


@pytest.mark.parametrize(("answer", "after"), [("yes", (5, 0)), ("skip", (15, 1))])
def test_granite_balls(answer, after):
    game = struck("Granite Balls", foe=creature("Foe", counters=1), subtypes="Warrior")
    assert game.seat == "second"
    foe = game.play(answer).second("Foe")
    assert (foe.damage, foe.counters) == after
    assert blow(hero(subtypes="Warrior"), "Granite Balls") == 15
    assert blow(hero(), "Granite Balls") == 5


@pytest.mark.parametrize(("tribe", "elements"), [("Danian", {"earth"}), ("Mipedian", set())])
def test_hive_phoon(tribe, elements):
    assert struck("Hive-phoon", tribe=tribe).first("Hero").elements == elements


def test_infight():
    assert not struck("Infight").hive
    assert cast(struck("Infight", [spell("deactivate hive")], DANIAN), "Spell").hive


def test_malevolent_blast():
    game = struck("Malevolent Blast", BLOWS, elements="air").play("choose Blow 1")
    assert (game.hand(0), game.first("Hero").elements) == (["Blow 2", "Blow 3"], set())
    assert struck("Malevolent Blast", BLOWS).hand(0) == ["Blow 1", "Blow 2"]


def test_mandiblor_might():
    near, far = (creature(name, subtypes="Mandiblor") for name in ("Near", "Far"))
    assert blow(hero(subtypes="Mandiblor"), "Mandiblor Might", near, far, foe=far) == 5


@pytest.mark.parametrize(("subtypes", "damage"), [("Muge", 10), ("Scout", 0)])
def test_muges_edge(subtypes, damage):
    game = struck("Muge's Edge", subtypes=subtypes)
    assert (game.first("Hero").disciplines, game.second("Foe").damage) == ((60,) * 4, damage)


@pytest.mark.parametrize(
    ("elements", "held", "after"), [("water", 2, (1, 1)), ("water", 0, (0, 0)), ("", 2, (0, 2))]
)
def test_mugician_steal(elements, held, after):
    game = struck("Mugician Steal", foe=creature("Foe", counters=held), elements=elements)
    assert (game.first("Hero").counters, game.second("Foe").counters) == after
    assert game.first("Hero").elements == set()


def test_pillar_quake():
    digger = hero(elements="earth", effect="earth 5")
    assert (blow(digger, "Pillar Quake"), blow(digger, "Pillar Quake", foe=DANIAN)) == (15, 0)


def test_reverberate():
    name = "Reverberate"
    game = fight([hero(), name, name, *BLOWS], [FOE, name, *BLOWS])
    strike(game, name, name)
    assert (game.first("Hero").damage, game.second("Foe").damage) == (0, 0)
    assert strike(game, name).second("Foe").damage == 10


@pytest.mark.parametrize(("subtypes", "shown"), [("Scout", True), ("Muge", False)])
def test_scouts_strike(subtypes, shown):
    name = "Scout's Strike"
    assert (blow(hero(), name), blow(hero(speed=45), name)) == (15, 5)
    game = fight([hero(subtypes=subtypes), name], [FOE, "Decrescendo", *BLOWS])
    lines = [line for line in strike(game, name).story.splitlines() if "shown" in line]
    assert [card in "".join(lines) for card in ("Decrescendo", "Blow 1")] == [shown] * 2


@pytest.mark.parametrize(("energy", "damage"), [(30, 50), (35, 0)])
def test_strike_of_the_meek(energy, damage):
    assert blow(hero(energy=energy, effect="self gets +20 energy"), "Strike of the Meek") == damage


def test_sunder_ground():
    game = struck("Sunder Ground", elements="earth, air")
    assert (game.second("Foe").damage, game.first("Hero").elements) == (10, {"air"})


def test_terraport():
    places = numbered(location, "Place", 4)
    assert struck("Terraport", places).location == "Place 1"
    game = struck("Terraport", places, elements="earth").play("top Place 3")
    assert (game.location, game.first("Hero").elements) == ("Place 3", set())
    assert game.deck(0, "location")[:2] == ["Place 4", "Place 2"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("fire", {"water"}),
        ("water", {"air"}),
        ("air", {"earth"}),
        ("earth", {"fire"}),
        ("air, earth", {"earth", "fire"}),
        (", ".join(ELEMENTS), set(ELEMENTS)),
        ("", set()),
    ],
)
def test_carnival_of_confusion(before, after):
    game = Duel([hero(elements=before), "Carnival of Confusion"], [hero(elements=before)]).settle()
    assert game.first("Hero").elements == game.second("Hero").elements == after


def test_carnival_of_confusion_adds_to_elemental_attacks():
    assert [blow(ALLY, card, "Carnival of Confusion") for card in (TYPED["air"], "Jab")] == [15, 5]


def test_grand_hall_of_muges_summit():
    bard = creature("Bard", counters=1)
    game = fight(
        [hero(), "Grand Hall of Muge's Summit", "Jab"], [FOE, bard, mugic("Hum", "heal 5")]
    )
    cast(game, "Hum", caster="Bard")
    assert (game.first("Hero").damage, game.second("Foe").damage) == (0, 10)


def test_mount_pillar_reservoir():
    name = "Mount Pillar Reservoir"
    game = fight([hero(elements="fire"), name, "Jab"], [FOE])
    assert (game.first("Hero").energy, game.second("Foe").energy) == (100, 110)
    assert blow(hero(tribe="Danian", elements="water"), elemental("water"), name) == 15
    assert blow(hero(elements="water"), elemental("water"), name) == 10


def test_oiponts_lookout():
    game = Duel([hero(elements="air"), ALLY, "Oipont's Lookout", spell("activate hive")], [DANIAN])
    assert (game.first("Hero").elements, game.second("Foe").elements) == ({"air", "earth"}, set())
    cast(game, "Spell")
    assert (game.first("Ally").elements, game.second("Foe").elements) == (set(), {"air", "earth"})


def test_overworld_embassy_at_mount_pillar():
    places = [PLAGUE, "OverWorld Embassy at Mount Pillar"]
    game = Duel([hero(), *places, spell("change location")], [FOE]).resolve()
    assert game.second("Foe").infected
    cast(game, "Spell")
    assert (game.first("Hero").infected, game.second("Foe").infected) == (False, False)


@pytest.mark.parametrize(("subtypes", "damage"), [("Scout", 5), ("Muge", 15)])
def test_queens_gate(subtypes, damage):
    unseen = hero(effect="invisibility strike 10")
    assert blow(unseen, "Jab", "Queen's Gate", foe=creature("Foe", subtypes=subtypes)) == damage


@pytest.mark.parametrize(("elements", "damage"), [("air", 15), ("fire", 5)])
def test_sands_of_the_unseen(elements, damage):
    assert blow(hero(elements=elements), "Jab", "Sands of the Unseen") == damage


def test_sha_kree_flats():
    own, idle, foe = (creature(name, subtypes="Elementalist") for name in ("Hero", "Idle", "Foe"))
    game = fight([own, idle, "Sha-Kree Flats", "Jab"], [foe]).play("element fire")
    assert game.seat == "second"
    game.play("element air")
    assert (game.first("Hero").elements, game.second("Foe").elements) == ({"fire"}, {"air"})
    assert game.first("Idle").elements == set()
    assert fight([ALLY, "Sha-Kree Flats", "Jab"], [FOE]).moves == ["strike Jab"]


def test_the_barracks():
    def won(subtypes):
        own = [hero(subtypes=subtypes), creature("Idle", subtypes="Warrior"), "The Barracks"]
        return strike(fight([*own, "Jab"], [creature("Foe", energy=5), ALLY]), "Jab")

    game = won("Warrior").play("yes")
    assert set(game.moves) == {"space 1", "space 5"}
    assert game.play("space 5").first("Hero").space == 5
    assert "skip" not in won("Muge").moves


@pytest.mark.parametrize(("elements", "reach"), [("earth", {6, 7, 8, 9, 10}), ("air", {6, 7})])
def test_the_darkened_dunes(elements, reach):
    crowd = numbered(creature, "Extra", 6)
    game = Duel([hero(elements=elements), *crowd[:5], "The Darkened Dunes"], crowd, "6v6")
    assert spaces(game, "Hero") == reach


@pytest.mark.parametrize("element", ELEMENTS)
def test_carnival_of_confusion_gives_nothing_for_an_element_that_is_kept(element):
    steady = hero(elements=element, effect="self cannot lose elements")
    game = Duel([steady, "Carnival of Confusion"], [FOE]).settle()
    assert game.first("Hero").elements == {element}
