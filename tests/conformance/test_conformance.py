"""What must hold for every game."""

import random
from collections import Counter
from itertools import islice
from math import sqrt

import numpy as np
import pytest

from simulator.engine import protocol
from simulator.engine.features import GROUP, MAX_NOTED, POSITION
from simulator.engine.language.kernels import clone
from simulator.engine.language.records import to_bytes
from simulator.engine.language.streams import Stream
from simulator.engine.players.strategy import Method
from simulator.engine.program import Program, compiled_program
from simulator.engine.protocol import NOBODY, Moves, Outcome, decider, outcome
from simulator.engine.stepper import legal_moves
from simulator.games.story import Story
from tests.conformance.cases import adapter, brief, case_job, every_case, fewer
from tests.jobs import make_stepper, play_batch

MIXED = ("random", "scripted")
GUIDED = "search:4,guide=learned"
_PICKS = 25  # For each legal move.


def checked(job):
    """Raises on an index out of bounds, a field's overflow or a division by zero."""
    return compiled_program(job.game.kernels, True)


def positions(stepper, moves):
    """The positions of games 0, 1, 2... before each move, until about that many moves are made."""
    number = 0
    while moves > 0:
        state = stepper.start(number)
        while decider(state) != NOBODY:
            yield state
            stepper.program[protocol.play](state, stepper.setup, stepper.choose(state))
            moves -= 1
        number += 1


def assert_same(tally, other):
    np.testing.assert_equal(tally.arrays(), other.arrays())


@every_case
def test_games_end_with_every_card_accounted_for(game, case):
    job, rules = case_job(game, case, players=MIXED), adapter(game)
    stepper = make_stepper(job, checked(job))
    budget, number = fewer(game, case, 1500), 0
    while budget > 0:
        state = stepper.start(number)
        cards = rules.census(state, stepper.setup)
        assert cards.total() > 0
        for _ in range(rules.MAX_MOVES):
            if decider(state) == NOBODY:
                break
            stepper.program[protocol.play](state, stepper.setup, stepper.choose(state))
            assert rules.census(state, stepper.setup) == cards
            budget -= 1
        assert decider(state) == NOBODY
        assert outcome(state) in set(Outcome)
        number += 1


@every_case
def test_each_listed_move_is_legal(game, case):
    """It can be played, loses no card, and is read back from its words as itself."""
    job, rules = case_job(game, case, players=MIXED), adapter(game)
    stepper = make_stepper(job, checked(job))
    setup, rng = stepper.setup, random.Random(1)
    for state in rng.sample(
        [clone(state) for state in positions(stepper, 300)], fewer(game, case, 60)
    ):
        moves, cards = legal_moves(state, setup), rules.census(state, setup)
        assert 0 < len(moves) == len(set(moves))
        assert all(0 <= move < 2**31 for move in moves)
        narrator = job.game.narrator(job.pool, setup, state, 0)
        for move in moves:
            assert narrator.read_move(narrator.write_move(move), moves) == move
            after = clone(state)
            stepper.program[protocol.play](after, setup, move)
            assert rules.census(after, setup) == cards


@every_case
@pytest.mark.parametrize("player", ["random", "scripted", "search:8", "learned", GUIDED])
def test_players_choose_listed_moves_whatever_they_cannot_see(game, case, player):
    job, rules = case_job(game, case, players=player), adapter(game)
    stepper, rng = make_stepper(job), random.Random(1)
    setup, choices = stepper.setup, stepper.scratch.choices
    scrambled = 0
    for state in islice(positions(stepper, 120), fewer(game, case, 200)):
        side, other = decider(state), clone(state)
        rules.scramble(other, setup, side, rng)
        assert rules.view(other, setup, side) == rules.view(state, setup, side)
        scrambled += to_bytes(other) != to_bytes(state)

        luck = choices[side].counter
        move = stepper.choose(state)
        choices[side].counter = luck
        assert stepper.choose(other) == move
        assert move in legal_moves(state, setup)
    assert scrambled


@every_case
def test_the_random_player_favours_no_legal_move(game, case):
    stepper = make_stepper(case_job(game, case, players="random"))
    states = [clone(state) for state in positions(stepper, 300)]
    excess = freedom = 0
    for state in random.Random(1).sample(states, 25):
        moves = legal_moves(state, stepper.setup)
        picks = Counter(stepper.choose(state) for _ in range(_PICKS * len(moves)))
        assert picks.keys() == set(moves)
        excess += sum((count - _PICKS) ** 2 / _PICKS for count in picks.values())
        freedom += len(moves) - 1
    assert excess < freedom + 5 * sqrt(2 * freedom)  # Chi-squared, five deviations above its mean.


@every_case
def test_a_redeal_keeps_what_the_side_sees(game, case):
    job, rules = case_job(game, case, players=MIXED), adapter(game)
    stepper = make_stepper(job, checked(job))
    setup, stream, moves = stepper.setup, Stream(), Moves()
    for state in positions(stepper, 300):
        side, guess = decider(state), clone(state)
        stepper.program[protocol.redeal](guess, setup, side, stream)
        assert rules.view(guess, setup, side) == rules.view(state, setup, side)
        assert rules.census(guess, setup).total() == rules.census(state, setup).total()
        stepper.program[protocol.list_moves](guess, setup, moves)
        assert sorted(moves.items[: moves.size]) == sorted(legal_moves(state, setup))


@every_case
@pytest.mark.parametrize("players", [MIXED, "random", ("learned", "scripted")])
def test_a_replay_equals_the_batchs_game(game, case, players):
    job = case_job(game, case, players=players, **brief(game, case))
    stepper = make_stepper(job)
    for deal in (10**9, 0)[: fewer(game, case, 2)]:
        half_points, length = [], 0
        for first in range(2):
            state = stepper.start(2 * deal + first)
            story = Story(job.game, job.pool, stepper.setup, state, first)
            while not story.finished:
                story.play(stepper.choose(state))
            (told,) = story.rows(0, ())["games"]
            half_points.append(
                {"first": 2 - 2 * first, "draw": 1, "second": 2 * first}[told["winner"]]
            )
            length += state.turns
        tally = play_batch(stepper.program, job, range(deal, deal + 1))
        assert tally.pairs[tuple(half_points)] == 1
        assert tally.turns == length


@every_case
@pytest.mark.parametrize(
    ("players", "deals"),
    [("random", 1000), (MIXED, 200), ("search:6", 2), (("learned", "random"), 50), (GUIDED, 1)],
)
def test_no_index_goes_out_of_bounds(game, case, players, deals):
    job = case_job(game, case, players=players, **brief(game, case) if players != "random" else {})
    fast = compiled_program(job.game.kernels, False)
    deals = range(fewer(game, case, deals))
    assert_same(play_batch(checked(job), job, deals), play_batch(fast, job, deals))


@every_case
def test_compiled_and_uncompiled_kernels_agree(game, case):
    job = case_job(game, case, players=MIXED, **brief(game, case))
    compiled, plain = make_stepper(job), make_stepper(job, Program(job.game.kernels, None))
    assert_same(
        play_batch(plain.program, job, range(1)), play_batch(compiled.program, job, range(1))
    )

    budget, number = fewer(game, case, 150), 2
    while budget > 0:
        state, twin = compiled.start(number), plain.start(number)
        while decider(state) != NOBODY and budget > 0:
            for stepper, own in ((compiled, state), (plain, twin)):
                stepper.program[protocol.play](own, stepper.setup, stepper.choose(own))
            assert to_bytes(state) == to_bytes(twin)
            budget -= 1
        number += 1


@every_case
def test_compiled_and_uncompiled_searches_agree(game, case):
    job = case_job(game, case, players="search:12")
    compiled, plain = make_stepper(job), make_stepper(job, Program(job.game.kernels, None))
    for stepper in (compiled, plain):
        for strategy in stepper.match.strategies:
            strategy.horizon = 6
    state, twin = compiled.start(0), plain.start(0)
    if len(legal_moves(state, plain.setup)) > 60:  # Too many to judge over and over in Python.
        for strategy in (*compiled.match.strategies, *plain.match.strategies):
            strategy.playouts = Method.RANDOM
    for _ in range(4):
        move = compiled.choose(state)
        assert plain.choose(twin) == move
        for own in (state, twin):
            protocol.play(own, plain.setup, move)


@every_case
def test_compiled_and_uncompiled_networks_agree(game, case):
    """Python's integers are exact, so this is what makes the player the same on every machine."""
    job = case_job(game, case, players="learned")
    compiled, plain = make_stepper(job), make_stepper(job, Program(job.game.kernels, None))
    states = [clone(state) for state in positions(compiled, 150)]
    open_ones = [state for state in states if 1 < len(legal_moves(state, plain.setup)) < 25]
    for state in random.Random(1).sample(open_ones, 3):
        judged = []
        for stepper in (compiled, plain):
            stepper.start(0)
            move, mind = stepper.choose(state), stepper.scratch.minds[decider(state)]
            offers = mind.description.offers
            judged.append((move, mind.moves[:offers], mind.scores[: offers * (offers > 1)]))
        assert judged[0] == judged[1]


@every_case
def test_a_description_offers_legal_moves_by_the_games_own_features(game, case):
    job = case_job(game, case, players="learned")
    stepper, features = make_stepper(job), job.game.facts.total()
    for state in positions(stepper, 150):
        stepper.choose(state)
        told = stepper.scratch.minds[decider(state)].description
        parts, stops = told.moves[: told.parts], [0, *told.stops[: told.parts]]
        assert {move for move in parts if move >= 0} <= set(legal_moves(state, stepper.setup))
        assert all(entry & 0xFFFF < features for entry in told.entries[: told.size])
        noted = {POSITION: 0, GROUP: 0}
        for move, size in zip(parts, np.diff(stops), strict=True):
            noted[min(move, 0)] = size
            assert sum(noted.values()) <= MAX_NOTED
            noted[0] = 0
