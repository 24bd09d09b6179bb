from itertools import takewhile

import pytest

import simulator
from simulator.engine.program import load_program
from simulator.engine.stepper import Stepper, legal_moves
from tests.games.chaotic.duel import GAME, attack, creature, mugic
from tests.games.chaotic.scenes import extras
from tests.games.chaotic.skirmish import fight
from tests.jobs import make_job


def test_scripted_beats_random():
    result = simulator.simulate("chaotic", players=["scripted", "random"], games=4000, seed=1)
    assert result["rules"]["a_score_low"].item() >= 0.75


def test_learned_beats_scripted():
    result = simulator.simulate("chaotic", players=["learned", "scripted"], games=2000, seed=1)
    assert result["rules"]["a_score_low"].item() >= 0.55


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


def long_game(place):
    """The foe's second strike will be fatal. Only Brace, which deals least, lets Doom work."""
    hand = [attack("Swing", base=20), attack("Doom", effect="destroy foe if own tokens > 0")]
    hand.insert(place, attack("Brace", effect="put 1 token on self"))
    game = fight([creature("Hero"), *hand], [creature("Foe"), attack("Crush", base=50)], "1v1")
    game.setup.known_decks = True
    return game


def moves_of(player, game, rules="1v1"):
    """Plays the game out, and yields each move just before it is made."""
    job = make_job("chaotic", rules=rules, players=player)
    _, match = job.seat(job.rule_sets[0])
    stepper = Stepper(load_program(GAME.kernels), game.setup, match)
    while game.seat:
        written = dict(zip(legal_moves(game.state, game.setup), game.moves, strict=True))
        move = written[stepper.choose(game.state)]
        yield move
        game.play(move)


def winner_with(player, game):
    list(moves_of(player, game))
    return game.winner


@pytest.mark.parametrize("player", ["scripted", "search:50"])
@pytest.mark.parametrize("place", range(3))
def test_a_win_that_deals_no_damage_is_found(place, player):
    assert winner_with(player, last_chance(place)) == "first"


@pytest.mark.parametrize("place", range(3))
def test_search_finds_a_win_that_scripted_misses(place):
    assert winner_with("scripted", long_game(place)) == "second"
    assert winner_with("search:200", long_game(place)) == "first"


def first_turn(first, second):
    """The scripted players' moves, from the start of a fight that has reserves behind it."""
    game = fight([*first, *extras(2)], [*second, *extras(2)])
    game.setup.known_decks = True
    return list(takewhile(lambda _: game.state.turns == 1, moves_of("scripted", game, "3v3")))


@pytest.mark.parametrize("has_a_use", [False, True])
def test_scripted_spends_mugicians_lyre_only_on_a_counter_that_it_can_use(has_a_use):
    songs = [mugic("Doom", "destroy target creature")] * has_a_use
    first = [creature("Hero"), "Mugician's Lyre", *songs, attack("Swing", base=30)]
    moves = first_turn(first, [creature("Foe"), attack("Crush", base=50)])
    assert ("use Mugician's Lyre of Hero" in moves) == has_a_use


@pytest.mark.parametrize("is_unseen", [False, True])
def test_scripted_aims_song_of_truesight_only_at_invisibility(is_unseen):
    first = [creature("Hero", counters=1), "Song of Truesight", attack("Swing", base=25)]
    foe = creature("Foe", effect="invisibility strike 50" if is_unseen else None)
    moves = first_turn(first, [foe, attack("Crush", base=25)])
    targets = [move for move in moves if move.startswith("target")]
    assert targets == ["target enemy Foe"] * is_unseen
