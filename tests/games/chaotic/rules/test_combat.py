"""Initiative, strikes and damage."""

import pytest

from tests.games.chaotic.duel import attack, creature, gear, location
from tests.games.chaotic.skirmish import blow, elemental, fight

SALAMANDER = creature("Salamander", elements="fire")


def first_striker(initiative, attacker, defender, *cards):
    place = location("Place", initiative=initiative)
    first, second = creature("Attacker", **attacker), creature("Defender", **defender)
    return fight([first, "Jab", place], [second, "Jab", *cards]).settle().seat


@pytest.mark.parametrize(
    ("initiative", "edge"),
    [
        *((name, {name: 55}) for name in ("courage", "power", "wisdom", "speed")),
        *((name, {"elements": name}) for name in ("fire", "air", "earth", "water")),
        ("Danian", {"tribe": "Danian"}),
    ],
)
def test_the_location_gives_initiative_and_a_tie_goes_to_the_attacker(initiative, edge):
    assert first_striker(initiative, {}, edge) == "second"
    assert first_striker(initiative, edge, {}) == "first"
    assert first_striker(initiative, edge, edge) == "first"
    assert first_striker(initiative, {}, {}) == "first"


def test_surprise_beats_the_location_unless_both_have_it():
    surprise = {"effect": "surprise"}
    assert first_striker("speed", {"speed": 90}, surprise) == "second"
    assert first_striker("speed", surprise, {"speed": 90}) == "first"
    assert first_striker("speed", surprise, {"speed": 90, **surprise}) == "second"


def test_gear_and_start_of_combat_triggers_come_before_initiative():
    assert first_striker("speed", {}, {}, gear("Boots", "bearer gets +5 speed")) == "second"
    assert first_striker("speed", {}, {"effect": "intimidate speed 5"}) == "second"


def test_swift_does_not_change_initiative():
    assert first_striker("speed", {}, {"effect": "swift 2"}) == "first"
    assert first_striker("speed", {"effect": "swift 2"}, {"speed": 55}) == "second"


def test_gear_does_nothing_until_its_bearer_fights_and_then_stays_face_up():
    club = gear("Club", "bearer gets +10 power")
    game = fight(
        ["Dummy", creature("Ally"), club, club, attack("Slay", base=100)],
        ["Dummy", creature("Ally"), club],
    )
    assert [game.first(name).power for name in ("Dummy", "Ally")] == [60, 50]
    assert game.second("Dummy").power == 60
    game.play("strike Slay", "end")
    assert (game.first("Dummy").face_up, game.first("Dummy").power) == (True, 60)
    assert not game.first("Ally").face_up


def test_strikes_alternate_and_are_not_chosen_at_the_same_time():
    game = fight(["Dummy", "Jab"], ["Dummy", "Jab"])
    seen = []
    for _ in range(3):
        seen.append((game.seat, game.first("Dummy").damage, game.second("Dummy").damage))
        game.play("strike Jab")
    assert seen == [("first", 0, 0), ("second", 0, 5), ("first", 5, 5)]


def test_a_defeated_creature_does_not_strike_back():
    game = fight(["Dummy", "Jab"], [creature("Gnat", energy=5), "Jab"]).play("strike Jab")
    assert (game.winner, game.first("Dummy").damage) == ("first", 0)


def test_the_striker_draws_a_third_attack_and_plays_one():
    attacks = [attack(name) for name in "ABCDE"]
    game = fight(["Dummy", *attacks], ["Dummy", *attacks])
    assert set(game.moves) == {"strike A", "strike B", "strike C"}
    assert game.deck(1, "attack") == ["C", "D", "E"]
    assert set(game.play("strike B", "strike A").moves) == {"strike A", "strike C", "strike D"}


def test_an_empty_attack_deck_is_reshuffled_from_its_discards():
    game = fight(["Dummy", *(attack(name) for name in "ABCD")], ["Dummy", "Feint"])
    game.play("strike A", "strike Feint", "strike B")
    assert game.deck(0, "attack") == []
    game.play("strike Feint")
    assert set(game.moves) == {"strike A", "strike C", "strike D"}
    assert game.deck(0, "attack") == ["B"]


def test_damage_sums_base_shared_elements_texts_gear_and_location():
    striker = creature(
        "Hero", elements="fire, air, water", effect="self deals 16 more with attacks"
    )
    card = attack("Storm", base=1, fire=2, air=4, earth=100, effect="deal 8")
    axe = gear("Axe", "bearer deals 32 more with attacks")
    pit = location("Pit", "creatures deal 64 more with attacks")
    assert blow(striker, card, axe, pit, foe=creature("Foe", energy=300)) == 127


def test_damage_is_never_below_0():
    foe = creature(
        "Foe", effect="at combat start: deal 10 to self; self takes 20 less from attacks"
    )
    assert blow("Dummy", "Jab", foe=foe) == 10


def test_an_element_value_of_0_counts_as_having_the_element():
    striker = creature("Hero", elements="fire", effect="fire 5")
    assert blow(striker, attack("Spark", base=5, fire=0)) == 10
    assert blow(striker, "Jab") == 5


def test_fire_5_does_not_grant_fire():
    striker = creature("Hero", effect="fire 5")
    assert fight([striker, "Jab"], ["Dummy"]).first("Hero").elements == set()
    assert blow(striker, elemental("fire")) == 5


def test_fireproof_gives_energy_and_prevents_no_damage():
    foe = creature("Foe", effect="fireproof 10")
    game = fight([SALAMANDER, elemental("fire")], [foe, "Feint"]).play("strike Surge")
    assert (game.second("Foe").energy, game.second("Foe").damage) == (110, 10)


@pytest.mark.parametrize(
    ("head", "own", "foes", "damage"),
    [
        ("challenge power 15", 65, 50, 10),
        ("challenge power 15", 64, 50, 0),
        ("check power 60", 60, 90, 10),
        ("check power 60", 59, 0, 0),
        ("fail power 60", 90, 59, 10),
        ("fail power 60", 0, 60, 0),
    ],
)
def test_challenges_checks_and_fails_at_their_edges(head, own, foes, damage):
    card, foe = attack("Test", effect=f"{head}: deal 10"), creature("Foe", power=foes)
    assert blow(creature("Hero", power=own), card, foe=foe) == damage


def test_strike_adds_to_the_first_attack_alone():
    game = fight([creature("Hero", effect="strike 10"), "Jab"], ["Dummy", "Feint"])
    assert game.play("strike Jab").second("Dummy").damage == 15
    assert game.play("strike Feint", "strike Jab").second("Dummy").damage == 20


@pytest.mark.parametrize(("damage", "alive"), [(99, True), (100, False), (105, False)])
def test_damage_at_or_above_energy_defeats_a_creature_and_its_gear(damage, alive):
    game = fight(["Dummy", attack("Hit", base=damage)], ["Dummy", creature("Ally"), "Stick", "Jab"])
    foe = game.play("strike Hit").second("Dummy")
    assert (foe.alive, foe.equipped) == (alive, alive)


def test_both_can_fall_at_once_and_the_last_two_draw():
    blast = attack("Blast", base=100, effect="deal 100 to self")
    assert fight(["Dummy", blast], ["Dummy"]).play("strike Blast").winner == "draw"
    game = fight(["Dummy", creature("Ally"), blast], ["Dummy"]).play("strike Blast")
    assert (game.winner, game.first("Dummy").alive) == ("first", False)


def test_twenty_harmless_attacks_from_each_side_defeat_both():
    game = fight(["Dummy", "Feint"], ["Dummy", "Feint"]).play(*["strike Feint"] * 39)
    assert game.winner is None
    assert game.play("strike Feint").winner == "draw"


def test_damage_restarts_the_count_of_harmless_attacks():
    game = fight(["Dummy", "Feint", "Jab"], ["Dummy", "Feint"])
    game.play(*["strike Feint"] * 38, "strike Jab", *["strike Feint"] * 39)
    assert game.winner is None
    assert game.play("strike Feint").winner == "draw"
