"""The League Rewards cards."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.sets.bouts import TYPED, cast, hero, offered, strike
from tests.games.chaotic.skirmish import CHIEF, blow, fight

ALLY = creature("Ally")
FOE = creature("Foe")
HILL = location("Hill")
PLAGUE = location("Plague", "on reveal: infect creatures")


def spell(effect):
    return mugic("Spell", effect, cost=0)


@pytest.mark.parametrize(("played", "damage"), [(0, 0), (2, 10), (6, 30), (7, 0)])
def test_flurry_of_fists(played, damage):
    game = fight([hero(), "Flurry of Fists", *["Feint"] * 12], [FOE, "Feint"])
    assert strike(game, *["Feint"] * 2 * played, "Flurry of Fists").second("Foe").damage == damage


def test_maca():
    name, kin = "M.A.C.A., (Melee Artists Collaborative Attack)", creature("Kin", tribe="Mipedian")
    assert blow(hero(tribe="Mipedian"), name, kin, ALLY, foe=kin) == 10


@pytest.mark.parametrize(("element", "base"), [("fire", 15), ("water", 20)])
def test_bodals_element_converter(element, base):
    hit = attack("Hit", base=base, **{element: 0})
    game = fight([hero(elements=element), "Bodal's Element Converter", hit], [FOE, "Feint"])
    assert strike(game, "Hit").second("Foe").damage == base + 5
    assert game.first("Hero").face_up == (base == 15)


@pytest.mark.parametrize(("subtypes", "chooses"), [("Kha'rall", False), ("Muge", True)])
def test_kharall_shard_of_chance(subtypes, chooses):
    blows = [attack(f"Blow {base}", base=base) for base in (20, 25, 30)]
    game = fight([hero(subtypes=subtypes), ALLY, "Kha'rall Shard of Chance", *blows], [FOE, *blows])
    if chooses:
        assert (game.first("Hero").energy, game.first("Hero").elements) == (105, {"air"})
        assert game.moves == [f"strike {each['name']}" for each in blows]
    else:  # The whole combat is over, and neither player was asked for a strike.
        assert not (game.first("Hero").alive and game.second("Foe").alive)


@pytest.mark.parametrize(("counters", "energy"), [(2, 110), (9, 140)])
def test_mommarks_energy_infuser(counters, energy):
    drain = spell("remove 9 counters from self")
    game = fight([hero(counters=counters), ALLY, "Mommark's Energy Infuser", drain, "Jab"], [FOE])
    assert game.resolve().first("Hero").energy == energy
    assert not cast(game, "Spell").first("Hero").alive


def test_olkiex_apron():
    dawn = location("Dawn", "on reveal: reveal gear")
    game = fight([hero(), "Olkiex' Apron", dawn, "Jab"], [FOE, ALLY, "Stick", "Stick"])
    assert (game.second("Foe").face_up, game.second("Ally").face_up) == (False, True)


@pytest.mark.parametrize(("subtypes", "after"), [("Warbeast", (10, 125)), ("Muge", (15, 100))])
def test_abin_wor(subtypes, after):
    own = [hero(subtypes=subtypes, effect="recklessness 15"), "Abin-wor", "Jab"]
    beast = strike(fight(own, [creature("Foe", elements="water"), "Feint"]), "Jab").first("Hero")
    assert (beast.damage, beast.energy) == after


@pytest.mark.parametrize(
    ("types", "elements", "damage"),
    [
        (["air"], "air", (15, 10)),
        (["water"], "air, water", (15, 10)),
        (["air", "water"], "air, water", (15, 10)),
        (["air", "water"], "water", (15, 10)),
        (["water"], "", (15, 0)),
        (["fire"], "fire", (10, 0)),
    ],
)
def test_blakdrin(types, elements, damage):
    hit = attack("Hit", base=10, **dict.fromkeys(types, 0))
    game = strike(fight([hero(elements=elements), hit], ["Blak'drin", "Feint"]), "Hit")
    assert (game.second("Blak'drin").damage, game.first("Hero").damage) == damage


@pytest.mark.parametrize(("third", "gained"), [(ALLY, "fire"), (CHIEF, "water")])
def test_ebkeex_patchwork_minion(third, gained):
    name = "Ebkeex, Patchwork Minion"
    game = fight([name, third, hero(elements="fire"), "Jab"], [creature("Foe", elements="water")])
    assert game.first(name).elements == {"air", gained}


def test_nukasai():
    plague = location("Plague", "on reveal: infect enemy creatures")
    game = Duel(["Nukasai", ALLY, hero(), plague], [FOE, ALLY]).resolve()
    game.play("use Nukasai", "choose own Ally", "choose own Hero")
    assert [game.first(n).infected for n in ("Nukasai", "Ally", "Hero")] == [False, True, True]
    assert (game.second("Foe").infected, game.first("Nukasai").counters) == (False, 0)


def test_nukasai_brainwashed():
    plague = location("Plague", "on reveal: infect Chieftain")
    game = Duel(["Nukasai", CHIEF, plague], [FOE, ALLY]).resolve()
    game.play("use Nukasai (ability 2)", "choose enemy Foe")
    assert (game.second("Foe").infected, game.second("Ally").infected) == (True, False)
    assert not game.first("Chief").infected


def test_gazarbash_infecting_terraformer():
    name = "Gazarbash, Infecting Terraformer"
    game = Duel([name, ALLY, hero(), PLAGUE, HILL], [FOE, ALLY]).resolve()
    game.play(f"use {name}", "choose own Ally", "choose enemy Foe", "choose own Hero").resolve()
    assert (game.location, f"use {name}" in game.moves) == ("Hill", False)
    assert (game.second("Foe").infected, game.second("Ally").infected) == (False, True)


def test_khybons_engineered_automaton():
    name = "Khybon's Engineered Automaton"
    game = Duel([name, ALLY, "Stick", "Stick"], [FOE]).play(f"use {name}")
    assert game.moves == [f"target own {name}"]
    game.play(f"target own {name}", "choose gear of own Ally").resolve()
    assert (game.first(name).disciplines, game.first("Ally").gear) == ((70, 90, 60, 60), None)
    assert f"use {name}" not in game.moves


@pytest.mark.parametrize(("extra", "returns"), [(1, False), (2, True)])
def test_mommark_clonemaster(extra, returns):
    name = "Mommark, Clonemaster"
    doom = spell(f"put {extra} counters on self, destroy other allied creatures")
    game = Duel([name, ALLY, doom], [name]).resolve()
    assert (game.first(name).counters, game.second(name).counters) == (3, 2)
    cast(game, "Spell", caster=name)
    if returns:
        game.play("space 0")
    assert (game.first(name).counters, game.first("Ally").alive) == (0, returns)


def test_nisdabba():
    name = "Nis'dabba"
    one, two = (creature(each, subtypes="Kha'rall") for each in ("One", "Two"))
    red, blue = ({**gear(each, "starts face-up"), "subtypes": "Shard"} for each in ("Red", "Blue"))
    game = Duel([one, two, name, red, blue, red, "Decrescendo"], [FOE])
    game.play(f"use {name}", "choose Decrescendo")
    assert set(game.moves) == {"choose own One", "choose own Two"}
    game.play("choose own One", "choose own Two")
    assert (game.first("One").gear, game.first("Two").gear) == ("Blue", "Red")


@pytest.mark.parametrize(("element", "damage"), [("water", 5), ("air", 10)])
def test_farhkaj(element, damage):
    game = fight([hero(), TYPED[element]], ["Farhkaj", "Feint"])
    assert strike(game, element.title()).second("Farhkaj").damage == damage


def test_ulmar_wavescrambler():
    name, text = "Ulmar, Wavescrambler", "pay 1 counter: heal 5"
    minion = hero(subtypes="Minion", counters=1, effect=f"{text}; brainwashed and {text}")
    assert "use Hero" in offered(Duel([name, CHIEF], [minion]))
    assert "use Hero (ability 2)" in offered(Duel([ALLY], [minion, CHIEF]))
    assert "use Hero (ability 2)" not in offered(Duel([name], [minion, CHIEF]))
    assert "use Hero (ability 2)" not in offered(Duel([name, minion, CHIEF], [FOE]))
    game = Duel(["Agitos", "Decrescendo"], [name]).play("cast Decrescendo with Agitos")
    assert game.moves == ["target own Agitos"]
    assert f"target enemy {name}" in Duel(["Agitos"], [name]).play("use Agitos").moves


def test_annex_of_the_arcane():
    def outcome(seed):
        game = Duel([hero(), "Annex of the Arcane", "Jab"], [FOE])
        game.state.table.counter = seed
        game.play("move Hero to 3")
        return tuple(
            (each.counters, each.energy) for each in (game.first("Hero"), game.second("Foe"))
        )

    lucky, unlucky = (1, 110), (0, 100)
    assert {outcome(seed) for seed in range(12)} == {(lucky, unlucky), (unlucky, lucky)}


def test_khybons_scrapyard():
    wreck = spell("destroy target gear")
    own = [hero(), ALLY, "Dragon Pulse", "Stick", "Khybon's Scrapyard", wreck, wreck]
    game = Duel(own, [FOE, "Stick", wreck, HILL])
    cast(cast(game, "Spell", "gear of own Hero"), "Spell", "gear of own Ally")
    assert game.location == "Khybon's Scrapyard"
    cast(game, "Spell", "gear of own Foe", caster="Foe")
    game.play("choose Dragon Pulse", "choose own Ally")
    assert (game.first("Ally").gear, game.location) == ("Dragon Pulse", "Hill")


@pytest.mark.parametrize("energy", [100, 20])
def test_najarins_tower_of_song(energy):
    name, bard = "Najarin's Tower of Song", creature("Bard", tribe="OverWorld", counters=3)
    game = fight([hero(energy=energy), ALLY, "Decrescendo", "Jab"], [FOE, bard, name, "Fortissimo"])
    game.play(f"cast {name} with Bard")
    assert set(game.moves) == {"target enemy Hero", "target own Foe", "target own Bard"}
    target = game.play("target enemy Hero").resolve().first("Hero")
    assert target.damage == 20 if energy > 20 else not target.alive
    assert (game.mugic_in_hand(0), game.mugic_in_hand(1)) == ([], ["Fortissimo"])


def test_ulmars_activating_arpeggio():
    name = "Ulmar's Activating Arpeggio"
    game = Duel(
        [hero(tribe="UnderWorld", counters=1), ALLY, name], [FOE, ALLY, "Stick", "Windstrider"]
    )
    assert cast(game, name, "gear of enemy Foe").second("Foe").face_up
    assert game.second("Foe").gear == "Stick"
    game.play("move Hero to 0", "end")
    assert (game.second("Foe").gear, game.second("Ally").gear) == (None, "Windstrider")


def test_mommark_clonemaster_returns_nobody_once_he_has_fallen():
    name = "Mommark, Clonemaster"
    doom = spell("put 2 counters on self, destroy allied creatures with water")
    game = Duel([name, hero(elements="water"), ALLY, doom], [FOE]).resolve()
    cast(game, "Spell", caster=name)
    assert not any(move.startswith("space") for move in game.moves)
    assert not game.first("Hero").alive
