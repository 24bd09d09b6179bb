"""Planted metagames, whose truth follows from how their cards are made."""

from collections import Counter
from pathlib import Path

import polars as pl
import pytest
from polars.testing import assert_frame_equal

import simulator
from simulator import InputError
from simulator.runs.runner import Runner
from tests.studies.sheets import by, creatures, holds, twins, write_sheet

FILES = Path(__file__).with_name("files")
RULES = "blitz,no-items,deck-size=12,copies=2"


def meta(cards, tmp_path, **options):
    sheet = write_sheet(tmp_path / "cards.csv", cards)
    quick = {"cards": sheet, "rules": RULES, "players": "random", "games": 60_000, "workers": 1}
    return simulator.meta("lanes", **quick | {"seed": 1, "effort": "quick"} | options)


def even_factions():
    return [card for name in ("Ash", "Birch", "Cedar") for card in creatures(name, 8)]


def with_ogre():
    return [*even_factions(), {**creatures("Birch", 1, attack=12)[0], "name": "Ogre"}]


def shares(result, variant="baseline"):
    rows = result["best_decks"].filter(variant=variant)
    return dict(rows.select("faction", "faction_share").rows())


def test_cards_that_are_poor_alone_are_found_together_and_named(tmp_path):
    """Each half does nothing until the other is in play, and the faction's other cards are weak."""
    halves = [
        {
            **card,
            "name": f"{own} {number}",
            "tags": own,
            "effect": f"self gets +9 attack if number of allied {other} >= 1",
        }
        for own, other in (("lock", "key"), ("key", "lock"))
        for number, card in enumerate(creatures("Vault", 3, attack=0))
    ]
    cards = [*creatures("Ash", 8), *creatures("Birch", 8), *creatures("Vault", 40, 2), *halves]
    result = meta(cards, tmp_path)
    random = simulator.simulate(
        "lanes", cards=tmp_path / "cards.csv", rules=RULES, players="random", games=6_000, seed=1
    )["cards"].filter(pl.col("card").str.contains("lock|key|Vault"))
    assert random["score"].max() < 0.5
    top = result["archetypes"].row(0, named=True)
    assert (top["faction"], top["combination"], top["deck"]) == (
        "Vault",
        "key, lock",
        "Vault key lock",
    )
    assert set(top["key_cards"]) <= {card["name"] for card in halves}
    assert shares(result)["Vault"] > 0.95


def test_three_decks_in_a_ring_get_a_third_each(tmp_path):
    prey = {"rock": "shears", "shears": "paper", "paper": "rock"}
    cards = [
        card | {"effect": f"enemy {other} cards get -3 attack"}
        for name, other in prey.items()
        for card in creatures(name, 6)
    ]
    result = meta(cards, tmp_path, games=20_000)
    assert list(shares(result).values()) == pytest.approx([1 / 3] * 3, abs=0.03)
    health = result["health"].row(0, named=True)
    assert health["effective_decks"] == pytest.approx(3, abs=0.05)
    assert holds(health, "exploitability", 0.5)
    assert health["converged"]
    assert all(holds(row, "score", 0.5) for row in result["archetypes"].rows(named=True))


def test_the_planted_card_is_the_first_staple_and_the_first_ban(tmp_path):
    result = meta(with_ogre(), tmp_path, suggest_bans=2)
    assert shares(result)["Birch"] > 0.95
    ogre, *others = result["staples"].rows(named=True)
    assert (ogre["card"], ogre["copies"]) == ("Ogre", pytest.approx(2))
    assert ogre["loss_low"] > 0.1
    assert all(holds(row, "loss", 0) for row in others if row["loss"] is not None)
    (ban,) = result["bans"].rows(named=True)
    assert ban["card"] == "Ogre"
    assert ban["top_faction_share"] < 0.7


def test_a_nerf_and_a_ban_open_the_field_and_an_equal_variant_changes_nothing(tmp_path):
    (tmp_path / "ban.txt").write_text("Ogre")
    nerf, same, ban = "Ogre:attack=3", "Ogre:attack=12", tmp_path / "ban.txt"
    result = meta(with_ogre(), tmp_path, vs_patch=[nerf, same], vs_ban=ban, games=30_000)
    for table in result.values():
        if "variant" in table:
            both = (table.filter(variant=name).drop("variant") for name in ("baseline", same))
            assert_frame_equal(*both, check_exact=True)
    health = by(result["health"], "variant")
    assert health["baseline"]["top_faction_share"] > 0.95
    for variant in (nerf, str(ban)):
        assert health[variant]["top_faction_share"] < 0.7
    assert "Ogre" not in result["lists"].filter(variant=str(ban))["card"]


@pytest.mark.parametrize(("effort", "assaults", "answers"), [("quick", 0, 2), ("standard", 2, 3)])
@pytest.mark.usefixtures("brief_climbs")
def test_each_effort_has_its_stages_and_plays_about_the_games_asked_for(
    tmp_path, monkeypatch, effort, assaults, answers
):
    stages = Counter()
    monkeypatch.setattr(Runner, "begin", lambda runner, stage: stages.update([stage]))
    monkeypatch.setattr("simulator.studies.decks.confirming.confirm", lambda *_: [])
    result = meta(with_ogre(), tmp_path, effort=effort, games=200_000)
    assert (stages["A new kind of deck"], stages["Answers to the mix"]) == (assaults, answers)
    assert result.run["total_games"] == pytest.approx(200_000, rel=0.1)


def test_a_card_that_is_worse_than_the_rest_is_unwanted(tmp_path):
    runt = {**creatures("Ash", 1, attack=0)[0], "name": "Runt"}
    assert "Runt" in meta([*even_factions(), runt], tmp_path)["unwanted"]["card"]


def test_the_expansion_is_on_top_with_a_deck_as_good_as_its_designers(tmp_path):
    cards = {"cards": ["core", FILES / "hollow.xlsx"], "seed": 1}
    result = simulator.meta("lanes", **cards, effort="quick", games=60_000, out=tmp_path)
    top = result["archetypes"].row(0, named=True)
    assert top["faction"] == "Hollow"
    decks = [tmp_path / "decks" / f"{top['deck']}.txt", FILES / "hollow-deck.txt"]
    duel = simulator.simulate("lanes", **cards, decks=decks, games=2_000)["rules"]
    assert duel["a_score"].item() > 0.5
    assert {"matchups.png", "rounds.png", "staples.png"} <= {
        path.name for path in tmp_path.iterdir()
    }


@pytest.mark.usefixtures("brief_climbs", "no_plots")
def test_the_lists_are_legal_and_a_rerun_replaces_only_its_own(tmp_path):
    out, options = (
        tmp_path / "out",
        {"rules": "ff8,max-total-level=15", "games": 4_000, "workers": 1},
    )
    for seed in (1, 2):
        result = simulator.meta("triad", **options, seed=seed, out=out, force=True)
        checked = simulator.check("triad", out / "decks", rules=options["rules"])["decks"]
        assert checked["legal"].all()
        assert Counter(checked["deck"]) == Counter(result["archetypes"]["deck"])
    assert not any("no metagame" in note for note in result.run["notes"])
    assert "Archetypes" in (simulator.report(out) and (out / "report.md").read_text("utf-8"))
    (out / "decks" / "mine.txt").write_text("Geezard")
    with pytest.raises(InputError, match=r"mine\.txt"):
        simulator.meta("triad", **options, out=out, force=True)


def test_hands_without_a_limit_are_said_to_have_no_metagame(tmp_path):
    sheet = write_sheet(tmp_path / "twins.csv", twins(8))
    notes = simulator.meta("triad", cards=sheet, games=500, workers=1, seed=1).run["notes"]
    assert any("max-total-level" in note for note in notes)
    assert any("same game" in note for note in notes)


def test_a_field_that_a_new_deck_beats_says_so_first(tmp_path, monkeypatch):
    """With no lines to improve them, the decks stay random."""
    monkeypatch.setattr("simulator.studies.decks.metagame.improve", lambda *_: None)
    cards = [card | {"attack": n % 9} for n, card in enumerate(creatures("Ash", 40))]
    result = meta(cards, tmp_path)
    assert "has not converged" in result.run["notes"][0]
    assert not result.run["converged"]


@pytest.mark.parametrize(
    ("game", "options", "cause"),
    [
        ("rugby", {}, "one deck"),
        ("triad", {"effort": "hard"}, "quick, standard, deep"),
        ("triad", {"suggest_bans": -1}, "--suggest-bans"),
        ("triad", {"players": ["random", "scripted"]}, "one --player"),
        ("triad", {"decks": "startr"}, "starter"),
        ("triad", {"where": "element is null", "vs_rules": "elemental"}, "no card of the pool"),
        ("triad", {"vs_ban": "absent.txt"}, "absent.txt"),
    ],
)
def test_bad_options_are_refused(game, options, cause):
    with pytest.raises(InputError, match=cause):
        simulator.meta(game, **options)
