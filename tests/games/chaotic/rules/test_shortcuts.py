"""What the kernels skip for speed must change no game."""

import random

import numpy as np
import pytest

from simulator.engine.language.kernels import bits
from simulator.engine.language.records import fill, size_of, to_bytes
from simulator.engine.program import compiled_program
from simulator.engine.protocol import NOBODY, play
from simulator.games.chaotic.state.enums import Act
from simulator.games.chaotic.state.game import State, copy_game
from simulator.games.chaotic.state.setup import Ability, Card, Selector, Setup, Step
from tests.games.chaotic.duel import Duel, creature
from tests.games.chaotic.tangles import write_sheet
from tests.jobs import make_job, make_stepper, play_batch

DEALS = range(300)


def take_the_long_way(setup):
    """Refresh before every step, add each text in its turn, and look at every creature.

    A watchful refresh also works out `castable` afresh, and leaves no side idle.
    """
    for card in setup.cards[: setup.pool_size]:
        card.minds_locations = True
        for text in card.texts:
            text.is_notable = text.mutes = text.watchful = text.minds_order = text.retypes = True
            fill(text.is_wordy, (True, True))
    for selector in setup.selectors:
        selector.is_simple = False
    for ability in setup.abilities:
        ability.aims_alike, ability.expends = False, 0
    for step in setup.steps:
        step.guards_damage = step.is_local = False
    for test in setup.tests:
        test.is_on_stat = False


def assert_shortcuts_change_nothing(job):
    program = compiled_program(job.game.kernels, True)
    setup, match = job.seat(job.rule_sets[0])
    quick = play_batch(program, job, DEALS, (setup, match))
    take_the_long_way(setup)
    np.testing.assert_equal(
        play_batch(program, job, DEALS, (setup, match)).arrays(), quick.arrays()
    )
    assert quick.truncated < len(DEALS) / 2


@pytest.mark.parametrize("cards", [["dop"], ["dop", "sampler"], ["all"]])
def test_with_the_bundled_cards(cards):
    assert_shortcuts_change_nothing(make_job("chaotic", cards=cards, players="random"))


@pytest.mark.parametrize("with_losses", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_with_tangled_cards(tmp_path, seed, with_losses):
    sheet = write_sheet(tmp_path / "cards.csv", seed, with_losses)
    job = make_job("chaotic", cards=[str(sheet)], players="random")
    setup, _ = job.seat(job.rule_sets[0])
    texts = [text for card in setup.cards[: setup.pool_size] for text in card.texts]
    assert any(text.minds_order for text in texts) == with_losses
    assert not any(text.watchful for text in texts)
    assert_shortcuts_change_nothing(job)


@pytest.mark.parametrize("seed", range(3))
def test_nobody_is_asked_to_move_or_fight_on_stale_values(tmp_path, seed):
    sheet = write_sheet(tmp_path / "cards.csv", seed, True)
    stepper, asked = make_stepper(make_job("chaotic", cards=[str(sheet)], players="random")), set()
    for number in range(150):
        state = stepper.start(number)
        while state.to_move != NOBODY:
            if not state.run.active and state.asking not in (Act.TARGET, Act.NEXT):
                asked.add(state.asking)
                assert not state.stale, Act(state.asking)
            stepper.program[play](state, stepper.setup, stepper.choose(state))
    assert {Act.MOVE, Act.STRIKE, Act.INTERCEPT} <= asked


@pytest.mark.parametrize("army", [6, 28])
def test_a_large_armys_abilities_are_all_offered_and_all_heard(army):
    effect = "at turn start: self gets +5 energy; " + "; ".join(
        f"pay 1 counter: self gets +5 {stat}" for stat in ("power", "wisdom", "speed")
    )
    names = [f"Beast {letter}{other}" for letter in "ABCD" for other in "ABCDEFG"][:army]
    beasts = [creature(name, counters=1, effect=effect) for name in names]
    game = Duel(beasts, ["Dummy"], "army=28").resolve()
    assert [game.first(name).energy for name in names] == [105] * army
    assert len(game.moves) == 1 + 3 * army


@pytest.mark.parametrize("kind", [Card, Ability, Step, Selector])
def test_a_pools_records_fill_whole_cache_lines(kind):
    assert size_of(kind) % 64 == 0


def test_the_vectors_of_values_start_on_cache_lines():
    assert State.values.offset % 64 == Card.printed.offset % 64 == Setup.plains.offset % 64 == 0


def test_what_another_game_left_in_the_record_changes_nothing():
    job = make_job("chaotic", cards=["all"], players="random")
    program, state = compiled_program(job.game.kernels, True), State()
    memoryview(state).cast("B")[:] = random.Random(1).randbytes(size_of(State))
    np.testing.assert_equal(
        play_batch(program, job, range(20), state=state).arrays(),
        play_batch(program, job, range(20)).arrays(),
    )


def in_use(state):
    """The start of the record and the values, then the lists."""
    counts = {"burst": state.depth, "lasting": state.lasting_count}
    counts |= {"rules": state.rule_count, "offers": state.offer_count}
    return (
        to_bytes(state)[: State.values.offset],
        [bytes(state.values[creature]) for creature in bits(state.army)],
        [to_bytes(item) for name, n in counts.items() for item in getattr(state, name)[:n]],
    )


def test_a_quick_copy_over_another_game_plays_on_as_the_original_does():
    stepper = make_stepper(make_job("chaotic", cards=["all"], players="random"))
    copies = [State() for _ in range(7)]
    for number in range(6):
        state = stepper.start(number)
        while state.to_move != NOBODY:
            copy, move = copies.pop(), stepper.choose(state)
            copy_game(copy, state)
            assert in_use(copy) == in_use(state)
            for each in (state, copy):
                stepper.program[play](each, stepper.setup, move)
            assert in_use(copy)[:2] == in_use(state)[:2]
            copies.insert(0, copy)
