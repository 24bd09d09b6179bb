"""The compiled kernels and the plain model agree, move by move, on random sheets and options."""

import random
from collections import Counter

import pytest

from simulator.engine import protocol
from simulator.engine.program import compiled_program
from simulator.engine.protocol import NOBODY, Mark, Measures, Moves
from simulator.games.rugby.rules.usage import Count, measure
from tests.games.rugby.model import Model
from tests.jobs import make_job, make_stepper

OPTIONS = (
    "may-pass carry-on open-kick-off answer-attempts attempt-reject conceder-restarts restart-draw "
    "first-reject-on-top last-answer"
)


def random_sheet(rng, size):
    names = [f"c{number}" for number in range(size)]
    scoring = names[: max(2, size // 5)]
    plain, reach = names[len(scoring) :], max(2, size // 4)
    sheet = {}
    for name in ("kick-off", *names):
        pairs = [" then ".join(rng.choices(plain, k=2)) for _ in range(rng.randrange(reach + 1))]
        sheet[name] = {
            "copies": 1 if name == "kick-off" else rng.randint(1, 2) + 18 // size,
            "attack": rng.sample(names, rng.randint(1, reach)),
            "defence": rng.sample(plain, rng.randrange(reach)) + pairs,
            "points": rng.randint(1, 9) if name in scoring else 0,
            "scores": rng.choice(["at once", "attempt"]) if name in scoring else None,
        }
    return sheet


def follow(job, stepper, sheet, options, number):
    """Play one game on both, and return them at its end."""
    state, first = stepper.start(number), number % 2
    names, sides = [card.name for card in job.pool], (first, 1 - first)
    order = [names[card] for card in state.pile.cards[: stepper.setup.deck_size]]
    model = Model(sheet, options, [order[8 * side : 8 * side + 8] for side in sides], order[16:])
    narrator, moves = job.game.narrator(job.pool, stepper.setup, state, first), Moves()
    while not model.over:
        assert state.to_move == sides[model.turn]
        stepper.program[protocol.list_moves](state, stepper.setup, moves)
        assert sorted(map(narrator.write_move, moves.items[: moves.size])) == sorted(model.moves())
        move = stepper.choose(state)
        model.play(narrator.write_move(move))
        stepper.program[protocol.play](state, stepper.setup, move)
        for seat, side in enumerate(sides):
            player = state.players[side]
            assert player.points == model.points[seat]
            assert Counter(dict(zip(names, player.copies, strict=False))) == Counter(
                model.hands[seat]
            )
    assert state.to_move == NOBODY
    return state, model


@pytest.mark.parametrize("seed", range(40))
def test_random_games_agree(write, seed):
    rng = random.Random(seed)
    sheet = random_sheet(rng, rng.choice([6, 12, 25, 70, 130]))
    options = {name: rng.random() < 0.5 for name in OPTIONS.split()}
    job = make_job(
        "rugby",
        cards=write("sheet.json", [{"name": name, **row} for name, row in sheet.items()]),
        rules=",".join(f"{name}={value}" for name, value in options.items()),
        players=("random", rng.choice(["random", "scripted"])),
        allow_illegal=True,
        seed=seed,
    )
    stepper = make_stepper(job, compiled_program(job.game.kernels, True))
    for number in range(4):
        state, model = follow(job, stepper, sheet, options, number)
        measures = Measures()
        measure(state, stepper.setup, measures)
        assert measures.figures[0] == sum(model.points)
        for index, card in enumerate(job.pool):
            counts, name = measures.counters[index], card.name
            assert counts[Count.LAID] == model.laid.count(name)
            assert counts[Count.REJECTED] == model.rejected.count(name)
            assert counts[Count.STUCK] == sum(hand.count(name) for hand in model.hands)
            assert counts[Count.CHAIN_POINTS] == sum(p for c, p in model.credited if c == name)
            flags = state.players[0].flags[index] | state.players[1].flags[index]
            assert bool(flags & Mark.PLAYED) == (name in model.laid)
            assert bool(flags & Mark.OPENING) == (index in state.pile.cards[:16])
            assert bool(flags & Mark.DRAWN) == (name != "kick-off")
