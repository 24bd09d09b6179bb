"""The learned player's estimate of a fight, which keeps its sums from one trial to the next."""

import pytest

from simulator.games.chaotic.players.learned.duels import Arms, Duel, size_up
from simulator.games.chaotic.players.position import WON
from tests.games.chaotic.duel import attack, creature, mugic
from tests.games.chaotic.skirmish import fight


def sized_up(game, arms):
    duel = Duel()
    size_up(game.state, game.setup, 0, 0, arms, duel)
    return duel


def duel_with(*cards):
    return fight([creature("Hero", counters=1), *cards], [creature("Foe"), "Jab"], "1v1")


@pytest.mark.parametrize(("energy", "wins"), [(5, 0), (400, 1)])
def test_the_fighter_that_outlasts_the_other_is_sure_to_win(energy, wins):
    attacks = [attack(f"Swing {n}", base=10) for n in range(10)]
    game = fight([creature("Hero", energy=energy), *attacks], [creature("Foe"), *attacks], "1v1")
    assert sized_up(game, Arms()).chance / WON == pytest.approx(wins, abs=0.02)


def test_an_attack_that_the_first_trial_played_counts_in_the_next():
    hand = [attack("Crush", base=30), attack("Swing", base=20), attack("Poke", base=10)]
    cards, arms = [*hand, *(attack(f"Tap {n}", base=5) for n in range(10))], Arms()
    assert sized_up(duel_with(*cards).play("strike Crush").resolve(), arms).best == 20
    assert sized_up(duel_with(*cards).play("strike Poke").resolve(), arms).best == 30


def test_a_shield_is_not_taken_for_the_same_shield_on_the_enemy():
    shield = mugic("Shield", "target creature takes 5 less from attacks")
    arms, best = Arms(), []
    for target in ("own Hero", "enemy Foe"):
        game = duel_with(shield, attack("Swing", base=20))
        game.play("cast Shield with Hero", f"target {target}").resolve()
        best.append(sized_up(game, arms).best)
    assert best == [20, 15]
