"""The course of a game, rule by rule. "N3" is a plain creature with 3 attack."""

import pytest

from simulator.errors import InputError
from tests.games.lanes.sheets import card, item

SLOTS = [f"{row} {lane}" for row in ("front", "middle", "back") for lane in (1, 2, 3)]
MINER = card("Miner", 1, gold=5)
TIED = "Miner front 1; Miner front 2"


def test_each_lane_gives_one_crystal_to_its_higher_total_and_a_tie_none(play):
    moves = "N2 front 1; N3 back 1; N2 middle 1; N9 front 2; N4 back 3; N4 front 3"
    told = play([2, 2, 4], [3, 9, 4], moves)
    assert told.lanes == [(4, 3), (0, 9), (4, 4)]
    assert (told.game["first_points"], told.game["second_points"]) == (1, 1)


def test_a_slot_holds_one_card(play):
    with pytest.raises(InputError, match="move 2"):
        play([1, 2], [], "N1 front 1; N2 front 1")


def test_one_who_cannot_place_is_skipped_and_the_starter_swaps(play):
    told = play([1, 1, 1], [2], "N1 front 1; N2 front 1; N1 back 1; N1 middle 1; N2 front 1")
    assert told.seats == ["first", "second", "first", "first", "second"]


@pytest.mark.parametrize(("rules", "rounds"), [("blitz", 2), ("core", 4), ("arena", 6)])
def test_the_game_ends_at_the_crystal_target(play, rules, rounds):
    told = play([1], [], ["N1 front 1"] * rounds, f"{rules},mulligan=none")
    assert (told.game["winner"], told.game["first_points"]) == ("first", rounds)


def test_more_crystals_win_when_both_reach_the_target(play):
    moves = "N1 front 1; N1 front 2; N1 front 3"
    assert play([1], [1, 1], moves, "core,mulligan=none,crystals=1").game["winner"] == "second"


def test_max_rounds_cuts_a_game_off_as_a_draw(play):
    told = play([1], [], ["N1 front 1"] * 2, "core,mulligan=none,max-rounds=2")
    assert told.game["winner"] == "draw"
    assert "cut off" in told.text


@pytest.mark.parametrize(("draw", "drawn"), [("9", ["N5", "N6", "N7"]), ("3/3/3", ["N5, N6, N7"])])
def test_cards_are_drawn_after_each_turn_or_every_third(play, draw, drawn):
    moves = "N1 front 1; N2 front 2; N3 front 3"
    assert play(range(1, 10), [], moves, f"core,mulligan=none,draw={draw}").draws("first") == drawn


def test_a_mulligan_draws_before_the_cards_go_under_the_deck(play):
    moves = "set aside N2; set aside N1; keep; keep; N5 front 1; N6 front 2"
    assert play(range(1, 8), [], moves, "blitz").draws("first") == ["N5, N6", "N7", "N2"]


@pytest.mark.parametrize(("mulligan", "again"), [("once", "N1 front 1"), ("round", "keep")])
def test_a_second_mulligan_needs_its_option(play, mulligan, again):
    moves = f"keep; keep; N1 front 1; N1 front 1; {again}"
    assert play([1], [1], moves, f"core,mulligan={mulligan}").seats[-1] == "second"


@pytest.mark.parametrize(("refill", "drawn"), [("up-to-four", 9), ("four", 13)])
def test_a_round_starts_with_the_hand_kept_and_refilled(play, refill, drawn):
    rules = f"core,mulligan=none,refill={refill}"
    told = play([1] * 30, [], [f"N1 {slot}" for slot in SLOTS], rules)
    assert ", ".join(told.draws("first")).count("N1") == drawn


def test_an_empty_deck_takes_the_discards(play):
    assert play([1, 2], [], "N1 front 1; N2 front 2").draws("first") == ["N1, N2"]


def test_blocked_cards_count_toward_the_nine_turns(play):
    wall = card("Wall", 0, "block enemies")
    told = play([wall], [1] * 20, ["Wall back 3", *["N1 front 1"] * 9])
    assert told.lanes == [(0, 0)] * 3


def test_an_item_helps_its_row_from_the_next_round_and_gives_gold_once(play):
    moves = "Miner front 1; N2 back 2; buy Flag for back; Miner back 1; N2 front 2"
    told = play([MINER, 2, item("Flag", 5, 3, gold=2)], [], moves)
    assert [own for own, _ in told.lanes] == [1, 2, 0, 4, 2, 0]
    assert told.gold == [5, 0, 0, 7]


def test_unspent_gold_is_lost(play):
    with pytest.raises(InputError, match="move 3"):
        play([MINER, item("Flag", 6)], [], "Miner front 1; Miner front 1; buy Flag for front")


def test_an_item_is_bought_once_and_replaces_the_one_in_its_row(play):
    deck = [MINER, item("Old", 1, 5), item("New", 1, 2)]
    told = play(deck, [], "Miner front 1; buy Old for front; buy New for front; Miner front 1")
    assert told.lanes[3] == (3, 0)


def test_the_starter_shops_first(play):
    deck = [MINER, item("Flag", 1)]
    told = play(deck, deck, f"{TIED}; done; done; {TIED}; done; done")
    assert told.seats == ["first", "second"] * 2 + ["second", "first"] * 2


def test_blitz_has_no_shop(play):
    with pytest.raises(InputError, match="move 2"):
        play([MINER, item("Flag", 1)], [], "Miner front 1; done", "blitz,mulligan=none")


@pytest.mark.parametrize(
    ("tiebreak", "price", "winner"),
    [("total", 3, "first"), ("dearest", 3, "second"), ("total", 4, "draw"), ("dearest", 2, "draw")],
)
def test_replaced_and_last_round_items_break_a_tie(play, tiebreak, price, winner):
    told = play(
        [MINER, item("Cap", 2), item("Hat", 2)],
        [MINER, item("Gem", price)],
        f"{TIED}; buy Cap for front; buy Hat for front; buy Gem for back",
        f"core,mulligan=none,crystals=1,tiebreak={tiebreak}",
    )
    assert told.game["winner"] == winner
