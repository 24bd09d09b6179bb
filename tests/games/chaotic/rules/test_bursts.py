"""Bursts, mugic and abilities."""

import pytest

from tests.games.chaotic.duel import Duel, attack, creature, location, mugic
from tests.games.chaotic.skirmish import CHIEF, casters, fight

MAGE = creature("Mage", counters=3)
ALLY = creature("Ally")
BOLT = mugic("Bolt", "deal 20 to target creature")
MEND = mugic("Mend", "heal 15 to target creature")
HUSH = mugic("Hush", "negate target mugic")
HUM = mugic("Hum", "self gets +5 power")
CAST_BOLT = ("cast Bolt with Mage", "target enemy Mage")


def test_a_burst_resolves_last_in_first_out():
    game = Duel([MAGE, BOLT], [MAGE, MEND])
    game.play(*CAST_BOLT, "cast Mend with Mage", "target own Mage").resolve()
    assert game.second("Mage").damage == 20


def test_players_alternate_from_the_openers_opponent_until_both_pass():
    game = Duel([MAGE, HUM, HUM, MEND], [MAGE, HUM, HUM])
    moves = ("cast Hum with Mage", "pass", "cast Hum with Mage", "cast Hum with Mage", "pass")
    assert [game.play(move).seat for move in moves] == ["second", "first"] * 2 + ["second"]
    assert (game.first("Mage").power, game.second("Mage").power) == (50, 50)
    assert game.play("pass").second("Mage").power == 55


def test_a_player_with_nothing_to_add_is_not_asked():
    game = Duel([MAGE, HUM], ["Dummy", HUM]).play("cast Hum with Mage")
    assert (game.first("Mage").power, game.seat, "pass" in game.moves) == (55, "first", False)


def test_an_attack_opens_a_burst_and_the_opponent_answers_first():
    shield = mugic("Shield", "self gets +10 energy")
    game = fight([MAGE, HUM, attack("Slay", base=100)], [MAGE, shield, "Jab"]).play("strike Slay")
    assert (game.seat, game.second("Mage").damage) == ("second", 0)
    foe = game.play("cast Shield with Mage").resolve().second("Mage")
    assert (foe.alive, foe.damage) == (True, 100)


def test_a_challenge_is_judged_when_its_attack_resolves():
    shove = attack("Shove", effect="challenge power 5: deal 10")
    game = fight([MAGE, HUM, shove], ["Dummy", "Jab"])
    assert game.play("strike Shove", "cast Hum with Mage").second("Dummy").damage == 10


def test_an_ability_opens_a_burst_and_is_paid_for_on_announcement():
    archer = creature("Archer", counters=1, effect="pay 1 counter: deal 20 to target creature")
    game = Duel([archer], [MAGE, HUM]).play("use Archer", "target enemy Mage")
    assert game.seat == "second"
    assert (game.first("Archer").counters, game.second("Mage").damage) == (0, 0)
    assert game.resolve().second("Mage").damage == 20


def test_a_negated_mugic_does_nothing_and_stays_paid_for():
    game = Duel([MAGE, BOLT], [MAGE, HUSH])
    game.play(*CAST_BOLT, "cast Hush with Mage", "target burst 1").resolve()
    assert (game.second("Mage").damage, game.first("Mage").counters) == (0, 2)
    assert game.mugic_in_hand(0) == []


def test_a_negation_can_be_negated():
    game = Duel([MAGE, BOLT, HUSH], [MAGE, HUSH])
    game.play(*CAST_BOLT, "cast Hush with Mage", "target burst 1")
    game.play("cast Hush with Mage", "target burst 2").resolve()
    assert game.second("Mage").damage == 20


def test_a_mugic_without_a_legal_target_cannot_be_cast():
    assert casters(Duel([MAGE, HUSH, HUM], ["Dummy"]), "Hush") == set()


@pytest.mark.parametrize("answer", ["self gets untargetable", "self gets fire"])
def test_targets_are_checked_again_on_resolution(answer):
    bolt = mugic("Bolt", "deal 20 to target creature without fire, self gets +5 power")
    game = Duel([MAGE, bolt], [MAGE, mugic("Dodge", answer)])
    game.play(*CAST_BOLT, "cast Dodge with Mage").resolve()
    assert (game.second("Mage").damage, game.first("Mage").power) == (0, 50)


def test_a_mugic_resolves_though_its_caster_has_fallen():
    game = Duel([MAGE, ALLY, BOLT], [MAGE, mugic("Doom", "destroy target creature")])
    game.play(*CAST_BOLT, "cast Doom with Mage", "target enemy Mage").resolve()
    assert (game.first("Mage").alive, game.second("Mage").damage) == (False, 20)


def test_one_creature_pays_the_whole_cost():
    army = [creature(name, counters=n) for name, n in (("One", 1), ("Other", 1), ("Three", 3))]
    game = Duel([*army, mugic("Duet", "heal 5", cost=2)], ["Dummy"])
    assert casters(game, "Duet") == {"Three"}
    game.play("cast Duet with Three")
    assert [game.first(each["name"]).counters for each in army] == [1, 1, 1]


def test_tribal_mugic_needs_a_caster_of_its_tribe_and_generic_any():
    army = [creature(tribe, tribe=tribe, counters=1) for tribe in ("Danian", "Mipedian", "Generic")]
    game = Duel([*army, HUM, mugic("Buzz", "heal 5", tribe="Danian")], ["Dummy"])
    assert casters(game, "Buzz") == {"Danian"}
    assert casters(game, "Hum") == {"Danian", "Mipedian", "Generic"}


@pytest.mark.parametrize(("change", "left"), [("1 more", 1), ("1 less", 3), ("2 less", 3)])
def test_a_location_changes_the_cost_but_not_below_0(change, left):
    game = Duel([MAGE, HUM, location("Hall", f"creatures pay {change} for mugic")], ["Dummy"])
    assert game.play("cast Hum with Mage").first("Mage").counters == left


MINION = creature(
    "Thrall",
    tribe="Danian",
    subtypes="Minion",
    counters=1,
    effect="self gets +10 power; brainwashed: self gets +10 speed",
)


@pytest.mark.parametrize(
    ("own", "enemy", "stats"),
    [(ALLY, ALLY, (60, 50)), (CHIEF, ALLY, (50, 60)), (ALLY, CHIEF, (60, 50))],
)
def test_brainwashed_text_replaces_the_other_while_its_controller_has_a_chieftain(
    own, enemy, stats
):
    thrall = Duel([MINION, own], [enemy]).first("Thrall")
    assert (thrall.power, thrall.speed) == stats


def test_brainwashing_ends_when_the_chieftain_falls():
    game = Duel([MINION, CHIEF], [MAGE, mugic("Doom", "destroy target creature")])
    thrall = game.play("cast Doom with Mage", "target enemy Chief").first("Thrall")
    assert (thrall.power, thrall.speed) == (60, 50)


@pytest.mark.parametrize(("ally", "able"), [(ALLY, {"Thrall"}), (CHIEF, set())])
def test_a_brainwashed_minion_casts_only_generic_mugic(ally, able):
    game = Duel([MINION, ally, HUM, mugic("Buzz", "heal 5", tribe="Danian")], ["Dummy"])
    assert (casters(game, "Buzz"), casters(game, "Hum")) == (able, {"Thrall"})
