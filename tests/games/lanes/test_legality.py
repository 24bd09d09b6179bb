"""Deck rules, unsupported cards and the shop's tables."""

import pytest

import simulator
from simulator.errors import InputError
from tests.games.lanes.sheets import card, item, write
from tests.jobs import make_job, make_stepper

RULES = "core,deck-size=4,copies=2,champions=2,shop-size=2"
SHEET = [
    *(card(name, 3, type="champion", faction="Red") for name in ("King", "Queen", "Jack")),
    card("Imp", 1, faction="Red"),
    card("Eel", 1, faction="Blue"),
    card("Hill", type="land"),
    card("Sage", 1, text="Does wonders."),
    card("Bard", 1, "none", text="Sings."),
    *(item(name, 1) for name in ("Cap", "Hat")),
    item("Net", 1, faction="Blue"),
]


@pytest.fixture
def cards(tmp_path):
    return write(tmp_path / "cards.json", SHEET)


@pytest.mark.parametrize(
    ("deck", "options", "codes"),
    [
        ("King Queen Imp Hill Cap Hat", "", []),
        ("Sage Bard Hill Hill Cap Hat", "", []),
        ("King Imp Imp Cap Hat", "", ["size"]),
        ("King Imp Imp Hill Hill Cap Hat", "", ["size"]),
        ("King Imp Imp Imp Cap Hat", "", ["copies"]),
        ("King Hill Hill Hill Cap Hat", "", ["copies"]),
        ("King King Imp Imp Cap Hat", "", ["champions"]),
        ("King Queen Jack Imp Cap Hat", "", ["champions"]),
        ("King Imp Imp Eel Cap Hat", "", ["faction"]),
        ("King Imp Imp Hill Cap Net", "", ["faction"]),
        ("King Imp Imp Hill Cap", "", ["shop"]),
        ("King Imp Imp Hill Cap Cap", "", ["shop"]),
        ("King Imp Imp Hill", ",no-items", []),
        ("Kong Imp Imp Hill Cap Hat", "", ["unknown-card"]),
        ("King Imp Imp Hill Cap Hut", "", ["unknown-card"]),
    ],
)
def test_each_broken_rule_gives_its_code_alone(tmp_path, cards, deck, options, codes):
    path = write(tmp_path / "deck.json", deck.split())
    result = simulator.check("lanes", path, cards=cards, rules=RULES + options)
    assert result["violations"]["code"].to_list() == codes


def test_a_banned_card_is_reported(tmp_path, cards):
    deck = write(tmp_path / "deck.json", ["King", "Imp", "Imp", "Hill", "Cap", "Hat"])
    ban = tmp_path / "ban.txt"
    ban.write_text("Imp\n", encoding="utf-8")
    result = simulator.check("lanes", deck, cards=cards, rules=RULES, ban=ban)
    assert result["violations"].select("code", "card").rows() == [("banned", "Imp")]


def random_decks(**options):
    job = make_job("lanes", **options)
    stepper = make_stepper(job)
    return [
        [job.pool[card].name for card in (*p.cards[: p.size], *p.shop[: p.shop_size])]
        for number in range(0, 40, 2)
        for p in stepper.start(number).players
    ]


@pytest.mark.parametrize("rules", ["core", "blitz", "arena,copies=1,champions=1,deck-size=20"])
def test_random_decks_are_legal(tmp_path, rules):
    decks = [write(tmp_path / f"{n}.json", d) for n, d in enumerate(random_decks(rules=rules))]
    assert simulator.check("lanes", decks, rules=rules)["decks"]["legal"].to_list() == [True] * 40


def test_random_decks_leave_out_an_unsupported_card_with_a_notice(cards, caplog):
    dealt = {name for deck in random_decks(cards=cards, rules=RULES) for name in deck}
    assert dealt == {row["name"] for row in SHEET} - {"Sage"}
    caplog.clear()
    simulator.simulate("lanes", cards=cards, rules=RULES, games=2, seed=1)
    assert "Sage" in caplog.text


def test_a_given_deck_or_script_with_an_unsupported_card_is_refused(tmp_path, cards, play):
    deck = write(tmp_path / "deck.json", ["Sage", "Imp", "Imp", "Hill", "Cap", "Hat"])
    with pytest.raises(InputError, match=r"(?s)(?=.*Sage)(?=.*no effect)"):
        simulator.simulate("lanes", cards=cards, rules=RULES, decks=[deck, deck], games=2)
    with pytest.raises(InputError, match=r"(?s)(?=.*Sage)(?=.*no effect)"):
        play([card("Sage", text="Does wonders.")], [], [])


def test_the_shop_tables_of_a_forced_game(tmp_path):
    """Nine equal cards each: 9 gold a round and every lane tied, until Flag takes round 2."""
    sheet = [card("Miner", 1, gold=1), item("Flag", 7, 1), item("Moon", 10, 1)]
    decks = [write(tmp_path / f"{n}.json", ["Miner"] * 9 + [n]) for n in ("Flag", "Moon")]
    result = simulator.simulate(
        "lanes",
        cards=write(tmp_path / "cards.json", sheet),
        rules="core,crystals=3,deck-size=9,copies=9,shop-size=1",
        decks=decks,
        players="scripted",
        games=10,
        seed=1,
    )
    assert result["rounds"].select("rounds", "rounds_won", "tied_lanes").rows() == [(2, 1, 3)]
    assert result["shop"].select("gold", "gold_wasted", "first_buyer_wins").rows() == [
        (18, 18 - 7 / 2, 1)
    ]
    items = result["items"].select("item", "price", "offered", "bought", "mean_round")
    assert sorted(items.rows()) == [("Flag", 7, 10, 10, 1), ("Moon", 10, 10, 0, None)]
