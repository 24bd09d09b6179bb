"""What was planted is found, and nothing else is."""

import polars as pl
import pytest

from tests.stats.rates import false_study_alarms
from tests.studies.sheets import (
    by,
    creatures,
    flagged,
    holds,
    simulate,
    study,
    triad_card,
    twins,
    varied,
    write_sheet,
)

PLANTS = {
    "triad": ("Geezard", ["north=9", "east=9", "south=9", "west=9"], {"games": 40_000}),
    "lanes": ("Old Bear", ["effect=allies get +9 attack"], {"games": 10_000, "rules": "blitz"}),
    "rugby": ("drop kick", ["points=30"], {"games": 20_000}),
    "chaotic": ("Pebblestorm", ["base=90"], {"games": 8_000, "rules": "limited"}),
}


@pytest.mark.parametrize("game", PLANTS)
def test_a_planted_card_is_ranked_first(game):
    card, edits, options = PLANTS[game]
    cards = simulate(game, patch=[f"{card}:{edit}" for edit in edits], **options)["cards"]
    best = cards.drop_nulls("tier_delta").sort("tier_delta_low").row(-1, named=True)
    assert (best["card"], best["verdict"]) == (card, "strong")


def test_a_report_seldom_flags_identical_cards(tmp_path):
    """At a true rate of 5%, over two alarms in fifteen would come once in 28 times."""
    assert max(false_study_alarms(tmp_path, 15, 2_000).values()) <= 2 / 15


def test_a_planted_card_alone_is_flagged_by_score_and_by_impact(tmp_path):
    sheet = write_sheet(tmp_path / "cards.csv", [*twins(40), triad_card("Giant", [9] * 4)])
    result = study("triad", cards=sheet, games=40_000)
    assert flagged(result["cards"]) == flagged(result["impact"]) == ["Giant"]


def test_a_card_far_above_a_small_tier_makes_no_peer_weak(tmp_path):
    cards = [*twins(5, level=1), triad_card("Giant", [10] * 4, level=1)]
    cards += twins(20, name="Other", level=2)
    result = study("triad", cards=write_sheet(tmp_path / "cards.csv", cards), games=100_000)
    assert flagged(result["cards"]) == flagged(result["impact"]) == ["Giant"]


@pytest.fixture(scope="module")
def uneven_factions(tmp_path_factory):
    cards = [
        *varied("Red", 18, least=3),
        *varied("Blue", 18),
        *varied("Green", 18),
        *varied("", 15),
    ]
    sheet = write_sheet(tmp_path_factory.mktemp("lanes") / "cards.csv", cards)
    return study("lanes", cards=sheet, rules="blitz", games=8_000, tolerance=0, tier="attack")


def test_a_strong_faction_flags_none_of_its_cards(uneven_factions):
    assert uneven_factions["cards"]["verdict"].null_count() == 0
    assert flagged(uneven_factions["cards"]) == flagged(uneven_factions["impact"]) == []


def test_a_strong_faction_is_no_synergy(uneven_factions):
    assert uneven_factions["synergies"].is_empty()


def test_a_strong_faction_is_reported_as_one(uneven_factions):
    factions = by(uneven_factions["factions"], "faction")
    assert factions["Red"]["score_low"] > 0.7
    for name in ("Blue", "Green"):  # Half of their games are even, and half against Red.
        assert holds(factions[name], "score", (0.5 + 1 - factions["Red"]["score"]) / 2)


def test_a_planted_pair_is_the_only_synergy(tmp_path):
    cards = creatures("Red", 40)
    cards[0]["tags"] = "key"
    cards[1]["effect"] = "allies get +9 attack if any allied key"
    sheet = write_sheet(tmp_path / "cards.csv", cards)
    result = study("lanes", cards=sheet, rules="blitz,deck-size=13,copies=1", games=6_000)
    assert result["synergies"].select("card", "partner").rows() == [("Red 0", "Red 1")]


def test_a_card_that_only_skill_can_use_is_not_excused_by_random_play(tmp_path):
    """A random player is as likely to aim it at its own cards as at the enemy's."""
    cards = creatures("Red", 24, attack=6)
    cards[0] |= {"attack": 0, "effect": "in combat: target card gets +40 attack"}
    sheet = write_sheet(tmp_path / "cards.csv", cards)
    result = study(
        "lanes",
        cards=sheet,
        rules="blitz,deck-size=13,copies=1",
        players="scripted",
        skills=["random", "scripted"],
        games=1_200,
    )
    verdicts = by(result["cards"].filter(pl.col("card") == "Red 0"), "player")
    assert verdicts["scripted"]["verdict"] == "strong" != verdicts["random"]["verdict"]
    assert result["card_skill"].select("card", "agreement").rows() == [("Red 0", "holds")]
    assert result["changes"].filter(topic="card")["subject"].to_list() == ["Red 0"]


def test_a_card_that_anyone_can_use_holds_at_every_skill(tmp_path):
    sheet = write_sheet(tmp_path / "cards.csv", [*twins(), triad_card("Giant", [10] * 4)])
    result = study("triad", cards=sheet, skills=["scripted", "random"], games=20_000)
    assert result["card_skill"].select("card", "agreement").rows() == [("Giant", "holds")]
    assert result.run["skills"] == ["random", "scripted"]
