"""Whole runs: the shared deck, the bundled cards and the players' strength."""

import csv
from math import comb

import pytest

import simulator
from simulator.games.game import bundled_folder
from simulator.render.screens.summary import summary
from tests.jobs import make_job, make_stepper


def simulate(games, **options):
    return simulator.simulate("rugby", games=games, seed=1, workers=1, **options)


def by_card(table, column):
    return dict(table.select("card", column).rows())


@pytest.fixture(scope="module")
def standard():
    return simulate(20_000)


def test_the_standard_deck_has_the_published_links():
    cards = {row["name"]: row for row in simulator.cards("rugby")["pool"].to_dicts()}
    assert sum(card["copies"] for card in cards.values()) == 110
    assert len(cards) > 20
    assert cards["kick-off"]["attack"] == ["recovery/counterattack", "lineout"]
    follows = ["kick ahead", "up-and-under", "scissors pass", "cut out pass"]
    assert cards["recovery/counterattack"]["attack"] == follows
    assert {
        name: (row["points"], row["scores"]) for name, row in cards.items() if row["points"]
    } == {
        "drop kick": (3, "at once"),
        "penalty": (3, "at once"),
        "try": (5, "attempt"),
        "converted try": (7, "attempt"),
    }


def test_the_standard_deck_gives_rugby_scores_and_every_card_gets_laid(standard):
    assert 15 <= standard["scoring"]["mean_points"].item() <= 50
    assert standard["usage"]["copies"].sum() == 109
    assert standard["usage"]["laid"].min() > 0.05


def test_a_cards_games_are_those_in_which_one_side_alone_opened_with_it(standard):
    games = by_card(standard["cards"], "games")
    assert games["kick-off"] == 0
    for card, copies in by_card(standard["usage"], "copies").items():
        one_lacks, both_lack = (comb(109 - copies, n) / comb(109, n) for n in (8, 16))
        assert games[card] / 20_000 == pytest.approx(2 * (one_lacks - both_lack), abs=0.02)


def test_the_summary_fits_a_screen_and_points_to_the_long_table(standard):
    text = summary(standard)
    assert len(text.splitlines()) <= 23
    assert all(words in text for words in ("shared deck", "mean points", "--table usage"))
    assert "chain_points" not in text


def test_in_a_pair_of_games_the_hands_stay_with_the_sides():
    stepper = make_stepper(make_job("rugby"))
    a_first, b_first = stepper.start(0), stepper.start(1)
    assert (a_first.to_move, b_first.to_move) == (0, 1)
    ninth = a_first.pile.cards[16]
    a_first.players[0].copies[ninth] -= 1
    b_first.players[1].copies[ninth] -= 1
    for one, other in zip(a_first.players, b_first.players, strict=True):
        assert one.copies[:] == other.copies[:]


def test_sorting_the_sheet_or_its_lists_changes_nothing(write):
    with (bundled_folder("rugby") / "sets" / "standard.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[::-1]
    for row in rows:
        row |= {key: ";".join(row[key].split(";")[::-1]) for key in ("attack", "defence")}
    turned, usual = simulate(400, cards=write("turned.json", rows)), simulate(400)
    assert all(turned[name].equals(table) for name, table in usual.items())


def test_a_deck_list_is_shared_and_its_cards_get_verdicts(write, standard):
    copies = by_card(standard["usage"], "copies") | {"kick-off": 1}
    deck = write("mine.txt", "\n".join(f"{n} {card}" for card, n in reversed(copies.items())))
    result = simulate(20_000, decks=deck, patch="try:copies=0")
    assert result["cards"].equals(standard["cards"])
    assert result["cards"]["verdict"].null_count() == 1
    assert "shared deck mine" in summary(result)


def test_a_planted_card_is_ranked_first_and_flags_no_other():
    cards = simulate(20_000, patch="drop kick:points=20")["cards"].drop_nulls("verdict")
    verdicts = by_card(cards.sort("tier_delta", descending=True), "verdict")
    assert next(iter(verdicts.items())) == ("drop kick", "strong")
    assert sum(verdict in ("strong", "weak") for verdict in verdicts.values()) == 1


@pytest.mark.parametrize(
    ("better", "worse", "games", "least"),
    [("scripted", "random", 2000, 0.75), ("search:1000", "scripted", 20, 0.5)],
)
def test_each_player_holds_its_own_against_the_one_below(better, worse, games, least):
    assert simulate(games, players=[better, worse])["rules"]["a_score"].item() >= least
