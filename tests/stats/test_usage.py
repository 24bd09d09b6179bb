"""`used`, and the cards that get no verdict for want of it."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

import simulator
from simulator.engine.counting.holdings import STRETCH, WATCHED, Held
from simulator.render.screens.summary import summary
from simulator.runs.shards import ShardPlayer, Work, add_up
from simulator.stats.usage import unused_cards
from simulator.studies.commands import report
from tests.jobs import make_job
from tests.studies.sheets import by, creatures, simulate, study, twins, write_sheet


@pytest.fixture
def shop(tmp_path):
    """Nobody has any gold, so only the free items can be bought."""
    cards = creatures("Red", 20)
    cards += [{"name": f"Free {n}", "type": "item", "price": 0, "attack": 9} for n in range(8)]
    cards += [{"name": "Dear", "type": "item", "price": 99, "attack": 9}]
    sheet = write_sheet(tmp_path / "cards.csv", cards)
    return {"cards": sheet, "rules": "core,shop-size=1", "players": "scripted"}


def test_nine_of_ten_triad_cards_are_used(tmp_path):
    cards = simulate("triad", cards=write_sheet(tmp_path / "c.csv", twins()), games=40_000)["cards"]
    assert cards["used"].to_list() == pytest.approx([0.9] * 20, abs=0.01)


def test_the_watched_deals_are_the_same_however_the_shards_are_cut():
    play = ShardPlayer(Work.of(make_job("triad", players="random")))
    for edge in (WATCHED, STRETCH):
        (whole,) = play(range(edge - 10, edge + 10))
        (parts,) = add_up([play(range(edge - 10, edge + 3)), play(range(edge + 3, edge + 10))])
        assert (whole.details["held"] == parts.details["held"]).all()
        assert whole.details["held"][:, Held.PLAYED].sum() == 9 * 2 * 10


def test_a_card_that_is_never_used_gets_no_verdict_and_the_summary_says_so(shop):
    result = simulate("lanes", **shop, games=600)
    assert result["cards"].filter(pl.col("verdict").is_null())["card", "used"].rows() == [
        ("Dear", 0)
    ]
    assert "hardly ever uses" in " ".join(summary(result).split())


def test_a_report_gives_it_no_verdict_by_impact_either(shop, tmp_path, monkeypatch):
    options = shop | {"rules": "core", "skills": "scripted", "out": tmp_path / "out"}
    monkeypatch.setitem(report._SHARES, "impact", 0.5)  # So that every card is tried.
    result = study("lanes", **options, games=400)
    for table in ("cards", "impact"):
        assert by(result[table], "card")["Dear"]["verdict"] is None
    assert "they are drawn): Dear." in (tmp_path / "out" / "report.md").read_text("utf-8")


def test_tune_leaves_it_alone_though_its_gap_is_wide(shop):
    result = simulator.tune("lanes", **shop, games=600, seed=1, workers=1)
    before = result["verdicts"].filter(card="Dear", stage="before").row(0, named=True)
    assert before["tier_delta"] < -before["tolerance"]
    assert "Dear" not in result["edits"]["card"]


@pytest.mark.parametrize(
    ("games", "drawn", "played", "is_unused"),
    [
        (10_000, 10_000, 199, True),
        (10_000, 10_000, 200, False),
        (10_000, 100, 90, False),  # Seldom drawn.
        (10, 10, 0, False),  # Too few games to tell.
    ],
)
def test_hardly_ever_is_under_one_in_fifty_draws(games, drawn, played, is_unused):
    tally = SimpleNamespace(details={"held": np.array([[games, games, drawn, played]])})
    assert bool(unused_cards(tally)) == is_unused
