"""The learned player as a judge of cards, and the studies that ask its opinion."""

import random

import pytest

import simulator
from simulator.studies.balance.skills import agreement_rows
from simulator.studies.decks import confirming
from tests.studies.sheets import by, simulate, study, triad_card, turned_cards, write_sheet


@pytest.fixture(scope="module")
def untrained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("untrained") / "net"
    simulator.train("triad", start="nothing", games=2, out=folder, seed=1, workers=1)
    return folder


@pytest.mark.parametrize("rules", ["ff8", "ff8,open,same,plus"])
def test_turned_copies_of_a_card_score_alike(tmp_path, rules):
    result = simulate(
        "triad", cards=turned_cards(tmp_path), rules=rules, players="learned", games=40_000
    )
    scores = result["cards"]["score"]
    assert scores.max() - scores.min() < 0.03


def test_a_cards_name_and_place_in_the_sheet_change_nothing(tmp_path):
    rng = random.Random(1)
    cards = [triad_card(f"Card {n}", rng.choices(range(1, 11), k=4)) for n in range(20)]
    decks = [tmp_path / "a.txt", tmp_path / "b.txt"]
    results = []
    for sheet in (cards, [card | {"name": f"Other {card['name']}"} for card in cards]):
        for deck, part in zip(decks, (sheet[:5], sheet[5:10]), strict=True):
            deck.write_text("\n".join(card["name"] for card in part))
        path = write_sheet(tmp_path / "cards.csv", sheet[:10] + rng.sample(sheet[10:], 10))
        result = simulate("triad", cards=path, decks=decks, players="learned", games=400)
        results.append(result["rules"].select("a_wins", "draws", "first_wins").row(0))
    assert results[0] == results[1]


@pytest.mark.parametrize("game", ["triad", "rugby", "lanes"])
def test_the_bundled_network_beats_the_scripted_player(game):
    result = simulate(game, players=["learned", "scripted"], games=1000)
    assert result["rules"]["a_score_low"][0] > 0.6


def test_a_guided_search_beats_its_own_guide():
    result = simulate("triad", players=["search:64,guide=learned", "learned"], games=2000)
    assert result["rules"]["a_score_low"][0] > 0.5


def test_a_report_says_when_the_network_is_behind_on_its_cards(untrained):
    skills = ["scripted", "learned", f"learned:{untrained}"]
    result = study("triad", skills=skills, games=30_000)
    assert result.run["judge"] == "learned"
    (note,) = (each for each in result.run["notes"] if "train" in each)
    assert f"learned:{untrained} is behind scripted" in note
    assert "evenhand train triad" in note


@pytest.mark.parametrize(
    ("verdicts", "agreement"),
    [
        (("strong", "strong", "unclear"), "confirmed"),
        (("unclear", "strong", "strong"), "confirmed"),
        (("strong", "unclear", "unclear"), "unconfirmed"),
        (("unclear", "strong", "unclear"), "unconfirmed"),
        (("fair", "strong", "strong"), "confirmed"),
        (("fair", "strong", "unclear"), "depends on skill"),
        (("strong", "strong", "fair"), "depends on skill"),
        (("strong", "strong", "strong"), "holds"),
    ],
)
def test_a_verdict_is_confirmed_by_the_two_strongest_levels_with_a_say(verdicts, agreement):
    players, verdicts = ["random", "scripted", "learned", "search"], ["fair", *verdicts]
    rows = [
        {"rules": "", "card": "", "player": player, "verdict": verdict, "tolerance": 0.02}
        | {"tier_delta_high": 0.01 if verdict == "fair" else 0.1}
        for player, verdict in zip(players, verdicts, strict=True)
    ]
    (row,) = agreement_rows(rows, players)
    assert row["agreement"] == agreement


def test_a_built_deck_is_confirmed_unless_good_players_built_it():
    options = {"decks": "starter", "against": "monsters", "games": 20_000, "seed": 1, "workers": 1}
    rows = by(simulator.build("triad", **options)["confirmed"], "deck")
    assert rows["built"]["player"] == "learned"
    assert rows["built"]["score_low"] > rows["given"]["score_high"]
    assert simulator.build("triad", **options, players="learned")["confirmed"].is_empty()


@pytest.mark.parametrize(("score", "is_doubted"), [(0.52, False), (0.3, True), (0.7, True)])
def test_a_field_is_doubted_if_good_play_moves_a_score(monkeypatch, score, is_doubted):
    confirm = confirming.confirm
    planted = {"score": score, "score_low": score - 0.01, "score_high": score + 0.01}
    monkeypatch.setattr(confirming, "confirm", lambda *a: (r | planted for r in confirm(*a)))
    result = simulator.meta("triad", effort="quick", games=4000, seed=1, workers=1)
    played = {row["deck"] for row in result["archetypes"].rows(named=True) if row["share"] >= 0.05}
    assert played <= set(result["confirmed"]["deck"])
    assert any("settle elsewhere" in note for note in result.run["notes"]) == is_doubted
