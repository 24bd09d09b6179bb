"""A test for each rule, and for each assumption with its option."""

import pytest

from simulator.errors import InputError

DUDS = "dud " * 30


def seats(result):
    """Who made each move, as 1 and 2."""
    return "".join("1" if seat == "first" else "2" for seat in result["moves"]["seat"])


def points(result):
    return result["games"].select("first_points", "second_points").row(0)


def winner(result):
    return result["games"]["winner"].item()


def draws(result):
    words = (line.split() for line in result["story"]["line"] if " draws " in line)
    return [f"{line[1]}: {' '.join(line[4:])[:-1]}" for line in words]


def illegal(reason):
    return pytest.raises(InputError, match=reason)


def test_the_first_player_draws_a_ninth_card_and_attacks_from_the_kick_off(play):
    result = play("", "", "lay run", deck="run " + DUDS)
    assert (seats(result), draws(result)) == ("1", [])


def test_each_card_must_be_in_the_attack_list_of_the_one_before(play):
    assert seats(play("run pass run", "", "lay run, lay pass, lay run")) == "111"
    with illegal("does not follow pass"):
        play("run pass run try", "", "lay run, lay pass, lay try")
    with illegal("does not follow kick-off"):
        play("run pass", "", "lay pass")


def test_a_player_may_stop_with_a_match_in_hand(play):
    assert seats(play("run goal", "", "lay run, stop, reject dud")) == "112"


def test_a_player_with_no_match_must_stop_and_draws_back_up_to_eight(play):
    result = play("run pass run", "tackle", "lay run, lay pass, lay run, lay tackle")
    assert seats(result) == "1112"
    assert draws(result) == ["first: dud, dud", "second: dud"]


def test_a_scoring_card_ends_the_turn(play):
    assert seats(play("run goal run", "", "lay run, lay goal, reject dud")) == "112"


def test_the_opponents_card_must_be_answered_before_attacking(play):
    with illegal("does not answer run"):
        play("run", "tackle pass", "lay run, lay pass")
    assert points(play("run", "tackle pass goal", "lay run, lay tackle, lay pass, lay goal")) == (
        0,
        3,
    )


def test_an_attack_goes_on_from_the_second_card_of_an_answer(play):
    hand, answer = "charge catch goal try", "lay run, lay charge then catch"
    assert points(play("run", hand, f"{answer}, lay goal")) == (0, 3)
    with illegal("does not follow catch"):
        play("run", hand, f"{answer}, lay try")


@pytest.mark.parametrize("answer", ["charge", "catch", "catch then charge"])
def test_an_answer_of_two_cards_is_whole_and_in_order(play, answer):
    with illegal("does not answer run"):
        play("run", "charge catch", f"lay run, lay {answer}")


def test_half_an_answer_is_nothing_to_lay(play):
    assert seats(play("run", "charge", "lay run, reject charge")) == "12"


def test_an_answer_of_one_card_twice_needs_two_copies(play):
    moves = "lay run, lay pass, lay charge then charge"
    assert seats(play("run pass", "charge charge", moves)) == "112"
    with illegal("holds charge, dud"):
        play("run pass", "charge", moves)


def test_a_reject_is_replaced_and_loses_the_turn(play):
    result = play("", "", "reject dud, reject dud, reject dud", deck="dud run try " + DUDS)
    assert (seats(result), draws(result)) == ("121", ["second: run", "first: try"])


def test_after_a_reject_the_owner_of_the_top_card_carries_on(play):
    moves = "lay run, stop, reject dud, lay goal"
    assert points(play("run goal", "", moves)) == (3, 0)
    with illegal("does not follow kick-off"):
        play("run goal", "", moves, rules="no-carry-on")


def test_an_untouched_kick_off_is_open_to_both(play):
    assert seats(play("", "run catch", "reject dud, lay run")) == "12"
    with illegal("does not answer kick-off. The legal moves are: lay catch."):
        play("", "run catch", "reject dud, lay run", rules="no-open-kick-off")


@pytest.mark.parametrize("moves", ["reject dud", "lay run, reject dud"])
def test_a_player_who_can_lay_must_unless_they_may_pass(play, moves):
    with illegal("can lay a card"):
        play("run", "tackle", moves)
    assert play("run", "tackle", moves, rules="may-pass")["moves"]["move"][-1] == "reject dud"


def test_a_turn_cannot_be_stopped_before_a_card_or_rejected_after_one(play):
    with illegal("nothing to stop after"):
        play("run", "", "stop", rules="may-pass")
    with illegal("has laid a card this turn"):
        play("run goal", "", "lay run, reject dud", rules="may-pass")


def test_a_card_that_scores_at_once_cannot_be_answered(play):
    assert points(play("run goal", "tackle", "lay run, lay goal")) == (3, 0)


def test_an_answered_attempt_scores_nothing(play):
    result = play("run try", "tackle pass", "lay run, lay try, lay tackle, lay pass")
    assert (seats(result), points(result)) == ("1122", (0, 0))
    at_once = play("run try", "tackle", "lay run, lay try", rules="no-answer-attempts")
    assert points(at_once) == (5, 0)


def test_an_attempt_that_cannot_be_answered_scores_with_no_reject(play):
    assert points(play("run try", "", "lay run, lay try")) == (5, 0)
    assert points(play("run try", "", "lay run, lay try", rules="attempt-reject")) == (0, 0)
    rejected = play("run try", "", "lay run, lay try, reject dud", rules="attempt-reject")
    assert points(rejected) == (5, 0)


def test_passing_on_an_attempt_concedes_it(play):
    result = play("run try", "tackle", "lay run, lay try, reject dud", rules="may-pass")
    assert points(result) == (5, 0)


@pytest.mark.parametrize(
    ("rules", "seat", "drawn"),
    [
        ("standard", "2", ["first: dud", "second: catch"]),
        ("no-restart-draw", "2", ["first: dud"]),
        ("no-conceder-restarts", "1", ["first: dud", "first: catch"]),
    ],
)
def test_who_conceded_draws_one_and_attacks_from_the_kick_off(play, rules, seat, drawn):
    game = "run goal run", "run"
    deck = "dud dud catch " + DUDS
    assert seats(play(*game, "lay run, lay goal, lay run", deck, rules)) == "11" + seat
    assert draws(play(*game, "lay run, lay goal", deck, rules)) == drawn


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        ("standard", ["first: try", "second: goal"]),
        ("no-first-reject-on-top", ["first: goal", "second: try"]),
    ],
)
def test_the_rejects_become_the_deck_unshuffled_and_only_once(play, rules, order):
    moves = "reject try, reject goal, reject dud, reject dud"
    result = play("try", "goal", moves, "dud catch", rules)
    assert draws(result) == ["second: catch", *order]
    assert winner(result) == "draw"
    assert winner(play("try", "goal", moves.rsplit(",", 1)[0], "dud catch", rules)) is None


def test_with_no_rejects_the_game_ends_with_the_deck_and_more_points_win(play):
    assert winner(play("run goal", "", "lay run, lay goal", "dud dud")) == "first"
    moves = "lay run, lay tackle, lay pass, lay goal"
    assert winner(play("run", "tackle pass goal", moves, "dud dud")) == "second"


def test_a_pending_attempt_may_still_be_answered_but_no_attack_follows(play):
    game = "run try", "tackle pass", "lay run, lay try"
    assert winner(play(*game, "dud dud")) is None
    assert winner(play(*game[:2], f"{game[2]}, lay tackle", "dud dud")) == "draw"
    assert winner(play("run try", "", game[2], "dud dud")) == "first"
    assert winner(play(*game, "dud dud", "no-last-answer")) == "first"
