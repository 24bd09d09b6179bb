"""The mugic of M'arrillian Invasion: Beyond the Doors."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import TYPED, cast, duel, fight, hero, offered, rival, strike

CASTER = hero(counters=3, effect="casts for every tribe")
ANT = creature("Ant", subtypes="Mandiblor")
THRALL = creature("Thrall", subtypes="Minion", courage=5, power=10, wisdom=15, speed=20, energy=35)
HAIL = location("Hail", "on reveal: deal 20 to creatures")
HIVE = location("Nest", "on reveal: activate hive")
SWARM = location("Swarm", "on reveal: activate hive, infect enemy creatures")
WARP = mugic("Warp", "creatures get +10 courage and -10 power", cost=0)
BOLT = mugic("Bolt", "deal 5 to target creature")


def sung(name, *cards, **foe):
    """Rival, after being the target."""
    game = duel([CASTER, name, *cards], [rival(**foe)]).resolve()
    return cast(game, name, "enemy Rival").second("Rival")


def playable(name, **foe):
    return f"cast {name} with Hero" in duel([CASTER, name], [rival(**foe)]).moves


@pytest.mark.parametrize(
    ("name", "foe", "values"),
    [
        ("Allegro", {}, [50, 50, 50, 100, 100]),
        ("Carnivore's Keening", {}, [50, 50, 50, 50, 130]),
        ("Domestic Hive Hymn", {}, [50, 50, 50, 50, 110]),
        ("Ecstatic Fanfare", {}, [65, 55, 70, 60, 100]),
        ("Empowering Serenade", {}, [50, 50, 60, 50, 110]),
        ("Falsetto", {}, [40, 30, 45, 35, 100]),
        ("Fanfare of the Brain", {}, [75, 50, 75, 50, 100]),
        ("Fanfare of the Brain", {"subtypes": "Minion"}, [100, 50, 100, 50, 100]),
        ("Final Fugue", {}, [50, 50, 50, 50, 115]),
        ("Odd Opus", {}, [65, 65, 65, 65, 115]),
    ],
)
def test_a_mugic_changes_stats(name, foe, values):
    assert sung(name, **foe).values[:5] == values


@pytest.mark.parametrize(
    ("name", "foe", "change"),
    [
        ("Ballad of the Belittled", {"courage": 25, "power": 25, "wisdom": 5, "speed": 25}, 20),
        ("Deserter's Finale", {}, 5),
        ("Deserter's Finale", {"elements": "water"}, 15),
        ("Draining Dirge", {"subtypes": "Mandiblor"}, -15),
        ("Effervescent Etude", {"tribe": "M'arrillian"}, 15),
        ("Improvisational Melody", {}, 10),
        ("Melody of Miracles", {}, -15),
        ("Prelude to Dominance", {}, 10),
    ],
)
def test_a_mugic_hurts_or_heals(name, foe, change):
    assert sung(name, HAIL, **foe).damage == 20 + change


@pytest.mark.parametrize(
    ("name", "foe"),
    [
        ("Ballad of the Belittled", {"courage": 25, "power": 25, "wisdom": 30, "speed": 25}),
        ("Deep Dirge", {}),
        ("Desert's Wrathsong", {"speed": 0}),
        ("Desert's Wrathsong", {"power": 0}),
        ("Disarming Theme", {}),
        ("Draining Dirge", {}),
        ("Effervescent Etude", {}),
        ("Rhythms of Rage", {}),
    ],
)
def test_a_mugic_lacks_a_target(name, foe):
    assert not playable(name, **foe)


@pytest.mark.parametrize(
    ("name", "damage", "left"),
    [
        ("Aria of Enragement", 5, 50),
        ("Carnivore's Keening", 10, 50),
        ("Etude of Exhaustion", 0, 45),
        ("Fatiguing Falsetto", 0, 35),
        ("Final Fugue", 5, 50),
    ],
)
def test_a_mugic_makes_attacking_costly(name, damage, left):
    game = cast(fight([CASTER, name], [rival()]), name, "enemy Rival")
    foe = strike(game, "Feint", "Feint").second("Rival")
    assert (foe.damage, foe.disciplines) == (damage, (left,) * 4)


@pytest.mark.parametrize(("speed", "counters"), [(45, 3), (55, 1)])
def test_allegro(speed, counters):
    game = fight([CASTER, "Allegro", location("Race", initiative="Speed")], [rival(speed=speed)])
    cast(strike(game, "Feint"), "Allegro", "own Hero")
    assert game.first("Hero").counters == counters


@pytest.mark.parametrize(("base", "counters"), [(20, 3), (15, 1)])
def test_improvisational_melody(base, counters):
    name = "Improvisational Melody"
    game = strike(fight([CASTER, name, attack("Hit", base=base)], [rival()]), "Hit")
    assert cast(game, name, "enemy Rival").first("Hero").counters == counters


@pytest.mark.parametrize(("base", "counters"), [(15, 3), (10, 1)])
def test_intense_polyphony(base, counters):
    name = "Intense Polyphony"
    game = strike(fight([CASTER, name], [rival(), attack("Hit", base=base)]), "Feint", "Hit")
    assert (cast(game, name).first("Hero").counters, game.hive) == (counters, True)


@pytest.mark.parametrize(("wisdom", "counters"), [(35, 3), (40, 1)])
def test_melody_of_miracles(wisdom, counters):
    name = "Melody of Miracles"
    game = strike(fight([CASTER, name, "Unsanity"], [rival(wisdom=wisdom)]), "Unsanity")
    assert cast(game, name, "own Hero").first("Hero").counters == counters


def test_cadence_clash():
    game = duel([CASTER, BOLT], [rival(counters=1), "Cadence Clash"])
    game.play("cast Bolt with Hero", "target enemy Rival")
    cast(game, "Cadence Clash", "burst 1", caster="Rival")
    assert game.second("Rival").damage == 0
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == (["Bolt"], [])


def test_chromatic_postlude():
    game = duel([CASTER, "Chromatic Postlude"], [rival()])
    game.play("cast Chromatic Postlude with Hero", "target enemy Rival", "spend 2").resolve()
    assert (game.second("Rival").damage, game.first("Hero").counters) == (10, 1)


def test_deep_dirge():
    text = "self gets +5 energy; brainwashed: self gets +20 energy"
    assert sung("Deep Dirge", subtypes="Minion", effect=text).energy == 120


def test_deserts_wrathsong():
    assert not sung("Desert's Wrathsong", speed=0, power=0).alive


def test_disarming_theme():
    unseen = {**CASTER, "effect": "casts for every tribe; invisibility surprise"}
    game = duel([unseen, "Disarming Theme"], [rival(), "Mind Prism"])
    cast(game, "Disarming Theme", "own Hero").play("move Hero to 1").settle()
    assert game.second("Rival").energy == 100


def test_dissonance_of_will():
    name, horn = "Dissonance of Will", gear("Horn", "sacrifice this gear: heal 5")
    game = fight([CASTER, name], [rival(effect="once a turn: deal 5 to foe"), horn])
    assert f"cast {name} with Hero" not in offered(game.play("use Horn of Rival"))
    cast(game.play("strike Feint", "use Rival"), name, "burst 2")
    assert game.first("Hero").damage == 0


def test_domestic_hive_hymn():
    assert sung("Domestic Hive Hymn", HIVE).energy == 120


def test_duality_dirge():
    name = "Duality Dirge"
    game = Duel([CASTER, creature("Ally", counters=1), name, WARP], [rival(counters=1), BOLT])
    cast(cast(game, "Warp"), name, "own Hero")
    assert game.first("Hero").disciplines == (50,) * 4
    assert set(game.play("cast Bolt with Rival").moves) == {"target own Rival", "target enemy Ally"}


def test_fluidmorphers_fanfare():
    name = "Fluidmorpher's Fanfare"
    game = fight([{**CASTER, "elements": "water"}, name, TYPED["water"]], [rival()])
    strike(cast(game, name, "own Hero"), "Water")
    assert (game.second("Rival").damage, game.first("Hero").counters) == (15, 2)


def test_melody_of_mirrored_actions():
    name = "Melody of Mirrored Actions"
    game = Duel([CASTER, name, "Jab"], [rival(), ANT, "Stick", "Stick"])
    game.play("move Hero to 3", f"cast {name} with Hero")
    assert game.moves == ["target gear of enemy Rival"]
    assert not game.play(*game.moves).resolve().second("Rival").equipped


def test_nourishing_nocturne():
    name = "Nourishing Nocturne"
    game = Duel([CASTER, THRALL, ANT, name, "Jab"], [rival()]).play("move Hero to 3")
    assert cast(game, name, "own Hero").moves == ["choose own Thrall"]
    game.play("choose own Thrall")
    assert (game.first("Hero").energy, game.first("Thrall").alive) == (135, False)


@pytest.mark.parametrize(
    ("victim", "values"), [("Thrall", [45, 40, 35, 30, 90]), ("Ant", [0, 0, 0, 0, 100])]
)
def test_predators_song(victim, values):
    name = "Predator's Song"
    game = Duel([CASTER, THRALL, ANT, name, "Jab"], [rival()]).play("move Hero to 3")
    assert set(cast(game, name, "enemy Rival").moves) == {"choose own Thrall", "choose own Ant"}
    assert game.play(f"choose own {victim}").second("Rival").values[:5] == values
    assert (game.first("Hero").energy, game.first(victim).alive) == (values[4], False)


def test_psionic_serenade():
    name, thrall = "Psionic Serenade", {**THRALL, "effect": "sacrifice self: nothing"}
    game = Duel([CASTER, thrall, name, "Jab"], [rival()]).play("use Thrall", "move Hero to 3")
    cast(game, name, "enemy Rival").play("choose own Thrall")
    assert (game.second("Rival").damage, game.banished(0)) == (35, ["Thrall"])


@pytest.mark.parametrize(("place", "damage", "energy"), [("Field", 10, 100), (SWARM, 15, 115)])
def test_rhythms_of_rage(place, damage, energy):
    name, gamble = "Rhythms of Rage", attack("Gamble", earth=0, effect="check courage 5: deal 5")
    game = fight([CASTER, name, place], [rival(subtypes="Mandiblor", elements="earth"), gamble])
    strike(cast(game, name, "enemy Rival"), "Feint", "Gamble")
    assert (game.first("Hero").damage, game.second("Rival").energy) == (damage, energy)


def test_selective_strain():
    game = cast(duel([CASTER, "Selective Strain"], [rival()]), "Selective Strain", "own Hero")
    assert "discipline power" not in game.play("discipline power").moves
    assert game.play("discipline speed").first("Hero").disciplines == (50, 75, 50, 25)


def test_song_of_stable_shields():
    name = "Song of Stable Shields"
    game = cast(cast(Duel([CASTER, ANT, name, WARP], [rival()]), name, "own Hero"), "Warp")
    assert game.first("Hero").disciplines == (50,) * 4
    assert game.first("Ant").disciplines == (60, 40, 50, 50)


def test_specific_diminishing():
    name = "Specific Diminishing"
    game = cast(duel([CASTER, name], [rival()]), name, "enemy Rival").play("discipline wisdom")
    assert game.second("Rival").disciplines == (50, 50, 30, 50)


def test_surprising_riffs():
    game = fight([CASTER, "Surprising Riffs"], [rival(), "Mind Prism"])
    foe = cast(game, "Surprising Riffs", "gear of enemy Rival").second("Rival")
    assert (foe.equipped, foe.face_up, foe.energy) == (True, False, 100)


def test_symphony_of_similarity():
    name = "Symphony of Similarity"
    game = Duel([CASTER, ANT, name, SWARM], [rival(), ANT]).resolve()
    assert cast(game, name, "own Hero").first("Hero").disciplines == (65,) * 4


def test_tonal_destruction():
    songs = [mugic(name, "heal 5") for name in ("Air", "Ballad", "Carol")]
    game = Duel([CASTER, "Tonal Destruction"], [rival(), ANT, THRALL, *songs])
    game.play("cast Tonal Destruction with Hero", "spend 2").resolve()
    assert game.seat == "second"
    game.play("choose Air", "choose Carol")
    assert (game.seat, set(game.moves)) == ("first", {"choose Air", "choose Carol"})
    assert game.play("choose Carol").mugic_in_hand(1) == ["Air", "Ballad"]


def test_duality_dirge_wards_off_abilities():
    name, zapper = "Duality Dirge", rival(effect="once a turn: deal 5 to target creature")
    game = cast(duel([CASTER, name], [zapper]), name, "own Hero")
    assert game.play("use Rival").moves == ["target own Rival"]
