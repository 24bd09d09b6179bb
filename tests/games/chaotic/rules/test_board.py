"""The battleboard, and moving on it."""

import pytest

from simulator.engine.language.kernels import lowest_bit
from simulator.games.chaotic.rules.board import neighbours_of, starting_spaces
from simulator.games.chaotic.rules.damage import defeat, settle
from simulator.games.chaotic.state import game as state
from simulator.games.chaotic.state.enums import Value
from tests.games.chaotic.duel import Duel, creature, gear
from tests.games.chaotic.skirmish import fight, spaces

# Side A's spaces. Turning the board round gives side B's.
HALVES = {
    1: [{1}],
    3: [{1, 2}, {0, 2, 3, 4}, {0, 1, 3, 4}],
    6: [{1, 2}, {0, 2, 3, 4}, {0, 1, 4, 5}, {1, 4, 6, 7}, {1, 2, 3, 5, 6, 7, 8}, {2, 4, 7, 8}],
    10: [
        {1, 2},
        {0, 2, 3, 4},
        {0, 1, 4, 5},
        {1, 4, 6, 7},
        {1, 2, 3, 5, 7, 8},
        {2, 4, 8, 9},
        {3, 7, 10, 11},
        {3, 4, 6, 8, 10, 11, 12},
        {4, 5, 7, 9, 11, 12, 13},
        {5, 8, 12, 13},
    ],
}


def touching(army):
    return [{n for n in range(2 * army) if mask >> n & 1} for mask in neighbours_of(army)]


def army_of(size):
    return [creature(f"Pawn {number}") for number in range(size)]


@pytest.mark.parametrize("army", HALVES)
def test_the_adjacency_table(army):
    mirrored = [{2 * army - 1 - space for space in near} for near in reversed(HALVES[army])]
    assert touching(army) == HALVES[army] + mirrored


@pytest.mark.parametrize(("army", "rows"), [(15, 5), (21, 6), (28, 7)])
def test_a_large_board_has_the_links_of_two_triangles_and_a_middle(army, rows):
    board = touching(army)
    assert all(space in board[other] for space, near in enumerate(board) for other in near)
    triangle, middle = 3 * rows * (rows - 1) // 2, 3 * rows - 2
    assert sum(map(len, board)) == 2 * (2 * triangle + middle)


def test_creatures_fill_the_front_row_first_in_list_order():
    game = Duel(army_of(6), army_of(6), "6v6")
    assert [game.first(f"Pawn {n}").space for n in range(6)] == [3, 4, 5, 1, 2, 0]
    assert [game.second(f"Pawn {n}").space for n in range(6)] == [6, 7, 8, 9, 10, 11]
    assert starting_spaces(10, 0) == [6, 7, 8, 9, 3, 4, 5, 1, 2, 0]


def test_a_creature_moves_one_space_and_never_onto_an_ally():
    assert spaces(Duel(army_of(2), ["Dummy"], "6v6"), "Pawn 0") == {1, 6, 7}


@pytest.mark.parametrize(
    ("effect", "reach"),
    [
        ("range", {1, 4, 6, 7}),
        ("swift 1", {0, 1, 2, 4, 5, 6, 7, 8, 9, 10}),
        ("swift 2", {0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11}),
        ("swift 1; swift 1", {0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11}),
    ],
)
def test_swift_adds_spaces_and_range_alone_adds_none(effect, reach):
    game = Duel([creature("Runner", effect=effect)], ["Dummy"], "6v6")
    assert spaces(game, "Runner") == reach


@pytest.mark.parametrize(
    ("effect", "reach"), [("swift 1", {6, 7}), ("swift 1; range", {0, 2, 6, 7, 8, 9, 10})]
)
def test_only_range_moves_through_allies_and_enemies(effect, reach):
    game = Duel([creature("Runner", effect=effect), *army_of(3)], army_of(2), "6v6")
    assert spaces(game, "Runner") == reach


def test_swift_on_face_down_gear_does_not_count():
    def reach(effect):
        return spaces(Duel(["Dummy", gear("Boots", effect)], ["Dummy"], "6v6"), "Dummy")

    assert reach("swift 1") == {1, 4, 6, 7}
    assert 10 in reach("starts face-up; swift 1")


def test_a_defender_may_swap_places_with_an_adjacent_ally():
    guard = creature("Guard", effect="defender")
    game = fight(["Dummy", "Jab"], ["Dummy", guard, "Jab"])
    assert (game.seat, set(game.moves)) == ("second", {"intercept Guard", "skip"})
    game.play("intercept Guard", "strike Jab")
    assert (game.second("Guard").space, game.second("Guard").damage) == (3, 5)
    assert (game.second("Dummy").space, game.second("Dummy").damage) == (4, 0)


@pytest.mark.parametrize(
    ("guard", "attacker", "may_intercept"),
    [
        ("self gets defender if no enemy creature on own side", None, False),
        ("self gets defender if any enemy creature on own side", None, True),
        ("defender", "adjacent enemy creatures lose defender", False),
    ],
)
def test_who_may_intercept_is_as_the_attackers_move_left_it(guard, attacker, may_intercept):
    first = [creature("Raider", effect=attacker), "Jab"]
    game = fight(first, ["Dummy", creature("Guard", effect=guard), "Jab"])
    assert ("intercept Guard" in game.moves) == may_intercept


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize(
    "own", ["swift 1", "allied creatures get swift 1; enemy creatures lose range"]
)
@pytest.mark.parametrize("is_gear", [False, True])
def test_an_innate_loss_beats_a_gain_as_old_as_itself_on_either_side(way, own, is_gear):
    def army(name, effect):
        carried = [gear(f"{name}'s Rod", f"starts face-up; {effect}")] * is_gear
        return [creature(name, effect=None if is_gear else effect), *carried]

    game = Duel(*[army("Runner", own), army("Mire", "enemy creatures lose swift")][::way])
    runner = (game.first if way == 1 else game.second)("Runner")
    assert runner.values[Value.SWIFT] == 0


@pytest.mark.parametrize("way", [1, -1])
def test_a_loss_from_the_discards_beats_a_gain_from_them_on_either_side(way):
    def army(name, effect):
        return [creature(f"Late {name}", effect=f"from the discards: {effect}"), creature(name)]

    armies = (
        army("Runner", "allied creatures get swift 1"),
        army("Mire", "enemy creatures lose swift"),
    )
    game = Duel(*armies[::way])
    defeat(game.state, game.setup, sum(1 << lowest_bit(state.army_of(side)) for side in range(2)))
    settle(game.state, game.setup)
    assert (game.first if way == 1 else game.second)("Runner").values[Value.SWIFT] == 0


def test_a_distant_defender_cannot_intercept():
    guard = creature("Guard", effect="defender")
    assert fight(["Dummy", "Jab"], [*army_of(2), guard], "6v6").moves == ["strike Jab"]


def test_two_that_silence_each_other_get_their_abilities_back_when_they_part():
    pair = [creature(name, effect="adjacent creatures lose abilities; swift 1") for name in "AB"]
    game = Duel(pair, ["Dummy"], "6v6")
    assert 10 not in spaces(game, "A")
    assert 10 in spaces(game.play("move B to 5"), "A")
