import pytest

import simulator
from simulator.errors import IllegalDeckError, InputError

LIST = "1 kick-off\n10 run\n4 pass\n3 goal\n"


def codes(result):
    return sorted(result["violations"].select("code", "card").rows(), key=str)


def test_with_no_deck_the_sheets_own_copies_are_checked(caplog):
    assert simulator.check("rugby")["decks"].rows() == [("standard", True, "standard", 110)]
    assert not caplog.text


@pytest.mark.parametrize(
    ("patch", "expected"),
    [
        ("run:copies=2", []),
        ("run:copies=1", [("size", None)]),
        ("run:copies=486", [("size", None)]),
        ("kick-off:copies=0", [("kick-off", "kick-off")]),
        ("kick-off:copies=2", [("kick-off", "kick-off")]),
        ("tackle:attack=pas", [("unknown-card", "pas")]),
        ("run:defence=tackle then cach", [("unknown-card", "cach")]),
        ("run:attack=pass/goal; try", [("unknown-card", "pass/goal")]),
        ("kick-off:attack=dud", [("no-score", None)]),
        ("goal:copies=0 && try:points=0", [("no-score", None)]),
        (
            "run:attack= && run:defence=charge then tackle && pass:attack= && pass:defence=",
            [("no-score", None)],
        ),
        ("run:defence=tackle then try", [("scoring-defence", "try")]),
        ("run:defence=goal; x", [("scoring-defence", "goal"), ("unknown-card", "x")]),
    ],
)
def test_violations(sheet, patch, expected):
    assert codes(simulator.check("rugby", cards=sheet, patch=patch)) == expected


def test_a_deck_list_is_checked_in_place_of_the_sheet(sheet, write):
    assert not codes(simulator.check("rugby", write("a.txt", LIST), cards=sheet))
    found = codes(simulator.check("rugby", write("b.txt", "3 run\n1 gaol"), cards=sheet))
    assert [code for code, _ in found] == ["kick-off", "no-score", "size", "unknown-card"]


def test_a_card_left_out_by_where_is_not_unknown(sheet):
    assert not codes(simulator.check("rugby", cards=sheet, where="name != 'tackle'"))


def test_cards_that_can_never_be_laid_are_a_warning(sheet, caplog):
    patch = "dud:copies=1 && charge:copies=1 && run:defence=tackle"
    assert not codes(simulator.check("rugby", cards=sheet, patch=patch))
    assert 'never be laid, as no chain leads to them: "catch", "charge", "dud".' in caplog.text


@pytest.mark.parametrize(
    ("patch", "reason"),
    [
        ("run:points=2", "scores must be"),
        ("kick-off:points=2", "cannot score"),
        ("run:defence=tackle then charge then catch", "has 3 cards"),
        ("run:defence=" + ";".join(f"tackle then x{n}" for n in range(61)), "limit of 60"),
    ],
)
def test_sheets_that_make_no_sense_are_refused(sheet, patch, reason):
    with pytest.raises(InputError, match=reason):
        simulator.check("rugby", cards=sheet, patch=patch)


def test_too_many_names_are_refused(write):
    cards = write("big.json", [{"name": f"c{n}", "copies": 1} for n in range(257)])
    with pytest.raises(InputError, match="limit is 256"):
        simulator.check("rugby", cards=cards)


def test_simulate_refuses_an_illegal_sheet_unless_allowed(sheet):
    options = {"cards": sheet, "patch": "kick-off:attack=dud", "games": 10, "workers": 1}
    with pytest.raises(IllegalDeckError, match="no-score"):
        simulator.simulate("rugby", **options)
    assert simulator.simulate("rugby", allow_illegal=True, **options)["rules"]["draws"][0] == 10


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"patch": "run:copies=1"}, "deal needs 17"),
        ({"where": "name != 'kick-off'"}, "starts from"),
    ],
)
def test_a_deck_that_cannot_be_dealt_is_never_played(sheet, options, reason):
    with pytest.raises(InputError, match=reason):
        simulator.simulate("rugby", cards=sheet, allow_illegal=True, **options)


def test_two_decks_are_an_error(sheet, write):
    with pytest.raises(InputError, match="both sides draw from one deck"):
        simulator.simulate("rugby", cards=sheet, decks=[write("a.txt", LIST)] * 2)
