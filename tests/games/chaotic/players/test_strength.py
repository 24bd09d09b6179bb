import pytest

import simulator
from simulator.engine.program import load_program
from simulator.engine.stepper import Stepper, legal_moves
from tests.games.chaotic.duel import GAME, attack, creature
from tests.games.chaotic.skirmish import fight
from tests.jobs import make_job


def test_scripted_beats_random():
    result = simulator.simulate("chaotic", players=["scripted", "random"], games=4000, seed=1)
    assert result["rules"]["a_score_low"].item() >= 0.75


def test_search_is_not_behind_scripted():
    players = ["search:200", "scripted"]
    result = simulator.simulate("chaotic", rules="1v1", players=players, games=300, seed=1)
    assert result["rules"]["a_score"].item() >= 0.5


def last_chance(place):
    """The foe's first strike will be fatal. Only Doom, which deals no damage, wins before it."""
    hand = [attack("Swing", base=20), attack("Poke", base=10)]
    hand.insert(place, attack("Doom", effect="destroy foe"))
    game = fight([creature("Hero"), *hand], [creature("Foe"), attack("Crush", base=100)], "1v1")
    game.setup.known_decks = True
    return game


def winner_with(player, game):
    job = make_job("chaotic", rules="1v1", players=player)
    _, match = job.seat(job.rule_sets[0])
    stepper = Stepper(load_program(GAME.kernels), game.setup, match)
    while game.seat:
        written = dict(zip(legal_moves(game.state, game.setup), game.moves, strict=True))
        game.play(written[stepper.choose(game.state)])
    return game.winner


@pytest.mark.parametrize("place", range(3))
def test_search_finds_a_win_that_scripted_misses(place):
    assert winner_with("scripted", last_chance(place)) == "second"
    assert winner_with("search:50", last_chance(place)) == "first"
