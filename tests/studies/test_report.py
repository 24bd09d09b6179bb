"""A report's figures, where the rules say what they must be."""

import polars as pl
import pytest

from tests.studies.sheets import (
    by,
    creatures,
    flagged,
    holds,
    simulate,
    study,
    triad_card,
    twins,
    write_sheet,
)


@pytest.fixture(scope="module")
def stalemate(tmp_path_factory):
    """No card can take another, so every game is a draw at five all."""
    sheet = write_sheet(tmp_path_factory.mktemp("triad") / "cards.csv", twins(sides=[5] * 4))
    return study("triad", cards=sheet, games=4_000)


@pytest.fixture(scope="module")
def giant(tmp_path_factory):
    """The one card that can take another, and can never be taken."""
    cards = [*twins(19, [5] * 4), triad_card("Giant", [9] * 4)]
    sheet = write_sheet(tmp_path_factory.mktemp("triad") / "cards.csv", cards)
    return study("triad", cards=sheet, games=40_000)


def test_the_course_of_games_in_which_nothing_happens(stalemate):
    (course,) = stalemate["course"].rows(named=True)
    still = {"margin": 0, "lead_changes": 0, "comeback_rate": 0}
    expected = {"draw_rate": 1, "mean_turns": 9, "skill_gain": 0.5, **still}
    assert {name: course[name] for name in expected} == expected
    hands, cells = (5, 5, 4, 4, 3, 3, 2, 2, 1), range(9, 0, -1)
    moves = sum(cards * free for cards, free in zip(hands, cells, strict=True))
    assert course["choices"] == pytest.approx(moves / 9)
    assert stalemate["lengths"].select("turns", "games").rows() == [(9, 4_000)]
    assert stalemate["margins"].select("margin", "games").rows() == [(0, 4_000)]


def test_the_margin_is_the_mean_of_its_histogram(giant):
    margins = giant["margins"]
    assert set(margins["margin"]) == {
        0,
        2,
        4,
        6,
        8,
    }  # A capture is two points, and it has four sides.
    mean = (margins["margin"] * margins["games"]).sum() / 40_000
    assert giant["course"]["margin"].item() == pytest.approx(mean)


def test_only_switches_that_can_capture_equal_cards_end_the_draws(stalemate):
    draws = by(stalemate["switches"].filter(pl.col("metric") == "draw_rate"), "variant")
    for switch in ("same", "plus"):
        assert draws[switch]["delta_high"] < 0
    for switch in ("open", "reverse", "fallen-ace", "swap", "order", "no-combo"):
        assert (draws[switch]["value"], draws[switch]["delta"]) == (1, 0)


def test_a_switch_is_measured_against_the_baseline(stalemate):
    rows = by(stalemate["switches"], "variant", "metric")
    assert rows["sudden-death", "mean_turns"]["delta"] == 19 * 9  # Cut off after twenty rounds.
    assert rows["order", "choices"]["value"] == pytest.approx(5)  # One card, for 9 to 1 cells.


def test_trading_a_card_for_its_twin_has_no_impact(stalemate):
    assert stalemate["impact"].height == 20
    assert set(stalemate["impact"]["impact"]) == {0}


def test_impact_is_what_a_card_adds_to_its_deck(tmp_path):
    """Without the Giant it is a draw, so its impact is the deck's score less a half."""
    cards = [*twins(19, [5] * 4), triad_card("Giant", [9] * 4)]
    decks = [tmp_path / "with.txt", tmp_path / "without.txt"]
    for deck, held in zip(decks, (cards[-5:], cards[:5]), strict=True):
        deck.write_text("\n".join(card["name"] for card in held))
    options = {"cards": write_sheet(tmp_path / "cards.csv", cards), "decks": decks}
    result = study("triad", games=20_000, **options)
    score = simulate("triad", games=200_000, seed=2, **options)["rules"]["a_score"].item()
    assert holds(by(result["impact"], "card")["Giant"], "impact", score - 0.5)
    assert flagged(result["impact"]) == ["Giant"]
    assert result["cards"]["verdict"].is_null().all()


def test_nine_of_the_ten_cards_in_hand_are_played(giant):
    use = giant["card_use"]
    assert use["opening_games"].sum() == use["drawn_games"].sum() == 10 * 40_000
    assert use["played_games"].sum() == 9 * 40_000
    assert use["undrawn_games"].sum() == 0


def test_a_card_helps_only_when_it_is_drawn(tmp_path):
    cards = creatures("Red", 60)
    cards[0]["effect"] = "allies get +20 attack"
    sheet = write_sheet(tmp_path / "cards.csv", cards)
    result = study("lanes", cards=sheet, rules="blitz,copies=1,mulligan=none", games=6_000)
    use = by(result["card_use"], "card")["Red 0"]
    assert use["played_score_low"] > 0.5 > use["undrawn_score_high"]
    held = use["drawn_games"] + use["undrawn_games"]
    assert held == pytest.approx(6_000, rel=0.05)  # Each side's deck is half of the pool.
    assert use["opening_games"] / held == pytest.approx(4 / 30, abs=0.02)


@pytest.mark.parametrize(
    ("rules", "dominated"),
    [
        ("ff8", {("Worse", "Plain"), ("Dearer", "Plain")}),
        ("ff8,reverse", {("Plain", "Worse"), ("Dearer", "Plain"), ("Boss", "Dearer")}),
    ],
)
def test_dominated_cards(tmp_path, rules, dominated):
    cards = [
        triad_card("Plain", (5, 5, 5, 5), level=1),
        triad_card("Worse", (5, 5, 5, 4), level=1),
        triad_card("Dearer", (5, 5, 5, 5), level=2),
        triad_card("Boss", (6, 5, 5, 5), level=3),
        *twins(2, (1, 1, 9, 9), level=1),
    ]
    result = study("triad", cards=write_sheet(tmp_path / "cards.csv", cards), rules=rules, games=20)
    assert set(result["dominated"].select("card", "dominated_by").rows()) == dominated
