"""Fine points of the comprehensive rules, and the options for those that can be read two ways."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, gear, location, mugic
from tests.games.chaotic.skirmish import fight

HERO, ALLY, FOE = map(creature, ("Hero", "Ally", "Foe"))
DOOM = mugic("Doom", "destroy target creature", cost=0)
HUM = mugic("Hum", "self gets +5 power", cost=0)


def test_an_allys_bonus_reaches_a_mugic_whose_caster_has_fallen():
    patron = creature("Patron", effect="allied creatures deal 5 more with mugic")
    game = Duel([HERO, patron, mugic("Bolt", "deal 20 to target creature", cost=0)], [FOE, DOOM])
    game.play("cast Bolt with Hero", "target enemy Foe", "cast Doom with Foe", "target enemy Hero")
    assert not game.resolve().first("Hero").alive
    assert game.second("Foe").damage == 25


def test_a_fallen_strikers_attack_keeps_the_locations_text_and_loses_its_own_abilities():
    city = location("City", "Danian creatures add (challenge power 15: deal 5) to attacks")
    hero = creature("Hero", tribe="Danian", power=65, effect="strike 20")
    game = fight([hero, ALLY, attack("Lash", base=15), city], [FOE, DOOM, "Feint"])
    game.play("strike Lash", "cast Doom with Foe", "target enemy Hero").resolve()
    assert (game.first("Hero").alive, game.second("Foe").damage) == (False, 20)


def test_damage_is_increased_before_it_is_reduced():
    swamp = location("Swamp", "creatures deal 10 less with attacks")
    game = fight([HERO, "Jab", swamp], [FOE, gear("Mail", "bearer takes 10 more"), "Feint"])
    assert game.play("strike Jab").second("Foe").damage == 5


@pytest.mark.parametrize(("loss", "left"), [(30, 10), (35, 5), (40, 0), (60, 0)])
def test_energy_from_a_conditional_ability_can_be_lost(loss, left):
    foe = creature("Foe", energy=30, effect="self gets +10 energy if own power >= 50")
    drain = attack("Drain", effect=f"foe gets -{loss} energy")
    drained = fight([HERO, drain], [foe, ALLY, "Feint"]).play("strike Drain").second("Foe")
    assert (drained.energy, drained.alive) == (left, left > 0)


def test_support_counts_before_a_later_loss_stops_at_0():
    foe = creature("Foe", tribe="Danian", wisdom=20, effect="support wisdom 10")
    daze = attack("Daze", effect="foe gets -25 wisdom")
    game = fight([HERO, daze], [foe, creature("Kin", tribe="Danian"), "Feint"])
    assert game.play("strike Daze").second("Foe").wisdom == 5


@pytest.mark.parametrize(("rules", "seat"), [("1v1", "second"), ("1v1,striker-priority", "first")])
def test_who_may_first_answer_an_attack(rules, seat):
    game = fight([HERO, HUM, "Jab"], [FOE, HUM, "Feint"], rules)
    assert game.play("strike Jab").seat == seat


def two_triggers(rules):
    hero = creature("Hero", effect="at combat start: deal 20 to self; at combat start: heal 15")
    return fight([hero, "Jab"], [FOE, "Feint"], rules)


def test_a_players_triggers_go_on_the_burst_as_written():
    game = two_triggers("1v1")
    assert (game.moves, game.first("Hero").damage) == (["strike Jab"], 20)


@pytest.mark.parametrize(("move", "damage"), [("next burst 1", 20), ("next burst 2", 5)])
def test_order_triggers_lets_the_player_choose(move, damage):
    game = two_triggers("1v1,order-triggers")
    assert game.moves == ["next burst 1", "next burst 2"]
    assert game.play(move).first("Hero").damage == damage
