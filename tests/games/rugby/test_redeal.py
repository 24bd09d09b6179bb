"""What a redeal keeps, and what it must not depend on."""

import random

from simulator.engine import protocol
from simulator.engine.language.kernels import clone
from simulator.engine.language.streams import Stream
from simulator.engine.protocol import NOBODY
from simulator.games.rugby.players.redeal import redeal
from simulator.games.rugby.state import Action, make_move
from tests.games.rugby.conformance import census, hand, scramble
from tests.jobs import make_job, make_stepper


def test_a_redeal_keeps_the_deck_and_owes_nothing_to_hidden_cards():
    stepper, rng = make_stepper(make_job("rugby", players="random")), random.Random(1)
    setup, state = stepper.setup, stepper.start(0)
    while (side := state.to_move) != NOBODY:
        guesses = clone(state), clone(state)
        scramble(guesses[1], setup, side, rng)
        for guess in guesses:
            stepper.program[protocol.redeal](guess, setup, side, Stream())
            assert census(guess, setup) == census(state, setup)
        one, other = (
            (guess.pile.cards[:], hand(guess, 1 - side), guess.players[1 - side].flags[:])
            for guess in guesses
        )
        assert one == other
        protocol.play(state, setup, stepper.choose(state))


def test_a_side_follows_its_reject_into_the_opponents_hand(sheet):
    job = make_job("rugby", cards=sheet)
    index = job.pool.index
    script = {"first": ["dud"] * 8, "second": ["try"] + ["dud"] * 7, "deck": ["dud"] * 5}
    setup, state = job.game.open_script(job.pool, job.rule_sets[0], script)

    def reject(*names):
        for name in names:
            protocol.play(state, setup, make_move(Action.REJECT, index(name), 0))

    def holds_try():
        stream, found = Stream(), set()
        for _ in range(80):
            guess = clone(state)
            redeal(guess, setup, 1, stream)
            found.add(index("try") in hand(guess, 0))
        return found

    reject("dud", "try", "dud", "dud", "dud", "dud")  # The try is now on top of the second deck.
    assert holds_try() == {False}
    reject("dud")
    assert holds_try() == {True}
    reject("dud", "dud")  # For all that the second player can see, that last one was the try.
    assert holds_try() == {True, False}
