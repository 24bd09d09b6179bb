"""`advise` against plain minimax over the model, and against what an opponent may hold."""

import random

import pytest

import simulator
from simulator.api.options import ScriptOptions, defaults_of
from simulator.api.playing.scripts import Reader
from simulator.api.sources.opponents import find_opponent
from simulator.engine.language.streams import Stream
from simulator.engine.program import load_program
from simulator.engine.protocol import redeal
from simulator.errors import InputError
from simulator.games.triad import GAME
from simulator.games.unseen import Follower
from tests.games.triad.test_against_model import row_of
from tests.games.triad.test_solver import CARDS, after, position, result_of, script_of


@pytest.fixture
def advise(write):
    def advise(script, **options):
        return simulator.advise("triad", write("now.json", script), **options)["advice"]

    return advise


def scores_of(board):
    sign = 1 - 2 * board.turn
    return {move: (1 + sign * result_of(board, move, False)) / 2 for move in board.legal()}


def written(move):
    return f"{move[0].name} {move[1] + 1}"


@pytest.mark.parametrize(
    "switches", ["combo", "same,plus", "reverse,fallen-ace", "ascension,same", "order,elemental"]
)
def test_exact_advice_is_that_of_minimax(switches, advise, write):
    spec, cards = f"ffxiv,open,{switches}", write("cards.json", [*map(row_of, CARDS)])
    rng = random.Random(spec)
    for free in (1, 2, 3, 4, 4, 5):
        board = position(spec, free, rng)
        advice = advise(script_of(spec, board), cards=cards)
        expected = {written(move): score for move, score in scores_of(board).items()}
        for column in ("score", "score_low", "score_high"):
            assert dict(advice.select("move", column).rows()) == expected
        assert advice["exact"].all()
        assert advice["score"].is_sorted(descending=True)


def test_in_a_lost_position_the_move_with_the_most_wrong_replies_is_first(advise, write):
    spec, cards = "ffxiv,open,plus", write("cards.json", [*map(row_of, CARDS)])
    rng, told_apart = random.Random(1), 0
    while told_apart < 4:
        board = position(spec, 4, rng)
        if any(scores_of(board).values()):
            continue
        shares = {}
        for move in board.legal():
            replies = scores_of(after(board, *move)[0]).values()
            shares[written(move)] = sum(score < 1 for score in replies) / len(replies)
        advice = advise(script_of(spec, board), cards=cards)
        assert dict(advice.select("move", "traps").rows()) == pytest.approx(shares)
        assert shares[advice["move"][0]] == max(shares.values())
        told_apart += len(set(shares.values())) > 1


HAND = ["Dodo", "Sabotender", "Bomb", "Mandragora", "Coeurl"]


def test_a_move_names_the_unseen_card_that_it_shows(advise):
    script = {"first": ["?"] * 5, "second": HAND, "moves": ["Odin 1"]}
    advice = advise(script, opponent="Buscarron", effort="quick")
    assert sorted(advice["move"]) == [f"Dodo {cell}" for cell in range(2, 10)]  # He plays Order.
    assert not advice["exact"].any()


def test_a_known_opponent_is_feared_for_its_own_cards(advise):
    """Buscarron's worst card has three stars, and most of the pool has fewer."""
    script = {"first": HAND, "second": ["?"] * 5}
    anyone = advise(script, rules="ffxiv,order", cards="ffxiv", effort="quick")
    known = advise(script, opponent="Buscarron", effort="quick")
    assert known["score_high"].max() < anyone["score_low"].max()


@pytest.mark.parametrize(
    ("script", "said"),
    [
        ({"rules": "ffxiv,open", "first": HAND, "second": ["?"] * 5}, "can see"),
        ({"first": ["?", *HAND[1:]], "second": HAND}, "can see"),
        ({"first": HAND, "second": ["?"] * 5, "seed": 1}, "must name every card"),
        ({"first": HAND, "second": ["?"] * 5, "moves": ["Dodo 1", "Odin 1"]}, "move 2"),
        ({"first": ["?"], "second": HAND[:2], "board": {1: ["Odin", "first"]}}, "missing"),
    ],
)
def test_a_script_that_cannot_be_advised_says_why(script, said, advise):
    with pytest.raises(InputError, match=said):
        advise(script, cards="ffxiv")


def test_the_card_that_swap_brought_is_not_guessed_to_be_the_opponents_still():
    """Dreamingway is one of Gamingway's fixed cards."""
    script = {"first": ["Dreamingway", *HAND[1:]], "second": ["Dodo", "?", "?", "?", "?"]}
    known = Reader("triad", None, defaults_of(ScriptOptions) | {"opponent": "Gamingway"}).script(
        "", script
    )
    pool, program = known.loaded.pool, load_program(GAME.kernels)
    ((setup, state, keys),) = Follower(GAME, program, pool, known.rules, script).positions()
    setup, stream = (
        GAME.expecting(setup, state, known._replace(keys=keys).conditions(state)),
        Stream(),
    )
    opponent, guessed = find_opponent(GAME, "Gamingway"), set()
    for _ in range(100):
        program[redeal](state, setup, 0, stream)
        guessed |= {pool[state.cards[slot]].name for slot in range(5, 10)}
    assert guessed == {"Dodo", *opponent.fixed, *opponent.drawn} - {"Dreamingway"}


@pytest.mark.parametrize(("opponent", "said"), [("Lamlyn", "Chaos"), ("Gibrillont", "roulette")])
def test_what_chance_decided_is_asked_for(opponent, said, advise, caplog):
    advise({"first": HAND, "second": ["?"] * 5}, opponent=opponent, effort="quick")
    assert said in caplog.text
