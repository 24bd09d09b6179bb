"""The Dawn of Perim mugic."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.sets.bouts import (
    ELEMENTS,
    HIVE_BONUS,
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

TRIBES = ("Generic", "OverWorld", "UnderWorld", "Danian", "Mipedian")
DECKS = {
    f"{owner} {kind} deck": (side, kind)
    for side, owner in enumerate(("own", "enemy"))
    for kind in ("attack", "location")
}


def muge(tribe="Generic", **columns):
    return hero(tribe=tribe, counters=3, **columns)


def hurt(name, caster):
    """Hero holds the mugic, and has taken 30."""
    return strike(fight([caster, name, TYPED["air"]], [rival(), SMASH]), "Feint", "Smash")


def with_decks(name):
    cards = [*numbered(attack, "Blow", 12), *numbered(location, "Place", 10)]
    return duel([muge(), name, *cards], [rival(), *cards])


@pytest.mark.parametrize(
    ("name", "tribe", "damage"),
    [("Canon of Casualty", "UnderWorld", 20), ("Decrescendo", "Generic", 5)],
)
def test_mugic_damages_any_creature(name, tribe, damage):
    game = cast(battle([muge(tribe), name], [rival()]), name, "enemy Scout")
    assert (game.second("Scout").damage, game.second("Rival").damage) == (damage, 0)
    assert (game.first("Hero").counters, game.mugic_in_hand(0)) == (2, [])


@pytest.mark.parametrize(
    ("name", "tribe", "elements", "healed"),
    [
        ("Minor Flourish", "Generic", "", 10),
        ("Song of Resurgence", "OverWorld", "", 20),
        ("Ember Flourish", "Generic", "air", 15),
        ("Ember Flourish", "Generic", "fire", 15),
        ("Geo Flourish", "Generic", "earth", 15),
        ("Geo Flourish", "Generic", "water", 15),
    ],
)
def test_mugic_heals(name, tribe, elements, healed):
    game = hurt(name, muge(tribe, elements=elements))
    assert cast(game, name, "own Hero").first("Hero").damage == 30 - healed


@pytest.mark.parametrize(
    ("name", "elements"),
    [
        ("Ember Flourish", ("air", "fire")),
        ("Geo Flourish", ("earth", "water")),
        ("Song of EmberNova", ("air", "fire")),
        ("Song of GeoNova", ("earth", "water")),
    ],
)
def test_mugic_targets_only_its_elements(name, elements):
    for element in ELEMENTS:
        game = duel([muge(), name], [rival(elements=element)])
        assert (f"cast {name} with Hero" in game.moves) == (element in elements)


@pytest.mark.parametrize(
    ("name", "element"), [("Song of EmberNova", "fire"), ("Song of GeoNova", "water")]
)
def test_a_nova_deals_10(name, element):
    game = duel([muge(), name], [rival(elements=element)])
    assert cast(game, name, "enemy Rival").second("Rival").damage == 10


@pytest.mark.parametrize(
    ("name", "tribe", "discipline", "energy"),
    [
        ("Fortissimo", "Generic", 55, 105),
        ("Song of Focus", "OverWorld", 60, 100),
        ("Song of Treachery", "UnderWorld", 35, 100),
    ],
)
def test_mugic_changes_stats(name, tribe, discipline, energy):
    game = cast(battle([muge(tribe), name], [rival()]), name, "enemy Rival")
    assert game.second("Rival").values[:5] == [discipline] * 4 + [energy]
    assert game.first("Hero").disciplines == (50,) * 4


@pytest.mark.parametrize(
    ("blow", "taken"),
    [
        (TYPED["fire"], 5),
        (TYPED["air"], 5),
        (attack("Both", base=10, fire=0, air=0), 5),
        (TYPED["earth"], 10),
        (TYPED["water"], 10),
    ],
)
def test_cascade_symphony(blow, taken):
    game = fight([muge("OverWorld"), "Cascade Symphony", blow], [rival(), blow])
    strike(cast(game, "Cascade Symphony", "own Hero"), blow["name"], blow["name"])
    assert (game.first("Hero").damage, game.second("Rival").damage) == (taken, 10)


def test_chorus_of_the_hive():
    game = duel([muge("Danian", effect=HIVE_BONUS), "Chorus of the Hive"], [rival()])
    assert game.first("Hero").energy == 100
    assert cast(game, "Chorus of the Hive").first("Hero").energy == 105


def test_discord_of_disarming():
    game = fight([muge("UnderWorld"), "Stick", "Discord of Disarming"], [rival(), "Stick"])
    cast(game, "Discord of Disarming", "gear of enemy Rival")
    assert (game.first("Hero").equipped, game.second("Rival").equipped) == (True, False)


@pytest.mark.parametrize(("foes_text", "first_blow"), [(None, 20), ("invisibility strike 5", 5)])
def test_fanfare_of_the_vanishing(foes_text, first_blow):
    game = fight([muge("Mipedian"), "Fanfare of the Vanishing", "Jab"], [rival(effect=foes_text)])
    cast(game, "Fanfare of the Vanishing", "own Hero")
    assert strike(game, "Jab").second("Rival").damage == first_blow
    assert strike(game, "Feint", "Jab").second("Rival").damage == first_blow + 5


@pytest.mark.parametrize("element", ELEMENTS)
def test_hymn_of_the_elements(element):
    game = duel([muge("OverWorld"), "Hymn of the Elements"], [rival()])
    assert cast(game, "Hymn of the Elements", "enemy Rival").seat == "first"
    assert game.play(f"element {element}").second("Rival").elements == {element}


@pytest.mark.parametrize("target", DECKS)
def test_interlude_of_consequence(target):
    game = with_decks("Interlude of Consequence")
    before = {name: game.deck(*deck) for name, deck in DECKS.items()}
    game.setup.from_script = False  # A script never shuffles.
    cast(game, "Interlude of Consequence", target)
    assert [name for name, deck in DECKS.items() if game.deck(*deck) != before[name]] == [target]
    assert sorted(game.deck(*DECKS[target])) == sorted(before[target])


@pytest.mark.parametrize(
    ("name", "tribe", "damage"),
    [("Melody of Malady", "UnderWorld", 5), ("Song of Symmetry", "Danian", 10)],
)
def test_mugic_helps_one_fighter_and_harms_the_other(name, tribe, damage):
    game = battle([muge(tribe), name], [rival()])
    assert f"cast {name} with Hero" not in game.moves
    game.play("move Hero to 3", f"cast {name} with Hero")
    assert set(game.moves) == {"target own Hero", "target enemy Rival"}
    assert game.play("target own Hero").moves == ["target enemy Rival"]
    game.play("target enemy Rival")
    assert (game.first("Hero").energy, game.first("Hero").damage) == (110, 0)
    assert (game.second("Rival").energy, game.second("Rival").damage) == (100, damage)


def test_melody_of_mirage():
    game = fight([muge("Mipedian"), "Melody of Mirage"], [rival(elements="fire"), "Ember Swarm"])
    strike(game, "Feint").play("strike Ember Swarm")
    own = cast(game, "Melody of Mirage", "burst 1").first("Hero")
    assert (own.damage, own.wisdom) == (0, 25)
    assert strike(game, "Feint", "Ember Swarm").first("Hero").damage == 10


def test_mugic_reprise():
    game = battle(
        [muge("OverWorld"), "Mugic Reprise", "Decrescendo"], [rival(counters=1), "Fortissimo"]
    )
    cast(game, "Fortissimo", "own Rival", caster="Rival")
    assert "cast Mugic Reprise with Hero" not in game.moves
    cast(game, "Decrescendo", "enemy Rival").play("cast Mugic Reprise with Hero")
    assert game.moves == ["target Decrescendo"]
    assert game.play("target Decrescendo").mugic_in_hand(0) == ["Decrescendo"]
    assert game.first("Hero").counters == 0


def test_notes_of_neverwhere():
    spring = location("Spring", "creatures get +10 energy")
    game = duel([muge("Mipedian"), "Notes of Neverwhere", spring], [rival()])
    assert game.first("Hero").energy == 110
    cast(game, "Notes of Neverwhere")
    assert (game.first("Hero").energy, game.second("Rival").energy) == (100, 100)


@pytest.mark.parametrize(("element", "taken"), [("fire", 5), ("air", 10)])
def test_overworld_aria(element, taken):
    game = fight([muge("OverWorld"), "OverWorld Aria"], [rival(), SMASH, TYPED[element]])
    strike(game, "Feint", "Smash").play("cast OverWorld Aria with Hero")
    assert game.moves == ["target own Hero"]
    assert game.play("target own Hero").first("Hero").damage == 20
    assert strike(game, "Feint", element.title()).first("Hero").damage == 20 + taken


@pytest.mark.parametrize(
    ("name", "tribe", "cost", "negates"),
    [
        ("Refrain of Denial", "OverWorld", 2, TRIBES),
        ("Refrain of Denial, (OverWorld)", "UnderWorld", 1, ("Generic", "OverWorld")),
        ("Refrain of Denial, (OverWorld/UnderWorld)", "Danian", 1, ("OverWorld", "UnderWorld")),
    ],
)
@pytest.mark.parametrize("foes_tribe", TRIBES)
def test_refrain_of_denial(name, tribe, cost, negates, foes_tribe):
    dirge = mugic("Dirge", "deal 20 to target creature", tribe=foes_tribe)
    game = duel([muge(tribe), name], [rival(tribe=foes_tribe, counters=1), dirge])
    game.play("cast Dirge with Rival", "target enemy Hero")
    if f"cast {name} with Hero" in game.moves:
        cast(game, name, "burst 1")
    own = game.resolve().first("Hero")
    assert (own.damage, own.counters) == ((0, 3 - cost) if foes_tribe in negates else (20, 3))


@pytest.mark.parametrize(
    ("elements", "element", "dealt"),
    [("fire", "fire", 15), ("air", "air", 15), ("earth", "earth", 10), ("", "fire", 10)],
)
def test_song_of_asperity(elements, element, dealt):
    game = fight(
        [muge("UnderWorld", elements=elements), "Song of Asperity", TYPED[element]], [rival()]
    )
    strike(cast(game, "Song of Asperity", "own Hero"), element.title())
    assert game.second("Rival").damage == dealt


@pytest.mark.parametrize("threat", ["cast Decrescendo with Rival", "use Rival"])
def test_song_of_deflection(threat):
    foe = rival(counters=1, effect="pay 1 counter: deal 5 to target creature")
    game = duel([muge("Mipedian"), "Song of Deflection"], [foe, "Decrescendo"])
    cast(game.play(threat, "target enemy Hero"), "Song of Deflection", "burst 1")
    game.play("retarget enemy Rival").resolve()
    assert (game.first("Hero").damage, game.second("Rival").damage) == (0, 5)
    assert game.first("Hero").counters == 0


def test_song_of_deflection_cannot_turn_two_targets():
    foe = rival(tribe="UnderWorld", counters=1)
    game = duel([muge("Mipedian"), "Song of Deflection"], [foe, "Song of Fury"])
    game.play("cast Song of Fury with Rival", "target enemy Hero", "target own Rival")
    assert "cast Song of Deflection with Hero" not in offered(game)
    assert game.first("Hero").damage == 10


def test_song_of_fury():
    game = fight([muge("UnderWorld", elements="fire"), "Song of Fury", TYPED["fire"]], [rival()])
    game.play("cast Song of Fury with Hero", "target enemy Rival")
    assert game.moves == ["target own Hero"]
    assert game.play("target own Hero").second("Rival").damage == 10
    assert strike(game, "Fire").second("Rival").damage == 25


@pytest.mark.parametrize("target", DECKS)
def test_song_of_futuresight(target):
    game = with_decks("Song of Futuresight")
    top, next_down, *rest = game.deck(*DECKS[target])
    cast(game, "Song of Futuresight", target)
    assert (game.seat, set(game.moves)) == ("first", {f"top {top}", f"top {next_down}"})
    assert game.play(f"top {next_down}").deck(*DECKS[target]) == [next_down, *rest, top]


@pytest.mark.parametrize(("reserves", "discipline"), [("Generic", 55), ("Danian", 75)])
def test_song_of_mandiblor(reserves, discipline):
    game = battle([muge("Danian"), "Song of Mandiblor"], [rival()], tribe=reserves)
    own = cast(game, "Song of Mandiblor", "own Hero").first("Hero")
    assert (own.disciplines, own.energy) == ((discipline,) * 4, 100)


@pytest.mark.parametrize(("elements", "dealt"), [("air", 15), ("", 10)])
def test_song_of_recovery(elements, dealt):
    game = hurt("Song of Recovery", muge("Mipedian", elements=elements))
    assert cast(game, "Song of Recovery", "own Hero").first("Hero").damage == 20
    assert strike(game, "Air").second("Rival").damage == dealt


def test_song_of_resistance():
    foe = [rival(counters=1), SMASH, "Decrescendo"]
    game = cast(fight([muge("Danian"), "Song of Resistance", SMASH], foe), "Song of Resistance")
    strike(game, "Smash", "Smash")
    assert (game.first("Hero").damage, game.second("Rival").damage) == (25, 30)
    assert cast(game, "Decrescendo", "enemy Hero", caster="Rival").first("Hero").damage == 30


@pytest.mark.parametrize("space", [2, 5])
def test_song_of_revival(space):
    name = "Song of Revival, (UnderWorld)"
    cull = mugic("Cull", "destroy other creatures non-Danian")
    ours = [muge("UnderWorld"), creature("Imp", tribe="UnderWorld"), "Dummy", name, cull]
    theirs = [rival(tribe="Danian"), creature("Ghoul", tribe="UnderWorld"), "Dummy"]
    game = Duel(ours, theirs)
    assert f"cast {name} with Hero" not in game.moves
    cast(game, "Cull").play(f"cast {name} with Hero")
    assert game.moves == ["target own Imp"]
    assert set(game.play("target own Imp").moves) == {f"space {free}" for free in (0, 2, 4, 5)}
    imp = game.play(f"space {space}").first("Imp")
    assert (imp.alive, imp.space, imp.damage) == (True, space, 0)


def test_song_of_stasis():
    game = cast(
        battle([muge("OverWorld"), "Song of Stasis"], [rival()]), "Song of Stasis", "own Ally"
    )
    assert set(game.moves) == {"move Hero to 3", "move Hero to 4"}


def test_song_of_surprisal():
    """Page is on the back space, behind its allies."""
    game = battle([muge("Danian"), "Song of Surprisal"], [rival()])
    cast(game, "Song of Surprisal", "own Page")
    assert {move for move in game.moves if "Page" in move} == {"move Page to 3", "move Page to 4"}


@pytest.mark.parametrize(("target", "taken"), [("enemy Rival", 5), ("own Hero", 20)])
def test_song_of_truesight(target, taken):
    game = fight([muge(), "Song of Truesight"], [rival(effect="invisibility strike 15"), "Jab"])
    strike(cast(game, "Song of Truesight", target), "Feint", "Jab")
    assert game.first("Hero").damage == taken


def test_trills_of_diminution():
    foe = rival(effect="self gets +20 energy; strike 15")
    game = battle([muge("Mipedian"), "Trills of Diminution"], [foe, "Jab"])
    game.play("move Hero to 3", "cast Trills of Diminution with Hero")
    assert set(game.moves) == {"target own Hero", "target enemy Rival"}
    assert game.play("target enemy Rival").second("Rival").energy == 100
    assert strike(game, "Feint", "Jab").first("Hero").damage == 5
