"""What a Python player is shown, in every game."""

import random
from itertools import islice
from pathlib import Path

from simulator.engine.language.kernels import clone
from simulator.engine.language.records import to_bytes
from simulator.engine.protocol import decider
from simulator.engine.stepper import legal_moves
from simulator.runs.agents import view_of
from tests.conformance.cases import adapter, case_job, every_case, every_game, fewer
from tests.conformance.test_conformance import MIXED, positions
from tests.jobs import make_job, make_stepper

MANUAL = Path(__file__).parents[2] / "docs" / "players.md"


def shown(job, setup, state):
    narrator = job.game.narrator(job.pool, setup, state, 0)
    moves = [narrator.write_move(move) for move in legal_moves(state, setup)]
    return view_of(job.game, job.rule_sets[0], narrator, 0), moves


def views(job, moves):
    stepper = make_stepper(job)
    return [shown(job, stepper.setup, state) for state in positions(stepper, moves)]


@every_case
def test_what_a_side_cannot_see_leaves_its_view_equal(game, case):
    job, rng = case_job(game, case, players=MIXED), random.Random(1)
    stepper, scrambled = make_stepper(job), 0
    for state in islice(positions(stepper, 300), fewer(game, case, 600)):
        other = clone(state)
        adapter(game).scramble(other, stepper.setup, decider(state), rng)
        scrambled += to_bytes(other) != to_bytes(state)
        assert shown(job, stepper.setup, other) == shown(job, stepper.setup, state)
    assert scrambled


@every_game
def test_a_hidden_card_has_no_values_and_every_zone_and_fact_is_in_the_manual(game):
    manual, seen = MANUAL.read_text("utf-8"), views(make_job(game), 300)
    assert any(card.name is None for view, _ in seen for card in view.cards)
    for view, _ in seen:
        assert all(f"`{word}`" in manual for word in (*view.zones, *view.facts))
        assert all(card.zone in view.zones for card in view.cards)
        assert all((card.name is None) == (not card.values) for card in view.cards)


def test_a_triad_view_shows_the_opponents_hand_only_under_open():
    for rules, named in (("ff8,no-open", 0), ("ff8,open", 5)):
        view, moves = views(make_job("triad", rules=rules), 1)[0]
        assert sum(card.name is not None for card in view.zone("hand", own=False)) == named
        hand = view.zone("hand", own=True)
        assert set(moves) == {f"{card.name} {cell}" for card in hand for cell in range(1, 10)}


def test_a_rugby_view_opens_with_nine_cards_against_eight():
    view, _ = views(make_job("rugby"), 1)[0]
    assert [card.name is not None for card in view.zone("hand")] == 9 * [True] + 8 * [False]
    assert not view.zone("table")


def test_a_lanes_view_shows_the_cards_to_place_and_the_slots_taken():
    placing = [each for each in views(make_job("lanes"), 100) if each[1][0][-1].isdigit()]
    placing = [
        (view, moves) for view, moves in placing if moves[0].split()[0] not in ("target", "move")
    ]
    assert any(view.zone("board", own=True) for view, _ in placing)
    for view, moves in placing:
        names, slots = zip(
            *((m.rsplit(" ", 2)[0], tuple(m.split()[-2:])) for m in moves), strict=True
        )
        assert set(names) == {card.name for card in view.zone("hand", own=True)}
        assert not {(c["row"], str(c["lane"])) for c in view.zone("board", own=True)} & set(slots)


def test_a_chaotic_view_shows_the_armies_and_the_attacks_to_strike_with():
    seen = views(make_job("chaotic"), 100)
    assert sorted(card.place for card in seen[0][0].zone("board")) == list(range(12))
    strikes = [(view, moves) for view, moves in seen if view.facts["asked"] == "strike"]
    assert strikes
    for view, moves in strikes:
        assert set(moves) == {f"strike {card.name}" for card in view.zone("attacks", own=True)}
        assert sum(card["engaged"] for card in view.zone("board")) == 2
