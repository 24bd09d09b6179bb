"""What effects do. "X" and "Y" have the effects, and "N3" is a plain creature with 3 attack."""

import pytest

from simulator.errors import InputError
from tests.games.lanes.sheets import card, item

SLOTS = [f"{row} {lane}" for row in ("front", "middle", "back") for lane in (1, 2, 3)]


@pytest.fixture
def duel(play):
    """Y (attack 3) and then X (attack 2) face each other. Gives lane 1 as X's side to Y's."""

    def duel(x, y="", choices=()):
        moves = ["Y front 1", "X front 1", *choices]
        return play([card("Y", 3, y, gold=1)], [card("X", 2, x)], moves).lanes[0][::-1]

    return duel


@pytest.mark.parametrize(
    ("cards", "own", "enemy"),
    [
        ("self", [0, 1, 0], [0, 0, 0]),
        ("other allies", [3, 2, 3], [0, 0, 0]),
        ("enemies", [0, 0, 0], [3, 3, 3]),
        ("adjacent cards", [1, 1, 1], [0, 0, 0]),
        ("opposite card", [0, 0, 0], [0, 1, 0]),
        ("cards in this lane", [0, 3, 0], [0, 3, 0]),
        ("all in this row", [1, 1, 1], [1, 1, 1]),
        ("adjacent in the middle row", [0, 1, 0], [0, 0, 0]),
        ("adjacent in the front row", [1, 0, 1], [0, 0, 0]),
        ("non-adjacent allies in the back row", [1, 1, 1], [0, 0, 0]),
        ("enemies in this row or in this lane", [0, 0, 0], [1, 3, 1]),
        ("champions", [0, 1, 0], [0, 0, 0]),
        ("allied creatures", [3, 2, 3], [0, 0, 0]),
        ("Red imps", [0, 1, 0], [0, 0, 0]),
        ("non-imp allies", [3, 2, 3], [0, 0, 0]),
        ("lands or imps", [0, 1, 0], [3, 3, 3]),
    ],
)
def test_qualities_select_from_a_full_board(play, cards, own, enemy):
    x = card("X", 0, f"{cards} get +1 attack", type="champion", faction="Red", tags="imp")
    moves = [f"{n} {s}" for s in SLOTS for n in ("X" if s == "front 2" else "N0", "Field")]
    told = play([x, *[0] * 8], [card("Field", type="land")] * 9, moves)
    assert told.lanes == list(zip(own, enemy, strict=True))


DUELS = {
    "attack stops at 0": ("enemy gets -9 attack", "", (2, 0)),
    "only the total stops at 0": ("enemy gets -9 attack", "self gets +7 attack", (2, 1)),
    "per multiplies": ("self gets +2 attack per card", "", (6, 3)),
    "an aura ends with its card": ("on play: destroy enemy", "enemy gets -1 attack", (2, 0)),
    "a change outlasts its card": ("on play: enemy gets -1 attack, destroy self", "", (0, 2)),
    "steps finish after destruction": ("on play: destroy self, enemy gets -1 attack", "", (0, 2)),
    "silence ends auras": ("on play: silence enemy", "self gets +4 attack", (2, 3)),
    "silence keeps changes": ("on play: silence enemy", "on play: self gets +4 attack", (2, 7)),
    "silence ends triggers": ("on play: silence enemy", "in combat: destroy enemy", (2, 3)),
    "the silenced die quietly": (
        "on play: silence enemy, destroy it",
        "on destroyed: destroy enemy",
        (2, 0),
    ),
    "on destroyed reckons from its slot": (
        "on play: destroy enemy",
        "on destroyed: opposite card gets +5 attack",
        (7, 0),
    ),
    "on destroyed waits": (
        "on play: destroy enemy, destroy self if own attack > 2",
        "on destroyed: enemy gets +5 attack",
        (7, 0),
    ),
    "the starter fights first": ("in combat: destroy enemy", "in combat: destroy enemy", (0, 3)),
    "heads join": ("on play and in combat: self gets +1 attack", "", (4, 3)),
    "it is the step before's": ("on play: silence enemy, it gets +1 attack", "", (2, 4)),
    "a lone target needs no decision": ("on play: destroy target enemy", "", (2, 0)),
    "a trigger reads auras": (
        "on play: destroy enemy if its attack > 3",
        "self gets +1 attack",
        (2, 0),
    ),
    "an aura reads no auras": (
        "enemy gets +5 attack if its attack > 3",
        "self gets +1 attack",
        (2, 4),
    ),
    "negative reads as 0": (
        "on play: self gets -5 attack, destroy enemy if own attack = 0",
        "",
        (0, 0),
    ),
    "a step reads before it acts": ("on play: destroy all if number of cards = 2", "", (0, 0)),
    "every condition must hold": ("self gets +1 attack if round = 1 and no enemy", "", (2, 3)),
    "any and its gold": ("enemy gets +1 attack if any enemy and its gold = 1", "", (2, 4)),
    "a blocked card triggers nothing": ("on play: destroy enemy", "block enemy", (0, 3)),
    "a block omits the newcomer": ("", "block enemy if no enemy and its attack = 2", (0, 3)),
}


@pytest.mark.parametrize(("x", "y", "lane"), DUELS.values(), ids=DUELS)
def test_two_cards_meet(duel, x, y, lane):
    assert duel(x, y) == lane


@pytest.mark.parametrize(
    ("effect", "choices", "lane"),
    [
        ("may destroy enemy", ["use"], (2, 0)),
        ("may destroy enemy", ["skip"], (2, 3)),
        ("may destroy target enemy", ["target enemy front 1"], (2, 0)),
        ("destroy target card", ["target own front 1"], (0, 3)),
        ("may silence target enemy, destroy it", ["skip"], (2, 3)),
        ("move opposite enemy", ["move to enemy back 2"], (2, 0)),
        ("self gets +3 attack, move self", ["move to own back 1"], (5, 3)),
        ("silence target enemy, it gets +1 attack, move it", ["move to enemy back 1"], (2, 4)),
    ],
)
def test_the_owner_makes_an_effects_choices(duel, effect, choices, lane):
    assert duel(f"on play: {effect}", "", choices) == lane


def test_a_destroyed_card_closes_its_slot_for_the_round_only(play):
    deck = [card("X", 1, "on play: destroy self if round = 1"), 2]
    with pytest.raises(InputError, match="move 2"):
        play(deck, [], "X front 1; N2 front 1")
    assert play(deck, [], "X front 1; N2 back 1; N2 front 1; X back 1").lanes[3] == (3, 0)


def test_a_card_with_no_free_slot_cannot_move(play):
    moves = [*(f"N1 {slot}" for slot in SLOTS[:8]), "X back 3"]
    assert play([*[1] * 8, card("X", 1, "on play: move self")], [], moves).lanes == [(3, 0)] * 3


def test_gold_adds_up_and_a_cards_stops_at_0(play):
    x = card("X", 0, "on play: gain 2 gold per card; other ally gets -9 gold", gold=1)
    assert play([x, card("Y", gold=3)], [], "Y back 1; X front 1").gold == [5, 0]


def test_draws_wait_until_destroyed_cards_are_discarded(play):
    told = play([card("X", 0, "on play: draw 1, destroy self")], [1], "X front 1")
    assert told.draws("first") == ["X"]


def test_crystals_are_read_from_the_owners_side(play):
    x = card("X", 1, "self gets +5 attack if own crystals < enemy crystals")
    told = play([x], [2], "X front 1; N2 front 1; N2 front 1; X front 1")
    assert told.lanes[::3] == [(1, 2), (6, 2)]


def test_combat_effects_follow_the_order_placed(play):
    deck = [card(name, n, "in combat: destroy other ally") for n, name in enumerate("XY", 1)]
    assert play(deck, [], "Y back 1; X front 1").lanes[0] == (2, 0)


def test_items_fight_before_cards(play):
    bell = item("Bell", 0, 0, "in combat: silence allies in this row")
    deck = [card("X", 1, "in combat: self gets +4 attack"), bell]
    assert play(deck, [], "X back 1; buy Bell for back; X back 1").lanes[::3] == [(5, 0), (1, 0)]
