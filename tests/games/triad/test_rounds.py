"""The rules around the board: dealing, points, draws and trades."""

from collections import Counter

import pytest

import simulator
from simulator.engine import protocol
from simulator.errors import InputError
from simulator.games.triad.state import parts_of
from tests.jobs import make_job, make_stepper

STARTER = ["Geezard", "Funguar", "Red Bat", "Gayla", "Caterchipillar"]
FIVES = ["5555"] * 5
QUIET_ROUND = [f"5555 {cell}" for cell in range(1, 10)]


def starts(rules, count=40, **options):
    """The job, and the opening states of games from `count` deals."""
    job = make_job("triad", rules=rules, **options)
    stepper = make_stepper(job)
    return job, [stepper.start(2 * deal) for deal in range(count)]


def hand(job, state, side):
    return [job.pool[state.cards[slot]].name for slot in state.hands[side]]


def ending(result):
    game = result["games"].row(0, named=True)
    return game["winner"], game["first_points"], game["second_points"]


def story(result):
    return [line.strip() for line in result["story"]["line"]]


def orders_played(rules):
    """Side A's orders of play over 20 deals, given that one card is offered at a time."""
    job = make_job("triad", rules=rules, decks="starter")
    stepper, orders = make_stepper(job), set()
    for deal in range(20):
        state, played, moves = stepper.start(2 * deal), [], protocol.Moves()
        for free in range(9, 0, -1):
            stepper.program[protocol.list_moves](state, stepper.setup, moves)
            assert moves.size == free
            played.append(job.pool[parts_of(moves.items[0])[0]].name)
            stepper.program[protocol.play](state, stepper.setup, moves.items[0])
        orders.add(tuple(played[::2]))
    return orders


@pytest.mark.parametrize(("rules", "visible"), [("ff8", 0), ("ff8,three-open", 3), ("ff8,open", 5)])
def test_a_player_sees_the_open_cards_of_the_other_hand(rules, visible):
    for state in starts(rules)[1]:
        for side in (0, 1):
            assert sum(state.seen[side] >> slot & 1 for slot in state.hands[1 - side]) == visible


def test_three_open_shows_any_three():
    assert len({state.seen[0] for state in starts("ff8,three-open", 200)[1]}) == 10


def test_random_deals_any_five_of_the_deck(write):
    deck = [*STARTER, "Squall"]
    job, states = starts("ff8,random", 100, decks=write("deck.json", deck))
    hands = {frozenset(hand(job, state, 0)) for state in states}
    assert hands == {frozenset(deck) - {left_out} for left_out in deck}


def test_order_plays_the_deck_as_listed():
    assert orders_played("ff8,order") == {tuple(STARTER)}


def test_chaos_plays_the_deck_in_a_random_order():
    orders = orders_played("ff8,chaos")
    assert len(orders) > 10
    assert all(sorted(order) == sorted(STARTER) for order in orders)


def test_swap_exchanges_one_random_card_of_each_hand():
    job, states = starts("ff8,swap", decks=["starter", "heroes"])
    given = set()
    for state in states:
        (card,) = set(STARTER) - set(hand(job, state, 0))
        assert set(STARTER) & set(hand(job, state, 1)) == {card}
        given.add(card)
    assert given == set(STARTER)


@pytest.mark.parametrize("edition", ["tabletop", "ff8", "ffxiv"])
def test_swap_can_leave_two_copies_of_a_card_in_a_hand(edition):
    job, states = starts(f"{edition},swap", decks=["starter", "starter"])
    assert {max(Counter(hand(job, state, 0)).values()) for state in states} == {1, 2}


@pytest.mark.parametrize(
    ("rules", "chance"),
    [
        ("ff8", 0),
        ("ff8,elemental", 0.3),
        ("ff8,elemental,element-chance=0.8", 0.8),
        ("ff8,elemental,element-chance=0", 0),
        ("ff8,elemental,element-chance=1", 1),
    ],
)
def test_cells_are_marked_at_the_element_chance(rules, chance):
    marks = [mark for state in starts(rules, 300)[1] for mark in state.elements]
    four_errors = 4 * (chance * (1 - chance) / len(marks)) ** 0.5
    assert abs(sum(map(bool, marks)) / len(marks) - chance) <= four_errors
    assert len(set(marks) - {0}) == (8 if chance else 0)


def test_elemental_needs_a_pool_with_elements():
    with pytest.raises(InputError, match="no card of the pool has an element"):
        starts("ff8,elemental", where="element IS NULL")


def test_the_unplayed_card_scores_and_a_draw_stands(play):
    assert ending(play(first=FIVES, second=FIVES, moves=QUIET_ROUND)) == ("draw", 5, 5)


def test_six_points_win(play):
    moves = ["5555 1", "5556 2", *QUIET_ROUND[2:]]
    assert ending(play(first=FIVES, second=[*FIVES[1:], "5556"], moves=moves)) == ("second", 4, 6)


@pytest.fixture
def drawn(play):
    """A drawn round in which the players take 5455 and 5545 from each other, then more moves."""

    def drawn(rules, *more):
        moves = ["5455 1", "5545 2", "5555 5", *(f"5555 {cell}" for cell in (3, 4, 6, 7, 8, 9))]
        hands = {"first": ["5455", *FIVES[1:]], "second": ["5545", *FIVES[1:]]}
        return play(rules=rules, **hands, moves=[*moves, *more])

    return drawn


def test_after_sudden_death_both_hold_the_five_cards_of_their_colour(drawn):
    result = drawn("ff8,sudden-death")
    lines = story(result)
    held = [line.split()[-1] for line in lines[lines.index("A draw. Round 2 begins.") + 1 : -1]]
    assert held == ["holds:", *FIVES[1:], "5545", "holds:", *FIVES[1:], "5455"]
    assert ending(result) == (None, 5, 5)


def test_the_other_player_starts_sudden_death_and_seats_keep_their_names(drawn):
    assert drawn("ff8,sudden-death", "5455 1")["moves"]["seat"][-1] == "second"


def test_deathmatch_replays_with_the_original_hands(drawn):
    result = drawn("ff8,deathmatch", "5545 2", "5555 5", "5555 9", "5455 7")
    assert ending(result) == (None, 6, 4)


def test_first_capture_ends_the_replay_but_not_the_first_round(drawn):
    assert ending(drawn("ff8,first-capture", "5545 2", "5555 5")) == ("first", 6, 4)


@pytest.mark.parametrize(
    ("switch", "starters"),
    [("sudden-death", {1}), ("deathmatch", {0, 1}), ("first-capture", {0, 1})],
)
def test_a_replay_draws_its_starter_and_its_elements_afresh(write, pool_of, switch, starters):
    deck, rules = write("deck.json", ["1111 fire"] * 5), f"ff8,elemental,{switch}"
    job = make_job("triad", rules=rules, cards=pool_of([]), decks=[deck, deck], players="random")
    stepper, seen, redrawn = make_stepper(job), set(), False
    for deal in range(100):
        state = stepper.start(2 * deal)
        marks = list(state.elements)
        for _ in range(9):
            stepper.program[protocol.play](state, stepper.setup, stepper.choose(state))
        if state.round == 2:
            seen.add(state.to_move)
            redrawn |= list(state.elements) != marks
    assert seen == starters
    assert redrawn


@pytest.mark.parametrize("switch", ["sudden-death", "deathmatch", "first-capture"])
@pytest.mark.parametrize(("option", "rounds"), [("", 20), (",max-rounds=3", 3)])
def test_endless_draws_are_truncated_at_max_rounds(write, pool_of, switch, option, rounds):
    deck = write("deck.json", FIVES)
    result = simulator.simulate(
        "triad", rules=f"ff8,{switch}{option}", cards=pool_of(FIVES), decks=[deck, deck], games=4
    )
    assert result["rules"].select("draws", "truncated", "mean_turns").row(0) == (4, 4, 9 * rounds)


@pytest.mark.parametrize(
    ("trade", "prizes"),
    [
        ("one", ["5556 level=3"]),
        ("diff", ["5555 level=3", "5556 level=3"]),
        ("direct", ["5455 level=1"]),
        ("all", ["5455 level=1", "5555 level=3", "5556 level=3", "5555 level=2", "AAAA level=1"]),
    ],
)
def test_the_winner_by_two_takes_what_the_trade_rule_gives(play, trade, prizes):
    second = ["5455 level=1", "5555 level=3", "5556 level=3", "5555 level=2", "AAAA level=1"]
    moves = ["5555 9", f"{second[0]} 1", "5555 2", f"{second[1]} 3", "5555 5"]
    moves += [f"{second[2]} 4", "5555 6", f"{second[3]} 7", "5555 8"]
    result = play(rules=f"ff8,trade={trade}", first=FIVES, second=second, moves=moves)
    assert ending(result) == ("first", 6, 4)
    assert story(result)[-2] == f"The first player takes {', '.join(prizes)}."


def test_only_direct_trades_after_a_draw(drawn):
    taken = ["The first player takes 5545.", "The second player takes 5455."]
    assert story(drawn("ff8,trade=direct"))[-3:-1] == taken
    assert not any("takes" in line for line in story(drawn("ff8,trade=all")))


def test_the_trades_table_gives_cards_and_levels_won_per_game():
    result = simulator.simulate(
        "triad", rules="ff8,trade=all", decks=["monsters", "bosses"], games=200, seed=1
    )
    wins = result["rules"].row(0, named=True)
    rows = {row["who"]: row for row in result["trades"].iter_rows(named=True)}
    for who, column in (("side A", "a"), ("side B", "b"), ("first", "first"), ("second", "second")):
        assert rows[who]["cards_won"] == pytest.approx(5 * wins[f"{column}_wins"] / 200)
    assert rows["side A"]["levels_won"] == pytest.approx(7 * rows["side A"]["cards_won"])
    assert rows["side B"]["levels_won"] == pytest.approx(5 * rows["side B"]["cards_won"])
