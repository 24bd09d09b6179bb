"""`--field`: built decks in place of random ones, and cards judged by swapping them."""

import polars as pl
import pytest

import simulator
from simulator import InputError
from tests.studies.sheets import by, compare, flagged, simulate, study, twins, write_sheet

GIANT = twins(1, (10, 10, 10, 10), "Giant")
HANDS = {
    "strong": ["Giant 0", *(f"Twin {n}" for n in range(4))],
    "plain": [f"Twin {n}" for n in range(4, 9)],
}


@pytest.fixture
def field(tmp_path):
    """The giant carries its four twins, which are no better than any others."""
    (tmp_path / "decks").mkdir()
    for name, hand in HANDS.items():
        (tmp_path / "decks" / f"{name}.txt").write_text("\n".join(hand))
    sheet = write_sheet(tmp_path / "cards.csv", [*GIANT, *twins(60)])
    return {"cards": sheet, "field": tmp_path / "decks"}


def test_a_card_is_not_credited_with_its_deck(field):
    cards = simulate("triad", games=60_000, **field)["cards"]
    rows = by(cards, "card")
    assert rows["Twin 0"]["score_low"] > 0.6
    assert flagged(cards) == ["Giant 0"]
    assert (rows["Twin 20"]["games"], rows["Twin 20"]["verdict"]) == (0, None)


def test_a_report_judges_by_swapping_too(field):
    result = study("triad", games=20_000, **field)
    assert flagged(result["cards"]) == flagged(result["impact"]) == ["Giant 0"]
    assert result["synergies"].is_empty()


def test_only_the_edited_card_shifts(field):
    patch = " && ".join(f"Giant 0:{side}=4" for side in ("north", "east", "south", "west"))
    shifts = compare("triad", vs_patch=patch, games=60_000, **field)["card_shifts"]
    (moved,) = shifts.filter(pl.col("delta").abs() > 0.02).rows(named=True)
    assert (moved["card"], moved["clear"]) == ("Giant 0", True)
    assert moved["delta"] == pytest.approx(moved["value"] - moved["base"])


def test_tune_edits_the_card_and_not_its_company(field):
    result = simulator.tune("triad", players="random", games=3_000, seed=1, workers=1, **field)
    assert set(result["edits"]["card"]) == {"Giant 0"}


def test_a_fixed_decks_cards_have_no_shift(field):
    options = {"cards": field["cards"], "decks": field["field"] / "strong.txt"}
    shifts = compare("triad", vs_patch="Giant 0:north=1", **options)["card_shifts"]
    assert shifts.height
    assert not set(shifts["card"]) & set(HANDS["strong"])


def test_a_ban_takes_a_card_from_random_decks_and_its_decks_from_a_field(field, tmp_path, caplog):
    ban = tmp_path / "ban.txt"
    ban.write_text("Giant 0")
    for options in ({"cards": field["cards"]}, field):
        cards = compare("triad", vs_ban=ban, **options)["cards"].filter(card="Giant 0")
        assert [games > 0 for games in cards["games"]] == [True, False]
    assert "Left out of the field" in caplog.text
    ban.write_text("Giant 0\nTwin 5")
    with pytest.raises(InputError, match="give it to meta"):
        compare("triad", vs_ban=ban, **field)


@pytest.mark.usefixtures("brief_climbs", "no_plots")
def test_a_saved_metagame_is_played_at_its_shares_and_replays(tmp_path):
    rules = {"rules": "ff8,max-total-level=15", "seed": 1, "workers": 1}
    saved = tmp_path / "meta"
    found = simulator.meta("triad", **rules, games=4_000, out=saved)
    result = simulator.simulate("triad", **rules, field=saved, games=40_000, out=tmp_path / "run")
    held = result["cards"].join(found["staples"], on="card")
    one_side_alone = 2 * held["inclusion"] * (1 - held["inclusion"])
    assert (held["games"] / 40_000 - one_side_alone).abs().max() < 0.02
    assert result["cards"].filter(pl.col("games") > 0).height <= held.height
    moves = simulator.replay(tmp_path / "run", 5)["moves"]["move"]
    assert {move.rpartition(" ")[0] for move in moves} <= set(held["card"])
    with pytest.raises(InputError, match="is a run of simulate"):
        simulator.simulate("triad", field=tmp_path / "run")
    with pytest.raises(InputError, match="this command reads"):
        simulator.simulate("triad", **rules, field=saved, out=saved, force=True)


def test_build_answers_the_field_as_a_whole(field):
    result = simulator.build("triad", players="random", games=40_000, seed=1, workers=1, **field)
    assert result["built"].rows() == [("Giant 0", 5)]
    scores = by(result["scores"], "opponent")
    mean = (scores["plain"]["score"] + scores["strong"]["score"]) / 2
    assert scores["the field"]["score"] == pytest.approx(mean, abs=0.03)


def test_a_field_is_refused_where_it_has_no_part(field):
    with pytest.raises(InputError, match="one deck"):
        simulate("rugby", field=field["field"])
    with pytest.raises(InputError, match="no part"):
        simulate("triad", decks=[field["field"] / "plain.txt"] * 2, **field)
    with pytest.raises(InputError, match="--against and --field"):
        simulator.build("triad", against=field["field"], **field)
