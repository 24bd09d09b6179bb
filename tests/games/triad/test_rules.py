"""What a placed card captures, rule by rule.

A card's name gives its sides clockwise from north, then its traits. Cells count 1 to 9.
"""

import pytest

from simulator.errors import InputError
from simulator.games import find_game
from simulator.inputs.specs.rules import read_rules

EDITIONS = ("tabletop", "ff8", "ff8-console", "ffxiv")
each_edition = pytest.mark.parametrize("edition", EDITIONS)


def switches_on(spec):
    book = find_game("triad").rule_book
    rules = read_rules(spec, book)
    return {option.name for option in book.options if rules[option.name] is True}


@each_edition
def test_only_a_strictly_lower_enemy_side_is_captured(captured, edition):
    enemies = {2: "AA4A", 4: "1511", 6: "1116"}
    assert captured(edition, "5555 5", enemies, friends={8: "1111"}) == [2]


def test_each_side_meets_the_side_that_faces_it(captured):
    enemies = {2: "AA1A", 6: "AAA3", 8: "5AAA", 4: "A7AA"}
    assert captured("ff8", "2468 5", enemies) == [2, 4, 6, 8]


def test_rows_do_not_wrap_and_diagonals_do_not_touch(captured):
    assert captured("ff8", "AAAA 3", {4: "1111", 5: "1111", 9: "1111"}) == []


@each_edition
def test_a_basic_capture_alone_starts_no_chain(captured, edition):
    assert captured(f"{edition},same,plus,combo", "5555 5", {2: "111A", 1: "1111"}) == [2]


@each_edition
def test_same_needs_two_equal_sides(captured, edition):
    assert captured(f"{edition},same", "3114 5", {2: "1131", 4: "1411"}) == [2, 4]
    assert captured(f"{edition},same", "3114 5", {2: "1131", 4: "1511"}) == []
    assert captured(edition, "3114 5", {2: "1131", 4: "1411"}) == []


@each_edition
def test_plus_needs_two_equal_sums(captured, edition):
    assert captured(f"{edition},plus", "1112 5", {2: "1161", 4: "1511"}) == [2, 4]
    assert captured(f"{edition},plus", "1112 5", {2: "1161", 4: "1611"}) == []
    assert captured(edition, "1112 5", {2: "1161", 4: "1511"}) == []


@each_edition
@pytest.mark.parametrize("switch", ["same", "plus"])
def test_a_friend_counts_toward_same_and_plus_except_on_the_tabletop(captured, edition, switch):
    taken = captured(f"{edition},{switch}", "3333 5", {2: "3333"}, friends={4: "3333"})
    assert taken == ([] if edition == "tabletop" else [2])


def test_same_plus_and_the_basic_capture_all_apply_to_one_placement(captured):
    enemies = {2: "1131", 4: "1411", 6: "1115", 8: "1111"}  # Sums of 6, 8, 6 and 10.
    assert captured("ff8,same,plus", "3194 5", enemies) == [2, 4, 6, 8]


@each_edition
def test_plus_captures_start_a_chain(captured, edition):
    enemies = {2: "1169", 4: "1511", 1: "1111"}
    assert captured(f"{edition},plus,combo", "1112 5", enemies) == [1, 2, 4]


def test_a_plus_capture_starts_a_chain_even_if_it_was_beaten_anyway(captured):
    assert captured("ff8,plus", "9119 5", {2: "1119", 4: "1111", 1: "1111"}) == [1, 2, 4]


@each_edition
def test_combo_is_on_by_default_except_on_the_tabletop(captured, edition):
    enemies = {2: "1139", 4: "1411", 1: "1111"}
    default = [2, 4] if edition == "tabletop" else [1, 2, 4]
    assert captured(f"{edition},same", "3114 5", enemies) == default
    assert captured(f"{edition},same,no-combo", "3114 5", enemies) == [2, 4]


def test_a_chain_runs_on_from_each_card_it_takes(captured):
    enemies = {2: "1931", 4: "1411", 3: "1191", 6: "1A91", 9: "1111"}
    assert captured("ff8,same", "3114 5", enemies) == [2, 3, 4, 6, 9]


def test_a_matched_friend_starts_no_chain(captured):
    assert captured("ff8,same", "3114 5", {2: "1131", 7: "1111"}, friends={4: "1491"}) == [2]


def test_same_and_plus_do_not_fire_again_in_a_chain(captured):
    enemies = {2: "5555", 4: "1411", 1: "5555", 3: "5555"}
    assert captured("ff8,same,plus", "5114 5", enemies) == [2, 4]


@each_edition
@pytest.mark.parametrize(("switch", "move"), [("same", "3914 5"), ("plus", "2911 5")])
def test_a_basic_capture_beside_same_or_plus_chains_only_on_the_console(
    captured, edition, switch, move
):
    enemies = {2: "1131", 4: "1411", 6: "1191", 9: "1111"}
    expected = [2, 4, 6, 9] if edition == "ff8-console" else [2, 4, 6]
    assert captured(f"{edition},{switch},combo", move, enemies) == expected


def test_console_same_also_takes_lower_sides(captured):
    """The marked cell makes 5 into 4, so that no basic capture can take the 4 in cell 6."""
    board = {"enemies": {2: "1131", 4: "1411", 6: "1114", 8: "9111"}, "elements": {5: "fire"}}
    assert captured("ff8-console,same,elemental", "3514 5", **board) == [2, 4, 6]
    assert captured("ff8,same,elemental", "3514 5", **board) == [2, 4]


def test_console_same_takes_only_equal_sides_under_reverse(captured):
    enemies = {2: "1131", 4: "1411", 6: "1114"}
    assert captured("ff8-console,same,reverse", "3514 5", enemies) == [2, 4]


@pytest.mark.parametrize(
    ("north", "south", "west", "east", "expected"),
    [(5, 5, 7, 7, [2, 8]), (5, 7, 5, 7, [2, 4]), (5, 7, 7, 5, [4, 8]), (5, 5, 5, 5, [2, 4, 6, 8])],
)
def test_console_fires_the_first_plus_pair_completed(captured, north, south, west, east, expected):
    enemies = {2: f"11{north}1", 8: f"{south}111", 4: f"1{west}11", 6: f"111{east}"}
    assert captured("ff8-console,plus", "1111 5", enemies) == expected
    assert captured("ff8,plus", "1111 5", enemies) == [2, 4, 6, 8]


@each_edition
def test_same_wall_turns_same_on_except_on_the_console(captured, edition):
    alone = [] if edition == "ff8-console" else [2]
    assert captured(f"{edition},same-wall", "A311 1", {2: "1113"}) == alone
    assert captured(f"{edition},same-wall,same", "A311 1", {2: "1113"}) == [2]
    assert captured(f"{edition},same", "A311 1", {2: "1113"}) == []


def test_two_walls_suffice_for_same(captured):
    """Only the console shows it: its Same takes the lower card, which then starts a chain."""
    enemies = {2: "1911", 3: "1111"}
    assert captured("ff8-console,same,same-wall", "A51A 1", enemies) == [2, 3]
    assert captured("ff8-console,same,same-wall", "A519 1", enemies) == [2]


def test_a_wall_matches_a_printed_ten_only(captured):
    friends = {9: "1111 beast"}
    assert captured("ff8,same-wall,ascension", "9311 beast 1", {2: "1114"}, friends) == []
    assert captured("ff8,same-wall,descension", "A311 beast 1", {2: "1112"}, friends) == [2]


def test_a_wall_never_counts_for_plus(captured):
    assert captured("ff8,same-wall,plus", "1211 1", {2: "1119"}) == []
    assert captured("ff8,same-wall,plus", "A111 1", {2: "1119"}) == []


@pytest.mark.parametrize(
    ("card", "enemy", "marked", "expected"),
    [
        ("5555 fire", "5555", 5, [2]),
        ("5555 ice", "4444", 5, []),
        ("5555", "4444", 5, []),
        ("5555", "4444 fire", 2, []),
        ("5555", "5555 ice", 2, [2]),
        ("AAAA fire", "AAAA", 5, [2]),  # 11 against 10.
        ("1111", "1111", 2, [2]),  # 1 against 0.
    ],
)
def test_a_marked_cell_helps_its_element_and_hinders_others(
    captured, card, enemy, marked, expected
):
    assert captured("ff8,elemental", f"{card} 5", {2: enemy}, elements={marked: "fire"}) == expected


@pytest.mark.parametrize("switch", ["same", "plus"])
def test_elements_do_not_apply_to_same_or_plus(captured, switch):
    rules, elements = f"ff8,elemental,{switch}", {2: "fire"}
    assert captured(rules, "3333 5", {2: "3333 fire", 4: "3333"}, elements=elements) == [2, 4]
    assert captured(rules, "3333 5", {2: "2222 fire", 4: "3333"}, elements=elements) == []


def test_elements_apply_inside_chains(captured):
    enemies = {2: "3333 fire", 4: "3333", 3: "3333"}
    assert captured("ff8,same,elemental", "3333 5", enemies, elements={2: "fire"}) == [2, 3, 4]


def test_under_reverse_lower_captures_higher(captured):
    assert captured("ff8,reverse", "5555 5", {2: "4444", 4: "5555", 6: "6666"}) == [6]


@pytest.mark.parametrize("switch", ["same", "plus"])
def test_reverse_applies_inside_chains(captured, switch):
    enemies = {2: "5555", 4: "5555", 3: "6666", 7: "4444"}
    assert captured(f"ff8,{switch},reverse", "5555 5", enemies) == [2, 3, 4]
    assert captured(f"ff8,{switch}", "5555 5", enemies) == [2, 4, 7]


def test_under_fallen_ace_a_one_takes_a_ten_and_nothing_else(captured):
    enemies = {2: "AAAA", 4: "9999", 6: "AAAA"}
    assert captured("ff8,fallen-ace", "1211 5", enemies) == [2]
    assert captured("ff8", "1211 5", enemies) == []


def test_under_fallen_ace_a_ten_still_takes_a_one(captured):
    assert captured("ff8,fallen-ace", "AAAA 5", {2: "1111"}) == [2]


def test_under_fallen_ace_and_reverse_a_ten_and_a_one_take_each_other(captured):
    assert captured("ff8,fallen-ace,reverse", "A111 5", {2: "1111", 4: "AAAA"}) == [2, 4]
    assert captured("ff8,reverse", "A111 5", {2: "1111", 4: "AAAA"}) == [4]


def test_fallen_ace_applies_inside_chains(captured):
    enemies = {2: "1131", 4: "1411", 3: "AAAA"}
    assert captured("ff8,same,fallen-ace", "3114 5", enemies) == [2, 3, 4]


@pytest.mark.parametrize(
    ("switch", "card", "enemy", "expected"),
    [
        ("ascension", "5555 beast", "6666", [2]),
        ("ascension", "5555 beast", "7777", []),  # The placed card does not count itself.
        ("ascension", "5555 scion", "5555", []),
        ("ascension", "5555", "5555", []),
        ("ascension", "5555", "2222 beast", []),  # The defender does.
        ("ascension", "9999 beast", "AAAA", []),  # Held at 10.
        ("descension", "5555 beast", "3333", []),
        ("descension", "5555 beast", "2222", [2]),
        ("descension", "5555", "7777 beast", [2]),
        ("descension", "1111", "2222 beast", []),  # Held at 1.
    ],
)
def test_a_typed_card_changes_by_one_for_each_of_its_type_on_the_board(
    captured, switch, card, enemy, expected
):
    enemies, friends = {2: enemy, 7: "1111 beast"}, {9: "1111 beast"}
    assert captured(f"ffxiv,{switch}", f"{card} 5", enemies, friends) == expected


@pytest.mark.parametrize("switch", ["same", "plus"])
def test_ascension_applies_to_same_and_plus(captured, switch):
    enemies = {2: "3333 beast", 4: "4444"}
    assert captured(f"ffxiv,{switch},ascension", "4444 5", enemies) == [2, 4]


def test_an_element_is_added_after_ascension_is_held_at_ten(captured):
    rules, board = "ff8,ascension,elemental", {"friends": {9: "1111 beast"}, "elements": {5: "ice"}}
    assert captured(rules, "AAAA beast 5", {2: "9999"}, **board) == []
    assert captured(rules, "AAAA beast ice 5", {2: "AAAA"}, **board) == [2]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("order", "chaos"),
        ("open", "three-open"),
        ("ascension", "descension"),
        ("sudden-death", "deathmatch"),
        ("sudden-death", "first-capture"),
        ("deathmatch", "first-capture"),
    ],
)
def test_contradictory_switches_are_an_error(one, other):
    with pytest.raises(InputError, match=f"{one} and {other} contradict"):
        switches_on(f"ff8,{one},{other}")


@each_edition
def test_an_edition_has_every_special_rule_off(edition):
    assert switches_on(edition) <= {"combo"}


@pytest.mark.parametrize(
    ("region", "switches"),
    [
        ("balamb", "open"),
        ("galbadia", "same"),
        ("dollet", "random elemental"),
        ("fishermans-horizon", "elemental sudden-death"),
        ("trabia", "random plus"),
        ("centra", "same plus random"),
        ("esthar", "elemental same-wall same"),
        ("lunar", "open same plus same-wall elemental random sudden-death"),
    ],
)
def test_a_region_is_ff8_with_its_switches(region, switches):
    assert read_rules(region, find_game("triad").rule_book)["edition"] == "ff8"
    assert switches_on(region) == {"combo", *switches.split()}
