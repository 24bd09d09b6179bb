"""Deck rules, and the five that a larger deck plays."""

import random
from itertools import combinations

import pytest

import simulator
from simulator.errors import IllegalDeckError, InputError
from simulator.games.triad.legality import best_hand
from tests.games.triad import model
from tests.jobs import make_job, make_stepper

PLAIN = ["1111", "2222", "3333", "4444", "5555"]
SIDES = ("north", "east", "south", "west")


@pytest.fixture
def codes(write, pool_of):
    def codes(rules, deck):
        path = write("deck.json", deck)
        result = simulator.check("triad", path, cards=pool_of(deck), rules=rules)
        assert result["decks"]["legal"][0] == result["violations"].is_empty()
        return result["violations"]["code"].to_list()

    return codes


@pytest.fixture
def played(write, pool_of):
    def played(rules, deck, **options):
        decks = [write("deck.json", deck)] * 2
        job = make_job("triad", rules=rules, cards=pool_of(deck), decks=decks, **options)
        return [job.pool[card].name for card in make_stepper(job).start(0).cards[:5]]

    return played


def hand_with(column, *values):
    return [f"{sides} {column}={value}" for sides, value in zip(PLAIN, values, strict=True)]


@pytest.mark.parametrize("edition", model.EDITIONS)
def test_a_deck_is_five_cards_or_more(codes, edition):
    assert codes(edition, PLAIN[:4]) == ["size"]
    assert codes(edition, PLAIN) == []
    assert codes(edition, [*PLAIN, "6666"]) == []


def test_an_unknown_card_is_named_and_still_counts_toward_size(write):
    deck = write("deck.json", ["Geezerd", "Funguar", "Red Bat", "Gayla", "Blobra"])
    (found,) = simulator.check("triad", deck)["violations"].iter_rows(named=True)
    assert (found["code"], found["card"]) == ("unknown-card", "Geezerd")
    assert "Geezard" in found["message"]


@pytest.mark.parametrize(
    ("edition", "expected"),
    [("tabletop", ["copies"]), ("ff8", []), ("ff8-console", []), ("ffxiv", ["copies"])],
)
def test_copies_are_limited_by_edition(codes, edition, expected):
    assert codes(edition, [*PLAIN[:4], PLAIN[0]]) == expected


@pytest.fixture
def two_bombs(write):
    """A pool and a deck of it, with a Bomb from each of two sets."""
    cards = [("Bomb", "old"), ("Bomb", "new"), ("Imp", "old"), ("Elf", "old"), ("Orc", "old")]
    rows = [
        {"name": name, "set": source, **dict.fromkeys(SIDES, side)}
        for side, (name, source) in enumerate(cards, 1)
    ]
    deck = ["Bomb (old)", "Bomb (new)", "Imp", "Elf", "Orc"]
    return {"cards": write("cards.json", rows), "decks": write("deck.json", deck)}


@pytest.mark.parametrize("edition", ["tabletop", "ffxiv"])
def test_one_name_from_two_sets_is_two_cards(two_bombs, edition):
    assert simulator.check("triad", **two_bombs, rules=edition)["violations"].is_empty()


@pytest.mark.parametrize(
    ("stars", "expected"),
    [
        ((3, 3, 3, 4, 4), []),
        ((3, 3, 3, 4, 5), []),
        ((3, 3, 4, 4, 4), ["stars"]),
        ((3, 3, 4, 4, 5), ["stars"]),
        ((1, 1, 1, 5, 5), ["stars"]),
    ],
)
def test_ffxiv_alone_limits_stars(codes, stars, expected):
    assert codes("ffxiv", hand_with("stars", *stars)) == expected
    assert codes("ff8", hand_with("stars", *stars)) == []


@pytest.mark.parametrize("column", ["level", "stars"])
@pytest.mark.parametrize(("option", "limit"), [("max-level", 5), ("max-total-level", 15)])
def test_level_limits_are_inclusive(codes, column, option, limit):
    deck = hand_with(column, 1, 2, 3, 4, 5)
    assert codes(f"ff8,{option}={limit}", deck) == []
    assert codes(f"ff8,{option}={limit - 1}", deck) == ["level"]


def test_every_violation_is_listed(codes):
    found = codes("ffxiv,max-level=4", ["AAAA stars=5"] * 2)
    assert sorted(found) == ["copies", "level", "size", "stars"]


def test_a_larger_deck_is_legal_if_some_five_of_it_are(codes):
    assert codes("ffxiv", [*PLAIN, *PLAIN]) == []
    assert set(codes("ffxiv", PLAIN[:4] * 2)) == {"copies"}


def test_an_illegal_deck_is_played_only_on_request(played):
    with pytest.raises(IllegalDeckError, match="5 copies"):
        played("ffxiv", ["5555"] * 5)
    assert played("ffxiv", ["5555"] * 5, allow_illegal=True) == ["5555"] * 5


def test_a_larger_deck_plays_its_best_five_by_squared_sides(played):
    deck = ["6666", "4444", "A111", "7777", "8888", "9999"]  # A111: 13 in all, but 103 squared.
    assert played("ff8", deck) == ["6666", "A111", "7777", "8888", "9999"]


def test_under_reverse_it_plays_its_lowest_five(played):
    assert played("ff8,reverse", ["9999", *PLAIN]) == PLAIN


def test_the_best_five_are_legal(played):
    deck = ["9999 stars=5", "AAAA stars=5", "8888 stars=4", "7777 stars=4", *PLAIN, "5555"]
    assert played("ffxiv", deck) == ["AAAA stars=5", "8888 stars=4", *PLAIN[2:]]


@pytest.mark.parametrize(
    "spec", ["ff8,max-total-level=12", "ffxiv,reverse", "ffxiv,max-total-level=14,max-level=4"]
)
def test_the_best_five_equal_an_exhaustive_search(write, spec):
    rng, rules = random.Random(spec), model.Rules(spec)
    cards = [
        model.Card(f"Card {n:02}", tuple(rng.choices(range(1, 11), k=4)), level=level, stars=stars)
        for n, (level, stars) in enumerate(rng.choices(range(1, 6), k=2) for _ in range(20))
    ]
    rows = [
        dict(
            zip(SIDES, card.sides, strict=True), name=card.name, level=card.level, stars=card.stars
        )
        for card in cards
    ]
    job = make_job("triad", rules=spec, cards=write("cards.json", rows))

    def worth(hand):
        return sum(side**2 for card in hand for side in card.sides)

    for _ in range(30):
        deck = rng.choices(range(20), k=10)
        hands = combinations([cards[card] for card in deck], 5)
        legal = [hand for hand in hands if not model.violations(rules, hand)]
        places = best_hand(job.pool, job.rule_sets[0], deck)
        assert (places is not None) == bool(legal)
        if legal:
            chosen = tuple(cards[deck[place]] for place in places)
            assert chosen in legal
            assert worth(chosen) == (min if "reverse" in rules else max)(map(worth, legal))


@pytest.mark.parametrize("budget", [5, 7, 25])
def test_random_decks_are_five_different_cards_within_the_limits(budget):
    job = make_job("triad", rules=f"ff8,max-level=6,max-total-level={budget}")
    stepper = make_stepper(job)
    for deal in range(10):
        hand = stepper.start(2 * deal).cards[:5]
        levels = [job.pool[card]["level"] for card in hand]
        assert len(set(hand)) == 5
        assert max(levels) <= 6
        assert sum(levels) <= budget


def test_limits_that_no_random_deck_meets_are_an_error():
    with pytest.raises(InputError, match="No five different cards"):
        simulator.simulate("triad", rules="ff8,max-total-level=4", games=2)
