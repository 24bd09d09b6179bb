"""Built decks are legal, keep to the user's limits, and are as good as any."""

from collections import Counter
from itertools import combinations

import pytest

import simulator
from simulator.errors import InputError
from tests.studies.sheets import by, simulate, triad_card, twins, write_sheet

RULES = "tabletop,no-same,no-plus"  # One copy of each card.
GIANTS = [f"Giant {number}" for number in range(5)]
TWINS = [f"Twin {number}" for number in range(5)]


def build(game, **options):
    quick = {"players": "random", "games": 20_000, "seed": 1, "workers": 1}
    return simulator.build(game, **quick | options)


def held(result):
    return Counter(dict(result["built"].select("card", "copies").rows()))


@pytest.fixture
def deck(tmp_path):
    def deck(name, cards):
        path = tmp_path / f"{name}.txt"
        path.write_text("".join(f"1 {card}\n" for card in cards), encoding="utf-8")
        return path

    return deck


@pytest.fixture
def giants(tmp_path):
    """Options for a pool whose best deck is plainly its five giants."""
    cards = [*twins(10), *twins(5, (10, 10, 10, 10), "Giant")]
    return {"cards": write_sheet(tmp_path / "giants.csv", cards), "rules": RULES}


def test_the_deck_is_within_a_point_of_the_best_of_all(tmp_path, deck):
    faces = ("9228", "5555", "7373", "2882", "6646", "1919", "8451", "3467")
    cards = [triad_card(f"Card {face}", face) for face in faces]
    names = [card["name"] for card in cards]
    options = {"cards": write_sheet(tmp_path / "cards.csv", cards), "rules": RULES}
    foe = deck("foe", names[:5])
    built = frozenset(held(build("triad", against=foe, games=400_000, **options)))
    hands = {f"hand{n}": frozenset(hand) for n, hand in enumerate(combinations(names, 5))}
    field = [deck(name, sorted(hand)) for name, hand in hands.items()]
    table = simulator.matchups(
        "triad", field, focus=foe, players="random", games=20_000, seed=2, workers=1, **options
    )["matchups"].filter(deck="foe")
    scores = {hands[name]: 1 - score for name, score in table.select("opponent", "score").rows()}
    assert len(scores) == 56
    assert max(scores.values()) - min(scores.values()) > 0.05
    assert scores[built] >= max(scores.values()) - 0.01


@pytest.mark.parametrize(
    ("game", "rules"),
    [("triad", "tabletop,max-total-level=20"), ("lanes", "blitz"), ("chaotic", "limited")],
)
@pytest.mark.usefixtures("brief_climbs", "no_plots")
def test_the_written_deck_is_legal(game, rules, tmp_path):
    result = build(game, rules=rules, games=400, out=tmp_path / "out")
    checked = simulator.check(game, tmp_path / "out" / "deck.txt", rules=rules)
    assert checked["decks"].select("legal", "cards").rows() == [(True, held(result).total())]


def test_the_reported_score_is_the_decks_own(giants, deck):
    foe = deck("foe", TWINS)
    result = build("triad", against=foe, **giants)
    assert held(result) == Counter(GIANTS)
    decks = [deck("built", GIANTS), foe]
    (truth,) = simulate("triad", decks=decks, games=40_000, **giants)["rules"]["a_score"]
    assert by(result["scores"], "opponent")["foe"]["score"] == pytest.approx(truth, abs=0.03)


def test_only_owned_copies_are_used(giants, deck):
    owned = deck("owned", ["Giant 0", "Giant 0", "Giant 1", *TWINS])
    built = held(build("triad", cards=giants["cards"], rules="ff8", collection=owned))
    assert built - Counter(TWINS) == {"Giant 0": 2, "Giant 1": 1}
    assert built.total() == 5


def test_copies_of_two_cards_can_make_a_deck(giants, deck):
    owned = deck("owned", ["Giant 0"] * 3 + ["Twin 0"] * 4)
    built = held(build("triad", cards=giants["cards"], rules="ff8", collection=owned))
    assert built == {"Giant 0": 3, "Twin 0": 2}


def test_included_cards_stay_however_poor(giants):
    built = held(build("triad", include=["twin 3", "Twin 7"], **giants))
    assert built - Counter(GIANTS) == {"Twin 3": 1, "Twin 7": 1}


def test_a_given_deck_that_is_best_is_kept(giants, deck):
    result = build("triad", decks=deck("mine", GIANTS), **giants)
    assert held(result) == Counter(GIANTS)
    assert any("kept" in note for note in result.run["notes"])


def test_a_poor_given_deck_is_beaten(giants, deck):
    scores = by(build("triad", decks=deck("mine", TWINS), **giants)["scores"], "deck")
    assert scores["built"]["score_low"] > scores["given"]["score_high"]


def test_an_illegal_opponent_is_accepted(giants, deck):
    foe = deck("foe", ["Twin 0"] * 5)
    assert not simulator.check("triad", foe, **giants)["decks"]["legal"].any()
    assert build("triad", against=foe, **giants)["scores"]["opponent"].to_list() == ["foe"]


def test_limits_that_no_deck_meets_are_refused(giants, deck):
    with pytest.raises(InputError, match="Giant 0"):
        build("triad", collection=deck("owned", TWINS), include="Giant 0", **giants)
    with pytest.raises(InputError, match="Giant"):
        build("triad", include="Gaint 0", **giants)
    with pytest.raises(InputError, match="collection"):
        build("triad", collection=deck("few", TWINS[:3]), **giants)


def test_rugby_is_refused():
    with pytest.raises(InputError, match="one deck"):
        build("rugby")


def test_a_saturated_score_and_a_game_without_chance_are_said(giants, deck):
    notes = build("triad", against=deck("foe", TWINS), players="scripted", **giants).run["notes"]
    assert any("saturated" in note for note in notes)
    assert any("same game" in note for note in notes)


def test_every_mugic_can_be_cast(tmp_path, caplog):
    build("chaotic", rules="3v3", games=3_000, out=tmp_path)
    cards = by(simulator.cards("chaotic")["pool"], "name")
    listed = [cards[line[2:]] for line in (tmp_path / "deck.txt").read_text().splitlines()]
    army = [card for card in listed if card["type"] == "creature"]
    for mugic in (card for card in listed if card["type"] == "mugic"):
        kin = [each for each in army if mugic["tribe"] in (each["tribe"], "Generic", None)]
        assert max(each["counters"] for each in kin) >= mugic["cost"]


@pytest.mark.parametrize(
    ("game", "cards", "dead", "alive"),
    [
        ("chaotic", ["Maxxor", "Canon of Casualty", "Song of Resurgence"], "Canon of", "Song of"),
        (
            "lanes",
            ["Soot Imp", "Hunting Horn", "Whetstone", "Caltrops"],
            "Hunting Horn",
            "Whetstone",
        ),
        ("lanes", ["Old Bear", "Hunting Horn"], "", "Hunting Horn"),
    ],
)
def test_check_warns_of_dead_cards(deck, caplog, game, cards, dead, alive):
    simulator.check(game, deck("mine", cards))
    assert dead in caplog.text
    assert alive not in caplog.text
